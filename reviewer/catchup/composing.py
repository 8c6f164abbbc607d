"""Makes a translation's new bytes from answers, in memory. Each step is tried on the parser."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from html import unescape
from itertools import groupby, islice
from typing import NamedTuple, TypeVar

from reviewer.catchup.carrying import Carrier
from reviewer.catchup.catalogues import compose_catalogue
from reviewer.catchup.slots import Composed, Slot, Translation
from reviewer.catchup.string_files import compose_strings
from reviewer.engine.fingerprint import letters_and_digits
from reviewer.engine.load import read_both
from reviewer.fixes import apart, file_fix, place_text, splice
from reviewer.formats import read_page
from reviewer.formats.edit import WithheldError
from reviewer.formats.page_lines import PageLines
from reviewer.formats.page_style import renumbered
from reviewer.formats.transplant import Patch, Transplant, removals, split_for_removal
from reviewer.model import LANGUAGES, Block, Document, Fix, InputError, Kind, Link, Pair, Source, other
from reviewer.model.wording import Text, say, verbatim
from reviewer.project.decoding import decode_source
from reviewer.project.workspace import Workspace
from reviewer.rules.drift.gaps import switches_language

T = TypeVar("T")
Answers = Mapping[Slot, str]
_Texts = dict[int, tuple[Slot, str]]  # by the index of their blocks
_Expected = tuple[Block, Kind, int, str | None]  # a stem, with its kind, depth and text, unless it is new

_MOST_TRIES = 16
RESHAPES = say("it would change the page's structure: write one block, with no bullet, blank line or border")
_NO_PLACE = say("no place was found for it that keeps the page's structure; add it in an editor")
_CANNOT_GO = say("it cannot be removed without changing the rest of the page; remove it in an editor")


def compose(translation: Translation, answers: Answers, data: bytes, workspace: Workspace) -> Composed:
    """Return the file with the answers in it. `data` is the file now, or the original's for a new page."""
    if translation.pair.unit.kind == "catalogue":
        return compose_catalogue(translation, answers, data, workspace)
    if translation.pair.unit.kind == "strings":
        return compose_strings(translation, answers, data, workspace)
    return _PageComposer(translation, answers, workspace).compose(data)


def _first_that_work(
    kept: list[T], offered: Sequence[Sequence[T]], works: Callable[[list[T]], bool]
) -> list[T]:
    """Return `kept`, and of each offer the first choice that works with them. Few trials, if few fail."""
    if not offered or works(trial := kept + [choices[0] for choices in offered]):
        return trial if offered else kept
    if len(offered) == 1:
        return next((trial for choice in offered[0][1:] if works(trial := [*kept, choice])), kept)
    half = len(offered) // 2
    return _first_that_work(_first_that_work(kept, offered[:half], works), offered[half:], works)


def _wording(text: str) -> str:
    return letters_and_digits(unescape(text))


class _Draft(NamedTuple):
    """`stems` gives each block the one that it comes from: in the translation as it was, or the original."""

    data: bytes
    page: Document
    stems: list[Block]


