"""Java's properties files."""

import re

from reviewer.formats.strings.format import KeyedFormat
from reviewer.formats.strings.tree import (
    SURROGATE_PAIR,
    Member,
    Node,
    code_point,
    refuse_past_limits,
    string_node,
)
from reviewer.model import InputError, Source, Span
from reviewer.text.patterns import lazy_pattern

_JOINT = r"\\\n[ \t\f]*+"
_LINE = lazy_pattern(
    rf"(?m)^[ \t\f]*+(?:[#!].*+|(?P<key>(?:{_JOINT}|\\.|[^ \t\f\n=:\\])*+)"
    rf"(?:[ \t\f]|{_JOINT})*+[=:]?(?:[ \t\f]|{_JOINT})*+(?P<value>(?:{_JOINT}|\\.|[^\n\\])*+))"
)
_ESCAPE = re.compile(rf"{SURROGATE_PAIR}|{_JOINT}|\\(?:u[0-9a-fA-F]{{4}}|.)")
_LETTERS = {"n": "\n", "t": "\t", "r": "\r", "f": "\f"}
_ESCAPES = str.maketrans(
    {"\\": "\\\\"} | {character: f"\\{letter}" for letter, character in _LETTERS.items()}
)


class Properties(KeyedFormat):
    suffixes = (".properties",)
    comment = r"(?m)^[ \t]*[#!].*"

    def parse(self, source: Source) -> Node:
        members: list[Member] = []

        def meaning(escape: str) -> str:
            if escape == r"\u":
                raise InputError(
                    "a \\u escape needs four hexadecimal digits", source.path, source.line_at(at)
                )
            is_code = escape[1] == "u"
            return code_point(escape) if is_code else _LETTERS.get(escape[1], escape[1].strip("\n"))

        for line in _LINE.finditer(source.text):
            if line["key"] is not None and line[0].replace("\\\n", "").strip(" \t\f"):
                at = line.start()
                refuse_past_limits(source, at, count=len(members))
                spans = Span(*line.span("key")), Span(*line.span("value"))
                key, value = (string_node(source.text, span, span, _ESCAPE, meaning) for span in spans)
                members.append(Member(key.text, key.span, value))
        return Node("map", Span(0, len(source.text)), members)

    def escaped(self, text: str, literal: str) -> str:
        return text.translate(_ESCAPES)

    def literal(self, text: str, like: str, indent: str) -> str:
        return "\\" * text.startswith((" ", "=", ":")) + self.escaped(text, like)

    def one_member(self, written: str) -> str:
        return written
