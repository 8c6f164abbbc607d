"""Remembers where a review stopped. That is one person's matter, so it is kept outside the project."""

import json

import msgspec
from msgspec import Struct

from reviewer.engine.fingerprint import digest
from reviewer.session.cursor import Cursor, Spot
from reviewer.session.pages import Order
from reviewer.session.personal import state_folder, store_state

FORMAT_VERSION = 1


class _Place(Struct, frozen=True):
    """Paths count from the project's root. `order` is set in the queue, and `row` while reading."""

    version: int
    path: str
    order: Order | None = None
    row: int = 0
    fingerprint: str = ""  # of the row, or of the finding


class Bookmark:
    """There is one for each project, choice of paths and `--since`. Losing it harms nothing."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor, plan = cursor, cursor.plan
        self._relative = plan.workspace.relative
        paths = sorted(map(self._relative, plan.paths or ["."]))
        name = digest(str(plan.workspace.root.resolve()), plan.options.since or "", *paths)
        self._file = state_folder("bookmarks") / f"{name}.json"
        self._stored: _Place | None = None

    def restore(self) -> bool:
        """Move the cursor to the stored place, and return whether there was one."""
        cursor = self._cursor
        try:
            self._stored = place = msgspec.json.decode(self._file.read_bytes(), type=_Place)
        except (OSError, msgspec.DecodeError):
            return False
        unit = next(
            (each for each in cursor.plan.units if self._relative(each.paths[-1]) == place.path), None
        )
        if place.version != FORMAT_VERSION or not unit:
            return False
        page = cursor.live.recheck(unit)
        if place.order:
            same = (
                item.order
                for item in (*page.items, *page.tasks)
                if item.finding.fingerprint == place.fingerprint
            )
            cursor.queue.start_at(next(same, place.order))
        elif page.rows:
            rows = [number for number, row in enumerate(page.rows) if row.fingerprint == place.fingerprint]
            cursor.read(
                Spot(unit, min(rows, key=lambda row: abs(row - place.row), default=max(place.row, 0)))
            )
        return True

    def save(self) -> None:
        """Store the cursor's place, if it has changed. At the head of the queue there is none to store."""
        if (place := self._place()) == self._stored:
            return
        self._stored = place
        store_state(self._file, json.dumps(msgspec.to_builtins(place)) if place else None)

    def _place(self) -> _Place | None:
        cursor, item = self._cursor, self._cursor.queue.current
        if cursor.reading and (spot := cursor.spot) and (row := cursor.row):
            return _Place(
                FORMAT_VERSION, self._relative(spot.unit.paths[-1]), None, spot.row, row.fingerprint
            )
        if item and item.unit and (cursor.queue.index or len(cursor.queue) < cursor.queue.total):
            path = self._relative(item.unit.paths[-1])
            return _Place(FORMAT_VERSION, path, item.order, 0, item.finding.fingerprint)
        return None
