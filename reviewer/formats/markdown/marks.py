"""What the inline scanner notes about a text, HTML tags included, and the runs that follow from it."""

import re
from collections import Counter
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from reviewer.conventions import CONVENTIONS
from reviewer.formats.builder import RunCollector
from reviewer.model import Inline, RunKind
from reviewer.model.site import Renderer

# Where roles enclose each other, prose takes the first of these.
_ROLES = ("image", "link", "strong", "emphasis")

LENIENT: tuple[Renderer, ...] = ("python-markdown", "kramdown")
"""The renderers that are older than CommonMark, and lack its rules on punctuation and spaces."""


def _braces(depth: int) -> str:
    """Return a pattern for an expression of JSX, whose braces nest at most this deep."""
    return rf"\{{(?:[^{{}}]++|{_braces(depth - 1)})*+\}}" if depth else "(?!)"


# Looser than CommonMark about the space between attributes, as browsers are.
TAG = re.compile(
    r"<(?P<closing>/?)(?P<name>[A-Z][A-Za-z0-9-]*+(?:\.[A-Z]\w*+)*+|[a-z][A-Za-z0-9-]*+)"
    r"(?:\s++(?:(?:[A-Za-z_:@#][\w.:-]*+"
    rf"""(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|{_braces(5)}(?![^\s/>])|[^\s"'=<>`]++))?"""
    r"|\{\.\.\.[\w.]++\})[\s,;]*+)*+)?/?>"
)
ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'<>]++))""")
_SHOWN = {
    "href": (RunKind.URL, "link"),
    "src": (RunKind.URL, "image"),
    "alt": (RunKind.PROSE, "image"),
    "caption": (RunKind.PROSE, ""),
    "text": (RunKind.PROSE, ""),
    **dict.fromkeys(CONVENTIONS.term_attributes, (RunKind.REFERENCE, "term")),
}
_ADDRESSES = frozenset({"file", "include", "link", "page", "path", "url"})
# Words for the reader, and looks.
_FREE_TO_DIFFER = re.compile(
    r"text|title|name|caption|alt|label|head|summary|desc|message|content|tooltip|pend|attr|author"
    r"|class|style|width|height|^id$|^lang$"
)


class Mark(NamedTuple):
    start: int
    end: int
    kind: RunKind | None = None  # None for markup
    role: str = ""
    nesting: int = 0  # 1 where prose begins to have the role, -1 where it ceases to


class Marks:
    """Takes, in any order, the stretches that are not plain prose. They must not overlap."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._runs = RunCollector(text)
        self._marks: list[Mark] = []
        self.flaw = self._runs.flaw

    def hide(self, start: int, end: int, *shown: Mark) -> None:
        """Mark a stretch as markup, but for the runs inside it, which are given from left to right."""
        for run in shown:
            if run.start < run.end:
                self.hide(start, run.start)
                self._marks.append(run)
                start = run.end
        if start < end:
            self._marks.append(Mark(start, end))

    def enclose(self, start: int, end: int, role: str) -> None:
        """Give a role to the prose in a stretch."""
        if start < end:
            self._marks += [Mark(start, start, None, role, 1), Mark(end, end, None, role, -1)]

    def finish(self) -> Inline:
        depths: Counter[str] = Counter()
        at, role = 0, ""
        for mark in sorted(self._marks, key=attrgetter("start", "end")):
            if at < mark.start:
                self._runs.prose(at, mark.start, role)
            at = max(at, mark.end)
            if mark.nesting:
                depths[mark.role] += mark.nesting
                role = next((name for name in _ROLES if depths[name]), "")
            elif mark.kind:
                self._runs.add(mark.kind, mark.start, mark.end, mark.role)
        self._runs.prose(at, len(self.text))
        return self._runs.finish()


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Return the stretch without the white space at its ends."""
    part = text[start:end].lstrip()
    start = end - len(part)
    return start, start + len(part.rstrip())


def attribute_runs(text: str, start: int, end: int, *, arguments: bool = False) -> Iterator[Mark]:
    """Yield the runs in a tag's attributes. A shortcode's `arguments` include untranslated values."""
    for found in ATTRIBUTE.finditer(text, start, end):
        name, value = found[1].lower(), found.lastindex or 0
        if value == 4 and found[value].startswith("{") and not found[value].startswith("{{"):
            continue  # an expression of JSX
        if shown := _SHOWN.get(name) or (arguments and _argument(name, found[value])):
            yield Mark(*found.span(value), *shown)


def _argument(name: str, value: str) -> tuple[RunKind, str] | None:
    if " " in value or _FREE_TO_DIFFER.search(name):
        return None
    if name in _ADDRESSES:
        return RunKind.URL, "link"
    return (RunKind.LITERAL, "") if value.isascii() else None
