"""Opens the HTML blocks that markdown-it leaves opaque: tables, headings, items, code and loose text."""

import re
from bisect import bisect_left

from reviewer.formats.builder import Excerpt, excerpt
from reviewer.formats.markdown.marks import TAG
from reviewer.formats.markdown.page import Lines, MarkdownPage, locate, piece_at
from reviewer.model import Inline, Kind, Span

_OPENING = re.compile(r"<(?:!--|[!?]|/?[A-Za-z])|^(?:```++(?!.*`)|~~~++)", re.MULTILINE)
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_KINDS = {"li": Kind.ITEM, "dt": Kind.TERM, **dict.fromkeys(_HEADINGS, Kind.HEADING)}
_CONTAINERS = frozenset({"ul", "ol", "dl", "blockquote"})
_PARTING = frozenset(
    {"p", "div", "center", "details", "summary", "section", "figure", "figcaption", "caption", "dd", "hr"}
    | {"table", "thead", "tbody", "tfoot", "tr", "td", "th", *_KINDS, *_CONTAINERS}
)
_RAW = {
    name: re.compile(rf"</{name}\s*>|\Z", re.IGNORECASE) for name in ("pre", "script", "style", "textarea")
}
_FENCE = re.compile(
    r"(`++|~++) *+(?P<language>[\w+#-]*+).*+\n(?:.*+\n)*?\1[`~]*+(?= *+(?:<|$))", re.MULTILINE
)
_CODE_WRAPPER = re.compile(r"\s*+<code\b[^<>]*+>", re.IGNORECASE)
_LANGUAGE = re.compile(r"""lang(?:uage)?(?:-|=["'])([\w+-]+)""")


def _search(pattern: re.Pattern[str], text: str, start: int) -> tuple[int, int]:
    found = pattern.search(text, start)
    return found.span() if found else (len(text), len(text))


def _after(closer: str, text: str, start: int) -> int:
    """Return the offset after the next closer, or the text's end if there is none."""
    at = text.find(closer, start)
    return at + len(closer) if at >= 0 else len(text)


