"""The one door to a project's files. It records what a result was made from.

A *question* is anything that a check asks about the world outside its own two texts: a file's bytes, a
folder's names, a page's counterpart. While `recording`, each question is noted with a digest of its answer.
A result is still right for as long as all its questions have the same answers.
"""

import os
import stat
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, TypeVar, TypeVarTuple

import msgspec

from reviewer.model import InputError
from reviewer.model.source import FILE_BYTES

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

Entry = Literal["file", "folder", "linked folder", "other"]
"""What a name stands for. A symbolic link to a file is a file, and a broken one is "other"."""
Question = tuple[str, str, str]
"""What is asked, the absolute path that it is asked about, and a further word if it needs one."""
Inputs = dict[Question, str]
Overlay = Mapping[str, bytes | Callable[[], bytes] | None]
"""Other bytes for some files, by their real paths: an old revision's or an edit's. None means no file."""
Stamps = dict[str, tuple[int, ...]]

_BUFFER_BYTES = 8192  # without a size, Python asks of each file whether it is a terminal
FOLDERS = ("folder", "linked folder")
_recorded: ContextVar[Inputs | None] = ContextVar("recorded", default=None)


class NoSuchFileError(InputError):
    """There is no file at the path: on disk, or in the revision that is being read."""


def display_path(path: str | Path) -> str:
    """Return a path relative to the working directory, with `/`."""
    return relative_path(path, os.getcwd())


def relative_path(path: str | Path, folder: str) -> str:
    """Return a path as it is written from an absolute folder, with `/`."""
    full = os.path.abspath(path)
    if full.startswith(folder + os.sep):  # the usual case, and much faster
        return full[len(folder) + 1 :].replace(os.sep, "/")
    try:
        return os.path.relpath(full, folder).replace(os.sep, "/")
    except ValueError:  # on another drive
        return Path(path).as_posix()


def bytes_digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]


def stamp(paths: Iterable[str | Path]) -> Stamps:
    """Return a value that differs once one of the files has been written. A missing file's is empty."""
    return {str(path): _stamp(path) for path in paths}


def _stamp(path: str | Path) -> tuple[int, ...]:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def size_of(path: str) -> int:
    """Return a file's size on disk, or 0. It is for sharing out work, so it is not recorded."""
    return next(iter(_stamp(path)), 0)


def is_our_output(path: str) -> bool:
    """Return whether a shell has just made this file for our output, as in `reviewer todo > work.po`."""
    try:
        status = os.stat(path)
        return not status.st_size and os.path.samestat(status, os.fstat(1))
    except OSError:
        return False


def _read_disk(path: str, limit: int) -> bytes:
    try:
        with open(path, "rb", _BUFFER_BYTES) as file:
            # Asking for the limit would have Python set that much memory aside for every file.
            size = min(os.fstat(file.fileno()).st_size, limit)
            data = file.read(size + 1)
            return data if len(data) <= size else data + file.read(limit - size)  # a pipe has no size
    except OSError as error:
        kind = InputError if isinstance(error, PermissionError) and os.path.exists(path) else NoSuchFileError
        raise kind(f"cannot be read: {error.strerror}", path) from error


@contextmanager
def recording() -> Iterator[Inputs]:
    """Yield the questions that are asked inside the block, each with a digest of its answer."""
    inputs: Inputs = {}
    token = _recorded.set(inputs)
    try:
        yield inputs
    finally:
        _recorded.reset(token)


def _record(question: Question, digest: str) -> None:
    if (inputs := _recorded.get()) is not None and inputs.setdefault(question, digest) != digest:
        inputs[question] = "changed while it was in use"


