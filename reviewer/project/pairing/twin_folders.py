"""Finds an English and a Chinese folder that hold the same pages, where their names do not say so."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from reviewer.formats import format_found
from reviewer.formats.format import PageFormat
from reviewer.model import Language
from reviewer.project.decoding import text_of
from reviewer.project.pages_kind import is_version
from reviewer.project.pairing.written import language_of_text
from reviewer.project.walk import NEVER_DOCUMENTS, Tree

_SAMPLE = 5  # pages that are read in each folder
_MOST_PAGES = 400
_IN_EVERY_FOLDER = ("readme", "index", "_index", "changelog", "license", "contributing", "skill", "agents")
_NAME_OR_NUMBER = re.compile(r"[A-Za-z0-9_]{2,}")


class TwinFolders:
    """Compares the folders in one folder. `is_unmarked` tells the pages and folders that name no language."""

    def __init__(self, tree: Tree, is_unmarked: Callable[[str], bool]) -> None:
        self._tree, self._is_unmarked = tree, is_unmarked
        self.among = cache(self._among)
        self._names = cache(self._list_names)

    def is_twin_of(self, folder: Path, marked: Path, language: Language) -> bool:
        """Return whether a folder such as `source` is the other language of `source_en`."""
        shared = list(islice(self._pages(folder, [marked]), _MOST_PAGES))
        return bool(shared) and self._language(folder, shared) not in (language, None)

    def _among(self, parent: Path) -> dict[Path, tuple[Language, Path]]:
        """Return the language and the twin of each folder in `parent` that has exactly one."""
        folders = [each for each in self._tree.folders_in(parent) if self._may_be_one(each)]
        counts = Counter(name for folder in folders for name in self._names(folder))
        alike = [each for each in folders if any(counts[name] > 1 for name in self._names(each))]
        pages = {each: list(islice(self._pages(each, alike), _MOST_PAGES)) for each in alike}
        pages = {each: own for each, own in pages.items() if len(own) > 1 and any(map(_is_particular, own))}
        languages = {folder: self._language(folder, own) for folder, own in pages.items()}
        pairs = [
            (en, zh)
            for zh in pages
            if languages[zh] == "zh"
            for en in pages
            if languages[en] == "en" and self._translates(en, zh)
        ]
        uses = Counter(folder for pair in pairs for folder in pair)
        twins: dict[Path, tuple[Language, Path]] = {}
        for en, zh in pairs:
            if uses[en] == uses[zh] == 1:
                twins |= {en: ("en", zh), zh: ("zh", en)}
        return twins

    def _may_be_one(self, folder: Path) -> bool:
        name = folder.name
        is_special = name.startswith(".") or name in NEVER_DOCUMENTS or is_version(name)
        return not is_special and self._is_unmarked(name)

    def _list_names(self, folder: Path) -> dict[str, bool]:
        """Return the names of a folder's pages and folders, in order, each with whether it is a page."""
        pages = (
            each for each in self._tree.files_in(folder) if isinstance(format_found(each.name), PageFormat)
        )
        names = {page.name: True for page in pages if self._is_unmarked(page.stem)}
        names |= {each.name: False for each in self._tree.folders_in(folder) if self._may_be_one(each)}
        return dict(sorted(names.items()))

    def _pages(self, folder: Path, others: list[Path] | None) -> Iterator[str]:
        """Yield the relative names of the pages below a folder: all, or those that one of `others` has."""
        for name, is_page in self._names(folder).items():
            having = [each / name for each in others or () if each != folder and name in self._names(each)]
            if is_page and (having or others is None):
                yield name
            elif having or others is None:
                yield from (f"{name}/{each}" for each in self._pages(folder / name, having or None))

    def _language(self, folder: Path, pages: list[str]) -> Language | None:
        """Return the language of a few pages. A Chinese folder may hold copies of the English ones."""
        found = Counter(language_of_text(text_of(self._tree.files, folder / each)) for each in _sample(pages))
        return "zh" if found["zh"] * 3 > found.total() else "en" if found["en"] * 2 > found.total() else None

    def _translates(self, en: Path, zh: Path) -> bool:
        """Return whether most names of the Chinese pages are shared, and so are the Latin words in them."""
        shared = list(islice(self._pages(zh, [en]), _MOST_PAGES))
        if len(shared) < 2 or not any(map(_is_particular, shared)):
            return False
        if len(list(islice(self._pages(zh, None), 2 * len(shared) + 1))) > 2 * len(shared):
            return False
        kept = total = 0
        for page in _sample(shared):
            texts = (text_of(self._tree.files, side / page).lower() for side in (en, zh))
            english, chinese = (set(_NAME_OR_NUMBER.findall(text)) for text in texts)
            kept, total = kept + len(chinese & english), total + len(chinese)
        return total < 10 or kept >= 0.6 * total


def _is_particular(page: str) -> bool:
    return Path(page).stem.lower() not in _IN_EVERY_FOLDER


def _sample(pages: list[str]) -> list[str]:
    return pages[:: -(-len(pages) // _SAMPLE)]
