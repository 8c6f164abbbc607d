"""Fits the weights of the meaning rules to faults that are seeded into published translations.

    python benchmarks/fit_meaning.py TREE... [--output FILE]

Each kind of fault gets a logistic regression. Its constant is then moved, so that a score above 0 flags a set
share of the paragraphs that have no seeded fault.
"""

import argparse
import json
import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from seed_faults import SOUND, Entry, read_entries, seed, write_catalogue

from reviewer.align.lexicon import Indexes, Values
from reviewer.formats import CATALOGUE
from reviewer.model import LANGUAGES, Source, other
from reviewer.rules.meaning import scores, weights
from reviewer.rules.meaning.clauses import segments
from reviewer.rules.meaning.comparison import ClauseEvidence, Comparison, as_bitext
from reviewer.rules.meaning.detector import train

# Set by hand: how many paragraphs without a seeded fault each kind may flag in the median tree.
ALARM_RATES = {"sentence": 0.005, "clause": 0.008, "mismatch": 0.009}
# The weights must hold where the lexicon knows little too, so each tree also gives projects of these sizes.
SMALL_PROJECTS = (4, 30, 300)
SMALL_PARAGRAPHS = 900  # for each size
PENALTY = 1.0  # on the squares of the weights, since many features overlap
NEWTON_STEPS = 12
LABELLING_ROUNDS = 3


class Candidates(NamedTuple):
    """The sentences, clauses or segments of one project that could have one kind of fault."""

    features: scores.Features
    segment: Indexes
    is_sound: Values  # its segment has no seeded fault
    is_suspect: Values  # its segment has this kind of fault, on its side

    @property
    def matrix(self) -> Values:
        return np.column_stack([np.ones(len(self.segment)), *self.features.values()])


def find_candidates(entries: Sequence[Entry]) -> Iterator[tuple[str, Candidates]]:
    """Yield each kind's candidates, as a check of these entries would see them."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "zh.po")
        write_catalogue(entries, path)
        found = list(segments(CATALOGUE.read(Source(path.name, path.read_text("utf-8")))))
    if not found:
        return
    kinds, longer, _ = np.array([link.message.context.split("/") for link, _ in found]).T
    texts = [segment for _, segment in found]
    norms = train(texts).norms
    sides = Comparison(texts, as_bitext(texts), norms.lexicon).sides
    evidence = {language: ClauseEvidence(sides[language], language, norms) for language in LANGUAGES}
    features = scores.mismatch_features(evidence["en"], evidence["zh"], norms)
    is_sound = kinds == SOUND
    yield "mismatch", Candidates(features, np.arange(len(texts)), is_sound, kinds == "mismatch")
    for extent in scores.EXTENTS:
        parts = []
        for language in LANGUAGES:
            own, counterpart = evidence[language], evidence[other(language)]
            ranges = scores.partial_ranges(extent, own)
            segment = own.side.segment[ranges.first]
            is_suspect = ((kinds == extent) & (longer == language))[segment]
            features = scores.omission_features(ranges, own, counterpart, norms)
            parts.append(Candidates(features, segment, is_sound[segment], is_suspect))
        joined = {name: np.concatenate([part.features[name] for part in parts]) for name in features}
        yield (
            extent,
            Candidates(joined, *map(np.concatenate, zip(*(part[1:] for part in parts), strict=True))),
        )


def regress(matrix: Values, labels: Values) -> Values:
    """Return the weights of a logistic regression, by Newton's method. The first column is all ones."""
    fitted = np.zeros(matrix.shape[1])
    penalty = np.diag([1e-6, *[PENALTY] * (len(fitted) - 1)])
    for _ in range(NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-matrix @ fitted))
        hessian = (matrix.T * (chance * (1 - chance))) @ matrix + penalty
        fitted += np.linalg.solve(hessian, matrix.T @ (labels - chance) - penalty @ fitted)
    return fitted


