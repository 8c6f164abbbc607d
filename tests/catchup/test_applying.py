import json
import subprocess

import polib
import pytest
from translate.storage import po, xliff

from tests.conftest import PO_HEADER

A, B, C = "Open the `valve` first.", "Wait for 30 seconds.", "Close the `lid` last."
X, Y, Z = "先打开 `valve`。", "等待 30 秒。", "最后关上 `lid`。"


@pytest.fixture
def project(folder):
    return folder.commit({"en/a.md": f"{A}\n\n- {B}\n- {C}\n", "zh/a.md": f"{X}\n"})


def with_code_that_the_english_lost(project, zh):
    today = project.read("en/a.md")
    project.commit({"en/a.md": f"{A}\n\n```\nold\n```\n", "zh/a.md": f"{zh}\n\n```\nold\n```\n"})
    project.commit({"en/a.md": today})


@pytest.mark.parametrize(
    ("answer", "reason", "forced"),
    [
        ("等待 50 秒。", "drift/number", True),
        ("等待 `30 秒。", "markup/inline", True),
        ("等待 30 秒，再打开 Github。", "glossary/case", True),
        ("等待 30 秒。\n\n<script>x</script>", "blank line", False),
        ("等待 30 秒。\n# 标题", "structure", False),
        ("等待 30 秒。\x1b[2J", "U+001B", False),
        (" ", "empty", False),
    ],
)
def test_a_bad_answer_is_refused_and_the_rest_are_written(project, translator, answer, reason, forced):
    (refusal,) = translator.translate({B: answer, C: Z})
    assert reason in refusal
    assert project.read("zh/a.md") == f"{X}\n\n- {Z}\n"
    assert (translator.translate({B: answer}, force=True) == []) == forced
    assert project.read("zh/a.md") == (f"{X}\n\n- {answer}\n- {Z}\n" if forced else f"{X}\n\n- {Z}\n")


def test_applying_twice_changes_nothing(project, translator):
    with_code_that_the_english_lost(project, X)
    tasks = translator.answered({B: Y, C: Z, "old": ""}, to="zh")
    assert len(translator.apply(tasks).written) == 3
    again = translator.apply(tasks)
    assert (again.rewrites, again.refused, len(again.unchanged)) == ([], [], 3)
    assert project.read("zh/a.md") == f"{X}\n\n- {Y}\n- {Z}\n"


def test_an_answer_to_a_changed_text_is_refused(project, translator):
    tasks = translator.answered({B: Y, C: Z})
    project.write({"en/a.md": f"{A}\n\n- {B} Then look.\n- {C}\n"})
    ((answer, reason),) = translator.apply(tasks).refused
    assert (answer.translation, "have changed" in reason) == (Y, True)


@pytest.mark.parametrize("path", ["../outside.md", "README.md", ".git/config", "zh/b.md", "", "zh/\0.md"])
def test_an_order_cannot_name_its_own_path(project, translator, path):
    project.commit({"README.md": "Hello.\n"})
    tasks = [{**task, "path": path} for task in translator.answered({B: Y})]
    assert len(translator.apply(tasks).refused) == 1
    assert project.git("status", "--porcelain") == ""
    assert not (project.root.parent / "outside.md").exists()


def test_code_waits_for_the_heading_of_its_section(folder, translator):
    folder.write({"en/a.md": f"{A}\n\n## Running\n\n```\npump\n```\n", "zh/a.md": f"{X}\n"})
    assert (len(translator.apply(translator.tasks()).waiting), folder.read("zh/a.md")) == (1, f"{X}\n")


def test_a_dismissal_outlives_an_update_of_its_block(folder, translator):
    folder.write({"en/a.md": "On GitHub, wait 30 seconds.\n", "zh/a.md": "在 Github 上等待 50 秒。\n"})
    folder.run("baseline", "--select", "glossary")
    assert translator.translate({"On GitHub, wait 30 seconds.": "在 Github 上等待 30 秒。"}) == []
    assert folder.found() == []


