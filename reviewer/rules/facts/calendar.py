"""The weekdays and months that a text names."""

from collections.abc import Iterator

from reviewer.model import Block, Span
from reviewer.rules.facts.numbers import MONTHS, chinese_value
from reviewer.rules.rule import Fact
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import simplified

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_ENGLISH = {
    name.title(): (role, number)
    for role, names in (("weekday", _WEEKDAYS), ("month", MONTHS))
    for number, full in enumerate(names, 1)
    for name in (full, full[:3], f"{full}s")
}
# 每周一次 is "once a week", and 3 个月 is no month's name.
_NAME = lazy_pattern(
    rf"(?<![A-Za-z])(?P<english>{'|'.join(_ENGLISH)})(?![A-Za-z])"
    r"|(?:星期|礼拜|周)(?P<weekday>[一二三四五六日天])(?![次个志期])"
    r"|(?<![0-9])(?P<month>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九]) ?月"
)


def may_name_a_date(chinese: str) -> bool:
    return "月" in chinese or "周" in chinese or "星期" in chinese or "礼拜" in chinese


def calendar_names(block: Block) -> Iterator[Fact]:
    """Yield each weekday and month. Its role says which of the two it is, and its key has its number."""
    for found in _NAME.finditer(simplified(block.prose)):
        role, name = found.lastgroup or "", found[found.lastindex or 0]
        if role == "english":
            role, number = _ENGLISH[name]
        else:
            number = 7 if name in "日天" else int(name) if name.isascii() else chinese_value(name)
        yield Fact(block, Span(*found.span()), f"{role} {number}", role)
