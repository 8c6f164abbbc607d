"""Links a docstring with a page's description of the same object: part with part, parameters by name."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reviewer.align import align
from reviewer.conventions import CONVENTIONS
from reviewer.model import Block, Kind, Link
from reviewer.model.api import Part, Section

# The two are written apart, so the same place in the text is less of a proof than in a translation.
_FIRST_PARAGRAPHS = 0.8
_RENAMED = 0.45  # the one item left on each side: worth showing together, too doubtful to compare


def align_sections(en: Sequence[Section], zh: Sequence[Section]) -> list[Link]:
    """Return links that hold every block of the sections, titles included, exactly once."""
    links = [*_titles(en, zh), *_description(_blocks(en, Part.SUMMARY), _blocks(zh, Part.SUMMARY))]
    links += _parameters(en, zh)
    for part in (Part.RETURNS, Part.RAISES):
        links += _whole(_blocks(en, part), _blocks(zh, part), part)
    links += _examples(_blocks(en, Part.EXAMPLES), _blocks(zh, Part.EXAMPLES))
    return links + _searched(_blocks(en, Part.DETAILS), _blocks(zh, Part.DETAILS), Part.DETAILS)


def summary_of(blocks: Sequence[Block]) -> Block | None:
    """Return the first paragraph that is not inside a note or the like."""
    depth = None
    for block in blocks:
        if depth is None or block.depth <= depth:
            if block.kind in (Kind.PARAGRAPH, Kind.TERM):
                return block
            depth = block.depth if block.kind in (Kind.DIRECTIVE, Kind.FIELD) else None
    return None


def _blocks(sections: Sequence[Section], part: Part) -> tuple[Block, ...]:
    return tuple(block for section in sections if section.part is part for block in section.blocks)


def _whole(en: tuple[Block, ...], zh: tuple[Block, ...], part: Part) -> list[Link]:
    if en and zh:
        return [Link(en, zh, part=part)]
    return [Link((block,), (), part=part) for block in en] + [Link((), (block,), part=part) for block in zh]


def _searched(en: tuple[Block, ...], zh: tuple[Block, ...], part: Part) -> list[Link]:
    return [replace(link, part=part) for link in align(en, zh)] if en and zh else _whole(en, zh, part)


def _titles(en: Sequence[Section], zh: Sequence[Section]) -> Iterator[Link]:
    for part in dict.fromkeys(section.part for section in (*en, *zh)):
        english, chinese = (tuple(s.title for s in side if s.title and s.part is part) for side in (en, zh))
        paired = 0 if part is Part.DETAILS else min(len(english), len(chinese), 1)
        yield from _whole(english[:paired], chinese[:paired], Part.TITLE)
        yield from _whole(english[paired:], (), Part.TITLE) + _whole((), chinese[paired:], Part.TITLE)


def _description(en: tuple[Block, ...], zh: tuple[Block, ...]) -> list[Link]:
    links = _searched(en, zh, Part.DETAILS)
    english, chinese = summary_of(en), summary_of(zh)
    if not (english and chinese):
        return links
    for at, link in enumerate(links):
        if english in link.en and chinese in link.zh:
            links[at] = replace(link, part=Part.SUMMARY, confidence=max(link.confidence, _FIRST_PARAGRAPHS))
            return links
    rest = (tuple(block for block in side if block not in (english, chinese)) for side in (en, zh))
    summary = Link((english,), (chinese,), _FIRST_PARAGRAPHS, part=Part.SUMMARY)
    return [summary, *_searched(next(rest), next(rest), Part.DETAILS)]


def _parameters(en: Sequence[Section], zh: Sequence[Section]) -> list[Link]:
    """Return the links of parameters.

    An item that describes several parameters is linked with all the items for them.
    """
    numbers: dict[str, int] = {}
    groups: dict[int, tuple[list[Block], list[Block]]] = {}
    for section in sorted((*en, *zh), key=lambda section: -len(section.names)):
        if section.part is Part.PARAMETER and section.blocks:
            number = next((numbers[name] for name in section.names if name in numbers), len(groups))
            numbers.update({name: number for name in section.names if name not in numbers})
            groups.setdefault(number, ([], []))[section.blocks[0].language == "zh"].extend(section.blocks)
    links = [Link(_in_order(en), _in_order(zh), part=Part.PARAMETER) for en, zh in groups.values()]
    english, chinese = [link for link in links if not link.zh], [link for link in links if not link.en]
    if len(english) == len(chinese) == 1:
        links = [link for link in links if link.en and link.zh]
        links.append(Link(english[0].en, chinese[0].zh, _RENAMED, part=Part.PARAMETER))
    return links


def _in_order(blocks: list[Block]) -> tuple[Block, ...]:
    return tuple(sorted(blocks, key=lambda block: block.span))


def _examples(en: tuple[Block, ...], zh: tuple[Block, ...]) -> list[Link]:
    copies = tuple(block for block in zh if any(mark in block.text for mark in CONVENTIONS.example_includes))
    if not copies:
        return _searched(en, zh, Part.EXAMPLES)
    return _whole(en, copies, Part.INCLUDED) + _whole(
        (), tuple(b for b in zh if b not in copies), Part.EXAMPLES
    )


def in_page_order(links: Sequence[Link]) -> list[Link]:
    """Return the links in the page's order.

    What only the docstring has follows the link of the block before it there.
    """
    places: dict[Link, tuple[int, int]] = {link: (link.zh[0].span.start, 0) for link in links if link.zh}
    offset = min(places.values(), default=(0, 0))[0]
    english = sorted((link for link in links if link.en), key=lambda link: _place_in_code(link.en[0]))
    for number, link in enumerate(english, 1):
        offset = places.setdefault(link, (offset, number))[0]
    return sorted(links, key=places.__getitem__)


def _place_in_code(block: Block) -> tuple[str, int]:
    return block.source.path, block.span.start
