import pytest

from reviewer.engine.decisions import approval, correction, decision_on
from reviewer.engine.fingerprint import block_digest
from reviewer.engine.load import load_pair
from reviewer.engine.plan import Options, make_plan
from reviewer.engine.run import Check, open_check
from reviewer.project.decisions import DISMISSED, read_decisions, update_decisions
from reviewer.project.settings import DECISIONS_FILE
from reviewer.project.workspace import Workspace

GRADIENT = '[[term]]\nen = "gradient"\nzh = "梯度"\n'
PAIR = {
    "glossary.toml": GRADIENT,
    "a_en.rst": "The gradient is on GitHub.\n",
    "a_cn.rst": "斜率在 github 上。\n",
}


@pytest.fixture
def project(folder):
    return Workspace(folder.root)


def after_check(action, *paths, **options):
    with open_check(make_plan(paths, Options(**options))) as run:
        return action(run)


def fix(run):
    return run.fix(unsafe=True)


def kinds(project):
    return [f"{decision.kind} {decision.path}" for decision in read_decisions(project)]


def only_link(project):
    (unit,) = make_plan([], Options()).units
    return unit, load_pair(unit, project).links[0]


def test_a_baseline_is_renewed_only_for_the_files_and_rules_checked(folder, project):
    folder.write({"a_en.rst": "Run a prediction on github.\n", "b_en.rst": "On github.\n"})
    assert after_check(Check.record_baseline).total == 3
    folder.write({"a_en.rst": "Mended.\n", "b_en.rst": "Mended.\n"})
    assert after_check(Check.record_baseline, "a_en.rst", select=["glossary/case"])[:3] == (0, 1, 2)
    assert [(d.path, d.rule) for d in read_decisions(project)] == [
        ("a_en.rst", "glossary/avoid"),
        ("b_en.rst", "glossary/case"),
    ]


def test_a_baseline_keeps_dismissals_and_pruning_takes_the_stale_ones(folder, project):
    findings = folder.write({"a_en.rst": "On github.\n\nOn kubernetes.\n"}).check().findings
    update_decisions(project, [decision_on(project, finding, DISMISSED) for finding in findings])
    folder.write({"a_en.rst": "On github.\n"})
    assert after_check(Check.record_baseline) == (0, 0, 0, 1)
    assert "1 decision no longer applies" in folder.check().notes[-1]
    assert after_check(Check.prune) == 1
    assert (after_check(Check.prune), kinds(project)) == (0, ["dismissed a_en.rst"])


def test_only_what_the_run_can_judge_is_stale(folder):
    folder.write({"reviewer.toml": '[severity]\n"glossary/case" = "hint"\n'})
    folder.write(dict.fromkeys(("x/a_en.rst", "x/b_en.rst", "y/c_en.rst"), "On github.\n"))
    after_check(Check.record_baseline, hints=True)
    assert after_check(Check.prune) == 0
    (folder.root / "x/a_en.rst").unlink()
    folder.write({"x/b_en.rst": b"\xff"})
    assert after_check(Check.prune, "y", hints=True) == 0
    assert after_check(Check.prune, hints=True) == 1


def test_a_clone_without_history_does_not_judge_the_history_rule(folder):
    folder.commit({"a_en.rst": "Keep the lid closed while it runs.\n", "a_cn.rst": "运行时请盖好盖子。\n"})
    folder.commit({"a_en.rst": "Keep the lid closed while it runs. The motor may throw out hot oil.\n"})
    assert after_check(Check.record_baseline, select=["history"]).total == 1
    (folder.root / ".git").rename(folder.root.parent / "moved")
    assert (folder.found(select=["history"]), after_check(Check.prune)) == ([], 0)


def ignore_a_term(folder):
    folder.write({"glossary.toml": GRADIENT})
    for name in "abc":
        folder.catalogue(("The gradient is small.", "斜率很小。"), name=f"zh_CN/{name}.po")
    (gathered,) = folder.check().findings
    return gathered


def test_a_baseline_of_gathered_findings_quiets_each_file_but_no_new_place(folder):
    ignore_a_term(folder)
    after_check(Check.record_baseline)
    assert folder.found() == folder.found("zh_CN/b.po") == []
    folder.catalogue(("The gradient is large.", "斜率很大。"), name="zh_CN/d.po")
    assert [finding.path for finding in folder.check().findings] == ["zh_CN/d.po"]


def test_dismissing_gathered_findings_quiets_the_term_everywhere(folder, project):
    update_decisions(project, [decision_on(project, ignore_a_term(folder), DISMISSED)])
    assert folder.found() == folder.found("zh_CN/b.po") == []
    assert after_check(Check.prune) == 0
    folder.write({"glossary.toml": ""})
    assert (after_check(Check.prune, "zh_CN/b.po"), after_check(Check.prune)) == (0, 1)


def test_an_approval_quiets_bilingual_findings_until_a_text_changes(folder, project):
    folder.write(PAIR)
    update_decisions(project, [approval(project, *only_link(project))])
    assert folder.found() == ["glossary/case a_cn.rst:1:5"]
    folder.write({"a_en.rst": "The gradient was on GitHub.\n"})
    assert "glossary/pair" in {finding.rule for finding in folder.check().findings}
    assert after_check(Check.prune) == 0
    folder.write({"a_cn.rst": "梯度曾在 GitHub 上。\n"})
    assert after_check(Check.prune) == 1


def test_a_fix_carries_an_approval_and_a_corrected_link_over(folder, project):
    folder.write(PAIR)
    unit, link = only_link(project)
    joined = correction(project, unit, [block_digest(link.en[0])], [block_digest(link.zh[0])])
    update_decisions(project, [approval(project, unit, link), joined])
    after_check(fix)
    assert (folder.found(), after_check(Check.prune)) == ([], 0)
    approved, corrected = read_decisions(project)
    assert approved.zh == "斜率在 GitHub 上。"
    assert corrected.zh_blocks == (block_digest(only_link(project)[1].zh[0]),)


def test_a_change_of_wording_leaves_its_neighbours_in_the_baseline(folder):
    folder.write({"a_en.rst": "Run a prediction on github.\n"})
    after_check(Check.record_baseline, select=["glossary/case"])
    after_check(fix)
    assert folder.read("a_en.rst") == "Run an inference on github.\n"
    assert (folder.found(), after_check(Check.prune)) == ([], 0)


def test_a_dismissed_finding_is_not_fixed_with_its_twin(folder, project):
    _, second = folder.write({"a_en.rst": "Write github, never github.\n"}).check().findings
    update_decisions(project, [decision_on(project, second, DISMISSED, "the wrong form is the point")])
    after_check(fix)
    assert folder.read("a_en.rst") == "Write GitHub, never github.\n"
    assert folder.found() == []
    assert "the wrong form is the point" in folder.read(DECISIONS_FILE)


def test_the_baseline_holds_a_finding_about_the_whole_project(folder):
    folder.write({"a_cn.md": "启动 LanternFish。\n\n" * 4 + "停止 Lanternfish。\n"})
    assert folder.found(select=["glossary"]) == ["glossary/inconsistent a_cn.md:9:4"]
    folder.run("baseline")
    assert folder.found(select=["glossary"]) == []
