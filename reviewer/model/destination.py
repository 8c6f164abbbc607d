"""Where a link leads. Rules ask a `Resolver`; the project layer has the one that reads files."""

from abc import ABC, abstractmethod
from typing import Literal

from msgspec import Struct

from reviewer.model.blocks import Block
from reviewer.model.links import Pair
from reviewer.model.source import Language

LABEL_ROLES = ("ref", "numref")
NAME_ROLES = (*LABEL_ROLES, "term")
"""Roles whose target is a name that some page defines. Any other target is a path."""


class Destination(Struct, frozen=True, gc=False):
    """`unknown` is for all that the files cannot tell: another site, a template, a generated name."""

    state: Literal["found", "no-file", "no-anchor", "unknown"]
    file: str = ""  # absolute
    block: Block | None = None  # what its anchor, label or term stands for

    @property
    def is_dead(self) -> bool:
        return self.state in ("no-file", "no-anchor")


UNKNOWN = Destination("unknown")


def is_external(target: str) -> bool:
    """Return whether a target is outside the project, or is filled in by a template."""
    return "://" in target or target.startswith(("mailto:", "//", "www.", "{"))


class Resolver(ABC):
    """Follows the links of one pair. `language` says which of its two pages holds the target."""

    @abstractmethod
    def resolve(self, language: Language, target: str, role: str) -> Destination:
        """Return where a target leads. `role` is that of its run, such as `link`, `image`, `doc` or `ref`."""

    @abstractmethod
    def carry(self, language: Language, target: str, role: str) -> str | None:
        """Return the target as the other page should write it, or None if that page cannot lead there."""

    @abstractmethod
    def localize(self, language: Language, target: str, role: str) -> str | None:
        """Return a target for the same place in the page's own language, if there is one."""

    @abstractmethod
    def editions(self, file: str) -> dict[Language, str]:
        """Return a page and its counterpart by language, or nothing if it has none."""

    @abstractmethod
    def has_chinese(self, file: str) -> bool:
        """Return whether a page has any Chinese. A file that is no page, or cannot be read, may have."""

    @abstractmethod
    def pair_of(self, file: str) -> Pair | None:
        """Return a page aligned with its counterpart, if both can be read."""

    @abstractmethod
    def moved_to(self, pair: Pair) -> "Resolver":
        """Return the resolver of another pair."""

    @abstractmethod
    def is_alias(self, target: str, file: str) -> bool:
        """Return whether the front matter of a page, in either language, gives it the target's address."""

    @abstractmethod
    def referring_page(self, language: Language, label: str) -> str | None:
        """Return a page of this language that refers to a label. It may search the whole project."""

    @abstractmethod
    def ids_nearby(self, language: Language) -> int:
        """Return how many headings have an explicit id in a few pages beside this language's page."""

    @abstractmethod
    def translates_term(self, original: str, translation: str) -> bool:
        """Return whether a catalogue of the project gives this translation of a glossary's term."""
