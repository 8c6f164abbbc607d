"""Finds the best links between two pages: anchors, a banded search between them, then moved stretches."""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise, product
from math import inf, log1p
from typing import NamedTuple

from reviewer.align.features import TRANSLATED, Profile, merged
from reviewer.align.score import PROSE_KINDS, Scorer
from reviewer.model import Kind

MERGE = -5.0
_EACH_FURTHER_PART = -2.0
_MERGING = (*PROSE_KINDS, Kind.CODE, Kind.MATH, Kind.IMAGE)
_MOST_PARTS = 6
_GROUP_SIZES = (0.6, 1.7)  # as a share of the block that a group may translate
# Text goes missing by the section, so a gap costs more to open than to go on with.
_OPEN_GAP, _EXTEND_GAP = -3.0, -1.0
GAP = _OPEN_GAP + _EXTEND_GAP


_Path = tuple[float, "tuple[BlockMatch, _Path] | None"]
"""Its odds, and its last match with the path before that."""
_Group = tuple[int, Profile]

_NOWHERE: _Path = (-inf, None)

Anchor = tuple[int, int]
_WORTH_SPLITTING = 12
_DIFFLIB_LIMIT = 300  # its time is cubic on repetitive input
_LONG_RUN = 7
_RUN_EDGE = 2

_PLAUSIBLE = 1.0
_WIDEST_REACH, _NARROWEST_REACH = 40, 2
_PAIRS = 100_000  # that the searches of one page compare, roughly: on a very long page the band narrows

_FIRM = 2.0  # a match in order with lower odds gives way to a move

_CONVINCING = 5.0
_CONVINCING_MOVE = 4.5
_PER_CHANCE = 0.5  # the more blocks are left over, the likelier that two of them look alike
_ALL_PAIRS = 10_000  # past this, only blocks that share a rare word are compared
_RARE = 3
_SEED = 2.0
_MARGIN = 8  # blocks around a seed that are searched for the rest of its stretch
_SEARCHES = 100
_SKIP = 2  # blocks that may be missing inside a stretch
_HOLE = 100
_SHUFFLED_KINDS = (Kind.ITEM, Kind.ROW, Kind.ENTRY)
_CLEAR_LEAD = 2.0  # over the next best partner in the same list


class BlockMatch(NamedTuple):
    """Blocks, by their numbers, that are linked."""

    en: range
    zh: range
    odds: float
    moved: bool = False


def search(scorer: Scorer, en: range, zh: range, reach: int) -> list[BlockMatch]:
    """Return the best matches within `reach` blocks of the diagonal.

    Blocks in no match have no counterpart.
    """
    if not en or not zh:
        return []
    width = (reach + 1) * len(zh) // min(len(en), len(zh))
    zh_groups = {j: _groups(scorer.zh, zh.start, j) for j in range(zh.start, zh.stop + 1)}
    best: dict[int, dict[int, _Path]] = {}
    in_gap: dict[int, _Path] = {}
    for i in range(en.start, en.stop + 1):
        centre = zh.start + (i - en.start) * len(zh) // len(en)
        en_groups = _groups(scorer.en, en.start, i)
        above, in_gap, best[i] = in_gap, {}, {}
        for j in range(max(zh.start, centre - width), min(zh.stop, centre + width) + 1):
            up, left = above.get(j, _NOWHERE), in_gap.get(j - 1, _NOWHERE)
            skipped = (up[0] + _EXTEND_GAP, up[1]) if up[0] >= left[0] else (left[0] + _EXTEND_GAP, left[1])
            path: _Path = (0.0, None) if i == en.start and j == zh.start else skipped
            for rows, columns, odds, prior in _ways(scorer, en_groups, zh_groups[j]):
                before = best[i - rows].get(j - columns, _NOWHERE)
                if (total := before[0] + odds + prior) > path[0]:
                    path = (total, (BlockMatch(range(i - rows, i), range(j - columns, j), odds), before))
            best[i][j] = path
            in_gap[j] = (path[0] + _OPEN_GAP, path[1]) if path[0] + _OPEN_GAP > skipped[0] else skipped
        best.pop(i - _MOST_PARTS, None)
    return _matches(best[en.stop][zh.stop])


def can_merge(first: Profile, second: Profile) -> bool:
    return first.kind in _MERGING and second.kind in _MERGING


def _groups(profiles: Sequence[Profile], start: int, stop: int) -> list[_Group]:
    """Return the block before `stop` alone, and then with more and more of those before it."""
    groups = [(1, profiles[stop - 1])] if stop > start else []
    for count in range(2, min(stop - start, _MOST_PARTS) + 1):
        first, rest = profiles[stop - count], groups[-1][1]
        if not can_merge(first, rest):
            break
        groups.append((count, merged(first, rest)))
    return groups


