"""Whether an edit to an original is new wording, and not just a fixed typo, link or term."""

from collections import Counter
from collections.abc import Iterator
from math import log
from typing import NamedTuple

from glossary import Glossary
from glossary.folding import shared_start
from reviewer.model import Language
from reviewer.text.diff import differences
from reviewer.text.locales import strip_markers
from reviewer.text.opposites import NEGATIONS
from reviewer.text.script import find_han, simplified
from reviewer.text.words import (
    FILLER_WORDS,
    base_form,
    length_in_han,
    same_wording,
    sentences,
    spell_out,
    wording_key,
    words,
)

_SHORT_EDIT = 10
_USUAL_SPREAD = log(1.3)  # of a translation's length around its original's

_NUMERALS = "零一二两三四五六七八九十百千万亿半"
# Changing one of these is never a typo of the input method.
_CONTRASTS = frozenset(
    _NUMERALS
    + "禁仅只必可大小高低多少前后上下左右开关读写入出增减加删真假内外同异快慢长短"
    + "新旧首末始终收发行列秒分时天周月年"
)
_NEGATED_BY_A = ("async", "asymmetr", "atypical")
_TWO_TYPOS_FROM = 7  # letters


class Rewording(NamedTuple):
    language: Language
    old: str
    new: str
    counterpart: str


def rewords(edit: Rewording) -> bool:
    """Return whether the edit gives a translator something to look at."""
    if same_wording(edit.old, edit.new) or bool(find_han(edit.old)) != bool(find_han(edit.new)):
        return False  # text that was in the wrong language has only been translated
    return _changes_words(edit) and not _catches_up(edit)


def _replacements(edit: Rewording) -> Iterator[tuple[list[str], list[str], list[str]]]:
    """Yield the words that went, those that came, and the two around them."""
    old, new = (words(spell_out(text.lower())) for text in (edit.old, edit.new))
    for first, last, start, end in differences(old, new):
        yield old[first:last], new[start:end], new[max(start - 1, 0) : start] + new[end : end + 1]


def _changes_words(edit: Rewording) -> bool:
    replacements = list(_replacements(edit))
    if [len(r[0]) + len(r[1]) for r in replacements] == [1, 1] and _swaps_two_characters(edit):
        return False
    old_names, new_names = _names(edit.old), _names(edit.new)
    ours, theirs = (Counter(words(text.lower())) for text in (edit.new, edit.counterpart))
    for removed, added, neighbours in replacements:
        if _fixes_markup(removed, added):
            continue
        names = new_names.issuperset(added) and old_names.issuperset(removed)
        # Names, numbers and code stand in both languages, so the other side shows if it has them already.
        verbatim = names or (added and added[0].isascii() and added[0] in edit.counterpart.lower())
        if (
            verbatim
            and all(theirs[w] <= ours[w] for w in removed)
            and all(theirs[w] >= ours[w] for w in added)
        ):
            continue
        if names or not _is_typo(removed, added, neighbours):
            return True
    return False


def _fixes_markup(removed: list[str], added: list[str]) -> bool:
    """Return whether only a space or a link's language marker differs."""
    if len(removed) + len(added) > _SHORT_EDIT:
        return "".join(removed) == "".join(added)
    return "".join(map(strip_markers, removed)) == "".join(map(strip_markers, added))


def _names(text: str) -> set[str]:
    latin = filter(str.isascii, words(text))
    return {word.lower() for word in latin if _is_name(word)}


def _is_name(word: str) -> bool:
    """Return whether a word has a digit, an underscore, or a capital after its first letter."""
    return "_" in word or any(map(str.isdigit, word)) or any(map(str.isupper, word[1:]))


def _swaps_two_characters(edit: Rewording) -> bool:
    old, new = wording_key(edit.old), wording_key(edit.new)
    differing = [at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b]
    return sorted(old) == sorted(new) and differing[-1] - differing[0] == 1


def _catches_up(edit: Rewording) -> bool:
    """Return whether the text now has the other side's sentences, and is far closer to its length."""
    old, new, theirs = (len(sentences(text)) for text in edit[1:])
    if not old != new == theirs:
        return False
    old_length, new_length, their_length = (max(length_in_han(text), 1) for text in edit[1:])
    was_off, is_off = abs(log(old_length / their_length)), abs(log(new_length / their_length))
    return was_off > _USUAL_SPREAD and was_off > 2 * is_off


def _is_typo(removed: list[str], added: list[str], neighbours: list[str]) -> bool:
    """Return whether `added` in the place of `removed`, between `neighbours`, says the same."""
    old, new = (
        [word for word in map(simplified, side) if word not in FILLER_WORDS] for side in (removed, added)
    )
    if NEGATIONS.intersection(old) != NEGATIONS.intersection(new):
        return False
    if find_han("".join(old + new)):
        one_character = len(old) <= 1 and len(new) <= 1 and all(map(find_han, old + new))
        return one_character and _CONTRASTS.isdisjoint(old + new)
    if len(old) + len(new) == 1 and (old + new)[0] in neighbours:  # a doubled word
        return True
    return any(
        len(before) == len(after) and all(map(_same_word, before, after))
        for before, after in ((old, new), (removed, added))
    )


def _same_word(old: str, new: str) -> bool:
    if old == new:
        return True
    if not (old + new).isalpha() or old.startswith(_NEGATED_BY_A) != new.startswith(_NEGATED_BY_A):
        return False
    if base_form(old) == base_form(new):
        return True
    # "increase" and "decrease" are two typos apart as well, but not after the same start.
    long = min(len(old), len(new)) >= _TWO_TYPOS_FROM and old[:3] == new[:3]
    return _within(old, new, 2 if long else 1)


def _within(old: str, new: str, typos: int) -> bool:
    """Return whether two words differ by at most so many typos.

    A typo is a letter that is added, dropped, changed or swapped with the next.
    """
    same = shared_start(old, new)
    old, new = old[same:], new[same:]
    if old == new or not typos:
        return old == new
    rests = [(old[1:], new), (old, new[1:]), (old[1:], new[1:]), (old[1:2] + old[:1] + old[2:], new)]
    return any(_within(*rest, typos - 1) for rest in rests)


def only_fixes_terms(edit: Rewording, glossary: Glossary | None) -> bool:
    """Return whether the edit only puts the glossary's terms in the place of words that it forbids."""
    if glossary is None or not any(match.avoided for match in glossary.faults(edit.old, edit.language)):
        return False
    old, new = (_by_term(text, edit.language, glossary) for text in (edit.old, edit.new))
    return not rewords(edit._replace(old=old, new=new))


def _by_term(text: str, language: Language, glossary: Glossary) -> str:
    """Return the text with each term written one way, however it was spelt."""
    parts, at = [], 0
    for match in glossary.find(text, language):
        parts += [text[at : match.start], match.term.key]
        at = match.end
    return " ".join([*parts, text[at:]])
