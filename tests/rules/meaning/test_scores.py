"""The weights and the calibration. After a new fit, run `UPDATE_SNAPSHOTS=1 make test` and read the diff."""

import os
import random
import re
from operator import itemgetter
from pathlib import Path

import pytest

from reviewer.engine.plan import Options, make_plan
from reviewer.rules.meaning.clauses import segments
from reviewer.rules.meaning.detector import Detector, train
from reviewer.rules.meaning.weights import WEIGHTS

SNAPSHOT = Path(__file__).with_name("scores.txt")


def read(folder, entries):
    plan = make_plan([folder.catalogue(*entries).root], Options())
    [found], _ = plan.map_pairs(lambda pair: [segment for _, segment in segments(pair)])
    return found


def with_faults(manual):
    """Entries that have lost a sentence or a clause, some with a shorter rest, and swapped entries."""
    for (english, chinese), (_, unrelated) in zip(manual[:6], manual[6:], strict=False):
        first, second, third, _ = re.findall(".*?[，。]", chinese)
        yield english, first + second
        yield english, first + second + third.replace("，", "。")
        yield english, first + second.replace("。", "，") + third.replace("，", "。")
        yield english, first + third[:4] + "。"
        yield english.partition(". ")[0] + ".", chinese
        yield english.partition(". ")[0] + ".", unrelated


def scores(model, faulty):
    return "".join(f"{s.segment} {s.kind} {s.language} {s.score:.2f}\n" for s in model.suspicions(faulty))


def test_scores_are_as_in_the_snapshot_and_every_weight_counts(folder, manual, monkeypatch):
    model, faulty = train(read(folder, manual[12:])), read(folder, with_faults(manual))
    if os.environ.get("UPDATE_SNAPSHOTS"):
        SNAPSHOT.write_text(scores(model, faulty))
    assert scores(model, faulty) == SNAPSHOT.read_text()
    for kind, weights in WEIGHTS.items():
        for name, weight in filter(itemgetter(1), weights.items()):  # a weight of 0 has no sign
            with monkeypatch.context() as patch:
                patch.setitem(weights, name, -weight)
                assert scores(model, faulty) != SNAPSHOT.read_text(), f"nothing tests {kind}: {name}"


@pytest.fixture
def condensed(manual):
    """A project that translates freely: it leaves out words all over."""
    pick = random.Random(2)
    return [(en, re.sub(r"\w\w", lambda word: word[0] * (pick.random() < 0.4), zh)) for en, zh in manual]


def test_a_free_translation_raises_the_thresholds(folder, manual, condensed):
    assert not any(train(read(folder, manual)).offsets.values())
    free = read(folder, condensed)
    model = train(free)
    calibrated, uncalibrated = (
        len(list(each.suspicions(free))) for each in (model, Detector(model.norms, {}))
    )
    assert 0 < calibrated < uncalibrated


def test_lengths_are_measured_on_the_project(folder, manual):
    wordy = [(en, zh.replace("，", "的时候也就是这样，")) for en, zh in manual]
    assert train(read(folder, wordy)).norms.ratio < 0.8 * train(read(folder, manual)).norms.ratio


@pytest.mark.parametrize("kind", WEIGHTS)
def test_an_offset_lowers_the_scores_of_its_kind(folder, manual, kind):
    norms, faulty = train(read(folder, manual[12:])).norms, read(folder, with_faults(manual))
    plain, raised = (
        max(s.score for s in Detector(norms, offsets).suspicions(faulty) if s.kind == kind)
        for offsets in ({}, {kind: 1.0})
    )
    assert plain - raised == pytest.approx(1.0)
