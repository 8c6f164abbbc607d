"""Nothing is written outside the project and the named paths, and no export replaces a user's text."""

import os

import pytest

from reviewer.model import InputError
from reviewer.project.workspace import Workspace
from reviewer.project.writing import Writer

TERMS = '[[term]]\nen = "folder"\nzh = "目录"\n'


def test_a_pair_pattern_does_not_lead_out_of_the_project(folder):
    settings = '[[pair]]\nen = "en/{path}.md"\nzh = "../other/{path}.md"\n'
    folder.write({"reviewer.toml": settings, "en/a.md": "See Gitlab.\n", "../other/a.md": "见 Gitlab。\n"})
    done = folder.run("check", "--fix")
    assert (done.returncode, "name it or its folder on the command line" in done.stderr) == (2, True)
    assert (folder.read("en/a.md"), folder.read("../other/a.md")) == ("See GitLab.\n", "见 Gitlab。\n")
    assert folder.run("check", "--fix", ".", "../other").returncode == 0
    assert folder.read("../other/a.md") == "见 GitLab。\n"


def test_nothing_is_written_into_git(folder):
    folder.commit({"a_en.md": "Text.\n"})
    with pytest.raises(InputError, match="outside the project"):
        Writer(Workspace(folder.root)).refuse_outside(".git/notes.md")


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
@pytest.mark.parametrize("command", [("add", "--name", "Widget"), ("import", "terms.csv")])
def test_a_linked_glossary_is_not_written(folder, command):
    folder.write({"../shared.toml": TERMS, "terms.csv": "English,Chinese\nthread,线程\n"})
    (folder.root / "glossary.toml").symlink_to("../shared.toml")
    done = folder.run("glossary", *command)
    assert (done.returncode, "outside the project" in done.stderr) == (2, True)
    assert folder.read("../shared.toml") == TERMS
    assert folder.run("glossary", *command, "--into", "../shared.toml").returncode == 0
    assert folder.read("../shared.toml") != TERMS


@pytest.mark.parametrize(
    "name", ["README.md", "terms.csv", "glossary.toml", "reviewer.toml", "reviewer-remarks.jsonl", "zh_CN.po"]
)
def test_an_export_replaces_no_page_or_glossary(folder, name):
    folder.catalogue(("Open", "打开")).write({"README.md": "# Tools\n", "glossary.toml": TERMS})
    folder.write(
        {"terms.csv": "English,Chinese\nthread,线程\n", "reviewer.toml": 'glossaries = ["terms.csv"]\n'}
    )
    before = folder.write({"reviewer-remarks.jsonl": '{"version": 1}\n'}).read(name)
    done = folder.run("glossary", "export", name, "--format", "csv")
    assert (done.returncode, "not replaced" in done.stderr, folder.read(name)) == (2, True, before)


@pytest.mark.parametrize("name", ["terms.md", "terms.csv", "terms.tbx"])
def test_an_export_replaces_an_earlier_one(folder, name):
    assert folder.run("glossary", "export", name).returncode == 0
    assert folder.write({"glossary.toml": TERMS}).run("glossary", "export", name).returncode == 0
    assert "目录" in folder.read(name)
