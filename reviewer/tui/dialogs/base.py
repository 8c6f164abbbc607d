"""What all dialogs share, and the plain ones: a line to type, or a notice to read."""

import asyncio
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import _wrap
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.events import Key, Paste
from textual.screen import ModalScreen
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Input, TextArea

from reviewer.engine.families import rule_named
from reviewer.model import InputError
from reviewer.report.terminal import printable
from reviewer.session.export import outcome
from reviewer.session.pages import RowBlock
from reviewer.session.personal import PersonalTexts
from reviewer.session.questions import Corpus, Pending
from reviewer.session.reading import find_text
from reviewer.session.session import Session
from reviewer.text.messages import tr, tr_later
from reviewer.text.script import HAN, unwrap
from reviewer.tui.lines import plain
from reviewer.tui.widgets.bars import KeyBar
from reviewer.tui.widgets.lists import Paragraphs, Sheet


async def _run_binding_now(field: Widget, event: Key) -> None:
    """Run a key's binding now. Textual would run it after inserting characters that were typed later."""
    if not event.is_printable and (active := field.screen.active_bindings.get(event.key)):
        event.prevent_default().stop()
        await field.app.run_action(active.binding.action, active.node)


T = TypeVar("T")

# A text area would hand these to the terminal, or turn them into line breaks.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")
_POLL_SECONDS = 0.05
_SECONDS_TO_FINISH = 3

_CLOSE = Binding("escape", "close", tr_later("close"), key_display="esc")

MOVE_KEYS = (
    Binding("j,down", "move(1)", tr_later("move"), key_display="j k"),
    Binding("k,up", "move(-1)", show=False),
    Binding("pagedown", "move(10)", show=False),
    Binding("pageup", "move(-10)", show=False),
)


class Line(Input):
    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(printable(value), placeholder, id=id, compact=True)

    async def on_key(self, event: Key) -> None:
        await _run_binding_now(self, event)

    def on_paste(self, event: Paste) -> None:
        """Insert all the pasted lines as one. Textual would keep only the first."""
        event.prevent_default().stop()
        self.replace(printable(unwrap(event.text)), *self.selection)


def can_be_typed(block: RowBlock) -> bool:
    return block.editable and not _CONTROL.search(block.text)


# Textual breaks a text area's lines only at spaces, which leaves a Chinese sentence no place to break.
_wrap.re_chunk = re.compile(rf"[（《「“]*(?:[{HAN}]|[^\s{HAN}（《「“]+|\S)[，。、；：？！）》」”]*\s*|\s+")


class Area(TextArea):
    """What is typed can be kept as a draft, so that it outlives a session that is killed."""

    def __init__(self, text: str = "", read_only: bool = False, id: str | None = None) -> None:
        super().__init__(_CONTROL.sub("�", text), read_only=read_only, highlight_cursor_line=False, id=id)
        self._draft: tuple[PersonalTexts, str, str] | None = None  # where, its key, and the text at the start

    def keep_draft(self, drafts: PersonalTexts, key: str) -> bool:
        """Keep what is typed under a key from now on. Return whether an earlier draft was brought back."""
        self.drop_draft()
        self._draft = None if self.read_only else (drafts, key, self.text)
        if earlier := self._draft and drafts.get(key):
            self.retype(earlier)
        return bool(earlier)

    def drop_draft(self) -> None:
        if self._draft:
            self._draft[0].put(self._draft[1], "")
        self._draft = None

    def on_text_area_changed(self) -> None:
        if self._draft:
            drafts, key, start = self._draft
            drafts.put(key, "" if self.text == start else self.text)

    async def on_key(self, event: Key) -> None:
        await _run_binding_now(self, event)

    def show(self, text: str) -> None:
        """Start anew with this text, and the cursor at its end."""
        self.drop_draft()
        self.load_text(_CONTROL.sub("�", text))
        self.move_cursor(self.document.end)

    def retype(self, text: str) -> None:
        """Replace all the text, in a way that Ctrl+Z takes back."""
        self.replace(_CONTROL.sub("�", text), (0, 0), self.document.end, maintain_selection_offset=False)

    async def action_delete_to_end_of_line_or_delete_line(self) -> None:
        """Delete to the end of the line, where Textual would stop at the end of the wrapped row."""
        row, column = self.cursor_location
        if column == len(self.document[row]):
            self.action_delete_right()
        elif not self.read_only:
            self.delete((row, column), (row, len(self.document[row])), maintain_selection_offset=False)

    def action_delete_to_start_of_line(self) -> None:
        row, column = self.cursor_location
        if not column:
            self.action_delete_left()
        elif not self.read_only:
            self.delete((row, 0), (row, column), maintain_selection_offset=False)


