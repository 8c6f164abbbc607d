import os
import pickle

import pytest

from reviewer.engine.pipeline import open_checker
from reviewer.engine.plan import Options, make_plan
from reviewer.model import InputError

EN, ZH = "docs/en/deploy.md", "docs/zh/deploy.md"
OLD_FAULT = "The service runs on kubernetes and restarts by itself after a crash.\n"
PAGES = {
    EN: f"# Deploy\n\n{OLD_FAULT}\nIt keeps 16 workers.\n",
    ZH: "# 部署\n\n服务运行在 Kubernetes 上，崩溃后会自动重启。\n\n它保留 16 个工作进程。\n",
    "docs/en/other.md": "# Other\n\nAsk on github.\n",
}


@pytest.fixture
def branch(folder):
    folder.commit(PAGES).git("switch", "--quiet", "--create", "work")
    return folder


def narrowed(ref="main"):
    return pickle.loads(pickle.dumps(make_plan([], Options(select=["glossary/case", "drift"], since=ref))))


def new_findings(ref="main"):
    plan = narrowed(ref)
    with open_checker(plan) as checker:
        results = [checker.check_unit(unit) for unit in plan.units]
    return [f"{f.rule} {f.path}:{f.line}:{f.column}" for result in results for f in result.new]


def test_nothing_is_checked_when_no_document_changed(branch):
    branch.commit({"main.c": "int main;\n", "glossary.toml": '[[term]]\nname = "SERVICE"\n'})
    plan = narrowed()
    assert (plan.units, plan.notices.failures) == ([], ())
    assert "glossary.toml has changed" in plan.notices.notes[0]
    assert "no document has changed" in plan.notices.notes[1]


@pytest.mark.parametrize("state", ["committed", "staged", "unstaged"])
def test_only_the_new_fault_is_reported(branch, state):
    branch.write({EN: PAGES[EN].replace("# Deploy", "# Deploy from github")})
    if state == "staged":
        branch.git("add", EN)
    if state == "committed":
        branch.commit()
    assert new_findings() == [f"glossary/case {EN}:1:15"]


def test_the_other_side_of_a_changed_page_is_reported(branch):
    branch.commit({EN: PAGES[EN].replace("16", "32")})
    assert new_findings() == [f"drift/number {ZH}:5:5"]


def test_old_drift_in_a_touched_paragraph_is_not_new_until_it_changes(branch):
    branch.commit({EN: PAGES[EN].replace("16", "32")})
    branch.write({EN: PAGES[EN].replace("keeps 16", "always keeps 32")})
    assert new_findings("HEAD") == []
    branch.write({EN: PAGES[EN].replace("16", "64")})
    assert new_findings("HEAD") == [f"drift/number {ZH}:5:5"]


def test_an_untracked_page_is_all_new(branch):
    branch.write({"docs/en/新 页.md": OLD_FAULT})
    assert new_findings() == ["glossary/case docs/en/新 页.md:1:21"]


def test_a_new_translation_does_not_make_the_faults_of_its_original_new(branch):
    branch.write({"docs/zh/other.md": "# 其他\n\n请在 github 上提问。\n"})
    assert new_findings() == ["glossary/case docs/zh/other.md:3:4"]


def test_an_old_fault_in_a_touched_paragraph_is_not_new(branch):
    branch.write({EN: PAGES[EN].replace("after a crash", "after it has crashed")})
    assert new_findings() == []


def test_a_second_fault_in_the_same_paragraph_is_new(branch):
    branch.write({EN: PAGES[EN].replace("The service", "Install kubernetes first. The service")})
    assert new_findings() == [f"glossary/case {EN}:3:9"]


def test_mending_one_fault_does_not_excuse_the_same_fault_elsewhere(branch):
    branch.write({EN: PAGES[EN].replace("kubernetes", "Kubernetes").replace("Deploy", "Why kubernetes")})
    assert new_findings() == [f"glossary/case {EN}:1:7"]


@pytest.mark.parametrize("told_git", [True, False])
def test_a_renamed_page_keeps_its_past(branch, told_git):
    (branch.root / "docs/en/other.md").rename(branch.root / "docs/en/help.md")
    if told_git:
        branch.commit()
    assert [unit.en for unit in narrowed().units] == ["docs/en/help.md"]
    assert new_findings() == []


def test_a_page_that_lost_its_counterpart_is_checked(branch):
    branch.git("rm", "--quiet", EN)
    assert [unit.paths for unit in narrowed().units] == [(ZH,)]


def test_what_main_gained_meanwhile_is_not_the_branchs(branch):
    branch.git("switch", "--quiet", "main")
    branch.commit({"docs/en/other.md": OLD_FAULT}).git("switch", "--quiet", "work")
    branch.commit({"main.c": "int main;\n"})
    assert narrowed().units == []
    branch.git("merge", "--quiet", "--no-commit", "main")
    assert narrowed().units == []


def test_it_works_from_a_subfolder(branch, monkeypatch):
    branch.write({EN: PAGES[EN].replace("# Deploy", "# Deploy from github")})
    monkeypatch.chdir("docs/zh")
    assert new_findings() == ["glossary/case ../en/deploy.md:1:15"]