def best_in_each_segment(project: Candidates, among: Values, values: Values) -> Indexes:
    """Return the candidate with the highest value in each segment, of those that `among` marks."""
    ranked = np.flatnonzero(among)[np.argsort(-values[among], kind="stable")]
    return ranked[np.unique(project.segment[ranked], return_index=True)[1]]


def fit(projects: Sequence[Candidates]) -> Values:
    """Return the weights. Which words of a seeded segment lost their counterpart is decided along the way."""
    matrices = [project.matrix for project in projects]
    values = [project.features["missed"] - project.features["found"] for project in projects]
    sound = np.concatenate([matrix[p.is_sound] for p, matrix in zip(projects, matrices, strict=True)])
    for _ in range(LABELLING_ROUNDS):
        chosen = (best_in_each_segment(p, p.is_suspect, v) for p, v in zip(projects, values, strict=True))
        faulty = np.concatenate([matrix[rows] for matrix, rows in zip(matrices, chosen, strict=True)])
        if not len(faulty):
            sys.exit("the trees have too little text to seed every kind of fault")
        fitted = regress(np.concatenate([faulty, sound]), np.repeat([1, 0], [len(faulty), len(sound)]))
        values = [matrix @ fitted for matrix in matrices]
    return fitted


def threshold(project: Candidates, fitted: Values, alarms: float) -> float:
    """Return the score that so many of the project's segments without a seeded fault exceed."""
    values = project.matrix @ fitted
    highest = np.sort(values[best_in_each_segment(project, project.is_sound, values)])
    return float(highest[max(len(highest) - 1 - round(alarms), 0)])


def as_module(all_weights: dict[str, dict[str, float]], quartiles: dict[str, float], origin: str) -> str:
    tables = "".join(
        f'    "{kind}": {{\n' + "".join(f'        "{name}": {w},\n' for name, w in each.items()) + "    },\n"
        for kind, each in all_weights.items()
    )
    return (
        '"""Weights for the scores of meaning. Written by benchmarks/fit_meaning.py; do not edit.\n\n'
        f'{origin}"""\n\n'
        f"WEIGHTS = {{\n{tables}}}\n"
        "# Three quarters of the scores in a close translation stay below these.\n"
        f"USUAL_QUARTILES = {json.dumps(quartiles)}\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trees", nargs="+", type=Path)
    parser.add_argument("--output", type=Path, default=Path(weights.__file__))
    arguments = parser.parse_args()
    whole, small, sound_counts, origin = [], [], [], "Paragraphs that they were fitted to:\n"
    for tree in arguments.trees:
        entries = read_entries(tree)
        seeded = seed(entries)
        origin += f"    {json.dumps(tree.resolve().name)}: {len(entries):,}\n"
        sound_counts.append(sum(entry.kind == SOUND for entry in seeded))
        whole.append(dict(find_candidates(seeded)))
        for size in SMALL_PROJECTS:
            starts = range(0, len(seeded) - size, size)
            chosen = random.Random(size).sample(starts, min(SMALL_PARAGRAPHS // size, len(starts)))
            small += [dict(find_candidates(seeded[start : start + size])) for start in chosen]
    all_weights, quartiles = {}, {}
    for kind, rate in ALARM_RATES.items():
        fitted, trees = fit([each[kind] for each in whole + small if each]), [each[kind] for each in whole]
        limits = [threshold(p, fitted, rate * count) for p, count in zip(trees, sound_counts, strict=True)]
        fitted[0] -= np.median(limits)
        all_weights[kind] = dict(zip(["constant", *trees[0].features], fitted.round(2).tolist(), strict=True))
        upper = [np.quantile((tree.matrix @ fitted)[tree.is_sound], 0.75) for tree in trees]
        quartiles[kind] = round(float(np.median(upper)), 2)
    arguments.output.write_text(as_module(all_weights, quartiles, origin), "utf-8")
    print(f"Wrote {arguments.output}")


if __name__ == "__main__":
    main()
