"""The ways in which a project writes one thing, as they are found, before they have lines and columns."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from reviewer.model import Language, Unit
from reviewer.rules.glossary.usage import Passage, Usage

Usages = Mapping[Unit, Usage]


class Use(NamedTuple):
    """A block that has a wording. It lies between `start` and `end`, in the unit's file in `language`."""

    unit: Unit
    language: Language
    start: int
    end: int
    passage: Passage | None = None

    @staticmethod
    def of(unit: Unit, language: Language, passage: Passage) -> "Use":
        # Indentation, quotes and escapes make a text longer in its file.
        start = passage.start(language)
        return Use(unit, language, start, start + 3 * len(passage.text(language)) + 200, passage)


class Wording(NamedTuple):
    """`is_fault` says that it is a mistake eight times in ten, and `is_likely` that it is worth an entry."""

    text: str
    uses: list[Use]
    is_fault: bool = False
    is_likely: bool = False


class Rivals(NamedTuple):
    """The fields are as in `Conflict`. Without `has_habit`, no wording is clearly the project's way."""

    kind: Literal["name", "label", "term"]
    term: str
    language: Language | None
    wordings: list[Wording]
    has_habit: bool = True
    context: str = ""
