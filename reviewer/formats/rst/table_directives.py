"""The directives that make tables: `list-table`, `csv-table` and their kin."""

import re
from bisect import bisect_right
from operator import itemgetter

from reviewer.formats.builder import Excerpt
from reviewer.formats.rst.directive_parts import Directive, add_caption, option_text
from reviewer.formats.rst.inline import read_inline
from reviewer.formats.rst.lists import BULLET, item_body
from reviewer.formats.rst.page import BLANK, Line, RstPage, end_of_block, margin_of, narrow, trimmed
from reviewer.formats.rst.tables import Cell, add_row, read_cell
from reviewer.model import Edit, Piece, Span
from reviewer.model.wording import say

_NAMED_CHARACTERS = {"tab": "\t", "space": " "}
_NUMBER = re.compile(r"\d+")


def read_titled_table(page: RstPage, directive: Directive, depth: int) -> None:
    add_caption(page, directive.argument, depth)
    page.read(directive.body, depth + 1)


def read_csv_table(page: RstPage, directive: Directive, depth: int) -> None:
    add_caption(page, directive.argument + directive.runover, depth)
    delimiter, quote = _character(page, directive, "delim", ","), _character(page, directive, "quote", '"')
    parts = [
        DelimitedRows(page, lines, delimiter, quote, depth)
        for lines in (directive.options.get("header"), trimmed(directive.crowded + directive.content))
        if lines
    ]
    for part in parts:
        part.sound = "escape" not in directive.options  # its escapes are not understood, so not judged
    rows = [row for part in parts for row in part.read()]
    for number, (span, cells) in enumerate(rows, 1):
        add_row(page, cells, span, "csv", number, depth)
    if rows and all(part.sound for part in parts) and not {"file", "url"} & directive.options.keys():
        _check_widths(page, directive, max(len(cells) for _, cells in rows))


def _character(page: RstPage, directive: Directive, option: str, default: str) -> str:
    value = option_text(page, directive, option)
    return value if len(value) == 1 else _NAMED_CHARACTERS.get(value, default)


def read_list_table(page: RstPage, directive: Directive, depth: int) -> None:
    add_caption(page, directive.argument + directive.runover, depth)
    rows: list[tuple[Span, int]] = []
    strays: list[Line] = []
    for start, body in _items(page, directive.crowded + directive.content, strays):
        cells = [read_cell(page, lines, depth) for _, lines in _items(page, body, strays)]
        span = Span(start, body[-1].end if body else start + 1)
        rows.append((span, len(cells)))
        add_row(page, cells, span, "list", len(rows), depth)
    if directive.name != "list-table" or not rows:
        return  # a flat-table's rows may be uneven and hold comments
    columns = rows[0][1]
    if strays:
        message = say("the table is not shown: this line is in no cell; check its bullet and indentation")
        page.flaw("table", *strays[0].span, message)
    elif uneven := next((row for row in rows if row[1] != columns), None):
        message = say(
            "the table is not shown: this row has {text} cells and the first has {columns}",
            text=uneven[1],
            columns=columns,
        )
        page.flaw("table", *uneven[0], message)
    else:
        _check_widths(page, directive, columns)


def _items(page: RstPage, lines: list[Line], strays: list[Line]) -> list[tuple[int, list[Line]]]:
    """Return where each item of a list starts, and its lines. A line outside any joins the item above."""
    items: list[tuple[int, list[Line]]] = []
    at, margin = 0, margin_of(lines)
    while at < len(lines):
        line = lines[at]
        if line.indent == BLANK:
            at += 1
        elif marker := BULLET.match(page.text, line.start, line.end):
            body, at = item_body(lines, at, marker)
            items.append((line.start, body))
            if line.indent != margin:
                strays.append(line)
        else:
            end = end_of_block(lines, at + 1, line.indent)
            strays.append(line)
            if not items:
                items.append((line.start, []))
            items[-1][1].extend(trimmed(lines[at:end]))
            at = end
    return items