class HtmlReader:
    def __init__(self, page: MarkdownPage, lines: Lines, depth: int) -> None:
        self._page = page
        self._content = excerpt(page.source, lines)
        self._text = self._content.text
        self._depth = depth
        self._start = 0  # of the text that is in no block yet
        self._element = ""
        self._containers = 0
        self._tables = 0
        self._rows = 0
        self._row_start: int | None = None
        self._cells: list[tuple[Excerpt, Inline]] = []
        self._in_cell = False
        self._fences: list[re.Match[str]] = []  # of the row, which its cells leave out
        self._unclosed_fences: set[str] = set()

    def read(self) -> None:
        at = 0
        while found := _OPENING.search(self._text, at):
            if found[0] == "<!--":
                at = self._comment(found.start())
            elif found[0][0] != "<":
                at = self._fence(found)
            elif tag := TAG.match(self._text, found.start()):
                at = self._tag(tag)
            elif found[0] in ("<!", "<?") and not self._in_cell:
                self._flush(found.start())
                at = self._start = _after(">", self._text, found.end())
            else:
                at = found.end()
        self._flush(len(self._text))
        self._end_row(len(self._text))

    def _comment(self, start: int) -> int:
        end = _after("-->", self._text, start + 2)
        # One in the midst of text is found with that text.
        if not self._in_cell and not self._text[self._start : start].strip():
            self._page.comments.append(self._span(start, end))
            self._start = end
        return end

    def _fence(self, opening: re.Match[str]) -> int:
        """Read a fenced block of code. One in a cell becomes a block of its own, after its row."""
        fence = None if opening[0] in self._unclosed_fences else _FENCE.match(self._text, opening.start())
        if not fence:
            self._unclosed_fences.add(opening[0])
            return opening.end()
        if self._in_cell:
            self._fences.append(fence)
        elif not self._cells:
            self._flush(fence.start())
            self._start = fence.end()
            self._add_fence(fence, self._depth + self._containers)
        return fence.end()

    def _add_fence(self, fence: re.Match[str], depth: int) -> None:
        text, span = self._page.source.text, self._span(*fence.span())
        margin = span.start - text.rfind("\n", 0, span.start)
        # The lines of HTML come without their indentation, which code needs.
        lines = [
            Span(min(text.rfind("\n", 0, start) + margin, start), end)
            for start, end in self._lines(*fence.span())[1:-1]
        ]
        self._page.add_opaque(Kind.CODE, lines, span, depth, fence["language"])

    def _tag(self, tag: re.Match[str]) -> int:
        name, opens = tag["name"].lower(), not tag["closing"]
        if name == "table":
            self._tables = max(self._tables + (1 if opens else -1), 0)
        is_nested = self._tables > 1 or (name == "table" and self._tables == 1 and not opens)
        ends_cell = name in ("td", "th", "tr") or (name == "table" and not self._tables)
        if self._in_cell and (is_nested or not ends_cell):
            return tag.end()
        if name in _RAW and opens:
            return self._raw(name, tag)
        if name in _PARTING:
            self._page.add_tag(self._content, *tag.span())
            self._flush(tag.start())
            self._start = tag.end()
            self._part(name, opens, tag)
        return tag.end()

    def _part(self, name: str, opens: bool, tag: re.Match[str]) -> None:
        if name in ("tr", "table"):
            self._end_row(tag.end() if name == "tr" and not opens else tag.start())
        if name == "table":
            self._rows = 0
        elif opens and name in ("tr", "td", "th"):
            self._in_cell = name != "tr"
            if self._row_start is None:
                self._row_start = tag.start()
        elif name in _CONTAINERS:
            self._containers = max(self._containers + (1 if opens else -1), 0)
            self._page.check_depth(self._depth + self._containers, locate(self._content, tag.start()))
        elif name in _KINDS:
            self._element = name if opens else ""

    def _raw(self, name: str, tag: re.Match[str]) -> int:
        self._flush(tag.start())
        self._end_row(tag.start())
        end, self._start = _search(_RAW[name], self._text, tag.end())
        if name == "pre":
            start = tag.end()
            if wrapper := _CODE_WRAPPER.match(self._text, start, end):
                start = wrapper.end()
                end = max(self._text.rfind("</code>", start, end), 0) or end
            language = _LANGUAGE.search(self._text, tag.start(), start)
            span = self._span(tag.start(), self._start)
            lines = self._lines(start, end)
            self._page.add_opaque(Kind.CODE, lines, span, self._depth, language[1] if language else "")
        return self._start

    def _flush(self, end: int) -> None:
        if self._in_cell:
            own = self._fences[bisect_left(self._fences, self._start, key=re.Match.start) :]
            fences = (edge for fence in own for edge in fence.span())
            edges = [self._start, *fences, end]
            lines = [
                line for part in zip(edges[::2], edges[1::2], strict=True) for line in self._lines(*part)
            ]
            self._cells.append(self._page.read(lines, in_html=True))
            self._in_cell = False
        # Stray text between two cells is passed over, or it would come before the row that it stands in.
        elif not self._cells and self._text[self._start : end].strip():
            self._row_start = None
            kind, level = _KINDS.get(self._element, Kind.PARAGRAPH), _HEADINGS.get(self._element, 0)
            depth = self._depth + max(self._containers - (kind in (Kind.ITEM, Kind.TERM)), 0)
            if self._page.add_text(kind, self._lines(self._start, end), depth, level=level, in_html=True):
                self._element = ""

    def _end_row(self, end: int) -> None:
        if self._cells and self._row_start is not None:
            self._rows += 1
            end = self._row_start + len(self._text[self._row_start : end].rstrip())
            self._page.add_row(self._cells, self._span(self._row_start, end), "html", self._rows, self._depth)
        for fence in self._fences:
            self._add_fence(fence, self._depth + 1)
        self._cells, self._fences, self._row_start = [], [], None

    def _span(self, start: int, end: int) -> Span:
        return Span(locate(self._content, start), locate(self._content, end))

    def _lines(self, start: int, end: int) -> list[Span]:
        first, last = self._span(start, end)
        pieces = self._content.pieces[piece_at(self._content, start) : piece_at(self._content, end) + 1]
        return [Span(max(left, first), min(right, last)) for _, left, right in pieces]
