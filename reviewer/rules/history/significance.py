"""Whether an edit to one side of a link leaves the other side something to follow.

Any new wording in an original does. A translation is reworded all the time to say the same thing better, so
there an edit counts only if it plainly takes the text away from what the other side says.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import log
from typing import NamedTuple

from glossary import Glossary
from reviewer.model import Language
from reviewer.text.diff import differences
from reviewer.text.locales import strip_markers
from reviewer.text.script import count_han, find_han
from reviewer.text.words import (
    FILLER_WORDS,
    HAN_PER_WORD,
    same_wording,
    sentences,
    spell_out,
    wording_key,
    words,
)

_CODE = re.compile(r"(?<!`)``([^`]+)``|(?<![`:\w])`([^`<]+)`(?![`_])", re.ASCII)
_QUOTED = re.compile(r"""(?<![a-zA-Z])['"“‘]([^'"“”‘’]{1,80})['"”’]""")
_ADDRESS = re.compile(r"https?://[!-~]+")
_is_name = re.compile(r"[\d_]|(?<=.)[A-Z]").search
_is_fact = re.compile(r"[\d_]|[a-z][A-Z]").search
_OPPOSITE_WORDS = """
    启/禁 开/关 启/闭 开启/关闭 打开/关闭 启用/关闭 启动/停止 大/小 高/低 多/少 前/后 读/写 读取/写入
    入/出 同/异 加/解 增加/减少 成功/失败 允许/禁止 必须/可以 秒/分钟/小时/天/周/月/年
    enable/disable enabled/disabled before/after minimum/maximum must/may read/write input/output
    true/false increase/decrease more/less start/stop seconds/minutes/hours/days
"""

_CLAUSE = 6  # Chinese characters, or as much English
_SHORT_EDIT = 10
_USUAL_SPREAD = log(1.3)  # of a translation's length around its original's

NEGATIONS = frozenset(
    ["not", "no", "never", "none", "neither", "nor", "without", "non", *"不没无未非勿否"],
)
NUMERALS = "零一二两三四五六七八九十百千万亿半"
_OPPOSITES = [set(group.split("/")) for group in _OPPOSITE_WORDS.split()] + [set(NUMERALS) - {"二"}]
# Changing one of these is never a slip of the input method.
_CONTRASTS = frozenset(
    NUMERALS
    + "禁仅只必可大小高低多少前后上下左右开关读写入出增减加删真假内外同异快慢长短"
    + "新旧首末始终收发行列秒分时天周月年"
)
_ENDING = re.compile(r"(?<=\w\w\w)(?:ies|ied|ing|es|ed|[esy])$")
_NEGATED_BY_A = ("async", "asymmetr", "atypical")
_TWO_TYPOS_FROM = 7  # letters


class Rewording(NamedTuple):
    language: Language
    old: str
    new: str
    counterpart: str


def is_significant(edit: Rewording, in_original: bool) -> bool:
    if same_wording(edit.old, edit.new):
        return in_original and _marks_code(edit)
    if bool(find_han(edit.old)) != bool(find_han(edit.new)) == (edit.language == "zh"):
        return False  # it has been translated
    if in_original:
        return (_rewords(edit) and not _fills_a_gap(edit)) or _marks_code(edit)
    return _changes_a_fact(edit) or _changes_length(edit) or _reverses(edit)


def _replacements(edit: Rewording) -> Iterator[tuple[list[str], list[str], list[str]]]:
    """The words that went, those that came, and the two around them."""
    old, new = (words(spell_out(text.lower())) for text in (edit.old, edit.new))
    for first, last, start, end in differences(old, new):
        yield old[first:last], new[start:end], new[max(start - 1, 0) : start] + new[end : end + 1]


def _rewords(edit: Rewording) -> bool:
    replacements = list(_replacements(edit))
    if [len(r[0]) + len(r[1]) for r in replacements] == [1, 1] and _swaps_two_characters(edit):
        return False
    for removed, added, neighbours in replacements:
        if _mends_markup(edit, removed, added):
            continue
        names = _names(edit.new).issuperset(added) and _names(edit.old).issuperset(removed)
        verbatim = names or (added and added[0].isascii() and added[0] in edit.counterpart.lower())
        if verbatim and _followed(edit, removed, added):
            continue
        if names or not _is_typo(removed, added, neighbours):
            return True
    return False


def _mends_markup(edit: Rewording, removed: list[str], added: list[str]) -> bool:
    """Only a space or a link's language marker differs, or a broken role has its colons back."""
    if len(removed) + len(added) > _SHORT_EDIT:
        return "".join(removed) == "".join(added)
    if not added and all(f":{word}:`" in edit.new for word in removed):
        return True
    return "".join(map(strip_markers, removed)) == "".join(map(strip_markers, added))


@lru_cache(maxsize=8)
def _names(text: str) -> set[str]:
    return set(map(str.lower, filter(_is_name, filter(str.isascii, words(text)))))


@lru_cache(maxsize=8)
def _counts(text: str) -> Counter[str]:
    return Counter(words(text.lower()))


def _followed(edit: Rewording, removed: list[str], added: list[str]) -> bool:
    """Names, numbers and code stand in both languages, so the other side shows if it has them already."""
    ours, theirs = _counts(edit.new), _counts(edit.counterpart)
    return all(theirs[word] <= ours[word] for word in removed) and all(
        theirs[word] >= ours[word] for word in added
    )


