"""Reads from git what happened to pairs of pages, and says cheaply whether anything has since a past run."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from heapq import merge
from pathlib import PurePath

from reviewer.model import LANGUAGES, Language, Unit
from reviewer.model.history import PageHistory, Revision
from reviewer.project.cache import Cache
from reviewer.project.git import GitError, OldGitError, Repository
from reviewer.project.git_log import committed, first_parents, last_commits, revisions
from reviewer.project.sync_markers import Marked, ages_of, from_the_marker, marked
from reviewer.project.workspace import Workspace

_RULE = "history/outdated"
_MOST_COMMITS_BACK = 1000  # in which a past run's HEAD is looked for


class _Log:
    """One repository at its HEAD. Pages are named by their paths."""

    def __init__(self, workspace: Workspace, repository: Repository, head: str) -> None:
        self._workspace, self.repository, self._head = workspace, repository, head
        self._at_head: dict[str, tuple[str, str] | None] = {}  # each page's name there, and its blob
        self._last: dict[str, str] = {}  # by that name
        self._was_read: bool | None = None

    @cached_property
    def line(self) -> list[str]:
        return first_parents(self.repository, self._head)

    def may_lack_revisions(self) -> bool:
        """Return whether git failed to read old revisions, or may, as in a partial clone."""
        return self.repository.is_partial() if self._was_read is None else not self._was_read

    def read(self, paths: Sequence[str], jobs: int, notes: dict[str, None]) -> dict[str, PageHistory]:
        at_head = self._committed(paths)
        contents = self.repository.blobs(blob for _, blob in at_head.values())
        try:
            past = revisions(self.repository, self.line, {name for name, _ in at_head.values()}, jobs)
        except OldGitError:
            raise
        except GitError as reason:
            what = "git cannot read the older revisions, as happens in a partial clone"
            notes[f"{_RULE} sees only uncommitted edits: {what} ({reason})"] = None
            past, self._was_read = {}, False
        else:
            self._was_read = self._was_read is not False
        self._remember({name: own[0].commit.id for name, own in past.items() if own})
        return {
            path: PageHistory(contents[blob], tuple(past.get(name, ())))
            for path, (name, blob) in at_head.items()
        }

    def keys(self, paths: Sequence[str]) -> dict[str, str]:
        """Return, for each committed page, a text that differs whenever `read` would give another past."""
        at_head, oldest = self._committed(paths), self.line[-1]
        if names := {name for name, _ in at_head.values()} - self._last.keys():
            self._find_last(names)
        # Each commit's shallow clone begins anew, but a page that it has not changed has the same empty past.
        return {
            path: blob if (last := self._last.get(name)) == oldest else f"{blob} {last} {oldest}"
            for path, (name, blob) in at_head.items()
        }

    def _committed(self, paths: Sequence[str]) -> dict[str, tuple[str, str]]:
        if names := {path: self.repository.name_of(path) for path in paths if path not in self._at_head}:
            inside = {name for name in names.values() if not PurePath(name).anchor and "\n" not in name}
            found = committed(self.repository, self._head, inside)
            self._at_head |= {path: found.get(name) for path, name in names.items()}
        return {path: entry for path in paths if (entry := self._at_head[path])}

    def _find_last(self, names: set[str]) -> None:
        """Find each page's last commit. Git is asked only about the commits since a past run."""
        ages = range(len(self.line))
        stored = self._cache.get(map(self._place, ages[:1])) or self._cache.get(
            map(self._place, ages[1:_MOST_COMMITS_BACK])
        )
        age = next((age for age in ages[:_MOST_COMMITS_BACK] if self._place(age) in stored), len(ages))
        found = stored[self._place(age)] if stored else {}
        found |= last_commits(self.repository, self.line, ages[:age], names | found.keys())
        lacking = names - found.keys()
        found |= last_commits(self.repository, self.line, ages[age:], lacking)
        self._last |= found
        if age or lacking:
            self._remember(found)

    def _remember(self, last: dict[str, str]) -> None:
        self._last |= last
        known = self._cache.get([self._place(0)]).get(self._place(0), {})
        if not known.items() >= self._last.items():
            self._cache.put({self._place(0): known | self._last})

    def _place(self, age: int) -> str:
        """Return a commit with how far back its history reaches, which in a shallow clone can change."""
        return f"{self.line[age]} {len(self.line) - age} {self.line[-1]}"

    @property
    def _cache(self) -> Cache[dict[str, str]]:
        return Cache(self._workspace.store, "last commits", dict[str, str])


