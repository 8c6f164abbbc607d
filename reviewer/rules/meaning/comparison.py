"""Compares segments word by word, and measures what is usual in a project."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from reviewer.align.lexicon import Bitext, Indexes, Lexicon, Tokens, Values, match, owners, totals
from reviewer.model import LANGUAGES, Language
from reviewer.rules.meaning.clauses import Clause, Segment
from reviewer.text.script import count_han, count_letters, simplified
from reviewer.text.words import PROSE_LETTERS_PER_HAN

_HAN_WEIGHT = 0.5  # a Chinese character counts as half a word
_USUAL_SPREAD = 1.6
_TRUST_AFTER = 50  # segments, at which a project's own figures weigh as much as the usual ones
_RARE_WORD_MATCHED = 0.15  # more would be the names among them, which match themselves
_HIGHEST_RATE = 0.95
_UNMATCHED_START = 1.5  # uses that each word is taken to have had without a match
_LEAST_SHARE = 0.25  # the share of a clause's matches that makes another clause its counterpart
_NAME_KEPT = 0.85  # how often a Latin word in Chinese text stands in the English too


@dataclass(frozen=True, eq=False)
class Norms:
    """What a sound translation looks like in one project."""

    lexicon: Lexicon
    rates: dict[Language, Values]  # how often each of the lexicon's words finds its counterpart
    ratio: float  # English characters for each Chinese one
    spread: float  # of the difference in length, over the root of the length


class Side:
    """One language's side of the segments. `matched` is by token; other arrays are by clause."""

    def __init__(
        self, texts: Sequence[Sequence[Clause]], tokens: Tokens, words: Indexes, latin: NDArray[np.bool]
    ) -> None:
        self.clauses = [clause for text in texts for clause in text]
        self.starts = np.cumsum([0, *map(len, texts)])
        self.segment = owners(self.starts)
        self.sentence = np.array([clause.sentence for clause in self.clauses], np.intp)
        self.tokens, self.words, self.latin = tokens, words, latin
        self.size = np.where(latin, 1, _HAN_WEIGHT)
        self.matched: Values = np.zeros(len(tokens))

    def clauses_of(self, segment: int) -> range:
        return range(self.starts[segment], self.starts[segment + 1])

    def by_clause(self, values: Values) -> Values:
        return totals(self.tokens.clause, values, len(self.clauses))

    def by_segment(self, clauses: Values) -> Values:
        return totals(self.segment, clauses, len(self.starts) - 1)

    @cached_property
    def texts(self) -> list[str]:
        """Each clause's words in Simplified characters, as the word lists have them."""
        return [simplified(clause.words) for clause in self.clauses]

    @cached_property
    def han(self) -> Values:
        return np.array([0 if c.words.isascii() else count_han(c.words) for c in self.clauses], float)

    @cached_property
    def letters(self) -> Values:
        return np.array([count_letters(c.words) for c in self.clauses], float)


class Comparison:
    """Segments with their words matched through a lexicon."""

    def __init__(self, segments: Sequence[Segment], bitext: Bitext, lexicon: Lexicon) -> None:
        self.segments = segments
        self.bitext = bitext
        self.matching = matching = match(bitext, lexicon)
        latin = np.fromiter(map(str.isascii, bitext.vocabulary), bool)
        en, zh = (
            Side(texts, tokens, bitext.numbers(numbering)[tokens.words], latin[tokens.words])
            for texts, tokens, numbering in (
                ([segment.en for segment in segments], bitext.en, lexicon.en),
                ([segment.zh for segment in segments], bitext.zh, lexicon.zh),
            )
        )
        # A word is matched by the votes that it gets, so one word cannot answer for two.
        en.matched = np.minimum(totals(matching.en, matching.zh_vote, len(en.tokens)), 1)
        zh.matched = np.minimum(totals(matching.zh, matching.en_vote, len(zh.tokens)) / zh.size, 1)
        self.sides: dict[Language, Side] = {"en": en, "zh": zh}


