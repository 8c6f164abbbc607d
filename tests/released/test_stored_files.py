"""Each folder here is a project whose stored files the release of that name wrote. Never edit one.

It has a finding of every rule of that release, so its decisions also pin their fingerprints.
"""

import json
import shutil
from pathlib import Path

import pytest

RELEASES = [path for path in Path(__file__).parent.iterdir() if (path / "reviewer.toml").exists()]
DECISIONS = "reviewer-decisions.jsonl"
# Newer than every release here. The snapshots in tests/rules/examples pin their fingerprints.
LATER_RULES = {
    "drift/anchor",
    "drift/cell",
    "drift/dead-link",
    "drift/front-matter",
    "markup/duplicate",
    "markup/unclosed",
    "meaning/model",
    "meaning/reversal",
    "review/remark",
    "style/script",
}


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def released(folder, request):
    shutil.copytree(request.param, folder.root, dirs_exist_ok=True)
    return folder.commit()


def decisions(folder):
    return [json.loads(line) for line in folder.read(DECISIONS).splitlines()[1:]]


def test_the_project_stays_quiet(released):
    done = released.run("check", "--format", "json")
    report = json.loads(done.stdout)
    assert (report["findings"], report["errors"], report["notes"], done.returncode) == ([], [], [], 0)


def test_every_decision_still_applies(released):
    before = released.read(DECISIONS)
    assert "Removed 0 decisions" in released.run("baseline", "--prune").stdout
    assert released.read(DECISIONS) == before


@pytest.mark.parametrize("kind", ["baseline", "dismissed", "approved", "link"])
def test_each_kind_of_decision_is_needed(released, kind):
    lines = released.read(DECISIONS).splitlines(keepends=True)
    released.write({DECISIONS: "".join(line for line in lines if f'"kind": "{kind}"' not in line)})
    assert released.found()


def test_the_baseline_has_every_released_rule_that_needs_no_server(released):
    families = {decision["rule"] for decision in decisions(released) if decision["kind"] == "baseline"}
    listed = {line.split()[0] for line in released.run("rule").stdout.splitlines()}
    assert listed - families - LATER_RULES == {"grammar"}
