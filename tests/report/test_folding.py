"""A long text report has one entry for each decision."""

import json

from reviewer.engine.decisions import decision_on
from reviewer.engine.grouping import for_all_places, group_findings, grouper
from reviewer.engine.plan import Options, make_plan
from reviewer.project.decisions import DISMISSED, editing_decisions

TYPOS = "".join(f"Step {number} runs on kubernetes.\n\n" for number in range(60))
WRONG_NUMBER = {"en/size.md": "It takes 16 bytes.\n", "zh/size.md": "它占 4 个字节。\n"}


def with_habit(pages):
    return {
        name: text
        for page in pages
        for name, text in (
            (f"en/{page}.md", "Call `start()` to begin the run.\n"),
            (f"zh/{page}.md", "调用 `start()` 开始运行，见 https://example.org/guide 。\n"),
        )
    }


def test_safe_fixes_are_one_entry_and_the_error_comes_last(folder):
    done = folder.write({"en/a.md": TYPOS, **WRONG_NUMBER}).run("check", "en", "zh")
    entries, _, ending = done.stdout.partition("\nrule ")
    assert done.returncode == 1
    assert "error: safe to fix: 60 places in 1 file [glossary/case]" in entries
    assert entries.count("kubernetes") == 1
    assert entries.index("kubernetes") < entries.index("[drift/number]") < entries.index("It takes 16 bytes.")
    assert ending.splitlines()[1].split() == ["glossary/case", "60", "60"]
    assert ending.endswith("Next: `reviewer check --fix en zh` makes the safe fixes.\n")


def test_all_unfolds_and_other_formats_list_each_finding(folder):
    folder.write({"en/a.md": TYPOS})
    for arguments in (["--all"], ["--format", "concise"]):
        assert folder.run("check", *arguments).stdout.count("[glossary/case]") == 60
    assert len(json.loads(folder.run("check", "--format", "json").stdout)["findings"]) == 60


def test_a_short_report_is_not_folded(folder):
    report = folder.write({"en/a.md": "On kubernetes.\n\nAlso on kubernetes.\n"}).run("check").stdout
    assert (report.count("[glossary/case]"), "Next:" in report) == (2, False)


def test_pages_that_nobody_edits_are_one_entry_unless_asked_for(folder):
    old = "versioned_docs/version-1.0/a.md"
    folder.commit({old: "Intro.\n", "CHANGELOG.md": TYPOS}).write({old: TYPOS})
    report = folder.run("check").stdout
    assert "in frozen versions: 60 places in 1 file" in report
    assert "in changelogs: 60 places in 1 file" in report
    for asked in (["CHANGELOG.md"], ["versioned_docs/version-1.0"], ["--since", "HEAD"]):
        assert "safe to fix: 60 places" in folder.run("check", *asked).stdout


def test_a_habit_is_said_once_and_one_dismissal_covers_later_pages(folder):
    report = folder.write({"en/typos.md": TYPOS, **with_habit("abcde")}).run("check").stdout
    assert report.count("[drift/url]") == 1
    assert "the same in 5 places in 5 files; also at zh/b.md:1, zh/c.md:1, zh/d.md:1, …" in report
    plan = make_plan([], Options())
    (habit,) = (group for group in group_findings(folder.check().findings, grouper(plan)) if group.is_habit)
    with editing_decisions(plan.workspace) as decisions:
        decisions.change([decision_on(plan.workspace, for_all_places(habit.findings[0]), DISMISSED)])
    other = {"en/g.md": "Call `stop()` now.\n", "zh/g.md": "调用 `stop()`，见 https://example.org/stop 。\n"}
    found = folder.write(with_habit("f") | other).found(select=["drift"])
    assert [each.partition(":")[0] for each in found] == ["drift/url zh/g.md"]


def test_catalogues_in_other_languages_share_one_line(folder):
    for name in "abc":
        header = 'msgid ""\nmsgstr "Language: fr\\nContent-Type: text/plain; charset=UTF-8\\n"\n\n'
        folder.write({f"fr/{name}.po": f'{header}msgid "Tea"\nmsgstr "Thé"\n'})
    done = folder.run("check")
    assert "Skipped: 3 catalogues that are not English and Chinese." in done.stdout
    assert done.stderr == "note: skipped 3 catalogues that are not English and Chinese, such as fr/a.po\n"


def test_output_is_written_as_utf8_and_never_over_a_document(folder):
    done = folder.write(WRONG_NUMBER).run("check", "--output", "report.txt")
    assert (done.returncode, done.stdout) == (1, "")
    assert "它占 4 个字节。" in folder.read("report.txt")
    for _ in range(2):
        assert folder.run("check", "--format", "markdown", "--output", "report.md").returncode == 1
    refused = folder.run("check", "--format", "markdown", "--output", "zh/size.md")
    assert (refused.returncode, folder.read("zh/size.md")) == (2, WRONG_NUMBER["zh/size.md"])


def test_a_style_of_code_is_one_habit_whatever_the_names(folder):
    page = "{}\n\n```js\nconst run = {} => {{\n  return start();\n}};\n```\n"
    for name in ("app", "job", "task", "user", "item"):
        folder.write({f"en/{name}.md": page.format("Start it.", f"({name})")})
        folder.write({f"zh/{name}.md": page.format("启动它。", name)})
    (group,) = group_findings(folder.check().findings, grouper(make_plan([], Options())))
    assert (group.key.rule, len(group.findings), group.is_habit) == ("drift/code", 5, True)


def with_lead_ins(numbers):
    code = "```sh\nrun --all\n```\n"
    return {
        name: text
        for number in numbers
        for name, text in (
            (f"en/{number}.md", f"# Usage\n\n{code}"),
            (f"zh/{number}.md", f"# 用法\n\n通过 `color{number}` 属性可以自定义按钮和图标的颜色。\n\n{code}"),
        )
    }


def test_lead_ins_in_one_language_are_a_habit_only_on_many_pages(folder):
    few = folder.write({"en/typos.md": TYPOS, **with_lead_ins(range(6))}).run("check").stdout
    assert (few.count("[drift/missing]"), "habit" in few) == (6, False)
    report = folder.write(with_lead_ins(range(12))).run("check").stdout
    assert "only the Chinese has a paragraph before the code or the table: 12 places in 12 files" in report
    findings, plan = folder.check(select=["drift"]).findings, make_plan([], Options())
    (habit,) = group_findings(findings, grouper(plan))
    with editing_decisions(plan.workspace) as decisions:
        decisions.change([decision_on(plan.workspace, habit.as_one(), DISMISSED)])
    later = with_lead_ins([99])
    later["zh/99.md"] += "\n运行之前请先备份 `data` 目录中的全部文件，否则数据会丢失。\n"
    assert (len(findings), folder.write(later).found(select=["drift"])) == (
        12,
        ["drift/missing zh/99.md:9:1"],
    )


def test_a_flood_of_one_rules_warnings_is_one_entry_unless_the_rule_is_selected(folder):
    folder.catalogue(*((f"See https://example.org/{n} now.", "请立即查看。") for n in range(60)))
    assert "warning: too many to list: 60 places in 1 file [drift/url]" in folder.run("check").stdout
    assert folder.run("check", "--select", "drift/url").stdout.count("[drift/url]") == 60
