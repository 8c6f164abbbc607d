"""`Files` is the only door to a project's files, and knows when an answer has changed."""

import ast
from pathlib import Path

import pytest

import reviewer
from reviewer.engine.pipeline import open_checker
from reviewer.engine.plan import Options, make_plan
from reviewer.project.files import NoSuchFileError, recording
from reviewer.project.workspace import Workspace

# Ruff bans the functions of `os` that do the same.
READING = {"read_bytes", "read_text", "iterdir", "glob", "rglob", "is_dir", "stat", "lstat", "open"}
READING_IF_BARE = {"exists", "is_file", "is_symlink", "resolve"}  # `Files` has these too, with an argument
# They write the project, or read files of their own.
OTHER_DOORS = (
    *("cli/", "locale/", "report/status.py", "session/background.py", "session/bookmark.py"),
    *("session/personal.py", "lsp/server.py"),
    *("project/files.py", "project/git.py", "project/writing.py", "project/languagetool/"),
)
LABELS = {
    "en/a.rst": "See :ref:`tea-pot`.\n",
    "zh/a.rst": "参见 :ref:`chahu`。\n",
    "en/sub/tea.rst": ".. _tea-pot:\n\nPot\n===\n",
    "zh/sub/tea.rst": "茶壶\n====\n",
}
WITH_LABEL = ".. _chahu:\n\n茶壶\n====\n"


def reads_the_disk(call):
    if isinstance(call.func, ast.Attribute):
        return call.func.attr in READING or (call.func.attr in READING_IF_BARE and not call.args)
    return isinstance(call.func, ast.Name) and call.func.id == "open"


def test_no_other_module_reads_the_disk():
    package = Path(reviewer.__file__).parent
    doors = [
        f"{name}:{node.lineno}"
        for path in package.rglob("*.py")
        if not (name := path.relative_to(package).as_posix()).startswith(OTHER_DOORS)
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and reads_the_disk(node)
    ]
    assert doors == []


def test_a_missing_file_and_a_kept_answer_are_recorded_too(folder):
    workspace = Workspace(folder.write({"docs/a.md": "A\n"}).root)
    workspace.files.entries("docs")
    with recording() as inputs:
        assert (list(workspace.files.entries("docs")), workspace.files.exists("b.md")) == (["a.md"], False)
    assert workspace.changed(inputs) is None
    folder.write({"b.md": "B\n"})
    workspace.files.refresh()
    assert workspace.changed(inputs) == ("entry", str(folder.root / "b.md"), "")


def test_an_overlay_adds_and_removes_names_as_well_as_bytes(folder):
    disk = Workspace(folder.write({"docs/a.md": "A\n", "docs/b.md": "B\n"}).root).files
    files = disk.with_overlay({disk.real_path("docs/a.md"): None, disk.real_path("docs/new/c.md"): b"C\n"})
    assert files.entries("docs") == {"b.md": "file", "new": "folder"}
    assert (files.read("docs/new/c.md"), files.exists("docs/a.md"), disk.exists("docs/a.md")) == (
        b"C\n",
        False,
        True,
    )
    with pytest.raises(NoSuchFileError):
        files.read("docs/a.md")


def test_a_checker_that_stays_open_sees_a_new_label_in_an_overlay_and_on_disk(folder):
    folder.write(LABELS)
    plan = make_plan(["zh/a.rst"], Options(select=["drift"]))
    (unit,), workspace = plan.units, plan.workspace
    with open_checker(plan) as checker:
        assert checker.check_unit(unit).findings
        edited = workspace.with_texts({"zh/sub/tea.rst": WITH_LABEL.encode()})
        assert checker.reading(edited).check_unit(unit).findings == []
        folder.write({"zh/sub/tea.rst": WITH_LABEL})
        workspace.files.refresh()
        assert checker.check_unit(unit).findings == []
