"""Finds the terms that a project translates in more than one way."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log, sqrt
from sys import intern
from typing import NamedTuple

import numpy as np
import rjieba

from glossary.folding import has_han
from reviewer.align.lexicon import Bitext, Indexes, Text, Values, learn, match
from reviewer.text.words import BEFORE_A_NOUN, STOP_WORDS, base_form

_LONGEST = 3  # words
_NONE = -1
_SURE = 0.4  # of a token's vote
_ENGLISH_TOKEN = re.compile(r"[A-Za-z0-9]+(?:['’_-][A-Za-z0-9]+)*|[^\s\w]")

_FEWEST_TEXTS = 3
_LEAST_SHARE = 0.05
_MOST_RENDERINGS = 4
_NOUN_SHARE = 0.08  # of its uses
_OWN_SHARE = 0.08  # of all the places where a rendering is written; below that it is there by chance


class Use(NamedTuple):
    key: str  # the same for all inflections of the phrase
    en: str
    zh: str
    text: int
    en_clause: int  # counted through all the texts
    zh_clause: int
    as_noun: bool


def _tokenize(clause: str) -> list[str]:
    if has_han(clause):
        return [word for word in rjieba.cut(clause) if not word.isspace()]
    return _ENGLISH_TOKEN.findall(clause)


def find_uses(pairs: Sequence[tuple[Text, Text]]) -> Iterator[Use]:
    bitext = Bitext(pairs, _tokenize)
    en, zh = bitext.en, bitext.zh
    chosen, firsts, lasts = _counterparts(bitext)
    english, chinese = (np.array(bitext.spellings, object)[side.spellings].tolist() for side in (en, zh))
    for start, end in _phrases(english, chosen, en.clause):
        spans = sorted(zip(firsts[start:end], lasts[start:end], strict=True))
        first, last = spans[0][0], max(last for _, last in spans)
        unbroken = all(later[0] <= earlier[1] + 1 for earlier, later in pairwise(spans))
        # In 文件系统, "file" has no word of its own.
        shared = first <= chosen[start - 1] <= last or first <= chosen[end] <= last
        if unbroken and not shared and all(map(has_han, chinese[first : last + 1])):
            yield Use(
                intern(" ".join(map(base_form, english[start:end]))),
                intern(" ".join(english[start:end])),
                intern("".join(chinese[first : last + 1])),
                int(en.text[start]),
                int(en.clause[start]),
                int(zh.clause[first]),
                _is_noun(english, start, end),
            )


def _counterparts(bitext: Bitext) -> tuple[list[int], list[int], list[int]]:
    """Return each English token's Chinese favourite, and the first and last Chinese token linked with it."""
    matching = match(bitext, learn(bitext))
    chosen = _choices(matching.en, matching.zh, matching.en_vote, len(bitext.en))
    chooser = _choices(matching.zh, matching.en, matching.zh_vote, len(bitext.zh))
    tokens = np.arange(len(chosen))
    firsts, lasts = (chosen + step * (chooser[chosen + step] == tokens) for step in (-1, 1))
    return chosen.tolist(), firsts.tolist(), lasts.tolist()


def _choices(choosers: Indexes, chosen: Indexes, votes: Values, size: int) -> Indexes:
    """Return each token's favourite. Two more at the end, with none, let a neighbour always be looked up."""
    best = np.full(size, _SURE)
    np.maximum.at(best, choosers, votes)
    favourites = np.full(size + 2, _NONE)
    sure = votes >= best[choosers]
    np.maximum.at(favourites, choosers[sure], chosen[sure])
    return favourites


