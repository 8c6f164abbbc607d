"""Learns which words translate each other (IBM Model 1), and matches the words of aligned texts."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, filterfalse, pairwise, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reviewer.text.words import UNTRANSLATED_WORDS, base_form

Indexes = NDArray[np.integer]
Values = NDArray[np.floating]
Text = Sequence[str]
"""One side of an aligned pair, as its clauses."""
Tokenizer = Callable[[str], list[str]]

_TOKEN = re.compile("[a-z0-9]+|[\u3400-\u9fff]")
_CELLS_AT_ONCE = 50_000  # few enough to stay in the processor's cache

_MOST_WORDS = 4000  # a side; the table has a cell for each two
_REACH = 40
_ROUNDS = 4
_SAME_WORD = 300.0  # the strength of a word that the other side has left as it is
_LEAST_STRENGTH = 2.0
_UNTRANSLATED = 1.0
_SMOOTH = 2.0  # added to each word's count, so that a rare word proves little
_CHANCE_MEETING = 1.5 / _REACH

_MATCH_REACH = 160
_MATCH_ROUNDS = 2
_STRAY = 0.15  # the part of a word's vote that ignores where its clause went


def words_and_characters(clause: str) -> list[str]:
    """Return a clause's tokens.

    Chinese comes as single characters: they recur far sooner than words, so less text teaches more.
    """
    return list(filterfalse(UNTRANSLATED_WORDS.__contains__, _TOKEN.findall(clause.lower())))


@dataclass(frozen=True)
class Tokens:
    """All of one language's tokens in a row. `text_starts` and `clause_starts` end with their number."""

    words: Indexes
    spellings: Indexes
    text_starts: Indexes
    clause_starts: Indexes

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def text(self) -> Indexes:
        """Which text each token is in."""
        return owners(self.text_starts)

    @cached_property
    def clause(self) -> Indexes:
        return owners(self.clause_starts)

    @cached_property
    def text_sizes(self) -> Indexes:
        return np.diff(self.text_starts)


def owners(starts: Indexes) -> Indexes:
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def totals(groups: Indexes, values: Values, size: int) -> Values:
    return np.bincount(groups, values, size).astype(float, copy=False)


class Bitext:
    """Both sides share one `vocabulary` of base forms, so a name left in English has one number."""

    def __init__(self, pairs: Iterable[tuple[Text, Text]], tokenize: Tokenizer = words_and_characters):
        written: dict[str, int] = defaultdict(count().__next__)
        columns = [(array("i"), [0], [0]) for _ in range(2)]
        for pair in pairs:
            for text, (tokens, text_starts, clause_starts) in zip(pair, columns, strict=True):
                for clause in text:
                    tokens.fromlist(list(map(written.__getitem__, tokenize(clause))))
                    clause_starts.append(len(tokens))
                text_starts.append(len(tokens))
        bases: dict[str, int] = defaultdict(count().__next__)
        base_of = np.fromiter(map(bases.__getitem__, map(base_form, written)), np.intp)
        self.vocabulary, self.spellings = list(bases), list(written)
        self.en, self.zh = (
            Tokens(
                base_of[np.asarray(tokens)],
                np.asarray(tokens),
                np.array(text_starts),
                np.array(clause_starts),
            )
            for tokens, text_starts, clause_starts in columns
        )

    def numbers(self, numbering: dict[str, int]) -> Indexes:
        """Return the vocabulary in another numbering, with 0 for the words that it lacks."""
        return np.fromiter(map(numbering.get, self.vocabulary, repeat(0)), np.intp)

    def neighbours(self, reach: int) -> Iterator[tuple[Indexes, Indexes]]:
        """Yield, in batches, each English token with the `reach` Chinese ones nearest to its place."""
        en, zh = self.en, self.zh
        sizes = zh.text_sizes[en.text]
        widths = np.minimum(sizes, reach)
        along = (np.arange(len(en)) - en.text_starts[en.text] + 0.5) / en.text_sizes[en.text]
        firsts = zh.text_starts[en.text] + np.clip(along * sizes - reach / 2, 0, sizes - widths).astype(int)
        before = np.cumsum(widths) - widths
        cuts = np.searchsorted(before, np.arange(0, widths.sum() + 1, _CELLS_AT_ONCE))
        for start, end in pairwise([*cuts, len(en)]):
            left = np.repeat(np.arange(start, end), widths[start:end])
            shifts = firsts[start:end] - (before[start:end] - before[start : start + 1])
            yield left, np.arange(len(left)) + np.repeat(shifts, widths[start:end])


