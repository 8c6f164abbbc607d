"""Finds the terms that a project translates in more than one way, in either direction."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from glossary.folding import has_han, shared_start
from reviewer.align.other_wordings import OtherWordings
from reviewer.align.phrases import FEWEST_TEXTS, FIXED_SHARE, Corpus, Phrase, key_of
from reviewer.model import Language

_STEM = 4  # letters; "configure" and "configuration" are no two terms
_REPEATED_SHARE = 0.05


class MinedTerm(NamedTuple):
    """`wordings` are in `language` and all translate `term`. Each has the numbers of its texts.

    The first is the usual one, or the interface's. `likely` are the others that are worth a glossary's entry:
    they have good evidence, and the term is a noun with one sense.
    """

    term: str
    language: Language
    wordings: dict[str, list[int]]
    likely: frozenset[str]
    is_label: bool = False


def mine_terms(texts: Sequence[tuple[str, str]], labels: Mapping[str, str]) -> list[MinedTerm]:
    """Return the terms with several translations. `texts` are English and Chinese prose, each pair once.

    `labels` are an interface's strings with their translations, which the texts should follow.
    """
    if not texts:
        return []
    corpus = Corpus(texts)
    settled = {key_of(en): zh for en, zh in labels.items()}
    phrases = [Phrase(corpus, key, starts, settled.get(key, "")) for key, starts in corpus.phrases(settled)]
    terms = _whole([phrase for phrase in phrases if phrase.is_term])
    translations = {phrase.key[0]: _repeated(phrase) for phrase in phrases if len(phrase.key) == 1}
    return [*_chinese_synonyms(terms, translations), *_english_synonyms(terms)]


def _whole(terms: list[Phrase]) -> list[Phrase]:
    """Return the terms, except those that have a longer one's translation: "code" as 错误码."""
    uses = {(each.key[1:], each.usual): len(each.starts) for each in terms}
    uses |= {(each.key[:-1], each.usual): len(each.starts) for each in terms}
    return [each for each in terms if uses.get((each.key, each.usual), 0) < FIXED_SHARE * len(each.starts)]


def _repeated(phrase: Phrase) -> set[str]:
    least = max(2, _REPEATED_SHARE * len(phrase.starts))
    return {words for words, count in phrase.counts.items() if count >= least} | {phrase.usual}


def _chinese_synonyms(terms: Sequence[Phrase], translations: Mapping[str, set[str]]) -> Iterator[MinedTerm]:
    """Yield the English terms that have several Chinese translations.

    "Sleep mode" as 休眠模式 is just "sleep" as 休眠, so a text is reported for the shorter term alone.
    But a label comes before its words, since the interface says which translation is right.
    """
    reported: dict[str, set[int]] = defaultdict(set)
    for phrase in sorted(terms, key=lambda phrase: (not phrase.label, len(phrase.key), phrase.key)):
        finder = OtherWordings(phrase, translations)
        others = {
            words: texts
            for words, texts in finder.find().items()
            if any(all(text not in reported[word] for word in phrase.key) for text in texts)
        }
        if others:
            for word in phrase.key:
                reported[word].update(*others.values())
            ranked = sorted(others.items(), key=lambda each: (-len(each[1]), each[0]))
            wordings = {phrase.usual: phrase.following, **dict(ranked)}
            is_entry = phrase.label or (phrase.is_noun and not phrase.is_ambiguous)
            likely = frozenset(w for w, texts in ranked if is_entry and finder.is_likely(w, len(texts)))
            yield MinedTerm(phrase.headword, "zh", wordings, likely, bool(phrase.label))


def _english_synonyms(terms: Sequence[Phrase]) -> Iterator[MinedTerm]:
    """Yield the Chinese terms that have several English nouns, each of which means little else."""
    by_chinese = defaultdict(list)
    for phrase in terms:
        if phrase.is_noun and has_han(phrase.usual):
            by_chinese[phrase.usual].append(phrase)
    for chinese, found in by_chinese.items():
        usual, *others = sorted(found, key=lambda phrase: (-len(phrase.following), phrase.key))
        taken, wordings = set(usual.by_text), {usual.headword: usual.following}
        for other in others:
            texts = [text for text in other.following if text not in taken]
            if (
                other.share >= FIXED_SHARE
                and len(texts) >= FEWEST_TEXTS - 1
                and not _are_related(usual, other)
            ):
                wordings[other.headword] = texts
                taken.update(texts)
        if len(wordings) > 1:
            likely = [] if usual.is_ambiguous else list(wordings)[1:]
            yield MinedTerm(chinese, "en", wordings, frozenset(likely))


def _are_related(one: Phrase, other: Phrase) -> bool:
    first, second = one.key[-1].lower(), other.key[-1].lower()
    return shared_start(first, second) >= min(len(first), len(second), _STEM)
