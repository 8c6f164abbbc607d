"""`--output` with `todo` and `align`."""

import pytest

PAGES = {
    "en/a.md": "# Tea\n\nOpen the lid.\n\nWait 5 seconds.\n",
    "zh/a.md": "# 茶\n\n打开盖子。\n\n等待 6 秒。\n",
}


@pytest.mark.parametrize(
    ("command", "kind", "name"),
    [
        ("todo", "po", "zh/work.po"),
        ("todo", "markdown", "zh/work.md"),
        ("todo", "xliff", "work.xlf"),
        ("todo", "text", "work.txt"),
        ("align", "po", "zh/memory.po"),
        ("align", "tmx", "memory.tmx"),
    ],
)
def test_the_file_holds_what_would_be_printed_and_can_be_written_again(folder, command, kind, name):
    arguments = (command, "--format", kind)
    folder.write(PAGES).run(*arguments, "--output", name)
    earlier = (folder.root / name).read_bytes()
    (folder.root / name).unlink()
    printed = folder.write({"zh/a.md": PAGES["zh/a.md"].replace("6", "7")}).run(*arguments).stdout
    done = folder.write({name: earlier}).run(*arguments, "--output", name)
    assert (done.returncode, done.stdout) == (0, "")
    assert (folder.root / name).read_bytes() == printed.encode() != earlier


@pytest.mark.parametrize("command", ["todo", "align"])
def test_a_document_is_not_replaced(folder, command):
    done = folder.write(PAGES).run(command, "--output", "zh/a.md")
    assert (done.returncode, "is one of the documents" in done.stderr) == (2, True)
    assert folder.read("zh/a.md") == PAGES["zh/a.md"]


@pytest.mark.parametrize("command", ["check", "todo", "align"])
@pytest.mark.parametrize("name", ["reviewer.toml", "glossary.toml", "zh/b.md"])
def test_a_file_of_the_project_is_not_replaced_though_the_run_leaves_it_out(folder, command, name):
    glossary = '[[term]]\nen = "tea"\nzh = "茶"\n'
    files = {
        "reviewer.toml": "packs = []\n",
        "glossary.toml": glossary,
        "en/b.md": "Tea.\n",
        "zh/b.md": "茶。\n",
    }
    done = folder.write(PAGES | files).run(command, "zh/a.md", "--output", name)
    assert (done.returncode, f"{name}: not replaced" in done.stderr) == (2, True)
    assert folder.read(name) == files[name]
