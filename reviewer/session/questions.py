"""Questions about the whole project, which a process of their own answers, since it must read every page."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from reviewer.catchup.memory import MOST_MATCHES, Memory, Segment, named_segments, segments_of
from reviewer.catchup.tasks import Match, Task
from reviewer.catchup.todo import with_memory
from reviewer.engine.load import load_pair
from reviewer.engine.plan import Plan
from reviewer.model import Failure, InputError, ThirdLanguageError, Unit
from reviewer.project.files import Stamps, stamp
from reviewer.project.pairing import find_units
from reviewer.session.background import Background
from reviewer.session.pages import Row
from reviewer.session.search import MOST_USES, Occurrence, uses_in
from reviewer.session.tally import Rendering, tally

if TYPE_CHECKING:
    from reviewer.model.findings import Conflict

T = TypeVar("T")


class _Page(NamedTuple):
    stamps: Stamps
    rows: tuple[Row, ...]
    segments: list[Segment]


class Concordance(NamedTuple):
    uses: list[Occurrence]
    renderings: list[Rendering]


class Corpus:
    """All pages of the project, whichever the session is about. Changed files are read again."""

    def __init__(self, plan: Plan) -> None:
        workspace = plan.workspace
        named = find_units(workspace, plan.paths, plan.options.pair_two).units
        units = dict.fromkeys([*named, *find_units(workspace, [workspace.root]).units])
        self._plan = replace(plan, units=[unit for unit in units if unit.en and unit.zh])
        self._pages: dict[Unit, _Page] = {}
        self._memory: Memory | None = None
        self._remembered: dict[Unit, _Page] = {}  # the pages as they were when the memory was made

    def concordance(self, phrase: str) -> Concordance:
        """Return a phrase's first uses, and how it is translated in them."""
        pages = self._current_pages()
        uses = uses_in(((unit, page.rows) for unit, page in pages.items()), phrase, MOST_USES)
        rows = [row for page in pages.values() for row in page.rows]
        return Concordance(uses, tally(phrase, [use.row for use in uses], rows))

    def matches(self, task: Task) -> tuple[Match, ...]:
        """Return the memory's matches for a task. What was saved a moment ago is among them."""
        pages = self._current_pages()
        if not self._memory:
            own = [segment for page in pages.values() for segment in page.segments]
            self._memory, self._remembered = (
                Memory([*own, *named_segments(self._plan.workspace)]),
                dict(pages),
            )
        changed = [
            (page, self._remembered[unit])
            for unit, page in pages.items()
            if page is not self._remembered[unit]
        ]
        now = {segment for page, _ in changed for segment in page.segments}
        then = {segment for _, page in changed for segment in page.segments}
        recent = Memory(sorted(now - then))
        new, old = (with_memory([task], memory)[0].memory for memory in (recent, self._memory))
        found = dict.fromkeys([*new, *(match for match in old if (match.en, match.zh) not in then - now)])
        return tuple(sorted(found, key=lambda match: -match.score)[:MOST_MATCHES])

    def suggestions(self) -> "list[Conflict]":
        """Return the terms that are translated in several ways, as `glossary suggest` does."""
        from reviewer.engine.suggest import find_suggestions

        return find_suggestions(self._plan).conflicts

    def _current_pages(self) -> dict[Unit, _Page]:
        self._plan.workspace.files.refresh()
        for unit in self._plan.units:
            stamps = stamp(unit.paths)
            if unit not in self._pages or self._pages[unit].stamps != stamps:
                self._pages[unit] = self._read(unit, stamps)
        return self._pages

    def _read(self, unit: Unit, stamps: Stamps) -> _Page:
        try:
            pair = load_pair(unit, self._plan.workspace)
        except (InputError, ThirdLanguageError):
            return _Page(stamps, (), [])  # a check of that page says why
        return _Page(stamps, tuple(map(Row.of, pair.links)), segments_of(pair))


_Question = tuple[int, Callable[[Corpus], Any]]
_Reply = tuple[int, Any]


@dataclass
class Pending(Generic[T]):
    """The result of work in the background. Until that is done, it has no `value` and no `failure`."""

    value: T | None = None
    failure: Failure | None = None

    @property
    def ready(self) -> bool:
        return self.value is not None or self.failure is not None


class Questions:
    """Only the newest question is answered. The process starts with the first one."""

    def __init__(self, plan: Plan) -> None:
        self._plan = replace(plan, units=[], since=None, left_out={}, prepared={})
        self._background: Background[_Question, _Reply] | None = None
        self._asked = 0
        self._answer: Pending[Any] = Pending()

    def ask(self, question: Callable[[Corpus], T]) -> Pending[T]:
        """Return the place where the answer will be. The question must pickle."""
        self._background = self._background or Background(partial(_answer_questions, self._plan))
        self._asked += 1
        self._answer = Pending()
        self._background.ask((self._asked, question))
        return self._answer

    def prepare_memory(self, task: Task) -> None:
        """Start reading the project, so that the first task need not wait for its matches."""
        if not self._asked:
            self.ask(partial(Corpus.matches, task=task))

    def poll(self, wait: float = 0) -> None:
        while self._background and not self._answer.ready and (reply := self._background.take(wait)):
            if isinstance(reply, Failure):
                self._answer.failure = reply
                self.close()
            elif reply[0] == self._asked:
                self._answer.value = reply[1]

    def close(self) -> None:
        if self._background:
            self._background.close()
        self._background = None


def _answer_questions(plan: Plan, waiting: SimpleQueue[_Question], send: Callable[[_Reply], None]) -> None:
    if hasattr(os, "nice"):
        os.nice(2)  # keys come first
    project = Corpus(plan)
    while True:
        number, question = waiting.get()
        if waiting.empty():
            send((number, question(project)))
