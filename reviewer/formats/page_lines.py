"""A page as lines: those of its blocks, and the gaps between them.

A gap holds the lines that belong to neither of two blocks: blank lines, borders, closing tags.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from reviewer.formats import format_of
from reviewer.formats.edit import line_indent
from reviewer.formats.format import PageFormat
from reviewer.formats.page_style import lists_of
from reviewer.model import Block, Document, Edit, Kind

# Markup that frames no block: an import, an export, or a whole element.
_STANDS_ALONE = re.compile(r"(?s)(?:import|export)\s.*|<[^<>]*/>|<(\w+)\b.*</\1>")


class PageLines:
    """A document as lines, which count from 0."""

    def __init__(self, document: Document, is_part: bool = False) -> None:
        """`is_part` means that the file holds more than this document."""
        page_format = format_of(document.source.path)
        assert isinstance(page_format, PageFormat)
        self.format, self.document, self.blocks = page_format, document, document.blocks
        self.lines = document.source.text.removesuffix("\n").split("\n") if document.source.text else []
        self.index = {block: at for at, block in enumerate(self.blocks)}
        self._body = page_format.body_lines(document)
        if is_part and self.blocks:
            self._body = range(self.extent(self.blocks[0]).start, self.extent(self.blocks[-1]).stop)
        self._ends = [self._body.start]
        for block in self.blocks:
            self._ends.append(max(self._ends[-1], self.extent(block).stop))

    @cached_property
    def lists(self) -> dict[Block, list[Block]]:
        return lists_of(self.blocks)

    def extent(self, block: Block) -> range:
        marks = [block.source.line_at(span.start) for span in block.adornments]
        return range(min([block.line, *marks]) - 1, max([block.end_line, *marks]))

    def gap(self, at: int) -> range:
        """Return the lines between the block at an index and the one before it."""
        stop = self.extent(self.blocks[at]).start if at < len(self.blocks) else self._body.stop
        return range(self._ends[at], max(stop, self._ends[at]))

    def text(self, lines: range) -> list[str]:
        return self.lines[lines.start : lines.stop]

    @cached_property
    def line_counts(self) -> Counter[str]:
        return Counter(map(str.strip, self.lines))

    def markup_before(self, block: Block) -> list[str]:
        """Return the lines with words in the gap before a block, such as an import, a tag or a comment."""
        lines = self.text(self.gap(self.index[block]))
        return [line.strip() for line in lines if any(map(str.isalpha, line))]

    def shared_markup(self, gap: range, other: "PageLines") -> set[int]:
        """Return the lines of comments and of markup that stands alone, if the other page has as many.

        The blank line after each piece is among them.
        """
        shared: set[int] = set()
        for _, group in groupby(gap, key=self.is_blank):
            lines = list(group)
            texts = [self.lines[line].strip() for line in lines]
            is_in_both = other.line_counts[texts[0]] >= self.line_counts[texts[0]]
            is_comment = texts[0] and all(map(self.is_comment, lines))
            if is_in_both and (is_comment or _STANDS_ALONE.fullmatch("\n".join(texts))):
                shared.update(range(lines[0], min(lines[-1] + 2, gap.stop)))
        return shared

    def is_blank(self, line: int) -> bool:
        """Return whether a line is empty, or beyond the page's ends."""
        return not 0 <= line < len(self.lines) or is_blank_line(self.lines[line])

    def is_comment(self, line: int) -> bool:
        starts, comments = self.document.source.line_starts, self.document.comments
        at = bisect_left(comments, starts[line + 1] - 1, key=lambda span: span.start)
        return bool(at) and comments[at - 1].end > starts[line]

    def end_of_children(self, at: int) -> int:
        """Return the index after a block and all that it encloses."""
        depth, at = self.blocks[at].depth, at + 1
        while at < len(self.blocks) and self.blocks[at].depth > depth:
            at += 1
        return at

    def margin(self, block: Block) -> str:
        """Return what would stand before a further block beside this one."""
        return self.format.margin(block, 0) if block.kind is Kind.PARAGRAPH else line_indent(block)

    def replace(self, lines: range, new: Sequence[str] = ()) -> Edit:
        source = self.document.source
        start, end = (min(source.line_starts[at], len(source.text)) for at in (lines.start, lines.stop))
        if start == len(source.text) and source.text[-1:] not in ("\n", ""):
            return Edit(start, end, "".join(f"\n{line}" for line in new))
        return Edit(start, end, "".join(f"{line}\n" for line in new))


def is_blank_line(line: str) -> bool:
    return not line.strip(" \t>")
