import pytest

EN = """{
  "jar": {
    "add": "Add a jar",
    "count": "{{count}} jars",
    "sort": "Sort by date"
  },
  "shelf": {
    "name": "Shelf",
    "wipe": "Wipe the shelf"
  }
}
"""


def found(folder, *paths, **options):
    return [
        f"{f.rule} {f.path}:{f.line} {f.severity} {f.message}"
        for f in folder.check(*paths, **options).findings
    ]


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("locales/en.json", "locales/zh-CN.json"),
        ("src/lang/en-US/menu.json", "src/lang/zh-CN/menu.json"),
        ("lib/app_en.arb", "lib/app_zh.arb"),
        ("package.nls.json", "package.nls.zh-cn.json"),
        ("i18n/en/sidebar.json", "i18n/zh/sidebar.json"),
    ],
)
def test_string_files_are_found_beside_their_twin(folder, en, zh):
    folder.write({en: '{"a": "Wait {n} days"}', zh: '{"a": "等待 {m} 天"}'})
    expected = [f'drift/placeholder {zh}:1 warning English says "{{n}}", Chinese says "{{m}}", in "a"']
    assert found(folder) == found(folder, en) == found(folder, zh) == expected


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("en/package.json", "zh/package.json"),
        ("tests/locales/en.json", "tests/locales/zh.json"),
        ("vendor/a/locales/en.json", "vendor/a/locales/zh.json"),
        ("values.json", "values-cn.json"),
    ],
)
def test_other_files_with_locale_names_are_not_compared(folder, en, zh):
    folder.write({"README.md": "Hello.\n", en: '{"a": "Wait {n} days"}', zh: '{"a": "等待 {m} 天"}'})
    assert found(folder) == []


def test_a_pair_in_the_settings_names_string_files_and_may_make_their_findings_errors(folder):
    settings = '[severity]\n"drift/key" = "error"\n[[pair]]\nen = "west.yml"\nzh = "east.yml"\n'
    folder.write({"reviewer.toml": settings, "west.yml": "a: Tea\nb: Cup\n", "east.yml": "a: 茶\n"})
    assert found(folder) == ['drift/key west.yml:2 error the Chinese file has no text for the key "b"']


def test_a_named_file_without_a_twin_is_passed_over_with_a_note(folder):
    done = folder.write({"package.json": "{}"}).run("check", "package.json")
    assert (done.returncode, "skipped package.json" in done.stderr) == (0, True)


def test_twins_in_a_format_without_a_reader_are_counted(folder):
    folder.write({"README.md": "Hello.\n", "en/a.adoc": "Tea.\n", "zh/a.adoc": "茶。\n"})
    assert "Not compared: 2 files" in folder.run("check").stdout


@pytest.mark.parametrize(
    ("en", "zh", "rules"),
    [
        ("Read <0>the rules</0>", "请阅读规则", ["drift/placeholder"]),
        ("Read <b>this</b>", "请阅读<b>这里", ["drift/placeholder"]),
        ("One<br>line", "一行", []),
        ("Usage: brew <leaf>", "用法：brew <茶叶>", []),
        ("no cups | 1 cup | {n} cups", "{n} 杯", []),
        ("{n, plural, one {# cup} other {# cups}}", "{n, plural, other {# 杯}}", []),
        ("{n, plural, one {# cup} other {# cups}}", "{n, plural, one {# 杯}}", ["drift/placeholder"]),
        ("Hello, %{name}", "你好，%{名字}", ["drift/placeholder"]),
        ("{{a}} of {{ b }}", "{{b}} 中的 {{a}}", []),
        ("Open %0 in %1", "打开 %0", ["drift/placeholder"]),
        ("Pay %<sum>.2f to :name", "请付款", ["drift/placeholder"]),
        ("{0,choice,0#no cups|1<{0} cups}", "{0} 杯", []),
        ("Wait 30 seconds", "等待 50 秒", ["drift/number"]),
    ],
)
def test_placeholders_and_markup_are_compared(folder, en, zh, rules):
    folder.write({"en.json": f'{{"a": "{en}"}}', "zh.json": f'{{"a": "{zh}"}}'})
    assert [finding.rule for finding in folder.check().findings] == rules


def test_a_repeated_key_is_a_finding_and_what_is_no_literal_is_not(folder):
    en = "export default {\n  a: 'Tea',\n  b: 'Cup',\n  c: { d: 'Lid' },\n  e: ['One', 'Two'],\n}\n"
    zh = "export default {\n  a: '茶',\n  a: '茶叶',\n  b: cup(),\n  c: { ...lids },\n  e: ['一'],\n}\n"
    folder.write({"locales/en.ts": en, "locales/zh.ts": zh})
    assert found(folder) == [
        'markup/duplicate locales/zh.ts:3 warning the key "a" is already on line 2; keep one of the two'
    ]


