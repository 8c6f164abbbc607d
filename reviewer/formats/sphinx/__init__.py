"""The messages that Sphinx would extract from a page. Sphinx is never run: it is the tests' oracle."""

from reviewer.formats import MARKDOWN, format_of, inline_reader
from reviewer.model import Block, Language, Markup, Source


def page_messages(source: Source, language: Language) -> list[Block]:
    """Return a block for each message, in order. Its text is the msgid. Raises `InputError`."""
    markup: Markup = "markdown" if format_of(source.path) is MARKDOWN else "rst"
    if markup == "markdown":
        from reviewer.formats.sphinx.myst import find_messages
    else:
        from reviewer.formats.sphinx.rst import find_messages
    blocks = []
    for written, span, kind in find_messages(source):
        if text := written.replace("\n", " ").strip():
            inline = inline_reader(markup)(text)
            runs, prose = inline.runs, inline.prose
            blocks.append(
                Block(kind, language, source, span, text, (), runs, prose, (), markup, editable=False)
            )
    return blocks
