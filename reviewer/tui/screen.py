"""The review screen: what it shows, how it keeps up with the session, and what each key does."""

import asyncio
import subprocess
import time
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult, SuspendNotSupported
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from reviewer.engine.grouping import FOLD_ABOVE
from reviewer.model import LANGUAGES, InputError, Unit
from reviewer.session.batches import alike_fixes, fixes_for, same_problem
from reviewer.session.bookmark import Bookmark
from reviewer.session.changes import is_short
from reviewer.session.cursor import Spot
from reviewer.session.editor import editor_command, place_to_edit
from reviewer.session.export import export
from reviewer.session.pages import TASK
from reviewer.session.reading import find_text, next_change, next_unread
from reviewer.session.session import Session
from reviewer.session.translating import current_task
from reviewer.session.winners import choose_winner
from reviewer.text.messages import tr
from reviewer.tui.dialogs.base import (
    Dialog,
    FilterPrompt,
    Prompt,
    SearchPrompt,
    help_notice,
    notes_notice,
    removed_notice,
)
from reviewer.tui.dialogs.concordance import ConcordanceDialog, SuggestionsDialog
from reviewer.tui.dialogs.editing import EditDialog
from reviewer.tui.dialogs.glossary import GlossaryDialog
from reviewer.tui.dialogs.linking import LinkDialog
from reviewer.tui.dialogs.overview import OverviewDialog
from reviewer.tui.dialogs.preview import PreviewDialog
from reviewer.tui.dialogs.remarking import RemarkDialog
from reviewer.tui.dialogs.searching import PagesDialog
from reviewer.tui.dialogs.translating import TranslateDialog
from reviewer.tui.keys import BATCHES, KEYS, keys_that_apply
from reviewer.tui.lines import fit, plain
from reviewer.tui.theme import DARK, LIGHT
from reviewer.tui.widgets.bars import Bar, KeyBar, page_line, progress_line, queue_line, queue_title
from reviewer.tui.widgets.lists import Listing, Sheet
from reviewer.tui.widgets.page import show_page

