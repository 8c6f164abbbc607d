"""A pair's past: which commit changed which link, and which language was written first."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import inf

from reviewer.history.blame import Blame, Step, text_after
from reviewer.model import LANGUAGES, Kind, Language, Link, Pair
from reviewer.model.history import PageHistory, Texts
from reviewer.model.links import LIKELY
from reviewer.text.script import find_han

Steps = Mapping[Language, Sequence[Step]]

# These hold no wording; the drift rules compare them.
_NOT_TRANSLATED = (Kind.TARGET, Kind.DIRECTIVE, Kind.IMAGE, Kind.MATH, Kind.ENTRY)
_ALIGNS_WELL = 0.6  # the share of sure links


class PairHistory:
    """Each page is blamed once, when first asked about, and no further back than is asked."""

    def __init__(
        self, pair: Pair, pages: Mapping[Language, PageHistory] | None = None, approvals: Sequence[Texts] = ()
    ) -> None:
        self.pair, self.approvals = pair, approvals
        # A page that was never committed is newer than all that happened to its counterpart.
        self.pages = pages if pages and len(pages) == 2 and pair.en and pair.zh else {}
        self._blames = {
            side: Blame(page, pair.links, past)
            for side, past in self.pages.items()
            if (page := pair.side(side))
        }

    @cached_property
    def born(self) -> int:
        """The age of the commit from which both pages existed."""
        return min((page.age for page in self.pages.values()), default=0)

    @cached_property
    def worded_links(self) -> list[Link]:
        """The links whose past is worth reading.

        In a page that aligns well, a doubtful link is often one that was rewritten on one side.
        """
        pair = self.pair
        sure = [link for link in pair.aligned if link.confidence >= LIKELY]
        links = pair.aligned if len(sure) >= _ALIGNS_WELL * len(pair.links) else sure
        return [link for link in links if any(block.kind not in _NOT_TRANSLATED for block in link.en)]

    @cached_property
    def steps(self) -> dict[Link, Steps]:
        """The edits to each of the `worded_links` that has any, the newest first.

        A translation is made from the text of its day, so edits from before `born` are in it already.
        """
        found = {side: blame.back_to(self.born) for side, blame in self._blames.items()}
        steps: dict[Link, Steps] = {
            link: {
                side: [s for s in own.get(link, ()) if s.commit.age < self.born]
                for side, own in found.items()
            }
            for link in self.worded_links
            if any(link in own for own in found.values())
        }
        return {link: own for link, own in steps.items() if any(own.values())}

    @cached_property
    def original(self) -> Language:
        """The language that the settings name, or else the one that most links had first, or else English."""
        if self.pair.original or not self.pages:
            return self.pair.original or "en"
        found = {side: blame.back_to(self.born) for side, blame in self._blames.items()}
        lead = 0
        for link in self.worded_links:
            en, zh = (self._first_written(side, found[side].get(link, ())) for side in LANGUAGES)
            lead += (zh > en) - (zh < en)
        return "zh" if lead > 0 else "en"

    def added(self, side: Language, link: Link) -> int:
        """Return the age of the commit that added one side of a link."""
        steps = self._blames[side].back_to(inf).get(link)
        return steps[-1].commit.age if steps and not steps[-1].old else self.pages[side].age

    def text_at(self, side: Language, age: int) -> str:
        """Return a page's text as the commit of this age left it."""
        page = self.pair.side(side)
        assert page, "only a page that exists has a past"
        return text_after(page, self.pages[side], age)

    def _first_written(self, side: Language, steps: Iterable[Step]) -> int:
        """Return the age of a side's first text in its own language.

        A page may begin as a copy of its counterpart, so a text is no older than its translation.
        """

        def is_own(text: str) -> bool:
            return bool(find_han(text)) == (side == "zh")

        for commit, old, new in steps:
            if commit.age <= self.born and (not old or (is_own(new) and not is_own(old))):
                return commit.age
        return self.pages[side].age
