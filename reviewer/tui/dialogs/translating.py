"""Answers tasks one after another, with the original, its change, the terms and the memory in view."""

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
from reviewer.session.questions import Project
from reviewer.session.session import Session
from reviewer.session.translating import ObjectionError, ask_model, go_to_next_task, save_translation
from reviewer.text.diff import word_diff
from reviewer.text.messages import language_name, tr, tr_count, tr_later
from reviewer.text.script import unwrap
from reviewer.tui.dialogs.base import Area, TypingDialog
from reviewer.tui.lines import coloured_diff, marked_lines, plain
from reviewer.tui.widgets.bars import KeyBar
from reviewer.tui.widgets.card import task_change, task_summary
from reviewer.tui.widgets.lists import Paragraphs

_LONGEST_ROW = 60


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
        self._loaded, self._said = "", ""
        self._objected_to: str | None = None

    def content(self) -> ComposeResult:
        yield from (self._source, self._area, self._aids)

    def on_mount(self) -> None:
        self._load(self._work)

    def offers(self, action: str) -> bool:
        has_source = self._work.source is not None
        return {
            "copy_source": has_source,
            "take_match": bool(self._wordings()),
            "ask_model": has_source and self.session.plan.options.model is not None,
        }.get(action, True)

    def unsaved(self) -> object:
        return self._area.text if self._area.text != self._loaded else None

    def finish(self, message: str) -> None:
        super().finish(message or self._said)

    def action_save(self) -> None:
        if self._save():
            self.finish("")

    def action_save_and_go_on(self) -> None:
        """Save, and show the next task. One that was left empty is skipped."""
        is_skipped = self._work.source and not self._area.text.strip() and not self._loaded
        if not (is_skipped or self._save()):
            return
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
            return True
        return False

    def _load(self, task: Task) -> None:
        self._work, self._objected_to, self._drafted, self._asking = task, None, None, False
        self._area.show(task.translation or task.current or "")
        self._area.read_only = task.source is None
        self._loaded = self._area.text
        left = self.session.queue.counts(self.session.unit)["task"]
        title = tr_count("{path}: {count} task left", "{path}: {count} tasks left", left, path=task.path)
        self.query_one("#frame").border_title = plain(title if left else task.path)
        self._area.border_title = plain(
            language_name(task.language) if task.source else tr("Saving removes this")
        )
        self._source.show_paragraphs(self._source_lines())
        self._matches = None if task.source and task.action != "copy" else ()
        if self._matches is None:
            self.look_up(partial(Project.matches, task=task), partial(self._take_matches, task))
        self.refuse("")
        self._show_aids()
        self.set_focus(self._area)

    def _source_lines(self) -> list[Text]:
        task, row = self._work, self.session.row
        lines = [task_summary(task, bool(row and row.fuzzy))]
        if source := task.source:
            lines[0].append_text(plain(f"  {source.path}:{source.line}", "muted"))
            lines += marked_lines(source.text, (), flows=source.kind not in VERBATIM_KINDS)
        return lines + task_change(task)

    def _take_matches(self, task: Task, matches: tuple[Match, ...]) -> None:
        if task is self._work:
            self._matches = matches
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
                diff = coloured_diff(word_diff(getattr(match, other(task.language)), task.source.text))
                diff.stylize_before("muted")
                lines.append(Text.assemble("    ", diff))
        self._aids.show_paragraphs(lines)
        self.query_one(KeyBar).refresh()
