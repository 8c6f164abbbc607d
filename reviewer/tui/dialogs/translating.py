"""Answers tasks one after another, with the original, its change, the terms and the memory in view."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from reviewer.catchup.tasks import Match, Task
from reviewer.model import InputError, Kind, other
from reviewer.model.blocks import VERBATIM_KINDS
from reviewer.report.terminal import clip
from reviewer.session.batches import equals, translation_so_far
from reviewer.session.pages import Row
from reviewer.session.project import ObjectionError
from reviewer.session.questions import Corpus
from reviewer.session.session import Session
from reviewer.session.translating import ask_model, go_to_next_task, held_tasks, save_translation
from reviewer.text.diff import word_diff
from reviewer.text.messages import language_name, tr, tr_count, tr_later
from reviewer.text.script import unwrap
from reviewer.tui.dialogs.base import Area, TypingDialog
from reviewer.tui.dialogs.preview import PreviewDialog
from reviewer.tui.lines import change_lines, marked_lines, plain
from reviewer.tui.widgets.bars import KeyBar
from reviewer.tui.widgets.card import task_change, task_summary
from reviewer.tui.widgets.lists import Paragraphs, Sheet
from reviewer.tui.widgets.page import lone_lines, row_lines

_LONGEST_ROW = 60
_LEAST_AREA = 4  # lines, with its border
_REFUSAL_LINES = 2


class TranslateDialog(TypingDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", tr_later("save")),
        Binding("ctrl+n", "save_and_go_on", tr_later("save, next")),
        Binding("ctrl+o", "copy_source", tr_later("copy source")),
        Binding("ctrl+t", "take_match", tr_later("take match")),
        Binding("ctrl+g", "ask_model", tr_later("ask model")),
        Binding("pagedown", "slide(3)", priority=True),
        Binding("pageup", "slide(-3)", priority=True),
    ]

    def __init__(self, session: Session, task: Task) -> None:
        super().__init__(session, "")
        self._work = task
        self._source, self._area, self._aids = Paragraphs(id="source"), Area(), Paragraphs(id="aids")
        self._matches: tuple[Match, ...] | None = None  # None until the memory has answered
        self._drafted: str | None = None  # by the model
        self._asking = False
        self._before, self._after = Sheet(id="before"), Sheet(id="after")
        self._loaded, self._said = "", ""
        self._recalled: str | None = None  # the exact match that was filled in
        self._objected_to: str | None = None

    def content(self) -> ComposeResult:
        yield from (self._before, self._source, self._area, self._aids, self._after)

    def on_mount(self) -> None:
        self._load(self._work)
        self.call_after_refresh(self._share_room)

    def offers(self, action: str) -> bool:
        has_source = self._work.source is not None
        return {
            "copy_source": has_source,
            "take_match": bool(self._wordings()),
            "ask_model": has_source and self.session.plan.options.model is not None,
        }.get(action, True)

    def unsaved(self) -> object:
        return self._area.text if self._area.text not in (self._loaded, self._recalled) else None

    def finish(self, message: str) -> None:
        super().finish(message or self._said)

    def on_resize(self) -> None:
        self._share_room()

    def on_text_area_changed(self) -> None:
        self._share_room()

    async def action_save(self) -> None:
        if self._save():
            await self._offer_equals(lambda: self.finish(""))

    async def action_save_and_go_on(self) -> None:
        """Save, and show the next task. One that was left empty is skipped."""
        is_skipped = self._work.source and not self._area.text.strip() and not self._loaded
        if is_skipped:
            self._go_on()
        elif self._save():
            await self._offer_equals(self._go_on)

    async def _offer_equals(self, then: Callable[[], None]) -> None:
        """Offer the saved text for the empty places that have the same original."""

        def closed(message: str | None) -> None:
            self._said = message or self._said
            self.call_later(then)

        if self._work.source and (batch := equals(self.session, self._work, self._area.text)):
            await self.app.push_screen(PreviewDialog(self.session, batch), closed)
        else:
            then()

    def _go_on(self) -> None:
        if task := go_to_next_task(self.session, self._work):
            self._load(task)
        else:
            self.finish(self._said or tr("There is no other task"))

    def action_copy_source(self) -> None:
        if self._work.source:
            self._area.retype(self._work.source.text)

    def action_take_match(self) -> None:
        """Take the best match or, if the text is one of them already, the next."""
        if wordings := self._wordings():
            taken = wordings.index(self._area.text) if self._area.text in wordings else -1
            self._area.retype(wordings[(taken + 1) % len(wordings)])

    def action_ask_model(self) -> None:
        if self._asking or not (unit := self.session.unit):
            return
        try:
            answer = ask_model(self.session, unit, replace(self._work, memory=self._matches or ()))
        except InputError as error:
            self.refuse(str(error))
            return
        self._asking = True
        self.refuse("")
        self._show_aids()
        task, typed = self._work, self._area.text
        self.when_ready(
            answer, partial(self._take_draft, task, typed), partial(self._take_draft, task, typed, None)
        )

    def action_slide(self, lines: int) -> None:
        self._source.slide(lines)
        self._aids.slide(lines)

    def _save(self) -> bool:
        """Return whether the text was saved. Saving it again overrules a rule's objection."""
        text, spot = self._area.text if self._work.source else "", self.session.spot
        if not (self.is_active and spot):
            return False
        try:
            self._said = save_translation(self.session, spot, self._work, text, text == self._objected_to)
        except ObjectionError as objection:
            self._objected_to = text
            self.refuse(tr("Not saved: {reason}. The same key again saves it as it is.", reason=objection))
        except InputError as error:
            self.refuse(tr("Not saved: {reason}", reason=error))
        else:
            self._area.drop_draft()
            return True
        return False

    def _load(self, task: Task) -> None:
        self._work, self._objected_to, self._drafted, self._asking = task, None, None, False
        self._area.show(task.translation or translation_so_far(task))
        self._area.read_only = task.source is None
        self._loaded, self._recalled = self._area.text, None
        left = self.session.queue.counts(self.session.unit)["task"]
        title = tr_count("{path}: {count} task left", "{path}: {count} tasks left", left, path=task.path)
        self.query_one("#frame").border_title = plain(title if left else task.path)
        self._area.border_title = plain(
            language_name(task.language) if task.source else tr("Saving removes this")
        )
        self._source.show_paragraphs(self._source_lines())
        self._matches = None if task.source and task.action != "copy" else ()
        if self._matches is None:
            self.look_up(partial(Corpus.matches, task=task), partial(self._take_matches, task))
        self.refuse("")
        self.keep_draft(self._area, task.id)
        self._show_neighbours()
        self._show_aids()
        self.set_focus(self._area)

    def _show_neighbours(self) -> None:
        page, spot = self.session.page, self.session.spot
        rows, at = (page.rows, spot.row) if page and spot else ((), 0)
        lines_of = row_lines if page and page.result.coverage.state == "translated" else lone_lines

        def draw(order: Sequence[Row], above: bool, _index: int, width: int, height: int) -> list[Text]:
            lines: list[Text] = []
            for row in order[: height // 2 + 1]:  # each takes two lines or more
                own = [Text.assemble(line, style="muted") for line in lines_of(row, width)]
                lines = [*own, Text(), *lines] if above else [*lines, Text(), *own]
            return ([Text()] * height + lines)[len(lines) :] if above else lines[:height]

        self._before.show(partial(draw, rows[:at][::-1], True), 1, 0, self._work.id)
        self._after.show(partial(draw, rows[at + 1 :], False), 1, 0, self._work.id)

    def _share_room(self) -> None:
        """Give the original its lines first, then the answer and the aids. The neighbours get the rest."""
        width, height = self.query_one("#frame").content_size
        if not width:
            return
        room = height - _REFUSAL_LINES * self.query_one("#refusal").display
        source = min(self._source.height_at(width), max(room - _LEAST_AREA - 1, 1))
        aids = self._aids.height_at(width)
        wanted = max(source, self._area.wrapped_document.height + 1) + 2
        area = max(min(wanted, room - source - min(aids, room // 4)), _LEAST_AREA)
        aids = max(min(aids, room - source - area), 0)
        self._source.styles.height, self._area.styles.height, self._aids.styles.height = source, area, aids
        for sheet in (self._before, self._after):
            sheet.display = room - source - area - aids > 1

    def refuse(self, message: str) -> None:
        super().refuse(message)
        self._share_room()

    def _source_lines(self) -> list[Text]:
        task, row = self._work, self.session.row
        lines = [task_summary(task, bool(row and row.fuzzy))]
        if source := task.source:
            lines[0].append_text(plain(f"  {source.path}:{source.line}", "muted"))
            lines += marked_lines(source.text, (), flows=source.kind not in VERBATIM_KINDS)
        elif (unit := self.session.unit) and (held := held_tasks(self.session, unit, task)):
            lines.append(plain(tr("The blocks inside it go too:"), "accent"))
            lines += [plain(unwrap(each.text), "struck") for each in held]
        return lines + task_change(task)

    def _take_matches(self, task: Task, matches: tuple[Match, ...]) -> None:
        if task is self._work:
            self._matches = matches
            exact = next((getattr(match, task.language) for match in matches if match.score == 1), None)
            if exact and not (self._area.text or self._area.history.undo_stack):
                self._area.retype(exact)
                self._recalled = self._area.text
            self._show_aids()

    def _take_draft(self, task: Task, typed: str, text: str | None) -> None:
        """Show what the model wrote. It replaces the text only if nothing was typed meanwhile."""
        if task is self._work:
            self._asking, self._drafted = False, text
            if text and self._area.text == typed:
                self._area.retype(text)
            self._show_aids()

    def _wordings(self) -> list[str]:
        matches = (getattr(match, self._work.language) for match in self._matches or ())
        return list(dict.fromkeys(filter(None, [self._drafted, *matches])))

    def _show_aids(self) -> None:
        task, lines = self._work, []
        page, spot = self.session.page, self.session.spot
        if task.source and task.source.kind == Kind.ROW and page and spot:
            # It shows the translation's own columns, and its words for them.
            for above in page.rows[spot.row - 1].side(task.language)[:1] if spot.row else ():
                text = plain(clip(unwrap(above.text), _LONGEST_ROW), "muted")
                lines.append(Text.assemble((f"{tr('row above')} ", "accent"), text))
        if task.terms:
            terms = "   ".join(f"{term.en} = {'、'.join(term.zh)}" for term in task.terms)
            lines.append(Text.assemble((f"{tr('glossary')} ", "accent"), plain(terms)))
        if self._asking and (server := self.session.plan.options.model):
            lines.append(plain(tr("Asking {model} at {url}…", model=server.model, url=server.url), "accent"))
        elif self._drafted:
            lines.append(Text.assemble((f"{tr('model')} ", "accent"), plain(unwrap(self._drafted))))
        if self._matches is None:
            lines.append(plain(tr("Reading the translation memory…"), "muted"))
        elif not self._matches and task.source and task.action != "copy":
            lines.append(plain(tr("The project has no translation of a similar text."), "muted"))
        for match in self._matches or ():
            lines.append(
                Text.assemble((f"{match.score:.0%} ", "accent"), plain(getattr(match, task.language)))
            )
            if match.score < 1 and task.source:
                for diff in change_lines(word_diff(getattr(match, other(task.language)), task.source.text)):
                    diff.stylize_before("muted")
                    lines.append(Text.assemble("    ", diff))
        self._aids.show_paragraphs(lines)
        self._share_room()
        self.query_one(KeyBar).refresh()
