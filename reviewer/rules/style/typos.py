"""What the style rules find, and how it becomes a problem with a fix that harms no markup."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from reviewer.formats import read_inline
from reviewer.model import OPAQUE, Block, Edit, Inline, Kind, Link, RunKind, Span
from reviewer.model.source import with_edits
from reviewer.model.wording import Text, say
from reviewer.rules.quoted import is_interface_text, quotation_at
from reviewer.rules.rule import Context, Problem
from reviewer.text.patterns import lazy_pattern

# A fix is tried on the text around it, as reading a long block again for each one would take quadratic time.
_READ_WHOLE = 1500
_REACH = 100
_RUNS_AROUND = 12

# What makes a line more than text: indentation, nothing at all, a list, a field, a definition or `::`.
_STRUCTURE = lazy_pattern(
    r"^(?:[ \t]|$|\(?(?:\d+|[A-Za-z#]|[ivxIVX]+)[.)](?:\s|$)|[-+*|](?:\s|$)|[#>:]|\.\.|```|~~~|!!!|\?\?\?"
    r"|\[[^\[\]\n]*\]:|[-=~]+$)|::$",
    re.MULTILINE,
)


class Typo(NamedTuple):
    span: Span
    subject: str
    message: Text
    edits: tuple[Edit, ...] = ()


def report_typos(link: Link, block: Block, typos: Iterable[Typo], context: Context) -> Iterator[Problem]:
    """Yield the problems of a block's typos. One that is repeated along a line is one, with one fix."""
    groups: dict[tuple[str, int], list[Typo]] = {}
    line = at = 0
    for typo in sorted(typos):
        if is_interface_text(block, typo.span.start, context):
            continue
        line += block.text.count("\n", at, typo.span.start)
        at = typo.span.start
        groups.setdefault((typo.subject, line), []).append(typo)
    for first, *others in groups.values():
        message = (
            say("{message} (here and {count} more on this line)", message=first.message, count=len(others))
            if others
            else first.message
        )
        edits = _apart(edit for typo in (first, *others) for edit in typo.edits)
        if not (edits and _is_harmless(block, edits)):
            edits = ()
        safe = not any(_may_be_verbatim(block, edit, context) for edit in edits)
        yield Problem(message, link, block, first.span, edits, safe, subject=first.subject)


def _may_be_verbatim(block: Block, edit: Edit, context: Context) -> bool:
    """Return whether an edit is in code, an address or a quotation, which a reader may type or search for."""
    is_code = block.kind is Kind.CODE or OPAQUE in block.prose[edit.start : edit.end]
    return is_code or bool(quotation_at(block, edit.start, context))


def _apart(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    """Return the edits in order. Where two would both take the spaces between them, the first does."""
    kept: list[Edit] = []
    for edit in sorted(edits):
        kept.append(edit._replace(start=max(edit.start, kept[-1].end)) if kept else edit)
    return tuple(kept)


def _is_harmless(block: Block, edits: tuple[Edit, ...]) -> bool:
    """Return whether the block is read as before after the edits, which are given from left to right."""
    return block.kind is Kind.CODE or all(
        _reads_alike(block, text, with_edits(text, its)) for text, its in _passages(block, edits)
    )


def _passages(block: Block, edits: tuple[Edit, ...]) -> Iterator[tuple[str, tuple[Edit, ...]]]:
    """Yield the parts of the text that the edits may affect, each with its edits counted from its start."""
    if len(block.text) <= _READ_WHOLE:
        yield block.text, edits
        return
    groups = [[edits[0]]]
    for edit in edits[1:]:
        if edit.start - groups[-1][-1].end > 2 * _REACH:
            groups.append([])
        groups[-1].append(edit)
    for group in groups:
        start, end = _cut(block, group[0].start - _REACH, -1), _cut(block, group[-1].end + _REACH, 1)
        yield block.text[start:end], tuple(Edit(e.start - start, e.end - start, e.text) for e in group)


def _cut(block: Block, at: int, step: int) -> int:
    """Return `at`, or the nearest place before or after it that is outside all inline markup."""
    if not 0 < at < len(block.text):
        return max(at, 0)
    first = bisect_right(block.runs, at, key=attrgetter("start")) - 1
    for index in range(first, first + step * _RUNS_AROUND, step):
        if not 0 <= index < len(block.runs):
            return 0 if step < 0 else len(block.text)
        run = block.runs[index]
        if run.kind is RunKind.PROSE and not run.role and (step < 0 or run.end > at):
            return min(at, run.end - 1) if step < 0 else max(at, run.start + 1)
    return at


def _reads_alike(block: Block, text: str, edited: str) -> bool:
    if _STRUCTURE.findall(edited) != _STRUCTURE.findall(text):
        return False
    before, after = read_inline(block, text), read_inline(block, edited)
    return len(after.flaws) <= len(before.flaws) and _shape(edited, after) == _shape(text, before)


def _shape(text: str, inline: Inline) -> list[tuple[RunKind, str, str]]:
    """Return the runs, without what the style rules change on purpose."""
    shape = []
    for run in inline.runs:
        counts = str.isalnum if run.kind is RunKind.PROSE else str.isprintable
        if content := "".join(filter(counts, text[run.start : run.end])):
            shape.append((run.kind, run.role, content))
    return shape
