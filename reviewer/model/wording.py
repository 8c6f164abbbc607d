"""Messages as values: a template and what fills it. They become text only where they are printed."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from reviewer.model.source import Language


class Text(Struct, frozen=True, array_like=True):
    """`str` gives the English. A value that is a string is never translated, so quoted code is safe."""

    template: str
    values: tuple[tuple[str, "str | Text"], ...] = ()

    def __str__(self) -> str:
        return self.template.format_map({name: str(value) for name, value in self.values})


def say(template: str, /, **values: str | int | Text) -> Text:
    """Return a message. The template must be written out in the call, where the catalogue finds it."""
    return Text(template, tuple((name, v if isinstance(v, Text) else str(v)) for name, v in values.items()))


def verbatim(words: str | Text) -> Text:
    """Return words that are not ours, such as a person's or another program's, as a message."""
    return words if isinstance(words, Text) else Text("{words}", (("words", words),))


def joined(joint: Text, parts: Iterable[str | Text]) -> Text:
    """Return the parts with a joint between each two, such as `AND`. There must be at least one."""
    values = tuple((f"part{number}", part) for number, part in enumerate(parts))
    return Text("{joint}".join(f"{{{name}}}" for name, _ in values), (*values, ("joint", joint)))


def listed(parts: Sequence[str | Text], more: int = 0) -> Text:
    """Return a list such as "a, b and c", or with `more`, such as "a, b and 2 more"."""
    *first, last = [*parts, say("{count} more", count=f"{more}")] if more else parts
    return joined(AND, [joined(COMMA, first), last]) if first else verbatim(last)


AND, OR, SEMICOLON = say(" and "), say(" or "), say("; ")
COMMA = say(", {list}", list="")  # Chinese has another comma for the items of a list
LANGUAGE_WORDS: dict[Language, Text] = {"en": say("English"), "zh": say("Chinese")}
