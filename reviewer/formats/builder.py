"""Builds blocks and runs for the readers, so that none does its own offset arithmetic."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from reviewer.conventions import CONVENTIONS, any_of
from reviewer.model import (
    MARKUP,
    OPAQUE,
    Block,
    Edit,
    Flaw,
    Inline,
    InputError,
    Kind,
    Language,
    Piece,
    Run,
    RunKind,
    Source,
    Span,
)
from reviewer.model.site import Renderer
from reviewer.model.source import BLOCKS_PER_PAGE, NESTING
from reviewer.model.wording import Text

CELL_SEPARATOR = " | "

new_span: Callable[[tuple[int, int]], Span] = partial(tuple.__new__, Span)
"""For the paths that every block takes: the constructor of `Span` is written in Python, and slower."""

_VARIABLE = any_of(CONVENTIONS.variable_patterns)
# Each branch starts with a plain character, so this is much quicker to search for than `_BARE`.
_PLACEHOLDER = re.compile(rf"\{{\{{[^{{}}\n]{{1,80}}\}}\}}|\${_VARIABLE}|{_VARIABLE}")
_BARE = re.compile(
    r"(?P<url>(?<![A-Za-z0-9+.-])[a-z][a-z0-9+.-]{1,15}://[!#-&(-;=?-\[\]-_a-~]+)|" + _PLACEHOLDER.pattern
)
_PROSE = RunKind.PROSE  # looking a member up on its enum is slow in Python 3.11


class Excerpt(Struct, frozen=True, gc=False):
    """Text taken from a file, and where each part of it stands."""

    text: str
    pieces: Sequence[Piece]


def excerpt(source: Source, spans: Iterable[tuple[int, int]]) -> Excerpt:
    """Return the given stretches of the file, one a line."""
    parts, pieces, index = [], [], 0
    for start, end in spans:
        parts.append(source.text[start:end])
        pieces.append((index, start, end))
        index += end - start + 1
    return Excerpt("\n".join(parts), pieces)


def join(parts: Sequence[tuple[Excerpt, Inline]], separator: str, mask: str) -> tuple[Excerpt, Inline]:
    """Return several texts and their runs as one. `mask` is what the separator is in the prose."""
    pieces: list[Piece] = []
    runs: list[Run] = []
    flaws: list[Flaw] = []
    texts, proses, shift = [], [], 0
    for part, inline in parts:
        for index, start, end in part.pieces:
            pieces.append((index + shift, start, end))
        for run in inline.runs:
            runs.append(Run(run.kind, run.start + shift, run.end + shift, run.role))
        for flaw in inline.flaws:
            flaws.append(_shifted(flaw, shift))
        texts.append(part.text)
        proses.append(inline.prose)
        shift += len(part.text) + len(separator)
    return Excerpt(separator.join(texts), pieces), Inline(tuple(runs), mask.join(proses), tuple(flaws))


def _shifted(flaw: Flaw, shift: int) -> Flaw:
    repair = tuple(Edit(start + shift, end + shift, text) for start, end, text in flaw.repair)
    return replace(flaw, span=Span(flaw.span.start + shift, flaw.span.end + shift), repair=repair)


class BlockCollector:
    """Takes a page's blocks in reading order, and holds the page to the limits."""

    def __init__(self, source: Source, language: Language) -> None:
        self.source = source
        self.language = language
        self.blocks: list[Block] = []

    def add(
        self,
        kind: Kind,
        content: Excerpt,
        inline: Inline,
        *,
        span: Span | None = None,
        name: str = "",
        level: int = 0,
        depth: int = 0,
        cells: tuple[Span, ...] = (),
        adornments: tuple[Span, ...] = (),
    ) -> None:
        """Add a block. `span` defaults to the extent of the content."""
        span = span or new_span((content.pieces[0][1], content.pieces[-1][2]))
        if len(self.blocks) >= BLOCKS_PER_PAGE:
            raise self._refusal(f"more than {BLOCKS_PER_PAGE:,} blocks; split the page", span.start)
        self.blocks.append(
            Block(
                kind,
                self.language,
                self.source,
                span,
                content.text,
                content.pieces,
                inline.runs,
                inline.prose,
                inline.flaws,
                name,
                level,
                depth,
                cells,
                adornments,
            )
        )

    def add_row(
        self, cells: Sequence[tuple[Excerpt, Inline]], span: Span, style: str, number: int, depth: int
    ) -> None:
        spans, index = [], 0
        for cell, _ in cells:
            spans.append(new_span((index, index + len(cell.text))))
            index += len(cell.text) + len(CELL_SEPARATOR)
        content, inline = join(cells, CELL_SEPARATOR, MARKUP * len(CELL_SEPARATOR))
        self.add(
            Kind.ROW, content, inline, span=span, name=style, level=number, depth=depth, cells=tuple(spans)
        )

    def check_depth(self, depth: int, offset: int) -> None:
        if depth > NESTING:
            raise self._refusal(f"nested more than {NESTING} levels deep", offset)

    def _refusal(self, message: str, offset: int) -> InputError:
        return InputError(message, self.source.path, self.source.line_at(offset))


