"""Finds the file that a path in a page stands for, by the routes of the page's generator.

Where the generator is not known, a path is read in each of the common ways: a link that works must not be
called dead.
"""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from reviewer.model import Language
from reviewer.model.site import Routes, Site
from reviewer.project.hyperlinks.folders import (
    Folders,
    folders_above,
    is_inside,
    is_page,
    stem_of,
    without_number,
)
from reviewer.text.locales import is_language_code, marked_language, strip_markers

ANY_ROUTES = Routes(
    static_folders=("static", "public"),
    index_names=("index", "README", "_index"),
    folder_addresses=True,
    lowercase=True,
    number_prefixes=True,
    address_keys=("slug", "id", "url", "aliases", "permalink", "redirect_from"),
)

_SITE_LINK = re.compile(r"""(?:\]\(|\]: +|href=["'])/([^\s/)"'#]+)([^\s)"'#]*)""")
_FILE_SUFFIX = re.compile(r"\.(?!html?\Z)[A-Za-z]\w{0,4}\Z")
_PLAIN_FOR_EACH_PREFIXED = 3  # links to pages with no translation have no prefix either


class Found(NamedTuple):
    file: str
    from_address: bool = False  # the path counts from the page's address, one folder below its file


def names_a_file(path: str) -> bool:
    """Return whether a path has a file's suffix, and so is no address of a built page."""
    return bool(_FILE_SUFFIX.search(path.rstrip("/")))


def split_prefix(path: str) -> tuple[str, str]:
    """Return the language code that a site path starts with, or "", and the rest of the path."""
    first, _, rest = path[1:].partition("/")
    return (first, f"/{rest}") if path.startswith("/") and is_language_code(first) else ("", path)


def _language_named(code: str) -> Language:
    return marked_language(code) or "zh"


