"""Scores each sentence, clause and whole segment for having no counterpart."""

from typing import Literal, NamedTuple

import numpy as np

from reviewer.align.lexicon import Indexes, Values
from reviewer.rules.meaning.comparison import ClauseEvidence, Norms, length_surplus
from reviewer.rules.meaning.weights import WEIGHTS

Extent = Literal["sentence", "clause"]
EXTENTS: tuple[Extent, ...] = ("sentence", "clause")
Features = dict[str, Values]

_FEW_KNOWN_WORDS = 0.02  # for each character
_FAR_TOO_LONG = 3.5  # standard deviations
_SHORTEST_MISMATCH = 26  # characters; a title of two words is often translated freely
_MOST_SHARED = 0.8  # of the words that were expected to match


class ClauseRanges(NamedTuple):
    """Ranges of clauses, from `first` up to but without `end`."""

    first: Indexes
    end: Indexes

    def total(self, clauses: Values) -> Values:
        sums: Values = np.concatenate([[0], np.cumsum(clauses)])
        return np.maximum(sums[self.end] - sums[self.first], 0)


def partial_ranges(extent: Extent, evidence: ClauseEvidence) -> ClauseRanges:
    """Return the sentences or clauses that are only part of their segment."""
    first, end = _sentences(evidence) if extent == "sentence" else _clauses(evidence)
    partial = end - first < np.diff(evidence.side.starts)[evidence.side.segment[first]]
    return ClauseRanges(first[partial], end[partial])


def omissions(
    extent: Extent, own: ClauseEvidence, other: ClauseEvidence, norms: Norms
) -> tuple[ClauseRanges, Values]:
    """Return the sentences or clauses that could be lost, and their scores."""
    ranges = partial_ranges(extent, own)
    features = omission_features(ranges, own, other, norms)
    scores = _weigh(features, WEIGHTS[extent])
    if extent == "sentence":
        unknown = ranges.total(own.expected + own.found) < ranges.total(own.length) * _FEW_KNOWN_WORDS
        scores = np.where(unknown, np.maximum(scores, _by_length_alone(features)), scores)
    return ranges, scores


def _by_length_alone(features: Features) -> Values:
    """Return scores for sentences of unknown words: high if their side is too long by just their length."""
    misfit = np.expm1(features["still longer"] + features["then shorter"])
    score = np.minimum(np.sinh(features["longer"]) - _FAR_TOO_LONG, 4) - misfit / 2
    return np.where(features["more sentences"] > 0, score, -np.inf)


def mismatches(en: ClauseEvidence, zh: ClauseEvidence, norms: Norms) -> Values:
    """Return each segment's score for having two unrelated sides."""
    features = mismatch_features(en, zh, norms)
    scores = _weigh(features, WEIGHTS["mismatch"])
    possible = (features["size"] > np.log(_SHORTEST_MISMATCH)) & (
        features["share found"] < np.log(_MOST_SHARED)
    )
    return np.where(possible, scores, np.minimum(scores, 0))


def _weigh(features: Features, weights: dict[str, float]) -> Values:
    return np.asarray(weights["constant"] + sum(weights[name] * values for name, values in features.items()))


def _sentences(evidence: ClauseEvidence) -> ClauseRanges:
    side = evidence.side
    first = np.flatnonzero(np.diff(side.sentence, prepend=-1) | np.diff(side.segment, prepend=-1))
    return ClauseRanges(first, np.append(first, len(side.clauses))[1:])


def _clauses(evidence: ClauseEvidence) -> ClauseRanges:
    """Return the clauses that are only part of their sentence."""
    first, end = _sentences(evidence)
    inner = np.flatnonzero(np.repeat(end - first > 1, end - first))
    return ClauseRanges(inner, inner + 1)


def omission_features(
    ranges: ClauseRanges, own: ClauseEvidence, other: ClauseEvidence, norms: Norms
) -> Features:
    segment = own.side.segment[ranges.first]

    def whole(evidence: ClauseEvidence, clauses: Values) -> Values:
        return evidence.side.by_segment(clauses)[segment]

    length, missed, found, expected = map(ranges.total, (own.length, own.missed, own.found, own.expected))
    own_length, other_length = whole(own, own.length), whole(other, other.length)
    before = length_surplus(own_length, other_length) / norms.spread
    after = length_surplus(own_length - length, other_length) / norms.spread
    more_sentences = _sentence_counts(own)[segment] - _sentence_counts(other)[segment]
    more_clauses = (np.diff(own.side.starts) - np.diff(other.side.starts))[segment]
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
        "segment size": np.log(other_length + 5),
    }


def mismatch_features(en: ClauseEvidence, zh: ClauseEvidence, norms: Norms) -> Features:
    missed, found, expected, length = (
        (en.side.by_segment(getattr(en, name)), zh.side.by_segment(getattr(zh, name)))
        for name in ("missed", "found", "expected", "length")
    )
    return {
        "missed": np.sqrt(np.minimum(*missed)),
        "all missed": np.sqrt(np.add(*missed)),
        "found": np.sqrt(np.add(*found)),
        "share found": np.log((np.add(*found) + 1) / (np.add(*expected) + 1)),
        "size": np.log(np.minimum(*length) + 5),
        "uneven": np.log1p(np.abs(length_surplus(*length)) / norms.spread),
    }


def _sentence_counts(evidence: ClauseEvidence) -> Indexes:
    return np.bincount(evidence.side.segment[_sentences(evidence).first], minlength=len(evidence.side.starts))
