"""Where a project's files are, and the one way in which they are read."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import glossary
from glossary.errors import UnknownPackError
from reviewer.model import InputError, Source
from reviewer.model.site import Site
from reviewer.project.files import decode_source, display_path, read_source
from reviewer.project.settings import (
    DECISIONS_FILE,
    GLOSSARY_FILE,
    REMARKS_FILE,
    Settings,
    line_of,
    settings_in,
)
from reviewer.project.sites import Sites

if TYPE_CHECKING:
    from reviewer.project.git import Repository

T = TypeVar("T")

Overlay = Callable[[str], bytes | None]
"""Gives a file's bytes from a git revision or an unsaved edit, or None where the disk has them."""

Stamps = dict[str, tuple[int, ...]]


def stamp(paths: Iterable[str | Path]) -> Stamps:
    """Return a value that differs once one of the files has been written. A missing file's is empty."""
    stamps: Stamps = {}
    for path in paths:
        try:
            status = os.stat(path)  # noqa: PTH116 - every file each second, and a Path costs more than the call
            stamps[str(path)] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
        except OSError:
            stamps[str(path)] = ()
    return stamps


def _as_utf8(name: str) -> str:
    """Return a file's name as a UTF-8 locale reads it. In an ASCII one, Chinese names come as escapes."""
    try:
        return name if name.isascii() else os.fsencode(name).decode()
    except UnicodeError:
        return name


def _as_file_name(name: str) -> str:
    """Return the name that this locale has for what `_as_utf8` gave."""
    try:
        os.fsencode(name)
    except UnicodeError:
        with suppress(UnicodeError):
            return os.fsdecode(name.encode())
    return name


