"""Reads and writes glossary files of any kind, by their suffix."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from glossary import limits
from glossary.errors import GlossaryError
from glossary.terms import Term, checked

# By name, so that only the library for the format at hand is imported.
_READERS = {
    ".toml": "toml",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".txt": "delimited",
    ".xlsx": "xlsx",
    ".md": "markdown",
    ".markdown": "markdown",
    ".tbx": "tbx",
    ".po": "po",
    ".yml": "vale",
    ".yaml": "vale",
}

_WRITERS = {"csv": "delimited", "tbx": "tbx", "markdown": "markdown", "md": "markdown"}
FORMATS = tuple(_WRITERS)


class Skipped(NamedTuple):
    """What a reader gives for a line that is sound in its own format, and that no term can say."""

    note: str


def read_terms(path: Path, notes: list[str] | None = None) -> list[Term]:
    """Return one file's terms, free of repeats and contradictions. What it skips is added to `notes`."""
    reader = _READERS.get(path.suffix.lower())
    try:
        if not reader:
            raise GlossaryError(f"a glossary must be one of {', '.join(_READERS)}; save it as one of these")
        found: Iterable[Term | Skipped] = import_module(f"{__name__}.{reader}").read(
            read_bytes(path), path.as_posix()
        )
        return checked(_without_skipped(found, [] if notes is None else notes))
    except GlossaryError as error:
        raise GlossaryError(error.message, error.path or path.as_posix(), error.line) from None


def _without_skipped(found: Iterable[Term | Skipped], notes: list[str]) -> Iterator[Term]:
    for each in found:
        if isinstance(each, Skipped):
            notes.append(each.note)
        else:
            yield each


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise GlossaryError(f"cannot be read: {error.strerror}", path.as_posix()) from None
    if len(data) > limits.FILE_BYTES:
        raise GlossaryError(f"larger than {limits.FILE_BYTES // 2**20} MB", path.as_posix())
    return data


def decode(data: bytes, path: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise GlossaryError("not UTF-8; save it as UTF-8", path, line) from None


def export(terms: Iterable[Term], kind: str) -> str:
    """Return the terms in one of `FORMATS`, which `load` reads again."""
    text: str = import_module(f"glossary.formats.{_WRITERS[kind]}").write(terms)
    return text
