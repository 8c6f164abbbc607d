"""Turns matches into links, each with the chance that it is right."""

from collections.abc import Iterator, Sequence
from math import exp

from reviewer.align.features import Profile, merged
from reviewer.align.score import Scorer
from reviewer.align.search import GAP, MERGE, BlockMatch, can_merge
from reviewer.model import Block, Language, Link

Lone = tuple[Language, int]
"""A block with no counterpart, by its side and its number."""

_STRONG = 6.0  # higher odds add nothing
_BASE, _OWN, _NEIGHBOUR, _PAGE = -3.0, 0.5, 0.7, 1.0
_SURE_MARGIN = 5.0


def confidences(
    scorer: Scorer, matches: Sequence[BlockMatch], lone: set[Lone]
) -> tuple[list[float], dict[Lone, float]]:
    """Return the confidence of each match, and of each block that has no counterpart."""
    page = _page_odds([match.odds for match in matches], min(len(scorer.en), len(scorer.zh)))
    of_matches = []
    of_lone = dict.fromkeys(lone, _chance(min(_SURE_MARGIN, 1 + page)))
    for match, neighbours in zip(matches, _neighbours_in_step(scorer, matches), strict=True):
        odds = _link_odds(match.odds, neighbours, page)
        if neighbours < 2:
            for block, margin in _rivals(scorer, match, lone):
                odds = min(odds, margin)
                of_lone[block] = min(of_lone[block], _chance(margin))
        of_matches.append(_chance(odds))
    return of_matches, of_lone


def confidences_in_step(odds: Sequence[float]) -> list[float]:
    """Return the confidence of each link, for pages that match block for block."""
    page = _page_odds(odds, len(odds))
    chances = {own: _chance(_link_odds(own, 2, page)) for own in set(odds)}
    return [chances[own] for own in odds]


def _link_odds(own: float, neighbours: int, page: float) -> float:
    return _BASE + _OWN * min(own, 3 * _STRONG) + _NEIGHBOUR * neighbours + _PAGE * page


def _chance(odds: float) -> float:
    return 1 / (1 + exp(-max(odds, -_STRONG)))


def _page_odds(odds: Sequence[float], blocks: int) -> float:
    """Return the mean odds of the shorter page's blocks.

    A short page says little, and is taken to be a translation.
    """
    total = sum(own if own < _STRONG else _STRONG for own in odds)
    return (total + 3 * _STRONG) / (blocks + 3)


def _neighbours_in_step(scorer: Scorer, matches: Sequence[BlockMatch]) -> list[int]:
    """Return on how many sides each match touches another, or the edge of the pages."""
    stops = {(0, 0), *((match.en.stop, match.zh.stop) for match in matches)}
    starts = {(len(scorer.en), len(scorer.zh)), *((match.en.start, match.zh.start) for match in matches)}
    return [
        ((match.en.start, match.zh.start) in stops) + ((match.en.stop, match.zh.stop) in starts)
        for match in matches
    ]


def _rivals(scorer: Scorer, match: BlockMatch, lone: set[Lone]) -> Iterator[tuple[Lone, float]]:
    """Yield each lone block beside a match, and by how much the match beats it.

    It may be a substitute, or a further part.
    """
    en, zh = scorer.en[match.en.start], scorer.zh[match.zh.start]
    for i in (match.en.start - 1, match.en.stop):
        if ("en", i) in lone:
            readings = _readings(en, scorer.en[i], i < match.en.start)
            yield (
                ("en", i),
                match.odds - max(scorer.odds(reading, zh) + prior for reading, prior in readings),
            )
    for j in (match.zh.start - 1, match.zh.stop):
        if ("zh", j) in lone:
            readings = _readings(zh, scorer.zh[j], j < match.zh.start)
            yield (
                ("zh", j),
                match.odds - max(scorer.odds(en, reading) + prior for reading, prior in readings),
            )


def _readings(linked: Profile, rival: Profile, rival_first: bool) -> Iterator[tuple[Profile, float]]:
    yield rival, 0.0
    if can_merge(linked, rival):
        # Joining the two would also save the gap.
        yield merged(rival, linked) if rival_first else merged(linked, rival), MERGE - GAP


def make_links(
    en: tuple[Block, ...], zh: tuple[Block, ...], scorer: Scorer, matches: Sequence[BlockMatch]
) -> Iterator[Link]:
    """Yield the links.

    `matches` are in English order. A Chinese-only block follows the link of the block before it.
    """
    lone: set[Lone] = {("en", i) for i in set(range(len(en))).difference(*(match.en for match in matches))}
    lone |= {("zh", j) for j in set(range(len(zh))).difference(*(match.zh for match in matches))}
    of_matches, of_lone = confidences(scorer, matches, lone)

    def lone_from(i: int, j: int) -> Iterator[Link]:
        while ("en", i) in lone:
            yield Link((en[i],), (), of_lone["en", i])
            i += 1
        while ("zh", j) in lone:
            yield Link((), (zh[j],), of_lone["zh", j])
            j += 1

    yield from lone_from(0, 0)
    for (english, chinese, _, moved), confidence in zip(matches, of_matches, strict=True):
        yield Link(en[english.start : english.stop], zh[chinese.start : chinese.stop], confidence, moved)
        if lone:
            yield from lone_from(english.stop, chinese.stop)
