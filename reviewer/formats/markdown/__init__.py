"""Markdown as documentation sites write it: CommonMark, GFM tables, HTML, MyST and MkDocs."""

from collections.abc import Sequence

from reviewer.formats.edit import indented, line_indent
from reviewer.formats.format import PageFormat
from reviewer.formats.markdown.edit import escaped_in_cell, margin_under, refuse_yaml_syntax
from reviewer.model import Block, Document, Edit, Kind, Language, Source, Span


class Markdown(PageFormat):
    markup = "markdown"
    suffixes = (".md", ".markdown", ".mdx")

    def read(self, source: Source, language: Language) -> Document:
        from reviewer.formats.markdown.blocks import read_markdown

        return read_markdown(source, language)

    def place_in_text(self, block: Block, edits: Sequence[Edit]) -> list[Edit]:
        if block.kind is Kind.FIELD:
            refuse_yaml_syntax(block, edits)
        return super().place_in_text(block, edits)

    def place_in_row(self, block: Block, by_cell: dict[Span, list[Edit]], typed: bool) -> list[Edit]:
        edits = (escaped_in_cell(block, edit, typed) for its in by_cell.values() for edit in its)
        return [indented(block, edit, line_indent(block)) for edit in edits]

    def margin_under(self, block: Block, markers: str) -> str:
        return margin_under(markers)
