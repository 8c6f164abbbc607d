import pytest

from reviewer.model import Severity


def markup_findings(folder):
    return folder.check(select=("markup",), hints=True).findings


@pytest.mark.parametrize(
    ("msgstr", "severities"),
    [("构建::", []), ("构建：", []), ("构建：：", [Severity.ERROR]), ("构建。", [Severity.HINT])],
)
def test_the_end_of_a_lead_in_is_reported_at_most_once(folder, msgstr, severities):
    folder.catalogue(("Build it::", msgstr))
    assert [finding.severity for finding in markup_findings(folder)] == severities


def test_only_the_translators_own_slip_is_reported(folder):
    folder.catalogue(("Call ``f`` as in f(*args).", "像 f(*args) 那样调用``f``。"))
    assert [finding.message.split()[0] for finding in markup_findings(folder)] == ['"``f``"']


def test_a_short_underline_is_shown_with_both_headings(folder):
    folder.write({"a_en.rst": "Drivers\n=======\n", "a_cn.rst": "\n安装驱动\n=====\n"})
    [finding] = markup_findings(folder)
    assert (finding.path, finding.line, finding.en.line, finding.zh.line) == ("a_cn.rst", 3, 1, 2)


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("用``f``\n=======\n", "用 ``f``\n========\n"),
        ("运行：：\n   make\n", "运行::\n\n   make\n"),
        ('.. csv-table::\n\n   "说""用``f``"""，"b"\n', '.. csv-table::\n\n   "说""用 ``f``""","b"\n'),
        ("+---------+\n| 用``f`` |\n+---------+\n", "+----------+\n| 用 ``f`` |\n+----------+\n"),
    ],
)
def test_fixes_leave_a_sound_page(folder, broken, mended):
    folder.write({"a_cn.rst": broken})
    assert folder.run("check", "--select", "markup", "--fix").returncode == 0
    assert folder.read("a_cn.rst") == mended


def test_bold_paths_are_not_paired_with_the_words_between_them(folder):
    text = "先读**/etc/a**文件和**/etc/b**，再运行脚本**/c.sh**和**/d.sh**。\n"
    folder.write({"a_cn.md": text}).run("check", "--fix")
    assert folder.read("a_cn.md") == text


def test_mdx_reads_a_less_than_sign_before_chinese_as_a_tag(folder):
    assert folder.write({"a_cn.mdx": "水温<沸点时继续加热。\n"}).found(select=["markup"]) == [
        "markup/inline a_cn.mdx:1:3"
    ]


def test_a_surplus_cell_that_is_invisible_hides_nothing(folder):
    folder.write({"a_en.md": "| Tea | Time |\n|-|-|\n| Green | Short |\u200b\n"})
    assert folder.found() == []


def test_the_space_between_two_escaped_literals_is_not_fixed_as_one(folder):
    findings = (
        folder.write({"a_cn.rst": "指标是\\`` Top `` \\。\n\\`` Top `` \\ 很常用。\n"}).check().findings
    )
    assert findings
    assert not any(finding.fix for finding in findings)