class PageHistories:
    """The pasts of a run's pairs. What git cannot give is a note, and the rule does without."""

    def __init__(self, workspace: Workspace, units: Iterable[Unit], jobs: int) -> None:
        self._workspace, self._jobs = workspace, jobs
        self.notes: dict[str, None] = {}
        self._has_failed = False
        self._logs: dict[str, _Log] = {}  # by page
        self._pasts: dict[Unit, dict[Language, PageHistory]] = {}
        self._markers: dict[Unit, tuple[Marked, int] | None] = {}
        self._repositories: dict[Repository, _Log | None] = {}
        self._known: set[Unit] = set()
        self._take_up(units)

    def of(self, unit: Unit) -> dict[Language, PageHistory]:
        """Return the past of each of a pair's pages that has been committed."""
        self.read([unit])
        return self._pasts.get(unit, {})

    def read(self, units: Iterable[Unit]) -> None:
        """Read the pasts of many pairs, with no more processes than one pair takes."""
        units = [unit for unit in units if _is_pair(unit) and unit not in self._pasts]
        self._take_up(units)
        pages: dict[str, PageHistory] = {}
        with self._noting_failure():
            for log, paths in self._by_log(units).items():
                pages |= log.read(paths, self._jobs, self.notes)
            self._find_markers(units)
        for unit in units:
            own = {path: pages[path] for path in unit.paths if path in pages}
            if len(own) == 2 and (marker := self._markers.get(unit)):
                own = from_the_marker(*marker, own)
            if len({self._logs[path] for path in own}) == 2:
                own = _in_one_order({path: own[path] for path in unit.paths})
            self._pasts[unit] = {
                side: own[path] for side in LANGUAGES if (path := unit.side(side)) in own and path
            }

    def keys(self, units: Sequence[Unit]) -> dict[Unit, str]:
        """Return, for each unit, a text that differs whenever its past does. If git fails, pairs get none."""
        pairs, pages = list(filter(_is_pair, units)), dict[str, str]()
        self._take_up(pairs)
        with self._noting_failure():
            for log, paths in self._by_log(pairs).items():
                if log.may_lack_revisions():
                    return {unit: "" for unit in units if not _is_pair(unit)}
                pages |= log.keys(paths)
            self._find_markers(pairs)
        keys = {unit: "" for unit in units if not _is_pair(unit)}
        for unit in () if self._has_failed and self._logs else pairs:
            marker = self._markers.get(unit)
            depth = len(self._logs[marker[0].original].line) - marker[1] if marker else None
            keys[unit] = str([depth, len(set(map(self._logs.get, unit.paths))), *map(pages.get, unit.paths)])
        return keys

    def _take_up(self, units: Iterable[Unit]) -> None:
        """Find the repositories of the pairs that are new. In an open project, pairs come at any time."""
        new = [unit for unit in units if _is_pair(unit) and unit not in self._known]
        self._known.update(new)
        of_folder = cache(self._workspace.repository_of)
        with self._noting_failure():
            holders = {path: of_folder(posixpath.dirname(path)) for unit in new for path in unit.paths}
            self._logs |= {path: log for path, each in holders.items() if (log := self._log_of(each))}

    def _log_of(self, repository: Repository) -> _Log | None:
        if repository not in self._repositories:
            head = repository.commit_of("HEAD")
            self._repositories[repository] = _Log(self._workspace, repository, head) if head else None
            if head and repository.shallow:
                note = f"{_RULE} sees only as far back as this shallow clone; run `git fetch --unshallow`"
                self.notes[note] = None
        return self._repositories[repository]

    def _by_log(self, units: Iterable[Unit]) -> dict[_Log, list[str]]:
        paths = defaultdict(list)
        for path in (path for unit in units for path in unit.paths if path in self._logs):
            paths[self._logs[path]].append(path)
        return paths

    def _find_markers(self, units: Iterable[Unit]) -> None:
        found: dict[_Log, dict[Unit, Marked]] = defaultdict(dict)
        for unit in (unit for unit in units if unit not in self._markers):
            self._markers[unit] = None
            if all(path in self._logs for path in unit.paths) and (marker := marked(self._workspace, unit)):
                found[self._logs[marker.original]][unit] = marker
        for log, markers in found.items():
            ages = ages_of(log.repository, log.line, {marker.commit for marker in markers.values()})
            self._markers |= {
                u: (each, ages[each.commit]) for u, each in markers.items() if each.commit in ages
            }

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except GitError as reason:
            self.notes[f"{_RULE} has no history to go by: {reason}"] = None
            self._has_failed = True


def _is_pair(unit: Unit) -> bool:
    return unit.kind in ("pages", "strings") and bool(unit.en and unit.zh)


def _in_one_order(pages: dict[str, PageHistory]) -> dict[str, PageHistory]:
    """Return pages of two repositories with their commits aged by the clock. Each keeps its own order."""
    timelines = ([(path, revision) for revision in page.revisions] for path, page in pages.items())
    revisions: dict[str, list[Revision]] = {path: [] for path in pages}
    for age, (path, revision) in enumerate(merge(*timelines, key=lambda each: -each[1].commit.time)):
        revisions[path].append(revision._replace(commit=revision.commit._replace(age=age)))
    return {path: page._replace(revisions=tuple(revisions[path])) for path, page in pages.items()}