def test_a_bundle_takes_what_it_lacks_from_its_default_file(folder):
    folder.write(
        {"m.properties": "a=Tea\n", "m_en.properties": "b=Cup\n", "m_zh_CN.properties": "a=茶\nb=杯\n"}
    )
    assert found(folder) == []


def test_a_fix_keeps_the_files_escapes_and_line_ends(folder):
    zh = "# c\r\na = \\u5728 {} \\u4E0A{}\r\n"
    folder.write(
        {"m.properties": "a=Predict on GitHub\n", "m_zh.properties": zh.format("Github", "\\u9884\\u6D4B")}
    )
    folder.write(
        {"glossary.toml": 'version = 1\n[[term]]\nen = "infer"\nzh = ["推理"]\navoid.zh = ["预测"]\n'}
    )
    folder.run("check", "--fix", "--unsafe-fixes")
    assert folder.read("m_zh.properties") == zh.format("GitHub", "\\u63A8\\u7406")


def test_missing_and_empty_keys_are_filled_in_their_places(folder, translator):
    folder.write(
        {
            "en.json": EN,
            "zh.json": '{\n    "jar": {\n        "add": "",\n        "sort": "按日期排序"\n    }\n}\n',
        }
    )
    assert [task["context"] for task in translator.tasks()] == [
        "jar.add",
        "jar.count",
        "shelf.name",
        "shelf.wipe",
    ]
    (refusal,) = translator.translate(
        {"Add a jar": '添加"罐子"', "{{count}} jars": "几个罐子", "Shelf": "架子"}
    )
    assert "drift/placeholder" in refusal
    assert translator.translate({"{{count}} jars": "{{count}} 个罐子"}) == []
    assert folder.read("zh.json") == (
        '{\n    "jar": {\n        "add": "添加\\"罐子\\"",\n        "count": "{{count}} 个罐子",\n'
        '        "sort": "按日期排序"\n    },\n    "shelf": {\n        "name": "架子"\n    }\n}\n'
    )


def test_a_new_file_gets_only_the_keys_that_are_answered(folder, translator):
    folder.write({"locales/en/a.yml": "a: Tea\n", "locales/zh/a.yml": "a: 茶\n"})
    folder.write({"locales/en/b.yml": "# Kitchen\njar:\n  add: Add a jar\n  sort: 'Sort by date'\n"})
    assert translator.translate({"Sort by date": "按日期排序"}, new_pages=True) == []
    assert folder.read("locales/zh/b.yml") == "# Kitchen\njar:\n  sort: '按日期排序'\n"


def test_history_tells_a_dead_key_from_a_new_one_and_finds_an_outdated_string(folder, translator):
    en = "a: The jar keeps its tea dry.\nb: Print a label\nc: Shelf\n"
    zh = "a: 罐子让茶叶保持干燥。\nb: 打印标签\nc: 架子\n"
    folder.commit({"en.yml": en, "zh.yml": zh})
    longer = "The jar keeps its tea dry. Never put the jar into a freezer or an oven."
    folder.commit({"en.yml": f"a: {longer}\nc: Shelf\n", "zh.yml": zh + "d: 盖子\n"})
    tasks = {(task["action"], task["language"], task["context"]) for task in translator.tasks(hints=True)}
    assert tasks == {("update", "zh", "a"), ("remove", "zh", "b"), ("translate", "en", "d")}
    assert translator.translate({"打印标签": "", "盖子": "Lid"}) == []
    assert (folder.read("zh.yml"), folder.read("en.yml")) == (
        "a: 罐子让茶叶保持干燥。\nc: 架子\nd: 盖子\n",
        f"a: {longer}\nc: Shelf\nd: Lid\n",
    )


def test_a_module_that_builds_its_strings_is_named_as_not_compared(folder):
    folder.write(
        {"locales/en.js": "export default load('en')\n", "locales/zh.js": "export default load('zh')\n"}
    )
    assert "not compared: locales/en.js holds no literal map of strings" in folder.check().notes


@pytest.mark.parametrize("before", ["", "# None yet.\n", "a:\n", "a: ~\n", "a: null\n"])
def test_a_key_or_a_file_without_a_value_is_filled(folder, translator, before):
    folder.write({"locales/en.yml": "a: Tea\n", "locales/zh.yml": before})
    assert translator.translate({"Tea": "茶"}) == []
    assert folder.read("locales/zh.yml") == before * before.startswith("#") + "a: 茶\n"


