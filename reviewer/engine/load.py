"""Reads a unit's files, aligns them, and measures how much of it is translated."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace as replace_field
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reviewer.engine.equal_pages import align_once, read_once
from reviewer.engine.fingerprint import block_digest
from reviewer.formats import CATALOGUE, read_page
from reviewer.formats.markdown.sections import language_sections, split_page
from reviewer.formats.stubs import says_it_is_a_stub
from reviewer.model import (
    LANGUAGES,
    Block,
    Document,
    InputError,
    Kind,
    Language,
    Link,
    Pair,
    Source,
    Unit,
    other,
)
from reviewer.project.decisions import LINK, Decision
from reviewer.project.pages_kind import is_generated
from reviewer.project.pairing import catalogues_of, is_deleted_page, is_to_be_translated, pages_of
from reviewer.project.records import decided_about
from reviewer.project.workspace import Workspace
from reviewer.text.locales import strip_markers

_Places = dict[tuple[Language, str], list[tuple[int, Block]]]

State = Literal[
    "translated",
    "alone",
    "stub",
    "skipped",
    "unreadable",
    "in catalogue",
    "generated",
    "gone",
    "not documentation",
]

_NOT_TEXT = (Kind.TARGET, Kind.DIRECTIVE, Kind.IMAGE)


def load_pair(unit: Unit, workspace: Workspace) -> Pair:
    """Return a unit, read and aligned. Raises `InputError` or `ThirdLanguageError` if it cannot be."""
    if unit.kind == "catalogue":
        return load_catalogue(workspace.read(unit.paths[0]), workspace)
    if unit.kind in ("strings", "navigation"):
        from reviewer.engine.string_files import load_navigation, load_strings

        return (load_strings if unit.kind == "strings" else load_navigation)(unit, workspace)
    if unit.kind == "api":
        from reviewer.apidocs.pair import pair_with_source

        pair = pair_with_source(unit, workspace)
        return replace_field(
            pair, links=apply_corrections(pair.links, decided_about(workspace, unit.paths[-1], LINK))
        )
    en, zh = _read_sides(unit, workspace)
    original = workspace.settings.original
    if en and zh and not (_stands_in_for(workspace, en, zh) or _stands_in_for(workspace, zh, en)):
        aligned = apply_corrections(align_once(en, zh), decided_about(workspace, unit.paths[-1], LINK))
        return Pair(unit, en, zh, aligned, original)
    links = [Link((block,), ()) for block in (en.blocks if en else ())]
    links += [Link((), (block,)) for block in (zh.blocks if zh else ())]
    in_catalogue = not (en and zh) and bool(catalogues_of(workspace, unit.paths[0]))
    return Pair(unit, en, zh, tuple(links), original, translated=False, in_catalogue=in_catalogue)


def load_catalogue(source: Source, workspace: Workspace, more: Sequence[Source] = ()) -> Pair:
    """Return a catalogue, held against its pages and any `more` if they are in the project."""
    pair, paths = CATALOGUE.read(source), pages_of(workspace, source.path)
    if paths is None:
        return pair
    from reviewer.formats.sphinx.joining import with_pages

    try:
        pages = [*(workspace.read(path) for path in paths if all(path != each.path for each in more)), *more]
        return with_pages(pair, pages, partial(is_deleted_page, workspace, source.path))
    except InputError as error:
        return replace_field(pair, failures=(error.failure,))


def _read_sides(unit: Unit, workspace: Workspace) -> tuple[Document | None, Document | None]:
    if unit.en and unit.zh == unit.en:
        return read_both(workspace.read(unit.en))
    en = read_once(workspace.read(unit.en), "en") if unit.en else None
    return en, read_once(workspace.read(unit.zh), "zh") if unit.zh else None


def read_both(source: Source) -> tuple[Document, Document | None]:
    """Return the English and the Chinese of one page. An edit may have taken away the headings."""
    page, sections = read_page(source, "en"), language_sections(source.text)
    return split_page(page, sections) if sections else (page, None)


def _stands_in_for(workspace: Workspace, page: Document, counterpart: Document) -> bool:
    """Return whether a page only holds a translation's place: it is empty, says so, or shows the original."""
    path, wanted = page.source.path, counterpart.source.path
    if not _has_content(page):
        return _has_content(counterpart)
    if says_it_is_a_stub(page):
        return len(counterpart.blocks) > len(page.blocks) and not says_it_is_a_stub(counterpart)
    files = workspace.files
    if path != wanted and files.real_path(path) == files.real_path(wanted) and files.is_symlink(path):
        return True
    return any(
        _names(block.text.strip(), path, wanted)
        for block in page.blocks
        if block.kind is Kind.DIRECTIVE and block.name == "include"
    )


def _has_content(page: Document) -> bool:
    return any(block.kind is not Kind.TARGET and block.name != "include" for block in page.blocks)


