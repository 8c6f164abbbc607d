"""Each folder here is a project whose stored files the release of that name wrote. Never edit one.

One with settings has a finding of every rule of that release, so its decisions also pin their fingerprints.
"""

import json
import shutil
from pathlib import Path

import pytest

RELEASES = [path for path in Path(__file__).parent.iterdir() if (path / "reviewer.toml").exists()]
DECISIONS = "reviewer-decisions.jsonl"
# Newer than every release here. The snapshots in tests/rules/examples pin their fingerprints.
LATER_RULES = {
    "glossary/inconsistent",
    "drift/anchor",
    "drift/catalogue",
    "drift/key",
    "drift/navigation",
    "drift/cell",
    "drift/dead-link",
    "drift/front-matter",
    "markup/duplicate",
    "style/garbled",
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


@pytest.fixture
def catching_up(folder):
    """A project with remarks, and with work orders whose answers were filled in."""
    shutil.copytree(Path(__file__).with_name("a71eef7"), folder.root.parent, dirs_exist_ok=True)
    return folder


def test_every_remark_is_still_shown(catching_up):
    before = catching_up.read("reviewer-remarks.jsonl")
    findings = catching_up.check(select=["review"]).findings
    assert [(f.path, f.line, f.message, bool(f.fix)) for f in findings] == [
        ("zh/kettle.md", 3, "No river is meant.", True),
        ("zh_CN.po", 6, "Too formal.", False),
    ]
    assert "Removed 0 decisions" in catching_up.run("baseline", "--prune").stdout
    assert catching_up.read("reviewer-remarks.jsonl") == before


@pytest.mark.parametrize("order", ["order.json", "order.xlf", "order.po"])
def test_a_work_order_is_still_applied_whole(catching_up, order):
    done = catching_up.run("apply", f"../{order}")
    assert (done.returncode, done.stderr) == (0, "")
    assert catching_up.read("zh/kettle.md").endswith("它能装 3 升水。\n\n## 保养\n\n每月用醋除一次水垢。\n")
    assert 'msgid "Switch it off."\nmsgstr "关闭电源。"' in catching_up.read("zh_CN.po")
