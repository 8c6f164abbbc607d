"""Puts the right spelling in the place of a wrong one, so that the sentence still reads."""

import re

from glossary.folding import has_han, shared_start
from glossary.inflect import article, inflections
from glossary.match import Match
from glossary.terms import Language

Change = tuple[int, int, str]

# Markup may stand between an article and its noun: a *prediction*.
_ARTICLE = re.compile(r"(?<![\w'/-])(an?)\s+[\x00\"'(“‘]*$", re.IGNORECASE)
_SENTENCE_START = re.compile(r"(?:^|[.!?:]\s|\x00)[\s\x00]*$")
_REACH = 24
_DETERMINER = re.compile(r"\b(?:the|an?|its|our|your|their)\s+(?:\w+\s+(?:and|or)\s+)?\x00*$", re.IGNORECASE)
_AUXILIARY = re.compile(
    r"(?:\b(?:am|is|are|was|were|be|been|keeps?|kept|when|while)(?:n['’]t)?|['’](?:re|m))"
    r"\s+(?:(?:not|now|still|also|\w+ly)\s+)?\x00*$",
    re.IGNORECASE,
)
_NO_OBJECT = re.compile(
    r"[\s\x00]*+(?:$|[.,;:!?)/]|(?:is|was|has|can|will|and|or|of|in|on|at|for|with)\b)", re.IGNORECASE
)


def preferred(match: Match, language: Language) -> str:
    """Return what the glossary wants instead of the match; empty if it names nothing."""
    term = match.term
    if term.name and not has_han(match.text):
        return term.name
    return next(iter(term.approved(language)), "")


def recase(match: Match) -> list[Change]:
    """Return one change for each wrong letter, so that a line break inside the name stays."""
    found = [(at, letter) for at, letter in enumerate(match.text, match.start) if not letter.isspace()]
    wanted = "".join(match.pattern.written.split())
    return [(at, at + 1, right) for (at, letter), right in zip(found, wanted, strict=True) if letter != right]


def reword(text: str, match: Match, language: Language) -> list[Change]:
    """Return the changes to the preferred term, with capitals, number and article; none if unsure."""
    wording = _in_form(preferred(match, language), match)
    if not wording or (not wording.endswith("ing") and _may_be_a_verb(text, match)):
        return []
    if not match.term.name:
        wording = _with_capitals(wording, text, match)
    changes = [(*_with_spaces(text, match, wording), _with_wrapping(wording, match.text))]
    before = _ARTICLE.search(text, max(match.start - _REACH, 0), match.start)
    if before and not has_han(wording) and before[1].lower() != article(wording):
        ending = article(wording)[1:]
        shouted = wording.isupper() and match.text.isupper() and before[1].isupper()
        changes.insert(0, (*before.span(1), before[1][0] + (ending.upper() if shouted else ending)))
    return changes


def _may_be_a_verb(text: str, match: Match) -> bool:
    """Return whether a word in -ing may be a verb: "we are forecasting sales", not "the forecasting step"."""
    before = text[max(match.start - 2 * _REACH, 0) : match.start]
    if not match.text.lower().endswith("ing") or " " in match.pattern.spelling or _DETERMINER.search(before):
        return False
    return bool(_AUXILIARY.search(before)) or not _NO_OBJECT.match(text, match.end)


def _with_spaces(text: str, match: Match, wording: str) -> tuple[int, int]:
    """Return what to replace. The spaces around an English word go when Chinese takes its place."""
    start, end = match.start, match.end
    if has_han(wording) and not has_han(match.text):
        start -= start > 1 and text[start - 1] == " " and bool(has_han(text[start - 2]))
        end += text[end : end + 1] == " " and bool(has_han(text[end + 1 : end + 2]))
    return start, end


def _in_form(wording: str, match: Match) -> str | None:
    form = match.pattern.form
    if form == "base" or has_han(wording):
        return wording
    # Nothing says which terms are verbs, but one that ends like the avoided word inflects like it.
    alike = shared_start(wording[::-1], match.pattern.spelling[::-1]) >= 3
    return inflections(wording).get(form) if form == "plural" or alike else None


def _with_capitals(wording: str, text: str, match: Match) -> str:
    found, listed = match.text, match.pattern.written
    if found.isupper() and not listed.isupper():
        return wording.upper()
    if not found[0].isupper():
        return wording
    words = found.split()
    opens = _SENTENCE_START.search(text, max(match.start - _REACH, 0), match.start)
    if listed[0].isupper():
        return _capitalised(wording) if opens and not listed.isupper() else wording
    in_title = words[-1][0].isupper() if len(words) > 1 else not opens or text.istitle()
    first, *rest = wording.split(" ")
    return " ".join([_capitalised(first), *(map(_capitalised, rest) if in_title else rest)])


def _capitalised(wording: str) -> str:
    """Return the wording with a first capital, unless it has capitals of its own, as "iOS" has."""
    return wording[0].upper() + wording[1:] if wording.split()[0].islower() else wording


def _with_wrapping(wording: str, found: str) -> str:
    """Return the wording with the line break of the words that it replaces, if it has a place for one."""
    wrap = re.search(r"\s*\n\s*", found)
    if not wrap:
        return wording
    if " " in wording or not has_han(wording):
        return wording.replace(" ", wrap[0], 1)
    at = min(wrap.start(), len(wording) - 1)
    return wording[:at] + wrap[0] + wording[at:] if at else wording
