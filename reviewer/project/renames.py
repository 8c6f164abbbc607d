"""Asks git where files that are gone have been moved to."""

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from reviewer.project.files import Files
from reviewer.project.git import RAW_DIFF, GitError, Repository, read_change
from reviewer.project.workspace import Workspace

# Below git's usual half, as pages are often edited in the same commit. A wrong guess does no harm, since a
# decision applies only to the text that it was made for.
_RENAMES = (*RAW_DIFF, "--find-renames=30%", "--diff-filter=DR")
_NEWEST_DELETION = (
    *("--literal-pathspecs", "log", "--max-count=1", "--full-history", "--no-follow", "--no-renames"),
    *("--no-show-signature", "--diff-filter=D", "--name-only", "--format=%H", "--stdin"),
)


def moved_files(workspace: Workspace, paths: Iterable[str]) -> dict[str, str]:
    """Return today's path for each of `paths` that a staged or committed rename took away.

    All paths count from the project's root. Git is not run while every file is in its place.
    """
    disk = workspace.files.on_disk
    by_folder: dict[Path, dict[str, Path]] = defaultdict(dict)
    for path in paths:
        if path.isprintable() and not disk.exists(file := workspace.locate(path)):
            by_folder[file.parent][path] = file
    gone: dict[Repository, dict[str, str]] = defaultdict(dict)
    for files in by_folder.values():
        with suppress(GitError, OSError):  # outside git, or no possible name, they have just gone
            for path, file in files.items():
                repository = workspace.repository_of(file)
                if not Path(name := repository.name_of(file)).is_absolute():
                    gone[repository][path] = name
    moved = {}
    for repository, names in gone.items():
        with suppress(GitError):  # there is no commit yet, or the clone lacks the old ones
            renames = _renames(disk, repository, set(names.values()))
            for path, name in names.items():
                if file_now := _follow(disk, repository, renames, name):
                    moved[path] = Path(os.path.relpath(file_now, disk.real_path(workspace.root))).as_posix()
    return moved


def _renames(disk: Files, repository: Repository, gone: set[str]) -> dict[str, str | None]:
    """Return the next name of each file that is gone, and so on from there. None means it was deleted."""
    found = _departures(repository, "diff-index", "--cached", "HEAD")
    while True:
        gone |= {name for name in found.values() if name and not disk.exists(repository.top / name)}
        gone -= found.keys()
        if not gone:
            return found
        asked = os.fsencode("\n".join(["HEAD", "--", *sorted(gone), ""]))
        if not (commit := repository.git(*_NEWEST_DELETION, given=asked).partition(b"\n")[0].decode()):
            return found
        changes = _departures(repository, "diff-tree", "-r", "--no-commit-id", commit)
        if gone.isdisjoint(changes):  # the names are those of folders
            return found
        found |= {name: changes[name] for name in gone if name in changes}


def _departures(repository: Repository, command: str, *arguments: str) -> dict[str, str | None]:
    """Return the names that a diff takes away, each with its new name if it has one."""
    output = repository.git(command, *_RENAMES, "-l0", *arguments, "--")
    fields = iter(os.fsdecode(output).split("\0")[:-1])
    changes = [read_change(header, fields) for header in fields]
    return {change.old_name: None if change.deleted else change.name for change in changes}


def _follow(disk: Files, repository: Repository, renames: dict[str, str | None], name: str) -> Path | None:
    """Return the file at the end of a chain of renames, if it exists."""
    for _ in renames:
        if not (name := renames.get(name) or ""):
            break
        if disk.exists(repository.top / name):
            return repository.top / name
    return None
