"""Files of records that are meant for git: a version, then one JSON object a line."""

import json
from collections.abc import Callable, Collection, Iterable
from typing import Any

import msgspec

from reviewer.model import InputError
from reviewer.project.files import Files, NoSuchFileError
from reviewer.project.workspace import Workspace
from reviewer.project.writing import Writer, save

Record = dict[str, Any]

_MOST_BYTES = 1 << 30


class RecordFile:
    """Reads and writes the lines of one such file. Its header and its line ends are kept."""

    def __init__(self, version: int, noun: str, required_key: str) -> None:
        """Every record has the `required_key`, which tells it from the header."""
        self._version, self._noun, self._required_key = version, noun, required_key
        self._header: Record = {"version": version}
        self._newline = "\n"

    def decode(self, data: bytes, path: str, take: Callable[[Any], None]) -> None:
        """Pass each record to `take`. Raises `InputError` for a line that it or JSON refuses."""
        self._newline = "\r\n" if b"\r\n" in data else "\n"
        for number, line in enumerate(data.removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
            if line.startswith((b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")):
                message = "merge conflict markers; delete them and keep the lines of both sides"
                raise InputError(message, path, number)
            if not line.strip():
                continue
            try:
                record = json.loads(line.decode())
                if not isinstance(record, dict) or self._required_key in record or "version" not in record:
                    take(record)
                elif record["version"] == self._version:
                    self._header = record
                else:
                    message = f"version {record['version']!r} is not known to this release; upgrade reviewer"
                    raise InputError(message, path, number)
            except (ValueError, RecursionError, msgspec.ValidationError) as error:
                cause = getattr(error, "msg", error)
                raise InputError(f"not a {self._noun}: {cause}", path, number) from error

    def encode(self, records: Iterable[Record]) -> bytes:
        lines = (json.dumps(each, ensure_ascii=False) + self._newline for each in (self._header, *records))
        return "".join(lines).encode(errors="backslashreplace")


def read_if_there(files: Files, path: str) -> bytes:
    """Return a file's bytes, which are empty where there is no file."""
    try:
        return files.read(path, _MOST_BYTES)
    except NoSuchFileError:
        if files.is_folder(path):
            raise
        return b""


def save_if_changed(workspace: Workspace, path: str, data: bytes) -> None:
    """Replace the file in one step. The caller holds the lock, and has held it since reading."""
    Writer(workspace).refuse_outside(path)
    if data != read_if_there(workspace.files, path):
        save(workspace, path, data)


def new_paths(workspace: Workspace, paths: Collection[str]) -> dict[str, str]:
    """Return today's path for each recorded path whose file has been renamed."""
    if all(workspace.files.on_disk.exists(workspace.locate(name)) for name in paths):
        return {}
    from reviewer.project.renames import moved_files

    return moved_files(workspace, paths)
