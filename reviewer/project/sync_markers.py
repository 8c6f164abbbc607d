"""Sync markers: a key in a translation's front matter that names the commit that it was translated from."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from reviewer.conventions import SYNC_MARKERS
from reviewer.formats import format_of
from reviewer.model import InputError, Source, Unit
from reviewer.model.blocks import Setting
from reviewer.model.history import Commit, PageHistory, Revision
from reviewer.project.git import Repository
from reviewer.project.workspace import Workspace

_COMMIT_ID = re.compile(r"[0-9a-fA-F]{7,64}")


def find_marker(source: Source, workspace: Workspace) -> Setting | None:
    """Return a page's marker, whatever its value."""
    keys = (*workspace.settings.sync_markers, *SYNC_MARKERS)
    if not any(key.rpartition(".")[2] in source.text for key in keys):  # spares most pages the YAML parser
        return None
    settings = {".".join(map(str, each.path)): each for each in format_of(source.path).front_matter(source)}
    return next((settings[key] for key in keys if key in settings), None)


class Marked(NamedTuple):
    translation: str
    original: str
    commit: str  # as the marker writes it


def marked(workspace: Workspace, unit: Unit) -> Marked | None:
    """Return which of a pair's pages has a marker that names a commit, by preference the Chinese one."""
    for original, translation in (unit.paths, unit.paths[::-1]) if len(unit.paths) == 2 else ():
        with suppress(InputError):  # the check reports it
            has_settings = format_of(translation).has_front_matter
            marker = find_marker(workspace.read(translation), workspace) if has_settings else None
            if marker and _COMMIT_ID.fullmatch(marker.value):
                return Marked(translation, original, marker.value)
    return None


def from_the_marker(marker: Marked, age: int, pages: Mapping[str, PageHistory]) -> dict[str, PageHistory]:
    """Return the two histories, shortened so that both pages seem to begin at the commit of this age."""
    translation, original, commit = pages[marker.translation], pages[marker.original], marker.commit.encode()
    later = [each for each in original.revisions if each.commit.age < age and each.patch]
    # The commit that set the marker only caught up with it, however late that was.
    sets = (at for at, each in enumerate(translation.revisions) if commit in (each.patch or b""))
    stop = next(sets, len(translation.revisions) - 1) if commit in translation.content else 0
    return {
        marker.original: _starting(original, later, Commit(age + 1, "", "", 0)),
        marker.translation: _starting(translation, translation.revisions[:stop], Commit(age, "", "", 1)),
    }


def _starting(page: PageHistory, revisions: Iterable[Revision], first: Commit) -> PageHistory:
    return page._replace(revisions=(*revisions, Revision(first, None)))


def ages_of(repository: Repository, line: list[str], names: set[str]) -> dict[str, int]:
    """Return how many first parents of HEAD are newer than each commit. One that git lacks is left out."""
    given = "".join(f"{name}^{{commit}}\n" for name in sorted(names)).encode()
    answers = repository.git("cat-file", "--batch-check=%(objectname)", given=given).decode().splitlines()
    ids = {name: answer for name, answer in zip(sorted(names), answers, strict=True) if answer.isalnum()}
    ages = {commit: age for age, commit in enumerate(line)}
    for commit in set(ids.values()) - ages.keys():  # it was made on a branch
        ages[commit] = int(
            repository.git("rev-list", "--first-parent", "--count", line[0], f"^{commit}", "--")
        )
    return {name: ages[commit] for name, commit in ids.items() if ages[commit] < len(line)}
