"""reviewer's own words in Chinese."""

import shutil
import subprocess
from string import Formatter

import polib
import pytest

from reviewer.locale.update import messages_in_code
from reviewer.text.messages import CATALOGUE, locale_language, use_language
from reviewer.text.script import display_width
from tests.tui.pilot import PAGES, piloted, reviewing

CHINESE = {"REVIEWER_LANGUAGE": "", "LANGUAGE": "", "LC_ALL": "zh_CN.UTF-8"}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_the_catalogue_has_every_message_with_its_placeholders():
    """After a change to a message: `make catalogue`, and translate what is new."""
    entries = polib.pofile(str(CATALOGUE)).translated_entries()
    assert {(e.msgid, e.msgid_plural) for e in entries} == {
        (e.msgid, e.msgid_plural) for e in messages_in_code()
    }
    for entry in entries:
        assert placeholders(entry.msgstr or entry.msgstr_plural[0]) == placeholders(entry.msgid), entry.msgid


def test_the_catalogue_passes_reviewer_and_gettext(folder, needs):
    shutil.copy(CATALOGUE, folder.root / "zh_CN.po")
    assert folder.found() == []
    subprocess.run([needs("msgfmt"), "--check", "--output-file=out.mo", "zh_CN.po"], check=True)


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_TW.UTF-8"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:zh_CN:en"}, "zh"),
        ({"LC_ALL": "C", "LANGUAGE": "zh_CN"}, "en"),
        ({"LANG": "de_DE"}, "en"),
    ],
)
def test_the_locale_is_read_as_gettext_reads_it(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert locale_language() == language


def test_the_text_report_follows_the_locale_unless_a_language_is_named(folder):
    folder.write(PAGES)
    report = folder.run("check", env=CHINESE).stdout
    assert '若以英文为准，请在 a_cn.md:3 把 "8" 改为 "16"' in report
    assert "英文写的是 16，中文写的是 8" in report
    assert "已检查 3 个文件" in report
    assert folder.run("check", "--language", "zh").stdout == report
    assert folder.run("check", "--language", "en", env=CHINESE).stdout == folder.run("check").stdout


def test_the_markdown_reports_and_the_status_speak_chinese(folder):
    folder.commit().write(PAGES)
    report = folder.run("check", "--format", "markdown", env=CHINESE).stdout
    assert report.startswith("## 翻译审阅")
    assert "英文写的是 16，中文写的是 8" in report
    assert (
        "尚无中文版本" in folder.run("check", "--format", "markdown", "--since", "HEAD", env=CHINESE).stdout
    )
    header, *_, total = folder.run("status", env=CHINESE).stdout.partition("\n\n")[0].splitlines()
    assert (total[:2], display_width(total)) == ("合计", display_width(header))
    figures = folder.run("status", "--format", "json", "--html", "status.html", env=CHINESE).stdout
    assert figures == folder.run("status", "--format", "json").stdout
    for words in ('<html lang="zh">', "<h1>翻译状态</h1>", "英文写的是 16，中文写的是 8"):
        assert words in folder.read("status.html")


@pytest.fixture
def chinese():
    use_language("zh")
    yield
    use_language("en")


@pytest.mark.parametrize(
    ("en", "zh", "wanted"),
    [
        (
            'Set `x = "a", "b"`.',
            '设置 `x = "a", "c"`。',
            '英文写的是 "x = "a", "b""，中文写的是 "x = "a", "c""',
        ),
        ("Use `{en} and b`.", "使用 `{en} and 和c`。", '英文写的是 "{en} and b"，中文写的是 "{en} and 和c"'),
        (
            "Set `a_1`, `b_1`, `c_1`, `d_1` and `e_1`.",
            "设置这五个选项即可。",
            '英文中有 "a_1"、"b_1"、"c_1" 和另外 2 个，中文中没有',
        ),
        (
            "# Tea\n\nSee [it](#tea).",
            "# 茶\n\n参见[它](#tea)。",
            '"#tea" 在中文中找不到锚点，但它在英文中有效；应写作 "#茶"',
        ),
    ],
)
def test_a_message_is_translated_and_what_it_quotes_stays(folder, en, zh, wanted):
    folder.write({"a_en.md": f"{en}\n", "a_cn.md": f"{zh}\n"})
    assert wanted in folder.run("check", "--language", "zh").stdout


@pytest.mark.parametrize("output", ["concise", "json", "github", "sarif", "gitlab", "rdjson"])
def test_formats_for_programs_are_the_same_in_any_language(folder, output):
    command = "check", "--format", output
    english = folder.write(PAGES).run(*command).stdout
    assert "English says 16" in english
    assert folder.run(*command, "--language", "zh", env=CHINESE).stdout == english


@piloted
async def test_the_terminal_ui_speaks_chinese_and_stores_english(folder, chinese):
    async with reviewing(folder, size=(80, 24)) as user:
        assert "英文写的是 16，中文写的是 8" in user.screen
        assert "以英文为准： 8 → 16" in user.screen
        assert "已忽略 a_cn.md:3" in await user.press("d")
        assert "滚动文本" in await user.press("?")
        await user.press("escape", "x", "enter")
    assert "### 已忽略" in folder.read("review.md")
    assert "English says 16" in folder.read("reviewer-decisions.jsonl")
