"""How strongly two blocks look like translations of each other, as log odds against chance."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import fsum, log, log1p

from reviewer.align.features import TRANSLATED, Profile
from reviewer.model import Kind

NEVER = -1e6

PROSE_KINDS = (Kind.PARAGRAPH, Kind.ITEM, Kind.TERM, Kind.FIELD)
_KINDS = {
    **{(one, another): -3.0 for one in PROSE_KINDS for another in PROSE_KINDS},
    **{
        kinds: odds
        for one, another, odds in (
            (Kind.HEADING, Kind.PARAGRAPH, -6.0),
            (Kind.HEADING, Kind.ITEM, -7.0),
            (Kind.HEADING, Kind.TERM, -6.0),
            (Kind.MATH, Kind.PARAGRAPH, -6.0),
            (Kind.IMAGE, Kind.PARAGRAPH, -6.0),
            (Kind.ENTRY, Kind.ITEM, -6.0),
        )
        for kinds in ((one, another), (another, one))
    },
    **{(kind, kind): 0.5 if kind in (*PROSE_KINDS, Kind.ROW) else 1.5 for kind in Kind},
}
_ALIKE_IN_LOOKS = -1.0
_UNLIKE_KINDS = -9.0
_SAME_TEXT = 3.0
_OTHER_DEPTH = -1.5
_OTHER_FORM = -2.0
_SAME_ENDING, _OTHER_ENDING = 0.3, -1.5
_OTHER_SENTENCES = -1.4

# The logarithm of the ratio of two sizes has heavy tails, for some translators expand and others cut.
_SAME_SIZE, _OTHER_SIZE = 2.0, -2.5
_SIZE_SPREAD = 0.4
SIZE_SLACK = 20

# How often a word reaches the translation, and how much it counts there.
_KEPT_WORD = (0.9, 1.0)
_TRANSLATED_WORD = (0.5, 0.7)
# Words come in groups, so each further one says less. These are the sums from which that shows.
_GAIN_SCALE, _LOSS_SCALE = 4.0, 3.0


class Scorer:
    """Two pages, ready to be compared block by block. The rarer a word is in them, the more it says."""

    def __init__(self, en: list[Profile], zh: list[Profile]) -> None:
        self.en, self.zh = en, zh
        self.in_en, self.in_zh = _count(en), _count(zh)
        blocks = max(len(en), len(zh)) + 10  # so that words count on a very short page too
        self._if_shared: dict[bytes, float] = {}
        self._if_only_en: dict[bytes, float] = {}
        self._if_only_zh: dict[bytes, float] = {}
        for word, english in self.in_en.items():
            weights = _weights(english, self.in_zh[word], blocks, word.startswith(TRANSLATED))
            self._if_shared[word], self._if_only_en[word], self._if_only_zh[word] = weights

    def odds_at(self, i: int, j: int) -> float:
        return self.odds(self.en[i], self.zh[j])

    def odds(self, en: Profile, zh: Profile) -> float:
        common = en.words & zh.words
        if en.kind is not zh.kind and en.apparent_kind is zh.apparent_kind:
            odds = _ALIKE_IN_LOOKS
        else:
            odds = _KINDS.get((en.kind, zh.kind), _UNLIKE_KINDS if common else NEVER)
        if odds == NEVER:
            return odds
        odds += _shape_odds(en, zh)
        # `fsum` gives one result in any order, and the order of a set changes from run to run.
        if common:
            odds += _GAIN_SCALE * log1p(fsum(map(self._if_shared.__getitem__, common)) / _GAIN_SCALE)
        if en.words != zh.words:
            lost = fsum(map(self._if_only_en.__getitem__, en.words - common))
            lost += fsum(map(self._if_only_zh.__getitem__, zh.words - common))
            odds -= _LOSS_SCALE * log1p(lost / _LOSS_SCALE)
        return odds


@lru_cache(maxsize=1024)
def _weights(english: int, chinese: int, blocks: int, translated: bool) -> tuple[float, float, float]:
    """Return a word's weights: if a pair shares it, if only English has it, and if only Chinese has."""
    share, weight = _TRANSLATED_WORD if translated else _KEPT_WORD
    carried = share * min(english, chinese)
    shared = weight * log(blocks / max(english, chinese))
    return shared, -log(1 - carried / english), -log(1 - carried / chinese)


def _shape_odds(en: Profile, zh: Profile) -> float:
    stretch = log((en.size + SIZE_SLACK) / (zh.size + SIZE_SLACK)) / _SIZE_SPREAD
    odds = _SAME_SIZE + _OTHER_SIZE * log1p(stretch * stretch)
    odds += _SAME_ENDING if en.ending == zh.ending else _OTHER_ENDING
    if en.sentences != zh.sentences:
        odds += _OTHER_SENTENCES * abs(en.sentences - zh.sentences) / (en.sentences + zh.sentences)
    if en.depth != zh.depth:
        odds += _OTHER_DEPTH
    if en.form != zh.form and en.kind is zh.kind:
        odds += _OTHER_FORM
    if en.text and en.text == zh.text:
        odds += _SAME_TEXT
    return odds


def _count(profiles: Sequence[Profile]) -> Counter[bytes]:
    """Return how many blocks hold each word."""
    return Counter(chain.from_iterable(profile.words for profile in profiles))
