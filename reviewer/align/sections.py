"""Aligns sections that have changed places. Sections of one shape match well enough in the wrong order."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from reviewer.align.features import Profile
from reviewer.align.score import Scorer
from reviewer.align.search import BlockMatch, longest_ordered, match_in_order
from reviewer.model import Kind

_SHORTEST_CODE = 40  # characters; shorter code is often repeated with small changes
_CLEARLY_BETTER = 1.0
_MOST_BLOCKS = 2000


def with_moved_sections(scorer: Scorer, matches: list[BlockMatch]) -> list[BlockMatch]:
    """Return the matches for another order of the Chinese sections, if equal code shows a better one."""
    if not (twins := _equal_code(scorer)) or len(scorer.zh) > _MOST_BLOCKS:
        return matches
    en, zh = _section_numbers(scorer.en), _section_numbers(scorer.zh)
    starts = ((match.en.start, match.zh.start) for match in matches)
    by_heading = {zh[j]: en[i] for i, j in starts if scorer.en[i].kind is scorer.zh[j].kind is Kind.HEADING}
    by_code = _partners([(en[i], zh[j]) for i, j in twins])
    if all(by_heading.get(section) == place for section, place in by_code.items() if section):
        return matches
    order = _in_english_order(zh, by_heading, by_code)
    if order == sorted(order):
        return matches
    found = []
    for match in match_in_order(Scorer(scorer.en, [scorer.zh[j] for j in order])):
        start = order[match.zh.start]
        if order[match.zh.stop - 1] == start + len(match.zh) - 1:
            found.append(match._replace(zh=range(start, start + len(match.zh))))
    if sum(match.odds for match in found) < sum(match.odds for match in matches) + _CLEARLY_BETTER:
        return matches
    in_place = set(longest_ordered({(match.en.start, match.zh.start) for match in found}))
    return [match._replace(moved=(match.en.start, match.zh.start) not in in_place) for match in found]


def _in_english_order(sections: list[int], by_heading: dict[int, int], by_code: dict[int, int]) -> list[int]:
    """Return the numbers of the Chinese blocks, with each section in the place of its English one."""
    # A section whose place is taken gets the place that the other one has left.
    free = by_heading.keys() & by_code.keys()
    left = {
        by_code[section]: by_heading[section]
        for section in free
        if by_heading[section] not in by_code.values()
    }
    places = {section: left.get(place, place) for section, place in by_heading.items()} | by_code
    for section in range(sections[-1] + 1):
        places.setdefault(section, places.get(section - 1, 0))  # it stays behind its neighbour
    return sorted(range(len(sections)), key=lambda block: places[sections[block]])


def _equal_code(scorer: Scorer) -> list[tuple[int, int]]:
    """Return the blocks of code that each page has exactly once."""

    def once(profiles: Sequence[Profile]) -> dict[str, int]:
        code = [(each.text, at) for at, each in enumerate(profiles) if each.kind is Kind.CODE]
        counts = Counter(text for text, _ in code)
        return {text: at for text, at in code if counts[text] == 1 and len(text) >= _SHORTEST_CODE}

    chinese = once(scorer.zh)
    return [(i, chinese[text]) for text, i in once(scorer.en).items() if text in chinese]


def _section_numbers(profiles: Sequence[Profile]) -> list[int]:
    return list(accumulate(int(profile.kind is Kind.HEADING) for profile in profiles))


def _partners(pairs: list[tuple[int, int]]) -> dict[int, int]:
    """Return, for each Chinese section, the English one that it has the most matches with."""
    return {chinese: english for (english, chinese), _ in reversed(Counter(pairs).most_common())}
