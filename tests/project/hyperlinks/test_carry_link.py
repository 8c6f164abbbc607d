"""A link's target, as the counterpart of its page should write it."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reviewer.project.hyperlinks.carry import carry_link
from reviewer.project.hyperlinks.follower import Follower
from reviewer.project.workspace import find_workspace

EN, ZH = "# Tea\n\n## Warming the pot\n\nUse 2 cups.\n", "# 茶\n\n## 温壶\n\n用 2 杯。\n"
NESTED = {
    "docs/a.md": EN,
    "docs/tea.md": EN,
    "docs/zh/tea.md": ZH,
    "docs/only.md": EN,
    "docs/img/a b.png": "",
}


def carried(target, page="docs/a.md", counterpart="docs/zh/a.md", language="en", **options):
    return carry_link(find_workspace(["."]), target, page, counterpart, language, **options)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("img/a%20b.png", "../img/a%20b.png"),
        ("./tea.md", "./tea.md"),
        ("tea.md?x=1#warming-the-pot", "tea.md?x=1#温壶"),
        ("tea.md#gone", "tea.md#gone"),
        ("only.md#warming-the-pot", "../only.md#warming-the-pot"),
        ("only.html", "../only.html"),
        ("../src/built.py", "../../src/built.py"),
        ("a.md", "a.md"),
        ("/docs/tea.md", "/docs/zh/tea.md"),
        ("../tea/", "../tea/"),
        ("img/", "../img/"),
        *(
            (same, same)
            for same in ("#warming-the-pot", "https://example.org/en/", "{{ url }}", "mailto:a@b", "")
        ),
    ],
)
def test_into_a_page_that_does_not_exist_yet(folder, target, expected):
    folder.write(NESTED)
    assert carried(target) == expected


def test_the_locale_prefix_comes_and_goes(folder):
    folder.write({**NESTED, "docs/.vitepress/config.ts": "", "docs/zh/b.md": ZH})
    assert [carried(target) for target in ("/tea#warming-the-pot", "/only")] == ["/zh/tea#温壶", "/only"]
    assert carried("/zh/tea#温壶", "docs/zh/b.md", "docs/b.md", "zh") == "/tea#warming-the-pot"


def test_pages_that_are_written_together(folder):
    folder.write(NESTED)
    assert carried("only.md", planned={"docs/only.md": "docs/zh/only.md"}) == "only.md"


def test_a_draft_gives_the_page_its_own_anchors(folder):
    workspace = folder.write(NESTED) and find_workspace(["."]).with_texts({"docs/zh/a.md": ZH.encode()})
    assert carry_link(workspace, "#warming-the-pot", "docs/a.md", "docs/zh/a.md", "en") == "#温壶"


def test_names_that_carry_their_language(folder):
    folder.write({"a_en.md": EN, "tea_en.md": EN, "tea_cn.md": ZH})
    assert carried("tea_en.html#warming-the-pot", "a_en.md", "a_cn.md") == "tea_cn.html#温壶"


def test_sphinx_targets(folder):
    folder.write(
        {
            "en/a.rst": "A\n=\n",
            "en/only.rst": "B\n=\n",
            "en/pot.rst": ".. _warming:\n\nWarming\n=======\n\nUse 2 cups.\n",
            "zh/pot.rst": ".. _温壶:\n\n温壶\n====\n\n用 2 杯。\n",
        }
    )
    targets = [("warming", "ref"), ("built-later", "ref"), ("/pot", "doc"), ("only", "doc")]
    found = [carried(target, "en/a.rst", "zh/a.rst", role=role) for target, role in targets]
    assert found == ["温壶", "built-later", "/pot", "only"]


PIECES = [
    "/",
    "../",
    "./",
    "zh",
    "tea",
    "only",
    "img",
    ".md",
    ".html",
    "#",
    "?",
    "%00",
    "%ff",
    "\\",
    "warming-the-pot",
    "x" * 300,
]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_a_working_link_still_works_and_no_target_raises(folder, target):
    if not (folder.root / "docs").exists():
        folder.write({**NESTED, "docs/zh/a.md": ZH})
    lookup = Follower(find_workspace(["."]), {"en": "docs/a.md", "zh": "docs/zh/a.md"})
    after = lookup.resolve("zh", carried(target), "link")
    assert after.state == "found" or lookup.resolve("en", target, "link").state != "found"
