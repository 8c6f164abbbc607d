"""Lists the files of a project, without those that git or the settings leave out."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from reviewer.model import InputError
from reviewer.project.files import display_path
from reviewer.project.workspace import Workspace

NEVER_DOCUMENTS = frozenset({"node_modules", "__pycache__", "site-packages", "_build"})

Matcher = Callable[[str], bool | None]
"""Whether a relative path is matched, is excepted by a `!` pattern, or (None) is not mentioned."""


@lru_cache(maxsize=256)
def path_matcher(patterns: tuple[str, ...]) -> Matcher:
    """Return a matcher for patterns as `.gitignore` writes them."""
    from pathspec import GitIgnoreSpec

    def valid(pattern: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([pattern], backend="simple")
        except ValueError:  # git passes over such a line too
            return False
        return True

    spec = GitIgnoreSpec.from_lines(filter(valid, patterns), backend="simple")
    return lambda path: spec.check_file(path).include


class Tree:
    """The files that a walk finds. Folders are never followed through a symlink, which could loop."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self.files = workspace, workspace.files
        self._exclude = path_matcher(workspace.settings.exclude) if workspace.settings.exclude else None
        self._ignores: dict[Path, list[tuple[Path, Matcher]]] = {}
        self._tracked: dict[Path, list[str]] = {}  # by the top of each repository

    def walk(
        self, top: Path, wanted: Callable[[Path], bool], seen: set[Path] | None = None
    ) -> Iterator[Path]:
        """Yield the wanted files under `top`, and add its folders to `seen`.

        As in git, a tracked file is never ignored.
        """
        # Whoever names an ignored folder means it.
        trusted = top if self.ignored(top, "/") else None
        pending = [(top, False)]
        while pending:
            folder, in_ignored = pending.pop()
            if seen is not None:
                seen.add(folder)
            for file in filter(wanted, self.files_in(folder)):
                ignored = in_ignored or self.ignored(file, below=trusted)
                if not self.excluded(file) and (not ignored or self._is_tracked(file)):
                    yield file
            for child in self.folders_in(folder):
                tooling = child.name.startswith(".") and child.name != ".github"
                if tooling or child.name in NEVER_DOCUMENTS or self.files.exists(child / "pyvenv.cfg"):
                    continue
                ignored = in_ignored or self.ignored(child, "/", trusted)
                if not self.excluded(child, "/") and (not ignored or self._is_tracked(child)):
                    pending.append((child, ignored))

    def files_in(self, folder: Path) -> list[Path]:
        return [folder / name for name, entry in self.files.entries(folder).items() if entry == "file"]

    def folders_in(self, folder: Path) -> list[Path]:
        return [folder / name for name, entry in self.files.entries(folder).items() if entry == "folder"]

    def excluded(self, path: Path, ending: str = "") -> bool:
        return bool(self._exclude and self._exclude(self._workspace.relative(path) + ending))

    def included(self, path: Path) -> bool:
        """Return whether a `!` pattern in the settings asks for a file."""
        return bool(self._exclude and self._exclude(self._workspace.relative(path)) is False)

    def ignored(self, path: Path, ending: str = "", below: Path | None = None) -> bool:
        for folder, matcher in self._ignores_for(path.parent):
            if below is None or folder.is_relative_to(below):
                verdict = matcher(path.relative_to(folder).as_posix() + ending)
                if verdict is not None:
                    return verdict
        return False

    def _ignores_for(self, folder: Path) -> list[tuple[Path, Matcher]]:
        """Return the patterns of git that rule a folder, the strongest first."""
        if folder not in self._ignores:
            if self.files.exists(folder / ".git"):
                outer = self._patterns_in(self._exclude_file(folder), folder)
            else:
                outer = [] if folder == folder.parent else self._ignores_for(folder.parent)
            self._ignores[folder] = self._patterns_in(folder / ".gitignore", folder) + outer
        return self._ignores[folder]

    def _exclude_file(self, top: Path) -> Path:
        """Return the place of `info/exclude`. In a worktree or a submodule, only git knows it."""
        if self.files.is_file(top / ".git"):
            with suppress(InputError):
                return self._workspace.repository_of(top).own_file("info/exclude")
        return top / ".git/info/exclude"

    def _is_tracked(self, path: Path) -> bool:
        """Return whether git tracks this file, or one in this folder. Without git, nothing is tracked."""
        top = next((folder for folder in path.parents if self.files.exists(folder / ".git")), None)
        if top and top not in self._tracked:
            self._tracked[top] = []
            with suppress(InputError):
                self._tracked[top] = self._workspace.repository_of(top).tracked()
        if not top:
            return False
        names, name = self._tracked[top], path.relative_to(top).as_posix()
        start = f"{name}/" if self.files.is_folder(path) else name
        following = "".join(names[(at := bisect_left(names, start)) : at + 1])
        return following == name or following.startswith(f"{name}/")

    def _patterns_in(self, file: Path, folder: Path) -> list[tuple[Path, Matcher]]:
        """Return the matcher of one of git's files with the folder that it rules, if it holds any pattern."""
        if not self.files.is_file(file):
            return []
        lines = self.files.read(display_path(file)).decode("utf-8-sig", "replace").splitlines()
        patterns = tuple(line for line in lines if line and not line.startswith("#"))
        return [(folder, path_matcher(patterns))] if patterns else []


def tree_of(workspace: Workspace) -> Tree:
    return workspace.files.kept(Tree, workspace)