class Router:
    """The paths of one page. `text` shows how the page writes its other links."""

    def __init__(self, folders: Folders, page: str, language: Language, site: Site, text: str) -> None:
        self.page, self.language, self.site = page, language, site
        self.routes = site.routes if site.generator else ANY_ROUTES
        self._folders, self._text = folders, text
        if self.routes.mounts_folders and self.language_folder:
            self.routes = replace(self.routes, fallback="all")

    @cached_property
    def top(self) -> str:
        return self._folders.top_of(self.page)

    @cached_property
    def language_folder(self) -> str | None:
        above = folders_above(self.page, self.top)
        return next((folder for folder in above if is_language_code(os.path.basename(folder))), None)

    @cached_property
    def written_prefix(self) -> str:
        """The language code that the page's site paths start with, if they commonly do."""
        paths = [
            found for found in _SITE_LINK.findall(self._text) if not names_a_file(stem_of("".join(found)))
        ]
        own = [
            first for first, _ in paths if is_language_code(first) and _language_named(first) == self.language
        ]
        common = own and len(own) * _PLAIN_FOR_EACH_PREFIXED >= len(paths) - len(own)
        return own[0] if common and self.routes.locale_prefix != "added" else ""

    @property
    def required_prefix(self) -> str:
        """The name of the page's language folder, if its generator serves that as any other folder."""
        site, folder = self.site.folder, self.language_folder
        below_site = site and folder and folder != site and is_inside(folder, site)
        return os.path.basename(folder or "") if below_site and self.routes.locale_prefix == "written" else ""

    @property
    def borrows_its_site(self) -> bool:
        """Whether only the other language's folder has a configuration, so this one is laid over it."""
        site = self.site.folder
        return bool(site and is_language_code(os.path.basename(site)) and not is_inside(self.page, site))

    def is_in_site(self, file: str) -> bool:
        """Return whether a file may be built with the page. Each language may be a site of its own."""
        site = self.site.folder
        return (
            not (site and is_inside(self.page, site)) or is_inside(file, site) or bool(self.routes.fallback)
        )

    def names_language(self, path: str) -> Language | None:
        code = split_prefix(path)[0]
        return _language_named(code) if code else marked_language(path)

    def leaves_project(self, path: str) -> bool:
        return self._joined(os.path.dirname(self.page), path) is None

    def _joined(self, base: str, path: str) -> str | None:
        """Return where a path leads from a folder, or None if it leaves the project.

        One that comes back in has left it too: it works only where the checkout has one special name.
        """
        if not is_inside(base, self.top):
            return None
        below = os.path.normpath(os.path.join(base[len(self.top) :].lstrip(os.sep), path))
        full = os.path.normpath(os.path.join(self.top, below))
        return full if below.partition(os.sep)[0] != ".." and is_inside(full, self.top) else None

    def relative(self, path: str, role: str) -> Found | None:
        """Return what a relative path stands for."""
        folder, name = os.path.split(stem_of(self.page))
        readings = [(folder, False)]
        is_index = name.partition(".")[0] in self.routes.index_names
        if self.routes.folder_addresses and not is_index and role != "doc" and not is_page(path):
            # With no generator known, a file's path is read as the code host reads it.
            if self.site.generator:
                readings.insert(names_a_file(path), (os.path.join(folder, name), True))
            elif not names_a_file(path) and not path.endswith(".html"):
                readings.insert(not path.endswith("/"), (os.path.join(folder, name), True))
        for base, from_address in readings:
            if file := self._below(base, path, role, self.language):
                return Found(file, from_address)
        if role == "doc" and (source := self.language_folder or self.site.folder):
            # Sphinx passes over a ".." that would leave its source folder.
            from_source = os.path.join(os.path.relpath(folder, source), path)
            if is_inside(folder, source) and os.path.normpath(from_source).startswith(".."):
                file = self._below(source, os.path.normpath(os.sep + from_source)[1:], role, self.language)
                return Found(file) if file else None
        return None

    def from_top(self, path: str, role: str, language: Language) -> str | None:
        """Return what a path that starts with "/" stands for, by preference in `language`."""
        if role == "doc" and self.site.folder and is_inside(self.page, self.site.folder):
            # A configuration that the languages share may build each language's folder by itself.
            own = [self.language_folder] if self.language_folder else []
            pages = (self._below(base, path[1:], role, language) for base in (*own, self.site.folder))
            return next(filter(None, pages), None)
        code, rest = split_prefix(path)
        readings = [(path, _language_named(code) if code else language)]
        readings += [(rest, self.language)] if code and _language_named(code) == self.language else []
        files = (
            self._below(base, each[1:], role, wanted)
            for each, wanted in readings
            for base in self._bases_of(each)
        )
        return next((file for file in files if file and self._folders.is_file(file)), None)

    def _bases_of(self, path: str) -> Iterator[str]:
        """Yield the bases that hold the first name of a site path."""
        first = path[1:].partition("/")[0]
        for base in self._bases:
            listing = self._folders.listing(base)
            if first in ("", "..") or first in listing.is_folder or listing.namesakes(first):
                yield base

    @cached_property
    def _bases(self) -> list[str]:
        """The folders that a site path may count from, the likeliest first."""
        above = list(folders_above(self.page, self.top))[::-1]
        own = [folder for folder in above if self.language_folder and is_inside(folder, self.language_folder)]
        site = [self.site.folder] if self.site.folder else []
        pages = [os.path.join(folder, name) for folder in site for name in self.routes.page_folders]
        static = [
            os.path.join(folder, name) for folder in site + above for name in self.routes.static_folders
        ]
        return list(dict.fromkeys(map(os.path.normpath, [*own[:1], *pages, *above, *static])))

    def _below(self, base: str, path: str, role: str, language: Language) -> str | None:
        if not (full := self._joined(base, path)):
            return None
        if self._folders.is_file(full):
            return full
        if role == "doc":
            return self._folders.page_named(stem_of(full))
        if page := self._folders.page_named(full if names_a_file(full) else stem_of(full)):
            return page
        return self._by_address(full, marked_language(os.path.basename(full)) or language)

    def _by_address(self, address: str, language: Language) -> str | None:
        """Return the page or folder that is served at an address, though its name is spelt another way."""
        parent, name = os.path.split(address)
        if not (folder := self._folder_at(parent)):
            return None
        if page := self._page_in(folder, name, language):
            return page
        inner = self._folder_at(os.path.join(folder, name))
        indexes = (self._page_in(inner, index, language) for index in self.routes.index_names if inner)
        return next(filter(None, indexes), inner)

    def _folder_at(self, address: str) -> str | None:
        if not is_inside(address, self.top):
            return None
        if address == self.top or self._folders.listing(address).is_folder:
            return address
        parent, name = os.path.split(address)
        if not (folder := self._folder_at(parent)):
            return None
        listing = self._folders.listing(folder)
        names = [name] if name in listing.is_folder else self._spellings(folder, name)
        return next((os.path.join(folder, each) for each in names if listing.is_folder[each]), None)

    def _page_in(self, folder: str, name: str, language: Language) -> str | None:
        if names_a_file(name) and not (is_page(name) and self.routes.fallback):
            return None
        is_folder = self._folders.listing(folder).is_folder
        pages = {marked_language(each): each for each in self._spellings(folder, name) if not is_folder[each]}
        unmarked = None if marked_language(name) else pages.get(None) or next(iter(pages.values()), None)
        page = pages.get(language) or unmarked
        return os.path.join(folder, page) if page else None

    def _spellings(self, folder: str, name: str) -> Iterator[str]:
        def spelt(each: str) -> str:
            each = stem_of(strip_markers(each))
            each = without_number(each) if self.routes.number_prefixes else each
            return each.lower() if self.routes.lowercase else each

        return (each for each in self._folders.listing(folder).namesakes(name) if spelt(each) == spelt(name))
