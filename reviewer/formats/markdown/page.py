"""A Markdown page while it is being read: stretches of the file go in, blocks come out."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from reviewer.formats.builder import BlockCollector, Excerpt, excerpt, read_opaque, read_plain
from reviewer.formats.markdown.hyperlinks import Labels
from reviewer.formats.markdown.inline import InlineScanner
from reviewer.formats.markdown.marks import trimmed
from reviewer.model import Block, Inline, Kind, Language, Run, RunKind, Source, Span
from reviewer.model.blocks import HeadingId

Lines = Iterable[tuple[int, int]]

_HEADING_ID = re.compile(
    r"(?:\{/\*|<!--) *+#(?P<comment>[^\s*>]+?) *+(?:\*/\}|-->)\Z"
    r"""|\\?\{:? *+(?:[^\s{}#]++ ++)*?(?:#|id=["']?)(?P<attribute>[^\s{}"'\\]++)[^{}]*+\}\Z"""
)


class WrittenTag(NamedTuple):
    text: str
    end: int  # in the file


class _Callout(NamedTuple):
    name: str
    title: Span
    opener: Span
    end: int | None  # if it was forgotten, the callout is taken to hold one block


class MarkdownPage(BlockCollector):
    def __init__(self, source: Source, language: Language, labels: Labels) -> None:
        super().__init__(source, language)
        self.comments: list[Span] = []
        self.tags: dict[int, WrittenTag] = {}  # of HTML and JSX, by where they start in the file
        self._labels = labels
        self._callouts: list[_Callout] = []

    def read(self, lines: Lines, *, in_html: bool = False) -> tuple[Excerpt, Inline]:
        """Return the lines as one text with runs. Markdown in HTML is seldom rendered, so has no flaws."""
        spans = [trimmed(self.source.text, *line) for line in lines]
        content = excerpt(self.source, [span for span in spans if span[0] < span[1]] or spans[:1])
        scanner = InlineScanner(content.text, self._labels)
        inline = scanner.read()
        self.comments += [
            Span(locate(content, start), locate(content, end)) for start, end in scanner.comments
        ]
        for start, end in scanner.tags:
            self.add_tag(content, start, end)
        return content, Inline(inline.runs, inline.prose) if in_html else inline

    def add_tag(self, content: Excerpt, start: int, end: int) -> None:
        self.tags[locate(content, start)] = WrittenTag(content.text[start:end], locate(content, end))

    def add_callout(self, name: str, title: Span, opener: Span, end: int | None) -> None:
        """Note a callout that the block parser does not see as one. `finish` nests the blocks up to `end`."""
        self._callouts.append(_Callout(name, title, opener, end))

    def finish(self) -> tuple[Block, ...]:
        """Return the blocks, with a directive before those of each callout and these one level deeper."""
        blocks, self.blocks = self.blocks, []
        if not self._callouts:
            return tuple(blocks)
        opening: dict[int, list[_Callout]] = {}
        steps = [0] * (len(blocks) + 1)
        for callout in sorted(self._callouts, key=lambda callout: callout.opener):
            first = bisect_left(blocks, callout.opener.start, key=lambda block: block.span.start)
            stop = min(first + 1, len(blocks))
            if callout.end is not None:
                stop = bisect_left(blocks, callout.end, key=lambda block: block.span.start)
            # One that opens in the midst of a block, such as a table's row, is a part of that block.
            if first < stop and not (first and blocks[first - 1].span.end > callout.opener.end):
                opening.setdefault(first, []).append(callout)
                steps[first] += 1
                steps[stop] -= 1
        for at, (block, deeper) in enumerate(zip(blocks, accumulate(steps), strict=False)):
            callouts = opening.get(at, [])
            self.check_depth(block.depth + deeper, block.span.start)
            for depth, (name, title, opener, _) in enumerate(callouts, block.depth + deeper - len(callouts)):
                content = excerpt(self.source, [title])
                self.add(
                    Kind.DIRECTIVE, content, read_plain(content.text), span=opener, name=name, depth=depth
                )
            self.blocks.append(replace(block, depth=block.depth + deeper) if deeper else block)
        return tuple(self.blocks)

    def add_text(
        self,
        kind: Kind,
        lines: Lines,
        depth: int,
        *,
        level: int = 0,
        span: Span | None = None,
        adornments: tuple[Span, ...] = (),
        in_html: bool = False,
    ) -> bool:
        """Add a block, unless there is nothing but markup to show. Say whether it was added."""
        content, inline = self.read(lines, in_html=in_html)
        shown = [run for run in inline.runs if not content.text[run.start : run.end].isspace()]
        if not shown:
            return False
        if kind is Kind.PARAGRAPH and _is_only_images(shown):
            kind = Kind.IMAGE
        self.add(kind, content, inline, span=span, level=level, depth=depth, adornments=adornments)
        if kind is Kind.HEADING and (explicit_id := _explicit_id(content.text, inline)):
            self.blocks[-1] = replace(self.blocks[-1], explicit_id=explicit_id)
        return True

    def add_opaque(self, kind: Kind, lines: Lines, span: Span | None, depth: int, name: str = "") -> None:
        """Add code or maths, without the blank lines around it."""
        spans = list(lines)
        filled = [index for index, (start, end) in enumerate(spans) if self.source.text[start:end].strip()]
        if filled:
            content = excerpt(self.source, spans[filled[0] : filled[-1] + 1])
            inline = read_opaque(content.text, RunKind.MATH if kind is Kind.MATH else RunKind.LITERAL)
            self.add(kind, content, inline, span=span, name=name, depth=depth)


def _explicit_id(title: str, inline: Inline) -> HeadingId | None:
    found = _HEADING_ID.search(title) if title.endswith(("}", "-->")) else None
    if not found or inline.runs[-1].end > found.start():
        return None
    group = found.lastgroup or 0
    return HeadingId(found[group], Span(*found.span(group)), Span(*found.span()))


def _is_only_images(runs: list[Run]) -> bool:
    """Return whether the runs are nothing but images, which may be the labels of links."""
    return {run.role for run in runs if run.kind is RunKind.PROSE or run.role != "link"} == {"image"}


def piece_at(content: Excerpt, index: int) -> int:
    return bisect_right(content.pieces, index, key=itemgetter(0)) - 1


def locate(content: Excerpt, index: int) -> int:
    """Return where a place in an excerpt stands in the file."""
    first, start, _ = content.pieces[piece_at(content, index)]
    return start + index - first
