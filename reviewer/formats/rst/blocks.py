"""Reads a body's lines as titles, paragraphs, literal blocks and definitions."""

import re
from collections.abc import Callable
from string import ascii_letters, digits, punctuation

from msgspec.structs import replace

from reviewer.conventions import CONVENTIONS, any_of
from reviewer.formats.builder import new_span
from reviewer.formats.rst.directives import DIRECTIVE, read_anonymous_target, read_explicit
from reviewer.formats.rst.inline import LITERAL_MARKERS, read_inline
from reviewer.formats.rst.lists import (
    BULLET,
    BULLETS,
    read_bullet,
    read_enumerated,
    read_field,
    read_line_block,
    read_option,
)
from reviewer.formats.rst.page import BLANK, Line, RstPage, end_of_block, end_of_text, split_lines, trimmed
from reviewer.formats.rst.tables import read_grid_table, read_simple_table
from reviewer.model import Document, Edit, Kind, Language, Source
from reviewer.model.wording import say
from reviewer.text.script import display_width

Reader = Callable[[RstPage, list[Line], int, int], int | None]
"""Given the lines, the place in them and the depth: where the construct ends, or None if it is not one."""

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*+$")
_ALWAYS_AN_ADORNMENT = 4
"""docutils takes a shorter line for text, unless the title is as short."""
_SHORT_BUT_MEANT = re.compile(r"[-=~^#+]{2,3}|[*:'\"]{3}")

_VARIABLE = re.compile(any_of(CONVENTIONS.variable_patterns))
_PROMPT = re.compile(r">>>(?: |$)")
_PARAGRAPH = Kind.PARAGRAPH


def read_body(page: RstPage, lines: list[Line], margin: int, depth: int) -> None:
    text, at, count = page.text, 0, len(lines)
    while at < count:
        line = lines[at]
        if line.indent == BLANK:
            at += 1
        elif line.indent > margin:
            end = end_of_block(lines, at, margin)
            page.read(lines[at:end], depth + 1)
            at = end
        else:
            for reader in _READERS.get(text[line.start], ()):
                if after := reader(page, lines, at, depth):
                    at = after
                    break
            else:
                at = read_text(page, lines, at, depth)


def read_underlined(page: RstPage, title: Line, below: Line, depth: int) -> bool:
    """Read two lines of one indentation as a heading, if they are one."""
    underline = _ADORNMENT.match(page.text, below.start, below.end)
    if not underline:
        return False
    width = _width(page, title)
    if len(underline[0]) < min(width, _ALWAYS_AN_ADORNMENT) and not _SHORT_BUT_MEANT.fullmatch(underline[0]):
        return False
    _add_heading(page, title, [below], width, depth)
    return True


def read_overlined(page: RstPage, lines: list[Line], at: int, depth: int) -> int | None:
    overline = lines[at]
    if not page.match(_ADORNMENT, overline):
        return None
    long = overline.end - overline.start >= _ALWAYS_AN_ADORNMENT
    if at + 1 == len(lines) or lines[at + 1].indent == BLANK:
        return at + 1 if long else None
    title = lines[at + 1]
    width = _width(page, title) + title.indent - overline.indent
    if (
        at + 2 < len(lines)
        and lines[at + 2].indent == overline.indent
        and page.match(_ADORNMENT, lines[at + 2])
    ):
        if (
            long
            or width <= overline.end - overline.start
            or _SHORT_BUT_MEANT.fullmatch(page.text_of(overline))
        ):
            _add_heading(page, title, [overline, lines[at + 2]], width, depth)
            return at + 3
    elif long:
        message = say("this line is read as an overline with no underline: add one, or a blank line after it")
        page.flaw("heading", overline.start, overline.end, message)
        return at + 1
    return None


def _width(page: RstPage, title: Line) -> int:
    """Return the least width of a title: a template variable is replaced before the underline is measured."""
    text = page.text[title.start : title.end].expandtabs()
    return display_width(_VARIABLE.sub("x", text) if "{" in text else text)


def _add_heading(page: RstPage, title: Line, adornments: list[Line], width: int, depth: int) -> None:
    marks = [page.text_of(line) for line in adornments]
    style = marks[-1][0] * len(marks)
    if style not in page.heading_styles:
        page.heading_styles.append(style)
    content = page.excerpt([title])
    page.settle_lead()
    page.collector.add(
        Kind.HEADING,
        content,
        read_inline(content.text),
        level=page.heading_styles.index(style) + 1,
        depth=depth,
        adornments=tuple([new_span((line.start, line.end)) for line in adornments]),
    )
    if len(marks) > 1 or len(marks[0]) < width:
        if len(marks[0]) < width:  # a repair must leave room for whatever a variable stands for
            width = max(width, display_width(content.text))
        _check_adornments(page, adornments, marks, width)


