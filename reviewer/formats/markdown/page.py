"""A Markdown page while it is being read: stretches of the file go in, blocks come out."""

from bisect import bisect_right
from collections.abc import Iterable
from operator import itemgetter

from reviewer.formats.builder import BlockCollector, Excerpt, excerpt, read_opaque
from reviewer.formats.markdown.inline import InlineScanner
from reviewer.formats.markdown.links import Labels
from reviewer.formats.markdown.marks import trimmed
from reviewer.model import Inline, Kind, Language, Run, RunKind, Source, Span

Lines = Iterable[tuple[int, int]]


class MarkdownPage(BlockCollector):
    def __init__(self, source: Source, language: Language, labels: Labels) -> None:
        super().__init__(source, language)
        self.comments: list[Span] = []
        self._labels = labels

    def read(self, lines: Lines, *, in_html: bool = False) -> tuple[Excerpt, Inline]:
        """Inside HTML, few sites render Markdown: it is read for what was meant, and has no flaws."""
        spans = [trimmed(self.source.text, *line) for line in lines]
        content = excerpt(self.source, [span for span in spans if span[0] < span[1]] or spans[:1])
        scanner = InlineScanner(content.text, self._labels)
        inline = scanner.read()
        self.comments += [
            Span(locate(content, start), locate(content, end)) for start, end in scanner.comments
        ]
        return content, Inline(inline.runs, inline.prose) if in_html else inline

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
        return True

    def add_opaque(self, kind: Kind, lines: Lines, span: Span | None, depth: int, name: str = "") -> None:
        """Add code or maths, without the blank lines around it."""
        spans = list(lines)
        filled = [index for index, (start, end) in enumerate(spans) if self.source.text[start:end].strip()]
        if filled:
            content = excerpt(self.source, spans[filled[0] : filled[-1] + 1])
            inline = read_opaque(content.text, RunKind.MATH if kind is Kind.MATH else RunKind.LITERAL)
            self.add(kind, content, inline, span=span, name=name, depth=depth)


def _is_only_images(runs: list[Run]) -> bool:
    """An image may be the label of a link."""
    return {run.role for run in runs if run.kind is RunKind.PROSE or run.role != "link"} == {"image"}


def piece_at(content: Excerpt, index: int) -> int:
    return bisect_right(content.pieces, index, key=itemgetter(0)) - 1


def locate(content: Excerpt, index: int) -> int:
    """Where a place in an excerpt stands in the file."""
    first, start, _ = content.pieces[piece_at(content, index)]
    return start + index - first
