"""gettext catalogues, which hold both languages and come aligned."""

import codecs
import re
from collections.abc import Sequence

from reviewer.formats.edit import split_edit
from reviewer.formats.format import Format, Outline
from reviewer.formats.po.edit import in_catalogue
from reviewer.model import Block, Edit, InputError, Markup, Pair, Source

_CHARSET = re.compile(rb'(?:"|\\n)Content-Type:[^\n]*?charset=\s*([\w.:-]+)', re.IGNORECASE)


class Catalogue(Format):
    suffixes = (".po",)

    def encoding(self, path: str, data: bytes) -> str:
        declared = _CHARSET.search(data)
        if not declared or declared[1] == b"CHARSET":  # what xgettext leaves in a template
            return "UTF-8"
        name = declared[1].decode()
        try:
            "".encode(codecs.lookup(name).name)  # also refuses a codec that is no text encoding
        except (LookupError, UnicodeError) as error:
            line = data.count(b"\n", 0, declared.start()) + 1
            raise InputError(f"the header names an unknown charset, {name}", path, line) from error
        return name

    def read(self, source: Source) -> Pair:
        from reviewer.formats.po.catalogue import read_catalogue

        return read_catalogue(source)

    def markup_of(self, block: Block) -> Markup:
        """Return an entry's markup. The entries of one catalogue can come from pages of different formats."""
        return "rst" if block.name == "rst" else "markdown" if block.name == "markdown" else "plain"

    def outline(self, source: Source) -> Outline:
        from reviewer.formats.po.entries import read_entries

        entries = read_entries(source).entries
        shapes: list[tuple[object, ...]] = [
            (entry.message.context, entry.msgid, entry.msgid_plural, len(entry.msgstrs)) for entry in entries
        ]
        # msgfmt refuses a translation that does not start and end with a line break just as its msgid does.
        flaws = sum(
            (msgstr[0] == "\n", msgstr[-1] == "\n") != (entry.msgid[:1] == "\n", entry.msgid[-1:] == "\n")
            for entry in entries
            for msgstr in entry.msgstrs
            if msgstr
        )
        return Outline(shapes, flaws)

    def place(self, block: Block, edits: Sequence[Edit], typed: bool) -> list[Edit]:
        small = (part for edit in edits for part in split_edit(block.text, edit, keep_wrapping=False))
        return [in_catalogue(block, edit) for edit in small]
