import pytest
from docutils import nodes
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewer.formats.rst.cursor import may_follow, may_precede
from reviewer.formats.rst.inline import read_inline
from reviewer.model import MARKUP, OPAQUE, RunKind

MARKED = (nodes.literal, nodes.emphasis, nodes.strong, nodes.inline, nodes.title_reference, nodes.reference)


def marked(text):
    """The runs that are not plain prose."""
    runs = [run for run in read_inline(text).runs if run.role or run.kind is not RunKind.PROSE]
    return [(run.kind.value, text[run.start : run.end], run.role) for run in runs]


def repairs(text):
    return [edit for flaw in read_inline(text).flaws for edit in flaw.repair]


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("``a *b*``", [("literal", "a *b*", "")]),
        ("``:func:`f```", [("literal", ":func:`f`", "")]),
        ("``a``b``", [("literal", "a``b", "")]),
        ("按 :kbd:`Tab`。", [("literal", "Tab", "kbd")]),
        ("`Tab`:kbd:", [("literal", "Tab", "kbd")]),
        (":math:`a<b>`", [("math", "a<b>", "math")]),
        (":guilabel:`保存`", [("prose", "保存", "guilabel")]),
        (":py:func:`~io.open`", [("reference", "~io.open", "py:func")]),
        (":term:`张量\n<tensor>`", [("prose", "张量", "term"), ("reference", "tensor", "term")]),
        (":ref:`配额<quota>`", [("prose", "配额", "ref"), ("reference", "quota", "ref")]),
        ("`size`", [("literal", "size", "default")]),
        ("`Home <https://a.example/>`_", [("prose", "Home", "link"), ("url", "https://a.example/", "link")]),
        ("`Home <start_>`__", [("prose", "Home", "link"), ("reference", "start", "link")]),
        ("`Next steps`_", [("reference", "Next steps", "link")]),
        ("see intro-2_.", [("reference", "intro-2", "link")]),
        (
            "see [#note]_ and |logo|",
            [("reference", "#note", "footnote"), ("reference", "logo", "substitution")],
        ),
        ("*a * b* and **c**", [("prose", "a * b", "emphasis"), ("prose", "c", "strong")]),
        ("用\\ ``x``\\ （默认）", [("literal", "x", "")]),
        ("见 https://a.example/x_y。", [("url", "https://a.example/x_y", "")]),
    ],
)
def test_sound_markup(text, runs, render):
    assert marked(text) == runs
    assert not read_inline(text).flaws
    assert not render(text).complaints


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4 and 2 * 3, x**2 + y**2, 2 ** 3 ** 4",
        "面积是长*宽*高",
        "匹配*.py和*.txt文件。",
        "匹配*.py和test_*。",
        "跳过**/build和**/dist目录",
        'a lone "*", (*) or （*）',
        "\\*args and \\*\\*kwargs",
        "__init__ and snake_case, a[i]_x",
        "a | b || c, 读|写",
        "table[0](1)",
    ],
)
def test_characters_that_only_look_like_markup(text, render):
    assert marked(text) == []
    assert not read_inline(text).flaws
    assert not render(text).complaints


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("调用``run``即可", "调用 ``run`` 即可"),
        ("用 ``run``（默认）", "用 ``run``\\ （默认）"),
        ("two ``dict``s", "two ``dict``\\ s"),
        ("这是**必须**的", "这是\\ **必须**\\ 的"),
        ("以下的*地址*相同", "以下的\\ *地址*\\ 相同"),
        ("形状 [N, *]，`*` 任意", "形状 [N, \\*]，`*` 任意"),
        ("编辑*.profile*。", "编辑 *.profile*。"),
        ("返回*size*个", "返回 *size* 个"),
        ("见:func:`run`。", "见 :func:`run`。"),
        ("见 :func: `run`。", "见 :func:`run`。"),
        ("见：func：`run`函数", "见 :func:`run` 函数"),
        ("see func:`run`", "see :func:`run`"),
        ("see :func`run`", "see :func:`run`"),
        ("see :func:run`", "see :func:`run`"),
        ("see :func:` run`", "see :func:`run`"),
        ("see :func:``run``", "see :func:`run`"),
        ("see :ref:`run`_", "see :ref:`run`"),
        ("用 ``run ``即可", "用 ``run`` 即可"),
        ("** 注意 **", "**注意**"),
        ("use ``run` now", "use ``run`` now"),
        ("`Home <https://a.example>`.", "`Home <https://a.example>`_."),
        ("`Home <https://a.example>` _.", "`Home <https://a.example>`_."),
        ("见`主页<https://a.example>`_", "见\\ `主页 <https://a.example>`_"),
        ("a [Home](https://a.example).", "a `Home <https://a.example>`__."),
        ("脚注[1]_。", "脚注 [1]_。"),
        ("版本|release|中", "版本 |release| 中"),
        ("call(x, *args, **kwargs)", "call(x, \\*args, \\*\\*kwargs)"),
    ],
)
def test_a_slip_is_one_flaw_with_the_meant_runs_and_a_repair(broken, mended, render, apply):
    assert len(read_inline(broken).flaws) == 1
    assert apply(broken, repairs(broken)) == mended
    assert marked(broken) == marked(mended)
    assert not read_inline(mended).flaws
    before, after = render(broken), render(mended)
    assert not after.complaints
    assert (
        before.complaints
        or before.tree.pformat().count("<") != after.tree.pformat().count("<")
        or (before.tree.astext().replace(" ", "") != after.tree.astext().replace(" ", ""))
    )


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        (":func:`run 和 :func:`stop`", [("reference", "run", "func"), ("reference", "stop", "func")]),
        ("``run, and ``stop``", [("literal", "run", ""), ("literal", "stop", "")]),
        (":func:`run``.", [("reference", "run", "func")]),
        ("Pass *size to it", []),
        ("用 a`` 中的 ``b", [("literal", "中的", "")]),
    ],
)
def test_a_slip_with_no_certain_repair(text, runs):
    assert marked(text) == runs
    assert [flaw.repair for flaw in read_inline(text).flaws] == [()]


