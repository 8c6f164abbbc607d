"""Edits the two sides of a row."""

import re
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.widgets import Static

from reviewer.model import LANGUAGE_NAMES, InputError
from reviewer.session.editor import side_to_change
from reviewer.session.pages import RowBlock
from reviewer.session.session import Session
from reviewer.tui.dialogs.base import Area, Dialog
from reviewer.tui.lines import plain

# A text area would hand these to the terminal, or turn them into line breaks.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")


class BlockArea(Area):
    def __init__(self, block: RowBlock) -> None:
        text = _CONTROL.sub("�", block.text)
        super().__init__(text, read_only=not _can_edit(block), highlight_cursor_line=False)
        self.block = block
        title = f"{LANGUAGE_NAMES[block.language]}, line {block.line}"
        self.border_title = plain(f"{title} (read-only)" if self.read_only else title)
        self.can_focus = not self.read_only


class EditDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", "save and check"),
        Binding("tab", "app.focus_next", "other side", priority=True),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Edit")
        self._unit, self._row = session.require_row()
        self._item, self._side = session.item, side_to_change(session)
        self._warned_of: dict[RowBlock, str] = {}
        if not any(map(_can_edit, self._row.en + self._row.zh)):
            raise InputError("this text cannot be edited here; E opens it in your editor")

    def content(self) -> ComposeResult:
        if self._item:
            yield Static(plain(self._item.finding.message), id="about")
        if self._row.fuzzy:
            yield Static("Saving takes the fuzzy flag off this entry.")
        if self._unit.kind == "pages" and self._unit.en and self._unit.zh and not self._row.side(self._side):
            yield Static(
                f"To add the {LANGUAGE_NAMES[self._side]}, leave with Esc and press E.", classes="gap"
            )
        with Container(id="sides"):
            for blocks in filter(None, (self._row.en, self._row.zh)):
                yield VerticalScroll(*map(BlockArea, blocks), can_focus=False)

    def on_mount(self) -> None:
        """The cursor starts after the offending words."""
        areas = [area for area in self.query(BlockArea) if not area.read_only]
        chosen = next((area for area in areas if area.block.language == self._side), areas[0])
        if mark := self._item and self._item.mark:
            at = mark.end
            for area in (area for area in self.query(BlockArea) if area.block.language == mark.language):
                if 0 <= at <= len(area.text) and mark.language == self._side and not area.read_only:
                    before, chosen = area.text[:at].split("\n"), area
                    area.move_cursor((len(before) - 1, len(before[-1])))
                at -= len(area.text) + 1
        self.set_focus(chosen)

    def action_save(self) -> None:
        self.attempt(lambda: self.session.edit(self._unit, self._typed()))

    def action_close(self) -> None:
        """Close, but warn first if there is unsaved text: input methods use Escape all the time."""
        typed = self._typed()
        if typed == self._warned_of or all(text == block.text for block, text in typed.items()):
            self.finish("")
        else:
            self._warned_of = typed
            self.refuse("Not saved: Ctrl+S saves, Esc again discards.")

    def _typed(self) -> dict[RowBlock, str]:
        return {area.block: area.text for area in self.query(BlockArea) if not area.read_only}


def _can_edit(block: RowBlock) -> bool:
    return block.editable and not _CONTROL.search(block.text)
