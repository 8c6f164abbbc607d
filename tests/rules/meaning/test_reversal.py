"""Reversed words, and texts that are cut off."""

import pytest


def found(folder):
    outcome = folder.check(select=["meaning"])
    assert outcome.failures == []
    return [(f.rule, f.excerpt[f.column - 1 : f.end_column - 1]) for f in outcome.findings]


@pytest.mark.parametrize(
    ("english", "chinese", "word"),
    [
        ("Files smaller than a page are skipped.", "大于一页的文件会被跳过。", "大于"),
        ("Give at least one name.", "给出的名称不超过一个。", "不超过"),
        ("Give no more than one name.", "至少给出一个名称。", "至少"),
        ("The header is optional.", "该头部是必填的。", "必填"),
        ("Do not disable the timer.", "不要启用定时器。", "启用"),
        ("Enable or disable the timer.", "启用或启用定时器。", "启用"),
        ("The delay in milliseconds.", "延迟，单位为秒。", "秒"),
        ("It decodes the body.", "它會對內文編碼。", "編碼"),
    ],
)
def test_the_reversed_word_is_pointed_at(folder, english, chinese, word):
    assert found(folder.catalogue((english, chinese), name="zh.po")) == [("meaning/reversal", word)]


@pytest.mark.parametrize(
    "entry",
    [
        ("The size is not less than a page.", "大小至少为一页。"),
        ("The size is not less than a page.", "大小大于或等于一页。"),
        ("Enable or disable the timer.", "禁用或启用定时器。"),
        ("This header is non-optional.", "该头部是必填的。"),
        ("You must log in to vote.", "登录后才可以投票。"),
        ("After a restart the current page is shown.", "重启时会显示当前页面。"),
    ],
)
def test_other_ways_to_say_it_are_no_reversal(folder, entry):
    assert folder.catalogue(entry).found(select=["meaning/reversal"]) == []


def test_words_are_judged_in_the_clauses_that_translate_each_other(folder, manual):
    english = "The server enables the camera, and the timer disables the screen."
    assert found(folder.catalogue((english, "定时器禁用屏幕，而服务器启用相机。"), *manual)) == []
    swapped = folder.catalogue((english, "定时器启用屏幕，而服务器禁用相机。"), *manual)
    assert found(swapped) == [("meaning/reversal", "禁用")]


def test_before_and_after_are_opposites_only_of_one_event(folder, manual):
    english = "The server opens the camera before the timer locks the screen."
    assert found(folder.catalogue((english, "服务器打开相机之后定时器锁定屏幕。"), *manual)) == []
    wrong = folder.catalogue((english, "定时器锁定屏幕之后服务器打开相机。"), *manual)
    assert found(wrong) == [("meaning/reversal", "之后")]


ENGLISH = "Open the lid.\n\nWhen the light turns green, take out the old battery and put in a new one.\n"


def test_a_page_that_stops_in_its_last_sentence_is_found_without_a_lexicon(folder):
    folder.write({"a_en.md": ENGLISH, "a_cn.md": "打开盖子。\n\n指示灯变绿后，取出旧电池并装\n"})
    assert found(folder) == [("meaning/omission", "取出旧电池并装")]


@pytest.mark.parametrize(
    "chinese",
    [
        "打开盖子。\n\n指示灯变绿后，取出旧电池并装入一块新电池\n",
        "打开盖子\n\n指示灯变绿后，请更换一块电池\n",
    ],
)
def test_a_missing_full_stop_alone_is_no_cut(folder, chinese):
    assert found(folder.write({"a_en.md": ENGLISH, "a_cn.md": chinese})) == []


def test_a_wrong_unit_in_a_row_is_one_finding(folder):
    row = "| a | b |\n|---|---|\n| `wait` | {} |\n".format
    folder.write({"a_en.md": row("The delay in milliseconds."), "a_cn.md": row("延迟，单位为秒。")})
    assert [finding.rule for finding in folder.check(hints=True).findings] == ["drift/number"]


@pytest.mark.parametrize(("ending", "hints"), [("take out the", 1), ("change it", 0)])
def test_english_is_cut_off_only_at_a_word_that_cannot_end_a_sentence(folder, ending, hints):
    english = f"Open the lid.\n\nWhen the light turns green, {ending}\n"
    folder.write(
        {"a_en.md": english, "a_cn.md": "打开盖子。\n\n指示灯变绿后，取出旧电池并装入一块新电池。\n"}
    )
    assert len(found(folder)) == hints
