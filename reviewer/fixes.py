"""From a rule's edits to a file's new bytes. What is particular to a format is the format's part."""

import difflib
import os
import re
import unicodedata
from bisect import bisect_left, insort
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import accumulate, pairwise
from typing import NamedTuple
from urllib.parse import unquote

from reviewer.formats import format_of, read_page, unsupported_suffix
from reviewer.formats.edit import WithheldError, text_digest, trim_edit
from reviewer.formats.format import PageFormat
from reviewer.model import Block, Edit, Fix, InputError, Kind, Replacement, RunKind, Source
from reviewer.model.source import with_edits, with_line_feeds

_NAMING_ROLES = ("link", "term", "ref", "any")

_Position = tuple[int, int]
_MOST_TRIALS = 40  # each one parses the whole file

_SPECIAL = re.compile(rb'["\\\x00-\x1f\x7f]')


def place_fix(source: Source, block: Block | None, edits: Sequence[Edit], safe: bool) -> Fix | None:
    """Return the fix that makes the edits, or None if it is withheld.

    `edits` count in the block's text, or in the file where there is no block. A fix that changes a heading's
    anchor is never safe, since other sites may link to it.
    """
    if not edits:
        return None
    if block and ((changes_id := _changes_id(block, edits)) or _has_anchor(block)):
        if breaks_a_link(block, edits, _names_referred_to(source)):
            return None
        if safe and not changes_id:
            safe = _anchors(block, block.text) == _anchors(block, edited_text(block, edits))
    try:
        return _fix(source, block, edits, safe)
    except WithheldError:
        return None


def place_text(block: Block, text: str) -> Fix | None:
    """Return the fix that gives a block a typed text, or None if it has that. Raises `WithheldError`."""
    text = with_line_feeds(text)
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
    return file_fix(source, placed, safe, reshapes=block is None)


def file_fix(source: Source, edits: Sequence[Edit], safe: bool = False, reshapes: bool = False) -> Fix | None:
    """Return the fix for edits that count in the file, or None for no edits. Raises `WithheldError`."""
    placed = sorted(edits, key=_extent)
    if any(left.end > right.start for left, right in pairwise(placed)):
        raise WithheldError("the edits overlap")
    try:
        "".join(edit.text for edit in placed).encode(source.encoding)
    except UnicodeEncodeError as error:
        raise WithheldError(f"{source.encoding} cannot hold {error.object[error.start]!r}") from error
    replacements = tuple(
        Replacement(*source.position(start), *source.position(end), text) for start, end, text in placed
    )
    return Fix(replacements, safe, text_digest(source.text), reshapes) if placed else None


def _extent(edit: Edit) -> tuple[int, int]:
    return edit.start, edit.end


class LinkedNames(NamedTuple):
    """The letters of the names that links use. Only an address's fragment can depend on capitals."""

    folded: frozenset[str]
    with_capitals: frozenset[str]

    @classmethod
    def of(cls, fragments: Iterable[str], targets: Iterable[str]) -> "LinkedNames":
        # Sphinx puts "term-" before a glossary's anchor, and may put the page before a section's title.
        exact = {
            _letters(name) for each in map(unquote, fragments) for name in (each, each.removeprefix("term-"))
        }
        others = {_letters(name) for each in targets for name in (each, each.partition(":")[2])}
        folded = frozenset(name.casefold() for name in exact | others if name)
        return cls(folded, frozenset(name for name in exact if name != name.lower()))


def may_break_a_link(block: Block, edits: Sequence[Edit]) -> bool:
    """Return whether some link could depend on what the edits change."""
    if _changes_id(block, edits):
        return True
    return _has_anchor(block) and (_renames(block, edits) or _title(block) != _title(block).lower())


def breaks_a_link(block: Block, edits: Sequence[Edit], names: LinkedNames) -> bool:
    """Return whether the edits rename a heading or a term that one of the `names` stands for."""
    if block.explicit_id and _changes_id(block, edits):
        return _letters(block.explicit_id.name).casefold() in names.folded
    title = _title(block)
    if _renames(block, edits):
        return title.casefold() in names.folded
    return title in names.with_capitals and _letters(edited_text(block, edits)) != _letters(block.text)


def _changes_id(block: Block, edits: Sequence[Edit]) -> bool:
    own = block.explicit_id
    return bool(own and any(edit.start < own.span.end and own.span.start < edit.end for edit in edits))


def _has_anchor(block: Block) -> bool:
    """Return whether a site makes an anchor of the block's words."""
    is_title = block.kind in (Kind.HEADING, Kind.TERM) and "{#" not in block.text
    return is_title and isinstance(format_of(block.source.path), PageFormat)


