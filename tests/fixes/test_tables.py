import pytest

from reviewer.formats.edit import WithheldError

GRID = """\
- Steps:

  +--------+-----+
  | 名称   | 值  |
  +========+=====+
  | 先放量 | 1   |
  | 再看   |     |
  +--------+-----+
  | 两列合一     |
  +--------------+
"""
SIMPLE = """\
======  ====
名称    值
======  ====
先放量  其一
再看

末行    2
======  ====
"""
CSV = ".. csv-table::\n\n   {}\n"
PIPE = "| a | b |\n|---|---|\n| {} | 2 |\n"
HTML = "<table><tr><td>{}</td><td>2</td></tr></table>\n"


def test_a_grid_table_gives_and_takes_padding(editor):
    assert editor.replace("a.rst", GRID, "再看", "再看看") == GRID.replace("再看  ", "再看看")
    assert editor.replace("a.rst", GRID, "放量", "试") == GRID.replace("先放量", "先试  ")


def test_a_grid_column_widens_in_every_line(editor):
    assert editor.replace("a.rst", GRID, "放量", "灰度发布").splitlines()[2:] == [
        "  +------------+-----+",
        "  | 名称       | 值  |",
        "  +============+=====+",
        "  | 先灰度发布 | 1   |",
        "  | 再看       |     |",
        "  +------------+-----+",
        "  | 两列合一         |",
        "  +------------------+",
    ]


def test_a_simple_column_widens_in_every_line(editor):
    assert editor.replace("a.rst", SIMPLE, "放量", "发布会").splitlines() == [
        "========  ====",
        "名称      值",
        "========  ====",
        "先发布会  其一",
        "再看",
        "",
        "末行      2",
        "========  ====",
    ]


def test_the_last_simple_column_may_run_over(editor):
    assert editor.replace("a.rst", SIMPLE, "其一", "第一个值") == SIMPLE.replace("其一", "第一个值")


@pytest.mark.parametrize(
    "table",
    [
        GRID.replace("| 1   |", "| 1    |"),
        SIMPLE.replace("名称    值\n", "名称    值\n------------\n"),
        SIMPLE.replace("末行    ", "末行\t"),
    ],
)
def test_a_table_that_cannot_be_redrawn_takes_only_edits_of_the_same_width(editor, table):
    assert editor.replace("a.rst", table, "放量", "灰度发布") is None
    assert editor.replace("a.rst", table, "放量", "发布") == table.replace("放量", "发布")


@pytest.mark.parametrize(
    ("name", "table", "before", "new", "after"),
    [
        ("a.rst", CSV, '"an old one", 2', 'odd "x"', '"an odd ""x"" one", 2'),
        ("a.rst", CSV, '"""an"" old one", 2', "odd", '"""an"" odd one", 2'),
        ("a.rst", CSV, "an old one, 2", "odd, new", '"an odd, new one", 2'),
        ("a.rst", CSV, "1, an old", "odd, new", '1, "an odd, new"'),
        ("a.rst", CSV, '1, "2", an old', "odd, new", '1, "2", "an odd, new"'),
        ("a.md", PIPE, "an old one", "x|y", "an x\\|y one"),
        ("a.md", HTML, "an old one", "R&D <b>", "an R&amp;D &lt;b> one"),
    ],
)
def test_a_cell_is_escaped(editor, name, table, before, new, after):
    assert editor.replace(name, table.format(before), "old", new) == table.format(after)


def test_a_typed_row_is_placed_cell_by_cell(editor):
    assert editor.retype("a.rst", SIMPLE, "末行", "最后的一行 | 22").splitlines()[-2:] == [
        "最后的一行  22",
        "==========  ====",
    ]
    assert editor.retype("a.md", PIPE.format("x\\|y"), "x", "x\\|y|z | 2") == PIPE.format("x\\|y\\|z")
    assert editor.retype("a.md", HTML.format("x"), "x", "<b>x</b> &lt; & | 2") == HTML.format(
        "<b>x</b> &lt; &amp;"
    )
    listed = ".. list-table::\n\n   * - {}\n     - 2\n"
    assert editor.retype("a.rst", listed.format("x"), "x", "x\ny | 2") == listed.format("x\n       y")


def test_a_typed_row_keeps_its_cells(editor):
    with pytest.raises(WithheldError, match="keep its cells"):
        editor.retype("a.rst", SIMPLE, "末行", "末行")


def test_a_row_with_other_lines_is_drawn_anew(editor):
    assert editor.retype("a.rst", SIMPLE, "末行", "末\n行 | 2\n3") == SIMPLE.replace("2\n", "2\n        3\n")
    wider = editor.retype("a.rst", GRID, "先放量", "先把数量放进去 | 1")
    assert wider.split("\n")[2:9] == [
        "  +----------------+-----+",
        "  | 名称           | 值  |",
        "  +================+=====+",
        "  | 先把数量放进去 | 1   |",
        "  +----------------+-----+",
        "  | 两列合一             |",
        "  +----------------------+",
    ]
