"""Finds which blocks of an English and a Chinese page say the same."""

import re
from collections.abc import Sequence
from itertools import permutations

from reviewer.align.confidence import confidences_in_step, make_links
from reviewer.align.features import add_translated_words, ending_of, latin_words, profile_pages
from reviewer.align.score import SIZE_SLACK, Scorer
from reviewer.align.search import add_moves, match_in_order
from reviewer.align.sections import with_moved_sections
from reviewer.model import MARKUP, OPAQUE, Block, Link

__all__ = ["align"]

_SHORT_PAGE = 16  # blocks; so few can look in step by chance

_POSSIBLE = -1.0
_FIRM = 2.0
_BETTER = 2.0
_MOST_WEAK = 40
_SIZE_RATIO = 1.4
_NAME_OR_NUMBER = re.compile(r"[0-9_]|[A-Z]{2}").search
# About what `Evidence` gives to such pairs.
_SAME_TEXT, _SAME_WORDS, _SAME_SHAPE = 9.0, 6.0, 2.0


def align(en: Sequence[Block], zh: Sequence[Block]) -> tuple[Link, ...]:
    """Return the links in English order.

    Each block is in exactly one, and a Chinese-only block stays in its place.
    """
    if len(en) == len(zh) > _SHORT_PAGE and (odds := odds_in_step(en, zh)):
        return tuple(map(Link, zip(en), zip(zh), confidences_in_step(odds)))
    english, chinese = profile_pages(en, zh)
    add_translated_words(english, chinese)
    scorer = Scorer(english, chinese)
    matches = with_moved_sections(scorer, add_moves(scorer, match_in_order(scorer)))
    return tuple(make_links(tuple(en), tuple(zh), scorer, matches))


def odds_in_step(en: Sequence[Block], zh: Sequence[Block]) -> list[float] | None:
    """Return the odds of each block with the one at its place, or None if a pair is unlikely.

    The pages are equally long.
    """
    odds = list(map(_plain_odds, en, zh))
    doubtful = [at for at, plain in enumerate(odds) if not plain]
    # Blocks that changed places are doubtful in both, so the words that give them away are all here.
    scorer = Scorer(*profile_pages([en[at] for at in doubtful], [zh[at] for at in doubtful]))
    weighed = list(map(scorer.odds, scorer.en, scorer.zh))
    if min(weighed, default=0) < _POSSIBLE or _have_rivals(scorer, weighed):
        return None
    for at, own in zip(doubtful, weighed, strict=True):
        odds[at] = own
    return odds


def _have_rivals(scorer: Scorer, odds: Sequence[float]) -> bool:
    """Return whether blocks of two weak pairs fit each other better, or there are too many to try."""
    weak = [at for at, own in enumerate(odds) if own < _FIRM]
    return len(weak) > _MOST_WEAK or any(
        scorer.odds_at(i, j) > max(odds[i], odds[j]) + _BETTER for i, j in permutations(weak, 2)
    )


def _plain_odds(en: Block, zh: Block) -> float:
    """Return the odds that shape, size and words give.

    They are zero unless shape and size agree, and the English has each name and number of the Chinese.
    """
    if en.kind is not zh.kind or en.depth != zh.depth or en.name != zh.name or en.level != zh.level:
        return 0.0
    if en.text == zh.text:
        return _SAME_TEXT
    if len(en.cells) != len(zh.cells) or not 1 / _SIZE_RATIO < _size(en) / _size(zh) < _SIZE_RATIO:
        return 0.0
    if en.prose.count(OPAQUE) != zh.prose.count(OPAQUE):
        return 0.0
    if words := latin_words(zh.text):
        return 0.0 if set(words).difference(latin_words(en.text)) else _SAME_WORDS
    return 0.0 if _NAME_OR_NUMBER(en.text) or ending_of(en.prose) != ending_of(zh.prose) else _SAME_SHAPE


def _size(block: Block) -> int:
    """Return a block's size in bytes.

    A Chinese character takes three bytes, and says about as much as three letters.
    """
    return len(block.text.encode(errors="replace")) - block.prose.count(MARKUP) + SIZE_SLACK
