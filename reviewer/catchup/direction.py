"""Which language must follow the other, where neither the user nor the settings say."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from reviewer.align import align
from reviewer.formats import read_page
from reviewer.model import LANGUAGES, Block, InputError, Language, Link, Pair, other
from reviewer.model.history import History
from reviewer.model.links import LIKELY
from reviewer.rules.history.blame import Step, blame, text_after
from reviewer.rules.history.outdated import written_first

_MOST_REVISIONS = 8  # each is parsed and aligned


class Direction:
    """Tells which side of a pair is the original. Unless that is given, history is asked."""

    def __init__(self, pair: Pair, history: History | None, to: Language | None) -> None:
        self._pair, self._given = pair, other(to) if to else pair.original
        pages = history.pages if history else {}
        found = {side: (pair.side(side), pages.get(pair.unit.side(side) or "")) for side in LANGUAGES}
        self._pages = {side: (page, past) for side, (page, past) in found.items() if page and past}

    @cached_property
    def _steps(self) -> dict[Language, dict[Link, list[Step]]]:
        return {side: blame(page, self._pair.links, past) for side, (page, past) in self._pages.items()}

    @cached_property
    def original(self) -> Language:
        if self._given or len(self._pages) < 2:
            return self._given or "en"
        steps = ({side: self._steps[side].get(link, ()) for side in LANGUAGES} for link in self._pair.aligned)
        return written_first({side: past for side, (_, past) in self._pages.items()}, steps)

    def is_left_over(self, block: Block) -> bool:
        """Return whether a block with no counterpart is to be removed, and not translated."""
        if self._given:
            return block.language != self._given
        return block.language != self.original and block in self._orphans

    @cached_property
    def _orphans(self) -> set[Block]:
        """The translation's lone blocks that had a counterpart when they were written."""
        if len(self._pages) < 2:
            return set()
        side = other(self.original)
        (original, past), (page, own_past) = self._pages[self.original], self._pages[side]
        by_age: dict[int, set[Block]] = defaultdict(set)
        for link in self._pair.links:
            if not link.side(self.original):
                steps = self._steps[side].get(link)
                written = steps[-1].commit.age if steps and not steps[-1].old else own_past.age
                by_age[written].update(link.side(side))
        orphans, today = set(), {block.text for block in original.blocks}
        for age in sorted(by_age, key=lambda age: -len(by_age[age]))[:_MOST_REVISIONS]:
            try:
                old = read_page(replace(original.source, text=text_after(original, past, age)), self.original)
            except InputError:
                continue
            for link in align(*((old.blocks, page.blocks) if side == "zh" else (page.blocks, old.blocks))):
                was = link.side(self.original)
                if was and link.confidence >= LIKELY and today.isdisjoint(block.text for block in was):
                    orphans.update(by_age[age].intersection(link.side(side)))
        return orphans
