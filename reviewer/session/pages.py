"""A checked page as plain values: cheap to send between processes, and shown without reading a file."""

from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import force_setattr

from reviewer.engine.pipeline import Checker, UnitResult
from reviewer.model import (
    LANGUAGES,
    Block,
    Finding,
    Highlight,
    InputError,
    Kind,
    Language,
    Link,
    Pair,
    Unit,
)
from reviewer.project.workspace import Stamps, stamp
from reviewer.text.script import unwrap

Order = tuple[int, str, int, int, str, str]


class RowBlock(Struct, frozen=True, gc=False):
    """The parts of a block that the screen needs."""

    language: Language
    path: str
    line: int
    end_line: int
    kind: Kind
    name: str
    text: str
    editable: bool

    @classmethod
    def of(cls, block: Block) -> "RowBlock":
        path, lines = block.source.path, (block.line, block.end_line)
        return cls(block.language, path, *lines, block.kind, block.name, block.text, block.editable)

    def find_in(self, pair: Pair) -> Block:
        """Return the same block in a pair that was read again, even if its line has changed."""
        blocks = (block for link in pair.links for block in link.side(self.language))
        same = [block for block in blocks if block.text == self.text and block.source.path == self.path]
        found = [block for block in same if block.line == self.line] or same
        if len(found) != 1:
            raise InputError("this text has changed on disk, so nothing was written", self.path, self.line)
        return found[0]


class Row(Struct, frozen=True, gc=False):
    """A link. `folded` is both its sides as `searchable` gives them, to be searched."""

    en: tuple[RowBlock, ...]
    zh: tuple[RowBlock, ...]
    folded: str
    confidence: float = 1.0
    fuzzy: bool = False

    @classmethod
    def of(cls, link: Link) -> "Row":
        return cls(
            tuple(map(RowBlock.of, link.en)),
            tuple(map(RowBlock.of, link.zh)),
            f"{searchable(link.text('en'))}\n{searchable(link.text('zh'))}",
            link.confidence,
            bool(link.message and link.message.fuzzy),
        )

    def side(self, language: Language) -> tuple[RowBlock, ...]:
        return self.en if language == "en" else self.zh

    def text(self, language: Language) -> str:
        return "\n".join(block.text for block in self.side(language))


def searchable(text: str) -> str:
    """Return the text on one line and in lower case."""
    return unwrap(text).lower()


class Item(Struct, frozen=True, gc=False):
    """An entry of the queue. One about a whole project has no unit, and one about an empty file no row."""

    finding: Finding
    unit: Unit | None = None
    row: int | None = None
    folded: str = ""  # the row's
    lines: str = ""  # those of the file that the fix changes
    awaits_fix: bool = False  # its fix was made for older text, and a new one is on its way
    heading: str = ""  # the finding's rule, path and message, to be searched

    def __post_init__(self) -> None:
        found = self.finding
        force_setattr(self, "heading", f"{found.rule} {found.path} {found.message}".lower())

    @property
    def order(self) -> Order:
        """The sort key: by severity, then by place."""
        found = self.finding
        return found.severity.rank, found.path, found.line, found.column, found.rule, found.fingerprint

    @property
    def mark(self) -> Highlight | None:
        """The words that the finding points at, or None if it is about a whole block."""
        for language, place in zip(LANGUAGES, (self.finding.en, self.finding.zh), strict=True):
            if place and place.marked != (0, 0):
                start, end = place.marked
                return Highlight(language, start, max(end, start + 1))
        return None

    def fixed_lines(self) -> str:
        """Return `lines` as they are after the fix."""
        edits = self.finding.fix.edits if self.finding.fix else ()
        lines = self.lines.split("\n")
        for edit in reversed(edits):
            first, last = edit.line - edits[0].line, edit.end_line - edits[0].line
            before, after = lines[first][: edit.column - 1], lines[last][edit.end_column - 1 :]
            lines[first : last + 1] = [before + edit.text + after]
        return "\n".join(lines)


@dataclass
class CheckedPage:
    """`result` holds every finding; `items` only those that are new, where a branch is reviewed."""

    result: UnitResult
    stamps: Stamps
    rows: tuple[Row, ...] = ()
    items: list[Item] = field(default_factory=list)
    revision: int = 0  # how many changes the session had made when this check began

    @property
    def unit(self) -> Unit:
        return self.result.unit


def check_page(checker: Checker, unit: Unit) -> CheckedPage:
    """Return a unit's findings, with the rows to show them on."""
    stamps = stamp(unit.paths)  # before reading, so that a write in between is noticed
    pair, result = checker.inspect(unit)
    if not pair:
        return CheckedPage(result, stamps, items=[Item(finding, unit) for finding in result.new])
    sources = {side.source.path: side.source for side in (pair.en, pair.zh) if side}
    sources |= {block.source.path: block.source for block in (pair.en.blocks if pair.en else ())}
    rows = tuple(map(Row.of, pair.links))
    items = []
    for finding in result.new:
        edits, row = finding.fix.edits if finding.fix else (), finding.link_index
        numbers = range(edits[0].line, edits[-1].end_line + 1) if edits else ()
        lines = "\n".join(sources[finding.path].line_text(number) for number in numbers)
        items.append(Item(finding, unit, row, "" if row is None else rows[row].folded, lines))
    return CheckedPage(result, stamp(sources) | stamps, rows, items)
