"""Makes terms of the loose spellings that other tools' formats hold."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from glossary.folding import has_han
from glossary.terms import Language, Term

_KEEP_ENGLISH = re.compile(
    r"[(（\[【]?(?:(?:建议|一般|通常|暂)?(?:(?:不|无需|无须|不用|不必|不要|不需要?|不作|不做|勿)翻?译"
    r"|(?:保留|保持|使用|沿用|用|同)(?:英文|原文|英语|原样|原词)+(?:不变|不翻?译)?)|保持不变"
    r"|do(?: not|n['’]t) translate|not translated|untranslated|no translation|dnt"
    r"|keep(?: in| the)? (?:english|as[ -]is))[)）\]】。.]?",
    re.IGNORECASE,
)


def language_of(text: str) -> Language:
    return "zh" if has_han(text) else "en"


def by_language(texts: Iterable[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the English ones and the Chinese ones."""
    distinct = dict.fromkeys(texts)
    return (
        tuple(text for text in distinct if not has_han(text)),
        tuple(text for text in distinct if has_han(text)),
    )


def named(term: Term) -> Term:
    """Return the term as a name, if it has the same capitalised spelling in both languages."""
    first = "".join(term.en[:1])
    if term.name or term.zh[:1] != (first,) or first == first.lower() or has_han(first):
        return term
    return replace(term, name=first, en=term.en[1:], zh=term.zh[1:])


def with_names(terms: list[Term]) -> list[Term]:
    """Return the terms with names marked. Where ordinary terms are capitalised too, that is not enough."""
    listed = [_with_english_kept(term) for term in terms]
    capitalises = any(has_han(term.zh[0]) and term.en[0].istitle() for term in listed if term.en and term.zh)
    read = [term if capitalises and term.label.istitle() else named(term) for term in listed]
    # A name that is to be kept stays among the translations, so that a page which translates it is reported.
    return [
        term if kept is given else replace(term, zh=kept.zh)
        for given, kept, term in zip(terms, listed, read, strict=True)
    ]


def _with_english_kept(term: Term) -> Term:
    """Return the term with the English word in the place of a remark such as 不翻译."""
    if not term.en or "translat" in term.en[0].lower() or not any(map(_KEEP_ENGLISH.fullmatch, term.zh)):
        return term
    zh = (term.en[0] if _KEEP_ENGLISH.fullmatch(text) else text for text in term.zh)
    return replace(term, zh=tuple(dict.fromkeys(zh)), pair=("en",) if "en" in term.pair else ())
