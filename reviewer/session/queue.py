"""The open findings in order, those that the filter lets through, and the current one."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from reviewer.model import Unit
from reviewer.report.wording import message_of
from reviewer.session.pages import LEVELS, Item, Order, successor

_Entry = tuple[Order, Item]
_ORDER = itemgetter(0)

Test = Callable[[Item], bool]

# A filter is understood in either language, whichever the screen is in.
_FIELDS = {"规则": "rule", "级别": "severity", "路径": "path", "文本": "text"}
_WORDS = {
    "错误": "error",
    "警告": "warning",
    "提示": "hint",
    "任务": "task",
    "可修复": "fixable",
    "安全": "safe",
    "不安全": "unsafe",
}
_WORD = re.compile(rf'(-?)(?:({"|".join([*_FIELDS, *_FIELDS.values()])})[:：])?(?:["“]([^"”]*)["”]?|(\S*))')


class Part(NamedTuple):
    """A part of the queue that no filter's words could name, such as a group of the overview."""

    title: str
    test: Test


class Queue:
    """A change costs in proportion to the findings that it touches, however long the queue is."""

    def __init__(self) -> None:
        self.query = ""
        self.only: Unit | None = None
        self.part: Part | None = None
        self.index = 0
        self.changes = 0  # counts up, so that a view can tell when it is out of date
        self.levels: Counter[str] = Counter()
        self.by_unit: dict[Unit | None, Counter[str]] = {}
        self._groups: dict[Hashable, list[_Entry]] = {}
        self._all: list[_Entry] = []
        self._shown: list[_Entry] = []
        self._tests: list[Test] = []
        self._held = False
        self._start: Order | None = None

    def __len__(self) -> int:
        return len(self._shown)

    def __getitem__(self, index: int) -> Item:
        return self._shown[index][1]

    def __iter__(self) -> Iterator[Item]:
        return (item for _, item in self._shown)

    def __contains__(self, item: Item) -> bool:
        at = bisect_left(self._shown, item.order, key=_ORDER)
        return at < len(self) and self[at] is item

    @property
    def total(self) -> int:
        return len(self._all)

    @property
    def current(self) -> Item | None:
        return self[self.index] if self._shown else None

    @property
    def is_filtered(self) -> bool:
        return bool(self._tests)

    @property
    def is_untouched(self) -> bool:
        """Whether the reviewer has not yet moved, acted or come back to a place."""
        return not (self._held or self._start)

    def everything(self) -> Iterator[Item]:
        """Return the entries in order, whatever the filter."""
        return (item for _, item in self._all)

    def counts(self, unit: Unit | None) -> Counter[str]:
        """Return how many findings are open in a unit, or in all of them, whatever the filter."""
        return self.by_unit.get(unit, Counter()) if unit else self.levels

    def count_findings(self) -> int:
        """Return how many of the entries that pass the filter are findings. The tasks come after them."""
        return bisect_left(self._shown, True, key=lambda entry: entry[1].task is not None)

    def go(self, index: int) -> None:
        """Make an entry the current one. Before the first call, that is the head of the queue."""
        self.index, self._held = max(min(index, len(self) - 1), 0), True

    def hold(self) -> None:
        """Keep the current entry current while others arrive."""
        self.go(self.index)

    def start_at(self, order: Order) -> None:
        """Keep the entry at this place current while others arrive, until `go` is called."""
        self._start = order
        self.put({})

    def go_to(self, item: Item) -> None:
        """Go to the item or, if it is gone, to the one after its place."""
        self.go(bisect_left(self._shown, item.order, key=_ORDER))

    def filter(self, query: str, only: Unit | None, part: Part | None = None) -> None:
        self.query, self.only, self.part, current = query, only, part, self.current
        self._tests = [*([lambda item: item.unit == only] if only else []), *parse_filter(query)]
        self._tests += [part.test] if part else []
        self._shown = list(self._all)
        for test in self._tests:
            self._shown = [entry for entry in self._shown if test(entry[1])]
        if current and self._passes(current):
            self.go_to(current)
        else:
            self.go(0)

    def put(self, groups: dict[Hashable, list[Item]]) -> None:
        """Replace each group's items. The current finding stays current; if it is gone, the next one is."""
        current, self.changes = self.current, self.changes + 1
        before = [item for key in groups for _, item in self._groups.get(key, ())]
        for key, items in groups.items():
            old = {id(entry[1]): entry for entry in self._groups.get(key, ())}
            new = [old.pop(id(item)) if id(item) in old else self._add(item) for item in items]
            for entry in old.values():
                self._remove(entry)
            self._groups[key] = new
        if current and self._held:
            self.go_to(successor(current, before, chain(*groups.values())) or current)
        elif self._start and not self._held:
            self.index = max(min(bisect_left(self._shown, self._start, key=_ORDER), len(self) - 1), 0)

    def _passes(self, item: Item) -> bool:
        return all(test(item) for test in self._tests)

    def _add(self, item: Item) -> _Entry:
        entry = item.order, item
        for entries in (self._all, self._shown) if self._passes(item) else (self._all,):
            entries.insert(bisect_left(entries, entry[0], key=_ORDER), entry)
        self._count(item, 1)
        return entry

    def _remove(self, entry: _Entry) -> None:
        for entries in (self._all, self._shown):
            at = bisect_left(entries, entry[0], key=_ORDER)
            while at < len(entries) and entries[at][0] == entry[0]:
                if entries[at] is entry:
                    del entries[at]
                    break
                at += 1
        self._count(entry[1], -1)

    def _count(self, item: Item, step: int) -> None:
        self.levels[item.level] += step
        if item.unit not in self.by_unit:
            self.by_unit[item.unit] = Counter()
        self.by_unit[item.unit][item.level] += step


def parse_filter(query: str) -> list[Test]:
    """Return the tests that an item must all pass. `-` negates a word, and quotes join several."""
    return [
        _negated(test) if minus else test
        for minus, field, quoted, bare in _WORD.findall(query.lower())
        if (word := quoted or bare)
        for test in [_test(_FIELDS.get(field, field), word, bool(quoted))]
    ]


def _negated(test: Test) -> Test:
    return lambda item: not test(item)


def _test(field: str, word: str, is_quoted: bool) -> Test:
    keyword = "" if is_quoted and not field else _WORDS.get(word, word)
    if field == "severity" or (not field and keyword in LEVELS):
        return lambda item: item.level.startswith(keyword)
    if field == "rule":
        return lambda item: word in item.finding.rule.lower()
    if field == "path":
        return lambda item: word in item.finding.path.lower()
    if field == "text":
        return lambda item: word in item.folded or word in message_of(item.finding).lower()
    if keyword == "fixable":
        return lambda item: item.finding.fix is not None
    if keyword in ("safe", "unsafe"):
        return lambda item: item.finding.fix is not None and item.is_safe == (keyword == "safe")
    return lambda item: word in item.heading or word in item.folded
