"""Finds the counterpart of a page that a link leads to."""

import os
from collections.abc import Mapping
from functools import cached_property

from reviewer.model import LANGUAGES, Language, other
from reviewer.project.hyperlinks.folders import is_inside, is_page
from reviewer.project.pairing import editions_of
from reviewer.project.workspace import Workspace
from reviewer.text.locales import is_traditional, locale_in_path

Sides = dict[Language, str]


class Editions:
    """The counterparts of other pages, in the Chinese locale of the pair at hand."""

    def __init__(self, workspace: Workspace, pages: Sides, planned: Mapping[str, str]) -> None:
        """`planned` maps pages to the counterparts that will be written for them."""
        self._workspace, self._pages, self._planned = workspace, pages, planned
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

    def side_of(self, file: str) -> Language | None:
        """Return the language whose folder holds a file. One of the two may be inside the other."""
        holding = [language for language, root in self.roots.items() if is_inside(file, root)]
        return max(holding, key=lambda language: len(self.roots[language]), default=None)

    def of(self, file: str) -> Sides:
        """Return a page and its counterpart by language, or nothing if it has none."""
        if file not in self._known:
            self._known[file] = self._find(file) if is_page(file) else {}
        return self._known[file]

    def _find(self, file: str) -> Sides:
        for page, counterpart in self._planned.items():
            if file in (page, counterpart):
                language = next(side for side, path in self._pages.items() if path in self._planned)
                return {language: page, other(language): counterpart}
        wanted = self._script(self._pages["zh"]) if "zh" in self._pages else None
        found = editions_of(self._workspace, file)
        return next((sides for sides in found if wanted in (None, self._script(sides["zh"]))), {})

    def _script(self, page: str) -> str:
        """Return a page's locale if that is a Traditional one. All others count as one."""
        locale = locale_in_path(self._workspace.relative(page))
        return locale if locale and is_traditional(locale) else ""
