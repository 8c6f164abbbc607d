import pytest

from reviewer.model.source import FILE_BYTES, LINE_LENGTH

CONFLICT = "<<<<<<< HEAD\nOurs.\n=======\nTheirs.\n>>>>>>> topic\n"
BAD_CHARSET = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=klingon\\n"\n'


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a_cn.rst", "ok\n中文\n".encode("gbk"), "a_cn.rst:2: not valid UTF-8"),
        ("a_cn.rst", "中文\n".encode("utf-16"), "a_cn.rst:1: not valid UTF-8"),
        ("a_cn.rst", b"ok\n\0\0\1", "a_cn.rst:2: holds NUL bytes"),
        ("a_cn.rst", "文字。\n\n" + CONFLICT, "a_cn.rst:3: merge conflict markers"),
        ("a_cn.rst", "\n" + "x" * (LINE_LENGTH + 1), "a_cn.rst:2: a line is longer than the limit"),
        ("a_cn.rst", "x\n" * (FILE_BYTES // 2 + 1), "a_cn.rst: larger than the limit"),
        ("zh_CN.po", BAD_CHARSET, "zh_CN.po:2: the header names an unknown charset, klingon"),
        ("zh_CN.po", "", "zh_CN.po:1: the catalogue is empty"),
    ],
    ids=["gbk", "utf-16", "binary", "conflict", "long line", "large file", "charset", "empty"],
)
def test_a_bad_file_is_named_and_the_rest_is_checked(folder, name, content, message):
    outcome = folder.write({name: content, "a_en.rst": "It runs on kubernetes.\n"}).check()
    assert [str(failure)[: len(message)] for failure in outcome.failures] == [message]
    assert [finding.rule for finding in outcome.findings] == ["glossary/case"]


def test_conflict_markers_in_a_fence_are_an_example(folder):
    assert folder.write({"git.md": f"```\n{CONFLICT}```\n"}).found() == []


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_a_bom_and_line_ends_change_no_position(folder, start, newline):
    folder.write({"a.md": start + "# On kubernetes\n\n😀 kubernetes\n".replace("\n", newline)})
    assert folder.found() == ["glossary/case a.md:1:6", "glossary/case a.md:3:3"]
