"""The messages that Sphinx would extract from a page. Sphinx is never run: it is the tests' oracle."""

import re

from reviewer.formats import MARKDOWN, format_of, inline_reader
from reviewer.model import Block, Kind, Language, Markup, Source

_INCLUDE = re.compile(
    r"(?m)^[ \t]*(?:\.\. +include::|[`:]{3,}\{include\}) +(\S+) *$((?:\n[ \t]*(?::|---)\S.*)*)"
)
_NOT_WHOLE = re.compile(r":(?:start|end|literal|code|parser)|---")


def page_messages(source: Source, language: Language) -> list[Block]:
    """Return a block for each message, in order. Its text is the msgid. Raises `InputError`."""
    markup: Markup = "markdown" if format_of(source.path) is MARKDOWN else "rst"
    if markup == "markdown":
        from reviewer.formats.sphinx.myst import find_messages
    else:
        from reviewer.formats.sphinx.rst import find_messages
    blocks = []
    for written, span, kind in find_messages(source):
        # Sphinx joins the lines of every message but a picture's alternative text.
        text, kind = (written, Kind.PARAGRAPH) if kind is Kind.IMAGE else (written.replace("\n", " "), kind)
        if text := text.strip():
            inline = inline_reader(markup)(text)
            runs, prose = inline.runs, inline.prose
            blocks.append(
                Block(kind, language, source, span, text, (), runs, prose, (), markup, editable=False)
            )
    return blocks


def included_by(text: str) -> list[str]:
    """Return the names of the files that a page includes whole. Its catalogue has their messages too."""
    return [found[1] for found in _INCLUDE.finditer(text) if not _NOT_WHOLE.search(found[2])]
