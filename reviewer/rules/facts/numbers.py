"""The numbers that a text states: in digits or words, and with their signs, exponents and units."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from string import ascii_letters
from typing import NamedTuple

from reviewer.model import Block, Span
from reviewer.rules.facts import MOST_COMPARED, Side
from reviewer.rules.rule import Fact
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import simplified
from reviewer.text.words import half_width

_MAGNITUDES = {
    "hundred": 2,
    "thousand": 3,
    "million": 6,
    "billion": 9,
    "trillion": 12,
    "megapixel": 6,
    "k": 3,
    "m": 6,
    "b": 9,
    "w": 4,
    "百": 2,
    "千": 3,
    "万": 4,
    "百万": 6,
    "千万": 7,
    "亿": 8,
    "十亿": 9,
    "万亿": 12,
}
_NUMBER = lazy_pattern(
    r"(?P<digits>0[xX][0-9a-fA-F]{1,32}|[0-9]{1,3}(?:,[0-9]{3}){1,8}(?![0-9])(?:\.[0-9]{1,30})?"
    r"|(?:[0-9]{1,30}|(?<=\s)(?=\.[0-9]))(?:\.[0-9]{1,30}){0,8})"
    r"(?:(?:\s?多?|-(?=[a-z]{7}))(?P<magnitude>[百千]万|[十万]亿|[百千万亿]"
    r"|(?:hundred|thousand|[mb]illion|trillion|[kKMBwW])(?![A-Za-z])|megapixel)"
    r"(?:(?<=[万亿])\s?(?P<rest>[0-9]{1,4}\s?(?:千万|[万千])))?)?"  # as in 1 亿 2000 万
)
_PART_OF_NAME = re.compile(r"(?:[A-UW-Za-uw-z_]|[A-Za-z][vV])\Z")
_ENUMERATOR = re.compile(r"[\s\x00(]*(?:\d{1,2}(?:\.\d{1,2})*[.、)]|\d{1,2}(?:\.\d{1,2})+\s)(?!\d)")
_DOTTED_DATE = re.compile(r"((?:19|20)\d\d)\.(0?[1-9]|1[0-2])(?:\.(0?[1-9]|[12]\d|3[01]))?")

_LONGEST_NAME = 30

_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_TENS = "thirty forty fifty sixty seventy eighty ninety"
_MONTHS = "january february march april may june july august september october november december"
MONTHS = tuple(_MONTHS.split())
_COUNTS = {word: value for value, word in enumerate(_CARDINALS.split())}
_COUNTS |= {word: value * 10 for value, word in enumerate(_TENS.split(), 3)}
_IMPLIED_IN_ENGLISH = {
    0: "zeros zeroes zeroed nonzero null nul no none empty negative positive nonnegative false cleared",
    1: "a an once single ones each every per another unit unity true last next",
    2: "both twice double doubled doubles pair pairs couple dual binary half twos square squared either",
    3: "triple triples triplet thrice cube ternary",
    4: "quad quarter quadruple",
    8: "octal octet",
    9: "sept",
    10: "decimal tens decade",
    12: "dozen",
    16: "hex hexadecimal",
    100: "hundred hundreds percent",
    1000: "thousand thousands",
    10**6: "million millions",
    10**9: "billion billions",
}
_NAMED_IN_ENGLISH = (
    _COUNTS
    | {word: value for value, word in enumerate(_ORDINALS.split())}
    | {name: value for value, word in enumerate(MONTHS, 1) for name in (word, word[:3])}
)
_ENGLISH = _NAMED_IN_ENGLISH | {
    word: value for value, words in _IMPLIED_IN_ENGLISH.items() for word in words.split()
}
_ENGLISH_WORD = re.compile(r"[A-Za-z]+")
ENGLISH_COUNT = re.compile(
    rf"(?i)(?<![a-z])(?:{'|'.join(w for w, n in _COUNTS.items() if n > 1)})(?![a-z])", re.ASCII
)
_ENGLISH_COMPOUND = re.compile(r"\b([a-z]+)(?=[- ]([a-z]+))")

_CHINESE = {char: value for value, char in enumerate("零一二三四五六七八九十")} | {"两": 2, "〇": 0}
_IMPLIED_IN_CHINESE = {
    char: value
    for value, chars in {0: "负正空无", 1: "单首每", 2: "双俩半", 100: "百", 1000: "千"}.items()
    for char in chars
} | _CHINESE
_CHINESE_UNITS = {"亿": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_CHINESE_COMPOUND = lazy_pattern("[一二两三四五六七八九十百千][零一二两三四五六七八九十百千万亿]{1,15}")
_TWO_TO_TEN = "二两三四五六七八九十"
CHINESE_COUNT = lazy_pattern(
    f"[{_TWO_TO_TEN}](?<![第一百千{_TWO_TO_TEN}].)(?:(?<=十)[一二三四五六七八九])?(?=[个种类项条步次点位大组层])"
)


# Each unit's size in its dimension, and its spellings without any plural.
_TABLE = {
    "time": {
        "1e-9": "ns nanosecond 纳秒 奈秒",
        "1e-6": "us µs μs microsecond 微秒",
        "1e-3": "ms msec millisecond 毫秒",
        "1": "s sec second 秒",
        "60": "min minute 分钟",
        "3600": "h hr hour 小时",
        "86400": "day 天",
        "604800": "week 周 星期",
        "2592000 2628000": "month 个月",
        "31536000": "year 年",
    },
    "size": {
        "0.125": "bit 比特 位元 位",
        "1": "b byte 字节 位元组",
        "1e3 1024": "kb kib kbyte kilobyte 千字节",
        "1e6 1024000 1048576": "mb mib mbyte megabyte 兆字节",
        "1e9 1048576000 1073741824": "gb gib gigabyte",
        "1e12 1073741824000 1099511627776": "tb tib terabyte",
    },
    "frequency": {"1": "hz hertz 赫兹", "1e3": "khz 千赫", "1e6": "mhz 兆赫", "1e9": "ghz"},
    "rate": {"1": "bps", "1e3": "kbps", "1e6": "mbps", "1e9": "gbps"},
    "length": {
        "1e-3": "mm millimeter millimetre 毫米 公厘",
        "1e-2": "cm centimeter centimetre 厘米 公分",
        "1": "meter metre 米 公尺",
        "1e3": "km kilometer kilometre 公里 千米",
        "0.0254": "inch inches 英寸",
        "1609.344": "mile 英里",
    },
    "mass": {
        "1e-3": "mg milligram 毫克",
        "1": "g gram 克",
        "1e3": "kg kilogram 千克 公斤",
        "1e6": "tonne 吨",
    },
    "volume": {"1e-3": "ml milliliter millilitre 毫升", "1": "liter litre 升"},
    "voltage": {"1e-3": "mv 毫伏", "1": "v volt 伏"},
    "current": {"1e-6": "ua µa μa 微安", "1e-3": "ma 毫安", "1": "amp ampere 安培"},
    "temperature": {"1": "°c ℃ 摄氏度", "0.556": "°f ℉ 华氏度"},
    "": {"1e-2": "% percent", "1e-3": "‰"},
}

_WORDS = {"half a": "0.5", "half an": "0.5", "半": "0.5", "a": "1", "an": "1", "one": "1"}
_WORDS |= {
    "every": "1",
    "per": "1",
    "一": "1",
    "每": "1",
    "two": "2",
    "两": "2",
    "一个半": "1.5",
    "两个半": "2.5",
}
# A time of day, a decade, some tenths, or a discount. 八五折 names the share that is paid.
_IDIOM = lazy_pattern(
    r"(?=[0-9一二两三四五六七八九])(?<![0-9])(?:"
    r"(?P<hour>[0-9]{1,2})(?::(?P<minute>[0-9]{2})|(?=\s?(?:[点时]|[AaPp]\.?[Mm]\b)))"
    r"(?:\s?(?P<half>[AaPp])\.?[Mm]\b)?"
    r"|(?:(?P<century>[0-9]{2})\s?世纪\s?|(?P<hundreds>[0-9]{2}))?(?P<tens>[0-9]0)(?:'?s\b|\s?年代)"
    r"|(?P<tenths>[1-9一二两三四五六七八九])\s?成(?![为功员本立熟])"
    r"|(?<!\.)(?P<paid>[0-9]\.?[0-9]?|[一二三四五六七八九]{1,2})\s?折(?![交叠线]))"
)
_YEAR = re.compile(r"(?:19|20)[0-9]{2}(?:s\b|\s?年)")  # no length of time
_SAYS_MINUS = re.compile(r"(?i)[负减少降]|零下|倒数|minus|negative|below")


def _key(digits: str, exponent: int = 0) -> str:
    if digits[:2].lower() == "0x":
        return str(int(digits, 16))
    plain = digits.replace(",", "")
    if plain.count(".") > 1:
        return plain.removesuffix(".0")
    if exponent:
        return f"{Decimal(plain).scaleb(exponent).normalize():f}"
    # 3.10 is a version and not 3.1, but 2.0 is 2.
    whole, _, fraction = f"0{plain}".partition(".")
    return f"{int(whole)}.{fraction}" if fraction.strip("0") else str(int(whole))


def is_round(value: str) -> bool:
    """Return whether a number is one digit or a power of ten, which translators put into other words."""
    return len(value) == 1 or value.rstrip("0") == "1"


def readings(number: str) -> set[str]:
    """Return the values that one written number may have: "5 万", "4K", "1,024" or the list "100,200"."""
    found = _NUMBER.match(half_width(simplified(number)))
    return _readings(found) if found else set()


def _readings(found: re.Match[str]) -> set[str]:
    return {_key(found["digits"]), _whole_value(found)}


def _whole_value(found: re.Match[str]) -> str:
    """Return a number's key with its magnitude."""
    key = _key(found["digits"], _MAGNITUDES.get((found["magnitude"] or "").lower(), 0))
    rest = key.isdigit() and _NUMBER.match(found["rest"] or "")
    return str(int(key) + int(_whole_value(rest))) if rest else key