class _PageComposer:
    def __init__(self, translation: Translation, answers: Answers, workspace: Workspace) -> None:
        self._translation, self._answers, self._workspace = translation, answers, workspace
        self._site, self._carrier = workspace.site_of(translation.path), Carrier(translation, workspace)
        self._original = PageLines(translation.original, translation.shares_its_file)
        self._counterparts = {s.source: s.current for s in translation.slots if s.source and s.current}
        self._refused: dict[Slot, Text] = {}

    def compose(self, data: bytes) -> Composed:
        if page := self._translation.page:
            draft = self._without_the_removed(
                self._with_the_added(_Draft(data, page, list(page.blocks)), page)
            )
            stemming = zip(draft.page.blocks, draft.stems, strict=True)
            was = {new: old for new, old in stemming if old.language == page.language}
            draft = (
                self._patched(draft, [Patch(list(renumbered(page.blocks, draft.page.blocks, was)))]) or draft
            )
        else:
            draft = _Draft(data, self._read(data), list(self._original.blocks))
            if len(draft.page.blocks) != len(draft.stems):
                raise InputError(
                    "the original would be read differently in this place", self._translation.path
                )
            settings = file_fix(draft.page.source, list(self._carrier.language_settings(draft.page)))
            draft = self._edited(draft, [settings], draft.stems) or draft
        if not self._refused:
            draft = self._filled(draft)
        blocks = dict(zip(draft.stems, draft.page.blocks, strict=True))
        stems = {slot: slot.current or slot.block for slot in self._answers}
        written = {slot: blocks[stem] for slot, stem in stems.items() if stem in blocks}
        return Composed(draft.data, self._pair(draft.page, blocks), written, self._refused)

    def _source(self, data: bytes) -> Source:
        return replace(decode_source(self._translation.path, data), site=self._site)

    def _read(self, data: bytes) -> Document:
        if not self._translation.shares_its_file:
            return read_page(self._source(data), self._translation.language)
        page = read_both(self._source(data))[LANGUAGES.index(self._translation.language)]
        if not page:
            raise InputError("the headings of its languages would be lost", self._translation.path)
        return page

    def _edited(self, draft: _Draft, fixes: Iterable[Fix | None], stems: list[Block]) -> _Draft | None:
        """Return the draft with the fixes made, unless it is then broken or has another number of blocks."""
        if not (fixes := list(filter(None, fixes))):
            return draft if len(stems) == len(draft.stems) else None
        data = splice(draft.data, draft.page.source, fixes)
        try:
            page = self._read(data)
        except InputError:
            return None
        sound = len(page.blocks) == len(stems) and self._flaws(page) <= self._flaws(draft.page)
        return _Draft(data, page, stems) if sound else None

    def _flaws(self, page: Document) -> int:
        closers = self._original.document.closers
        return sum(not flaw.if_closed or flaw.if_closed in closers for flaw in page.flaws)

    def _patched(self, draft: _Draft, patches: Sequence[Patch]) -> _Draft | None:
        """Return the draft with the patches made, if its blocks are then as they say."""
        added: dict[int, list[_Expected]] = defaultdict(list)
        removed = {block for patch in patches for block in patch.removed}
        for patch in patches:
            added[patch.at] += [(stem, stem.kind, depth, None) for stem, depth in patch.added]
        expected: list[_Expected] = []
        for at, (block, stem) in enumerate(zip(draft.page.blocks, draft.stems, strict=True)):
            expected += added.pop(at, [])
            expected += [] if block in removed else [(stem, block.kind, block.depth, block.text)]
        expected += added.pop(len(draft.stems), [])
        try:
            fix = file_fix(draft.page.source, [edit for patch in patches for edit in patch.edits])
        except WithheldError:
            return None
        new = self._edited(draft, [fix], [stem for stem, *_ in expected])
        for block, (stem, kind, depth, text) in zip(new.page.blocks, expected, strict=True) if new else ():
            text = stem.text if text is None and kind not in (Kind.ROW, Kind.DIRECTIVE) else text
            same_text = text is None or text == block.text or _wording(text) == _wording(block.text)
            if (block.kind, block.depth) != (kind, depth) or not same_text:
                return None
        return new

    def _settled(
        self, draft: _Draft, offers: Iterable[tuple[Sequence[Block], Iterator[Patch]]], reason: Text
    ) -> _Draft:
        """Return the draft with one patch applied for each group of blocks.

        Each offer is a group with the patches to try. If none fits, its answers are refused for `reason`.
        """
        choices = []
        for run, patches in offers:
            try:
                choices.append([(run, patch) for patch in islice(patches, _MOST_TRIES)])
            except WithheldError as error:
                self._refuse(run, verbatim(error.failure.message))
        drafts = [draft]

        def works(trial: list[tuple[Sequence[Block], Patch]]) -> bool:
            new = self._patched(draft, [patch for _, patch in trial])
            drafts.extend([new] if new else [])
            return new is not None

        placed = {run[0] for run, _ in _first_that_work([], choices, works)}
        for run in (its[0][0] for its in choices if its[0][0][0] not in placed):
            self._refuse(run, reason)
        return drafts[-1]

    def _refuse(self, stems: Sequence[Block], reason: Text) -> None:
        blocks = set(stems)
        self._refused |= {slot: reason for slot in self._answers if (slot.current or slot.source) in blocks}

    def _with_the_added(self, draft: _Draft, page: Document) -> _Draft:
        answered = {slot.block for slot in self._answers if not slot.current}
        if not answered:
            return draft
        slots = self._translation.slots
        added = _with_frames(self._original, answered, self._counterparts.keys())
        split = {slot.link for slot in self._answers if not slot.current}
        joined = {s.current for s in slots if s.current and not s.source and s.link.en and s.link.zh}
        joined -= {s.current for s in slots if s.link in split}
        rewritten = {slot.current for slot in self._answers if slot.current and slot.source}
        transplant = Transplant(
            self._original,
            PageLines(page, self._translation.shares_its_file),
            self._counterparts,
            joined,
            rewritten,
        )
        runs = [part for run in _runs(self._original.blocks, added) for part in transplant.split(run)]
        result = self._settled(draft, ((run, transplant.insertions(run)) for run in runs), _NO_PLACE)
        # One block that has no place must not cost the others theirs.
        whole, self._refused = self._refused, {}
        stuck = {slot.block for slot in whole}
        for run in (run for run in runs if not stuck.isdisjoint(run)):
            count = len(self._refused)
            for part in islice(_outer_parts(run), _MOST_TRIES):
                self._settled(draft, [(part, transplant.insertions(part))], _NO_PLACE)
                if len(self._refused) > count:
                    break
            else:
                self._refused |= {slot: reason for slot, reason in whole.items() if slot.block in run}
        return result

    def _without_the_removed(self, draft: _Draft) -> _Draft:
        gone = {slot.block for slot in self._answers if not slot.source}
        if not gone:
            return draft
        page, stems = (
            PageLines(draft.page, self._translation.shares_its_file),
            dict(zip(draft.page.blocks, draft.stems, strict=True)),
        )
        sources = {current: source for source, current in self._counterparts.items()}
        staying = {block for block, stem in stems.items() if stem.text and stem not in gone}
        staying |= {block for block, stem in stems.items() if stem in sources}
        removed = _with_frames(page, {block for block, stem in stems.items() if stem in gone}, staying)

        def original_gap(run: list[Block]) -> list[str]:
            at = page.index[run[0]]
            stem = draft.stems[at - 1] if at else None
            index = self._original.index.get(sources.get(stem, stem), -1) if stem else -1
            return self._original.text(self._original.gap(index + 1)) if index >= 0 or not at else [""]

        runs = [
            part
            for run in _runs(page.blocks, removed)
            for part in split_for_removal(page, run, self._original)
        ]
        offers = (
            ([stems[block] for block in run], removals(page, run, self._original, original_gap(run)))
            for run in runs
        )
        return self._settled(draft, offers, _CANNOT_GO)

    def _filled(self, draft: _Draft) -> _Draft:
        """Return the draft with each answer's text in its block, and new links carried over."""
        places = {stem: at for at, stem in enumerate(draft.stems)}
        slots = {
            places[stem]: slot
            for slot in self._translation.slots
            if slot.source and (stem := slot.current or slot.source) in places
            if slot in self._answers or not slot.current
        }
        texts: _Texts = {}
        for at, slot in slots.items():
            if slot in self._answers:
                texts[at] = slot, self._carrier.fitted(slot, self._answers[slot], draft.page.blocks[at])
            elif switches_language(slot.block):
                texts[at] = slot, self._carrier.copy(slot.block) or slot.block.text
        draft = self._with_all(draft, texts)
        refused = dict(self._refused)
        # Only now are the page's own anchors known.
        written = self._workspace.with_texts(
            {**(self._translation.drafts or {}), self._translation.path: draft.data}
        )
        carrier = Carrier(self._translation, written)
        for at, slot in slots.items() if not refused else ():
            block = draft.page.blocks[at]
            if not switches_language(slot.block):
                text = carrier.with_links(slot.block, block, slot.current)
                if text != block.text:
                    texts[at] = slot, text
        draft = self._with_all(draft, texts)
        self._refused = refused  # a link that cannot be rewritten is left to the rules
        return draft

    def _with_all(self, draft: _Draft, texts: _Texts) -> _Draft:
        """Return the draft with the texts in their blocks. It empties `texts`."""
        # Rows that widen one table cannot be written at once.
        while texts:
            fixes = self._fixes(draft, texts)
            offered = [[(fixes[fix], fix)] for fix in apart(list(fixes))]
            draft, taken = self._with_texts(draft, offered, texts)
            for at, _ in (choices[0] for choices in offered):
                slot, _ = texts.pop(at)
                if at not in taken and slot in self._answers:
                    self._refused[slot] = RESHAPES
        return draft

    def _fixes(self, draft: _Draft, texts: _Texts) -> dict[Fix, int]:
        """Return a fix for each text, with its block's index. One that gets none leaves `texts`."""
        fixes = {}
        for at, (slot, text) in sorted(texts.items(), key=lambda item: -len(item[1][1])):
            try:
                fix = place_text(draft.page.blocks[at], text)
            except WithheldError as error:
                fix = None
                if slot in self._answers:
                    self._refused[slot] = verbatim(error.failure.message)
            if fix:
                fixes[fix] = at
            else:
                del texts[at]
        return fixes

    def _with_texts(
        self, draft: _Draft, offered: list[list[tuple[int, Fix]]], texts: _Texts
    ) -> tuple[_Draft, set[int]]:
        shapes, drafts = list(map(_shape, draft.page.blocks)), [draft]

        def works(trial: list[tuple[int, Fix]]) -> bool:
            new = self._edited(draft, (fix for _, fix in trial), draft.stems)
            if not new or list(map(_shape, new.page.blocks)) != shapes:
                return False
            if any(_wording(new.page.blocks[at].text) != _wording(texts[at][1]) for at, _ in trial):
                return False
            drafts.append(new)
            return True

        taken = {at for at, _ in _first_that_work([], offered, works)}
        return drafts[-1], taken

    def _pair(self, page: Document, blocks: Mapping[Block, Block]) -> Pair:
        """Return the pair with the new page. What goes with what is known, so nothing is aligned again."""
        translation, old = self._translation, self._translation.pair
        links = []
        for link, group in groupby(translation.slots, key=lambda slot: slot.link):
            slots = list(group)
            parts = [[slot] for slot in slots] if any(slot in self._answers for slot in slots) else [slots]
            for part in parts:
                sources = tuple(slot.source for slot in part if slot.source)
                stems = (slot.current or slot.block for slot in part)
                written = tuple(
                    sorted((blocks[stem] for stem in stems if stem in blocks), key=lambda b: b.span)
                )
                sides = {other(translation.language): sources, translation.language: written}
                sure = 1.0 if part[0] in self._answers else link.confidence
                links += [Link(sides["en"], sides["zh"], sure, link.moved)] if sources or written else []
        en, zh = (
            (page, translation.original) if translation.language == "en" else (translation.original, page)
        )
        return Pair(translation.unit, en, zh, tuple(links), old.original)


