"""Finds the pages that may define a Sphinx label or term. Files are only searched, which is far quicker
than parsing them, and only when a rule meets a name that the two languages do not share.
"""

import os
import re
from collections import defaultdict

from reviewer.formats import CATALOGUE
from reviewer.formats.anchors import normal_name
from reviewer.model import InputError
from reviewer.project.files import Files
from reviewer.project.hyperlinks.folders import PAGE_SUFFIXES, bare_name
from reviewer.project.walk import NEVER_DOCUMENTS
from reviewer.project.workspace import Workspace, question

# Each starts with plain text, which the search can skip to.
_NAMES = (
    ("label", rb"\.\. +_`?([^\n`]{1,300}?)`?:[ \t\r]*(?:\n|\Z)"),
    ("label", rb":name: +([^\n]{1,300})"),
    ("label", rb"\n\(([^\n()]{1,300})\)="),
    ("reference", rb"ref[:}]`(?:[^`<]{0,300}<)?([^`<>]{1,300})"),
    ("directive", rb"(glossary)(?:::|\})"),
)
_SHORT_ENTRY = rb'\nmsgid "([^"\n]{1,80})"\r?\nmsgstr "([^"\n]{1,240})"'


def _name(written: bytes) -> str:
    return normal_name(written.decode(errors="replace"))


@question
def pages_with_label(workspace: Workspace, folder: str, name: str = "") -> list[str]:
    """Return the pages below a folder that define a label."""
    return workspace.files.kept(_index, workspace.files, folder).get(("label", name), [])


@question
def pages_referring_to(workspace: Workspace, folder: str, name: str = "") -> list[str]:
    """Return the pages below a folder that refer to a label."""
    return workspace.files.kept(_index, workspace.files, folder).get(("reference", name), [])


@question
def pages_with_glossary(workspace: Workspace, folder: str) -> list[str]:
    return workspace.files.kept(_index, workspace.files, folder).get(("directive", "glossary"), [])


@question
def pages_named(workspace: Workspace, folder: str, name: str = "") -> list[str]:
    """Return the pages below a folder that have a `bare_name`. A folder's index has the folder's."""
    return workspace.files.kept(_by_name, workspace.files, folder).get(name, [])


@question
def translations_of(workspace: Workspace, folder: str, msgid: str = "") -> list[str]:
    """Return the translations of a short msgid in the catalogues below a folder."""
    return sorted(workspace.files.kept(_short_entries, workspace.files, folder).get(msgid, ()))


def _index(files: Files, folder: str) -> dict[tuple[str, str], list[str]]:
    """Return the pages that have each of the `_NAMES`, by its kind and its name."""
    pages = defaultdict(list)
    for file in files.kept(_files_below, files, folder, (*PAGE_SUFFIXES, ".inc")):
        for kind, name in files.parsed(file, _names_in):
            pages[kind, _name(name)].append(file)
    return dict(pages)


def _by_name(files: Files, folder: str) -> dict[str, list[str]]:
    pages = defaultdict(list)
    for file in _files_below(files, folder, PAGE_SUFFIXES):
        parent, name = os.path.split(file)
        pages[bare_name(os.path.basename(parent) if bare_name(name).lstrip("_") == "index" else name)].append(
            file
        )
    return dict(pages)


def _short_entries(files: Files, folder: str) -> dict[str, set[str]]:
    entries = defaultdict(set)
    for file in _files_below(files, folder, CATALOGUE.suffixes):
        for msgid, msgstr in files.parsed(file, _short_entries_in):
            entries[_name(msgid)].add(_name(msgstr))
    return dict(entries)


def _names_in(files: Files, file: str) -> set[tuple[str, bytes]]:
    data = _searchable(files, file)
    return {(kind, name) for kind, pattern in _NAMES for name in re.findall(pattern, data)}


def _short_entries_in(files: Files, file: str) -> list[tuple[bytes, bytes]]:
    return re.findall(_SHORT_ENTRY, _searchable(files, file))


def _searchable(files: Files, file: str) -> bytes:
    """Return a file's bytes with a line break before each line."""
    try:
        return b"\n" + files.read(file).removeprefix(b"\xef\xbb\xbf")
    except InputError:
        return b""  # the file's own check reports it


def _files_below(files: Files, folder: str, suffixes: tuple[str, ...]) -> list[str]:
    """Return the files that Sphinx may read. It reads them even if git or our settings leave them out."""
    entries = files.entries(folder).items()
    found = [
        os.path.join(folder, n) for n, entry in entries if entry == "file" and n.lower().endswith(suffixes)
    ]
    for name, entry in entries:
        if entry == "folder" and name[0] != "." and name not in NEVER_DOCUMENTS:
            found += _files_below(files, os.path.join(folder, name), suffixes)
    return found
