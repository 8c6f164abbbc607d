"""A glossary that cannot be used."""

from collections.abc import Iterable


class GlossaryError(Exception):
    """`path` and `line` are None where the fault has no such place."""

    def __init__(self, message: str, path: str | None = None, line: int | None = None) -> None:
        super().__init__(message, path, line)
        self.message = message
        self.path = path
        self.line = line

    def __str__(self) -> str:
        where = place(self.path, self.line)
        return f"{where}: {self.message}" if where else self.message


class UnknownPackError(GlossaryError):
    """No bundled pack has the name."""


def place(path: str | None, line: int | None) -> str:
    return ":".join(str(part) for part in (path, line) if part)


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """Return a message for a misspelt word, with the nearest right one."""
    from difflib import get_close_matches

    choices = sorted(known)
    nearest = get_close_matches(word.lower(), choices, n=1)
    advice = f'did you mean "{nearest[0]}"?' if nearest else f"choose from {', '.join(choices)}"
    return f'unknown {kind} "{word}"; {advice}'
