"""Repeated work is done once: the overview, batches, equal strings and new pages."""

import pytest

from reviewer.session.personal import state_folder
from tests.conftest import PO_HEADER
from tests.tui.pilot import piloted, reviewing

TYPOS = "".join(f"Step {number} runs on kubernetes.\n\n" for number in range(60))
ML = {"reviewer.toml": 'packs = ["names", "machine-learning"]\n'}
PAIR = {"en/a.md": "# Tea\n\nBoil the water.\n", "zh/a.md": "# 茶\n\n把水烧开。\n"}


def entries(*msgids):
    return PO_HEADER + "".join(f'#: index.rst:1\nmsgid "{msgid}"\nmsgstr ""\n\n' for msgid in msgids)


def pairs(names, en, zh):
    return {f"{side}/{name}.md": text for name in names for side, text in (("en", en), ("zh", zh))}


@piloted
async def test_a_large_project_opens_on_the_overview_and_one_key_makes_only_the_safe_fixes(folder):
    unsafe = "Run the prediction on the model.\n"
    pages = {"a.md": TYPOS, "b.md": "On github.\n\n" + unsafe, "CHANGELOG.md": "On github.\n", **ML}
    async with reviewing(folder, pages, size=(80, 24)) as user:
        screen = await user.wait_for("Overview")
        assert "61 safe  1 unsafe" in screen
        assert "in changelogs" in screen
        assert "Accept 61 fixes in 2 files" in await user.press("a")
        await user.press("enter")
        await user.wait_for("Fixed 61 of 61 findings")
        assert (folder.read("b.md"), folder.read("CHANGELOG.md")) == (
            "On GitHub.\n\n" + unsafe,
            "On github.\n",
        )
        await user.press("u")
        assert folder.read("a.md") == TYPOS
        await user.wait_for("61 safe  1 unsafe")  # the lines move until every page is checked again
        screen = await user.click("glossary/avoid")
        assert "filtered: glossary/avoid" in screen
        assert "fix?" in screen
        assert "unsafe fix" in screen


@piloted
async def test_safe_fixes_of_a_filter_leave_other_pages_and_unsafe_fixes_alone(folder):
    pages = {"a.md": "# Setup：basic\n\nOn github.\n", "b.md": "See [it](a.md#setupbasic) on github.\n"}
    async with reviewing(folder, pages) as user:
        await user.press("/", *"path:a.md", "enter", "S", "enter")
        await user.wait_for("Fixed 1 of 1 finding")
        assert (folder.read("a.md"), folder.read("b.md")) == ("# Setup：basic\n\nOn GitHub.\n", pages["b.md"])


@piloted
async def test_a_choice_of_side_is_repeated_for_the_same_problem(folder):
    pages = pairs("ab", "It takes 16 bytes.\n", "它占 4 个字节。\n") | pairs(
        "c", "Wait 9 days.\n", "等 3 天。\n"
    )
    async with reviewing(folder, pages) as user:
        assert "The English is right: change 2 values in 2 files" in await user.press("!")
        await user.press("enter")
        await user.wait_for("Fixed 2 of 2")
        assert [folder.read(f"zh/{name}.md") for name in "abc"] == ["它占 16 个字节。\n"] * 2 + [
            "等 3 天。\n"
        ]


@piloted
async def test_dismissing_a_habit_is_one_decision(folder):
    pages = pairs("abcde", "Call `start()` to begin.\n", "调用 `start()` 开始，见 https://example.org/a 。\n")
    async with reviewing(folder, pages) as user:
        assert "Dismiss 5 findings in 5 files, and the same habit on later pages" in await user.press("X")
        await user.press("enter")
        await user.wait_for("5 done, 0 left")
        assert folder.read("reviewer-decisions.jsonl").count("drift/url") == 1
        assert "0 done, 5 left" in await user.press("u")


@piloted
async def test_a_translation_fills_its_equals_and_code_is_copied_in_one_step(folder):
    files = {f"{name}/zh_CN.po": entries("Specifications", f"``{name}()``") for name in "abc"}
    async with reviewing(folder, files) as user:
        await user.press("e", *"规格")
        assert "Fill 2 places in 2 files" in await user.press("ctrl+s")
        await user.press("enter")
        await user.wait_for("3 done, 3 left")
        assert "Fill 3 places" in await user.press("C")
        await user.press("enter")
        await user.wait_for("6 done, 0 left")
        for name in "abc":
            expected = files[f"{name}/zh_CN.po"].replace('s"\nmsgstr ""', 's"\nmsgstr "规格"')
            assert folder.read(f"{name}/zh_CN.po") == expected.replace('msgstr ""', f'msgstr "``{name}()``"')


@piloted
async def test_equals_on_the_same_page_leave_the_queue_once_they_are_filled(folder):
    english = PAIR["en/a.md"] + "\nWarm each cup before you pour the tea.\n" * 2
    async with reviewing(folder, {**PAIR, "en/a.md": english}) as user:
        await user.press("e")
        await user.paste("倒茶之前先温杯。")
        assert "Fill 1 place" in await user.press("ctrl+s")
        await user.press("enter")
        await user.wait_for("0 left")
        assert folder.read("zh/a.md") == PAIR["zh/a.md"] + "\n倒茶之前先温杯。\n" * 2


