"""Shows every place that a batch would change, and then changes them."""

import asyncio
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from reviewer.model import Failure
from reviewer.report.wording import message_of
from reviewer.session.batches import Batch, habits_among, run
from reviewer.session.pages import Item
from reviewer.session.session import Session
from reviewer.text.messages import language_name, tr, tr_count, tr_later
from reviewer.text.script import unwrap
from reviewer.tui.dialogs.base import MOVE_KEYS, Dialog
from reviewer.tui.lines import diff_lines, fit, plain, tail
from reviewer.tui.widgets.card import choice_line
from reviewer.tui.widgets.lists import Sheet


class PreviewDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", tr_later("accept these")),
        Binding("space", "leave_out", tr_later("leave one out")),
        *MOVE_KEYS,
    ]

    def __init__(self, session: Session, batch: Batch) -> None:
        super().__init__(session, "")
        self._batch, self._items = batch, batch.items
        self._left_out: set[int] = set()
        self._cursor = 0
        self._writing = False
        unchecked = len(session.plan.units) - len(session.store.pages)
        caveat = tr_count("({count} page not checked yet)", "({count} pages not checked yet)", unchecked)
        self._caveat = f" {caveat}" if unchecked else ""

    @property
    def _chosen(self) -> list[Item]:
        return [item for index, item in enumerate(self._items) if index not in self._left_out]

    def content(self) -> ComposeResult:
        yield Sheet()

    def on_mount(self) -> None:
        self._describe()
        self.action_move(0)

    def on_sheet_picked(self, event: Sheet.Picked) -> None:
        self._cursor = event.index
        self.action_leave_out()

    def action_move(self, steps: int) -> None:
        self._cursor = max(min(self._cursor + steps, len(self._items) - 1), 0)
        self.query_one(Sheet).show(self._draw, len(self._items), self._cursor)

    def action_leave_out(self) -> None:
        self._left_out ^= {self._cursor}
        self._describe()
        self.action_move(1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self._writing

    def action_accept(self) -> None:
        self._writing = True
        self.run_worker(self._accept())

    async def _accept(self) -> None:
        chosen, done, failures = self._chosen, 0, list[Failure]()
        for done, failure in run(self.session, replace(self._batch, items=chosen)) if chosen else ():
            failures += filter(None, [failure])
            self._retitle(f"{self._outcome(done, len(chosen))}…")
            await asyncio.sleep(0.001)  # lets the screen be drawn
        said = [self._outcome(done, len(chosen))]
        if failures:
            said.append(
                tr_count(
                    "{count} file refused, as {cause}",
                    "{count} files refused, as {cause}",
                    len(failures),
                    cause=failures[0],
                )
            )
        elif done < len(chosen) and self._batch.kind == "safe fixes":
            said.append(tr("the others went with them, or would break a link or the page's structure"))
        self.finish("; ".join(said))

    def _outcome(self, count: int, total: int) -> str:
        done = f"{count:,}"
        if self._batch.kind == "dismiss":
            return tr_count("Dismissed {count} finding", "Dismissed {count} findings", count)
        if self._batch.kind == "answer":
            return tr_count(
                "Filled {done} of {count} place", "Filled {done} of {count} places", total, done=done
            )
        return tr_count(
            "Fixed {done} of {count} finding", "Fixed {done} of {count} findings", total, done=done
        )

    def _describe(self) -> None:
        rules = {item.finding.rule for item in self._items}
        self._retitle(self._title() + self._caveat + (f": {rules.pop()}" if len(rules) == 1 else ""))

    def _title(self) -> str:
        batch, chosen = self._batch, self._chosen
        paths = {(item.offer(batch.right) or [item.finding.path])[0] for item in chosen}
        count, files = len(chosen), tr_count("{count} file", "{count} files", len(paths))
        if batch.kind == "dismiss":
            title = tr_count(
                "Dismiss {count} finding in {files}",
                "Dismiss {count} findings in {files}",
                count,
                files=files,
            )
            has_habit = habits_among(self.session, chosen)
            return tr("{title}, and the same habit on later pages", title=title) if has_habit else title
        if batch.kind == "answer":
            return tr_count(
                "Fill {count} place in {files}", "Fill {count} places in {files}", count, files=files
            )
        if batch.right:
            return tr_count(
                "The {language} is right: change {count} value in {files}",
                "The {language} is right: change {count} values in {files}",
                count,
                language=language_name(batch.right),
                files=files,
            )
        title = tr_count(
            "Accept {count} fix in {files}", "Accept {count} fixes in {files}", count, files=files
        )
        return title if self._items[0].is_safe else tr("{title} (unsafe)", title=title)

    def _retitle(self, title: str) -> None:
        self.query_one("#frame").border_title = plain(title)

    def _draw(self, index: int, width: int, _height: int) -> list[Text]:
        item, left_out = self._items[index], index in self._left_out
        place = plain(tail(self._place(item), width - 18), "accent")
        state = ("[ ] ", "muted") if left_out else ("[x] ", "good")
        is_unsafe = self._batch.kind == "fix" and not item.is_safe
        mark = plain(f"  {tr('unsafe')}" if is_unsafe else "", "warning")
        head = Text.assemble(state, place, mark, style="chosen" if index == self._cursor else "")
        lines = self._change(item, width - 4)
        return [head, *(Text.assemble("    ", Text(line.plain) if left_out else line) for line in lines)]

    def _place(self, item: Item) -> str:
        """Return what will be written. A missing translation has no line yet."""
        if task := item.task:
            return f"{task.path}:{task.line}" if task.line else task.path
        path, fix = item.offer(self._batch.right) or (item.finding.path, None)
        return f"{path}:{fix.edits[0].line if fix and self._batch.right else item.finding.line}"

    def _change(self, item: Item, width: int) -> list[Text]:
        batch, finding = self._batch, item.finding
        if item.task:
            answer = plain(unwrap(batch.answer_to(item.task)), "new")
            lines = [plain(unwrap(item.task.text), "muted"), Text.assemble(("+ ", "good"), answer)]
        elif batch.kind == "dismiss":
            lines = [plain(message_of(finding))]
        elif batch.right:
            lines = [choice_line(choice) for choice in finding.choices if choice.language != batch.right]
            lines.append(plain(finding.excerpt.strip(), "muted"))
        else:
            return diff_lines(item.lines, item.fixed_lines(), width)
        return [fit(line, width) for line in lines]
