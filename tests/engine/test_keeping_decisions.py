"""Decisions outlive kills, refused files and renames."""

import os
import signal
import subprocess
import sys
from itertools import count

import pytest

from reviewer.engine.decisions import approval, correction, decision_on
from reviewer.engine.fingerprint import block_digest
from reviewer.engine.load import load_pair
from reviewer.engine.plan import Options, make_plan
from reviewer.engine.run import Check, open_check
from reviewer.project.decisions import BASELINE, DISMISSED, read_decisions, update_decisions
from reviewer.project.settings import DECISIONS_FILE
from reviewer.project.workspace import Workspace
from reviewer.session.session import Session

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and file modes")

FILES = {
    "glossary.toml": '[[term]]\nen = "folder"\nzh = "目录"\navoid.en = ["directory"]\n',
    "en/a.md": "# Tools\n\nThe directory is on Github, not Github or Github.\n\nThe folder is on Gitlab.\n",
    "zh/a.md": "# 工具\n\n目录在 Gitlab 上，不在 Github 上。\n\n文件夹在 Gitlab 上。\n",
}
FIXED_EN = "# Tools\n\nThe folder is on GitHub, not Github or Github.\n\nThe folder is on GitLab.\n"
FIXED_ZH = "# 工具\n\n目录在 GitLab 上，不在 Github 上。\n\n文件夹在 GitLab 上。\n"
QUIETED = {("en/a.md", "second"), ("en/a.md", "third"), ("zh/a.md", "old"), ("zh/a.md", "in step")}

# Every write ends in a rename, so a signal before each one meets every state that the disk can be in.
KILLER = """
import os, sys
left = int(sys.argv.pop())
sent = int(sys.argv.pop())
def before(event, arguments):
    global left
    if event == "os.rename" and "__pycache__" not in str(arguments[0]):
        left -= 1
        if left == -1:
            os.kill(os.getpid(), sent)
sys.addaudithook(before)
"""
COMMAND = """
from reviewer.cli import main
sys.argv[1:] = ["check", "--fix", "--unsafe-fixes", "--select", "glossary", "--jobs", "1"]
main()
"""
SESSION = """
from reviewer.engine.plan import Options, make_plan
from reviewer.session.session import Session
with Session(make_plan([], Options(select=["glossary"], jobs=1))) as session:
    session.live.finish()
    while session.item:
        session.accept()
    while session.undo_log.actions:
        session.undo()
"""


def run(action, *paths, select=("glossary",)):
    with open_check(make_plan(paths, Options(select=select, jobs=1))) as check:
        return action(check)


def fix(check):
    check.fix(unsafe=True)
    return check.outcome()


def decide(folder):
    """Write the pages, with a decision of each kind."""
    (folder.root / DECISIONS_FILE).unlink(missing_ok=True)
    project = Workspace(folder.write(FILES).root)
    twins = [f for f in folder.check(select=["glossary/case"]).findings if f.subject == "GitHub"]
    (unit,) = make_plan([], Options()).units
    link = load_pair(unit, project).links[-1]
    decisions = [
        decision_on(project, twins[1], DISMISSED, "second"),
        decision_on(project, twins[2], DISMISSED, "third"),
        decision_on(project, twins[3], BASELINE, "old"),
        approval(project, unit, link, "in step"),
        correction(project, unit, [block_digest(link.en[0])], [block_digest(link.zh[0])]),
    ]
    update_decisions(project, decisions)
    return project


def quieted(check):
    """Each finding that a decision hides, by its file and the reason."""
    verdicts = [
        (finding.path, check._decided.verdict(finding, unit))
        for unit, result in check.results.items()
        for finding in result.findings
    ]
    return sorted((path, verdict.reason) for path, verdict in verdicts if verdict)


def assert_all_hold(folder, project):
    assert run(quieted) == sorted(QUIETED)
    assert run(fix).findings == []
    assert (folder.read("en/a.md"), folder.read("zh/a.md")) == (FIXED_EN, FIXED_ZH)
    assert (run(Check.prune), len(read_decisions(project))) == (0, 5)
    assert "pending" not in folder.read(DECISIONS_FILE)