@pytest.mark.parametrize(
    ("suffix", "en", "zh", "after"),
    [
        ("yml", "g:\n  a: Tea\n  b: :day\n", "g: # none\nh: 1\n", "g: # none\n  a: 茶\nh: 1\n"),
        ("yml", "en:\n  a: Tea\n", "zh-CN:\n", "zh-CN:\n  a: 茶\n"),
        ("yml", "b: 1\na: [~, Tea]\n", "b: 1\n", "b: 1\na: [~, 茶]\n"),
        (
            "yml",
            "- id: a\n  translation: Cup\n- id: b\n  translation: Tea\n",
            "- id: a\n  translation: 杯\n",
            "- id: a\n  translation: 杯\n- id: b\n  translation: 茶\n",
        ),
        ("json", '{"a": 1, "b": "Tea"}', "{}", '{\n  "b": "茶"\n}'),
        (
            "ts",
            "export default { a: 'Cup', b: 'Tea' }",
            "export default { ...en, a: '杯' }",
            "export default { ...en, a: '杯', b: '茶' }",
        ),
        (
            "ts",
            "const c = { a: 'Cup', b: 'Tea' }\nexport default { c }",
            "const c = { a: '杯' }\nexport default { c }",
            "const c = { a: '杯', b: '茶' }\nexport default { c }",
        ),
    ],
)
def test_a_key_is_added_however_the_file_is_laid_out(folder, translator, suffix, en, zh, after):
    folder.write({f"locales/en.{suffix}": en, f"locales/zh.{suffix}": zh})
    assert len(translator.tasks(to="zh")) == 1
    assert translator.translate({"Tea": "茶"}, to="zh") == []
    assert folder.read(f"locales/zh.{suffix}") == after


def test_a_block_scalar_keeps_its_comment(folder, translator):
    folder.write({"en.yml": "a: |\n  Wait 3 days.\n", "zh.yml": "a: | # 勿删\n  请等 5 天。\n"})
    assert translator.translate({"Wait 3 days.\n": "请等\n3 天。\n"}, to="zh") == []
    assert folder.read("zh.yml") == "a: | # 勿删\n  请等\n  3 天。\n"


def test_a_label_that_is_a_copy_of_the_english_is_untranslated(folder, translator):
    en = "a: Close the window\nb: Docker Hub\nc: Tea\nd: Cup\n"
    folder.write({"locales/en.yml": en, "locales/zh.yml": en.replace("Tea", "茶").replace("Cup", "杯")})
    assert folder.found() == ["drift/untranslated locales/zh.yml:1:4"]
    assert [(task["action"], task["context"]) for task in translator.tasks(to="zh")] == [("translate", "a")]
    assert "75%" in folder.run("status").stdout


def test_two_lists_of_sentences_with_different_lengths_are_one_finding(folder):
    folder.write(
        {
            "en.yml": "tips: [Warm the pot first., Wait a little., Pour.]\n",
            "zh.yml": "tips: [温壶。, 稍等。]\n",
        }
    )
    (finding,) = folder.check().findings
    assert finding.message.startswith('the list "tips" is 3 long in English and 2 in Chinese')


@pytest.mark.parametrize(
    "files",
    [
        {"m.properties": "a=Wait {0} days\n", "m_en_US.properties": "", "m_zh_CN.properties": "a=等几天\n"},
        {"m.properties": "a=等几天\n", "m_en_US.properties": "a=Wait {0} days\n"},
    ],
)
def test_the_default_file_of_a_bundle_may_be_either_language(folder, files):
    assert [finding.rule for finding in folder.write(files).check().findings] == ["drift/placeholder"]


def test_a_name_is_fixed_in_both_languages_but_not_where_it_is_a_setting(folder):
    en, zh = "a: Deploy it on kubernetes today\nicon: github\n", "a: 今天部署到 kubernetes 上\nicon: github\n"
    folder.write({"locales/en.yml": en, "locales/zh.yml": zh}).run("check", "--fix")
    assert [folder.read(f"locales/{side}.yml") for side in ("en", "zh")] == [
        text.replace("kubernetes", "Kubernetes") for text in (en, zh)
    ]
    assert folder.found() == []


def test_a_broken_script_that_only_has_a_twin_fails_no_check(folder):
    script = "// 聊天窗口\nconst chat = <Chat />\nexport default {{ template }}\n"
    folder.write({"README.md": "Hello.\n", "chat_en.js": script, "chat_cn.js": script})
    assert folder.found() == []
