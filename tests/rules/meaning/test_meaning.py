import json
import pickle
import subprocess
import sys

import pytest

from reviewer.engine.pipeline import open_checker
from reviewer.engine.plan import Options, make_plan

FIRST = "The server checks the password, and the driver opens the camera."
SECOND = "The timer locks the screen, and the script copies the folder."
FIRST_ZH, SECOND_ZH = "服务器检查密码，而驱动打开相机。", "定时器锁定屏幕，而脚本复制目录。"


def hints(folder, *paths):
    outcome = folder.check(*paths, select=["meaning"])
    assert outcome.failures == []
    return outcome.findings


def marked(finding):
    return finding.excerpt[finding.column - 1 : finding.end_column - 1]


def test_a_sound_project_is_quiet(folder, manual):
    assert hints(folder.catalogue((f"{FIRST} {SECOND}", SECOND_ZH + FIRST_ZH), *manual)) == []


def test_a_lost_sentence_is_quoted_at_the_msgstr(folder, manual):
    [finding] = hints(folder.catalogue((f"{FIRST} {SECOND}", FIRST_ZH), *manual))
    assert (finding.rule, finding.line, marked(finding)) == ("meaning/omission", 6, FIRST_ZH)
    assert finding.message == f'the Chinese seems to lack "{SECOND}"'


def test_an_added_sentence_is_pointed_at(folder, manual):
    [finding] = hints(folder.catalogue((SECOND, FIRST_ZH + SECOND_ZH), *manual))
    assert (finding.rule, marked(finding)) == ("meaning/omission", FIRST_ZH)


def test_a_lost_clause_ranks_below_a_lost_sentence(folder, manual):
    english = f"{FIRST} {SECOND}"
    entries = (english, FIRST_ZH + "定时器锁定屏幕。"), (f"{SECOND} {FIRST}", FIRST_ZH)
    clause, sentence = hints(folder.catalogue(*entries, *manual))
    assert '"and the script copies the folder."' in clause.message
    assert 0 < clause.confidence < sentence.confidence < 1


def test_in_pages_the_sentence_itself_is_pointed_at(folder, manual):
    folder.catalogue(*manual).write(
        {"a_en.md": f"# Use\n\n{FIRST}\n{SECOND}\n", "a_cn.md": f"# 用法\n\n{FIRST_ZH}\n"}
    )
    [finding] = hints(folder)
    assert (finding.path, finding.line, marked(finding)) == ("a_en.md", 4, SECOND)


def test_another_strings_translation_is_one_finding(folder, manual):
    [finding] = hints(folder.catalogue((FIRST, "定时器不能锁定屏幕，而脚本复制目录。"), *manual))
    assert finding.rule == "meaning/mismatch"


def test_a_negation_in_another_sentence_does_not_stand_in(folder, manual):
    english = "The server cannot open the camera. The timer cannot lock the screen."
    [finding] = hints(folder.catalogue((english, "服务器不能打开相机。定时器能锁定屏幕。"), *manual))
    assert (finding.rule, marked(finding)) == ("meaning/negation", "定时器能锁定屏幕。")


@pytest.mark.parametrize(
    "entry",
    [
        ("Use a list instead of a tuple.", "请使用列表，不要使用元组。"),
        ("Pass ``no`` to the switch.", "向开关传入 ``no``。"),
        ("It is not only small but quick.", "它既小又快。"),
        ("The lamp is not lit until noon.", "灯直到中午才亮。"),
        ("Ada Lovelace", "Ada Lovelace（译者：一位志愿者，来自 Example 社区的 docs team）"),
    ],
)
def test_other_ways_to_say_it_are_no_fault(folder, entry):
    assert hints(folder.catalogue(entry)) == []


def test_one_named_file_learns_from_the_rest_of_the_project(folder, manual):
    folder.catalogue((FIRST, SECOND_ZH), name="one.po")
    assert hints(folder, "one.po") == []
    folder.catalogue(*manual, name="more/rest.po")
    assert [finding.rule for finding in hints(folder, "one.po")] == ["meaning/mismatch"]


def test_an_edit_is_judged_by_the_same_model_even_after_pickling(folder, manual):
    folder.catalogue((f"{FIRST} {SECOND}", FIRST_ZH), *manual)
    plan = make_plan([], Options(select=["meaning"]))
    with open_checker(plan) as checker:
        checker = pickle.loads(pickle.dumps(checker))
        assert len(checker.check_unit(plan.units[0]).findings) == 1
        folder.catalogue((f"{FIRST} {SECOND}", FIRST_ZH + SECOND_ZH), *manual)
        assert checker.check_unit(plan.units[0]).findings == []


def test_jobs_and_hash_seeds_change_nothing(folder, manual):
    for number in range(6):
        folder.catalogue((f"{FIRST} {SECOND}", FIRST_ZH), *manual[number:], name=f"{number}.po")
    first, second = (
        folder.spawn("check", "--select=meaning", "--format=json", f"-j{n}", env={"PYTHONHASHSEED": n}).stdout
        for n in "12"
    )
    assert first == second
    assert len(json.loads(first)["findings"]) == 6


@pytest.mark.parametrize(
    "entry", [("Hello", ""), ("The", "的"), ("a. " * 1600, "好。" * 2400), ("Go (", "走）")]
)
def test_odd_entries_give_at_most_one_hint(folder, entry):
    assert len(hints(folder.catalogue(entry))) <= 1


def test_listing_the_rules_does_not_import_numpy():
    code = "import sys, reviewer.rules.meaning; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
