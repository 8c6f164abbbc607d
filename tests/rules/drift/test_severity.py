"""A difference that may be meant is a hint, and one that a project repeats is one finding."""

import pytest


def graded(folder, en, zh):
    folder.write({"a_en.md": en + "\n", "a_cn.md": zh + "\n"})
    return [f"{f.rule} {f.severity}" for f in folder.check(select=["drift"], hints=True).findings]


def fenced(code):
    return f"```\n{code}\n```"


@pytest.mark.parametrize(
    ("en", "zh", "expected"),
    [
        ("Send the `X-Trace` header.", "发送 `X-Trac` 标头。", "literal error"),
        ("Run `tool sync` first.", "先运行 `tool sync:all`。", "literal"),
        ("Use the `gzip` codec.", "使用 `brotli` 编码。", "literal error"),
        ("Wire it to PIN14.", "把它接到 PIN4。", "literal warning"),
        ("Then set `retry=0` there.", "然后在那里把 `retry` 设为 0。", "literal hint"),
        ("Then set `Retry` to 4 there.", "然后在那里设置 `retry=4`。", "literal hint"),
        ("Add `tag=<your-tag>` to it.", "给它加上 `tag=your-tag`。", "literal hint"),
        ("Pass the list of `hosts`.", "传入 `host` 的列表。", "literal hint"),
        ("The file `de_DE.json` holds it.", "它在 `zh_CN.json` 文件中。", "literal hint"),
        ("True if it exists, otherwise false.", "如果存在则为 false，否则为 true。", "literal warning"),
        ("The default is true.", "默认为 false。", "literal warning"),
        ("Then run pack sync --force there.", "然后在那里运行 pack sync --强制。", "literal warning"),
        ("Use `fast`.\n\n```\nmode: fast\n```", "使用 `快速`。\n\n```\nmode: fast\n```", "literal warning"),
        ("Pin it at the `topLeft` or `bottomRight`.", "把它固定在左上角或者右下角。", "literal hint"),
        ("See https://example.com/intl/keys now.", "参见 https://example.com/users 。", "url warning"),
        ("See https://example.com/api/global now.", "参见 https://example.com/api 。", "url warning"),
        ("There are 14 modes.", "共有十二种模式。", "number warning"),
        ("One tick is 3.33333 ms.", "一个节拍是 3.333 ms。", "number hint"),
        ("It was so in 4.12 too.", "在 4.x 中也是如此。", "number hint"),
        ("It was so in 4.12 too.", "在 4.1 中也是如此。", "number error"),
        (fenced("at 10:15:00 up"), fenced("at 18:40:12 up"), "code hint"),
        (fenced('agent = "Fox/3 (Linux)"'), fenced('agent = "Fox/3 ..."'), "code hint"),
        (fenced("copy(...args, 1)"), fenced("copy(...args, 2)"), "code warning"),
        (":::note\n\nRun `a_b`.\n\n:::", ":::tip\n\n运行 `a_b`。\n\n:::", "structure hint"),
        (":::danger\n\nRun `a_b`.\n\n:::", ":::tip\n\n运行 `a_b`。\n\n:::", "structure warning"),
        (":::note\n\nRun `a_b` once.\n\n:::", "注意：运行一次 `a_b`。", "structure hint"),
        ("> It is not part of the standard.", "> It is not part of the standard.", "untranslated hint"),
    ],
)
def test_severity(folder, en, zh, expected):
    (found,) = graded(folder, en, zh)
    assert found.startswith(f"drift/{expected}")


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("It gives true if the file exists, otherwise false.", "如果文件不存在则为 false，否则为 true。"),
        ("It gives true if it succeeds, otherwise false.", "如果失败则为 false，否则为 true。"),
        ("The default is false. Set true to log it.", "设为 true 以记录日志。默认为 false。"),
        ("Press `Save` and give a `name`.", "按 `保存` 并填写 `名称`。"),
        ("Indent it by `3 tabs` each time.", "每次缩进 3 个制表符。"),
        ("[阅读中文文档](a_cn.md)\n\nRun `a_b`.", "[Read in English](a_en.md)\n\n运行 `a_b`。"),
        (
            "The `pack_all` tool makes one archive.\n\nIt calls `zip_one` for each file.\n\n## End",
            "`pack_all` 工具会生成一个压缩包，并且对每个文件调用 `zip_one`。\n\n## 结束",
        ),
    ],
)
def test_no_warning(folder, en, zh):
    assert [found for found in graded(folder, en, zh) if not found.endswith("hint")] == []


def test_a_character_that_cannot_be_seen_is_named(folder):
    folder.write({"a_en.md": "Set `max_size` now.\n", "a_cn.md": "现在设置 `max_\u200bsize`。\n"})
    (found,) = folder.check(select=["drift"]).findings
    assert found.message.endswith("the Chinese has a zero width space (U+200B)")


@pytest.mark.parametrize(
    ("reference", "code"),
    [
        (":cpp:func:`bus_open`", "``bus_open()``"),
        (":cpp:member:`bus_config_t::speed`", "``bus_config_t::speed``"),
        (":cpp:member:`bus_config_t::speed`", "``bus_config_t.speed``"),
        (":ref:`CONFIG_BUS_FAST`", "``CONFIG_BUS_FAST``"),
    ],
)
def test_a_name_may_be_code_on_one_side_and_a_reference_on_the_other(folder, reference, code):
    for en, zh in ((reference, code), (code, reference)):
        folder.write({"a_en.rst": f"Use {en} here.\n", "a_cn.rst": f"在这里使用 {zh}。\n"})
        assert folder.found(select=["drift"]) == []


def test_rows_that_changed_places_are_not_missing(folder):
    def table(head, names, text):
        return f"{head}\n|---|---|\n" + "".join(f"| {name} | {text} |\n" for name in names.split())

    en = table("| Key | Use |", "alpha beta gamma delta omega", "Sets a thing")
    zh = table("| 键 | 用途 |", "alpha omega gamma delta beta", "设置一项内容")
    assert set(graded(folder, en, zh)) == {"drift/order hint"}


@pytest.mark.parametrize(("pages", "findings"), [(4, 4), (6, 1)])
def test_a_notice_on_many_pages_is_one_finding(folder, pages, findings):
    for number in range(pages):
        folder.write(
            {
                f"en/p{number}.md": "# Sync\n\nRun `sync_all` once.\n",
                f"zh/p{number}.md": "# 同步\n\n运行一次 `sync_all`。\n\n本页由志愿者翻译，欢迎指正。\n",
            }
        )
    found = folder.check(select=["drift"]).findings
    assert len(found) == findings
    assert ("on 6 pages" in found[0].message) == (findings == 1)


def test_a_markdown_message_of_several_lines_is_prose(folder):
    listed = ("- Size: `large`;\n- Count: 12", "- 大小：`large`；\n- 数量：21")
    code = ("- name: web\n  port: 80", "- name: web\n  port: 81")
    folder.catalogue(listed, code, comment="#: page.md:1")
    assert [found.split()[0] for found in folder.found(select=["drift"])] == ["drift/number", "drift/code"]
