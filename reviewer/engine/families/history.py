"""Gives each pair its past, from git and from the approvals."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack

from reviewer.engine.families import Prepared
from reviewer.engine.parallel import usable_cores
from reviewer.engine.plan import Plan
from reviewer.history import PairHistory
from reviewer.model import Notices, Pair, Unit
from reviewer.model.history import Texts
from reviewer.project.decisions import APPROVED
from reviewer.project.page_histories import PageHistories
from reviewer.project.records import decided_about
from reviewer.project.workspace import Workspace


class _History(Prepared):
    def __init__(self, plan: Plan) -> None:
        super().__init__(key="")
        self._pages = PageHistories(plan.workspace, plan.units, plan.options.jobs or usable_cores())

    @property
    def notices(self) -> Notices:
        return Notices(notes=tuple(self._pages.notes))

    def keys(self, units: Sequence[Unit]) -> Mapping[Unit, str]:
        return self._pages.keys(units)

    def read_ahead(self, units: Sequence[Unit]) -> None:
        self._pages.read(units)

    def resources(self, workspace: Workspace, pair: Pair) -> Iterator[object]:
        has_two_files = pair.unit.kind in ("pages", "strings")
        decided = decided_about(workspace, pair.unit.paths[-1], APPROVED) if has_two_files else ()
        approvals: list[Texts] = [{"en": each.en, "zh": each.zh} for each in decided]
        yield PairHistory(pair, self._pages.of(pair.unit), approvals)


def prepare(plan: Plan, _: ExitStack) -> Prepared:
    return _History(plan)
