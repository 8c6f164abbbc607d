"""The two scripts of Chinese: which one a text is in, and conversion between them through OpenCC.

The national character sets say quickly which characters need a closer look. So a text that is all in
Simplified Chinese never loads OpenCC.
"""

import re
import sys
from collections.abc import Callable
from functools import cache
from typing import Literal

from glossary.folding import has_han

Script = Literal["simplified", "traditional"]

_CHARACTER_SETS: dict[Script, str] = {"simplified": "gb2312", "traditional": "cp950"}
# Each set also has some characters of the other script, for names and old senses that manuals do not use.
_RARE_MEMBERS: dict[Script, str] = {
    "simplified": "後於麽",
    "traditional": "万与么于价优体厂后听坏复并异怀惊愿扰挂据机极构确离种筑网荐触赶适",
}
# OpenCC converts these, but the standard table of 2013 keeps them in Simplified Chinese, mostly for names.
_KEPT_IN_SIMPLIFIED = frozenset("昇陞喆堃淼犇迺邨甦蒐脩絜勣氾祕菉釐澂瞭頫吒")
_REFERENCE = re.compile(rb"&#(\d{1,7});")


@cache
def _converter(configuration: str) -> Callable[[str], str]:
    from opencc import OpenCC

    # Those dictionaries give characters that most fonts lack.
    convert = OpenCC(configuration, include_tofu_risk_dictionaries=False).convert
    # Some configurations end the text at a NUL, which masks markup.
    return lambda text: "\x00".join(map(convert, text.encode(errors="replace").decode().split("\x00")))


def convert(text: str, script: Script, hong_kong: bool = False) -> str:
    """Return the text in a script, word by word. Traditional characters take Taiwan's forms by default."""
    return _converter("t2s" if script == "simplified" else "s2hk" if hong_kong else "s2tw")(text)


class _SimplifiedForms(dict[int, int]):
    """A table for `str.translate` that fills as characters are met."""

    def __missing__(self, code: int) -> int:
        character = chr(code)
        simplified = convert(character, "simplified") if _unusual(character, "simplified") else character
        self[code] = ord(simplified) if len(simplified) == 1 else code
        return self[code]


_SIMPLIFIED_FORMS = _SimplifiedForms()


def simplified(text: str) -> str:
    """Return the text with each character in its Simplified form, so that one word list serves both scripts.

    The length stays the same. The result is for matching, and must never be written or shown.
    """
    return text if text.isascii() else text.translate(_SIMPLIFIED_FORMS)


def _unusual(text: str, script: Script) -> set[str]:
    """Return the Han characters that are not in everyday use in a script."""
    codes = set(map(int, _REFERENCE.findall(text.encode(_CHARACTER_SETS[script], "xmlcharrefreplace"))))
    outside = (chr(code) for code in codes if code <= sys.maxunicode)
    return {each for each in (*filter(has_han, outside), *_RARE_MEMBERS[script]) if each in text}


def foreign_characters(text: str, script: Script) -> set[str]:
    """Return the characters of a text that belong only to the other script."""
    return {character for character in _unusual(text, script) if _is_foreign(character, script)}


@cache
def _is_foreign(character: str, script: Script) -> bool:
    if character in _KEPT_IN_SIMPLIFIED:
        return False
    forms = {convert(character, script, hong_kong) for hong_kong in (False, True)}
    # A rare character that becomes another rare one is most often part of a name.
    return character not in forms and not all(_unusual(form, script) for form in forms)


def script_of(text: str) -> Script:
    """Return the script that most of a text is in. Without a sign of either, that is Simplified."""
    traditional = sum(map(text.count, foreign_characters(text, "simplified")))
    if traditional and traditional > sum(map(text.count, _unusual(text, "traditional"))):
        return "traditional"
    return "simplified"
