"""Changes documents: `draft` works out a file's new bytes, and `Writer` puts them in its place."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from glossary import GlossaryError, saving
from reviewer.fixes import choose, splice, unified_diff
from reviewer.formats.edit import text_digest
from reviewer.model import Fix, InputError
from reviewer.project.decoding import decode_source
from reviewer.project.files import Files
from reviewer.project.workspace import Workspace

_LOCK_SECONDS = 30
_CHANGED = "changed since it was read, so nothing was written"


class Change(Struct, frozen=True):
    path: str
    old: bytes
    new: bytes
    creates: bool = False  # there is no file before it
    deletes: bool = False  # or after it

    def undone(self) -> "Change":
        return Change(self.path, self.new, self.old, self.deletes, self.creates)

    def diff(self, name: str | None = None) -> bytes:
        """Return a patch in the file's own charset and line ends."""
        return unified_diff(name or self.path, None if self.creates else self.old, self.new)


def draft(path: str, fixes: Sequence[Fix], data: bytes | None = None) -> tuple[Change, list[Fix]]:
    """Return what the fixes make of the file, or of `data` in its place, and which of them were made.

    A fix is left out if it overlaps an earlier one, or if the file would be parsed differently with it.
    """
    old = Files().read(path) if data is None else data
    source = decode_source(path, old)
    if any(fix.digest != text_digest(source.text) for fix in fixes):
        raise InputError(_CHANGED, path)
    taken = choose(source, fixes, lambda some: decode_source(path, splice(old, source, some)))
    return Change(path, old, splice(old, source, taken)), taken


def draft_some(path: str, fixes: Sequence[Fix]) -> tuple[Change, list[Fix]]:
    """Return what `draft` does, or raise `InputError` if none of the fixes can be made."""
    change, taken = draft(path, fixes)
    if fixes and not taken:
        raise InputError("the edit would change the structure of the file, so nothing was written", path)
    return change, taken


class Writer:
    """Writes within a project and the `paths` that the user named. A refusal is an `InputError`."""

    def __init__(self, workspace: Workspace, paths: Sequence[str | Path] = ()) -> None:
        self.workspace = workspace
        self._folders = [Path(path).resolve() for path in (workspace.root, *paths) if Path(path).is_dir()]
        self._files = {Path(path).parent.resolve() / Path(path).name for path in paths}
        # With no settings and no repository, the root is only the folder that the user happened to name.
        self._has_border = bool(workspace.settings_path) or (workspace.root / ".git").exists()

    def apply(self, path: str, fixes: Sequence[Fix]) -> tuple[Change, list[Fix]]:
        """Write what `draft_some` returns, and return it. To undo, write the change's `undone()`."""
        change, taken = draft_some(path, fixes)
        self.write(change)
        return change, taken

    def write(self, change: Change) -> None:
        with locked(self.workspace):
            self.write_under_lock(change)

    def write_under_lock(self, change: Change) -> None:
        self.refuse_outside(change.path)
        if (
            os.path.lexists(change.path)
            if change.creates
            else self.workspace.files.on_disk.read(change.path) != change.old
        ):
            raise InputError(_CHANGED, change.path)
        try:
            if change.creates:
                Path(change.path).parent.mkdir(parents=True, exist_ok=True)
            if change.deletes:
                Path(change.path).unlink()
                self.workspace.files.forget(change.path)
            elif change.new != change.old:
                save(self.workspace, change.path, change.new)
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}", change.path) from error

    def refuse_outside(self, path: str) -> None:
        """Raise unless the file may be written. A repository's links and settings can point anywhere."""
        real = Path(os.path.realpath(path))
        inside = (real.relative_to(folder) for folder in self._folders if real.is_relative_to(folder))
        if real in self._files or any(".git" not in rest.parts for rest in inside):
            return
        if real != Path(os.path.normpath(self.workspace.root.resolve() / self.workspace.relative(path))):
            raise InputError(f"not written: it is a link to {real}, outside the project's documents", path)
        if self._has_border:
            advice = "to allow it, name it or its folder on the command line"
            raise InputError(f"not written: it is outside the project's documents; {advice}", path)


def save(workspace: Workspace, path: str, data: bytes) -> None:
    try:
        saving.save(Path(path), data)
    except GlossaryError as error:
        raise InputError(error.message, path) from error
    workspace.files.forget(path)


@contextmanager
def locked(workspace: Workspace) -> Iterator[None]:
    """Keep other sessions from writing. The lock is outside the project, where git would list it."""
    import tempfile

    from filelock import FileLock, Timeout

    # Named for the user too, who could not open a lock that another has left.
    name = text_digest(f"{os.path.expanduser('~')}\0{workspace.root.resolve()}")
    try:
        lock = FileLock(Path(tempfile.gettempdir(), f"reviewer-{name}.lock"))
        lock.acquire(_LOCK_SECONDS, poll_interval=0.005)
    except Timeout as error:
        raise InputError(
            f"another session has been writing for {_LOCK_SECONDS} seconds; try again"
        ) from error
    except OSError as error:
        raise InputError(f"cannot take a lock in the temporary folder: {error.strerror}") from error
    try:
        workspace.files.refresh()
        yield
    finally:
        lock.release()
