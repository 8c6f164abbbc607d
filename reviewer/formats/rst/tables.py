"""Grid and simple tables, which are drawn with characters. Each row is one block."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import mul

from reviewer.formats.builder import BlockCollector, Excerpt, join
from reviewer.formats.rst.inline import read_inline
from reviewer.formats.rst.page import BLANK, TAB, Line, RstPage, end_of_text, narrow, trimmed
from reviewer.model import Inline, Span
from reviewer.model.wording import say
from reviewer.text.script import display_width

Cell = tuple[Excerpt, Inline]

_MARKERS = ("..", "- ", "* ", "| ")

_width = lru_cache(maxsize=8192)(display_width)

_GRID_TOP = re.compile(r"\+-[-+]+-\+$")
_GRID_BORDER = re.compile(r"\+[-=+]+\+$")
_RULE = re.compile(r"\+(?:-+|=+)\+")
_WALL = re.compile(r"[|+]")

# Every line is cut at every column, so a border of hundreds of them is not taken for a table's.
_SIMPLE_TOP = re.compile(r"=++(?:[ \t]++=++){1,200}+$")
_SIMPLE_BORDER = re.compile(r"=[ \t=]*$")
_SPANS = re.compile(r"-[ \t-]*$|=[ \t=]*$")
_COLUMN = re.compile(r"\S+")
_PHRASE = re.compile(r"\S+(?: \S+)*")

Extents = list[tuple[int, int]]


def read_cell(page: RstPage, lines: list[Line], depth: int) -> Cell:
    """Return the text of all the blocks in a cell, one a line."""
    if len(lines) != 1 or lines[0].indent == BLANK:
        lines = trimmed(lines)
    if not lines or (len(lines) == 1 and not page.text.startswith(_MARKERS, lines[0].start, lines[0].end)):
        content = page.excerpt(lines)
        return content, read_inline(content.text)
    page.settle_lead()
    outer, was_in_cell = page.collector, page.in_cell
    page.collector, page.in_cell = BlockCollector(page.source, outer.language), True
    page.read(lines, depth + 1)
    blocks = page.collector.blocks
    page.collector, page.in_cell = outer, was_in_cell
    parts = [(Excerpt(b.text, b.pieces), Inline(b.runs, b.prose, b.flaws)) for b in blocks if b.text]
    return join(parts, "\n", "\n")


def add_row(page: RstPage, cells: Sequence[Cell], span: Span, style: str, number: int, depth: int) -> None:
    page.settle_lead()
    page.collector.add_row(cells, span, style, number, depth)


def add_drawn_rows(page: RstPage, rows: list[tuple[Span, list[list[Line]]]], style: str, depth: int) -> None:
    for number, (span, row) in enumerate(rows, 1):
        add_row(page, [read_cell(page, lines, depth) for lines in row], span, style, number, depth)


def _tabbed_widths(written: str, index: int) -> list[int]:
    """Return each character's width. docutils expands tabs by counting characters, not columns."""
    widths = []
    for char in written:
        widths.append(TAB - index % TAB if char == "\t" else _width(char))
        index += widths[-1] if char == "\t" else 1
    return widths


class Columns:
    """`shape` has one character for each column, counted from the table's left edge."""

    __slots__ = ("_edges", "_inset", "_text", "line", "shape")

    def __init__(self, page: RstPage, line: Line, margin: int) -> None:
        self.line = line
        self._text = page.text
        written = page.text_of(line)
        inset = self._inset = line.indent - margin if written else 0
        self._edges: list[int] | None = None  # the column after each character, unless that is its number
        if not inset and written.isascii() and "\t" not in written:
            self.shape = written
            return
        widths = _tabbed_widths(written, line.indent) if "\t" in written else list(map(_width, written))
        self.shape = " " * inset + "".join(map(mul, written.replace("\t", " "), widths))
        self._edges = list(accumulate(widths, initial=max(inset, 0)))[1:]

    def offset(self, column: int) -> int:
        if column >= len(self.shape):
            return self.line.end
        return self.line.start + (column if self._edges is None else bisect_right(self._edges, column))

    def cut(self, left: int, right: int) -> Line:
        """Return what stands from column `left` up to `right`, indented as it is within them."""
        return narrow(self._text, max(self._inset - left, 0), self.offset(left), self.offset(right))


def read_grid_table(page: RstPage, lines: list[Line], at: int, depth: int) -> int | None:
    if not page.match(_GRID_TOP, lines[at]):
        return None
    margin, end = lines[at].indent, at + 1
    while end < len(lines) and lines[end].start < lines[end].end and page.text[lines[end].start] in "+|":
        end += 1
    drawn = [Columns(page, line, margin) for line in lines[at:end]]
    _check(page, drawn)
    add_drawn_rows(page, _rows(drawn), "grid", depth)
    return end


def _check(page: RstPage, drawn: list[Columns]) -> None:
    width = len(drawn[0].shape)
    crooked = [
        row for row in drawn if len(row.shape) != width or row.shape[-1] not in "+|" or row.shape[0] == " "
    ]
    if crooked:
        row = crooked[0]
        message = say(
            "the table is not shown: this line is {count} columns wide and its top border {width}",
            count=len(row.shape),
            width=width,
        )
        if len(row.shape) == width:
            message = say("the table is not shown: this line does not reach from border to border")
        if len(crooked) > 1:
            message = say("{message} ({count} more out of line)", message=message, count=len(crooked) - 1)
        page.flaw("table", row.line.start, row.line.end, message)
    elif not _GRID_BORDER.match(drawn[-1].shape) or len(drawn) == 1:
        page.flaw("table", *drawn[-1].line.span, say("the table has no bottom border"))


