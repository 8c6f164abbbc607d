import pytest

from reviewer.model.findings import Conflict, Variant
from reviewer.rules.glossary.winner import choose_winner


def choose(folder, kind, term, language, winner, *losers):
    variants = tuple(Variant(text, 1, ()) for text in (winner, *losers))
    assert choose_winner(folder.root / "glossary.toml", Conflict(kind, term, language, variants), winner)


def fixed(folder, en, zh):
    folder.write({"a_en.md": en + "\n", "a_cn.md": zh + "\n"})
    done = folder.run("glossary", "check", "--fix", "--unsafe-fixes")
    assert done.returncode == 0, done.stdout + done.stderr
    return folder.read("a_en.md").strip(), folder.read("a_cn.md").strip()


@pytest.mark.parametrize(
    ("en", "zh", "expected"),
    [
        ("Open the folders.", "打开目录。", "打开文件夹。"),
        ("Open the folder.", "打开 folder。", "打开文件夹。"),
        ("Open the directory.", "打开目录。", "打开目录。"),
        ("Copy the folder to the directory.", "把文件夹复制到目录。", "把文件夹复制到目录。"),
        ("Open the folder.", "打开它。", "打开它。"),
    ],
)
def test_a_loser_is_avoided_only_where_it_translates_the_term(folder, en, zh, expected):
    choose(folder, "term", "folder", "zh", "文件夹", "目录", "folder")
    choose(folder, "term", "directory", "zh", "目录", "文件夹")
    assert fixed(folder, en, zh) == (en, expected)


def test_an_english_loser_keeps_its_number(folder):
    choose(folder, "term", "告警", "en", "alert", "alarm")
    assert fixed(folder, "Send the alarms.", "发送告警。")[0] == "Send the alerts."
    assert fixed(folder, "Set the alarm.", "设置闹钟。")[0] == "Set the alarm."


def test_a_label_holds_only_for_a_whole_block(folder):
    choose(folder, "label", "Usage", "zh", "用法", "使用")
    assert (
        fixed(folder, "# Usage\n\nUsage is free.", "# 使用\n\n使用是免费的。")[1]
        == "# 用法\n\n使用是免费的。"
    )


def test_a_name_gets_its_capitals_and_its_hyphen(folder):
    choose(folder, "name", "", None, "Lan-Fi", "LanFi", "Lan-FI")
    assert fixed(folder, "Turn LanFi on.", "打开 Lan-FI。") == ("Turn Lan-Fi on.", "打开 Lan-Fi。")


def test_a_name_that_is_a_plain_word_too_leaves_that_word_alone(folder):
    choose(folder, "name", "", None, "REST", "Rest")
    assert fixed(folder, "Send the rest.", "使用 Rest 发送。") == ("Send the rest.", "使用 REST 发送。")
