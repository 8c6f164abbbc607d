"""drift/cell, and the units that a table's rows name."""

import pytest

from reviewer.project.writing import draft


def table(head, *rows):
    return "".join(f"| {row} |\n" for row in (head, " | ".join(["---"] * (head.count("|") + 1)), *rows))


def findings(folder, en, zh, suffix=".md"):
    folder.write({f"a_en{suffix}": en, f"a_cn{suffix}": zh})
    return folder.check(select=["drift"]).findings


def one_cell(folder, titles, en, zh):
    english, chinese = titles.split("/")
    return findings(
        folder,
        table(f"Name | {english} | Description", f"size | {en} | Sets it"),
        table(f"名称 | {chinese} | 说明", f"size | {zh} | 设置它"),
    )


@pytest.mark.parametrize(
    ("titles", "en", "zh"),
    [
        ("Type/类型", "integer", "字符串"),
        ("Type/类型", "string[]", "string"),
        ("Type/类型", r"`a` \| `b`", r"`a` \| `b` \| `c`"),
        ("Default/默认值", "true", "false"),
        ("Default/默认值", "0", ""),
        ("Default/默认值", "-", "`wide`"),
        ("Default/默认值", "`wide`", "`宽`"),
        ("Since/版本", "2.4.0", ""),
        ("Required/必填", "True", "否"),
        ("State/状态", "OFF", "ON"),
    ],
)
def test_a_cell_that_differs_is_one_finding(folder, titles, en, zh):
    (found,) = one_cell(folder, titles, en, zh)
    assert (found.rule, found.severity, found.path, found.line, found.fix) == (
        "drift/cell", "warning", "a_cn.md", 3, None,
    )  # fmt: skip


@pytest.mark.parametrize(
    ("titles", "en", "zh"),
    [
        ("Type/类型", r"object \| boolean", r"Boolean\|Object"),
        ("Type/类型", "int or string", "integer 或 string"),
        ("Type/类型", "(e: Event) => void", "(event: Event) => void"),
        ("Type/类型", "Match rule", "匹配规则"),
        ("Default/默认值", "", "-"),
        ("Default/默认值", "None", "无"),
        ("Default/默认值", "`false`", "False"),
        ("Default/默认值", "`Close`", "`关闭`"),
        ("Default/默认值", "detected", "自动检测"),
        ("Default/默认值", "10,000", "10000"),
        ("Valid values/有效值", "at least 1", "≥ 1"),
        ("Required/必填", "No", "可选"),
        ("Required/必填", "False", "与 path 二选一"),
    ],
)
def test_a_cell_in_other_words_agrees(folder, titles, en, zh):
    assert one_cell(folder, titles, en, zh) == []


@pytest.mark.parametrize(("en", "zh"), [("wide", ""), ("", "wide"), (r"`a\|b`", "`c`")])
def test_either_value_can_be_copied(folder, en, zh):
    for side in (0, 1):
        (found,) = one_cell(folder, "Default/默认值", en, zh)
        choice = found.choices[side]
        folder.write({choice.path: draft(choice.path, [choice.fix])[0].new})
        assert folder.check(select=["drift"]).findings == []


def test_columns_are_matched_by_their_titles(folder):
    en = table("Name | Type | Default", "size | string | wide", "wrap | boolean | true")
    zh = table("名称 | 默认值 | 类型", "size | wide | string", "wrap | false | boolean")
    (found,) = findings(folder, en, zh)
    assert found.message == '"Default" of "wrap" is "true" in English, but "false" in Chinese'


def test_a_column_left_empty_is_one_finding(folder):
    en = table("Name | Since", *(f"key_{n} | 1.{n}.0" for n in "12345"))
    (found,) = findings(folder, en, table("名称 | 版本", *(f"key_{n} | " for n in "12345")))
    assert "5 of 5 rows" in found.message


def test_a_wrong_number_stays_one_error(folder):
    (found,) = one_cell(folder, "Default/默认值", "30", "60")
    assert (found.rule, found.severity) == ("drift/number", "error")


def test_a_baseline_of_the_number_holds_for_its_cell(folder):
    (cell,) = one_cell(folder, "Since/版本", "2.4.0", "")
    (number,) = folder.check(select=["drift/number"]).findings
    assert number.fingerprint in cell.aliases


def test_rst_tables_are_compared(folder):
    page = ".. list-table::\n\n   * - {}\n     - {}\n   * - wrap\n     - {}\n"
    (found,) = findings(folder, page.format("Key", "Type", "bool"), page.format("键", "类型", "int"), ".rst")
    assert (found.rule, found.line, found.column) == ("drift/cell", 6, 8)


@pytest.mark.parametrize(
    ("zh", "count"), [("等待时间，单位为秒", 0), ("等待时间 (s)", 0), ("等待的毫秒数", 1), ("等待时间", 1)]
)
def test_a_row_keeps_its_unit(folder, zh, count):
    en = table("Name | Description", "wait | How long to wait, in seconds")
    assert len(findings(folder, en, table("名称 | 说明", f"wait | {zh}"))) == count


@pytest.mark.parametrize(("more_headers", "width"), [(0, 1), (2, 1), (0, 2)])
def test_a_new_row_in_a_numbered_table_is_one_finding(folder, more_headers, width):
    def table(head, names):
        rows = [f"| . | {head} |\n"] * more_headers + [
            f"| {n:0{width}} | `{name}` |\n" for n, name in enumerate(names, 1)
        ]
        return f"| # | {head} |\n|-|-|\n" + "".join(rows)

    teas = [
        f"{name}_tea"
        for name in [
            "green",
            "black",
            "white",
            "mint",
            "rose",
            "lemon",
            "plum",
            "rice",
            "malt",
            "lime",
            "pear",
            "fig",
        ]
    ]
    folder.commit({"en/a.md": table("Tea", teas), "zh/a.md": table("茶", teas)})
    folder.commit({"zh/a.md": table("茶", [teas[0], "jasmine_tea", *teas[1:]])})
    assert [each.split()[0] for each in folder.found()] == ["drift/missing"]
