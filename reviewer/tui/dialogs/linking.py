"""Corrects a link: the reviewer ticks the blocks that belong together."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from reviewer.model import LANGUAGES, Language, other
from reviewer.session.session import Session
from reviewer.text.messages import language_name, tr, tr_later
from reviewer.text.script import unwrap
from reviewer.tui.dialogs.base import MOVE_KEYS, Dialog
from reviewer.tui.lines import fit, plain
from reviewer.tui.widgets.lists import Listing


class LinkDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "tick", tr_later("tick")),
        Binding("tab,left,right,h,l", "switch", tr_later("other side")),
        *MOVE_KEYS,
        Binding("enter", "save", tr_later("link")),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Tick the blocks that belong together"))
        self._unit, (_, row) = session.require_relinkable(), session.require_row()
        rows = session.store.pages[self._unit].rows
        self._ticked = set(row.en + row.zh)
        self._side: Language = "zh" if row.en else "en"
        self._blocks = {
            side: sorted((p for r in rows for p in r.side(side)), key=lambda p: p.line) for side in LANGUAGES
        }
        self._cursors = dict.fromkeys(LANGUAGES, 0)
        for earlier in rows[: rows.index(row) + 1]:
            self._cursors |= {side: earlier.side(side)[0].line for side in LANGUAGES if earlier.side(side)}
        for side, line in self._cursors.items():
            self._cursors[side] = sum(block.line < line for block in self._blocks[side])

    def content(self) -> ComposeResult:
        with Container(id="sides"):
            for side in LANGUAGES:
                listing = Listing(partial(self._draw, side), id=side)
                listing.border_title = language_name(side)
                yield listing

    def on_mount(self) -> None:
        self.action_move(0)

    @on(Listing.Picked)
    def _pick(self, event: Listing.Picked) -> None:
        self._side = "en" if event.listing.id == "en" else "zh"
        self._cursors[self._side] = event.index
        self.action_tick()

    def action_move(self, steps: int) -> None:
        last = len(self._blocks[self._side]) - 1
        self._cursors[self._side] = max(min(self._cursors[self._side] + steps, last), 0)
        for side in LANGUAGES:
            listing = self.query_one(f"#{side}", Listing)
            listing.set_class(side == self._side, "active")
            listing.show(len(self._blocks[side]), self._cursors[side], frozenset(self._ticked))

    def action_switch(self) -> None:
        self._side = other(self._side)
        self.action_move(0)

    def action_tick(self) -> None:
        self._ticked ^= set(self._blocks[self._side][self._cursors[self._side] :][:1])
        self.action_move(0)

    def action_save(self) -> None:
        ticked = [p for side in LANGUAGES for p in self._blocks[side] if p in self._ticked]
        self.attempt(lambda: self.session.relink(self._unit, ticked))

    def _draw(self, side: Language, index: int, width: int) -> Text:
        block = self._blocks[side][index]
        box = ("[x]", "good") if block in self._ticked else ("[ ]", "muted")
        words = plain(unwrap(block.text[: 2 * width]) or block.name)
        return fit(Text.assemble(box, (f"{block.line:>5} ", "muted"), words), width)
