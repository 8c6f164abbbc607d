"""Stored remarks, from the file to the reports."""

import json

import pytest

from reviewer.engine.decisions import decision_on
from reviewer.engine.families.review import remark_on
from reviewer.engine.load import load_pair
from reviewer.engine.plan import Options, make_plan
from reviewer.model import InputError
from reviewer.project.decisions import DISMISSED, update_decisions
from reviewer.project.remarks import update_remarks
from reviewer.project.settings import REMARKS_FILE

EN = "# Nodes\n\n- Drain the node first.\n- Then stop it.\n"
ZH = "# 节点\n\n- 先排水节点。\n- 然后停止它。\n"
PAGES = {"a_en.md": EN, "a_cn.md": ZH}
FOUND = ["review/remark a_cn.md:3:3"]


def remark(line=3, words="No water is meant.", suggestion="先腾空节点。"):
    plan = make_plan([], Options())
    pair = load_pair(plan.units[0], plan.workspace)
    block = next(block for link in pair.links for block in link.zh if block.line == line)
    return update_remarks(plan.workspace, [remark_on(plan.workspace, pair, block, words, suggestion)])


@pytest.mark.parametrize(
    ("edit", "holds"),
    [
        ({"a_cn.md": ZH.replace("先排水", "先\n  排水")}, True),
        ({"a_cn.md": ZH.replace("然后", "再")}, True),
        ({"a_cn.md": ZH.replace("排水", "清空")}, False),
        ({"a_en.md": EN.replace("Drain", "Empty")}, False),
    ],
)
def test_it_is_a_warning_until_its_text_changes(folder, edit, holds):
    folder.write(PAGES)
    assert remark()
    assert not remark()
    assert (folder.found(), folder.read("a_cn.md")) == (FOUND, ZH)
    assert folder.write(edit).found() == FOUND * holds
    folder.run("baseline", "--prune")
    assert ("water" in folder.read(REMARKS_FILE)) == holds


def test_dismissing_one_remark_leaves_another_on_the_same_text(folder):
    folder.write(PAGES)
    remark()
    workspace = make_plan([], Options()).workspace
    update_decisions(workspace, [decision_on(workspace, folder.check().findings[0], DISMISSED)])
    remark(words="Too terse.", suggestion="")
    assert [finding.message for finding in folder.check().findings] == ["Too terse."]


def test_a_suggestion_is_for_a_person_to_accept(folder):
    folder.write(PAGES)
    remark()
    assert "Can be fixed" not in folder.run("check").stdout
    folder.run("check", "--fix", "--unsafe-fixes")
    assert folder.read("a_cn.md") == ZH
    (diagnostic,) = json.loads(folder.run("check", "--format", "rdjson").stdout)["diagnostics"]
    assert [each["text"] for each in diagnostic["suggestions"]] == ["腾空"]


@pytest.mark.parametrize(
    ("words", "suggestion"), [(" ", "先排水节点。"), ("Split it.", "先排水。\n\n# 节点")]
)
def test_an_empty_remark_and_a_harmful_suggestion_are_refused(folder, words, suggestion):
    folder.write(PAGES)
    with pytest.raises(InputError):
        remark(words=words, suggestion=suggestion)
    assert not (folder.root / REMARKS_FILE).exists()


def test_it_stays_on_its_own_copy_of_a_repeated_text(folder):
    folder.write({"a_en.md": "Stop it.\n\nWait.\n\nStop it.\n", "a_cn.md": "停止。\n\n等待。\n\n停止。\n"})
    remark(line=5)
    assert folder.found() == ["review/remark a_cn.md:5:1"]


def test_it_follows_a_renamed_page_and_keeps_unknown_fields(folder):
    folder.write(PAGES)
    remark()
    folder.commit({REMARKS_FILE: folder.read(REMARKS_FILE).replace('"language"', '"by": "qa", "language"')})
    folder.git("mv", "a_en.md", "b_en.md")
    folder.git("mv", "a_cn.md", "b_cn.md")
    assert folder.found() == ["review/remark b_cn.md:3:3"]
    remark(line=4, suggestion="")
    header, *records = map(json.loads, folder.read(REMARKS_FILE).splitlines())
    assert header == {"version": 1}
    assert [(each["path"], each.get("by")) for each in records] == [("b_cn.md", "qa"), ("b_cn.md", None)]


def test_a_branch_brings_only_its_own_remarks_even_on_old_text(folder):
    folder.commit(PAGES)
    remark()
    folder.write({"a_cn.md": ZH.replace("# 节点", "# 各节点")})
    assert folder.found(since="HEAD") == FOUND
    folder.commit().write({"a_cn.md": ZH})
    remark(line=4, suggestion="")
    assert folder.found(since="HEAD") == ["review/remark a_cn.md:4:3"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [('{"version": 2}', "upgrade"), ("<<<<<<< ours", "conflict"), ('{"path": "a_cn.md"}', "not a remark")],
)
def test_a_damaged_file_is_named_once_and_never_replaced(folder, line, cause):
    folder.write({**PAGES, "b_en.md": "On github.\n", REMARKS_FILE: f"\ufeff\r\n{line}\r\n"})
    outcome = folder.check()
    assert [(f.path, f.line, cause in f.message) for f in outcome.failures] == [(REMARKS_FILE, 2, True)]
    assert outcome.findings
    with pytest.raises(InputError):
        remark()
    assert line in folder.read(REMARKS_FILE)
