"""Edits the two sides of a row."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll

from reviewer.model import InputError
from reviewer.report.wording import message_of
from reviewer.session.editor import side_to_change
from reviewer.session.pages import RowBlock
from reviewer.session.session import Session
from reviewer.text.messages import language_name, tr, tr_later
from reviewer.tui.dialogs.base import Area, TypingDialog, can_be_typed
from reviewer.tui.lines import change_lines, plain
from reviewer.tui.widgets.lists import Paragraphs


class BlockArea(Area):
    def __init__(self, block: RowBlock) -> None:
        super().__init__(block.text, read_only=not can_be_typed(block))
        self.block = block
        title = tr("{language}, line {line}", language=language_name(block.language), line=block.line)
        self.border_title = plain(tr("{title} (read-only)", title=title) if self.read_only else title)
        self.can_focus = not self.read_only


class EditDialog(TypingDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", tr_later("save and check")),
        Binding("tab", "move_focus(1)", tr_later("other side"), priority=True),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Edit"))
        self._unit, self._row = session.require_row()
        self._item, self._side = session.item, side_to_change(session)
        if not any(map(can_be_typed, self._row.en + self._row.zh)):
            raise InputError(tr("this text cannot be edited here; E opens it in your editor"))

    def content(self) -> ComposeResult:
        if finding := self._item and self._item.finding:
            about = Paragraphs(id="about")
            about.show_paragraphs(
                [plain(message_of(finding)), *(change_lines(finding.change) if finding.change else ())]
            )
            yield about
        with Container(id="sides"):
            for blocks in filter(None, (self._row.en, self._row.zh)):
                yield VerticalScroll(*map(BlockArea, blocks), can_focus=False)

    def on_mount(self) -> None:
        """Put the cursor after the offending words."""
        areas = [area for area in self.query(BlockArea) if not area.read_only]
        chosen = next((area for area in areas if area.block.language == self._side), areas[0])
        if mark := self._item and self._item.mark:
            at = mark.end
            for area in (area for area in self.query(BlockArea) if area.block.language == mark.language):
                if 0 <= at <= len(area.text) and mark.language == self._side and not area.read_only:
                    before, chosen = area.text[:at].split("\n"), area
                    area.move_cursor((len(before) - 1, len(before[-1])))
                at -= len(area.text) + 1
        for area in areas:
            self.keep_draft(area, area.block.path, str(area.block.line), area.block.text)
        self.set_focus(chosen)

    def action_save(self) -> None:
        self.attempt(lambda: self.session.edit(self._unit, self._typed()))

    def unsaved(self) -> object:
        typed = self._typed()
        return typed if any(text != block.text for block, text in typed.items()) else None

    def _typed(self) -> dict[RowBlock, str]:
        return {area.block: area.text for area in self.query(BlockArea) if not area.read_only}