def _anchors(block: Block, title: str) -> tuple[str, ...]:
    """Return the anchors that a site may make of a title. rST keeps only the ASCII characters."""
    if format_of(block.source.path).markup_of(block) == "rst":
        return _slugs(unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode())[1:]
    return _slugs(title)


def _renames(block: Block, edits: Sequence[Edit]) -> bool:
    """Return whether the edits change more of a title than its capitals and the width of its marks."""
    return _slugs(block.text) != _slugs(edited_text(block, edits))


def _slugs(title: str) -> tuple[str, str]:
    """Return a title's anchor in both common styles: with punctuation dropped, and with hyphens for it."""
    title = "".join(filter(str.isprintable, title.lower()))
    hyphened = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", title)).strip("-")
    return re.sub(r"[^\w -]", "", title.strip()), hyphened


def edited_text(block: Block, edits: Sequence[Edit]) -> str:
    """Return a block's text with the edits made."""
    return with_edits(block.text, sorted(edits))


def _title(block: Block) -> str:
    return _letters("".join(block.text_of(run) for run in block.runs if run.kind is not RunKind.URL))


def _letters(name: str) -> str:
    """Return what a title shares with its anchor, however a site makes the one from the other."""
    return "".join(filter(str.isalpha, name))


@lru_cache(maxsize=2)
def _names_referred_to(source: Source) -> LinkedNames:
    fragments, targets = [], []
    for block in read_page(source, "en").blocks:
        for run in block.runs:
            if run.kind is RunKind.URL:
                fragments.append(block.text_of(run).partition("#")[2])
            elif run.kind is RunKind.REFERENCE and run.role in _NAMING_ROLES:
                targets.append(block.text_of(run))
    return LinkedNames.of(fragments, targets)


def choose(source: Source, fixes: Sequence[Fix], edited: Callable[[Sequence[Fix]], Source]) -> list[Fix]:
    """Return the fixes that neither overlap nor harm the structure. `edited` gives the file with some made.

    Fixing a page's structure changes how the rest is read, so while there is that to do, the others wait.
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

    fixing = sound([], apart([fix for fix in fixes if fix.reshapes]))
    return fixing or sound([], apart([fix for fix in fixes if not fix.reshapes]))


def apart(fixes: list[Fix]) -> list[Fix]:
    """Return the fixes that neither overlap nor touch an earlier one, which changes what stands beside it."""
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
    """Return `data`, of which `source` is the text, with the fixes made. No other byte is encoded again."""
    lines = data.removeprefix(BOM_UTF8).splitlines(keepends=True)
    starts = list(accumulate(map(len, lines), initial=len(BOM_UTF8) * data.startswith(BOM_UTF8)))

    last = (0, 1, 0)  # a line, a column and their offset; a long line is not encoded again for each edit

    def offset(line: int, column: int) -> int:
        nonlocal last
        _, known, at = last if last[0] == line else (line, 1, starts[line - 1])
        opens = source.line_starts[line - 1] - 1
        last = line, column, at + len(source.text[opens + known : opens + column].encode(source.encoding))
        return last[2]

    def line_end(line: int) -> str:
        ends = (text[len(text.rstrip(b"\r\n")) :] for text in reversed(lines[max(line - 2, 0) : line]))
        return next(filter(None, ends), b"\n").decode()

    parts, at = [], 0
    for edit in sorted((edit for fix in fixes for edit in fix.edits), key=lambda e: (e.line, e.column)):
        text = edit.text.replace("\n", line_end(edit.line)) if "\n" in edit.text else edit.text
        parts += [data[at : offset(edit.line, edit.column)], text.encode(source.encoding)]
        at = offset(edit.end_line, edit.end_column)
    return b"".join([*parts, data[at:]])


def unified_diff(path: str, old: bytes | None, new: bytes) -> bytes:
    """Return a patch with no `diff --git` line, so that git counts `path` from the working directory."""
    sides = BytesIO(old or b"").readlines(), BytesIO(new).readlines()
    names = _name("/dev/null" if old is None else f"a/{path}"), _name(f"b/{path}")
    lines = difflib.diff_bytes(difflib.unified_diff, *sides, *names)
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines
    )


def _name(path: str) -> bytes:
    name = os.fsencode(path)
    if _SPECIAL.search(name):
        return b'"%s"' % _SPECIAL.sub(lambda found: b"\\%03o" % ord(found[0]), name)
    return name + b"\t" * (b" " in name)
