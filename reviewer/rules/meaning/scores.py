"""Weighs each sentence, clause and whole passage for having no counterpart."""

from typing import Literal, NamedTuple

import numpy as np

from reviewer.align.word_model import Indexes, Values
from reviewer.rules.meaning.comparison import ClauseEvidence, Norms, surplus

Extent = Literal["sentence", "clause"]
Signs = dict[str, Values]

# Logistic regressions, fitted on published translations with and without seeded faults. The constants are
# set so that a score above 0 is worth a look.
_OMISSION = {  # for a sentence, for a clause
    "constant": (-8.8, -10.4),
    "size": (0.6, 1.4),
    "missed": (2.9, 2.1),
    "found": (-1.3, 0.3),
    "share found": (-3.2, -3.5),
    "longer": (0.5, 0.4),
    "still longer": (-0.3, -0.4),
    "then shorter": (-0.4, -1.4),
    "more sentences": (2.0, 0.2),
    "more clauses": (0.6, -0.2),
    "other found": (2.7, 2.1),
    "rest found": (2.4, 1.0),
    "passage size": (-0.5, -0.9),
}
_FEW_KNOWN_WORDS = 0.02  # for each character
_FAR_TOO_LONG = 3.5  # standard deviations
_SHORTEST_MISMATCH = 26  # characters; a title of two words is often translated freely
_MOST_SHARED = 0.8  # of the words that were expected to match
_MISMATCH = {
    "constant": -5.7,
    "missed": 1.4,
    "all missed": 2.2,
    "found": -2.7,
    "share found": 0.4,
    "size": 0.7,
    "uneven": 0.5,
}


class Stretches(NamedTuple):
    """Runs of clauses, from `first` up to but without `end`."""

    first: Indexes
    end: Indexes

    def total(self, clauses: Values) -> Values:
        sums: Values = np.concatenate([[0], np.cumsum(clauses)])
        return np.maximum(sums[self.end] - sums[self.first], 0)


def omissions(
    extent: Extent, own: ClauseEvidence, other: ClauseEvidence, norms: Norms
) -> tuple[Stretches, Values]:
    """The sentences or clauses that are less than their passage, with their scores."""
    first, end = _sentences(own) if extent == "sentence" else _clauses(own)
    partial = end - first < np.diff(own.half.starts)[own.half.passage[first]]
    stretches = Stretches(first[partial], end[partial])
    weights = {name: both[extent == "clause"] for name, both in _OMISSION.items()}
    signs = _omission_signs(stretches, own, other, norms)
    scores = _weigh(signs, weights)
    if extent == "sentence":
        unknown = stretches.total(own.expected + own.found) < stretches.total(own.length) * _FEW_KNOWN_WORDS
        scores = np.where(unknown, np.maximum(scores, _by_length_alone(signs)), scores)
    return stretches, scores


def _by_length_alone(signs: Signs) -> Values:
    """For words that the lexicon does not know: the sentence is as long as what its side has too much."""
    misfit = np.expm1(signs["still longer"] + signs["then shorter"])
    score = np.minimum(np.sinh(signs["longer"]) - _FAR_TOO_LONG, 4) - misfit / 2
    return np.where(signs["more sentences"] > 0, score, -np.inf)


def mismatches(en: ClauseEvidence, zh: ClauseEvidence, norms: Norms) -> Values:
    """Each passage's score."""
    signs = _mismatch_signs(en, zh, norms)
    scores = _weigh(signs, _MISMATCH)
    possible = (signs["size"] > np.log(_SHORTEST_MISMATCH)) & (signs["share found"] < np.log(_MOST_SHARED))
    return np.where(possible, scores, np.minimum(scores, 0))


def _weigh(signs: Signs, weights: dict[str, float]) -> Values:
    return np.asarray(weights["constant"] + sum(weights[name] * values for name, values in signs.items()))


def _sentences(evidence: ClauseEvidence) -> Stretches:
    half = evidence.half
    first = np.flatnonzero(np.diff(half.sentence, prepend=-1) | np.diff(half.passage, prepend=-1))
    return Stretches(first, np.append(first, len(half.clauses))[1:])


def _clauses(evidence: ClauseEvidence) -> Stretches:
    """Those that are less than a sentence."""
    first, end = _sentences(evidence)
    inner = np.flatnonzero(np.repeat(end - first > 1, end - first))
    return Stretches(inner, inner + 1)


def _omission_signs(stretches: Stretches, own: ClauseEvidence, other: ClauseEvidence, norms: Norms) -> Signs:
    passage = own.half.passage[stretches.first]

    def whole(evidence: ClauseEvidence, clauses: Values) -> Values:
        return evidence.half.by_passage(clauses)[passage]

    length, missed, found, expected = map(stretches.total, (own.length, own.missed, own.found, own.expected))
    own_length, other_length = whole(own, own.length), whole(other, other.length)
    before = surplus(own_length, other_length) / norms.spread
    after = surplus(own_length - length, other_length) / norms.spread
    more_sentences = _sentence_counts(own)[passage] - _sentence_counts(other)[passage]
    more_clauses = (np.diff(own.half.starts) - np.diff(other.half.starts))[passage]
    return {
        "size": np.log(np.minimum(length, 150) + 5),
        "missed": np.sqrt(missed),
        "found": np.sqrt(found),
        "share found": np.log((found + 0.5) / (expected + 0.5)),
        "longer": np.arcsinh(before),
        "still longer": np.log1p(np.maximum(after, 0)),
        "then shorter": np.log1p(np.maximum(-after, 0)),
        "more sentences": np.clip(more_sentences, 0, 1),
        "more clauses": np.clip(more_clauses, -1, 1),
        "other found": np.log((whole(other, other.found) + 1) / (whole(other, other.expected) + 1)),
        "rest found": np.log((whole(own, own.found) - found + 1) / (whole(own, own.expected) - expected + 1)),
        "passage size": np.log(other_length + 5),
    }


def _mismatch_signs(en: ClauseEvidence, zh: ClauseEvidence, norms: Norms) -> Signs:
    missed, found, expected, length = (
        (en.half.by_passage(getattr(en, name)), zh.half.by_passage(getattr(zh, name)))
        for name in ("missed", "found", "expected", "length")
    )
    return {
        "missed": np.sqrt(np.minimum(*missed)),
        "all missed": np.sqrt(np.add(*missed)),
        "found": np.sqrt(np.add(*found)),
        "share found": np.log((np.add(*found) + 1) / (np.add(*expected) + 1)),
        "size": np.log(np.minimum(*length) + 5),
        "uneven": np.log1p(np.abs(surplus(*length)) / norms.spread),
    }


def _sentence_counts(evidence: ClauseEvidence) -> Indexes:
    return np.bincount(evidence.half.passage[_sentences(evidence).first], minlength=len(evidence.half.starts))
