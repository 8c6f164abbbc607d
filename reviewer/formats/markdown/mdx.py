"""The block syntax of MDX: imports and exports, comments, template strings and tags of several lines.

Sites also compile `.md` files as MDX, so all of it is read in any page.
"""

import re

from markdown_it.rules_block import StateBlock

from reviewer.formats.markdown.extensions import emit, line_span, line_text
from reviewer.formats.markdown.marks import TAG
from reviewer.model import Span

_STATEMENT = re.compile(
    r"""import\s++(?:["'][^"'\n]++["']|(?:[\w$*,\s]|\{[^{}]{0,2000}+\}){1,200}?\bfrom\s*+["'])"""
    r"|export\s++(?:(?:const|let|var)\s++[\w${\[][^=\n]*+=|(?:async\s++)?function\b|default\s|[{*])",
    re.ASCII,
)
_COMPONENT = re.compile(r"<[A-Z]")
_ENDS = {"{/*": re.compile(r"\*/\s*+\}"), "{`": re.compile(r"`\s*+\}")}
_LONGEST_TAG = 10_000


def statement(state: StateBlock, first: int, stop: int, _silent: bool) -> bool:
    """Pass over an import or export, which ends at the first blank line outside its brackets."""
    if state.level or not _STATEMENT.match(state.src, line_span(state, first).start):
        return False
    line, still_open = first, 0
    while line < stop:
        if state.isEmpty(line) and (
            still_open <= 0 or not (state.sCount[line + 1] or line_text(state, line + 1)[:1] in ")]}")
        ):
            break
        text = line_text(state, line)
        still_open += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        line += 1
    state.line = line
    return True


def expression(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Read a comment or a template string that has its lines to itself. It may hold blank lines."""
    start = line_span(state, first).start
    opener = next((each for each in _ENDS if state.src.startswith(each, start)), None)
    if not opener or state.is_code_block(first):
        return False
    # The last answer is kept, or each of many openers would be followed to the end of the file.
    searched, end = state.env.get(opener, (len(state.src), None))
    if start < searched or (end and end.start() < start + len(opener)):
        end = _ENDS[opener].search(state.src, start + len(opener))
        state.env[opener] = start, end
    last = _line_ending_at(state, end.end(), stop) if end else None
    if not end or last is None or silent:
        return last is not None
    span = Span(start, end.end())
    if opener == "{/*":
        emit(state, "comment", span=span)
    else:
        lines = [
            Span(max(state.bMarks[line], start + len(opener)), min(state.eMarks[line], end.start()))
            for line in range(first, last + 1)
            if state.bMarks[line] <= end.start()
        ]
        emit(state, "code", name="", lines=lines, span=span)
    state.line = last + 1
    return True


def long_tag(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Read a component's tag of several lines. To CommonMark, a `>` on its own line would open a quote."""
    start, end = line_span(state, first)
    if not _COMPONENT.match(state.src, start) or state.is_code_block(first):
        return False
    tag = TAG.match(state.src, start, start + _LONGEST_TAG)
    last = _line_ending_at(state, tag.end(), stop) if tag and tag.end() > end else None
    if last is not None and not silent:
        emit(state, "html_block", lines=[line_span(state, line) for line in range(first, last + 1)])
        state.line = last + 1
    return last is not None


def _line_ending_at(state: StateBlock, offset: int, stop: int) -> int | None:
    """Return the line that has nothing after `offset`, if it comes before `stop`."""
    line: int = state.env["source"].line_at(offset) - 1
    return line if line < stop and not state.src[offset : state.eMarks[line]].strip() else None