def test_changed_python_brings_in_the_api_pages_and_is_read_as_it_was(folder):
    settings = '[[api]]\npages = "api/*.rst"\nsource = "src"\n'
    folder.commit({"reviewer.toml": settings, "api/f_cn.rst": "函数\n", "src/lib.py": "def f(a): ...\n"})
    folder.write({"setup.py": "pass\n"})
    assert narrowed().units == []
    folder.write({"src/lib.py": "def f(b): ...\n"})
    plan = narrowed()
    assert [unit.zh for unit in plan.units] == ["api/f_cn.rst"]
    assert plan.since.then.files.read("src/lib.py") == b"def f(a): ...\n"


def test_a_shallow_clone_is_told_a_command_that_works(branch, monkeypatch):
    branch.commit({"docs/en/new.md": OLD_FAULT})
    branch.git("clone", "--quiet", "--depth=1", branch.root.as_uri(), "../clone")
    branch.root = branch.root.parent / "clone"
    monkeypatch.chdir(branch.root)
    with pytest.raises(InputError, match="shallow") as refusal:
        narrowed("origin/main")
    branch.git(*str(refusal.value).split("`")[1].split()[1:])
    assert new_findings("origin/main") == ["glossary/case docs/en/new.md:1:21"]


def test_a_shallow_clone_without_the_merge_base_says_so(branch, monkeypatch):
    branch.commit({"docs/en/new.md": OLD_FAULT})
    branch.git("clone", "--quiet", "--depth=1", "--no-single-branch", branch.root.as_uri(), "../clone")
    monkeypatch.chdir("../clone")
    with pytest.raises(InputError, match="git fetch --unshallow"):
        narrowed("origin/main")
    with pytest.raises(InputError, match='did you mean "origin/main"'):
        narrowed("main")


@pytest.mark.parametrize("ref", ["mian", "--output=written", "--all", "^main", "main..work", ""])
def test_a_ref_is_never_an_option(branch, ref):
    with pytest.raises(InputError, match="git knows no"):
        narrowed(ref)
    assert branch.git("status", "--porcelain") == ""


def test_without_a_repository_it_says_so(folder):
    folder.write(PAGES)
    with pytest.raises(InputError, match="not in a git repository"):
        narrowed()


def test_a_file_that_was_only_touched_has_not_changed_and_the_index_stays(branch):
    odd = 'docs/en/"a\\\tb 文.md'
    branch.commit({odd: OLD_FAULT})
    for path in (EN, odd):
        os.utime(path, (1, 1))
    index = (branch.root / ".git/index").read_bytes()
    assert narrowed("HEAD").units == []
    assert (branch.root / ".git/index").read_bytes() == index


def test_an_old_git_is_named_as_the_reason(branch, tmp_path, needs):
    (tmp_path / "git").write_text(
        '#!/bin/sh\ncase "$*" in *--version) echo git version 2.25.1;;\n'
        f'*--no-relative*) echo usage: git >&2; exit 129;;\n*) exec "{needs("git")}" "$@";; esac\n'
    )
    (tmp_path / "git").chmod(0o755)
    branch.commit({EN: PAGES[EN].replace("16", "32")})
    for arguments, status in ((["--since", "main"], 2), ([], 1)):
        done = branch.run("check", *arguments, env={"PATH": str(tmp_path)})
        assert (done.returncode, "partial" in done.stderr) == (status, False)
        assert "git 2.28 or newer is needed, and this is git 2.25" in done.stderr


LINKED = {
    "en/a.rst": "Tea\n===\n\nSee :ref:`tea-pot`.\n",
    "zh/a.rst": "茶\n==\n\n参见 :ref:`chahu`。\n",
    "en/sub/tea.rst": ".. _tea-pot:\n\nPot\n===\n",
    "zh/sub/tea.rst": ".. _chahu:\n\n茶壶\n====\n",
    "en/b.md": "# Cups\n\nSee [the lid](c.md#the-lid).\n\n![](cup.png)\n",
    "zh/b.md": "# 茶杯\n\n参见[杯盖](c.md#杯盖)。\n\n![](cup.png)\n",
    "en/c.md": "# Parts\n\n## The lid\n",
    "zh/c.md": "# 部件\n\n## 杯盖\n",
    "en/cup.png": "picture",
    "zh/cup.png": "picture",
}


@pytest.mark.parametrize("also_edited", [False, True])
@pytest.mark.parametrize(
    ("target", "text", "page"),
    [
        ("zh/sub/tea.rst", "茶壶\n====\n", "zh/a.rst"),
        ("zh/c.md", "# 部件\n\n## 盖子\n", "zh/b.md"),
        ("zh/c.md", None, "zh/b.md"),
        ("zh/cup.png", None, "zh/b.md"),
    ],
)
def test_a_hyperlink_that_the_branch_broke_from_another_file_is_new(folder, target, text, page, also_edited):
    assert folder.commit(LINKED).found(select=["drift"]) == []
    folder.write({target: text}) if text else (folder.root / target).unlink()
    folder.write({page: LINKED[page].replace("参见", "请参见")} if also_edited else {})
    whole = folder.found(select=["drift"])
    assert any(page in finding for finding in whole)
    assert folder.found(select=["drift"], since="HEAD") == whole


def test_a_page_is_not_checked_for_a_change_that_leaves_its_targets_alone(folder):
    folder.commit(LINKED).write({"zh/c.md": LINKED["zh/c.md"] + "\n它是陶制的。\n"})
    assert [unit.zh for unit in narrowed("HEAD").units] == ["zh/c.md"]
