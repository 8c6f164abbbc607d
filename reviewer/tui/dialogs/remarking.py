"""Writes a remark on a row, with a suggested wording for one of its blocks."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from reviewer.session.pages import RowBlock, RowRemark
from reviewer.session.remarks import blocks_to_remark_on, row_remarks, save_remark
from reviewer.session.session import Session
from reviewer.text.messages import language_name, tr, tr_later
from reviewer.tui.dialogs.base import Area, TypingDialog, can_be_typed
from reviewer.tui.lines import plain
from reviewer.tui.widgets.lists import Sheet
from reviewer.tui.widgets.page import row_lines


class RemarkDialog(TypingDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", tr_later("save")),
        Binding("tab", "move_focus(1)", tr_later("remark or wording"), priority=True),
        Binding("ctrl+o", "other_block", tr_later("other side")),
    ]
    FIRST = "#remark"

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Remark"))
        self._unit, self._row = session.require_row()
        self._blocks, self._remarks = blocks_to_remark_on(session), row_remarks(session)
        self._words, self._wording = Area(id="remark"), Area(id="wording")
        self._loaded = ("", "")

    @property
    def _block(self) -> RowBlock:
        return self._blocks[0]

    @property
    def _earlier(self) -> RowRemark | None:
        return next((remark for remark in self._remarks if remark.block == self._block), None)

    def content(self) -> ComposeResult:
        sheet = Sheet()
        sheet.show(self._draw, 1, 0)
        yield from (sheet, self._words, self._wording)

    def on_mount(self) -> None:
        self._load()

    def unsaved(self) -> object:
        typed = self._words.text, self._wording.text
        return typed if typed != self._loaded else None

    def action_save(self) -> None:
        words, wording = self._words.text, self._wording.text if self._wording.display else ""
        self.attempt(
            lambda: save_remark(self.session, self._unit, self._block, words, wording, self._earlier)
        )

    def action_other_block(self) -> None:
        """Go on to the row's next block. A remark that is being typed goes along."""
        if self._wording.text != self._loaded[1]:
            self.refuse(tr("The wording is for this block: save it, or take it back with Ctrl+Z."))
            return
        typed = self._words.text if self._words.text != self._loaded[0] else ""
        self._blocks.append(self._blocks.pop(0))
        self._load()
        self._words.insert(typed)

    def _load(self) -> None:
        block, earlier = self._block, self._earlier
        self._wording.display = can_be_typed(block)
        wording = (earlier and earlier.remark.suggestion) or block.text
        self._words.show(earlier.remark.remark if earlier else "")
        self._wording.show(wording if self._wording.display else "")
        self._loaded = self._words.text, self._wording.text
        for area in (self._words, self._wording):
            self.keep_draft(area, area.id or "", block.path, block.text)
        about = tr(
            "Remark on the {language}, line {line}", language=language_name(block.language), line=block.line
        )
        self._words.border_title = plain(about)
        self._wording.border_title = plain(tr("Suggested wording: change it, or leave it as it is"))
        self.set_focus(self._words)

    def _draw(self, _index: int, width: int, height: int) -> list[Text]:
        return row_lines(self._row, width)
