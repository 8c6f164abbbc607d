import pytest
from docutils import nodes
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewer.model import InputError, Kind, RunKind
from reviewer.model.source import NESTING


def outline(document):
    return [(block.kind.value, block.depth, block.text) for block in document.blocks]


def flaws_of(document):
    """Each flaw's kind, and its repair in the file's offsets."""
    found = [(flaw.kind, flaw.repair) for flaw in document.flaws]
    for block in document.blocks:
        for flaw in block.flaws:
            found.append((flaw.kind, [(*block.locate(start, end), text) for start, end, text in flaw.repair]))
    return found


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("One\ntwo\n\n  Quoted\n", [("paragraph", 0, "One\ntwo"), ("paragraph", 1, "Quoted")]),
        ("- a\n  b\n\n  c\n\n  1. d\n", [("item", 0, "a\nb"), ("paragraph", 1, "c"), ("item", 1, "d")]),
        ("-\ta\n\tb\n", [("item", 0, "a\nb")]),
        ("A. Name wrote\nthis.\n", [("paragraph", 0, "A. Name wrote\nthis.")]),
        ("1. 安装\n=======\n", [("heading", 0, "1. 安装")]),
        ("term\n   meaning\n", [("term", 0, "term"), ("paragraph", 1, "meaning")]),
        (":orphan:\n:param x: the\n   size\n", [("field", 0, ""), ("field", 0, "the\nsize")]),
        ("-v, --verbose  Say more\n", [("term", 0, "-v, --verbose"), ("paragraph", 1, "Say more")]),
        ("| a\n  b\n| c\n", [("paragraph", 0, "a\nb"), ("paragraph", 0, "c")]),
        (">>> 1\n1\n\n----\n\nEnd\n", [("code", 0, ">>> 1\n1"), ("paragraph", 0, "End")]),
        ("Do::\n\n  if x:\n      y\n", [("paragraph", 0, "Do::"), ("code", 0, "if x:\n    y")]),
        ("::\n\n$ a\n$ b\n", [("code", 0, "$ a\n$ b")]),
        ("::\n\n.. include:: a\n", [("code", 0, ".. include:: a")]),
        (".. [1] A note.\n", [("paragraph", 1, "A note.")]),
        (".. |x| replace:: 名字\n", [("paragraph", 0, "名字")]),
        (".. Note:: One\n   two\n", [("directive", 0, ""), ("paragraph", 1, "One\ntwo")]),
        (".. only:: a\n\n   Text\n", [("directive", 0, "a"), ("paragraph", 1, "Text")]),
        (".. py:function:: f(a,\n     b)\n   :noindex:\n", [("directive", 0, "f(a,\nb)")]),
        (".. math:: a\n\n.. math::\n   b\n", [("math", 0, "a"), ("math", 0, "b")]),
        (".. figure:: a.png\n   :width: 9\n\n   图\n", [("image", 0, "a.png"), ("paragraph", 1, "图")]),
        ("..\n\n  Quoted\n", [("paragraph", 1, "Quoted")]),
    ],
)
def test_constructs(text, blocks, read, render):
    document = read(text)
    assert outline(document) == blocks
    assert not flaws_of(document)
    assert not render(text).complaints


def runs_of(block):
    return [(run.kind, block.text_of(run)) for run in block.runs]


def test_sphinx_directives(read):
    caption, titled, entry, version, remark, diagram, _, code = read(
        ".. toctree::\n   :caption: 目录\n\n   入门 <start>\n   api/index\n\n"
        ".. deprecated:: 2.0 Use it no more.\n\n"
        ".. mermaid::\n\n   a --> b\n\n.. highlight:: c\n\n::\n\n   f();\n"
    ).blocks
    assert caption.prose == "目录"
    assert runs_of(titled) == [(RunKind.PROSE, "入门"), (RunKind.REFERENCE, "start")]
    assert (entry.kind, entry.line) == (Kind.ENTRY, 5)
    assert (version.name, version.text, remark.prose) == ("deprecated", "2.0", "Use it no more.")
    assert [(block.kind, block.name) for block in (diagram, code)] == [
        (Kind.CODE, "mermaid"),
        (Kind.CODE, "c"),
    ]


def test_targets_and_comments(read):
    text = ".. _start:\n.. _`a: b`: https://a.example\n__ start_\n\n.. a remark\n   goes on\n\n"
    document = read(text)
    assert list(map(runs_of, document.blocks)) == [
        [(RunKind.REFERENCE, "start")],
        [(RunKind.REFERENCE, "a: b"), (RunKind.URL, "https://a.example")],
        [(RunKind.REFERENCE, "start")],
    ]
    assert [text[start:end] for start, end in document.comments] == [".. a remark\n   goes on"]