@dataclass(frozen=True, eq=False)
class Workspace:
    """A project's settings and files. `root` is the absolute folder that stored paths count from.

    A page may lie outside `root`, or in another repository: ask `repository_of`.
    """

    root: Path
    settings: Settings = field(default_factory=Settings)
    settings_path: str | None = None
    overlay: Overlay | None = None
    _repositories: dict[Path, "Repository"] = field(default_factory=dict, repr=False)
    _sites: dict[object, Sites] = field(default_factory=dict, repr=False)
    _parsed: dict[object, tuple[Stamps, Any]] = field(default_factory=dict, repr=False)

    def read(self, path: str) -> Source:
        """Return a file's text, with its site. Raises `InputError` if it cannot be checked."""
        data = self.overlay(path) if self.overlay else None
        source = read_source(path) if data is None else decode_source(path, data)
        return replace(source, site=self.site_of(path))

    def site_of(self, path: str) -> Site:
        """Return what is known of the generator that builds a file."""
        key = self.root, self.settings.site
        if key not in self._sites:
            self._sites[key] = Sites(*key)
        return self._sites[key].of(path)

    def with_overlay(self, overlay: Overlay) -> "Workspace":
        """Return the same project with other text in some of its files."""
        return replace(self, overlay=overlay)

    def parsed(self, path: str, parse: Callable[[str], T]) -> T:
        """Return `parse(path)`. It costs one `stat` until the file changes."""
        now, known = stamp([path]), self._parsed.get((path, parse))
        if not known or known[0] != now:
            known = self._parsed[path, parse] = now, parse(path)
        result: T = known[1]
        return result

    def relative(self, path: str | Path) -> str:
        """Return a path as settings and decisions write it, whatever the working directory and locale."""
        return _as_utf8(os.path.relpath(path, self.root).replace(os.sep, "/"))

    def locate(self, name: str) -> Path:
        """Return the file or folder that settings or decisions mean by a path."""
        return self.root / _as_file_name(name)

    def paired_folders(self) -> list[Path]:
        """Return the folders, or single pages, that the sides of each `[[pair]]` start from."""
        names = (name for pair in self.settings.pair for name in pair.fixed_parts())
        return list(dict.fromkeys(Path(os.path.normpath(self.locate(name))) for name in names))

    def outside_folders(self) -> list[Path]:
        """Return the `paired_folders` outside the project, such as a checkout beside it."""
        return [place for place in self.paired_folders() if not place.is_relative_to(self.root)]

    def repository_of(self, path: str | Path) -> "Repository":
        """Return the git repository that holds a file or folder. Raises `GitError` if there is none."""
        from reviewer.project.git import Repository

        folder = Path(path) if Path(path).is_dir() else Path(path).parent
        if folder not in self._repositories:
            real = folder.resolve()
            top = next((each for each in (real, *real.parents) if (each / ".git").exists()), self.root)
            if top not in self._repositories:
                self._repositories[top] = Repository.holding(top)
            self._repositories[folder] = self._repositories[top]
        return self._repositories[folder]

    @property
    def decisions_path(self) -> str:
        return display_path(self.locate(DECISIONS_FILE))

    @property
    def remarks_path(self) -> str:
        return display_path(self.locate(REMARKS_FILE))

    @property
    def glossary_path(self) -> str:
        """The project's own glossary, which need not exist."""
        return display_path(self.locate(GLOSSARY_FILE))

    def glossary_files(self, extra: Sequence[Path] = ()) -> list[Path]:
        """Return the settings' glossaries, the project's own and `extra`: each overrides those before it."""
        named = (display_path(self.locate(name)) for name in self.settings.glossaries)
        return [*map(Path, dict.fromkeys([*named, self.glossary_path])), *extra]

    def load_glossary(self, extra: Sequence[Path] = ()) -> glossary.Glossary:
        """Return the packs with `glossary_files` laid over them."""
        files = self.glossary_files()
        if len(files) > len(set(self.settings.glossaries)) and not files[-1].exists():
            files.pop()  # the project's own, which the settings do not name
        try:
            packs = self.settings.packs
            return glossary.load([*files, *extra], glossary.DEFAULT_PACKS if packs is None else packs)
        except UnknownPackError as error:
            raise self.settings_error(error.message, "packs") from error
        except glossary.GlossaryError as error:
            raise InputError(error.message, error.path, error.line) from error

    def settings_error(self, message: str, word: str) -> InputError:
        """Return an error at the first line of the settings that holds `word`."""
        path = self.settings_path
        return InputError(message, path, line_of(read_source(path).text, word) if path else None)


def find_workspace(paths: Sequence[str | Path]) -> Workspace:
    """Return the project of `paths`. The working directory's includes the checkouts that it pairs with."""
    try:
        cwd = Path.cwd()
    except OSError as error:
        raise InputError("the working directory no longer exists; change to one that does") from error
    named = [Path(os.path.abspath(path)) for path in paths or ["."]]  # noqa: PTH100
    found = _workspace_around(Path(os.path.commonpath(named)))
    if found.settings.pair or all(path.is_relative_to(cwd) for path in named):
        return found
    try:
        here = _workspace_around(cwd)
    except InputError:
        return found  # the settings of a project that was not asked about
    outside = [path for path in named if not path.is_relative_to(here.root)]
    places = here.outside_folders()
    is_paired = (
        any(path.is_relative_to(place) or place.is_relative_to(path) for place in places) for path in outside
    )
    return here if outside and all(is_paired) else found


def _workspace_around(start: Path) -> Workspace:
    """Return the nearest project, looking from `start` up to the top of its repository."""
    folders = []
    for folder in (start, *start.parents) if start.is_dir() else start.parents:
        folders.append(folder)
        if found := settings_in(folder):
            return Workspace(folder, *found)
        if (folder / ".git").exists():
            break
    for sign in (GLOSSARY_FILE, DECISIONS_FILE, REMARKS_FILE, ".git"):
        if root := next((folder for folder in folders if (folder / sign).exists()), None):
            return Workspace(root)
    return Workspace(Path.cwd() if Path.cwd() in folders else folders[0])