@piloted
async def test_an_exact_match_is_filled_in(folder):
    async with reviewing(folder, {**PAIR, "zh_CN.po": entries("Boil the water.")}) as user:
        await user.press("e")
        await user.wait_for("100% 把水烧开。")
        await user.press("ctrl+s")
        assert 'msgstr "把水烧开。"' in folder.read("zh_CN.po")


@piloted
async def test_a_page_with_no_counterpart_is_translated_and_undone(folder):
    english = "# Cups\n\nWarm each cup before you pour the tea.\n\nDry it with a clean cloth afterwards.\n"
    async with reviewing(folder, {**PAIR, "en/cups.md": english}) as user:
        assert "Task 1 of 3" in await user.press("p", *"cups", "enter")
        screen = await user.press("e", *"茶杯", "ctrl+n")
        assert "茶杯" in screen  # the neighbour above
        await user.paste("倒茶之前先温杯。")
        await user.press("ctrl+n")
        await user.paste("之后用干净的布擦干。")
        await user.press("ctrl+s")
        assert folder.read("zh/cups.md") == "# 茶杯\n\n倒茶之前先温杯。\n\n之后用干净的布擦干。\n"
        assert "0 done, 3 left" in await user.press(*"uuu")
        assert (folder.read("en/cups.md"), (folder.root / "zh/cups.md").exists()) == (english, False)


@piloted
async def test_the_next_task_is_one_that_the_filter_shows(folder):
    async with reviewing(folder, {"zh_CN.po": entries("Green tea", "Coffee", "Black tea")}) as user:
        await user.press("/", *"任务 tea", "enter", "e", *"绿茶", "ctrl+n", *"红茶", "ctrl+n")
        assert 'Coffee"\nmsgstr ""\n\n#: index.rst:1\nmsgid "Black tea"\nmsgstr "红茶"' in folder.read(
            "zh_CN.po"
        )


@piloted
async def test_a_nested_list_is_removed_with_its_first_item(folder):
    kept = "# 茶\n\n把水烧开，等 3 分钟。\n"
    pages = {
        "en/a.md": "# Tea\n\nBoil the water, and wait 3 minutes.\n",
        "reviewer.toml": 'source = "en"\n',
    }
    pages["zh/a.md"] = kept + "\n- 先准备好下面这些常用的茶具\n  - 一把干净的茶壶\n  - 两只温过的茶杯\n"
    listed = "\n- First get these common tea things ready\n  - One clean teapot\n  - Two warmed teacups\n"
    folder.commit({**pages, "en/a.md": pages["en/a.md"] + listed}).commit(pages)
    async with reviewing(folder, pages) as user:
        assert "The blocks inside it go too" in await user.press("/", *"task", "enter", "e")
        await user.press("ctrl+s")
        assert folder.read("zh/a.md") == kept


@piloted
async def test_a_long_original_is_shown_whole_on_a_small_screen_and_chinese_wraps_anywhere(folder):
    source = "Pour the water over the leaves and wait. " * 24 + "THE END"
    async with reviewing(folder, {"zh_CN.po": entries(source)}, size=(80, 24)) as user:
        await user.press("e")
        screen = await user.paste("用 A " + "水" * 50)
        assert "THE END" in screen
        assert "用 A 水水水" in screen


@piloted
async def test_a_draft_outlives_its_session_until_it_is_discarded(folder):
    files = {"zh_CN.po": entries("Green tea")}
    async with reviewing(folder, files) as user:
        await user.press("e", *"绿茶")
    async with reviewing(folder, files) as user:
        screen = await user.press("e")
        assert "绿茶" in screen
        assert "draft that you did not save" in screen
        await user.press("escape", "escape")
    assert list(state_folder("drafts").glob("*/*")) == []


@piloted
async def test_long_removed_text_is_unread_until_it_is_opened(folder):
    gone = "".join(f"\nStep {number} is not needed.\n" for number in range(6))
    folder.commit({**PAIR, "en/a.md": PAIR["en/a.md"] + gone})
    async with reviewing(folder, PAIR, since="HEAD") as user:
        assert " 0% read" in await user.press("]", "v")
        assert "Step 5 is not needed." in await user.press("R")
        assert "100% read" in await user.press("escape")


@piloted
async def test_a_rewritten_passage_is_shown_as_old_and_new(folder):
    entry = '#, fuzzy\n#| msgid "Boil the water in a kettle."\n'
    entry += 'msgid "Heat some milk on a stove."\nmsgstr "烧水。"\n'
    async with reviewing(folder, {"zh_CN.po": PO_HEADER + entry}) as user:
        screen = await user.press("end", "e")
        assert "old: Boil the water in a kettle." in screen
        assert "new: Heat some milk on a stove." in screen


