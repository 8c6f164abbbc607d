import pytest

from reviewer.project.pairing import find_units
from reviewer.project.workspace import find_workspace

EN = {"oven.md": "Heat the oven to 180 degrees.\n", "more/dough.md": "Let the `dough` rest for an hour.\n"}
ZH = {"oven.md": "把烤箱加热到 180 度。\n", "more/dough.md": "让 `dough` 静置一个小时。\n"}


def below(name, pages):
    return {f"{name}/{page}": text for page, text in pages.items()}


def pairs(*paths):
    return [unit.paths for unit in find_units(find_workspace(paths), paths).units if len(unit.paths) == 2]


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("source_en", "source"),
        ("content", "content.zh"),
        ("manual", "手册"),
        ("a/english", "a/chinese"),
    ],
)
def test_folders_with_the_same_pages_in_two_languages_are_a_pair(folder, en, zh):
    folder.write(below(en, EN) | below(zh, ZH))
    expected = [(f"{en}/{page}", f"{zh}/{page}") for page in sorted(EN)]
    assert pairs() == expected
    assert [pairs(page) for page in expected[0]] == [expected[:1]] * 2


def test_a_page_that_is_still_a_copy_keeps_its_pair(folder):
    folder.write(below("source_en", EN) | below("source", ZH | {"oven.md": EN["oven.md"]}))
    assert len(pairs()) == 2


@pytest.mark.parametrize(
    "files",
    [
        below("v1", EN) | below("v2", ZH),
        below("source", EN) | below("source_en", EN),
        below("bread", EN) | below("cake", EN) | below("noodles", ZH),
        {"bread/README.md": EN["oven.md"], "noodles/README.md": ZH["oven.md"]},
        below("bread", EN) | below("tea", dict.fromkeys(ZH, "先调用 a1、b2、c3、d4、e5 和 f6。\n")),
    ],
    ids=["versions", "one language", "two candidates", "only a README", "other topics"],
)
def test_folders_that_are_only_alike_are_no_pair(folder, files):
    folder.write(files)
    assert pairs() == []


def test_a_code_in_the_name_of_a_product_is_no_marker(folder):
    folder.write({f"voices/bell-{code}.md": f"# bell-{code}\n\nIt is a voice.\n" for code in ("en", "zh")})
    assert pairs() == []
    folder.write({"en/bell-zh.md": "It is a voice.\n", "zh/bell-zh.md": "这是一种音色。\n"})
    assert pairs() == [("en/bell-zh.md", "zh/bell-zh.md")]


def test_a_translation_that_begins_as_a_copy_is_paired(folder):
    folder.write(dict.fromkeys(["guide.md", "guide-zh.md"], EN["oven.md"]))
    assert pairs() == [("guide.md", "guide-zh.md")]


def test_a_folder_of_readmes_translates_the_one_above_it(folder):
    folder.write({"README.md": EN["oven.md"], "READMES/README_zh_CN.md": ZH["oven.md"]})
    assert pairs() == pairs("README.md") == [("README.md", "READMES/README_zh_CN.md")]


def test_pages_in_an_unknown_layout_are_counted_even_beside_a_paired_readme(folder):
    folder.write(below("manual", EN) | below("fanyi/shouce", ZH))
    done = folder.write({"README.md": EN["oven.md"], "README_zh.md": ZH["oven.md"]}).run("check")
    assert "Not compared: 2 files" in done.stdout
    assert "manual/{path}.md seems to go with fanyi/shouce/{path}.md" in done.stderr
