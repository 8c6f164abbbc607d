"""Explicit markup: directives, targets, footnotes, substitution definitions and comments."""

import re
from collections.abc import Callable

from reviewer.conventions import names_code
from reviewer.formats.builder import RunCollector, read_opaque
from reviewer.formats.rst.directive_parts import Directive, add_translated_options, parse_directive
from reviewer.formats.rst.page import BLANK, Line, RstPage, end_of_block, hanging, trimmed
from reviewer.formats.rst.table_directives import read_csv_table, read_list_table, read_titled_table
from reviewer.model import Edit, Kind, RunKind, Span
from reviewer.model.wording import say
from reviewer.text.script import find_han, quote

_WORD = re.compile(r"(\S+)\s*")
_ENTRY = re.compile(r"(?P<title>[^<]*[^<\s])\s*<(?P<target>[^<>]+)>$")

_NAME = r"(?P<name>[A-Za-z0-9]++(?:[-._+:][A-Za-z0-9]++)*+)"
DIRECTIVE = re.compile(rf"\.\.[ \t]+{_NAME} ?::(?:[ \t]+|$)")

_DOTS = re.compile(r"\.\.(?:[ \t]+|$)")
_NEAR_DIRECTIVE = re.compile(
    r"\.\.\.?[ \t]*(?P<name>(?:py:)?[a-z][a-z-]++) *(?P<colons>[:：] ?[:：]|[:：])[ \t]*"
)
_SUBSTITUTION = re.compile(rf"\.\.[ \t]+\|(?P<label>[^|]+)\|[ \t]+{_NAME} ?::(?:[ \t]+|$)")
_FOOTNOTE = re.compile(r"\.\.[ \t]+\[(?P<label>[\w#*.-]+)\](?:[ \t]+|$)")
_TARGET = re.compile(r"\.\.[ \t]+(?=_[^ ])")
_LABEL = re.compile(r"_(?:`(?P<quoted>[^`]+)`|(?P<label>(?:[^\\]|\\.)+?)) ?:(?:\s+|$)")
_ANONYMOUS = re.compile(r"__[ \t]+")


def read_directive(page: RstPage, directive: Directive, depth: int) -> None:
    _READERS.get(directive.name, _read_unknown)(page, directive, depth)


def _read_unknown(page: RstPage, directive: Directive, depth: int) -> None:
    if ":" in directive.name:
        _read_description(page, directive, depth)
    elif names_code(directive.name):
        _read_source(page, directive, depth)
    else:
        _read_other(page, directive, depth)


def _add_opaque(
    page: RstPage, directive: Directive, argument: list[Line], body: list[Line], depth: int
) -> None:
    content = page.excerpt(argument)
    inline = read_opaque(content.text, role="argument")
    page.add(Kind.DIRECTIVE, content, inline, depth, directive.span(argument), directive.name)
    add_translated_options(page, directive, depth + 1)
    page.read(body, depth + 1)


def _read_other(page: RstPage, directive: Directive, depth: int) -> None:
    if directive.name == "highlight" and directive.argument:
        page.highlight = page.text_of(directive.argument[0])
    _add_opaque(page, directive, directive.argument, directive.body, depth)


def _read_description(page: RstPage, directive: Directive, depth: int) -> None:
    """Read the description of a function or the like, whose signature may take several lines."""
    runover = directive.runover
    count = next((at for at, line in enumerate(runover) if find_han(page.text_of(line))), len(runover))
    _add_opaque(page, directive, directive.argument + runover[:count], directive.body[count:], depth)


def _read_admonition(page: RstPage, directive: Directive, depth: int) -> None:
    _add_opaque(page, directive, [], directive.argument + directive.body, depth)


def _read_version_note(page: RstPage, directive: Directive, depth: int) -> None:
    version = page.match(_WORD, directive.argument[0]) if directive.argument else None
    if not version:
        _read_other(page, directive, depth)
        return
    body = hanging(directive.head, version.end(), directive.body)
    _add_opaque(page, directive, [Line(0, *version.span(1))], body, depth)


def _read_titled(page: RstPage, directive: Directive, depth: int) -> None:
    title = directive.argument + directive.runover
    page.add_prose(Kind.DIRECTIVE, title, depth, directive.span(title), directive.name)
    add_translated_options(page, directive, depth + 1)
    page.read(directive.crowded + directive.content, depth + 1)


