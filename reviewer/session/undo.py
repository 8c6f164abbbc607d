"""Everything that a session writes goes through here, and can be taken back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from reviewer.engine.decisions import moved_findings, moved_links
from reviewer.engine.families import FAMILIES
from reviewer.engine.load import load_pair
from reviewer.engine.same_finding import successors
from reviewer.model import Fix, InputError, Unit
from reviewer.project.decisions import APPROVED, LINK, Decision, editing_decisions, unit_path
from reviewer.project.files import read_bytes
from reviewer.project.writing import Change, Writer
from reviewer.session.live import LiveCheck
from reviewer.session.pages import Item


@dataclass
class Action:
    """What one action wrote. `item` was in hand when it began."""

    label: str
    item: Item | None
    changes: list[tuple[Unit, Change]] = field(default_factory=list)
    glossary: Change | None = None
    added: list[Decision] = field(default_factory=list)
    removed: list[Decision] = field(default_factory=list)
    mended: list[Item] = field(default_factory=list)


class UndoLog:
    def __init__(self, live: LiveCheck) -> None:
        self.actions: list[Action] = []
        self.writer = Writer(live.plan.workspace, live.plan.paths)
        self._live, self._workspace = live, live.plan.workspace

    def keep(self, action: Action) -> None:
        """Called as soon as a step has written anything, so that one which fails half way can be undone."""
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

    def write(self, action: Action, unit: Unit, path: str, fixes: Sequence[Fix]) -> list[Fix]:
        """Gives the fixes that were made. Corrected links follow the new text; `carry` moves the rest."""
        change, taken = self.writer.apply(path, fixes)
        action.changes.append((unit, change))
        self.keep(action)
        self._carry_links(action, unit, change, LINK)
        return taken

    def carry(self, action: Action, unit: Unit, fixed: Iterable[Item]) -> None:
        """Checks again after a fix, which must not bring back what was decided about the text around it."""
        before = self._live.store.pages[unit].result.findings
        before = [finding for finding in before if not FAMILIES[finding.family].stage]
        self._carry_links(action, unit, action.changes[-1][1], APPROVED)
        after = self._live.again(unit).result.findings
        now = successors(before, after, {item.finding.fingerprint for item in fixed})
        self._move(action, moved_findings(self._live.store.decided, before, now))

    def undo(self) -> Action:
        if not self.actions:
            raise InputError("nothing to undo")
        action = self.actions[-1]
        self._refuse_if_changed(action)
        units = {unit for unit, _ in action.changes}
        in_hand = action.item.unit if action.item else None
        try:
            while action.changes:
                self.writer.write(action.changes[-1][1].undone())
                action.changes.pop()
            if action.glossary:
                self._restore_glossary(action.glossary)
                self._live.reload_glossary(in_hand)
            if action.added or action.removed:
                with editing_decisions(self._workspace) as decisions:
                    decisions.change(action.removed, action.added)
                self._live.decide(decisions)
        finally:
            self._live.follow(units, in_hand)
        return self.actions.pop()

    def _refuse_if_changed(self, action: Action) -> None:
        last = {
            change.path: change for change in (*(c for _, c in action.changes), action.glossary) if change
        }
        for path, change in last.items():
            if not Path(path).exists() or read_bytes(path) != change.new:
                self.actions.pop()  # it will never apply again, and must not bar the way to earlier steps
                raise InputError(f'has changed since, so "{action.label}" was not undone', path)

    def _restore_glossary(self, change: Change) -> None:
        self.writer.write(change.undone())
        if not change.old:
            Path(change.path).unlink()

    def _carry_links(self, action: Action, unit: Unit, change: Change, kind: str) -> None:
        decided = self._live.store.decided
        if decided.decisions.of(kind, unit_path(self._workspace, unit)):
            old = self._workspace.with_overlay({change.path: change.old}.get)
            before = load_pair(unit, old)
            moves = moved_links(decided, before, load_pair(unit, self._workspace))
            self._move(action, (move for move in moves if move[0].kind == kind))

    def _move(self, action: Action, moves: Iterable[tuple[Decision, Decision]]) -> None:
        if moves := list(moves):
            self.decide(action, [new for _, new in moves], [old for old, _ in moves])
