"""Cuts a directive into its argument, options and content, without knowing what it does."""

import re

from msgspec import Struct

from reviewer.formats.builder import new_span
from reviewer.formats.rst.lists import FIELD
from reviewer.formats.rst.page import Line, RstPage, end_of_block, end_of_text, hanging, trimmed
from reviewer.model import Kind, Span

_TRANSLATED_OPTIONS = ("caption", "subtitle")


class Directive(Struct, frozen=True):
    name: str
    head: Line
    argument: list[Line]  # the rest of the first line, if any
    runover: list[Line]  # up to the options or a blank line: more of the argument, or early content
    options: dict[str, list[Line]]
    crowded: list[Line]  # after the options, with no blank line between
    content: list[Line]

    @property
    def body(self) -> list[Line]:
        """The content, for a directive whose argument takes one line."""
        return [*self.runover, *self.crowded, *self.content]

    def span(self, argument: list[Line]) -> Span:
        return new_span((self.head.start, (argument[-1] if argument else self.head).end))


def parse_directive(page: RstPage, line: Line, head: re.Match[str], rest: list[Line]) -> Directive:
    top = rest[: end_of_text(rest, 0)]
    first = 0
    while first < len(top) and not page.match(FIELD, top[first]):
        first += 1
    options, at = {}, first
    while at < len(top) and (option := page.match(FIELD, top[at])):
        end = end_of_block(top, at + 1, top[at].indent)
        options[option["name"]] = hanging(top[at], option.end(), top[at + 1 : end])
        at = end
    content = rest[len(top) :]
    argument = hanging(line, head.end(), top[:first] + content)[:1] if head.end() < line.end else []
    return Directive(head["name"].lower(), line, argument, top[:first], options, top[at:], content)


def option_text(page: RstPage, directive: Directive, name: str) -> str:
    return " ".join(map(page.text_of, directive.options.get(name, ())))


def add_caption(page: RstPage, lines: list[Line], depth: int) -> None:
    if lines := trimmed(lines):
        page.add_prose(Kind.PARAGRAPH, lines, depth, name="caption")


def add_translated_options(page: RstPage, directive: Directive, depth: int) -> None:
    for name, lines in directive.options.items():
        if name in _TRANSLATED_OPTIONS:
            add_caption(page, lines, depth)