def _rows(drawn: list[Columns]) -> list[tuple[Span, list[list[Line]]]]:
    """Return each row with its cells. A cell that spans rows belongs to the first of them."""
    rows: list[tuple[Span, list[list[Line]]]] = []
    corners: set[int] = set()
    growing: dict[int, list[Line]] = {}
    width, names, row_is_open = len(drawn[0].shape), _corners(drawn[0].shape)[::2], False
    for row in drawn:
        corners.update(_corners(row.shape))
        walls = _walls(row.shape, corners) if len(row.shape) == width else _crooked_walls(row.shape, names)
        ruled = False
        still_growing = {}
        for (name, left), (_, right) in pairwise(walls):
            if _RULE.fullmatch(row.shape, left, right + 1):
                ruled = True
                continue
            if name not in growing:
                if not row_is_open:
                    rows.append((Span(*row.line.span), []))
                    row_is_open = True
                growing[name] = []
                rows[-1][1].append(growing[name])
            growing[name].append(row.cut(left + 1, right))
            still_growing[name] = growing[name]
        growing = still_growing
        if ruled:
            row_is_open = False
        elif row_is_open:
            rows[-1] = Span(rows[-1][0].start, row.line.end), rows[-1][1]
    return rows


def _corners(shape: str) -> list[int]:
    if "+-" not in shape and "+=" not in shape:
        return []
    marks = [found.start() for found in _WALL.finditer(shape)]
    return [
        at
        for left, right in pairwise(marks)
        if _RULE.fullmatch(shape, left, right + 1)
        for at in (left, right)
    ]


def _walls(shape: str, corners: set[int]) -> list[tuple[int, int]]:
    """Return where a line is divided: the column that names each wall, and the one that it stands in."""
    return [(found.start(),) * 2 for found in _WALL.finditer(shape) if found.start() in corners]


def _crooked_walls(shape: str, names: list[int]) -> list[tuple[int, int]]:
    """Return the walls of a line that is out of line, taking its bars in order."""
    wall = shape.lstrip()[0]
    bars = [at for at, char in enumerate(shape) if char == wall]
    return [(names[number] if number < len(names) else -number, at) for number, at in enumerate(bars)]


def read_simple_table(page: RstPage, lines: list[Line], at: int, depth: int) -> int | None:
    if not page.match(_SIMPLE_TOP, lines[at]):
        return None
    end = _end_of_table(page, lines, at)
    faults = [] if end else [(lines[at], say("it has no bottom border"))]
    end = end or end_of_text(lines, at)
    top, *drawn = [Columns(page, line, lines[at].indent) for line in lines[at:end]]
    faults += [
        (row.line, say("this border is not as long as the top one"))
        for row in drawn
        if _SIMPLE_BORDER.match(row.shape) and len(row.shape) != len(top.shape)
    ]
    rows = []
    for group, extents in _group(drawn, _extents(top)):
        faults += [
            (row.line, say("this line has text between two columns"))
            for row in group
            if _strays(row, extents)
        ]
        cells = [list(cell) for cell in zip(*(_cut(row, extents) for row in group), strict=True)]
        rows.append((Span(group[0].line.start, max(row.line.end for row in group if row.shape)), cells))
    if faults:
        page.flaw("table", *faults[0][0].span, say("the table is not shown: {text}", text=faults[0][1]))
    add_drawn_rows(page, rows, "simple", depth)
    return end


def _end_of_table(page: RstPage, lines: list[Line], at: int) -> int | None:
    """Return the line after the second border below the top, or after one with a blank line under it."""
    borders = 0
    for end in range(at + 1, len(lines)):
        if lines[end].indent == lines[at].indent and page.match(_SIMPLE_BORDER, lines[end]):
            if (
                not page.match(_SIMPLE_TOP, lines[end])
                and lines[end].end - lines[end].start != lines[at].end - lines[at].start
            ):
                return None  # the underline of a heading further on
            borders += 1
            if borders == 2 or end + 1 == len(lines) or lines[end + 1].indent == BLANK:
                return end + 1
    return None


def _extents(border: Columns) -> Extents:
    return [column.span() for column in _COLUMN.finditer(border.shape)]


def _group(drawn: list[Columns], extents: Extents) -> list[tuple[list[Columns], Extents]]:
    """Return the lines and columns of each row. A line with an empty first column continues a row."""
    groups: list[tuple[list[Columns], Extents]] = []
    is_open = False
    for row in drawn:
        if _SPANS.match(row.shape):
            if is_open:
                groups[-1] = groups[-1][0], _extents(row)
            is_open = False
        elif row.shape[: extents[0][1]].strip() or (row.shape and not is_open):
            groups.append(([row], extents))
            is_open = True
        elif is_open:
            groups[-1][0].append(row)
    return groups


def _strays(row: Columns, extents: Extents) -> bool:
    return any(row.shape[end:start].strip() for (_, end), (start, _) in pairwise(extents))


def _cut(row: Columns, extents: Extents) -> list[Line]:
    starts = [start for start, _ in extents]
    if _strays(row, extents):
        phrases = [phrase.start() for phrase in _PHRASE.finditer(row.shape)]
        starts = phrases if len(phrases) == len(starts) else starts
    return [row.cut(left, right) for left, right in pairwise([*starts, max(len(row.shape), starts[-1])])]
