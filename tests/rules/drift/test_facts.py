"""What a finding about a fact says, where it points, how grave it is and what it offers."""

import dataclasses

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reviewer.engine.load import load_pair
from reviewer.engine.pipeline import open_checker
from reviewer.engine.plan import Options, make_plan


def findings(folder, en, zh, suffix=".rst", select=("drift",)):
    folder.write({f"a_en{suffix}": en + "\n", f"a_cn{suffix}": zh + "\n"})
    return folder.check(select=list(select), hints=True).findings


def marked(finding):
    return finding.excerpt[finding.column - 1 : finding.end_column - 1]


@pytest.mark.parametrize(
    ("en", "zh", "rule", "wrong", "right"),
    [
        ("An IPv6 address takes 16 bytes.", "IPv6 地址占 4 个字节。", "number", "4", "16"),
        ("Set it to -1 first.", "先把它设为 1。", "number", "1", "-1"),
        ("Set it to -1 first.", "先把它设为 0。", "number", "0", "-1"),
        ("The rate is 1e-4.", "速率为 1e4。", "number", "1e4", "1e-4"),
        ("The rate is 1e-4.", "速率为 0.001。", "number", "0.001", "1e-4"),
        ("Set ``size=16`` first.", "先设置 ``size=4``。", "literal", "size=4", "size=16"),
        (
            "Use *offset* if *offset* is set.",
            "若有 *offset* 则用 *offest* 值。",
            "literal",
            "offest",
            "offset",
        ),
        ("The default is True.", "默认值为 False。", "literal", "False", "True"),
        ("The default is ``True``.", "默认值为 False。", "literal", "False", "True"),
        ("The default is None.", "默认值为 ``False``。", "literal", "False", "None"),
        ("The default is ``None``.", "默认值为 ``True``。", "literal", "True", "None"),
        ("Use ``a=1`` or else ``a=2``.", "使用 ``a=1`` 或者 ``a=1``。", "literal", "a=1", "a=2"),
        ("Call :func:`dump` now.", "调用 :func:`load`。", "reference", "load", "dump"),
        (".. image:: new.png", ".. image:: old.png", "url", "old.png", "new.png"),
        ('{PINS:a="4", b="8"}', '{PINS:a="4", b="6"}', "placeholder", 'b="6"', 'b="8"'),
    ],
)
def test_a_replaced_value_is_one_finding_with_a_choice_and_no_fix(folder, en, zh, rule, wrong, right):
    (finding,) = findings(folder, en, zh)
    assert (finding.rule, finding.path, marked(finding)) == (f"drift/{rule}", "a_cn.rst", wrong)
    assert wrong in finding.message.partition("Chinese says")[2]
    assert right in finding.message.partition("Chinese says")[0]
    assert finding.fix is None
    (edit,) = next(choice for choice in finding.choices if choice.language == "zh").fix.edits
    assert zh[: edit.column - 1] + edit.text + zh[edit.end_column - 1 :] == right.join(zh.rsplit(wrong, 1))


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("2 million", "20 万"),
        ("500 ms", "2 秒"),
        ("30 seconds", "30 分钟"),
        ("16 MB", "16 GB"),
        ("30%", "8 折"),
        ("3 PM", "16:00"),
    ],
)
def test_a_number_in_other_units_is_not_copied(folder, en, zh):
    (finding,) = findings(folder, f"Set it to {en} first.", f"先把它设为 {zh}。")
    assert (finding.message, finding.choices) == (f"English says {en}, Chinese says {zh}", ())


@pytest.mark.parametrize(
    ("en", "zh", "differ", "fixed"),
    [
        ("✅", "❌", True, True),
        ("✓", "✗", True, True),
        ("Yes", "否", True, False),
        ("**No**", "**支持**", True, False),
        ("Yes", "不支持", True, False),
        ("Yes", "支持", False, False),
        ("No", "❌", False, False),
    ],
)
def test_the_marks_of_a_table_are_compared_cell_by_cell(folder, en, zh, differ, fixed):
    table = "| {} | CPU | GPU |\n|---|---|---|\n| add | ✅ | {} |"
    found = findings(folder, table.format("Name", en), table.format("名称", zh), ".md")
    assert [(marked(f), bool(f.choices)) for f in found] == [(zh.strip("*"), fixed)] * differ


def test_a_fact_on_one_side_is_shown_where_it_stands(folder):
    (finding,) = findings(folder, "Stop it after 30 seconds.", "稍后将其停止。")
    assert (finding.path, marked(finding), finding.severity) == ("a_en.rst", "30", "warning")


def test_with_a_source_language_the_translation_is_at_fault(folder):
    folder.write({"reviewer.toml": 'source = "zh"\n'})
    (finding,) = findings(folder, "It takes 16 bytes.", "它占 4 个字节。")
    assert (finding.path, marked(finding)) == ("a_en.rst", "16")


def test_a_catalogue_finding_points_into_the_msgstr(folder):
    folder.catalogue(("Call :func:`load` after 30 seconds.", "稍后调用 :func:`load`。"))
    assert folder.found(select=["drift"]) == ["drift/number zh_CN.po:6:9"]


