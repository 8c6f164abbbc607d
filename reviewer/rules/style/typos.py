"""What the style rules find, and how it becomes a problem with a fix that harms no markup."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reviewer.formats import read_inline
from reviewer.model import Block, Edit, Inline, Kind, Link, RunKind, Span
from reviewer.rules.rule import Problem

# Each trial of a fix reads the block again, which for a huge block full of slips would take minutes.
_CHARACTERS_TRIED = 200_000

# What makes a line more than text: indentation, nothing at all, a list, a field, a definition or `::`.
_STRUCTURE = re.compile(
    r"^(?:[ \t]|$|\(?(?:\d+|[A-Za-z#]|[ivxIVX]+)[.)](?:\s|$)|[-+*|](?:\s|$)|[#>:]|\.\.|```|~~~|!!!|\?\?\?"
    r"|\[[^\[\]\n]*\]:|[-=~]+$)|::$",
    re.MULTILINE,
)


class Typo(NamedTuple):
    span: Span
    subject: str
    message: str
    edits: tuple[Edit, ...] = ()


def report_typos(link: Link, block: Block, typos: Iterable[Typo]) -> Iterator[Problem]:
    """A slip that is repeated along a line is one finding, with one fix."""
    groups: dict[tuple[str, int], list[Typo]] = {}
    line = at = 0
    for typo in sorted(typos):
        line += block.text.count("\n", at, typo.span.start)
        at = typo.span.start
        groups.setdefault((typo.subject, line), []).append(typo)
    for number, (first, *others) in enumerate(groups.values()):
        message = f"{first.message} (here and {len(others)} more on this line)" if others else first.message
        edits = _apart(edit for typo in (first, *others) for edit in typo.edits)
        if not (edits and number * len(block.text) < _CHARACTERS_TRIED and _is_harmless(block, edits)):
            edits = ()
        safe = block.kind is not Kind.CODE
        yield Problem(message, link, block, first.span, edits, safe, subject=first.subject)


def _apart(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    """In order. Where two would both take the spaces between them, the first does."""
    kept: list[Edit] = []
    for edit in sorted(edits):
        kept.append(edit._replace(start=max(edit.start, kept[-1].end)) if kept else edit)
    return tuple(kept)


def _is_harmless(block: Block, edits: tuple[Edit, ...]) -> bool:
    """Whether the block is read as before after the edits, which are given from left to right."""
    return block.kind is Kind.CODE or (
        _STRUCTURE.findall(_apply(block.text, edits)) == _STRUCTURE.findall(block.text)
        and _keeps_inline_markup(block, edits)
    )


def _keeps_inline_markup(block: Block, edits: tuple[Edit, ...]) -> bool:
    edited = _apply(block.text, edits)
    before, after = read_inline(block, block.text), read_inline(block, edited)
    return len(after.flaws) <= len(before.flaws) and _shape(edited, after) == _shape(block.text, before)


def _apply(text: str, edits: tuple[Edit, ...]) -> str:
    parts, at = [], 0
    for start, end, replacement in edits:
        parts += [text[at:start], replacement]
        at = end
    return "".join(parts) + text[at:]


def _shape(text: str, inline: Inline) -> list[tuple[RunKind, str, str]]:
    """The runs, without what the style rules change on purpose."""
    shape = []
    for run in inline.runs:
        counts = str.isalnum if run.kind is RunKind.PROSE else str.isprintable
        if content := "".join(filter(counts, text[run.start : run.end])):
            shape.append((run.kind, run.role, content))
    return shape