@piloted
async def test_ctrl_s_saves_the_glossarys_form(folder):
    async with reviewing(folder, pairs("a", "It takes 16 bytes.\n", "它占 4 个字节。\n")) as user:
        await user.press("g", "ctrl+u", *"byte", "tab", *"字节", "ctrl+s")
        assert "字节" in folder.read("glossary.toml")


@pytest.mark.parametrize("keys", [["a"], ["S", "enter"]])
@piloted
async def test_a_fix_to_a_sphinx_page_renames_its_msgid_and_one_undo_takes_both_back(folder, keys):
    page, po = "docs/index.rst", "docs/locale/zh_CN/LC_MESSAGES/index.po"
    entry = '#: ../../index.rst:1\nmsgid "It runs on kubernetes."\nmsgstr "它在 Kubernetes 上运行。"\n'
    files = {page: "It runs on kubernetes.\n", po: PO_HEADER + entry}
    async with reviewing(folder, files) as user:
        await user.press(*keys)
        await user.wait_for("Fixed")
        user.session.live.finish()
        assert user.session.queue.total == 0
        for name, text in files.items():
            assert folder.read(name) == text.replace("kubernetes", "Kubernetes")
        await user.press("u")
        assert {name: folder.read(name) for name in files} == files


@pytest.mark.parametrize(("key", "winner", "fixes"), [("1", "快速开始", 1), ("2", "快速入门", 6)])
@piloted
async def test_one_key_chooses_a_wording_writes_the_term_and_offers_the_fixes(folder, key, winner, fixes):
    pages = pairs("abcdef", "# Quick start\n", "# 快速开始\n") | pairs("g", "# Quick start\n", "# 快速入门\n")
    async with reviewing(folder, pages) as user:
        assert '2 use "快速入门" everywhere' in user.screen
        await user.press(key)
        await user.wait_for(f"Accept {fixes} fix")
        await user.press("enter")
        await user.wait_for(f"Fixed {fixes} of {fixes}")
        assert {folder.read(f"zh/{name}.md") for name in "abcdefg"} == {f"# {winner}\n"}
        assert (f'zh = "{winner}"' in folder.read("glossary.toml"), folder.found()) == (True, [])
        await user.press("u", "u")
        user.session.live.finish()
        assert [item.finding.rule for item in user.session.queue] == ["glossary/inconsistent"]
        assert {name: folder.read(name) for name in pages} == pages


@piloted
async def test_a_sphinx_page_with_no_catalogue_gets_one_and_undo_removes_it(folder):
    po = "docs/locale/zh_CN/LC_MESSAGES/{}.po"
    entry = '#: ../../index.rst:1\nmsgid "Tea"\nmsgstr "茶"\n'
    files = {"docs/index.rst": "Tea\n===\n", po.format("index"): PO_HEADER + entry}
    async with reviewing(folder, {**files, "docs/cups.rst": "Cups\n====\n\nWarm cups\n\nDry cups\n"}) as user:
        await user.press("p", *"cups", "enter")
        assert "2 tasks left" in await user.press("e", *"茶杯", "ctrl+n")
        await user.press(*"温杯", "ctrl+n", *"擦干杯子", "ctrl+s")
        assert (folder.read(po.format("cups")).count("杯"), folder.found()) == (3, [])
        assert "0 done, 3 left" in await user.press(*"uuu")
        assert not (folder.root / po.format("cups")).exists()


@piloted
async def test_string_files_are_fixed_and_translated(folder):
    english = '{\n  "pull": "Pull from github",\n  "save": "Save {name}"\n}\n'
    files = {"locales/en.json": english, "locales/zh-CN.json": '{\n  "pull": "从 GitHub 拉取"\n}\n'}
    async with reviewing(folder, files) as user:
        await user.press("S", "enter")
        await user.wait_for("Fixed 1 of 1")
        await user.press("end", "e")
        await user.paste("保存 {name}")
        assert "2 done, 0 left" in await user.press("ctrl+s")
        assert folder.read("locales/en.json") == english.replace("github", "GitHub")
        assert (
            folder.read("locales/zh-CN.json")
            == '{\n  "pull": "从 GitHub 拉取",\n  "save": "保存 {name}"\n}\n'
        )
        await user.press("r", "home", "e", "end", *"代码", "ctrl+s")
        assert '"从 GitHub 拉取代码"' in folder.read("locales/zh-CN.json")
        assert "only the links between a page" in await user.press("l")


@piloted
async def test_a_new_page_keeps_its_tasks_until_each_is_answered(folder):
    english = "# Cups\n\nWarm each cup before you pour the tea.\n\n## Native Support\n\n## Earl Grey\n"
    async with reviewing(folder, {**PAIR, "en/cups.md": english}) as user:
        await user.press("p", *"cups", "enter", "e", *"茶杯", "ctrl+n")
        await user.paste("倒茶之前先把每个杯子温一下。")
        await user.press("ctrl+s")
        user.session.live.finish()
        assert [item.task.text for item in user.session.queue] == ["Native Support", "Earl Grey"]
        await user.press("end", "e", "ctrl+o", "ctrl+s")
        assert [item.task.text for item in user.session.queue] == ["Native Support"]
