"""Splits the prose of a link into sentences and clauses."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reviewer.conventions import CONVENTIONS, any_of
from reviewer.model import Block, Link, Pair, RunKind
from reviewer.model.api import Part
from reviewer.model.blocks import PROSE_KINDS
from reviewer.model.links import LIKELY
from reviewer.text.script import HAN, find_han
from reviewer.text.words import LATIN_WORD

_LONGEST_BLOCK = 5000  # characters; far more than a paragraph, so a list or a dump

_ABBREVIATION = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bcf)(?<!\bal)(?<!\b[A-Z])(?<!\.\.)"
_CLOSERS = r"""[)）"'”’\x00]*"""
_BREAK = re.compile(
    rf"(?=[.?!。？！,;:，；：(（)）—-])(?:(?P<stop>(?:[。？！]|{_ABBREVIATION}[.?!](?={_CLOSERS}(?:\s+[^\sa-z]|\s\s|\s\x00|[{HAN}]))){_CLOSERS})"
    rf"|[,;:](?=[\s{HAN}])|[，；：]|——?|\s?--+\s|(?P<opens>（|(?<!\w)\()|[)）][,，;；]?(?![.。]))\s*"
)
_TRANSLATORS_NOTE = re.compile(any_of(CONVENTIONS.translators_note_patterns))
_LAST_NAME = re.compile(r"[A-Za-z0-9]+")
_WORD = re.compile(f"[A-Za-z0-9{HAN}]")


class Clause(NamedTuple):
    """A clause of a block. `words` is its text without markup, with one word for a literal or a reference."""

    block: int  # which of the link's blocks on its side
    start: int
    end: int
    sentence: int  # counted through the whole side of the link
    words: str


class Segment(NamedTuple):
    """An English text and its translation, each as its clauses."""

    en: tuple[Clause, ...]
    zh: tuple[Clause, ...]

    @property
    def texts(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return tuple([clause.words for clause in self.en]), tuple([clause.words for clause in self.zh])


def segments(pair: Pair) -> Iterator[tuple[Link, Segment]]:
    """Yield each link that holds English prose and its translation, with its clauses."""
    for link in pair.aligned:
        if link.confidence >= LIKELY and _is_translated_prose(link) and not _differ_in_columns(link):
            segment = Segment(_split_clauses(link.en), _chinese_clauses(link))
            if segment.en and segment.zh:
                yield link, segment


def _chinese_clauses(link: Link) -> tuple[Clause, ...]:
    """Return the Chinese clauses, without the cell that only names the API in an overview's row."""
    clauses, cells = _split_clauses(link.zh), link.zh[0].cells
    if link.part is Part.OVERVIEW and cells:
        return tuple(clause for clause in clauses if clause.start >= cells[0].end)
    return clauses


def _is_translated_prose(link: Link) -> bool:
    if not all(
        block.kind in PROSE_KINDS and len(block.text) <= _LONGEST_BLOCK for block in link.en + link.zh
    ):
        return False
    if not any(find_han(block.prose) for block in link.zh):
        return False
    english = "".join(block.prose for block in link.en)
    return bool(LATIN_WORD.search(english)) and (english.isascii() or not find_han(english))


def _differ_in_columns(link: Link) -> bool:
    """Return whether rows differ in their number of cells, which is reported once for the table."""
    return len({len(block.cells) for block in link.en + link.zh if block.cells}) > 1


def _split_clauses(blocks: Sequence[Block]) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    sentence = 0
    for number, block in enumerate(blocks):
        words, start, closed = _without_markup(block), 0, True
        for end, stop in _clause_ends(block):
            if _WORD.search(words, start, end):
                sentence += closed
                clauses.append(Clause(number, start, end, sentence, words[start:end].replace("\x00", "")))
                closed = False
            start, closed = end, closed or stop
    return tuple(clauses)


def _clause_ends(block: Block) -> list[tuple[int, bool]]:
    """Return where each clause ends, and whether its sentence ends there too."""
    breaks = [
        (found.start() if found.lastgroup == "opens" else found.end(), found.lastgroup == "stop")
        for found in _BREAK.finditer(block.prose)
    ]
    if block.cells:
        breaks = sorted(breaks + [(cell.start, True) for cell in block.cells])
    return [*breaks, (len(block.text), True)]


def _without_markup(block: Block) -> str:
    """Return the block's text with markup and translators' notes masked. Its length stays the same."""
    parts, at = [], 0
    for run in block.runs:
        if run.kind is not RunKind.PROSE and run.start >= at:
            names = _LAST_NAME.findall(block.text, run.start, run.end)
            name = f" {names[-1][:10] if names else 'x'} "
            size = run.end - run.start
            parts += [
                block.prose[at : run.start],
                (name if len(name) <= size else name.strip()).ljust(size, "\x00"),
            ]
            at = run.end
    plain = "".join(parts) + block.prose[at:]
    return _TRANSLATORS_NOTE.sub(lambda note: "\x00" * len(note[0]), plain)
