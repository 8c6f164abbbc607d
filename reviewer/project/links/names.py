"""Finds the pages that may define a Sphinx label or term. Files are only searched, which is far quicker
than parsing them, and only when a rule meets a name that the two languages do not share.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from reviewer.formats import CATALOGUE
from reviewer.formats.anchors import normal_name
from reviewer.model import InputError
from reviewer.project.files import read_bytes
from reviewer.project.links.folders import PAGE_SUFFIXES
from reviewer.project.walk import NEVER_DOCUMENTS

# Each starts with plain text, which the search can skip to.
_LABELS = (
    rb"\.\. +_`?([^\n`]{1,300}?)`?:[ \t\r]*(?:\n|\Z)",
    rb":name: +([^\n]{1,300})",
    rb"\n\(([^\n()]{1,300})\)=",
)
_REFERENCES = (rb"ref[:}]`(?:[^`<]{0,300}<)?([^`<>]{1,300})",)
_GLOSSARY = re.compile(rb"glossary(?:::|\})")
_SHORT_ENTRY = re.compile(rb'\nmsgid "([^"\n]{1,80})"\r?\nmsgstr "([^"\n]{1,240})"')


def _name(written: bytes) -> str:
    return normal_name(written.decode(errors="replace"))


class NameIndex:
    """The names in the files below one folder."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    @cached_property
    def labels(self) -> dict[str, list[str]]:
        """The pages that define each label."""
        return self._search(_LABELS)

    @cached_property
    def references(self) -> dict[str, list[str]]:
        """The pages that refer to each label."""
        return self._search(_REFERENCES)

    @cached_property
    def glossaries(self) -> list[str]:
        return [file for file, data in self._pages.items() if _GLOSSARY.search(data)]

    @cached_property
    def translations(self) -> set[tuple[str, str]]:
        """Each short msgid of the catalogues, with its msgstr."""
        found = (entry for _, data in self._read(CATALOGUE.suffixes) for entry in _SHORT_ENTRY.findall(data))
        return {(_name(msgid), _name(msgstr)) for msgid, msgstr in found}

    @cached_property
    def _pages(self) -> dict[str, bytes]:
        return dict(self._read((*PAGE_SUFFIXES, ".inc")))

    def _search(self, patterns: tuple[bytes, ...]) -> dict[str, list[str]]:
        files = defaultdict(list)
        for pattern in map(re.compile, patterns):
            for file, data in self._pages.items():
                for name in set(pattern.findall(data)):
                    files[_name(name)].append(file)
        return dict(files)

    def _read(self, suffixes: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
        for folder, inner, names in os.walk(self._folder):
            inner[:] = sorted(name for name in inner if name[0] != "." and name not in NEVER_DOCUMENTS)
            for file in (
                os.path.join(folder, name) for name in sorted(names) if name.lower().endswith(suffixes)
            ):
                if os.path.isfile(file):
                    with suppress(InputError):  # the file's own check reports it
                        yield file, b"\n" + read_bytes(file).removeprefix(b"\xef\xbb\xbf")
