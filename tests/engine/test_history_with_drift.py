"""What history and drift make of one edit together."""

import pytest

EN, ZH = "The cache keeps 16 answers while size > limit.", "size > limit 时，缓存保留 16 个应答。"


def test_no_fix_takes_back_the_change_that_the_other_side_must_follow(folder):
    folder.commit({"en/a.md": EN, "zh/a.md": ZH}).write({"zh/a.md": ZH.replace("16", "32")})
    (finding,) = folder.check().findings
    assert (finding.rule, finding.fix) == ("drift/number", None)
    (finding,) = folder.write({"zh/a.md": ZH, "en/a.md": EN.replace("16", "32")}).check().findings
    assert (finding.path, finding.fix.edits[0].text) == ("zh/a.md", "32")


def test_a_comment_neither_raises_nor_clears_a_finding(folder):
    folder.commit({"en/a.md": f"<!-- an old remark -->\n{EN}\n", "zh/a.md": ZH})
    assert folder.commit({"en/a.md": f"{EN}\n"}).found() == []
    folder.commit({"en/a.md": f"{EN} Failed requests are never kept.\n"})
    folder.write({"zh/a.md": f"{ZH} <!-- TODO: translate the new sentence -->"})
    assert folder.found() == ["history/outdated zh/a.md:1:1"]


def test_a_reversed_comparison_is_no_punctuation(folder):
    folder.commit({"en/a.md": EN, "zh/a.md": ZH}).commit({"en/a.md": EN.replace(">", "<")})
    assert folder.found() == ["history/outdated zh/a.md:1:1"]


@pytest.mark.parametrize(
    ("old", "new", "chinese", "copied"),
    [
        (
            "Set `bus_addr` to the address.",
            "Set `bus_depth` to the address.",
            "把 `bus_addr` 设为地址。",
            True,
        ),
        (
            "Set `bus_addr` to the address.",
            "Set `bus_depth` to the ring buffer size.",
            "把 `bus_addr` 设为地址。",
            False,
        ),
        (
            "Use [it](https://moth.example).",
            "Use [it](https://wasp.example).",
            "使用[它](https://moth.example)。",
            True,
        ),
        (
            "Use [Moth](https://moth.example).",
            "Use [Wasp](https://wasp.example).",
            "使用 [Moth](https://moth.example)。",
            False,
        ),
    ],
)
def test_a_value_is_not_copied_into_words_that_no_longer_fit_it(folder, old, new, chinese, copied):
    folder.commit({"en/a.md": f"{old}\n", "zh/a.md": f"{chinese}\n"}).commit({"en/a.md": f"{new}\n"})
    (finding,) = folder.check().findings
    assert (bool(finding.fix), bool(finding.choices)) == (copied, not copied)