def _swaps_two_characters(edit: Rewording) -> bool:
    old, new = wording_key(edit.old), wording_key(edit.new)
    differing = [at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b]
    return sorted(old) == sorted(new) and differing[-1] - differing[0] == 1


def _marks_code(edit: Rewording) -> bool:
    """A name has become code, and the other side still has it as it was."""
    if "`" not in edit.new:
        return False
    old, new, theirs = ({found[0] for found in _CODE.finditer(text)} for text in edit[1:])
    # Quotation marks that became backticks are punctuation.
    quoted = {wording_key(found) for found in _QUOTED.findall(edit.old)}
    return any(
        name in wording_key(edit.counterpart)
        for name in set(map(wording_key, new - old - theirs)) - quoted - {""}
    )


def _facts(text: str) -> set[str]:
    found = words(_ADDRESS.sub(" ", text))
    return {strip_markers(word).lower() for word in filter(_is_fact, filter(str.isascii, found))}


def _changes_a_fact(edit: Rewording) -> bool:
    """A name or number that both sides had has given way to one that the other side lacks."""
    old, new = _facts(edit.old), _facts(edit.new)
    if old <= new or new <= old:
        return False
    theirs = _facts(edit.counterpart)
    # "64KB" and "64 KB" are different words with one skeleton.
    came = {
        fact for fact in new - old - theirs if fact.isdigit() or fact not in wording_key(edit.counterpart)
    }
    went = {fact for fact in (old & theirs) - new if fact.isdigit() or fact not in wording_key(edit.new)}
    return bool(came and went)


def _length(text: str) -> float:
    han = count_han(text)
    return max(han + HAN_PER_WORD * (len(words(text)) - han), 1)


def _misfits(edit: Rewording) -> list[float]:
    """How far the old and the new text are from the other side's length."""
    return [abs(log(_length(text) / _length(edit.counterpart))) for text in (edit.old, edit.new)]


def _fills_a_gap(edit: Rewording) -> bool:
    old, new, theirs = (len(sentences(text)) for text in edit[1:])
    if not old != new == theirs:
        return False
    old_length, new_length = _misfits(edit)
    return old_length > _USUAL_SPREAD and old_length > 2 * new_length


def _changes_length(edit: Rewording) -> bool:
    """A sentence or a clause came or went in one piece, and the two sides are less alike for it."""
    if abs(_length(edit.new) - _length(edit.old)) < _CLAUSE:
        return False
    old, new, theirs = (len(sentences(text)) for text in edit[1:])
    if abs(new - theirs) < abs(old - theirs):
        return False
    old_length, new_length = _misfits(edit)
    if abs(new - theirs) > abs(old - theirs):
        departs = new_length > old_length or old_length < _USUAL_SPREAD
    else:
        departs = new_length > max(old_length, _USUAL_SPREAD)
    return departs and any(
        abs(_length(" ".join(added)) - _length(" ".join(removed))) >= _CLAUSE - 1
        for removed, added, _ in _replacements(edit)
    )


def _reverses(edit: Rewording) -> bool:
    """The whole edit is a negation that the other side does not share, or a word turned into its opposite."""
    if abs(len(wording_key(edit.old)) - len(wording_key(edit.new))) > _SHORT_EDIT:
        return False
    replacements = list(_replacements(edit))
    if len(replacements) != 1:
        return False
    removed, added, _ = replacements[0]
    if removed and added and any({"".join(removed), "".join(added)} <= group for group in _OPPOSITES):
        return True
    if len(removed) + len(added) > 3 or NEGATIONS.isdisjoint(removed + added):
        return False
    old, new, theirs = (sum(word in NEGATIONS for word in words(spell_out(t.lower()))) for t in edit[1:])
    return old == theirs != new


def _is_typo(removed: list[str], added: list[str], neighbours: list[str]) -> bool:
    """Whether `added` in the place of `removed`, between `neighbours`, says the same."""
    old, new = ([word for word in side if word not in FILLER_WORDS] for side in (removed, added))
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
    if _ENDING.sub("", old) == _ENDING.sub("", new):
        return True
    # "increase" and "decrease" are two slips apart as well, but not after the same start.
    long = min(len(old), len(new)) >= _TWO_TYPOS_FROM and old[:3] == new[:3]
    return _within(old, new, 2 if long else 1)


def _within(old: str, new: str, typos: int) -> bool:
    """A slip is a letter that is added, dropped, changed or swapped with the next."""
    same = next(
        (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new))
    )
    old, new = old[same:], new[same:]
    if old == new or not typos:
        return old == new
    rests = [(old[1:], new), (old, new[1:]), (old[1:], new[1:]), (old[1:2] + old[:1] + old[2:], new)]
    return any(_within(*rest, typos - 1) for rest in rests)


def only_mends_terms(edit: Rewording, glossary: Glossary | None) -> bool:
    if glossary is None or not any(match.avoided for match in glossary.faults(edit.old, edit.language)):
        return False
    old, new = (_by_term(text, edit.language, glossary) for text in (edit.old, edit.new))
    return not is_significant(edit._replace(old=old, new=new), in_original=True)


def _by_term(text: str, language: Language, glossary: Glossary) -> str:
    """Each term is written one way, however it was spelt."""
    parts, at = [], 0
    for match in glossary.find(text, language):
        parts += [text[at : match.start], match.term.key]
        at = match.end
    return " ".join([*parts, text[at:]])
