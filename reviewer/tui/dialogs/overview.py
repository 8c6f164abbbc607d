"""Lists the findings by rule and group, and acts on a whole line of that list."""

from collections import Counter
from functools import cache, partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from reviewer.model import InputError
from reviewer.session.overview import Entry, overview
from reviewer.session.queue import Part
from reviewer.session.session import Session
from reviewer.text.messages import tr, tr_later
from reviewer.tui.dialogs.base import MOVE_KEYS, Dialog
from reviewer.tui.dialogs.preview import PreviewDialog
from reviewer.tui.keys import BATCHES
from reviewer.tui.lines import fit, plain, spread
from reviewer.tui.widgets.bars import Bar, KeyBar, level_counts, progress_line
from reviewer.tui.widgets.lists import Listing

_REDRAW_SECONDS = 0.5


class OverviewDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", tr_later("open")),
        Binding("a,A,S", "batch('safe')", tr_later("safe fixes"), priority=True),
        Binding("d,X", "batch('dismiss')", tr_later("dismiss"), priority=True),
        Binding("1,exclamation_mark", "batch('en')", tr_later("English is right"), priority=True),
        Binding("2,at", "batch('zh')", tr_later("Chinese is right"), priority=True),
        Binding("C", "batch('copy')", tr_later("copy"), priority=True),
        Binding("u", "undo", tr_later("undo"), priority=True),
        Binding("o", "close", show=False),
        Binding("q,ctrl+c", "app.quit", tr_later("quit")),
        *(Binding(key.key, key.action, priority=True) for key in MOVE_KEYS),
        Binding("home", "move(-1000000000)", priority=True),
        Binding("end", "move(1000000000)", priority=True),
    ]
    PASSED_ON = ("slash", "p", "n", "x", "question_mark", "f1", "right_square_bracket", "space")
    """Keys of the review screen that need no current finding. They close the overview, and act there."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Overview"))
        self._list = Listing(self._line)
        self._said = Text()
        self._entries: list[Entry] = []
        self._cursor, self._shown_at = 0, -1
        # Both are by line, and go through all of its findings.
        self._offered: dict[tuple[int, str], bool] = {}
        self._figures = cache(self._count)
        for key in self.PASSED_ON:
            self._bindings.bind(key, f"pass_on('{key}')", priority=True)

    def content(self) -> ComposeResult:
        yield Bar(partial(progress_line, self.session), id="progress")
        yield self._list
        yield Bar(lambda width: fit(self._said.copy(), width), id="message")

    def on_mount(self) -> None:
        self._update()
        self.set_interval(_REDRAW_SECONDS, self._update)

    def offers(self, action: str) -> bool:
        if action == "undo":
            return bool(self.session.undo_log.actions)
        if not (action.startswith("batch") and self._entries):
            return True
        if (key := (self._cursor, action)) not in self._offered:
            try:
                self._offered[key] = bool(BATCHES[action.split("'")[1]](self._entries[self._cursor].items))
            except InputError:
                self._offered[key] = False
        return self._offered[key]

    def on_listing_picked(self, event: Listing.Picked) -> None:
        event.stop()
        self._cursor = event.index
        self.action_open()

    def action_move(self, steps: int) -> None:
        self._cursor = max(min(self._cursor + steps, len(self._entries) - 1), 0)
        self._list.show(len(self._entries), self._cursor, self._shown_at)
        self.query_one(KeyBar).refresh()

    def action_open(self) -> None:
        entry = self._entries[self._cursor]
        is_all = not self._cursor and len(entry.items) == self.session.queue.total
        self.session.filter("", None, None if is_all else Part(entry.title, entry.test))
        self.session.go(0)
        self.finish("")

    async def action_pass_on(self, key: str) -> None:
        below = self.app.screen_stack[-2]
        self.finish("")
        await self.app.run_action(below._bindings.get_bindings_for_key(key)[0].action, below)

    async def action_batch(self, name: str) -> None:
        self._update()
        try:
            batch = BATCHES[name](self._entries[self._cursor].items)
        except InputError as error:
            self._say(str(error), "error")
        else:
            await self.app.push_screen(PreviewDialog(self.session, batch), self._say)

    def action_undo(self) -> None:
        try:
            self._say(self.session.undo())
        except InputError as error:
            self._say(str(error), "error")

    def _say(self, message: str | None, style: str = "good") -> None:
        self._said = plain(f" {message or ''}", style)
        self._update()

    def _update(self) -> None:
        """Follow the queue. The cursor stays on its line, since a key acts on all that the line holds."""
        if self.is_active and self._shown_at != self.session.queue.changes:
            was = _name(self._entries[self._cursor]) if self._entries else None
            self._entries, self._shown_at = overview(self.session), self.session.queue.changes
            self._offered.clear()
            self._figures.cache_clear()
            names = list(map(_name, self._entries))
            self._cursor = names.index(was) if was in names else self._cursor
            self.action_move(0)
        for bar in self.query(Bar):
            bar.refresh()

    def _count(self, index: int) -> Text:
        entry = self._entries[index]
        with_fix = Counter(item.is_safe for item in entry.items if item.finding.fix)
        marks = [
            (tr("habit") if entry.group and entry.group.is_habit else "", "accent"),
            (tr("{count} safe", count=f"{with_fix[True]:,}") if with_fix[True] else "", "good"),
            (tr("{count} unsafe", count=f"{with_fix[False]:,}") if with_fix[False] else "", "warning"),
        ]
        counts = level_counts(Counter(item.level for item in entry.items))
        return Text.assemble(*((f"{words}  ", style) for words, style in marks if words), counts)

    def _line(self, index: int, width: int) -> Text:
        entry, figures = self._entries[index], self._figures(index)
        title = plain(f"    {entry.title}") if entry.group else plain(f" {entry.title}", "bold")
        return spread(Text.assemble((">" if index == self._cursor else " ", "accent"), title), figures, width)


def _name(entry: Entry) -> object:
    return entry.group.key if entry.group else entry.title
