"""A project that stays open: the one core under the terminal UI and the language server.

It has no cursor. A finding or a task is named by its id, and an action returns a `Revision`. The caller
then has `write` put that on disk, or hands it to an editor.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from glossary import GlossaryError, Term
from glossary.saving import is_read_only
from reviewer.catchup.proposing import propose
from reviewer.catchup.slots import Slot, Translation
from reviewer.catchup.tasks import Task, Wanted
from reviewer.engine.decisions import Decided, decision_on
from reviewer.engine.families import FAMILIES
from reviewer.engine.fix import UnitDraft, usable_fix
from reviewer.engine.following import following
from reviewer.engine.load import load_pair
from reviewer.engine.pipeline import Checker, prepare_families
from reviewer.engine.plan import Plan
from reviewer.model import Finding, Fix, InputError, Language, Pair, Unit
from reviewer.project.decisions import DISMISSED, LINK, Decision, Decisions, Move, editing_decisions
from reviewer.project.files import Inputs, recording
from reviewer.project.pairing import find_units
from reviewer.project.record_files import read_if_there
from reviewer.project.records import decisions_of
from reviewer.project.rewriting import Rewrite, write_rewrites
from reviewer.project.workspace import Workspace
from reviewer.project.writing import Change, Writer, draft, draft_some, locked
from reviewer.session.pages import CheckedPage, Item, check_page
from reviewer.session.store import FindingStore
from reviewer.session.watching import CommitWatch, FileWatch
from reviewer.text.messages import tr, translated


class ObjectionError(InputError):
    """A rule objects to an answer, which the translator may save all the same."""


class Revision(NamedTuple):
    """New bytes for one of a unit's files. `done` are the findings and tasks that they settle.

    `catalogues` are the changes that keep a fixed page translated: they rename its msgids.
    """

    unit: Unit
    rewrite: Rewrite
    done: Sequence[Item] = ()
    catalogues: Sequence[Change] = ()


class Project:
    """A method raises `InputError` to say why it cannot do what was asked."""

    def __init__(self, plan: Plan, baseline: bool = True, stage: int = 0, with_tasks: bool = True) -> None:
        """It runs the families up to `stage` itself. None of them may need a server."""
        self.plan, disk = plan, plan.workspace
        self.writer = Writer(disk, plan.paths)
        self.decisions_watch = FileWatch([disk.decisions_path])
        self.glossary_watch = FileWatch(disk.glossary_files(plan.options.glossaries))
        self.store = FindingStore(Decided(disk, decisions_of(disk), baseline))
        self._commits = CommitWatch(disk) if stage else None
        self._with_tasks = with_tasks
        self.new_pages: set[Unit] = set()  # those without a translation that are to have tasks
        self._texts: dict[str, bytes] = {}
        self._inputs: dict[Unit, Inputs] = {}
        glossary = disk.load_glossary(plan.options.glossaries)
        self.checker = Checker(disk, plan.selection.up_to(stage), glossary, {}, plan.since)
        self._prepare()

    @property
    def workspace(self) -> Workspace:
        """The files, with any unsaved text."""
        return self.checker.workspace

    def set_text(self, path: str, data: bytes | None) -> None:
        """Take these bytes for a file's own until further notice. With None, the disk counts again."""
        self._texts = {name: text for name, text in (self._texts | {path: data}).items() if text is not None}
        disk = self.plan.workspace
        self.checker = replace(self.checker, workspace=disk.with_texts(self._texts) if self._texts else disk)

    def refresh(self) -> None:
        """Take in what has changed on disk and in git. Pages are checked again when asked for."""
        self.plan.workspace.files.refresh()
        if self.decisions_watch.changed():
            self.store.decide(decisions_of(self.plan.workspace))
        if self.glossary_watch.changed():
            self.load_glossary()
        if self._commits and self._commits.moved():
            self._prepare()

    def load_glossary(self) -> None:
        self.glossary_watch.changed()
        glossary = self.plan.workspace.load_glossary(self.plan.options.glossaries)
        self.checker, self._inputs = replace(self.checker, glossary=glossary), {}

    def units_of(self, path: str) -> list[Unit]:
        """Return the units that a file is in today. They take the place of those that it was in before."""
        units = find_units(self.workspace, [path]).units
        known = self.plan.units
        gone = [unit for unit in known if path in unit.paths and unit not in units]
        new = [unit for unit in units if unit not in known]
        if gone or new:
            has_new_kind = not {unit.kind for unit in new} <= {unit.kind for unit in known}
            at = known.index(gone[0]) if gone else len(known)
            known[at:] = [*new, *(unit for unit in known[at:] if unit not in gone)]
            self.store.drop(gone)
            if has_new_kind:  # a family may be prepared only for its own kind of unit
                self._prepare()
        return units

    def keep_only(self, units: Collection[Unit]) -> None:
        """Forget the other units, such as those whose files were closed in the editor."""
        gone = [unit for unit in self.plan.units if unit not in units]
        self.store.drop(gone)
        for unit in gone:
            self.plan.units.remove(unit)
            self._inputs.pop(unit, None)

    def check(self, unit: Unit) -> CheckedPage:
        """Return a unit's page, checked now. It is not yet in the store."""
        with recording() as inputs:
            wanted = Wanted(new_pages=unit in self.new_pages) if self._with_tasks else None
            page = check_page(self.checker, unit, wanted)
        self._inputs[unit] = inputs
        return page

    def page(self, unit: Unit) -> CheckedPage:
        """Return a unit's page. It is checked again only if something that it has read has changed."""
        is_known = unit in self.store.pages and unit in self._inputs
        if not is_known or self.workspace.changed(self._inputs[unit]):
            self.store.put_pages([self.check(unit)])
        return self.store.pages[unit]

    def items(self, unit: Unit) -> list[Item]:
        """Return a unit's open findings, and then its tasks."""
        self.page(unit)
        return self.store.open[unit]

    def pair(self, unit: Unit) -> Pair:
        return load_pair(unit, self.workspace)

    def item(self, name: str) -> tuple[Unit, Item]:
        """Return the finding or task that has an id, with its unit."""
        if not ((item := self.store.by_id.get(name)) and item.unit):
            raise InputError(tr("this text has changed on disk, so nothing was written"))
        return item.unit, item

    def fix(self, ids: Sequence[str], right: Language | None = None) -> Revision:
        """Return one file with the findings' fixes or, given the `right` side, with that side's values."""
        items = [self.item(name)[1] for name in ids]
        offers = {id(item): offer for item in items if (offer := item.offer(right))}
        if not offers:
            raise InputError(tr("this finding has no fix; e edits the text"))
        unit, (path, _) = self.item(ids[0])[0], next(iter(offers.values()))
        revision, taken = self.edit(unit, path, list(dict.fromkeys(fix for _, fix in offers.values())))
        done = [item for item in items if id(item) in offers and offers[id(item)][1] in taken]
        return revision._replace(done=done, catalogues=self._following(revision.rewrite.change))

    def fix_safely(self, ids: Sequence[str]) -> Revision | None:
        """Return one file with those of the findings' fixes that `check --fix` makes, if there are any.

        So no fix breaks a link from another page, and those that overlap are made one after the other.
        """
        unit, first = self.item(ids[0])
        path, checker = first.finding.path, replace(self.checker, fixing=True)
        wanted = {item.finding.fingerprint: item for _, item in map(self.item, ids)}
        found = checker.check_unit(unit).findings
        state = UnitDraft(checker, unit, found, decisions_of(self.plan.workspace))
        state.contents |= self._texts
        later = [item.finding for item in wanted.values() if item.finding.family not in self._own_families]
        old = new = self.workspace.files.read(path)
        done: list[Item] = []
        while fixes := _safe_fixes([*state.findings, *later], wanted):
            change, taken = draft(path, list(dict.fromkeys(fixes.values())), new)
            if not taken:
                break
            fixed = [name for name, fix in fixes.items() if fix in taken]
            done += map(wanted.pop, fixed)
            new, later = change.new, []
            if not (wanted or self._has_decisions(unit)):  # then nothing needs the new text's findings
                break
            now = state.change(change, fixed)
            wanted = {now[name].fingerprint: item for name, item in wanted.items() if name in now}
        if not done:
            return None
        change = Change(path, old, new)
        return Revision(unit, Rewrite(change, state.take_moves()), done, self._following(change))

    def edit(self, unit: Unit, path: str, fixes: Sequence[Fix]) -> tuple[Revision, list[Fix]]:
        """Return a file with fixes or typed edits, and those of them that could be made."""
        if path in self._texts:
            change, taken = draft(path, fixes, self._texts[path])
        else:
            change, taken = draft_some(path, fixes)
        return Revision(unit, Rewrite(change, self._moves(unit, change, set(taken)))), taken

    def answer(self, unit: Unit, answers: Mapping[Task, str], force: bool = False) -> Revision | None:
        """Return one file with the answers, or None if they change nothing. All are taken, or none.

        `force` skips the rules, but never the checks of structure.
        """
        self.plan.workspace.files.refresh()
        translation, slots = self.slots(unit, list(answers))
        texts, decisions = dict(zip(slots, answers.values(), strict=True)), decisions_of(self.plan.workspace)
        rewrite, refused, waiting = propose(self.checker, translation, texts, decisions, force)
        if refused:
            only_rules = not force and not propose(self.checker, translation, texts, decisions, True).refused
            raise (ObjectionError if only_rules else InputError)(translated(next(iter(refused.values()))))
        if waiting:
            raise InputError(tr("translate the heading or the text that introduces this first"))
        return Revision(unit, rewrite) if rewrite else None

    def slots(self, unit: Unit, tasks: Sequence[Task]) -> tuple[Translation, list[Slot]]:
        """Return the places of some tasks of one file, as it is now."""
        translation = Translation.of(self.pair(unit), tasks[0].language, self.workspace, new_pages=True)
        slots = {slot.id: slot for slot in translation.slots} if translation else {}
        if not (translation and all(task.slot_id in slots for task in tasks)):
            raise InputError(tr("this text has changed on disk, so nothing was written"), tasks[0].path)
        return translation, [slots[task.slot_id] for task in tasks]

    def dismissal(self, finding: Finding, reason: str = "") -> Decision:
        """Return the decision that a finding is no fault."""
        return decision_on(self.plan.workspace, finding, DISMISSED, reason.strip())

    def write(self, rewrite: Rewrite) -> None:
        """Write a document, with the decisions that follow its text."""
        if refused := write_rewrites(self.writer, [rewrite]):
            raise refused[rewrite.change.path]

    def decide(
        self, add: Sequence[Decision], remove: Sequence[Decision] = ()
    ) -> tuple[Decisions, list[Decision]]:
        """Write decisions. Return all that there are now, and those that were replaced or removed."""
        with editing_decisions(self.plan.workspace) as decisions:
            replaced = [decisions.get(d.kind, d.path, d.fingerprint) for d in (*add, *remove)]
            decisions.change(add, remove)
        return decisions, list(filter(None, replaced))

    def add_term(self, term: Term, allowed_phrase: str = "") -> Change | None:
        """Write a term, or a phrase in which it is left alone, to the project's glossary.

        Return the change, or None if the file says so already.
        """
        from glossary import edit

        workspace = self.plan.workspace
        self.writer.refuse_outside(path := workspace.glossary_path)
        with locked(workspace):
            old, file = read_if_there(workspace.files, path), Path(path)
            try:
                is_new = (
                    edit.allow_phrase(file, term, allowed_phrase)
                    if allowed_phrase
                    else edit.add_term(file, term)
                )
            except GlossaryError as error:
                raise InputError(error.message, error.path, error.line) from error
            change = Change(path, old, workspace.files.read(path), creates=not old) if is_new else None
        try:
            self.load_glossary()
        except InputError:  # it contradicts another of the project's glossaries
            if change:
                self.writer.write(change.undone())
            raise
        return change

    @property
    def _own_families(self) -> set[str]:
        return {rule.family for rule in self.checker.selection.rules}

    def _prepare(self) -> None:
        with ExitStack() as stack:  # these families hold nothing open
            prepared = prepare_families(replace(self.plan, selection=self.checker.selection), stack)
        self.checker, self._inputs = replace(self.checker, prepared=prepared), {}

    def _has_decisions(self, unit: Unit) -> bool:
        workspace = self.plan.workspace
        return not decisions_of(workspace).paths.isdisjoint(map(workspace.relative, unit.paths))

    def _following(self, change: Change) -> list[Change]:
        """Return what a fix to a page changes in its catalogues. Refuse the fix if one cannot be written."""
        unsaved = {path: Change(path, b"", data) for path, data in self._texts.items()}
        changes = following(self.workspace, change, unsaved)
        for path in (each.path for each in changes):
            self.writer.refuse_outside(path)
            if is_read_only(Path(path)):
                raise InputError(tr("is read-only, and the fix would leave its translation behind"), path)
        return changes

    def _moves(self, unit: Unit, change: Change, taken: set[Fix]) -> list[Move]:
        """Return the decisions that follow a change: all after a fix, and corrected links after an edit."""
        workspace = self.plan.workspace
        workspace.files.refresh()
        # Unsaved text may never reach the disk, so no decision can follow it.
        if change.path in self._texts or not self._has_decisions(unit):
            return []
        findings = self.store.pages[unit].result.findings
        fixed = {
            finding.fingerprint
            for finding in findings
            if finding.fix in taken or any(choice.fix in taken for choice in finding.choices)
        }
        quick = [finding for finding in findings if not FAMILIES[finding.family].stage]
        state = UnitDraft(self.checker, unit, quick, decisions_of(workspace))
        state.change(change, fixed)
        return [move for move in state.take_moves() if fixed or move[0].kind == LINK]


def _safe_fixes(findings: Iterable[Finding], wanted: Collection[str]) -> dict[str, Fix]:
    """Return the safe fixes of the wanted findings, by fingerprint."""
    own = (finding for finding in findings if finding.fingerprint in wanted)
    return {finding.fingerprint: fix for finding in own if (fix := usable_fix(finding, unsafe=False))}