def _trim_url(url: str) -> str:
    """Return an address without the sentence's punctuation, or a bracket that it did not open."""
    surplus = {")": url.count(")") - url.count("("), "]": url.count("]") - url.count("[")}
    end = len(url)
    while url[end - 1] in ".,;:!?*_" or surplus.get(url[end - 1], 0) > 0:
        surplus[url[end - 1]] = surplus.get(url[end - 1], 0) - 1
        end -= 1
    return url[:end]


class RunCollector:
    """Takes runs from left to right. What it is not given counts as markup."""

    __slots__ = ("_bare", "_flaws", "_runs", "_text")

    def __init__(self, text: str) -> None:
        self._text = text
        self._runs: list[Run] = []
        self._flaws: list[Flaw] = []
        self._bare = "://" in text or "{" in text

    def add(self, kind: RunKind, start: int, end: int, role: str = "") -> None:
        if start < end:
            self._runs.append(Run(kind, start, end, role))

    def prose(self, start: int, end: int, role: str = "") -> None:
        """Add prose, with bare addresses and template variables as runs of their own."""
        if self._bare:
            pattern = _BARE if self._text.find("://", start, end) >= 0 else _PLACEHOLDER
            for found in pattern.finditer(self._text, start, end):
                self.add(_PROSE, start, found.start(), role)
                if found.lastgroup == "url":
                    start = found.start() + len(_trim_url(found["url"]))
                    self.add(RunKind.URL, found.start(), start, role)
                else:
                    start = found.end()
                    self.add(RunKind.PLACEHOLDER, found.start(), start)
        if start < end:
            self._runs.append(Run(_PROSE, start, end, role))

    def flaw(
        self, start: int, end: int, message: Text, *repair: Edit, sound_in: tuple[Renderer, ...] = ()
    ) -> None:
        self._flaws.append(Flaw("inline", Span(start, end), message, repair, sound_in))

    def finish(self) -> Inline:
        parts: list[str] = []
        text, at = self._text, 0
        for run in self._runs:
            if at != run.start:
                parts.append(MARKUP * (run.start - at))
            at = run.end
            parts.append(text[run.start : at] if run.kind is _PROSE else OPAQUE * (at - run.start))
        parts.append(MARKUP * (len(text) - at))
        return Inline(tuple(self._runs), "".join(parts), tuple(self._flaws))


def read_plain(text: str) -> Inline:
    """Return the runs of a text that has no markup."""
    if text and "{" not in text and "://" not in text:
        return Inline((Run(_PROSE, 0, len(text)),), text)
    runs = RunCollector(text)
    runs.prose(0, len(text))
    return runs.finish()


def read_opaque(text: str, kind: RunKind = RunKind.LITERAL, role: str = "") -> Inline:
    """Return the one run of a text that is all code, maths or a target."""
    return Inline((Run(kind, 0, len(text), role),) if text else (), OPAQUE * len(text))
