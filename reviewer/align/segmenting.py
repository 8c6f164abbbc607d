"""Cuts prose into clauses and words. Chinese is cut by a dictionary, and by the project's own words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise

import rjieba

from reviewer.model import MARKUP, OPAQUE
from reviewer.text.script import HAN, find_han

PARTICLES = frozenset(
    "的了被已将在是个该和或与时中上下地到为给对从把于后前并且等之所其可会能要不也都就此以由及吗呢吧嘛"
)

_FEWEST_USES = 3  # of a word that the dictionary lacks
_BOUND_SHARE = 0.3  # of a character's uses on its own are in such a word

_CLAUSE_BREAK = re.compile(r"[。？！，；：（）、()]|[.?!,;:](?![\w/])|\0{3,}")
_FOR_EXAMPLE = re.compile(r"[Ff]or\s+(?:example|instance)\b")  # no use of these nouns
_MASKED = re.compile(f"{OPAQUE}+")
_ENGLISH_WORD = re.compile(rf"[A-Za-z0-9]+(?:['’_./-][A-Za-z0-9]+)*|{OPAQUE}")
_ANY_WORD = re.compile(f"([{HAN}]+)|({_ENGLISH_WORD.pattern})")
_WRAP = re.compile(rf"[\s{MARKUP}](?<=[{HAN}].)[\s{MARKUP}]*(?=[{HAN}])", re.DOTALL)


def english_words(text: str) -> list[str]:
    return _ENGLISH_WORD.findall(text)


@lru_cache(50_000)
def word_class(words: str) -> str:
    """Return "n" for a noun, "v" for a verb, and so on, as the dictionary has the last of these words."""
    return str(rjieba.tag(words)[-1][1])[0]


def cut_english(texts: Sequence[str]) -> list[list[str]]:
    """Return each text's clauses, with a space between each two words. Code is one word."""
    cut = (map(english_words, _clauses(_FOR_EXAMPLE.sub("e.g", text))) for text in texts)
    return [[" ".join(words) for words in clauses if words] or [OPAQUE] for clauses in cut]


def cut_chinese(texts: Sequence[str]) -> list[list[str]]:
    """Return what `cut_english` does. 工作 and 流 become one word if the project keeps writing them so."""
    cut = [list(filter(None, map(_chinese_words, _clauses(_WRAP.sub("", text))))) for text in texts]
    own = _own_words(list(chain.from_iterable(cut)))
    return [[_spaced(words, own) for words in clauses] or [OPAQUE] for clauses in cut]


def _clauses(prose: str) -> list[str]:
    return _CLAUSE_BREAK.split(_MASKED.sub(OPAQUE, prose))


def _chinese_words(clause: str) -> list[str]:
    words: list[str] = []
    for chinese, english in _ANY_WORD.findall(clause):
        words += rjieba.cut(chinese, False) if chinese else [english]
    return words


def _own_words(clauses: Sequence[list[str]]) -> dict[tuple[str, str], int]:
    """Return the neighbours that are one word, with their counts. One of them is a single character."""
    counts = Counter(chain.from_iterable(clauses))
    return {
        both: count
        for both, count in Counter(chain.from_iterable(map(pairwise, clauses))).items()
        if count >= _FEWEST_USES
        and any(len(word) == 1 and count >= _BOUND_SHARE * counts[word] for word in both)
        and PARTICLES.isdisjoint(both)
        and all(map(find_han, both))
    }


def _spaced(words: list[str], own: dict[tuple[str, str], int]) -> str:
    """Return a clause with its own words joined. A character between two joins the commoner one."""
    if own.keys().isdisjoint(pairwise(words)):
        return " ".join(words)
    bonds = [0, *(own.get(both, 0) for both in pairwise(words)), 0]
    joints = ("" if bonds[at] < bonds[at + 1] >= bonds[at + 2] else " " for at in range(len(words) - 1))
    return words[0] + "".join(map(str.__add__, joints, words[1:]))
