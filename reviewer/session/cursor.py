"""Where the reviewer is: on an entry of the queue, or on a row of a page."""

from typing import NamedTuple

from glossary import Term
from reviewer.engine.grouping import grouper
from reviewer.model import LANGUAGES, InputError, Unit
from reviewer.session.live import LiveCheck
from reviewer.session.pages import CheckedPage, Item, Row
from reviewer.session.personal import PersonalTexts
from reviewer.session.queue import Part
from reviewer.text.messages import tr


class Spot(NamedTuple):
    unit: Unit
    row: int


class Cursor:
    """A method raises `InputError` to say why it cannot do what was asked."""

    def __init__(self, live: LiveCheck) -> None:
        self.plan, self.live, self.store, self.queue = live.plan, live, live.store, live.store.queue
        self.project, self.group_key = live.project, grouper(live.plan)
        self._removals_read = PersonalTexts(live.plan.workspace, "read")
        self.reading: Spot | None = None
        self.saved: Spot | None = None  # the text that was just edited; the queue waits at the entry after it
        self.search = ""  # the words that are looked for while reading

    @property
    def spot(self) -> Spot | None:
        if held := self.reading or self.saved:
            rows = self.store.pages[held.unit].rows
            return Spot(held.unit, min(held.row, len(rows) - 1)) if rows else None
        item = self.queue.current
        return Spot(item.unit, item.row) if item and item.unit and item.row is not None else None

    @property
    def unit(self) -> Unit | None:
        holder = self.reading or self.saved or self.queue.current
        return holder.unit if holder else None

    @property
    def page(self) -> CheckedPage | None:
        return self.store.pages[self.unit] if self.unit else None

    @property
    def row(self) -> Row | None:
        return self.store.pages[spot.unit].rows[spot.row] if (spot := self.spot) else None

    @property
    def item(self) -> Item | None:
        """The current finding. Away from the queue, it is the worst one of the row."""
        current = self.queue.current
        if not (self.reading or self.saved):
            return current
        here = self.row_items()
        return current if current in here else min(here, key=lambda item: item.order, default=None)

    def row_items(self) -> list[Item]:
        spot = self.spot
        return [item for item in self.store.open[spot.unit] if item.row == spot.row] if spot else []

    def require_item(self) -> Item:
        if not (item := self.item):
            raise InputError(tr("there is no finding here"))
        return item

    def require_row(self) -> tuple[Unit, Row]:
        if not (self.unit and self.row):
            raise InputError(tr("there is no aligned text here"))
        return self.unit, self.row

    def read_rows(self, unit: Unit) -> set[int]:
        """Return the rows that have an approval or a remark, and no removed text that is unread."""
        rows, changes = self.store.read_rows(unit), self.store.pages[unit].changes
        unread = (row for row in rows.intersection(changes) if not self.has_read_removal(Spot(unit, row)))
        return rows.difference(unread)

    def removed_at(self, spot: Spot | None) -> tuple[str, ...]:
        """Return the texts that the branch has removed beside a row."""
        change = self.store.pages[spot.unit].changes.get(spot.row) if spot else None
        return change.removed if change else ()

    def has_read_removal(self, spot: Spot) -> bool:
        return not self.removed_at(spot) or bool(self._removals_read.get(self._removal_key(spot)))

    def note_removal_read(self, spot: Spot) -> None:
        self._removals_read.put(self._removal_key(spot), "read")

    def _removal_key(self, spot: Spot) -> str:
        return "\0".join([self.plan.workspace.relative(spot.unit.paths[-1]), *self.removed_at(spot)])

    def listed_units(self) -> list[Unit]:
        """Return the pages that have had findings, and then the others."""
        return sorted(self.plan.units, key=lambda unit: unit not in self.queue.by_unit)

    def go(self, index: int) -> None:
        """Go to an entry of the queue."""
        self.saved = None
        self.queue.go(index)

    def filter(self, query: str, only: Unit | None, part: Part | None = None) -> None:
        self.reading = self.saved = None
        self.queue.filter(query, only, part)

    def open_page(self, unit: Unit | None) -> None:
        """Narrow the queue to a page's findings, or read the page if it has none. None is every page."""
        if unit:
            self.live.list_tasks(unit)
        if unit and not self.queue.counts(unit).total():
            page = self.store.pages.get(unit)
            self.read(Spot(unit, next(iter(page.changes), 0) if page else 0))
        else:
            self.filter(self.queue.query, unit)

    def skip_page(self, step: int) -> None:
        """Go to the nearest finding on another page; while reading, to the nearest row that has one."""
        if self.reading and (spot := self.spot):
            rows = {item.row for item in self.store.open[spot.unit] if item.row is not None}
            ahead = [row - spot.row for row in rows if (row - spot.row) * step > 0]
            self.move(min(ahead, key=abs, default=0))
        else:
            queue, unit = self.queue, self.unit
            onward = range(queue.index, len(queue) if step > 0 else -1, step) if queue else ()
            self.go(next((index for index in onward if queue[index].unit != unit), queue.index))

    def move(self, steps: int) -> None:
        if not self.reading:
            self.go(self.queue.index + steps - bool(self.saved and steps > 0))
        elif (spot := self.spot) and (page := self.page):
            self.reading = Spot(spot.unit, max(min(spot.row + steps, len(page.rows) - 1), 0))

    def read(self, spot: Spot) -> None:
        if not (page := self.store.pages.get(spot.unit)):
            raise InputError(tr("has not been checked yet"), spot.unit.paths[-1])
        if not page.rows:
            causes = [failure.message for failure in page.result.notices.failures]
            raise InputError(next(iter(causes), tr("has nothing to read")), spot.unit.paths[-1])
        self.reading, self.saved = spot, None

    def toggle_reading(self) -> None:
        """Switch between the queue and the whole page. The row's finding stays the current one."""
        if not self.reading:
            self.require_row()
            self.reading, self.saved = self.spot, None
            return
        if (item := self.item) and item in self.queue:
            self.queue.go_to(item)
        self.reading, self.search = None, ""

    def stay_on(self, spot: Spot, before: Item | None) -> None:
        """Keep a text that was just edited on the screen. `before` was the current finding."""
        if self.reading:
            self.reading = spot
            return
        self.saved = spot
        rule = before.finding.rule if before else None
        same = [item for item in self.row_items() if item.finding.rule == rule and item in self.queue]
        if same:  # the edit has not fixed it
            self.queue.go_to(same[0])
        if self.queue.current in self.row_items():
            self.saved = None

    def current_term(self) -> Term | None:
        return self.live.term_of(self.item) if self.item else None

    def row_terms(self) -> list[Term]:
        """Return the glossary's terms in the current row, with the finding's own term first."""
        row, page = self.row, self.page
        glossary = self.live.glossary.for_script(page.script if page else "simplified")
        found = (
            [m.term for side in LANGUAGES for m in glossary.find(row.text(side)[:5000], side)] if row else []
        )
        return list(dict.fromkeys(filter(None, [self.current_term(), *found])))
