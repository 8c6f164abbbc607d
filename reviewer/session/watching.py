"""Notices changes to what no check records: the glossaries, the decisions and git's commits."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from reviewer.project.files import stamp
from reviewer.project.git import GitError, Repository
from reviewer.project.workspace import Workspace


class FileWatch:
    def __init__(self, paths: Iterable[str | Path]) -> None:
        self._stamps = stamp(paths)

    def changed(self) -> list[str]:
        """Return the files that have been written since the last call."""
        before, self._stamps = self._stamps, stamp(self._stamps)
        return [path for path in before if before[path] != self._stamps[path]]


class CommitWatch:
    """Git is asked only after one of its own files has changed."""

    def __init__(self, workspace: Workspace) -> None:
        self._heads: dict[Repository, str | None] = {}
        files: list[Path] = []
        for folder in (workspace.root, *workspace.paired_folders()):
            with suppress(GitError):  # then there is no history to follow
                if (repository := workspace.repository_of(folder)) not in self._heads:
                    files += map(repository.own_file, ("HEAD", "logs/HEAD", "index"))
                    self._heads[repository] = repository.commit_of("HEAD")
        self._files = FileWatch(files)

    def moved(self) -> bool:
        """Return whether a repository is at another commit than at the last call."""
        before = self._heads
        if self._files.changed():
            with suppress(GitError):
                self._heads = {repository: repository.commit_of("HEAD") for repository in before}
        return self._heads != before
