"""How a page writes its lists and headings, and how it wraps its prose."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from reviewer.model import Block, Document, Edit, Kind, RunKind
from reviewer.model.blocks import Inline
from reviewer.text.script import HAN, display_width, find_han

_ITEM = re.compile(
    r"(?P<margin>[ \t>]*+)(?P<marker>[-*+•‣⁃]|\(?(?:(?P<number>\d{1,9})|[a-zA-Z#]{1,6})[.)])[ \t]++"
)
_SHORTEST_UNDERLINE = 4
_WRAPPED = (Kind.PARAGRAPH, Kind.ITEM)
_WIDTHS = range(50, 131)
_BREAK_WITHIN_CHINESE = re.compile(f"[{HAN}]\n[{HAN}]")
_MAY_START_A_LINE = re.compile(r"[^\W\d_](?![.)])|`{1,2}[^`]|:[a-z:]+`|\[[^\]]*+(?!\]:)")


def item_marker(block: Block) -> re.Match[str] | None:
    """Return the `margin`, `marker` and `number` before a list item. They count in the file."""
    start = block.source.line_starts[block.line - 1]
    return _ITEM.match(block.source.text, start) if block.kind is Kind.ITEM else None


def is_bullet(marker: re.Match[str]) -> bool:
    return len(marker["marker"]) == 1


def lists_of(blocks: Sequence[Block]) -> dict[Block, list[Block]]:
    """Return, for each list item, all the items of its list."""
    lists: dict[Block, list[Block]] = {}
    open_lists: dict[int, tuple[bool, list[Block]]] = {}
    for block in blocks:
        open_lists = {depth: each for depth, each in open_lists.items() if depth <= block.depth}
        earlier = open_lists.pop(block.depth, None)
        if marker := item_marker(block):
            items = earlier[1] if earlier and earlier[0] == is_bullet(marker) else []
            items.append(block)
            lists[block], open_lists[block.depth] = items, (is_bullet(marker), items)
    return lists


def usual_bullet(page: Document) -> str | None:
    markers = filter(None, map(item_marker, page.blocks))
    counts = Counter(marker["marker"] for marker in markers if is_bullet(marker))
    return max(counts, key=counts.__getitem__, default=None)


def renumbered(before: Sequence[Block], after: Sequence[Block], was: Mapping[Block, Block]) -> Iterator[Edit]:
    """Yield the edits that keep numbered lists counting, where items came or went.

    `was` gives the block of `before` that a block of `after` used to be. A new block has none.
    """
    old_lists, places = lists_of(before), {block: at for at, block in enumerate(after)}
    for items in {id(each): each for each in lists_of(after).values()}.values():
        old = next((old_lists[was[item]] for item in items if was.get(item) in old_lists), [])
        numbers = {item: _number(item) for item in (*old, *items)}
        if not old or old == [was.get(item) for item in items] or min(numbers.values()) < 0:
            continue
        follows = {item for earlier, item in pairwise(old) if numbers[item] == numbers[earlier] + 1}
        # Many pages write "1." before every item, and leave the counting to the renderer.
        step = int(len({numbers[item] for item in (old if old[1:] else items)}) > 1)
        number = min(numbers[items[0]], numbers[old[0]]) - step
        for item in items:
            keeps_its_own = step and item in was and was[item] not in follows
            number = max(number + step, numbers[item] if keeps_its_own else 0)
            if number != numbers[item]:
                yield from _with_number(after, places[item], number)


def _number(item: Block) -> int:
    marker = item_marker(item)
    return int(marker["number"]) if marker and marker["number"] else -1


def _with_number(blocks: Sequence[Block], at: int, number: int) -> Iterator[Edit]:
    item, source = blocks[at], blocks[at].source
    marker = item_marker(item)
    assert marker, "only numbered items are renumbered"
    yield Edit(*marker.span("number"), str(number))
    if grown := len(str(number)) - len(marker["number"]):
        while at + 1 < len(blocks) and blocks[at + 1].depth > item.depth:
            at += 1
        for line in range(item.line + 1, blocks[at].end_line + 1):
            start = source.line_starts[line - 1] + len(marker["margin"])
            if source.text.startswith(" ", start):
                yield Edit(start, start + max(-grown, 0), " " * grown)


class HeadingStyle(NamedTuple):
    """A heading has `mark` under it, or with no `mark`, `level` hashes before it."""

    level: int
    mark: str = ""
    overline: bool = False

    @classmethod
    def of(cls, block: Block) -> "HeadingStyle | None":
        """Return a block's style, or None if it is no heading or is written in HTML."""
        file = block.source.text
        if block.adornments:
            return cls(block.level, file[block.adornments[0].start], len(block.adornments) == 2)
        return cls(block.level) if block.kind is Kind.HEADING and file[block.span.start] == "#" else None

    def lines(self, title: str) -> list[str]:
        if not self.mark:
            return [f"{'#' * self.level} {title}"]
        rule = self.mark * max(display_width(title), _SHORTEST_UNDERLINE)
        return [rule, title, rule] if self.overline else [title, rule]


class Wrapping(NamedTuple):
    """`within_chinese` lets a line end between two characters, which many sites then show with a space."""

    width: int
    within_chinese: bool

    @classmethod
    def of(cls, page: Document) -> "Wrapping | None":
        """Return how a page wraps its prose, or None if it does not."""
        full, longest, within_chinese = [], [], 0
        for block in (block for block in page.blocks if block.kind in _WRAPPED):
            lines = [page.source.line_text(line).rstrip() for line in range(block.line, block.end_line + 1)]
            # A line that ends with its sentence says nothing about a width.
            full += [display_width(line) for line in lines[:-1] if line[-1:] not in ".。:：!！?？>"]
            longest += [display_width(line) for line in lines if "/" not in line]
            within_chinese += len(_BREAK_WITHIN_CHINESE.findall(block.text))
        if not full:
            return None
        width = sorted(full)[len(full) * 9 // 10]
        too_long = sum(each > width + 10 for each in longest)
        is_kept = width in _WIDTHS and too_long * 3 <= len(full)
        return cls(width, within_chinese * 4 > len(full)) if is_kept else None

    def wrapped(self, text: str, inline: Inline, margin: int) -> str:
        """Return a text of one line, broken in its prose so that lines fit where they can."""
        lines, start, fits = [], 0, 0
        for at in (*self._breaks(text, inline), len(text)):
            if fits > start and margin + display_width(text[start:at].strip()) > self.width:
                lines.append(text[start:fits].strip())
                start = fits
            fits = at
        return "\n".join([*lines, text[start:].strip()])

    def _breaks(self, text: str, inline: Inline) -> Iterator[int]:
        """Yield the places where a line may start without turning into other markup."""
        for run in (run for run in inline.runs if run.kind is RunKind.PROSE and not run.role):
            for at in range(run.start + 1, min(run.end + 1, len(text))):
                before = text[at - 1]
                after_chinese = before in "，。；：、！？" or (self.within_chinese and find_han(before))
                if (after_chinese and find_han(text[at])) or (
                    before == " " and _MAY_START_A_LINE.match(text, at)
                ):
                    yield at
