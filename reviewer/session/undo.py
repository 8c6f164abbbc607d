"""Everything that a session writes goes through here, and can be taken back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from reviewer.model import InputError, Unit
from reviewer.model.remarks import Remark
from reviewer.project.decisions import Decision
from reviewer.project.files import Files
from reviewer.project.records import decisions_of
from reviewer.project.remarks import update_remarks
from reviewer.project.rewriting import Rewrite
from reviewer.project.writing import Change
from reviewer.session.cursor import Spot
from reviewer.session.live import LiveCheck
from reviewer.session.pages import Item
from reviewer.session.project import Revision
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
    done: int = 0  # fixes and answers; an answer counts once, though a finding may go with its task


class UndoLog:
    def __init__(self, live: LiveCheck) -> None:
        self.actions: list[Action] = []
        self._live, self._project, self._workspace = live, live.project, live.plan.workspace

    def keep(self, action: Action) -> None:
        """Log an action as soon as it has written anything, so that one which fails can be undone."""
        if not (self.actions and self.actions[-1] is action):
            self.actions.append(action)

    def decide(self, action: Action, add: Sequence[Decision], remove: Sequence[Decision] = ()) -> None:
        decisions, replaced = self._project.decide(add, remove)
        action.removed += [decision for decision in replaced if decision not in action.added]
        action.added += add
        self.keep(action)
        self._live.decide(decisions)

    def remark(self, action: Action, add: Sequence[Remark], remove: Sequence[Remark]) -> None:
        action.remarks_added, action.remarks_removed = update_remarks(self._workspace, add, remove), remove
        self.keep(action)
        self._live.reload_remarks(action.spot.unit if action.spot else None)

    def write(self, action: Action, revision: Revision) -> Unit:
        """Write a revision, and return the unit that holds its file now."""
        unit = self._write(revision.unit, revision.rewrite)
        action.changes.append((revision.unit, revision.rewrite))
        action.fixed += revision.done
        action.done += len(revision.done)
        self.keep(action)
        for rewrite in map(Rewrite, revision.catalogues):
            self._write(unit, rewrite)
            action.changes.append((unit, rewrite))
        return unit

    def undo(self) -> Action:
        if not self.actions:
            raise InputError(tr("nothing to undo"))
        action = self.actions[-1]
        self._refuse_if_changed(action)
        units: set[Unit] = set()
        current = action.spot.unit if action.spot else None
        try:
            while action.changes:
                unit, rewrite = action.changes[-1]
                units.add(self._write(unit, rewrite.undone()))
                action.changes.pop()
            if action.glossary:
                self._project.writer.write(action.glossary.undone())
                self._live.reload_glossary(current)
            if action.remarks_added or action.remarks_removed:
                update_remarks(self._workspace, action.remarks_removed, action.remarks_added)
                self._live.reload_remarks(current)
            if action.added or action.removed:
                self._live.decide(self._project.decide(action.removed, action.added)[0])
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

    def _write(self, unit: Unit, rewrite: Rewrite) -> Unit:
        """Write a document, and return its unit, which is another if the file has come or gone."""
        self._project.write(rewrite)
        change = rewrite.change
        if rewrite.moves:
            self._live.decide(decisions_of(self._workspace))
        if change.creates or change.deletes:
            return self._live.pair_again(unit, change.path)
        others = self._project.store.units_of([self._workspace.relative(change.path)]) - {unit}
        self._live.follow(others, None)
        return unit