class Ties(NamedTuple):
    """English and Chinese tokens that may translate each other."""

    en: Indexes
    zh: Indexes
    strength: Values


@dataclass(frozen=True, eq=False)
class Lexicon:
    """`strengths[en, zh]` is how many times likelier one word makes the other. Number 0 is any rare word."""

    en: dict[str, int]
    zh: dict[str, int]
    strengths: Values

    def ties(self, bitext: Bitext, reach: int) -> Ties:
        rows = bitext.numbers(self.en)[bitext.en.words] * self.strengths.shape[1]
        columns = bitext.numbers(self.zh)[bitext.zh.words]
        table, batches = self.strengths.ravel(), []
        for en, zh in bitext.neighbours(reach):
            strength = table[rows[en] + columns[zh]]
            strength[bitext.en.words[en] == bitext.zh.words[zh]] = _SAME_WORD
            kept = np.flatnonzero(strength > 0)
            batches.append((en[kept].astype(np.int32), zh[kept].astype(np.int32), strength[kept]))
        return Ties(*(np.concatenate(column) for column in zip(*batches, strict=True)))


def shares(choosers: Indexes, weights: Values, size: int) -> Values:
    """Return how each token divides its one vote among its ties. Weak ties leave part of it uncast."""
    return weights / (totals(choosers, weights, size) + _UNTRANSLATED).astype(np.float32)[choosers]


