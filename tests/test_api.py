"""The public API, used as the manual shows it."""

import pytest

from reviewer import api

PAGES = {"a_en.md": "It takes 16 bytes.\n", "a_cn.md": "它占 4 个字节。\n"}


def test_check(folder):
    folder.write({**PAGES, "bad.md": b"\xff"})
    report = api.check(".", select=["drift"])
    (finding,) = report.findings
    assert (finding.rule, finding.path, finding.line, finding.column) == ("drift/number", "a_cn.md", 1, 4)
    assert (finding.en.path, report.summary["links"], report.failures[0].path) == ("a_en.md", 1, "bad.md")
    with pytest.raises(api.InputError):
        api.check(select=["nonsense"])


def test_align(folder):
    (pair,) = api.align(folder.write(PAGES).root / "a_en.md").pairs
    assert (pair.en, pair.zh, pair.links[0].zh[0].text) == ("a_en.md", "a_cn.md", "它占 4 个字节。")


def test_load_glossary(folder):
    folder.write(
        {"glossary.toml": '[[term]]\nen = "shard"\nzh = "分片"\n', "more.csv": "en,zh\nreplica,副本\n"}
    )
    terms = api.load_glossary(glossaries=["more.csv"]).terms
    assert {("shard",), ("replica",), ("inference",)} <= {term.en[:1] for term in terms}


def test_todo_apply_and_status(folder):
    folder.catalogue(("Wait 5 days.", ""), ("Wait 6 days.", ""))
    five, six = api.todo(to="zh").tasks
    answers = {five: "等 5 天。", six: "等 7 天。"}
    assert (api.apply(answers, write=False).files, api.status().total.translated) == (["zh_CN.po"], 0)
    written, refused = api.apply(answers).answers
    assert (written.id, written.outcome, refused.outcome) == (five.id, "written", "refused")
    assert "English says 6" in refused.reason
    assert (api.status().total.percent, [task.id for task in api.todo().tasks]) == (50, [six.id])


def test_apply_reads_a_work_order(folder):
    order = folder.catalogue(("Tea", "")).run("todo", "--format", "json").stdout
    folder.write({"work.json": order.replace('"translation": null', '"translation": "茶"')})
    assert api.apply("work.json").files == ["zh_CN.po"]
    assert 'msgstr "茶"' in folder.read("zh_CN.po")


def test_status_refuses_to_leave_out_a_file(folder):
    with pytest.raises(api.InputError, match=r"bad\.md"):
        api.status(folder.write({**PAGES, "bad.md": b"\xff"}).root)
