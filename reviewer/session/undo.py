"""Everything that a session writes goes through here, and can be taken back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from reviewer.engine.families import FAMILIES
from reviewer.engine.fix import UnitDraft
from reviewer.model import Fix, InputError, Unit
from reviewer.model.remarks import Remark
from reviewer.project.decisions import LINK, Decision, Move, editing_decisions
from reviewer.project.files import Files
from reviewer.project.records import decisions_of
from reviewer.project.remarks import update_remarks
from reviewer.project.rewriting import Rewrite, write_rewrites
from reviewer.project.writing import Change, Writer, draft_some
from reviewer.session.cursor import Spot
from reviewer.session.live import LiveCheck
from reviewer.session.pages import Item
from reviewer.text.messages import tr


@dataclass
class Action:
    """What one action wrote. `item` and `spot` were the current ones when it began."""

    label: str
    item: Item | None
    spot: Spot | None
    changes: list[tuple[Unit, Rewrite]] = field(default_factory=list)
    glossary: Change | None = None
    added: list[Decision] = field(default_factory=list)
    removed: list[Decision] = field(default_factory=list)
    remarks_added: Sequence[Remark] = ()
    remarks_removed: Sequence[Remark] = ()
    fixed: list[Item] = field(default_factory=list)


class UndoLog:
    def __init__(self, live: LiveCheck) -> None:
        self.actions: list[Action] = []
        self.writer = Writer(live.plan.workspace, live.plan.paths)
        self._live, self._workspace = live, live.plan.workspace

    def keep(self, action: Action) -> None:
        """Log an action as soon as it has written anything, so that one which fails can be undone."""
        if not (self.actions and self.actions[-1] is action):
            self.actions.append(action)

    def decide(self, action: Action, add: Sequence[Decision], remove: Sequence[Decision] = ()) -> None:
        with editing_decisions(self._workspace) as decisions:
            replaced = [decisions.get(d.kind, d.path, d.fingerprint) for d in (*add, *remove)]
            decisions.change(add, remove)
        action.removed += [decision for decision in replaced if decision and decision not in action.added]
        action.added += add
        self.keep(action)
        self._live.decide(decisions)

    def remark(self, action: Action, add: Sequence[Remark], remove: Sequence[Remark]) -> None:
        action.remarks_added, action.remarks_removed = update_remarks(self._workspace, add, remove), remove
        self.keep(action)
        self._live.reload_remarks(action.spot.unit if action.spot else None)

    def write(self, action: Action, unit: Unit, path: str, fixes: Sequence[Fix]) -> list[Fix]:
        """Write fixes or typed edits with the decisions that follow them, and return those that were made."""
        change, taken = draft_some(path, fixes)
        self.rewrite(action, unit, Rewrite(change, self._moves(unit, change, set(taken))))
        return taken

    def rewrite(self, action: Action, unit: Unit, rewrite: Rewrite) -> None:
        self._write(rewrite)
        action.changes.append((unit, rewrite))
        self.keep(action)

    def undo(self) -> Action:
        if not self.actions:
            raise InputError(tr("nothing to undo"))
        action = self.actions[-1]
        self._refuse_if_changed(action)
        units = {unit for unit, _ in action.changes}
        current = action.spot.unit if action.spot else None
        try:
            while action.changes:
                self._write(action.changes[-1][1].undone())
                action.changes.pop()
            if action.glossary:
                self._restore_glossary(action.glossary)
                self._live.reload_glossary(current)
            if action.remarks_added or action.remarks_removed:
                update_remarks(self._workspace, action.remarks_removed, action.remarks_added)
                self._live.reload_remarks(current)
            if action.added or action.removed:
                with editing_decisions(self._workspace) as decisions:
                    decisions.change(action.removed, action.added)
                self._live.decide(decisions)
        finally:
            self._live.follow(units, current)
        return self.actions.pop()

    def _refuse_if_changed(self, action: Action) -> None:
        last = {
            change.path: change
            for change in (*(r.change for _, r in action.changes), action.glossary)
            if change
        }
        for path, change in last.items():
            if not Files().exists(path) or Files().read(path) != change.new:
                self.actions.pop()  # it will never apply again, and must not bar the way to earlier steps
                raise InputError(
                    tr('has changed since, so "{action}" was not undone', action=action.label), path
                )

    def _restore_glossary(self, change: Change) -> None:
        self.writer.write(change.undone())
        if not change.old:
            Path(change.path).unlink()

    def _write(self, rewrite: Rewrite) -> None:
        if refused := write_rewrites(self.writer, [rewrite]):
            raise refused[rewrite.change.path]
        if rewrite.moves:
            self._live.decide(decisions_of(self._workspace))

    def _moves(self, unit: Unit, change: Change, taken: set[Fix]) -> list[Move]:
        """Return the decisions that follow a change: all after a fix, and corrected links after an edit."""
        self._workspace.files.refresh()
        decisions = decisions_of(self._workspace)
        if decisions.paths.isdisjoint(map(self._workspace.relative, unit.paths)):
            return []
        findings = self._live.store.pages[unit].result.findings
        fixed = {
            finding.fingerprint
            for finding in findings
            if finding.fix in taken or any(choice.fix in taken for choice in finding.choices)
        }
        quick = [finding for finding in findings if not FAMILIES[finding.family].stage]
        draft = UnitDraft(self._live.checker, unit, quick, decisions)
        draft.change(change, fixed)
        return [move for move in draft.take_moves() if fixed or move[0].kind == LINK]
