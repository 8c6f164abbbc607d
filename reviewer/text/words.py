"""Words, sentences and lengths of English and Chinese prose.

Where two measures of one thing stand side by side, each has figures that were fitted to it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from math import ceil
from operator import add
from unicodedata import normalize

from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import count_han

COMMENT = re.compile(r"(?s:<!--.{0,2000}?-->)")
_MARKUP = re.compile(
    rf":(?:[a-z]+:){{1,3}}(?=`)|</?(?:br|[biup]|em|strong|code|t[dhr]|li)\s*/?>|&nbsp;|{COMMENT.pattern}"
)
# A minus, a comparison and a decimal point look like punctuation but change what a number says.
_SIGN = r"-(?=\d)(?<![a-zA-Z0-9-]-)|[<>≤≥]=?(?=\s*\d)|(?:<=?|>=)(?=\s)"
_POINT = r"\.(?=\d)(?<=\d\.)"
_WORD = lazy_pattern(rf"[0-9A-Za-z]++(?:(?:_++|{_POINT})[0-9A-Za-z]++)*+|[^\W_]|{_SIGN}")
_RUN = lazy_pattern(rf"[^\W_]+|{_POINT}|{_SIGN}")
_may_have_sign = re.compile(r"[-.<>=]\s*+\d|[<=]\s").search
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
_SEPARATORS = bytes(code if chr(code).isalnum() or chr(code) == "_" else 32 for code in range(256))
_find_wide = re.compile("[０-９Ａ-Ｚａ-ｚ．－＜＞]").search
_SENTENCE_END = re.compile(r"[。！？]|[.!?](?=\s+[^a-z\s]|\s*$)(?<!\be\.g\.)(?<!\bi\.e\.)")
_INFLECTION = re.compile(r"(?<=..)(?:ie[sd]|ings?|(?<!e)ed|es|(?<![su])s|e|(?<![aeou])y)$")
_DOUBLED = re.compile(r"(?<=([bgmnprt]))\1$")
_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
# Chinese has no word for these, or so many that they prove nothing.
UNTRANSLATED_WORDS = frozenset(["the", "a", "an", "of", "to", "is", "are", "be", "s", "that", "it", "的"])
STEM_SUFFIX = re.compile(rb"(?<=...)(?:ies|ied|ing|ions?|ed|es|ly|[esy])$")
BEFORE_A_NOUN = frozenset(
    """
    the a an of each any its their your this these for in with per no
    """.split()  # noqa: SIM905
)
STOP_WORDS = BEFORE_A_NOUN | frozenset(
    """
    about above after all also and are as at be been before being below between both but by can could do
    does during either first following from has have here how however if into is it last may more most
    must need new next not on one only or other our out over same second should so some such than that
    then there they those through to two under up use used uses using was we were what when where
    whether which while will would you
    """.split()  # noqa: SIM905
)
SENTENCE_WORD = re.compile(
    r"the|is|are|was|were|be|been|has|have|can|cannot|will|would|should|must|may|not|you|we|it|this|that"
    r"|these|which|when|if|does|do|please"
)
LATIN_WORD = re.compile("[A-Za-z]{2,}")
LINKING_WORD = re.compile(r"an?|of|to|in|for|with|and|or|on|by|from|as|at")
COMMONEST_ENGLISH = re.compile(r"(?i)\b(?:the|of|and|to|is|in|for|with|you|this|that|are)\b")
FILLER_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a an the is are be been being am will do does has have that which this these it its s please of "
        "的 地 得 了 着 之 请",
    )
)
# How long a translation is. A Chinese character says about as much as this many English letters:
LETTERS_PER_HAN = 3.0  # with names, code and spaces counted; what the aligner was tuned to
PROSE_LETTERS_PER_HAN = 3.8  # in prose alone; what the meaning weights were fitted to
# And an English word takes this many Chinese characters:
HAN_PER_WORD = 1.6
MOST_HAN_PER_WORD = 1.8  # in a translation that adds nothing
HAN_PER_WORD_RANGE = (1.2, 3.0)  # in any translation

_SHORT_FORMS = {
    "’": "'",
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "n't": " not",
    "'re": " are",
    "'ll": " will",
    "'ve": " have",
}

_NOT_ALPHANUMERIC = re.compile(r"[^a-z0-9]+")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("“”‘’–−", "\"\"''--")


_IS_FULL_WIDTH = re.compile("[\uff01-\uff5e“”‘’–−]+")  # `translate` is slow on each of the other characters


def _plain(text: str) -> str:
    if "`" in text or "<" in text or "&" in text:
        text = _MARKUP.sub(" ", text)
    return normalize("NFKC", text) if _find_wide(text) else text


@lru_cache(maxsize=1024)
def words(text: str) -> list[str]:
    """Return a text's words. Each Chinese character is a word."""
    return _WORD.findall(_plain(text))


