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
from reviewer.text.messages import tr, tr_later
from reviewer.text.script import find_han, quote
from reviewer.tui.dialogs.base import Dialog, Line
from reviewer.tui.lines import plain

_FIELDS = (
    ("en", tr_later("English"), tr_later("separate several with commas; the first is preferred")),
    ("zh", tr_later("Chinese"), ""),
    ("avoid", tr_later("Avoid"), tr_later("wrong words, in either language")),
    ("name", tr_later("Or a name"), tr_later("written exactly so in both languages")),
    ("note", tr_later("Note"), ""),
)


class GlossaryDialog(Dialog):
    """Enter or Ctrl+S confirms the part that holds the cursor."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "", tr_later("save this part")),
        Binding("ctrl+s", "save"),
        Binding("tab,down", "move_focus(1)", tr_later("next field"), priority=True),
        Binding("up", "move_focus(-1)", show=False, priority=True),
    ]
    FIRST = "Line"

    def __init__(self, session: Session, suggested: Term | None = None) -> None:
        super().__init__(session, tr("Glossary"))
        self._term, self._suggested = None if suggested else session.current_term(), suggested

    def content(self) -> ComposeResult:
        if term := self._term:
            yield Static(plain(tr("Leave {term} alone in a phrase", term=quote(term.label))), classes="part")
            yield Horizontal(Label(tr("Phrase")), Line(phrase_with_neighbour(self.session), id="phrase"))
            values = {"en": ", ".join(term.en), "zh": ", ".join(term.zh), "name": term.name}
        elif self._suggested:
            values = {"en": ", ".join(self._suggested.en), "zh": ", ".join(self._suggested.zh)}
        else:
            phrase = current_phrase(self.session)
            values = {"zh" if find_han(phrase) else "en": phrase}
        yield Static(tr("Or add to the term") if term else tr("Add a term"), classes="part")
        for name, label, advice in _FIELDS:
            yield Horizontal(Label(tr(label)), Line(values.get(name, ""), tr(advice), id=name))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._save(event.input)

    def action_save(self) -> None:
        if isinstance(self.focused, Input):
            self._save(self.focused)

    def _save(self, field: Input) -> None:
        if field.id == "phrase" and (term := self._term):
            self.attempt(lambda: self.session.allow_phrase(term, field.value))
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
