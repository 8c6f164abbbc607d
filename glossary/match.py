"""Finds a glossary's terms in prose."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from daachorse import CharwiseDoubleArrayAhoCorasick, DoubleArrayAhoCorasick
from msgspec import Struct

from glossary.code_in_prose import is_code
from glossary.folding import HAN, Offsets, fold, has_han
from glossary.inflect import Form, inflections, stem
from glossary.scripts import simplified
from glossary.terms import LANGUAGES, Language, Term

Role = Literal["name", "approved", "avoided", "allowed"]

_NOT_PLURALS = frozenset({"https", "ftps", "wss", "mqtts", "coaps", "ldaps", "smtps", "imaps", "its"})
_ABBREVIATION_LENGTH = 4

# The last two are the bytes of a no-break space; dropping them elsewhere changes text and terms alike.
_DROPPED = b" \t\n-\xc2\xa0"
_KEY_BYTES = 9
# What folding leaves as it is, apart from ASCII capitals.
_STABLE = re.compile(f"[ -&(-~{HAN}]+")

_CONTEXT = 6
_UNAMBIGUOUS_LENGTH = 4

_WORDS = re.compile(r"[^ -]+")
_FILLERS = frozenset({"a", "an", "and", "of", "the"})


class Pattern(Struct, frozen=True, gc=False):
    """A text to look for. `spelling` is the glossary's own, and `written` is the same in `form`."""

    term: Term
    role: Role
    language: Language | None  # None for what holds in both
    spelling: str
    written: str
    form: Form = "base"
    exact: bool = False  # capitals count


def index(terms: Iterable[Term]) -> dict[str, list[Pattern]]:
    """Return patterns by their folded text. A listed spelling hides one that is only derived."""
    listed: dict[str, list[Pattern]] = {}
    derived: dict[str, list[Pattern]] = {}
    for term in terms:
        for pattern in _listed(term):
            listed.setdefault(fold(pattern.written), []).append(pattern)
            for variant in _variants(pattern):
                derived.setdefault(fold(variant.written), []).append(variant)
    for text, variants in derived.items():
        patterns = listed.setdefault(text, variants)
        if patterns is not variants:
            only_allowed = all(pattern.role == "allowed" for pattern in patterns)
            patterns += [variant for variant in variants if only_allowed or variant.role == "allowed"]
    return listed


def _listed(term: Term) -> Iterator[Pattern]:
    approved = {spelling.lower() for spelling in term.spellings}
    if term.name:
        yield Pattern(term, "name", None, term.name, term.name)
    for language in LANGUAGES:
        for text in term.en if language == "en" else term.zh:
            yield Pattern(term, "approved", language, text, text, exact=_is_abbreviation(text))
        for text in term.avoided(language):
            if text.lower() != term.name.lower():
                exact = term.match_case or _is_abbreviation(text) or text.lower() in approved
                # A wrong spelling of a name is as wrong in the other language.
                yield Pattern(term, "avoided", None if term.name else language, text, text, exact=exact)
    # Allowing another casing of a reported spelling allows just that casing.
    reported = {
        text.lower() for text in (term.name, *term.avoid_en) if text == term.name or text not in term.allow
    }
    for text in term.allow:
        yield Pattern(term, "allowed", None, text, text, exact=text.lower() in reported)


def _is_abbreviation(text: str) -> bool:
    """Return whether a text is a short word in capitals, which is another word in lower case: IT, US."""
    return len(text) <= _ABBREVIATION_LENGTH and text.isupper() and text.isascii()


def _variants(pattern: Pattern) -> Iterator[Pattern]:
    term, role, language, spelling = pattern.term, pattern.role, pattern.language, pattern.spelling
    if not spelling.isascii():
        return
    if role == "name":
        if spelling[-1].isupper() and f"{spelling.lower()}s" not in _NOT_PLURALS:
            yield Pattern(term, role, language, spelling, f"{spelling}s", "plural")
        return
    forms: dict[Form, str] = {"base": spelling, **inflections(spelling, verb=" " not in spelling)}
    for form, text in forms.items():
        for written in dict.fromkeys((text, text.replace("-", " "), text.replace(" ", "-"))):
            if written != spelling:
                yield Pattern(term, role, language, spelling, written, form, pattern.exact)


def _squeezed(text: str) -> bytes:
    return text.encode(errors="replace").lower().translate(None, _DROPPED)


def _key(pattern: str) -> bytes:
    """Return a short part of a pattern to search for, which keeps the automaton small."""
    stable = pattern if _STABLE.fullmatch(pattern) else max(_STABLE.findall(pattern), key=len, default="")
    return _squeezed(stable)[:_KEY_BYTES]


class Prefilter:
    def __init__(self, folded_patterns: Iterable[str]) -> None:
        keys = set(map(_key, folded_patterns))
        self._passes_all = b"" in keys
        self._search = DoubleArrayAhoCorasick(sorted(keys - {b""})).find

    def passes(self, text: str) -> bool:
        """Return False only if none of the patterns is in the text."""
        return self._passes_all or bool(self._search(_squeezed(text)))


