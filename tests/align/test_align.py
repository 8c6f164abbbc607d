import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer import api
from reviewer.align import align
from reviewer.formats import read_page
from reviewer.model import Source


def read(parts, language, suffix=".md"):
    return read_page(Source(f"page{suffix}", "\n\n".join(parts) + "\n"), language).blocks


def links_of(en, zh, en_suffix=".md"):
    return align(read(en, "en", en_suffix), read(zh, "zh"))


def shapes(links):
    return [(len(link.en), len(link.zh)) for link in links]


def texts(links):
    return [(link.text("en"), link.text("zh")) for link in links]


def english(numbers):
    return [f"Call `step_{n}` to prepare `part_{n}` for the next run." for n in numbers]


def chinese(numbers):
    return [f"调用 `step_{n}`，为下次运行准备 `part_{n}`。" for n in numbers]


def test_an_empty_page_leaves_every_block_alone():
    assert shapes(links_of(english(range(2)), [])) == [(1, 0), (1, 0)]
    assert shapes(links_of([], chinese(range(2)))) == [(0, 1), (0, 1)]
    assert links_of([], []) == ()


def test_rst_aligns_with_markdown():
    en = ["Setup\n=====", "Run ``init``.", ".. code-block:: sh\n\n   init --all", "* Check the log."]
    zh = ["# 安装", "运行 `init`。", "```sh\ninit --all\n```", "- 检查日志。"]
    assert shapes(links_of(en, zh, ".rst")) == [(1, 1)] * 4


def test_common_words_tell_headings_of_one_shape_apart():
    links = links_of(["## Overview", "## Download", "## Examples"], ["## 概述", "## 示例"])
    assert texts(links) == [("Overview", "概述"), ("Download", ""), ("Examples", "示例")]


def test_language_markers_do_not_hide_a_shared_target():
    en = [f"- [Read this]({name}_en.md)" for name in ("alpha", "beta", "gamma")]
    zh = [f"- [请看这里]({name}_cn.md)" for name in ("alpha", "gamma")]
    assert shapes(links_of(en, zh)) == [(1, 1), (1, 0), (1, 1)]


def test_a_bold_line_stands_for_a_heading():
    assert shapes(links_of(["## Usage", *english([1])], ["**用法**", *chinese([1])])) == [(1, 1), (1, 1)]


def test_table_rows_align_one_by_one():
    en = "| Flag | Effect |\n|---|---|\n| `-q` | Quiet |\n| `-x` | Strict |\n| `-v` | Loud |"
    zh = "| 选项 | 作用 |\n|---|---|\n| `-q` | 安静 |\n| `-v` | 详细 |"
    assert shapes(links_of([en], [zh])) == [(1, 1), (1, 1), (1, 0), (1, 1)]


def test_a_link_with_an_equal_rival_is_less_sure_than_one_without():
    en, zh = ["Wait a moment.", "Wait a moment.", *english([1])], ["请稍等片刻。", *chinese([1])]
    doubtful, sure = (link.confidence for link in links_of(en, zh) if link.en and link.zh)
    assert doubtful < 0.7
    assert sure > 0.8


def test_unrelated_pages_get_no_sure_link():
    en = ["Lions sleep through most of the afternoon" + ", and more" * (n % 7) + "." for n in range(40)]
    zh = ["春眠不觉晓" + "，处处闻啼鸟" * (n * n % 11) + "？" for n in range(30)]
    linked = [link.confidence for link in links_of(en, zh) if link.en and link.zh]
    assert linked
    assert max(linked) < 0.5


def test_a_long_repetitive_page_loses_only_what_is_missing():
    links = links_of(["The same again."] * 1000, ["又是同一句。"] * 990)
    assert sorted(shapes(links)) == [(1, 0)] * 10 + [(1, 1)] * 990


def test_a_long_moved_stretch_takes_its_plain_blocks_along():
    def page(write, plain, numbers):
        return [part for line in write(numbers) for part in (plain, line)][1:]

    en = page(english, "So it goes on.", range(200))
    zh = page(chinese, "如此继续。", [*range(120, 200), *range(120)])
    assert shapes(links_of(en, zh)).count((1, 1)) >= len(en) - 1


@pytest.mark.parametrize(
    ("en_form", "zh_form"),
    [
        ("- Call `step_{}` before the next run.", "- 下次运行前调用 `step_{}`。"),
        ("- Connect the cable to GPIO{} first.", "- 先把线缆接到 GPIO{} 上。"),
    ],
)
def test_a_swap_shows_in_pages_that_match_line_for_line(en_form, zh_form):
    order = [*range(10, 20), 21, 20, *range(22, 40)]
    en = [en_form.format(n) for n in range(10, 40)]
    links = links_of(en, [zh_form.format(n) for n in order])
    assert texts(links) == [(en_form[2:].format(n), zh_form[2:].format(n)) for n in range(10, 40)]
    assert sum(link.moved for link in links) == 1


