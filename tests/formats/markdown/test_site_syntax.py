"""What each generator adds to Markdown, and what is reported when it is broken."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewer.formats import front_matter_of, read_page
from reviewer.formats.anchors import anchors_of
from reviewer.model import Kind, RunKind, Source


def read(text, name="page.md"):
    return read_page(Source(name, text), "en")


def shown(text, name="page.md"):
    """Each block as "kind/name prose", indented by its depth."""
    return [
        f"{'  ' * b.depth}{b.kind}{'/' * bool(b.name)}{b.name} "
        + "".join(b.text_of(r) for r in b.runs if r.kind is RunKind.PROSE or b.kind is Kind.CODE).strip()
        for b in read(text, name).blocks
    ]


@pytest.mark.parametrize(
    "callout",
    [
        "> [!WARNING] Hot\n> a\n>\n> - b\n",
        ":::warning Hot\na\n\n- b\n:::\n",
        ":::warning[Hot]{#hot}\n\na\n\n- b\n\n:::\n",
        ":::{warning} Hot\na\n\n- b\n:::\n",
        '!!! warning "Hot"\n    a\n\n    - b\n',
        "/// warning | Hot\n    attrs: {id: hot}\n\na\n\n- b\n///\n",
        '{{% alert title="Hot" color=warning %}} a\n\n- b {{% /alert %}}\n',
        '{{< warning title="Hot" >}}\na\n\n- b\n\n{{< /warning >}}\n',
        '<Admonition type="warning" title="Hot">\n\na\n\n- b\n\n</Admonition>\n',
    ],
)
def test_one_callout_in_any_syntax(callout):
    text = f"{callout}\nc\n"
    assert shown(text) == ["directive/warning Hot", "  paragraph a", "  item b", "paragraph c"]
    assert read(text).flaws == ()


PAGES = {
    "imports": (
        "import A, {\n  B } from 'a';\n\nexport const c = {\n\n  d: 1,\n};\n\nimport the data from a file\n",
        ["paragraph import the data from a file"],
    ),
    "comments": ("{/* a\n\nb */}\n\nc {/* d */}\n", ["paragraph c"]),
    "long tags": ("<Tabs\n  values={[{label: 'A > B'}]}\n>\n\na\n\n</Tabs>\n", ["paragraph a"]),
    "a template string": ("<Chart>\n{`a\n\n  b`}\n\n</Chart>\n", ["code a\n\n  b"]),
    "a fence right after a tag": ("<Tab>\n```sh\na\n\nb\n```\n</Tab>\n", ["code/sh a\n\nb"]),
    "a fence in a cell": (
        "<table><tr><td>a</td><td>\n\n```c\nb<td>\n  c\n```\n\nd</td></tr></table>\n",
        ["row/html ad", "  code/c b<td>\n  c"],
    ),
    "a demo's label": ('<code src="a.tsx">Plain</code> <code>b</code>\n', ["paragraph Plain"]),
    "wiki links": ("a[[1, 2]] 见[[b页]]和[[c|d]]![[e.png]]\n", ["paragraph a[[1, 2]] 见和d"]),
    "attributes, icons and keys": ("![](a.png){ loading=lazy }:simple-github:++ctrl+c++b\n", ["paragraph b"]),
    "includes": ("{* a.py hl[2] *}\n\n<<< @/b.js\n", ["directive/include ", "directive/include "]),
    "tabs of slashes": (
        "//// tab | A\n\n/// tip\nb\n///\n\n```c\n////\n```\n\n////\n",
        ["directive/tab A", "  directive/tip ", "    paragraph b", "  code/c ////"],
    ),
}


@pytest.mark.parametrize(("text", "expected"), PAGES.values(), ids=PAGES)
def test_what_readers_see(text, expected):
    assert shown(text) == expected
    assert read(text).flaws == ()


def test_indentation_is_not_code_in_mdx():
    assert shown("<Tab>\n\n    a\n\n</Tab>\n", "page.mdx") == ["paragraph a"]


@pytest.mark.parametrize(
    "markup",
    ["{#a-b}", "{ #a-b }", "{: .c #a-b }", "{/* #a-b */}", "\\{#a-b}", '{id="a-b"}', "<!-- #a-b -->"],
)
def test_a_heading_id_is_markup(markup):
    (heading,) = read(f"## Title {markup}\n").blocks
    found = heading.explicit_id
    assert (found.name, heading.text[slice(*found.span)]) == ("a-b", "a-b")
    assert heading.text[slice(*found.markup)] == markup
    assert heading.prose.strip("\0 ") == "Title"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (":::tip\na\n\n:::note\nb\n:::\n", [1]),
        (":::tip\na\n\n```\n:::\n```\n", [1]),
        ("/// tip\n\na\n", [1]),
        ("!!! 警告\n    a\n", [1]),
        ("{{< 注意 >}}\na\n{{< /note >}}\n", [1]),
        ("{{% tab %}}\na\n\n{{% tab b %}}\nb\n{{% /tab %}}\n", [1]),
        ("a\n{{< /steps >}}\n", [2]),
        ("<Tab a>\n\na\n\n<Tab b>\n\nb\n\n</Tab>\n", [1]),
        ("{{< tabs >}}\na\n{{< /tab >}}\n", [3]),
        ("<details>\n\na\n", [1]),
        ('```js\na\n```js title="b"\nb\n```\n', [1]),
        ("::::tabs\n:::tab\na\n::::\n", []),
        (":::details\n:::code-group\na\n:::\n", []),
        ("::: package\n\n::: package.module\n", []),
        ("- ```sh\n  a\n- b\n\n> ```\n> c\n", []),
        ("!!! 花絮\n    a\n", []),
        ('`{{< note >}}` {{</* note */>}} {{< note />}} {{< alert text="a" >}}\n', []),
        ("{{< tab >}}\n```\n{{< /tab >}}\n```\n", []),
        ("<!-- <details> -->\n\n`<div>` <Key> <a name=b>\n", []),
    ],
)
def test_what_is_not_closed(folder, text, lines):
    folder.write({"a_cn.md": text})
    found = folder.check(select=["markup"]).findings
    assert [(f.rule, f.line) for f in found] == [("markup/unclosed", line) for line in lines]


@pytest.mark.parametrize("opener", [":::tip", "{{< tip >}}"])
def test_a_lost_closer_is_one_finding(folder, opener):
    folder.write(
        {"a_en.md": ":::tip\nRun `a`.\n:::\n\nRun `b`.\n", "a_cn.md": f"{opener}\n运行 `a`。\n\n运行 `b`。\n"}
    )
    assert folder.found(ignore=["history"]) == ["markup/unclosed a_cn.md:1:1"]


@pytest.mark.parametrize(
    ("files", "page", "severities"),
    [
        ({}, "", ["warning"]),
        ({"hugo.toml": ""}, "", ["error"]),
        ({"mkdocs.yml": ""}, "", []),
        ({}, "\n:::tip\n好。\n:::\n", ["error"]),
        ({}, "\n!!! tip\n    好。\n", []),
        ({"mkdocs.yml": "", "reviewer.toml": '[site]\nrenderer = "commonmark"\n'}, "", ["error"]),
    ],
)
def test_emphasis_is_judged_by_the_renderer(folder, files, page, severities):
    folder.write({"docs/a_cn.md": f"**说明：**先备份。\n{page}", **files})
    assert [finding.severity for finding in folder.check(select=["markup"]).findings] == severities


def test_settings_extend_the_tables(folder):
    text = "{{< shell >}}\ngithub\n{{< /shell >}}\n\n{{< steps >}}\n\n{{< box >}}\n"
    folder.write({"a_en.md": text})
    assert folder.found(ignore=["history"]) == ["glossary/case a_en.md:2:1"]
    tables = 'code-shortcodes = ["shell"]\npaired-shortcodes = ["steps"]\ncallout-tags = ["box"]\n'
    folder.write({"reviewer.toml": f"[site]\n{tables}"})
    assert folder.found(ignore=["history"]) == ["markup/unclosed a_en.md:5:1", "markup/unclosed a_en.md:7:1"]


def test_ignore_comments_work_in_mdx(folder):
    text = "{/* reviewer: ignore glossary */}\n\nOn github.\n\n"
    text += "On github. {/* reviewer: ignore */}\n\nOn github.\n"
    assert folder.write({"a_en.mdx": text}).found(select=["glossary"]) == ["glossary/case a_en.mdx:7:4"]


def test_fixes_leave_a_site_s_syntax_alone(folder):
    text = "import { Github } from 'a';\n\n- [x] (./a.md) done\n\nSee [[github]] :simple-github: on {}.\n"
    folder.write({"a_en.md": text.replace("{}", "github")}).run("check", "--fix", "--unsafe-fixes")
    assert folder.read("a_en.md") == text.replace("{}", "GitHub")


def test_no_fix_turns_the_words_between_two_literals_into_code(folder):
    folder.write({"a_cn.rst": "调用 f()`` 中的 ``、``g``。\n"})
    assert [finding.fix for finding in folder.check(select=["markup"]).findings] == [None]


def test_a_variable_in_a_title_may_be_short(folder):
    folder.write({"a_cn.rst": "配置 {BOARD_NAME}\n==========\n\n安装驱动 {BOARD_NAME}\n-----\n"})
    assert folder.found(select=["markup"]) == ["markup/heading a_cn.rst:5:1"]


def test_anchors_of_every_kind():
    text = (
        '(top)=\n# A [b](c.md) `d`\n\n## E {#f}\n\n<a name="g"></a>\n\nh\n{: #i }\n\n'
        '`<a id="j">` <!-- <a id="k"> -->\n\n## A b d\n'
    )
    assert [(a.name, a.kind, a.heading and a.heading.line) for a in anchors_of(read(text))] == [
        ("top", "label", 2),
        ("a-b-d", "slug", 2),
        ("f", "explicit", 4),
        ("g", "html", None),
        ("i", "explicit", None),
        ("a-b-d-1", "slug", 13),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: '一'\ntags: [a, b]\nmenu:\n  weight: 2 # c\n---\n",
        "+++\ntitle = '一'\ntags = [\n'a', \"b\"]\n[menu]\nweight = 2 # c\n+++\n",
    ],
)
def test_front_matter_with_positions(text):
    found = [
        (s.path, s.value, text[slice(*s.key_span)], text[slice(*s.value_span)])
        for s in front_matter_of(read(text))
    ]
    assert found == [
        (("title",), "一", "title", "一"),
        (("tags", 0), "a", "tags", "a"),
        (("tags", 1), "b", "tags", "b"),
        (("menu", "weight"), "2", "weight", "2"),
    ]


PIECES = [
    *(
        "\n",
        "\n",
        "\n",
        "\n\n",
        "    ",
        "a",
        "中",
        "- ",
        "> ",
        "# ",
        "|",
        "|-|",
        "```",
        "`",
        "{#a}",
        "[[a|b]]",
    ),
    *(":::", ":::tip", ":::注意", "///", "/// tip | ", "{/*", "*/}", "{`", "`}", "export default {", "}"),
    *("{{< note title=a >}}", "{{< /note >}}", "<Tip", ">", "<Tip>", "</Tip>", "<table><td>", "</table>"),
    *("---\na:", "+++\na=", "\n---", "\n+++", "[", '"'),
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from(["a.md", "a.mdx"]))
def test_every_place_is_in_the_file(text, name):
    page = read(text, name)
    starts = [block.span.start for block in page.blocks]
    assert starts == sorted(starts)
    for block in page.blocks:
        for index, start, end in block.pieces:
            assert block.text[index : index + end - start] == text[start:end]
    spans = [*page.comments, *(each.span for each in (*page.flaws, *page.blocks))]
    spans += [setting.value_span for setting in front_matter_of(page)]
    assert all(0 <= start <= end <= len(text) for start, end in spans)
    assert all(anchor.offset < len(text) for anchor in anchors_of(page))


def test_indented_shortcodes_are_no_code_unless_they_are_escaped():
    assert shown("{{% tab A %}}\n\na\n\n    {{% /tab %}} {{< br >}}\n") == ["paragraph a"]
    assert shown("a\n\n    {{%/* tab */%}}\n") == ["paragraph a", "code {{%/* tab */%}}"]
