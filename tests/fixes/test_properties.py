"""Pages and catalogues built at random from faults, judged by docutils and polib."""

import json

import polib
from docutils import nodes
from docutils.core import publish_doctree
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reviewer.engine.plan import Options, make_plan
from reviewer.engine.run import open_check
from reviewer.text.script import display_width

GLOSSARY = """\
[[term]]
en = "rollout"
zh = "灰度发布"
avoid.zh = ["放量", "按比例逐步上线"]
"""
WORDS = ["放量", "按比例逐步上线", " github 上", " kubernetes 中", "然后", "，再", '"甲"', " ``github`` 和"]
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(lambda words: f"先{''.join(words)}看")
rows = st.lists(st.tuples(phrases, phrases), min_size=1, max_size=3)
quick = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])


def padded(table):
    widths = [max(map(display_width, column)) for column in zip(*table, strict=True)]
    return widths, [[c + " " * (w - display_width(c)) for c, w in zip(r, widths, strict=True)] for r in table]


def grid(table):
    widths, table = padded(table)
    rule = f"+{'+'.join('-' * (width + 2) for width in widths)}+\n"
    return rule + "".join(f"| {' | '.join(row)} |\n{rule}" for row in table)


def simple(table):
    widths, table = padded(table)
    rule = " ".join("=" * width for width in widths) + "\n"
    return rule + "".join(" ".join(row).rstrip() + "\n" for row in table) + rule


def csv(table):
    lines = (", ".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in table)
    return ".. csv-table::\n\n" + "".join(f"   {line}\n" for line in lines)


parts = st.one_of(
    st.tuples(phrases, st.integers(0, 5)).map(lambda t: f"{t[0]}\n{'=' * (display_width(t[0]) + t[1])}\n"),
    st.tuples(phrases, phrases).map(lambda lines: "- {}\n  {}\n".format(*lines)),
    *(rows.map(style) for style in (grid, simple, csv)),
)


def fix(name):
    with open_check(make_plan([name], Options(select=["glossary"]))) as run:
        changes = run.fix(unsafe=True)
        outcome = run.outcome()
    assert (outcome.findings, outcome.failures) == ([], [])
    return changes


def shape(text):
    tree = publish_doctree(text, settings_overrides={"warning_stream": False, "report_level": 2})
    return [node.tagname for node in tree.findall(nodes.Element)]


@quick
@given(parts=st.lists(parts, min_size=1, max_size=3), newline=st.sampled_from(["\n", "\r\n"]))
def test_a_page_keeps_its_structure_and_twice_equals_once(folder, parts, newline):
    before = "\n".join(parts).replace("\n", newline)
    folder.write({"glossary.toml": GLOSSARY, "a_cn.rst": before})
    fix("a_cn.rst")
    after = folder.read("a_cn.rst")
    assert shape(after) == shape(before)
    assert after.count(newline) == after.count("\n") == before.count("\n")
    assert after.count("``github``") == before.count("``github``")
    assert fix("a_cn.rst") == []


@quick
@given(text=phrases, width=st.integers(1, 9), charset=st.sampled_from(["UTF-8", "GBK"]))
def test_a_catalogue_is_fixed_alike_however_it_is_wrapped(folder, text, width, charset):
    head = f'msgid ""\nmsgstr "Content-Type: text/plain; charset={charset}\\n"\n\n'
    head += '#: a.rst:1\nmsgid "On GitHub."\nmsgstr '
    results = []
    for step in (width, len(text)):
        strings = (json.dumps(text[at : at + step], ensure_ascii=False) for at in range(0, len(text), step))
        folder.write({"glossary.toml": GLOSSARY, "zh_CN.po": (head + "\n".join(strings)).encode(charset)})
        fix("zh_CN.po")
        assert fix("zh_CN.po") == []
        after = (folder.root / "zh_CN.po").read_bytes().decode(charset)
        assert after.startswith(head)
        assert '\n""' not in after
        results.append(polib.pofile(after)[0].msgstr)
    assert results[0] == results[1]


lines = st.lists(st.sampled_from(["one", "two 三", "四五", "six,", '"7"']), min_size=1, max_size=3).map(
    " ".join
)
texts = st.lists(lines, min_size=1, max_size=3).map("\n".join)


@settings(quick, max_examples=150)
@given(old=texts, new=texts, place=st.sampled_from(["a.rst:- :  ", "a.rst:   :   ", "a.md:> - :>   "]))
def test_typed_text_is_read_back_as_typed(editor, old, new, place):
    name, first, later = place.split(":")

    def page(text):
        return "Start.\n\n" + first + f"x {text}".replace("\n", f"\n{later}") + "\n\nEnd.\n"

    if old != new:
        assert editor.retype(name, page(old), "x ", f"x {new}") == page(new)
