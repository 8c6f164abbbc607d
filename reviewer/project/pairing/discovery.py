"""Finds the units that some paths touch, without the files that are not the project's documents."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reviewer.formats import format_found
from reviewer.formats.strings import string_format
from reviewer.model import Failure, InputError, Unit
from reviewer.project.files import display_path
from reviewer.project.pairing.matching import Matcher, unit_of_pages
from reviewer.project.pairing.non_documents import NonDocuments, Reason
from reviewer.project.pairing.traditional import split_off_traditional
from reviewer.project.workspace import Workspace


class Discovery(NamedTuple):
    units: list[Unit]
    failures: list[Failure]
    left_out: dict[str, Reason]  # files that were found, and are not the project's documents


def discover(
    workspace: Workspace, matcher: Matcher, named: Sequence[Path], pair_two: bool | None
) -> Discovery:
    finder = _Finder(workspace, matcher)
    files = finder.collect(named)
    found: set[Unit] = set()
    # A Chinese page has one counterpart, so it need not be asked once that has found it.
    found_chinese: set[str | None] = set()
    for file in sorted(files, key=str):
        if display_path(file) not in found_chinese:
            found.update(own := list(matcher.units(file)))
            found_chinese.update(unit.zh for unit in own)
    units = list(filter(finder.keeps, finder.in_wanted_scripts(list(found), named)))
    two_pages = len(named) == 2 and files == set(named) and all(unit.kind == "pages" for unit in units)
    alone = all(len(unit.paths) == 1 for unit in units)
    if two_pages and (pair_two or (pair_two is None and alone)):
        sides = {language: page for page in named if (language := matcher.language(page))}
        if len(sides) == 2:
            units = [unit_of_pages(sides)]
        elif pair_two:
            units = [unit_of_pages({"en": named[0], "zh": named[1]})]
    elif pair_two:
        raise InputError("--pair takes exactly two pages")
    # The counterpart of a document is one too, wherever it is.
    checked = {path for unit in units for path in unit.paths}
    left_out = {path: reason for path, reason in sorted(finder.left_out.items()) if path not in checked}
    failures = finder.failures + finder.unlisted(files)
    return Discovery(sorted(set(units), key=lambda unit: unit.paths), failures, left_out)


class _Finder:
    def __init__(self, workspace: Workspace, matcher: Matcher) -> None:
        self._workspace, self._files, self._matcher = workspace, workspace.files, matcher
        self._tree, self._patterns = matcher.tree, matcher.patterns
        self._non_documents = NonDocuments(workspace)
        self._unnamed: set[Path] = set()  # files that only a walk has found
        self._walked: set[Path] = set()
        self.left_out: dict[str, Reason] = {}
        self.failures: list[Failure] = []

    def collect(self, named: Sequence[Path]) -> set[Path]:
        """Return the files that are named, and the documents in the folders that are."""
        files: set[Path] = set()
        for path in named:
            if self._files.is_folder(path):
                means_all = self._non_documents.reason_for_folder(path)
                (files if means_all else self._unnamed).update(
                    self._tree.walk(path, self._is_wanted, self._walked)
                )
            elif not self._files.is_file(path):
                self.failures.append(Failure(display_path(path), None, "no such file or folder"))
            elif not (self._is_document(path) or string_format(path.name)):
                message = "not a .rst, .md, .mdx or .po file, nor a string file"
                self.failures.append(Failure(display_path(path), None, message))
            elif not (self._is_document(path) or any(self._matcher.strings.units(path))):
                self.left_out[display_path(path)] = "no_twin"
            elif not self._tree.excluded(path):
                files.add(path)
        if self._workspace.root in named:
            for folder in self._workspace.outside_folders():
                self._unnamed.update(
                    self._tree.walk(folder, lambda file: bool(self._patterns.side_of(file)), self._walked)
                )
        self._unnamed -= files
        files |= {
            file for file in self._unnamed if not self._leave_out(file, self._non_documents.reason_for(file))
        }
        no_reader = {file for file in files if not (self._is_document(file) or string_format(file.name))}
        self.left_out |= dict.fromkeys(map(display_path, no_reader), "not_compared")
        return files - no_reader

    def in_wanted_scripts(self, units: list[Unit], named: Sequence[Path]) -> list[Unit]:
        """Return the units without the Traditional Chinese ones that nobody asked for."""
        chosen = [
            path for path in named if self._files.is_file(path) or self._matcher.traditional_locale(path)
        ]

        def is_asked_for(path: str) -> bool:
            file = Path(os.path.abspath(path))
            listed = (
                self._tree.included(file) or self._patterns.side_of(file) or self._patterns.is_api_page(file)
            )
            return bool(listed) or any(map(file.is_relative_to, chosen))

        workspace = self._workspace
        everything = partial(self._tree.walk, workspace.root, self._is_document)
        units, skipped = split_off_traditional(workspace, units, is_asked_for, everything)
        self.left_out |= dict.fromkeys((unit.paths[-1] for unit in skipped), "traditional")
        # An English page is checked alone only if it has no counterpart in a script that is checked.
        paired = {unit.en for unit in units if unit.zh}
        return [unit for unit in units if unit.zh or unit.en not in paired]

    def keeps(self, unit: Unit) -> bool:
        """Return False for a page without a counterpart that is no document."""
        if unit.kind != "pages" or (unit.en and unit.zh):
            return True
        page = Path(os.path.abspath(unit.paths[0]))
        return not (
            page in self._unnamed and self._leave_out(page, self._non_documents.reason_for_lone(page))
        )

    def _leave_out(self, file: Path, reason: Reason | None) -> bool:
        """Record a file as left out and return True, unless there is no reason or the settings ask for it."""
        if not reason or self._tree.included(file) or self._patterns.is_api_page(file):
            return False
        if (side := self._patterns.side_of(file)) and self._files.is_file(side[1]):
            return False
        self.left_out[display_path(file)] = reason
        return True

    def unlisted(self, files: set[Path]) -> list[Failure]:
        """Return a failure for each folder that may hold documents or counterparts, and cannot be listed."""
        pages = {file.parent: file for file in files}.values()
        folders = self._walked.union(*map(self._matcher.folders_searched, pages))
        reasons = ((folder, self._files.why_unlisted(folder)) for folder in sorted(folders))
        return [
            Failure(display_path(folder), None, f"cannot be read: {why}") for folder, why in reasons if why
        ]

    def _is_wanted(self, file: Path) -> bool:
        """Return whether a walk takes a file up: a document, or any text that has a twin."""
        strings = self._matcher.strings
        return self._is_document(file) or (strings.may_be_one(file) and any(strings.units(file)))

    def _is_document(self, file: Path) -> bool:
        return format_found(file.name) is not None or self._patterns.side_of(file) is not None
