"""markdown-it's block parser, taught what documentation sites add to CommonMark."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, paragraph
from markdown_it.token import Token

from reviewer.conventions import CONVENTIONS, any_of
from reviewer.formats.markdown import mdx
from reviewer.formats.markdown.extensions import (
    BlockRule,
    admonition,
    code_shortcode,
    emit,
    fence,
    is_outside,
    line_span,
    line_text,
    report,
    slash_block,
    table,
)
from reviewer.formats.markdown.marks import trimmed
from reviewer.model import Edit, Flaw, InputError, Source, Span
from reviewer.model.source import BLOCKS_PER_PAGE, NESTING
from reviewer.model.wording import say
from reviewer.text.script import HAN

# A list takes two of markdown-it's levels, and one of its items five tokens.
_LEVELS = 2 * NESTING + 2
_TOKENS = 10 * BLOCKS_PER_PAGE
_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]

# A single `#` also begins `#include`, `#42` and `#!/bin/sh`.
_UNSPACED_HEADING = re.compile(
    rf"(?P<marker>#{{2,6}}(?=[\w\xa0\u3000*`\[【])|#(?=[{HAN}\xa0\u3000]|[A-Z][a-z]|\d\.\D))"
    r"[\xa0\u3000]*+(?P<title>[^#]*+(?:(?<=[CF])#[^#]*+)?)(?:(?<= )#++\s*+)?$"
)
_LABEL = re.compile(r"\((?P<name>[^()]++)\)=\s*$")
_SNIPPET = re.compile(any_of(CONVENTIONS.include_patterns) + "$")
_FOOTNOTE = re.compile(r"\[\^[^\s\[\]]++\]:[ \t]*+(?=\S)")
_OPENS_CODE = re.compile(r"```++(?!.*`)|~~~|\{`")
_KEEPS_CODE = re.compile(r"<(?:!--|(?:table|t[dhr]|pre|script|style|textarea)\b)", re.IGNORECASE)
_SPANS_BLANK_LINES = re.compile(r"<(/?)(?:table|pre)\b", re.IGNORECASE)


def parse(source: Source, first_line: int, *, is_mdx: bool) -> tuple[list[Token], list[Flaw]]:
    flaws: list[Flaw] = []
    state = StateBlock(source.text, _parser(is_mdx), {"source": source, "flaws": flaws}, [])
    state.md.block.tokenize(state, first_line, state.lineMax)
    return state.tokens, flaws


@cache
def _parser(is_mdx: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _LEVELS + 3, "inline_definitions": True})
    rules = parser.block.ruler
    rules.at("table", table, {"alt": ["paragraph", "reference"]})
    rules.enable("table")
    rules.at("fence", fence, {"alt": _INTERRUPTS})
    rules.at("html_block", _html, {"alt": _INTERRUPTS[:3]})
    rules.before("table", "limits", _hold_to_limits)
    interrupting: tuple[BlockRule, ...] = (
        admonition,
        _math,
        _one_liner,
        _unspaced_heading,
        _code_shortcode,
        slash_block,
        mdx.expression,
        mdx.long_tag,
    )
    for rule in interrupting:
        rules.before("blockquote", rule.__name__, rule, {"alt": _INTERRUPTS})
    rules.before("reference", "footnote", _footnote, {"alt": _INTERRUPTS})
    rules.before("reference", "statement", mdx.statement)
    if is_mdx:  # where indentation only shows how tags nest
        rules.disable("code")
    return parser


def _hold_to_limits(state: StateBlock, first: int, _stop: int, _silent: bool) -> bool:
    """Refuse a page past the limits. At its own, markdown-it silently drops the rest of the file."""
    path = state.env["source"].path
    if state.level > _LEVELS:
        raise InputError(f"nested more than {NESTING} levels deep", path, first + 1)
    if len(state.tokens) > _TOKENS:
        raise InputError(f"more than {BLOCKS_PER_PAGE:,} blocks; split the page", path, first + 1)
    return False


def _html(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Read an HTML block, which goes on past a blank line while a table is open."""
    # On one line, to see whether it opens a block at all before its end is looked for.
    if not html_block(state, first, first + 1, silent):
        return False
    if not silent:
        state.tokens.pop()
        html_block(state, first, _end_before_code(state, first, stop), False)
        token = state.tokens[-1]
        if not token.content.lstrip().startswith("<!--") and not state.env.get("unclosed table"):
            state.line = _end_of_tables(state, first, stop)
        token.meta = {"lines": [line_span(state, line) for line in range(first, state.line)]}
    return True


