"""Differences between two texts: as ranges, and as a word diff."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import compress, count
from operator import ne
from typing import Literal

from reviewer.model import WordDiff
from reviewer.text.script import unwrap

Range = tuple[int, int, int, int]
"""Where a difference starts and ends in the old sequence, and then in the new."""

_EXACT_UP_TO = 300
_MOST_WORK = 10_000_000  # past this, all from the first difference to the last is one

_TOKEN = re.compile(r"`+|(?:[0-9A-Za-z_]|(?<=\d)\.(?=\d))+|\S")
_CONTEXT = 12  # tokens


def differences(old: list[str], new: list[str]) -> list[Range]:
    """Return the ranges of `old` and of `new` that stand in each other's place. Equal ends go first."""
    shortest = min(len(old), len(new))
    head = next(compress(count(), map(ne, old, new)), shortest)
    tail = min(next(compress(count(), map(ne, reversed(old), reversed(new))), shortest), shortest - head)
    inner = unmatched(old[head : len(old) - tail], new[head : len(new) - tail])
    return [(head + first, head + last, head + start, head + end) for first, last, start, end in inner]


def unmatched(old: list[str], new: list[str]) -> list[Range]:
    """Return the ranges between difflib's longest matches, with a bound on its worst case."""
    shared = set(old).intersection(new)
    # difflib goes over the input once for each difference.
    if not shared or (len({*old, *new}) - len(shared) + len(new) // 100) * len(old) > _MOST_WORK:
        return [(0, len(old), 0, len(new))] if old or new else []
    # Long repetitive input takes cubic time, unless difflib may pass over its commonest items.
    matcher = SequenceMatcher(None, old, new, autojunk=len(old) + len(new) > _EXACT_UP_TO)
    return [opcode[1:] for opcode in matcher.get_opcodes() if opcode[0] != "equal"]


def is_alike(one: str, other: str, least: float = 0.75) -> bool:
    """Return whether one short text may be a typing mistake for the other."""
    return SequenceMatcher(None, one[:100], other[:100]).ratio() >= least


def word_diff(old: str, new: str) -> WordDiff:
    """Return the words that changed, with a few of those around them."""
    old, new = unwrap(old), unwrap(new)
    before, after = list(_TOKEN.finditer(old)), list(_TOKEN.finditer(new))
    parts: list[tuple[Literal["kept", "removed", "added"], str]] = []
    shown = 0
    for first, last, start, end in _joined(_ranges([t[0] for t in before], [t[0] for t in after])):
        removed, added = _stretch(old, before[first:last]), _stretch(new, after[start:end])
        spaced = after[start] if added else before[first]
        space = " " if spaced.string[: spaced.start()].endswith(" ") else ""
        parts += [
            ("kept", _context(new, after, shown, start) + space),
            ("removed", removed),
            ("added", added),
        ]
        shown = end
    parts.append(("kept", _context(new, after, shown, len(after))))
    return WordDiff(tuple(part for part in parts if part[1]))


def _ranges(old: list[str], new: list[str]) -> Iterator[Range]:
    """Yield the ranges that differ.

    A sentence that came or went is shown with its own full stop, not with that of the one before.
    """
    for first, last, start, end in differences(old, new):
        opening = old[first : first + 1] if start == end else new[start : start + 1] if first == last else []
        shift = opening in (["."], ["。"]) and opening == old[last : last + 1] == new[end : end + 1]
        yield first + shift, last + shift, start + shift, end + shift


def _joined(ranges: Iterable[Range]) -> list[Range]:
    """Return the ranges, with near ones joined.

    One token in common between two changes is chance, and makes a diff hard to read.
    """
    joined: list[Range] = []
    for first, last, start, end in ranges:
        if joined and start - joined[-1][3] <= 1:
            first, _, start, _ = joined.pop()
        joined.append((first, last, start, end))
    return joined


def _stretch(text: str, tokens: list[re.Match[str]]) -> str:
    return text[tokens[0].start() : tokens[-1].end()] if tokens else ""


def _context(text: str, tokens: list[re.Match[str]], start: int, end: int) -> str:
    """Return unchanged tokens with the space before them, without those that are far from any change."""
    if start >= end:
        return ""
    space = " " if text[: tokens[start].start()].endswith(" ") else ""
    if end - start <= 3 * _CONTEXT:
        return space + _stretch(text, tokens[start:end])
    head = _stretch(text, tokens[start : start + _CONTEXT]) if start else ""
    tail = _stretch(text, tokens[end - _CONTEXT : end]) if end < len(tokens) else ""
    return space + " ".join(filter(None, [head, "…", tail]))
