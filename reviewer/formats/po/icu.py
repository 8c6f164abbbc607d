"""ICU messages, such as `{n, plural, one {# file} other {# files}}`."""

import re
from functools import lru_cache
from typing import NamedTuple

from reviewer.formats.builder import RunCollector
from reviewer.model import Inline, RunKind, Span

PLURAL_TYPES = ("plural", "selectordinal")
PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")

_TYPED_ARGUMENT = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal|number|date|time)\s*[,}]")


class Token(NamedTuple):
    """`kind` is text, name, type, style, selector or hash. The others are punctuation."""

    kind: str
    text: str
    span: Span
    argument: str  # the name of the argument that it belongs to
    type: str  # that argument's type
    unused: bool  # in a plural branch that Chinese never chooses


class Parsed(NamedTuple):
    tokens: list[Token]
    error: str  # why the tokens stop before the end, if they do


def is_icu(msgid: str) -> bool:
    """Return whether a msgid is a sound ICU message with more in it than plain `{names}`."""
    return "{" in msgid and bool(_TYPED_ARGUMENT.search(msgid)) and not parse(msgid).error


@lru_cache(maxsize=256)
def parse(text: str) -> Parsed:
    from pyicumessageformat import Parser

    found: list[dict[str, str]] = []
    try:
        Parser().parse(text, found)
    except (SyntaxError, ValueError) as error:
        return Parsed(_placed(found), re.sub(r" at position \d+", "", str(error)))
    return Parsed(_placed(found), "")


def _placed(found: list[dict[str, str]]) -> list[Token]:
    """Return the parser's tokens with their places, and with what the braces around them say."""
    tokens, at = [], 0
    around = [("", "", False)]
    selector = ""
    for each in found:
        kind, text = each["type"], each["text"]
        argument, its_type, unused = around[-1]
        if kind == "syntax" and text == "{":
            skipped = its_type in PLURAL_TYPES and selector in PLURAL_CATEGORIES[:-1]
            around.append((argument, its_type, unused or skipped))
        elif kind == "syntax" and text == "}":
            around.pop()
        elif kind in ("name", "type"):
            around[-1] = (text, "", unused) if kind == "name" else (argument, text, unused)
        selector = text if kind == "selector" else selector if kind == "space" else ""
        tokens.append(Token(kind, text, Span(at, at + len(text)), *around[-1]))
        at += len(text)
    return tokens


def shown_arguments(tokens: list[Token]) -> list[Token]:
    """Return the tokens that stand for a value. An argument that only chooses a branch shows none."""
    branching = {
        token.span.end for token in tokens if token.kind == "type" and token.text in (*PLURAL_TYPES, "select")
    }
    telling = [token for token in tokens if token.kind in ("name", "type", "hash")]
    return [
        token
        for token, following in zip(telling, [*telling[1:], None], strict=False)
        if token.kind == "hash"
        or (token.kind == "name" and not (following and following.span.end in branching))
    ]


def read_icu(text: str) -> Inline:
    """Return a message's runs. Keywords are markup, and so is a branch that only English has, for "one"."""
    runs, tokens = RunCollector(text), parse(text).tokens
    shown = set(shown_arguments(tokens))
    for token in tokens:
        if token.kind == "text" and not token.unused:
            runs.add(RunKind.PROSE, *token.span)
        elif token in shown and not token.unused:
            runs.add(RunKind.PLACEHOLDER, *token.span)
    # What follows a fault is still read, so that no other rule misses it.
    runs.add(RunKind.PROSE, tokens[-1].span.end if tokens else 0, len(text))
    return runs.finish()
