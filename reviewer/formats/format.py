"""What a format must provide. Each one imports its reader only when a file needs it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from reviewer.formats.edit import WithheldError, edits_by_cell, indented, split_edit
from reviewer.model import Block, Document, Edit, Kind, Language, Markup, Source, Span
from reviewer.model.blocks import VERBATIM_KINDS, Setting
from reviewer.model.site import Renderer

_ONE_LINE = (Kind.HEADING, Kind.TERM, Kind.ENTRY, Kind.TARGET, Kind.DIRECTIVE)


class Outline(NamedTuple):
    """What an edit to a file's words must leave as it was."""

    shapes: list[tuple[object, ...]]
    flaws: int

    def keeps(self, before: "Outline") -> bool:
        return self.shapes == before.shapes and self.flaws <= before.flaws


class Format(ABC):
    suffixes: tuple[str, ...]
    has_front_matter = False

    def encoding(self, path: str, data: bytes) -> str:
        """Return the name of the encoding that a file's bytes are in."""
        return "UTF-8"

    def renderer(self, source: Source) -> Renderer | None:
        """Return what renders a file's Markdown, if that is known."""
        return source.site.renderer

    def front_matter(self, source: Source) -> list[Setting]:
        """Return each single value of a file's front matter, in order."""
        return []

    @abstractmethod
    def markup_of(self, block: Block) -> Markup:
        """Return the inline markup that a block is written in."""

    @abstractmethod
    def outline(self, source: Source) -> Outline:
        """Return a file's structure. Raises `InputError` if it cannot be parsed."""

    @abstractmethod
    def place(self, block: Block, edits: Sequence[Edit], typed: bool) -> list[Edit]:
        """Return the edits to the file that make `edits` to a block's text, or raise `WithheldError`.

        `typed` means one edit that gives the block a whole new text, with its own wrapping.
        """


class PageFormat(Format):
    """A format with one language to a file, whose blocks must be aligned with those of another file."""

    markup: Markup

    @abstractmethod
    def read(self, source: Source, language: Language) -> Document: ...

    def markup_of(self, block: Block) -> Markup:
        return self.markup

    def body_lines(self, page: Document) -> range:
        """Return the lines, from 0, between which blocks may be added."""
        return range(len(page.source.line_starts) - 1 - (page.source.text[-1:] in ("\n", "")))

    def announces_code(self, text: str) -> bool:
        """Return whether the end of a paragraph makes code of the indented lines after it."""
        return False

    def blank_row(self, like: Block) -> tuple[list[str], list[str]] | None:
        """Return the lines of a further row for a table that is drawn, and those that part two rows."""
        return None

    def outline(self, source: Source) -> Outline:
        page = self.read(source, "en")
        shapes: list[tuple[object, ...]] = [
            (block.kind, block.name, block.level, block.depth, len(block.cells)) for block in page.blocks
        ]
        return Outline(shapes, len(page.flaws))

    def place(self, block: Block, edits: Sequence[Edit], typed: bool) -> list[Edit]:
        if block.kind is Kind.ROW:
            return self.place_in_row(block, edits_by_cell(block, edits, typed), typed)
        if typed and block.kind not in VERBATIM_KINDS:
            # White space at the end of a line is not the block's, and at its start it would nest the line.
            lines = [line.strip(" \t") for line in edits[0].text.strip("\n").split("\n")]
            kept = {line.strip(" \t"): line for line in block.text.split("\n")}
            edits = [edits[0]._replace(text="\n".join(kept.get(line, line) for line in lines))]
        small = [part for edit in edits for part in split_edit(block.text, edit, keep_wrapping=not typed)]
        if not block.pieces:
            raise WithheldError("this block has no text to edit")
        if block.kind in _ONE_LINE and any("\n" in edit.text for edit in small):
            raise WithheldError(f"a {block.kind} must stay on one line")
        return self.place_in_text(block, small)

    def place_in_text(self, block: Block, edits: Sequence[Edit]) -> list[Edit]:
        """Return the file's edits for a block that is no row, with its margin before each new line."""
        return [indented(block, edit, self.margin(block, edit.start)) for edit in edits]

    @abstractmethod
    def place_in_row(self, block: Block, by_cell: dict[Span, list[Edit]], typed: bool) -> list[Edit]:
        """Return the file's edits for a table's row, escaped as the table's style requires."""

    def margin(self, block: Block, index: int) -> str:
        """Return what stands before the later lines of a block or cell, or would if it had any."""
        first = max((cell.start for cell in block.cells if cell.start <= index), default=0)
        second = 0 if block.cells or block.kind is Kind.CODE else block.text.find("\n") + 1
        file, start = block.source.text, block.locate(second or first, second or first).start
        before = file[file.rfind("\n", 0, start) + 1 : start]
        return before if second or not before.strip() else self.margin_under(block, before)

    @abstractmethod
    def margin_under(self, block: Block, markers: str) -> str:
        """Return the margin of a second line, given the list or quote markers before the first."""
