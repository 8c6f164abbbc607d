"""Compares passages word by word, and measures what is usual in a project."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from reviewer.align.word_model import Bitext, Indexes, Lexicon, Tokens, Values, match, owners, totals
from reviewer.model import LANGUAGES, Language
from reviewer.rules.meaning.clauses import Clause, Passage
from reviewer.text.script import count_han
from reviewer.text.words import PROSE_LETTERS_PER_HAN

_CHARACTER = 0.5  # of a word
_USUAL_SPREAD = 1.6
_TRUST_AFTER = 50  # passages, at which a project's own figures weigh as much as the usual ones
_RARE_WORD_MATCHED = 0.15  # more would be the names among them, which match themselves
_SUREST = 0.95
_UNMATCHED_START = 1.5  # uses that each word is taken to have had without a match
_NAME_KEPT = 0.85  # how often a Latin word in Chinese text stands in the English too


@dataclass(frozen=True, eq=False)
class Norms:
    """What a sound translation looks like in one project."""

    lexicon: Lexicon
    rates: dict[Language, Values]  # how often each of the lexicon's words finds its counterpart
    ratio: float  # English characters for each Chinese one
    spread: float  # of the difference in length, over the root of the length


class Half:
    """One language's side of the passages. `matched` is by token; other arrays are by clause."""

    def __init__(
        self, texts: Sequence[Sequence[Clause]], side: Tokens, words: Indexes, latin: NDArray[np.bool]
    ) -> None:
        self.clauses = [clause for text in texts for clause in text]
        self.starts = np.cumsum([0, *map(len, texts)])
        self.passage = owners(self.starts)
        self.sentence = np.array([clause.sentence for clause in self.clauses], np.intp)
        self.side, self.words, self.latin = side, words, latin
        self.size = np.where(latin, 1, _CHARACTER)
        self.matched: Values = np.zeros(len(side))

    def by_clause(self, tokens: Values) -> Values:
        return totals(self.side.clause, tokens, len(self.clauses))

    def by_passage(self, clauses: Values) -> Values:
        return totals(self.passage, clauses, len(self.starts) - 1)

    @cached_property
    def han(self) -> Values:
        return np.array([0 if c.words.isascii() else count_han(c.words) for c in self.clauses], float)

    @cached_property
    def letters(self) -> Values:
        return np.array(
            [len(b" ".join(c.words.encode("ascii", "ignore").split())) for c in self.clauses], float
        )


class Comparison:
    def __init__(self, passages: Sequence[Passage], bitext: Bitext, lexicon: Lexicon) -> None:
        self.passages = passages
        self.bitext = bitext
        self.matching = matching = match(bitext, lexicon)
        latin = np.fromiter(map(str.isascii, bitext.vocabulary), bool)
        en, zh = (
            Half(texts, side, bitext.numbers(numbering)[side.words], latin[side.words])
            for texts, side, numbering in (
                ([passage.en for passage in passages], bitext.en, lexicon.en),
                ([passage.zh for passage in passages], bitext.zh, lexicon.zh),
            )
        )
        # A word is matched by the votes that it gets, so one word cannot answer for two.
        en.matched = np.minimum(totals(matching.en, matching.zh_vote, len(en.side)), 1)
        zh.matched = np.minimum(totals(matching.zh, matching.en_vote, len(zh.side)) / zh.size, 1)
        self.halves: dict[Language, Half] = {"en": en, "zh": zh}


def as_bitext(passages: Sequence[Passage]) -> Bitext:
    return Bitext(passage.texts for passage in passages)


class ClauseEvidence:
    """By clause: its length in English characters, and how much its words speak against and for it."""

    def __init__(self, half: Half, language: Language, norms: Norms) -> None:
        rates = norms.rates[language][half.words]
        if language == "zh":
            rates[half.latin] = _NAME_KEPT
        telling = -np.log1p(-rates) * half.size
        self.half = half
        self.length = half.letters + norms.ratio * half.han
        self.missed = half.by_clause(telling * (1 - half.matched) ** 2)
        self.found = half.by_clause(half.matched * half.size)
        self.expected = half.by_clause(rates * half.size)


def measure_norms(comparison: Comparison, lexicon: Lexicon) -> Norms:
    """Medians, so that the faulty passages among them change little."""
    en, zh = comparison.halves["en"], comparison.halves["zh"]
    english, han, letters = en.by_passage(en.letters), zh.by_passage(zh.han), zh.by_passage(zh.letters)
    long = (english > 40) & (han > 0)
    english, han, letters = english[long], han[long], letters[long]
    ratio = _blend((english - letters) / han, PROSE_LETTERS_PER_HAN)
    spread = _blend(1.48 * np.abs(surplus(english, letters + ratio * han)), _USUAL_SPREAD)
    sizes = {"en": len(lexicon.en) + 1, "zh": len(lexicon.zh) + 1}
    rates = {
        language: _rates(comparison.halves[language], language, sizes[language]) for language in LANGUAGES
    }
    return Norms(lexicon, rates, max(ratio, 1), max(spread, _USUAL_SPREAD / 2))


def surplus(length: Values, other: Values) -> Values:
    scaled: Values = (length - other) / np.sqrt((length + other) / 2 + 20)
    return scaled


def _blend(measured: Values, usual: float) -> float:
    trust = len(measured) / (len(measured) + _TRUST_AFTER)
    return trust * float(np.median(measured)) + (1 - trust) * usual if len(measured) else usual


def _rates(half: Half, language: Language, size: int) -> Values:
    """A word that was seldom seen is not expected to be matched, so its absence says little."""
    counted = half.latin == (language == "en")
    seen = np.bincount(half.words[counted], minlength=size)
    rates: Values = (
        _SUREST * totals(half.words[counted], half.matched[counted], size) / (seen + _UNMATCHED_START)
    )
    rates[0] = min(rates[0], _RARE_WORD_MATCHED)
    return rates
