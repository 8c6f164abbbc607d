"""What all dialogs share, and the plain ones: a line to type, or a notice to read."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.events import Key, Paste
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static, TextArea

from reviewer.engine.families import rule_named
from reviewer.model import InputError
from reviewer.report.terminal import printable
from reviewer.session.export import outcome
from reviewer.session.session import Session
from reviewer.text.script import unwrap
from reviewer.tui.lines import plain, wrap
from reviewer.tui.widgets.bars import KeyBar
from reviewer.tui.widgets.lists import Sheet


async def _run_binding_now(field: Widget, event: Key) -> None:
    """Run a key's binding now. Textual would run it after inserting characters that were typed later."""
    if not event.is_printable and (active := field.screen.active_bindings.get(event.key)):
        event.prevent_default().stop()
        await field.app.run_action(active.binding.action, active.node)


_CLOSE = Binding("escape", "close", "close", key_display="esc")

MOVE_KEYS = (
    Binding("j,down", "move(1)", "move", key_display="j k"),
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


class Area(TextArea):
    async def on_key(self, event: Key) -> None:
        await _run_binding_now(self, event)


class Dialog(ModalScreen[str]):
    """Closes with a message for the reviewer."""

    BINDINGS: ClassVar[list[BindingType]] = [_CLOSE]
    FIRST: ClassVar[str] = ""
    """The selector of the widget that takes the first key."""

    def __init__(self, session: Session, title: str) -> None:
        super().__init__()
        self.session, self.heading = session, title

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = plain(self.heading)
            yield from self.content()
            yield Static(id="refusal")
        yield KeyBar([binding for binding in (*self.BINDINGS, _CLOSE) if isinstance(binding, Binding)])

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def on_mount(self) -> None:
        # Not AUTO_FOCUS, which comes too late for keys that were typed ahead.
        if self.FIRST:
            self.set_focus(self.query(self.FIRST).first())

    def action_close(self) -> None:
        self.finish("")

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
        refusal = self.query_one("#refusal", Static)
        refusal.update(plain(message))
        refusal.display = True


class Prompt(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "", "confirm")]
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
        title = "Filter: words, error, warning, hint, fixable, rule:… path:… text:… -not"
        super().__init__(session, title, self._apply, session.queue.query)
        self._redraw = redraw

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.is_active and event.value == event.input.value:  # not for keys that others have overtaken
            self._apply(event.value)

    def action_close(self) -> None:
        self.finish(self._apply(self._value))

    def _apply(self, query: str) -> str:
        self.session.queue.filter(query, self.session.queue.only)
        self._redraw()
        return ""


class Notice(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,question_mark,n,enter", "close", show=False),
        Binding("j,down", "slide(1)", "scroll", key_display="j k"),
        Binding("k,up", "slide(-1)", show=False),
        Binding("pagedown,space", "slide(15)", show=False),
        Binding("pageup", "slide(-15)", show=False),
    ]

    def __init__(self, session: Session, title: str, paragraphs: Sequence[Text]) -> None:
        super().__init__(session, title)
        self._paragraphs = paragraphs

    def content(self) -> ComposeResult:
        sheet = Sheet()
        sheet.show(lambda index, width, _: wrap(self._paragraphs[index], width), len(self._paragraphs), 0)
        yield sheet

    def action_slide(self, lines: int) -> None:
        self.query_one(Sheet).slide(lines)


def help_notice(session: Session, bindings: Iterable[Binding]) -> Notice:
    lines = [
        Text.assemble((f"{binding.key_display or binding.key:>9}  ", "accent"), binding.tooltip)
        for binding in bindings
        if binding.tooltip
    ]
    if item := session.item:
        rule = rule_named(item.finding.rule)
        lines += [
            Text(),
            plain(f"{item.finding.rule}: {rule.summary}", "bold"),
            plain(" ".join(rule.reason.split())),
        ]
    return Notice(session, "Keys", lines)


def notes_notice(session: Session) -> Notice:
    found = outcome(session)
    lines = [Text.assemble(("error: ", "error"), plain(str(failure))) for failure in found.failures]
    lines += [Text.assemble(("note: ", "accent"), plain(note)) for note in found.notes]
    return Notice(session, "Notes and failures", lines or [plain("There are none.")])
