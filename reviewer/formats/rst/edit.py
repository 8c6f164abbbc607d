"""Edits to reStructuredText: indentation, underlines, the cells of tables and their borders."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest
from operator import add
from typing import NamedTuple
from unicodedata import normalize

from reviewer.formats.edit import WithheldError, growth, indented, line_indent
from reviewer.model import Block, Edit, Source, Span
from reviewer.text.script import display_width, unwrap

_SHORTEST_UNDERLINE = 4  # a shorter one is easily taken for other markup
_HANGING = re.compile(r"([ \t]*+)(?:\.\. |:)(?!.*[-*+] +$)")
_NEXT_INDENT = re.compile(r"\n(?:[ \t]*+\n)*+([ \t]*+)")

_MOST_LINES = 1000  # widening edits every line, and each finding in the table would carry those edits
_GRID_LINE = re.compile(r"[ \t]*+(?:[-*] +)?[+|].*[+|][ \t]*")
_GRID_RULE = re.compile(r"(?<=\+)(?:-+|=+)(?=\+)")
_SIMPLE_BORDER = re.compile(r" *+(?:[-*] +)?=++(?: ++=++)++ *")
_SIMPLE_SPANS = re.compile(r" *+--[- ]*")


def resized_adornments(block: Block, grown: int) -> Iterator[Edit]:
    """Yield the edits that keep the lines fitting a title. One that is long enough anyway is left alone."""
    source = block.source
    inset = source.position(block.span.start)[1] - source.position(block.adornments[0].start)[1]
    width = display_width(block.text) + (max(inset, 0) if len(block.adornments) == 2 else 0)
    for start, end in block.adornments:
        if grown > 0 and width + grown > end - start:
            yield Edit(end, end, source.text[start] * (width + grown - (end - start)))
        elif grown < 0 and end - start == width > _SHORTEST_UNDERLINE:
            yield Edit(start + max(width + grown, _SHORTEST_UNDERLINE), end, "")


def in_csv_cell(block: Block, cell: Span, edits: list[Edit], typed: bool) -> list[Edit]:
    file = block.source.text
    start, end = block.locate(*cell)
    before = file[block.span.start : start].rstrip()[-1:]
    # What stands between two cells is the table's delimiter.
    delimiter = before or file[end : block.span.end].lstrip(" ")[:1] or ","
    added = "".join(edit.text for edit in edits)
    quoted = before == '"'
    needs_quotes = not quoted and any(mark in added for mark in (delimiter, '"', "\n"))
    removed = "".join(block.text[edit.start : edit.end] for edit in edits)
    if needs_quotes and not typed and delimiter in normalize("NFKC", removed).replace("、", ","):
        raise WithheldError("the full-width mark may have been meant to part two cells")
    if quoted or needs_quotes:
        edits = [edit._replace(text=edit.text.replace('"', '""')) for edit in edits]
    placed = [indented(block, edit, line_indent(block)) for edit in edits]
    if not needs_quotes:
        return placed
    if '"' in block.text[slice(*cell)] or file[end : end + 1] == " ":
        raise WithheldError("this cell must first be put in quotes")
    return [Edit(start, start, '"'), *placed, Edit(end, end, '"')]


class _Wall(NamedTuple):
    """Where a cell ends on one line."""

    column: int
    offset: int
    fill: str  # what lengthens the cell; empty where nothing follows it
    room: int  # the spaces that it can spare


_Walls = dict[int, list[_Wall]]


def redrawn(block: Block, edits: Sequence[Edit]) -> list[Edit]:
    """Return the further edits that the table needs after `edits`, which count in the file."""
    source = block.source
    changes = [(edit, grown) for edit in edits if (grown := growth(source.text, edit))]
    if not changes:
        return []
    find_lines, find_walls = (
        (_grid_lines, _grid_walls) if block.name == "grid" else (_simple_lines, _simple_walls)
    )
    lines = find_lines(source, block.line)
    if any("\t" in source.line_text(line) for line in lines) or any("\t" in edit.text for edit in edits):
        raise WithheldError("a table with tabs in it cannot be redrawn")
    walls = find_walls(source, lines)
    grown_at: Counter[_Wall] = Counter()
    for edit, grown in changes:
        # The last column of a simple table has no wall.
        if wall := next((wall for wall in walls[source.line_at(edit.end)] if wall.offset >= edit.end), None):
            grown_at[wall] += grown
    return _padding(walls, grown_at)


def drawn_row(block: Block, cells: Sequence[str]) -> list[Edit]:
    """Return the edits that draw a row of a grid or simple table anew, and widen the columns that need it."""
    source, is_grid = block.source, block.name == "grid"
    lines = (_grid_lines if is_grid else _simple_lines)(source, block.line)
    walls = dict((_grid_walls if is_grid else _simple_walls)(source, lines))
    own = [walls.pop(line) for line in range(block.line, block.end_line + 1)]
    ends = [wall.column for wall in own[0]]
    if len(ends) + (not is_grid) != len(cells) or any([wall.column for wall in each] != ends for each in own):
        raise WithheldError("a row whose cells span others must keep the lines of each cell")
    border = source.line_text(lines[0])
    indent = re.split("[+=]", border)[0]
    if is_grid:
        edges = [(left + 2, right - 1) for left, right in pairwise([len(indent), *ends])]
    else:
        edges = [column.span() for column in re.finditer("=+", border)]
    texts = [cell.split("\n") for cell in cells]
    if not is_grid:
        texts[0] = [unwrap(cells[0]) or "\\"]  # any text in the first column starts a row
    widths = [
        max(right - left, *map(display_width, its)) for (left, right), its in zip(edges, texts, strict=True)
    ]
    drawn = []
    for parts in zip_longest(*texts, fillvalue=""):
        padded = [
            part + " " * (width - display_width(part)) for part, width in zip(parts, widths, strict=True)
        ]
        if is_grid:
            drawn.append(f"| {' | '.join(padded)} |")
        else:
            gaps = [" " * (after[0] - before[1]) for before, after in pairwise(edges)]
            drawn.append("".join(map(add, padded, [*gaps, ""])).rstrip())
    grown = {
        end: width - (right - left) for end, width, (left, right) in zip(ends, widths, edges, strict=False)
    }
    start, end = source.line_starts[block.line - 1], source.line_starts[block.end_line] - 1
    row = Edit(start, end, "\n".join(" " * len(indent) + line for line in drawn))
    return [row, *_fills(walls, Counter(grown), Counter())]


def blank_row(like: Block) -> tuple[list[str], list[str]]:
    """Return a row of a grid or simple table with one letter in each cell, and the rule between two rows."""
    source = like.source
    if like.name == "simple":
        border = source.line_text(_simple_lines(source, like.line)[0])
        return [re.sub("=+", lambda column: "x".ljust(len(column[0])), border).rstrip()], []
    rules = (source.line_text(line).rstrip().replace("=", "-") for line in _grid_lines(source, like.line))
    rule = max((line for line in rules if not line.strip(" +-")), key=lambda line: line.count("+"))
    return [re.sub("-+", lambda cell: " x".ljust(len(cell[0])), rule).replace("+", "|")], [rule]


def _padding(walls: _Walls, grown_at: Counter[_Wall]) -> list[Edit]:
    widened: Counter[int] = Counter()
    for wall, grown in grown_at.items():
        widened[wall.column] = max(widened[wall.column], grown - wall.room)
    return _fills(walls, widened, Counter({wall: -grown for wall, grown in grown_at.items()}))


def _fills(walls: _Walls, widened: Counter[int], needed: Counter[_Wall]) -> list[Edit]:
    """Return the edits that widen columns on every line, and give single walls what else they need."""
    for column, more in (+widened).items():
        for line in walls.values():
            # A cell that spans the column grows at its own end.
            needed[next(wall for wall in line if wall.column >= column)] += more
    return [
        Edit(wall.offset + min(count, 0), wall.offset, wall.fill * count)
        for wall, count in needed.items()
        if count and wall.fill
    ]


def _grid_lines(source: Source, line: int) -> range:
    first = last = line
    while first > 1 and _GRID_LINE.fullmatch(source.line_text(first - 1)):
        first = _within_reach(first - 1, last)
    while last + 1 < len(source.line_starts) and _GRID_LINE.fullmatch(source.line_text(last + 1)):
        last = _within_reach(last + 1, first)
    return range(first, last + 1)


def _simple_lines(source: Source, line: int) -> range:
    def is_edge(number: int, beyond: int) -> bool:
        if not 0 < number < len(source.line_starts):
            raise WithheldError("the table's border cannot be found")
        outside = source.line_text(beyond).strip() if 0 < beyond < len(source.line_starts) else ""
        return not outside and bool(_SIMPLE_BORDER.fullmatch(source.line_text(number)))

    first = last = line
    while not is_edge(first, first - 1):
        first = _within_reach(first - 1, last)
    while not is_edge(last, last + 1):
        last = _within_reach(last + 1, first)
    return range(first, last + 1)


def _within_reach(line: int, other_end: int) -> int:
    if abs(line - other_end) >= _MOST_LINES:
        raise WithheldError(f"a table of more than {_MOST_LINES:,} lines is not redrawn")
    return line


def _shape(source: Source, line: int) -> tuple[str, list[int]]:
    """Return the line with one character a column, and the offset of each column and of the end."""
    text, start = source.line_text(line).rstrip(), source.line_starts[line - 1]
    offsets = [at for at, char in enumerate(text, start) for _ in range(display_width(char))]
    return "".join(source.text[at] for at in offsets), [*offsets, start + len(text)]


@lru_cache(maxsize=1)
def _grid_walls(source: Source, lines: range) -> _Walls:
    shapes = {line: _shape(source, line) for line in lines}
    corners = sorted({rule.end() for shape, _ in shapes.values() for rule in _GRID_RULE.finditer(shape)})
    walls: _Walls = {}
    for line, (shape, offsets) in shapes.items():
        if not corners or len(shape) != corners[-1] + 1 or shape[-1] not in "+|":
            raise WithheldError("the table is out of line already")
        fills = {rule.end(): rule[0][0] for rule in _GRID_RULE.finditer(shape)}
        walls[line] = [
            _Wall(at, offsets[at], fills.get(at, " "), max(at - len(shape[:at].rstrip()) - 1, 0))
            for at in corners
            if shape[at] in "+|"
        ]
    return walls


@lru_cache(maxsize=1)
def _simple_walls(source: Source, lines: range) -> _Walls:
    *columns, _ = re.finditer("=+", source.line_text(lines[0]))
    walls: _Walls = {}
    for line in lines:
        shape, offsets = _shape(source, line)
        if _SIMPLE_SPANS.fullmatch(shape) or any(shape[c.end() : c.end() + 1].strip() for c in columns):
            raise WithheldError("a table whose cells span columns is not redrawn")
        fill = "=" if _SIMPLE_BORDER.fullmatch(shape) else " "
        walls[line] = [
            _Wall(
                end, offsets[min(end, len(shape))], fill * (len(shape) > end), end - len(shape[:end].rstrip())
            )
            for end in (column.end() for column in columns)
        ]
    return walls


def margin_under(block: Block, markers: str) -> str:
    """Return the indent of a second line. A directive's or a field's body does not hang under its first."""
    if hanging := _HANGING.match(markers):
        following = _NEXT_INDENT.search(block.source.text, block.span.end)
        deeper = following and len(following[1]) > len(hanging[1])
        return following[1] if following and deeper else hanging[1] + "   "
    return re.sub(r"[^\t]", " ", markers)
