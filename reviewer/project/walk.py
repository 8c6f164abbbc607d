"""Lists the files of a project, less those that git or the settings leave out."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from reviewer.model import Failure
from reviewer.project.files import display_path, read_bytes
from reviewer.project.workspace import Workspace

_NEVER_DOCUMENTS = frozenset({"node_modules", "__pycache__", "site-packages", "_build"})

Matcher = Callable[[str], bool | None]
"""Whether a relative path is matched, is excepted by a `!` pattern, or (None) is not mentioned."""


def path_matcher(patterns: Sequence[str]) -> Matcher:
    """For patterns as `.gitignore` writes them."""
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
    """Reads each folder once. Folders are never followed through a symlink, which could loop."""

    def __init__(self, workspace: Workspace) -> None:
        self.failures: list[Failure] = []
        self._workspace = workspace
        self._exclude = path_matcher(workspace.settings.exclude) if workspace.settings.exclude else None
        self._listings: dict[Path, tuple[list[str], list[str]]] = {}
        self._ignores: dict[Path, list[tuple[Path, Matcher]]] = {}

    def walk(self, top: Path, wanted: Callable[[Path], bool]) -> Iterator[Path]:
        # Whoever names an ignored folder means it.
        trusted = top if self.ignored(top, "/") else None
        pending = [top]
        while pending:
            folder = pending.pop()
            for file in filter(wanted, self.files_in(folder)):
                if not (self.excluded(file) or self.ignored(file, below=trusted)):
                    yield file
            for child in self.folders_in(folder):
                tooling = child.name.startswith(".") and child.name != ".github"
                if tooling or child.name in _NEVER_DOCUMENTS or (child / "pyvenv.cfg").exists():
                    continue
                if not (self.excluded(child, "/") or self.ignored(child, "/", trusted)):
                    pending.append(child)

    def files_in(self, folder: Path) -> list[Path]:
        return [folder / name for name in self._listing(folder)[0]]

    def folders_in(self, folder: Path) -> list[Path]:
        return [folder / name for name in self._listing(folder)[1]]

    def excluded(self, path: Path, ending: str = "") -> bool:
        return bool(self._exclude and self._exclude(self._workspace.relative(path) + ending))

    def ignored(self, path: Path, ending: str = "", below: Path | None = None) -> bool:
        for folder, matcher in self._ignores_for(path.parent):
            if below is None or folder.is_relative_to(below):
                verdict = matcher(path.relative_to(folder).as_posix() + ending)
                if verdict is not None:
                    return verdict
        return False

    def _ignores_for(self, folder: Path) -> list[tuple[Path, Matcher]]:
        """The `.gitignore` files that rule a folder, nearest first."""
        if folder not in self._ignores:
            at_top = (folder / ".git").exists() or folder == folder.parent
            found = [] if at_top else self._ignores_for(folder.parent)
            if (file := folder / ".gitignore").is_file():
                lines = read_bytes(display_path(file)).decode("utf-8-sig", "replace").splitlines()
                found = [(folder, path_matcher(lines)), *found]
            self._ignores[folder] = found
        return self._ignores[folder]

    def _listing(self, folder: Path) -> tuple[list[str], list[str]]:
        if folder not in self._listings:
            entries = []
            try:
                entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            except (FileNotFoundError, NotADirectoryError):
                pass  # a counterpart's folder need not exist
            except OSError as error:
                self.failures.append(Failure(display_path(folder), None, f"cannot be read: {error.strerror}"))
            # isfile, unlike DirEntry.is_file, says no to a symlink that points at itself.
            files = [entry.name for entry in entries if os.path.isfile(entry)]  # noqa: PTH113
            folders = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
            self._listings[folder] = files, folders
        return self._listings[folder]
