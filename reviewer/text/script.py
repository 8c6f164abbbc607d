"""Facts about Chinese and English characters that every layer needs."""

import re
from unicodedata import combining, east_asian_width

from glossary import folding
from glossary.scripts import simplified as simplified
from reviewer.text.patterns import lazy_pattern

HAN = folding.HAN
"""For use inside a regular expression's character class."""

THIRD_SCRIPT = lazy_pattern("[\u0400-\u06ff\u0900-\u10ff\u1780-\u17ff\u3040-\u30fa\uac00-\ud7af]")
"""From Cyrillic to Khmer, and kana and hangul: a sign that a text is in neither language."""

COLONS = {"en": ":", "zh": "："}

find_han = folding.has_han
HAN_RUN = lazy_pattern(f"[{HAN}]+")
_WRAP_IN_CHINESE = re.compile(r"(?<=[^\x00-\x7f])[ \t]*\n\s*(?=[^\x00-\x7f])")


def count_han(text: str) -> int:
    return sum(map(len, HAN_RUN.findall(text)))


def count_letters(text: str) -> int:
    """Return the length of a text's ASCII part, with one space between its words."""
    return len(b" ".join(text.encode("ascii", "ignore").split()))


def display_width(text: str) -> int:
    """Return a text's width in columns, as docutils counts them in underlines and tables."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(char) else 2 if east_asian_width(char) in "WF" else 1 for char in text)


def unwrap(text: str) -> str:
    """Return the text on one line. A line break between Chinese characters is no space."""
    return " ".join((_WRAP_IN_CHINESE.sub("", text) if "\n" in text else text).split())


def quote(text: str, limit: int = 60) -> str:
    """Return a document's words, shortened and in quotes, for use in a message."""
    line = unwrap(text)
    return f'"{line}"' if len(line) <= limit else f'"{line[: limit - 1].rstrip()}…"'
