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


def page_messages(source: Source, language: Language, old_sphinx: bool = False) -> list[Block]:
    """Return a block for each message, in order. Its text is the msgid. Raises `InputError`.

    Today's Sphinx drops a backslash at the end of a line, and an old one keeps it.
    """
    markup: Markup = "markdown" if format_of(source.path) is MARKDOWN else "rst"
    if markup == "markdown":
        from reviewer.formats.sphinx.myst import find_messages
    else:
        from reviewer.formats.sphinx.rst import find_messages
    blocks = []
    for written, span, kind in find_messages(source):
        # Sphinx joins the lines of every message but a picture's alternative text.
        joined = written.replace("\n", " ") if old_sphinx else _LINE_END.sub(" ", written)
        text, kind = (written, Kind.PARAGRAPH) if kind is Kind.IMAGE else (joined, kind)
        if text := text.strip():
            inline = inline_reader(markup)(text)
            runs, prose = inline.runs, inline.prose
            blocks.append(
                Block(kind, language, source, span, text, (), runs, prose, (), markup, editable=False)
            )
    return blocks


def includes_in(text: str) -> list[Include]:
    """Return what a page includes as text, and not as code. Its catalogue has those messages too."""
    found = (Include(each[1], dict(_OPTION.findall(each[2]))) for each in _INCLUDE.finditer(text))
    return [include for include in found if include.options.keys().isdisjoint(("literal", "code"))]
