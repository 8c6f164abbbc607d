"""Each case: the original, the translation, the answers, and the translation afterwards."""

import random

import pytest

from reviewer.formats import read_page
from reviewer.model import Source

A, B, C = "Open the `valve` first.", "Wait for 30 seconds.", "Close the `lid` last."
X, Y, Z = "先打开 `valve`。", "等待 30 秒。", "最后关上 `lid`。"
ROWS = {"`rate` | Litres in 60 seconds": "`rate` | 每 60 秒的升数"}

CASES = {
    "bullet and spacing": (
        "md",
        f"- {A}\n- {B}\n- {C}\n",
        f"* {X}\n\n* {Z}\n",
        {B: Y},
        f"* {X}\n\n* {Y}\n\n* {Z}\n",
    ),
    "numbers": ("md", f"1. {A}\n2. {B}\n3. {C}\n", f"1) {X}\n2) {Z}\n", {B: Y}, f"1) {X}\n2) {Y}\n3) {Z}\n"),
    "all ones": ("md", f"1. {A}\n2. {B}\n3. {C}\n", f"1. {X}\n1. {Z}\n", {B: Y}, f"1. {X}\n1. {Y}\n1. {Z}\n"),
    "removed number": ("md", f"1. {A}\n2. {C}\n", f"1. {X}\n2. {Y}\n3. {Z}\n", {Y: ""}, f"1. {X}\n2. {Z}\n"),
    "a gap between answers at the end": (
        "md",
        f"# 1\n\n{A}\n\n{B}\n\n{C}\n\nNo answer.\n",
        "# 1\n",
        {A: X, C: Z},
        f"# 1\n\n{X}\n\n{Z}\n",
    ),
    "nested item": (
        "md",
        f"- {A}\n  - {B}\n  - {C}\n",
        f"-   {X}\n    + {Z}\n",
        {B: Y},
        f"-   {X}\n    + {Y}\n    + {Z}\n",
    ),
    "container": (
        "md",
        f"{A}\n\n:::tip\n{B}\n:::\n\n{C}\n",
        f"{X}\n\n{Z}\n",
        {B: Y},
        f"{X}\n\n:::tip\n{Y}\n:::\n\n{Z}\n",
    ),
    "removed container": (
        "md",
        f"{A}\n\n{C}\n",
        f"{X}\n\n:::tip\n{Y}\n:::\n\n{Z}\n",
        {Y: ""},
        f"{X}\n\n{Z}\n",
    ),
    "another callout syntax": (
        "md",
        f"> [!NOTE]\n> {A}\n>\n> - {B}\n\n{C}\n",
        f":::note\n{X}\n:::\n\n{Z}\n",
        {B: Y},
        f":::note\n{X}\n\n- {Y}\n:::\n\n{Z}\n",
    ),
    "heading level and id": (
        "md",
        f"# Pump\n\n{A}\n\n## Waiting\n\n{B}\n",
        f"## 水泵 {{#pump}}\n\n{X}\n",
        {"Waiting": "等待", B: Y},
        f"## 水泵 {{#pump}}\n\n{X}\n\n### 等待 {{#waiting}}\n\n{Y}\n",
    ),
    "underline": (
        "rst",
        f"Pump\n====\n\nOpening\n-------\n\n{A}\n\nWaiting\n-------\n\n{B}\n",
        f"####\n水泵\n####\n\n打开\n~~~~\n\n{X}\n",
        {"Waiting": "耐心等待", B: Y},
        f"####\n水泵\n####\n\n打开\n~~~~\n\n{X}\n\n耐心等待\n~~~~~~~~\n\n{Y}\n",
    ),
    "indent of a directive": (
        "rst",
        f".. note::\n\n   {A}\n\n   - {B}\n",
        f".. note::\n\n     {X}\n",
        {B: Y},
        f".. note::\n\n     {X}\n\n     - {Y}\n",
    ),
    "literal block": (
        "rst",
        f"{A}\n\nThen start the pump::\n\n    pump --on\n",
        f"{X}\n",
        {"Then start the pump::": "然后启动水泵："},
        f"{X}\n\n然后启动水泵::\n\n    pump --on\n",
    ),
    "padded table": (
        "md",
        "| Key | Use |\n|---|---|\n| `id` | The name |\n| `rate` | Litres in 60 seconds |\n",
        "| 键       | 用途             |\n| -------- | ---------------- |\n| `id`     | 名称             |\n",
        ROWS,
        "| 键       | 用途             |\n| -------- | ---------------- |\n| `id`     | 名称             |\n"
        "| `rate`   | 每 60 秒的升数   |\n",
    ),
    "grid from a list table": (
        "rst",
        ".. list-table::\n\n   * - `id`\n     - The name\n   * - `rate`\n     - Litres in 60 seconds\n",
        "+------+------+\n| `id` | 名称 |\n+------+------+\n",
        ROWS,
        "+--------+----------------+\n| `id`   | 名称           |\n+--------+----------------+\n"
        "| `rate` | 每 60 秒的升数 |\n+--------+----------------+\n",
    ),
    "link definition": (
        "md",
        f"{A}\n\n- See the [manual][book].\n\n{C}\n\n[book]: https://example.org/book\n",
        f"{X}\n\n{Z}\n",
        {"See the [manual][book].": "参见[手册][book]。"},
        f"{X}\n\n- 参见[手册][book]。\n\n{Z}\n\n[book]: https://example.org/book\n",
    ),
    "an import between new blocks is not doubled": (
        "mdx",
        f"- {B}\n\nimport T from './t';\n\n- {C}\n\n{A}\n",
        f"import T from './t';\n\n{X}\n",
        {B: Y, C: Z},
        f"- {Y}\n\nimport T from './t';\n\n- {Z}\n\n{X}\n",
    ),
    "an import between removed blocks stays": (
        "mdx",
        f"import T from './t';\n\n{A}\n",
        f":::note\n{Y}\n:::\n\nimport T from './t';\n\n- {Z}\n\n{X}\n",
        {Y: "", Z: ""},
        f"import T from './t';\n\n{X}\n",
    ),
    "an import beside a removed block stays": (
        "mdx",
        f"## {B}\n\nimport T from './t';\n\n{A}\n",
        f"import T from './t';\n\n:::note\n{Z}\n:::\n\n{X}\n",
        {Z: ""},
        f"import T from './t';\n\n{X}\n",
    ),
    "an import beside a new block is not doubled": (
        "mdx",
        f"- {B}\n- {C}\n\nimport T from './t';\n\n{A}\n",
        f"```\nold\n```\n\nimport T from './t';\n\n{X}\n",
        {B: Y, C: Z, "old": ""},
        f"- {Y}\n- {Z}\n\nimport T from './t';\n\n{X}\n",
    ),
    "nor is one after a closing tag": (
        "mdx",
        f"<div>\n\n{B}\n\n</div>\n\nimport T from './t';\n\n- {C}\n\n## {A}\n",
        f"import T from './t';\n\n## {X}\n",
        {B: Y, C: Z},
        f"<div>\n\n{Y}\n\n</div>\n\n- {Z}\n\nimport T from './t';\n\n## {X}\n",
    ),
    "the next block's opening tag is not doubled": (
        "md",
        f"- {B}\n- {C}\n\n<div>\n\n{A}\n\n</div>\n",
        f"```\nold\n```\n\n<div>\n\n{X}\n\n</div>\n",
        {B: Y, C: Z, "old": ""},
        f"- {Y}\n- {Z}\n\n<div>\n\n{X}\n\n</div>\n",
    ),
    "the translator's markup between removed blocks stays": (
        "md",
        f"{A}\n",
        f"{X}\n\n- {Y}\n\n<!-- keep -->\n\n<script src='a.js'></script>\n\n- {Z}\n",
        {Y: "", Z: ""},
        f"{X}\n\n<!-- keep -->\n\n<script src='a.js'></script>\n",
    ),
    "no id for a heading in HTML or without words": (
        "md",
        f"# Valves\n\n{A}\n\n<h2>Waiting</h2>\n\n## ???\n\n{B}\n",
        f"# 阀门 {{#valves}}\n\n{X}\n",
        {"Waiting": "等待", B: Y},
        f"# 阀门 {{#valves}}\n\n{X}\n\n<h2>等待</h2>\n\n## ???\n\n{Y}\n",
    ),
    "line ends": ("md", f"{A}\n\n- {B}\n", f"\ufeff{X}\r\n", {B: Y}, f"\ufeff{X}\r\n\r\n- {Y}\r\n"),
    "no last line end": ("md", f"{A}\n\n- {B}\n", X, {B: Y}, f"{X}\n\n- {Y}"),
    "below front matter": (
        "md",
        f"- {B}\n\n{A}\n",
        f"---\nweight: 1\n---\n\n{X}\n",
        {B: Y},
        f"---\nweight: 1\n---\n\n- {Y}\n\n{X}\n",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_an_answer_is_written_in_the_pages_own_style(folder, translator, name):
    suffix, en, zh, answers, expected = CASES[name]
    if "" in answers.values():  # a block is removed only if the original once had it
        folder.commit({f"en/a.{suffix}": zh.replace(X, A).replace(Y, B).replace(Z, C), f"zh/a.{suffix}": zh})
    folder.write({f"en/a.{suffix}": en, f"zh/a.{suffix}": zh})
    assert translator.translate(answers, to="zh") == []
    assert (folder.read(f"zh/a.{suffix}"), folder.read(f"en/a.{suffix}")) == (expected, en)


def test_an_answer_is_wrapped_as_the_page_is(folder, translator):
    line = "Turn the handle of the `valve` slowly to the left until it"
    text = "The pump starts after 30 seconds, and it then keeps running until somebody closes the lid."
    folder.write(
        {
            "en/a.md": f"{line}\nstops.\n",
            "zh/a.md": "把 `valve` 的手柄向左慢慢转到底。\n\n- 水泵在 30 秒后启动。\n",
        }
    )
    assert translator.translate({"水泵在 30 秒后启动。": text}, to="en") == []
    assert folder.read("en/a.md").endswith(
        "\n- The pump starts after 30 seconds, and it then keeps\n  running until somebody closes the lid.\n"
    )


def test_a_file_with_both_languages_keeps_its_other_half(folder, translator):
    page = "## zh-CN\n\n{}\n\n## en-US\n\n" + f"{A}\n\n- {B}\n"
    folder.write({"demo.md": page.format(X)})
    assert translator.translate({B: Y}) == []
    assert folder.read("demo.md") == page.format(f"{X}\n\n- {Y}")


def test_a_missing_page_is_built_where_the_layout_wants_it(folder, translator):
    step = "See [Waiting](#waiting) and [the lid](lid.md)."
    page = "---\ntitle: {}\nlang: {}\n---\n\n{}\n\n{}\n\n![](../{}a.png)\n\n## {}\n\n{}\n"
    folder.write(
        {
            "docs/lid.md": f"{C}\n",
            "docs/zh-CN/lid.md": f"{Z}\n",
            "docs/pump.md": page.format("Pump", "en", "[中文](zh-CN/pump.md)", step, "", "Waiting", B),
            "docs/CHANGELOG.md": f"{A}\n",
            "a.png": "",
        }
    )
    assert translator.tasks() == []
    assert translator.translate({}, new_pages=True) == []
    assert not (folder.root / "docs/zh-CN/pump.md").exists()
    answers = {"Pump": "水泵: 入门", step: "参见[等待](#waiting)和[盖子](lid.md)。", "Waiting": "等待"}
    tasks = translator.answered(answers, new_pages=True)
    assert {task["path"] for task in tasks} == {"docs/zh-CN/pump.md"}
    assert translator.apply(tasks).refused == []
    text = "参见[等待](#等待)和[盖子](lid.md)。"
    expected = page.format('"水泵: 入门"', "zh-CN", "[English](../pump.md)", text, "../", "等待", B)
    assert folder.read("docs/zh-CN/pump.md") == expected
    # The rest of the same work order still fits.
    tasks[-1]["translation"] = Y
    assert translator.apply(tasks).refused == []
    assert folder.read("docs/zh-CN/pump.md") == expected.replace(B, Y)


def test_a_stub_gives_way_to_a_translation_but_a_link_is_never_written_through(folder, translator):
    page = ":link_to_translation:`{}`\n\n{}\n"
    folder.write({f"en/{name}.rst": page.format("zh_CN:[中文]", B) for name in "ab"})
    folder.write({"zh_CN/a.rst": ".. include:: ../en/a.rst\n"})
    (folder.root / "zh_CN/b.rst").symlink_to("../en/b.rst")
    assert translator.translate({B: Y}, new_pages=True) == []
    assert folder.read("zh_CN/a.rst") == page.format("en:[English]", Y)
    assert folder.read("en/b.rst") == page.format("zh_CN:[中文]", B)


def test_a_page_that_includes_another_file_is_no_stub_to_replace(folder, translator):
    page = ".. include:: parts/valve.inc\n"
    folder.write({"en/a.rst": f"{A}\n\n{B}\n", "zh/a.rst": page, "zh/parts/valve.inc": f"{X}\n"})
    assert translator.translate({A: X, B: Y}, new_pages=True) == []
    assert folder.read("zh/a.rst") == page


def test_the_link_back_to_an_original_with_a_space_in_its_name_is_a_link(folder, translator):
    folder.write({"en/b.md": A, "zh/b.md": X, "en/my page.md": f"[中文](../zh/my%20page.md)\n\n{B}\n"})
    assert translator.translate({B: Y}, new_pages=True) == []
    assert folder.read("zh/my page.md") == f"[English](../en/my%20page.md)\n\n{Y}\n"


_SHAPES = {
    "md": [
        "## {}\n\n{}",
        "- {}\n- {}",
        "1. {}\n   - {}",
        ":::note\n{}\n:::",
        "> {}",
        "{}\n\n```sh\nrun {n}\n```",
        "| {} | {n} |\n|---|---|\n| {} | {n}1 |",
    ],
    "rst": [
        "{}\n" + "=" * 60 + "\n\n{}",
        "- {}\n- {}",
        "#. {}\n\n   {}",
        ".. note::\n\n   {}",
        "{}\n\n.. code-block:: sh\n\n   run {n}",
        ".. list-table::\n\n   * - {}\n     - {n}\n   * - {}\n     - {n}1",
    ],
}


@pytest.mark.parametrize("suffix", _SHAPES)
@pytest.mark.parametrize("seed", range(12))
def test_deleted_blocks_come_back_as_they_were(folder, translator, suffix, seed):
    chance = random.Random(seed)
    shapes = [chance.choice(_SHAPES[suffix]) for _ in range(12)]
    # Two lists in a row would be one.
    parts = {
        side: [
            [shape.format(*(text.format(f"{n}{i}") for i in "ab"), n=n + 100), text.format(f"{n}c")]
            for n, shape in enumerate(shapes)
        ]
        for side, text in (("en", "Set the option **key_{}** now"), ("zh", "请设置选项 **key_{}**"))
    }
    whole = {side: "\n\n".join(part for pair in parts[side] for part in pair) + "\n" for side in parts}
    side, original = chance.sample(["en", "zh"], 2)
    gone = chance.sample(range(12), 3)
    kept = [part for n, pair in enumerate(parts[side]) for part in pair[n in gone :]]
    folder.write({f"{original}/a.{suffix}": whole[original], f"{side}/a.{suffix}": "\n\n".join(kept) + "\n"})

    def blocks(text):
        return [
            (b.kind, b.depth, b.level, b.text) for b in read_page(Source(f"a.{suffix}", text), side).blocks
        ]

    answers = {a[-1]: b[-1] for a, b in zip(blocks(whole[original]), blocks(whole[side]), strict=True)}
    assert translator.translate(answers, to=side, hints=True) == []
    assert blocks(folder.read(f"{side}/a.{suffix}")) == blocks(whole[side])


@pytest.mark.parametrize(("end", "first"), [("", "水" * 28 + "，泵"), ("，", "水" * 28 + "，")])
def test_a_line_ends_between_characters_only_where_the_page_does_that(folder, translator, end, first):
    line = ("阀" * 30)[len(end) :] + end
    folder.write(
        {"en/a.md": f"{A}\n\n```\nrun\n```\n\n{C}\n", "zh/a.md": f"{line}\n门 `valve`。\n\n```\nrun\n```\n"}
    )
    assert translator.translate({C: "水" * 28 + "，" + "泵" * 9 + "`lid`"}, to="zh") == []
    assert folder.read("zh/a.md").split("\n")[-3] == first
