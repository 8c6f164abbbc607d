"""Makes a catalogue's new bytes from answers. An answer for text that it lacks gets a new entry."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import replace

from reviewer.catchup.slots import Composed, Slot, Translation
from reviewer.engine.load import load_catalogue
from reviewer.fixes import file_fix, splice
from reviewer.formats import CATALOGUE
from reviewer.formats.edit import WithheldError
from reviewer.formats.po.adding import NewEntry, insertions
from reviewer.formats.po.edit import is_wrapped, no_longer_fuzzy, whole_string
from reviewer.formats.po.entries import read_entries
from reviewer.formats.sphinx.joining import locations, page_of
from reviewer.model import Block, Edit, Link, Source, other
from reviewer.model.wording import verbatim
from reviewer.project.decoding import decode_source
from reviewer.project.workspace import Workspace


def compose_catalogue(
    translation: Translation, answers: Mapping[Slot, str], data: bytes, workspace: Workspace
) -> Composed:
    source, language = translation.original.source, translation.language
    entries, wrap = read_entries(source).entries, is_wrapped(source)
    by_msgid = {slot.block.span: slot for slot in answers if not slot.link.absent}
    edits: list[Edit] = []
    refused = {}
    for place, message in ((entry.place, entry.message) for entry in entries):
        msgids = [span for span in (place.msgid, place.msgid_plural) if span][-len(place.msgstrs) :]
        forms = [(by_msgid[a], b) for a, b in zip(msgids, place.msgstrs, strict=False) if a in by_msgid]
        for slot, msgstr in forms:
            try:
                own = [whole_string(source, msgstr, answers[slot], wrap)]
                if slot.current and not message.fuzzy:
                    own = CATALOGUE.place(
                        slot.current, [Edit(0, len(slot.current.text), answers[slot])], True
                    )
                edits += own if file_fix(source, own) else []
            except WithheldError as error:
                refused[slot] = verbatim(error.failure.message)
        if message.fuzzy and len(forms) == len(msgids):
            edits.append(no_longer_fuzzy(source, place.comments))
    new = []
    for slot, entry in _new_entries(translation, answers):
        try:
            new += [entry] if file_fix(source, [Edit(0, 0, entry.msgid + entry.msgstr)]) else []
        except WithheldError as error:
            refused[slot] = verbatim(error.failure.message)
    edits += insertions(source, entries, new)
    data = splice(data, source, [fix] if (fix := file_fix(source, edits)) else [])
    pair = load_catalogue(
        replace(decode_source(source.path, data), site=source.site), workspace, translation.pair.pages
    )

    def name(link: Link) -> tuple[str | None, str]:
        return link.message.context if link.message else None, link.text(other(language))

    now = {name(link): link for link in pair.links}
    written = {slot: block for slot in answers for block in now[name(slot.link)].side(language)}
    return Composed(data, pair, written, refused)


def _new_entries(translation: Translation, answers: Mapping[Slot, str]) -> Iterator[tuple[Slot, NewEntry]]:
    source, after = translation.original.source, None
    named = locations(source.text)
    for slot in translation.slots:
        if not slot.link.absent:
            after = slot.block.text
        elif slot in answers:
            # A catalogue that has entries and no locations is meant to have none.
            wanted = named or not translation.original.blocks
            comment = f"#: {_location(slot.block, source, named)}:{slot.block.line}\n" if wanted else ""
            yield slot, NewEntry(slot.block.text, answers[slot], comment, after)


def _location(block: Block, catalogue: Source, named: list[str]) -> str:
    """Return a page's path as the catalogue's other entries write it, or else as Sphinx does by default."""
    page = f"/{block.source.path}"
    for location in named:
        if (name := page_of(location)) and page.endswith(f"/{name}"):
            return location.rstrip("0123456789").removesuffix(":")
    home = catalogue.path.partition("/LC_MESSAGES/")[0] + "/../.."
    return posixpath.normpath("../../" + posixpath.relpath(block.source.path, home))
