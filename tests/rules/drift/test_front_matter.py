"""drift/front-matter"""

import pytest

from reviewer.project.writing import draft


def findings(folder, en, zh, mark="---"):
    folder.write({"en/a.md": f"{mark}\n{en}\n{mark}\n\n`x`\n", "zh/a.md": f"{mark}\n{zh}\n{mark}\n\n`x`\n"})
    return folder.check(select=["drift/front-matter"]).findings


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("title: Sync\nsidebar_label: Sync", "title: 同步\nsidebar_label: 同步"),
        ("title: Sync", "title: 同步\ndefault_lang_commit: 1234567\ntranslation:\n  source_commit: abc"),
        ("date: 2024-01-02\ntags: [a, b]", "date: 2024-03-04\ntags: [甲]"),
        ("type: Guides\ngroup: Other", "type: 指南\ngroup: 其他"),
        ("id: a\ndraft: false\ntitle: A", "title: 甲"),
        ("slug: /en/start\nhidden: yes", 'slug: /zh/start\nhidden: "true"'),
    ],
)
def test_what_each_language_sets_for_itself_may_differ(folder, en, zh):
    assert findings(folder, en, zh) == []


@pytest.mark.parametrize(
    ("en", "zh", "mark", "column", "choices"),
    [
        ("pin:\n  api: 1.4.0", "pin:\n  api: 1.2.0", "---", 8, 2),
        ('weight = 3\nlayout = "wide"', 'weight = 3\nlayout = "宽"', "+++", 11, 1),
        ("title: A\nweight: 3", "title: 甲\n权重: 3", "---", 1, 1),
    ],
)
def test_a_choice_mends_the_setting(folder, en, zh, mark, column, choices):
    (found,) = findings(folder, en, zh, mark)
    assert (found.path, found.line, found.column, found.fix) == ("zh/a.md", 3, column, None)
    assert len(found.choices) == choices
    choice = found.choices[-1]
    folder.write({choice.path: draft(choice.path, [choice.fix])[0].new})
    assert folder.check(select=["drift/front-matter"]).findings == []


def test_front_matter_that_cannot_be_read_is_one_finding(folder):
    (found,) = findings(folder, "title: A\nweight: 3\nlayout: wide", "title: 甲: 乙\nweight: 3\nlayout: wide")
    assert "cannot be read" in found.message
