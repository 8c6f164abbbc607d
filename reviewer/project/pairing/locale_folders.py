"""Finds the translations that a generator keeps under other folder names than their originals."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from reviewer.conventions import LOCALE_FOLDERS, LOCALES_HOME
from reviewer.project.walk import Tree


class LocaleFolders:
    """Maps folders such as `docs` and `i18n/zh-Hans/docusaurus-plugin-content-docs/current` to each other."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._sites: dict[Path, dict[Path, Path]] = {}

    def original_of(self, folder: Path) -> Path | None:
        """Return the folder that this one translates."""
        sites = (parent.parent for parent in folder.parents[1:3] if parent.name == LOCALES_HOME)
        return next(filter(None, (self._originals(site).get(folder) for site in sites)), None)

    def translations_of(self, folder: Path) -> list[Path]:
        """Return the folders that translate this one, in any language."""
        may_be_outside = any(original == f"../{folder.name}" for _, original in LOCALE_FOLDERS)
        beside = self._tree.folders_in(folder.parent) if may_be_outside else []
        return [
            translation
            for site in (*folder.parents[:2], *beside)
            for translation, original in self._originals(site).items()
            if original == folder
        ]

    def _originals(self, site: Path) -> dict[Path, Path]:
        if site not in self._sites:
            self._sites[site] = (
                dict(self._find(site)) if self._tree.files.is_folder(site / LOCALES_HOME) else {}
            )
        return self._sites[site]

    def _find(self, site: Path) -> Iterator[tuple[Path, Path]]:
        for locale in self._tree.folders_in(site / LOCALES_HOME):
            upper = self._tree.folders_in(locale)
            for folder in (*upper, *(inner for each in upper for inner in self._tree.folders_in(each))):
                name = folder.relative_to(locale).as_posix()
                originals = (
                    Path(os.path.normpath(site / found.expand(original)))
                    for pattern, original in LOCALE_FOLDERS
                    if (found := re.fullmatch(pattern, name))
                )
                if original := next(filter(self._tree.files.is_folder, originals), None):
                    yield folder, original
