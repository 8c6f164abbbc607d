"""The manual and the demo say what the product does."""

import re
import shutil
from pathlib import Path

import pytest

from reviewer.engine.families import RULES
from reviewer.report.rules import rules_page

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def test_the_rules_page_is_as_make_docs_writes_it():
    assert (ROOT / "docs/rules.md").read_text("utf-8").splitlines() == list(rules_page(RULES))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)(```|~~~~).*?\1|`[^`\n]*`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_the_demo_shows_each_main_kind_of_fault(folder):
    shutil.copytree(ROOT / "examples/demo", folder.root, dirs_exist_ok=True)
    drift = ("missing", "number", "literal", "reference", "url", "placeholder", "code", "wrong-language")
    others = ("glossary/avoid", "glossary/case", "markup/inline", "markup/heading", "markup/literal-block")
    expected = {f"drift/{name}" for name in drift} | {
        *others,
        "glossary/inconsistent",
        "style/punctuation",
        "history/outdated",
        "api/parameters",
    }
    assert expected <= {finding.split()[0] for finding in folder.found()}


def test_the_demos_work_order_leaves_nothing_to_do_on_its_page(folder):
    shutil.copytree(ROOT / "examples/demo", folder.root, dirs_exist_ok=True)
    assert folder.run("apply", ROOT / "examples/demo-work-order.json").returncode == 0
    assert folder.run("todo", "--to", "zh", "docs/zh_CN/serving.rst").stdout == "Nothing to do.\n"
