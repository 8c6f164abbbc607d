"""The files that are open in the editor, each with its project."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pygls.uris import from_fs_path, to_fs_path

from reviewer.engine.plan import Options, make_plan
from reviewer.formats import format_of
from reviewer.lsp.positions import Buffer
from reviewer.model import Failure, InputError, Pair, ThirdLanguageError, Unit
from reviewer.project.decoding import decode_source
from reviewer.project.files import Files, display_path
from reviewer.project.workspace import Workspace, find_workspace
from reviewer.session.project import Project

_STAGE = 1  # history and API pages, but not LanguageTool, which takes minutes to start


@dataclass
class OpenFile:
    """`failure` says why it has no project. With no `units`, it is none of the project's documents."""

    uri: str
    path: str
    text: str
    version: int
    project: Project | None = None
    units: list[Unit] = field(default_factory=list)
    failure: Failure | None = None

    def pairs(self) -> Iterator[Pair]:
        """Yield its units as they are now, except those that cannot be read."""
        for unit in self.units:
            with suppress(InputError, ThirdLanguageError):  # the diagnostics say why
                assert self.project, "only a project has units"
                yield self.project.pair(unit)


class Documents:
    def __init__(self, options: Options, baseline: bool, length: Callable[[str], int]) -> None:
        """`length` counts a text in the editor's units."""
        self._options, self._baseline, self._length = options, baseline, length
        self.files: dict[str, OpenFile] = {}  # by path
        self._projects: dict[Path, Project] = {}  # by root

    def get(self, uri: str) -> OpenFile | None:
        return self.files.get(_path_of(uri))

    def put(self, uri: str, text: str, version: int) -> None:
        """Take the editor's text for a file. A buffer that is no file is passed over."""
        if file := self.get(uri):
            file.text, file.version = text, version
            _hand_over(file)
        elif path := _path_of(uri):
            self.files[path] = OpenFile(uri, path, text, version)

    def close(self, uri: str) -> None:
        if (file := self.files.pop(_path_of(uri), None)) and file.project:
            file.project.set_text(file.path, None)

    def follow_disk(self) -> None:
        """Take in what may have changed outside the editor: settings, pairs, glossaries, decisions, git."""
        for root, project in list(self._projects.items()):
            try:
                project.refresh()
            except InputError:
                del self._projects[root]  # opening it again says what is wrong
        for file in self.files.values():
            was, file.failure = file.project, None
            try:
                file.project = self._project_for(file.path)
            except InputError as error:
                file.project, file.failure = None, error.failure
            if file.project is not was:
                _hand_over(file)
        for file in self.files.values():
            file.units = file.project.units_of(file.path) if file.project else []
        for root, project in list(self._projects.items()):
            own = [file for file in self.files.values() if file.project is project]
            project.keep_only({unit for file in own for unit in file.units})
            if not own:
                del self._projects[root]

    def uri_of(self, path: str) -> str:
        """Return a file's address. That of an open one is spelt as the editor spells it."""
        return self.files[path].uri if path in self.files else from_fs_path(os.path.abspath(path)) or ""

    def buffer(self, path: str) -> Buffer:
        """Return a file's text as the editor has it, or would have it. An unreadable file is empty."""
        if path in self.files:
            return Buffer(self.files[path].text, self._length)
        try:
            return Buffer(decode_source(path, Files().read(path)).text, self._length)
        except InputError:
            return Buffer("", self._length)

    def _project_for(self, path: str) -> Project:
        workspace = find_workspace([path])
        project = self._projects.get(workspace.root)
        if not (project and _has_same_settings(project.plan.workspace, workspace)):
            plan = make_plan([path], self._options, workspace)
            project = Project(plan, self._baseline, _STAGE, with_tasks=False)
            self._projects[workspace.root] = project
        return project


def _has_same_settings(old: Workspace, new: Workspace) -> bool:
    return (old.settings, old.settings_path) == (new.settings, new.settings_path)


def _hand_over(file: OpenFile) -> None:
    if file.project:
        file.project.set_text(file.path, _as_saved(file))


def _as_saved(file: OpenFile) -> bytes:
    """Return a text in the encoding that its file is read in. A catalogue's header names that."""
    data = file.text.encode(errors="replace")
    with suppress(InputError):  # the check reports it
        return file.text.encode(format_of(file.path).encoding(file.path, data), "replace")
    return data


def _path_of(uri: str) -> str:
    """Return the path that findings have for a file's address, or an empty one for any other address."""
    path = to_fs_path(uri)
    return display_path(path) if path and "\0" not in path else ""
