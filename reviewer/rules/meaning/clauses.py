"""Cuts the prose of a link into sentences and clauses."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reviewer.conventions import CONVENTIONS, any_of
from reviewer.model import Block, Kind, Link, Pair, RunKind
from reviewer.model.api import Part
from reviewer.model.links import LIKELY
from reviewer.text.script import HAN, find_han

_PROSE = frozenset({Kind.HEADING, Kind.PARAGRAPH, Kind.ITEM, Kind.TERM, Kind.FIELD, Kind.ROW})
_LONGEST = 5000  # characters; far more than a paragraph, so a list or a dump

_ABBREVIATION = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bcf)(?<!\bal)(?<!\b[A-Z])(?<!\.\.)"
_CLOSERS = r"""[)）"'”’\x00]*"""
_BREAK = re.compile(
    rf"(?=[.?!。？！,;:，；：(（)）—-])(?:(?P<stop>(?:[。？！]|{_ABBREVIATION}[.?!](?={_CLOSERS}(?:\s+[^\sa-z]|\s\s|\s\x00|[{HAN}]))){_CLOSERS})"
    rf"|[,;:](?=[\s{HAN}])|[，；：]|——?|\s?--+\s|(?P<opens>（|(?<!\w)\()|[)）][,，;；]?(?![.。]))\s*"
)
_TRANSLATORS_NOTE = re.compile(any_of(CONVENTIONS.translators_note_patterns))
_LAST_NAME = re.compile(r"[A-Za-z0-9]+")
_WORD = re.compile(f"[A-Za-z0-9{HAN}]")
_ENGLISH_WORD = re.compile("[A-Za-z]{2}")


class Clause(NamedTuple):
    """`words` is its text without markup, where a literal or a reference has shrunk to one word."""

    block: int  # which of the link's blocks on its side
    start: int
    end: int
    sentence: int  # counted through the whole side of the link
    words: str


class Passage(NamedTuple):
    """The two sides of a link."""

    en: tuple[Clause, ...]
    zh: tuple[Clause, ...]

    @property
    def texts(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return tuple([clause.words for clause in self.en]), tuple([clause.words for clause in self.zh])


def passages(pair: Pair) -> Iterator[tuple[Link, Passage]]:
    """The links that hold English prose and its translation."""
    for link in pair.aligned:
        if link.confidence >= LIKELY and _is_translated_prose(link) and not _differ_in_columns(link):
            passage = Passage(_cut(link.en), _translation(link))
            if passage.en and passage.zh:
                yield link, passage


def _translation(link: Link) -> tuple[Clause, ...]:
    """The first cell of an API overview's row only names what the rest describes."""
    clauses, cells = _cut(link.zh), link.zh[0].cells
    if link.part is Part.OVERVIEW and cells:
        return tuple(clause for clause in clauses if clause.start >= cells[0].end)
    return clauses


def _is_translated_prose(link: Link) -> bool:
    if not all(block.kind in _PROSE and len(block.text) <= _LONGEST for block in link.en + link.zh):
        return False
    if not any(find_han(block.prose) for block in link.zh):
        return False
    english = "".join(block.prose for block in link.en)
    return bool(_ENGLISH_WORD.search(english)) and (english.isascii() or not find_han(english))


def _differ_in_columns(link: Link) -> bool:
    """That is one fault of the table, not one more in each row."""
    return len({len(block.cells) for block in link.en + link.zh if block.cells}) > 1


def _cut(blocks: Sequence[Block]) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    sentence = 0
    for number, block in enumerate(blocks):
        words, start, closed = _plain(block), 0, True
        for end, stop in _breaks(block):
            if _WORD.search(words, start, end):
                sentence += closed
                clauses.append(Clause(number, start, end, sentence, words[start:end].replace("\x00", "")))
                closed = False
            start, closed = end, closed or stop
    return tuple(clauses)


def _breaks(block: Block) -> list[tuple[int, bool]]:
    """Where each clause ends, and whether its sentence does."""
    breaks = [
        (found.start() if found.lastgroup == "opens" else found.end(), found.lastgroup == "stop")
        for found in _BREAK.finditer(block.prose)
    ]
    if block.cells:
        breaks = sorted(breaks + [(cell.start, True) for cell in block.cells])
    return [*breaks, (len(block.text), True)]


def _plain(block: Block) -> str:
    """As long as the block's text."""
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
    return _TRANSLATORS_NOTE.sub(lambda note: "\x00" * len(note[0]), plain) if "译" in plain else plain
