"""Chooses the slots that need work, and describes each as a task."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from typing import TYPE_CHECKING, Literal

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
from reviewer.model.links import CERTAIN, LIKELY
from reviewer.model.wording import LANGUAGE_WORDS, Text, say
from reviewer.project.pages_kind import is_generated
from reviewer.rules.drift.gaps import switches_language
from reviewer.rules.drift.untranslated import left_in_the_original
from reviewer.text.diff import word_diff
from reviewer.text.script import find_han, unwrap
from reviewer.text.words import likeness, same_wording, wording_key, words

if TYPE_CHECKING:
    from reviewer.engine.since import Since

Action = Literal["translate", "update", "copy", "remove", "review"]

_MISSING = "drift/missing"
_FAMILIES = ("drift", "history", "meaning")
# No new wording fixes these.
_OF_LAYOUT = (
    "drift/order",
    "drift/structure",
    "drift/front-matter",
    "drift/anchor",
    "drift/catalogue",
    "drift/key",
)
_OF_TARGETS = ("drift/dead-link", "drift/reference", "drift/url", "drift/wrong-language")
_UNTRANSLATED = "drift/untranslated"
_LONGEST_NEIGHBOUR = 300  # characters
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


class OtherPlace(Struct, frozen=True, gc=False):
    """A task with the same source text, for which another one stands."""

    id: str
    path: str
    source_path: str
    source_line: int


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
    section: str | None = None  # the heading that the text stands under
    before: str | None = None  # the texts around it, in the same language
    after: str | None = None
    context: str | None = None  # a msgctxt
    also: tuple[OtherPlace, ...] = ()  # where its answer is written too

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
    changed_since: "Since | None" = None  # also what was reworded since then, and not translated anew


def find_tasks(
    history: PairHistory, findings: Sequence[Finding], checker: Checker, wanted: Wanted
) -> list[Task]:
    """Return a pair's tasks in reading order, without their `memory`. `findings` are the open ones."""
    pair, direction = history.pair, Direction(history, wanted.to)
    # The next run of the program that wrote the page would undo the work.
    if any(is_generated(checker.workspace, path) for path in pair.unit.paths):
        return []
    given = wanted.to or (other(pair.original) if pair.original else None)
    tasks: list[Task] = []
    for language in (given,) if given else LANGUAGES[::-1]:
        translation = Translation.of(pair, language, checker.workspace, wanted.new_pages)
        if translation and (translation.page or wanted.new_pages):
            chooser = _Chooser(translation, findings, direction, checker, wanted.changed_since)
            tasks += with_surroundings(translation, chooser.reviews() if wanted.review else chooser.tasks())
    return tasks


def task_for(translation: Translation, slot: Slot, glossary: Glossary) -> Task:
    """Return the plainest task for a slot: one with no finding behind it, and nothing filled in."""
    source, message = slot.source, slot.link.message
    current = slot.current or (message.earlier if message else None)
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
        context=message.context if message else None,
    )


def with_surroundings(translation: Translation, tasks: Iterable[Task]) -> Iterator[Task]:
    """Yield the tasks, each with the heading that its text stands under, and the texts around it."""
    if not (tasks := list(tasks)):
        return
    slots, around = {slot.id: slot for slot in translation.slots}, {}
    for side in LANGUAGES:
        blocks = [
            block
            for link in translation.pair.links
            if not link.gone
            for block in link.side(side)
            if block.text
        ]
        if translation.pair.unit.kind == "pages":
            blocks.sort(key=lambda block: block.span)
        section: Block | None = None
        for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
            around[block] = section, before, after
            section = (
                block if block.kind is Kind.HEADING or block.text in translation.pair.headings else section
            )
    for task in tasks:
        section, before, after = around.get(slots[task.slot_id].block, (None, None, None))
        yield replace(
            task,
            section=unwrap(section.text) if section else None,
            before=unwrap(before.text)[-_LONGEST_NEIGHBOUR:] if before else None,
            after=unwrap(after.text)[:_LONGEST_NEIGHBOUR] if after else None,
        )


def _terms(source: Block, glossary: Glossary) -> tuple[TermUse, ...]:
    terms = dict.fromkeys(match.pattern.term for match in glossary.find(source.prose, source.language))
    both = (term for term in terms if term.zh and term.approved("en"))
    return tuple(TermUse(term.approved("en")[0], term.zh) for term in both)


