"""The form in which texts and terms are compared: no capitals, no wrapping, no spaces beside Han."""

import re
from bisect import bisect_right

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
has_han = re.compile(f"[{HAN}]").search

# Every branch starts with the space, which lets the engine skip ahead to the next one.
_SURPLUS_SPACE = re.compile(f" (?:(?<=[{HAN} ] ) *|(?=[{HAN}]))")


def _lowered(text: str) -> str:
    """Return the text in lower case and at the same length, which U+0130 would otherwise change."""
    lowered = text.replace("\u0130", "i").lower()
    return lowered.replace("\n", " ").replace("\t", " ").replace("\xa0", " ").replace("\u2019", "'")


def fold(text: str) -> str:
    lowered = _lowered(text)
    return lowered if lowered.isascii() and "  " not in lowered else _SURPLUS_SPACE.sub("", lowered)


class Offsets:
    """Leads from a position in `fold(text)` back to the text."""

    def __init__(self, text: str) -> None:
        self._starts = [0]
        self._shifts = [0]
        for gap in _SURPLUS_SPACE.finditer(_lowered(text)):
            self._starts.append(gap.start() - self._shifts[-1])
            self._shifts.append(self._shifts[-1] + len(gap[0]))

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self._of(start), self._of(end - 1) + 1

    def _of(self, index: int) -> int:
        return index + self._shifts[bisect_right(self._starts, index) - 1]


def shared_start(one: str, other: str) -> int:
    """Return how many characters two texts begin with alike."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (ours, theirs) in pairs if ours != theirs), min(len(one), len(other)))
