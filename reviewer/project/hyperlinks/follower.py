"""Finds what a path, an anchor, a label or a term in one of a pair's pages leads to."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from reviewer.conventions import GENERATORS, LOCALE_FOLDERS, LOCALES_GENERATOR, any_of
from reviewer.formats.anchors import normal_name
from reviewer.model import LANGUAGES, Language, Pair, other
from reviewer.model.destination import NAME_ROLES, UNKNOWN, Destination
from reviewer.project.hyperlinks.editions import Editions, Sides
from reviewer.project.hyperlinks.folders import Folders, bare_name, is_inside, is_page
from reviewer.project.hyperlinks.names import pages_named, pages_with_glossary, pages_with_label
from reviewer.project.hyperlinks.pages import Page, load_page
from reviewer.project.hyperlinks.routes import Found, Router, names_a_file, split_prefix
from reviewer.project.hyperlinks.spelling import split_target
from reviewer.project.workspace import Workspace
from reviewer.text.locales import marked_language

_is_locale_folder = re.compile(any_of(pattern for pattern, _ in LOCALE_FOLDERS)).search


class Follower:
    """Reads nothing until it is asked. What it reads is kept by the workspace, for the other pairs."""

    def __init__(
        self,
        workspace: Workspace,
        paths: Sides,
        pair: Pair | None = None,
        planned: Mapping[str, str] | None = None,
    ) -> None:
        """`paths` are the pair's pages. `planned` maps pages to counterparts that will be written."""
        self.workspace, self.pair = workspace, pair
        self.paths = {language: os.path.abspath(path) for language, path in paths.items()}
        planned = {os.path.abspath(page): os.path.abspath(new) for page, new in (planned or {}).items()}
        self.folders = Folders(workspace, list(planned.values()))
        self.pairing = Editions(workspace, self.paths, planned)
        self._pages: dict[str, Page | None] = {}
        self._resolved: dict[tuple[Language, str, str], Destination] = {}
        for language, path in self.paths.items():
            if document := pair and pair.side(language):
                self._pages[path] = Page(document)

    def resolve(self, language: Language, target: str, role: str) -> Destination:
        key = language, target, role
        if key not in self._resolved:
            by_name = role in NAME_ROLES
            self._resolved[key] = self._by_name(*key) if by_name else self._by_path(*key)
        return self._resolved[key]

    def editions(self, file: str) -> Sides:
        return self.pairing.of(file)

    def pair_of(self, file: str) -> Pair | None:
        if self.pair and file in self.paths.values():
            return self.pair
        sides = self.editions(file)
        en, zh = (self.page(sides[language]) if sides else None for language in LANGUAGES)
        return en.paired_with(zh) if en and zh else None

    @cached_property
    def routers(self) -> dict[Language, Router]:
        def router(language: Language, path: str) -> Router:
            page = self._pages.get(path) or (
                None if self.pair else load_page(self.workspace, path, self.folders.top_of(path))
            )
            site = page.document.source.site if page else self.workspace.site_of(path)
            if not site.generator and any(map(_is_locale_folder, self.paths.values())):
                site = GENERATORS[LOCALES_GENERATOR]
            return Router(self.folders, path, language, site, page.document.source.text if page else "")

        return {language: router(language, path) for language, path in self.paths.items()}

    def page(self, file: str) -> Page | None:
        if file not in self._pages:
            top = next((each.top for each in self.routers.values() if is_inside(file, each.top)), None)
            self._pages[file] = load_page(self.workspace, file, top) if top else None
        return self._pages[file]

    def in_language(self, file: str, language: Language) -> str:
        return self.editions(file).get(language, file)

    def _by_path(self, language: Language, target: str, role: str) -> Destination:
        if not (parts := split_target(target)):
            return UNKNOWN
        if not (found := self.find(language, parts.path, role)):
            outside = not parts.path.startswith("/") and self.routers[language].leaves_project(parts.path)
            return UNKNOWN if outside else Destination("no-file")
        if not (parts.fragment and (page := self.page(found.file))):
            return Destination("found", found.file)
        if anchor := page.find(parts.fragment):
            return Destination("found", found.file, anchor[1])
        return Destination("unknown" if page.may_have(parts.fragment) else "no-anchor", found.file)

    def find(self, language: Language, path: str, role: str) -> Found | None:
        found = self._file_for(language, path, role)
        return None if found and self._is_left_out(language, path, found.file) else found

    def _is_left_out(self, language: Language, path: str, file: str) -> bool:
        """Return whether a page is not built in a language: `a.zh.md` links to a `b.md` with no `b.zh.md`."""
        own = self.routers[language]
        stays = split_prefix(path)[0] if path.startswith("/") else True
        if own.routes.fallback != "files" or not stays or own.names_language(path) == other(language):
            return False
        ours, its = (marked_language(os.path.basename(each)) for each in (own.page, file))
        return is_page(file) and ours == language != its

    def _file_for(self, language: Language, path: str, role: str) -> Found | None:
        own = self.routers[language]
        if not path:
            return Found(own.page)
        if path.startswith("/"):
            return Found(file) if (file := self._from_top(language, path, role)) else None
        found = own.relative(path, role) or self._borrowed(language, path, role)
        if not found and own.routes.finds_by_name and role == "link" and not path.startswith("."):
            found = Found(file) if (file := self._anywhere(language, path)) else None
        if found and own.routes.fallback and self.pairing.side_of(found.file) != other(language):
            return found._replace(file=self.in_language(found.file, language))
        return found

    def _anywhere(self, language: Language, path: str) -> str | None:
        """Return the page that a path leads to from the top, or the only one that has a bare name."""
        file = self.routers[language].from_top(f"/{path}", "link", language)
        if not file and "/" not in path:
            named = pages_named(self.workspace, self.names_folder(language), bare_name(path))
            files = {self.in_language(each, language) for each in named}
            file = files.pop() if len(files) == 1 else None
        return file if file and is_page(file) and self.pairing.side_of(file) != other(language) else None

    def _borrowed(self, language: Language, path: str, role: str) -> Found | None:
        """Return the other language's file, where the site shows that in the place of a missing one."""
        own, opposite = self.routers[language], self.routers.get(other(language))
        # An address shows that some generator builds the site, and many of them borrow.
        may_borrow = (
            not own.site.generator and role != "doc" and not (names_a_file(path) or path.endswith(".html"))
        )
        if not (own.routes.fallback or own.borrows_its_site or may_borrow):
            return None
        if own.routes.strict_dot_paths and path.startswith(".") and is_page(path):
            return None
        found = opposite.relative(path, role) if opposite else None
        if found and self.pairing.side_of(found.file) == other(language):
            lacks = "files" if is_page(found.file) else "pages"  # the fallback that would not show it
            shown = own.borrows_its_site or (own.routes.fallback or "pages") != lacks
            return found._replace(file=self.in_language(found.file, language)) if shown else None
        # These generators also look for a page from the top of the docs.
        file = is_page(path) and not path.startswith(".") and self._from_top(language, f"/{path}", role)
        return Found(file) if file else None

    def _from_top(self, language: Language, path: str, role: str) -> str | None:
        own, opposite = self.routers[language], self.routers.get(other(language))
        code = split_prefix(path)[0]
        wanted = other(language) if not code and role != "doc" and self.prefix(language) else language
        routers = [own] if role == "doc" or not opposite else [own, opposite]
        file = next(filter(None, (router.from_top(path, role, wanted) for router in routers)), None)
        if not file and code and opposite and own.routes.fallback in ("pages", "all"):
            file = opposite.from_top(split_prefix(path)[1], role, wanted)
        is_exact = role == "doc" or (is_page(path) and not own.routes.fallback and wanted == language)
        if not file or is_exact or own.names_language(path) == other(language):
            return file
        return self.in_language(file, wanted)

    def prefix(self, language: Language) -> str:
        """Return the language code without which a site path in this page leads to the other language."""
        own, opposite = self.routers[language], self.routers.get(other(language))
        # Where each language has a folder, a site still serves one of them at its top: as a rule, English.
        is_second = (
            not opposite or not opposite.language_folder or (language == "zh" and not opposite.written_prefix)
        )
        return own.written_prefix or (
            own.required_prefix if is_second and (opposite or language == "zh") else ""
        )

    def names_folder(self, language: Language) -> str:
        """Return the folder whose pages may define the labels and terms of this language."""
        router = self.routers[language]
        return self.pairing.roots.get(language) or router.language_folder or router.top

    def _by_name(self, language: Language, target: str, role: str) -> Destination:
        name = normal_name(target)
        for file in self._defining_pages(language, name, role):
            if not (page := self.page(file)):
                return Destination("unknown", file)
            if name in (names := page.terms if role == "term" else page.labels):
                return Destination("found", file, names[name])
        return Destination("no-anchor")

    def _defining_pages(self, language: Language, name: str, role: str) -> Iterator[str]:
        yield self.paths[language]
        where = self.workspace, self.names_folder(language)
        files = pages_with_glossary(*where) if role == "term" else pages_with_label(*where, name)
        files = [file for file in files if self.pairing.side_of(file) != other(language)]
        yield from sorted(files, key=lambda file: self.editions(file).get(other(language)) == file)
        if role == "term" and other(language) in self.paths:
            for file in pages_with_glossary(self.workspace, self.names_folder(other(language))):
                counterpart = self.page(own) if (own := self.editions(file).get(language)) else None
                if counterpart and os.path.basename(file) in counterpart.included:
                    yield file
