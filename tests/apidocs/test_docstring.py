"""Whatever a docstring or a signature holds, reading it ends, and positions are true."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.apidocs.align import align_sections, in_page_order
from reviewer.apidocs.docstring import read_docstring
from reviewer.apidocs.page import read_sections
from reviewer.apidocs.signature import read_signature
from reviewer.formats.rst.blocks import read_rst
from reviewer.model import Kind, Source, Span


def texts(*lines):
    indented = st.tuples(st.sampled_from(["", " ", "    ", "\t"]), st.sampled_from(["", *lines]))
    return st.lists(indented.map("".join), max_size=14).map("\n".join)


DOCSTRINGS = texts(
    "Args:", "Returns: a sum", "Parameters", "-----", "Examples::", "Note:", "x (int): A size.",
    "x, y : int", ":param y: A name.", ":rtype:", ">>> f()", "Some text.", "- item",
)  # fmt: skip
PAGES = texts(
    "参数", "::::", "**返回**", "返回：和", "- **x** (int) - 大小", ":param y: 名称", "文字。", "COPY-FROM: f"
)


@given(DOCSTRINGS, PAGES)
def test_every_block_is_in_its_place_and_in_one_link(docstring, page):
    source = Source("a.py", f'def f():\n    """{docstring}"""\n')
    en = list(read_docstring(source, Span(16, 16 + len(docstring)), ["x"]))
    english = [block for section in en for block in (section.title, *section.blocks) if block]
    for block in english:
        if block.kind is not Kind.CODE:
            assert (
                source.text[slice(*block.locate(0, len(block.text)))].split() == block.text.split()
                or not block.text
            )
    chinese = read_rst(Source("a.rst", page), "zh").blocks
    links = in_page_order(align_sections(en, read_sections(chinese)))
    assert sorted(id(b) for link in links for b in link.en + link.zh) == sorted(map(id, [*english, *chinese]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("f(a, b=[1, 2], c=',')", [("a", None), ("b", "[1, 2]"), ("c", "','")]),
        ("class m.F (a: dict[str, int] = {}, *, b) -> int:", [("a", "{}"), ("b", None)]),
        ("f(a[, b=1[, c]])", [("a", None), ("b", "1"), ("c", None)]),
        ("f（a，\\*args）", [("a", None), ("args", None)]),
        ("f()", []),
        ("f", None),
        ("f(a, ...)", None),
        ("f(a", None),
        ("f(a)\nf(a, b)", None),
    ],
)
def test_signature(text, expected):
    parameters = read_signature(text).parameters
    assert (parameters if parameters is None else [(p.name, p.default) for p in parameters]) == expected


@given(st.text("ab()[],=:*'\" \\/\n（，"))
def test_a_parameter_is_where_its_span_says(inside):
    text = f"f({inside})"
    for parameter in read_signature(text).parameters or ():
        assert text[slice(*parameter.span)] == parameter.text
