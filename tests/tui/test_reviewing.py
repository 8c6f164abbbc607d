"""Reviewing a branch row by row, with remarks."""

import sys
from contextlib import nullcontext

import pytest

from reviewer.project.settings import REMARKS_FILE
from tests.tui.pilot import piloted, reviewing

EN = "# Nodes\n\nDrain the node first.\n\nWait for the jobs.\n\nThen stop the machine.\n\nCall the owner.\n"
ZH = "# 节点\n\n先腾空节点。\n\n等待作业结束。\n\n然后停止机器。\n\n联系负责人。\n"
BRANCH = {
    "a_cn.md": ZH.replace("腾空", "排水").replace("停止", "关闭"),
    "b_en.md": "Done.\n",
    "b_cn.md": "完成。\n",
}


@pytest.fixture
def branch(folder):
    return folder.commit({"a_en.md": EN, "a_cn.md": ZH}).write(BRANCH)


@piloted
async def test_one_key_steps_through_the_changed_rows(branch):
    async with reviewing(branch, {}, size=(80, 24), since="HEAD") as user:
        assert "3 changed rows are unread" in user.screen
        screen = await user.press("]")
        assert "row 2 of 5, change 1 of 3, 0% read" in screen
        assert "Chinese changed: 先腾空排水节点。" in screen
        assert [line[:3].strip() for line in screen.split("\n") if "Then stop" in line] == ["~"]
        assert "row 4 of 5, change 2 of 3" in await user.press("]")
        assert "▌ +en     1 Done." in await user.press("]")
        assert "change 1 of 3" in await user.press("]")
        assert "change 3 of 3" in await user.press("[")


@piloted
async def test_a_removed_row_is_shown_where_it_stood(branch):
    gone = {
        "a_en.md": EN.replace("Wait for the jobs.\n\n", ""),
        "a_cn.md": ZH.replace("等待作业结束。\n\n", ""),
    }
    async with reviewing(branch, gone, since="HEAD") as user:
        assert "removed here: 等待作业结束。" in await user.press("]")


@piloted
async def test_the_next_session_goes_on_and_an_approval_lapses_with_its_text(branch):
    async with reviewing(branch, {}, since="HEAD") as user:
        screen = await user.press("space", "V")
        assert "change 2 of 3, 33% read" in screen
        assert " ✓~    3 Drain" in screen
    longer = {name: "Read this.\n\n" + branch.read(name) for name in ("a_en.md", "a_cn.md")}
    async with reviewing(branch, longer, since="HEAD") as user:
        assert "row 5 of 6, change 3 of 4, 25% read" in user.screen
        assert "Every changed row has been read" in await user.press(*"VVV")
    async with reviewing(
        branch, {"a_cn.md": longer["a_cn.md"].replace("排水", "清空")}, since="HEAD"
    ) as user:
        assert "change 2 of 4, 75% read" in await user.press("space")


@piloted
async def test_the_queue_opens_at_the_finding_where_it_stopped(folder):
    pages = {f"{name}_en.md": "On github.\n" for name in "abc"}
    async with reviewing(folder, pages) as user:
        await user.press("j")
    async with reviewing(folder, {"0_en.md": "On github.\n"}) as user:
        assert "Finding 3 of 4" in user.screen
        await user.press("home")
    async with reviewing(folder, {}) as user:
        assert "Finding 1 of 4" in user.screen


@piloted
async def test_remarks_touch_no_document_and_are_exported_by_file_and_line(branch):
    async with reviewing(branch, {}, size=(80, 24), since="HEAD") as user:
        await user.press("]", "m", *"No water, @all", "tab", "ctrl+u")
        await user.paste("先清空节点。")
        assert "Not saved" in await user.press("escape")
        screen = await user.press("ctrl+s")
        assert "+ 先清空节点。" in screen
        assert "33% read" in screen
        await user.press("j", "m", "ctrl+o", *"Which jobs?", "ctrl+s", "x", "enter")
        assert all(branch.read(name) == text for name, text in {"a_en.md": EN, **BRANCH}.items())
        assert (
            "#### `a_cn.md:3`\n\n> `先排水节点。`\n\nNo water, `@all`\n\n```suggestion\n先清空节点。\n```\n\n"
            "#### `a_en.md:5`\n\n> `Wait for the jobs.`\n\nWhich jobs?\n\n### Findings"
        ) in branch.read("review.md")
        await user.press("d", "x", "enter")
        assert "Which jobs?" in branch.read("review.md").partition("### Dismissed")[2]
        assert "#### `a_en.md:5`" not in branch.read("review.md")
        assert "Fixed a_cn.md:3" in await user.press("k", "a")
        assert "先清空节点。" in branch.read("a_cn.md")
        assert "No water" not in user.screen


