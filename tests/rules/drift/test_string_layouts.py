"""String and navigation files as different frameworks lay them out."""

import pytest

PAGES = {"en/tea.md": "# Tea\n", "en/cups.md": "# Cups\n", "zh/tea.md": "# 茶\n", "zh/cups.md": "# 杯子\n"}


def rules(folder, files, *paths):
    return [finding.split()[0] for finding in folder.write(files).found(*paths, select=["drift"])]


@pytest.mark.parametrize(("chinese", "found"), [("倒 {n} 杯", []), ("倒茶", ["drift/placeholder"])])
def test_a_key_stands_for_its_empty_english(folder, chinese, found):
    files = {
        "locales/en.json": '{"Pour {n} cups": ""}',
        "locales/zh.json": f'{{"Pour {{n}} cups": "{chinese}"}}',
    }
    assert rules(folder, files) == found


@pytest.mark.parametrize(("chinese", "found"), [("{0} 杯", []), ("{1} 杯", ["drift/placeholder"])])
def test_chinese_needs_only_the_number_of_a_java_choice(folder, chinese, found):
    english = "cups={0,choice,1#one cup|1<{0} cups}\n"
    assert (
        rules(folder, {"messages.properties": english, "messages_zh.properties": f"cups={chinese}\n"})
        == found
    )


def test_a_sidebar_may_be_named_by_its_folder(folder):
    sidebars = {
        ".vuepress/sidebar/en.ts": "export default ['/en/tea.md', '/en/cups.md']",
        ".vuepress/sidebar/zh.ts": "export default ['/zh/tea.md']",
    }
    assert rules(folder, PAGES | sidebars, ".vuepress/sidebar") == ["drift/navigation"]


def test_the_pages_of_mkdocs_are_in_its_docs_dir(folder):
    settings = {
        "mkdocs.en.yml": "docs_dir: en\nnav:\n  - tea.md\n  - cups.md\n",
        "mkdocs.zh.yml": "docs_dir: zh\nnav:\n  - tea.md\n",
    }
    assert rules(folder, PAGES | settings) == ["drift/navigation"]
