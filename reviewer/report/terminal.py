"""Text that is safe and well measured on a terminal."""

import re
from collections.abc import Iterator

from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import display_width

# Controls could drive the terminal, and the invisible ones could hide or reorder what is shown.
_UNPRINTABLE = lazy_pattern(
    "[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
# Azure Pipelines and GitHub's runner obey these anywhere in a line of a log.
_LOG_COMMAND = re.compile(r"##(?=(?:vso)?\[)")
_STYLES = {"error": "1;31", "warning": "1;33", "hint": "1;36", "bold": "1", "dim": "2"}


def printable(text: str) -> str:
    """Return the text with each unsafe character replaced by one other, so that columns still count."""
    return _LOG_COMMAND.sub("#＃", _UNPRINTABLE.sub(lambda found: " " if found[0] == "\t" else "�", text))


def leading_path(path: str) -> str:
    """Return a path that may start a line. To GitHub's runner, a line that starts with "::" is a command."""
    return printable(f"./{path}" if path.lstrip().startswith(":") else path)


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and text else text


def fitting(text: str, width: int) -> int:
    """Return how many of the first characters fit in `width` columns."""
    used = 0
    for index, char in enumerate(text):
        used += display_width(char)
        if used > width:
            return index
    return len(text)


def clip(text: str, width: int) -> str:
    return text if fitting(text, width) == len(text) else text[: fitting(text, width - 1)] + "…"


def wrapped(text: str, width: int) -> Iterator[str]:
    """Yield lines that fit the width. They break at a space, or anywhere in Chinese."""
    at = 0
    while (end := at + fitting(text[at : at + 2 * width], width)) < len(text):
        word = (
            re.search(r"(?<=[^!-~])[!-~]+\Z", text[at:end])
            if text[end].isascii() and text[end] != " "
            else None
        )
        end = at + word.start() if word else end
        yield text[at:end].rstrip()
        at = end + (text[end] == " ")
    yield text[at:]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
