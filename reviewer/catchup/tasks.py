"""Chooses the slots that need work, and describes each as a task."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from glossary import Glossary
from glossary.scripts import Script
from reviewer.catchup.carrying import Carrier
from reviewer.catchup.direction import Direction
from reviewer.catchup.slots import Slot, Translation, needs_no_translator
from reviewer.engine.pipeline import Checker
from reviewer.history import PairHistory
from reviewer.model import LANGUAGES, Block, Finding, Kind, Language, Link, RunKind, WordDiff, other
from reviewer.model.wording import Text, say
from reviewer.rules.drift.gaps import switches_language
from reviewer.text.diff import word_diff
from reviewer.text.script import find_han

Action = Literal["translate", "update", "copy", "remove", "review"]

_MISSING = "drift/missing"
_FAMILIES = ("drift", "history", "meaning")
# No new wording fixes these.
_OF_LAYOUT = ("drift/order", "drift/structure", "drift/front-matter", "drift/anchor")
_REVIEW = "r"


class SourceText(Struct, frozen=True, gc=False):
    path: str
    line: int
    end_line: int
    kind: str
    text: str


class TermUse(Struct, frozen=True, gc=False):
    en: str
    zh: tuple[str, ...]


class Match(Struct, frozen=True, gc=False):
    """An earlier translation. A `score` of 1 means the same source text."""

    en: str
    zh: str
    score: float


class Task(Struct, frozen=True, gc=False):
    """One block's work, as a work order holds it. `path` is the file to write, in `language`."""

    id: str
    action: Action
    language: Language
    path: str
    source: SourceText | None
    current: str | None
    change: WordDiff | None = None  # of the source; a work order holds it as text
    terms: tuple[TermUse, ...] = ()
    memory: tuple[Match, ...] = ()
    translation: str | None = None
    remark: str | None = None
    line: int | None = None  # of `current`
    reasons: tuple[Text, ...] = ()
    script: Script = "simplified"  # of the Chinese side

    @property
    def text(self) -> str:
        """What it is about: the source, or the block to remove."""
        return self.source.text if self.source else self.current or ""

    @property
    def slot_id(self) -> str:
        return self.id.removeprefix(_REVIEW)


@dataclass(frozen=True)
class Wanted:
    """Which tasks to offer. With `new_pages`, pages that have no counterpart get tasks too."""

    to: Language | None = None
    new_pages: bool = False
    review: bool = False


def find_tasks(
    history: PairHistory, findings: Sequence[Finding], checker: Checker, wanted: Wanted
) -> list[Task]:
    """Return a pair's tasks in reading order, without their `memory`. `findings` are the open ones."""
    pair, direction = history.pair, Direction(history, wanted.to)
    given = wanted.to or (other(pair.original) if pair.original else None)
    tasks: list[Task] = []
    for language in (given,) if given else LANGUAGES[::-1]:
        translation = Translation.of(pair, language, checker.workspace, wanted.new_pages)
        if translation and (translation.page or wanted.new_pages):
            chooser = _Chooser(translation, findings, direction, checker)
            tasks += chooser.reviews() if wanted.review else chooser.tasks()
    return tasks


def task_for(translation: Translation, slot: Slot, glossary: Glossary) -> Task:
    """Return the plainest task for a slot: one with no finding behind it, and nothing filled in."""
    source, current = slot.source, slot.current
    action: Action = "remove" if not source else "update" if current else "translate"
    text = None
    if source:
        text = SourceText(source.source.path, source.line, source.end_line, source.kind.value, source.text)
    return Task(
        slot.id,
        action,
        translation.language,
        translation.path,
        text,
        current.text if current else None,
        terms=_terms(source, glossary.for_script(translation.pair.script)) if source else (),
        line=current.line if current else None,
        script=translation.pair.script,
    )


def _terms(source: Block, glossary: Glossary) -> tuple[TermUse, ...]:
    terms = dict.fromkeys(match.pattern.term for match in glossary.find(source.prose, source.language))
    both = (term for term in terms if term.zh and term.approved("en"))
    return tuple(TermUse(term.approved("en")[0], term.zh) for term in both)


