"""Traditional Chinese: when it is checked, and that it gets the same rules."""

import pytest

from glossary import load
from glossary.formats import export, read_terms
from reviewer.engine.load import load_pair
from reviewer.engine.plan import Options, make_plan

ENGLISH, SIMPLIFIED, TRADITIONAL = "Wait 5 seconds.\n", "请等待 6 秒。\n", "請等待 7 秒。\n"
SITE = {"docs/en/a.md": ENGLISH, "docs/zh/a.md": SIMPLIFIED, "docs/zh-hant/a.md": TRADITIONAL}
GLOSSARY = """
[[term]]
en = "array"
zh = "数组"
avoid.zh = ["阵列"]
zh-hant = "陣列"
avoid.zh-hant = ["數組"]

[[term]]
en = "function"
zh = "函数"
avoid.zh = ["函式"]
"""


def checked(*paths):
    return [unit.paths for unit in make_plan(paths, Options()).units]


def test_beside_simplified_it_is_skipped_with_one_note(folder):
    folder.write(SITE | {"docs/zh-hant/b.md": TRADITIONAL}).catalogue(("One", "一"), name="zh_TW.po")
    assert checked() == [("docs/en/a.md", "docs/zh/a.md")]
    [note] = folder.check(select=["drift"]).notes
    assert "3 files" in note
    assert "traditional = true" in note


def test_an_english_page_without_simplified_is_still_checked_alone(folder):
    folder.write(SITE | {"docs/en/b.md": ENGLISH, "docs/zh-hant/b.md": TRADITIONAL})
    assert checked("docs/en/b.md") == [("docs/en/b.md",)]


@pytest.mark.parametrize("named", ["docs/zh-hant", "docs/zh-hant/a.md"])
def test_it_is_checked_when_named(folder, named):
    folder.write(SITE)
    assert checked(named) == [("docs/en/a.md", "docs/zh-hant/a.md")]
    assert folder.check(named, select=["drift"]).notes == []


@pytest.mark.parametrize(
    "settings",
    [
        "traditional = true",
        'traditional = true\n[[pair]]\nen = "docs/en/{path}.md"\nzh = "docs/zh/{path}.md"',
        '[[pair]]\nen = "docs/en/{path}.md"\nzh = "docs/zh/{path}.md"\n'
        '[[pair]]\nen = "docs/en/{path}.md"\nzh = "docs/zh-hant/{path}.md"',
    ],
)
def test_it_is_checked_when_the_settings_list_it(folder, settings):
    folder.write(SITE | {"reviewer.toml": settings})
    assert sorted(checked()) == [("docs/en/a.md", "docs/zh-hant/a.md"), ("docs/en/a.md", "docs/zh/a.md")]


def test_without_simplified_each_locale_is_checked(folder):
    folder.write({"README.md": ENGLISH, "README.zh-TW.md": TRADITIONAL, "README_zh_HK.md": TRADITIONAL})
    assert checked() == [("README.md", "README.zh-TW.md"), ("README.md", "README_zh_HK.md")]


def test_an_english_page_with_two_counterparts_is_reported_and_fixed_once(folder):
    folder.write(SITE | {"reviewer.toml": "traditional = true", "docs/en/a.md": "Wait for Github.\n"})
    assert folder.found(select=["glossary"]) == ["glossary/case docs/en/a.md:1:10"]
    assert folder.run("check", "--fix", "--select=glossary").returncode == 0
    assert folder.read("docs/en/a.md") == "Wait for GitHub.\n"


@pytest.mark.parametrize(
    ("name", "text", "locale"),
    [
        ("zh_TW/a.md", SIMPLIFIED, "zh-TW"),
        ("a.zh-Hant-HK.md", TRADITIONAL, "zh-HK"),
        ("a_cn.md", TRADITIONAL, "zh-CN"),
        ("zh/a.md", TRADITIONAL, "zh-Hant"),
        ("zh/a.md", "这个请求发给了陳先生。\n", "zh-Hans"),
    ],
)
def test_the_locale_comes_from_the_path_or_else_the_text(folder, name, text, locale):
    folder.write({name: text})
    plan = make_plan([], Options())
    assert load_pair(plan.units[0], plan.workspace).zh.locale == locale


@pytest.mark.parametrize(
    ("english", "chinese", "rules"),
    [
        ("It serves 20,000 users.", "它服務 2 萬名使用者。", []),
        ("Wait 120 seconds.", "等待 2 分鐘。", []),
        ("Send 8 bits.", "傳送 1 個位元組。", []),
        ("It waits for 5 minutes.", "它會等待 5 小時。", ["drift/number"]),
        ("The cache cannot be shared.", "快取無法共用。", []),
        ("The cache can be shared.", "快取無法共用。", ["meaning/negation"]),
    ],
)
def test_word_lists_hold_for_both_scripts(folder, english, chinese, rules):
    findings = folder.catalogue((english, chinese), name="zh_TW.po").check(hints=True).findings
    assert [finding.rule for finding in findings] == rules
    assert not any("无" in finding.message for finding in findings)


def test_each_script_has_its_own_terms(folder):
    pages = {"a.md": "The function returns an array.\n", "a.zh-TW.md": "此函式會傳回數組。\n"}
    folder.write({"glossary.toml": GLOSSARY, **pages})
    assert folder.found() == ["glossary/avoid a.zh-TW.md:1:7"]
    folder.run("check", "--fix", "--unsafe-fixes")
    assert folder.read("a.zh-TW.md") == "此函式會傳回陣列。\n"


def test_a_glossary_that_is_all_traditional_needs_no_new_keys(folder):
    terms = '[[term]]\nen = "thread"\nzh = "執行緒"\navoid.zh = ["線程"]\n'
    folder.write({"glossary.toml": terms, "a.zh-TW.md": "啟動線程。\n"})
    assert folder.found() == ["glossary/avoid a.zh-TW.md:1:3"]


def test_a_fix_never_writes_simplified_into_a_traditional_page(folder):
    terms = '[[term]]\nzh-hant = "线程"\navoid.zh-hant = ["緒程"]\n'
    [finding] = folder.write({"glossary.toml": terms, "a.zh-TW.md": "啟動緒程。\n"}).check().findings
    assert finding.fix is None


@pytest.mark.parametrize("suffix", ["csv", "md", "tbx"])
def test_traditional_terms_outlive_an_export(folder, suffix):
    terms = load([folder.write({"glossary.toml": GLOSSARY}).root / "glossary.toml"], packs=()).terms
    array, _ = read_terms(folder.write({f"t.{suffix}": export(terms, suffix)}).root / f"t.{suffix}")
    assert (array.zh, array.zh_hant, array.avoid_zh_hant) == (("数组",), ("陣列",), ("數組",))


def test_a_traditional_term_is_added_from_the_command_line(folder):
    folder.write({"glossary.toml": GLOSSARY}).run("glossary", "add", "--en=function", "--zh-hant=函式")
    assert read_terms(folder.root / "glossary.toml")[1].zh_hant == ("函式",)


def test_a_row_has_its_unit_in_traditional_words(folder):
    row = "| a | b |\n|---|---|\n| `size` | {} |\n".format
    folder.write({"a.md": row("The size in bytes."), "a.zh-TW.md": row("大小，以位元組為單位。")})
    assert folder.found(select=["drift"]) == []


@pytest.mark.parametrize(("kind", "tag"), [("po", "Language: zh_Hant"), ("tmx", 'lang="zh-Hant"')])
def test_an_exported_alignment_names_the_script(folder, kind, tag):
    assert tag in folder.write(SITE).run("align", "docs/zh-hant", "--format", kind).stdout