@lru_cache(maxsize=1024)
def wording_key(text: str) -> str:
    text = _plain(text).lower()
    if text.isascii() and not _may_have_sign(text):  # the usual case, and much faster
        return text.encode().translate(None, _PUNCTUATION).decode()
    return "".join(_RUN.findall(text))


def ends_a_sentence(text: str) -> bool:
    """Return whether a text ends with a sentence's last mark, and not with "..."."""
    return len(text) > 1 and text[-1] in ".!?。！？" and text[-2] != "."


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if _WORD.search(sentence)]


def same_wording(old: str, new: str) -> bool:
    """Return whether two texts have the same words. Sentences may have changed places."""
    if old == new or wording_key(old) == wording_key(new):
        return True
    if len(wording_key(old)) != len(wording_key(new)):
        return False
    return sorted(map(wording_key, sentences(old))) == sorted(map(wording_key, sentences(new)))


@lru_cache(maxsize=4096)
def word_pairs(text: str) -> frozenset[str]:
    """Return what `likeness` compares: a text's Latin words, and each two words that follow each other."""
    text = _plain(text).lower()
    if not text.isascii():
        lower = _WORD.findall(text)
        return frozenset([*filter(str.isascii, lower), *map(add, lower, lower[1:])])
    if _may_have_sign(text):
        lower = _WORD.findall(text)
    else:  # the usual case, and much faster
        lower = text.encode().translate(_SEPARATORS).decode().split()
        lower = [word for each in lower if (word := each.strip("_"))] if "_" in text else lower
    return frozenset([*lower, *map(add, lower, lower[1:])])


def likeness(one: str, other: str) -> float:
    """Return how alike two texts are, from 0 to 1. A text may double and stay like itself."""
    return overlap(word_pairs(one), word_pairs(other))


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    """Return the `likeness` of two texts from their `word_pairs`."""
    if not (shared := len(first & second)):
        return 0
    one, other = len(first), len(second)
    return shared / (max(one, other / 2) if one < other else max(other, one / 2))


def find_alike(texts: Sequence[str], candidates: Sequence[str], least: float) -> Iterator[list[int]]:
    """Yield, for each text, the indexes of the candidates whose `likeness` to it is at least `least`."""
    theirs, ours = list(map(word_pairs, candidates)), list(map(word_pairs, texts))
    shared = frozenset().union(*theirs) & frozenset().union(*ours)
    holders = defaultdict(list)
    for index, pairs in enumerate(theirs):
        for pair in pairs & shared:
            holders[pair].append(index)
    for own in ours:
        # A text stays like itself only up to twice its length, so fewer pairs in common cannot do.
        fewest = max(ceil(least * len(own) / 2 - 1e-9), 1)
        if len(found := own & shared) < fewest:
            yield []
            continue
        counts = Counter(chain.from_iterable(map(holders.__getitem__, found)))
        enough = [index for index, count in counts.items() if count >= fewest]
        yield sorted(index for index in enough if overlap(own, theirs[index]) >= least)


@lru_cache(50_000)
def base_form(word: str) -> str:
    """Return what the inflections of a word share.

    Unlike a stem, it keeps "compiler" apart from "compile".
    """
    word = word.lower()
    root = _INFLECTION.sub("", word)
    if word[len(root) :] not in ("", "s") and _SHORT_SYLLABLE.fullmatch(root):
        return f"{root}e"  # "noted" is no form of "not"
    return _DOUBLED.sub("", root)


def spell_out(text: str) -> str:
    for short, full in _SHORT_FORMS.items():
        text = text.replace(short, full)
    return text


def half_width(text: str) -> str:
    """Return a text of the same length, with ASCII for full-width letters, digits and punctuation."""
    return text if text.isascii() else _IS_FULL_WIDTH.sub(lambda found: found[0].translate(_FULL_WIDTH), text)


def squash(text: str) -> str:
    """Return only the letters and digits, so that "Wi-Fi" is found in "wifi"."""
    return _NOT_ALPHANUMERIC.sub("", text.lower())


def compact(text: str) -> str:
    """Return a text without the spacing, escapes and style of quotes that translators change freely."""
    return "".join(half_width(text).split()).replace("\\", "").replace('"', "'").replace("…", "...")


def length_in_han(text: str) -> float:
    """Return how much a text in either language says, in Chinese characters."""
    han = count_han(text)
    return han + HAN_PER_WORD * (len(words(text)) - han)