def _check_widths(page: RstPage, directive: Directive, columns: int) -> None:
    widths = len(_NUMBER.findall(option_text(page, directive, "widths")))
    if widths and widths != columns:
        message = say(
            "the table is not shown: it has {columns} columns but {widths} widths",
            columns=columns,
            widths=widths,
        )
        page.flaw("table", *directive.options["widths"][0].span, message)


class DelimitedRows:
    def __init__(self, page: RstPage, lines: list[Line], delimiter: str, quote: str, depth: int) -> None:
        self._page, self._lines, self._depth = page, lines, depth
        self._delimiter, self._quote = delimiter, quote
        content = page.excerpt(lines)
        self._text, self._pieces = content.text, content.pieces
        self._margin = margin_of(lines)
        self.sound = True
        mark, comma = re.escape(quote), re.escape(delimiter)
        # A full-width comma after a closing quote is a fault, but still parts the cells.
        self._field = re.compile(
            rf" *+(?:{mark}(?P<quoted>(?:[^{mark}]|{mark}{mark})*+){mark}(?P<stray>[^{comma}\n，]*+)"
            rf"|(?P<bare>[^{comma}\n]*+))(?P<end>[{comma}\n，]|\Z)"
        )

    def read(self) -> list[tuple[Span, list[Cell]]]:
        rows: list[tuple[Span, list[Cell]]] = []
        cells: list[Cell] = []
        start = 0
        for field in self._field.finditer(self._text):
            self._check(field)
            if cells or field[0].strip():
                cells.append(self._cell(field))
            if field["end"] in ("\n", ""):
                if cells:
                    rows.append((Span(self._offset(start), self._offset(field.start("end"))), cells))
                cells, start = [], field.end()
        return rows

    def _check(self, field: re.Match[str]) -> None:
        at, repair = self._offset(field.start("end")), []
        if field["stray"]:
            at = self._offset(field.start("stray"))
            fault = say(
                "a closing quote must be followed by {_delimiter}; a quote inside a cell is doubled",
                _delimiter=repr(self._delimiter),
            )
        elif field["end"] == "，" and self._delimiter != "，":
            fault = say('"，" does not part cells, {_delimiter} does', _delimiter=repr(self._delimiter))
            repair.append(Edit(at, at + 1, self._delimiter))
        elif (field["bare"] or "").startswith(self._quote):
            at, fault = self._offset(field.start("bare")), say("this quote is never closed")
        else:
            return
        if self.sound:
            self._page.flaw("table", at, at + 1, say("the table is not shown: {fault}", fault=fault), *repair)
        self.sound = False

    def _line_at(self, index: int) -> int:
        return bisect_right(self._pieces, index, key=itemgetter(0)) - 1

    def _offset(self, index: int) -> int:
        first, start, _ = self._pieces[self._line_at(index)]
        return start + index - first

    def _cell(self, field: re.Match[str]) -> Cell:
        start, end = field.span("bare" if field["quoted"] is None else "quoted")
        if field["stray"] and field["stray"].strip():
            end = field.end("stray")
        first, last = self._offset(start), self._offset(end)
        whole = self._lines[self._line_at(start) : self._line_at(end) + 1]
        lines = [
            narrow(
                self._page.text,
                line.indent if number else self._margin,
                max(line.start, first),
                min(line.end, last),
            )
            for number, line in enumerate(whole)
        ]
        if self._quote * 2 in (field["quoted"] or ""):
            content = self._unescaped(lines)
            return content, read_inline(content.text)
        return read_cell(self._page, lines, self._depth)

    def _unescaped(self, lines: list[Line]) -> Excerpt:
        """Return a cell's text with each doubled quote as one character, in a piece of its own."""
        parts: list[str] = []
        pieces: list[Piece] = []
        index, doubled = 0, self._quote * 2
        for line in lines:
            offset = line.start
            for part in re.split(f"({re.escape(doubled)})", self._page.text_of(line)):
                if part:
                    pieces.append((index, offset, offset + len(part)))
                    parts.append(self._quote if part == doubled else part)
                    index, offset = index + len(parts[-1]), offset + len(part)
            pieces.append((index, offset, offset))
            parts.append("\n")
            index += 1
        return Excerpt("".join(parts[:-1]), pieces[:-1])
