"""The review screen: what it shows, how it keeps up with the session, and what each key does."""

import subprocess
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult, SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from reviewer.model import InputError, Language, Unit
from reviewer.session.editor import editor_command, place_to_edit
from reviewer.session.export import export
from reviewer.session.session import Session, Spot
from reviewer.tui.dialogs.base import Dialog, FilterPrompt, Prompt, help_notice, notes_notice
from reviewer.tui.dialogs.editing import EditDialog
from reviewer.tui.dialogs.glossary import GlossaryDialog
from reviewer.tui.dialogs.linking import LinkDialog
from reviewer.tui.dialogs.preview import PreviewDialog
from reviewer.tui.dialogs.searching import ConcordanceDialog, PagesDialog
from reviewer.tui.lines import fit, plain
from reviewer.tui.theme import DARK, LIGHT
from reviewer.tui.widgets.bars import Bar, KeyBar, page_line, progress_line, queue_line
from reviewer.tui.widgets.lists import Listing, Sheet
from reviewer.tui.widgets.page import show_page

_ON_ANY_SCREEN = ("accept", "edit", "dismiss", "approve", "undo", "help", "quit")

_POLL_SECONDS = 0.04
_REDRAW_SECONDS = 0.25
_RELOAD_SECONDS = 1.0


def _key(key: str, action: str, label: str = "", help: str = "", shown_as: str | None = None) -> Binding:
    """Return a priority binding. It ends before the next key is read, so typing ahead reaches a dialog."""
    return Binding(key, action, label, label in _ON_ANY_SCREEN, shown_as, priority=True, tooltip=help)


KEYS = [
    _key("j,down", "move(1)", "", "next or previous finding (also arrows, PgUp, PgDn, Home, End)", "j k"),
    _key("k,up", "move(-1)"),
    _key("pagedown", "move(10)"),
    _key("pageup", "move(-10)"),
    _key("end", "move(1000000000)"),
    _key("home", "move(-1000000000)"),
    _key("J", "skip(1)", "", "next or previous page; while reading, row with a finding", "J K"),
    _key("K", "skip(-1)"),
    _key("ctrl+d", "slide(1)", "", "scroll the text", "^d ^u"),
    _key("ctrl+u", "slide(-1)"),
    _key("a", "accept", "accept", "accept the fix"),
    _key("1", "choose('en')", "", "where two values differ: the English is right, or the Chinese", "1 2"),
    _key("2", "choose('zh')"),
    _key("A", "accept_all", "all", "accept it everywhere, after a preview"),
    _key("e", "edit", "edit", "edit either side, and check it again"),
    _key("d", "dismiss_finding", "dismiss", "dismiss the finding until its text changes"),
    _key("v", "approve", "approve", "approve the pair as in step"),
    _key("u", "undo", "undo", "undo, to any depth"),
    _key("r,enter", "read", "read", "read the whole page, or go back to the queue", "r"),
    _key("slash", "filter", "filter", "filter by rule, severity, path or text; Esc clears it", "/"),
    _key("escape", "back"),
    _key("D", "dismiss_with_reason", "reason", "dismiss with a reason"),
    _key("E", "editor(False)", "$EDITOR", "open $EDITOR at the line; O opens the other language"),
    _key("O", "editor(True)"),
    _key("g", "glossary", "glossary", "add a term or an allowed phrase to the glossary"),
    _key("c", "concordance", "elsewhere", "show how a phrase is translated elsewhere"),
    _key("l", "link", "link", "correct a wrong link"),
    _key("p", "pages", "pages", "go to a page"),
    _key("x", "export", "export", "export the session as Markdown"),
    _key("n", "notes", "", "show notes, and what could not be checked"),
    _key("t", "theme", "theme", "switch between the dark and the light theme"),
    _key("question_mark,f1", "help", "help", "", "?"),
    _key("q,ctrl+c", "app.quit", "quit", "quit; everything is saved already", "q"),
]


class ReviewScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [*KEYS]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._units: list[Unit | None] = []
        self._pages = Listing(self._page_line, id="pages")
        self._queue = Listing(self._queue_line, id="queue")
        self.sheet = Sheet(id="page")
        self._progress = Bar(partial(progress_line, session), id="progress")
        self._said = Text()
        self._message = Bar(lambda width: fit(self._said.copy(), width), id="message")
        self._behind = False
        self._with_findings = -1

    def compose(self) -> ComposeResult:
        self._pages.border_title = "Pages"
        yield self._progress
        yield Horizontal(self._pages, Vertical(self._queue, self.sheet))
        yield self._message
        yield KeyBar(KEYS)

    def on_mount(self) -> None:
        self.session.live.poll()
        self.redraw()
        self.set_interval(_POLL_SECONDS, self._poll)
        self.set_interval(_REDRAW_SECONDS, self._catch_up)
        self.set_interval(_RELOAD_SECONDS, self.reload)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def attempt(self, action: Callable[[], str | None]) -> None:
        """Run an action of the session, and show its message or its refusal."""
        try:
            self.say(action() or "")
        except InputError as error:
            self.say(str(error), "error")
            if len(str(error)) >= self.size.width:
                self.notify(plain(str(error)).plain, severity="error", markup=False)
        self.redraw()

    def say(self, message: str, style: str = "good") -> None:
        self._said = plain(f" {message}", style)
        self._message.refresh()

    def reload(self) -> None:
        if not self.is_active:  # a dialog is about the text as it was
            return
        changes = self.session.queue.changes
        try:
            if paths := self.session.reload():
                self.say(f"Reloaded {', '.join(paths[:20])}", "accent")
            if changes != self.session.queue.changes:
                self.redraw()
        except InputError as error:
            self.say(str(error), "error")

    def redraw(self) -> None:
        session, queue = self.session, self.session.queue
        self._behind = False
        self.set_class(bool(session.reading), "reading")
        if len(queue.by_unit) != self._with_findings:
            self._units, self._with_findings = [None, *session.listed_units()], len(queue.by_unit)
        self._pages.show(len(self._units), self._units.index(session.unit), queue.changes)
        self._queue.show(len(queue), queue.index if queue else None, (queue.changes, queue.query, queue.only))
        narrowed = " ".join([*(queue.only.paths[-1:] if queue.only else ()), queue.query]).strip()
        position = f"Finding {queue.index + 1:,} of {len(queue):,}" if queue else "Findings"
        self._queue.border_title = plain(f"{position}, filtered: {narrowed}" if narrowed else position)
        show_page(self.sheet, session)
        self._progress.refresh()

    @on(Listing.Picked, "#queue")
    def _pick_finding(self, event: Listing.Picked) -> None:
        self.attempt(lambda: self.session.queue.go(event.index))

    @on(Listing.Picked, "#pages")
    def _pick_page(self, event: Listing.Picked) -> None:
        self.attempt(lambda: self.session.open_page(self._units[event.index]))

    def on_sheet_picked(self, event: Sheet.Picked) -> None:
        if (spot := self.session.spot) and spot.row != event.index:
            self.attempt(lambda: self.session.read(Spot(spot.unit, event.index)))

    def _poll(self) -> None:
        item, length = self.session.item, len(self.session.queue)
        if self.session.live.poll():
            self._behind = True
            # A key must never act on another finding than the one that is shown.
            if self.session.item is not item or len(self.session.queue) < length:
                self.redraw()

    def _catch_up(self) -> None:
        if self._behind:
            self.redraw()

    def _queue_line(self, index: int, width: int) -> Text:
        queue = self.session.queue
        return queue_line(queue[index], width, index == queue.index) if index < len(queue) else Text()

    def _page_line(self, index: int, width: int) -> Text:
        return page_line(self.session, self._units[index], width)

    def action_move(self, steps: int) -> None:
        self.attempt(lambda: self.session.move(steps))

    def action_skip(self, step: int) -> None:
        self.attempt(lambda: self.session.skip_page(step))

    def action_slide(self, direction: int) -> None:
        self.sheet.slide(direction * max(self.sheet.size.height // 2, 1))

    def action_accept(self) -> None:
        self.attempt(lambda: self.session.accept())

    def action_choose(self, right: Language) -> None:
        self.attempt(lambda: self.session.choose(right))

    def action_dismiss_finding(self) -> None:
        self.attempt(lambda: self.session.dismiss(self.session.require_item()))

    def action_approve(self) -> None:
        self.attempt(lambda: self.session.approve())

    def action_undo(self) -> None:
        self.attempt(self.session.undo)

    def action_read(self) -> None:
        self.attempt(self.session.toggle_reading)

    def action_back(self) -> None:
        self.attempt(
            self.session.toggle_reading
            if self.session.reading
            else lambda: self.session.queue.filter("", None)
        )

    def action_theme(self) -> None:
        self.app.theme = LIGHT.name if self.app.current_theme.dark else DARK.name

    def action_editor(self, other_side: bool) -> None:
        self.attempt(lambda: self._run_editor(other_side))
        self.reload()

    async def action_accept_all(self) -> None:
        await self._open(lambda: PreviewDialog(self.session))

    async def action_edit(self) -> None:
        await self._open(lambda: EditDialog(self.session))

    async def action_dismiss_with_reason(self) -> None:
        session, title = self.session, "Why is this no fault?"
        await self._open(lambda: Prompt(session, title, partial(session.dismiss, session.require_item())))

    async def action_link(self) -> None:
        await self._open(lambda: LinkDialog(self.session))

    async def action_glossary(self) -> None:
        await self._open(lambda: GlossaryDialog(self.session))

    async def action_concordance(self) -> None:
        await self._open(lambda: ConcordanceDialog(self.session))

    async def action_filter(self) -> None:
        self.session.reading = None
        await self._open(lambda: FilterPrompt(self.session, self.redraw))

    async def action_pages(self) -> None:
        await self._open(lambda: PagesDialog(self.session))

    async def action_export(self) -> None:
        await self._open(lambda: Prompt(self.session, "Export as Markdown to", self._export, "review.md"))

    async def action_notes(self) -> None:
        await self._open(lambda: notes_notice(self.session))

    async def action_help(self) -> None:
        await self._open(lambda: help_notice(self.session, KEYS))

    async def _open(self, make: Callable[[], Dialog]) -> None:
        self.session.queue.go(self.session.queue.index)  # the finding stays current while others arrive
        try:
            dialog = make()
        except InputError as error:
            self.say(str(error), "error")
        else:
            await self.app.push_screen(dialog, lambda message: self.attempt(lambda: message))

    def _export(self, path: str) -> str:
        self.app.copy_to_clipboard(export(self.session, path))
        return f"Wrote {path}, and offered it to the terminal's clipboard"

    def _run_editor(self, other_side: bool) -> str:
        self.session.queue.go(self.session.queue.index)
        command, cause = editor_command(*place_to_edit(self.session, other_side)), None
        try:
            with self.app.suspend():  # which gives the terminal back only if nothing is raised
                try:
                    subprocess.run(command, check=False)
                except (OSError, KeyboardInterrupt) as error:
                    cause = getattr(error, "strerror", "interrupted")
        except SuspendNotSupported:
            cause = "this terminal cannot be handed over"
        if cause:
            raise InputError(f"cannot run {command[0]}: {cause}")
        return ""