@pytest.mark.parametrize(
    ("msgid", "msgstr", "messages"),
    [
        ("Saved.\n", "已保存。", ['the msgid ends with "\\n", the msgstr does not']),
        ("Saved.", "\n已保存。", ['the msgstr starts with "\\n", the msgid does not']),
        ("Saved %(n)d.", "已保存 %(n)。", ['English says "%(n)d", Chinese does not']),
        ("\nSaved.\n", "\n已保存。\n", []),
        ("Off by 50%", "优惠 50%", []),
        ("50% off", "优惠 50%", ['"%" is no placeholder, in python-format']),
    ],
)
def test_a_message_that_msgfmt_refuses_is_one_error(folder, msgid, msgstr, messages):
    folder.catalogue((msgid, msgstr), comment="#: a.py:1\n#, python-format")
    found = folder.check(select=["drift/placeholder"]).findings
    assert [(f.severity, f.message) for f in found] == [("error", message) for message in messages]


def test_a_target_is_not_copied_to_a_page_whose_targets_name_their_language(folder):
    en, zh = (
        "See :ref:`api_load`.\n\nUse :ref:`api_save`.",
        "参见 :ref:`cn_api_load`。\n\n使用 :ref:`api_dump`。",
    )
    (finding,) = findings(folder, en, zh)
    assert (marked(finding), finding.choices) == ("api_dump", ())


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("It makes a new name.", "1） 它会创建新的名称。"),
        ("It is dual licensed under Version 2.", "它采用双重许可。"),
        ("It gives ``start_at`` or ``stop_at``.", "它给出 start_at 或 stop_at。"),
    ],
)
def test_a_liberty_that_a_page_may_take_is_a_hint_in_a_catalogue(folder, en, zh):
    assert findings(folder, en, zh) == []
    folder.catalogue((en, zh))
    found = folder.check(select=["drift"], hints=True).findings
    assert [(finding.path, finding.severity) for finding in found] == [("zh_CN.po", "hint")]


def test_an_added_sentence_is_one_finding(folder):
    en = "Call ``start_all`` to begin. After 30 seconds, :func:`stop_all` sets ``is_done``."
    (finding,) = findings(folder, en, "调用 ``start_all`` 即可开始运行。")
    assert all(fact in finding.message for fact in ("30", "stop_all", "is_done"))


def test_two_replaced_values_are_two_findings(folder):
    found = findings(folder, "Call :func:`dump` after 30 seconds.", "60 秒后调用 :func:`load`。")
    assert sorted(finding.rule for finding in found) == ["drift/number", "drift/reference"]


def test_broken_markup_is_not_also_a_lost_reference(folder):
    found = findings(folder, "Call :func:`load` now.", "调用 :func: `load`。", select=("drift", "markup"))
    assert [finding.rule for finding in found] == ["markup/inline"]


def test_a_name_from_the_paragraph_before_is_only_a_hint(folder):
    en, zh = "Run ``pack.py`` first.\n\nThe tool is slow.", "先运行 ``pack.py``。\n\n``pack.py`` 很慢。"
    assert [finding.severity for finding in findings(folder, en, zh)] == ["hint"]


def test_long_addresses_are_quoted_where_they_differ(folder):
    folder_url = "https://example.org/" + "deep/" * 30
    (finding,) = findings(folder, f"See {folder_url}new now.", f"参见 {folder_url}old 。")
    assert '/new"' in finding.message
    assert '/old"' in finding.message


def test_code_is_reported_once_at_its_first_real_difference(folder):
    en = "```python\n# load\nlog('start')\nrun(fast=True)\nstop(2)\n```"
    zh = "```python\n# 加载\nlog('开始')\nrun(fast=False)\nstop(3)\n```"
    (finding,) = findings(folder, en, zh, ".md")
    assert (finding.rule, finding.line, marked(finding)) == ("drift/code", 4, "False")


def test_a_variable_renamed_throughout_a_page_is_one_hint(folder):
    page = "```python\n{0} = load()\n```\n\n```python\n{0}.run()\n```"
    found = findings(folder, page.format("model"), page.format("layer"), ".md")
    assert [finding.severity for finding in found] == ["hint"]


def test_a_renamed_variable_does_not_hide_a_real_difference(folder):
    page = "```python\n{0} = load()\n{0}.run({1})\n```"
    (finding,) = findings(folder, page.format("model", 2), page.format("layer", 3), ".md")
    assert (finding.severity, marked(finding)) == ("warning", "3")


def test_a_line_of_code_on_one_side(folder):
    (finding,) = findings(folder, "```c\nf({\n  .a = 1,\n});\n```", "```c\nf({\n});\n```", ".md")
    assert finding.message == 'English says ".a = 1,", Chinese does not'


def test_a_link_to_the_other_language_is_not_also_a_changed_reference(folder):
    found = findings(folder, "See :ref:`cn_api_old` now.", "参见 :ref:`cn_api_new`。")
    assert [(finding.rule, finding.path) for finding in found] == [("drift/wrong-language", "a_en.rst")]