def parts(digits: str) -> list[str]:
    """Return the several numbers that one may be: the date 2024.01.05, or the list 100，200."""
    if "，" in digits:
        return digits.split("，")
    found = _DOTTED_DATE.fullmatch(digits)
    return [part.lstrip("0") for part in found.groups() if part] if found else []


def written_in_digits(block: Block) -> Iterator[Fact]:
    """Yield the numbers in digits, but not those inside a name or before a heading or an item."""
    prose = half_width(simplified(block.prose))
    numbered = _ENUMERATOR.match(prose)
    for found in _NUMBER.finditer(prose, numbered.end() if numbered else 0):
        start = found.start()
        if not _PART_OF_NAME.search(prose, max(start - 2, 0), start):
            magnitude = found["magnitude"] or ""
            spelt = len(magnitude) > 1 or not magnitude.isascii()
            key = _whole_value(found) if spelt else _key(found["digits"])
            span = Span(start, found.end() if spelt else found.end("digits"))
            yield Fact(block, span, key, block.language if spelt else "")


def joined_to_names(block: Block) -> Iterator[tuple[str, Fact]]:
    """Yield each version that follows a name with no space, as in "python3.9", and that name."""
    for found in _NUMBER.finditer(block.prose):
        before = block.prose[max(found.start() - _LONGEST_NAME, 0) : found.start()]
        if "." in found["digits"] and (name := before[len(before.rstrip(ascii_letters)) :]):
            yield name, Fact(block, Span(*found.span("digits")), _key(found["digits"]))


