"""drift/missing, drift/order and drift/structure, which look at whole blocks."""

import pytest

RULES = ["drift/missing", "drift/order", "drift/structure"]


def findings(folder, en, zh, suffix=".md"):
    folder.write({f"a_en{suffix}": "\n\n".join(en) + "\n", f"a_cn{suffix}": "\n\n".join(zh) + "\n"})
    return folder.check(select=RULES, hints=True).findings


def english(*names):
    return [part for n in names for part in (f"## About {n}", f"Run `{n}` once.", f"```\n{n} --all\n```")]


def chinese(*names):
    return [part for n in names for part in (f"## 关于 {n}", f"运行一次 `{n}`。", f"```\n{n} --all\n```")]


def test_a_missing_section_is_one_error_that_covers_it(folder):
    [found] = findings(folder, english("push", "sync", "pull"), chinese("push", "pull"))
    assert (found.rule, found.severity, found.path) == ("drift/missing", "error", "a_en.md")
    assert found.message == 'the Chinese page lacks the section "About sync" (3 blocks)'
    assert (found.en.line, found.en.end_line, found.zh) == (9, 15, None)


def test_what_a_translation_adds_is_a_warning(folder):
    folder.write({"reviewer.toml": 'source = "en"\n'})
    [found] = findings(folder, english("push"), chinese("push", "sync"))
    assert found.severity == "warning"
    assert found.message.startswith("the English original does not have")


def test_different_blocks_in_one_place_are_one_finding(folder):
    [found] = findings(folder, [*english("push"), "![](flow.png)"], [*chinese("push"), "```\nmake\n```"])
    assert "English has the image" in found.message
    assert "Chinese has the code block" in found.message


def test_the_end_of_a_sentence_after_a_command_is_a_hint(folder):
    [found] = findings(folder, [*english("push"), "and wait.", *english("pull")], chinese("push", "pull"))
    assert found.severity == "hint"


def test_a_translated_directive_name_is_pointed_out(folder):
    en = ["Run ``push``.", ".. note::\n\n   It takes an hour."]
    [found] = findings(folder, en, ["运行 ``push``。", ".. 注解::\n\n   需要一小时。"], ".rst")
    assert "line 3 is a comment" in found.message


def test_pages_far_apart_are_one_finding(folder):
    names = [f"tool{n}" for n in range(20)]
    en = [
        part for name in names for part in (*english(name), f"![]({name}.png)", "| a | b |\n|-|-|\n| 1 | 2 |")
    ]
    [found] = findings(folder, en, chinese(*names))
    assert "far apart" in found.message


@pytest.mark.parametrize(
    "extra",
    [
        ".. _label:",
        ":link_to_translation:`zh_CN:[中文]`",
        "`中文 <a_cn.html>`_",
        ".. contents:: On this page\n   :local:",
        ".. highlight:: c",
        ":orphan:",
    ],
)
def test_what_each_language_may_have_to_itself(folder, extra):
    assert findings(folder, [extra, "Run ``push``."], ["运行 ``push``。"], ".rst") == []


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        (["The flow:", "![](flow.png)"], ["流程如下：\n![](flow.png)"]),
        (["It looks like this:\n![flow](flow.png)"], ["如下图所示：", "![流程](flow.png)"]),
    ],
)
def test_an_image_attached_to_a_paragraph_is_not_missing(folder, en, zh):
    assert findings(folder, en, zh) == []


@pytest.mark.parametrize("lost", ["![](a.png)", "```\nls\n```"])
def test_a_small_block_does_not_hide_in_its_neighbour(folder, lost):
    en = ["Every request passes the proxy first, and only then reaches the server.", lost, "![](b.png)"]
    [found] = findings(folder, en, ["每个请求都先经过代理，然后才会到达后面的服务器进行处理。", "![](b.png)"])
    assert (found.rule, found.en.line) == ("drift/missing", 3)


def test_a_stub_and_a_catalogue_have_no_gaps(folder):
    folder.catalogue(("Not translated yet.", ""))
    assert findings(folder, ["Title\n=====", "Text."], [".. include:: a_en.rst"], ".rst") == []


@pytest.mark.parametrize(("pages", "count"), [(["sync_cn.rst"], 0), (["sync_cn.rst", "sync_en.rst"], 1)])
def test_a_toctree_entry_is_missing_only_if_its_page_is_there_to_list(folder, pages, count):
    folder.write({name: "同步。\n" if "_cn" in name else "Sync.\n" for name in pages})
    en, zh = ".. toctree::\n\n   push_en", ".. toctree::\n\n   push_cn\n   sync_cn"
    folder.write({"a_en.rst": en, "a_cn.rst": zh})
    assert len(folder.found("a_en.rst", select=["drift/missing"])) == count


def test_a_moved_section_is_one_finding(folder):
    [found] = findings(folder, english("push", "sync", "pull"), chinese("sync", "pull", "push"))
    assert (found.rule, found.path) == ("drift/order", "a_cn.md")
    assert (found.en.line, found.en.end_line, found.zh.line, found.zh.end_line) == (1, 7, 17, 23)
    assert found.message.endswith("but first in English")


def test_headings_that_are_all_one_level_off_are_one_finding(folder):
    zh = [part.replace("## ", "### ") for part in chinese("push", "pull")]
    [found] = findings(folder, english("push", "pull"), zh)
    assert found.message == '"About push" is a level 2 heading, but "关于 push" is level 3'


def test_a_missing_column_is_one_finding(folder):
    en = "| Flag | Since | Effect |\n|-|-|-|\n| `--quiet` | 2 | Prints less |\n| `--loud` | 3 | Prints more |"
    zh = "| 选项 | 作用 |\n|-|-|\n| `--quiet` | 减少输出 |\n| `--loud` | 增加输出 |"
    [found] = findings(folder, [en], [zh])
    assert found.message == "the table's columns differ: 3 in English, 2 in Chinese"


@pytest.mark.parametrize(("marker", "severity"), [("1.", "warning"), ("", "hint")])
def test_a_lost_bullet_matters_when_it_was_meant(folder, marker, severity):
    [found] = findings(folder, ["1. Run `push` once."], [f"{marker}运行一次 `push`。"])
    assert (found.rule, found.severity) == ("drift/structure", severity)


def test_text_that_slipped_under_a_condition_is_one_finding(folder):
    en = [".. only:: linux", "   Run ``push``.", "Run ``pull``.", "Run ``sync``."]
    zh = [".. only:: linux", "   运行 ``push``。", "   运行 ``pull``。", "   运行 ``sync``。"]
    [found] = findings(folder, en, zh, ".rst")
    assert (found.line, found.message) == (
        5,
        'this text is inside "only:: linux" in Chinese, but not in English',
    )


def test_the_order_of_a_conditions_terms_is_free(folder):
    en, zh = [".. only:: linux or mac", "   Run ``push``."], [".. only:: mac or linux", "   运行 ``push``。"]
    assert findings(folder, en, zh, ".rst") == []
