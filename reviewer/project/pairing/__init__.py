"""Says what a file's counterpart is, and where a missing one would go. No other module works that out."""

import os
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from pathlib import Path

from reviewer.model import Language
from reviewer.project.files import display_path
from reviewer.project.pairing.discovery import Discovery, discover
from reviewer.project.pairing.layout import Layout, is_record
from reviewer.project.pairing.matching import Matcher
from reviewer.project.workspace import Workspace, question


class Pairing:
    """The pairs of one view of a project. It looks only at the folders that it is asked about."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.matcher = Matcher(workspace)
        self.discover = cache(self._discover)
        self._layout_with = cache(self._learn_layout)

    @staticmethod
    def of(workspace: Workspace) -> "Pairing":
        return workspace.files.kept(Pairing, workspace)

    def layout_around(self, page: Path) -> Layout:
        """Return the project's layout. A page that is no part of it adds the pairs of its own folder."""
        is_left_out = self.matcher.tree.ignored(page) or self._workspace.relative(page) in self._left_out
        return self._layout_with(page.parent if is_left_out else self._workspace.root)

    @cached_property
    def _left_out(self) -> set[str]:
        return set(map(self._workspace.relative, self.discover((self._workspace.root,), None).left_out))

    def _discover(self, named: tuple[Path, ...], pair_two: bool | None) -> Discovery:
        return discover(self._workspace, self.matcher, named, pair_two)

    def _learn_layout(self, folder: Path) -> Layout:
        found = (self.discover((each,), None).units for each in (folder, self._workspace.root))
        return Layout(self._workspace, self.matcher.patterns, dict.fromkeys(chain.from_iterable(found)))


def find_units(workspace: Workspace, paths: Sequence[str | Path], pair_two: bool | None = None) -> Discovery:
    """Return the units that `paths` touch, in order of path.

    Two named pages in different languages are a pair if neither has a counterpart of its own. `pair_two`
    forces that, or forbids it.
    """
    named = tuple(Path(os.path.abspath(path)) for path in paths or ["."])
    units, failures, left_out = Pairing.of(workspace).discover(named, pair_two)
    return Discovery(list(units), list(failures), dict(left_out))


@question
def editions_of(workspace: Workspace, page: str) -> list[dict[Language, str]]:
    """Return a page with each of its counterparts, by language. Pages that are not checked count too."""
    found = Pairing.of(workspace).matcher.sides(Path(page), with_excluded=True)
    pairs = ({language: str(file) for language, file in sides.items()} for sides in found if len(sides) == 2)
    return sorted(pairs, key=lambda sides: sides["zh"])


@question
def is_lone(workspace: Workspace, page: str) -> bool:
    """Return whether a page is checked without a counterpart."""
    units = find_units(workspace, [page]).units
    return bool(units) and all(unit.kind == "pages" and len(unit.paths) == 1 for unit in units)


@question
def place_for(workspace: Workspace, page: str, language: Language) -> str | None:
    """Return the free path for a page's translation into `language`, or None if it is to have none."""
    pairing = Pairing.of(workspace)
    if catalogue := pairing.matcher.catalogues.place_for(Path(page), language):
        return display_path(catalogue)
    return pairing.layout_around(Path(page)).place(page, language)


@question
def is_to_be_translated(workspace: Workspace, page: str, language: Language) -> bool:
    """Return whether a lone page counts as untranslated. With no pair to learn from, any page may."""
    pairing = Pairing.of(workspace)
    # A marked name settles it, and spares a walk through the whole project.
    if pairing.matcher.naming.of(Path(page)).language and not is_record(page):
        return True
    return bool(place_for(workspace, page, language)) or pairing.layout_around(
        Path(page)
    ).may_be_documentation(page)


@question
def catalogues_of(workspace: Workspace, page: str) -> list[str]:
    """Return the Chinese or English catalogues that translate a page."""
    return list(map(display_path, Pairing.of(workspace).matcher.catalogues.holding(Path(page))))


@question
def pages_of(workspace: Workspace, catalogue: str) -> list[str] | None:
    """Return the pages that a catalogue translates, or None if they are not in the project."""
    domains = Pairing.of(workspace).matcher.catalogues.domains_of(Path(catalogue))
    return list(map(display_path, domains.pages_of(Path(catalogue)))) if domains else None


@question
def is_deleted_page(workspace: Workspace, catalogue: str, name: str) -> bool:
    """Return whether a page that a catalogue's location names has been deleted."""
    domains = Pairing.of(workspace).matcher.catalogues.domains_of(Path(catalogue))
    return bool(domains and domains.is_deleted(name))