def test_empty_and_fuzzy_entries_are_filled_in_place(folder, translator, needs):
    long = "Wait until the pump has stopped.\n"
    entries = (
        '#, fuzzy, python-format\n#| msgid "Open %s"\nmsgid "Close %s"\nmsgstr "打开 %s"\n\n'
        'msgid "One lid"\nmsgid_plural "Some lids"\nmsgstr[0] ""\n\n'
        f'# Keep  this.\nmsgid {json.dumps(long)}\nmsgstr ""\n'
    )
    folder.write({"zh_CN.po": (PO_HEADER + entries).replace("\n", "\r\n")})
    assert translator.tasks()[0]["change"] == "[-Open-]{+Close+} %s"
    assert translator.translate({"Close %s": "关闭 %s", "Some lids": "“盖子”", long: "请等待" * 14}) == []
    assert folder.read("zh_CN.po").replace("\r\n", "\n") == PO_HEADER + (
        '#, python-format\nmsgid "Close %s"\nmsgstr "关闭 %s"\n\n'
        'msgid "One lid"\nmsgid_plural "Some lids"\nmsgstr[0] "“盖子”"\n\n'
        f'# Keep  this.\nmsgid {json.dumps(long)}\nmsgstr ""\n"{"请等待" * 12}请等"\n"待请等待\\n"\n'
    )
    subprocess.run(
        [needs("msgfmt"), "--check-format", "-o", "-", "zh_CN.po"], check=True, capture_output=True
    )


@pytest.mark.parametrize("kind", ["po", "xliff"])
def test_an_order_comes_back_from_a_translation_tool(project, needs, kind):
    with_code_that_the_english_lost(project, X.replace("valve", "valves"))
    order = project.run("todo", "--to", "zh", "--format", kind).stdout.encode()
    store = (po.pofile if kind == "po" else xliff.xlifffile).parsestring(order)
    units = {unit.source: unit for unit in store.units if not unit.isheader()}
    assert sorted(units) == sorted([A, B, C, "old"])
    assert units[A].isfuzzy()
    for source, target in ((B, Y), ("old", "[remove]")):
        units[source].target = target
        units[source].markfuzzy(False)
    project.write({f"../order.{kind}": bytes(store)})
    if kind == "po":
        subprocess.run([needs("msgfmt"), "-c", "-o", "-", "../order.po"], check=True, capture_output=True)
    done = project.run("apply", f"../order.{kind}")
    assert (done.returncode, done.stdout) == (0, "Wrote 2 answers to 1 file.\n")
    assert project.read("zh/a.md") == f"{X.replace('valve', 'valves')}\n\n- {Y}\n"


def test_the_command_reads_standard_input_and_prints_a_patch_that_git_takes(project, translator):
    project.commit({"en/b.md": f"{B}\n"})
    order = json.dumps(
        {"version": 1, "tasks": translator.answered({B: Y, C: "关上 `lids`。"}, new_pages=True)}
    )
    done = project.run("apply", "-", "--diff", input="\ufeff" + order)
    assert (done.returncode, project.git("status", "--porcelain")) == (1, "")
    assert "refused: en/a.md:4: " in done.stderr
    subprocess.run(["git", "apply"], input=done.stdout.encode(), check=True)
    assert (project.read("zh/a.md"), project.read("zh/b.md")) == (f"{X}\n\n- {Y}\n", f"{Y}\n")


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ('{"version": 1,\n "tasks": [', "order:2: not valid JSON"),
        ('{"version": 2, "tasks": []}', "version 2 is not known"),
        ('{"version": 1, "findings": []}', "not a work order"),
        ('{"version": 1, "tasks": [{"id": 3}]}', "damaged: Expected `str`, got `int` - at `$.tasks[0].id`"),
        ("[" * 100_000, "damaged"),
        (PO_HEADER + 'msgid "a"\nmsgstr "b"\n', "not a work order"),
        ('<xliff><file><body><trans-unit id="1"/></body></file></xliff>', "not a work order"),
        ('<!DOCTYPE x [<!ENTITY a "b">]><xliff/>', "declares XML entities"),
        (b"{\xff", "not valid UTF-8"),
        ("", "not a work order"),
    ],
    ids=range(10),
)
def test_a_damaged_or_foreign_order_gets_a_clear_error(project, order, message):
    done = project.write({"order": order}).run("apply", "order")
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_a_block_that_shares_a_line_with_another_is_refused(folder, translator):
    folder.write({"en/a.md": f"{A}\n\n<p>{C}</p><ul><li>{B}</li></ul>\n", "zh/a.md": f"{X}\n\n<p>{Z}</p>\n"})
    assert translator.translate({B: Y}, to="zh") == [
        "it shares a line with the block before it; add it in an editor"
    ]


