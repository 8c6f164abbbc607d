import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewer.formats.markdown.blocks import read_markdown
from reviewer.model import InputError, Kind, RunKind, Source
from reviewer.model.source import NESTING


def read(text):
    return read_markdown(Source("page.md", text), "en")


def outline(text):
    """Each block as "line kind/name text", indented by its depth."""
    return [
        f"{b.line} {'  ' * b.depth}{b.kind}{'/' * bool(b.name)}{b.name} {b.text}" for b in read(text).blocks
    ]


PAGES = {
    "headings": ("# One #\n\nTwo\n---\n", ["1 heading One", "3 heading Two"]),
    "lists and quotes": (
        "- a\n  b\n\n  c\n  1. d\n\n> e\nf\n",
        ["1 item a\nb", "4   paragraph c", "5   item d", "7   paragraph e\nf"],
    ),
    "code": (
        "```py title=a\nif a:\n  b\n```\n\n    c\n\n-\t```\n\t\td\n\t```\n",
        ["1 code/py if a:\n  b", "6 code c", "8   code \td"],
    ),
    "maths": ("a\n$$\nx\n- y\n$$\n\n$$z$$\n", ["1 paragraph a", "2 math x\n- y", "7 math z"]),
    "images": (
        '![a](a.png)\n\n<p><img src="b.png"></p>\n\n![c](c.png) d\n',
        ["1 image ![a](a.png)", '3 image <img src="b.png">', "5 paragraph ![c](c.png) d"],
    ),
    "targets": (
        "(start)=\n[a]: b.md\n\n[^1]: 脚注\n",
        ["1 target start", "2 target [a]: b.md", "4 paragraph 脚注"],
    ),
    "pipe table": (
        "> a | b\n> --|:-:\n> | c \\| d | |\n",
        ["1   row/pipe a | b", "3   row/pipe c \\| d | "],
    ),
    "html table with blank lines": (
        "<div>\n<table>\n<tr><th>a<th>b</tr>\n\n    <tr>\n<td><p>c</p></td><td>d\n"
        "</td></tr></table>\n</div>\n",
        ["3 row/html a | b", "5 row/html <p>c</p> | d"],
    ),
    "html": (
        "<h2>a</h2>\n<ul><li>b</li></ul>\n<details><summary>c</summary>\n"
        '<pre><code class="language-c">d</code></pre>\n<style>e {}</style></details>\n',
        ["1 heading a", "2 item b", "3 paragraph c", "4 code/c d"],
    ),
    "front matter": (
        '---\ntitle: "A"\nweight: 3\ndescription: >\n  b\n  c\n---\nd\n',
        ["2 field/title A", "5 field/description b\nc", "8 paragraph d"],
    ),
    "a rule is no front matter": ("---\n\nSome text.\n\n---\n", ["3 paragraph Some text."]),
    "myst": (
        "````{admonition} A\n:class: tip\nb\n```{code-block} c\nd\n```\n````\n:::{note}\ne\n:::\n",
        [
            "1 directive/admonition A",
            "3   paragraph b",
            "4   code/c d",
            "8 directive/note ",
            "9   paragraph e",
        ],
    ),
    "toctree": ("```{toctree}\n:glob:\n\na\nB <b>\n```\n", ["4 entry a", "5 entry B <b>"]),
    "foreign bodies": (
        "```{eval-rst}\n.. a:: b\n```\n::: pkg.mod\n    options: c\n\nd\n",
        ["1 directive/eval-rst ", "4 directive/autodoc pkg.mod", "7 paragraph d"],
    ),
    "code by its name": (
        "```{jupyter-execute}\na\n```\n::: code-group\n```c\nb\n```\n:::\n",
        ["1 directive/jupyter-execute ", "4 directive/code-group ", "5   code/c b"],
    ),
    "mkdocs": (
        '!!! note "A"\n\n    b\n\n    === "C"\n        d\n\n???+ tip\ne\n',
        [
            "1 directive/note A",
            "3   paragraph b",
            "5   directive/tab C",
            "6     paragraph d",
            "8 directive/tip ",
            "9 paragraph e",
        ],
    ),
    "alerts": (
        "> [!WARNING]\n> a\n\n> [!tip] B\n>\n> c\n\n> [![d](e)](f)\n",
        [
            "1 directive/warning ",
            "2   paragraph a",
            "4 directive/tip B",
            "6   paragraph c",
            "8   image [![d](e)](f)",
        ],
    ),
    "includes": (
        '--8<-- "a.md"\n\n```{include} b.md\n```\n',
        ["1 directive/include a.md", "3 directive/include b.md"],
    ),
    "shortcodes": (
        "{{< toc />}}\n\n{{< highlight go >}}\na\n\nb\n{{< /highlight >}}\n",
        ["3 code/go a\n\nb"],
    ),
    "tabs of code": (
        '{{< tab name="A" codelang="sh" >}}\nls /tab\nb{{< /tab >}}\n{{% tab name="B" %}}\n\nc\n\n'
        '{{< tab lang="sh" />}}\n\nd\n\n{{% /tab %}}\n',
        ["1 code/sh ls /tab\nb", "6 paragraph c", "10 paragraph d"],
    ),
    "code on one line": ("{{< highlight go >}}a{{< /highlight >}}\n\nb\n", ["1 code/go a", "3 paragraph b"]),
    "no headings": (
        "#42 is fixed\n\n#include <a>\n",
        ["1 paragraph #42 is fixed", "3 paragraph #include <a>"],
    ),
}


