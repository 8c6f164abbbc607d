"""Finds the generator that builds a page, from the configuration files around it."""

import os
import re
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

from msgspec.structs import replace

from reviewer.conventions import CODE_HOST, CONFIG_FILES, GENERATORS, INHERITED_CONFIG, REPOSITORY_PAGE
from reviewer.model import InputError
from reviewer.model.site import UNKNOWN_SITE, Site
from reviewer.project.files import Files
from reviewer.project.settings import SiteSettings
from reviewer.text.locales import is_language_code

_is_repository_page = re.compile(REPOSITORY_PAGE, re.IGNORECASE).match
# A site in one of these is an example or someone else's, and does not build the project's pages.
_is_passed_over = re.compile(r"\..*|node_modules|vendor|third[-_]?party|examples?|tests?|testdata").fullmatch
_MOST_FOLDERS = 100  # that are searched for the project's only site, so that one pair is checked quickly
_MOST_INHERITED = 5


class Sites:
    """The sites of one project."""

    def __init__(self, files: Files, root: Path, settings: SiteSettings) -> None:
        self._files, self._root = files, root
        self._settings = settings
        self._configured: dict[Path, Site | None] = {}
        self._sites: dict[str, Site] = {}
        self._above = cache(self._search_upwards)

    def of(self, path: str) -> Site:
        """Return the site of a file, with what the settings say laid over it."""
        folder, name = os.path.split(os.path.abspath(path))
        if _is_repository_page(name) and self._is_top(Path(folder)):
            return self._extended(CODE_HOST)
        if folder not in self._sites:
            self._sites[folder] = self._extended(self._named(self._nearest(Path(folder))))
        site = self._sites[folder]
        return self._extended(CODE_HOST) if _is_repository_page(name) and not site.renderer else site

    def _named(self, found: Site) -> Site:
        settings = self._settings
        if settings.generator and settings.generator != found.generator:
            found = replace(GENERATORS[settings.generator], folder=str(self._root))
        return replace(
            found, renderer=settings.renderer or found.renderer, slugs=settings.slugs or found.slugs
        )

    def _extended(self, site: Site) -> Site:
        tables = ("admonitions", "callout_tags", "code_shortcodes", "paired_shortcodes")
        return replace(site, **{table: getattr(self._settings, table) for table in tables})

    def _nearest(self, start: Path) -> Site:
        if site := self._above(start):
            return site
        return self._only_site if start != self._root and start.is_relative_to(self._root) else UNKNOWN_SITE

    def _search_upwards(self, folder: Path) -> Site | None:
        site = next(filter(None, map(self._site_in, self._in_each_language(folder))), None)
        return site if site or self._is_top(folder) or folder == folder.parent else self._above(folder.parent)

    def _is_top(self, folder: Path) -> bool:
        """Return whether this is the top of a repository or, outside any, of the project."""
        return ".git" in self._files.entries(folder) or (folder == self._root and not self._in_repository)

    @cached_property
    def _in_repository(self) -> bool:
        return any(self._files.exists(folder / ".git") for folder in (self._root, *self._root.parents))

    def _in_each_language(self, folder: Path) -> Iterator[Path]:
        """Yield a folder, then its counterparts: often only `en/` holds the configuration."""
        yield folder
        if own := next((each for each in (folder, *folder.parents) if is_language_code(each.name)), None):
            languages = filter(is_language_code, self._files.entries(own.parent))
            yield from (own.parent / name / folder.relative_to(own) for name in languages)

    @cached_property
    def _only_site(self) -> Site:
        """The site in a folder such as `website/`, if the top two levels have no other."""
        upper = self._folders_in(self._root)[:_MOST_FOLDERS]
        folders = [*upper, *(inner for folder in upper for inner in self._folders_in(folder))]
        sites = list(filter(None, map(self._site_in, folders[:_MOST_FOLDERS])))
        return sites[0] if len({site.generator for site in sites}) == 1 else UNKNOWN_SITE

    def _folders_in(self, folder: Path) -> list[Path]:
        entries = self._files.entries(folder).items()
        return [folder / name for name, entry in entries if entry == "folder" and not _is_passed_over(name)]

    def _site_in(self, folder: Path) -> Site | None:
        if folder not in self._configured:
            names = self._files.entries(folder)
            sites = (
                replace(config.site, folder=str(folder))
                for config in CONFIG_FILES
                for name in config.paths
                if name.partition("/")[0] in names and self._holds(folder / name, config.sign)
            )
            self._configured[folder] = next(sites, None)
        return self._configured[folder]

    def _holds(self, path: Path, sign: str) -> bool:
        """Return whether the path exists, and its text matches `sign` if there is one. Nothing is run."""
        if not sign:
            return self._files.exists(path)
        try:
            return self._files.is_file(path) and bool(re.search(sign.encode(), self._with_inherited(path)))
        except InputError:
            return False

    def _with_inherited(self, path: Path) -> bytes:
        """Return a configuration's text, and then that of the files in the project that it is laid over."""
        texts = [self._files.read(str(path))]
        while len(texts) < _MOST_INHERITED and (found := re.search(INHERITED_CONFIG.encode(), texts[-1])):
            path = Path(os.path.normpath(path.parent / os.fsdecode(found[1])))
            if b"\0" in found[1] or not (path.is_relative_to(self._root) and self._files.is_file(path)):
                break
            texts.append(self._files.read(str(path)))
        return b"\n".join(texts)
