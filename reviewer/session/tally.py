"""Counts how a phrase is translated: the words on the other side that go with it, and seldom without it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from reviewer.model import Language, other
from reviewer.session.pages import Row, searchable
from reviewer.text.script import HAN, find_han
from reviewer.text.words import STOP_WORDS

_LONGEST = 3  # words
_MOST_RENDERINGS = 6
_CANDIDATES = 150
_MOST_CHARACTERS = 1500  # of one text
_LEAST_SHARE = 0.02  # of the phrase's uses
_LEAST_PRECISION = 0.15  # of all the places where a rendering is written, those that hold the phrase
_HAN_RUN = re.compile(f"[{HAN}]+")
_ENGLISH_RUN = re.compile(r"[a-z][a-z -]*[a-z]")


class Rendering(NamedTuple):
    text: str
    uses: tuple[int, ...]  # the indexes of the rows that translate the phrase so


def tally(phrase: str, uses: Sequence[Row], project: Sequence[Row]) -> list[Rendering]:
    """Return the phrase's translations, the commonest first. A row counts for at most one of them."""
    wanted = searchable(phrase)
    side: Language = "en" if find_han(phrase) else "zh"
    texts = {
        index: row.folded_side(side)
        for index, row in enumerate(uses)
        if wanted in row.folded_side(other(side))
    }
    # Precision is judged on all the rows with the phrase, even where `uses` holds only the first.
    with_phrase = "\n".join(
        row.folded_side(side) for row in project if wanted in row.folded_side(other(side))
    )
    everything = "\n".join(row.folded_side(side) for row in project if row.en and row.zh)
    candidates = {index: set(_phrases(text[:_MOST_CHARACTERS], side)) for index, text in texts.items()}

    @cache
    def precision(text: str) -> float:
        return with_phrase.count(text) / max(everything.count(text), 1)

    found: list[Rendering] = []
    least = max(min(2, len(texts)), _LEAST_SHARE * len(texts))
    while texts and len(found) < _MOST_RENDERINGS:
        counts = Counter(text for index in texts for text in sorted(candidates[index]))
        likely = [
            text
            for text, count in counts.most_common(_CANDIDATES)
            if count >= least and precision(text) >= _LEAST_PRECISION
        ]
        if not likely:
            break
        best = max(likely, key=lambda text: (counts[text] * precision(text), len(text) > 1, -len(text)))
        found.append(Rendering(best, tuple(index for index, text in texts.items() if best in text)))
        texts = {index: text for index, text in texts.items() if best not in text}
    if kept := tuple(index for index, text in texts.items() if wanted in text):
        found.append(Rendering(phrase.strip(), kept))
    return sorted(found, key=lambda rendering: -len(rendering.uses))


def _phrases(text: str, language: Language) -> Iterator[str]:
    """Yield the runs of a few words that may be a term."""
    import rjieba

    is_chinese = language == "zh"
    for run in (_HAN_RUN if is_chinese else _ENGLISH_RUN).findall(text):
        words = rjieba.cut(run) if is_chinese else run.split()
        for start in range(len(words)):
            for end in range(start + 1, min(start + _LONGEST, len(words)) + 1):
                if is_chinese and "的" not in (words[start], words[end - 1]):
                    yield "".join(words[start:end])
                elif not is_chinese and STOP_WORDS.isdisjoint((words[start], words[end - 1])):
                    yield " ".join(words[start:end])