def _check_adornments(page: RstPage, adornments: list[Line], marks: list[str], width: int) -> None:
    over, under = marks[0], marks[-1]
    if over[0] != under[0]:
        message = say(
            'the overline is made of "{text}" but the underline of "{other_text}"',
            text=over[0],
            other_text=under[0],
        )
        page.flaw("heading", *adornments[-1].span, message)
        return
    if over != under:
        message = say(
            "the overline is {count} characters long but the underline {other_count}",
            count=len(over),
            other_count=len(under),
        )
    elif len(under) < width:
        message = say(
            "the underline is {count} characters long but the title is {width} columns wide",
            count=len(under),
            width=width,
        )
    else:
        return
    full = under[0] * max(width, len(over), len(under))
    repair = [Edit(line.start, line.end, full) for line in adornments if line.end - line.start < len(full)]
    page.flaw("heading", *adornments[-1].span, message, *repair)


def read_doctest(page: RstPage, lines: list[Line], at: int, depth: int) -> int | None:
    if not page.match(_PROMPT, lines[at]):
        return None
    end = end_of_text(lines, at)
    page.add_code(Kind.CODE, lines[at:end], depth, "pycon")
    return end


_FIRST_CHARACTERS: tuple[tuple[str, Reader], ...] = (
    (BULLETS, read_bullet),
    (ascii_letters + digits + "#(", read_enumerated),
    (":", read_field),
    ("-", read_option),
    (">", read_doctest),
    ("|", read_line_block),
    ("+", read_grid_table),
    ("=", read_simple_table),
    (".", read_explicit),
    ("_", read_anonymous_target),
    (punctuation, read_overlined),
)
_READERS = {
    char: tuple(reader for chars, reader in _FIRST_CHARACTERS if char in chars)
    for char in ascii_letters + digits + punctuation + BULLETS
}


def read_text(page: RstPage, lines: list[Line], at: int, depth: int) -> int:
    """Read what starts with no marker (a title, a term or a paragraph), and return where it ends."""
    text, margin, end, count = page.text, lines[at].indent, at + 1, len(lines)
    while end < count and lines[end].indent == margin:
        if end == at + 1 and read_underlined(page, lines[at], lines[end], depth):
            return end + 1
        if text[lines[end].start] == "." and page.match(DIRECTIVE, lines[end]):
            message = say("this directive is shown as text: it needs a blank line before it")
            above = lines[end - 1].end
            page.flaw("literal-block", *lines[end].span, message, Edit(above, above, "\n"))
            break
        end += 1
    last = lines[end - 1]
    if text.endswith(LITERAL_MARKERS, last.start, last.end) and not text.endswith(
        "\\::", last.start, last.end
    ):
        return _read_with_literal_block(page, lines, at, end, depth)
    if end == at + 1 and end < count and margin < lines[end].indent != BLANK:
        page.add_prose(Kind.TERM, [last], depth)
    else:
        page.add_prose(_PARAGRAPH, lines[at:end], depth)
    return end


def _read_with_literal_block(page: RstPage, lines: list[Line], at: int, end: int, depth: int) -> int:
    last = lines[end - 1]
    marker = last.end - 2
    exact = page.text.startswith("::", marker)
    stop = end_of_block(lines, end, last.indent)
    code = trimmed(lines[end:stop])
    if code and not exact and (page.match(BULLET, code[0]) or page.match(DIRECTIVE, code[0])):
        code, stop = [], end  # no code follows, so one colon was meant
    elif not code and exact:
        after = _end_of_quoted_block(page, lines, stop)
        code, stop = lines[stop:after], after
    crowded = bool(code) and code[0] == lines[end]
    content = page.excerpt(lines[at:end])
    if content.text != "::":
        inline = read_inline(content.text)
        if not exact and (crowded or not code):  # its flaw is given below, where more is known
            inline = replace(inline, flaws=tuple(flaw for flaw in inline.flaws if flaw.kind == "inline"))
        page.add(Kind.PARAGRAPH, content, inline, depth)
    if code:
        page.add_code(Kind.CODE, code, depth, page.highlight)
    if crowded:
        message = say('a literal block needs "::" and a blank line before it')
        page.flaw("literal-block", marker, last.end, message, Edit(marker, last.end, "::\n"))
    elif not code:
        message = say(
            '"{text}" has no indented code after it: add some, or use one colon',
            text=page.text[marker : last.end],
        )
        page.flaw("literal-block", marker, last.end, message)
    return stop


def _end_of_quoted_block(page: RstPage, lines: list[Line], at: int) -> int:
    """Return the end of an unindented literal block, whose lines all start with one punctuation mark."""
    if at == len(lines) or page.text[lines[at].start] not in punctuation:
        return at
    if page.match(DIRECTIVE, lines[at]) and trimmed(
        lines[at + 1 : end_of_block(lines, at + 1, lines[at].indent)]
    ):
        return at  # a directive with a body was meant to run, not to be shown
    first, end = lines[at], at
    while end < len(lines) and lines[end].indent == first.indent:
        if page.text[lines[end].start] != page.text[first.start]:
            break
        end += 1
    return end


def read_rst(source: Source, language: Language) -> Document:
    page = RstPage(source, language, read_body)
    read_body(page, split_lines(source.text), 0, 0)
    flaws = sorted(page.flaws, key=lambda flaw: flaw.span)
    return Document(source, language, "rst", tuple(page.collector.blocks), tuple(flaws), tuple(page.comments))
