"""Language codes, and the parts of a path, a reference or a URL that only say which language it is in."""

import re
from functools import lru_cache

from glossary.scripts import script_of
from reviewer.model.source import TRADITIONAL_LOCALES, Language

# Each is a regular expression, to be matched in any letter case.
ENGLISH_CODE = r"en(?:[-_](?:us|gb))?"
CHINESE_CODE = r"zh(?:[-_](?:hans|cn|cmn-s)){0,2}|cn"
TRADITIONAL_CODE = r"zh(?:[-_](?:hant|tw|hk|mo)){1,2}"
THIRD_CODE = (
    r"(?:ar|bg|bn|cs|da|de|el|es|fa|fi|fr|he|hi|hr|hu|id|it|ja|jp|ko|kr|lt|my|nb|ne|nl|pl|pt|ro|ru|sk|sr|sv"
    r"|sw|ta|te|th|tr|uk|ur|vi)(?:[-_][a-z]{2})?"
)
CODE = rf"(?:(?P<en>{ENGLISH_CODE})|{TRADITIONAL_CODE}|{CHINESE_CODE})"
"""English or Chinese. The group `en` tells which."""

is_language_code = re.compile(CODE, re.IGNORECASE).fullmatch
_DECLARED = re.compile(r"(?i)(?:zh|cn|chinese|simplified|traditional|en|english)(?![a-z])")
_IN_PATH = re.compile(rf"(?i)(?:^|(?<=[/._-])){CODE}(?=/|$|\.\w+$)")
# The first of these subtags that a code has decides its locale.
_LOCALES = {
    "hans": "zh-Hans",
    "hk": "zh-HK",
    "mo": "zh-MO",
    "tw": "zh-TW",
    "hant": "zh-Hant",
    "traditional": "zh-Hant",
    "simplified": "zh-Hans",
    "cn": "zh-CN",
    "zh": "zh",
    "chinese": "zh",
}
# A code is a marker only in these places: "gpio_sleep_en()" and "example.cn" name no language.
_PLACES = (
    r"(?:(?<=/)|^){code}/",  # a folder
    r"(?:(?<=/)|^){code}$",
    r"(?:(?<=//)|(?<=\w\.)){code}\.(?=[^./]+\.[a-z])",  # a subdomain
    r"(?:(?<=[#/])|^){code}[_-](?=\w)",  # the start of a label
    r"(?<=\w)[_-]{code}(?=$|[/#?]|\.[a-z]{{2,5}}(?:$|[/#?]))",  # the end of a name
    r"_{code}(?=_[A-Z_]{{1,40}}\}})",  # in a template variable
    r"(?<=\w)\.{code}(?=\.[a-z]{{2,5}}(?:$|[#?]))",
    r"[?&](?:lang|language|locale|hl)={code}(?=$|[&#])",
)
_MARKERS = [re.compile(place.format(code=CODE), re.IGNORECASE) for place in _PLACES]
_MARKERS.append(re.compile(r"(?<=\w)_ch(?=\.(?:rst|md|html)\b)"))  # elsewhere it is a channel or a chapter
_may_be_marked = re.compile(r"(?i)(?<![a-z])(?:en|zh|cn|ch)(?![a-z])").search


@lru_cache(maxsize=4096)
def strip_markers(target: str) -> str:
    """Return what a target has in common with its counterpart in the other language."""
    if _may_be_marked(target):
        for marker in _MARKERS:
            target = marker.sub("", target)
    return target


def find_markers(target: str) -> list[re.Match[str]]:
    """Return each marker with the separator that belongs to it."""
    if not _may_be_marked(target):
        return []
    return [found for marker in _MARKERS for found in marker.finditer(target)]


def marked_language(target: str) -> Language | None:
    """Return the language that a target's markers name, unless it has none or they disagree."""
    english = {found.lastgroup == "en" for found in find_markers(target)}
    if len(english) != 1:
        return None
    return "en" if english.pop() else "zh"


def is_checked_language(declared: str) -> bool:
    """Return whether a catalogue's `Language` header means English or Chinese."""
    return bool(_DECLARED.match(declared))


def chinese_locale(code: str) -> str | None:
    """Return the standard tag for a language code, such as "zh-TW" for "zh_tw". None if it is not Chinese."""
    subtags = re.findall("[a-z]+", code.lower())
    if not _DECLARED.match(code) or subtags[0] in ("en", "english"):
        return None
    return next(locale for subtag, locale in _LOCALES.items() if subtag in subtags)


def locale_in_path(path: str) -> str | None:
    """Return the Chinese locale that a path's innermost language marker names."""
    markers = [found[0] for found in _IN_PATH.finditer(path)]
    return chinese_locale(markers[-1]) if markers else None


def is_traditional(locale: str | None) -> bool:
    return locale in TRADITIONAL_LOCALES


def locale_of(declared: str | None, text: str) -> str:
    """Return a Chinese file's locale: the declared one, or by its text if that names no script."""
    if declared and declared != "zh":
        return declared
    return "zh-Hant" if script_of(text) == "traditional" else "zh-Hans"
