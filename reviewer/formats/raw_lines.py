"""What the lines of an rST or Markdown page say of its blocks, where it is too costly to parse them."""

import re
from collections.abc import Iterable

from reviewer.text.patterns import lazy_pattern
from reviewer.text.words import COMMENT

_NUMBER = r"\(?(?:\d{1,3}|[#a-zA-Z])[.)][ \t]+"
_BULLET = rf"(?:[-*+•][ \t]+|{_NUMBER})"
_OPENS_CODE = (
    r"(?:```|~~~)[^`]*$|\.\. (?:code|code-block|sourcecode)::.*|:(?:linenos|emphasize-lines|class):.*"
)
_MARKER = rf"{_OPENS_CODE}|>[ \t]*|[-*+•][ \t]+|#+[ \t]+|\.\. [\w:-]+:: *"
_MARKERS = lazy_pattern(rf"[\s\ufeff]*(?:{_MARKER})*")
_MARKERS_AND_NUMBERS = lazy_pattern(rf"[\s\ufeff]*(?:{_MARKER}|({_NUMBER}))*")
_OPENS_BLOCK = lazy_pattern(rf'[\s>]*(?:{_BULLET}|[|"]|```|~~~|#+ |\.\. |:[\w -]+:(?:\s|$)|<(?:tr|li))')
_has_words = re.compile(r"[^\W_]").search


def text_of(lines: Iterable[str]) -> str:
    """Return the lines without indentation, comments, list markers, underlines and table borders."""
    kept: list[str] = []
    markers = _MARKERS_AND_NUMBERS
    for line in COMMENT.sub("", "\n".join(lines)).split("\n"):
        found = markers.match(line)
        if found and _has_words(line, found.end()):
            # Outside a numbered list, "16. " is the end of a sentence that was wrapped.
            markers = markers if kept or found[1] else _MARKERS
            kept.append(line[found.end() :].rstrip())
    return "\n".join(kept)


def has_text(line: str) -> bool:
    """Return whether `text_of` keeps anything of one line."""
    start = line.lstrip()[:2]
    return (start.isalpha() and len(start) == 2) or bool(start and text_of([line]))


def runs_on(lines: list[str], at: int) -> bool:
    """Return whether a line continues the one before it."""
    if not 0 < at < len(lines):
        return False
    return bool(_has_words(lines[at - 1]) and _has_words(lines[at]) and not _OPENS_BLOCK.match(lines[at]))


def plainly_edited(old: str, new: str) -> bool:
    """Return whether most of the shorter line is untouched at one end: cheaper than comparing words."""
    most = min(len(old), len(new)) * 2 // 3
    return old == new or (most >= 12 and (old[:most] == new[:most] or old[-most:] == new[-most:]))
