"""The commands that seed faults, fit the weights and measure recall."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

from reviewer.rules.meaning.weights import WEIGHTS

ROOT = Path(__file__).parents[3]


def run(script, *arguments):
    command = [sys.executable, ROOT / "benchmarks" / script, *arguments]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    return subprocess.run(command, env=environment, check=True, capture_output=True, encoding="utf-8").stdout


def test_seeding_gives_the_same_file_each_time(folder, manual, tmp_path):
    folder.catalogue(*manual)
    for name in ("a.po", "b.po"):
        run("seed_faults.py", ".", tmp_path / name)
    seeded = (tmp_path / "a.po").read_text("utf-8")
    assert seeded == (tmp_path / "b.po").read_text("utf-8")
    assert all(f'msgctxt "{kind}/' in seeded for kind in ("sound", *WEIGHTS))


def test_recall_is_reported_by_kind(folder, manual):
    rows = run("meaning_recall.py", folder.catalogue(*manual).root)
    assert "| sentence | 100.0% of 6 |" in rows
    assert "| no seeded fault | 0.0% of " in rows


def test_a_fit_writes_a_weight_for_every_feature(folder, manual, tmp_path):
    run("fit_meaning.py", folder.catalogue(*manual).root, "--output", tmp_path / "weights.py")
    fitted = runpy.run_path(str(tmp_path / "weights.py"))["WEIGHTS"]
    assert {kind: set(each) for kind, each in fitted.items()} == {k: set(each) for k, each in WEIGHTS.items()}
    assert all(each["missed"] > 0 for each in fitted.values())
