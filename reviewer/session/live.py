"""Keeps the store up to date with what the background process finds, and with files that change."""

import sys
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from glossary import Glossary, Term
from reviewer.catchup.tasks import Task
from reviewer.engine.families import FAMILIES
from reviewer.model import Failure, InputError, Notices, Unit
from reviewer.project.decisions import LINK, Decisions, unit_path
from reviewer.project.files import Stamps, stamp
from reviewer.project.records import all_remarks, decisions_of
from reviewer.project.remarks import ByPath
from reviewer.session.background import Background
from reviewer.session.pages import CheckedPage, Item
from reviewer.session.project import Project
from reviewer.session.tasks import gives_tasks
from reviewer.session.watching import FileWatch
from reviewer.session.worker import CHECKING, Activity, Conflicts, Report, Request, check_in_background

_SECONDS_A_POLL = 0.008


class LiveCheck:
    def __init__(self, project: Project) -> None:
        self.project, self.plan, self.store = project, project.plan, project.store
        plan, workspace = project.plan, project.plan.workspace
        self.activity = Activity(CHECKING, 0, len(plan.units)) if plan.units else Activity()
        self.notices = plan.notices
        self._revision = self._glossary_revision = 0
        self._awaited: set[Unit] = set()  # changed on disk, and not yet back from the background
        self._gone: set[Unit] = set()  # the background may still report them
        self._remarks_watch = FileWatch([workspace.remarks_path])
        self._remarks: ByPath = {}
        with suppress(InputError):  # the check reports it
            self._remarks = all_remarks(workspace)
        self._background: Background[Request, Report] | None = None
        if plan.units:
            self._background = Background(partial(check_in_background, plan))

    @property
    def glossary(self) -> Glossary:
        return self.project.checker.glossary

    @property
    def busy(self) -> bool:
        return bool(self._background and (self.activity.label or self.activity.revision < self._revision))

    @property
    def failures(self) -> list[Failure]:
        of_pages = (failure for page in self.store.pages.values() for failure in page.result.notices.failures)
        return list(dict.fromkeys([*self.notices.failures, *of_pages]))

    def poll(self, wait: float = 0) -> bool:
        """Take in the reports that have arrived, for a few milliseconds. Return whether there were any."""
        pages: dict[Unit, CheckedPage] = {}
        due = None
        while self._background and (report := self._background.take(0 if due else wait)) is not None:
            due = due or time.monotonic() + _SECONDS_A_POLL
            if isinstance(report, Activity):
                self.activity = report
            elif isinstance(report, Failure):
                self.notices += Notices((report,))
                self.activity = Activity(revision=sys.maxsize)
            elif isinstance(report, CheckedPage):
                known = pages.get(report.unit) or self.store.pages.get(report.unit)
                if report.unit not in self._gone and (not known or report.revision >= known.revision):
                    if known and report.unit in self.project.new_pages:  # the background lists none
                        report.tasks = _tasks_after_edit(known, report)
                    pages[report.unit] = report
                    self._awaited.discard(report.unit)
            elif isinstance(report, Conflicts):
                if report.revision >= self._glossary_revision:
                    self.store.put_conflicts(report.findings)
            else:
                self.notices += report.notices
                self.store.add_loose(report.findings)
            if time.monotonic() > due:
                break
        if pages:
            self.store.put_pages(pages.values())
        return due is not None

    def finish(self) -> None:
        """Wait until all has been checked, as the files are now."""
        self._ask([])
        while self.busy:
            self.poll(wait=1)

    def recheck(self, unit: Unit) -> CheckedPage:
        """Return a unit's page checked again by the quick rules. The slow ones follow in the background."""
        self._ask([unit])
        self._awaited.discard(unit)
        self.plan.workspace.files.refresh()
        page = self.project.check(unit)
        page.revision = self._revision
        if old := self.store.pages.get(unit):
            page.items += _kept_slow_items(old, page)
            page.tasks = page.tasks if unit.kind == "catalogue" else _tasks_after_edit(old, page)
        self.store.put_pages([page])
        return page

    def list_tasks(self, unit: Unit) -> None:
        """Give a page that has no translation its tasks. Unasked, such pages would flood the queue."""
        page = self.store.pages.get(unit)
        if page and page.result.coverage.state in ("alone", "stub") and unit not in self.project.new_pages:
            self.project.new_pages.add(unit)
            self.recheck(unit)

    def drop_task(self, unit: Unit, task: Task) -> None:
        """Take an answered task off the queue. Its row may be unchanged, or equal to another that is."""
        page = self.store.pages[unit]
        page.tasks = [item for item in page.tasks if item.task and item.task.id != task.id]
        self.store.put_pages([page])

    def pair_again(self, page: Unit, path: str) -> Unit:
        """Return the unit of a lone page's translation, newly checked, once that file has come or gone."""
        before, tasks = set(self.plan.units), self.store.pages[page].tasks if page in self.store.pages else []
        units = list(dict.fromkeys([*self.project.units_of(path), *self.project.units_of(page.paths[0])]))
        self._gone = (self._gone | before) - set(self.plan.units)
        now = next(iter(units), page)
        if (queue := self.store.queue).only in (page, *self._gone):
            queue.filter(queue.query, now, queue.part)
        for unit in units or [page]:
            self.recheck(unit)
        if now.kind == "pages" and now != page:
            self.project.new_pages.add(now)
            made = self.store.pages[now]
            made.tasks = sorted([*made.tasks, *_still_copies(tasks, made)], key=lambda item: item.order)
            self.store.put_pages([made])
        return now

    def decide(self, decisions: Decisions) -> None:
        differing = self.store.decide(decisions)
        relinked = {decision.path for decision in differing if decision.kind == LINK}
        for unit in self.store.units_of(decision.path for decision in differing if decision.kind != LINK):
            if any(map(gives_tasks, self.store.pages[unit].result.findings)):
                self._ask([unit])  # its tasks come and go with their findings
        for unit in list(self.store.pages) if relinked else ():
            if unit_path(self.plan.workspace, unit) in relinked:
                self.recheck(unit)

    def reload(self, first: Unit | None) -> list[str]:
        """Check changed files again, `first` at once. Return their paths, or raise `InputError`."""
        paths: list[str] = []
        self.plan.workspace.files.refresh()
        if self.project.decisions_watch.changed():
            self.decide(decisions_of(self.plan.workspace))
        if self._remarks_watch.changed():
            self.reload_remarks(first)
        if glossaries := self.project.glossary_watch.changed():
            paths += glossaries
            self.reload_glossary(first)
        stale = [page for page in self.store.pages.values() if _changed_files(page.stamps)]
        paths += [path for page in stale for path in _changed_files(page.stamps)]
        self.follow([page.unit for page in stale], first)
        return paths

    def follow(self, units: Collection[Unit], first: Unit | None) -> None:
        """Check units again whose files have changed: `first` at once, the others in the background."""
        if first and (first in units or first in self._awaited):
            self.recheck(first)
        if others := [unit for unit in units if unit != first]:
            self._ask(others)
            self._awaited.update(others)
            for page in map(self.store.pages.__getitem__, others):
                page.stamps, page.revision = stamp(page.stamps), self._revision

    def reload_remarks(self, first: Unit | None) -> None:
        workspace, old = self.plan.workspace, self._remarks
        self._remarks_watch.changed()
        self._remarks = new = all_remarks(workspace)
        paths = {path for path in old | new if old.get(path) != new.get(path)}
        self.follow([unit for unit in self.store.pages if unit_path(workspace, unit) in paths], first)

    def reload_glossary(self, first: Unit | None) -> None:
        # The pages whose findings may go come before those that may gain some.
        likely = {item.unit for items in self.store.open.values() for item in items if self.term_of(item)}
        self.project.load_glossary()
        self._ask([unit for unit in self.plan.units if unit in likely], glossary_changed=True)
        self._glossary_revision = self._revision
        if first:
            self.recheck(first)
        self._ask([unit for unit in self.plan.units if unit not in likely])

    def term_of(self, item: Item) -> Term | None:
        """Return the glossary's term that a finding is about."""
        return self.glossary.get(item.finding.subject) if item.finding.family == "glossary" else None

    def close(self) -> None:
        if self._background:
            self._background.close()

    def _ask(self, units: Sequence[Unit], glossary_changed: bool = False) -> None:
        self._revision += 1
        if self._background:
            self._background.ask(Request(self._revision, units, glossary_changed))