def test_a_dropped_and_an_added_block_do_not_cancel_out():
    links = links_of(english(range(10, 40)), chinese([*range(10, 20), *range(21, 25), 99, *range(25, 40)]))
    assert [pair for pair in texts(links) if not all(pair)] == [(*english([20]), ""), ("", *chinese([99]))]


def test_a_weak_link_is_less_sure_than_the_others_of_a_page_in_step():
    zh = chinese(range(30))
    zh[7] = "然后请耐心等待片刻。"
    confidences = [link.confidence for link in links_of(english(range(30)), zh)]
    assert confidences.pop(7) < min(confidences)


def test_the_result_does_not_depend_on_the_hash_seed(tmp_path):
    (tmp_path / "a_en.md").write_text("\n\n".join(english([1, 2, 2, 3, 4, 5, 9])), encoding="utf-8")
    (tmp_path / "a_cn.md").write_text("\n\n".join(chinese([5, 1, 2, 3, 3, 7, 4])), encoding="utf-8")
    command = [sys.executable, "-m", "reviewer", "align", "--format", "json"]
    outputs = {
        subprocess.check_output(command, cwd=tmp_path, env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1


PARTS = [
    "# Title",
    "## 标题",
    "- item `a`",
    "- 条目 `b`",
    "Text 42.",
    "文字 42。",
    "```\nx = 1\n```",
    "![](a.png)",
]
pages = st.lists(st.sampled_from(PARTS + english(range(12)) + chinese(range(12))), max_size=40)


@given(pages, pages)
def test_any_two_pages_are_partitioned_in_order(en_parts, zh_parts):
    en, zh = read(en_parts, "en"), read(zh_parts, "zh")
    links = align(en, zh)
    assert tuple(block for link in links for block in link.en) == en
    assert sorted((block for link in links for block in link.zh), key=zh.index) == list(zh)
    in_place = [zh.index(link.zh[0]) for link in links if link.en and link.zh and not link.moved]
    assert in_place == sorted(in_place)
    assert all((link.en or link.zh) and 0 <= link.confidence <= 1 for link in links)


@given(st.sets(st.integers(0, 29), max_size=8), st.booleans())
def test_dropped_blocks_are_the_ones_left_alone(dropped, from_chinese):
    kept = [n for n in range(30) if n not in dropped]
    en, zh = (range(30), kept) if from_chinese else (kept, range(30))
    links = links_of(english(en), chinese(zh))
    assert [pair for pair in texts(links) if all(pair)] == list(
        zip(english(kept), chinese(kept), strict=True)
    )


@given(st.integers(0, 17), st.integers(2, 3))
def test_merged_blocks_are_one_link(start, count):
    zh = chinese(range(20))
    zh[start : start + count] = ["".join(zh[start : start + count])]
    expected = [(1, 1)] * start + [(count, 1)] + [(1, 1)] * (20 - start - count)
    assert shapes(links_of(english(range(20)), zh)) == expected


@given(st.lists(st.integers(0, 30), min_size=3, max_size=3, unique=True).map(sorted))
def test_of_two_swapped_stretches_the_shorter_has_moved(cuts):
    a, b, c = cuts
    links = links_of(english(range(30)), chinese([*range(a), *range(b, c), *range(a, b), *range(c, 30)]))
    assert texts(links) == list(zip(english(range(30)), chinese(range(30)), strict=True))
    assert sum(link.moved for link in links) == min(b - a, c - b)


def test_sections_that_changed_places_keep_their_headings(folder):
    def page(*sections):
        return "".join(f"## {title}\n\n{text}\n\n```js\n{code}\n```\n\n" for title, text, code in sections)

    slow = "async function load() {\n  await warmUp();\n  return tray;\n}\noven.use(load());"
    many = "function load() {\n  return [trayA(), trayB()];\n}\noven.use(load());"
    en = page(
        ("Slow trays", "A tray may be slow to fill.", slow),
        ("Stacked trays", "Give the oven one list with several trays in it, like a set.", many),
    )
    zh = page(
        ("叠放", "可以向烤箱传入一个包含多个烤盘的列表，就像一套烤盘。", many),
        ("慢速烤盘的用法", "烤盘装满可能很慢。", slow),
    )
    folder.write({"en/a.md": en, "zh/a.md": zh})
    (pair,) = api.align().pairs
    headings = {link.en[0].text: link.zh[0].text for link in pair.links if link.en[0].kind == "heading"}
    assert headings == {"Slow trays": "慢速烤盘的用法", "Stacked trays": "叠放"}