def test_heading_levels_follow_first_use(read):
    blocks = read("===\n A\n===\n\nB\n=\n\nC\n-\n\nD\n=\n").blocks
    assert [(block.line, block.level, len(block.adornments)) for block in blocks] == [
        (2, 1, 2),
        (5, 2, 1),
        (8, 3, 1),
        (11, 2, 1),
    ]


def cells_of(document):
    return [[block.text[start:end] for start, end in block.cells] for block in document.blocks if block.cells]


def rendered_cells(rendering):
    return [[entry.astext().replace("\n\n", "\n") for entry in row] for row in rendering.find(nodes.row)]


@pytest.mark.parametrize(
    ("style", "text"),
    [
        ("grid", "+------+---+\n| 名称 | b |\n+======+===+\n| 很长 | x |\n| 的字 |   |\n+------+---+\n"),
        ("grid", "+---+---+\n| a | b |\n|   +---+\n| c | d |\n+---+---+\n| 合并  |\n+-------+\n"),
        ("grid", "+-----+-------+\n| a+b | x | y |\n+-----+-------+\n"),
        ("simple", "====  ==\n名称  b\n====  ==\n端口  很长的\n      说明\n====  ==\n"),
        ("simple", "==  ==\n合并了\n------\na   b\n==  ==\n"),
        ("csv", '.. csv-table::\n   :header: 名称, b\n\n   "很长,\n   的字", "说 ""好"" 吧"\n   c,\n'),
        ("csv", ".. csv-table::\n   :delim: ;\n\n   a, b; c\n"),
        (
            "list",
            ".. list-table:: 表\n\n   * - 名称\n     -\n   * - 一\n\n       二\n     - - x\n       - y\n",
        ),
    ],
)
def test_cells_are_those_of_docutils(style, text, read, render):
    document, rendering = read(text), render(text)
    assert not rendering.complaints
    assert not flaws_of(document)
    assert cells_of(document) == rendered_cells(rendering)
    assert document.blocks[-1].name == style
    assert_maps_back(document)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("+----+---+\n| 名称 | b |\n+----+---+\n", [["名称", "b"]]),
        ("+---+---+\n| a | b |\n", [["a", "b"]]),
        ("==  ==\n名称字  b\n==  ==\n", [["名称字", "b"]]),
        ("==  ==\na   b\n", [["a", "b"]]),
        ('.. csv-table::\n\n   "a" , b\n', [["a", "b"]]),
        ('.. csv-table::\n\n   "a"，"b"\n', [["a", "b"]]),
        ('.. csv-table::\n\n   a, "b\n', [["a", '"b']]),
        (".. csv-table::\n   :widths: 1 2 3\n\n   a, b\n", [["a", "b"]]),
        (".. list-table::\n\n   * - a\n     - b\n   * - c\n", [["a", "b"], ["c"]]),
        (".. list-table::\n\n   * - a\n     b\n", [["a\nb"]]),
    ],
)
def test_a_malformed_table_is_one_flaw_and_is_still_read(text, cells, read, render):
    document = read(text)
    assert render(text).complaints
    assert [kind for kind, _ in flaws_of(document)] == ["table"]
    assert cells_of(document) == cells


@pytest.mark.parametrize(
    ("broken", "kind", "mended"),
    [
        ("安装驱动\n=====\n", "heading", "安装驱动\n========\n"),
        ("安装\n===\n", "heading", "安装\n====\n"),
        ("======\nTitle\n=====\n", "heading", "======\nTitle\n======\n"),
        ("运行：：\n\n   make\n", "literal-block", "运行::\n\n   make\n"),
        ("Run::\n   make\n", "literal-block", "Run::\n\n   make\n"),
        ("Text\n.. note:: More\n", "literal-block", "Text\n\n.. note:: More\n"),
        (".. code:: c\n   f();\n", "literal-block", ".. code:: c\n\n   f();\n"),
        (".. code::c\n\n   f();\n", "literal-block", ".. code:: c\n\n   f();\n"),
        (".. note：：小心\n", "literal-block", ".. note:: 小心\n"),
        (".. note::\nMind\nit\n", "literal-block", ".. note::\n   Mind\n   it\n"),
        ("运行：：\n   make\n", "literal-block", "运行::\n\n   make\n"),
        ("..note:: Mind\n", "literal-block", ".. note:: Mind\n"),
    ],
)
def test_a_slip_is_read_as_meant_and_repaired(broken, kind, mended, read, render, apply):
    [(found, repair)] = flaws_of(read(broken))
    assert (found, apply(broken, repair)) == (kind, mended)
    assert [block[:2] for block in outline(read(broken))] == [block[:2] for block in outline(read(mended))]
    assert not flaws_of(read(mended))
    before, after = render(broken), render(mended)
    assert not after.complaints
    assert before.complaints or before.tree.pformat() != after.tree.pformat()


