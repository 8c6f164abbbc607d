import pytest

KEPT = [("&Open", "打开(&O)"), ("&Close", "关闭(&C)")]


@pytest.mark.parametrize(
    ("entries", "lines"),
    [
        ([("&Save", "保存"), *KEPT], [6]),
        ([("_Save", "保存"), ("_Open", "打开(_O)"), ("_Close", "关闭(_C)")], [6]),
        ([("&Save", "保存"), ("&Open", "打开"), ("&Close", "关闭")], []),
        ([("Salt &amp; pepper", "盐和胡椒"), ("Salt & sugar", "盐和糖"), *KEPT], []),
        ([("Q&A", "问答"), *KEPT], []),
    ],
)
def test_a_lost_key_is_reported_where_other_labels_keep_theirs(folder, entries, lines):
    outcome = folder.catalogue(*entries, comment="#: menu.c:1").check(select=["drift/placeholder"])
    assert [finding.line for finding in outcome.findings] == lines


def test_in_string_files_a_lost_key_or_placeholder_is_the_translations_fault(folder):
    en = '{"a": "&Save",\n"b": "&Open",\n"c": "&Close",\n"d": "Hello, {{ name }}"}'
    zh = '{"a": "保存",\n"b": "打开(&O)",\n"c": "关闭(&C)",\n"d": "你好"}'
    outcome = folder.write({"locales/en.json": en, "locales/zh.json": zh}).check(select=["drift/placeholder"])
    assert [(f.path, f.line) for f in outcome.findings] == [("locales/zh.json", 1), ("locales/zh.json", 4)]