class _Chooser:
    def __init__(
        self, translation: Translation, findings: Sequence[Finding], direction: Direction, checker: Checker
    ) -> None:
        self._translation, self._direction, self._checker = translation, direction, checker
        self._language, links = translation.language, translation.pair.links
        self._carrier = Carrier(translation, checker.workspace)
        self._gaps: dict[Language, list[tuple[int, int]]] = {"en": [], "zh": []}
        self._about: dict[Link, list[Finding]] = defaultdict(list)
        for finding in findings:
            if finding.rule == _MISSING:
                for side, place in zip(LANGUAGES, (finding.en, finding.zh), strict=True):
                    self._gaps[side] += [(place.line, place.end_line)] if place else []
            elif finding.link_index is not None and self._asks_for_wording(finding):
                self._about[links[finding.link_index]].append(finding)
        for gaps in self._gaps.values():
            gaps.sort()

    def _asks_for_wording(self, finding: Finding) -> bool:
        if finding.family not in _FAMILIES or finding.rule in _OF_LAYOUT:
            return False
        if finding.change and finding.change.language:
            return finding.change.language != self._language
        if finding.rule == "drift/untranslated":  # it points at the side that is behind
            side = finding.en if self._language == "en" else finding.zh
            return bool(side and side.path == finding.path and side.line <= finding.line <= side.end_line)
        return self._direction.original != self._language

    def reviews(self) -> Iterator[Task]:
        for slot in self._translation.slots if self._direction.original != self._language else ():
            if slot.source and slot.current and not needs_no_translator(slot.source):
                yield self._task(slot, id=_REVIEW + slot.id, action="review")

    def tasks(self) -> Iterator[Task]:
        slots = self._translation.slots
        lone = self._lone_slots(slots)
        for slot in slots:
            findings = self._about.get(slot.link, [])
            if slot.source and slot.current and slot.source.text == slot.current.text:
                findings = [] if needs_no_translator(slot.source) else findings
            if slot.block.text.strip() and (slot.id in lone or findings or slot.link.fuzzy):
                yield self._described(slot, findings)

    def _lone_slots(self, slots: list[Slot]) -> set[str]:
        """Return the ids of the slots with one side that are to be filled or emptied."""
        if not self._translation.page or self._translation.pair.unit.kind == "catalogue":
            return {slot.id for slot in slots if not slot.current}
        chosen: list[Slot] = []
        for side in LANGUAGES:
            own = [slot for slot in slots if slot.link.side(side)]
            own.sort(key=lambda slot: slot.link.side(side)[0].span)
            for is_lone, group in groupby(own, key=lambda slot: not (slot.link.en and slot.link.zh)):
                run = [slot for slot in group if is_lone and not switches_language(slot.block)]
                if any(self._in_a_gap(slot.block) for slot in run):
                    chosen += [s for s in run if self._direction.is_left_over(s.block) == (not s.source)]
        return {slot.id for slot in (*chosen, *_definitions(slots, [*chosen, *self._outdated(slots)]))}

    def _outdated(self, slots: list[Slot]) -> Iterator[Slot]:
        return (slot for slot in slots if slot.link in self._about)

    def _in_a_gap(self, block: Block) -> bool:
        gaps = self._gaps[block.language]
        at = bisect_right(gaps, block.line, key=lambda gap: gap[0])
        return bool(at) and block.line <= gaps[at - 1][1]

    def _described(self, slot: Slot, findings: Sequence[Finding]) -> Task:
        source, current, message = slot.source, slot.current, slot.link.message
        change = next((finding.change for finding in findings if finding.change), None)
        if source and message and message.previous:
            change = word_diff(message.previous, source.text)
        reasons = [finding.text for finding in findings]
        if slot.link.en and slot.link.zh and not (source and current):
            reasons.insert(
                0, say("the languages divide this text differently: answer the tasks beside it too")
            )
        described = {"change": change if current else None, "reasons": tuple(reasons)}
        # What a translator has written is replaced only on evidence that the original moved on.
        replaceable = not current or (
            change and bool(find_han(current.text)) <= bool(find_han(slot.block.text))
        )
        if source and replaceable and (needs_no_translator(source) or switches_language(source)):
            copy = self._carrier.copy(source)
            return self._task(slot, action="copy" if copy else "translate", translation=copy, **described)
        return self._task(slot, **described)

    def _task(self, slot: Slot, **fields: object) -> Task:
        return replace(task_for(self._translation, slot, self._checker.glossary), **fields)


def _definitions(slots: Sequence[Slot], chosen: Sequence[Slot]) -> Iterator[Slot]:
    """Yield the slots of the link definitions that the chosen texts use, and that the translation lacks."""
    used = {
        slot.source.text_of(run).casefold()
        for slot in chosen
        if slot.source
        for run in slot.source.runs
        if run.role == "link" and run.kind is not RunKind.URL
    }
    for slot in slots:
        block = slot.source
        is_lacking = block and block.kind is Kind.TARGET and block.runs and not slot.current
        if block and is_lacking and block.text_of(block.runs[0]).casefold() in used:
            yield slot