def _read_code(page: RstPage, directive: Directive, depth: int) -> None:
    language = page.text_of(directive.argument[0]) if directive.argument else page.highlight
    page.add_code(Kind.CODE, directive.body, depth, language, directive.head)
    add_translated_options(page, directive, depth + 1)
    early = directive.runover + directive.crowded
    lone_language = not directive.argument and len(early) == 1 and " " not in page.text_of(early[0])
    if early and not (lone_language and trimmed(directive.content)):
        first = early[0]
        line_start = page.text.rfind("\n", 0, first.start) + 1
        # A line that starts with a colon is more likely a mistyped option than code.
        repair = [] if page.text[first.start] in ":：" else [Edit(line_start, line_start, "\n")]
        message = say(
            'the code is not shown: "{name}" needs a blank line before its content', name=directive.name
        )
        page.flaw("literal-block", first.start, first.end, message, *repair)


def _read_source(page: RstPage, directive: Directive, depth: int) -> None:
    """Read the source of a diagram, or anything else that another program reads."""
    lines = directive.body if trimmed(directive.body) else directive.argument
    page.add_code(Kind.CODE, lines, depth, directive.name, directive.head)
    add_translated_options(page, directive, depth + 1)


def _read_math(page: RstPage, directive: Directive, depth: int) -> None:
    page.add_code(Kind.MATH, directive.argument + directive.body, depth, "", directive.head)


def _read_image(page: RstPage, directive: Directive, depth: int) -> None:
    path = directive.argument + directive.runover
    content = page.excerpt(path)
    inline = read_opaque(content.text, RunKind.URL, "image")
    page.add(Kind.IMAGE, content, inline, depth, directive.span(path), directive.name)
    page.read(directive.crowded + directive.content, depth + 1)


def _read_toctree(page: RstPage, directive: Directive, depth: int) -> None:
    add_translated_options(page, directive, depth)
    for line in directive.argument + directive.body:
        if line.indent == BLANK:
            continue
        content = page.excerpt([line])
        runs = RunCollector(content.text)
        start, end = 0, len(content.text)
        if titled := _ENTRY.match(content.text):
            runs.prose(*titled.span("title"), "doc")
            start, end = titled.span("target")
        runs.add(RunKind.URL if "://" in content.text[start:end] else RunKind.REFERENCE, start, end, "doc")
        page.add(Kind.ENTRY, content, runs.finish(), depth)


_NAMES: dict[Callable[[RstPage, Directive, int], None], str] = {
    _read_admonition: "attention caution danger error hint important note tip warning seealso todo "
    "epigraph highlights pull-quote compound",
    _read_version_note: "versionadded versionchanged versionremoved deprecated",
    _read_titled: "admonition topic sidebar rubric centered contents tab group-tab tab-item dropdown card "
    "grid-item-card collapse",
    _read_description: "function class method attribute data exception decorator option envvar describe",
    _read_code: "code code-block sourcecode",
    _read_source: "raw parsed-literal doctest testcode testoutput testsetup testcleanup ipython "
    "autosummary graphviz graph digraph uml plantuml mermaid wavedrom blockdiag seqdiag actdiag nwdiag "
    "packetdiag rackdiag productionlist tikz plot code-tab prompt",
    _read_math: "math",
    _read_image: "image figure",
    _read_toctree: "toctree",
    read_titled_table: "table",
    read_csv_table: "csv-table",
    read_list_table: "list-table flat-table",
    _read_other: "only include literalinclude highlight",
}
_READERS = {name: reader for reader, names in _NAMES.items() for name in names.split()}
KNOWN = frozenset(_READERS)
ADMONITIONS = frozenset(_NAMES[_read_admonition].split())


