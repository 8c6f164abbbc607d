"""What belongs together: files, and the blocks in them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec import Struct

from glossary.scripts import Script
from reviewer.model.api import ApiEntry, Part
from reviewer.model.blocks import Block, Document
from reviewer.model.source import Failure, Language, Source

_NO_TRANSLATION = frozenset({Part.SIGNATURE, Part.TITLE, Part.INCLUDED})


LIKELY = 0.5
"""The confidence from which a link is more likely right than wrong."""
CERTAIN = 0.9
"""The confidence from which a link's two sides are taken to translate each other."""


class Unit(Struct, frozen=True):
    """The files that are checked together. A catalogue is both its sides; a lone page has only one."""

    kind: Literal["pages", "catalogue", "api", "strings", "navigation"]
    en: str | None
    zh: str | None

    def side(self, language: Language) -> str | None:
        return self.en if language == "en" else self.zh

    @property
    def paths(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(path for path in (self.en, self.zh) if path))


class Message(Struct, frozen=True, gc=False):
    """What is known of an entry, beside its two strings. In a string file, `context` is the key."""

    context: str | None = None
    flags: tuple[str, ...] = ()
    previous: str | None = None  # the msgid that a fuzzy translation was written for
    plural: bool = False
    gone: bool = False  # it needs no translation: its page lost the text, or Chinese has no such plural form
    # For a catalogue whose pages are in the project:
    absent: bool = False  # there is no entry yet, so its one block stands in the page
    earlier: Block | None = None  # for an absent one, the translation of its `previous` wording

    @property
    def fuzzy(self) -> bool:
        return "fuzzy" in self.flags


class Link(Struct, frozen=True, eq=False, gc=False):
    """Blocks that say the same in both languages. A side is empty where there is no counterpart."""

    en: tuple[Block, ...]
    zh: tuple[Block, ...]
    confidence: float = 1.0
    moved: bool = False  # the two sides stand in a different order among their neighbours
    message: Message | None = None
    part: Part | None = None  # on an API page

    @property
    def fuzzy(self) -> bool:
        return bool(self.message and self.message.fuzzy)

    @property
    def gone(self) -> bool:
        return bool(self.message and self.message.gone)

    @property
    def absent(self) -> bool:
        return bool(self.message and self.message.absent)

    def side(self, language: Language) -> tuple[Block, ...]:
        return self.en if language == "en" else self.zh

    def text(self, language: Language) -> str:
        return "\n".join(block.text for block in self.side(language))


@dataclass(frozen=True, eq=False)
class Pair:
    """A unit, read and aligned. Every block of both documents is in exactly one link."""

    unit: Unit
    en: Document | None
    zh: Document | None
    links: tuple[Link, ...]
    original: Language | None = None  # the language that the other follows; None where either may lead
    translated: bool = True  # false for a lone page and an include stub, whose gaps are coverage, not drift
    api: tuple[ApiEntry, ...] = ()
    failures: tuple[Failure, ...] = ()  # Python source that was needed and could not be read
    notes: tuple[str, ...] = ()
    pages: tuple[Source, ...] = ()  # those that a catalogue translates
    headings: frozenset[str] = frozenset()  # the msgids that are headings in those
    in_catalogue: bool = False  # a page whose translation is a catalogue

    def side(self, language: Language) -> Document | None:
        return self.en if language == "en" else self.zh

    @property
    def script(self) -> Script:
        """The script of the Chinese side. `zh.locale` tells the region too."""
        return self.zh.script if self.zh else "simplified"

    @property
    def is_keyed(self) -> bool:
        """Whether its links are entries that stand alone, and not the flow of a page."""
        return self.unit.kind in ("catalogue", "strings", "navigation")

    @cached_property
    def aligned(self) -> tuple[Link, ...]:
        """The links whose sides can be compared. Readers never see a fuzzy translation, so it is left out."""
        return tuple(
            link
            for link in self.links
            if link.en and link.zh and not link.fuzzy and link.part not in _NO_TRANSLATION
        )

    @cached_property
    def positions(self) -> dict[Link, int]:
        """Each link's index in `links`."""
        return {link: position for position, link in enumerate(self.links)}

    @cached_property
    def links_by_block(self) -> dict[Block, Link]:
        return {block: link for link in self.links for block in link.en + link.zh}

    @cached_property
    def own_blocks(self) -> list[tuple[Link, Block]]:
        """The text that the one-language rules look at: a msgid is only a copy of text kept elsewhere."""
        return [
            (link, block)
            for link in self.links
            for block in link.en + link.zh
            if block.editable or link.message is None
        ]
