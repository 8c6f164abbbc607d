"""Reads a unit of string files or of navigation files, and matches its two sides."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from reviewer.formats import MARKDOWN, RST
from reviewer.formats.strings import string_format
from reviewer.formats.strings.format import KeyedFormat
from reviewer.formats.strings.keys import StringFile, link_by_key
from reviewer.formats.strings.navigation import page_key, read_navigation
from reviewer.model import LANGUAGES, Block, InputError, Language, Link, Message, Pair, Source, Unit, other
from reviewer.project.pairing import editions_of
from reviewer.project.pairing.string_files import is_in_locales
from reviewer.project.workspace import Workspace
from reviewer.text.script import find_han


def _format(path: str) -> KeyedFormat:
    if found := string_format(path):
        return found
    raise InputError("is not a string file", path)


def read_strings(source: Source, language: Language) -> StringFile | None:
    return StringFile.read(_format(source.path), source, language)


def load_strings(unit: Unit, workspace: Workspace) -> Pair:
    """Return two string files, linked by key. Files that hold something else give a pair with no sides."""
    en, zh = (
        read_strings(workspace.read(path), side) if (path := unit.side(side)) else None for side in LANGUAGES
    )
    original = workspace.settings.original
    if en and zh and _is_translation(zh, en, workspace):
        links = tuple(_without_inherited(link_by_key(en, zh), unit, workspace))
        return Pair(unit, en.document, zh.document, links, original)
    if len(unit.paths) == 2 or not (file := en or zh):
        unread = [path for path, file in zip(unit.paths, (en, zh), strict=False) if not file]
        wanted = [path for path in unread if is_in_locales(workspace.relative(path))]
        notes = tuple(f"not compared: {path} holds no literal map of strings" for path in wanted[:1])
        return Pair(unit, None, None, (), original, translated=False, notes=notes)
    links = tuple(_alone(block, Message(key)) for key, block in file.blocks.items())
    return Pair(unit, en.document if en else None, zh.document if zh else None, links, original, False)


def _alone(block: Block, message: Message) -> Link:
    return (
        Link((block,), (), message=message) if block.language == "en" else Link((), (block,), message=message)
    )


def _is_translation(zh: StringFile, en: StringFile, workspace: Workspace) -> bool:
    """Return False for two sets of data that have locale names, and hardly a key in common."""
    is_chosen = is_in_locales(workspace.relative(zh.source.path)) or bool(workspace.settings.pair)
    return is_chosen or 5 * len(zh.blocks.keys() & en.blocks.keys()) >= len(zh.blocks)


def _without_inherited(links: list[Link], unit: Unit, workspace: Workspace) -> Iterator[Link]:
    """Yield the links. A Java bundle may have a key that one file lacks in another file of that language."""
    base = re.sub(r"(?:_(?:en|zh)(?:_\w+)?)?\.properties$", "", unit.paths[0])
    paths = (f"{base}{code}.properties" for code in ("", "_en", "_en_US") if base != unit.paths[0])
    others = (path for path in paths if path not in unit.paths and workspace.files.is_file(path))
    files = filter(None, (read_strings(workspace.read(path), "en") for path in others))
    inherited = {key: block.text for file in files for key, block in file.blocks.items()}
    for link in links:
        text = inherited.get(link.message.context or "") if link.message else None
        suits = text and not link.side("zh" if find_han(text) else "en")
        yield replace(link, message=replace(link.message, gone=True)) if suits and link.message else link


def load_navigation(unit: Unit, workspace: Workspace) -> Pair:
    """Return the pages that two navigations list. A page with no translation need not be in both."""
    en, zh = (
        read_navigation(_format(path), workspace.read(path), side)
        for side, path in zip(LANGUAGES, unit.paths, strict=True)
    )
    if not (en.blocks and zh.blocks):  # one inherits the other's list
        return Pair(unit, None, None, (), translated=False)
    keys = {page.language: {page_key(entry) for entry in page.blocks} for page in (en, zh)}
    links = []
    for entry in (*en.blocks, *zh.blocks):
        is_lacking = page_key(entry) not in keys[other(entry.language)] and _is_translated(entry, workspace)
        links.append(_alone(entry, Message(entry.text, gone=not is_lacking)))
    return Pair(unit, en, zh, tuple(links), workspace.settings.original)


def _is_translated(entry: Block, workspace: Workspace) -> bool:
    """Return whether an entry names a page that both languages have."""
    name = entry.text.strip("/").removesuffix(".html")
    endings = (
        "",
        *(start + suffix for start in ("", "/index") for suffix in MARKDOWN.suffixes + RST.suffixes),
    )
    folder = Path(entry.source.path).absolute().parent
    named = re.search(r"""(?m)^docs_dir: *["']?([^\s"']+)""", entry.source.text)
    docs = named[1] if named else "docs"
    # A sidebar is kept some folders away from the pages, as in `.vuepress/sidebar/zh.ts`.
    for start in (folder, f"{folder}/{docs}", f"{folder}/..", f"{folder}/../.."):
        pages = (os.path.normpath(f"{start}/{name}{ending}") for ending in endings)
        if page := next(filter(workspace.files.is_file, pages), None):
            return bool(editions_of(workspace, page))
    return False
