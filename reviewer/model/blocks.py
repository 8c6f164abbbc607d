"""What a reader makes of a file: blocks, each cut into runs."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import StrEnum
from operator import itemgetter
from typing import Literal

from msgspec import Struct

from glossary.scripts import Script
from reviewer.model.site import Renderer
from reviewer.model.source import TRADITIONAL_LOCALES, Edit, Language, Piece, Source, Span
from reviewer.model.wording import Text

Markup = Literal["rst", "markdown", "plain", "message"]
AnchorKind = Literal["explicit", "slug", "label", "html"]

OPAQUE = "\ufffc"
"""Stands in `Block.prose` for each character of a run that is not prose."""
MARKUP = "\x00"
"""Stands in `Block.prose` for each character of no run: delimiters, role names, tags, cell separators."""


class Kind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"  # the first paragraph of a list item
    TERM = "term"  # of a definition list
    FIELD = "field"  # the first paragraph of a field's body; `name` is the field's
    ROW = "row"  # `name` is the table's style: csv, list, grid, simple, pipe or html
    CODE = "code"  # `name` is the language, where the page gives one
    MATH = "math"
    IMAGE = "image"
    ENTRY = "entry"  # one line of a toctree
    DIRECTIVE = "directive"  # `name` and its argument; its body follows as blocks one level deeper
    TARGET = "target"  # a label or a link definition


PROSE_KINDS = frozenset({Kind.HEADING, Kind.PARAGRAPH, Kind.ITEM, Kind.TERM, Kind.FIELD, Kind.ROW})
"""Blocks whose text is sentences or labels."""
VERBATIM_KINDS = (Kind.CODE, Kind.MATH)
"""Blocks that hold no prose, and whose lines and spaces count."""


class RunKind(StrEnum):
    PROSE = "prose"
    LITERAL = "literal"
    REFERENCE = "reference"
    URL = "url"
    MATH = "math"
    PLACEHOLDER = "placeholder"


class Run(Struct, frozen=True, gc=False):
    """A stretch of a block's text without its delimiters.

    `role` is the rST role, or `emphasis`, `strong`, `link`, `image`, `substitution` or `footnote`. A labelled
    reference is two runs of one role: the label, which is prose, and the target.
    """

    kind: RunKind
    start: int
    end: int
    role: str = ""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Flaw(Struct, frozen=True, gc=False):
    """Markup that does not render as it was meant. `repair` is empty unless it is certain."""

    kind: Literal["inline", "literal-block", "heading", "table", "unclosed", "duplicate"]
    span: Span
    message: Text
    repair: tuple[Edit, ...] = ()
    sound_in: tuple[Renderer, ...] = ()  # the renderers that show it as it was meant
    if_closed: str = ""  # it is a flaw only if the counterpart has this among its `closers`


class HeadingId(Struct, frozen=True, gc=False):
    """The id that a writer gave a heading. Both places count in the block's text."""

    name: str
    span: Span  # of the name, without its "#"
    markup: Span  # of all of `{#name}` or `{/* #name */}`


class Anchor(Struct, frozen=True, gc=False):
    """A name that a link's fragment can lead to."""

    name: str
    kind: AnchorKind
    offset: int  # in the file
    heading: "Block | None" = None


class Setting(Struct, frozen=True, gc=False):
    """A value in a page's front matter. Both places count in the file, and leave out quotes."""

    path: tuple[str | int, ...]  # the keys, and the positions in lists, that lead to it
    value: str
    key_span: Span  # of the innermost key
    value_span: Span


class Inline(Struct, frozen=True, gc=False):
    """A text's runs in order, the text with all but its prose masked, and its broken markup.

    Broken markup still yields the runs that its writer meant, so that no other rule reports it again.
    """

    runs: tuple[Run, ...]
    prose: str
    flaws: tuple[Flaw, ...] = ()


_MOST_HEADER_ROWS = 3


class Block(Struct, frozen=True, eq=False, gc=False):
    """What is aligned. `runs`, `flaws` and `cells` count in `text`; `span` and `adornments` in the file."""

    kind: Kind
    language: Language
    source: Source
    span: Span
    text: str  # as written, without indentation and list or heading markers
    pieces: Sequence[Piece]
    runs: tuple[Run, ...]
    prose: str  # as long as `text`, so a match in it is a position
    flaws: tuple[Flaw, ...] = ()
    name: str = ""
    level: int = 0  # of a heading, from 1; of a row, its number in the table, from 1
    depth: int = 0  # how many lists, quotes and directives enclose it
    cells: tuple[Span, ...] = ()
    adornments: tuple[Span, ...] = ()  # a heading's overline and underline
    editable: bool = True  # false for a msgid and for Python source
    explicit_id: HeadingId | None = None

    @property
    def line(self) -> int:
        return self.source.line_at(self.span.start)

    @property
    def end_line(self) -> int:
        return self.source.line_at(max(self.span.start, self.span.end - 1))

    @property
    def row_number(self) -> str:
        """A row's first cell if it only counts the rows, or nothing. Any row before it shifts it."""
        if not self.cells:
            return ""
        first = self.text[slice(*self.cells[0])].strip()
        numbers = map(str, range(max(self.level - _MOST_HEADER_ROWS, 1), self.level))
        return first if first.lstrip("0") in numbers else ""

    def text_of(self, run: Run) -> str:
        return self.text[run.start : run.end]

    def locate(self, start: int, end: int) -> Span:
        """Return where `text[start:end]` stands in the file."""
        if not self.pieces:
            return self.span
        index, first, last = self.pieces[self._piece_at(start)]
        opens = last if start >= len(self.text) else min(first + start - index, last)
        if end <= start:
            return Span(opens, opens)
        number = self._piece_at(end - 1)
        index, first, last = self.pieces[number]
        piece_end = self.pieces[number + 1][0] if number + 1 < len(self.pieces) else len(self.text)
        closes = last if end >= piece_end else min(first + end - index, last)
        # A wrapped cell of a grid table ends on a later line than its right-hand neighbour starts.
        return Span(opens, max(opens, closes))

    def _piece_at(self, index: int) -> int:
        return max(bisect_right(self.pieces, index, key=itemgetter(0)) - 1, 0)


class Document(Struct, frozen=True, eq=False):
    """One language's side of a pair. `flaws` and `comments` count in the file."""

    source: Source
    language: Language
    markup: Markup
    blocks: tuple[Block, ...]
    flaws: tuple[Flaw, ...] = ()
    comments: tuple[Span, ...] = ()
    closers: frozenset[str] = frozenset()  # the shortcodes and tags that it closes somewhere
    locale: str = ""  # of a Chinese document: zh-CN, zh-Hans, or one of `TRADITIONAL_LOCALES`

    @property
    def script(self) -> Script:
        return "traditional" if self.locale in TRADITIONAL_LOCALES else "simplified"
