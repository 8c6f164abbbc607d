"""The messages of a reStructuredText page, found in its blocks."""

import re
from collections.abc import Iterator
from itertools import pairwise

from reviewer.formats import RST
from reviewer.model import Block, Kind, RunKind, Source, Span

Found = tuple[str, Span, Kind]

_ALT = re.compile(r".*\n(?:[ \t]+:.*\n)*?[ \t]+:alt:[ \t]+(.+(?:\n[ \t]+[^:\s].*)*)")
_FIELD = re.compile(r"\n+[ \t]+:[^:\n]+:[ \t]+(.+(?:\n[ \t]+[^:\s].*)*)")
_STARTS_AN_ITEM = re.compile(r"(?:^|[\s|])(?:[-*+•|]|[\d#a-z]{1,3}[.)])\s+$")
_ATTRIBUTION = re.compile(r"(?:---?|—) +")
_OPTION = re.compile(r"--?\w|/\w")


def find_messages(source: Source) -> Iterator[Found]:
    """Yield each message as it is written, with its place and its kind."""
    described = None  # the depth of a function's description, whose field names Sphinx replaces
    page = RST.read(source, "en")
    glossary = None  # the depth of its terms
    for block in page.blocks:
        glossary = glossary if glossary and block.depth >= glossary else None
        glossary = block.depth + 1 if block.name == "glossary" else glossary
        if described is not None and block.depth <= described:
            described = None
        if block.kind is Kind.DIRECTIVE and block.runs and block.runs[0].role == "argument":
            described = block.depth if described is None else described
        elif block.kind is Kind.FIELD and block is not page.blocks[0]:  # the first are the page's settings
            yield from [(block.name, block.span, Kind.TERM)] if described is None else []
            if described is None or not block.name.partition(" ")[0].endswith("type"):
                yield block.text, block.span, Kind.PARAGRAPH
        elif block.kind is Kind.PARAGRAPH and block.depth == glossary:  # terms that share a definition
            terms = re.finditer(".+", block.text)
            yield from ((term[0], block.locate(*term.span()), Kind.TERM) for term in terms)
        elif block.kind is Kind.DIRECTIVE and block.name == "meta":
            yield from _in_meta(block)
        elif not source.line_text(block.line).lstrip().startswith(":subtitle:"):
            yield from _in_block(block)


def _in_meta(block: Block) -> Iterator[Found]:
    """Yield the values of a `meta` directive's fields, such as the page's description."""
    source = block.source
    at = source.line_starts[block.line] - 1
    while field := _FIELD.match(source.text, at):
        yield " ".join(map(str.strip, field[1].split("\n"))), Span(*field.span(1)), Kind.PARAGRAPH
        at = field.end()


def _in_block(block: Block) -> Iterator[Found]:
    kind, text = block.kind, block.text
    if kind is Kind.ROW:
        yield from (found for cell in block.cells for found in _in_cell(block, cell))
    elif kind is Kind.ENTRY:
        yield from ((block.text_of(run), block.span, kind) for run in block.runs if run.kind is RunKind.PROSE)
    elif kind is Kind.IMAGE and (alt := _ALT.match(block.source.text, block.span.start)):
        yield "\n".join(map(str.strip, alt[1].split("\n"))), Span(*alt.span(1)), Kind.IMAGE
    elif kind is Kind.TERM and not _OPTION.match(text):
        yield from ((part, block.span, kind) for part in text.split(" : "))
    elif kind in (Kind.HEADING, Kind.PARAGRAPH, Kind.ITEM, Kind.DIRECTIVE) and block.name != "replace":
        dash = _ATTRIBUTION.match(text) if block.depth and kind is Kind.PARAGRAPH else None
        span = block.locate(dash.end() if dash else 0, len(text))
        text = text[dash.end() :] if dash else text
        if "\t" in text:  # docutils sets a tab stop at every eighth column
            margin = " " * (block.source.position(span.start)[1] - 1)
            text = "\n".join((margin + line).expandtabs()[len(margin) :] for line in text.split("\n"))
        yield text, span, Kind.HEADING if kind is Kind.HEADING else Kind.PARAGRAPH


def _in_cell(row: Block, cell: Span) -> Iterator[Found]:
    """Yield a cell's paragraphs and items. The row's text keeps them on lines of their own."""
    source = row.source
    starts = [cell.start, *(at + 1 for at in range(*cell) if row.text[at] == "\n")]

    def opens_a_block(previous: int, start: int) -> bool:
        above, offset = (row.locate(at, at).start for at in (previous, start))
        line, column = source.position(offset)
        before = source.line_text(line)[: column - 1]
        # In a drawn table, a bar before the text is the cell's border.
        marked = _STARTS_AN_ITEM.search(before.rpartition("|")[2] if row.name == "grid" else before)
        return line > source.line_at(above) + 1 or (row.name != "simple" and bool(marked))

    opening = [cell.start, *(start for previous, start in pairwise(starts) if opens_a_block(previous, start))]
    for start, end in pairwise([*opening, cell.end]):
        runs = (run for run in row.runs if start <= run.start < end)
        is_code = any(run.kind is RunKind.LITERAL and run.start <= start < run.end for run in row.runs)
        is_empty = row.text[start:end].strip() == "|"  # a line block
        if not (is_code or is_empty or any(run.kind is RunKind.URL and run.role == "image" for run in runs)):
            yield row.text[start:end], row.locate(start, end), Kind.PARAGRAPH