def scaled(side: Side) -> list[tuple[str, Fact]]:
    """Return each number with a word such as "million" or 亿: its digits, and its whole value."""
    return [
        (found["digits"], Fact(block, Span(*found.span()), _whole_value(found), block.language))
        for block in side.blocks
        for found in _NUMBER.finditer(half_width(simplified(block.prose)))
        if found["magnitude"]
    ][:MOST_COMPARED]


def enumerator(block: Block) -> list[Fact]:
    """Return the number before a heading or an item, if it has one."""
    found = _ENUMERATOR.match(half_width(simplified(block.prose)))
    number = found and _NUMBER.search(found[0])
    return [Fact(block, Span(*number.span()), number[0])] if number else []


def written_in_words(block: Block) -> Iterator[Fact]:
    """Yield the counts in words, from two up: "one" and 一 are mostly articles."""
    if block.language == "zh":
        for found in CHINESE_COUNT.finditer(simplified(block.prose)):
            yield Fact(block, Span(*found.span()), str(chinese_value(found[0])), "zh")
    else:
        for found in ENGLISH_COUNT.finditer(block.prose):
            yield Fact(block, Span(*found.span()), str(_COUNTS[found[0].lower()]), "en")


def possible_values(text: str, *, implied: bool = True) -> set[str]:
    """Return each number that a text may mean, to excuse one on the other side. "dual" and 双 imply 2."""
    text = simplified(text)
    values: set[str] = set()
    for found in _NUMBER.finditer(half_width(text)):
        values |= {*_readings(found), *parts(found["digits"])}
        if "," in found["digits"]:
            values.update(map(_key, found["digits"].split(",")))
    english, chinese = (_ENGLISH, _IMPLIED_IN_CHINESE) if implied else (_NAMED_IN_ENGLISH, _CHINESE)
    words = english.keys() & _ENGLISH_WORD.findall(text.lower())
    values.update(str(english[word]) for word in words)
    values.update(str(chinese[char]) for char in chinese.keys() & text)
    return values | {"50"} if implied and ("半" in text or "half" in words) else values  # per cent