def _names(target: str, including: str, wanted: str) -> bool:
    if target.startswith("/"):  # from Sphinx's source folder, which is not known here
        return strip_markers(target) != target and f"/{wanted}".endswith(posixpath.normpath(target))
    resolved = posixpath.join(posixpath.dirname(including), target)
    return os.path.abspath(resolved) == os.path.abspath(wanted)


def apply_corrections(links: tuple[Link, ...], corrections: Sequence[Decision]) -> tuple[Link, ...]:
    """Return the links as people have corrected them. A correction lapses when one of its texts changes."""
    if not corrections:
        return links
    places: _Places = defaultdict(list)
    for number, link in enumerate(links):
        for block in link.en + link.zh:
            places[block.language, block_digest(block)].append((number, block))
    made: dict[Block, Link] = {}
    for correction in corrections:
        wanted: list[tuple[Language, str]] = [("en", digest) for digest in correction.en_blocks]
        wanted += [("zh", digest) for digest in correction.zh_blocks]
        blocks = _nearest([[p for p in places[key] if p[1] not in made] for key in wanted])
        blocks.sort(key=lambda block: (block.source.path, block.span))
        en, zh = (tuple(block for block in blocks if block.language == side) for side in LANGUAGES)
        part = next((link.part for link in links if zh and zh[0] in link.zh), None)
        made |= dict.fromkeys(blocks, Link(en, zh, part=part))
    return tuple(part for link in links for part in _split(link, made))


def _nearest(choices: list[list[tuple[int, Block]]]) -> list[Block]:
    """Return one block from each list. Where a page repeats a text, take those closest together."""
    if not (choices and all(choices)):
        return []

    def around(anchor: int) -> tuple[int, list[Block]]:
        taken: dict[Block, int] = {}
        for options in choices:
            number, block = min(options, key=lambda option: (option[1] in taken, abs(option[0] - anchor)))
            taken[block] = abs(number - anchor)
        return sum(taken.values()), list(taken)

    return min((around(number) for number, _ in min(choices, key=len)), key=lambda found: found[0])[1]


def _split(link: Link, made: dict[Block, Link]) -> list[Link]:
    """Return what is left of a link, and the corrected links that begin in it, in English order."""
    blocks = link.en + link.zh
    if not any(block in made for block in blocks):
        return [link]
    en, zh = (tuple(block for block in side if block not in made) for side in (link.en, link.zh))
    if en and zh:
        left = [replace(link, en=en, zh=zh)]
    else:
        left = [Link((block,), (), part=link.part) for block in en]
        left += [Link((), (block,), part=link.part) for block in zh]
    starts = {(part.en + part.zh)[0]: part for part in [*left, *(made[b] for b in blocks if b in made)]}
    return [starts[block] for block in blocks if block in starts]


class Coverage(Struct, frozen=True, gc=False):
    """`links` have both sides. `untranslated` and `fuzzy` count a page's blocks, or a catalogue's entries."""

    state: State
    links: int = 0
    untranslated: int = 0
    fuzzy: int = 0
    lacks: Language | None = None  # the language that the unit has nothing in


def measure(pair: Pair, workspace: Workspace) -> Coverage:
    alone = dict.fromkeys(LANGUAGES, 0)
    fuzzy = 0
    for link in (link for link in pair.links if not link.gone):
        if link.en and link.zh:
            fuzzy += link.fuzzy
        else:
            alone["en" if link.en else "zh"] += sum(
                block.kind not in _NOT_TEXT for block in link.en + link.zh
            )
    if pair.is_keyed and not (pair.en or pair.zh):
        return Coverage("not documentation")
    if not pair.translated:
        written: Language = "en" if not pair.zh or (pair.en and alone["en"] >= alone["zh"]) else "zh"
        state = "stub" if pair.en and pair.zh else _state_alone(pair, other(written), workspace)
        return (
            Coverage(state, 0, alone[written], 0, other(written))
            if state in ("stub", "alone")
            else Coverage(state)
        )
    if (
        pair.unit.kind == "catalogue"
        and pair.links
        and not pair.pages
        and all(link.gone for link in pair.links)
    ):
        return Coverage("gone")
    untranslated = alone[pair.original] if pair.original else sum(alone.values())
    return Coverage("translated", sum(not link.gone for link in pair.aligned), untranslated, fuzzy)


def _state_alone(pair: Pair, lacks: Language, workspace: Workspace) -> State:
    page = pair.unit.paths[0]
    if pair.in_catalogue:
        return "in catalogue"
    if pair.unit.kind == "pages" and is_generated(workspace, page):
        return "generated"
    is_wanted = pair.unit.kind != "pages" or is_to_be_translated(workspace, page, lacks)
    return "alone" if is_wanted else "not documentation"
