"""The histories of many pages, read with a few processes however many there are."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from reviewer.model.history import Commit, Revision
from reviewer.project.git import RAW_DIFF, FileChange, Repository, changes_since, read_change

# Git compares every path with every pathspec, so past this many it is quicker to ask for too much.
_FEW = 30
# Low, because a page is often re-wrapped as it moves.
_RENAMES = "--find-renames=30%"
_DIFF_TREE = ("diff-tree", "--stdin", "-r", "--root", *RAW_DIFF, _RENAMES)
_PATCHES = ("--patch", "--unified=0", "--ignore-all-space", "--text", "--full-index", "--irreversible-delete")
_COMMITS_PER_PROCESS = 500  # at least

_Record = tuple[Commit, FileChange, bytes]


def committed(repository: Repository, head: str, names: Collection[str]) -> dict[str, tuple[str, str]]:
    """Return, for each page that `head` has, its name there and its blob."""
    only = [f":(literal){name}" for name in names] if len(names) <= _FEW else []
    listed = os.fsdecode(repository.git("ls-tree", "-r", "-z", head, "--", *only)).split("\0")
    blobs = {name: entry.rpartition(" ")[2] for entry, _, name in (row.partition("\t") for row in listed)}
    found = {name: (name, blobs[name]) for name in names if name in blobs}
    if new := set(names) - found.keys():
        changes = changes_since(repository, head, new).values()
        found |= {
            change.name: (change.old_name, change.old)
            for change in changes
            if change.old and change.name in new
        }
    return found


def first_parents(repository: Repository, head: str) -> list[str]:
    """Return a commit and all its first parents. A commit's index in the list is its age."""
    return repository.git("rev-list", "--first-parent", head, "--").decode().split()


def last_commits(
    repository: Repository, line: list[str], ages: range, names: Collection[str]
) -> dict[str, str]:
    """Return, for each of the pages that the commits of these ages changed, the newest one that did."""
    found: dict[str, str] = {}
    if ages and names:
        for commit, change, _ in _diff(repository, line, ages, "--no-renames", "--", *_pathspecs(names)):
            if change.name in names:
                found.setdefault(change.name, commit.id)
    return found


def revisions(
    repository: Repository, line: list[str], names: Collection[str], jobs: int
) -> dict[str, list[Revision]]:
    """Return each page's revisions, the newest first.

    They follow first parents and renames, so a merge is one change.
    """
    found: dict[str, list[Revision]] = {}
    known = {name: {name} for name in names}
    while known:
        followed, births = _follow(_log(repository, line, set().union(*known.values()), jobs), known)
        found |= followed
        # A page that seems to have been added may have come from where the log did not look.
        earlier = _renames(repository, line, births.values())
        known = {
            name: known[name] | {birth[1], earlier[birth]}
            for name, birth in births.items()
            if birth in earlier and not {birth[1], earlier[birth]} <= known[name]
        }
    return found


def _diff(repository: Repository, line: list[str], ages: Iterable[int], *options: str) -> Iterator[_Record]:
    """Return each commit's changes. No line of a page can pass for a header, since each has a sign."""
    commits = "".join(" ".join(line[age : age + 2]) + "\n" for age in ages).encode()
    output = repository.git(*_DIFF_TREE, "--format=%n%x01%H %as %ct", *options, given=commits)
    return _records(output, {commit: age for age, commit in enumerate(line)})


def _log(repository: Repository, line: list[str], names: set[str], jobs: int) -> Iterator[_Record]:
    parts = jobs if len(names) <= _FEW else 4 * jobs  # with many pages, some stretches take far longer
    size = max(_COMMITS_PER_PROCESS, len(line) // parts + 1)
    stretches = [range(len(line))[start : start + size] for start in range(0, len(line), size)]
    options = (*_PATCHES, "--", *_pathspecs(names))
    if len(stretches) == 1:
        return _diff(repository, line, stretches[0], *options)
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(jobs) as pool:
        return chain(*pool.map(lambda ages: _diff(repository, line, ages, *options), stretches))


def _pathspecs(names: Collection[str]) -> list[str]:
    if len(names) <= _FEW:
        return [f":(literal){name}" for name in names]
    groups = defaultdict(list)
    for name in names:
        groups[posixpath.dirname(name).partition("/")[0], posixpath.splitext(name)[1]].append(name)
    specs = []
    for (_, suffix), pages in groups.items():
        if len(pages) > 2:
            folder = posixpath.join(posixpath.commonpath(pages), "")
            specs.append(f":(top){_escaped(folder)}*{_escaped(suffix)}")
        else:
            specs += [f":(literal){page}" for page in pages]
    return specs


def _escaped(text: str) -> str:
    return "".join(f"\\{char}" if char in "\\*?[" else char for char in text)


def _records(output: bytes, ages: dict[str, int]) -> Iterator[_Record]:
    for record in output.split(b"\n\x01")[1:]:
        raw, _, body = record.partition(b"\0\0diff --git ")
        patches = {}
        for section in body.split(b"\ndiff --git "):
            blobs, _, patch = section.partition(b"\nindex ")[2].partition(b"\n")
            patches[blobs.partition(b" ")[0].decode()] = patch
        title, *rest = os.fsdecode(raw).rstrip("\0").split("\0")
        commit_id, date, time = title.split()
        commit, fields = Commit(ages[commit_id], commit_id, date, int(time)), iter(rest)
        for change in (read_change(header, fields) for header in fields):
            yield commit, change, patches.get(f"{change.old}..{change.new}", b"")


def _follow(
    changes: Iterable[_Record], names: Collection[str]
) -> tuple[dict[str, list[Revision]], dict[str, tuple[int, str]]]:
    """Return each page's revisions, and the age and name under which it was added."""
    found: dict[str, list[Revision]] = {name: [] for name in names}
    births = {}
    today = {name: name for name in names}
    for commit, change, patch in changes:
        if change.deleted or (page := today.pop(change.name, None)) is None:
            continue
        found[page].append(Revision(commit, patch if change.old else None))
        if change.old:
            today[change.old_name] = page
        else:
            births[page] = commit.age, change.name
    return found, births


def _renames(
    repository: Repository, line: list[str], births: Collection[tuple[int, str]]
) -> dict[tuple[int, str], str]:
    """Return the old names of what those commits renamed."""
    if not (ages := {age for age, _ in births} - {len(line) - 1}):
        return {}
    suffixes = {f":(top)*{_escaped(posixpath.splitext(name)[1])}" for _, name in births}
    records = _diff(repository, line, ages, "--diff-filter=R", "--", *suffixes)
    return {(commit.age, change.name): change.old_name for commit, change, _ in records}
