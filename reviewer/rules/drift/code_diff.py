"""Finds the first difference between two blocks of code that translation does not explain."""

import re
from functools import lru_cache
from itertools import groupby, takewhile
from typing import TYPE_CHECKING, NamedTuple

from reviewer.text.locales import strip_markers
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import find_han

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# The comments and strings that most languages share. Blocks often name no language, or the wrong one.
_COMMENT = (
    r"\"\"\"(?s:.*?)(?:\"\"\"|\Z)|'''(?s:.*?)(?:'''|\Z)|<!--(?s:.*?)(?:-->|\Z)"
    r"|/(?<![\w/.*]/)\*(?s:.*?)(?:\*/|\Z)|/(?<![:/]/)/.*"
    r"|#[ \t].*|#(?<![\w$/{]#)(?!include\b|define\b|if|else\b|elif\b|endif\b|pragma\b|undef\b|!/).*"
)
_LAYOUT = r"\\$|^[ \t]*(?:>>>|\.\.\.|\$)(?=\s|$)|,(?=(?:\s|//.*|#.*|/\*.*?\*/)*+[)\]}])"
_STRING = r"\"(?:[^\"\\\n]|\\.){0,500}+\"|(?<![A-Za-z]{2})'(?:[^'\\\n]|\\.){0,500}+'"
_TOKEN = lazy_pattern(
    rf"(?P<skip>{_COMMENT}|{_LAYOUT})|{_STRING}|[A-Za-z0-9_]+(?:\.[0-9]+)*|\S", re.MULTILINE
)
_PLAIN_COMMENT = re.compile(r"# .*|// .*")
# Pygments is slow to load, and knows no more than the above about these.
_NOT_LEXED = re.compile(
    r"|i?py\w*|c|cpp|c\+\+|(?:ba)?sh|shell|console|c?make\w*|ya?ml|toml|json|js|ts|\w+script|go|rust|java"
    r"|kconfig|te?xt|none|default|html|xml|csv"
)
_LONGEST_LEXED = 20_000

_LOOK_AHEAD = 40  # lines
_MAY_SPAN_LINES = re.compile(r"\"\"\"|'''|<!--|/\*|,(?:\s|//.*|#.*)*+\Z")

Renamed = set[tuple[str, str]]
"""Variables that have one name in the English code and another in the Chinese."""


class Token(NamedTuple):
    text: str
    start: int


def tokens(code: str, start: int = 0) -> list[Token]:
    return [Token(found[0], found.start()) for found in _TOKEN.finditer(code, start) if not found["skip"]]


def differ_only_in_remarks(english: str, chinese: str) -> bool:
    """Return whether only plain comments and spacing differ. This quick test settles most blocks."""
    return _PLAIN_COMMENT.sub("", english).split() == _PLAIN_COMMENT.sub("", chinese).split()


@lru_cache
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language)
    except ClassNotFound:
        return None


def without_comments(code: str, language: str) -> str:
    """Return code with spaces for its comments, if its language has its own way to write them."""
    language = language.lower()
    if _NOT_LEXED.fullmatch(language) or len(code) > _LONGEST_LEXED:
        return code
    if not (lexer := _lexer(language)):
        return code
    from pygments.token import Comment, is_token_subtype

    characters = list(code + "\n")
    for start, kind, text in lexer.get_tokens_unprocessed(code + "\n"):
        if (
            is_token_subtype(kind, Comment)
            and kind is not Comment.Preproc
            and code.startswith(text.rstrip(), start)
        ):
            characters[start : start + len(text)] = re.sub(".", " ", text)
    return "".join(characters[:-1])


class Departure(NamedTuple):
    """The tokens where the two part; None where one side has nothing more."""

    en: Token | None
    zh: Token | None


class _Line(NamedTuple):
    key: str
    tokens: list[Token]


def _shared_start(english: str, chinese: str) -> int:
    """Return the start of a line up to which the two are the same, and need not be cut into tokens."""
    lines = zip(english.split("\n")[:-1], chinese.split("\n")[:-1], strict=False)
    shared = "".join([f"{line}\n" for line, _ in takewhile(lambda both: both[0] == both[1], lines)])
    if opening := _MAY_SPAN_LINES.search(shared):
        shared = shared[: opening.start()]
    return shared.rfind("\n") + 1