@posix
@pytest.mark.parametrize(
    ("program", "name"), [(COMMAND, "SIGKILL"), (COMMAND, "SIGINT"), (SESSION, "SIGKILL")], ids=range(3)
)
def test_a_signal_at_any_write_loses_no_decision(folder, program, name):
    for writes in count():
        project = decide(folder)
        command = [sys.executable, "-c", KILLER + program, str(int(getattr(signal, name))), str(writes)]
        done = subprocess.run(command, capture_output=True, check=False, timeout=120)
        assert_all_hold(folder, project)
        if done.returncode == 0:
            break
        assert writes < 40, done.stderr
    assert writes >= 6


@posix
@pytest.mark.parametrize("locked", ["en/a.md", "zh/a.md", DECISIONS_FILE])
def test_a_read_only_file_loses_no_decision(folder, locked):
    project = decide(folder)
    (folder.root / locked).chmod(0o444)
    assert "read-only" in run(fix).failures[0].message
    unchanged = {name for name in ("en/a.md", "zh/a.md") if folder.read(name) == FILES[name]}
    assert unchanged == ({"en/a.md", "zh/a.md"} if locked == DECISIONS_FILE else {locked})
    (folder.root / locked).chmod(0o644)
    assert_all_hold(folder, project)


def test_a_file_that_changes_during_the_run_loses_no_decision(folder):
    project = decide(folder)

    def edit_and_fix(check):
        folder.write({"en/a.md": FILES["en/a.md"] + "\n"})
        return fix(check)

    assert "changed since" in run(edit_and_fix).failures[0].message
    folder.write({"en/a.md": FILES["en/a.md"]})
    assert_all_hold(folder, project)


@pytest.mark.parametrize("committed", [False, True])
def test_decisions_follow_a_rename(folder, committed):
    project = decide(folder)
    folder.commit()
    (folder.root / "docs").mkdir()
    folder.git("mv", "en", "zh", "docs")
    folder.commit()
    for side in ("en", "zh"):
        folder.git("mv", f"docs/{side}/a.md", f"docs/{side}/工具 [1].md")
    if committed:
        folder.commit()
    expected = sorted((f"docs/{path[:2]}/工具 [1].md", reason) for path, reason in QUIETED)
    stored = folder.read(DECISIONS_FILE)
    assert (run(quieted), run(Check.outcome).notes, folder.read(DECISIONS_FILE)) == (expected, [], stored)

    assert run(Check.prune, select=["style"]) == 0  # also those of rules that did not run
    assert '"path": "en/' not in folder.read(DECISIONS_FILE)
    (folder.root / ".git").rename(folder.root.parent / "history")
    (folder.root / "reviewer.toml").touch()
    assert run(quieted) == expected

    assert (run(Check.prune), run(quieted), len(read_decisions(project))) == (0, expected, 5)
    assert "a.md" not in folder.read(DECISIONS_FILE)


def test_a_fix_after_a_rename_leaves_dismissed_text(folder):
    decide(folder)
    folder.commit()
    for side in ("en", "zh"):
        folder.git("mv", f"{side}/a.md", f"{side}/b.md")
    assert run(fix).findings == run(fix).findings == []
    assert (folder.read("en/b.md"), folder.read("zh/b.md")) == (FIXED_EN, FIXED_ZH)


def test_the_decisions_of_a_deleted_page_are_pruned(folder):
    decide(folder)
    folder.commit()
    folder.git("rm", "--quiet", "zh/a.md")
    folder.commit()
    assert run(Check.prune) == 3


def test_a_fix_carries_the_decisions_of_rules_that_were_not_selected(folder):
    project = decide(folder)
    run(fix, select=["glossary/avoid"])
    assert "directory" not in folder.read("en/a.md")
    assert_all_hold(folder, project)


@pytest.mark.parametrize("in_session", [False, True])
def test_a_fix_carries_a_dismissal_that_rests_on_history(folder, in_session):
    old, added = "The directory keeps each page.", " Requests that have failed are never kept there at all."
    folder.commit(
        {"glossary.toml": FILES["glossary.toml"], "en/a.md": old, "zh/a.md": "目录会保留每个页面。"}
    )
    folder.commit({"en/a.md": old + added})
    (outdated,) = folder.check(select=["history"]).findings
    project = Workspace(folder.root)
    update_decisions(project, [decision_on(project, outdated, DISMISSED)])
    if in_session:
        with Session(make_plan([], Options(select=["glossary/avoid", "history"], jobs=1))) as session:
            session.live.finish()
            session.accept()
    else:
        run(fix, select=["glossary/avoid"])
    assert "directory" not in folder.read("en/a.md")
    outcome = folder.check(select=["history"])
    assert (outcome.findings, outcome.summary["decided"]) == ([], 1)
