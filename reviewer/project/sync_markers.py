"""Sync markers: a key in a translation's front matter that names the commit that it was translated from."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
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


class _Marked(NamedTuple):
    translation: str
    original: str
    commit: str  # as the marker writes it


def from_their_markers(
    workspace: Workspace,
    units: Iterable[Unit],
    pages: Mapping[str, PageHistory],
    repositories: Mapping[str, Repository],
) -> dict[str, PageHistory]:
    """Return the histories that a marker shortens. Both pages then seem to begin at the marked commit."""
    marked: dict[Repository, list[_Marked]] = defaultdict(list)
    for unit in units:
        if len(unit.paths) == 2 and all(path in pages for path in unit.paths):
            for each in _marked(workspace, *unit.paths) or _marked(workspace, *unit.paths[::-1]):
                marked[repositories[each.original]].append(each)
    shortened = {}
    for repository, own in marked.items():
        ages = _ages(repository, {each.commit for each in own})
        for translation, original, commit in (each for each in own if each.commit in ages):
            age, revisions = ages[commit], pages[translation].revisions
            later = [each for each in pages[original].revisions if each.commit.age < age and each.patch]
            # The commit that set the marker only caught up with it, however late that was.
            sets = (at for at, each in enumerate(revisions) if commit.encode() in (each.patch or b""))
            stop = next(sets, len(revisions) - 1) if commit.encode() in pages[translation].content else 0
            shortened[original] = _starting(pages[original], later, Commit(age + 1, "", "", 0))
            shortened[translation] = _starting(pages[translation], revisions[:stop], Commit(age, "", "", 1))
    return shortened


def _marked(workspace: Workspace, original: str, translation: str) -> list[_Marked]:
    if not format_of(translation).has_front_matter:
        return []
    try:
        marker = find_marker(workspace.read(translation), workspace)
    except InputError:
        return []  # the check reports it
    return (
        [_Marked(translation, original, marker.value)]
        if marker and _COMMIT_ID.fullmatch(marker.value)
        else []
    )


def _starting(page: PageHistory, revisions: Iterable[Revision], first: Commit) -> PageHistory:
    return page._replace(revisions=(*revisions, Revision(first, None)))


def _ages(repository: Repository, names: set[str]) -> dict[str, int]:
    """Return how many first parents of HEAD are newer than each commit. One that git lacks is left out."""
    given = "".join(f"{name}^{{commit}}\n" for name in sorted(names)).encode()
    answers = repository.git("cat-file", "--batch-check=%(objectname)", given=given).decode().splitlines()
    ids = {name: answer for name, answer in zip(sorted(names), answers, strict=True) if answer.isalnum()}
    line = repository.git("rev-list", "--first-parent", "HEAD", "--").decode().split() if ids else []
    ages = {commit: age for age, commit in enumerate(line)}
    for commit in set(ids.values()) - ages.keys():  # it was made on a branch
        ages[commit] = int(
            repository.git("rev-list", "--first-parent", "--count", "HEAD", f"^{commit}", "--")
        )
    return {name: ages[commit] for name, commit in ids.items() if ages[commit] < len(line)}