def compound_values(text: str) -> set[str]:
    """Return the numbers of several words or characters."""
    values = set()
    for first, second in _ENGLISH_COMPOUND.findall(text.lower()):
        count = 1 if first == "a" else _COUNTS.get(first)
        if count and second in _MAGNITUDES:
            values.add(str(count * 10 ** _MAGNITUDES[second]))
        elif count and second in _ENGLISH:
            values.add(str(count + _ENGLISH[second]))
    values.update(str(chinese_value(numeral)) for numeral in _CHINESE_COMPOUND.findall(simplified(text)))
    return values


def chinese_value(numeral: str) -> int:
    """Return a numeral's value. cn2an does this too, but takes longer to load than a pair to check."""
    for unit, size in _CHINESE_UNITS.items():
        high, found, low = numeral.rpartition(unit)
        if found:
            # In 两万五 the last digit counts thousands.
            rest = _CHINESE[low] * size // 10 if low in _CHINESE and low != "十" else chinese_value(low)
            return (chinese_value(high) or 1) * size + rest
    return int("0" + "".join(str(_CHINESE[digit]) for digit in numeral))


class Measure(NamedTuple):
    dimension: str
    sizes: tuple[Decimal, ...]  # a kilobyte has two


UNITS = {
    name: Measure(dimension, tuple(map(Decimal, sizes.split())))
    for dimension, units in _TABLE.items()
    for sizes, names in units.items()
    for name in names.split()
}
_SIGNS = "|".join(
    name for name in sorted(UNITS, key=len, reverse=True) if not name[-1].isascii() or name == "%"
)
# Any Latin word is taken and then looked up, which is quicker than trying each name.
UNIT = rf"[\s\x00-]{{0,3}}个??(?P<unit>°?[A-Za-zµμ]{{1,12}}|(?:{_SIGNS})(?![期置级隆]))"
_AFTER_DIGIT = lazy_pattern(rf"[0-9]{UNIT}")


def unit_named(name: str) -> Measure | None:
    name = name.lower()
    return UNITS.get(name) or UNITS.get(name.removesuffix("s"))


def units_in(text: str) -> list[Measure]:
    return [unit for name in _AFTER_DIGIT.findall(simplified(text)) if (unit := unit_named(name))]


_AMOUNT = lazy_pattern(
    r"(?=[-0-9haotep半一每两])"  # fails quickly at most characters
    r"(?:(?<![A-Za-z0-9_.])(?P<minus>(?:(?<![^\s(\x00为是回于])(?<![0-9]\s))-)?"
    r"(?P<digits>[0-9]{1,15}(?:,[0-9]{3}){0,5}(?:\.[0-9]{1,15})?)(?P<exponent>[eE][-+]?[0-9]{1,3})?(?!\.?[0-9])"
    rf"|(?P<word>\b(?:half an?|an?|one|two|every|per)(?=[\s-])|[一两]个半|[半一每两]))"
    rf"(?=(?P<tail>(?P<range>\s?(?:to|[-~到至])\s?[0-9.]{{1,15}})?{UNIT})?)"
)


class Quantity(NamedTuple):
    """`fact` spans all of it. Two quantities are equal if they share a meaning."""

    fact: Fact
    meanings: frozenset[tuple[str, Decimal]]
    digits: str = ""
    unit: Measure | None = None
    negative: bool = False
    exponent: str = ""

    @property
    def bare(self) -> bool:
        return bool(self.digits) and not (self.unit or self.exponent)

    @property
    def notation(self) -> tuple[Measure | None, bool, str]:
        return self.unit, self.negative, self.exponent

    def holds(self, fact: Fact) -> bool:
        return fact.block is self.fact.block and self.fact.span.start <= fact.span.start < self.fact.span.end


