"""Finds a word whose translation is its opposite: less for greater, must for may, before for after."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reviewer.align.lexicon import words_and_characters
from reviewer.model import Language
from reviewer.rules.meaning.comparison import ClauseMatches, Comparison, Side
from reviewer.rules.meaning.negation import CUES
from reviewer.text.opposites import Sense, Use, find_uses, may_be_opposed

_ARGUMENT_TOKENS = 6  # how far back from 之前 or 之后 its event is looked for
_ARGUMENT_ODDS = 1.5


class Word(NamedTuple):
    """A use of a word that has an opposite, in one of a side's clauses."""

    clause: int
    use: Use

    def written_in(self, side: Side) -> str:
        return side.clauses[self.clause].words[self.use.start : self.use.end]


def reversals(comparison: Comparison) -> Iterator[tuple[Word, Word]]:
    """Yield the first English word of each segment that the Chinese reverses, with the Chinese word."""
    en, zh = comparison.sides["en"], comparison.sides["zh"]
    judge = _Judge(comparison)
    for number, segment in enumerate(comparison.segments):
        if may_be_opposed(*map(" ".join, segment.texts)):
            yield from judge.reversals(_words(en, number), _words(zh, number))


def _words(side: Side, segment: int) -> list[Word]:
    return [Word(clause, use) for clause in side.clauses_of(segment) for use in find_uses(side.texts[clause])]


def _count(words: Sequence[Word]) -> Counter[Sense]:
    return Counter(word.use.sense for word in words)


class _Judge:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._en, self._zh = comparison.sides["en"], comparison.sides["zh"]
        self._matches = ClauseMatches(comparison, "en")

    def reversals(self, english: list[Word], chinese: list[Word]) -> list[tuple[Word, Word]]:
        pairs = [
            (ours, theirs)
            for ours in english
            if ours.use.clarity == "clear"
            for theirs in chinese
            if theirs.use.clarity == "clear"
            and not theirs.written_in(self._zh).isascii()
            and theirs.use.sense.group == ours.use.sense.group
            and theirs.use.sense != ours.use.sense
            and self._contradict(ours, theirs, english, chinese)
        ]
        said, translated = _count(english), _count(chinese)
        # A word may have moved to another clause. Then the segment as a whole still has each sense as often.
        changes = {(ours.use.sense, theirs.use.sense) for ours, theirs in pairs}
        return [
            (ours, theirs)
            for ours, theirs in pairs
            for lost, gained in [(ours.use.sense, theirs.use.sense)]
            if (gained, lost) in changes
            or (said[lost] > translated[lost] and said[gained] < translated[gained])
        ][:1]

    def _contradict(self, ours: Word, theirs: Word, english: list[Word], chinese: list[Word]) -> bool:
        """Return whether two opposites stand in matched clauses, and nothing there makes them agree."""
        near = self._counterparts(ours.clause)
        if theirs.clause not in near:
            return False
        if any(word.use.sense == ours.use.sense and word.clause in near for word in chinese):
            return False
        has_both = any(word.use.sense == theirs.use.sense and word.clause == ours.clause for word in english)
        if has_both and not _is_doubled(theirs, self._zh):
            return False
        negated = _is_negated(ours, self._en, "en")
        if negated != _is_negated(theirs, self._zh, "zh"):
            return False
        group = ours.use.sense.group
        if group == "duty":
            return not negated  # "must not" is 不可以
        return group != "order" or self._have_one_argument(ours, theirs)

    def _counterparts(self, clause: int) -> list[int]:
        """Return the matched clauses or, if the lexicon knows too little, the sentence at the same place."""
        if matched := self._matches.of(clause):
            return matched
        segment = self._en.segment[clause]
        english, chinese = self._en.clauses_of(segment), self._zh.clauses_of(segment)
        if self._en.sentence[english[-1]] != self._zh.sentence[chinese[-1]]:
            return []
        return [each for each in chinese if self._zh.sentence[each] == self._en.sentence[clause]]

    def _have_one_argument(self, ours: Word, theirs: Word) -> bool:
        """Return whether "before" and "after" are said of one event: "A before B" is also "B after A"."""
        place, their_place = _token_at(ours, self._en), _token_at(theirs, self._zh)
        start, end = self._en.tokens.clause_starts[ours.clause : ours.clause + 2]
        # The event follows the word in English, and stands before it in Chinese.
        first = max(self._zh.tokens.clause_starts[theirs.clause], their_place - _ARGUMENT_TOKENS)
        matching = self._comparison.matching
        in_argument = (matching.zh >= first) & (matching.zh < their_place)
        tokens, votes = matching.en[in_argument], matching.zh_vote[in_argument]
        same = votes[(tokens > place) & (tokens < end)].sum()
        return bool(same > _ARGUMENT_ODDS * (votes.sum() - same) or (not votes.sum() and start == place))


def _is_doubled(word: Word, side: Side) -> bool:
    """Return whether a word is joined to itself, as in 启用或启用 for "enable or disable"."""
    written = word.written_in(side)
    return bool(re.search(rf"{written}.{{0,2}}[或和与與及/、]\s?{written}", side.clauses[word.clause].words))


def _is_negated(word: Word, side: Side, language: Language) -> bool:
    """Return whether the word's clause has a negation, other than one in a phrase like "no more than"."""
    text = side.texts[word.clause]
    rest = f"{text[: word.use.start]} {text[word.use.end :]}"
    return bool(CUES[language].any.search(rest)) or "none of" in rest.lower()


def _token_at(word: Word, side: Side) -> int:
    before = words_and_characters(side.texts[word.clause][: word.use.start])
    return int(side.tokens.clause_starts[word.clause]) + len(before)
