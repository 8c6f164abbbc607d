"""The term tables of a Markdown page."""

import re
from collections.abc import Iterable

from glossary import limits
from glossary.errors import GlossaryError
from glossary.formats import decode
from glossary.formats.table import Row, as_rows, as_text, find_table, read_tables
from glossary.terms import Term

_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~]")


def read(data: bytes, path: str) -> list[Term]:
    return read_tables(map(find_table, _tables(decode(data, path))), path)


def write(terms: Iterable[Term]) -> str:
    header, *body = as_rows(terms)
    rows = [header, ("---",) * len(header), *(map(_escaped, row) for row in body)]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _escaped(cell: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", as_text(" ".join(cell.split())))


def _tables(text: str) -> list[list[Row]]:
    from markdown_it import MarkdownIt

    if text.count("\n") > limits.ROWS:
        raise GlossaryError(f"more than {limits.ROWS:,} lines")
    tables: list[list[Row]] = []
    row: list[str] | None = None
    for token in MarkdownIt().enable(["table", "strikethrough"]).parse(text):
        if token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open" and token.map:
            row = []
            tables[-1].append((token.map[0] + 1, row))
        elif token.type == "tr_close":
            row = None
        elif token.type == "inline" and row is not None:
            row.append("".join(_shown(child.type, child.content) for child in token.children or ()))
    return tables


def _shown(kind: str, content: str) -> str:
    if kind == "html_inline":
        return "\n" if content.lower().startswith("<br") else ""
    return "" if kind == "image" else content
