"""The product's own words in the user's language, from a gettext catalogue.

A command chooses the language only for output that people read. Without that, everything is English.
"""

import os
import re
import sys
from pathlib import Path
from string import Formatter

from reviewer.model import Language, Severity
from reviewer.model.wording import Text
from reviewer.text.script import HAN, count_han

CATALOGUE = Path(__file__).parents[1] / "locale" / "zh_CN" / "reviewer.po"

_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")
_WINDOWS_CHINESE = 0x04
_FOREIGN = f"[^\\s{HAN}\u3000-\u303f\uff00-\uffef]"
_UNSPACED = f"[{HAN}]{_FOREIGN}|{_FOREIGN}[{HAN}]"  # compiled at its first use, as that is slow

_translations: dict[str, str] = {}


def locale_language() -> Language:
    """Return the language that the user's locale asks for, by gettext's rules."""
    locale = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    if sys.platform == "win32" and not locale:
        import ctypes

        locale = (
            "zh" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0xFF == _WINDOWS_CHINESE else "en"
        )
    preferred = os.environ.get("LANGUAGE", "").split(":") if locale not in ("C", "POSIX") else []
    known = (name[:2].lower() for name in (*preferred, locale) if name[:2].lower() in ("en", "zh"))
    return "zh" if next(known, "en") == "zh" else "en"


def use_language(language: Language | None) -> None:
    """Make `tr` and `tr_count` answer in this language from now on. None is the locale's."""
    _translations.clear()
    if (language or locale_language()) == "zh":
        import polib

        for entry in polib.pofile(str(CATALOGUE), encoding="utf-8").translated_entries():
            _translations[entry.msgid] = entry.msgstr_plural[0] if entry.msgid_plural else entry.msgstr


def current_language() -> Language:
    return "zh" if _translations else "en"


def tr(message: str, /, **values: object) -> str:
    """Return a message in the language in use, with the `values` in its placeholders."""
    text = _translations.get(message, message)
    return text.format(**values) if values else text


def tr_count(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Return the form of a message that fits a number, which is written in its `{count}`."""
    text = _translations.get(singular, singular if count == 1 else plural)
    return text.format(count=f"{count:,}", **values)


def translated(text: Text) -> str:
    """Return a message in the language in use. Chinese gets a space where it meets a name or a number."""
    if not _translations:
        return str(text)
    values = {name: translated(each) if isinstance(each, Text) else each for name, each in text.values}
    shown = ""
    for words, name, _, _ in Formatter().parse(tr(text.template)):
        for piece in (words, values[name] if name else ""):
            shown = _joined(shown, piece)
    return shown


def _joined(before: str, after: str) -> str:
    """Return two pieces with a space between Chinese and other text, and with none inside Chinese."""
    edge = before.rstrip(" ")[-1:] + after.lstrip(" ")[:1]
    if count_han(edge) == 2:
        return before.rstrip(" ") + after.lstrip(" ")
    return before + " " * bool(re.fullmatch(_UNSPACED, before[-1:] + after[:1])) + after


def tr_later(message: str) -> str:
    """Return a message unchanged. It marks it for the catalogue where `tr` is called only later."""
    return message


def language_name(language: Language) -> str:
    return tr("English") if language == "en" else tr("Chinese")


def severity_name(severity: Severity) -> str:
    return (tr("error"), tr("warning"), tr("hint"))[severity.rank]
