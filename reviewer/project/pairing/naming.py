"""Reads the language markers in paths."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reviewer.model import Language
from reviewer.project.pairing.locale_folders import LocaleFolders
from reviewer.project.walk import Tree
from reviewer.text.locales import CODE, THIRD_CODE

_MARKED_FILE = re.compile(rf"(?i)(?P<rest>.+?)[._-]{CODE}")
_MARKED_FOLDER = re.compile(rf"(?i)(?:(?P<rest>.+?)[._-])??{CODE}")
# After an underscore these are too often words, as in "get_id".
_THIRD_FILE = re.compile(rf"(?i)(?:.+\.|readme[_-]){THIRD_CODE}")
_THIRD_FOLDER = re.compile(rf"(?i){THIRD_CODE}")


class Name(NamedTuple):
    """`key` is the path without its language markers and its suffix: counterparts share it."""

    key: Path
    language: Language | None
    third: bool = False  # marked as neither English nor Chinese


class _Folder(NamedTuple):
    key: Path
    language: Language | None
    counterparts: tuple[Path, ...]
    third: bool = False


def _language(marked: re.Match[str]) -> Language:
    return "en" if marked["en"] else "zh"


def is_language_folder(name: str) -> bool:
    marked = _MARKED_FOLDER.fullmatch(name)
    return bool(marked and not marked["rest"])


class Naming:
    def __init__(self, tree: Tree, root: Path) -> None:
        self._tree = tree
        self._root = root
        self._folders: dict[Path, _Folder] = {}
        self._locale_folders = LocaleFolders(tree)
        self.of = cache(self._name)

    def _name(self, page: Path) -> Name:
        folder = self._folder(page.parent)
        if marked := _MARKED_FILE.fullmatch(page.stem):
            return Name(folder.key / marked["rest"], _language(marked))
        if folder.third or _THIRD_FILE.fullmatch(page.stem):
            return Name(page, None, third=True)
        return Name(folder.key / page.stem, folder.language)

    def counterpart_folders(self, folder: Path) -> tuple[Path, ...]:
        """Return where else the counterpart of a page in this folder may be."""
        return self._folder(folder).counterparts

    def _folder(self, folder: Path) -> _Folder:
        if folder not in self._folders:
            self._folders[folder] = self._study(folder)
        return self._folders[folder]

    def _among_languages(self, folder: Path) -> bool:
        return any(is_language_folder(sibling.name) for sibling in self._tree.folders_in(folder.parent))

    def _study(self, folder: Path) -> _Folder:
        if folder == folder.parent:
            return _Folder(folder, None, ())
        parent, inside = self._folder(folder.parent), folder.parent.is_relative_to(self._root)
        if marked := _MARKED_FOLDER.fullmatch(folder.name):
            twins = [
                sibling
                for sibling in self._tree.folders_in(folder.parent)
                if (also := _MARKED_FOLDER.fullmatch(sibling.name))
                and also["rest"] == marked["rest"]
                and _language(also) != _language(marked)
            ]
            # Without a twin, a folder above the project (a home folder named "zh") marks nothing.
            if twins or (inside and not marked["rest"]):
                key = parent.key / (marked["rest"] or "")
                return _Folder(key, _language(marked), tuple(twins) or (folder.parent,))
        if parent.third or (
            inside and _THIRD_FOLDER.fullmatch(folder.name) and self._among_languages(folder)
        ):
            return _Folder(folder, None, (), third=True)
        counterparts = [twin / folder.name for twin in parent.counterparts]
        if original := self._locale_folders.original_of(folder):
            return _Folder(self._folder(original).key, parent.language, (*counterparts, original))
        counterparts += self._locale_folders.translations_of(folder)
        if folder.is_relative_to(self._root) and parent.language is None:
            # One language may sit at the top, with the other in a folder beside its pages.
            counterparts += [
                child for child in self._tree.folders_in(folder) if is_language_folder(child.name)
            ]
        return _Folder(parent.key / folder.name, parent.language, tuple(counterparts))