def _ways(scorer: Scorer, en: list[_Group], zh: list[_Group]) -> Iterator[tuple[int, int, float, float]]:
    """Yield each match that may end here: its blocks on each side, its odds, and how usual it is."""
    if not en or not zh:
        return
    english, chinese = en[0][1], zh[0][1]
    yield 1, 1, scorer.odds(english, chinese), 0.0
    for count, group in _fitting(en, chinese):
        yield count, 1, scorer.odds(group, chinese), MERGE + _EACH_FURTHER_PART * (count - 2)
    for count, group in _fitting(zh, english):
        yield 1, count, scorer.odds(english, group), MERGE + _EACH_FURTHER_PART * (count - 2)


def _fitting(groups: list[_Group], whole: Profile) -> list[_Group]:
    if len(groups) == 1 or groups[0][1].size > whole.size * 1.1 or whole.kind not in _MERGING:
        return []
    least, most = _GROUP_SIZES
    return [group for group in groups[1:] if least * whole.size <= group[1].size <= most * whole.size]


def _matches(path: _Path) -> list[BlockMatch]:
    matches = []
    while path[1]:
        match, path = path[1]
        matches.append(match)
    return matches[::-1]


def find_anchors(scorer: Scorer) -> list[Anchor]:
    """Return the pairs of blocks that surely match, in the order of both pages."""
    unique = longest_ordered(_sharing_a_unique_word(scorer))
    anchors = list(unique)
    for en, zh in between(unique, len(scorer.en), len(scorer.zh)):
        if min(len(en), len(zh)) >= _WORTH_SPLITTING and max(len(en), len(zh)) <= _DIFFLIB_LIMIT:
            anchors += _in_equal_runs(scorer, en, zh)
    return sorted(anchors)


def between(anchors: Sequence[Anchor], en_count: int, zh_count: int) -> Iterator[tuple[range, range]]:
    """Yield the stretch before each anchor, and the one after the last."""
    en_start = zh_start = 0
    for i, j in (*anchors, (en_count, zh_count)):
        yield range(en_start, i), range(zh_start, j)
        en_start, zh_start = i + 1, j + 1


def longest_ordered(pairs: set[Anchor]) -> list[Anchor]:
    """Return the most pairs that rise on both sides, by patience sorting."""
    tops: list[int] = []
    ends: list[Anchor] = []
    before: dict[Anchor, Anchor | None] = {}
    for pair in sorted(pairs, key=lambda pair: (pair[0], -pair[1])):
        pile = bisect_left(tops, pair[1])
        before[pair] = ends[pile - 1] if pile else None
        tops[pile : pile + 1], ends[pile : pile + 1] = [pair[1]], [pair]
    chain, last = [], ends[-1] if ends else None
    while last:
        chain.append(last)
        last = before[last]
    return chain[::-1]


def _sharing_a_unique_word(scorer: Scorer) -> set[Anchor]:
    unique = {word for word, count in scorer.in_en.items() if count == 1 == scorer.in_zh[word]}
    where = {word: j for j, profile in enumerate(scorer.zh) for word in profile.words & unique}
    pairs = {(i, where[word]) for i, profile in enumerate(scorer.en) for word in profile.words & unique}
    return {(i, j) for i, j in pairs if scorer.odds_at(i, j) >= _CONVINCING}


def _in_equal_runs(scorer: Scorer, en: range, zh: range) -> Iterator[Anchor]:
    """Yield the anchors inside runs of equal shape.

    The edges of a run are left to the search: beside a gap, a like neighbour may have slipped in.
    """
    english, chinese = [_signature(scorer.en[i]) for i in en], [_signature(scorer.zh[j]) for j in zh]
    for a, b, size in SequenceMatcher(None, english, chinese, autojunk=False).get_matching_blocks():
        run = [(en[a + step], zh[b + step]) for step in range(size)]
        if size >= _LONG_RUN and all(scorer.odds_at(i, j) > 0 for i, j in run):
            yield from run[_RUN_EDGE:-_RUN_EDGE]


def _signature(profile: Profile) -> Hashable:
    return profile.kind, profile.depth, profile.form


