import pytest


@pytest.mark.parametrize(
    ("name", "page", "fixable"),
    [
        ("a_en.md", "See [below](#run-prediction).\n\n## Run prediction\n", False),
        ("a_en.md", "See [below](#1-run-prediction).\n\n## 1. Run *prediction*\n", False),
        ("a_en.rst", "See `Run prediction`_.\n\nRun prediction\n--------------\n", False),
        ("a_en.rst", "See :term:`prediction`.\n\n.. glossary::\n\n   prediction\n      A thing.\n", False),
        ("a_en.md", "See [below](#other).\n\n## Run prediction\n", True),
        ("a_en.md", "See [below](#run-prediction).\n\n## Run prediction {#run-prediction}\n", True),
        ("a_en.md", "See [below](#use-github).\n\n## Use github\n", True),
        ("a_en.md", "See [below](#Use-Github).\n\n## Use Github\n", False),
    ],
)
def test_a_title_that_the_page_refers_to_keeps_its_name(folder, name, page, fixable):
    (finding,) = (
        folder.write({name: page, "reviewer.toml": 'packs = ["names", "machine-learning"]'})
        .check(select=["glossary"])
        .findings
    )
    assert bool(finding.fix) == fixable


@pytest.mark.parametrize(
    ("name", "page", "safe"),
    [
        ("a_en.md", "## Sizes（large）\n", False),
        ("a_en.rst", "Sizes。Large\n============\n", False),
        ("a_en.md", "## Sizes（large） {#sizes}\n", True),
        ("a_en.md", "## Which size？\n", True),
        ("a_en.md", "## Sizes on Github\n", True),
    ],
)
def test_a_fix_that_changes_an_anchor_is_unsafe(folder, name, page, safe):
    (finding,) = folder.write({name: page}).check().findings
    assert finding.fix.safe == safe


@pytest.mark.parametrize(
    ("title", "link", "fixed"),
    [
        ("Sizes（large）", "[sizes](../en/a.md#sizeslarge)", "Sizes（large）"),
        ("Sizes（large）", "[[a#Sizes（large）]]", "Sizes（large）"),
        ("Sizes（large）", "[colours](../en/a.md#colours)", "Sizes (large)"),
        ("On Github", '<a href="/a#On-Github">here</a>', "On Github"),
        ("On Github", "[here](/a#on-github)", "On GitHub"),
    ],
)
def test_a_title_that_another_page_links_to_keeps_its_name(folder, title, link, fixed):
    folder.write({"en/a.md": f"# {title}\n", "blog/b.md": f"See {link}.\n"})
    folder.run("check", "en/a.md", "--fix", "--unsafe-fixes")
    assert folder.read("en/a.md") == f"# {fixed}\n"
