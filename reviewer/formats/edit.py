"""What every format needs to turn an edit of a block's text into an edit of its file."""

import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate

from glossary.folding import shared_start
from reviewer.formats.builder import CELL_SEPARATOR
from reviewer.model import Block, Edit, InputError, Span
from reviewer.text.diff import unmatched
from reviewer.text.script import display_width

_TOKEN = re.compile(r"[A-Za-z0-9]+|\s+|.")

_ONE_BREAK = re.compile(r"[^\n]*(?:\n[ \t]*+(?![-*+|] |\.\. )[^\n]+)*\n?")


class WithheldError(InputError):
    """The edit cannot be made without harm to the file. The message says why."""


@lru_cache(maxsize=4)
def text_digest(text: str) -> str:
    return blake2b(text.encode("utf-8", "surrogatepass"), digest_size=8).hexdigest()


def trim_edit(text: str, edit: Edit) -> list[Edit]:
    """Return the edit without what it leaves alone at either end; nothing, if that is all."""
    old, new = text[edit.start : edit.end], edit.text
    if old == new:
        return []
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    return [Edit(edit.start + head, edit.end - tail, new[head : len(new) - tail])]


def split_edit(text: str, edit: Edit, keep_wrapping: bool) -> list[Edit]:
    """Return one small edit for each changed word. `keep_wrapping` lets a line break stay for a space."""
    old, new = _TOKEN.findall(text, edit.start, edit.end), _TOKEN.findall(edit.text)
    if len(old) < 2 or not new:
        return _within_word(text, edit)
    compared = old
    if keep_wrapping and "\n" not in edit.text:
        compared = [" " if "\n" in token else token for token in old]
    starts = list(accumulate(map(len, old), initial=edit.start))
    return [
        part
        for first, last, start, end in unmatched(compared, new)
        for part in _within_word(text, Edit(starts[first], starts[last], "".join(new[start:end])))
    ]


def _within_word(text: str, edit: Edit) -> list[Edit]:
    old = text[edit.start : edit.end]
    if len(old) != len(edit.text) or old.lower() != edit.text.lower():
        return trim_edit(text, edit)
    return [Edit(at, at + 1, new) for at, new in enumerate(edit.text, edit.start) if text[at] != new]


def growth(text: str, edit: Edit) -> int:
    return display_width(edit.text) - display_width(text[edit.start : edit.end])


def extent(block: Block, edit: Edit) -> Span:
    """Return an edit's place in the file. A line break takes the next line's indentation with it."""
    start, end = block.locate(edit.start, edit.end)
    if edit.end > edit.start and block.text[edit.end - 1] == "\n":
        end = block.locate(edit.end, edit.end).start
    return Span(start, end)


def indented(block: Block, edit: Edit, margin: str) -> Edit:
    """Return the edit as it counts in the file, with `margin` before each new line."""
    text = edit.text
    if "\n" in text:
        first, *middle, last = text.split("\n")
        text = "\n".join([first, *((margin + line).rstrip() for line in middle), margin + last])
    return Edit(*extent(block, edit), text)


def edits_by_cell(block: Block, edits: Sequence[Edit], typed: bool) -> dict[Span, list[Edit]]:
    """Return a row's edits, cut down and sorted into its cells. None may leave its cell."""
    by_cell: dict[Span, list[Edit]] = {}
    for whole in _cell_by_cell(block, edits[0]) if typed else edits:
        for edit in split_edit(block.text, whole, not typed):
            by_cell.setdefault(_cell_of(block, edit), []).append(edit)
    for edit in (edit for its in by_cell.values() for edit in its):
        written = block.source.text[slice(*extent(block, edit))]
        breaks = "\n" in edit.text or "\n" in block.text[edit.start : edit.end]
        if (breaks and block.name in ("grid", "simple", "pipe")) or not _ONE_BREAK.fullmatch(written):
            raise WithheldError("the lines of this cell cannot be joined or parted")
    return by_cell


def _cell_by_cell(block: Block, edit: Edit) -> list[Edit]:
    """Return an edit for each cell, or for each of its lines, which may be the items of a list."""
    texts = typed_cells(block, edit.text)
    if texts is None:
        return trim_edit(block.text, edit)
    edits = []
    for cell, text in zip(block.cells, texts, strict=True):
        old, new = block.text[slice(*cell)].split("\n"), text.split("\n")
        if len(old) != len(new):
            old, new = ["\n".join(old)], [text]
        starts = accumulate((len(line) + 1 for line in old), initial=cell.start)
        edits += [Edit(at, at + len(was), line) for at, was, line in zip(starts, old, new, strict=False)]
    return edits


def typed_cells(block: Block, text: str) -> list[str] | None:
    """Return the cells of a row's new text, or None if they cannot be told apart."""
    if block.text.count(CELL_SEPARATOR) >= len(block.cells):
        return None
    # An editor takes the space off the end of a row whose last cell is empty.
    for texts in (text.split(CELL_SEPARATOR), re.split(r"(?<!\S)\|(?!\S)", text)):
        if len(texts) == len(block.cells):
            return [cell.strip(" \n") for cell in texts]
    return None


def _cell_of(block: Block, edit: Edit) -> Span:
    cell = next((cell for cell in block.cells if cell.start <= edit.start and edit.end <= cell.end), None)
    if cell is None:
        raise WithheldError(f'the row must keep its cells, with "{CELL_SEPARATOR}" between them')
    if cell.start == cell.end and all(index != cell.start for index, _, _ in block.pieces):
        raise WithheldError("an empty cell of this table is filled in an editor")
    return cell


def line_indent(block: Block) -> str:
    line = block.source.line_text(block.line)
    return line[: len(line) - len(line.lstrip(" \t>"))]
