"""Truth values, and a table's marks for yes and no, that differ. Part of drift/literal."""

import re
from collections.abc import Iterator

from reviewer.model import Block, Link, Severity, Span
from reviewer.rules.drift.facts import Difference, Side
from reviewer.rules.rule import Fact
from reviewer.text.script import simplified

_CONSTANT = re.compile(r"(?<![A-Za-z0-9_.])(?:True|False|None(?! of\b))(?![A-Za-z0-9_])")
_SAID = {"True": ("true", "真"), "False": ("false", "假"), "None": ("none", "null", "空")}
_DEFAULT = re.compile(r"(?i)(?:default|默[认認]|預設|缺省)[^,.;，。；]{0,16}\Z")
_MARKS = dict.fromkeys(
    ["✅", "✓", "✔", "√", "☑", "yes", "y", "supported", "是", "支持", "支援", "已支持", "有"], "yes"
)
_MARKS |= dict.fromkeys(
    (
        *["❌", "✗", "✘", "✖", "×", "no", "n", "unsupported", "否", "不支持", "不支援", "暂不支持", "无"],
        "not supported",
    ),
    "no",
)


def compare_booleans(en: Side, zh: Side) -> Difference | None:
    """A sentence may be turned round along with its condition, so only a default is certainly wrong."""
    odd_en = _unsaid(en, zh)
    odd_zh = odd_en and _unsaid(zh, en)
    if not odd_zh:
        return None
    defaults = all(_DEFAULT.search(f.block.text[: f.span.start][-30:]) for f in (odd_en[0], odd_zh[0]))
    return Difference(odd_en, odd_zh, Severity.ERROR if defaults else Severity.WARNING)


def _unsaid(side: Side, opposite: Side) -> list[Fact]:
    facts = [
        Fact(block, Span(*found.span()), found[0])
        for block in side.blocks
        for found in _CONSTANT.finditer(block.text)
    ]
    text = opposite.text.lower() if facts else ""
    unsaid = {name for name, words in _SAID.items() if not any(word in text for word in words)}
    return [fact for fact in facts if fact.key in unsaid]


def compare_marks(link: Link) -> Iterator[Difference]:
    """Of two rows, each cell that says yes in one language and no in the other."""
    en, zh = link.en[0], link.zh[0]
    if len(en.cells) != len(zh.cells):
        return
    for english, chinese in zip(en.cells, zh.cells, strict=True):
        ours = _mark(zh, chinese)
        if ours and (theirs := _mark(en, english)) and ours.key != theirs.key:
            yield Difference([theirs], [ours], Severity.ERROR)


def _mark(row: Block, cell: Span) -> Fact | None:
    """A word has its language for a role, as only a sign can be copied."""
    text = row.text[cell.start : cell.end]
    word = text.strip(" *\ufe0f")
    if not (answer := _MARKS.get(simplified(word.lower()))):
        return None
    start = cell.start + text.index(word)
    return Fact(row, Span(start, start + len(word)), answer, row.language if word.isalpha() else "")