def test_an_english_site_is_reported_if_the_page_shows_that_it_has_a_chinese_edition(folder):
    folder.write({"a_cn.md": "见[甲](https://example.org/zh/a)。\n\n见[乙](https://example.org/en/b)。\n"})
    assert folder.found(select=["drift"]) == ["drift/wrong-language a_cn.md:3:6"]


def test_an_untranslated_stretch_is_one_finding(folder):
    english = "The driver is loaded at the start.\n\nIt can be stopped when you like.\n\n"
    folder.write({"a_cn.rst": f"{english}这一段已经翻译。\n\n{english}"})
    assert folder.found(select=["drift"]) == [f"drift/untranslated a_cn.rst:{line}:1" for line in (1, 7)]


def test_an_english_sentence_inside_a_translation(folder):
    rest = "It is closed when the last of the readers has gone."
    folder.catalogue((f"Open the file. {rest}", f"打开文件。{rest}"))
    (finding,) = folder.check(select=["drift"]).findings
    assert (finding.rule, marked(finding)) == ("drift/untranslated", rest)


def test_a_chinese_comment_in_an_english_page(folder):
    folder.write({"a_en.md": "```python\nprint('你好')  # 打招呼\nrun()  # 运行\n```\n"})
    assert folder.found(select=["drift"]) == ["drift/untranslated a_en.md:2:16"]


def test_a_comment_that_shows_what_the_code_prints_is_not_untranslated(folder):
    code = '```go\nfmt.Println(cut("你好，世界"))\n// Output:\n// 你好\n{}```\n'
    folder.write({"a_en.md": code.format(""), "b_en.md": code.format("// 你好是问候语\n")})
    assert folder.found(select=["drift/untranslated"]) == ["drift/untranslated b_en.md:5:4"]


MARKED = (
    "``a_b``|``名 a``|``|:ref:`cn_a`|:func:`~a.b`|:doc:`/`|*x*|`t <#>`_|https://a.cn/en/|{A_B}|%s|%(a)d|::"
)
PLAIN = "1,000|-1e-4|3 PM|8 折|2 秒|0x1F|.5|5 万|十十|百万亿|二十|two|３|\n\n    |\n| |中"
PIECES = st.sampled_from(f"{MARKED}|{PLAIN}".split("|"))
TEXTS = st.lists(PIECES, min_size=1, max_size=8).map(" ".join)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(TEXTS, TEXTS)
def test_any_entry_is_checked_and_blamed_on_its_msgstr(folder, en, zh):
    folder.catalogue(
        ("The first entry is in English.", "第一条是英文。"), (en, zh), comment="#: a.rst:1\n#, c-format"
    )
    outcome = folder.check(select=["drift"], hints=True)
    assert outcome.failures == []
    assert all(finding.excerpt.startswith("msgstr") for finding in outcome.findings)


@pytest.mark.parametrize(("confidence", "severity"), [(0.9, "error"), (0.6, "warning"), (0.4, "hint")])
def test_a_difference_is_milder_on_a_doubtful_link(folder, confidence, severity):
    folder.write({"a_en.md": "It takes 16 bytes.\n", "a_cn.md": "它占 4 个字节。\n"})
    plan = make_plan([], Options(select=["drift"], hints=True))
    pair = load_pair(plan.units[0], plan.workspace)
    links = tuple(msgspec.structs.replace(link, confidence=confidence) for link in pair.links)
    with open_checker(plan) as checker:
        (finding,) = checker.check_pair(dataclasses.replace(pair, links=links)).findings
    assert finding.severity == severity


FILES = "{who} sent {n, plural, =0 {nothing} one {a file} other {# files}}."


@pytest.mark.parametrize(
    ("msgid", "msgstr", "wrong"),
    [
        (FILES, "{who} 发送了{n, plural, other { # 个文件}}。", None),
        (FILES, "{who} 发送了 {n} 个文件。", None),
        ("Open the {n, plural, one {file} other {files}}.", "打开文件。", None),
        (FILES, "{who} 发送了{n, plural, 其他 { # 个文件}}。", "其他"),
        (FILES, "{谁} 发送了{n, plural, other { # 个文件}}。", "谁"),
        (FILES, "{who} 发送了{n, plural, one { # 个文件}}。", "}"),
        (FILES, "{who} 发送了{n, plural, other { # 个文件}。", "。"),
        (FILES, "{who} 发送了文件。", "{who} 发送了文件。"),
        ("{k, select, dir {Folder} other {File}}", "{k, select, 目录 {文件夹} other {文件}}", "目录"),
        ("Done: {part, number, percent}", "已完成：{part, number, 百分比}", "百分比"),
    ],
)
def test_icu_messages_are_parsed(folder, msgid, msgstr, wrong):
    found = folder.catalogue((msgid, msgstr), comment="#: app.js:1").check(select=["drift"]).findings
    assert [(each.rule, marked(each)) for each in found] == ([("drift/placeholder", wrong)] if wrong else [])