@piloted
async def test_a_remark_is_changed_deleted_and_undone_without_its_rule(branch):
    async with reviewing(branch, {}, select=["drift"]) as user:
        await user.press("p", *"a_cn", "enter", "m", *"One", "ctrl+s")
        assert "✎ One more" in await user.press("m", *" more", "ctrl+s")
        assert "Deleted" in await user.press("m", "ctrl+u", "ctrl+s")
        assert branch.read(REMARKS_FILE) == '{"version": 1}\n'
        assert "✎ One more" in await user.press("u")
        await user.press("u")
        assert [finding.message for finding in branch.check().findings] == ["One"]


@piloted
async def test_while_reading_the_text_is_searched(branch):
    async with reviewing(branch, {}) as user:
        screen = await user.press("p", *"a_cn", "enter", "/", *"NODE", "enter")
        assert "row 2 of 5" in screen
        assert "Match 2 of 2" in screen
        assert "row 1 of 5" in await user.press("f")
        assert "not on this page" in await user.press("/", *"缺", "enter")


@piloted
async def test_an_edit_in_the_editor_is_counted_and_undone(folder, monkeypatch):
    script = "import sys, pathlib; pathlib.Path(sys.argv[-1]).write_text('On GitHub.\\n')"
    monkeypatch.setenv("VISUAL", f"{sys.executable} editor.py")
    async with reviewing(
        folder, {"a_en.md": "On github.\n", "b_en.md": "On github.\n", "editor.py": script}
    ) as user:
        monkeypatch.setattr(user.app, "suspend", nullcontext)
        assert "2 done, 0 left" in await user.press("d", "E")
        assert "On GitHub." in user.screen
        assert "1 done, 1 left" in await user.press("u")
        assert folder.read("b_en.md") == "On github.\n"


@piloted
async def test_after_a_save_the_text_stays_and_j_goes_to_the_next_finding(folder):
    pages = {
        "a_en.md": "On github " + "and so on " * 30 + "and on\nfor ever.\n",
        "b_en.md": "In github.\n",
        "c_en.md": "By github.\n",
    }
    async with reviewing(folder, pages, size=(80, 24)) as user:
        screen = await user.press("e", "ctrl+k", *["backspace"] * 6, *"GitHub", "ctrl+s")
        assert folder.read("a_en.md") == "On GitHub\nfor ever.\n"
        assert "On GitHub for ever." in screen
        assert "there is no finding here" in await user.press("a")
        assert "In github." in await user.press("j")


@piloted
async def test_translations_are_counted_in_the_whole_project_and_added_without_typing(folder):
    entries = [
        ("Empty the queue.", "清空队列。"),
        ("The queue is full.", "队列满了。"),
        ("Create a queue first.", "先创建队列。"),
        ("The queue has a name.", "伫列有名称。"),
        ("Delete the queue.", "删除伫列。"),
    ]
    entries += [(f"Each job has {n} steps.", f"每个作业有 {n} 步。") for n in range(40)]
    folder.catalogue(*entries).write({"docs/a_en.md": "A queue.\n", "glossary.toml": "version = 1\n"})
    async with reviewing(folder, {}, paths=["docs"]) as user:
        await user.press("c", *"queue")
        assert "队列 3   伫列 2" in await user.wait_for("队列 3")
        assert "清空" not in await user.press("tab", "tab")
        await user.press("tab", "tab", "ctrl+g", "enter")
        assert 'en = "queue"\nzh = "队列"' in folder.read("glossary.toml")


@piloted
async def test_a_suggested_term_is_accepted_with_one_key(folder, monkeypatch):
    from reviewer.model.findings import Conflict, Variant
    from reviewer.session.questions import Pending

    variants = tuple(Variant(zh, 3, (), ("the queue", f"该{zh}")) for zh in ("队列", "伫列"))
    async with reviewing(folder) as user:
        monkeypatch.setattr(
            user.session.questions, "ask", lambda _: Pending([Conflict("term", "queue", "zh", variants)])
        )
        await user.press("G")
        await user.wait_for("2 伫列 3")
        assert "✓ queue" in await user.press("2")
        assert 'en = "queue"\nzh = "伫列"\navoid.zh = ["队列"]' in folder.read("glossary.toml")
