"""A catalogue's quoted strings: what they say, and where each character of that stands in the file."""

import codecs
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import overload

from reviewer.model import Piece, Source, Span

STRING = r'"[^"\\\n]*+(?:\\(?s:.)[^"\\\n]*+)*+"'

_QUOTED = re.compile(STRING)
_ESCAPES = dict(zip('\\"ntrvbfa\n', [*'\\"\n\t\r\v\b\f\a', ""], strict=True))
_ESCAPE = re.compile(r'\\([\\"ntrvbfa\n])')
_BYTE = r"\\(?:(?P<octal>[0-7]{1,3})|x(?P<hex>[0-9A-Fa-f]++))"
_PART = re.compile(rf'{_BYTE}|\\(?P<escape>[\\"ntrvbfa\n])|\\?[^\\]++')
_may_have_bytes = re.compile(r"\\[0-7x]").search


def unquoted(source: Source, span: Span) -> str:
    """Return what the strings after a keyword say together."""
    text = source.text
    inner = text[text.index('"', span.start) + 1 : span.end - 1].replace('"\n"', "")
    if '"' in inner:  # escaped, or between strings that are indented or stand side by side
        inner = "".join([string[1:-1] for string in _QUOTED.findall(text, *span)])
    if "\\" not in inner:
        return inner
    if _may_have_bytes(inner):
        return "".join([part for part, _, _ in _parts(source, span)])
    return _ESCAPE.sub(lambda found: _ESCAPES[found[1]], inner)


def _parts(source: Source, span: Span) -> Iterator[tuple[str, int, int]]:
    """Yield each escape and each stretch between escapes: its characters, and its place in the file."""
    decoder = codecs.getincrementaldecoder(source.encoding)("replace")
    start = None  # of a character whose bytes are not all read yet
    for string in _QUOTED.finditer(source.text, *span):
        for part in _PART.finditer(source.text, string.start() + 1, string.end() - 1):
            if part["octal"] or part["hex"]:
                byte = int(part["octal"], 8) if part["octal"] else int(part["hex"][-2:], 16)
                start = start or part.start()
                if characters := decoder.decode(bytes([byte % 256])):
                    yield characters, start, part.end()
                    start = None
            elif characters := _ESCAPES[part["escape"]] if part["escape"] else part[0]:
                yield characters, *part.span()


class QuotedPieces(Sequence[Piece]):
    """Where the characters of a wrapped, escaped string stand. Worked out only if a finding asks."""

    def __init__(self, source: Source, span: Span) -> None:
        self._source = source
        self._span = span

    @cached_property
    def _pieces(self) -> list[Piece]:
        pieces, index = [], 0
        for characters, start, end in _parts(self._source, self._span):
            pieces.append((index, start, end))
            index += len(characters)
        return pieces

    def __len__(self) -> int:
        return len(self._pieces)

    @overload
    def __getitem__(self, index: int) -> Piece: ...
    @overload
    def __getitem__(self, index: slice) -> list[Piece]: ...
    def __getitem__(self, index: int | slice) -> Piece | list[Piece]:
        return self._pieces[index]
