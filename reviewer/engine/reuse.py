"""Does some work for each unit, unless the cache has its result and all that the result read is unchanged."""

import os
import sys
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import blake2b
from threading import Thread
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

import glossary
import reviewer
from reviewer.engine.parallel import Progress, as_finished, in_order
from reviewer.model import Unit
from reviewer.project.files import Files, Inputs, bytes_digest, recording
from reviewer.project.workspace import Workspace
from reviewer.text.locales import find_markers

T = TypeVar("T")

_SAVED_AT_ONCE = 4 << 20  # bytes; a run that is stopped keeps most of its work


class Job(ABC, Generic[T]):
    """Work on one unit at a time. It reads only through its workspace, gives plain data, and pickles."""

    workspace: Workspace

    @abstractmethod
    def __call__(self, unit: Unit) -> T: ...

    @property
    @abstractmethod
    def kind(self) -> Any:
        """The type of a result."""

    @property
    @abstractmethod
    def configuration(self) -> object:
        """All that the results depend on beside the project, as plain data. With None, none is cached."""

    def keys(self, units: Sequence[Unit]) -> Mapping[Unit, str]:
        """Return what else each unit's result depends on, such as its commits. One left out is not cached."""
        return dict.fromkeys(units, "")

    def read_ahead(self, units: Sequence[Unit]) -> None:
        """Read at once what these units will need."""


class _Entry(Struct, array_like=True):
    """`name` is the one that it is stored under, in case the cache is damaged. Paths count from the root."""

    name: bytes
    inputs: list[tuple[str, str, str, str]]
    key: str
    result: Raw


def results_of(
    job: Job[T], units: Sequence[Unit], jobs: int | None, progress: Progress | None = None
) -> dict[Unit, T]:
    """Return each unit's result, in the order of `units`."""
    return in_order(((unit, result) for unit, result, _ in each_result(job, units, jobs)), units, progress)


def each_result(job: Job[T], units: Sequence[Unit], jobs: int | None) -> Iterator[tuple[Unit, T, Inputs]]:
    """Yield each unit with its result and what that has read: first those in the cache, then as they end."""
    results = _Results(job)
    missing = dict.fromkeys(units)
    for unit, result, inputs in results.find(units):
        del missing[unit]
        yield unit, result, inputs
    if not missing:
        return
    job.read_ahead(list(missing))
    keys = job.keys(list(missing)) if results.in_use else {}
    try:
        for unit, (result, inputs) in as_finished(_Recorded(job), list(missing), jobs):
            if unit in keys:
                results.add(unit, keys[unit], result, inputs)
            yield unit, result, inputs
    finally:
        results.save()


@dataclass(frozen=True)
class _Recorded(Generic[T]):
    job: Job[T]

    def __call__(self, unit: Unit) -> tuple[T, Inputs]:
        with recording() as inputs:
            return self.job(unit), inputs


class _Results(Generic[T]):
    """The cached results of one job. Each is stored under a digest of the job and of its unit's bytes."""

    def __init__(self, job: Job[T]) -> None:
        self._job, self._workspace, self._store = job, job.workspace, job.workspace.store
        self._root = os.path.join(job.workspace.root, "")
        self._names: dict[Unit, bytes] = {}
        self._unsaved: dict[bytes, bytes] = {}
        self._unsaved_bytes = 0

    @property
    def in_use(self) -> bool:
        return bool(self._store.path and self._configuration)

    @cached_property
    def _configuration(self) -> bytes:
        if (own := self._job.configuration) is None:
            return b""
        workspace = self._workspace
        # A result's paths count from the working directory, and a language's name above the root may be read.
        place = (
            workspace.relative("."),
            [marker[0] for marker in find_markers(f"{workspace.root.as_posix()}/")],
        )
        try:
            return blake2b(msgspec.json.encode([program_digest(), workspace.settings, place, own])).digest()
        except UnicodeError:  # a file name that is not UTF-8
            return b""

    def find(self, units: Sequence[Unit]) -> Iterator[tuple[Unit, T, Inputs]]:
        """Yield the units whose stored results still hold."""
        if not self.in_use:
            return
        self._names = {unit: self._name(unit) for unit in units}
        stored = self._store.get(self._names.values())
        if not (known := [unit for unit, name in self._names.items() if name in stored]):
            return
        keys: dict[Unit, str] = {}
        # Git works on the keys while the files are read here.
        asking = Thread(target=lambda: keys.update(self._job.keys(known)), daemon=True)
        asking.start()
        holding = {unit: found for unit in known if (found := self._holding(unit, stored[self._names[unit]]))}
        asking.join()
        decoder = msgspec.msgpack.Decoder(self._job.kind)
        for unit, (key, inputs) in holding.items():
            # It is unpacked again, since all results at once may take much memory.
            if keys.get(unit) == key and (entry := _decoded(stored.pop(self._names[unit]))):
                yield unit, decoder.decode(entry.result), inputs

    def _holding(self, unit: Unit, data: bytes) -> tuple[str, Inputs] | None:
        """Return a stored result's key and inputs, if each of these still has its answer."""
        if not ((entry := _decoded(data)) and entry.name == self._names[unit]):
            return None
        inputs = {(ask, self._absolute(path), word): was for ask, path, word, was in entry.inputs}
        return None if self._workspace.changed(inputs) else (entry.key, inputs)

    def add(self, unit: Unit, key: str, result: T, inputs: Inputs) -> None:
        name = self._names[unit]
        read = [(ask, self._workspace.relative(path), word, was) for (ask, path, word), was in inputs.items()]
        with suppress(UnicodeError):  # a file name that is not UTF-8
            entry = _Entry(name, read, key, Raw(msgspec.msgpack.encode(result)))
            self._unsaved[name] = zlib.compress(msgspec.msgpack.encode(entry), 1)
            self._unsaved_bytes += len(self._unsaved[name])
        if self._unsaved_bytes > _SAVED_AT_ONCE:
            self.save()

    def save(self) -> None:
        self._store.put(self._unsaved)
        self._unsaved, self._unsaved_bytes = {}, 0

    def _name(self, unit: Unit) -> bytes:
        contents = map(self._workspace.files.content_digest, unit.paths)
        parts = "\0".join([unit.kind, unit.en or "", unit.zh or "", *contents])
        return blake2b(parts.encode(errors="surrogatepass"), key=self._configuration, digest_size=16).digest()

    def _absolute(self, path: str) -> str:
        return os.path.normpath(self._root + path)


def _decoded(data: bytes) -> _Entry | None:
    try:
        return msgspec.msgpack.decode(zlib.decompress(data), type=_Entry)
    except (zlib.error, msgspec.DecodeError, UnicodeError):
        return None


@cache
def program_digest() -> str:
    """Return a digest of our own code and data, and of the versions of Python and of its packages."""
    files = Files()

    def contents(folder: str) -> Iterator[bytes]:
        for name, entry in files.entries(folder).items():
            if entry == "folder" and name != "__pycache__":
                yield from contents(os.path.join(folder, name))
            elif name.endswith((".py", ".toml")):
                yield files.read(os.path.join(folder, name))

    own = (data for package in (reviewer, glossary) for data in contents(package.__path__[0]))
    # Their folders' names hold the versions, and asking `importlib.metadata` takes longer than a small check.
    installed = (name for place in sys.path for name in files.entries(place) if name.endswith(".dist-info"))
    return bytes_digest(b"\0".join([*own, *map(os.fsencode, [sys.version, sys.platform, *installed])]))
