"""A page that holds its English and its Chinese under two headings."""

import pytest

from reviewer.engine.plan import Options, make_plan
from reviewer.session.editor import place_to_edit
from reviewer.session.session import Session

EN, ZH = "Prime the pump before use.", "使用前请先给水泵灌水。"
MORE, MORE_ZH = " Never let it run dry, or the seal will overheat.", "切勿让它空转，否则密封件会过热。"


def page(en=EN, zh=ZH):
    return {"pump.md": f"## zh-CN\n\n{zh}\n\n## en-US\n\n{en}\n"}


@pytest.mark.parametrize(
    "text",
    [
        page()["pump.md"],
        "\ufeff" + page()["pump.md"].replace("\n", "\r\n"),
        f"---\ntitle: A pump that needs no power at all\n---\n\n# en\n\n{EN}\n\n# zh\n\n{ZH}\n",
        f"# Pump\n\n## English\n\n{EN}\n\n## 简体中文\n\n{ZH}\n\n## Licence\n\nMIT\n",
        f"## English\n\n{EN}\n\n## Care\n\n{MORE}\n\n## 中文\n\n{ZH}\n\n## 保养\n\n{MORE_ZH}\n",
        f"## en-US\n\n{EN}\n\n## ja-JP\n\nこれはポンプです。\n\n## zh-CN\n\n{ZH}\n\n```js\nprime()\n```\n",
        f"# 1.1\n\n## en\n\n{MORE}\n\n## zh\n\n{MORE_ZH}\n\n# 1.0\n\n## en\n\n{EN}\n\n## zh\n\n{ZH}\n",
    ],
)
def test_it_is_one_sound_pair(folder, text):
    outcome = folder.write({"pump.md": text}).check()
    assert (outcome.findings, outcome.summary["pairs"], outcome.summary["files"]) == ([], 1, 1)
    assert [coverage.untranslated for coverage in outcome.coverage.values()] == [0]


@pytest.mark.parametrize(
    "text",
    [
        "Each language has its own rules.\n\n## English\n\nIt has spaces.\n\n## Chinese\n\nIt has none.\n",
        "每种语言都有自己的规则。\n\n## 英文\n\n单词之间都有空格。\n\n## 中文\n\n词语之间没有空格。\n",
        f"Write it so:\n\n```md\n## zh-CN\n\n{ZH}\n\n## en-US\n\n{EN}\n```\n",
    ],
)
def test_a_page_about_languages_is_no_pair(folder, text):
    assert folder.write({"pump.md": text}).check().summary["unpaired_pages"] == 1


def test_each_side_is_checked_and_fixed_in_its_own_language(folder):
    folder.write(page("See Github，and wait 16 s.", "请查看 Github，并等待 8 秒。"))
    assert folder.found() == [
        "glossary/case pump.md:3:5",
        "drift/number pump.md:3:16",
        "glossary/case pump.md:7:5",
        "style/punctuation pump.md:7:11",
    ]
    folder.run("check", "--fix")
    assert (
        folder.read("pump.md")
        == page("See GitHub, and wait 16 s.", "请查看 GitHub，并等待 8 秒。")["pump.md"]
    )


def test_status_counts_it_as_translated(folder):
    assert "100%" in folder.write(page()).run("status").stdout


def test_history_tells_the_sides_apart(folder):
    folder.commit(page()).commit(page(EN + MORE))
    assert folder.found() == folder.found(since="HEAD~1") == ["history/outdated pump.md:3:1"]
    assert folder.found(since="HEAD") == []
    assert folder.commit(page(EN + MORE, ZH + MORE_ZH)).found(hints=True) == []


def test_since_reads_a_page_that_had_one_language(folder):
    folder.commit({"pump.md": "Wait 16 s for Github.\n"})
    folder.write(page("Wait 16 s for Github.", "等待 GitHub 8 秒。"))
    assert folder.found(since="HEAD") == ["drift/number pump.md:3:11"]


def test_a_session_edits_both_sides_at_once(folder):
    folder.write(page("Wait 16 s.", "等待 8 秒。"))
    with Session(make_plan([], Options())) as session:
        session.live.finish()
        assert [place_to_edit(session, other) for other in (False, True)] == [("pump.md", 3), ("pump.md", 7)]
        unit, row = session.require_row()
        session.edit(unit, {row.en[0]: "Wait 20 s.", row.zh[0]: "等待 20 秒。"})
        assert folder.read("pump.md") == page("Wait 20 s.", "等待 20 秒。")["pump.md"]
        assert list(session.queue) == []
