import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from reviewer.model import InputError
from reviewer.project.decisions import BASELINE, DISMISSED, Decision, read_decisions, update_decisions
from reviewer.project.settings import DECISIONS_FILE
from reviewer.project.workspace import Workspace

LINE = '{"path": "a.rst", "kind": "baseline", "fingerprint": "1"}\n'
VERSION = '{"version": 1}\n'


@pytest.fixture
def project(folder):
    return Workspace(folder.root)


def test_the_file_is_sorted_and_readable(folder, project):
    update_decisions(project, [Decision("指南.rst", DISMISSED, "2", "drift/number", reason="有意\n如此")])
    update_decisions(project, [Decision("a.rst", BASELINE, "1")])
    dismissal = '"kind": "dismissed", "fingerprint": "2", "rule": "drift/number", "reason": "有意\\n如此"'
    assert folder.read(DECISIONS_FILE) == f'{VERSION}{LINE}{{"path": "指南.rst", {dismissal}}}\n'
    assert [path.name for path in folder.root.iterdir()] == [DECISIONS_FILE]


def test_what_a_later_release_added_survives(folder, project):
    later = LINE.replace("}", ', "by": ["x"]}') + LINE.replace("baseline", "postponed")
    folder.write({DECISIONS_FILE: VERSION + later})
    update_decisions(project, [Decision("a.rst", BASELINE, "1", reason="old")])
    records = [json.loads(line) for line in folder.read(DECISIONS_FILE).splitlines()[1:]]
    assert [(r["kind"], r.get("by"), r.get("reason")) for r in records] == [
        ("baseline", ["x"], "old"),
        ("postponed", None, None),
    ]
    assert [decision.kind for decision in read_decisions(project)] == [BASELINE]


def test_a_union_merge_saved_on_windows_is_read(folder, project):
    folder.write({DECISIONS_FILE: "\ufeff" + f"{VERSION}{LINE}\n{VERSION}{LINE}".replace("\n", "\r\n")})
    assert list(update_decisions(project)) == [Decision("a.rst", BASELINE, "1")]
    assert folder.read(DECISIONS_FILE) == (VERSION + LINE).replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (f"{VERSION}<<<<<<< HEAD\n{LINE}=======\n>>>>>>> other\n", ":2: merge conflict markers"),
        ('{"version": 2}\n', ":1: version 2 is not known"),
        (VERSION + LINE[:20], ":2: not a decision"),
        (VERSION + '{"kind": "baseline"}\n', ":2: not a decision: .*path"),
        (VERSION + "[]\n", ":2: not a decision"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(folder, project, content, complaint):
    folder.write({DECISIONS_FILE: content})
    with pytest.raises(InputError, match=DECISIONS_FILE + complaint):
        update_decisions(project, [Decision("b.rst", BASELINE, "2")])
    assert folder.read(DECISIONS_FILE) == content


def test_sessions_at_once_lose_nothing(project):
    decisions = [Decision("a.rst", DISMISSED, f"{number:02}") for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda decision: update_decisions(project, [decision]), decisions))
    assert list(read_decisions(project)) == decisions
