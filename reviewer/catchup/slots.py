"""The places in a translation that can take an answer. `todo` offers some of them, and `apply` fills them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from math import log
from pathlib import PurePath
from typing import NamedTuple

from reviewer.engine.fingerprint import digest
from reviewer.engine.load import load_catalogue
from reviewer.formats import CATALOGUE, format_of
from reviewer.formats.po.adding import empty_catalogue
from reviewer.formats.sphinx.joining import with_pages
from reviewer.model import Block, Document, Kind, Language, Link, Pair, Source, Unit, other
from reviewer.model.wording import Text
from reviewer.project.pairing import place_for
from reviewer.project.workspace import Workspace
from reviewer.text.script import find_han
from reviewer.text.words import length_in_han, words

_NO_WORDING = (Kind.CODE, Kind.MATH, Kind.IMAGE, Kind.TARGET)
_MOST_MERGED = 6


class Slot(NamedTuple):
    """A block of the original and the block that translates it. Either may be missing.

    `id` holds the paths and both texts, so an answer finds no slot once one of them has changed.
    """

    id: str
    link: Link
    source: Block | None
    current: Block | None

    @property
    def block(self) -> Block:
        block = self.source or self.current
        assert block, "a slot has at least one side"
        return block


class Composed(NamedTuple):
    """If any answer is `refused`, the rest must be composed again without it."""

    data: bytes
    pair: Pair
    written: dict[Slot, Block]
    refused: dict[Slot, Text]


def needs_no_translator(block: Block) -> bool:
    if block.language == "zh":
        return not find_han(block.text if block.kind is Kind.CODE else block.prose)
    return block.kind in _NO_WORDING or not any(map(str.isalpha, block.prose))


def _may_be_replaced(workspace: Workspace, stub: Document, original: Document) -> bool:
    """Return whether a page only holds a translation's place. One that includes another file may be one."""
    included = {PurePath(block.text.strip()).name for block in stub.blocks if block.name == "include"}
    return (
        len(stub.blocks) < len(original.blocks)
        and included <= {PurePath(original.source.path).name}
        and not workspace.files.is_symlink(stub.source.path)
    )


def catalogue_with(path: str, new: Sequence[Source], original: Language, workspace: Workspace) -> Pair:
    """Return the catalogue that the text of new pages is to go into, with that text. It need not exist."""
    if not workspace.files.exists(path):
        locale = path.partition("/LC_MESSAGES/")[0].rpartition("/")[2]
        empty = Source(path, empty_catalogue(locale), "UTF-8", workspace.site_of(path))
        return with_pages(replace(CATALOGUE.read(empty), original=original), new, lambda _: False)
    return load_catalogue(workspace.read(path), workspace, new)


@dataclass(frozen=True, eq=False)
class Translation:
    """One side of a pair, taken as the translation of the other. Its file need not exist."""

    pair: Pair
    language: Language
    path: str
    planned: Mapping[str, str] | None = None  # the other pages that are being given a translation, and where
    drafts: Mapping[str, bytes] | None = None  # the bytes that those translations will have

    @classmethod
    def of(
        cls, pair: Pair, language: Language, workspace: Workspace, new_pages: bool = False
    ) -> "Translation | None":
        """Return None if nothing can be written in this language. A missing page needs `new_pages`."""
        original, page = pair.side(other(language)), pair.side(language)
        if not original or not (original.blocks or pair.pages) or pair.unit.kind in ("api", "navigation"):
            return None
        if pair.unit.kind == "catalogue":
            return cls(pair, language, original.source.path) if pair.original != language else None
        if pair.translated:
            return cls(pair, language, page.source.path) if page else None
        if page:
            return (
                cls(pair, language, page.source.path) if _may_be_replaced(workspace, page, original) else None
            )
        is_new = new_pages and not pair.in_catalogue
        path = place_for(workspace, original.source.path, language) if is_new else None
        if path and format_of(path) is CATALOGUE:
            whole = catalogue_with(path, [original.source], original.language, workspace)
            own = (link for link in whole.links if link.side(original.language)[0].source is original.source)
            return cls(replace(whole, links=tuple(own)), language, path)
        return cls(pair, language, path) if path else None

    @property
    def original(self) -> Document:
        original = self.pair.side(other(self.language))
        assert original, "`of` has checked it"
        return original

    @property
    def page(self) -> Document | None:
        """What the translation holds now, or None if the page must be made anew."""
        return self.pair.side(self.language) if self.pair.translated else None

    @property
    def shares_its_file(self) -> bool:
        return self.path == self.original.source.path

    @property
    def unit(self) -> Unit:
        """The unit once the translation has been written."""
        paths = {self.language: self.path, other(self.language): self.original.source.path}
        return self.pair.unit if self.page else Unit(self.pair.unit.kind, paths["en"], paths["zh"])

    @cached_property
    def slots(self) -> list[Slot]:
        """All of them, in the order of the pair's links."""
        identities = self._identities(self.original), self._identities(self.page)
        slots = []
        for link in self.pair.links:
            sources, currents = link.side(other(self.language)), link.side(self.language)
            for source, current in _matched(sources, currents if self.page else ()):
                # Text that is left as in the original is as good as missing.
                text = current.text if current and not (source and source.text == current.text) else ""
                name = identities[0][source] if source else identities[1][current] if current else ""
                slots.append(
                    Slot(digest(self.original.source.path, self.path, name, text), link, source, current)
                )
        return slots

    def _absent(self, language: Language) -> Iterator[Block]:
        return (block for link in self.pair.links if link.absent for block in link.side(language))

    def _identities(self, page: Document | None) -> dict[Block, str]:
        """Return, for each block, its text and what tells it from the others with that text."""
        blocks = [*page.blocks, *self._absent(page.language)] if page else ()
        contexts = {
            block: f"{link.message.context}\x04"  # as gettext joins it to a msgid
            for link in self.pair.links
            if link.message and link.message.context
            for block in link.en + link.zh
        }
        texts = {block: contexts.get(block, "") + block.text for block in blocks}
        totals, seen = Counter(texts.values()), Counter[str]()
        identities = {}
        for block, text in texts.items():
            seen[text] += 1
            identities[block] = f"{block.language} {seen[text]}/{totals[text]} {text}"
        return identities


def _matched(
    sources: Sequence[Block], currents: Sequence[Block]
) -> Iterator[tuple[Block | None, Block | None]]:
    """Yield a link's blocks one to one. Where one side has more, those that fit least stand alone."""
    count = min(len(sources), len(currents))
    if len(sources) == len(currents) or len(sources) + len(currents) > _MOST_MERGED:
        best = list(zip(sources, currents, strict=False))
    else:
        choices = (
            list(zip(some, others, strict=True))
            for some in combinations(sources, count)
            for others in combinations(currents, count)
        )
        best = min(choices, key=lambda pairs: sum(_misfit(*pair) for pair in pairs))
    partners = dict(best)
    yield from ((source, partners.get(source)) for source in sources)
    yield from ((None, current) for current in currents if current not in partners.values())


def _misfit(source: Block, current: Block) -> float:
    lengths = log((length_in_han(source.text) + 1) / (length_in_han(current.text) + 1))
    shared = set(words(source.text)).intersection(words(current.text))
    return 3 * (source.kind is not current.kind) + abs(lengths) - min(len(shared), 4) / 2
