"""reStructuredText as Sphinx users write it."""

from collections.abc import Sequence

from reviewer.formats.edit import growth, indented
from reviewer.formats.format import PageFormat
from reviewer.formats.rst.edit import in_csv_cell, margin_under, redrawn, resized_adornments
from reviewer.model import Block, Document, Edit, Language, Source, Span


class Rst(PageFormat):
    markup = "rst"
    suffixes = (".rst",)

    def read(self, source: Source, language: Language) -> Document:
        from reviewer.formats.rst.blocks import read_rst

        return read_rst(source, language)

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
        return placed + redrawn(block, placed) if block.name in ("grid", "simple") else placed

    def margin_under(self, block: Block, markers: str) -> str:
        return margin_under(block, markers)
