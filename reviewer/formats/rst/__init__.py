"""reStructuredText as Sphinx users write it."""

from collections.abc import Sequence

from reviewer.formats.edit import WithheldError, growth, indented, typed_cells
from reviewer.formats.format import PageFormat
from reviewer.formats.rst.edit import (
    blank_row,
    drawn_row,
    in_csv_cell,
    margin_under,
    redrawn,
    resized_adornments,
)
from reviewer.model import Block, Document, Edit, Language, Source, Span

_DRAWN = ("grid", "simple")


class Rst(PageFormat):
    markup = "rst"
    suffixes = (".rst",)

    def read(self, source: Source, language: Language) -> Document:
        from reviewer.formats.rst.blocks import read_rst

        return read_rst(source, language)

    def announces_code(self, text: str) -> bool:
        return text.endswith("::")

    def blank_row(self, like: Block) -> tuple[list[str], list[str]] | None:
        return blank_row(like) if like.name in _DRAWN else None

    def place(self, block: Block, edits: Sequence[Edit], typed: bool) -> list[Edit]:
        try:
            return super().place(block, edits, typed)
        except WithheldError:
            is_drawn = typed and block.name in _DRAWN and block.cells
            if not (is_drawn and (cells := typed_cells(block, edits[0].text))):
                raise
            return drawn_row(block, cells)

    def place_in_text(self, block: Block, edits: Sequence[Edit]) -> list[Edit]:
        placed = super().place_in_text(block, edits)
        if block.adornments:
            placed += resized_adornments(block, sum(growth(block.text, edit) for edit in edits))
        return placed

    def place_in_row(self, block: Block, by_cell: dict[Span, list[Edit]], typed: bool) -> list[Edit]:
        if block.name == "csv":
            return [edit for cell, its in by_cell.items() for edit in in_csv_cell(block, cell, its, typed)]
        edits = (edit for its in by_cell.values() for edit in its)
        placed = [indented(block, edit, self.margin(block, edit.start)) for edit in edits]
        return placed + redrawn(block, placed) if block.name in _DRAWN else placed

    def margin_under(self, block: Block, markers: str) -> str:
        return margin_under(block, markers)
