"""Tasks in the queue, and answering them."""

from reviewer.llm.server import Server
from tests.conftest import PO_HEADER
from tests.llm.conftest import isolated, model  # noqa: F401 - fixtures
from tests.tui.pilot import piloted, reviewing

CATALOGUE = PO_HEADER + (
    'msgid "Put the item into the queue."\nmsgstr "把条目放入队列。"\n\n'
    'msgid "Put the job into the queue."\nmsgstr ""\n\n'
    '#, fuzzy\n#| msgid "Wait 5 seconds."\nmsgid "Wait 9 seconds."\nmsgstr "等待 5 秒。"\n\n'
    'msgid "Call %(name)s."\nmsgstr ""\n\n'
    'msgid "On GitHub"\nmsgstr "在 Github 上"\n'
)
GLOSSARY = 'version = 1\n[[term]]\nen = "queue"\nzh = "队列"\n'
TABLE = "| {} | {} |\n|---|---|\n| `host` | {} |\n{}| `path` | {} |\n"
EN = "# Proxy\n\nIt forwards each request.\n\nA failed request is never sent again.\n\n## Options\n\n"
EN += TABLE.format("Name", "Use", "The address.", "| `port` | The port to connect to. |\n", "The prefix.")
ZH = "# 代理\n\n它会转发每个请求。\n\n## 选项\n\n" + TABLE.format("名称", "用途", "地址。", "", "前缀。")


@piloted
async def test_a_catalogue_is_translated_in_one_go(folder):
    async with reviewing(folder, {"zh_CN.po": CATALOGUE, "glossary.toml": GLOSSARY}, size=(80, 24)) as user:
        assert [item.finding.rule for item in user.session.queue] == [
            *("glossary/case", "history/outdated", "todo/translate", "todo/update", "todo/translate")
        ]
        assert "□ 3 " in (await user.press("p")).partition("zh_CN.po")[2]
        assert "queue = 队列" in await user.press("escape", "j", "j", "e")
        await user.wait_for("% 把条目放入队列。")
        screen = await user.press("ctrl+t", "home", "right", "delete", "delete", *"作业", "ctrl+n")
        assert "Wait 5 9 seconds." in screen  # the old number is struck out
        assert "English says 9" in await user.press("ctrl+n")
        await user.press("left", "left", "left", "backspace", "9", "ctrl+n", "ctrl+o", "home")
        screen = await user.press(*["delete"] * 4, *"调用", "end", "backspace", "ctrl+n")
        assert "3 done, 1 left" in screen  # the finding that went with a task is not counted beside it
        assert "调用 %(name)s" in screen
        assert folder.read("zh_CN.po") == (
            CATALOGUE.replace('queue."\nmsgstr ""', 'queue."\nmsgstr "把作业放入队列。"')
            .replace('#, fuzzy\n#| msgid "Wait 5 seconds."\n', "")
            .replace("等待 5", "等待 9")
            .replace('s."\nmsgstr ""', 's."\nmsgstr "调用 %(name)s"')
        )
        assert "0 done" in await user.press(*"uuu")
        assert folder.read("zh_CN.po") == CATALOGUE


@piloted
async def test_an_objection_can_be_overruled_and_an_empty_task_is_skipped(folder):
    async with reviewing(folder, {"zh_CN.po": CATALOGUE}) as user:
        assert "cannot be dismissed" in await user.press("j", "j", "d")
        assert "fuzzy" in await user.press("e", "ctrl+n")
        assert folder.read("zh_CN.po") == CATALOGUE
        await user.press("ctrl+n", "ctrl+n")
        assert "fuzzy" not in folder.read("zh_CN.po")


