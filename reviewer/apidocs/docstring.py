"""Cuts a Google, NumPy or Sphinx docstring into sections of blocks that keep their place in the file.

griffe's docstring parsers give no positions, so the sections are found here and their text is read as rST.
"""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from reviewer.apidocs.page import field_section
from reviewer.formats.rst.blocks import read_body
from reviewer.formats.rst.lists import FIELD
from reviewer.formats.rst.page import BLANK, Line, RstPage, end_of_text, margin_of, split_lines, trimmed
from reviewer.model import Block, Kind, Source, Span
from reviewer.model.api import Part, Section

_TITLES = {
    Part.PARAMETER: "(?:keyword |other )?(?:args?|arguments|parameters?|params)",
    Part.RETURNS: "returns?|yields?|return type",
    Part.RAISES: "raises?",
    Part.EXAMPLES: r"(?:code )?examples?(?: ?\d+)?",
    Part.DETAILS: "notes?|warnings?|warns|see also|references?|shapes?|attributes|methods|todo",
}
_TITLE = re.compile(
    "(?:" + "|".join(f"(?P<{part.name}>{words})" for part, words in _TITLES.items()) + ")(?: ?::?[ \t]*|$)",
    re.IGNORECASE,
)
_UNDERLINE = re.compile(r"-{3,}$")
_NAMES = r"(?:- )?(?P<names>[\\*`]*+\w++[*`]*+(?:, ?[\\*`]*+\w++[*`]*+)*+)"
_ITEM = re.compile(rf"{_NAMES}\s*(?:(?P<typed>[(（])|[:：]|$)", re.ASCII)
_WORD = re.compile(r"\w+")


class _Stretch(NamedTuple):
    part: Part
    title: Line | None
    lines: list[Line]
    style: Literal["text", "field"] = "text"


def read_docstring(source: Source, span: Span, parameters: Collection[str] = ()) -> Iterator[Section]:
    """Yield a docstring's sections.

    `span` is what the quotes hold. The names of `parameters` help where indentation is careless.
    """
    page = RstPage(source, "en", read_body)
    for part, title, lines, style in _stretches(page, _lines(source, span)):
        if title:
            page.add_prose(Kind.HEADING, [title], 0)
        heading = _take(page)[0] if title else None
        if part is Part.PARAMETER:
            yield Section(part, (), heading)
            yield from _items(page, lines, parameters)
            continue
        page.read(lines, 0)
        blocks = _take(page)
        field = field_section(blocks) if style == "field" else None
        yield field or Section(part, blocks, heading)


def _lines(source: Source, span: Span) -> list[Line]:
    """Return a docstring's lines.

    The first line follows the quotes, so it takes the margin of the others, as in `inspect.cleandoc`.
    """
    first, *rest = (
        Line(line.indent, line.start + span.start, line.end + span.start)
        for line in split_lines(source.text[span.start : span.end])
    )
    if first.indent != BLANK:
        line = source.line_text(source.line_at(span.start)).expandtabs()
        first = Line(min(margin_of(rest), len(line) - len(line.lstrip())), first.start, first.end)
    return trimmed([first, *rest])


def _stretches(page: RstPage, lines: list[Line]) -> Iterator[_Stretch]:
    margin = margin_of(lines)
    current, indented, at = _Stretch(Part.SUMMARY, None, []), False, 0
    while at < len(lines):
        line, opened = lines[at], None
        at += 1
        if line.indent == margin and page.match(FIELD, line):
            opened = _Stretch(Part.DETAILS, None, [line], "field")
        elif title := _title(page, lines, at - 1, margin):
            named = Line(line.indent, line.start, line.start + len(title[0].rstrip()))
            opened = _Stretch(Part[title.lastgroup or ""], named, [])
            if title.end() < line.end:
                following = [each for each in lines[at : at + 1] if line.indent < each.indent != BLANK]
                opened.lines.append(Line(min([*following, line]).indent, title.end(), line.end))
            at += _is_underlined(page, lines, at - 1)
        elif indented and line.indent == margin and lines[at - 2].indent == BLANK:
            opened = _Stretch(Part.DETAILS, None, [line])
        if opened:
            yield current
            current = opened
            body = next((lines[n].indent for n in range(at, len(lines)) if lines[n].indent != BLANK), margin)
            indented = opened.style == "field" or bool(opened.title and body > margin)
            # Text between two examples is part of them.
            indented &= opened.part is not Part.EXAMPLES
        else:
            current.lines.append(line)
    yield current


def _title(page: RstPage, lines: list[Line], at: int, margin: int) -> re.Match[str] | None:
    line = lines[at]
    title = page.match(_TITLE, line)
    if not title or not (":" in title[0] or _is_underlined(page, lines, at)):
        return None
    if line.indent == margin:
        return title if title[0][0].isupper() or title.end() == line.end else None
    misplaced = title.end() == line.end and title.lastgroup != "DETAILS" and line.indent < margin + 4
    return title if misplaced else None


def _is_underlined(page: RstPage, lines: list[Line], at: int) -> bool:
    return at + 1 < len(lines) and bool(page.match(_UNDERLINE, lines[at + 1]))


def _items(page: RstPage, lines: list[Line], parameters: Collection[str]) -> Iterator[Section]:
    lines = trimmed(lines)
    starts: dict[int, tuple[str, ...]] = {}
    unseen = set(parameters)
    for at, line in enumerate(lines):
        if item := page.match(_ITEM, line):
            names = tuple(_WORD.findall(item["names"]))
            known = names[0] in unseen
            outer = line.indent <= lines[0].indent
            if (known and (outer or item["typed"])) or (outer and names[0].islower()):
                starts[at] = names
                unseen.difference_update(names)
    edges = [*starts, len(lines)]
    page.read(lines[: edges[0]], 0)
    yield Section(Part.DETAILS, _take(page))
    for (start, names), end in zip(starts.items(), edges[1:], strict=True):
        item_lines = lines[start:end]
        first = end_of_text(item_lines, 0)
        page.add_prose(Kind.ITEM, item_lines[:first], 0)
        page.read(item_lines[first:], 1)
        yield Section(Part.PARAMETER, _take(page), names=names)


def _take(page: RstPage) -> tuple[Block, ...]:
    """Return the blocks read since the last call. A docstring need not be rST, so its flaws are dropped."""
    blocks = tuple(replace(block, editable=False, flaws=()) for block in page.collector.blocks)
    page.collector.blocks.clear()
    return blocks
