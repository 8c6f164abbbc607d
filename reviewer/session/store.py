"""Keeps the queue equal to the pages' findings without the decisions."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator

from msgspec.structs import replace

from reviewer.engine.decisions import EVERYWHERE, Decided
from reviewer.engine.grouping import gathered, gathering_key
from reviewer.engine.load import Coverage
from reviewer.engine.pipeline import Tally, UnitResult
from reviewer.model import Finding, Unit
from reviewer.project.decisions import APPROVED, BASELINE, Decision, Decisions, unit_path
from reviewer.session.pages import CheckedPage, Item
from reviewer.session.queue import Queue

_Key = tuple[str, str]


class FindingStore:
    def __init__(self, decided: Decided) -> None:
        self.queue = Queue()
        self.pages: dict[Unit, CheckedPage] = {}
        self.decided = decided
        self.open: dict[Unit | None, list[Item]] = {}
        self.settled: dict[Unit | None, list[tuple[Item, Decision]]] = {}  # by a reviewer, in any session
        self.by_id: dict[str, Item] = {}  # the open ones, and those that stand for a habit
        self._ids: dict[Hashable, list[str]] = {}
        self._approved: dict[Unit, set[int]] = {}
        self._loose: list[Item] = []
        self.conflicts: list[
            Finding
        ] = []  # those of `glossary/inconsistent`; each is shown on its first page
        self._units_of: defaultdict[str, set[Unit | None]] = defaultdict(lambda: {None})
        self._tally: Tally = Counter()
        self._gatherable: defaultdict[_Key, dict[Unit | None, list[Item]]] = defaultdict(dict)

    def put_pages(self, pages: Iterable[CheckedPage]) -> None:
        """Add newly checked pages, each in the place of its earlier result."""
        entered = {page.unit: page for page in pages}
        for unit, page in entered.items():
            if old := self.pages.get(unit):
                self._tally.subtract(old.result.tally)
            self._tally.update(page.result.tally)
            self.pages[unit] = page
            for path in {*unit.paths, *(item.finding.path for item in page.items)}:
                self._units_of[self.decided.workspace.relative(path)].add(unit)
        self._requeue(entered)

    def drop(self, units: Iterable[Unit]) -> None:
        """Forget units that are no more, such as a lone page that has got its counterpart."""
        for unit in (unit for unit in units if unit in self.pages):
            self.put_pages([CheckedPage(UnitResult(unit, Coverage("skipped")), {})])
            del self.pages[unit], self.open[unit], self.settled[unit]
            for holders in self._units_of.values():
                holders.discard(unit)

    def add_loose(self, findings: Iterable[Finding]) -> None:
        """Add findings that belong to no unit."""
        self._loose += map(Item, findings)
        self._requeue([None])

    def put_conflicts(self, findings: list[Finding]) -> None:
        paths = {finding.path for finding in (*self.conflicts, *findings)}
        self.conflicts = findings
        self._requeue(self.units_of(map(self.decided.workspace.relative, paths)))

    def decide(self, decisions: Decisions) -> set[Decision]:
        """Apply these decisions from now on, and return those that have come or gone."""
        differing = set(self.decided.decisions) ^ set(decisions)
        self.decided = Decided(self.decided.workspace, decisions, self.decided.baseline)
        paths = {decision.path for decision in differing}
        everything = EVERYWHERE in paths
        self._requeue([None, *self.pages] if everything else {u for p in paths for u in self._units_of[p]})
        return differing

    def units_of(self, paths: Iterable[str]) -> set[Unit]:
        """Return the checked units that decisions with these paths are about."""
        return {unit for path in set(paths) for unit in self._units_of[path] if unit}

    def approved_rows(self, unit: Unit) -> set[int]:
        if unit not in self._approved:
            approvals = self.decided.decisions.of(APPROVED, unit_path(self.decided.workspace, unit))
            names = {approval.fingerprint for approval in approvals}
            rows = self.pages[unit].rows if names else ()
            self._approved[unit] = {number for number, row in enumerate(rows) if row.fingerprint in names}
        return self._approved[unit]

    def read_rows(self, unit: Unit) -> set[int]:
        """Return the rows that have an approval or a remark."""
        return self.approved_rows(unit) | {remark.row for remark in self.pages[unit].remarks}

    def _requeue(self, units: Iterable[Unit | None]) -> None:
        """Queue the units' findings: by their key if they may be gathered across pages, or else by unit."""
        groups: dict[Hashable, list[Item]] = {}
        keys: set[_Key] = set()
        for unit in units:
            for old in filter(None, set(map(_gathering_key, self.open.get(unit, ())))):
                del self._gatherable[old][unit]
                keys.add(old)
            self._apply_decisions(unit)
            self._name(unit, self.open[unit])
            groups[unit] = []
            for item in self.open[unit]:
                if key := _gathering_key(item):
                    self._gatherable[key].setdefault(unit, []).append(item)
                    keys.add(key)
                else:
                    groups[unit].append(item)
        self.queue.put(groups | {key: self._gathered(key) for key in keys})

    def _name(self, owner: Hashable, items: list[Item]) -> None:
        for name in self._ids.pop(owner, ()):
            self.by_id.pop(name, None)
        self._ids[owner] = [item.id for item in items]
        self.by_id.update(zip(self._ids[owner], items, strict=True))

    def _apply_decisions(self, unit: Unit | None) -> None:
        self.open[unit], self.settled[unit] = [], []
        if unit:
            self._approved.pop(unit, None)
        for item in [*self.pages[unit].items, *self._conflicts_in(unit)] if unit else self._loose:
            if not (decision := self.decided.verdict(item.finding, unit)):
                self.open[unit].append(item)
            elif decision.kind != BASELINE:
                self.settled[unit].append((item, decision))
        self.open[unit] += self.pages[unit].tasks if unit else ()

    def _conflicts_in(self, unit: Unit) -> Iterator[Item]:
        for finding in (each for each in self.conflicts if each.path in unit.paths):
            rows = self.pages[unit].rows
            row = next((at for at, row in enumerate(rows) if row.holds(finding.path, finding.line)), None)
            yield Item(finding, unit, row, "" if row is None else rows[row].folded)

    def _gathered(self, key: _Key) -> list[Item]:
        groups = sorted(self._gatherable[key].values(), key=lambda items: items[0].finding.path)
        items = [item for group in groups for item in group]
        one = gathered([item.finding for item in items], self._tally) if items else None
        self._name(key, standing := [replace(items[0], finding=one)] if one else [])
        return standing or items


def _gathering_key(item: Item) -> _Key | None:
    return None if item.task else gathering_key(item.finding)