def read_explicit(page: RstPage, lines: list[Line], at: int, depth: int) -> int | None:
    line = lines[at]
    head = page.match(DIRECTIVE, line) or page.match(_SUBSTITUTION, line) or _near_directive(page, line)
    if not head and not page.match(_DOTS, line):
        return None
    if line.end - line.start == len("..") and (at + 1 == len(lines) or lines[at + 1].indent == BLANK):
        return at + 1  # an empty comment, which takes no block with it
    end = end_of_block(lines, at + 1, line.indent)
    if (
        head
        and head.end() == line.end
        and head["name"].lower() in ADMONITIONS
        and not trimmed(lines[at + 1 : end])
    ):
        end = _end_of_unindented_body(page, lines, at)
    rest = lines[at + 1 : end]
    if head and head.re is _SUBSTITUTION:
        _read_substitution(page, line, head, rest, depth)
    elif head:
        read_directive(page, parse_directive(page, line, head, rest), depth)
    elif note := page.match(_FOOTNOTE, line):
        page.read(hanging(line, note.end(), rest), depth + 1)
    elif not _read_target(page, line, rest, depth):
        page.comments.append(Span(line.start, trimmed([line, *rest])[-1].end))
    return end


def _end_of_unindented_body(page: RstPage, lines: list[Line], at: int) -> int:
    """Report an empty admonition, and return the end of the paragraph that was meant to be in it."""
    head, end = lines[at], at + 1
    while end < len(lines) and lines[end].indent == head.indent and not page.match(_DOTS, lines[end]):
        end += 1
    certain = end == len(lines) or lines[end].indent == BLANK
    repair = [Edit(line.start, line.start, "   ") for line in lines[at + 1 : end] if certain]
    message = say(
        "{text} is empty, so it is not shown: indent its text under it", text=quote(page.text_of(head))
    )
    page.flaw("literal-block", head.start, head.end, message, *repair)
    return end


def _near_directive(page: RstPage, line: Line) -> re.Match[str] | None:
    """Report and return a well-known directive that a typo has turned into a comment or a paragraph."""
    near = page.match(_NEAR_DIRECTIVE, line)
    if not near or not (near["name"] in KNOWN or near["name"].startswith("py:")):
        return None
    # With one colon it may be a remark that was never meant to be shown.
    certain = len(near["colons"]) > 1
    if not certain and near["name"] == "todo":
        return None
    proper = f".. {near['name']}::"
    repair = [Edit(*near.span(), proper + " " * (near.end() < line.end))] if certain else []
    exact = near[0] == proper
    advice = (
        say('put a space after "{proper}"', proper=proper)
        if exact
        else say('write "{proper}"', proper=proper)
    )
    message = say(
        "{text} is not read as a directive: {advice}", text=quote(page.text_of(line), 40), advice=advice
    )
    page.flaw("literal-block", line.start, near.end("colons"), message, *repair)
    return near


def _read_substitution(page: RstPage, line: Line, head: re.Match[str], rest: list[Line], depth: int) -> None:
    if head["name"] != "replace":
        read_directive(page, parse_directive(page, line, head, rest), depth)
    elif body := trimmed(hanging(line, head.end(), rest)):
        page.add_prose(Kind.PARAGRAPH, body, depth, Span(line.start, body[-1].end), "replace")


def _read_target(page: RstPage, line: Line, rest: list[Line], depth: int) -> bool:
    dots = page.match(_TARGET, line)
    if not dots:
        return False
    content = page.excerpt(trimmed(hanging(line, dots.end(), rest)))
    label = _LABEL.match(content.text)
    if not label:
        return False
    runs = RunCollector(content.text)
    if label["label"] != "_":
        runs.add(RunKind.REFERENCE, *label.span("quoted" if label["quoted"] else "label"))
    _add_address(runs, content.text, label.end())
    page.add(Kind.TARGET, content, runs.finish(), depth, Span(line.start, content.pieces[-1][2]))
    return True


def read_anonymous_target(page: RstPage, lines: list[Line], at: int, depth: int) -> int | None:
    line = lines[at]
    marker = page.match(_ANONYMOUS, line)
    if not marker:
        return None
    end = end_of_block(lines, at + 1, line.indent)
    content = page.excerpt(trimmed(lines[at:end]))
    runs = RunCollector(content.text)
    _add_address(runs, content.text, len(marker[0]))
    page.add(Kind.TARGET, content, runs.finish(), depth)
    return end


def _add_address(runs: RunCollector, text: str, start: int) -> None:
    if text.endswith("_") and "://" not in text:
        quoted = text.startswith("`", start)
        runs.add(RunKind.REFERENCE, start + quoted, len(text) - 1 - quoted, "link")
    else:
        runs.add(RunKind.URL, start, len(text), "link")