@pytest.mark.parametrize(("text", "expected"), PAGES.values(), ids=PAGES)
def test_blocks(text, expected):
    assert outline(text) == expected
    assert read(text).flaws == ()


def test_comments_are_kept_apart_from_blocks():
    text = "<!--\n# Old\n\ntext\n-->\n# 新\n\n- a <!-- b\n  c --> d\n\n% e\n\n[//]: # (f)\n"
    page = read(text)
    assert [block.kind for block in page.blocks] == [Kind.HEADING, Kind.ITEM]
    comments = [text[start:end] for start, end in page.comments]
    assert comments == ["<!--\n# Old\n\ntext\n-->", "<!-- b\n  c -->", "% e", "[//]: # (f)"]


def test_only_a_setext_heading_has_an_adornment():
    first, second = read("Title\n==\n\n## Next\n").blocks
    assert (first.level, first.span, first.adornments) == (1, (0, 5), ((6, 8),))
    assert (second.level, second.adornments) == (2, ())


def test_a_bracketed_word_is_a_reference_only_where_it_is_defined():
    block = read("[Guide] and [other]\n\n[guide]: a.md\n").blocks[0]
    assert [block.text_of(run) for run in block.runs if run.kind is RunKind.REFERENCE] == ["Guide"]


@pytest.mark.parametrize(
    ("text", "kind", "line", "blocks", "repaired"),
    [
        ("> [!警告]\n", "inline", 1, ["1 directive/warning "], None),
        ("> [！TIP]\n", "inline", 1, ["1 directive/tip "], "> [!TIP]\n"),
        ("#标题\n", "heading", 1, ["1 heading 标题"], "# 标题\n"),
        ("a\n##\u3000Title\n", "heading", 2, ["1 paragraph a", "2 heading Title"], "a\n## Title\n"),
        ("|a|b|\n|-|\n|c|d|\n", "table", 2, ["1 row/pipe a | b", "3 row/pipe c | d"], None),
        ("|a|b|\n|：-|—|\n", "table", 2, ["1 row/pipe a | b"], "|a|b|\n|:-|-|\n"),
        ("|a|\n|-|\n|b|c|\n", "table", 3, ["1 row/pipe a", "3 row/pipe b | c"], None),
        ("|a|\n|-|\n|`b|c`|\n", "table", 3, ["1 row/pipe a", "3 row/pipe `b|c`"], None),
        ("a\n\n```py\nb\n", "literal-block", 3, ["1 paragraph a", "3 code/py b"], None),
        ("```py\na\n\n```py\nb\n```\n", "literal-block", 1, ["1 code/py a\n\n```py\nb"], None),
    ],
)
def test_flaws(text, kind, line, blocks, repaired):
    page = read(text)
    (flaw,) = page.flaws
    assert (flaw.kind, page.source.line_at(flaw.span.start), outline(text)) == (kind, line, blocks)
    assert [text[:start] + new + text[end:] for start, end, new in flaw.repair] == [repaired] * bool(repaired)


def nested_list(depth):
    return "".join(f"{'  ' * level}- a\n" for level in range(depth)) + "\nEnd.\n"


def test_a_deep_list_does_not_end_the_page():
    assert read(nested_list(NESTING)).blocks[-1].text == "End."


@pytest.mark.parametrize("text", [nested_list(NESTING + 1), nested_list(300), ">" * 999, "<ul>" * 99])
def test_nesting_past_the_limit_is_refused(text):
    with pytest.raises(InputError, match=r"page\.md:\d+: nested more than"):
        read(text)


PIECES = [
    *(
        "\n",
        "\n",
        "\n\n",
        "  ",
        "    ",
        "\t",
        "a",
        "中",
        "- ",
        "1. ",
        "> ",
        "# ",
        "#",
        "===",
        "---",
        "|",
        "|-|",
    ),
    *("```", "```{note}", "```{toctree}", ":::", "::: tip", "!!! note", "$$", "[a]: ", "[^a]: ", "(a)=", "`"),
    *("<table>", "</table>", "<tr>", "<td>", "<pre>", "<li>", "<!--", "-->", "title: ", "\u3000", "**"),
    "> [!TIP]",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_every_block_maps_back_to_the_file(text):
    page, previous = read(text), 0
    for block in page.blocks:
        assert previous <= block.span.start <= block.span.end <= len(text)
        previous = block.span.start
        assert len(block.prose) == len(block.text)
        for index, start, end in block.pieces:
            assert block.span.start <= start <= end <= block.span.end or start == end
            assert block.text[index : index + end - start] == text[start:end]
        for run in block.runs:
            if "\n" not in block.text_of(run):
                assert text[slice(*block.locate(run.start, run.end))] == block.text_of(run)


@pytest.mark.parametrize(
    ("text", "flawed"),
    [
        ("详见[指南][指南]。\n\n[guide]: a.md\n", ["[指南][指南]"]),
        ("详见[指南][]。\n\n[guide]: a.md\n", ["[指南][]"]),
        ("详见[入门][guide]。\n\n[指南]: a.md\n", ["[入门][guide]"]),
        ("取 a[i][j] 和 a[行号][列号]。\n\n[guide]: a.md\n", []),
        ("取矩阵[行号][列号]，见[指南][Guide]。\n\n[guide]: a.md\n", []),
        ("见[加载器][pkg.Loader]。\n\n[guide]: a.md\n", []),
    ],
)
def test_a_label_that_was_translated_apart_from_its_definition_is_a_flaw(text, flawed):
    block = read(text).blocks[0]
    assert [block.text[slice(*flaw.span)] for flaw in block.flaws] == flawed
