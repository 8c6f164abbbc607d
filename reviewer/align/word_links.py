"""Says which Chinese words stand for each English word of aligned texts."""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from reviewer.align.lexicon import Bitext, Indexes, Lexicon, Values, learn, match
from reviewer.align.segmenting import cut_chinese, cut_english
from reviewer.text.words import base_form

NONE = -1
_SURE = 0.4  # of a token's vote
_LONGEST_ACRONYM = 3
_LEARNT_FROM = 3_000_000  # characters, which bounds the memory used
_MATCHED_AT_ONCE = 10_000  # texts


class WordLinks:
    """The words of all the texts in two rows, `en` and `zh`, and the links between their positions.

    `choice[i]` is the Chinese word that English word `i` surely stands for, or `NONE`; `chooser` is the
    reverse. `en_starts[n]` is the first word of text `n`, and `clause[i]` numbers the English clauses.
    """

    def __init__(self, texts: Sequence[tuple[str, str]]) -> None:
        cut = list(
            zip(cut_english([en for en, _ in texts]), cut_chinese([zh for _, zh in texts]), strict=True)
        )
        step = sum(len(en) + len(zh) for en, zh in texts) // _LEARNT_FROM + 1
        lexicon = learn(Bitext(cut[::step], str.split))
        self.en: list[str] = []
        self.zh: list[str] = []
        self.en_starts, self.zh_starts = [0], [0]
        # A list of millions of numbers would take nine times the memory.
        self.choice, self.chooser, self.clause, self.zh_clause = (array("i") for _ in range(4))
        self.text = array("i")  # of each English word
        for start in range(0, len(cut), _MATCHED_AT_ONCE):
            self._add(Bitext(cut[start : start + _MATCHED_AT_ONCE], str.split), lexicon)
        self.bases = list(map(term_form, self.en))
        # One more at the end lets a neighbour always be looked up, also that before the first word.
        for words in (self.en, self.zh, self.bases):
            words.append("")
        for numbers in (self.choice, self.chooser, self.clause, self.zh_clause):
            numbers.append(NONE)

    def _add(self, bitext: Bitext, lexicon: Lexicon) -> None:
        en_before, zh_before, matching = len(self.en), len(self.zh), match(bitext, lexicon)
        self.choice.extend(_choices(matching.en, matching.zh + zh_before, matching.en_vote, len(bitext.en)))
        self.chooser.extend(_choices(matching.zh, matching.en + en_before, matching.zh_vote, len(bitext.zh)))
        self.clause.extend((bitext.en.clause + en_before).tolist())
        self.zh_clause.extend((bitext.zh.clause + zh_before).tolist())
        self.text.extend((bitext.en.text + len(self.en_starts) - 1).tolist())
        self.en_starts += (bitext.en.text_starts[1:] + en_before).tolist()
        self.zh_starts += (bitext.zh.text_starts[1:] + zh_before).tolist()
        spellings = np.array(bitext.spellings, object)
        self.en += spellings[bitext.en.spellings].tolist()
        self.zh += spellings[bitext.zh.spellings].tolist()

    def en_words(self, text: int) -> range:
        return range(self.en_starts[text], self.en_starts[text + 1])

    def zh_words(self, text: int) -> range:
        return range(self.zh_starts[text], self.zh_starts[text + 1])

    def beside(self, start: int, end: int) -> tuple[str, str]:
        """Return the Chinese words before and after a run. At a clause's edge there is none."""
        words, clause = self.zh, self.zh_clause
        before = words[start - 1] if clause[start - 1] == clause[start] else ""
        return before, words[end] if clause[end] == clause[start] else ""

    def runs(self, text: int, longest: int) -> Iterator[tuple[int, int]]:
        """Yield the start and end of each short run of Chinese words within a clause of a text."""
        clause = self.zh_clause
        for start in self.zh_words(text):
            for end in range(start + 1, start + longest + 1):
                if clause[end - 1] != clause[start]:
                    break
                yield start, end

    def counterpart(self, start: int, end: int) -> tuple[int, int] | None:
        """Return the run of Chinese words that stands for `en[start:end]` and for nothing else."""
        choice, chooser, spans = self.choice, self.chooser, []
        for word in range(start, end):
            if (chosen := choice[word]) == NONE:
                return None
            spans.append((chosen - (chooser[chosen - 1] == word), chosen + (chooser[chosen + 1] == word)))
        first, last = spans[0]
        if len(spans) > 1:
            spans.sort()
            first, last = spans[0][0], max(last for _, last in spans)
            if any(later[0] > earlier[1] + 1 for earlier, later in pairwise(spans)):
                return None
        # In 文件系统, "file" has no word of its own.
        is_shared = first <= choice[start - 1] <= last or first <= choice[end] <= last
        return None if is_shared else (first, last + 1)


@lru_cache(50_000)
def term_form(word: str) -> str:
    """Return what a word's inflections share. "AP" and "APs" stay apart from "app"."""
    letters = word.removesuffix("s")
    return letters if letters.isupper() and len(letters) <= _LONGEST_ACRONYM else base_form(word)


def _choices(choosers: Indexes, chosen: Indexes, votes: Values, size: int) -> list[int]:
    """Return each token's favourite."""
    best = np.full(size, _SURE)
    np.maximum.at(best, choosers, votes)
    favourites = np.full(size, NONE)
    sure = votes >= best[choosers]
    np.maximum.at(favourites, choosers[sure], chosen[sure])
    found: list[int] = favourites.tolist()
    return found