def _end_before_code(state: StateBlock, first: int, stop: int) -> int:
    """Return the line where code follows a tag with no blank line between, or else `stop`."""
    for line in range(first, stop):
        text = line_text(state, line)
        if not text or _KEEPS_CODE.search(text):
            break
        if _OPENS_CODE.match(text):
            return line
    return stop


def _end_of_tables(state: StateBlock, first: int, stop: int) -> int:
    still_open = 0
    for line in range(first, stop):
        if line >= state.line and is_outside(state, line):
            return state.line
        still_open += sum(-1 if slash else 1 for slash in _SPANS_BLANK_LINES.findall(line_text(state, line)))
        if still_open <= 0 and line + 1 >= state.line:
            return line + 1
    state.env["unclosed table"] = True  # or each of many would be followed to the end of the file
    return state.line


def _math(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    start = line_span(state, first).start
    if not state.src.startswith("$$", start):
        return False
    for line in range(first, stop):
        left, right = line_span(state, line)
        if (end := state.src.find("$$", max(left, start + 2), right)) >= 0:
            break
        if is_outside(state, line) or (state.isEmpty(line) and line_text(state, first).strip() != "$$"):
            return False
    else:
        return False
    if not re.fullmatch(r"\s*+(?:\([\w:.-]++\)\s*+)?", state.src[end + 2 : right]):
        return False
    if not silent:
        spans = (line_span(state, number) for number in range(first, line + 1))
        lines = [Span(max(left, start + 2), min(right, end)) for left, right in spans]
        emit(state, "math", lines=lines, span=Span(start, right))
        state.line = line + 1
    return True


def _one_liner(state: StateBlock, first: int, _stop: int, silent: bool) -> bool:
    """Read a MyST label or comment, or an included file."""
    span = line_span(state, first)
    if not state.src.startswith(("(", "-", "{", "% ", "<<<"), span.start):
        return False
    label, snippet = _LABEL.match(state.src, *span), _SNIPPET.match(state.src, *span)
    if silent:  # a wrapped line may well begin with a per cent sign
        return bool(label or snippet)
    if label:
        emit(state, "label", name=Span(*label.span("name")), span=span)
    elif snippet:
        emit(
            state,
            "directive",
            name="include",
            argument=Span(*snippet.span(snippet.lastindex or 0)),
            span=span,
        )
    elif state.src[span.start] == "%":
        emit(state, "comment", span=span)
    else:
        return False
    state.line = first + 1
    return True


def _unspaced_heading(state: StateBlock, first: int, _stop: int, silent: bool) -> bool:
    found = _UNSPACED_HEADING.match(state.src, *line_span(state, first))
    if not found or not found["title"].strip() or state.is_code_block(first):
        return False
    marker = found["marker"]
    if silent:
        return len(marker) > 1
    if marker == "#" and state.level:  # in a list, more often a comment in code that lost its fence
        return False
    repair = Edit(found.end("marker"), found.start("title"), " ")
    message = say('without a space after "{marker}" this is not a heading; add one', marker=marker)
    report(state, Flaw("heading", Span(*found.span()), message, (repair,), ("python-markdown",)))
    title = Span(*trimmed(state.src, *found.span("title")))
    emit(state, "unspaced_heading", title=title, level=len(marker), span=Span(*found.span()))
    state.line = first + 1
    return True


def _code_shortcode(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Read a shortcode whose body is code."""
    start, end = line_span(state, first)
    opening = code_shortcode(state.env["source"], start, end)
    if not opening or silent:
        return bool(opening)
    lines = []
    for line in range(first, stop):
        left, end = line_span(state, line)
        left = max(left, opening.end)
        closer = opening.closer.search(state.src, left, end)
        lines.append(Span(left, closer.start() if closer else end))
        state.line = line + 1
        if closer:
            break
    emit(state, "code", name=opening.language, lines=lines, span=Span(start, end))
    return True


def _footnote(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Read a footnote's text, which would otherwise pass for a link definition if it has no spaces."""
    found = _FOOTNOTE.match(state.src, *line_span(state, first))
    if found and not silent:
        paragraph(state, first, stop, False)
        state.tokens[-2].content = state.tokens[-2].content.removeprefix(found[0])
    return bool(found)
