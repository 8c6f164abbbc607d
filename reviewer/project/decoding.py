"""Turns a file's bytes into a `Source`, and refuses a file that cannot be checked."""

import re
from pathlib import Path

from reviewer.formats import format_of
from reviewer.model import InputError, Source
from reviewer.model.source import FILE_BYTES, LINE_LENGTH, with_line_feeds
from reviewer.project.files import Files

_CONFLICT = re.compile(r"(?m)^<{7} .*\n(?:(?!<{7} |={7}$).*+\n)*+={7}\n(?:(?![<>]{7} ).*+\n)*+>{7} ")
_FENCE = re.compile(r"(?m)^(?:```|~~~)")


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


def text_of(files: Files, path: str | Path) -> str:
    """Return a file's text, or "" if it cannot be read. A check that needs the file reports why."""
    try:
        return decode_source(str(path), files.read(str(path))).text
    except InputError:
        return ""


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
