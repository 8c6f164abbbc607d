"""A file's text, places in it, and what makes a file unfit to be checked."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from msgspec import Struct

from reviewer.model.site import UNKNOWN_SITE, Site

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, Language] = ("en", "zh")
LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "zh": "Chinese"}
HONG_KONG_LOCALES = ("zh-HK", "zh-MO")
TRADITIONAL_LOCALES = ("zh-Hant", "zh-TW", *HONG_KONG_LOCALES)


Piece = tuple[int, int, int]
"""`(index, start, end)`: a block's text from `index` to the next piece stands at `start:end` in the file.

A piece's text may run past `end` (a joining line break or cell separator that is not in the file), and an
escape such as `\\"` is a piece of its own, shorter in the text than in the file.
"""

FILE_BYTES = 8 * 1024 * 1024
LINE_LENGTH = 100_000
NESTING = 64
BLOCKS_PER_PAGE = 50_000


def other(language: Language) -> Language:
    return "zh" if language == "en" else "en"


def with_line_feeds(text: str) -> str:
    """Return a text whose lines end as those of a `Source` do."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Span(NamedTuple):
    """Code points from `start` up to, and not including, `end`."""

    start: int
    end: int


class Edit(NamedTuple):
    """Put `text` in the place of the code points from `start` up to `end`."""

    start: int
    end: int
    text: str


def with_edits(text: str, edits: Iterable[Edit]) -> str:
    """Return a text with the edits made. They go from left to right, and do not overlap."""
    parts, at = [], 0
    for start, end, replacement in edits:
        parts += [text[at:start], replacement]
        at = end
    return "".join(parts) + text[at:]


@dataclass(frozen=True, eq=False)
class Source:
    """A decoded file with no BOM and only `\\n` line ends. Writing maps offsets back to the real bytes."""

    path: str
    text: str = field(repr=False)
    encoding: str = "utf-8"
    site: Site = field(default=UNKNOWN_SITE, repr=False)

    @cached_property
    def line_starts(self) -> list[int]:
        return list(accumulate([len(line) + 1 for line in self.text.split("\n")], initial=0))

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        """Return the line and column of an offset, both from 1."""
        line = self.line_at(offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line_text(self, line: int) -> str:
        return self.text[self.line_starts[line - 1] : self.line_starts[line] - 1]


class Failure(Struct, frozen=True):
    """A part of the work that could not be done, and why."""

    path: str | None
    line: int | None
    message: str

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


class Notices(Struct, frozen=True):
    """What a step has to say beside its result. A note is said once, and fails nothing."""

    failures: tuple[Failure, ...] = ()
    notes: tuple[str, ...] = ()

    def __add__(self, later: "Notices") -> "Notices":
        return Notices.of((self, later))

    @staticmethod
    def of(parts: Iterable["Notices"]) -> "Notices":
        """Return all of them in order, each said once."""
        parts = list(parts)
        failures = dict.fromkeys(failure for part in parts for failure in part.failures)
        return Notices(tuple(failures), tuple(dict.fromkeys(note for part in parts for note in part.notes)))


class InputError(Exception):
    """A file, a setting or an argument is at fault. The message names the cause; no traceback is shown."""

    def __init__(self, message: str, path: str | None = None, line: int | None = None) -> None:
        super().__init__(message, path, line)
        self.failure = Failure(path, line, message)

    def __str__(self) -> str:
        return str(self.failure)


class ThirdLanguageError(Exception):
    """The catalogue is sound, but not ours to check."""

    def notices(self, path: str) -> Notices:
        return Notices(notes=(f"skipped {path}: {self}",))
