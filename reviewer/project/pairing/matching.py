"""Which page goes with which: by the settings, else by the names, else by the text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from reviewer.formats import CATALOGUE, MARKDOWN, format_found
from reviewer.formats.format import PageFormat
from reviewer.formats.markdown.sections import language_sections
from reviewer.formats.strings import string_format
from reviewer.model import InputError, Language, Unit, other
from reviewer.project.decoding import text_of
from reviewer.project.files import display_path
from reviewer.project.pairing.naming import Naming
from reviewer.project.pairing.patterns import Patterns
from reviewer.project.pairing.sphinx import Catalogues
from reviewer.project.pairing.string_files import StringFiles, unit_of_strings
from reviewer.project.pairing.written import language_of_text
from reviewer.project.walk import tree_of
from reviewer.project.workspace import Workspace
from reviewer.text.locales import is_traditional, locale_in_path

_AUTODOC = re.compile(rb"(?:\.\. +|\{)auto(?:function|class|module|method|exception)\b")


Sides = dict[Language, Path]


def unit_of_pages(sides: Sides) -> Unit:
    en, zh = sides.get("en"), sides.get("zh")
    return Unit("pages", display_path(en) if en else None, display_path(zh) if zh else None)


class Matcher:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._files = workspace, workspace.files
        self.tree = tree_of(workspace)
        self.patterns = Patterns(workspace)
        self.naming = Naming(self.tree, workspace.root)
        self.catalogues = Catalogues(self.tree, workspace.root)
        self.strings = StringFiles(self.tree, self.naming, workspace.root)
        self._pages_in = cache(self._pages_by_key)
        self._written_in = cache(self._read_languages)

    def units(self, file: Path) -> Iterator[Unit]:
        """Yield the units that hold a file. A page has one for each counterpart and each catalogue."""
        if format_found(file.name) is CATALOGUE:
            yield Unit("catalogue", display_path(file), display_path(file))
        elif string_format(file.name) and self.patterns.side_of(file):
            yield from (unit_of_strings(each.get("en"), each.get("zh")) for each in self.sides(file))
        elif string_format(file.name):
            yield from self.strings.units(file)
        else:
            yield from map(self._unit, self.sides(file))
            for catalogue in self.catalogues.holding(file):
                yield from () if self.tree.excluded(catalogue) else self.units(catalogue)

    def sides(self, page: Path, with_excluded: bool = False) -> list[Sides]:
        """Return the page with each of its counterparts, or alone."""

        def counts(file: Path) -> bool:
            return with_excluded or not self.tree.excluded(file)

        if side := self.patterns.side_of(page):
            language, counterpart = side
            found = self._files.is_file(counterpart) and counts(counterpart)
            return [{language: page, other(language): counterpart} if found else {language: page}]
        namesakes = [each for each in self._namesakes(page) if counts(each)]
        has_traditional = any(map(self.traditional_locale, (page, *namesakes)))
        # An English page that a `[[pair]]` covers is still the original of a Traditional one.
        group = [page] + [
            each
            for each in namesakes
            if not (side := self.patterns.side_of(each)) or (side[0] == "en" and has_traditional)
        ]
        groups = self._by_locale(group) if has_traditional else [group]
        return [sides for each in groups for sides in self._match(each) if page in sides.values()]

    def folders_searched(self, page: Path) -> tuple[Path, ...]:
        return page.parent, *self.naming.counterpart_folders(page.parent)

    def language(self, page: Path) -> Language | None:
        """Return a page's language. An API page is Chinese even while it is only a signature."""
        name = self.naming.of(page)
        if name.third:
            return None
        return name.language or ("zh" if self.patterns.is_api_page(page) else self._written_in(page)[0])

    def traditional_locale(self, path: Path) -> str | None:
        locale = locale_in_path(self._workspace.relative(path))
        return locale if is_traditional(locale) else None

    def _read_languages(self, page: Path) -> tuple[Language | None, bool]:
        """Return the language of a page's text, and whether it has a section for each language."""
        text = text_of(self._files, page)
        return language_of_text(text), format_found(page.name) is MARKDOWN and bool(language_sections(text))

    def _unit(self, sides: Sides) -> Unit:
        """Return the unit of these pages. An API page goes with its docstring if no page says more."""
        en, zh = sides.get("en"), sides.get("zh")
        if zh and self.patterns.is_api_page(zh) and (not en or self._shows_docstrings(en)):
            return Unit("api", None, display_path(zh))
        page, *counterpart = sides.values()
        if not counterpart and not self.naming.of(page).language and self._written_in(page)[1]:
            return unit_of_pages({"en": page, "zh": page})
        return unit_of_pages(sides)

    def _shows_docstrings(self, page: Path) -> bool:
        try:
            return bool(_AUTODOC.search(self._files.read(str(page))))
        except InputError:
            return False  # the check of the pair reports it

    def _namesakes(self, page: Path) -> list[Path]:
        """Return every other page whose path differs only in language."""
        key, folders = self.naming.of(page).key, dict.fromkeys(self.folders_searched(page))
        return [each for folder in folders for each in self._pages_in(folder).get(key, ()) if each != page]

    def _pages_by_key(self, folder: Path) -> dict[Path, list[Path]]:
        pages = defaultdict(list)
        for page in self.tree.files_in(folder):
            if isinstance(format_found(page.name), PageFormat):
                pages[self.naming.of(page).key].append(page)
        return pages

    def _by_locale(self, group: list[Path]) -> Iterator[list[Path]]:
        """Yield the group without its Traditional pages, then those of each locale with the English ones."""
        locales = {page: self.traditional_locale(page) for page in group}
        yield [page for page in group if not locales[page]]
        for locale in set(filter(None, locales.values())):
            yield [page for page in group if locales[page] == locale or self.language(page) == "en"]

    def _match(self, group: list[Path]) -> Iterator[Sides]:
        """Yield pairs, then lone pages. Those with a language marker, and the same suffix, pair first."""
        languages = {page: self.language(page) for page in group}
        marked = {page for page in group if self.naming.of(page).language}
        candidates = sorted(
            (not {en, zh} <= marked, en.suffix != zh.suffix, en, zh)
            for en in group
            for zh in group
            if (languages[en], languages[zh]) == ("en", "zh") and {en, zh} & marked
        )
        for *_, en, zh in candidates:
            if en in languages and zh in languages:
                del languages[en], languages[zh]
                yield {"en": en, "zh": zh}
        yield from ({language: page} for page, language in languages.items() if language)
