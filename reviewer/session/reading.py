"""Reading row by row: what a branch changed, what has been read, and where some words stand."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from reviewer.model import InputError, Unit
from reviewer.session.cursor import Cursor, Spot
from reviewer.session.pages import CheckedPage, searchable
from reviewer.text.messages import tr

RowsOf = Callable[[CheckedPage], Iterable[int]]


class Progress(NamedTuple):
    """Counts the rows to review: those that the branch changed, or with no branch all rows of the page."""

    read: int
    total: int
    position: int | None  # of the current row among them, from 1

    @property
    def percent(self) -> int:
        return 100 * self.read // self.total if self.total else 0


def progress(cursor: Cursor) -> Progress:
    spot, read, total, position = cursor.spot, 0, 0, None
    for page in filter(None, map(cursor.store.pages.get, _units_to_review(cursor))):
        rows = _rows_to_review(cursor, page)
        if spot and spot.unit == page.unit and spot.row in rows:
            position = total + rows.index(spot.row) + 1
        if done := cursor.read_rows(page.unit):
            read += len(done.intersection(rows))
        total += len(rows)
    return Progress(read, total, position)


def next_change(cursor: Cursor, step: int) -> str:
    """Go to the next or the previous row that the branch changed, on any page."""
    if not cursor.plan.since:
        raise InputError(tr("start with --since to step through a branch's changes"))
    if not (found := _go_round(cursor, cursor.plan.units, lambda page: page.changes, step)):
        raise InputError(tr("the branch has changed no text"))
    return found.message


def next_unread(cursor: Cursor) -> str:
    """Go to the next row to review that has neither an approval nor a remark."""
    if not cursor.plan.since:
        cursor.require_row()

    def unread(page: CheckedPage) -> list[int]:
        done = cursor.read_rows(page.unit)
        return [row for row in _rows_to_review(cursor, page) if row not in done]

    if found := _go_round(cursor, _units_to_review(cursor), unread, 1):
        return found.message
    if cursor.plan.since:
        return tr("Every changed row has been read; x exports the review")
    return tr("Every row of this page has been read; p opens another")


def find_text(cursor: Cursor, step: int) -> str:
    """Go to the next or the previous row of the page that holds the words in `cursor.search`."""
    unit, _ = cursor.require_row()
    if not (wanted := searchable(cursor.search)):
        raise InputError(tr("while reading, / asks for the words to find"))
    rows = [number for number, row in enumerate(cursor.store.pages[unit].rows) if wanted in row.folded]
    if not (found := _go_round(cursor, [unit], lambda _: rows, step)):
        raise InputError(tr("not on this page; c searches the whole project"))
    return tr("Match {number} of {total}", number=rows.index(found.spot.row) + 1, total=len(rows))


def _units_to_review(cursor: Cursor) -> Sequence[Unit]:
    return cursor.plan.units if cursor.plan.since else [cursor.unit] if cursor.unit else []


def _rows_to_review(cursor: Cursor, page: CheckedPage) -> Sequence[int]:
    return list(page.changes) if cursor.plan.since else range(len(page.rows))


class _Found(NamedTuple):
    spot: Spot
    wrapped: bool

    @property
    def message(self) -> str:
        return tr("Went round to the other end") if self.wrapped else ""


def _go_round(cursor: Cursor, units: Sequence[Unit], rows_of: RowsOf, step: int) -> _Found | None:
    """Read the nearest of the chosen rows in a direction. From the queue, that is the very first or last."""

    def spots(unit: Unit) -> list[Spot]:
        page = cursor.store.pages.get(unit) or cursor.live.recheck(unit)
        return [Spot(unit, row) for row in rows_of(page)][::step]

    def onward() -> Iterator[_Found]:
        order = list(units)[::step]
        if here := cursor.reading and cursor.spot:
            yield from (_Found(spot, False) for spot in spots(here.unit) if (spot.row - here.row) * step > 0)
            for unit in order[order.index(here.unit) + 1 :]:
                yield from (_Found(spot, False) for spot in spots(unit))
        for unit in order:
            yield from (_Found(spot, bool(here)) for spot in spots(unit))

    if found := next(onward(), None):
        cursor.read(found.spot)
    return found
