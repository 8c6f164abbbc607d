"""The formats that can be checked. No other module looks at a file's suffix."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from reviewer.formats.builder import read_plain
from reviewer.formats.format import Format, PageFormat
from reviewer.formats.markdown import Markdown
from reviewer.formats.po import Catalogue
from reviewer.formats.rst import Rst
from reviewer.formats.strings import string_format
from reviewer.model import Block, Document, Inline, InputError, Language, Markup, Source
from reviewer.model.blocks import Setting
from reviewer.text.locales import locale_in_path, locale_of

RST, MARKDOWN, CATALOGUE = Rst(), Markdown(), Catalogue()
FORMATS: tuple[Format, ...] = (RST, MARKDOWN, CATALOGUE)

# Read as rST, these would give findings and fixes that make no sense.
_NOT_PAGES = (
    *(".json5", ".jsonl", ".toml", ".ini", ".csv", ".tsv", ".strings", ".ftl", ".resx"),
    *(".html", ".htm", ".xml", ".xlf", ".xliff", ".svg", ".ipynb", ".adoc", ".asciidoc", ".tex", ".org"),
    *(".py", ".pyi", ".jsx", ".tsx", ".vue", ".pot", ".mo", ".docx", ".xlsx", ".pdf"),
)


def format_found(path: str) -> Format | None:
    """Return the format of a file that a walk through the project takes up, or None for any other file."""
    name = path.lower()
    return next((each for each in FORMATS if name.endswith(each.suffixes)), None)


def format_of(path: str) -> Format:
    """Return the format to read a file in. An unknown suffix, such as Sphinx's `.inc` or `.txt`, is rST."""
    return format_found(path) or string_format(path) or RST


def unsupported_suffix(path: str) -> str | None:
    """Return the suffix of a file that is known to be in none of the formats."""
    return next((suffix for suffix in _NOT_PAGES if path.lower().endswith(suffix)), None)


def read_page(source: Source, language: Language) -> Document:
    """Return a page's blocks. Raises `InputError` for a file that is no page."""
    page_format = format_of(source.path)
    if not isinstance(page_format, PageFormat) or unsupported_suffix(source.path):
        raise InputError("is not a reStructuredText or Markdown page", source.path)
    page = page_format.read(source, language)
    return (
        replace(page, locale=locale_of(locale_in_path(source.path), source.text))
        if language == "zh"
        else page
    )


def front_matter_of(page: Document) -> list[Setting]:
    """Return each single value of a page's front matter, in order. It is parsed on each call."""
    return format_of(page.source.path).front_matter(page.source)


def read_inline(block: Block, text: str) -> Inline:
    """Return the runs that `text` would have in the place of the block's own."""
    return inline_reader(format_of(block.source.path).markup_of(block))(text)


@cache
def inline_reader(markup: Markup) -> Callable[[str], Inline]:
    """Return the function that cuts a text in this markup into runs. Only that reader is imported."""
    if markup == "plain":
        return read_plain
    if markup == "message":
        from reviewer.formats.strings.messages import read_message as read_inline
    elif markup == "markdown":
        from reviewer.formats.markdown.inline import read_inline
    else:
        from reviewer.formats.rst.inline import read_inline
    return read_inline
