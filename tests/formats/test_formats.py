"""Which format a file is read and edited in."""

import pytest

TERM = '[[term]]\nen = "release"\nzh = "发布: 灰度"\navoid.zh = ["放量"]\n'


def pair(suffix):
    return f'[[pair]]\nen = "en/{{path}}{suffix}"\nzh = "zh/{{path}}{suffix}"\n'


@pytest.mark.parametrize("suffix", [".md", ".mdx"])
def test_a_fix_never_breaks_front_matter(folder, suffix):
    page = "---\ntitle: 如何放量\n---\n\n先放量。\n"
    folder.write({"reviewer.toml": pair(suffix), "glossary.toml": TERM, f"zh/a{suffix}": page})
    folder.run("check", "--fix", "--unsafe-fixes")
    assert folder.read(f"zh/a{suffix}") == page.replace("先放量", "先发布: 灰度")


@pytest.mark.parametrize("suffix", [".toml", ".HTML", ".adoc"])
def test_a_pair_of_files_that_are_no_pages_is_refused(folder, suffix):
    done = folder.write({"reviewer.toml": pair(suffix), f"en/a{suffix}": "{}", f"zh/a{suffix}": "{}"}).run(
        "check"
    )
    assert done.returncode == 2
    assert "reviewer.toml:2" in done.stderr
    assert f"{suffix.lower()} files cannot be read" in done.stderr


def test_an_unknown_suffix_that_a_pair_names_is_read_as_rst(folder):
    folder.write({"reviewer.toml": pair(".inc"), "en/a.inc": "Use ``a_b``.\n", "zh/a.inc": "使用``a_b``。\n"})
    assert folder.found() == ["markup/inline zh/a.inc:1:3"]


@pytest.mark.parametrize(
    ("front_matter", "places"),
    [
        ("title: On Github", ["2:11"]),
        ('"title": "On Github"  # not Github', ["2:14"]),
        ("description: >-\n  Kept\n  on Github\nslug: Github", ["4:6"]),
        ("hero:\n  title: On Github\ntags: [title, Github]\ntitle: 在 Github 上", ["5:10"]),
        ("title: On Github\nkey: " + "[" * 50_000, []),
    ],
    ids=["plain", "quoted", "folded", "nested", "deep"],
)
def test_front_matter_is_read_as_yaml(folder, front_matter, places):
    folder.write({"a_en.md": f"---\n{front_matter}\n---\n\nText.\n"})
    assert folder.found(select=["glossary"]) == [f"glossary/case a_en.md:{place}" for place in places]