def _unrecorded(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    token = _recorded.set(None)
    try:
        return work(*arguments)
    finally:
        _recorded.reset(token)


def _entry_at(path: str) -> Entry | None:
    try:
        mode = os.lstat(path).st_mode
    except (OSError, ValueError):
        return None
    if stat.S_ISLNK(mode):
        return "file" if os.path.isfile(path) else "linked folder" if os.path.isdir(path) else "other"
    return "file" if stat.S_ISREG(mode) else "folder" if stat.S_ISDIR(mode) else "other"


def _entry_of(entry: os.DirEntry[str]) -> Entry:
    if entry.is_symlink():
        return _entry_at(entry.path) or "other"
    return "file" if entry.is_file() else "folder" if entry.is_dir() else "other"


@dataclass
class _Disk:
    """What has been seen of the disk, by absolute path. All views of one project share it."""

    stamps: Stamps = field(default_factory=dict)  # each taken before the path was first read
    listings: dict[str, dict[str, Entry]] = field(default_factory=dict)
    unlisted: dict[str, str] = field(default_factory=dict)  # why a folder could not be listed
    parsed: dict[str, dict[Hashable, Any]] = field(default_factory=dict)
    changes: int = 0

    def watch(self, path: str) -> None:
        if path not in self.stamps:
            self.stamps[path] = _stamp(path)

    def listing(self, folder: str) -> dict[str, Entry]:
        if folder not in self.listings:
            self.watch(folder)
            self.listings[folder] = {}
            try:
                with os.scandir(folder) as entries:
                    self.listings[folder] = dict(sorted((each.name, _entry_of(each)) for each in entries))
            except (FileNotFoundError, NotADirectoryError, ValueError):
                pass  # a counterpart's folder need not exist
            except OSError as error:
                self.unlisted[folder] = str(error.strerror)
        return self.listings[folder]


class Files:
    """A view of the files: the disk, or the disk under an overlay.

    Bytes are always read anew. Every other answer is kept until `refresh` or `forget` finds a change.
    `home` is left out of the digests, so that they hold for a checkout in any place.
    """

    def __init__(self, home: str | Path = "", overlay: Overlay | None = None, below: "Files | None" = None):
        self.on_disk: Files = below.on_disk if below else self
        self._home, self._overlay = str(home), overlay or {}
        self._disk: _Disk = below._disk if below else _Disk()
        self._changes = self._disk.changes
        self._kept: dict[Hashable, Any] = {}

    def __reduce__(self) -> tuple[type["Files"], tuple[object, ...]]:
        # Another process starts with nothing kept.
        return Files, (self._home, self._overlay, None if self.on_disk is self else self.on_disk)

    def with_overlay(self, overlay: Overlay) -> "Files":
        """Return a view with this overlay in the place of any other."""
        return Files(self._home, overlay, self)

    def read(self, path: str, limit: int = FILE_BYTES) -> bytes:
        """Return a file's bytes, up to one past the limit. Raises `InputError`, such as `NoSuchFileError`."""
        file = os.path.abspath(path)
        try:
            data = self._read(path, file, limit)
        except InputError as error:
            _record(("read", file, ""), error.failure.message)
            raise
        if _recorded.get() is not None:
            _record(("read", file, ""), bytes_digest(data))
        return data

    def content_digest(self, path: str) -> str:
        """Return a digest of a file's bytes, or the reason why it cannot be read."""
        return self.digest_now(("read", os.path.abspath(path), ""), self.ask_again)

    def entries(self, folder: str | Path) -> Mapping[str, Entry]:
        """Return the names in a folder, in order. One that is missing or cannot be listed has none."""
        return self.ask(("entries", os.path.abspath(folder), ""), self._entries)

    def why_unlisted(self, folder: str | Path) -> str | None:
        """Return the reason why `entries` could not list a folder that exists."""
        return self._disk.unlisted.get(os.path.abspath(folder))

    def entry(self, path: str | Path) -> Entry | None:
        """Return what stands at a path, if anything does."""
        return self.ask(("entry", os.path.abspath(path), ""), self._entry)

    def exists(self, path: str | Path) -> bool:
        return self.entry(path) is not None

    def is_file(self, path: str | Path) -> bool:
        return self.entry(path) == "file"

    def is_folder(self, path: str | Path) -> bool:
        return self.entry(path) in FOLDERS

    def real_path(self, path: str | Path) -> str:
        """Return the absolute path with every symbolic link followed."""
        return self.ask(("real path", os.path.abspath(path), ""), self._real_path)

    def is_symlink(self, path: str | Path) -> bool:
        folder, name = os.path.split(os.path.abspath(path))
        return self.real_path(path) != os.path.join(self.real_path(folder), name)

    def parsed(self, path: str, parse: Callable[["Files", str, *Arguments], T], *arguments: *Arguments) -> T:
        """Return `parse(self, path, *arguments)`, which is kept until that one file changes."""
        file, key = os.path.abspath(path), (parse, path, *arguments)
        question = "read", file, ""
        self._disk.watch(file)
        known = self._current() if self._is_overlaid(file) else self._disk.parsed.setdefault(file, {})
        if key not in known:
            with recording() as read:
                known[key] = parse(self, path, *arguments), read.get(question, "")
        result: T
        result, digest = known[key]
        _record(question, digest)
        return result

    def kept(self, make: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Return `make(*arguments)`, which is kept until any file changes.

        What it reads is not recorded. So a check may use it only to answer a question.
        """
        kept, key = self._current(), (make, *arguments)
        if key not in kept:
            kept[key] = _unrecorded(make, *arguments)
        result: T = kept[key]
        return result

    def ask(self, question: Question, answer: Callable[[Question], T]) -> T:
        """Return `answer(question)`, which must be plain data. Only this question is recorded."""
        kept = self._current()
        if question not in kept:
            kept[question] = _unrecorded(answer, question)
        result: T = kept[question]
        if (inputs := _recorded.get()) is not None and question not in inputs:
            if (key := ("digest", question)) not in kept:
                kept[key] = self._digest(result)
            inputs[question] = kept[key]
        return result

    def digest_now(self, question: Question, ask: Callable[[Question], object]) -> str:
        """Return the digest of today's answer. `ask` asks the question again."""
        kept, key = self._current(), ("digest", question)
        if key not in kept:
            with recording() as inputs:
                ask(question)
            kept[key] = inputs.get(question, "")
        digest: str = kept[key]
        return digest

    def ask_again(self, question: Question) -> None:
        """Ask one of this class's own questions. Any other is passed over."""
        name, path, _ = question
        if name == "read":
            with suppress(InputError):  # then the reason is the answer
                self.read(path)
        elif ask := {"entries": self.entries, "entry": self.entry, "real path": self.real_path}.get(name):
            ask(path)

    def refresh(self) -> list[str]:
        """Return the paths that have changed on disk since they were read, and forget what they held."""
        changed = [path for path, was in list(self._disk.stamps.items()) if _stamp(path) != was]
        if changed:
            self.forget(*changed)
        return changed

    def forget(self, *paths: str) -> None:
        """Forget what these files held, and all that may follow from it."""
        for path in map(os.path.abspath, paths):
            self._disk.stamps.pop(path, None)
            self._disk.parsed.pop(path, None)
        self._disk.listings.clear()
        self._disk.unlisted.clear()
        self._disk.changes += 1

    def _current(self) -> dict[Hashable, Any]:
        if self._changes != self._disk.changes:
            self._changes, self._kept = self._disk.changes, {}
        return self._kept

    def _digest(self, answer: object) -> str:
        try:
            data = msgspec.json.encode(answer, order="deterministic")
        except UnicodeEncodeError:  # a file name that is not UTF-8
            data = ascii(answer).encode()
        home = os.fsencode(self._home).replace(b"\\", b"\\\\")
        return bytes_digest(data.replace(b'"%s' % home, b'"') if home else data)

    def _is_overlaid(self, file: str) -> bool:
        return bool(self._overlay) and _unrecorded(self.real_path, file) in self._overlay

    def _read(self, path: str, file: str, limit: int) -> bytes:
        if self._is_overlaid(file):
            if (data := self._overlay[_unrecorded(self.real_path, file)]) is None:
                raise NoSuchFileError("is not in this revision", path)
            return data() if callable(data) else data
        self._disk.watch(file)
        return _read_disk(path, limit)

    def _entries(self, question: Question) -> dict[str, Entry]:
        listing = self._disk.listing(question[1])
        if not (self._overlay and (laid := self.kept(self._laid_over).get(self.real_path(question[1])))):
            return listing
        return {name: entry for name, entry in sorted((listing | laid).items()) if entry}

    def _entry(self, question: Question) -> Entry | None:
        folder, name = os.path.split(question[1])
        if self._overlay and name in (laid := self.kept(self._laid_over).get(self.real_path(folder), {})):
            return laid[name]
        self._disk.watch(question[1])
        return _entry_at(question[1])

    def _real_path(self, question: Question) -> str:
        folder, name = os.path.split(path := question[1])
        if not name:
            return path
        self._disk.watch(path)
        return os.path.realpath(path) if os.path.islink(path) else os.path.join(self.real_path(folder), name)

    def _laid_over(self) -> dict[str, dict[str, Entry | None]]:
        """Return the names that the overlay adds to each folder, or takes away."""
        folders: dict[str, dict[str, Entry | None]] = defaultdict(dict)
        for path in self._overlay:
            entry: Entry | None = None if self._overlay[path] is None else "file"
            while path != (folder := os.path.dirname(path)):
                folders[folder][os.path.basename(path)] = entry
                if not entry or os.path.isdir(folder):
                    break
                path, entry = folder, "folder"
        return dict(folders)
