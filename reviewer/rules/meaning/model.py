"""What a project teaches about its own translations, and the doubts that follow from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp
from typing import Literal, NamedTuple

import numpy as np

from reviewer.align.word_model import Values, learn
from reviewer.model import LANGUAGES, Language, other
from reviewer.rules.meaning.clauses import Clause, Passage
from reviewer.rules.meaning.comparison import ClauseEvidence, Comparison, Norms, as_bitext, measure_norms
from reviewer.rules.meaning.polarity import lone_negations
from reviewer.rules.meaning.scores import Extent, Stretches, mismatches, omissions

Fault = Literal["mismatch", "sentence", "clause", "negation"]

_EXTENTS: tuple[Extent, ...] = ("sentence", "clause")
_AT_ONCE = 2000  # passages
# Three quarters of the scores in a close translation stay below these.
_USUAL_QUARTILES: dict[Fault, float] = {"sentence": -8.0, "clause": -8.0, "mismatch": -7.0}
# Chinese often negates what English says with one word, such as "opaque"; the reverse is rarer.
_NEGATION_SCORES: dict[Language, float] = {"en": 2.5, "zh": 1.5}
_MOST_ALLOWANCE = 2.0  # a project that has drifted all over must not excuse itself
_ENOUGH_SCORES = 100


class Suspicion(NamedTuple):
    """`clauses` are the words in question, in `language`; `place` is where the other side would have them."""

    kind: Fault
    score: float
    passage: int
    language: Language
    clauses: Sequence[Clause]
    place: Clause | None = None
    cue: str = ""

    @property
    def confidence(self) -> float:
        """Scores are odds against seeded faults. Real ones are rarer, so the scale is flatter and lower."""
        return round(1 / (1 + exp(1.5 - min(self.score, 40) / 4)), 3)


@dataclass(frozen=True, eq=False)
class Model:
    """`allowances` raise the thresholds for a project that translates freely."""

    norms: Norms
    allowances: dict[Fault, float]

    def suspicions(self, passages: Sequence[Passage]) -> Iterator[Suspicion]:
        """The strongest for each passage that has any, in their order."""
        for start in range(0, len(passages), _AT_ONCE):
            batch = passages[start : start + _AT_ONCE]
            comparison = Comparison(batch, as_bitext(batch), self.norms.lexicon)
            ranked = sorted(_Scorer(comparison, self).suspicions(), key=lambda suspicion: suspicion.score)
            for number, suspicion in sorted({suspicion.passage: suspicion for suspicion in ranked}.items()):
                yield suspicion._replace(passage=start + number)


def train(passages: Sequence[Passage]) -> Model:
    bitext = as_bitext(passages)
    lexicon = learn(bitext)
    comparison = Comparison(passages, bitext, lexicon)
    norms = measure_norms(comparison, lexicon)
    scorer = _Scorer(comparison, Model(norms, {}))
    scores: dict[Fault, Values] = {"mismatch": scorer.mismatches()}
    for extent in _EXTENTS:
        scores[extent] = np.concatenate([scorer.omissions(extent, language)[1] for language in LANGUAGES])
    allowances = {
        kind: float(np.clip(np.quantile(values, 0.75) - _USUAL_QUARTILES[kind], 0, _MOST_ALLOWANCE))
        for kind, values in scores.items()
        if len(values) >= _ENOUGH_SCORES
    }
    return Model(norms, allowances)


class _Scorer:
    def __init__(self, comparison: Comparison, model: Model) -> None:
        self._comparison, self._model = comparison, model
        self._evidence = {
            language: ClauseEvidence(half, language, model.norms)
            for language, half in comparison.halves.items()
        }

    def mismatches(self) -> Values:
        scores = mismatches(self._evidence["en"], self._evidence["zh"], self._model.norms)
        return scores - self._model.allowances.get("mismatch", 0)

    def omissions(self, extent: Extent, language: Language) -> tuple[Stretches, Values]:
        own, far = self._evidence[language], self._evidence[other(language)]
        stretches, scores = omissions(extent, own, far, self._model.norms)
        return stretches, scores - self._model.allowances.get(extent, 0)

    def suspicions(self) -> Iterator[Suspicion]:
        scores = self.mismatches()
        for number in np.flatnonzero(scores > 0).tolist():
            yield Suspicion(
                "mismatch", float(scores[number]), number, "zh", self._comparison.passages[number].zh
            )
        for language in LANGUAGES:
            yield from self._omitted(language)
            yield from self._negated(language)

    def _omitted(self, language: Language) -> Iterator[Suspicion]:
        half = self._comparison.halves[language]
        for extent in _EXTENTS:
            (first, end), scores = self.omissions(extent, language)
            for n in np.flatnonzero(scores > 0):
                passage = int(half.passage[first[n]])
                yield Suspicion(extent, float(scores[n]), passage, language, half.clauses[first[n] : end[n]])

    def _negated(self, language: Language) -> Iterator[Suspicion]:
        own, far = self._comparison.halves[language], self._comparison.halves[other(language)]
        for clause, cue, place, closeness in lone_negations(
            language, self._comparison, self._evidence[language]
        ):
            passage = int(own.passage[clause])
            score = _NEGATION_SCORES[language] + 2 * min(closeness, 0.25)
            yield Suspicion(
                "negation", score, passage, language, [own.clauses[clause]], far.clauses[place], cue
            )
