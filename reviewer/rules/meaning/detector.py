"""The detector that is trained on a project's own translations, and the faults that it suspects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp
from typing import Literal, NamedTuple

import numpy as np

from reviewer.align.lexicon import Values, learn
from reviewer.model import LANGUAGES, Language, other
from reviewer.rules.meaning.clauses import Clause, Segment
from reviewer.rules.meaning.comparison import ClauseEvidence, Comparison, Norms, as_bitext, measure_norms
from reviewer.rules.meaning.negation import unmatched_negations
from reviewer.rules.meaning.reversal import reversals
from reviewer.rules.meaning.scores import EXTENTS, ClauseRanges, Extent, mismatches, omissions
from reviewer.rules.meaning.weights import USUAL_QUARTILES

Fault = Literal["mismatch", "sentence", "clause", "negation", "reversal", "truncation"]

_BATCH_SIZE = 2000  # segments
# Chinese often negates what English says with one word, such as "opaque"; the reverse is rarer.
_NEGATION_SCORES: dict[Language, float] = {"en": 2.5, "zh": 1.5}
_REVERSAL_SCORE = 6.0
_LARGEST_OFFSET = 2.0  # a project that has drifted all over must not excuse itself
_ENOUGH_SCORES = 100


class Suspicion(NamedTuple):
    """A suspected fault in `clauses`, which are in `language`. `place` is their counterpart's clause."""

    kind: Fault
    score: float
    segment: int
    language: Language
    clauses: Sequence[Clause]
    place: Clause | None = None
    cue: str = ""  # a negation or a reversed word, as `clauses` have it
    opposite: str = ""  # what `place` has for a reversed word

    @property
    def confidence(self) -> float:
        """Return the score on a scale from 0 to 1.

        A score is the log odds of a seeded fault. Real faults are rarer, so the scale is flatter and lower.
        """
        return round(1 / (1 + exp(1.5 - min(self.score, 40) / 4)), 3)


@dataclass(frozen=True, eq=False)
class Detector:
    """A project's norms. `offsets` raise the thresholds where it translates freely."""

    norms: Norms
    offsets: dict[Fault, float]

    def suspicions(self, segments: Sequence[Segment]) -> Iterator[Suspicion]:
        """Yield the strongest suspicion about each segment that has one, in the segments' order."""
        for start in range(0, len(segments), _BATCH_SIZE):
            batch = segments[start : start + _BATCH_SIZE]
            comparison = Comparison(batch, as_bitext(batch), self.norms.lexicon)
            ranked = sorted(_Scorer(comparison, self).suspicions(), key=lambda suspicion: suspicion.score)
            for number, suspicion in sorted({suspicion.segment: suspicion for suspicion in ranked}.items()):
                yield suspicion._replace(segment=start + number)


def train(segments: Sequence[Segment]) -> Detector:
    """Return a detector with the lexicon, norms and thresholds of these segments."""
    bitext = as_bitext(segments)
    lexicon = learn(bitext)
    comparison = Comparison(segments, bitext, lexicon)
    norms = measure_norms(comparison, lexicon)
    scorer = _Scorer(comparison, Detector(norms, {}))
    scores: dict[Fault, Values] = {"mismatch": scorer.mismatches()}
    for extent in EXTENTS:
        scores[extent] = np.concatenate([scorer.omissions(extent, language)[1] for language in LANGUAGES])
    offsets = {
        kind: float(np.clip(np.quantile(values, 0.75) - USUAL_QUARTILES[kind], 0, _LARGEST_OFFSET))
        for kind, values in scores.items()
        if len(values) >= _ENOUGH_SCORES
    }
    return Detector(norms, offsets)


class _Scorer:
    def __init__(self, comparison: Comparison, detector: Detector) -> None:
        self._comparison, self._detector = comparison, detector
        self._evidence = {
            language: ClauseEvidence(side, language, detector.norms)
            for language, side in comparison.sides.items()
        }

    def mismatches(self) -> Values:
        scores = mismatches(self._evidence["en"], self._evidence["zh"], self._detector.norms)
        return scores - self._detector.offsets.get("mismatch", 0)

    def omissions(self, extent: Extent, language: Language) -> tuple[ClauseRanges, Values]:
        own, other_side = self._evidence[language], self._evidence[other(language)]
        ranges, scores = omissions(extent, own, other_side, self._detector.norms)
        return ranges, scores - self._detector.offsets.get(extent, 0)

    def suspicions(self) -> Iterator[Suspicion]:
        scores = self.mismatches()
        for number in np.flatnonzero(scores > 0).tolist():
            yield Suspicion(
                "mismatch", float(scores[number]), number, "zh", self._comparison.segments[number].zh
            )
        for language in LANGUAGES:
            yield from self._omitted(language)
            yield from self._negated(language)
        en, zh = self._comparison.sides["en"], self._comparison.sides["zh"]
        for english, chinese in reversals(self._comparison):
            segment, clauses = int(zh.segment[chinese.clause]), [zh.clauses[chinese.clause]]
            words = chinese.written_in(zh), english.written_in(en)
            yield Suspicion(
                "reversal", _REVERSAL_SCORE, segment, "zh", clauses, en.clauses[english.clause], *words
            )

    def _omitted(self, language: Language) -> Iterator[Suspicion]:
        side = self._comparison.sides[language]
        for extent in EXTENTS:
            (first, end), scores = self.omissions(extent, language)
            for n in np.flatnonzero(scores > 0):
                segment = int(side.segment[first[n]])
                yield Suspicion(extent, float(scores[n]), segment, language, side.clauses[first[n] : end[n]])

    def _negated(self, language: Language) -> Iterator[Suspicion]:
        own, other_side = self._comparison.sides[language], self._comparison.sides[other(language)]
        for clause, cue, place, closeness in unmatched_negations(
            language, self._comparison, self._evidence[language]
        ):
            segment = int(own.segment[clause])
            score = _NEGATION_SCORES[language] + 2 * min(closeness, 0.25)
            yield Suspicion(
                "negation", score, segment, language, [own.clauses[clause]], other_side.clauses[place], cue
            )