def match_in_order(scorer: Scorer) -> list[BlockMatch]:
    """Return the matches that keep the pages' order.

    Stretches that are in step are taken as they are, and the others are searched.
    """
    en_count, zh_count = len(scorer.en), len(scorer.zh)
    stretches = list(between(find_anchors(scorer), en_count, zh_count))
    longest = sum(max(len(en), len(zh)) for en, zh in stretches)
    reach = min(max(_PAIRS // (2 * longest + 1), _NARROWEST_REACH), _WIDEST_REACH)
    matches: list[BlockMatch] = []
    for en, zh in stretches:
        # Both anchors are searched too: either may be only a part of what its counterpart says.
        anchor = int(en.stop < en_count)
        en, zh = range(en.start, en.stop + anchor), range(zh.start, zh.stop + anchor)
        found = _match_in_step(scorer, en, zh)
        if found is None:
            if matches and (matches[-1].en.stop, matches[-1].zh.stop) == (en.start, zh.start):
                last = matches.pop()
                en, zh = range(last.en.start, en.stop), range(last.zh.start, zh.stop)
            found = search(scorer, en, zh, reach)
        matches += found
    return matches


def _match_in_step(scorer: Scorer, en: range, zh: range) -> list[BlockMatch] | None:
    """Return a match for each block, or None if some pair is unlikely."""
    if len(en) != len(zh):
        return None
    matches = []
    for i, j in zip(en, zh, strict=True):
        if (odds := scorer.odds_at(i, j)) < _PLAUSIBLE:
            return None
        matches.append(BlockMatch(range(i, i + 1), range(j, j + 1), odds))
    return matches


class _Leftovers:
    """The blocks of one page that have no counterpart yet."""

    def __init__(self, count: int, taken: Sequence[range]) -> None:
        self.free = set(range(count)).difference(*taken)

    def around(self, start: int, stop: int, margin: int) -> range:
        lowest, highest = start - margin, stop + margin
        while start > lowest and start - 1 in self.free:
            start -= 1
        while stop < highest and stop in self.free:
            stop += 1
        return range(start, stop)


def add_moves(scorer: Scorer, ordered: Sequence[BlockMatch]) -> list[BlockMatch]:
    """Return all matches, in English order.

    A moved stretch needs more evidence than a match in order does.
    """
    lone_en = len(scorer.en) - sum(len(match.en) for match in ordered)
    lone_zh = len(scorer.zh) - sum(len(match.zh) for match in ordered)
    needed = _CONVINCING_MOVE + _PER_CHANCE * log1p(lone_en * lone_zh)
    firm = [match for match in ordered if match.odds >= _FIRM]
    found = _match_leftovers(scorer, firm, needed)
    found += _match_within_lists(scorer, firm + found)
    en = {i for match in found for i in match.en}
    zh = {j for match in found for j in match.zh}
    kept = [match for match in ordered if en.isdisjoint(match.en) and zh.isdisjoint(match.zh)]
    en_starts, zh_starts = [match.en.start for match in kept], [match.zh.start for match in kept]
    starts = {(match.en.start, match.zh.start) for match in found}
    in_place = set(
        longest_ordered({(i, j) for i, j in starts if bisect(en_starts, i) == bisect(zh_starts, j)})
    )
    found = [match._replace(moved=(match.en.start, match.zh.start) not in in_place) for match in found]
    return sorted(kept + found, key=lambda match: match.en.start)


def _list_numbers(profiles: Sequence[Profile]) -> list[int]:
    """Return a number for each block, which the items of one list or the rows of one table share."""
    return list(accumulate((a.kind is not b.kind for a, b in pairwise(profiles)), initial=0))


def _match_within_lists(scorer: Scorer, matches: Sequence[BlockMatch]) -> list[BlockMatch]:
    """Return the leftover items and rows that changed places in their list. So few need less evidence."""
    en_lists, zh_lists = _list_numbers(scorer.en), _list_numbers(scorer.zh)
    en, zh = defaultdict(list), defaultdict(list)
    for i in sorted(_Leftovers(len(scorer.en), [match.en for match in matches]).free):
        if scorer.en[i].kind in _SHUFFLED_KINDS:
            en[en_lists[i]].append(i)
    for j in sorted(_Leftovers(len(scorer.zh), [match.zh for match in matches]).free):
        zh[zh_lists[j]].append(j)
    found = []
    for one, other in sorted({(en_lists[match.en.start], zh_lists[match.zh.start]) for match in matches}):
        if len(en[one]) * len(zh[other]) <= _ALL_PAIRS:
            for match in _best_for_each_other(scorer, en[one], zh[other]):
                en[one].remove(match.en.start)
                zh[other].remove(match.zh.start)
                found.append(match)
    return found


def _best_for_each_other(scorer: Scorer, en: list[int], zh: list[int]) -> list[BlockMatch]:
    """Return the likely pairs that share a name, and in which neither block has a close second choice."""
    odds = {(i, j): scorer.odds_at(i, j) for i, j in product(en, zh)}
    return [
        BlockMatch(range(i, i + 1), range(j, j + 1), own)
        for (i, j), own in odds.items()
        if own >= _SEED
        and any(not word.startswith(TRANSLATED) for word in scorer.en[i].words & scorer.zh[j].words)
        and all(own >= odds[i, other] + _CLEAR_LEAD for other in zh if other != j)
        and all(own >= odds[other, j] + _CLEAR_LEAD for other in en if other != i)
    ]


def _match_leftovers(scorer: Scorer, matches: Sequence[BlockMatch], needed: float) -> list[BlockMatch]:
    en = _Leftovers(len(scorer.en), [match.en for match in matches])
    zh = _Leftovers(len(scorer.zh), [match.zh for match in matches])
    found: list[BlockMatch] = []
    searches = _SEARCHES
    for seed in _seeds(scorer, en.free, zh.free):
        if not (en.free.issuperset(seed.en) and zh.free.issuperset(seed.zh)):
            continue
        margin, searches = _MARGIN if searches > 0 else 0, searches - 1
        english = en.around(seed.en.start, seed.en.stop, margin)
        chinese = zh.around(seed.zh.start, seed.zh.stop, margin)
        for stretch in _stretches(search(scorer, english, chinese, margin)):
            if sum(match.odds for match in stretch) >= needed and _is_more_than_shape(scorer, stretch):
                found += stretch
                en.free.difference_update(*(match.en for match in stretch))
                zh.free.difference_update(*(match.zh for match in stretch))
    return found + list(_fill_in(scorer, found, en.free, zh.free))


def _is_more_than_shape(scorer: Scorer, stretch: Sequence[BlockMatch]) -> bool:
    """Return whether a stretch shares a word, or is more than a few list items, which all look alike."""
    pairs = [(scorer.en[match.en.start], scorer.zh[match.zh.start]) for match in stretch]
    return len(pairs) >= _LONG_RUN or any(en.kind is not Kind.ITEM or en.words & zh.words for en, zh in pairs)


def _fill_in(scorer: Scorer, found: Sequence[BlockMatch], en: set[int], zh: set[int]) -> Iterator[BlockMatch]:
    """Yield the matches between two parts of a long moved stretch.

    They moved with it, however little they show.
    """
    for first, second in pairwise(sorted(found, key=lambda match: match.en.start)):
        english, chinese = range(first.en.stop, second.en.start), range(first.zh.stop, second.zh.start)
        if max(len(english), len(chinese)) <= _HOLE and en.issuperset(english) and zh.issuperset(chinese):
            yield from search(scorer, english, chinese, _SKIP)


def _candidates(scorer: Scorer, en: set[int], zh: set[int]) -> set[Anchor]:
    if len(en) * len(zh) <= _ALL_PAIRS:
        return set(product(en, zh))
    holders = defaultdict(list)
    for j in zh:
        for word in scorer.zh[j].words:
            if scorer.in_en[word] <= _RARE >= scorer.in_zh[word]:
                holders[word].append(j)
    return {(i, j) for i in en for word in scorer.en[i].words for j in holders.get(word, ())}


def _seeds(scorer: Scorer, en: set[int], zh: set[int]) -> list[BlockMatch]:
    """Return runs of likely pairs, the most convincing first."""
    seeds, seen = [], set()
    for first, start in sorted(_candidates(scorer, en, zh)):
        i, j, total = first, start, 0.0
        while i in en and j in zh and (i, j) not in seen:
            odds = scorer.odds_at(i, j)
            if odds <= 0:
                break
            seen.add((i, j))
            i, j, total = i + 1, j + 1, total + odds
        if total >= _SEED:
            seeds.append(BlockMatch(range(first, i), range(start, j), total))
    return sorted(seeds, key=lambda seed: -seed.odds)


def _stretches(matches: Sequence[BlockMatch]) -> Iterator[list[BlockMatch]]:
    """Yield runs of matches that follow each other closely, without the unlikely ones at either end."""
    stretch: list[BlockMatch] = []
    doubtful: list[BlockMatch] = []
    for match in matches:
        if match.odds <= 0:
            doubtful.append(match)
            continue
        if (
            stretch
            and max(match.en.start - stretch[-1].en.stop, match.zh.start - stretch[-1].zh.stop) > _SKIP
        ):
            yield stretch
            stretch = []
        stretch += [*doubtful, match] if stretch else [match]
        doubtful = []
    yield stretch
