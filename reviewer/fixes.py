"""From a rule's edits to a file's new bytes. What is particular to a format is the format's part."""

import difflib
import os
import re
from bisect import bisect_left, insort
from codecs import BOM_UTF8
from collections.abc import Callable, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import accumulate, pairwise
from urllib.parse import unquote

from reviewer.formats import format_of, read_page, unsupported_suffix
from reviewer.formats.edit import WithheldError, text_digest, trim_edit
from reviewer.formats.format import PageFormat
from reviewer.model import Block, Edit, Fix, InputError, Kind, Replacement, RunKind, Source

_NAMING_ROLES = ("link", "term", "ref", "any")

_Position = tuple[int, int]
_MOST_TRIALS = 40  # each one parses the whole file

_SPECIAL = re.compile(rb'["\\\x00-\x1f\x7f]')


def place_fix(source: Source, block: Block | None, edits: Sequence[Edit], safe: bool) -> Fix | None:
    """`edits` count in the block's text, or in the file where there is no block. None withholds the fix."""
    if not edits:
        return None
    try:
        fix = _fix(source, block, edits, safe)
    except WithheldError:
        return None
    is_page = isinstance(format_of(source.path), PageFormat)
    return None if block and is_page and breaks_a_link(block, edits) else fix


def place_text(block: Block, text: str) -> Fix | None:
    """Gives a block the text that a person typed. None if it has that; `WithheldError` says why it cannot."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _fix(block.source, block, [Edit(0, len(block.text), text)], safe=False)


def _fix(source: Source, block: Block | None, edits: Sequence[Edit], safe: bool) -> Fix | None:
    file_format = format_of(source.path)
    if not (
        block.editable
        if block
        else isinstance(file_format, PageFormat) and not unsupported_suffix(source.path)
    ):
        raise WithheldError("this text is a copy of the source, and is edited there")
    edits = sorted(edits, key=_extent)
    if block is None:
        placed = [part for edit in edits for part in trim_edit(source.text, edit)]
    else:
        typed = len(edits) == 1 and _extent(edits[0]) == (0, len(block.text))
        placed = file_format.place(block, edits, typed)
    placed.sort(key=_extent)
    if any(left.end > right.start for left, right in pairwise(placed)):
        raise WithheldError("the edits overlap")
    try:
        "".join(edit.text for edit in placed).encode(source.encoding)
    except UnicodeEncodeError as error:
        raise WithheldError(f"{source.encoding} cannot hold {error.object[error.start]!r}") from error
    replacements = tuple(
        Replacement(*source.position(start), *source.position(end), text) for start, end, text in placed
    )
    return Fix(replacements, safe, text_digest(source.text), reshapes=block is None) if placed else None


def _extent(edit: Edit) -> tuple[int, int]:
    return edit.start, edit.end


def breaks_a_link(block: Block, edits: Sequence[Edit]) -> bool:
    """Whether the edits rename a title that its own page refers to. Capitals are no part of such a name."""
    if block.kind not in (Kind.HEADING, Kind.TERM) or "{#" in block.text:
        return False
    if all(block.text[edit.start : edit.end].lower() == edit.text.lower() for edit in edits):
        return False
    title = _letters("".join(block.text_of(run) for run in block.runs if run.kind is not RunKind.URL))
    return title in _names_referred_to(block.source)


def _letters(name: str) -> str:
    """What a title shares with its anchor, however a site makes the one from the other."""
    return "".join(filter(str.isalpha, name.casefold()))


@lru_cache(maxsize=2)
def _names_referred_to(source: Source) -> frozenset[str]:
    names = []
    for block in read_page(source, "en").blocks:
        for run in block.runs:
            target = block.text_of(run)
            if run.kind is RunKind.URL:
                names.append(unquote(target.partition("#")[2]))
            elif run.kind is RunKind.REFERENCE and run.role in _NAMING_ROLES:
                names += [
                    target,
                    target.partition(":")[2],
                ]  # Sphinx may put the page before a section's title
    return frozenset(filter(None, map(_letters, names)))


def choose(source: Source, fixes: Sequence[Fix], edited: Callable[[Sequence[Fix]], Source]) -> list[Fix]:
    """Those that neither overlap nor harm the file's structure. `edited` gives the file with some of them.

    Mending a page's structure changes how the rest is read, so while there is that to do, the others wait.
    """
    outline = format_of(source.path).outline
    before = outline(source)
    trials = 0

    def sound(taken: list[Fix], offered: list[Fix]) -> list[Fix]:
        nonlocal trials
        trials += 1
        if not offered or trials > _MOST_TRIALS:
            return taken
        try:
            after = outline(edited(taken + offered))
            if offered[0].reshapes or after.keeps(before):
                return taken + offered
        except InputError:
            pass  # it would no longer be readable
        half = len(offered) // 2
        return sound(sound(taken, offered[:half]), offered[half:]) if half else taken

    mending = sound([], _apart([fix for fix in fixes if fix.reshapes]))
    return mending or sound([], _apart([fix for fix in fixes if not fix.reshapes]))


def _apart(fixes: list[Fix]) -> list[Fix]:
    """Edits that touch count as overlapping: each was made for what stood beside it."""
    claimed: list[tuple[_Position, _Position]] = []

    def is_free(start: _Position, end: _Position) -> bool:
        at = bisect_left(claimed, (start, start))
        return all(last < start or end < first for first, last in claimed[max(at - 1, 0) : at + 1])

    kept = []
    for fix in fixes:
        spans = [((edit.line, edit.column), (edit.end_line, edit.end_column)) for edit in fix.edits]
        if all(is_free(*span) for span in spans):
            kept.append(fix)
            for span in spans:
                insort(claimed, span)
    return kept


def splice(data: bytes, source: Source, fixes: Sequence[Fix]) -> bytes:
    """`source` is `data` decoded. No byte outside the edits is encoded again, so none can change."""
    lines = data.removeprefix(BOM_UTF8).splitlines(keepends=True)
    starts = list(accumulate(map(len, lines), initial=len(BOM_UTF8) * data.startswith(BOM_UTF8)))

    def offset(line: int, column: int) -> int:
        return starts[line - 1] + len(source.line_text(line)[: column - 1].encode(source.encoding))

    def line_end(line: int) -> str:
        ends = (text[len(text.rstrip(b"\r\n")) :] for text in reversed(lines[max(line - 2, 0) : line]))
        return next(filter(None, ends), b"\n").decode()

    parts, at = [], 0
    for edit in sorted((edit for fix in fixes for edit in fix.edits), key=lambda e: (e.line, e.column)):
        text = edit.text.replace("\n", line_end(edit.line))
        parts += [data[at : offset(edit.line, edit.column)], text.encode(source.encoding)]
        at = offset(edit.end_line, edit.end_column)
    return b"".join([*parts, data[at:]])


def unified_diff(path: str, old: bytes, new: bytes) -> bytes:
    """With no `diff --git` line, so that git counts `path` from the working directory."""
    sides = BytesIO(old).readlines(), BytesIO(new).readlines()
    lines = difflib.diff_bytes(difflib.unified_diff, *sides, _name(f"a/{path}"), _name(f"b/{path}"))
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines
    )


def _name(path: str) -> bytes:
    name = os.fsencode(path)
    if _SPECIAL.search(name):
        return b'"%s"' % _SPECIAL.sub(lambda found: b"\\%03o" % ord(found[0]), name)
    return name + b"\t" * (b" " in name)
