"""`todo --review`, and `apply` storing the answers as remarks."""

import json
import subprocess
from xml.etree import ElementTree

import polib
import pytest

EN = "# Nodes\n\nDrain the node first.\n\nThen run `stop` on it.\n\n```\nstop\n```\n"
ZH = "# 节点\n\n先排水节点。\n\n然后对它运行 `stop`。\n\n```\nstop\n```\n"
PAGES = {"en/nodes.md": EN, "zh/nodes.md": ZH}
STORE = "reviewer-remarks.jsonl"
REMARK, BETTER = "No water is meant.\n这里指腾空。", "先腾空节点。"
XLIFF = "{urn:oasis:names:tc:xliff:document:1.2}"


@pytest.fixture
def project(folder):
    return folder.commit(PAGES)


def order(folder, kind="json", *options):
    return folder.run("todo", "--review", "--format", kind, *options).stdout


def answered(folder, at=1, **answer):
    work = json.loads(order(folder))
    work["tasks"][at] |= answer
    return json.dumps(work)


def stored(folder):
    lines = folder.read(STORE).splitlines()[1:]
    return [(each.get("remark"), each.get("suggestion")) for each in map(json.loads, lines)]


def as_json(folder):
    return answered(folder, remark=REMARK, translation=BETTER)


def as_po(folder):
    catalogue = polib.pofile(order(folder, "po"))
    catalogue[1].tcomment, catalogue[1].msgstr = REMARK, BETTER  # and it is left fuzzy
    return str(catalogue)


def as_xliff(folder):
    root = ElementTree.fromstring(order(folder, "xliff"))
    unit = list(root.iter(f"{XLIFF}trans-unit"))[1]
    unit.find(f"{XLIFF}target").text = BETTER
    ElementTree.SubElement(unit, f"{XLIFF}note", {"from": "translator"}).text = REMARK
    return ElementTree.tostring(root, encoding="unicode")


@pytest.mark.parametrize("answer", [as_json, as_po, as_xliff])
def test_an_answer_becomes_a_warning_and_applying_it_twice_changes_nothing(project, answer):
    work = answer(project)
    done = project.run("apply", "-", input=work)
    assert (done.returncode, done.stdout) == (0, "Stored 1 remark.\n")
    assert stored(project) == [(REMARK, BETTER)]
    assert project.read("zh/nodes.md") == ZH
    [finding] = project.check().findings
    assert (finding.rule, finding.line, bool(finding.fix)) == ("review/remark", 3, True)
    project.commit()
    again = project.run("apply", "-", input=work)
    assert (again.returncode, project.git("status", "--short")) == (0, "")
    assert "1 already there" in again.stdout


@pytest.mark.parametrize("kind", ["json", "po", "xliff"])
def test_tasks_that_nobody_answered_are_skipped_even_after_their_text_changed(project, kind):
    work = order(project, kind).replace("#, fuzzy\n", "").replace("needs-adaptation", "final")
    project.write({"zh/nodes.md": ZH.replace("排水", "清空")})
    assert project.run("apply", "-", input=work).returncode == 0
    assert not (project.root / STORE).exists()


def test_a_remark_needs_no_suggestion_and_a_suggestion_no_remark(project):
    project.run("apply", "-", input=answered(project, remark="Odd.", translation="先排水节点。"))
    project.run("apply", "-", input=answered(project, translation=BETTER))
    assert stored(project) == [(None, BETTER), ("Odd.", None)]


def test_diff_prints_a_patch_for_the_store_and_writes_nothing(project):
    done = project.run("apply", "-", "--diff", input=as_json(project))
    assert "Would store 1 remark" in done.stderr
    assert project.git("status", "--short") == ""
    subprocess.run(["git", "apply"], input=done.stdout.encode(), cwd=project.root, check=True)
    assert stored(project) == [(REMARK, BETTER)]


@pytest.mark.parametrize(
    "change",
    [
        {"id": "r0123456789abcdef"},
        {"path": "../nodes.md"},
        {"path": "en/nodes.md"},
        {"language": "en"},
        {"path": "\0"},
    ],
)
def test_a_task_that_todo_would_not_offer_is_refused(project, change):
    done = project.run("apply", "-", "--force", input=answered(project, remark="Odd.", **change))
    assert (done.returncode, project.git("status", "--short")) == (1, "")
    assert "offers no such task" in done.stderr


def test_an_answer_about_text_that_has_changed_is_refused_unless_it_is_now_the_text(project):
    work = as_json(project)
    project.write({"zh/nodes.md": ZH.replace("排水", "清空")})
    assert project.run("apply", "-", input=work).returncode == 1
    project.write({"zh/nodes.md": ZH.replace("排水", "腾空")})
    assert project.run("apply", "-", input=work).returncode == 0
    assert not (project.root / STORE).exists()


def test_a_suggestion_must_pass_the_rules_unless_it_is_forced(project):
    work = answered(project, 2, remark="Shorter.", translation="然后运行 `stpo`。")
    done = project.run("apply", "-", input=work)
    assert (done.returncode, "drift/literal" in done.stderr) == (1, True)
    assert project.run("apply", "-", "--force", input=work).returncode == 0
    assert stored(project) == [("Shorter.", "然后运行 `stpo`。")]


@pytest.mark.parametrize("text", ["先腾空。\n\n# 新标题", "先\x1b[2J腾空。"])
def test_a_suggestion_that_is_no_text_of_one_block_is_always_refused(project, text):
    done = project.run("apply", "-", "--force", input=answered(project, translation=text))
    assert (done.returncode, project.git("status", "--short")) == (1, "")


def test_a_damaged_store_is_named_and_left_alone(project):
    work = as_json(project)
    project.write({STORE: "<<<<<<< HEAD\n"})
    done = project.run("apply", "-", input=work)
    assert (done.returncode, project.read(STORE)) == (2, "<<<<<<< HEAD\n")
    assert f"{STORE}:1: merge conflict" in done.stderr


def test_since_offers_only_the_pairs_that_the_branch_touched(project):
    project.git("switch", "--quiet", "--create", "work")
    project.commit({"zh/nodes.md": ZH.replace("然后", "再")})
    [task] = json.loads(order(project, "json", "--since", "main"))["tasks"]
    assert task["current"] == "再对它运行 `stop`。"


def test_a_po_order_is_read_after_a_tool_has_wrapped_its_comments(folder):
    name = "nodes-" * 20 + "page.md"
    folder.write({f"en/{name}": EN, f"zh/{name}": ZH})
    assert folder.run("apply", "-", input=as_po(folder)).stdout == "Stored 1 remark.\n"


def test_a_catalogue_entry_takes_a_remark(folder):
    folder.catalogue(("Drain the node first.\n", "先排水节点。\n"))
    assert folder.run("apply", "-", input=answered(folder, 0, translation=BETTER)).returncode == 0
    assert stored(folder) == [(None, BETTER + "\n")]