def test_entries_that_share_lines_lose_only_their_own_flags(folder, translator):
    folder.write(
        {
            "zh_CN.po": PO_HEADER
            + 'msgid "Yes" msgstr "是" #,fuzzy\nmsgid "Open" msgstr "关" msgid "New" msgstr ""\n'
        }
    )
    assert translator.translate({"Open": "开", "New": "新建"}) == []
    assert (
        folder.read("zh_CN.po")
        == PO_HEADER + 'msgid "Yes" msgstr "是"\nmsgid "Open" msgstr "开" msgid "New" msgstr "新建"\n'
    )


def test_an_order_for_traditional_chinese_says_so(folder):
    folder.write({"en/a.md": f"{A}\n\n- {B}\n", "zh-hant/a.md": "先打開 `valve`。\n"})
    assert 'target-language="zh-TW"' in folder.run("todo", "--format", "xliff").stdout


def test_an_answer_stays_with_its_context_when_entries_change_places(folder, translator):
    door, file = (f'msgctxt "{name}"\nmsgid "Open"\nmsgstr ""\n\n' for name in ("door", "file"))
    folder.write({"zh_CN.po": PO_HEADER + door + file})
    first, _ = translator.answered({"Open": "开门"})
    folder.write({"zh_CN.po": PO_HEADER + file + door})
    assert translator.apply([first]).refused == []
    assert folder.read("zh_CN.po") == PO_HEADER + file + door.replace('""', '"开门"')


def test_a_blank_msgid_is_no_task(folder, translator):
    folder.write({"zh_CN.po": PO_HEADER + 'msgid " "\nmsgstr ""\n'})
    assert translator.tasks() == []


def test_a_flag_on_the_first_line_leaves_no_blank_line(folder, translator):
    folder.write({"zh_CN.po": f'#, fuzzy\nmsgid "{B}"\nmsgstr "等待。"'})
    assert translator.translate({B: Y}) == []
    assert folder.read("zh_CN.po") == f'msgid "{B}"\nmsgstr "{Y}"'


@pytest.mark.parametrize("declared", ["UTF-8", "UTF-16"])
def test_an_xliff_order_may_be_saved_as_utf16(project, declared):
    order = project.run("todo", "--format", "xliff").stdout.replace("UTF-8", declared)
    order = order.replace('<target state="needs-translation" />', f"<target>{Y}</target>", 1)
    project.write({"../order.xlf": order.encode("utf-16")})
    assert project.run("apply", "../order.xlf").stderr == ""
    assert project.read("zh/a.md") == f"{X}\n\n- {Y}\n"


def test_broken_markup_refuses_an_answer_even_where_it_is_only_a_warning(folder, translator):
    folder.write({"reviewer.toml": '[severity]\nmarkup = "warning"\n'}).catalogue(
        ("Press **Start** now.", "")
    )
    (reason,) = translator.translate({"Press **Start** now.": "现在按**开始**键。"})
    assert reason.endswith("(markup/inline)")