_POLL_SECONDS = 0.04
_REDRAW_SECONDS = 0.25
_RELOAD_SECONDS = 1.0
_SECONDS_TO_DETACH = 2.0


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
        self._keys = KeyBar(partial(keys_that_apply, session))
        self._bookmark = Bookmark(session)
        self._behind = False
        self._may_show_overview = True  # a large project opens on it, unless a key comes first
        self._with_findings = -1

    def compose(self) -> ComposeResult:
        self._pages.border_title = tr("Pages")
        yield self._progress
        yield Horizontal(self._pages, Vertical(self._queue, self.sheet))
        yield self._message
        yield self._keys

    def on_mount(self) -> None:
        self.session.live.poll()
        if self._bookmark.restore():
            self._may_show_overview = False
            self.say(tr("Back where you stopped last time; Home goes to the start"), "accent")
        self.redraw()
        self.set_interval(_POLL_SECONDS, self._poll)
        self.set_interval(_REDRAW_SECONDS, self._catch_up)
        self.set_interval(_RELOAD_SECONDS, self.reload)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def attempt(self, action: Callable[[], str | None]) -> None:
        """Run an action of the session, and show its message or its refusal."""
        self._may_show_overview = False
        try:
            self.say(action() or "")
        except InputError as error:
            self.say(str(error), "error")
            if len(str(error)) >= self.size.width:
                self.notify(plain(str(error)).plain, severity="error", markup=False)
        self._bookmark.save()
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
                self.say(tr("Reloaded {paths}", paths=", ".join(paths[:20])), "accent")
            if changes != self.session.queue.changes:
                self.redraw()
        except InputError as error:
            self.say(str(error), "error")

    def redraw(self) -> None:
        session, queue = self.session, self.session.queue
        self._behind = False
        self.set_class(bool(session.reading), "reading")
        if len(queue.by_unit) != self._with_findings or session.unit not in self._units:
            self._units, self._with_findings = [None, *session.listed_units()], len(queue.by_unit)
        self._pages.show(len(self._units), self._units.index(session.unit), queue.changes)
        version = queue.changes, queue.query, queue.only, queue.part
        self._queue.show(len(queue), queue.index if queue and not session.saved else None, version)
        self._queue.border_title = plain(queue_title(session))
        show_page(self.sheet, session)
        self._progress.refresh()
        self._keys.refresh()

    @on(Listing.Picked, "#queue")
    def _pick_finding(self, event: Listing.Picked) -> None:
        self.attempt(lambda: self.session.go(event.index))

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

    async def _show_overview_if_large(self) -> None:
        queue = self.session.queue
        if self._may_show_overview and queue.is_untouched and queue.total - queue.levels[TASK] > FOLD_ABOVE:
            self._may_show_overview = False
            await self.app.push_screen(OverviewDialog(self.session), self._after_dialog)

    def _catch_up(self) -> None:
        if self._may_show_overview:  # in the app's own queue, so that no key reaches it before it is drawn
            self.app.call_later(self._show_overview_if_large)
        if (item := self.session.item) and item.task:
            self.session.questions.prepare_memory(item.task)
        if not self.is_active:  # a dialog may move on, and its draft must be found again after a kill
            self._bookmark.save()
        if self._behind:
            self.redraw()

    def _queue_line(self, index: int, width: int) -> Text:
        queue = self.session.queue
        return (
            queue_line(queue[index], width, index == queue.index and not self.session.saved)
            if index < len(queue)
            else Text()
        )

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

    async def action_choose(self, number: int) -> None:
        """Choose a side or, where a term has several wordings, the one to use everywhere."""
        session = self.session
        if number < len(LANGUAGES) and not (session.item and session.item.finding.conflict):
            self.attempt(lambda: session.choose(LANGUAGES[number]))
            return
        try:
            term, units, said = choose_winner(session, number)
        except InputError as error:
            self.say(str(error), "error")
            return
        for done, unit in enumerate(units):
            self.say(tr("Finding the fixes: {done} of {count} pages", done=done, count=len(units)), "accent")
            await asyncio.sleep(0.001)  # lets the screen be drawn
            session.live.recheck(unit)
        self.attempt(lambda: said)
        if batch := fixes_for(session, term):
            await self._open(lambda: PreviewDialog(session, batch))

    def action_dismiss_finding(self) -> None:
        self.attempt(lambda: self.session.dismiss(self.session.require_item()))

    def action_approve(self) -> None:
        self.attempt(lambda: self.session.approve())

    async def action_approve_and_go_on(self) -> None:
        spot = self.session.spot
        if spot and not (is_short(self.session.removed_at(spot)) or self.session.has_read_removal(spot)):
            await self.action_removed()
            return

        def both() -> str:
            spot, said = self.session.spot, self.session.approve()
            self.session.reading, self.session.saved = spot, None
            return next_unread(self.session) or said

        self.attempt(both)

    def action_change(self, step: int) -> None:
        self.attempt(lambda: next_change(self.session, step))

    def action_unread(self) -> None:
        self.attempt(lambda: next_unread(self.session))

    def action_find(self, step: int) -> None:
        self.attempt(lambda: find_text(self.session, step))

    def action_undo(self) -> None:
        self.attempt(self.session.undo)

    def action_read(self) -> None:
        self.attempt(self.session.toggle_reading)

    def action_back(self) -> None:
        self.attempt(
            self.session.toggle_reading if self.session.reading else lambda: self.session.filter("", None)
        )

    def action_theme(self) -> None:
        self.app.theme = LIGHT.name if self.app.current_theme.dark else DARK.name

    def action_editor(self, other_side: bool) -> None:
        self.attempt(lambda: self._run_editor(other_side))

    async def action_accept_all(self) -> None:
        await self._open(lambda: PreviewDialog(self.session, alike_fixes(self.session)))

    async def action_batch(self, name: str) -> None:
        session = self.session
        # Without a filter, only what needs no judgement is done to the whole queue.
        items = (lambda: session.queue) if name in ("safe", "copy") else partial(same_problem, session)
        await self._open(lambda: PreviewDialog(session, BATCHES[name](items())))

    async def action_overview(self) -> None:
        await self._open(lambda: OverviewDialog(self.session))

    async def action_removed(self) -> None:
        await self._open(lambda: removed_notice(self.session))

    async def action_edit(self) -> None:
        def dialog() -> Dialog:
            task = current_task(self.session)
            return TranslateDialog(self.session, task) if task else EditDialog(self.session)

        await self._open(dialog)

    async def action_dismiss_with_reason(self) -> None:
        session, title = self.session, tr("Why is this no fault?")
        await self._open(lambda: Prompt(session, title, partial(session.dismiss, session.require_item())))

    async def action_remark(self) -> None:
        await self._open(lambda: RemarkDialog(self.session))

    async def action_suggestions(self) -> None:
        await self._open(lambda: SuggestionsDialog(self.session))

    async def action_link(self) -> None:
        await self._open(lambda: LinkDialog(self.session))

    async def action_glossary(self) -> None:
        await self._open(lambda: GlossaryDialog(self.session))

    async def action_concordance(self) -> None:
        await self._open(lambda: ConcordanceDialog(self.session))

    async def action_filter(self) -> None:
        session = self.session
        await self._open(
            lambda: SearchPrompt(session) if session.reading else FilterPrompt(session, self.redraw)
        )

    async def action_pages(self) -> None:
        await self._open(lambda: PagesDialog(self.session))

    async def action_export(self) -> None:
        await self._open(lambda: Prompt(self.session, tr("Export as Markdown to"), self._export, "review.md"))

    async def action_notes(self) -> None:
        await self._open(lambda: notes_notice(self.session))

    async def action_help(self) -> None:
        await self._open(lambda: help_notice(self.session, KEYS))

    async def _open(self, make: Callable[[], Dialog]) -> None:
        self.session.queue.hold()
        try:
            dialog = make()
        except InputError as error:
            self.say(str(error), "error")
        else:
            await self.app.push_screen(dialog, self._after_dialog)

    def _after_dialog(self, message: str | None) -> None:
        self.attempt(lambda: message)

    def _export(self, path: str) -> str:
        self.app.copy_to_clipboard(export(self.session, path))
        return tr("Wrote {path}, and offered it to the terminal's clipboard", path=path)

    def _run_editor(self, other_side: bool) -> str:
        path, line = place_to_edit(self.session, other_side)
        command, cause, started = editor_command(path, line), None, time.monotonic()
        self.session.watch(path)
        try:
            with self.app.suspend():  # which gives the terminal back only if nothing is raised
                try:
                    subprocess.run(command, check=False)
                except (OSError, KeyboardInterrupt) as error:
                    cause = getattr(error, "strerror", "interrupted")
        except SuspendNotSupported:
            cause = tr("this terminal cannot be handed over")
        paths = self.session.reload()
        # An editor with a window of its own may return at once, and save later.
        if cause or paths or time.monotonic() - started > _SECONDS_TO_DETACH:
            self.session.stop_watching()
        if cause:
            raise InputError(tr("cannot run {program}: {cause}", program=command[0], cause=cause))
        return tr("Reloaded {paths}", paths=", ".join(paths[:20])) if paths else ""
