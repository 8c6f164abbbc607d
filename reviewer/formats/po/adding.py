"""Adds entries to a catalogue, and gives entries a new msgid. The other entries keep every byte."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from reviewer.formats.po.edit import is_wrapped, whole_string, written_string
from reviewer.formats.po.entries import Entry, read_entries
from reviewer.model import Edit, InputError, Source

_OBSOLETE = re.compile(
    r'(?m)(?:^#[,|. ].*\n)*(?:^#~\|.*\n)*(?:^#~ msgctxt .*\n(?:#~ ".*\n)*)?'
    r"^#~ msgid .*(?:\n#~ (?!msgid |msgctxt ).*)*\n*"
)


class NewEntry(NamedTuple):
    msgid: str
    msgstr: str
    comments: str  # whole lines
    after: str | None  # the msgid of the entry that it follows; None for the first


def empty_catalogue(locale: str) -> str:
    fields = (
        f"Language: {locale}",
        "MIME-Version: 1.0",
        "Content-Type: text/plain; charset=UTF-8",
        "Content-Transfer-Encoding: 8bit",
    )
    return "".join(['msgid ""\nmsgstr ""\n', *(f'"{field}\\n"\n' for field in fields)])


def insertions(source: Source, entries: Sequence[Entry], new: Sequence[NewEntry]) -> Iterator[Edit]:
    """Yield the edits that add entries, in their order. Each is written as the catalogue's own are."""
    wrap, text = is_wrapped(source), source.text
    ends = {entry.msgid: entry.place.body.end for entry in entries if not entry.message.context}
    start = entries[0].place.comments.start if entries else _end_of_header(text)
    added: dict[int, str] = defaultdict(str)
    for msgid, msgstr, comments, after in new:
        at = ends.get(after or "", start)
        body = f"{comments}{written_string('msgid', msgid, wrap)}\n{written_string('msgstr', msgstr, wrap)}\n"
        added[at] += f"\n{body}" if at else f"{body}\n"
    yield from (
        Edit(at, at, "\n" * (text[at - 1 : at] not in ("", "\n")) + body) for at, body in added.items()
    )
    yield from _without_obsolete(source, {entry.msgid for entry in new})


def _end_of_header(text: str) -> int:
    return found.start() if (found := re.search(r"\n(?:#.*\n)*#~", text)) else len(text)


def _without_obsolete(source: Source, msgids: set[str]) -> Iterator[Edit]:
    """Yield the edits that remove these msgids' obsolete entries, which gettext takes for duplicates."""
    for found in _OBSOLETE.finditer(source.text) if "#~" in source.text else ():
        lines = "\n".join(line[3:] for line in found[0].split("\n") if line.startswith("#~ "))
        try:
            entries = read_entries(Source(source.path, lines, source.encoding)).entries
        except InputError:
            continue  # it is only a comment
        if entries and entries[0].msgid in msgids and not entries[0].message.context:
            yield Edit(*found.span(), "")


def with_new_msgids(source: Source, renamed: Mapping[str, str], still_used: set[str]) -> list[Edit]:
    """Return the edits that give entries their new msgids. One that is `still_used` gets a copy instead.

    Where the new msgid has an empty entry already, the translation goes there.
    """
    entries, wrap = read_entries(source).entries, is_wrapped(source)
    by_msgid = {entry.msgid: entry for entry in entries if not (entry.message.context or entry.msgid_plural)}
    wanted = {new: by_msgid[old] for old, new in renamed.items() if old in by_msgid and new not in by_msgid}
    former = {new: old for old, new in renamed.items() if {old, new} <= by_msgid.keys()}
    edits = [
        whole_string(source, empty.place.msgstrs[0], entry.msgstrs[0], wrap)
        for empty, entry in ((by_msgid[new], by_msgid[old]) for new, old in former.items())
        if entry.msgstrs[0] and not (empty.msgstrs[0] or entry.message.fuzzy)
    ]
    copies = []
    for new, entry in wanted.items():
        if entry.msgid in still_used:
            copies.append(NewEntry(new, entry.msgstrs[0], "#, fuzzy\n" * entry.message.fuzzy, entry.msgid))
        else:
            edits.append(Edit(*entry.place.msgid, written_string("msgid", new, wrap)))
    freed = _without_obsolete(source, wanted.keys() - {copy.msgid for copy in copies})
    return [*edits, *insertions(source, entries, copies), *freed]