class _Chooser:
    def __init__(
        self,
        translation: Translation,
        findings: Sequence[Finding],
        direction: Direction,
        checker: Checker,
        changed_since: "Since | None",
    ) -> None:
        self._translation, self._direction, self._checker = translation, direction, checker
        self._language, links = translation.language, translation.pair.links
        self._carrier = Carrier(translation, checker.workspace)
        self._findings, self._changed_since = findings, changed_since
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
        if finding.rule == _UNTRANSLATED:  # it points at the side that is behind
            side = finding.en if self._language == "en" else finding.zh
            return bool(side and side.path == finding.path and side.line <= finding.line <= side.end_line)
        return self._direction.original != self._language

    def reviews(self) -> Iterator[Task]:
        for slot in self._translation.slots if self._direction.original != self._language else ():
            if slot.source and slot.current and not (needs_no_translator(slot.source) or slot.link.gone):
                yield self._task(slot, id=_REVIEW + slot.id, action="review")

    def tasks(self) -> Iterator[Task]:
        slots = self._translation.slots
        lone = self._lone_slots(slots)
        for slot in slots:
            findings = self._about.get(slot.link, [])
            if slot.source and slot.current and slot.source.text == slot.current.text:
                findings = [] if needs_no_translator(slot.source) else findings
            if slot.link.gone or not slot.block.text.strip():
                continue
            if self._is_untranslated(slot):
                reason = say("it is still in {language}", language=LANGUAGE_WORDS[other(self._language)])
                yield self._task(slot, action="translate", reasons=(reason,))
            elif (
                slot.id in lone
                or slot.link.fuzzy
                or slot in self._reworded
                or (findings and self._may_change(slot))
            ):
                yield self._described(slot, findings)

    def _is_untranslated(self, slot: Slot) -> bool:
        return bool(
            slot.source and slot.current in self._untranslated and not needs_no_translator(slot.source)
        )

    @cached_property
    def _untranslated(self) -> set[Block | None]:
        """The blocks that are still in the original's language, unless a reviewer has accepted that."""
        translation = self._translation
        reported = {
            each.line
            for each in self._findings
            if each.rule == _UNTRANSLATED and each.path == translation.path
        }
        runs = left_in_the_original(translation.pair, self._language) if reported else []
        ours = (run for run in runs if any(run[0].line <= line <= run[-1].end_line for line in reported))
        return {block for run in ours for block in run if not switches_language(block)}

    def _may_change(self, slot: Slot) -> bool:
        """Return False for a part of a translation that has no original, unless the original lost it."""
        return (
            bool(slot.source) or self._direction.is_left_over(slot.link, slot.block) or self._is_divided(slot)
        )

    def _is_divided(self, slot: Slot) -> bool:
        """Return whether a block is known to be the rest of a translation, and not a translator's addition.

        Either the original has changed, or one of its names or numbers is in this part alone.
        """
        link = slot.link
        if any(finding.change for finding in self._about.get(link, ())):
            return link.confidence >= CERTAIN
        source, rest = (
            {word for block in link.side(side) if block is not slot.current for word in words(block.text)}
            for side in (other(self._language), self._language)
        )
        return link.confidence >= LIKELY and not (source - rest).isdisjoint(words(slot.block.text))

    @cached_property
    def _reworded(self) -> dict[Slot, WordDiff]:
        """What was changed in each source since `changed_since`, where its translation has not changed."""
        translation, side = self._translation, other(self._language)
        if not (self._changed_since and translation.page and self._direction.original == side):
            return {}
        old = self._changed_since.old_pair(translation.pair.unit)
        sources: dict[str, list[str]] = defaultdict(list)
        for slot in Translation(old, self._language, "").slots if old and old.side(side) else ():
            if slot.source and slot.current:
                sources[wording_key(slot.current.text)].append(slot.source.text)
        # A text that stood there before was not reworded. Its neighbour was deleted, and its link is wrong.
        known = Counter(text for texts in sources.values() for text in texts)
        today = Counter(slot.source.text for slot in translation.slots if slot.source)
        return {
            slot: word_diff(max(was, key=partial(likeness, slot.source.text)), slot.source.text)
            for slot in translation.slots
            if slot.source and slot.current and (was := sources.get(wording_key(slot.current.text)))
            if today[slot.source.text] > known[slot.source.text]
            if not any(same_wording(text, slot.source.text) for text in was)
        }

    def _lone_slots(self, slots: list[Slot]) -> set[str]:
        """Return the ids of the slots with one side that are to be filled or emptied."""
        if not self._translation.page or self._translation.pair.unit.kind == "catalogue":
            return {slot.id for slot in slots if not slot.current}
        if self._translation.pair.is_keyed:
            return {slot.id for slot in slots if not (slot.source and slot.current) and self._is_work(slot)}
        chosen: list[Slot] = []
        for side in LANGUAGES:
            own = [slot for slot in slots if slot.link.side(side)]
            own.sort(key=lambda slot: slot.link.side(side)[0].span)
            for is_lone, group in groupby(own, key=lambda slot: not (slot.link.en and slot.link.zh)):
                run = [slot for slot in group if is_lone and not switches_language(slot.block)]
                if any(self._in_a_gap(slot.block) for slot in run):
                    chosen += filter(self._is_work, run)
        return {slot.id for slot in (*chosen, *_definitions(slots, [*chosen, *self._outdated(slots)]))}

    def _is_work(self, slot: Slot) -> bool:
        is_work = self._direction.is_lacking if slot.source else self._direction.is_left_over
        return is_work(slot.link, slot.block)

    def _outdated(self, slots: list[Slot]) -> Iterator[Slot]:
        return (slot for slot in slots if slot.link in self._about)

    def _in_a_gap(self, block: Block) -> bool:
        gaps = self._gaps[block.language]
        at = bisect_right(gaps, block.line, key=lambda gap: gap[0])
        return bool(at) and block.line <= gaps[at - 1][1]

    def _described(self, slot: Slot, findings: Sequence[Finding]) -> Task:
        source, current, message = slot.source, slot.current, slot.link.message
        change = self._reworded.get(slot) or next((each.change for each in findings if each.change), None)
        if source and message and message.previous:
            change = word_diff(message.previous, source.text)
        reasons = [*(finding.text for finding in findings), *self._other_pages(slot, findings)] or [
            self._reason(slot)
        ]
        if slot.link.en and slot.link.zh and not (source and current):
            reasons.insert(
                0, say("the languages divide this text differently: answer the tasks beside it too")
            )
        described = {
            "change": change if current or (message and message.earlier) else None,
            "reasons": tuple(reasons),
        }
        # What a translator has written is replaced only on evidence that the original moved on.
        replaceable = not current or (
            change and bool(find_han(current.text)) <= bool(find_han(slot.block.text))
        )
        if source and replaceable and (needs_no_translator(source) or switches_language(source)):
            copy = self._carrier.copy(source)
            return self._task(slot, action="copy" if copy else "translate", translation=copy, **described)
        return self._task(slot, **described)

    def _reason(self, slot: Slot) -> Text:
        """Return why a slot is a task, where no finding is about it."""
        language, link = LANGUAGE_WORDS[self._language], slot.link
        if not slot.source:
            return say("the original had this text, and no longer has it")
        if slot.current:
            return (
                say("the entry is fuzzy")
                if link.fuzzy
                else say("the original was reworded, and the translation was not")
            )
        if not link.message:
            page = self._translation.page
            return (
                say("the {language} page lacks it", language=language)
                if page
                else say("the page has no translation")
            )
        if self._translation.pair.unit.kind == "strings":
            return say("the {language} file has no text for this key", language=language)
        if link.message.earlier:
            return say("the catalogue has an older wording of it")
        return say("the catalogue lacks it") if link.absent else say("the entry has no translation")

    def _other_pages(self, slot: Slot, findings: Sequence[Finding]) -> Iterator[Text]:
        """Yield a reason for each other page that lacks a place which the source links to."""
        if slot.source and any(finding.rule in _OF_TARGETS for finding in findings):
            for page in self._carrier.pages_lacking_targets(slot.source):
                yield say("the cause is in {page}, which lacks the place that this text links to", page=page)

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
