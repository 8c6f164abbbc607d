import pytest

from reviewer.project.init import guess_layouts
from reviewer.project.pairing import find_units
from reviewer.project.settings import PairPattern
from reviewer.project.workspace import Workspace, find_workspace

EN, ZH = "This is the guide.\n", "这是一份指南。\n"


def test_an_unusual_layout_is_paired_after_init(folder):
    folder.write({f"manual/{name}.rst": EN for name in ("index", "api/net", "new")})
    folder.write({f"fanyi/shouce/{name}.rst": ZH for name in ("index", "api/net")})
    assert "2 pairs of pages, 0 catalogues and 1 page without" in folder.run("init").stdout
    outcome = folder.check()
    assert (outcome.summary["pairs"], outcome.failures) == (2, [])


def test_nothing_is_overwritten(folder):
    folder.write({"pyproject.toml": '[tool.reviewer]\nsource = "en"\n', "glossary.toml": "# Ours\n"})
    assert folder.run("init").stdout.startswith("Kept pyproject.toml\nKept glossary.toml\n")
    assert folder.read("glossary.toml") == "# Ours\n"
    assert not (folder.root / "reviewer.toml").exists()


@pytest.mark.parametrize(
    ("english", "chinese", "layouts"),
    [
        (["d/a.md", "d/b.md"], ["d/a.chs.md", "d/b.chs.md"], [PairPattern("d/{path}.md", "d/{path}.chs.md")]),
        (["en/a.md", "en/b.md"], ["zh/a.md", "zh/b.md"], []),
        (["tools/index.md", "tools/a.md"], ["blog/index.md", "blog/b.md"], []),
    ],
)
def test_layouts_are_guessed_only_where_needed_and_likely(folder, english, chinese, layouts):
    folder.write(dict.fromkeys(english, EN) | dict.fromkeys(chinese, ZH))
    project = Workspace(folder.root)
    assert guess_layouts(project, find_units(project, []).units) == layouts


@pytest.mark.parametrize(
    ("text", "packs"),
    [
        ("Inference is fast. Start inference. " * 4 + "Or prediction.\n", ("names", "machine-learning")),
        ("Inference is fast.\n", None),
        ("Inference is fast, but prediction is hard. Prediction takes time.\n", None),
        ("Type inference helps. Type inference is on.\n", None),
        (EN, None),
    ],
)
def test_the_pack_is_chosen_only_by_a_project_that_says_inference(folder, text, packs):
    folder.write(dict.fromkeys(("a.md", "b.md", "c.md"), text)).run("init")
    assert find_workspace([]).settings.packs == packs


def test_with_no_pair_it_says_what_to_do(folder):
    said = folder.write({"a.md": EN}).run("init").stdout
    assert "No pair was found" in said
    assert "[[pair]] in reviewer.toml" in said
    assert "baseline" not in said
    assert "baseline" in folder.write({"a_zh.md": ZH}).run("init").stdout
