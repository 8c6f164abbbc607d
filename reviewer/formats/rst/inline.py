"""Cuts reStructuredText into runs as its writer meant them, and notes where docutils would differ."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from reviewer.formats.builder import read_plain
from reviewer.formats.rst.cursor import Cursor, may_follow, may_precede
from reviewer.formats.rst.spans import (
    ROLE_NAME,
    add_role,
    read_backticks,
    read_footnote,
    read_markdown_link,
    read_named_link,
    read_role,
    read_substitution,
)
from reviewer.model import Edit, Flaw, Inline, RunKind, Span
from reviewer.model.wording import say

# Most constructs are simple and stand clear of their neighbours, and need no search for typos.
_CLEAR_BEFORE = r"(?<![^\s(，。、；].)"  # placed after a construct's first character
_CLEAR_AFTER = r"(?![^\s.,;)，。、；：）])"
_SOUND = (
    rf":{_CLEAR_BEFORE}(?P<name>{ROLE_NAME}):`(?P<interpreted>[^\s`][^`\\]*+)(?<![\s:])`{_CLEAR_AFTER}"
    rf"|`{_CLEAR_BEFORE}`(?P<literal>[^\s`][^`]*+)(?<!\s)``{_CLEAR_AFTER}"
    rf"|\*{_CLEAR_BEFORE}(?P<emphasis>\w[^*\\]{{0,80}}+)(?<!\s)\*{_CLEAR_AFTER}"
    rf"|\*{_CLEAR_BEFORE}\*(?P<strong>\w[^*\\]{{0,80}}+)(?<!\s)\*\*{_CLEAR_AFTER}"
)
# Each branch starts with a plain character, which lets `re` skip quickly over the prose between them.
_TOKEN = re.compile(
    rf"{_SOUND}|:(?P<role>{ROLE_NAME}):`(?!`)|``*|\*\**|\|\|*|\\.|__?(?![A-Za-z0-9_`])"
    r"|\[(?:\d{1,4}|\*|#?[A-Za-z][A-Za-z0-9_.-]{0,40}|#\d{0,4})\]_(?!_)"
    r"|\[(?P<label>[^][`]{1,200})\]\((?P<address>https?://[^\s()<>`]{1,999}|[\w./-]{1,200}\.(?:md|rst|html))\)",
    re.DOTALL,
)
LITERAL_MARKERS = ("::", "：：", ":：", "：:")
_LITERAL = RunKind.LITERAL  # looking a member up on its enum is slow in Python 3.11

_STARRED = re.compile(r"\*\*?\w{0,30}(?:, ?\*\*?\w{1,30}(?=[,)]))?", re.ASCII)
_IN_A_LIST = re.compile(r"(?:[(\[]|[,，] ?)\Z")
_OPERAND = re.compile(r" [\w(]", re.ASCII)
_PARTICLES = frozenset("的是了而也都")
"""No factor of a product, as in 长*宽*高, starts or ends with one of these."""
_LONGEST_STRESS = 6
_NAME = re.compile(r"[A-Za-z_][\w -]*", re.ASCII)
_GLOB = re.compile(r"\*+[._/-][\w*{]", re.ASCII)


def read_inline(text: str) -> Inline:
    token = _TOKEN.search(text)
    last = len(text.rstrip())
    marked = text[last - 2 : last] in LITERAL_MARKERS
    if not token and not marked:
        return read_plain(text)
    cursor = Cursor(text)
    _read_tokens(cursor, token)
    marked = marked and cursor.done <= last - 2
    if marked:
        cursor.take(last - 2, last)
    cursor.take(len(text), len(text))
    inline = cursor.runs.finish()
    if marked and (marker := text[last - 2 : last]) != "::":
        message = say(
            '"{marker}" is shown as two colons: a literal block is introduced by "::"', marker=marker
        )
        flaw = Flaw("literal-block", Span(last - 2, last), message, (Edit(last - 2, last, "::"),))
        return replace(inline, flaws=(*inline.flaws, flaw))
    return inline


def _read_tokens(cursor: Cursor, token: re.Match[str] | None) -> None:
    text = cursor.text
    while token:
        start, end = token.span()
        group = token.lastgroup
        if group == "literal":
            cursor.take(start, end)
            cursor.runs.add(_LITERAL, start + 2, end - 2)
        elif group == "interpreted":
            cursor.take(start, end)
            add_role(cursor, token["name"], token.start(group), end - 1)
        elif group in ("emphasis", "strong"):
            cursor.take(start, end)
            cursor.runs.prose(token.start(group), token.end(group), group)
        elif read := _READERS.get(text[start]):
            read(cursor, token)
            end = max(cursor.resume, end)
        token = _TOKEN.search(text, end)


def read_emphasis(cursor: Cursor, token: re.Match[str]) -> None:
    start = token.start()
    mark = token[0][:2]
    body = start + len(mark)
    opens = cursor.opens(start, body)
    closer = cursor.meant_closer(mark, body) if opens else cursor.next_delimiter(mark, token.end() + 1)
    if (
        opens
        and closer >= 0
        and not cursor.closes(mark, closer)
        and not _is_meant(cursor, mark, body, closer)
    ):
        closer = cursor.next_closer(mark, closer)
    if closer >= 0 and (opens or _is_meant_unopened(cursor, mark, body, closer)):
        cursor.settle(start, body, closer, closer + len(mark))
        cursor.prose(*cursor.trim(body, closer), "strong" if mark == "**" else "emphasis")
    elif opens:
        _read_unclosed(cursor, start, body)


_READERS: dict[str, Callable[[Cursor, re.Match[str]], None]] = {
    ":": read_role,
    "`": read_backticks,
    "*": read_emphasis,
    "|": read_substitution,
    "_": read_named_link,
    "[": lambda cursor, token: (read_markdown_link if token["label"] else read_footnote)(cursor, token),
}


def _read_unclosed(cursor: Cursor, start: int, body: int) -> None:
    """Report stars that are never closed. In a signature or a shape they are plainly meant as stars."""
    text = cursor.text
    starred = _STARRED.match(text, start)
    end = starred.end() if starred else body
    listed = _IN_A_LIST.search(text, max(start - 2, 0), start) and text[end : end + 1] in (")", "]", ",")
    stars = [at for at in range(start, end) if text[at] == "*"] if listed else []
    fault = say('starts emphasis that is never closed: close it, or write "\\*" for a star')
    cursor.report(start, end, fault, *(Edit(at, at, "\\") for at in stars))
    cursor.resume = end


def _is_meant(cursor: Cursor, mark: str, body: int, closer: int) -> bool:
    """Return whether stars that docutils does not accept as the end were written as the end."""
    before, after = cursor.text[closer - 1], cursor.text[closer + len(mark) : closer + len(mark) + 1]
    if before.isspace():
        tight = may_follow(after) or not after.isascii()
        unlike_a_product = cursor.text[body].isalpha() and not _OPERAND.match(cursor.text, closer + 1)
        return tight and (mark == "**" or unlike_a_product)
    if before in "*([`" or cursor.text[body] in ")],":
        return False
    return not after.isascii() or mark == "**" or cursor.next_closer(mark, closer) < 0


def _is_meant_unopened(cursor: Cursor, mark: str, body: int, closer: int) -> bool:
    """Return whether stars that docutils does not accept as the start were written as the start."""
    text = cursor.text
    before, content = cursor.before(body - len(mark)), text[body:closer]
    after = text[closer + len(mark) : closer + len(mark) + 1]
    if "*" in content or "`" in content or not any(map(str.isalpha, content)):
        return False
    if _GLOB.match(text, body - 1) and (_GLOB.match(text, closer) or (mark == "*" and not content.isascii())):
        return False
    if content[0].isspace():
        unlike_a_power = cursor.closes(mark, closer) or not before
        return mark == "**" and may_precede(before) and unlike_a_power
    if before.isascii() or may_precede(before) or content[-1].isspace():
        return False
    if mark == "**":
        return not (content[0].isdigit() and after.isdigit())
    if not _PARTICLES.isdisjoint((before, after)):
        return len(content) <= _LONGEST_STRESS or may_follow(after) or bool(_NAME.fullmatch(content))
    return may_follow(after) or (not after.isascii() and bool(_NAME.fullmatch(content)))