def test_prose_masks_everything_else():
    assert read_inline("a ``b`` \\*c::").prose == f"a {MARKUP * 2}{OPAQUE}{MARKUP * 2} {MARKUP}*c{MARKUP * 2}"


@pytest.mark.parametrize("marker", ["：：", ":：", "：:"])
def test_full_width_literal_block_marker(marker, apply):
    text = f"例如{marker}"
    assert [flaw.kind for flaw in read_inline(text).flaws] == ["literal-block"]
    assert apply(text, repairs(text)) == "例如::"


def test_boundaries_are_those_of_docutils(render):
    for char in [*map(chr, range(0x21, 0x7F)), *"中，。、；：！？（）《》【】「」“”‘’—…·～＋％"]:
        if char in "`\\*|_":
            continue
        assert may_precede(char) == bool(render(f"a{char}``x``").find(nodes.literal)), char
        assert may_follow(char) == bool(render(f"``x``{char}a").find(nodes.literal)), char


@pytest.mark.parametrize(
    "unit", ["*", "`", " *a", " ``a", " `a", ":a", " |a", "[a](", "a_", "中**", ":func:`", "\\"]
)
def test_long_repeats_are_read(unit):
    text = unit * (20_000 // len(unit))
    assert len(read_inline(text).prose) == len(text)


CONSTRUCTS = ["``x.y``", "*size*", "**注意**", ":func:`run`", "`word`", "`Home <https://a.example>`__"]
NEIGHBOURS = ["", " ", "中", "，", "（", "）", "。", " and ", "\\ "]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.tuples(*map(st.sampled_from, (NEIGHBOURS, CONSTRUCTS, NEIGHBOURS))), min_size=1, max_size=3)
)
def test_flaws_are_where_docutils_loses_markup_and_repairs_restore_it(render, apply, parts):
    text = "文，" + "字".join(map("".join, parts))

    def is_whole(text):
        rendering = render(text)
        return len(rendering.find(*MARKED)) == len(parts) and not set("`*:") & set(rendering.tree.astext())

    assert is_whole(text) == (not read_inline(text).flaws)
    assert is_whole(apply(text, repairs(text)))


FRAGMENTS = [*"`*|_:：\\<>[]() \n中a（", "``", "**", ":func:", "https://a.example", "[1]_"]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join))
def test_runs_and_repairs_are_in_order_and_inside_the_text(text):
    inline = read_inline(text)
    assert len(inline.prose) == len(text)
    for stretches in ([(run.start, run.end) for run in inline.runs], [edit[:2] for edit in repairs(text)]):
        edges = [0, *(edge for stretch in stretches for edge in stretch), len(text)]
        assert edges == sorted(edges)
    assert all(shown in (char, MARKUP, OPAQUE) for shown, char in zip(inline.prose, text, strict=True))


def test_of_two_globs_only_the_star_that_docutils_warns_of_is_a_flaw(render):
    text = "支持*.jpg、*.png格式。"
    (flaw,) = read_inline(text).flaws
    assert (flaw.span.start, flaw.repair) == (text.rindex("*"), ())
    assert render(text).complaints
