import pytest

from reviewer.model import Severity

EN, ZH = "en/a.md", "zh/a.md"
PAGES = {EN: "The pool holds 16 workers.\n", ZH: "进程池可容纳 16 个工作进程。\n"}


def findings(folder, **options):
    return folder.check(**{"select": ["drift", "history"], **options}).findings


def test_drift_keeps_its_fingerprint_and_gains_the_history(folder):
    folder.commit(PAGES).commit({EN: PAGES[EN].replace("16", "32")})
    (merged,), (alone,) = findings(folder), findings(folder, select=["drift"])
    assert (merged.rule, merged.fingerprint) == ("drift/number", alone.fingerprint)
    assert folder.git("log", "-1", "--abbrev=8", "--format=%h on %as").strip() in merged.detail
    assert "[-16-]{+32+}" in merged.detail


def test_a_number_inside_a_word_is_one_finding_with_its_history(folder):
    pages = {EN: "The pool waits 16s for a worker.\n", ZH: "进程池等待工作进程 16 秒。\n"}
    folder.commit(pages).commit({EN: pages[EN].replace("16", "32")})
    assert [finding.rule for finding in findings(folder)] == ["drift/number"]


def test_an_older_drift_in_the_same_paragraph_is_another_defect(folder):
    folder.commit({**PAGES, EN: "The pool holds 32 workers.\n"})
    folder.commit({EN: "The pool holds 32 workers. Idle ones are stopped.\n"})
    assert {finding.rule for finding in findings(folder)} == {"drift/number", "history/outdated"}


@pytest.mark.parametrize("hints", [False, True])
def test_a_drift_hint_does_not_swallow_the_warning(folder, hints):
    folder.commit(PAGES).commit({EN: "The pool holds 16 workers. They are run in 3 groups.\n"})
    assert [f.severity for f in findings(folder, select=["drift"], hints=True)] == [Severity.HINT]
    assert [f.rule for f in findings(folder, hints=hints)] == ["history/outdated"]


def test_a_new_column_is_one_finding(folder):
    english = "| Flag | Effect |\n|---|---|\n| `-q` | Prints less |\n| `-v` | Prints more |\n"
    folder.commit({EN: english, ZH: "| 选项 | 作用 |\n|---|---|\n| `-q` | 减少输出 |\n| `-v` | 增加输出 |\n"})
    wider = english.replace("t |", "t | Use |").replace("-|\n", "-|---|\n")
    folder.commit({EN: wider.replace("ss |", "ss | Scripts |").replace("re |", "re | Debugging |")})
    assert [finding.rule for finding in findings(folder)] == ["drift/structure"]


LONG = (
    "Stop the server before you upgrade. Copy the whole data folder to another disk first, because an "
    "upgrade rewrites every file in it and takes {} hours on a large site.\n"
)


@pytest.mark.parametrize(
    ("hours", "chinese", "rules"),
    [
        ("several", "升级前请先停止服务器。", {"meaning/omission"}),
        ("36", "升级前请先停止服务器。", {"drift/number"}),
        ("several", "升级前 45 分钟请先停止服务器。", {"drift/number", "meaning/omission"}),
    ],
)
def test_a_meaning_hint_gives_way_only_to_a_finding_about_the_same_sentence(folder, hours, chinese, rules):
    folder.write({EN: LONG.format(hours), ZH: chinese})
    assert {finding.rule for finding in findings(folder, select=["drift", "meaning"])} == rules


LOST = {EN: "Restart the board. See https://example.org/v2/x with 4096 bytes.\n", ZH: "重启开发板。\n"}


def test_a_lost_sentence_is_one_finding_with_the_gravest_severity_that_the_user_gave(folder):
    assert [(f.rule, f.severity) for f in findings(folder.write(LOST))] == [("drift/number", "warning")]
    folder.write({"reviewer.toml": '[severity]\n"drift/url" = "error"\n'})
    (finding,) = findings(folder)
    assert (finding.rule, finding.severity, "4096" in finding.message) == ("drift/url", "error", True)
    assert folder.run("check").returncode == 1


@pytest.mark.parametrize(
    "ignoring",
    [
        {"reviewer.toml": 'ignore = ["drift/number"]\n'},
        {"reviewer.toml": '[per-path-ignores]\n"zh/" = ["drift/number"]\n'},
        {ZH: f"<!-- reviewer: ignore drift/number -->\n\n{LOST[ZH]}"},
    ],
)
def test_ignoring_one_rule_hides_no_other(folder, ignoring):
    (finding,) = findings(folder.write(LOST | ignoring), select=[])
    assert (finding.rule, "4096" in finding.message) == ("drift/url", False)


def test_history_that_the_user_made_an_error_is_not_lost_in_a_warning(folder):
    folder.commit({**LOST, EN: "Restart the board.\n"}).commit(LOST)
    folder.write({"reviewer.toml": '[severity]\nhistory = "error"\n'})
    assert [(f.rule, f.severity) for f in findings(folder)] == [("history/outdated", "error")]


def test_a_dead_hyperlink_is_as_severe_as_the_drift_that_it_stands_for(folder):
    folder.write({EN: "See [the pot](pot.md).\n", ZH: "参见[茶壶](cup.md)。\n", "en/pot.md": "# Pot\n"})
    assert [(f.rule, f.severity) for f in findings(folder, select=["drift"])] == [
        ("drift/dead-link", "warning")
    ]
    folder.write({"reviewer.toml": '[severity]\n"drift/url" = "error"\n'})
    assert [(f.rule, f.severity) for f in findings(folder, select=["drift"])] == [
        ("drift/dead-link", "error")
    ]
