"""Reads the language markers in paths. Where a name is not enough, a few pages are read."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reviewer.formats import format_found
from reviewer.model import Language, other
from reviewer.project.decoding import text_of
from reviewer.project.pairing.locale_folders import LocaleFolders
from reviewer.project.pairing.twin_folders import TwinFolders
from reviewer.project.pairing.written import language_of_text
from reviewer.project.walk import Tree
from reviewer.text.locales import CODE, THIRD_CODE, is_traditional, locale_in_path
from reviewer.text.patterns import lazy_pattern
from reviewer.text.words import likeness

_MARKED_FILE = re.compile(rf"(?i)(?P<rest>.+?)[._-]{CODE}")
_MARKED_FOLDER = re.compile(rf"(?i)(?:(?P<rest>.+?)[._-])??{CODE}")
# After an underscore these are too often words, as in "get_id".
_THIRD_FILE = lazy_pattern(rf"(?i)(?:.+\.|readme[_-]){THIRD_CODE}")
_THIRD_FOLDER = lazy_pattern(rf"(?i){THIRD_CODE}")
_COPIED = 0.5  # how like its original a copy still is, after some edits to either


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


def _holds_readmes(folder: Path) -> bool:
    """Return whether a folder is named as the home of the translations of the README above it."""
    return folder.name.lower() in ("readme", "readmes", "readme_i18n", "readme-i18n")


def _is_unmarked(name: str) -> bool:
    return not (_MARKED_FOLDER.fullmatch(name) or _THIRD_FOLDER.fullmatch(name))


class Naming:
    def __init__(self, tree: Tree, root: Path) -> None:
        self._tree = tree
        self._root = root
        self._folders: dict[Path, _Folder] = {}
        self._locale_folders = LocaleFolders(tree)
        self._twin_folders = TwinFolders(tree, _is_unmarked)
        self._has_chinese_page = cache(self._find_chinese_page)
        self.of = cache(self._name)

    def _name(self, page: Path) -> Name:
        folder = self._folder(page.parent)
        if (marked := _MARKED_FILE.fullmatch(page.stem)) and not self._is_product_name(page, marked):
            return Name(folder.key / marked["rest"], _language(marked))
        if folder.third or _THIRD_FILE.fullmatch(page.stem):
            return Name(page, None, third=True)
        return Name(folder.key / page.stem, folder.language)

    def _is_product_name(self, page: Path, marked: re.Match[str]) -> bool:
        """Return whether the code is a part of a name, as in a page about the model "bge-large-zh"."""
        if page.stem[len(marked["rest"])] != "-" or not format_found(page.name):
            return False
        files, folder = self._tree.files, self._folder(page.parent)
        twins = (twin for twin in folder.counterparts if files.is_file(twin / page.name))
        if any(folder.language or self._folder(twin).language for twin in twins):
            return True
        text = "" if marked["en"] else text_of(files, page)
        if not text.strip() or language_of_text(text) != "en":
            return False
        # It may also be a translation that has only just been begun, as a copy.
        names_itself = re.search(rf"{re.escape(page.stem)}(?![\w.-])", text)
        original = text_of(files, page.with_stem(marked["rest"]))
        is_copy = likeness(original, text) >= _COPIED or self._has_chinese_page(page.parent)
        return bool(names_itself) or not is_copy

    def _find_chinese_page(self, folder: Path) -> bool:
        """Return whether a folder has a page that is marked as Chinese, and is Chinese."""
        pages = (each for each in self._tree.files_in(folder) if format_found(each.name))
        marked = (each for each in pages if (found := _MARKED_FILE.fullmatch(each.stem)) and not found["en"])
        return any(language_of_text(text_of(self._tree.files, page)) == "zh" for page in marked)

    def counterpart_folders(self, folder: Path) -> tuple[Path, ...]:
        """Return where else the counterpart of a page in this folder may be."""
        return self._folder(folder).counterparts

    def _folder(self, folder: Path) -> _Folder:
        if folder not in self._folders:
            self._folders[folder] = self._study(folder)
        return self._folders[folder]

    def _among_languages(self, folder: Path) -> bool:
        return any(is_language_folder(sibling.name) for sibling in self._tree.folders_in(folder.parent))

    def _marked_twin(self, folder: Path) -> Path | None:
        """Return the folder, such as `source_en` for `source`, that has its pages in the other language."""
        languages = {
            sibling: _language(marked)
            for sibling in self._tree.folders_in(folder.parent)
            if sibling.name.startswith(folder.name)
            and (marked := _MARKED_FOLDER.fullmatch(sibling.name))
            and marked["rest"] == folder.name
            and not is_traditional(locale_in_path(sibling.name))
        }
        if len(set(languages.values())) != 1:
            return None
        return next((t for t in languages if self._twin_folders.is_twin_of(folder, t, languages[t])), None)

    def _unmarked_twin(self, folder: Path) -> tuple[Language, Path] | None:
        """Return the language of a folder whose name has no marker, and its twin."""
        if (twin := self._marked_twin(folder)) and (marked := _MARKED_FOLDER.fullmatch(twin.name)):
            return other(_language(marked)), twin
        return self._twin_folders.among(folder.parent).get(folder)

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
            if inside and marked["rest"] and not twins:
                unmarked = folder.parent / marked["rest"]
                twins = [unmarked] if self._marked_twin(unmarked) == folder else []
            # Without a twin, a folder above the project (a home folder named "zh") marks nothing.
            if twins or (inside and not marked["rest"]):
                key = parent.key / (marked["rest"] or "")
                return _Folder(key, _language(marked), tuple(twins) or (folder.parent,))
        if parent.third or (
            inside and _THIRD_FOLDER.fullmatch(folder.name) and self._among_languages(folder)
        ):
            return _Folder(folder, None, (), third=True)
        if inside and _holds_readmes(folder):
            return _Folder(parent.key, parent.language, (folder.parent,))
        counterparts = [twin / folder.name for twin in parent.counterparts]
        if original := self._locale_folders.original_of(folder):
            return _Folder(self._folder(original).key, parent.language, (*counterparts, original))
        counterparts += self._locale_folders.translations_of(folder)
        if inside and not (counterparts or parent.language) and (found := self._unmarked_twin(folder)):
            language, twin = found
            # Both have the key of the one whose name is not marked, or else of the English one.
            named = twin if language == "zh" and _is_unmarked(twin.name) else folder
            return _Folder(parent.key / named.name, language, (twin,))
        if folder.is_relative_to(self._root) and parent.language is None:
            # One language may sit at the top, with the other in a folder beside its pages.
            counterparts += [
                child
                for child in self._tree.folders_in(folder)
                if is_language_folder(child.name) or _holds_readmes(child)
            ]
        return _Folder(parent.key / folder.name, parent.language, tuple(counterparts))
