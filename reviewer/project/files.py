"""Turns files into `Source`s, and refuses those that cannot be checked."""

import os
import re
from pathlib import Path

from reviewer.formats import format_of
from reviewer.model import InputError, Source
from reviewer.model.source import FILE_BYTES, LINE_LENGTH, with_line_feeds

_USUAL_BYTES = 100_000
_CONFLICT = re.compile(r"(?m)^<{7} .*\n(?:(?!<{7} |={7}$).*+\n)*+={7}\n(?:(?![<>]{7} ).*+\n)*+>{7} ")
_FENCE = re.compile(r"(?m)^(?:```|~~~)")


class NoSuchFileError(InputError):
    """There is no file at the path: on disk, or in the revision that is being read."""


def display_path(path: str | Path) -> str:
    """Return a path relative to the working directory, with `/`."""
    try:
        return os.path.relpath(path).replace(os.sep, "/")
    except ValueError:  # on another drive
        return Path(path).as_posix()


def read_bytes(path: str) -> bytes:
    """Return a file's bytes, up to one more than the limit.

    A huge file is thus refused without being read.
    """
    try:
        with Path(path).open("rb") as file:
            # Asking for the limit would have Python set that much memory aside for every file.
            data = file.read(_USUAL_BYTES)
            return data if len(data) < _USUAL_BYTES else data + file.read(FILE_BYTES + 1 - _USUAL_BYTES)
    except OSError as error:
        denied = isinstance(error, PermissionError) and os.path.exists(path)  # noqa: PTH110 - never raises
        kind = InputError if denied else NoSuchFileError
        raise kind(f"cannot be read: {error.strerror}", path) from error


def read_source(path: str) -> Source:
    return decode_source(path, read_bytes(path))


def decode_source(path: str, data: bytes) -> Source:
    """Return a file's text. Pages are UTF-8; a catalogue is in the charset that its header names."""
    if len(data) > FILE_BYTES:
        raise InputError(f"larger than the limit of {FILE_BYTES >> 20} MB", path)
    encoding = format_of(path).encoding(path, data)
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"not valid {encoding}; save the file as {encoding}", path, line) from error
    text = with_line_feeds(text) if b"\r" in data else text
    source = Source(path, text.removeprefix("\ufeff"), encoding)
    _refuse_unreadable(source)
    return source


def _refuse_unreadable(source: Source) -> None:
    text = source.text
    if "\0" in text:
        line = source.line_at(text.index("\0"))
        raise InputError("holds NUL bytes: it is binary, or not saved as UTF-8", source.path, line)
    # A line past the limit holds one of these places, so the others need not be looked at.
    for start in range(0, len(text) - LINE_LENGTH // 2, LINE_LENGTH // 2):
        end = text.find("\n", start) % (len(text) + 1)
        if end - text.rfind("\n", 0, start) - 1 > LINE_LENGTH:
            message = f"a line is longer than the limit of {LINE_LENGTH:,} characters"
            raise InputError(message, source.path, source.line_at(start))
    if "<<<<<<< " in text:
        fences, at = 0, 0
        for conflict in _CONFLICT.finditer(text):
            fences, at = fences + len(_FENCE.findall(text, at, conflict.start())), conflict.start()
            # Inside a fence the markers are an example, as in a guide to git.
            if fences % 2 == 0:
                message = "merge conflict markers; resolve the conflict first"
                raise InputError(message, source.path, source.line_at(at))
