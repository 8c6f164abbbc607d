"""Finds the rows of a page that a branch has changed, and what they said before."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from reviewer.model import LANGUAGES, Kind, Language, Link, Pair
from reviewer.text.diff import differences
from reviewer.text.script import unwrap
from reviewer.text.words import likeness

if TYPE_CHECKING:
    from reviewer.engine.since import Since

_LEAST_LIKENESS = 0.3
_MOST_COMPARED = 30
_SHORT_REMOVAL = 400  # characters
_FEW_REMOVED = 4


def is_short(removed: Sequence[str]) -> bool:
    """Return whether removed texts fit under their row. Others count as read only once they were opened."""
    return len(removed) <= _FEW_REMOVED and sum(map(len, removed)) <= _SHORT_REMOVAL


class RowChange(Struct, frozen=True, gc=False):
    """What a row said before the branch. Both sides are empty if it is new."""

    en: str = ""
    zh: str = ""
    was_fuzzy: bool = False
    removed: tuple[str, ...] = ()  # the texts of the rows beside it that are gone

    def text(self, language: Language) -> str:
        return self.en if language == "en" else self.zh


def changed_rows(pair: Pair, since: "Since") -> dict[int, RowChange]:
    """Return the changes by the number of the row. Text that was only moved or wrapped anew has none."""
    old = since.old_pair(pair.unit)
    before, after = old.links if old else (), pair.links
    old_keys, new_keys = list(map(_key, before)), list(map(_key, after))
    known, kept = set(old_keys), set(new_keys)
    changes: dict[int, RowChange] = {}
    for first, last, start, end in differences(old_keys, new_keys):
        gone = [before[at] for at in range(first, last) if old_keys[at] not in kept]
        for row in (row for row in range(start, end) if new_keys[row] not in known):
            only_one = last - first == end - start == 1
            if earlier := gone[0] if only_one and gone else _earlier(after[row], gone):
                gone.remove(earlier)
            changes[row] = _change(earlier)
        if gone and after:
            row = min(start, len(after) - 1)
            beside = changes.get(row) or _change(after[row])
            texts = (link.text(side) for link in gone for side in LANGUAGES if link.text(side))
            changes[row] = RowChange(beside.en, beside.zh, beside.was_fuzzy, (*beside.removed, *texts))
    return dict(sorted(changes.items()))


def _key(link: Link) -> str:
    """Return all that a reader would see of a row. Only in code do line breaks and indents count."""
    blocks = (
        f"{block.language} {block.kind} {block.level if block.kind is Kind.HEADING else ''} "
        + (block.text if block.kind is Kind.CODE else unwrap(block.text))
        for block in link.en + link.zh
    )
    return "\0".join([*blocks, str(link.fuzzy)])


def _change(earlier: Link | None) -> RowChange:
    return RowChange(earlier.text("en"), earlier.text("zh"), earlier.fuzzy) if earlier else RowChange()


def _earlier(link: Link, gone: Sequence[Link]) -> Link | None:
    """Return the old link that a changed one comes from: the most alike in either language."""

    def alike(old: Link) -> float:
        sides = [(old.text(side), link.text(side)) for side in LANGUAGES]
        return max((2 if was == now else likeness(was, now) for was, now in sides if was and now), default=0)

    best = max(gone[:_MOST_COMPARED], key=alike, default=None)
    return best if best and alike(best) >= _LEAST_LIKENESS else None
