"""Adds a term to the glossary, or a phrase in which a term is to be left alone."""

import re
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Label, Static

from glossary import Term
from reviewer.session.search import current_phrase, phrase_with_neighbour
from reviewer.session.session import Session
from reviewer.text.script import find_han, quote
from reviewer.tui.dialogs.base import Dialog, Line
from reviewer.tui.lines import plain

_FIELDS = (
    ("en", "English", "commas part several; the first is preferred"),
    ("zh", "Chinese", ""),
    ("avoid", "Avoid", "wrong words, in either language"),
    ("name", "Or a name", "written exactly so in both languages"),
    ("note", "Note", ""),
)


class GlossaryDialog(Dialog):
    """Enter confirms the part that holds the cursor."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "", "save this part"),
        Binding("tab,down", "app.focus_next", "next field", priority=True),
        Binding("up", "app.focus_previous", show=False, priority=True),
    ]
    FIRST = "Line"

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Glossary")
        self._term = session.current_term()

    def content(self) -> ComposeResult:
        if term := self._term:
            yield Static(plain(f"Leave {quote(term.label)} alone in a phrase"), classes="part")
            yield Horizontal(Label("Phrase"), Line(phrase_with_neighbour(self.session), id="phrase"))
            values = {"en": ", ".join(term.en), "zh": ", ".join(term.zh), "name": term.name}
        else:
            phrase = current_phrase(self.session)
            values = {"zh" if find_han(phrase) else "en": phrase}
        yield Static("Or add to the term" if term else "Add a term", classes="part")
        for name, label, advice in _FIELDS:
            yield Horizontal(Label(label), Line(values.get(name, ""), advice, id=name))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input.id == "phrase" and (term := self._term):
            self.attempt(lambda: self.session.allow_phrase(term, event.value))
        else:
            self.attempt(lambda: self.session.add_term(self._typed_term()))

    def _typed_term(self) -> Term:
        typed = {line.id: line.value.strip() for line in self.query(Line)}
        en, zh, avoid = (
            tuple(filter(None, map(str.strip, re.split("[,，、]", typed[name]))))
            for name in ("en", "zh", "avoid")
        )
        avoid_zh = tuple(filter(find_han, avoid))
        avoid_en = tuple(word for word in avoid if word not in avoid_zh)
        return Term(typed["name"], en, zh, avoid_en, avoid_zh, note=typed["note"])
