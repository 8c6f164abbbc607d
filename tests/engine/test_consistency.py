import pytest

from reviewer.engine.decisions import decision_on
from reviewer.engine.plan import Options, make_plan
from reviewer.project.decisions import DISMISSED, editing_decisions

RULE = "glossary/inconsistent"


def page(name, *spellings):
    return {
        f"en/{name}.md": "".join(f"Step {n} of {name} needs it.\n\n" for n in range(len(spellings))),
        f"zh/{name}.md": "".join(f"第 {n} 步需要 {word}。\n\n" for n, word in enumerate(spellings)),
    }


@pytest.fixture
def project(folder):
    return folder.write(page("a", *["LanternFish"] * 20) | page("b", "LanternFish", "Lanternfish"))


def found(project, *paths, **options):
    return project.found(*paths, select=[RULE], **options)


def test_one_finding_gives_each_variant_with_its_count_and_places(project):
    project.write(page("c", "Lanternfish"))
    (finding,) = project.check(select=[RULE]).findings
    habit, other = finding.conflict.variants
    assert (habit.text, habit.count, habit.places[0]) == ("LanternFish", 21, ("zh/a.md", 1))
    assert (other.text, other.count, other.places) == ("Lanternfish", 2, (("zh/b.md", 3), ("zh/c.md", 1)))
    assert '"Lanternfish" at zh/b.md:3, zh/c.md:1' in finding.detail


def test_a_cached_check_follows_an_edit_of_any_page(project, monkeypatch):
    assert found(project) == found(project) == [f"{RULE} zh/b.md:3:9"]
    project.write({"zh/b.md": "\n" + project.read("zh/b.md")})
    assert found(project) == [f"{RULE} zh/b.md:4:9"]
    project.write(page("a", *["LanTernfish"] * 20))
    cached = project.check(select=[RULE]).findings
    assert [(finding.path, finding.line) for finding in cached] == [("zh/b.md", 2)]
    monkeypatch.setenv("REVIEWER_NO_CACHE", "1")
    assert project.check(select=[RULE]).findings == cached


def test_a_dismissal_outlives_the_counts_and_the_place(project):
    (finding,) = project.check(select=[RULE]).findings
    workspace = make_plan([], Options()).workspace
    with editing_decisions(workspace) as decisions:
        decisions.change([decision_on(workspace, finding, DISMISSED)])
    project.write(page("b", "LanternFish") | page("c", "Lanternfish", "Lanternfish"))
    outcome = project.check(select=[RULE])
    assert (outcome.findings, outcome.summary["decided"], outcome.notes) == ([], 1, [])
    project.write(page("c", "LanternFish"))
    assert "1 decision no longer applies" in project.check(select=[RULE]).notes[0]


def test_since_reports_only_a_variant_that_the_branch_brought(project):
    project.commit()
    project.write({"zh/b.md": project.read("zh/b.md").replace("需要 Lanternfish", "用 Go 启动 Lanternfish")})
    assert found(project, since="HEAD") == []
    project.write(page("b", "LanternFish", "Lanternfish", "LanternFish Go", "Big Lanternfish"))
    assert found(project, since="HEAD") == [f"{RULE} zh/b.md:7:13"]
    project.commit()
    project.write(page("c", "Lanternfish"))
    assert found(project, since="HEAD") == [f"{RULE} zh/c.md:1:9"]


def test_since_judges_a_new_heading_by_the_pages_that_did_not_change(folder):
    def headed(name, chinese):
        return {f"en/{name}.md": "# Basic usage\n", f"zh/{name}.md": f"# {chinese}\n"}

    for name in "abcdef":
        folder.write(headed(name, "基础用法"))
    folder.commit(headed("old", "基本用法"))
    assert found(folder.write(headed("g", "基础用法")), since="HEAD") == []
    assert found(folder.write(headed("h", "基本用法")), since="HEAD") == [f"{RULE} zh/h.md:1:3"]


@pytest.mark.parametrize(
    "change",
    [
        {"zh/b.md": "第 0 步需要 LanternFish。\n\n<!-- reviewer: ignore -->\n第 1 步需要 Lanternfish。\n"},
        {"zh/b.md": "<!-- This file is generated. -->\n\n第 1 步需要 Lanternfish。\n"},
        {"reviewer.toml": f'[per-path-ignores]\n"zh/b.md" = ["{RULE}"]\n'},
        {"glossary.toml": '[[term]]\nen = ["LanternFish", "Lanternfish"]\n'},
    ],
)
def test_what_the_user_has_set_aside_is_not_reported(project, change):
    assert found(project)
    assert found(project.write(change)) == []


def test_a_check_of_one_page_compares_only_that_page(project):
    assert found(project, "zh/b.md") == []
