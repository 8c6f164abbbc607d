"""Finds a translation that stops in the middle of a sentence. It needs no lexicon."""

import re
from collections.abc import Sequence

from reviewer.model import LANGUAGES, Block, Document, Kind, Language, Link, Pair, other
from reviewer.rules.meaning.clauses import Clause, Segment
from reviewer.text.script import HAN, count_han, count_letters
from reviewer.text.words import ends_a_sentence

_STOPS_SHORT: dict[Language, re.Pattern[str]] = {
    # English varies more in length, so it must end in a word that cannot end a sentence.
    "en": re.compile(r"(?:,|\b(?:an?|the|and|or|of|to|that|which|if|when|your|its))\Z"),
    "zh": re.compile(rf"[{HAN}][，、]?\Z"),
}
_LEAST_LENGTH = 45  # of the whole side, in English characters
# Translators often leave out a last full stop, so the text must be short too: this share of the other side.
_SHORT = 0.6
_SHORT_AT_THE_END = 0.85  # output that was cut off at a limit ends the page


def cut_off_side(pair: Pair, link: Link, segment: Segment, letters_per_han: float) -> Language | None:
    """Return the language whose text stops in the middle of a sentence, if one does."""
    for language in LANGUAGES:
        block, counterpart = link.side(language)[-1], link.side(other(language))[-1]
        if block.kind is not Kind.PARAGRAPH or pair.original == language:
            continue
        if not (ends_a_sentence(counterpart.text) and _STOPS_SHORT[language].search(block.text[-30:])):
            continue
        own, whole = (
            _length(getattr(segment, side), letters_per_han) for side in (language, other(language))
        )
        page = None if link.message else pair.side(language)
        limit = _SHORT_AT_THE_END if page and page.blocks[-1] is block else _SHORT
        if whole >= _LEAST_LENGTH and own < limit * whole and (not page or _uses_full_stops(page, block)):
            return language
    return None


def _length(clauses: Sequence[Clause], letters_per_han: float) -> float:
    text = "".join(clause.words for clause in clauses)
    return count_letters(text) + letters_per_han * count_han(text)


def _uses_full_stops(page: Document, block: Block) -> bool:
    """Return whether the page's other blocks of this kind mostly end with a mark."""
    others = [each for each in page.blocks if each.kind is block.kind and each is not block]
    return sum(each.text[-1:].isalnum() for each in others) * 5 <= len(others)
