"""drift/number"""

import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from itertools import product

from reviewer.model import Link, Pair, Severity, Span
from reviewer.rules.drift.difference import Difference, is_said_nearby, report, stand_in, surplus
from reviewer.rules.drift.prefilter import suspects
from reviewer.rules.facts import MOST_COMPARED, Side
from reviewer.rules.facts.calendar import calendar_names
from reviewer.rules.facts.numbers import (
    Quantity,
    compound_values,
    conflict,
    converted,
    enumerator,
    is_round,
    joined_to_names,
    parts,
    possible_values,
    quantities,
    readings,
    scaled,
    unit_named,
    written_in_digits,
    written_in_words,
)
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import find_han, simplified
from reviewer.text.words import half_width

# A unit with no digits before it: "in seconds", "(ms)", "%d days", "two weeks", "every hour" or "yearly".
_UNIT_ALONE = lazy_pattern(
    r"(?:(?P<in>\b[Ii]n )|\(|(?:[}\ufffc]|%[ds]|\b(?i:every|per|two|three|few)) )"
    r"(?P<unit>(?:(?:milli|micro|nano)?second|minute|hour|day|week|month|year|(?:kilo|mega)?byte)"
    r"(?(in)s|s?)\b|(?:[mn]s|[KMGT]i?B)(?=\)))|\b(?P<adverb>(?i:hour|week|month|year))ly\b"
)
_UNIT_WORD = lazy_pattern(
    r"[毫微纳奈]?秒|分钟|小时|[天周月年](?!期)|[千兆]?字节|位元组|[A-Z]?[a-zµμ]+|[A-Z]+"
)
_DECIMAL = re.compile(r"\d{1,9}\.\d{3,9}")  # with fewer places, it may be a version


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, en, zh in context.memo(suspects, pair).numbers:
        if difference := _compare(pair, link, en, zh):
            yield report(pair, link, difference, quoted=False)
    for link in context.memo(suspects, pair).measures:
        if difference := _compare_units(link) or _compare_discounts(link):
            yield report(pair, link, difference, fix=False)


def _compare_units(link: Link) -> Difference | None:
    """Return a unit with no number, as in "in seconds", if the Chinese has another. A row must have one."""
    en, zh = link.en[0], link.zh[0]
    found = _UNIT_ALONE.search(en.prose)
    name = found and (found["unit"] or found["adverb"])
    if not (found and name and (unit := unit_named(name)) and find_han(zh.prose)):
        return None
    text = half_width(simplified(zh.text))
    named = [(each, unit_named("个月" if each[0] == "月" else each[0])) for each in _UNIT_WORD.finditer(text)]
    rivals = [(each, its) for each, its in named if its and its.dimension == unit.dimension]
    if any(its == unit for _, its in rivals):
        return None
    in_english = set(map(unit_named, _UNIT_WORD.findall(en.text)))
    is_row = bool(en.cells and found["in"])
    others = [each for each, its in rivals if (is_row or its not in in_english) and _is_used_as_unit(each)]
    chinese = [Fact(zh, Span(*each.span()), each[0]) for each in others[:1]]
    if not (chinese or is_row) or converted(quantities(Side(link.en)), quantities(Side(link.zh))):
        return None
    english = [Fact(en, Span(*found.span(0 if found["in"] or found["adverb"] else "unit")), name)]
    return Difference(english, chinese, Severity.WARNING)


def _is_used_as_unit(word: re.Match[str]) -> bool:
    """Return False for the 周 of 四周, the 月 of a date, and a Latin word that is not in brackets."""
    before = word.string[: word.start()].rstrip()[-1:]
    if word[0].isascii():
        return before == "("
    return word[0] not in "周月年" or before in ("每", "个", "两", "三", "几", "(", "}")


def _compare_discounts(link: Link) -> Difference | None:
    """Return a percentage off whose translation puts it before 折, which names the share that is paid."""
    en, zh = link.en[0], link.zh[0]
    off, paid = en.prose.find("% off"), max(zh.prose.find("%折"), zh.prose.find("% 折"))
    end = zh.prose.find("折", paid) + 1
    if min(off, paid) < 0 or zh.prose.startswith(("扣", "让", "价"), end):
        return None
    facts = Fact(en, Span(off, off + len("% off")), "off"), Fact(zh, Span(paid, end), "paid")
    return Difference(facts[:1], facts[1:], Severity.WARNING)


