"""The stretches of a page that have no counterpart, and how a message names them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from reviewer.conventions import CONVENTIONS, any_of
from reviewer.model import LANGUAGES, Block, Kind, Language, Link, Pair, RunKind, other
from reviewer.model.blocks import VERBATIM_KINDS
from reviewer.model.links import LIKELY
from reviewer.model.wording import Text, say
from reviewer.text.script import quote
from reviewer.text.words import length_in_han

_UNRELATED = (4, 0.4)  # gaps, and the share of the shorter page that is linked
_REWRITTEN = (15, 0.65)  # gaps, and the share of all links that have both sides

_LANGUAGE_NAME = re.compile(r"(?i)english|chinese|[简簡繁正][体體]|中文|英文")
_SWITCH_LENGTH = 40
_KEPT_RUNS = (RunKind.LITERAL, RunKind.URL, RunKind.REFERENCE)
_REACH = 3  # links
# A callout's opening shortcode is compared as the callout.
_BARE_TAG = re.compile(
    rf"\{{\{{[%<] *(?:/\w+|{any_of(CONVENTIONS.callout_tags)}\b[^{{}}]*?) *[%>]\}}\}}(?: *-->)?"
)
_LEAST_JOINED = 0.4  # the share of a paragraph's length by which it lengthens the text that takes it in

_NOUNS = {
    Kind.HEADING: say("heading"),
    Kind.PARAGRAPH: say("paragraph"),
    Kind.ITEM: say("list item"),
    Kind.TERM: say("term"),
    Kind.FIELD: say("field"),
    Kind.ROW: say("table row"),
    Kind.CODE: say("code block"),
    Kind.MATH: say("formula"),
    Kind.IMAGE: say("image"),
    Kind.ENTRY: say("toctree entry"),
    Kind.TARGET: say("label"),
}


@dataclass(frozen=True)
class LonePages:
    is_lone: Callable[[str, str], bool]  # given a page's path, and a target as that page writes it

    def listed_by(self, block: Block) -> bool:
        """Return whether it is a toctree entry or a list item that opens with a link to such a page."""
        if block.kind not in (Kind.ENTRY, Kind.ITEM):
            return False
        return any(
            self.is_lone(block.source.path, block.text_of(run))
            for run in block.runs[:2]
            if run.kind in (RunKind.REFERENCE, RunKind.URL) and block.runs[0].role == run.role
        )


@dataclass(frozen=True)
class GeneratedPages:
    includes: Callable[[str], bool]  # given a page's path


class Gap(NamedTuple):
    """Adjacent blocks that only `language` has, and the links on either side of them."""

    language: Language
    blocks: tuple[Block, ...]
    before: Link | None
    after: Link | None
    confidence: float


def compares_pages(pair: Pair) -> bool:
    """Return whether the pair has a layout to compare: a catalogue has none, and a stub is coverage."""
    return pair.translated and pair.unit.kind == "pages"


def far_apart(pair: Pair) -> bool:
    """Return whether the pages differ so widely that a list of their differences would help nobody."""
    sure = sum(link.confidence >= LIKELY for link in pair.aligned)
    if not pair.en or not pair.zh or sure >= _REWRITTEN[1] * len(pair.links):
        return False
    gaps = len({(gap.before, gap.after) for language in LANGUAGES for gap in find_gaps(pair, language)})
    shorter = min(len(pair.en.blocks), len(pair.zh.blocks))
    return gaps >= _REWRITTEN[0] or (gaps >= _UNRELATED[0] and sure < _UNRELATED[1] * shorter)


def find_gaps(pair: Pair, language: Language, lone_pages: LonePages | None = None) -> Iterator[Gap]:
    page = pair.side(language)
    blocks = page.blocks if page else ()
    metadata = len(list(takewhile(lambda block: block.kind is Kind.FIELD, blocks)))
    links = pair.links_by_block
    run: list[Block] = []
    before = None
    for block in (*blocks[metadata:], None):
        if block and not links[block].side(other(language)):
            if not (lone_pages and lone_pages.listed_by(block)):
                run.append(block)
            continue
        after = links[block] if block else None
        if run and (content := _content(run, block, (before, after))):
            yield Gap(language, content, before, after, max(links[lone].confidence for lone in content))
        run, before = [], after


def without_restated(pair: Pair, gap: Gap) -> Gap | None:
    """Return a gap without the blocks at its ends that the other page has in another form, if any are left.

    Those still count as a sign of pages that have drifted far apart.
    """
    near = [link for link in (gap.before, gap.after) if link]
    near += _around(pair, gap.before) if gap.before else []
    lacking = [
        at
        for at, block in enumerate(gap.blocks)
        if not (_BARE_TAG.fullmatch(block.text) or any(_is_joined_to(block, link) for link in near))
    ]
    blocks = gap.blocks[lacking[0] : lacking[-1] + 1] if lacking else ()
    if len(blocks) < len(gap.blocks) and all(block.kind is Kind.DIRECTIVE for block in blocks):
        return None
    return gap._replace(blocks=blocks)


def _around(pair: Pair, link: Link) -> list[Link]:
    """Return the links with both sides that stand close enough to have taken a paragraph in."""
    at = pair.positions[link]
    return [each for each in pair.links[max(at - 1, 0) : at + _REACH + 1] if each.en and each.zh]


def _content(
    run: list[Block], following: Block | None, neighbours: tuple[Link | None, ...]
) -> tuple[Block, ...]:
    """Return the run, from its first block that tells the reader something new to its last."""
    opposite = other(run[0].language)
    nearby = _squeezed("".join(link.text(opposite) for link in neighbours if link))
    significant = [
        at
        for at, (block, after) in enumerate(zip(run, (*run[1:], following), strict=True))
        if _is_significant(block, after) and not _stands_in(block, nearby)
    ]
    if not significant:
        return ()
    first = significant[0]
    while first and run[first - 1].kind is Kind.DIRECTIVE and run[first - 1].depth < run[first].depth:
        first -= 1
    return tuple(run[first : significant[-1] + 1])


def _is_significant(block: Block, following: Block | None) -> bool:
    if block.kind is Kind.TARGET or block.name in CONVENTIONS.setting_directives:
        return False
    if block.kind is Kind.DIRECTIVE:
        # A directive with a body is not reported itself: either its body is, or drift/structure reports it.
        encloses = following and following.depth > block.depth
        return bool(block.text) and not encloses
    if not any(map(str.isalnum, block.text)):
        return False
    return not switches_language(block)


def switches_language(block: Block) -> bool:
    """Return whether a block is a short link to the same page in another language."""
    if any(run.role in CONVENTIONS.language_switch_roles for run in block.runs):
        return True
    words = "".join(block.text_of(run) for run in block.runs if run.kind is RunKind.PROSE)
    links = any(run.kind in (RunKind.URL, RunKind.REFERENCE) for run in block.runs)
    return links and len(words) <= _SWITCH_LENGTH and bool(_LANGUAGE_NAME.search(words))


def _stands_in(block: Block, nearby: str) -> bool:
    """Return whether the other page has this code, formula or picture in a neighbouring block."""
    if block.kind is Kind.IMAGE:
        return all(_squeezed(block.text_of(run)) in nearby for run in block.runs if run.kind is RunKind.URL)
    return block.kind in VERBATIM_KINDS and _squeezed(block.text) in nearby


def _is_joined_to(block: Block, link: Link) -> bool:
    """Return whether the other side of a neighbouring link has this paragraph's names, and room for it."""
    own, opposite = link.text(block.language), link.text(other(block.language))
    names = [block.text_of(run) for run in block.runs if run.kind in _KEPT_RUNS]
    if block.kind is not Kind.PARAGRAPH or link.en[0].kind is not Kind.PARAGRAPH:
        return False
    if not all(name in opposite for name in names) or all(name in own for name in names):
        return False
    return surplus_length(link, other(block.language)) >= _LEAST_JOINED * length_in_han(block.prose)


