"""Converts between our places, which count code points, and an editor's, which count in its own units."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

from lsprotocol.types import Position, Range, TextEdit

from glossary.folding import shared_start
from reviewer.model import Source, Span
from reviewer.model.source import with_line_feeds
from reviewer.text.diff import differences

_BOM = "\ufeff"


class Buffer:
    """A file's text as an editor has it. Offsets count as in a `Source`: with no BOM and no carriage return.

    pygls has such a class too, but it also ends a line at a form feed and at U+2028, which editors do not.
    """

    def __init__(self, text: str, length: Callable[[str], int]) -> None:
        """`length` counts a text in the editor's units."""
        self.source = Source("", with_line_feeds(text).removeprefix(_BOM))
        self._length, self._bom = length, length(_BOM) if text.startswith(_BOM) else 0
        self._line_end = found[0] if (found := re.search("\r\n|\r|\n", text)) else "\n"

    def position(self, line: int, column: int) -> Position:
        """Return the position of a line and a column that count from 1. Past the end, it is the end."""
        line = max(min(line, len(self.source.line_starts) - 1), 1)
        before = self.source.line_text(line)[: column - 1]
        return Position(line - 1, self._length(before) + self._bom * (line == 1))

    def range(self, span: Span) -> Range:
        return Range(*(self.position(*self.source.position(offset)) for offset in span))

    def whole_line(self, line: int) -> Range:
        return Range(self.position(line, 1), self.position(line, len(self.source.text) + 1))

    def offset(self, position: Position) -> int:
        if (line := position.line + 1) >= len(self.source.line_starts):
            return len(self.source.text)
        text, units = self.source.line_text(line), position.character - self._bom * (line == 1)
        column = bisect_right(range(1, len(text) + 1), units, key=lambda end: self._length(text[:end]))
        return self.source.line_starts[line - 1] + column

    def edits_to(self, new: str) -> Iterator[TextEdit]:
        """Yield small edits that make this text into a new one, so that the cursor and marks stay."""
        before, after = (re.findall(".*\n|.+", text) for text in (self.source.text, new))
        for first, last, start, end in differences(before, after):
            if last - first == end - start:
                parts = [(at, before[at], after[start + at - first]) for at in range(first, last)]
            else:
                parts = [(first, "".join(before[first:last]), "".join(after[start:end]))]
            for at, was, now in parts:
                head = shared_start(was, now)
                tail = shared_start(was[head:][::-1], now[head:][::-1])
                offset = min(self.source.line_starts[at], len(self.source.text))
                text = now[head : len(now) - tail].replace("\n", self._line_end)
                yield TextEdit(self.range(Span(offset + head, offset + len(was) - tail)), text)
