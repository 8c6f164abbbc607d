import pytest

from reviewer.model import InputError
from reviewer.project.pairing import find_units
from reviewer.project.workspace import find_workspace

EN, ZH = "This is the page.\n", "这是一个页面。\n"
PLUGIN = "i18n/zh-Hans/docusaurus-plugin-content"


def units(*paths, pair_two=None):
    found = find_units(find_workspace(paths), paths, pair_two)
    assert found.failures == []
    return [(unit.en, unit.zh) for unit in found.units]


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("x_en.rst", "x_cn.rst"),
        ("x_en.rst", "x_zh.rst"),
        ("x_en.rst", "x.rst"),
        ("x_en.rst", "x_cn.md"),
        ("x.md", "x.zh.md"),
        ("x.md", "x.zh-CN.md"),
        ("x.en.md", "x.zh_Hans.md"),
        ("README.md", "README_zh.md"),
        ("README.MD", "README-CN.MD"),
        *(("a/en/b/x.md", f"a/{name}/b/x.md") for name in ("zh", "zh_CN", "zh_cn", "zh-cn", "zh-Hans")),
        ("source_en/x.md", "source_zh_cn/x.md"),
        ("docs/guide/x.md", "docs/zh/guide/x.md"),
        ("docs/en/x.md", "docs/x.md"),
        ("x.en-US.mdx", "x.zh-CN.mdx"),
        ("docs/a/x.mdx", f"{PLUGIN}-docs/current/a/x.md"),
        ("docs/x.md", f"website/{PLUGIN}-docs/current/x.md"),
        ("site/versioned_docs/version-2.1/x.md", f"site/{PLUGIN}-docs/version-2.1/x.md"),
        ("community/x.md", f"{PLUGIN}-docs-community/current/x.md"),
        ("blog/x/index.md", f"{PLUGIN}-blog/x/index.md"),
        ("src/pages/x.md", f"{PLUGIN}-pages/x.md"),
        ("i18n/en/docusaurus-plugin-content-docs/current/x.md", "docs/x.md"),
        ("我的 文档/en/a b.md", "我的 文档/zh/a b.md"),
    ],
)
def test_a_layout_is_found_from_the_top_and_from_either_page(folder, en, zh):
    folder.write({en: EN, zh: ZH})
    assert units() == units(en) == units(zh) == units(en, zh) == [(en, zh)]


def test_one_language_folder_finds_the_other_even_from_inside(folder, monkeypatch):
    folder.write({"en/x.md": EN, "zh/x.md": ZH, "zh/only.md": ZH})
    assert units("en") == [("en/x.md", "zh/x.md")]
    monkeypatch.chdir("en")
    assert units() == [("x.md", "../zh/x.md")]


def test_each_version_pairs_with_its_own_translation(folder):
    folder.write(dict.fromkeys(["docs/x.md", "versioned_docs/version-1/x.md", "i18n/en/code.json"], EN))
    folder.write(
        {f"{PLUGIN}-docs/version-1/x.md": ZH, f"{PLUGIN.replace('zh-Hans', 'de')}-docs/current/x.md": EN}
    )
    assert units() == [
        ("docs/x.md", None),
        ("versioned_docs/version-1/x.md", f"{PLUGIN}-docs/version-1/x.md"),
    ]


def test_a_bare_page_pairs_only_if_it_is_in_the_other_language(folder):
    folder.write({"x.md": EN, "x_en.md": EN, "y.md": "English | [简体中文](y_zh.md)\n", "y_zh.md": ZH})
    assert units() == [("x.md", None), ("x_en.md", None), ("y.md", "y_zh.md")]


def test_marked_pages_pair_before_a_bare_one(folder):
    folder.write({"x.md": EN, "x_en.md": EN, "x_cn.md": ZH})
    assert units() == [("x.md", None), ("x_en.md", "x_cn.md")]


def test_a_page_in_a_third_language_is_left_alone(folder):
    folder.write({"x.md": EN, "x_ja.md": "これはページです。\n"})
    folder.write(dict.fromkeys(["x.de.md", "x_zh-TW.md", "README_fr.md", "de/y.md", "get_id.md"], EN))
    folder.write({"zh/y.md": ZH, "src/it/z.md": EN})
    assert units() == [("get_id.md", None), ("src/it/z.md", None), ("x.md", None), (None, "zh/y.md")]


@pytest.mark.parametrize(
    ("settings", "note"),
    [
        ("", "no pages were paired, but manual/{path}.md seems to go with fanyi/shouce/{path}.md"),
        ('[[pair]]\nen = "manual/{path}.md"\nzh = "shouc/{path}.md"', "pairs nothing: there is no shouc"),
    ],
)
def test_a_check_that_pairs_nothing_says_why(folder, settings, note):
    folder.write({"manual/a.md": EN, "manual/b.md": EN, "fanyi/shouce/a.md": ZH, "fanyi/shouce/b.md": ZH})
    assert note in folder.write({"reviewer.toml": settings}).check().notes[0]


def test_a_language_name_above_the_project_marks_nothing(folder, monkeypatch):
    folder.write({"zh/work/x.md": EN})
    monkeypatch.chdir("zh/work")
    assert units() == [("x.md", None)]


def test_two_named_pages_are_a_pair_unless_that_is_forbidden(folder):
    folder.write({"intro.md": EN, "jieshao.md": ZH})
    assert units("jieshao.md", "intro.md") == [("intro.md", "jieshao.md")]
    assert units("intro.md", "jieshao.md", pair_two=False) == [("intro.md", None), (None, "jieshao.md")]


def test_two_named_pages_keep_their_own_counterparts_unless_forced(folder):
    folder.write({"a_en.md": EN, "a_cn.md": ZH, "b_cn.md": ZH})
    assert units("a_en.md", "b_cn.md") == [("a_en.md", "a_cn.md"), (None, "b_cn.md")]
    assert units("a_en.md", "b_cn.md", pair_two=True) == [("a_en.md", "b_cn.md")]
    with pytest.raises(InputError, match="exactly two"):
        units("a_en.md", pair_two=True)


def test_pair_settings_cover_other_layouts_and_suffixes(folder):
    settings = '[[pair]]\nen = "manual/{path}.txt"\nzh = "manual/shouce/{path}.txt"\n'
    folder.write({"reviewer.toml": settings, "manual/a/b.txt": EN, "manual/shouce/a/b.txt": ZH})
    assert units() == units("manual/shouce/a/b.txt") == [("manual/a/b.txt", "manual/shouce/a/b.txt")]


def test_ignored_and_excluded_files_are_passed_over(folder):
    pages = [
        "kept.md",
        "out/x.md",
        "a/draft.md",
        "a/draft-final.md",
        "old/x.md",
        "node_modules/x.md",
        ".tox/x.md",
    ]
    folder.write(dict.fromkeys(pages, EN))
    folder.write({".gitignore": "\ufeffout/\r\ndraft*.md\r\n", "a/.gitignore": "!draft-final.md\n"})
    folder.write({"reviewer.toml": 'exclude = ["old/"]\n'})
    assert units() == [("a/draft-final.md", None), ("kept.md", None)]
    assert units("out") == [("out/x.md", None)]
    assert units("old/x.md") == []


def test_symlink_loops_end(folder):
    folder.write({"a/x.md": EN})
    (folder.root / "a/again").symlink_to("..")
    (folder.root / "a/self.md").symlink_to("self.md")
    assert units() == [("a/x.md", None)]
