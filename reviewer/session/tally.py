"""Counts how a phrase is translated: the words on the other side that go with it, and seldom without it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from math import log
from typing import NamedTuple

from reviewer.model import Language, other
from reviewer.session.pages import Row, searchable
from reviewer.text.script import HAN, HAN_RUN, find_han
from reviewer.text.words import STOP_WORDS

_MOST_WORDS = 3
_MOST_HAN = 7
_NEARLY_ALWAYS = 0.9
_MOST_OTHERS = 20_000
_MOST_RENDERINGS = 6
_CANDIDATES = 150
_MOST_CHARACTERS = 1000  # of one text
_LEAST_SHARE = 0.015  # of the phrase's uses
_LEAST_LIFT = 10  # how many times more often a rendering is written with the phrase than without
_LEAST_CONTRAST = 4  # and how many times more often than beside a commoner rendering
_PARTICLES = frozenset("的了被已将在是个该和或与")
_ENGLISH_RUN = re.compile(r"[a-z][a-z -]*[a-z]")


class Rendering(NamedTuple):
    text: str
    uses: tuple[int, ...]  # the indexes of the rows that translate the phrase so


def tally(phrase: str, uses: Sequence[Row], project: Sequence[Row]) -> list[Rendering]:
    """Return the phrase's translations, the commonest first. A row counts for at most one of them.

    Where the other side has the phrase itself, as in code, that is one of them.
    """
    wanted = searchable(phrase)
    side: Language = "en" if find_han(phrase) else "zh"
    texts = {
        index: row.folded_side(side)[:_MOST_CHARACTERS]
        for index, row in enumerate(uses)
        if wanted in row.folded_side(other(side))
    }
    others = [row for row in project if row.en and row.zh and wanted not in row.folded_side(other(side))]
    # A text that has the phrase itself may not translate it at all, so nothing is learnt from it.
    translated = [text for text in texts.values() if wanted not in text]
    found = []
    for words in (*_renderings(translated, [row.folded_side(side) for row in others], side), phrase.strip()):
        if indexes := tuple(index for index, text in texts.items() if searchable(words) in text):
            found.append(Rendering(words, indexes))
            texts = {index: text for index, text in texts.items() if searchable(words) not in text}
    return sorted(found, key=lambda rendering: -len(rendering.uses))


def _renderings(texts: list[str], others: Sequence[str], language: Language) -> list[str]:
    """Return the phrase that best marks these texts out from the `others`, then the best for the rest."""
    sample = others[:: len(others) // _MOST_OTHERS + 1]
    elsewhere = cache("\n".join(sample).count)
    phrases = {text: sorted(set(_phrases(text, language))) for text in texts}
    least = max(min(2, len(texts)), _LEAST_SHARE * len(texts))
    found: list[str] = []
    explained: list[str] = []  # the texts with one of those, without it

    def worth(phrase: str) -> float:
        if any(len(phrase) == 1 or phrase in earlier for earlier in found):
            return 0
        count = sum(phrase in text for text in texts)
        lift = count / len(texts) * (len(sample) + 1) / (elsewhere(phrase) + 0.5)
        # A word that is as common beside another translation belongs to the subject, not to the phrase.
        beside = sum(phrase in text for text in explained) / max(len(explained), 1)
        is_rival = count >= least and lift >= _LEAST_LIFT and count / len(texts) >= _LEAST_CONTRAST * beside
        return count * log(lift) if is_rival else 0

    for _ in range(_MOST_RENDERINGS):
        counts = Counter(phrase for text in texts for phrase in phrases[text])
        worths = {phrase: worth(phrase) for phrase, _ in counts.most_common(_CANDIDATES)}
        best = max(worths, key=lambda phrase: (worths[phrase], -len(phrase)), default="")
        if not worths.get(best):
            break
        found.append(best := _whole_word(best, texts) if language == "zh" else best)
        explained += [text.replace(best, " ") for text in texts if best in text]
        texts = [text for text in texts if best not in text]
    return found


def _whole_word(part: str, texts: Sequence[str]) -> str:
    """Return a stretch of Chinese with the characters that nearly always stand before or after it."""
    holding = [text for text in texts if part in text]
    for pattern in (f"[{HAN}]{part}", f"{part}[{HAN}]") if len(part) < _MOST_HAN else ():
        longer = Counter(found for text in holding for found in dict.fromkeys(re.findall(pattern, text)))
        for word, count in longer.most_common(1):
            if count >= _NEARLY_ALWAYS * len(holding) and _PARTICLES.isdisjoint((word[0], word[-1])):
                return _whole_word(word, holding)
    return part


def _phrases(text: str, language: Language) -> Iterator[str]:
    """Yield the short stretches that may be a term. A segmenter would split new Chinese terms."""
    if language == "zh":
        import rjieba

        for run in HAN_RUN.findall(text):
            yield from (word for word in rjieba.cut(run) if len(word) == 1 and word not in _PARTICLES)
            for length in range(2, _MOST_HAN + 1):
                stretches = (run[start : start + length] for start in range(len(run) - length + 1))
                yield from (each for each in stretches if _PARTICLES.isdisjoint((each[0], each[-1])))
        return
    for words in map(str.split, _ENGLISH_RUN.findall(text)):
        for length in range(1, _MOST_WORDS + 1):
            runs = (words[start : start + length] for start in range(len(words) - length + 1))
            yield from (" ".join(run) for run in runs if STOP_WORDS.isdisjoint((run[0], run[-1])))
