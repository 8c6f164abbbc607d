"""The background check: the quick rules first, then the slower ones, then what the session asks for."""

import os
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import NamedTuple

from reviewer.engine.families import FAMILIES, Prepared
from reviewer.engine.pipeline import Checker, prepare_families
from reviewer.engine.plan import Plan
from reviewer.engine.selection import Selection
from reviewer.model import Finding, InputError, Notices, Unit
from reviewer.project.files import Inputs
from reviewer.session.pages import CheckedPage, check_pages
from reviewer.session.watching import CommitWatch
from reviewer.text.messages import tr_later

CHECKING = tr_later("checking")

_IN_ORDER_SECONDS = 0.6
_WATCH_SECONDS = 1


class Request(NamedTuple):
    revision: int
    units: Sequence[Unit]
    glossary_changed: bool = False


class Activity(NamedTuple):
    """What the process is doing. With no `label` it is idle, and has served the requests up to `revision`."""

    label: str = ""
    done: int = 0
    total: int = 0
    revision: int = 0
    families: tuple[str, ...] = ()  # those of a later stage that it is about


class Conflicts(NamedTuple):
    """All the findings of `glossary/inconsistent`. They replace the earlier ones."""

    findings: list[Finding]
    revision: int


Report = CheckedPage | Activity | Prepared | Conflicts


def check_in_background(plan: Plan, waiting: SimpleQueue[Request], send: Callable[[Report], None]) -> None:
    _Worker(plan, waiting, send).work()


class _Worker:
    def __init__(self, plan: Plan, waiting: SimpleQueue[Request], send: Callable[[Report], None]) -> None:
        self._plan, self._waiting, self._send = plan, waiting, send
        self._revision = 0
        self._inputs: dict[Unit, Inputs] = {}
        self._commits: CommitWatch | None = None
        self._in_conflicts: set[str] | None = None  # the files that they are in, or None to look again
        glossary = plan.workspace.load_glossary(plan.options.glossaries)
        self._checker = Checker(plan.workspace, plan.selection, glossary, {}, plan.since)

    def work(self) -> None:
        plan = self._plan
        families = [family for family in FAMILIES.values() if plan.selection.has(family.name)]
        with ExitStack() as stack:
            self._prepare(stack, 0)
            rest = list(self._begin_in_order())
            if hasattr(os, "nice"):
                os.nice(3)  # keys come first
            self._check(rest, Activity(CHECKING), len(plan.units) - len(rest))
            for stage in sorted({family.stage for family in families} - {0}):
                names = tuple(sorted(family.name for family in families if family.stage == stage))
                self._send(Activity(tr_later("preparing"), families=names))
                self._commits = self._commits or CommitWatch(plan.workspace)
                prepared = self._prepare(stack, stage)
                self._check(plan.units, Activity(CHECKING, families=names))
                # Git is read only for the pages that need it, so it may have more to say now.
                self._send(Prepared(notices=Notices.of(each.notices for each in prepared)))
            while True:
                self._follow_commits()
                self._check(self._outdated(), Activity(tr_later("checking again")))
                self._find_conflicts()
                self._send(Activity(revision=self._revision))
                self._wait()

    def _find_conflicts(self) -> None:
        """Compare the whole project. That takes seconds, so only a change to a conflict's file repeats it."""
        from reviewer.engine.consistency import find_inconsistencies

        if self._in_conflicts is None and self._waiting.empty():
            self._send(Activity(CHECKING, families=("glossary",)))
            try:
                found = find_inconsistencies(self._plan, self._checker.glossary)
            except InputError:  # a file has just been changed, which wakes us again
                return
            variants = (each for one in found if one.conflict for each in one.conflict.variants[1:])
            self._in_conflicts = {path for variant in variants for path, _ in variant.places}
            self._send(Conflicts(found, self._revision))

    def _wait(self) -> None:
        """Serve the next request, or return as soon as a file that some page has read is changed."""
        while True:
            try:
                return self._serve(self._waiting.get(timeout=_WATCH_SECONDS))
            except Empty:
                if self._follow_commits() or self._plan.workspace.files.refresh():
                    return None

    def _follow_commits(self) -> bool:
        """Check again with the history as it is now, if there is a new commit. Return whether there was."""
        if not (self._commits and self._commits.moved()):
            return False
        history = Selection(self._plan.workspace, ["history"], hints=True)
        if self._plan.selection.has("history"):
            with ExitStack() as stack:  # it holds nothing open
                prepared = prepare_families(replace(self._plan, selection=history), stack)
            self._checker = replace(self._checker, prepared={**self._checker.prepared, **prepared})
            self._check(list(self._inputs), Activity(tr_later("checking again")))
        return True

    def _outdated(self) -> list[Unit]:
        """Return the units whose results no longer hold, such as one whose link leads to an edited page."""
        workspace = self._plan.workspace
        workspace.files.refresh()
        return [unit for unit, inputs in self._inputs.items() if workspace.changed(inputs)]

    def _prepare(self, stack: ExitStack, stage: int) -> Collection[Prepared]:
        """Add a stage's families to the checker. The earlier ones stay, since their findings may merge."""
        prepared = prepare_families(self._plan, stack, stage)
        for each in prepared.values():
            self._send(Prepared(notices=each.notices, findings=each.findings))
        selection = self._plan.selection.up_to(stage)
        self._checker = replace(
            self._checker, selection=selection, prepared={**self._checker.prepared, **prepared}
        )
        return prepared.values()

    def _begin_in_order(self) -> Iterator[Unit]:
        """Check the head of the queue on one core, leaving the UI one to start on. Return the other units."""
        units, due = iter(self._plan.units), time.monotonic() + _IN_ORDER_SECONDS
        for unit in units:
            self._check([unit], Activity(CHECKING))
            if time.monotonic() > due:
                break
        return units

    def _check(self, units: Sequence[Unit], activity: Activity, before: int = 0) -> None:
        revision = self._revision
        if any(path in (self._in_conflicts or ()) for unit in units for path in unit.paths):
            self._in_conflicts = None
        pages = check_pages(self._checker, units, self._plan.options.jobs)
        try:
            for done, (page, inputs) in enumerate(pages, before + 1):
                page.revision, self._inputs[page.unit] = revision, inputs
                self._send(page)
                if len(units) > 1:
                    self._send(activity._replace(done=done, total=before + len(units)))
                    while not self._waiting.empty():
                        self._serve(self._waiting.get())
        finally:
            del pages  # ends its workers now, and not when a traceback lets go of it

    def _serve(self, request: Request) -> None:
        self._revision = request.revision
        if request.glossary_changed:
            self._in_conflicts = None
            with suppress(InputError):  # the session reads it too, and says what is wrong
                glossary = self._plan.workspace.load_glossary(self._plan.options.glossaries)
                self._checker = replace(self._checker, glossary=glossary)
        self._check(request.units, Activity(tr_later("checking again")))
