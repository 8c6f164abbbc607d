"""A dialog that lists what matches a typed text, and the one that finds a page."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from reviewer.model import Unit
from reviewer.session.session import Session
from reviewer.text.messages import tr, tr_count, tr_later
from reviewer.tui.dialogs.base import Dialog, Line
from reviewer.tui.lines import plain
from reviewer.tui.widgets.bars import page_line
from reviewer.tui.widgets.lists import Sheet


class SearchDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "", tr_later("open")),
        Binding("down", "move(1)", tr_later("move"), key_display="↑↓"),
        Binding("up", "move(-1)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("pageup", "move(-10)", show=False),
    ]
    FIRST = "Line"

    def __init__(self, session: Session, text: str, advice: str) -> None:
        super().__init__(session, "")
        self.text, self.advice = text, advice
        self.cursor = self._count = 0

    def search(self) -> tuple[int, str]:
        """Look for `text`, and return the number of matches and a title."""
        raise NotImplementedError

    def draw(self, index: int, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def choose(self, index: int) -> str:
        raise NotImplementedError

    def content(self) -> ComposeResult:
        yield Line(self.text, self.advice)
        yield Sheet()

    def on_mount(self) -> None:
        self._look_for(self.text)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input.value != self.text:
            self._look_for(event.input.value)

    def on_input_submitted(self) -> None:
        if self._count:
            self.attempt(lambda: self.choose(self.cursor))

    def on_sheet_picked(self, event: Sheet.Picked) -> None:
        self.attempt(lambda: self.choose(event.index))

    def action_move(self, steps: int) -> None:
        self.cursor = max(min(self.cursor + steps, self._count - 1), 0)
        self.query_one(Sheet).show(self.draw, self._count, self.cursor, self.text)

    def _look_for(self, text: str) -> None:
        self.text, self.cursor = text, 0
        self.show_matches(*self.search())

    def show_matches(self, count: int, title: str) -> None:
        self._count = count
        self.query_one("#frame").border_title = plain(title)
        self.action_move(0)


class PagesDialog(SearchDialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "", tr("part of a path"))
        self._units: list[Unit | None] = []

    def search(self) -> tuple[int, str]:
        words = self.text.lower().split()
        units = [u for u in self.session.listed_units() if all(w in " ".join(u.paths).lower() for w in words)]
        self._units = [*units] if words else [None, *units]
        return len(self._units), tr_count("{count} page", "{count} pages", len(units))

    def draw(self, index: int, width: int, height: int) -> list[Text]:
        line = page_line(self.session, self._units[index], width)
        line.style = "chosen" if index == self.cursor else ""
        return [line]

    def choose(self, index: int) -> str:
        self.session.open_page(self._units[index])
        return ""