def learn(bitext: Bitext) -> Lexicon:
    """Return a lexicon learnt from the texts.

    No pair vouches for itself: each entry is learnt without the text that speaks most for it.
    """
    en, zh = _commonest(bitext, bitext.en, True), _commonest(bitext, bitext.zh, False)
    rows, columns = bitext.numbers(en)[bitext.en.words], bitext.numbers(zh)[bitext.zh.words]
    shape = (len(en) + 1, len(zh) + 1)
    per_row = (1 / (np.bincount(rows, minlength=shape[0]) + _SMOOTH)).astype(np.float32)
    per_column = (len(columns) / (np.bincount(columns, minlength=shape[1]) + _SMOOTH)).astype(np.float32)
    per_row[0] = per_column[0] = 0

    table = _meetings(bitext, rows, columns, shape)
    table -= _CHANCE_MEETING
    table *= per_row[:, None]
    table *= per_column
    table[table < _LEAST_STRENGTH] = 0
    lexicon = Lexicon(en, zh, table)
    ties = lexicon.ties(bitext, _REACH)
    for _ in range(_ROUNDS):
        votes = _votes(bitext, ties)
        row, column = rows.astype(np.int32)[ties.en], columns.astype(np.int32)[ties.zh]
        cells = row * shape[1] + column
        table.fill(0)
        np.add.at(table.ravel(), cells, votes)
        strength = (table.ravel()[cells] - votes) * per_row[row] * per_column[column]
        strength[bitext.en.words[ties.en] == bitext.zh.words[ties.zh]] = _SAME_WORD
        kept = strength > _LEAST_STRENGTH / 2
        ties, votes, cells = Ties(ties.en[kept], ties.zh[kept], strength[kept]), votes[kept], cells[kept]

    entries, support = _without_best_witness(cells, bitext.en.text[ties.en], votes)
    strength = support * per_row[entries // shape[1]] * per_column[entries % shape[1]]
    table.fill(0)
    table.ravel()[entries] = np.where(strength > _LEAST_STRENGTH, strength, 0)
    return lexicon


def _commonest(bitext: Bitext, side: Tokens, latin: bool) -> dict[str, int]:
    counts = np.bincount(side.words, minlength=len(bitext.vocabulary))
    ranked = (bitext.vocabulary[word] for word in np.argsort(-counts, kind="stable") if counts[word] > 1)
    words = [word for word in ranked if word.isascii() == latin][:_MOST_WORDS]
    return {word: number for number, word in enumerate(words, 1)}


def _meetings(bitext: Bitext, rows: Indexes, columns: Indexes, shape: tuple[int, int]) -> Values:
    """Return how often two words meet. A meeting among many words counts for little."""
    table = np.zeros(shape, np.float32)
    worth = (1 / np.clip(bitext.zh.text_sizes, 1, _REACH)).astype(np.float32)[bitext.en.text]
    for en, zh in bitext.neighbours(_REACH):
        np.add.at(table.ravel(), rows[en] * shape[1] + columns[zh], worth[en])
    return table


def _votes(bitext: Bitext, ties: Ties) -> Values:
    """Return each tie's votes. A tie counts as far as both its tokens choose it."""
    weights = (
        ties.strength / np.minimum(bitext.zh.text_sizes, _REACH).astype(np.float32)[bitext.zh.text][ties.zh]
    )
    both = shares(ties.en, weights, len(bitext.en)) * shares(ties.zh, weights, len(bitext.zh))
    return np.sqrt(both).astype(np.float32)


def _without_best_witness(cells: Indexes, texts: Indexes, votes: Values) -> tuple[Indexes, Values]:
    """Return each cell once, with its votes without those of the text that gave it most."""
    stride = texts.max(initial=0) + 1
    witnesses, witness = np.unique(cells.astype(np.int64) * stride + texts, return_inverse=True)
    given = totals(witness, votes, len(witnesses))
    entries, starts = np.unique(witnesses // stride, return_index=True)
    return entries, np.add.reduceat(given, starts) - np.maximum.reduceat(given, starts)


class Matching(NamedTuple):
    """Tied tokens, with the share of the English one's vote that the tie gets, and of the Chinese one's."""

    en: Indexes
    zh: Indexes
    en_vote: Values
    zh_vote: Values


def match(bitext: Bitext, lexicon: Lexicon) -> Matching:
    """Return which words go together.

    Words go where the rest of their clause goes, so a lost clause cannot borrow its neighbours' words.
    """
    en, zh = bitext.en, bitext.zh
    left, right, strength = lexicon.ties(bitext, _MATCH_REACH)
    _, meeting = np.unique(en.clause[left] * len(zh.clause_starts) + zh.clause[right], return_inverse=True)
    en_anywhere = strength / zh.text_sizes[zh.text[right]]
    zh_anywhere = strength / en.text_sizes[en.text[left]]
    en_vote, zh_vote = shares(left, en_anywhere, len(en)), shares(right, zh_anywhere, len(zh))
    en_within, zh_within = strength / _clause_sizes(zh, right), strength / _clause_sizes(en, left)
    for _ in range(_MATCH_ROUNDS):
        agreed = np.sqrt(en_vote * zh_vote)
        en_pull = _pull(en, left, meeting, agreed)
        zh_pull = _pull(zh, right, meeting, agreed)
        en_vote = shares(left, _STRAY * en_anywhere + en_pull * en_within, len(en))
        zh_vote = shares(right, _STRAY * zh_anywhere + zh_pull * zh_within, len(zh))
    return Matching(left, right, en_vote, zh_vote)


def _clause_sizes(side: Tokens, tokens: Indexes) -> Indexes:
    return np.diff(side.clause_starts)[side.clause[tokens]] + 2


def _pull(side: Tokens, tokens: Indexes, meeting: Indexes, agreed: Values) -> Values:
    """Return, for each tie, the share of its clause's matches that go to the same clause as it does."""
    clauses = side.clause[tokens]
    bond = np.bincount(meeting, agreed)[meeting]
    pull: Values = bond**2 / (totals(clauses, agreed * bond, len(side.clause_starts))[clauses] + 0.5)
    return pull
