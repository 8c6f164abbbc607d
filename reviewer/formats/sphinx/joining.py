"""Holds a catalogue against its pages: which messages it lacks, and which of its entries are gone."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from reviewer.formats import read_page
from reviewer.formats.sphinx import includes_in, message_readings
from reviewer.model import Block, Kind, Language, Link, Message, Pair, Source, other
from reviewer.text.words import find_alike, likeness

_LOCATIONS = re.compile(r"(?m)^#: (.*)")
_PAGE_AND_LINE = re.compile(r"(.+\.(?:rst|md|inc|txt))(?::\d+)?")
_MAKES_TEXT = re.compile(r"(?:\.\. +|\{)(?:auto\w+|include|doxygen\w+|click|argparse)\b")
_MOST_IN_PLACE = 20
_ALIKE = 0.5
_ALIKE_IN_PLACE = 0.25


def locations(comments: str) -> list[str]:
    """Return the places that `#:` comments name, such as "../../index.rst:4"."""
    return " ".join(_LOCATIONS.findall(comments)).split()


def page_of(location: str) -> str | None:
    """Return a location's page without the leading "../", or None for a docstring or generated text."""
    found = _PAGE_AND_LINE.fullmatch(location)
    return re.sub(r"\A(?:\.\.?/)+", "", found[1].replace("\\", "/")) if found else None


def with_pages(pair: Pair, pages: Sequence[Source], is_deleted: Callable[[str], bool]) -> Pair:
    """Return a catalogue's pair with a link for each message that it lacks, and its gone entries marked.

    `is_deleted` says whether a page that a location names, and that is none of `pages`, was deleted.
    """
    side = pair.original or "en"
    messages: dict[str, Block] = {}
    entries = {link.text(side): link for link in pair.links if link.message and not link.message.context}
    found = {page.path: _as_extracted(page, side, entries) for page in pages}
    for block in _shown(found, pages):
        messages.setdefault(block.text, block)
    unused = [link for link in _from_pages(pair, pages, is_deleted) if link.text(side) not in messages]
    absent = [block for text, block in messages.items() if text not in entries]
    before = _preceding(list(messages.values()), entries)
    earlier = _earlier_wordings(absent, unused, before, pair)
    # Our reader does not know every directive, so text that is still elsewhere in a page is not gone.
    texts = [_rest_of(page, found[page.path]) for page in pages] if unused else []
    gone = {link for link in unused if not any("".join(link.text(side).split()) in text for text in texts)}
    gone.update(earlier.values())
    added: dict[Link | None, list[Link]] = defaultdict(list)
    for block in absent:
        old = earlier.get(block)
        translation = next(iter(old.side(other(side))), None) if old else None
        message = Message(previous=old.text(side) if old else None, absent=True, earlier=translation)
        added[before[block]].append(
            Link((block,) * (side == "en"), (block,) * (side == "zh"), message=message)
        )
    links = list(added[None])
    for link in pair.links:
        links += [_as_gone(link) if link in gone else link, *added.get(link, ())]
    headings = frozenset(text for text, block in messages.items() if block.kind is Kind.HEADING)
    return replace(pair, links=tuple(links), pages=tuple(pages), headings=headings)


def _as_extracted(page: Source, side: Language, msgids: Container[str]) -> list[Block]:
    """Return a page's messages as today's Sphinx has them, or an old one if the catalogue shows that."""
    return max(message_readings(page, side), key=lambda blocks: sum(block.text in msgids for block in blocks))


def _shown(found: Mapping[str, list[Block]], pages: Sequence[Source]) -> Iterator[Block]:
    """Yield the pages' messages, without those outside the parts that are included."""
    includes = [(page_of(each.name.lstrip("/")), each) for page in pages for each in includes_in(page.text)]
    for page in pages:
        parts = [each.part_of(page) for name, each in includes if f"/{page.path}".endswith(f"/{name}")]
        for block in found[page.path]:
            if not parts or any(part.start <= block.span.start < part.end for part in parts):
                yield block


def _rest_of(page: Source, messages: list[Block]) -> str:
    """Return a page's text outside its messages and comments, with no spaces."""
    rest, at = [], 0
    for start, end in sorted([*(block.span for block in messages), *read_page(page, "en").comments]):
        rest.append(page.text[at:start])
        at = max(at, end)
    return "".join("\0".join([*rest, page.text[at:]]).split())


def _as_gone(link: Link) -> Link:
    return structs.replace(link, message=structs.replace(link.message or Message(), gone=True))


def _from_pages(pair: Pair, pages: Sequence[Source], is_deleted: Callable[[str], bool]) -> Iterator[Link]:
    """Yield the entries that came from the pages or from deleted ones, not from docstrings or includes."""
    document = pair.side(pair.original or "en")
    comments = (
        {span.end: document.source.text[slice(*span)] for span in document.comments} if document else {}
    )
    ends, names = sorted(comments), {page.path.rpartition("/")[2] for page in pages}
    has_all_its_text = bool(pages) and not any(_MAKES_TEXT.search(page.text) for page in pages)
    for link in pair.links:
        start = link.side(pair.original or "en")[0].span.start
        named = set(map(page_of, locations(comments[ends[bisect_right(ends, start) - 1]])))
        own = (name and (name.rpartition("/")[2] in names or is_deleted(name)) for name in named)
        if all(own) if named else has_all_its_text:
            yield link


def _preceding(messages: list[Block], entries: dict[str, Link]) -> dict[Block, Link | None]:
    """Return, for each message, the entry of the nearest one before it that has an entry."""
    before: dict[Block, Link | None] = {}
    last = None
    for block in messages:
        before[block], last = last, entries.get(block.text, last)
    return before


def _earlier_wordings(
    absent: list[Block], unused: list[Link], before: dict[Block, Link | None], pair: Pair
) -> dict[Block, Link]:
    """Return the entry that each absent message has grown from, if one is like it. The best go first."""
    side, scored = pair.original or "en", []
    old = [link.text(side) for link in unused]
    # An entry that stands where the message would needs less in common with it.
    in_place: dict[Link | None, list[int]] = defaultdict(list)
    numbers, last = {link: at for at, link in enumerate(unused)}, None
    for link in pair.links:
        in_place[last] += [numbers[link]] if link in numbers else []
        last = last if link in numbers else link
    for number, (block, alike) in enumerate(
        zip(absent, find_alike([b.text for b in absent], old, _ALIKE), strict=True)
    ):
        here = in_place[before[block]][:_MOST_IN_PLACE]
        for at in {*alike, *here}:
            if (score := likeness(block.text, old[at])) >= _ALIKE_IN_PLACE:
                scored.append((-score - _ALIKE_IN_PLACE * (at in here), number, at))
    found: dict[Block, Link] = {}
    taken = set()
    for _, number, at in sorted(scored):
        if absent[number] not in found and at not in taken:
            found[absent[number]] = unused[at]
            taken.add(at)
    return found
