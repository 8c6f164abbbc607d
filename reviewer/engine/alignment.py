"""The alignment of many units, as plain values that can leave a worker."""

from collections.abc import Sequence

from msgspec import Struct

from reviewer.engine.plan import Plan
from reviewer.model import Block, Failure, Language, Notices, Pair


class AlignedBlock(Struct, frozen=True, gc=False, omit_defaults=True):
    line: int
    end_line: int
    kind: str
    text: str
    path: str | None = None  # where it is not the pair's: an API page's English may be in several files


class AlignedLink(Struct, frozen=True, gc=False):
    en: tuple[AlignedBlock, ...]
    zh: tuple[AlignedBlock, ...]
    confidence: float
    moved: bool = False
    fuzzy: bool = False


class AlignedPair(Struct, frozen=True):
    """A page with no counterpart has None on the other side."""

    en: str | None
    zh: str | None
    links: tuple[AlignedLink, ...]
    original: Language | None = None
    failures: tuple[Failure, ...] = ()


def align_units(plan: Plan) -> tuple[list[AlignedPair], Notices]:
    """Return the links of each unit, and what could not be read or was skipped."""
    pairs, notices = plan.map_pairs(_aligned)
    return pairs, plan.notices + notices


def _aligned(pair: Pair) -> AlignedPair:
    en, zh = (document.source.path if document else None for document in (pair.en, pair.zh))
    links = tuple(
        AlignedLink(
            _plain(link.en, en),
            _plain(link.zh, zh),
            round(link.confidence, 2),
            link.moved,
            link.fuzzy,
        )
        for link in pair.links
    )
    return AlignedPair(en, zh, links, pair.original, pair.failures)


def _plain(blocks: Sequence[Block], path: str | None) -> tuple[AlignedBlock, ...]:
    return tuple(
        AlignedBlock(
            b.line, b.end_line, b.kind.value, b.text, None if b.source.path == path else b.source.path
        )
        for b in blocks
    )
