"""What every string file is read into: maps, lists and strings, each with its place in the file."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from reviewer.model import InputError, Piece, Source, Span
from reviewer.model.source import BLOCKS_PER_PAGE, NESTING


class Node(Struct, frozen=True, eq=False, gc=False):
    """A value. `other` is what is no literal text, such as a number, a call or an alias."""

    kind: Literal["map", "list", "string", "other"]
    span: Span  # with its quotes or brackets
    members: Sequence["Member"] = ()
    text: str = ""
    pieces: Sequence[Piece] = ()
    is_open: bool = False  # a map that takes further keys from elsewhere, as with `...base` or `<<: *base`


class Member(Struct, frozen=True, eq=False, gc=False):
    """A key with its value. In a list, the key is the position and `key_span` is empty."""

    key: str
    key_span: Span
    value: Node

    @property
    def span(self) -> Span:
        return Span(self.key_span.start, max(self.key_span.end, self.value.span.end))


def walk(node: Node) -> Iterator[Node]:
    yield node
    for member in node.members:
        yield from walk(member.value)


def refuse_past_limits(source: Source, offset: int, depth: int = 0, count: int = 0) -> None:
    """Raise `InputError` for a value that is nested too deeply, or is one too many."""
    if depth > NESTING:
        raise InputError(f"nested more than {NESTING} levels deep", source.path, source.line_at(offset))
    if count > BLOCKS_PER_PAGE:
        message = f"more than {BLOCKS_PER_PAGE:,} values; split the file"
        raise InputError(message, source.path, source.line_at(offset))


def string_node(
    text: str, span: Span, inner: Span, escape: re.Pattern[str], means: Callable[[str], str]
) -> Node:
    """Return the string whose characters stand at `inner`. `means` gives the text of one escape."""
    parts, pieces, index, at = [], list[Piece](), 0, inner.start
    stretches = []
    for found in escape.finditer(text, *inner):
        stretches += [(at, found.start(), text[at : found.start()]), (*found.span(), means(found[0]))]
        at = found.end()
    for start, end, part in (*stretches, (at, inner.end, text[at : inner.end])):
        if part:
            parts.append(part)
            pieces.append((index, start, end))
            index += len(part)
    return Node("string", span, text="".join(parts), pieces=pieces or [(0, inner.start, inner.start)])


SURROGATE_PAIR = r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"


def code_point(escape: str) -> str:
    """Return the character of `\\u4e2d`, `\\u{4e2d}`, `\\x41` or a surrogate pair."""
    numbers = [int(part.strip("ux{}"), 16) for part in escape.split("\\")[1:]]
    text = "".join(chr(min(number, 0x10FFFF)) for number in numbers)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def in_ascii(text: str) -> str:
    """Return a text with `\\u` escapes for all that is not ASCII."""
    units = (character if character.isascii() else character.encode("utf-16-be").hex() for character in text)
    return "".join(re.sub("(....)", r"\\u\1", each) for each in units)
