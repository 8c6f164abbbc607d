"""Which language must follow the other, where neither the user nor the settings say."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from reviewer.align import align
from reviewer.engine.string_files import read_strings
from reviewer.formats import read_page
from reviewer.history import PairHistory
from reviewer.model import Block, InputError, Language, Link, Source, other
from reviewer.model.links import LIKELY

_MOST_REVISIONS = 8  # each is parsed and aligned


class Direction:
    """Tells which side of a pair is the original. Unless that is given, history is asked."""

    def __init__(self, history: PairHistory, to: Language | None) -> None:
        self._history, self._given = history, other(to) if to else history.pair.original

    @property
    def original(self) -> Language:
        return self._given or self._history.original

    def is_left_over(self, link: Link, block: Block) -> bool:
        """Return whether a block with no counterpart translates text that the original had, and has lost."""
        return block.language != self.original and link.confidence >= LIKELY and block in self._orphans

    def is_lacking(self, link: Link, block: Block) -> bool:
        """Return whether a block with no counterpart is to be translated."""
        return block.language == self._given if self._given else not self.is_left_over(link, block)

    @cached_property
    def _orphans(self) -> set[Block]:
        """The translation's lone blocks that had a counterpart when they were written."""
        history, side = self._history, other(self.original)
        original, page = history.pair.side(self.original), history.pair.side(side)
        if not (history.pages and original and page):
            return set()
        by_age: dict[int, set[Block]] = defaultdict(set)
        for link in history.pair.links:
            if len(link.side(self.original)) < len(link.side(side)):
                by_age[history.added(side, link)].update(link.side(side))
        if history.pair.is_keyed:
            return self._with_lost_keys(by_age, original.source)
        # Whenever a block was written, the translator may have brought the page into step since.
        if by_age and (revisions := history.pages[side].revisions):
            by_age[revisions[0].commit.age] = set().union(*by_age.values())
        orphans, today = set(), Counter(block.text for block in original.blocks)
        for age in sorted(by_age, key=lambda age: -len(by_age[age]))[:_MOST_REVISIONS]:
            try:
                old = read_page(
                    replace(original.source, text=history.text_at(self.original, age)), self.original
                )
            except InputError:
                continue
            then = Counter(block.text for block in old.blocks)
            for link in align(*((old.blocks, page.blocks) if side == "zh" else (page.blocks, old.blocks))):
                was = link.side(self.original)
                if was and link.confidence >= LIKELY and all(then[b.text] > today[b.text] for b in was):
                    orphans.update(by_age[age].intersection(link.side(side)))
        return orphans

    def _with_lost_keys(self, by_age: dict[int, set[Block]], original: Source) -> set[Block]:
        """Return the strings whose key the original had when they were written."""
        links, orphans = self._history.pair.links_by_block, set()
        for age in sorted(by_age, key=lambda age: -len(by_age[age]))[: 4 * _MOST_REVISIONS]:
            with suppress(InputError):
                old = read_strings(
                    replace(original, text=self._history.text_at(self.original, age)), self.original
                )
                messages = ((block, links[block].message) for block in by_age[age])
                orphans |= {block for block, each in messages if old and each and each.context in old.blocks}
        return orphans
