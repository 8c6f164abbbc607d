"""Dialogs that list what matches a typed text: a phrase's uses, and pages."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from reviewer.model import Unit
from reviewer.report.terminal import counted
from reviewer.session.search import MOST_USES, Occurrence, current_phrase, find_marks, uses_of
from reviewer.session.session import Session
from reviewer.tui.dialogs.base import Dialog, Line
from reviewer.tui.lines import plain, tail
from reviewer.tui.widgets.bars import page_line
from reviewer.tui.widgets.lists import Sheet
from reviewer.tui.widgets.page import row_lines


class SearchDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "", "open"),
        Binding("down", "move(1)", "move", key_display="↑↓"),
        Binding("up", "move(-1)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("pageup", "move(-10)", show=False),
    ]
    FIRST = "Line"

    def __init__(self, session: Session, text: str, advice: str) -> None:
        super().__init__(session, "")
        self.text, self._advice = text, advice
        self.cursor = self._count = 0

    def search(self) -> tuple[int, str]:
        """Look for `text`, and return the number of matches and a title."""
        raise NotImplementedError

    def draw(self, index: int, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def choose(self, index: int) -> str:
        raise NotImplementedError

    def content(self) -> ComposeResult:
        yield Line(self.text, self._advice)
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
        self._count, title = self.search()
        self.query_one("#frame").border_title = plain(title)
        self.action_move(0)


class ConcordanceDialog(SearchDialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session, current_phrase(session), "a phrase in English or Chinese")
        self._uses: list[Occurrence] = []
        self._marked: list[str] = []

    def search(self) -> tuple[int, str]:
        self._uses = uses_of(self.session, self.text)
        terms = [match.term for match in self.session.live.glossary.find(self.text)]
        self._marked = [
            self.text,
            *(w for term in terms for w in term.spellings + term.avoid_en + term.avoid_zh),
        ]
        count = len(self._uses)
        partial = len(self.session.store.pages) < len(self.session.plan.units)
        found = (
            f"{'the first ' * (count == MOST_USES)}{counted(count, 'translated use')}{' so far' * partial}"
        )
        return count, f"Elsewhere in the project: {found}"

    def draw(self, index: int, width: int, height: int) -> list[Text]:
        row = self._uses[index].row
        place = plain(tail(f"{row.zh[0].path}:{row.zh[0].line}", width), "accent")
        place.style = "chosen" if index == self.cursor else ""
        return [
            place,
            *row_lines(row, width, list(find_marks(row, self._marked)), max(height // 2, 8)),
            Text(),
        ]

    def choose(self, index: int) -> str:
        self.session.read(self._uses[index].spot)
        return ""


class PagesDialog(SearchDialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "", "part of a path")
        self._units: list[Unit | None] = []

    def search(self) -> tuple[int, str]:
        words = self.text.lower().split()
        units = [u for u in self.session.listed_units() if all(w in " ".join(u.paths).lower() for w in words)]
        self._units = [*units] if words else [None, *units]
        return len(self._units), counted(len(units), "page")

    def draw(self, index: int, width: int, height: int) -> list[Text]:
        line = page_line(self.session, self._units[index], width)
        line.style = "chosen" if index == self.cursor else ""
        return [line]

    def choose(self, index: int) -> str:
        self.session.open_page(self._units[index])
        return ""
