"""Markdown as documentation sites write it: CommonMark, GFM tables, HTML, and what each generator adds."""

import re
from collections.abc import Sequence

from reviewer.conventions import MDX_IMPORT, RENDERER_SIGNS
from reviewer.formats.edit import indented, line_indent, typed_cells
from reviewer.formats.format import PageFormat
from reviewer.formats.markdown.edit import (
    escaped_in_cell,
    margin_under,
    padded_row,
    refuse_yaml_syntax,
    typed_field,
)
from reviewer.model import Block, Document, Edit, Kind, Language, Source, Span
from reviewer.model.blocks import Setting
from reviewer.model.site import Renderer


def is_mdx(source: Source) -> bool:
    """Return whether the page itself shows that it is MDX."""
    return source.path.lower().endswith(".mdx") or (
        "import " in source.text and bool(re.search(MDX_IMPORT, source.text))
    )


class Markdown(PageFormat):
    markup = "markdown"
    has_front_matter = True
    suffixes = (".md", ".markdown", ".mdx")

    def read(self, source: Source, language: Language) -> Document:
        from reviewer.formats.markdown.blocks import read_markdown

        return read_markdown(source, language)

    def renderer(self, source: Source) -> Renderer | None:
        if known := source.site.renderer or ("mdx" if is_mdx(source) else None):
            return known
        return next((name for name, sign in RENDERER_SIGNS.items() if re.search(sign, source.text)), None)

    def front_matter(self, source: Source) -> list[Setting]:
        from reviewer.formats.markdown.front_matter import settings_of

        return settings_of(source)

    def body_lines(self, page: Document) -> range:
        from reviewer.formats.markdown.front_matter import front_matter_end

        end, lines = front_matter_end(page.source.text), super().body_lines(page)
        return lines[page.source.line_at(end) :] if end else lines

    def place(self, block: Block, edits: Sequence[Edit], typed: bool) -> list[Edit]:
        placed = None
        if typed and block.kind is Kind.FIELD:
            placed = typed_field(block, edits[0].text)
        elif typed and block.kind is Kind.ROW and block.name == "pipe":
            cells = typed_cells(block, edits[0].text)
            placed = padded_row(block, cells) if cells else None
        return super().place(block, edits, typed) if placed is None else placed

    def place_in_text(self, block: Block, edits: Sequence[Edit]) -> list[Edit]:
        if block.kind is Kind.FIELD:
            refuse_yaml_syntax(block, edits)
        return super().place_in_text(block, edits)

    def place_in_row(self, block: Block, by_cell: dict[Span, list[Edit]], typed: bool) -> list[Edit]:
        edits = (escaped_in_cell(block, edit, typed) for its in by_cell.values() for edit in its)
        return [indented(block, edit, line_indent(block)) for edit in edits]

    def margin_under(self, block: Block, markers: str) -> str:
        return margin_under(markers)