def _lines(code: str, start: int) -> list[_Line]:
    numbered, number, at = [], 0, 0
    for token in tokens(code, start):
        number, at = number + code.count("\n", at, token.start), token.start
        numbered.append((number, token))
    rows = ([token for _, token in row] for _, row in groupby(numbered, key=lambda item: item[0]))
    return [_Line("".join([token.text for token in row]).replace('"', "'"), row) for row in rows]


def _next_common(en: list[_Line], zh: list[_Line], i: int, j: int) -> tuple[int, int]:
    """Return the nearest line that both have. One of brackets alone says nothing of where we are."""
    ahead: dict[str, int] = {}
    for at, line in enumerate(zh[j : j + _LOOK_AHEAD], j):
        if len(line.key) > 3:
            ahead.setdefault(line.key, at)
    common = [
        (at, ahead[line.key]) for at, line in enumerate(en[i : i + _LOOK_AHEAD], i) if line.key in ahead
    ]
    return min(common, key=sum, default=(len(en), len(zh)))


def first_departure(english: str, chinese: str, renamed: Renamed) -> Departure | None:
    start = _shared_start(english, chinese)
    en, zh = _lines(english, start), _lines(chinese, start)
    if "".join(line.key for line in en) == "".join(line.key for line in zh):
        return None
    i = j = 0
    while i < len(en) or j < len(zh):
        if i < len(en) and j < len(zh) and en[i].key == zh[j].key:
            i, j = i + 1, j + 1
            continue
        next_i, next_j = _next_common(en, zh, i, j)
        if departure := _compare_stretch(en[i:next_i], zh[j:next_j], renamed):
            return departure
        i, j = next_i, next_j
    return None


def _is_string(token: Token) -> bool:
    return len(token.text) > 1 and token.text[0] in "\"'"


def _has_free_text(line: _Line) -> bool:
    """Return whether Chinese stands outside a string: a label, a <placeholder> or a program's output."""
    return any(find_han(token.text) and not _is_string(token) for token in line.tokens)


def _is_translation(en: _Line, zh: _Line) -> bool:
    if _has_free_text(en) or _has_free_text(zh):
        return True
    return list(map(strip_markers, en.key.split("'"))) == list(map(strip_markers, zh.key.split("'")))


def _agree(en: Token, zh: Token) -> bool:
    if _is_string(en) and _is_string(zh):
        return en.text[1:-1].strip() == zh.text[1:-1].strip() or bool(find_han(en.text + zh.text))
    return en.text == zh.text


def _compare_stretch(en: list[_Line], zh: list[_Line], renamed: Renamed) -> Departure | None:
    while en and zh and en[-1].key == zh[-1].key:
        en.pop()
        zh.pop()
    if len(en) == len(zh):
        kept = [(a, b) for a, b in zip(en, zh, strict=True) if not _is_translation(a, b)]
        en, zh = [line for line, _ in kept], [line for _, line in kept]
    elif any(map(_has_free_text, en + zh)):
        return None
    english, chinese = ([token for line in lines for token in line.tokens] for lines in (en, zh))
    for ours, theirs in zip(english, chinese, strict=False):
        if not _agree(ours, theirs) and (ours.text, theirs.text) not in renamed:
            return Departure(ours, theirs)
    shared = min(len(english), len(chinese))
    if len(english) == len(chinese):
        return None
    return Departure(english[shared], None) if len(english) > shared else Departure(None, chinese[shared])


def is_renaming(en: Token, english: str, zh: Token, chinese: str) -> bool:
    """Return whether each side defines a name of its own there, which the other never uses."""
    return _is_own(en.text, english, chinese) and _is_own(zh.text, chinese, english)


def _is_own(name: str, code: str, opposite: str) -> bool:
    if not name.isidentifier() or re.search(rf"\b{name}\b", opposite):
        return False
    # Capitals mark a setting, which some other program reads by its name.
    definition = rf"^[ \t>.]*(?:{name} = \w[\w.]*\(|class {name}\b)"
    return not name.isupper() and bool(re.search(definition, code, re.MULTILINE))
