"""Ignore comments: `reviewer: ignore`, `ignore-file`, `off` and `on`, each with optional rule names."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from reviewer.engine.families import FAMILIES, is_external
from reviewer.engine.selection import covers, unknown_rule
from reviewer.formats import read_page
from reviewer.model import Block, Document, Failure, Kind, Pair
from reviewer.text.patterns import lazy_pattern

_COMMENT = lazy_pattern(
    r"(?i)reviewer[ \t]*[:：][ \t]*(ignore-file|ignore|off|on)\b((?:[ \t,，\[]+\w+(?:[/-]\w+)*)*)"
)
_NAME = re.compile(r"[\w/-]+")


class _Silence(NamedTuple):
    path: str
    first: int
    last: int
    selectors: list[str]


class IgnoreComments:
    """A comment on either side quiets drift between the two; other findings only in its own file."""

    def __init__(self, pair: Pair) -> None:
        self.failures: list[Failure] = []
        documents = [pair.en] if pair.unit.kind == "catalogue" else [pair.en, pair.zh]
        documents += [read_page(page, "en") for page in pair.pages if "reviewer" in page.text]
        self._silences = [
            silence
            for document in documents
            if document and "reviewer" in document.source.text
            for silence in self._read(document)
        ]

    def __bool__(self) -> bool:
        return bool(self._silences)

    def quiet(self, rule: str, places: Sequence[tuple[str, int]]) -> bool:
        """Return whether a comment covers the rule at any of these paths and lines."""
        return any(
            silence.path == path and silence.first <= line <= silence.last and covers(silence.selectors, rule)
            for silence in self._silences
            for path, line in places
        )

    def _read(self, document: Document) -> Iterator[_Silence]:
        source, end = document.source, len(document.source.line_starts)
        blocks = [block for block in document.blocks if block.kind is not Kind.TARGET]
        switched_off: list[tuple[int, list[str]]] = []
        for found in (found for span in document.comments for found in _COMMENT.finditer(source.text, *span)):
            verb, line, selectors = found[1].lower(), source.line_at(found.start()), _selectors(found[2])
            self.failures += [Failure(source.path, line, why) for why in map(unknown_rule, selectors) if why]
            if verb == "ignore-file":
                yield _Silence(source.path, 1, end, selectors)
            elif verb == "off":
                switched_off.append((line, selectors))
            elif verb == "on":
                yield from (_Silence(source.path, first, line, names) for first, names in switched_off)
                switched_off.clear()
            elif (first := bisect_right(blocks, line - 1, key=lambda block: block.end_line)) < len(blocks):
                yield _Silence(source.path, blocks[first].line, _last_of(blocks, first).end_line, selectors)
        yield from (_Silence(source.path, first, end, names) for first, names in switched_off)


def _selectors(text: str) -> list[str]:
    """Return the words that are, or were meant as, rules.

    From the first that is not, the rest is a reason.
    """
    names = []
    for word in _NAME.findall(text):
        if not ("/" in word or word == "all" or get_close_matches(word.lower(), FAMILIES, cutoff=0.75)):
            break
        names.append(word if is_external(word) else word.lower())
    return names or ["all"]


def _last_of(blocks: list[Block], first: int) -> Block:
    """Return the last block of the block, table, toctree or directive that starts at `first`."""
    head, last = blocks[first], first
    while last + 1 < len(blocks) and _continues(head, blocks[last], blocks[last + 1]):
        last += 1
    return blocks[last]


def _continues(head: Block, last: Block, following: Block) -> bool:
    if head.kind is Kind.DIRECTIVE:
        return following.depth > head.depth
    if last.name == "caption":
        return following.kind in (Kind.ROW, Kind.ENTRY)
    if last.kind is Kind.ROW:  # a comment in a later row is about that row
        return head.level <= 1 and following.kind is Kind.ROW and following.level > last.level
    return last.kind is following.kind is Kind.ENTRY
