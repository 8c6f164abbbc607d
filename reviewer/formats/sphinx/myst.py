"""The messages of a MyST page. It is parsed as MyST does it, since a msgid keeps the page's own spacing."""

import csv
import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_block_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.field_list import fieldlist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

from reviewer.formats.sphinx import rst
from reviewer.formats.sphinx.rst import Found
from reviewer.model import Kind, Source, Span
from reviewer.model.source import NESTING

_DIRECTIVE = re.compile(r"\{([\w:-]+)\}[ \t]*(.*)")
_OPTIONS = re.compile(r"---+\n(?:.*\n)*?---+\n|(?:[ \t]*:[^:\n].*\n)*")
_SHOWN_OPTION = re.compile(r"(?m)^[ \t]*:?(?:caption|alt):[ \t]+(.+)")
# A task's box, or a substitution that stands alone.
_NOT_SHOWN = re.compile(r"\A(?:\[[ xX]\] |\{\{[^{}]*\}\}\Z)")
_TITLED_ENTRY = re.compile(r"(?m)^[ \t]*([^\s<][^<\n]*?)[ \t]*<[^<>\n]+>[ \t]*$")

_NOTES = (
    "attention caution danger error hint important note tip warning seealso todo epigraph highlights "
    "pull-quote hlist compound"
)
_CHANGES = "versionadded versionchanged versionremoved deprecated"
_TITLED = (
    "admonition topic sidebar rubric contents tab-item dropdown card grid-item-card "
    "table list-table csv-table"
)
_FRAMES = (
    "tab-set grid grid-item div container only figure option envvar describe confval "
    "function class method attribute data exception"
)
# What a directive's first line is. The body of any other directive is code.
_FIRST_LINE = {
    name: what
    for what, names in {"text": _NOTES, "title": _TITLED, "argument": _FRAMES, "version": _CHANGES}.items()
    for name in names.split()
}


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table").use(footnote_plugin, move_to_end=False)
    # Each is an extension that a project turns on if its pages use that syntax.
    plugins = (colon_fence_plugin, dollarmath_plugin, deflist_plugin, fieldlist_plugin, attrs_block_plugin)
    for plugin in (front_matter_plugin, myst_block_plugin, *plugins):
        parser.use(plugin)
    return parser


def find_messages(source: Source) -> Iterator[Found]:
    """Yield each message as it is written, with its place and its kind."""
    starts = source.line_starts
    for text, line, kind in _in_text(source.text, 0, 0):
        line, lines = min(line, len(starts) - 2), text.strip().split("\n")
        start = max(source.text.find(lines[0].strip(), starts[line], starts[line + 1]), starts[line])
        line_end = starts[min(line + len(lines), len(starts) - 1)] - 1
        end = source.text.find(last := lines[-1].strip(), start, line_end)
        yield text, Span(start, end + len(last) if end >= 0 else line_end), kind


def _in_text(text: str, first: int, depth: int) -> Iterator[tuple[str, int, Kind]]:
    """Yield the messages of a text that starts on the page's line `first`, each with its line from 0."""
    line, kind = first, Kind.PARAGRAPH
    for token in _parser().parse(text) if depth < NESTING else ():
        line = first + token.map[0] if token.map else line
        if token.type == "inline":
            yield _NOT_SHOWN.sub("", token.content), line, kind
            images = (each for each in token.children or () if each.type == "image")
            yield from ((_shown(image), line, Kind.PARAGRAPH) for image in images)
        elif token.type in ("fence", "colon_fence") and (found := _DIRECTIVE.match(token.info.strip())):
            yield from _in_directive(found[1], found[2], token.content, line, depth + 1)
        kind = Kind.HEADING if token.type == "heading_open" else Kind.PARAGRAPH


def _shown(token: Token) -> str:
    return token.content if token.type == "text" else "".join(map(_shown, token.children or ()))


def _in_directive(
    name: str, first: str, content: str, line: int, depth: int
) -> Iterator[tuple[str, int, Kind]]:
    if name == "eval-rst":
        source = Source("page.rst", content)
        found = rst.find_messages(source)
        yield from ((text, line + source.line_at(span.start), kind) for text, span, kind in found)
        return
    options = found_options[0] if (found_options := _OPTIONS.match(content)) else ""
    body, start = content[len(options) :], line + 1 + options.count("\n")
    role = _FIRST_LINE.get(name)
    if role == "title":
        yield first, line, Kind.PARAGRAPH
    for option in _SHOWN_OPTION.finditer(options):
        yield option[1].strip("\"'"), line + 1 + options.count("\n", 0, option.start()), Kind.PARAGRAPH
    if name == "toctree":
        entries = _TITLED_ENTRY.finditer(body)
        yield from ((entry[1], start + body.count("\n", 0, entry.start()), Kind.ENTRY) for entry in entries)
    elif name in ("csv-table", "glossary"):
        rows = body.split("\n")
        cells = csv.reader(rows, skipinitialspace=True) if name == "csv-table" else _glossary_rows(rows)
        yield from ((cell, start + at, Kind.PARAGRAPH) for at, row in enumerate(cells) for cell in row)
    elif role == "text" and first:
        yield from _in_text(f"{first}\n{body}", start - 1, depth)
    elif role == "version":
        yield first.partition(" ")[2], line, Kind.PARAGRAPH
        yield from _in_text(body, start, depth)
    elif role or name.startswith(("py:", "c:", "cpp:", "js:")):
        yield from _in_text(body, start, depth)


def _glossary_rows(lines: list[str]) -> Iterator[list[str]]:
    """Yield, for each line, the term or the whole paragraph of a definition that starts there."""
    for is_definition, group in groupby(lines, lambda line: line.startswith(" ") and bool(line.strip())):
        own = [line.strip() for line in group]
        yield from [["\n".join(own)], *([] for _ in own[1:])] if is_definition else ([line] for line in own)
