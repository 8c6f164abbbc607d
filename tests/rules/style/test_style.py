import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

STYLE = ("style/punctuation", "style/invisible", "style/spacing")


def findings(folder, name, text, rules=STYLE[:2]):
    outcome = folder.write({name: text}).check(name, select=rules)
    assert outcome.failures == []
    return outcome.findings


def with_fixes(text, found):
    lines = text.split("\n")
    edits = [edit for finding in found if finding.fix for edit in finding.fix.edits]
    for edit in sorted(edits, key=lambda edit: (edit.line, edit.column), reverse=True):
        line = lines[edit.line - 1]
        lines[edit.line - 1] = line[: edit.column - 1] + edit.text + line[edit.end_column - 1 :]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("name", "text", "fixed"),
    [
        ("a_en.rst", "Stop it ，then wait。", "Stop it, then wait."),
        ("a_en.rst", "Set it（ in seconds ）first.", "Set it (in seconds) first."),
        ("a_en.rst", "Use one（``fast``），then（``slow``).", "Use one (``fast``), then (``slow``)."),
        ("a_en.rst", "See：:ref:`guide`", "See: :ref:`guide`"),
        ("a_en.rst", "At 10：30 run（） 1，000 times.", "At 10:30 run() 1,000 times."),
        ("a_en.rst", "Call f（x）。Default：8", "Call f(x). Default: 8"),
        ("a_en.rst", "First，\nthen last.", "First,\nthen last."),
        ("a_en.rst", '.. csv-table::\n\n   "one，two", three\n', '.. csv-table::\n\n   "one, two", three\n'),
        (
            "a_en.rst",
            "+----------+\n| one，two |\n+----------+\n",
            "+----------+\n| one, two |\n+----------+\n",
        ),
        ("a_en.md", "**Note：** see [this：](a.md)", "**Note:** see [this:](a.md)"),
        ("a_en.md", "| Name，kind | Use？|\n|-|-|", "| Name, kind | Use?|\n|-|-|"),
        ("a_en.md", "The values \u200b\u200bare `a`.", "The values are `a`."),
        ("a_cn.rst", "先保存，，再退出。.", "先保存，再退出。"),
        ("a_cn.rst", "超时(单位为秒）和 x (Tensor）", "超时（单位为秒）和 x (Tensor)"),
    ],
)
def test_safe_fixes(folder, name, text, fixed):
    found = findings(folder, name, text)
    assert all(finding.fix.safe for finding in found)
    assert with_fixes(text, found) == fixed
    assert not findings(folder, name, fixed)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a_en.rst", "1）Install the driver."),
        ("a_en.rst", ".. csv-table::\n   :header: Name, Use\n\n   one，two\n"),
        ("a_en.md", "[guide]：install.md"),
        ("a_en.md", "Visit https：//example.com now."),
        ("a_en.md", "The host is localhost：8080 here."),
        ("a_en.md", "Open C：\\Users first."),
        ("a_en.md", "Run setup。py first."),
        ("a_en.md", "---\ntitle: Guide：basics\n---\n"),
        ("a_cn.md", "\u200b    正文"),
        ("a_cn.md", "先安装驱\ufffd程序"),
        ("a_cn.md", "先保存，。再退出"),
    ],
)
def test_no_fix_where_it_would_change_the_markup_or_be_a_guess(folder, name, text):
    (finding,) = findings(folder, name, text)
    assert finding.fix is None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a_en.md", "The name（名称）is shown as 你好，世界。 in the first window."),
        ("a_en.md", "这一段还没有翻译（API），请稍候。"),
        ("a_cn.md", "1) 安装（可选）；支持 .so，.dll 和 1，2，...，N。"),
        ("a_cn.md", "**注意：\u200b**请先安装"),
        ("a_en.md", "In Hebrew \u05d0\u200f and in Persian \u0645\u200c\u06cc."),
        ("a_cn.md", '```python\n>>> f("""\n... a，b""")\n[1，2]\n```\n'),
    ],
)
def test_left_alone(folder, name, text):
    assert not findings(folder, name, text)


def test_a_slip_repeated_along_a_line_is_one_finding(folder):
    first, second = findings(folder, "a_en.md", "one、two、three\nfour、five\n")
    assert (first.line, first.column, len(first.fix.edits), second.line) == (1, 4, 2, 2)


def test_a_fix_to_code_is_unsafe(folder):
    text = "```python\nresize(1，2)  # 宽，高\n```\n"
    (finding,) = findings(folder, "a_cn.md", text)
    assert not finding.fix.safe
    assert with_fixes(text, [finding]) == text.replace("1，2", "1,2")


def test_a_catalogue_is_checked_in_its_translations_only(folder):
    folder.catalogue(("Save，then quit.", "先保存，，再退出。"), ("Zero\u200bwidth", "零\u200b宽"))
    assert folder.found(select=STYLE[:2]) == ["style/punctuation zh_CN.po:6:12"]


def test_spacing_runs_only_when_selected(folder):
    text = "在Linux 6.1上用`a中`占50%内存"
    assert not folder.write({"a_cn.md": text}).found()
    assert with_fixes(text, findings(folder, "a_cn.md", text, STYLE)) == "在 Linux 6.1 上用`a中`占 50% 内存"


PIECES = [*"，。：（）() ", "word", "1", "中", "``a``", "**b**", "[c](d)", ":ref:`e`", "\n", "\u200b"]


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["a_en.rst", "b_en.md", "c_cn.rst", "d_cn.md"]),
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=10).map("".join),
)
def test_fixes_converge_and_break_no_markup(folder, name, text):
    broken = len(findings(folder, name, text, ("markup",)))
    for _ in range(20):
        fixable = [finding for finding in findings(folder, name, text, STYLE) if finding.fix]
        if not fixable:
            break
        text = with_fixes(text, fixable[:1])
    assert not fixable
    assert len(findings(folder, name, text, ("markup",))) <= broken
