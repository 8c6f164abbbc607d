"""A project: its root, its settings and the view of its files."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

import glossary
from glossary.errors import UnknownPackError
from reviewer.model import InputError, Source
from reviewer.model.site import Site
from reviewer.project.decoding import decode_source
from reviewer.project.files import Files, Inputs, Overlay, Question, display_path, relative_path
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
    from reviewer.project.cache import Store
    from reviewer.project.git import Repository

T = TypeVar("T")
Words = ParamSpec("Words")
_Ask = Callable[Concatenate["Workspace", str, Words], T]

_QUESTIONS: dict[str, Callable[..., object]] = {}


def question(answer: "_Ask[Words, T]") -> "_Ask[Words, T]":
    """Make a function of a workspace, a path and perhaps one word into a question (see `files.py`).

    A result then depends on its answer alone, and not on the many files that were read to find it.
    The function gets the absolute path, and must return plain data.
    """

    @wraps(answer)
    def ask(workspace: "Workspace", path: str, /, *words: Words.args, **_: Words.kwargs) -> T:
        file = os.path.abspath(path)
        asked = answer.__name__, file, "".join(map(str, words))
        return workspace.files.ask(asked, lambda __: answer(workspace, file, *words, **_))

    _QUESTIONS[answer.__name__] = ask
    return ask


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
    _view: Files | None = field(default=None, repr=False)
    _below: "Workspace | None" = field(default=None, repr=False)
    _repositories: dict[Path, "Repository"] = field(default_factory=dict, repr=False)

    @cached_property
    def files(self) -> Files:
        return self._view or Files(self.root)

    @property
    def on_disk(self) -> "Workspace":
        """The same project without any overlay."""
        return self._below or self

    def read(self, path: str) -> Source:
        """Return a file's text, with its site. Raises `InputError` if it cannot be checked."""
        return replace(decode_source(path, self.files.read(path)), site=self.site_of(path))

    @question
    def site_of(self, path: str) -> Site:
        """Return what is known of the generator that builds a file. Like the settings, that is today's."""
        disk = self.files.on_disk
        return disk.kept(Sites, disk, self.root, self.settings.site).of(path)

    def with_overlay(self, overlay: Overlay) -> "Workspace":
        """Return the same project with other files. `overlay` has their real paths."""
        return replace(self, _view=self.files.with_overlay(overlay), _below=self.on_disk)

    def with_texts(self, contents: Mapping[str, bytes]) -> "Workspace":
        """Return the same project with other bytes in some of its files."""
        return self.with_overlay({self.files.real_path(path): data for path, data in contents.items()})

    @cached_property
    def store(self) -> "Store":
        """Where results are kept between runs."""
        from reviewer.project.cache import Store, cache_folder

        tops = (folder for folder in self.root.parents if self.files.on_disk.exists(folder / ".git"))
        return Store(
            cache_folder([self.root, *islice(tops, 1), *self.outside_folders()]), "results-1", days=30
        )

    def changed(self, inputs: Inputs) -> Question | None:
        """Return a question that has another answer today, or None if the result still holds."""
        digest_now = self.files.digest_now
        return next((each for each, was in inputs.items() if digest_now(each, self._ask_again) != was), None)

    def _ask_again(self, asked: Question) -> None:
        name, path, word = asked
        with suppress(InputError):  # then there is no answer, and the check says why
            if name in _QUESTIONS:
                _QUESTIONS[name](self, path, *filter(None, [word]))
            else:
                self.files.ask_again(asked)

    def relative(self, path: str | Path) -> str:
        """Return a path as settings and decisions write it, whatever the working directory and locale."""
        return _as_utf8(relative_path(path, str(self.root)))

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

        disk = self.files.on_disk
        folder = Path(path) if disk.is_folder(path) else Path(path).parent
        if folder not in self._repositories:
            real = Path(disk.real_path(folder))
            top = next((each for each in (real, *real.parents) if disk.exists(each / ".git")), self.root)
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
        if len(files) > len(set(self.settings.glossaries)) and not Files().is_file(files[-1]):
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
        return InputError(message, path, line_of(self.read(path).text, word) if path else None)


def find_workspace(paths: Sequence[str | Path]) -> Workspace:
    """Return the project of `paths`. The working directory's includes the checkouts that it pairs with."""
    try:
        cwd = Path.cwd()
    except OSError as error:
        raise InputError("the working directory no longer exists; change to one that does") from error
    named = [Path(os.path.abspath(path)) for path in paths or ["."]]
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
    files, folders = Files(), []
    for folder in (start, *start.parents) if files.is_folder(start) else start.parents:
        folders.append(folder)
        if found := settings_in(files, folder):
            return Workspace(folder, *found)
        if files.exists(folder / ".git"):
            break
    for sign in (GLOSSARY_FILE, DECISIONS_FILE, REMARKS_FILE, ".git"):
        if root := next((folder for folder in folders if files.exists(folder / sign)), None):
            return Workspace(root)
    return Workspace(Path.cwd() if Path.cwd() in folders else folders[0])
