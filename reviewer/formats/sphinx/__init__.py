"""The messages that Sphinx would extract from a page. Sphinx is never run: it is the tests' oracle."""

import re
from typing import NamedTuple

from reviewer.formats import MARKDOWN, format_of, inline_reader
from reviewer.model import Block, Kind, Language, Markup, Source, Span

_INCLUDE = re.compile(
    r"(?m)^[ \t]*(?:\.\. +include::|[`:]{3,}\{include\}) +(\S+) *$"
    r"((?:\n[ \t]*---.*(?:\n.*){0,9}?\n[ \t]*---|\n[ \t]*:[\w-]+:.*)*)"
)
_LINE_END = re.compile(r"(?<![ \t])[ \t]*\\[ \t]*(?:\n|\Z)|\n")
_OPTION = re.compile(r"(?m)^[ \t]*:?([\w-]+):[ \t]*(.*?)[ \t]*$")


class Include(NamedTuple):
    name: str
    options: dict[str, str]

    def part_of(self, file: Source) -> Span:
        """Return the part of the included file that the page shows. With a missing marker, that is none."""
        lines = (self.options.get(name, "") for name in ("start-line", "end-line"))
        first, last = (int(line) if re.fullmatch(r"-?[0-9]{1,9}", line) else None for line in lines)
        numbers = range(len(file.line_starts) - 1)[first:last]
        start, end = file.line_starts[numbers.start], file.line_starts[numbers.stop]
        after, before = (self.options.get(name, "").strip("\"'") for name in ("start-after", "end-before"))
        if (start := file.text.find(after, start, end)) < 0:
            return Span(0, 0)
        start += len(after)
        return Span(start, max(start, file.text.find(before, start, end) if before else end))


def page_messages(source: Source, language: Language) -> list[Block]:
    """Return a block for each message, in order. Its text is the msgid. Raises `InputError`."""
    return message_readings(source, language)[0]


def message_readings(source: Source, language: Language) -> tuple[list[Block], list[Block]]:
    """Return the messages as today's Sphinx has them, and as an old one, which keeps a line's last "\\"."""
    markup: Markup = "markdown" if format_of(source.path) is MARKDOWN else "rst"
    if markup == "markdown":
        from reviewer.formats.sphinx.myst import find_messages
    else:
        from reviewer.formats.sphinx.rst import find_messages

    def block(text: str, span: Span, kind: Kind) -> Block:
        inline = inline_reader(markup)(text)
        return Block(
            kind, language, source, span, text, (), inline.runs, inline.prose, (), markup, editable=False
        )

    today: list[Block] = []
    old: list[Block] = []
    for written, span, kind in find_messages(source):
        if kind is Kind.IMAGE:  # Sphinx joins the lines of every message but a picture's alternative text
            text = old_text = written.strip()
            kind = Kind.PARAGRAPH
        else:
            text, old_text = _LINE_END.sub(" ", written).strip(), written.replace("\n", " ").strip()
        if text:
            today.append(block(text, span, kind))
        if old_text:
            old.append(today[-1] if old_text == text else block(old_text, span, kind))
    return today, old


def includes_in(text: str) -> list[Include]:
    """Return what a page includes as text, and not as code. Its catalogue has those messages too."""
    found = (Include(each[1], dict(_OPTION.findall(each[2]))) for each in _INCLUDE.finditer(text))
    return [include for include in found if include.options.keys().isdisjoint(("literal", "code"))]
