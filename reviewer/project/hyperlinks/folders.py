"""The names in a project's folders, as links may spell them. Paths here are absolute strings, for speed."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache

from reviewer.formats import MARKDOWN, RST
from reviewer.project.files import FOLDERS, Files
from reviewer.project.workspace import Workspace
from reviewer.text.locales import strip_markers

PAGE_SUFFIXES = (*MARKDOWN.suffixes, *RST.suffixes)
BUILT_SUFFIXES = (*PAGE_SUFFIXES, ".ipynb", ".html", ".htm")  # of the files that may become a page
_NUMBER_PREFIX = re.compile(r"\d+[-_. ]+(?=\D)")


def is_page(path: str) -> bool:
    return path.lower().endswith(PAGE_SUFFIXES)


def stem_of(path: str) -> str:
    """Return a path without the suffix of a page. Any other dot is a part of the name."""
    return path.rpartition(".")[0] if path.lower().endswith(BUILT_SUFFIXES) else path


def without_number(name: str) -> str:
    return name[found.end() :] if (found := _NUMBER_PREFIX.match(name)) else name


@lru_cache(maxsize=4096)
def bare_name(name: str) -> str:
    """Return what all spellings of a name share: no suffix, capitals, leading number or language marker."""
    return without_number(stem_of(strip_markers(name)) or name).lower()


def is_inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def folders_above(path: str, top: str) -> Iterator[str]:
    """Yield the folders that hold a path, from its own up to `top`."""
    while path != top and path != (path := os.path.dirname(path)):
        yield path


class Listing:
    def __init__(self, entries: dict[str, bool]) -> None:
        self.is_folder = entries

    def namesakes(self, name: str) -> list[str]:
        """Return the pages and folders that have the same `bare_name`."""
        return self._by_bare_name.get(bare_name(name), [])

    @cached_property
    def _by_bare_name(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name, is_folder in sorted(self.is_folder.items()):
            if is_folder or stem_of(name) != name:
                names[bare_name(name)].append(name)
        return names


def _listing(files: Files, folder: str) -> Listing:
    return Listing({name: entry in FOLDERS for name, entry in files.entries(folder).items()})


class Folders:
    """The folders that one pair's links lead through. The `planned` files count as written."""

    def __init__(self, workspace: Workspace, planned: Collection[str] = ()) -> None:
        self._workspace = workspace
        self._listings: dict[str, Listing] = {}
        self._planned: dict[str, dict[str, bool]] = defaultdict(dict)
        for file in planned:
            for path in (file, *folders_above(file, "")):
                self._planned[os.path.dirname(path)][os.path.basename(path)] = path != file

    def listing(self, folder: str) -> Listing:
        if folder not in self._listings:
            files = self._workspace.files
            files.entries(folder)  # to record it
            listing = files.kept(_listing, files, folder)
            if any(name not in listing.is_folder for name in self._planned.get(folder, ())):
                listing = Listing(listing.is_folder | self._planned[folder])
            self._listings[folder] = listing
        return self._listings[folder]

    def is_file(self, path: str) -> bool:
        folder, name = os.path.split(path)
        return self.listing(folder).is_folder.get(name) is False

    def page_named(self, stem: str) -> str | None:
        """Return the page whose path is `stem` and a suffix."""
        folder, name = os.path.split(stem)
        is_folder = self.listing(folder).is_folder
        return next((stem + end for end in BUILT_SUFFIXES if is_folder.get(name + end) is False), None)

    def top_of(self, path: str) -> str:
        """Return the folder that no link is followed out of: a file's repository, or else its project."""
        root = str(self._workspace.root)
        repositories = (
            each for each in folders_above(path, "") if self._workspace.files.exists(f"{each}/.git")
        )
        return next(repositories, root if is_inside(path, root) else os.path.dirname(path))