def splits_a_word(text: str, start: int, end: int) -> bool:
    """Return whether the first or last character of `text[start:end]` belongs to a word beside it.

    A term that is whole inside a longer word, as 推理 is in 推理机, splits nothing.
    """
    if end - start >= _UNAMBIGUOUS_LENGTH:
        return False
    if not has_han(text[max(start - 1, 0) : start] + text[end : end + 1]):
        return False
    import rjieba  # a fifth of a second, so not before it is needed

    opens = max(start - _CONTEXT, 0)
    for word in rjieba.cut(simplified(text[opens : end + _CONTEXT]), False):
        closes = opens + len(word)
        shared = min(closes, end) - max(opens, start)
        if shared == 1 and (opens < start or closes > end) and has_han(word):
            return True
        opens = closes
    return False


class Match(Struct, frozen=True, gc=False):
    """`text` stands at `start:end`. Where terms share a spelling, each has a match at the same place."""

    start: int
    end: int
    text: str
    pattern: Pattern

    @property
    def term(self) -> Term:
        return self.pattern.term

    @property
    def avoided(self) -> bool:
        return self.pattern.role == "avoided"

    @property
    def miscased(self) -> bool:
        return self.pattern.role == "name" and _letters(self.text) != _letters(self.pattern.written)


def _letters(text: str) -> str:
    return "".join(text.replace("\u2019", "'").split())


def _is_letter(character: str) -> bool:
    """Return whether a character is a letter or digit of a script that parts its words with spaces."""
    return character.isalnum() and character < "\u2e80"


class Matcher:
    def __init__(self, patterns: dict[str, list[Pattern]]) -> None:
        self._patterns = list(patterns.values())
        self._search = CharwiseDoubleArrayAhoCorasick(list(patterns)).find_overlapping

    def candidates(self, text: str, language: Language | None) -> list[Match]:
        """Return whole words that are spelt like a pattern, whatever stands around them."""
        folded = fold(text)
        hits = self._search(folded)
        return list(self._whole_words(text, folded, hits, language)) if hits else []

    def _whole_words(
        self, text: str, folded: str, hits: list[tuple[int, int, int]], language: Language | None
    ) -> Iterator[Match]:
        offsets = None
        for start, end, number in hits:
            if start and _is_letter(folded[start - 1]) and _is_letter(folded[start]):
                continue
            if end < len(folded) and _is_letter(folded[end]) and _is_letter(folded[end - 1]):
                continue
            if len(folded) != len(text):
                offsets = offsets or Offsets(text)
                start, end = offsets.span(start, end)
            found = text[start:end]
            for pattern in self._patterns[number]:
                applies = language is None or pattern.language in (None, language)
                if applies and (not pattern.exact or _letters(found) == _letters(pattern.written)):
                    yield Match(start, end, found, pattern)


def settle(text: str, candidates: list[Match]) -> list[Match]:
    """Return the candidates that are uses of their terms, in order. Of overlapping ones, the longest."""
    allowed = {
        (match.term, position)
        for match in candidates
        if match.pattern.role == "allowed"
        for position in range(match.start, match.end)
    }
    taken = bytearray(len(text))
    winners: dict[tuple[int, int], dict[Term, Match]] = {}
    for match in sorted(candidates, key=_precedence):
        span = start, end = match.start, match.end
        if match.pattern.role == "allowed" or (span not in winners and any(taken[start:end])):
            continue
        if span in winners or _is_word(text, match):
            taken[start:end] = b"\1" * (end - start)
            uses = winners.setdefault(span, {})
            if not (allowed and {(match.term, start), (match.term, end - 1)} <= allowed):
                uses.setdefault(match.term, match)
    return sorted((match for uses in winners.values() for match in uses.values()), key=attrgetter("start"))


def _precedence(match: Match) -> tuple[int, bool]:
    return match.start - match.end, not (match.avoided or match.miscased)


def _is_word(text: str, match: Match) -> bool:
    if is_code(text, match.start, match.end, name=bool(match.term.name)):
        return False
    return not (has_han(match.text) and splits_a_word(text, match.start, match.end))


def mentions(folded: str, term: Term) -> bool:
    """Return whether a folded text holds the term in either language, in any form, in prose or in code.

    An avoided spelling counts too, since it is a finding of its own.
    """
    return any(all(_holds(folded, part) for part in parts) for parts in _traces(term))


def _holds(folded: str, part: str) -> bool:
    """Return whether the text holds a word. A short one must start a word there: no "add" in "Paddle"."""
    if part not in folded:
        return False
    return len(part) > 4 or not part.isascii() or bool(re.search(f"(?<![a-z]){re.escape(part)}", folded))


@lru_cache(maxsize=4096)
def _traces(term: Term) -> list[tuple[str, ...]]:
    traces: list[tuple[str, ...]] = []
    for spelling in map(fold, term.spellings + term.avoid_en + term.avoid_zh):
        if spelling.isascii():
            words = [word for word in _WORDS.findall(spelling) if word not in _FILLERS] or [spelling]
            traces += [tuple(map(stem, words)), (inflections(spelling, verb=False).get("plural", spelling),)]
        else:
            # Lists give adjectives with the particle that a sentence often drops.
            traces.append((spelling.removesuffix("的") if len(spelling) > 2 else spelling,))
    return traces
