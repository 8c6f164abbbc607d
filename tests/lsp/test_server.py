"""`reviewer lsp` in a process of its own, with a client that checks its answers against the protocol."""

import pytest

from tests.conftest import PO_HEADER
from tests.lsp.client import editing
from tests.tui.pilot import piloted

EN = "# Queues\n\nEach queue holds 16 jobs.\n\nIt runs on Kubernetes.\n"
ZH = "# 队列\n\n每个队列容纳 16 个作业。\n\n它在 Kubernetes 上运行。\n"
PAIR = {"en/a.md": EN, "zh/a.md": ZH}
GLOSSARY = {"glossary.toml": '[[term]]\nen = "queue"\nzh = "队列"\n'}


@piloted
async def test_a_wrong_number_shows_on_both_sides_as_it_is_typed(folder):
    async with editing(folder, PAIR) as editor:
        editor.type("zh/a.md")
        await editor.sees("zh/a.md")
        editor.type("zh/a.md", ZH.replace("16", "18"))
        (shown,) = await editor.sees("zh/a.md", "drift/number 18")
        other = shown.related_information[0].location
        assert editor.words(editor.name(other.uri), other.range) == "Each queue holds 16 jobs."
        editor.type("en/a.md")
        await editor.sees("en/a.md", "drift/number 16")
        editor.close("zh/a.md")  # without saving
        await editor.sees("en/a.md")
        await editor.sees("zh/a.md")
    assert folder.read("zh/a.md") == ZH


@pytest.mark.parametrize("like", ["visual-studio-code", "neovim@v0.6.1"])
@piloted
async def test_fixes_are_exact_with_emoji_crlf_and_line_separators(folder, like):
    text = "\ufeff😀 On github.\r\n\r\nA\u2028b 😀😀 on kubernetes. Ask github for a prediction.\r\n"
    settings = {"reviewer.toml": 'packs = ["names", "machine-learning"]\n'}
    async with editing(folder, {"a.md": text, **settings}, "--select", "glossary", like=like) as editor:
        editor.type("a.md")
        names = ["glossary/case kubernetes", "glossary/case github", "glossary/avoid prediction"]
        await editor.sees("a.md", "glossary/case github", *names)
        await editor.choose("a.md", "github", "Fix: ")
        assert editor.texts["a.md"] == text.replace("github", "GitHub", 1)
        await editor.sees("a.md", *names)
        assert "(unsafe)" in (await editor.actions("a.md", "prediction"))[0].title
        (fix_all,) = await editor.actions("a.md", "On", only=["source.fixAll"])
        await editor.run(fix_all)
        assert editor.texts["a.md"] == text.replace("github", "GitHub").replace("kub", "Kub")
    assert folder.read("a.md") == text


@piloted
async def test_a_choice_of_side_edits_a_file_that_is_not_open_and_a_stale_action_is_refused(folder):
    async with editing(folder, {**PAIR, "zh/a.md": ZH.replace("16", "18")}) as editor:
        editor.type("zh/a.md")
        stale = (await editor.actions("zh/a.md", "18"))[0]
        editor.type("zh/a.md", typed := "\n" + editor.texts["zh/a.md"])
        await editor.run(stale)
        assert editor.texts["zh/a.md"] == typed
        assert "changed" in editor.client.messages[-1].message
        await editor.choose("zh/a.md", "18", "The Chinese is right: 16 → 18")
        assert (editor.texts["en/a.md"], folder.read("en/a.md")) == (EN.replace("16", "18"), EN)
        await editor.sees("zh/a.md")


@piloted
async def test_a_dismissal_and_a_term_hold_for_the_command_too(folder):
    async with editing(folder, {**PAIR, "zh/a.md": ZH.replace("16", "18")}) as editor:
        editor.type("zh/a.md")
        editor.type("en/a.md")
        await editor.choose("en/a.md", "16", "Dismiss: ")
        await editor.sees("zh/a.md")
        assert folder.found() == []
        await editor.choose("en/a.md", "queue", "Add a term")
        await editor.choose("zh/a.md", "队列", 'Add the term "queue" = "队列"')
        editor.type("zh/a.md", ZH.replace("# 队列", "# 排队"))
        await editor.sees("zh/a.md", "glossary/pair 排队")
    assert 'zh = "队列"' in folder.read("glossary.toml")


@piloted
async def test_hover_definition_and_completion_come_from_the_other_language(folder):
    async with editing(folder, PAIR | GLOSSARY) as editor:
        editor.type("zh/a.md")
        shown = (await editor.ask("hover", "zh/a.md", "容纳")).contents.value
        assert shown == "English  en/a.md:3\n\nEach queue holds 16 jobs.\n\nqueue = 队列"
        target = await editor.ask("definition", "zh/a.md", "容纳")
        assert editor.words(editor.name(target.uri), target.range) == "Each queue holds 16 jobs."
        for typed in ("每个", "每个队", "每个que"):
            editor.type("zh/a.md", ZH.replace("每个队列容纳 16 个作业。", typed))
            (item,) = (await editor.ask("completion", "zh/a.md", typed)).items
            assert (item.label, editor.words("zh/a.md", item.text_edit.range)) == ("队列", typed[2:])


