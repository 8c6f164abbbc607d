"""Truth values, and a table's marks for yes and no, that differ. Part of drift/literal."""

import re
from collections.abc import Iterator

from reviewer.align.features import comparable_words
from reviewer.model import Block, Link, Severity, Span
from reviewer.rules.drift.difference import Difference
from reviewer.rules.facts import Side
from reviewer.rules.rule import Fact
from reviewer.text.opposites import count_negations, senses
from reviewer.text.script import simplified

_CONSTANT = re.compile(r"(?<![A-Za-z0-9_.])(?:[Tt]rue|[Ff]alse|None(?! of\b))(?![A-Za-z0-9_])")
# Where the statement about one value ends and that about the next begins, the surest first.
_BOUNDARIES = [
    re.compile(each)
    for each in (r"[。；;]|\.\s", r"otherwise|否[则則]|反之", r"[，,]", r"\b(?:and|or|else)\b")
]
_OTHERWISE = re.compile(r"(?i)otherwise|\belse\b|否则|反之")
_LEAST_CROSSED = 2  # words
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
    """Return the constants that differ. A condition may be turned round, so only a default is an error."""
    odd_en = _unsaid(en, zh)
    odd_zh = odd_en and _unsaid(zh, en)
    if not odd_zh:
        return None
    defaults = all(_DEFAULT.search(f.block.text[: f.span.start][-30:]) for f in (odd_en[0], odd_zh[0]))
    if odd_en[0].text.islower() or odd_zh[0].text.islower():
        # In small letters it may be an ordinary word, and in a cell of its own it is for drift/cell.
        if count_negations(en.prose) != count_negations(zh.prose) or odd_en[0].block.cells:
            return Difference(odd_en, odd_zh, Severity.HINT)
        return Difference(odd_en, odd_zh, Severity.WARNING)
    return Difference(odd_en, odd_zh, Severity.ERROR if defaults else Severity.WARNING)


def _unsaid(side: Side, opposite: Side) -> list[Fact]:
    facts = [
        Fact(block, Span(*found.span()), found[0].capitalize())
        for block in side.blocks
        for found in _CONSTANT.finditer(block.text)
    ]
    text = opposite.text.lower() if facts else ""
    unsaid = {name for name, words in _SAID.items() if not any(word in text for word in words)}
    return [fact for fact in facts if fact.key in unsaid]


def swapped_booleans(link: Link) -> Difference | None:
    """Return true and false where the words around each show that it stands in the other's place."""
    en, zh = _statements(link.en), _statements(link.zh)
    if not (en and zh) or len(link.en[0].cells) != len(link.zh[0].cells):
        return None
    english, chinese = ({fact.key: _clues(text) for fact, text in side} for side in (en, zh))
    crossed = straight = 0
    for value, opposite in (("true", "false"), ("false", "true")):
        own = english[value] - english[opposite]
        straight += len(own & (chinese[value] - chinese[opposite]))
        crossed += len(own & (chinese[opposite] - chinese[value]))
    if straight or crossed < _LEAST_CROSSED:
        return None
    pairs = [(ours, theirs) for ours in en for theirs in zh if ours[0].key != theirs[0].key]
    if any(_is_turned_round(ours[1], theirs[1]) for ours, theirs in pairs):
        return None
    return Difference([pairs[0][0][0]], [pairs[0][1][0]], Severity.WARNING)


def _statements(blocks: tuple[Block, ...]) -> list[tuple[Fact, str]]:
    """Return true and false, each with the words about it, if one block has each of them once."""
    block = blocks[0]
    found = [each for each in _CONSTANT.finditer(block.text) if each[0] != "None"]
    if len(blocks) > 1 or sorted(each[0].lower() for each in found) != ["false", "true"]:
        return []
    between = found[0].end(), found[1].start()
    cut = next(filter(None, (boundary.search(block.text, *between) for boundary in _BOUNDARIES)), None)
    if not cut or any(between[0] <= cell.end <= between[1] for cell in block.cells):
        return []
    texts = block.text[: cut.start()], block.text[cut.start() :]
    facts = (Fact(block, Span(*each.span()), each[0].lower()) for each in found)
    return [(fact, simplified(_CONSTANT.sub("", text))) for fact, text in zip(facts, texts, strict=True)]


def _clues(text: str) -> set[bytes]:
    return comparable_words(_OTHERWISE.sub(" otherwise ", text))


def _is_turned_round(english: str, chinese: str) -> bool:
    """Return whether one condition is the other's opposite, which makes the other value right."""
    english, chinese = _OTHERWISE.sub("", english), _OTHERWISE.sub("", chinese).replace("是否", "")
    ours, theirs = set(senses(english)), set(senses(chinese))
    opposed = {sense.group for sense in ours - theirs} & {sense.group for sense in theirs - ours}
    return bool(opposed) or count_negations(english) != count_negations(chinese)


def compare_marks(link: Link) -> Iterator[Difference]:
    """Yield each cell of two rows that says yes in one language and no in the other."""
    en, zh = link.en[0], link.zh[0]
    if len(en.cells) != len(zh.cells):
        return
    for english, chinese in zip(en.cells, zh.cells, strict=True):
        ours = _mark(zh, chinese)
        if ours and (theirs := _mark(en, english)) and ours.key != theirs.key:
            yield Difference([theirs], [ours], Severity.ERROR)


def _mark(row: Block, cell: Span) -> Fact | None:
    """Return a cell's yes or no.

    A sign such as ✓ can be copied to the other language, and "是" cannot. So a word's role is its language.
    """
    text = row.text[cell.start : cell.end]
    word = text.strip(" *\ufe0f")
    if not (answer := _MARKS.get(simplified(word.lower()))):
        return None
    start = cell.start + text.index(word)
    return Fact(row, Span(start, start + len(word)), answer, row.language if word.isalpha() else "")
