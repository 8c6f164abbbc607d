"""Finds the pages that a Sphinx catalogue translates, from its place and its entries' locations.

sphinx-intl keeps `SOURCE/a/b.rst` in `LOCALES/LANGUAGE/LC_MESSAGES/a/b.po`. With `gettext_compact`, the
catalogue is `a.po`, or one that holds every page. `conf.py` is searched for these settings, and never run.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from reviewer.formats.po.entries import read_entries
from reviewer.formats.sphinx import includes_in, page_messages
from reviewer.formats.sphinx.joining import locations, page_of
from reviewer.model import InputError, Language, Source
from reviewer.project.decoding import text_of
from reviewer.project.files import Files
from reviewer.project.walk import Tree
from reviewer.text.locales import marked_language

MESSAGES = "LC_MESSAGES"

_LOCALES_FOLDERS = ("locale", "locales", "_locale", "_locales", "i18n", "l10n", "po", "translations")
# Pages there often include a file from above, such as the README.
_SOURCE_FOLDERS = ("doc", "docs", "doc/source", "docs/source")
_LOCALE_DIRS = re.compile(r"(?m)^locale_dirs *= *[\[(]([^\])]*)")
_COMPACT = re.compile(r"""(?m)^gettext_compact *= *(?:(True|False)\b|["']([\w.-]+)["'])""")
_SUFFIXES = (".rst", ".md")
_OF_THE_THEME = "sphinx"
_SAMPLE = 20  # catalogues
# The build makes the pages in such a folder, so their absence says nothing.
_BUILT_FOLDERS = (
    "generated",
    "_generated",
    "autosummary",
    "_autosummary",
    "autoapi",
    "auto_examples",
    "stubs",
)


@dataclass(frozen=True, eq=False)
class Domains:
    """The catalogues of one language, and the folder of the pages that they translate."""

    tree: Tree
    root: Path
    folder: Path  # LC_MESSAGES

    @cached_property
    def catalogues(self) -> list[Path]:
        found = self.tree.walk(self.folder, lambda file: file.suffix == ".po" and file.stem != _OF_THE_THEME)
        return sorted(found)

    @cached_property
    def source(self) -> Path | None:
        """The folder of the pages, or None if the catalogues are not Sphinx's or their pages are not here."""
        home = self.folder.parents[2] if len(self.folder.parents) > 2 else self.folder
        sample = self.catalogues[:: len(self.catalogues) // _SAMPLE + 1]
        named = {page for catalogue in sample for page in self.pages_named(catalogue)}
        # Other tools keep catalogues in the same way, but write no locations and cut a page differently.
        is_file, folders = self.tree.files.is_file, (home, *self.tree.folders_in(home), home.parent)
        sources = [folder for folder in folders if named or is_file(folder / "conf.py")]

        def evidence(source: Path) -> int:
            by_name = sum(bool(self._page_called(source, self._domain(each))) for each in sample)
            is_set = self._compact_setting(source) in [*map(self._domain, sample)]
            return by_name + is_set + sum(bool(self.located(name, source)) for name in named)

        best = max(sources, key=lambda source: (evidence(source), is_file(source / "conf.py")), default=None)
        has_folders = best and any(self.tree.files.is_folder(best / self._domain(each)) for each in sample)
        return best if best and (evidence(best) or (has_folders and is_file(best / "conf.py"))) else None

    @cached_property
    def _is_compact(self) -> bool:
        """Whether a folder's pages share a catalogue. The files count first: `-D` can override `conf.py`."""
        if not self.source or any(each.parent != self.folder for each in self.catalogues):
            return False
        if (setting := self._compact_setting(self.source)) is not None:
            return bool(setting)
        return any(self.tree.files.is_folder(self.source / each.stem) for each in self.catalogues)

    def _compact_setting(self, source: Path) -> bool | str | None:
        """Return a folder's `gettext_compact`, or None if it has no `conf.py`, or works the value out."""
        if not self.tree.files.is_file(source / "conf.py"):
            return None
        text = text_of(self.tree.files, source / "conf.py")
        if found := _COMPACT.search(text):
            return found[2] or found[1] == "True"
        return None if "import *" in text or "gettext_compact" in text else True

    @cached_property
    def _only_one(self) -> Path | None:
        """The catalogue that holds every page, if there is one."""
        if len(self.catalogues) != 1 or not self.source:
            return None
        if self._compact_setting(self.source) == self.catalogues[0].stem:
            return self.catalogues[0]
        named = (self.located(name, self.source) for name in self.pages_named(self.catalogues[0]))
        own = self.source / self.catalogues[0].stem
        is_own = all(page.with_suffix("") == own or page.is_relative_to(own) for page in filter(None, named))
        return None if is_own or self._page_called(self.source, own.name) else self.catalogues[0]

    def pages_named(self, catalogue: Path) -> set[str]:
        return self.tree.files.parsed(str(catalogue), _pages_named)

    def located(self, name: str, source: Path) -> Path | None:
        """Return the page that a location names. It may start with the names of folders above the pages."""
        parts = Path(name).parts
        cuts = (cut for cut in range(len(parts)) if not cut or parts[cut - 1] == source.name)
        return next(filter(self.tree.files.is_file, (source.joinpath(*parts[cut:]) for cut in cuts)), None)

    def place_for(self, page: Path) -> Path | None:
        """Return the catalogue that a page's text belongs in, whether or not it exists."""
        if not (self.source and page.is_relative_to(self.source) and page.suffix in _SUFFIXES):
            return None
        parts = page.relative_to(self.source).with_suffix("").parts
        if page.is_relative_to(self.folder.parents[1]) or any(part.startswith("_") for part in parts[:-1]):
            return None
        return self._only_one or self.folder / f"{'/'.join(parts[:1] if self._is_compact else parts)}.po"

    def holds(self, catalogue: Path, page: Path) -> bool:
        """Return whether a catalogue has the page's text. A shared one may have been made before the page."""
        if self.place_for(page) != catalogue or not (self.source and self.tree.files.is_file(catalogue)):
            return False
        named = self.pages_named(catalogue)
        is_its_own = page.with_suffix("") == self.source / self._domain(catalogue)
        return (
            is_its_own
            or not named
            or page in {self.located(name, self.source) for name in named if name.endswith(page.name)}
            or (any(map(self.is_deleted, named)) and self._has_most_of(catalogue, page))  # it was renamed
        )

    def _has_most_of(self, catalogue: Path, page: Path) -> bool:
        files = self.tree.files
        try:
            messages = page_messages(Source(str(page), text_of(files, page)), "en")
            msgids = files.parsed(str(catalogue), _msgids)
        except InputError:
            return False  # its own check reports it
        return 2 * sum(block.text in msgids for block in messages) > len(messages)

    def pages_of(self, catalogue: Path) -> list[Path]:
        if not self.source:
            return []
        domain = self._domain(catalogue)
        shared = self.source if self._only_one else self.source / domain if self._is_compact else None
        pages = {
            self._page_called(self.source, domain),
            *(self.tree.walk(shared, _is_page) if shared else ()),
        }
        # Each file is listed with the folder of its page, which all the paths that it includes count from.
        found = [(page, page.parent) for page in sorted(filter(None, pages)) if self.holds(catalogue, page)]
        for file, folder in found:  # it grows
            for name in self.tree.files.parsed(str(file), _included):
                part = Path(os.path.normpath(self.source / name[1:] if name[0] == "/" else folder / name))
                is_new = part.is_relative_to(self.root) and _is_text(part) and (part, folder) not in found
                if is_new and self.tree.files.is_file(part):
                    found.append((part, folder))
        return list(dict.fromkeys(file for file, _ in found))

    def including(self, file: Path) -> list[Path]:
        """Return the catalogues that have a file's text because one of their pages includes it."""
        return [each for each in self._naming.get(file.name, ()) if file in self.pages_of(each)]

    @cached_property
    def _naming(self) -> dict[str, list[Path]]:
        """For each file's name, the catalogues of other pages whose locations have it."""
        found: dict[str, list[Path]] = {}
        for catalogue in self.catalogues if self.source else ():
            for name in {Path(each).name for each in self.pages_named(catalogue)}:
                found.setdefault(name, []).extend([catalogue] * (Path(name).stem != catalogue.stem))
        return found

    def is_deleted(self, name: str) -> bool:
        """Return whether the page that a location names is gone, and is none that the build would make."""
        if not self.source or self.located(name, self.source):
            return False
        parts = Path(name).parts
        page = self.source.joinpath(
            *parts[parts.index(self.source.name) + 1 if self.source.name in parts else 0 :]
        )
        folders = (each for each in page.parents if each != self.source and each.is_relative_to(self.source))
        is_built = any(each.name in _BUILT_FOLDERS or self.tree.ignored(each, "/") for each in folders)
        made_from = (
            page.with_suffix(suffix) for suffix in (".ipynb", ".py", *_SUFFIXES, f"{page.suffix}.in")
        )
        above = (each / name for each in self.source.parents if each.is_relative_to(self.root))
        return not (
            is_built or self.tree.ignored(page) or any(map(self.tree.files.exists, (*made_from, *above)))
        )

    def _domain(self, catalogue: Path) -> str:
        return catalogue.relative_to(self.folder).as_posix().removesuffix(".po")

    def _page_called(self, source: Path, name: str) -> Path | None:
        return next(
            filter(self.tree.files.is_file, (source / f"{name}{suffix}" for suffix in _SUFFIXES)), None
        )


def _is_page(file: Path) -> bool:
    return file.suffix in _SUFFIXES


def _is_text(file: Path) -> bool:
    return file.suffix in (*_SUFFIXES, ".inc", ".txt")


def _included(files: Files, page: str) -> list[str]:
    return [include.name for include in includes_in(text_of(files, page))]


def _msgids(files: Files, catalogue: str) -> set[str]:
    return {entry.msgid for entry in read_entries(Source(catalogue, text_of(files, catalogue))).entries}


def _pages_named(files: Files, catalogue: str) -> set[str]:
    try:
        text = files.read(catalogue).decode(errors="replace")
    except InputError:
        return set()  # its own check reports it
    return set(filter(None, map(page_of, set(locations(text)))))


class Catalogues:
    """The Sphinx catalogues around a project's pages."""

    def __init__(self, tree: Tree, root: Path) -> None:
        self._tree, self._root = tree, root
        self._domains = cache(lambda folder: Domains(tree, root, folder))
        self._around = cache(self._find_around)

    def domains_of(self, catalogue: Path) -> Domains | None:
        folder = next((folder for folder in catalogue.parents if folder.name == MESSAGES), None)
        domains = self._domains(folder) if folder else None
        return domains if domains and domains.source else None

    def holding(self, page: Path, every_language: bool = False) -> list[Path]:
        """Return the Chinese or English catalogues that have a page's text, or those of every language."""
        catalogues: list[Path] = []
        for each in (each for each in self._around(page.parent) if every_language or _language(each)):
            place = each.place_for(page)
            # Sphinx looks a text up in the page's catalogue, whatever the entry's locations say.
            is_used = place and (
                self._tree.files.is_file(place) if every_language else each.holds(place, page)
            )
            own = [place] if place and is_used else []
            # To look for those that include it, every catalogue must be read.
            catalogues += own if own and not every_language else dict.fromkeys(own + each.including(page))
        return catalogues

    def place_for(self, page: Path, language: Language) -> Path | None:
        own = (each for each in self._around(page.parent) if _language(each) == language)
        return next(filter(None, (each.place_for(page) for each in own)), None)

    def _find_around(self, folder: Path) -> list[Domains]:
        outer = [] if self._root.is_relative_to(folder) else self._around(folder.parent)
        names = self._tree.files.entries(folder)
        homes = [folder, *(folder / name for name in _SOURCE_FOLDERS if name.partition("/")[0] in names)]
        own = (self._domains(each) for home in homes for each in self._message_folders(home))
        return list(dict.fromkeys([*own, *outer]))

    def _message_folders(self, folder: Path) -> Iterator[Path]:
        files = self._tree.files
        names = files.entries(folder)
        setting = _LOCALE_DIRS.search(text_of(files, folder / "conf.py")) if "conf.py" in names else None
        listed = re.findall(r"""["']([^"']+)["']""", setting[1]) if setting else []
        for name in [*filter(names.__contains__, _LOCALES_FOLDERS), *listed]:
            locales = Path(os.path.normpath(folder / name))
            languages = self._tree.folders_in(locales) if locales.is_relative_to(self._root) else []
            yield from filter(files.is_folder, (language / MESSAGES for language in languages))


def _language(domains: Domains) -> Language | None:
    return marked_language(domains.folder.parent.name)
