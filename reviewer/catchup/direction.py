"""Which language must follow the other, where neither the user nor the settings say."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from reviewer.align import align
from reviewer.formats import read_page
from reviewer.history import PairHistory
from reviewer.model import Block, InputError, Language, other
from reviewer.model.links import LIKELY

_MOST_REVISIONS = 8  # each is parsed and aligned


class Direction:
    """Tells which side of a pair is the original. Unless that is given, history is asked."""

    def __init__(self, history: PairHistory, to: Language | None) -> None:
        self._history, self._given = history, other(to) if to else history.pair.original

    @property
    def original(self) -> Language:
        return self._given or self._history.original

    def is_left_over(self, block: Block) -> bool:
        """Return whether a block with no counterpart is to be removed, and not translated."""
        if self._given:
            return block.language != self._given
        return block.language != self.original and block in self._orphans

    @cached_property
    def _orphans(self) -> set[Block]:
        """The translation's lone blocks that had a counterpart when they were written."""
        history, side = self._history, other(self.original)
        original, page = history.pair.side(self.original), history.pair.side(side)
        if not (history.pages and original and page):
            return set()
        by_age: dict[int, set[Block]] = defaultdict(set)
        for link in history.pair.links:
            if not link.side(self.original):
                by_age[history.added(side, link)].update(link.side(side))
        orphans, today = set(), {block.text for block in original.blocks}
        for age in sorted(by_age, key=lambda age: -len(by_age[age]))[:_MOST_REVISIONS]:
            try:
                old = read_page(
                    replace(original.source, text=history.text_at(self.original, age)), self.original
                )
            except InputError:
                continue
            for link in align(*((old.blocks, page.blocks) if side == "zh" else (page.blocks, old.blocks))):
                was = link.side(self.original)
                if was and link.confidence >= LIKELY and today.isdisjoint(block.text for block in was):
                    orphans.update(by_age[age].intersection(link.side(side)))
        return orphans
