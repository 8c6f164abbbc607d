"""Edits to Markdown: the marks of quotes and lists, front matter, and the cells of tables."""

import re
from collections.abc import Sequence

from reviewer.formats.edit import WithheldError
from reviewer.model import Block, Edit

_QUOTE_MARKS = re.compile(r"(?:[ \t]*+(?:>|[-*+][ \t]|\d++[.)][ \t]))*+")
_YAML_SYNTAX = re.compile(r"""["'\\\n]|^[-\[{&*!|>%@`]""")

_ESCAPES = {"|": r"\|", "&": "&amp;", "<": "&lt;"}
_PIPE = re.compile(r"(?<!\\)\|")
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


def _escaped(block: Block, edit: Edit, special: re.Pattern[str]) -> Edit:
    """Return the edit with `special` characters escaped, judging each by the text around it."""
    before = block.text[max(edit.start - 1, 0) : edit.start]
    around = before + edit.text + block.text[edit.end : edit.end + _LONGEST_ENTITY]
    marks = {found.start() - len(before) for found in special.finditer(around)}
    text = "".join(_ESCAPES[char] if at in marks else char for at, char in enumerate(edit.text))
    return edit._replace(text=text)


def escaped_in_cell(block: Block, edit: Edit, typed: bool) -> Edit:
    """Return an edit to a pipe or HTML table with the characters escaped that would end its cell."""
    special = _PIPE if block.name == "pipe" else _HTML_BUT_MARKUP if typed else _HTML
    return _escaped(block, edit, special)


def margin_under(markers: str) -> str:
    """Return the margin of a second line: quote marks are repeated, and list markers become spaces."""
    marks = _QUOTE_MARKS.match(markers)
    kept = marks.end() if marks else 0
    return re.sub(r"[^>\t]", " ", markers[:kept]) + re.sub(r"\S", " ", markers[kept:])