def quantities(side: Side) -> list[Quantity]:
    found: list[Quantity] = []
    for block in side.blocks:
        prose = half_width(simplified(block.prose))
        found += islice(_amounts(block, prose), MOST_COMPARED)
        found += (_idiom(block, each) for each in islice(_IDIOM.finditer(prose), MOST_COMPARED))
    return found[:MOST_COMPARED]


def _amounts(block: Block, prose: str) -> Iterator[Quantity]:
    for found in _AMOUNT.finditer(prose):
        unit = None if _YEAR.match(prose, found.start()) else unit_named(found["unit"] or "")
        if found["word"] and not unit:
            continue
        digits, exponent = (found["digits"] or "").replace(",", ""), found["exponent"] or ""
        value = Decimal(f"{found['minus'] or ''}{digits or _WORDS[found['word']]}{exponent}")
        dimension, sizes = unit or ("", (Decimal(1),))
        span = Span(found.start(), found.end("tail") if unit and not found["range"] else found.end())
        if found["unit"] == "%" and prose.startswith(" off", span.end):
            dimension = "off"
        meanings = frozenset((dimension, value * size) for size in sizes)
        fact = Fact(block, span, str(value), block.language if unit else "")
        yield Quantity(fact, meanings, digits, unit, bool(found["minus"]), exponent)


def _idiom(block: Block, found: re.Match[str]) -> Quantity:
    if found["hour"]:
        hour = int(found["hour"])
        hour = hour % 12 + 12 * (found["half"] in "Pp") if found["half"] else hour
        meanings = {("clock", Decimal(hour * 60 + int(found["minute"] or 0)))}
    elif found["tens"]:
        hundreds = int(found["century"]) - 1 if found["century"] else int(found["hundreds"] or 19)
        meanings = {("decade", Decimal(hundreds * 100 + int(found["tens"])))}
    elif tenths := found["tenths"]:
        meanings = {("", Decimal(_CHINESE.get(tenths, tenths)) / 10)}
    else:
        paid = Decimal(
            "0." + "".join(str(_CHINESE.get(each, each)) for each in found["paid"].replace(".", ""))
        )
        meanings = {("", paid), ("", 1 - paid), ("off", 1 - paid)}
    return Quantity(Fact(block, Span(*found.span()), found[0], block.language), frozenset(meanings))


def converted(ours: list[Quantity], theirs: list[Quantity]) -> list[Quantity]:
    """Return those that the other side writes in another way. The version 3.10 is not 3.1."""
    return [
        one
        for one in ours
        if any(
            not one.meanings.isdisjoint(other.meanings)
            and not (one.bare and other.bare)
            and (not one.digits or (one.digits, one.exponent) != (other.digits, other.exponent))
            for other in theirs
        )
    ]


def conflict(english: list[Quantity], chinese: list[Quantity]) -> tuple[Fact, Fact] | None:
    """Return the first two that have the same digits but another unit, sign or exponent."""
    odd_zh = _without_equal(chinese, english)
    for en in _without_equal(english, chinese):
        for zh in odd_zh:
            if en.digits == zh.digits and (
                _scales_differ(en, zh) or _lost_sign(en, zh) or _lost_sign(zh, en)
            ):
                return en.fact, zh.fact
    return None


def _without_equal(ours: list[Quantity], theirs: list[Quantity]) -> list[Quantity]:
    meanings = {meaning for other in theirs for meaning in other.meanings}
    return [one for one in ours if one.digits and meanings.isdisjoint(one.meanings)]


def _scales_differ(en: Quantity, zh: Quantity) -> bool:
    if en.exponent and zh.exponent and int(en.exponent[1:]) != int(zh.exponent[1:]):
        return True
    return bool(en.unit and zh.unit and en.unit != zh.unit and en.unit.dimension == zh.unit.dimension)


def _lost_sign(signed: Quantity, unsigned: Quantity) -> bool:
    text = half_width(simplified(unsigned.fact.block.text))
    said = f"-{signed.digits}" in "".join(text.split()) or _SAYS_MINUS.search(text)
    return signed.negative and not unsigned.negative and not said