def _phrases(english: list[str], chosen: list[int], clauses: Indexes) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each short run of matched words within a clause."""
    run = 0
    for at, word in enumerate(english):
        if chosen[at] == _NONE or not _names_something(word):
            run = 0
            continue
        run = min(run + 1, _LONGEST) if clauses[at] == clauses[at - 1] else 1
        yield from ((at + 1 - size, at + 1) for size in range(1, run + 1))


def _is_noun(english: list[str], start: int, end: int) -> bool:
    """Return whether the words end a phrase that an article or a preposition opens."""
    opened = any(word.lower() in BEFORE_A_NOUN for word in english[max(start - 2, 0) : start])
    return opened and not any(map(_names_something, english[end : end + 1]))


def _names_something(word: str) -> bool:
    return len(word) > 1 and word[0].isalpha() and word.lower() not in STOP_WORDS


class Rendering(NamedTuple):
    """`texts` is how many use it. The example is two clauses of the pair with the number `example_from`."""

    zh: str
    texts: int
    example: tuple[str, str]
    example_from: int


class Suggestion(NamedTuple):
    en: str
    renderings: tuple[Rendering, ...]  # the commonest first


def suggest(pairs: Sequence[tuple[Text, Text]]) -> list[Suggestion]:
    """Return the suggested terms, those that most need a decision first."""
    by_phrase: dict[str, list[Use]] = defaultdict(list)
    for use in find_uses(pairs):
        by_phrase[use.key].append(use)
    english, chinese = ([clause for pair in pairs for clause in pair[side]] for side in (0, 1))

    def rendering(uses: list[Use]) -> Rendering:
        use = min(uses, key=lambda use: abs(len(english[use.en_clause]) - 45))
        example = english[use.en_clause].strip(), chinese[use.zh_clause].strip()
        return Rendering(use.zh, _count_texts(uses), example, use.text)

    ranked, all_chinese = [], "\n".join(chinese)
    for uses in by_phrase.values():
        rivals = _rivals(uses, all_chinese)
        if len(rivals) > 1 and (score := _worth(rivals)):
            ranked.append((-score, Suggestion(_headword(uses), tuple(map(rendering, rivals)))))
    return [suggestion for _, suggestion in sorted(ranked)]


def _count_texts(uses: Sequence[Use]) -> int:
    return len({use.text for use in uses})


def _rivals(uses: list[Use], all_chinese: str) -> list[list[Use]]:
    """Return the uses of each real alternative.

    配置项 is no alternative to 配置, and one character is seldom a whole word.
    """
    by_rendering = defaultdict(list)
    for use in uses:
        by_rendering[use.zh].append(use)
    least = max(_FEWEST_TEXTS, _LEAST_SHARE * _count_texts(uses))
    rivals: list[list[Use]] = []
    for group in sorted(by_rendering.values(), key=_count_texts, reverse=True):
        zh = group[0].zh
        overlaps = any(zh in rival[0].zh or rival[0].zh in zh for rival in rivals)
        if _count_texts(group) < least or overlaps:
            continue
        if not rivals or (len(zh) > 1 and len(group) >= _OWN_SHARE * all_chinese.count(zh)):
            rivals.append(group)
    return rivals[:_MOST_RENDERINGS]


def _worth(rivals: list[list[Use]]) -> float:
    """Return how much a phrase behaves like a term.

    A term is used as a noun, and comes in bursts: a text that is about it names it again and again.
    """
    uses = [use for rival in rivals for use in rival]
    noun_share = sum(use.as_noun for use in uses) / len(uses)
    if noun_share < _NOUN_SHARE:
        return 0
    texts = sorted({use.text for use in uses})
    burstiness = sum(later - earlier <= 5 for earlier, later in pairwise(texts)) / len(texts)
    strays = sum(map(_count_texts, rivals[1:]))
    return (
        log(strays)
        * sqrt(min(noun_share, 0.25))
        * (burstiness + 0.1) ** 2
        * (1.3 if " " in uses[0].key else 1)
    )


def _headword(uses: list[Use]) -> str:
    """Return the shortest usual form, which is the singular.

    It is in small letters if it is ever written so.
    """
    written = Counter(use.en for use in uses)
    forms = Counter(use.en.lower() for use in uses)
    usual = forms.most_common(1)[0][0]
    form = min(
        (form for form in forms if usual in (form, f"{form}s", f"{form}es", f"{form[:-1]}ies")), key=len
    )
    return form if form in written else next(en for en, _ in written.most_common() if en.lower() == form)