@piloted
async def test_a_catalogue_in_a_legacy_charset_is_checked_and_completed(folder):
    entries = 'msgid "Wait 5 days."\nmsgstr "等 6 天。"\n\nmsgid "Empty the queue."\nmsgstr ""\n'
    text = PO_HEADER.replace("UTF-8", "GBK") + entries
    async with editing(folder, {"zh_CN.po": text.encode("gbk"), **GLOSSARY}) as editor:
        editor.type("zh_CN.po", text)
        await editor.sees("zh_CN.po", "drift/number 6")
        offered = await editor.ask("completion", "zh_CN.po", 'queue."\nmsgstr "')
        assert [item.label for item in offered.items] == ["队列"]


@piloted
async def test_a_sphinx_page_leads_to_its_catalogue_and_a_fix_keeps_it_translated(folder):
    page, po = "docs/index.rst", "docs/locale/zh_CN/LC_MESSAGES/index.po"
    entry = '#: ../../index.rst:1\nmsgid "It runs on kubernetes."\nmsgstr "它在 Kubernetes 上运行。"\n'
    async with editing(folder, {page: "It runs on kubernetes.\n", po: PO_HEADER + entry}) as editor:
        editor.type(page)
        assert "它在 Kubernetes 上运行。" in (await editor.ask("hover", page, "runs")).contents.value
        await editor.choose(page, "kubernetes", "Fix: ")
        assert editor.texts[po] == PO_HEADER + entry.replace("kub", "Kub")
        await editor.sees(page)


@piloted
async def test_it_follows_the_disk_the_settings_and_git(folder):
    folder.commit({"zh/a.md": ZH})
    async with editing(folder, {}) as editor:
        editor.type("zh/a.md")
        await editor.sees("zh/a.md")
        folder.write({"en/a.md": EN.replace("16", "18")})
        await editor.sees("zh/a.md", "drift/number 16")
        folder.write({"reviewer.toml": 'ignore = ["drift/number"]\n'})
        await editor.sees("zh/a.md")
        folder.commit(PAIR).write({"en/a.md": EN.replace("It runs", "It never runs")})
        await editor.sees("zh/a.md", "history/outdated 它在 Kubernetes 上运行。")
        folder.git("commit", "--all", "--amend", "--no-edit")
        await editor.sees("zh/a.md")


@pytest.mark.parametrize(("name", "line"), [("reviewer.toml", "ignore = ["), ("glossary.toml", "[[term")])
@piloted
async def test_a_broken_file_of_the_project_is_said_once_at_its_line(folder, name, line):
    async with editing(folder, {**PAIR, name: line}) as editor:
        editor.type("zh/a.md", ZH.replace("16", "18"))
        await editor.sees(name, f"None {line}")
        assert await editor.ask("hover", "zh/a.md", "容纳") is None
        folder.write({name: ""})
        await editor.sees("zh/a.md", "drift/number 18")
        await editor.sees(name)
        assert [name in each.message for each in editor.client.messages] == [True]


@piloted
async def test_new_half_typed_and_foreign_files(folder):
    async with editing(folder, {**PAIR, "en/new.md": EN}, "--language", "zh") as editor:
        editor.type("zh/new.md", ZH.replace("16", "18"))  # it is not on disk yet
        (shown,) = await editor.sees("zh/new.md", "drift/number 18")
        assert "英文" in shown.message
        editor.type("zh_CN.po", PO_HEADER + 'msgid "Tea"\nmsgstr "茶\n')
        await editor.sees("zh_CN.po", 'None msgstr "茶')
        editor.type("tool.py", "on kubernetes\n")
        await editor.sees("tool.py")
        assert await editor.actions("tool.py", "kubernetes") == ()
        assert editor.client.messages == []


@piloted
async def test_string_files_are_checked_fixed_and_completed(folder):
    en, zh = "locales/en.json", "locales/zh-CN.json"
    english = '{"a": "Wait 5 days.", "b": "Empty the queue on GitHub."}'
    async with editing(folder, {en: english, zh: "{}", "package.json": "{}", **GLOSSARY}) as editor:
        editor.type(zh, '{"a": "等 6 天。", "b": "在 github 上清空队列。"}')
        await editor.sees(zh, "drift/number 6", "glossary/case github")
        for typed, shown in (("等", "Wait 5 days."), ("清空", "Empty the queue")):  # they share a line
            assert shown in (await editor.ask("hover", zh, typed)).contents.value
        await editor.choose(zh, "6", "The English is right")
        await editor.choose(zh, "github", "Fix: ")
        assert editor.texts[zh] == '{"a": "等 5 天。", "b": "在 GitHub 上清空队列。"}'
        editor.type(zh, '{"a": "等 5 天。", "b": ""}')
        offered = await editor.ask("completion", zh, '"b": "')
        assert [item.label for item in offered.items] == ["队列", "GitHub"]
        editor.type("package.json", '{"description": "It runs on github."}')
        await editor.sees("package.json")