def _changed_files(stamps: Stamps) -> list[str]:
    return [path for path, now in stamp(stamps).items() if now != stamps[path]]


def _kept_slow_items(old: CheckedPage, new: CheckedPage) -> Iterator[Item]:
    """Yield the slow rules' findings about unchanged text, without their fixes, which no longer fit."""
    for item in _on_new_rows([item for item in old.items if FAMILIES[item.finding.family].stage], new):
        finding = replace(item.finding, fix=None, choices=(), link_index=item.row)
        yield replace(item, finding=finding, awaits_fix=item.awaits_fix or bool(item.finding.fix))


def _tasks_after_edit(old: CheckedPage, new: CheckedPage) -> list[Item]:
    """Return the new tasks, but the old ones for unchanged rows: they were chosen with the page's history."""
    has_got_a_catalogue = new.result.coverage.state == "in catalogue"
    kept = [] if has_got_a_catalogue else list(_on_new_rows(old.tasks, new))
    rows = {item.row for item in kept}
    return sorted([*kept, *(item for item in new.tasks if item.row not in rows)], key=lambda item: item.order)


def _still_copies(tasks: Sequence[Item], made: CheckedPage) -> Iterator[Item]:
    """Yield the tasks of a lone page whose text its new translation has only copied.

    A short copy, such as a heading, is no finding, so nothing else would ask for it.
    """
    listed = {item.row for item in made.tasks}
    for item in tasks:
        row = made.rows[item.row] if item.row is not None and item.row < len(made.rows) else None
        is_copy = row and item.task and row.text("en") == row.text("zh") == item.task.text
        if row and is_copy and item.task and item.task.action == "translate" and item.row not in listed:
            yield replace(item, unit=made.unit, folded=row.folded)


def _on_new_rows(items: Sequence[Item], new: CheckedPage) -> Iterator[Item]:
    """Yield the items whose rows have not changed, with the numbers that those have now."""
    rows = {row.folded: number for number, row in enumerate(new.rows)} if items else {}
    for item in items:
        if item.row is not None and item.folded in rows:
            stayed = item.row < len(new.rows) and new.rows[item.row].folded == item.folded
            yield item if stayed else replace(item, row=rows[item.folded])