def _compare_scales(en: Side, zh: Side) -> Difference | None:
    """Return two numbers with the same digits and another magnitude, as "35 billion" and 35 亿 have."""
    english, chinese = scaled(en), scaled(zh)
    shared = {fact.key for _, fact in english} & {fact.key for _, fact in chinese}
    for (digits, ours), (its_digits, theirs) in product(english, chinese):
        # "5 m" may be metres, and 5 千 the start of a unit.
        is_unit = ours.text.endswith("m") or theirs.text.endswith(("百", "千")) or theirs.text.isascii()
        if digits == its_digits and shared.isdisjoint((ours.key, theirs.key)) and not is_unit:
            return Difference([ours], [theirs], Severity.ERROR)
    return None


def _compare_dates(en: Side, zh: Side) -> Difference | None:
    """Return a weekday or a month that has another in its place."""
    chinese = [fact for block in zh.blocks for fact in calendar_names(block)]
    english = [fact for block in en.blocks for fact in calendar_names(block)] if chinese else []
    only_one_side = {fact.key for fact in english} ^ {fact.key for fact in chinese}
    odd_en, odd_zh = (
        [f for f in facts[:MOST_COMPARED] if f.key in only_one_side] for facts in (english, chinese)
    )
    for ours, theirs in product(odd_en, odd_zh):
        if ours.role == theirs.role:
            return Difference([ours._replace(role="en")], [theirs._replace(role="zh")], Severity.WARNING)
    return None


def _compare(pair: Pair, link: Link, en: Side, zh: Side) -> Difference | None:
    english, chinese = quantities(en), quantities(zh)
    if clash := conflict(english, chinese):
        return Difference(clash[:1], clash[1:], Severity.ERROR)
    if difference := _compare_scales(en, zh):
        return difference
    digits = _digits(en, converted(english, chinese)), _digits(zh, converted(chinese, english))
    difference = _compare_digits(pair, link, en, zh, digits) or _compare_counts(en, zh)
    if (not difference or difference.severity is Severity.HINT) and (dates := _compare_dates(en, zh)):
        return dates
    if difference:
        return _with_units(difference, english + chinese)
    return _compare_strictly(en, zh, digits) if link.message else None


def _digits(side: Side, settled: list[Quantity]) -> list[Fact]:
    facts = (fact for block in side.blocks for fact in written_in_digits(block))
    return [fact for fact in facts if not (_counts_rows(fact) or any(each.holds(fact) for each in settled))]


def _counts_rows(fact: Fact) -> bool:
    return fact.text == fact.block.row_number and fact.span.start < fact.block.cells[0].end


def _with_units(difference: Difference, stated: list[Quantity]) -> Difference:
    """Return the difference with numbers in unlike notations quoted whole and not to be copied."""
    if not (difference.en and difference.zh) or difference.en[0].role or difference.zh[0].role:
        return difference
    en, zh = (
        next((quantity for quantity in reversed(stated) if quantity.holds(fact)), None)
        for fact in (difference.en[0], difference.zh[0])
    )
    if not (en and zh) or (en.digits and zh.digits and en.notation == zh.notation):
        return difference
    return Difference(
        [en.fact, *_outside(en, difference.en)], [zh.fact, *_outside(zh, difference.zh)], difference.severity
    )


def _outside(quantity: Quantity, facts: Sequence[Fact]) -> list[Fact]:
    return [fact for fact in facts if not quantity.holds(fact)]


def _counts(side: Side) -> list[Fact]:
    return [fact for block in side.blocks for fact in written_in_words(block)]


def _unmatched(facts: list[Fact], opposite: Side, *, implied: bool = True) -> list[Fact]:
    if facts:
        values = possible_values(opposite.text, implied=implied)
        facts = [fact for fact in facts if values.isdisjoint(_values(fact))]
        facts = [fact for fact in facts if not values.issuperset(parts(fact.text) or [fact.key])]
    if any(fact.key.isdigit() and len(fact.key) > 1 for fact in facts):
        values = compound_values(opposite.prose)
        facts = [fact for fact in facts if values.isdisjoint(_values(fact))]
    return facts


def _values(fact: Fact) -> set[str]:
    return {fact.key} | readings(fact.block.prose[fact.span.start : fact.span.end + 3])


def _compare_digits(
    pair: Pair, link: Link, en: Side, zh: Side, digits: tuple[list[Fact], list[Fact]]
) -> Difference | None:
    english, chinese = digits
    odd_en, odd_zh = _unmatched(surplus(english, chinese), zh), _unmatched(surplus(chinese, english), en)
    if odd_en and odd_zh:
        same = len(odd_en) == len(odd_zh) and all(map(_may_be_same, odd_en, odd_zh))
        return Difference(odd_en, odd_zh, Severity.HINT if same else Severity.ERROR)
    if joined := _joined_versions(odd_en or odd_zh, *((en, zh) if odd_en else (zh, en))):
        return Difference(odd_en or joined, odd_zh or joined, Severity.ERROR)
    if odd_en:
        instead = _unmatched(_counts(zh), en) or stand_in(english, chinese)
    elif odd_zh:
        instead = _unmatched(_counts(en), zh) or stand_in(chinese, english)
    else:
        return None
    telling = instead or not all(
        is_round(fact.key) or is_said_nearby(pair, link, fact, fact.text)
        for fact in (odd_en + odd_zh)[:MOST_COMPARED]
    )
    return Difference(odd_en or instead, odd_zh or instead, Severity.WARNING if telling else Severity.HINT)


