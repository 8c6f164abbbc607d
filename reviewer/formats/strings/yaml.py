"""YAML. It is read as a stream of events, so no tag is built and no alias is expanded."""

import json
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reviewer.formats.strings.format import KeyedFormat
from reviewer.formats.strings.tree import Member, Node, refuse_past_limits
from reviewer.model import InputError, Piece, Source, Span

if TYPE_CHECKING:
    from yaml import Event, ScalarEvent

_PROPERTIES = re.compile(r"(?:[&!]\S*+\s*+)*+")  # an anchor and a tag
# What stands for other characters than its own. Line breaks are folded, and indentation is dropped.
_TOKENS = {
    '"': r"(?s)(?P<escape>\\(?:x..|u....|U.{8}|[^\n]))|\\\n|[^\\ \t\n](?:[^\\\n]*[^\\ \t\n])?",
    "'": r"(?P<escape>'')|[^' \t\n](?:[^'\n]*[^' \t\n])?",
    "": r"(?P<escape>(?!))|[^ \t\n](?:.*[^ \t\n])?",
}
_SPECIAL = r"[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]"
_PLAIN_IN_FLOW = ",[]{}"


def _place(event: "Event") -> Span:
    assert event.start_mark, "a parser's events have marks"
    assert event.end_mark, "a parser's events have marks"
    return Span(event.start_mark.index, event.end_mark.index)


def _scalar(source: Source, event: "ScalarEvent") -> Node:
    from yaml import ScalarNode
    from yaml.resolver import Resolver

    text, (start, end) = source.text, _place(event)
    start = found.end() if (found := _PROPERTIES.match(text, start, end)) else start
    span = Span(start, start + len(text[start:end].rstrip(" \t\n")))
    tag = event.tag or Resolver().resolve(ScalarNode, event.value, event.implicit)  # type: ignore[no-untyped-call]
    # Only YAML 1.1 takes "Yes" and "Off" for truth values.
    is_label = tag.endswith(":bool") and event.value.lower() not in ("true", "false")
    if span.start == span.end:  # it may be given a text, or further keys
        return Node("map", span)
    is_symbol = not event.style and event.value.startswith(":")  # Ruby's
    if is_symbol or not (tag.endswith(":str") or is_label):
        return Node("other", span, text=event.value)
    style = event.style or ""
    first = start + 1 if style in ("'", '"') else text.find("\n", start, end) + 1 or end if style else start
    last = span.end - (style in ("'", '"'))
    pieces: list[Piece] = []
    index = 0
    for token in re.compile(_TOKENS.get(style, _TOKENS[""])).finditer(text, first, max(first, last)):
        if token["escape"]:
            gap = text[pieces[-1][2] if pieces else first : token.start()]
            index += max(gap.count("\n") - 1, 1) if "\n" in gap else len(gap)
            pieces.append((min(index, len(event.value)), *token.span()))
            index += 1
        elif (at := event.value.find(token[0], index)) >= 0 and token[0] != "\\\n":
            pieces.append((at, *token.span()))
            index = at + len(token[0])
    return Node("string", span, text=event.value, pieces=_with_spaces(text, pieces, first, last))


def _with_spaces(text: str, pieces: list[Piece], first: int, last: int) -> list[Piece]:
    """Return the pieces with the spaces between them, where those stand in the file as they are."""
    whole: list[Piece] = []
    at = first
    for index, start, end in pieces:
        if at < start <= at + index and "\n" not in text[at:start] and (whole or index):
            whole.append((index - (start - at), at, start))
        whole.append((index, start, end))
        at = end
    return whole or [(0, min(first, last), last)]


@dataclass
class _Open:
    """A map or a list that has not ended yet."""

    is_list: bool
    start: int
    members: list[Member] = field(default_factory=list)
    key: Node | None = None

    def add(self, node: Node) -> None:
        if self.is_list:
            self.members.append(Member(str(len(self.members)), Span(node.span.start, node.span.start), node))
        elif self.key:
            self.members.append(Member(self.key.text, self.key.span, node))
            self.key = None
        else:
            self.key = node

    def closed(self, end: Span) -> Node:
        # Without brackets, its end is marked at the start of what follows.
        last = end.end if end.end > end.start or not self.members else self.members[-1].span.end
        members = [member for member in self.members if member.key != "<<"]
        node = Node("list" if self.is_list else "map", Span(self.start, last), members)
        return replace(node, is_open=len(members) < len(self.members))


class Yaml(KeyedFormat):
    suffixes = (".yml", ".yaml")
    comment = r"(?<!\S)#.*"

    def parse(self, source: Source) -> Node | None:
        import yaml

        stack = [_Open(True, 0)]
        try:
            for count, event in enumerate(
                yaml.parse(source.text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
            ):
                if isinstance(event, yaml.CollectionStartEvent):
                    stack.append(_Open(isinstance(event, yaml.SequenceStartEvent), _place(event).start))
                elif isinstance(event, yaml.CollectionEndEvent):
                    stack[-2].add(stack.pop().closed(_place(event)))
                elif isinstance(event, yaml.ScalarEvent):
                    stack[-1].add(_scalar(source, event))
                elif isinstance(event, yaml.AliasEvent):
                    stack[-1].add(Node("other", _place(event)))
                refuse_past_limits(source, _place(event).start, len(stack) - 2, count // 2)
        except yaml.YAMLError as error:
            mark, reason = getattr(error, "problem_mark", None), getattr(error, "problem", None)
            line = mark.line + 1 if mark else source.line_at(getattr(error, "position", 0))
            message = f"not valid YAML: {reason or getattr(error, 'reason', '')}"
            raise InputError(message, source.path, line) from error
        return stack[0].members[0].value if stack[0].members else Node("map", Span(0, len(source.text)))

    def escaped(self, text: str, literal: str) -> str:
        if literal.startswith('"'):
            written = json.dumps(text, ensure_ascii=False)[1:-1]
            return re.sub(_SPECIAL, lambda found: f"\\u{ord(found[0]):04x}", written)
        if literal.startswith("'"):
            return text.replace("'", "''")
        # In a plain text between brackets, a comma would end it. With NUL, the edit is not taken.
        return "\0" if literal[:1] not in "|>" and any(mark in text for mark in _PLAIN_IN_FLOW) else text

    def literal(self, text: str, like: str, indent: str) -> str:
        body = text.removesuffix("\n")
        comment = "".join(re.findall(r"\A[|>]\S*( +#.*)", like))
        lines = "".join(f"\n{indent}  {line}" if line else "\n" for line in body.split("\n"))
        choices = {
            "'": "'" + self.escaped(text, "'") + "'",
            "|": "|" + "-" * (body == text) + comment + lines,
            ">": ">" + "-" * (body == text) + comment + lines,
            '"': '"' + self.escaped(text, '"') + '"' + comment,
        }
        styled = choices.get(like[:1]) or self.escaped(text, "plain")
        is_word = styled.lower() in ("yes", "no", "on", "off", "y", "n")
        found = None if is_word else self.value_in(f"{indent}key: {styled}", "")
        # A key with no value ends at its colon.
        return " " * (not like) + (styled if found and found.value.text == text else choices['"'])

    def as_saved(self, source: Source, written: str) -> str:
        return written  # only one of its five styles has escapes

    def one_member(self, written: str) -> str:
        return written + "\n"
