"""Edits to Markdown: the marks of quotes and lists, front matter, and the cells of tables."""

import json
import re
from collections.abc import Sequence

from reviewer.formats.edit import WithheldError, line_indent, trim_edit
from reviewer.model import Block, Edit
from reviewer.text.script import display_width, unwrap

_QUOTE_MARKS = re.compile(r"(?:[ \t]*+(?:>|[-*+][ \t]|\d++[.)][ \t]))*+")
_YAML_SYNTAX = re.compile(r"""["'\\\n]|^[-\[{&*!|>%@`]""")
_BLOCK_SCALAR = re.compile(r": +[|>][-+\d]*\s+$")

_ESCAPES = {"|": r"\|", "&": "&amp;", "<": "&lt;"}
CELL_BORDER = re.compile(r"(?<!\\)\|")
_HTML = re.compile(r"[&<]")
_HTML_BUT_MARKUP = re.compile(r"&(?!#?\w+;)|<(?![/!A-Za-z])")
_LONGEST_ENTITY = 32


def refuse_yaml_syntax(block: Block, edits: Sequence[Edit]) -> None:
    quoted = block.source.text[block.span.start - 1] in "\"'"
    for edit in edits:
        if _YAML_SYNTAX.search(edit.text if edit.start == 0 else f" {edit.text}") or (
            not quoted and (":" in edit.text or "#" in edit.text)
        ):
            raise WithheldError("this would change how the front matter is read")


def typed_field(block: Block, text: str) -> list[Edit] | None:
    """Return the edit that puts a field's new text in quotes, or None if it can stand as it is."""
    file, (start, end) = block.source.text, block.span
    before = file[max(start - 40, 0) : start]
    mark = before[-1] if before[-1] in "\"'" else ""
    if _BLOCK_SCALAR.search(before) or before.endswith(('"""', "'''")):
        return [Edit(start, end, unwrap(text))]
    if text == block.text or not (_YAML_SYNTAX.search(text) or (not mark and re.search("[:#]", text))):
        return None
    # The text is as it is written, so it may hold the escapes of its quotes.
    value = unwrap(text).replace("''", "'") if mark == "'" else unwrap(text).replace('\\"', '"')
    return [Edit(start - len(mark), end + len(mark), json.dumps(value, ensure_ascii=False))]


def padded_row(block: Block, cells: Sequence[str]) -> list[Edit] | None:
    """Return the edit that writes a row to its columns' widths, or None if the table is not laid out so."""
    source, top = block.source, block.line - block.level + (block.level == 1)
    near = (line for line in (top, block.line - 1, block.line + 1) if top <= line < len(source.line_starts))
    rows = [row for line in near if (row := source.line_text(line).strip(" \t>")).startswith("|")]
    widths = [len(cell) for cell in source.line_text(top + 1).strip(" \t>").split("|")]
    # A long description may pass the last border, and a new neighbour may not be padded yet.
    laid_out = [row for row in rows if list(map(display_width, CELL_BORDER.split(row)))[:-2] == widths[:-2]]
    if len(widths) != len(cells) + 2 or not any("  " in row and row.strip("|-: ") for row in laid_out):
        return None
    if 2 * len(laid_out) <= len(rows):
        return None
    texts = [CELL_BORDER.sub(r"\\|", unwrap(cell) if "\n" in cell else cell) for cell in cells]
    parts = (
        f" {text} " + " " * (width - 2 - display_width(text))
        for text, width in zip(texts, widths[1:-1], strict=True)
    )
    start = source.line_starts[block.line - 1] + len(line_indent(block))
    return trim_edit(source.text, Edit(start, source.line_starts[block.line] - 1, f"|{'|'.join(parts)}|"))


def _escaped(block: Block, edit: Edit, special: re.Pattern[str]) -> Edit:
    """Return the edit with `special` characters escaped, judging each by the text around it."""
    before = block.text[max(edit.start - 1, 0) : edit.start]
    around = before + edit.text + block.text[edit.end : edit.end + _LONGEST_ENTITY]
    marks = {found.start() - len(before) for found in special.finditer(around)}
    text = "".join(_ESCAPES[char] if at in marks else char for at, char in enumerate(edit.text))
    return edit._replace(text=text)


def escaped_in_cell(block: Block, edit: Edit, typed: bool) -> Edit:
    """Return an edit to a pipe or HTML table with the characters escaped that would end its cell."""
    special = CELL_BORDER if block.name == "pipe" else _HTML_BUT_MARKUP if typed else _HTML
    return _escaped(block, edit, special)


def margin_under(markers: str) -> str:
    """Return the margin of a second line: quote marks are repeated, and list markers become spaces."""
    marks = _QUOTE_MARKS.match(markers)
    kept = marks.end() if marks else 0
    return re.sub(r"[^>\t]", " ", markers[:kept]) + re.sub(r"\S", " ", markers[kept:])