def test_json_says_what_became_of_each_answer(folder):
    folder.catalogue(("Wait 5 seconds.", ""), ("Open it.", ""), ("Close it.", ""), ("Lock it.", ""))
    order = polib.pofile(folder.run("todo", "--format", "po").stdout)
    texts = [
        "等待 6 秒。",
        "打开它。",
        "关闭它。",
        "#-#-#-#-#  a.po  #-#-#-#-#\n锁上。\n#-#-#-#-#  b.po  #-#-#-#-#\n上锁。",
    ]
    for entry, text in zip(order, texts, strict=True):
        entry.msgstr = text
    order[2].flags.append("fuzzy")
    assert "1 answer passed over as fuzzy" in folder.run("apply", "-", "--diff", input=str(order)).stderr
    done = folder.run(
        "apply", "-", "--force", "--format", "json", input=str(order).replace("等待 6 秒。", "")
    )
    outcomes = {each["id"]: (each["outcome"], each["reason"]) for each in json.loads(done.stdout)["answers"]}
    assert [outcomes.get(entry.msgctxt) for entry in order] == [
        None,
        ("written", None),
        ("unfinished", None),
        ("refused", "the answer holds msgcat's conflict markers; keep one of its translations"),
    ]
    assert (done.returncode, "#-#" in folder.read("zh_CN.po")) == (1, False)


@pytest.mark.parametrize(("en", "zh"), [("{}_en.md", "{}_cn.md"), ("docs/{}.md", "docs/zh/{}.md")])
@pytest.mark.parametrize("through", ["{}", "/{}"])
def test_new_pages_that_are_written_together_link_to_each_other(folder, translator, en, zh, through):
    def target(pattern, name):
        return through.format(
            pattern.format(name) if through == "/{}" else pattern.format(name).rpartition("/")[2]
        )

    folder.commit({en.format("index"): "# Home\n", zh.format("index"): "# 首页\n"})
    folder.write({en.format("a"): f"See [cups]({target(en, 'b')}).\n", en.format("b"): "Cups hold tea.\n"})
    answers = {
        f"See [cups]({target(en, 'b')}).": f"参见[茶杯]({target(en, 'b')})。",
        "Cups hold tea.": "茶杯用来盛茶。",
    }
    assert translator.translate(answers, new_pages=True) == []
    assert folder.read(zh.format("a")) == f"参见[茶杯]({target(zh, 'b')})。\n"


def group(*tools, enclosed=None):
    blocks = "".join(f"```sh [{tool}]\n{tool} add kettle-with-a-long-name\n```\n\n" for tool in tools)
    return (
        f"::: code-group\n\n{blocks}:::\n\n" if (len(tools) > 1 if enclosed is None else enclosed) else blocks
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("npm", "yarn"), ("npm", "yarn", "bun")),
        (("npm", "yarn"), ("bun", "npm", "yarn")),
        (("npm",), ("npm", "yarn")),
        ((), ("npm", "yarn")),
        (("npm", "yarn"), ("npm",)),
        (("npm", "yarn", "bun"), ("npm", "yarn")),
        (("npm", "yarn"), ()),
    ],
)
def test_a_block_that_is_copied_into_or_out_of_a_container_keeps_the_page_whole(
    folder, translator, before, after
):
    en, zh = "# Install\n\nRun this:\n\n{}Then call `boil`.\n", "# 安装\n\n运行：\n\n{}然后调用 `boil`。\n"
    folder.commit({"en/a.md": en.format(group(*before)), "zh/a.md": zh.format(group(*before))})
    folder.commit({"en/a.md": en.format(group(*after))})
    tasks = [task | {"translation": task["translation"] or ""} for task in translator.tasks(to="zh")]
    assert translator.apply(tasks).refused == []
    # The block that was there stays in its container, or outside of any.
    kept = group(*before).startswith(":::") if before and after else len(after) > 1
    assert folder.read("zh/a.md") == zh.format(group(*after, enclosed=kept))


def test_a_link_to_a_heading_of_another_new_page_leads_to_its_translation(folder, translator):
    folder.commit({"en/index.md": "# Home\n", "zh/index.md": "# 首页\n"})
    folder.write({"en/a.md": "See [cups](b.md#cups).\n", "en/b.md": "## Cups\n"})
    answers = {"See [cups](b.md#cups).": "参见[茶杯](b.md#cups)。", "Cups": "茶杯"}
    assert translator.translate(answers, new_pages=True) == []
    assert folder.read("zh/a.md") == "参见[茶杯](b.md#茶杯)。\n"
