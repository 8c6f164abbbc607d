import json

import pytest

RULE = "glossary/inconsistent"


def messages(folder, **options):
    outcome = folder.check(select=[RULE], **options)
    assert outcome.failures == []
    return [f"{finding.severity}: {finding.message}" for finding in outcome.findings]


def with_name(folder, habit, uses, en, zh):
    """Writes a pair that has a name in `uses` blocks a side, and then one more block."""
    return folder.write(
        {
            "a_en.md": "".join(f"Step {n} needs {habit} now.\n\n" for n in range(uses)) + en + "\n",
            "a_cn.md": "".join(f"第 {n} 步需要 {habit}。\n\n" for n in range(uses)) + zh + "\n",
        }
    )


def with_headings(folder, english, *translations):
    for number, translation in enumerate(translations):
        folder.write(
            {
                f"{number}_en.md": f"# {english}\n\nIt has {number} parts.\n",
                f"{number}_cn.md": f"# {translation}\n\n它有 {number} 个部分。\n",
            }
        )
    return folder


@pytest.mark.parametrize(
    ("habit", "uses", "other", "severity"),
    [
        ("LanternFish", 2, "Lanternfish", "warning"),
        ("LanternFish", 2, "Lantern Fish", "hint"),
        ("LF-42X", 2, "LF42X", "warning"),
        ("Lantern CD", 10, "LanternCD", "warning"),
        ("Lantern API", 10, "Lantern-API", "hint"),
        ("vLantern", 10, "VLantern", "hint"),
        ("LANTERN", 10, "Lantern", "warning"),
        ("LANTERN", 3, "Lantern", "hint"),
        ("Lantern", 2, "LAntern", "warning"),
    ],
)
def test_a_name_in_two_spellings(folder, habit, uses, other, severity):
    with_name(folder, habit, uses, "Then stop it.", f"然后停止 {other}。")
    expected = f'{severity}: one name is spelt "{habit}" ×{2 * uses}, but also "{other}" ×1'
    assert messages(folder, hints=True) == [expected]
    assert messages(folder) == [expected] * (severity == "warning")


@pytest.mark.parametrize(
    "text",
    [
        "`Lanternfish`",
        "Lanternfish.yaml",
        "src/Lanternfish",
        "Lanternfish_home",
        "LANTERNFISH",
        "lanternfish",
    ],
)
def test_code_and_values_are_no_spellings(folder, text):
    with_name(folder, "LanternFish", 10, f"Then open {text} again.", f"然后再打开 {text}。")
    assert messages(folder, hints=True) == []


def test_the_place_is_the_word_in_prose_and_not_the_code_before_it(folder):
    with_name(
        folder, "LanternFish", 3, "Run `Lanternfish`\nto start Lanternfish.", "运行 `Lanternfish` 即可启动。"
    )
    (finding,) = folder.check(select=[RULE]).findings
    assert (finding.path, finding.line, finding.column, finding.end_column) == ("a_en.md", 8, 10, 21)


def test_a_name_that_the_glossary_has_is_left_to_its_own_rule(folder):
    with_name(folder, "GitHub", 5, "Open Github.", "打开它。")
    assert folder.found(select=["glossary"], hints=True) == ["glossary/case a_en.md:11:6"]


@pytest.mark.parametrize(
    ("english", "habit", "other", "severity"),
    [
        ("Basic usage", "基础用法", "入门示例", "warning"),
        ("Overview", "概述", "概览", "warning"),
        ("Install", "引入", "安装", "hint"),
        ("Custom content", "自定义内容", "自定义菜单内容", "hint"),
    ],
)
def test_a_heading_against_the_habit(folder, english, habit, other, severity):
    with_headings(folder, english, *[habit] * 5, other)
    assert messages(folder, hints=True) == [f'{severity}: "{english}" is "{habit}" ×5, but also "{other}" ×1']


def test_without_a_habit_two_translations_are_a_hint(folder):
    with_headings(folder, "Basic usage", "基础用法", "基本用法")
    assert messages(folder) == []
    assert len(messages(folder, hints=True)) == 1


@pytest.mark.parametrize("other", ["配置：", "2.1 配置", "**配置**", "电源配置"])
def test_punctuation_numbers_and_more_words_make_no_other_translation(folder, other):
    with_headings(folder, "Configuration", *["配置"] * 5, other)
    assert messages(folder, hints=True) == []


def test_msgctxt_tells_senses_apart(folder):
    head = 'msgid ""\nmsgstr "Language: zh_CN\\n"\n\n'
    entry = '#: app.c:1\nmsgctxt "{}"\nmsgid "Open issue"\nmsgstr "{}"\n\n'
    folder.write({"a/zh_CN.po": head + entry.format("verb", "打开议题") + entry.format("state", "未结议题")})
    assert messages(folder, hints=True) == []
    folder.write({"b/zh_CN.po": head + entry.format("verb", "开启议题")})
    assert messages(folder, hints=True) == ['hint: "Open issue" is "打开议题" ×1, but also "开启议题" ×1']


def test_a_heading_follows_the_interface(folder):
    folder.catalogue(("Workflow definition", "工作流定义"), comment="#: app.c:1")
    with_headings(folder, "Workflow Definition", "流程定义", "流程定义")
    assert messages(folder) == ['warning: "Workflow Definition" is "工作流定义" ×1, but also "流程定义" ×2']


@pytest.mark.parametrize(
    ("first", "second", "severity"),
    [
        ("Enable sound", "Disable sound", "warning"),
        ("Task name", "App name", "hint"),
        ("File", "Files", None),
        ("Username", "User Name", None),
        ("Queue", "Queue name", None),
    ],
)
def test_two_commands_with_one_translation(folder, first, second, severity):
    folder.catalogue((first, "同一译文"), (second, "同一译文"), comment="#: app.c:1")
    expected = [f'{severity}: "{first}" and "{second}" are both "同一译文"'] if severity else []
    assert messages(folder, hints=True) == expected


def test_keys_tell_the_senses_of_one_word_apart_but_not_those_of_a_phrase(folder):
    en = {"menu": {"open": "Open", "save": "Save changes"}, "issue": {"open": "Open", "save": "Save changes"}}
    zh = {"menu": {"open": "打开", "save": "保存更改"}, "issue": {"open": "未结", "save": "保存修改"}}
    folder.write({"locales/en.json": json.dumps(en), "locales/zh.json": json.dumps(zh, indent=1)})
    (finding,) = folder.check(select=[RULE], hints=True).findings
    assert (finding.message, finding.line) == ('"Save changes" is "保存更改" ×1, but also "保存修改" ×1', 8)


def test_each_script_has_its_own_habit(folder):
    for number in range(5):
        folder.catalogue(("Basic usage", "基础用法"), name=f"{number}/zh_CN.po")
    folder.write(
        {"zh_TW.po": 'msgid ""\nmsgstr "Language: zh_TW\\n"\n\nmsgid "Basic usage"\nmsgstr "基本範例"\n'}
    )
    outcome = folder.check("zh_TW.po", *"01234", select=[RULE], hints=True)
    assert (outcome.summary["catalogues"], outcome.findings) == (6, [])
