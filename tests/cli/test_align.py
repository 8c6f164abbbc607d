import json
from xml.etree import ElementTree

import polib
import pytest

from reviewer.text.script import display_width


@pytest.fixture
def pages(folder):
    en = "# Setup\n\nUse `a<b` & go. " + "It works well. " * 9 + "\n\n- Open\n\n```\nrun()\n```\n\n## Open\n"
    zh = "# 安装\n\n使用 `a<b` 即可。" + "它运行得很好。" * 9 + "\n\n- 打开\n\n## 开放\n"
    return folder.write({"a_en.md": en, "a_cn.md": zh})


def test_side_by_side_keeps_the_chinese_column_straight(pages):
    lines = pages.run("align").stdout.splitlines()
    starts = {
        display_width(line[: line.index(word)])
        for line in lines
        for word in ("安装", "使用", "打开")
        if word in line
    }
    assert len(starts) == 1
    assert max(map(display_width, lines)) <= 120
    assert next(line for line in lines if "run()" in line).endswith("<")


def test_json_holds_every_block_once(pages):
    (pair,) = json.loads(pages.run("align", "--format", "json").stdout)["pairs"]
    lines = [[[block["line"] for block in link[side]] for side in ("en", "zh")] for link in pair["links"]]
    assert lines[:3] + lines[4:] == [[[1], [1]], [[3], [3]], [[5], [5]], [[11], [7]]]
    assert (pair["links"][3]["en"][0]["kind"], pair["links"][3]["zh"]) == ("code", [])


def test_po_gives_a_second_translation_a_context(pages):
    catalogue = polib.pofile(pages.run("align", "--format", "po").stdout, check_for_duplicates=True)
    assert [(e.msgctxt, e.msgstr) for e in catalogue if e.msgid == "Open"] == [
        (None, "打开"),
        ("a_en.md:11", "开放"),
    ]


def test_tmx_is_well_formed(pages):
    segments = [
        seg.text for seg in ElementTree.fromstring(pages.run("align", "--format", "tmx").stdout).iter("seg")
    ]
    assert segments[:2] == ["Setup", "安装"]
    assert segments[2].startswith("Use `a<b` & go.")
