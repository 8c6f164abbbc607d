"""The state of reading one page: its lines as offsets into the file, and the blocks found so far."""

import re
import sys
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from reviewer.formats.builder import BlockCollector, Excerpt, excerpt, read_opaque
from reviewer.formats.rst.inline import read_inline
from reviewer.model import Edit, Flaw, Inline, Kind, Language, RunKind, Source, Span
from reviewer.model.wording import Text

BLANK = sys.maxsize
"""The indent of an empty line, which so belongs to any indented block."""
TAB = 8

NOTHING = Excerpt("", ())
_LED_KINDS = (Kind.PARAGRAPH, Kind.TERM)


class Line(Struct, frozen=True, order=True, gc=False):
    """`start:end` is the line without the white space around it; `indent` is the column of `start`."""

    indent: int
    start: int
    end: int

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


def split_lines(text: str) -> list[Line]:
    lines, offset, tabbed = [], 0, "\t" in text
    for raw in text.split("\n"):
        if raw and (kept := raw.rstrip()):
            length = len(kept)
            margin = length - len(kept.lstrip(" \t"))
            indent = len(raw[:margin].expandtabs(TAB)) if tabbed else margin
            lines.append(Line(indent, offset + margin, offset + length))
        else:
            lines.append(Line(BLANK, offset, offset))
        offset += len(raw) + 1
    return lines


def narrow(text: str, indent: int, start: int, end: int) -> Line:
    """Return the stretch `start:end`, which begins in column `indent`, as a line of its own."""
    kept = text[start:end].rstrip()
    margin = len(kept) - len(kept.lstrip(" \t"))
    return Line(indent + margin if kept else BLANK, start + margin, start + len(kept))


def end_of_block(lines: list[Line], at: int, indent: int) -> int:
    """Return the first line from `at` that is not indented beyond `indent`."""
    count = len(lines)
    while at < count and lines[at].indent > indent:
        at += 1
    return at


def end_of_text(lines: list[Line], at: int) -> int:
    """Return the first blank line from `at`."""
    while at < len(lines) and lines[at].indent != BLANK:
        at += 1
    return at


def margin_of(lines: list[Line]) -> int:
    margin = BLANK  # a loop, because `min` is slow to compare lines
    for line in lines:
        if line.indent < margin:
            margin = line.indent
    return margin


def trimmed(lines: list[Line]) -> list[Line]:
    """Return the lines without blank ones at either end."""
    first, last = 0, len(lines)
    while first < last and lines[first].indent == BLANK:
        first += 1
    while first < last and lines[last - 1].indent == BLANK:
        last -= 1
    return lines[first:last]


def hanging(line: Line, start: int, rest: list[Line]) -> list[Line]:
    """Return a body that begins at `start`, after a marker, and whose other lines decide its indentation."""
    if start >= line.end:
        return rest
    margin = margin_of(rest)
    return [Line(line.indent + 1 if margin == BLANK else margin, start, line.end), *rest]


class Lead(Struct, frozen=True, gc=False):
    """The marker of an item or a field, waiting for the paragraph that starts at `body`."""

    kind: Kind
    name: str
    marker: Span
    body: int
    depth: int


class RstPage:
    def __init__(
        self, source: Source, language: Language, read_body: Callable[["RstPage", list[Line], int, int], None]
    ) -> None:
        self.source = source
        self.text = source.text
        self.collector = BlockCollector(source, language)
        self.flaws: list[Flaw] = []
        self.comments: list[Span] = []
        self.heading_styles: list[str] = []
        self.highlight = ""
        self.lead: Lead | None = None
        self.in_cell = False
        self._read_body = read_body

    def read(self, lines: list[Line], depth: int) -> None:
        """Read the body of a construct."""
        margin = margin_of(lines)
        if margin != BLANK:
            self.collector.check_depth(depth, lines[0].start)
            self._read_body(self, lines, margin, depth)

    def read_led(self, kind: Kind, name: str, marker: Span, lines: list[Line], depth: int) -> None:
        """Read a body whose first paragraph, if it starts with one, is a block of the given kind."""
        self.settle_lead()
        lines = trimmed(lines)
        self.lead = Lead(kind, name, marker, lines[0].start if lines else -1, depth)
        self.read(lines, depth + 1)
        self.settle_lead()

    def settle_lead(self) -> None:
        """Stop waiting for the first paragraph of an item or a field. A field is added even with no text."""
        lead, self.lead = self.lead, None
        if lead and lead.kind is Kind.FIELD:
            self.add(lead.kind, NOTHING, read_opaque(""), lead.depth, lead.marker, lead.name)

    def match(self, pattern: re.Pattern[str], line: Line) -> re.Match[str] | None:
        return pattern.match(self.text, line.start, line.end)

    def text_of(self, line: Line) -> str:
        return self.text[line.start : line.end]

    def excerpt(self, lines: list[Line]) -> Excerpt:
        if len(lines) == 1:
            line = lines[0]
            return Excerpt(self.text[line.start : line.end], [(0, line.start, line.end)])
        return excerpt(self.source, [(line.start, line.end) for line in lines]) if lines else NOTHING

    def add(
        self,
        kind: Kind,
        content: Excerpt,
        inline: Inline,
        depth: int,
        span: Span | None = None,
        name: str = "",
    ) -> None:
        lead = self.lead
        if lead and kind in _LED_KINDS and content.pieces[0][1] == lead.body:
            kind, name, depth, self.lead = lead.kind, lead.name, lead.depth, None
            span = Span(lead.marker.start, content.pieces[-1][2])
        elif lead:
            self.settle_lead()
        self.collector.add(kind, content, inline, span=span, name=name, depth=depth)

    def add_prose(
        self, kind: Kind, lines: list[Line], depth: int, span: Span | None = None, name: str = ""
    ) -> None:
        content = self.excerpt(lines)
        if self.lead:
            self.add(kind, content, read_inline(content.text), depth, span, name)
        else:
            self.collector.add(kind, content, read_inline(content.text), span=span, name=name, depth=depth)

    def add_code(
        self, kind: Kind, lines: list[Line], depth: int, name: str, head: Line | None = None
    ) -> None:
        """Add code with its inner indentation. `head` is the line of its directive."""
        lines = trimmed(lines)
        margin = margin_of(lines)
        spans = [
            (self._outdented(line, margin) if margin < line.indent < BLANK else line.start, line.end)
            for line in lines
        ]
        content = excerpt(self.source, spans)
        inline = read_opaque(content.text, RunKind.MATH if kind is Kind.MATH else RunKind.LITERAL)
        span = Span(head.start, (lines[-1] if lines else head).end) if head else None
        self.add(kind, content, inline, depth, span, name)

    def _outdented(self, line: Line, margin: int) -> int:
        before = self.text[max(line.start - line.indent + margin, 0) : line.start]
        return line.start - len(before) + len(before.rstrip(" \t"))

    def flaw(
        self,
        kind: Literal["literal-block", "heading", "table"],
        start: int,
        end: int,
        message: Text,
        *repair: Edit,
    ) -> None:
        """Note a flaw. In a cell it gets no repair, which would push the table's borders out of line."""
        self.flaws.append(Flaw(kind, Span(start, end), message, () if self.in_cell else repair))