class ClauseMatches:
    """Which clauses of the other side translate a clause."""

    def __init__(self, comparison: Comparison, language: Language) -> None:
        matching, bitext = comparison.matching, comparison.bitext
        self._own, self._other = bitext.en.clause[matching.en], bitext.zh.clause[matching.zh]
        if language == "zh":
            self._own, self._other = self._other, self._own
        self._order = np.argsort(self._own, kind="stable")
        self._votes = matching.en_vote * matching.zh_vote

    def of(self, clause: int) -> list[int]:
        """Return the clauses that this one's words were matched in, the main one first."""
        start, end = np.searchsorted(self._own, [clause, clause + 1], sorter=self._order)
        ties = self._order[start:end]
        clauses, which = np.unique(self._other[ties], return_inverse=True)
        votes = np.bincount(which, self._votes[ties])
        least = max(_LEAST_SHARE * votes.sum(), _LEAST_SHARE)
        return [int(clauses[n]) for n in np.argsort(-votes, kind="stable") if votes[n] >= least]


def as_bitext(segments: Sequence[Segment]) -> Bitext:
    return Bitext((en, [*map(simplified, zh)]) for en, zh in (segment.texts for segment in segments))


class ClauseEvidence:
    """For each clause: its length in English characters, and its words missed, found and expected."""

    def __init__(self, side: Side, language: Language, norms: Norms) -> None:
        rates = norms.rates[language][side.words]
        if language == "zh":
            rates[side.latin] = _NAME_KEPT
        weights = -np.log1p(-rates) * side.size
        self.side = side
        self.length = side.letters + norms.ratio * side.han
        self.missed = side.by_clause(weights * (1 - side.matched) ** 2)
        self.found = side.by_clause(side.matched * side.size)
        self.expected = side.by_clause(rates * side.size)


def measure_norms(comparison: Comparison, lexicon: Lexicon) -> Norms:
    """Return the project's norms. They are medians, so that faulty segments change them little."""
    en, zh = comparison.sides["en"], comparison.sides["zh"]
    english, han, letters = en.by_segment(en.letters), zh.by_segment(zh.han), zh.by_segment(zh.letters)
    long = (english > 40) & (han > 0)
    english, han, letters = english[long], han[long], letters[long]
    ratio = _blend((english - letters) / han, PROSE_LETTERS_PER_HAN)
    spread = _blend(1.48 * np.abs(length_surplus(english, letters + ratio * han)), _USUAL_SPREAD)
    sizes = {"en": len(lexicon.en) + 1, "zh": len(lexicon.zh) + 1}
    rates = {
        language: _rates(comparison.sides[language], language, sizes[language]) for language in LANGUAGES
    }
    return Norms(lexicon, rates, max(ratio, 1), max(spread, _USUAL_SPREAD / 2))


def length_surplus(length: Values, other: Values) -> Values:
    """Return how much longer one text is, scaled so that long and short texts vary alike."""
    scaled: Values = (length - other) / np.sqrt((length + other) / 2 + 20)
    return scaled


def _blend(measured: Values, usual: float) -> float:
    """Return the median, moved towards the usual value where there are few measurements."""
    trust = len(measured) / (len(measured) + _TRUST_AFTER)
    return trust * float(np.median(measured)) + (1 - trust) * usual if len(measured) else usual


def _rates(side: Side, language: Language, size: int) -> Values:
    """Return how often each word finds its counterpart. A rare word gets a low rate, so it proves little."""
    counted = side.latin == (language == "en")
    seen = np.bincount(side.words[counted], minlength=size)
    rates: Values = (
        _HIGHEST_RATE * totals(side.words[counted], side.matched[counted], size) / (seen + _UNMATCHED_START)
    )
    rates[0] = min(rates[0], _RARE_WORD_MATCHED)
    return rates