class Dialog(ModalScreen[str]):
    """Closes with a message for the reviewer.

    A key that moves the focus has priority, so that what is typed next goes to the new field. A key that
    reads a field has none, so that it waits for what was typed before it.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        _CLOSE,
        Binding("shift+tab", "move_focus(-1)", priority=True),
    ]
    FIRST: ClassVar[str] = ""
    """The selector of the widget that takes the first key."""

    def __init__(self, session: Session, title: str) -> None:
        super().__init__()
        self.session, self.heading = session, title
        self._waiting: Timer | None = None

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = plain(self.heading)
            yield from self.content()
            yield Paragraphs(id="refusal")
        yield KeyBar(self.keys_to_show)

    def keys_to_show(self) -> list[Binding]:
        keys = (each for each in (*self.BINDINGS, _CLOSE) if isinstance(each, Binding) and each.description)
        return [replace(each, description=tr(each.description)) for each in keys if self.offers(each.action)]

    def offers(self, action: str) -> bool:
        """Return whether the key bar shows an action's key."""
        return True

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def on_mount(self) -> None:
        # Not AUTO_FOCUS, which comes too late for keys that were typed ahead.
        if self.FIRST:
            self.set_focus(self.query(self.FIRST).first())

    def action_close(self) -> None:
        self.finish("")

    async def action_move_focus(self, step: int) -> None:
        """Go to the next or the previous field, once this one has handled the keys in its queue."""
        handled = asyncio.Event()
        if self.focused and self.focused.call_later(handled.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(handled.wait(), _SECONDS_TO_FINISH)
        if step > 0:
            self.focus_next()
        else:
            self.focus_previous()

    def finish(self, message: str) -> None:
        if self.is_active:  # a second Enter may be on its way
            self.dismiss(message)

    def attempt(self, action: Callable[[], str]) -> None:
        """Run an action and close. After a refusal the dialog stays, with all that was typed."""
        try:
            if self.is_active:
                self.finish(action())
        except InputError as error:
            self.refuse(str(error))

    def refuse(self, message: str) -> None:
        refusal = self.query_one("#refusal", Paragraphs)
        refusal.show_paragraphs([plain(message, "error")])
        refusal.display = bool(message)

    def look_up(self, question: Callable[[Corpus], T], take: Callable[[T], None]) -> None:
        """Ask about the whole project, in the place of any earlier question. `take` gets the answer."""
        if self._waiting:
            self._waiting.stop()
        self._waiting = self.when_ready(self.session.questions.ask(question), take)

    def when_ready(
        self, answer: Pending[T], take: Callable[[T], None], give_up: Callable[[], None] | None = None
    ) -> Timer:
        """Pass an answer to `take` once it is there, or show why there is none."""

        def poll() -> None:
            self.session.questions.poll()
            if answer.value is not None:
                timer.stop()
                take(answer.value)
            elif answer.failure:
                timer.stop()
                self.refuse(str(answer.failure))
                if give_up:
                    give_up()

        timer = self.set_interval(_POLL_SECONDS, poll)
        return timer


class TypingDialog(Dialog):
    """Warns before it drops typed text, because input methods use Escape all the time."""

    _warned_of: object = None

    def keep_draft(self, area: Area, *about: str) -> None:
        """Keep what is typed until the dialog closes, and bring back what a killed session left."""
        if area.keep_draft(self.session.drafts, "\0".join([type(self).__name__, *about])):
            self.refuse(tr("This is the draft that you did not save last time; Ctrl+Z takes it away."))

    def finish(self, message: str) -> None:
        for area in self.query(Area):
            area.drop_draft()
        super().finish(message)

    def unsaved(self) -> object:
        """Return what has been typed, or None if that is nothing new."""
        raise NotImplementedError

    def action_close(self) -> None:
        typed = self.unsaved()
        if typed is None or typed == self._warned_of:
            self.finish("")
        else:
            self._warned_of = typed
            self.refuse(tr("Not saved: Ctrl+S saves, Esc again discards."))


class Prompt(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "", tr_later("confirm"))]
    FIRST = "Line"

    def __init__(self, session: Session, title: str, act: Callable[[str], str], value: str = "") -> None:
        super().__init__(session, title)
        self._act, self._value = act, value

    def content(self) -> ComposeResult:
        yield Line(self._value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.attempt(lambda: self._act(event.value))


class FilterPrompt(Prompt):
    """The queue follows each key. Escape brings back the filter that there was."""

    def __init__(self, session: Session, redraw: Callable[[], None]) -> None:
        title = tr("Filter: words, error, warning, hint, task, fixable, rule:… path:… text:… -not")
        super().__init__(session, title, self._apply, session.queue.query)
        self._redraw = redraw

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.is_active and event.value == event.input.value:  # not for keys that others have overtaken
            self._apply(event.value)

    def action_close(self) -> None:
        self.finish(self._apply(self._value))

    def _apply(self, query: str) -> str:
        self.session.filter(query, self.session.queue.only, self.session.queue.part)
        self._redraw()
        return ""


class SearchPrompt(Prompt):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Search this page"), self._search, session.search)

    def _search(self, words: str) -> str:
        self.session.search = words
        return find_text(self.session, 1) if words.strip() else ""


class Notice(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,question_mark,n,enter", "close", show=False),
        Binding("j,down", "slide(1)", tr_later("scroll"), key_display="j k"),
        Binding("k,up", "slide(-1)", show=False),
        Binding("pagedown,space", "slide(15)", show=False),
        Binding("pageup", "slide(-15)", show=False),
    ]

    def __init__(self, session: Session, title: str, paragraphs: Sequence[Text]) -> None:
        super().__init__(session, title)
        self._paragraphs = paragraphs

    def content(self) -> ComposeResult:
        sheet = Paragraphs()
        sheet.show_paragraphs(self._paragraphs)
        yield sheet

    def action_slide(self, lines: int) -> None:
        self.query_one(Sheet).slide(lines)


def help_notice(session: Session, bindings: Iterable[Binding]) -> Notice:
    lines = [
        Text.assemble((f"{binding.key_display or binding.key:>9}  ", "accent"), tr(binding.tooltip))
        for binding in bindings
        if binding.tooltip
    ]
    if (item := session.item) and not item.task:
        rule = rule_named(item.finding.rule)
        lines += [
            Text(),
            plain(f"{item.finding.rule}: {rule.summary}", "bold"),
            plain(" ".join(rule.reason.split())),
        ]
    return Notice(session, tr("Keys"), lines)


def removed_notice(session: Session) -> Notice:
    """Return all that the branch removed beside the current row, which then counts as read."""
    if not ((spot := session.spot) and (removed := session.removed_at(spot))):
        raise InputError(tr("the branch has removed no text here"))
    session.note_removal_read(spot)
    lines = [plain(line) for text in removed for line in (*text.split("\n"), "")]
    return Notice(session, tr("Removed by the branch"), lines)


def notes_notice(session: Session) -> Notice:
    found = outcome(session)
    lines = [Text.assemble((f"{tr('error')}: ", "error"), plain(str(failure))) for failure in found.failures]
    lines += [Text.assemble((f"{tr('note')}: ", "accent"), plain(note)) for note in found.notes]
    return Notice(session, tr("Notes and failures"), lines or [plain(tr("There are none."))])