def _shape(block: Block) -> tuple[object, ...]:
    return block.kind, block.name, block.level, block.depth, len(block.cells)


def _runs(blocks: Sequence[Block], chosen: set[Block]) -> list[list[Block]]:
    return [list(run) for is_chosen, run in groupby(blocks, key=chosen.__contains__) if is_chosen]


def _outer_parts(run: Sequence[Block]) -> list[list[Block]]:
    """Return a run's smallest parts: each block with those that it holds or announces, or a whole table."""
    parts = [[run[0]]]
    for block in run[1:]:
        belongs = block.depth > parts[-1][0].depth or block.kind in (Kind.CODE, Kind.ENTRY)
        if belongs or (block.kind is Kind.ROW and block.level > 1):
            parts[-1].append(block)
        else:
            parts.append([block])
    return parts


def _with_frames(page: PageLines, chosen: set[Block], fixed: Iterable[Block]) -> set[Block]:
    """Return the blocks, with those that have no text and only frame them, such as `.. note::`.

    A frame stays as it is if it is among the `fixed` blocks, or encloses one.
    """
    fixed, result = set(fixed), set(chosen)
    for at, block in reversed(list(enumerate(page.blocks))):
        if not block.text and block not in fixed:
            inside = page.blocks[at + 1 : page.end_of_children(at)]
            beside = inside or page.blocks[max(at - 1, 0) : at]
            if not result.isdisjoint(beside) and fixed.isdisjoint(inside):
                result.add(block)
    return result