@piloted
async def test_a_missing_paragraph_and_a_missing_row_are_added(folder):
    async with reviewing(folder, {"a_en.md": EN, "a_cn.md": ZH}, size=(80, 24)) as user:
        assert "e translate" in user.screen
        await user.press("e")
        await user.paste("代理不会重发失败的请求。\n\n# 标题")
        assert "blank line" in await user.press("ctrl+n", "ctrl+n")
        await user.press(*["backspace"] * 6, "ctrl+n")
        await user.paste("`port` | 要连接的端口。")
        assert "0 left" in await user.press("ctrl+s")
        added = ZH.replace("## 选项", "代理不会重发失败的请求。\n\n## 选项")
        assert folder.read("a_cn.md") == added.replace("| `path`", "| `port` | 要连接的端口。 |\n| `path`")
        assert folder.read("a_en.md") == EN


@piloted
async def test_dismissing_a_gap_takes_its_task_away(folder):
    async with reviewing(folder, {"a_en.md": EN, "a_cn.md": ZH}) as user:
        assert "□ 2" in user.screen
        await user.press("d")
        await user.wait_for("□ 1")
        await user.press("u")
        await user.wait_for("□ 2")


@piloted
async def test_outdated_text_shows_how_its_original_changed(folder):
    folder.commit({"a_en.md": "The cache keeps 5 pages.\n", "a_cn.md": "缓存会保留 5 个页面。\n"})
    folder.commit({"a_en.md": "The cache keeps 8 pages.\n"})
    async with reviewing(folder, {}) as user:
        assert "The cache keeps 5 8 pages." in await user.press("/", *"task", "enter", "e")
        await user.press(*["left"] * 5, "backspace", "8", "ctrl+s")
        assert folder.read("a_cn.md") == "缓存会保留 8 个页面。\n"


@piloted
async def test_an_answer_to_text_that_has_changed_is_kept_but_not_written(folder):
    async with reviewing(folder, {"zh_CN.po": CATALOGUE}) as user:
        await user.press("j", "j", "e", *"作业")
        folder.write({"zh_CN.po": (changed := CATALOGUE.replace("the job", "a job"))})
        screen = await user.press("ctrl+s")
        assert "has changed on disk" in screen
        assert ("作业" in screen, folder.read("zh_CN.po")) == (True, changed)


@piloted
async def test_the_model_drafts_and_a_person_saves(folder, model):  # noqa: F811
    model.translations["Put the job into the queue."] = "将作业放入队列。"
    options = {
        "model": Server("scripted", model.url, limit=10_000, jobs=1, timeout=30),
        "ignore": ["meaning/model"],
    }
    async with reviewing(folder, {"zh_CN.po": CATALOGUE}, **options) as user:
        await user.press("j", "j", "e", "ctrl+g")
        await user.wait_for("model 将作业放入队列。")
        assert folder.read("zh_CN.po") == CATALOGUE
        await user.press("ctrl+n", "ctrl+g")
        assert 'msgstr "将作业放入队列。"' in folder.read("zh_CN.po")
        await user.wait_for("refused")


@piloted
async def test_a_left_over_paragraph_is_removed_from_a_file_as_windows_saves_it(folder):
    kept = "\ufeff# 代理\r\n\r\n它会转发每个请求。\r\n\r\n## 选项\r\n"
    pages = {
        "reviewer.toml": 'source = "en"\n',
        "a_en.md": "# Proxy\n\nIt forwards each request.\n\n## Options\n",
        "a_cn.md": kept + "\r\n旧版本还支持通过配置文件设置重试的次数。\r\n",
    }
    dropped = "\nOlder versions can also set the number of retries in a settings file.\n"
    folder.commit({**pages, "a_en.md": pages["a_en.md"] + dropped}).commit(pages)
    async with reviewing(folder, pages) as user:
        assert "Saving removes this" in await user.press("e")
        assert "0 left" in await user.press("ctrl+s")
        assert folder.read("a_cn.md") == kept


@piloted
async def test_a_branch_has_only_its_own_tasks(folder):
    folder.commit({"zh_CN.po": CATALOGUE})
    async with reviewing(
        folder, {"zh_CN.po": CATALOGUE + '\nmsgid "New."\nmsgstr ""\n'}, since="HEAD"
    ) as user:
        assert [item.finding.message for item in user.session.queue] == ["New."]
