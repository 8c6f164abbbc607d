import json
import subprocess

from reviewer.project.settings import DECISIONS_FILE

GBK = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=GBK\\n"\n\n'
GBK += 'msgid "On GitHub."\nmsgstr "在 github 上。"\n'


def test_a_baseline_lets_only_a_new_fault_fail_and_be_fixed(folder):
    old = "Push to github.\n"
    folder.write({"a_en.rst": old})
    assert folder.run("baseline").stdout == f"{DECISIONS_FILE}: 1 finding in the baseline, 1 new, 0 gone.\n"
    recorded = folder.read(DECISIONS_FILE)
    assert folder.run("check").returncode == 0
    folder.write({"a_en.rst": f"Run on kubernetes.\n\n{old}"})
    assert folder.found() == ["glossary/case a_en.rst:1:8"]
    done = folder.run("check", "--fix", "--format", "json")
    summary = json.loads(done.stdout)["summary"]
    assert (done.returncode, summary["fixed"], summary["decided"]) == (0, 1, 1)
    assert (folder.read("a_en.rst"), folder.read(DECISIONS_FILE)) == (
        f"Run on Kubernetes.\n\n{old}",
        recorded,
    )
    assert "baseline --prune" in folder.run("check", "--fix", "--no-baseline").stderr
    assert folder.run("baseline", "--prune").stdout == f"Removed 1 decision from {DECISIONS_FILE}.\n"


def test_wording_changes_only_when_asked(folder):
    folder.write({"a_en.rst": "Run a prediction on github.\n"})
    assert folder.run("check", "--unsafe-fixes").returncode == 2
    assert folder.run("check", "--fix").returncode == 1
    assert folder.read("a_en.rst") == "Run a prediction on GitHub.\n"
    assert folder.run("glossary", "check", "--fix", "--unsafe-fixes").returncode == 0
    assert folder.read("a_en.rst") == "Run an inference on GitHub.\n"


def test_glossary_check_runs_no_other_rule(folder):
    folder.write({"a_en.rst": "A title on github\n=====\n"})
    report = json.loads(folder.run("glossary", "check", "--format", "json").stdout)
    assert [finding["rule"] for finding in report["findings"]] == ["glossary/case"]
    assert "no glossary rule" in folder.run("glossary", "check", "--select", "markup").stderr


def test_git_takes_the_patch(folder):
    files = {
        "docs/windows_en.md": "\ufeff# github\r\n\r\nText.\r\nOn github".encode(),
        "docs/入门 指南_cn.md": "在 github 上。\f\n".encode(),
        "docs/zh_CN.po": GBK.encode("gbk"),
    }
    folder.commit(files)
    done = folder.spawn("check", "--diff", encoding=None, cwd=folder.root / "docs")
    assert (done.returncode, folder.git("status", "--short")) == (1, "")
    subprocess.run(["git", "apply"], input=done.stdout, cwd=folder.root / "docs", check=True)
    for name, content in files.items():
        assert (folder.root / name).read_bytes() == content.replace(b"github", b"GitHub")
    done = folder.run("check", "--diff")
    assert (done.returncode, done.stdout) == (0, "")


def test_a_patch_holds_the_decisions_that_it_moves_and_says_where_it_applies(folder):
    folder.commit({"en/a.rst": "Run a prediction on github.\n"})
    folder.run("baseline", "--select", "glossary/case")
    done = folder.run("check", "--diff", "--unsafe-fixes", cwd=folder.root / "en")
    assert f"apply it in {folder.root.resolve()}" in done.stderr
    subprocess.run(["git", "apply"], input=done.stdout.encode(), check=True)
    assert (folder.read("en/a.rst"), folder.found()) == ("Run an inference on github.\n", [])


def test_since_fixes_only_what_the_branch_brought(folder):
    folder.commit({"a_en.rst": "Push the code of the model to github.\n", "b_en.rst": "On github.\n"})
    assert folder.run("check", "--since", "main").returncode == 0
    folder.write({"a_en.rst": "Push the code of the prediction server to github.\n"})
    assert folder.run("check", "--since", "main").returncode == 1
    assert folder.run("check", "--since", "main", "--fix", "--unsafe-fixes").returncode == 0
    assert folder.read("a_en.rst") == "Push the code of the inference server to github.\n"
    assert folder.read("b_en.rst") == "On github.\n"


def test_a_file_that_does_not_settle_is_left_alone(folder):
    # Each fix in a title also edits its underline, so a pass takes only one.
    page = f"{'去放量了' * 60}\n{'=' * 480}\n"
    terms = '[[term]]\nen = "rollout"\nzh = "灰度发布"\navoid.zh = ["放量"]\n'
    folder.write({"glossary.toml": terms, "a_cn.rst": page})
    done = folder.run("check", "--fix", "--unsafe-fixes")
    assert (done.returncode, folder.read("a_cn.rst")) == (2, page)
    assert "a_cn.rst: not fixed" in done.stderr
