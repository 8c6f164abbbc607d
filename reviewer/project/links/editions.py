"""Finds the counterpart of a page that a link leads to."""

import os
from dataclasses import dataclass
from functools import cached_property

from reviewer.model import LANGUAGES, Language, other
from reviewer.project.links.folders import Folders, is_inside, is_page, stem_of
from reviewer.project.pairing import find_units
from reviewer.project.workspace import Workspace
from reviewer.text.locales import find_markers, is_traditional, locale_in_path

Sides = dict[Language, str]


@dataclass(frozen=True)
class _Pairing:
    """A function that `Workspace.parsed` knows again, so that each page is looked up once."""

    workspace: Workspace

    def __call__(self, page: str) -> Sides:
        for unit in find_units(self.workspace, [page]).units:
            if unit.kind == "pages" and unit.en and unit.zh:
                return {"en": os.path.abspath(unit.en), "zh": os.path.abspath(unit.zh)}
        return {}


class Editions:
    """Most pages are named as the pair at hand is. That is tried first, as pairing lists whole folders."""

    def __init__(self, workspace: Workspace, folders: Folders, pages: Sides) -> None:
        self._workspace, self._folders, self._pages = workspace, folders, pages
        self._known: dict[str, Sides] = dict.fromkeys(pages.values(), pages) if len(pages) == 2 else {}

    @cached_property
    def roots(self) -> Sides:
        """Each language's folder, below which the paths of the two pages are the same."""
        if len(self._pages) < 2:
            return {}
        en, zh = (os.path.dirname(self._pages[language]) for language in LANGUAGES)
        while en != zh and os.path.basename(en) == os.path.basename(zh):
            en, zh = os.path.dirname(en), os.path.dirname(zh)
        return {} if en == zh else {"en": en, "zh": zh}

    @cached_property
    def _endings(self) -> Sides:
        """How the names of the two pages end, where they differ."""
        names = {language: stem_of(os.path.basename(page)) for language, page in self._pages.items()}
        shared = os.path.commonprefix(list(names.values()))  # noqa: RUF071 - of names, not of paths
        return {language: name.removeprefix(shared) for language, name in names.items()}

    def side_of(self, file: str) -> Language | None:
        """Return the language whose folder holds a file. One of the two may be inside the other."""
        holding = [language for language, root in self.roots.items() if is_inside(file, root)]
        return max(holding, key=lambda language: len(self.roots[language]), default=None)

    def of(self, file: str) -> Sides:
        """Return a page and its counterpart by language, or nothing if it has none."""
        if file not in self._known:
            self._known[file] = (self._by_analogy(file) or self._by_pairing(file)) if is_page(file) else {}
        return self._known[file]

    def _by_analogy(self, file: str) -> Sides:
        for language in LANGUAGES if len(self._pages) == 2 else ():
            stem, opposite = stem_of(file), other(language)
            if not stem.endswith(self._endings[language]) or (self.roots and self.side_of(file) != language):
                continue
            stem = stem.removesuffix(self._endings[language]) + self._endings[opposite]
            stem = self.roots.get(opposite, "") + stem.removeprefix(self.roots.get(language, ""))
            if (counterpart := self._folders.page_named(stem)) and counterpart != file:
                return {language: file, opposite: counterpart}
        return {}

    def _by_pairing(self, file: str) -> Sides:
        folder, name = os.path.split(file)
        if len(self._folders.listing(folder).namesakes(name)) < 2 and self._follows_the_pair(file):
            return {}
        sides = self._workspace.parsed(file, _Pairing(self._workspace))
        scripts = {
            is_traditional(locale_in_path(each["zh"])) for each in (sides, self._pages) if "zh" in each
        }
        return sides if len(scripts) == 1 else {}

    def _follows_the_pair(self, file: str) -> bool:
        """Return whether a counterpart could only be where the analogy has looked."""
        if language := self.side_of(file):
            return not find_markers(file.removeprefix(self.roots[language]))
        beside = os.path.dirname(file) in map(os.path.dirname, self._pages.values())
        return len(self._pages) == 2 and (beside or bool(find_markers(os.path.basename(file))))
