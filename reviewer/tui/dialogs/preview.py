"""Shows every place that `A` would change, and then changes them."""

import asyncio
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from reviewer.model import Failure
from reviewer.session.session import Session
from reviewer.text.messages import tr, tr_count, tr_later
from reviewer.tui.dialogs.base import MOVE_KEYS, Dialog
from reviewer.tui.lines import diff_lines, plain, tail
from reviewer.tui.widgets.lists import Sheet


class PreviewDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", tr_later("accept these")),
        Binding("space", "leave_out", tr_later("leave one out")),
        *MOVE_KEYS,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, "")
        self._items = session.alike()
        self._left_out: set[int] = set()
        self._cursor = 0
        self._writing = False
        unchecked = len(session.plan.units) - len(session.store.pages)
        caveat = tr_count("({count} page not checked yet)", "({count} pages not checked yet)", unchecked)
        self._caveat = f" {caveat}" if unchecked else ""

    def content(self) -> ComposeResult:
        yield Sheet()

    def on_mount(self) -> None:
        self.action_move(0)

    def on_sheet_picked(self, event: Sheet.Picked) -> None:
        self._cursor = event.index
        self.action_leave_out()

    def action_move(self, steps: int) -> None:
        self._cursor = max(min(self._cursor + steps, len(self._items) - 1), 0)
        self.query_one(Sheet).show(self._draw, len(self._items), self._cursor)
        chosen = [item for index, item in enumerate(self._items) if index not in self._left_out]
        files = tr_count("{count} file", "{count} files", len({item.finding.path for item in chosen}))
        title = tr_count(
            "Accept {count} fix in {files}", "Accept {count} fixes in {files}", len(chosen), files=files
        )
        self._retitle(f"{title}{self._caveat}: {self._items[0].finding.rule}")

    def action_leave_out(self) -> None:
        self._left_out ^= {self._cursor}
        self.action_move(1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self._writing

    def action_accept(self) -> None:
        self._writing = True
        self.run_worker(self._accept())

    async def _accept(self) -> None:
        chosen = [item for index, item in enumerate(self._items) if index not in self._left_out]
        fixed = 0
        failures: list[Failure] = []
        for fixed, failure in self.session.accept_all(chosen):
            failures += filter(None, [failure])
            self._retitle(tr("Fixed {done} of {total}…", done=f"{fixed:,}", total=f"{len(chosen):,}"))
            await asyncio.sleep(0.001)  # lets the screen be drawn
        said = [
            tr_count(
                "Fixed {done} of {count} finding",
                "Fixed {done} of {count} findings",
                len(chosen),
                done=f"{fixed:,}",
            )
        ]
        if failures:
            said.append(
                tr_count(
                    "{count} file refused, as {cause}",
                    "{count} files refused, as {cause}",
                    len(failures),
                    cause=failures[0],
                )
            )
        self.finish("; ".join(said))

    def _retitle(self, title: str) -> None:
        self.query_one("#frame").border_title = plain(title)

    def _draw(self, index: int, width: int, _height: int) -> list[Text]:
        item, left_out = self._items[index], index in self._left_out
        place = plain(tail(f"{item.finding.path}:{item.finding.line}", width - 18), "accent")
        state = ("[ ] ", "muted") if left_out else ("[x] ", "good")
        head = Text.assemble(state, place, style="chosen" if index == self._cursor else "")
        diff = diff_lines(item.lines, item.fixed_lines(), width - 4)
        return [head, *(Text.assemble("    ", Text(line.plain) if left_out else line) for line in diff)]