def surplus_length(link: Link, language: Language) -> float:
    """Return how much longer one side is than the other, in Chinese characters or as much English."""
    own, opposite = (
        sum(length_in_han(block.prose) for block in link.side(side)) for side in (language, other(language))
    )
    return own - opposite


def _squeezed(text: str) -> str:
    return "".join(text.split())


def noun(block: Block) -> Text:
    return say("{name} directive", name=block.name) if block.kind is Kind.DIRECTIVE else _NOUNS[block.kind]


def describe(blocks: Sequence[Block]) -> Text:
    """Return the words that name blocks in a message, such as `the section "Setup" (4 blocks)`."""
    blocks = [block for block in blocks if block.kind is not Kind.TARGET] or blocks
    first = blocks[0]
    opening = next((block for block in blocks if block.text), first)
    words, more = quote(opening.text), len(blocks) - 1 - blocks.index(opening)
    if first.kind is Kind.HEADING and more and all(_under(block, first) for block in blocks[1:]):
        return say("the section {title} ({count} blocks)", title=words, count=len(blocks))
    named = say("the {kind} {quotation}", kind=noun(first), quotation=words)
    if more > 1:
        return say("{blocks} and the next {count} blocks", blocks=named, count=more)
    return say("{blocks} and the next block", blocks=named) if more else named


def _under(block: Block, heading: Block) -> bool:
    return block.kind is not Kind.HEADING or block.level > heading.level
