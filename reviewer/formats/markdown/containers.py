"""Matches the lines that open and close `:::` containers and `///` blocks, in one pass over a page."""

import re
from typing import NamedTuple

from reviewer.formats.markdown.callouts import is_callout
from reviewer.model import Source

_LINE = re.compile(
    r"^(?:[ \t>]|[-*+] |\d{1,9}[.)] )*+"
    r"(?:(?P<fence>```++(?!.*`)|~~~++)(?P<info>.*)"
    r"|(?P<marker>:::++|///++)[ \t]*+(?:$|\{?(?P<name>[\w.-]++)))",
    re.MULTILINE,
)


class Containers(NamedTuple):
    """Both count from the offset of an opening marker. A marker in code is in neither."""

    closers: dict[int, int]
    unclosed: set[int]


def match_containers(source: Source) -> Containers:
    """Return where each container ends, and those whose closing line was forgotten."""
    found = Containers({}, set())
    opened: dict[str, list[re.Match[str]]] = {}
    fence = ""
    for line in _LINE.finditer(source.text):
        if fence:
            fence = "" if (line["fence"] or "").startswith(fence) and not line["info"].strip() else fence
        elif line["fence"]:
            fence = line["fence"]
        elif line["name"]:
            if "." not in line["name"]:  # mkdocstrings' `::: package.module` is never closed
                opened.setdefault(line["marker"], []).append(line)
        elif waiting := opened.get(line["marker"]) or _shorter(opened, line["marker"]):
            _close(found, opened, waiting.pop(), line, source)
    starts = (line.start("marker") for lines in opened.values() for line in lines)
    found.unclosed.update(start for start in starts if start not in found.closers)
    return found


def _shorter(opened: dict[str, list[re.Match[str]]], marker: str) -> list[re.Match[str]]:
    """Return the open containers that a longer row of colons closes."""
    shorter = (opened.get(":" * width) for width in range(len(marker) - 1, 2, -1) if marker[0] == ":")
    return next(filter(None, shorter), [])


def _close(
    found: Containers,
    opened: dict[str, list[re.Match[str]]],
    opener: re.Match[str],
    closer: re.Match[str],
    source: Source,
) -> None:
    """Note a container's end. Writers let one line close several, and sites render that as it was meant."""
    end = found.closers[opener.start("marker")] = closer.start("marker")
    while (inner := _shorter(opened, opener["marker"])) and inner[-1].start() > opener.start():
        found.closers[inner.pop().start("marker")] = end
    # A callout in another one is rather the next callout, after a forgotten end.
    if (outer := opened[opener["marker"]]) and not is_callout(opener["name"].lower(), source.site):
        found.closers.setdefault(outer[-1].start("marker"), end)
