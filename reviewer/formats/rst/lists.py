"""Bullet, enumerated, field and option lists, and line blocks."""

import re

from reviewer.formats.builder import new_span, read_opaque
from reviewer.formats.rst.page import BLANK, TAB, Line, RstPage, end_of_block, end_of_text, hanging, trimmed
from reviewer.model import Kind, Span

BULLETS = "-*+•‣⁃"
BULLET = re.compile(rf"[{BULLETS}](?:[ \t]+|$)")
FIELD = re.compile(r":(?![: ])(?P<name>(?:[^:\\]|\\.|:(?![ \t`]|$))++)(?<! ):(?:[ \t]+|$)")

_ORDINAL = r"(?:\d{1,9}|[A-Za-z#]|[ivx]{2,6}|[IVX]{2,6})"
_ENUMERATOR = re.compile(rf"(?:{_ORDINAL}[.)]|\({_ORDINAL}\))(?:[ \t]+|$)", re.ASCII)
_OPTION = r"(?:--[A-Za-z0-9][\w-]*+[ =]?|-[A-Za-z0-9] ?)(?:[A-Za-z][\w-]*+|<[^<>]++>)?(?<! )"
_OPTIONS = re.compile(rf"(?P<options>{_OPTION}(?:, {_OPTION})*+)(?:  +|$)", re.ASCII)
_BAR = re.compile(r"\|(?:[ \t]+|$)")
_WORDS = re.compile(rf"(?!{_ENUMERATOR.pattern})(?:[`*{{\[]{{0,2}}[^\W_]|:[a-z][a-z:]*:`)")
_ITEM = Kind.ITEM


def item_body(lines: list[Line], at: int, marker: re.Match[str]) -> tuple[list[Line], int]:
    """Return the lines of the item at `at`, without blank ones at either end, and where it ends."""
    line, start = lines[at], marker.end()
    if start == line.end:
        end = end_of_block(lines, at + 1, line.indent)
        return trimmed(lines[at + 1 : end]), end
    column = line.indent + start - line.start
    if "\t" in marker[0]:
        column = len((" " * line.indent + marker[0]).expandtabs(TAB))
    last = end = end_of_block(lines, at + 1, column - 1)
    while lines[last - 1].indent == BLANK:
        last -= 1
    body = lines[at:last]
    body[0] = Line(column, start, line.end)
    return body, end


def _read_item(page: RstPage, lines: list[Line], at: int, depth: int, marker: re.Match[str]) -> int:
    body, end = item_body(lines, at, marker)
    if len(body) == 1 and _is_only_prose(page.text, line := body[0]):  # as most are
        page.collector.check_depth(depth + 1, line.start)
        page.add_prose(_ITEM, body, depth, new_span((marker.start(), line.end)))
    else:
        page.read_led(_ITEM, "", Span(*marker.span()), body, depth)
    return end


def _is_only_prose(text: str, line: Line) -> bool:
    """Return whether the line surely starts no construct and announces no literal block."""
    return text[line.end - 2] not in ":：" and bool(_WORDS.match(text, line.start, line.end))


def read_bullet(page: RstPage, lines: list[Line], at: int, depth: int) -> int | None:
    line = lines[at]
    marker = BULLET.match(page.text, line.start, line.end)
    return _read_item(page, lines, at, depth, marker) if marker else None


def read_enumerated(page: RstPage, lines: list[Line], at: int, depth: int) -> int | None:
    marker = _ENUMERATOR.match(page.text, lines[at].start, lines[at].end)
    if not marker:
        return None
    # "1. Title" over an underline, or a sentence that starts with an initial, is no list.
    if (
        at + 1 < len(lines)
        and lines[at + 1].indent == lines[at].indent
        and not page.match(_ENUMERATOR, lines[at + 1])
    ):
        return None
    return _read_item(page, lines, at, depth, marker)


def read_field(page: RstPage, lines: list[Line], at: int, depth: int) -> int | None:
    line = lines[at]
    marker = page.match(FIELD, line)
    if not marker:
        return None
    end = end_of_block(lines, at + 1, line.indent)
    body = hanging(line, marker.end(), lines[at + 1 : end])
    page.read_led(Kind.FIELD, marker["name"], Span(line.start, marker.end("name") + 1), body, depth)
    return end


def read_option(page: RstPage, lines: list[Line], at: int, depth: int) -> int | None:
    line = lines[at]
    marker = page.match(_OPTIONS, line)
    if not marker:
        return None
    end = end_of_block(lines, at + 1, line.indent)
    body = hanging(line, marker.end(), lines[at + 1 : end])
    if all(line.start == line.end for line in body):
        return None
    options = page.excerpt([Line(line.indent, *marker.span("options"))])
    page.add(Kind.TERM, options, read_opaque(options.text), depth)
    page.read(body, depth + 1)
    return end


def read_line_block(page: RstPage, lines: list[Line], at: int, depth: int) -> int | None:
    """Read a line block, with a paragraph for each line."""
    line = lines[at]
    marker = page.match(_BAR, line)
    if not marker:
        return None
    following = lines[at + 1 : end_of_block(lines, at + 1, line.indent)]
    continued = following[: end_of_text(following, 0)]
    if body := hanging(line, marker.end(), continued):
        page.add_prose(Kind.PARAGRAPH, body, depth)
    return at + 1 + len(continued)
