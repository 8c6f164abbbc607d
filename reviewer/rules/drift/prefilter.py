"""Sets aside, as cheaply as it can, the nine links in ten whose facts are written the same on both sides."""

import re
from typing import NamedTuple

from reviewer.model import Block, Kind, Link, Pair, RunKind
from reviewer.model.blocks import VERBATIM_KINDS
from reviewer.rules.facts import Side
from reviewer.rules.facts.calendar import may_name_a_date
from reviewer.rules.facts.numbers import CHINESE_COUNT, ENGLISH_COUNT, units_in
from reviewer.text.script import simplified

_DIGITS = re.compile(r"[0-9０-９][0-9.]*(?<!\.)")
_MINUS = re.compile(r"-[0-9](?<![A-Za-df-z0-9]..)")
_MEASURE = re.compile("[秒钟天周月年折]|小时|B[)）]")
_LATIN_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_]+")
# What follows a word's first letter in a name such as read_all, getX, TLS or x86.
_NAME_PART = re.compile(r"[A-Z_0-9](?<=[A-Za-z].)[A-Za-z0-9_]*")
_LONGEST = 20_000  # each word is looked for in the whole of the other side
_PROSE = RunKind.PROSE


class Suspect(NamedTuple):
    link: Link
    en: Side
    zh: Side


class Suspects(NamedTuple):
    marked: list[Suspect]  # in literals, references, addresses or placeholders
    names: list[Suspect]  # in those, or in the names in the prose
    numbers: list[Suspect]
    code: list[Link]
    rows: list[Link]
    measures: list[Link]  # rows, and those whose Chinese has a unit of time or size, or a discount
    truths: list[Link]  # with both true and false


def _marked(blocks: tuple[Block, ...]) -> list[tuple[RunKind, str]]:
    return [
        (run.kind, block.text[run.start : run.end])
        for block in blocks
        for run in block.runs
        if run.kind is not _PROSE or run.role == "emphasis"
    ]


def _prose(blocks: tuple[Block, ...]) -> str:
    return blocks[0].prose if len(blocks) == 1 else "\n".join([block.prose for block in blocks])


def _marked_differ(link: Link) -> bool:
    en, zh = _marked(link.en), _marked(link.zh)
    # Only a format string cares for order and repeats.
    return en != zh and (set(en) != set(zh) or any(text[0] in "%{" for _, text in en))


def _names_differ(en: str, zh: str) -> bool:
    for part in _NAME_PART.findall(en, 0, _LONGEST):
        if part not in zh:
            return True
    if "--" in zh:
        return True
    lower = en.lower()
    return not all(map(lower.__contains__, _LATIN_WORD.findall(zh.lower(), 0, _LONGEST)))


def _numbers_differ(en: str, zh: str) -> bool:
    digits, chinese = _DIGITS.findall(en), _DIGITS.findall(zh)
    if digits != chinese and sorted(digits) != sorted(chinese):
        return True
    if digits and (units_in(en) != units_in(zh) or _MINUS.findall(en) != _MINUS.findall(zh)):
        return True
    if (digits and ("万" in zh or "亿" in zh)) or may_name_a_date(zh):
        return True
    return bool(CHINESE_COUNT.search(zh) and ENGLISH_COUNT.search(en))


def suspects(pair: Pair) -> Suspects:
    """Return the links that each rule needs to look at."""
    found = Suspects([], [], [], [], [], [], [])
    is_traditional = pair.script == "traditional"
    for link in pair.aligned:
        en, zh = link.en[0], link.zh[0]
        if en.text == zh.text and len(link.en) == len(link.zh) == 1:
            continue
        if en.name == "only" and en.kind is Kind.DIRECTIVE:
            continue  # drift/structure compares conditions
        if en.kind in VERBATIM_KINDS or zh.kind in VERBATIM_KINDS:
            if en.kind is zh.kind:
                found.code.append(link)
            continue
        if en.cells and zh.cells:
            found.rows.append(link)
        if "alse" in zh.text and "rue" in zh.text:
            found.truths.append(link)
        english, chinese = _prose(link.en), _prose(link.zh)
        marked = _marked_differ(link)
        names = marked or _names_differ(english, chinese)
        chinese = simplified(chinese) if is_traditional else chinese
        numbers = _numbers_differ(english, chinese)
        if (en.cells and zh.cells) or _MEASURE.search(chinese):
            found.measures.append(link)
        if names or numbers:
            suspect = Suspect(link, Side(link.en), Side(link.zh))
            for wanted, group in ((marked, found.marked), (names, found.names), (numbers, found.numbers)):
                if wanted:
                    group.append(suspect)
    return found