def _joined_versions(odd: list[Fact], own: Side, opposite: Side) -> list[Fact]:
    """Return another version of the same thing, where no space follows its name: 3.9 for "Python 3.10"."""
    names = {word.lower() for fact in odd for word in fact.block.prose[: fact.span.start].split()[-1:]}
    versions = [
        fact for block in opposite.blocks for name, fact in joined_to_names(block) if name.lower() in names
    ]
    return _unmatched(versions, own)[:1]


def _may_be_same(first: Fact, second: Fact) -> bool:
    """Return whether one is the other rounded, a year without its century, or a series such as 2.x."""
    short, long = sorted((first, second), key=lambda fact: len(fact.key))
    if long.key == f"20{short.text}" and len(short.text) == 2:
        return "年" in short.block.text[short.span.end : short.span.end + 5]
    if long.key == f"{short.key}.0":
        return True
    if long.key.startswith(f"{short.key}."):
        rest = long.key[len(short.key) + 1]  # 3V3 is 3.3
        return short.block.text.startswith((".x", ".X", ".*", f"V{rest}", f"·{rest}"), short.span.end)
    if _DECIMAL.fullmatch(short.key) and _DECIMAL.fullmatch(long.key) and len(short.key) < len(long.key):
        return Decimal(long.key).quantize(Decimal(short.key), ROUND_HALF_UP) == Decimal(short.key)
    return False


def _compare_strictly(en: Side, zh: Side, digits: tuple[list[Fact], list[Fact]]) -> Difference | None:
    """Return a hint for an enumerator or an implied number on one side, since a msgstr mirrors its msgid."""
    odd_en, odd_zh = (
        _unmatched(enumerator(side.blocks[0]) + _telling(facts), opposite, implied=False)
        for side, facts, opposite in ((en, digits[0], zh), (zh, digits[1], en))
    )
    return Difference(odd_en, odd_zh, Severity.HINT) if odd_en or odd_zh else None


def _telling(facts: list[Fact]) -> list[Fact]:
    """Return the numbers without those that good translations say in words: "zeroed", 单个, "hex"."""
    return [fact for fact in facts if fact.key not in ("0", "1", "10", "16")]


def _compare_counts(en: Side, zh: Side) -> Difference | None:
    """Return the counts in words that differ. One side may count what the other only lists."""
    english = _counts(en)
    odd_en = english and _unmatched(english, zh)
    odd_zh = odd_en and _unmatched(_counts(zh), en)
    return Difference(odd_en, odd_zh, Severity.WARNING) if odd_zh else None


RULE = Rule(
    name="drift/number",
    severity=Severity.ERROR,
    summary="A number or a version differs between the languages",
    reason=(
        "Sizes, limits and versions are corrected in one language and forgotten in the other, and a reader "
        "cannot tell. Numbers are compared by value, so 8, eight and 八 agree, as do 50,000 and 5 万, "
        "or 500 ms and 0.5 秒. The same digits with another unit, sign or exponent do not. "
        "A number on one side only is a warning, or a hint if it is small or round. "
        'A table row that says "in seconds" needs that unit in Chinese too. Weekdays and months are compared.'
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example("The header takes 16 bytes.", "头部占 4 个字节。"),
        Example("It needs Python 3.10.", "需要 Python 3.1。"),
        Example("There are four modes.", "共有五种模式。"),
        Example("It has 7 billion weights.", "它有 7 亿个权重。"),
        Example("It is shut on Friday.", "星期四不开放。"),
        Example("It waits 30 seconds.", "它等待 30 分钟。"),
    ),
    valid=(
        Example("Seeds are 25% off.", "种子打七五折。"),
        Example("It waits 500 ms.", "它等待 0.5 秒。"),
        Example("Eight workers read 50,000 files.", "8 个进程读取 5 万个文件。"),
        Example("It returns a 2-tuple if the size is non-zero.", "大小不为 0 时返回二元组。"),
        Example("Released on March 5, 2024.", "发布于 2024 年 3 月 5 日。"),
    ),
)