@pytest.mark.parametrize(
    "text",
    [
        "Run::\n\nNo code.\n",
        "注意：：\n\n没有代码。\n",
        ".. note: Mind\n",
        "参数：：\n\n   - 名称\n",
        ".. note::\n\nMind\n",
        "Run::\n\n.. code::\n\n   f()\n",
        "=====\nTitle\n-----\n",
        "=====\nText\n",
    ],
)
def test_a_slip_with_no_certain_repair(text, read):
    assert [len(repair) for _, repair in flaws_of(read(text))] == [0]


@pytest.mark.parametrize(
    "text",
    [
        "- " * 1000 + "a",
        "".join(" " * 2 * depth + "- a\n\n" for depth in range(200)),
        "".join(" " * depth + ".. note::\n\n" for depth in range(200)),
        "".join(" " * 5 * depth + "* - .. list-table::\n\n" for depth in range(200)),
    ],
    ids=["one line", "lists", "directives", "tables"],
)
def test_deep_nesting_is_refused(text, read):
    with pytest.raises(InputError, match=f"more than {NESTING} levels"):
        read(text)


def test_a_border_of_thousands_of_columns_is_text(read):
    assert not cells_of(read("== " * 5000 + "\na" + "\n" * 1000 + "== " * 5000))


def assert_maps_back(document):
    text = document.source.text
    for block in document.blocks:
        assert 0 <= block.span.start <= block.span.end <= len(text)
        assert len(block.prose) == len(block.text)
        for run in block.runs:
            for index in range(run.start, run.end):
                if block.text[index] != "\n":
                    assert text[block.locate(index, index + 1).start] == block.text[index]


BODIES = [
    "文字 ``x``\n第二行",
    "Run::\n\n   a\n\n     b",
    "term\n   meaning",
    "+------+\n| 名称 |\n+------+",
    ">>> 1\n1",
    ".. code:: c\n\n   f();",
]
WRAPPERS = [("- ", "  "), ("#. ", "   "), (".. note::\n\n   ", "   "), (".. only:: a\n\n    ", "    ")]


def wrapped(wrapper, bodies):
    first, rest = wrapper
    return first + "\n\n".join(["Lead", *bodies]).replace("\n", "\n" + rest)


NESTED = st.recursive(
    st.sampled_from(BODIES),
    lambda inner: st.builds(wrapped, st.sampled_from(WRAPPERS), st.lists(inner, max_size=3)),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(NESTED, min_size=1, max_size=3).map("\n\n".join))
def test_blocks_are_those_of_docutils(read, render, text):
    document, rendering = read(text), render(text)
    leaves = rendering.find(nodes.paragraph, nodes.term, nodes.literal_block, nodes.doctest_block)
    expected = [leaf.rawsource or leaf.astext() for leaf in leaves]
    assert [block.text for block in document.blocks if block.kind is not Kind.DIRECTIVE] == expected
    assert not flaws_of(document)


FRAGMENTS = [
    *(
        "\n",
        "\n",
        "\n\n",
        "\n   ",
        " ",
        "\t",
        "- ",
        "* - ",
        "1. ",
        "| ",
        "|",
        "::",
        "：：",
        ":a: ",
        '"',
        ",",
        "中",
        "a",
    ),
    *(
        "====",
        "==  ==",
        "+---+",
        ".. ",
        ".. _a:",
        ".. note::",
        ".. csv-table::",
        ".. list-table::",
        ".. code::",
        "``",
    ),
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_any_text_maps_back_to_the_file(read, text):
    assert_maps_back(read(text))


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("jupyter-execute", "code"),
        ("exec_code", "code"),
        ("shell-session", "code"),
        ("executive", "paragraph"),
    ],
)
def test_an_unknown_directive_holds_code_if_its_name_says_so(name, kind, read):
    last = read(f".. {name}::\n\n   a = b(c)\n").blocks[-1]
    assert (last.kind, last.text) == (kind, "a = b(c)")
