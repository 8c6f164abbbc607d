"""Shows how the project translates a phrase, and the terms that it translates in several ways."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from glossary import Term
from reviewer.model import InputError
from reviewer.rules.glossary.winner import winning_term
from reviewer.session.questions import Concordance, Corpus
from reviewer.session.search import MOST_USES, Occurrence, current_phrase, find_marks, uses_of
from reviewer.session.session import Session
from reviewer.session.tally import Rendering
from reviewer.text.messages import tr, tr_count, tr_later
from reviewer.text.script import find_han, unwrap
from reviewer.tui.dialogs.base import MOVE_KEYS, Dialog, Line
from reviewer.tui.dialogs.glossary import GlossaryDialog
from reviewer.tui.dialogs.searching import SearchDialog
from reviewer.tui.lines import fit, plain, tail
from reviewer.tui.widgets.bars import Bar
from reviewer.tui.widgets.lists import Sheet
from reviewer.tui.widgets.page import row_lines

if TYPE_CHECKING:
    from reviewer.model.findings import Conflict


class ConcordanceDialog(SearchDialog):
    """The session's own pages answer at once. The whole project's answer then takes their place."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *SearchDialog.BINDINGS,
        Binding("tab", "next_rendering", tr_later("one translation")),
        Binding("ctrl+g", "add_term", tr_later("add to glossary")),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, current_phrase(session), tr("a phrase in English or Chinese"))
        self._found, self._is_whole = Concordance([], []), False
        self._uses: list[Occurrence] = []
        self._rendering: Rendering | None = None
        self._tally = Bar(self._tally_line, id="tally")

    def content(self) -> ComposeResult:
        yield from (Line(self.text, self.advice), self._tally, Sheet())

    def search(self) -> tuple[int, str]:
        self._found, self._is_whole = Concordance(uses_of(self.session, self.text), []), not self.text.strip()
        self._rendering = None
        self.look_up(partial(Corpus.concordance, phrase=self.text), self._take)
        return self._listed()

    def draw(self, index: int, width: int, height: int) -> list[Text]:
        row = self._uses[index].row
        place = plain(tail(f"{row.zh[0].path}:{row.zh[0].line}", width), "accent")
        place.style = "chosen" if index == self.cursor else ""
        terms = [match.term for match in self.session.live.glossary.find(self.text)]
        marked = [self.text, *(rendering.text for rendering in self._found.renderings)]
        marked += [word for term in terms for word in term.spellings + term.avoid_en + term.avoid_zh]
        return [place, *row_lines(row, width, list(find_marks(row, marked)), max(height // 2, 8)), Text()]

    def choose(self, index: int) -> str:
        spot = self._uses[index].spot
        if spot.unit not in self.session.plan.units:
            raise InputError(tr("is not one of this session's pages"), spot.unit.paths[-1])
        self.session.read(spot)
        return ""

    def action_next_rendering(self) -> None:
        order = [None, *self._found.renderings]
        self._rendering, self.cursor = order[(order.index(self._rendering) + 1) % len(order)], 0
        self.show_matches(*self._listed())

    async def action_add_term(self) -> None:
        chosen = [self._rendering] if self._rendering else self._found.renderings
        phrase = unwrap(self.text)
        texts = tuple(rendering.text for rendering in chosen if rendering.text != phrase)
        term = Term(en=texts, zh=(phrase,)) if find_han(phrase) else Term(en=(phrase,), zh=texts)
        await self.app.push_screen(GlossaryDialog(self.session, term), self._after_adding)

    def _after_adding(self, message: str | None) -> None:
        if message:
            self.call_later(self.finish, message)

    def _take(self, found: Concordance) -> None:
        current = self._uses[self.cursor].spot if self.cursor else None
        self._found, self._is_whole = found, True
        self.cursor = next((at for at, use in enumerate(found.uses) if use.spot == current), 0)
        self.show_matches(*self._listed())

    def _listed(self) -> tuple[int, str]:
        uses = self._found.uses
        self._uses = [uses[index] for index in self._rendering.uses] if self._rendering else uses
        self._tally.refresh()
        if len(uses) == MOST_USES:
            found = tr("the first {count} translated uses", count=f"{MOST_USES:,}")
        else:
            found = tr_count("{count} translated use", "{count} translated uses", len(uses))
        return len(self._uses), tr("Elsewhere in the project: {found}", found=found)

    def _tally_line(self, width: int) -> Text:
        if not self._is_whole:
            return plain(tr("Reading the whole project…"), "muted")
        line, renderings = Text(), self._found.renderings
        for rendering in renderings:
            text = tr("left as it is") if rendering.text == self.text.strip() else rendering.text
            line.append_text(plain(text, "mark" if rendering is self._rendering else "bold"))
            line.append(f" {len(rendering.uses):,}   ", "accent")
        if rest := len(self._found.uses) - sum(len(rendering.uses) for rendering in renderings):
            line.append(tr("other wordings {count}", count=f"{rest:,}") if renderings else "", "muted")
        return fit(line, width)


class SuggestionsDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "accept(0)", tr_later("accept that translation"), key_display="1-4", priority=True),
        *(Binding(str(index + 1), f"accept({index})", show=False, priority=True) for index in (1, 2, 3)),
        Binding("enter", "edit", tr_later("edit the term"), priority=True),
        *MOVE_KEYS,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Terms that are translated in several ways"))
        self._terms: list[Conflict] = []
        self._accepted: set[int] = set()
        self._cursor = 0
        self._said = ""

    def content(self) -> ComposeResult:
        yield from (Static(tr("Reading the whole project…"), id="about"), Sheet())

    def on_mount(self) -> None:
        self.look_up(Corpus.suggestions, self._take)

    def on_sheet_picked(self, event: Sheet.Picked) -> None:
        self.action_move(event.index - self._cursor)

    def action_move(self, steps: int) -> None:
        self._cursor = max(min(self._cursor + steps, len(self._terms) - 1), 0)
        self.query_one(Sheet).show(self._draw, len(self._terms), self._cursor)

    def action_accept(self, index: int) -> None:
        if self._terms and (chosen := self._terms[self._cursor].variants[index : index + 1]):
            try:
                self._added(self.session.add_term(winning_term(self._terms[self._cursor], chosen[0].text)))
            except InputError as error:
                self.refuse(str(error))

    async def action_edit(self) -> None:
        if self._terms:
            conflict = self._terms[self._cursor]
            term = winning_term(conflict, *(variant.text for variant in conflict.variants))
            await self.app.push_screen(GlossaryDialog(self.session, term), self._added)

    def action_close(self) -> None:
        self.finish(self._said)

    def _take(self, terms: "list[Conflict]") -> None:
        self._terms = terms
        self._say(tr_count("{count} term", "{count} terms", len(terms)))
        self.action_move(0)

    def _added(self, message: str | None) -> None:
        if message:
            self._said = message
            self._accepted.add(self._cursor)
            self._say(message)
            self.refuse("")
            self.action_move(1)

    def _say(self, message: str) -> None:
        self.query_one("#about", Static).update(plain(message))

    def _draw(self, index: int, width: int, _height: int) -> list[Text]:
        conflict = self._terms[index]
        title = conflict.term or conflict.variants[0].text
        head = Text.assemble(("✓ " if index in self._accepted else "  ", "good"), plain(title, "bold"))
        head.style = "chosen" if index == self._cursor else ""
        lines = [head]
        for number, variant in enumerate(conflict.variants, 1):
            example = plain(" = ".join(filter(None, reversed(variant.example))), "muted")
            count = f" {variant.count:,}  ", "accent"
            lines.append(Text.assemble((f"  {number} ", "key"), plain(variant.text), count, example))
        return [*(fit(line, width) for line in lines), Text()]
