"""Names in plain prose that differ: identifiers, options, *arguments* and products. Part of drift/literal."""

import re
from collections.abc import Iterator

from reviewer.model import RunKind, Severity, Span
from reviewer.rules.drift.difference import Difference, look_alike, surplus
from reviewer.rules.facts import LATIN_NAME, Side, is_identifier
from reviewer.rules.facts.numbers import unit_named
from reviewer.rules.rule import Fact
from reviewer.text.script import find_han
from reviewer.text.words import squash

_IDENTIFIER_ROLE, _ARGUMENT_ROLE, _PRODUCT_ROLE = "identifier", "argument", "product"

_GLOSS = re.compile(r"[(（][^()（）]{1,80}[)）]")


def compare_names(en: Side, zh: Side, literals_en: list[Fact], literals_zh: list[Fact]) -> Difference | None:
    """Return the names that differ. The literals are on one side only, and a name may be in their place."""
    names_en, names_zh = list(_unmatched_names(en, zh)), list(_unmatched_names(zh, en))
    if names_en and _has_translated_emphasis(zh):
        names_en = [fact for fact in names_en if fact.role != _ARGUMENT_ROLE or "_" in fact.key]
    odd_en = literals_en + [fact for fact in names_en if fact.role != _PRODUCT_ROLE]
    odd_zh = literals_zh + [fact for fact in names_zh if fact.role != _PRODUCT_ROLE]
    if odd_en and odd_zh:
        replaced = odd_en[0].role == odd_zh[0].role or look_alike(odd_en[0], odd_zh[0])
        return Difference(odd_en, odd_zh, Severity.WARNING if replaced else Severity.HINT)
    if odd_en or odd_zh:
        ours, theirs = map(_arguments, (en, zh) if odd_en else (zh, en))
        spelt = [fact for fact in surplus(theirs, ours) if look_alike(fact, (odd_en + odd_zh)[0])][:1]
        return Difference(odd_en or spelt, odd_zh or spelt, Severity.WARNING if spelt else Severity.HINT)
    if not (names_en and names_zh):
        return None
    renumbered = {*map(_numbered_stem, names_en)} & {*map(_numbered_stem, names_zh)} - {""}
    return Difference(names_en, names_zh, Severity.WARNING if renumbered else Severity.HINT)


def _numbered_stem(name: Fact) -> str:
    """Return what "PIN4" shares with "PIN14", or nothing for a name without a number."""
    stem = "".join(char for char in name.key if not char.isdigit())
    return stem if stem != name.key else ""


def _unmatched_names(side: Side, opposite: Side) -> Iterator[Fact]:
    emphasised = _arguments(side)
    for fact in emphasised:
        if not opposite.mentions(fact.key):
            yield fact
    taken = {fact.key for fact in emphasised}
    for block in side.blocks:
        prose = block.prose
        if block.language == "zh":
            prose = _GLOSS.sub(_without_gloss, prose)
        for found in LATIN_NAME.finditer(prose):
            word = found[0]
            if word in taken:
                continue
            role = _role(word, block.language == "zh")
            if role and _stem(word) not in opposite.squashed:
                yield Fact(block, Span(*found.span()), word, role)


def _stem(word: str) -> str:
    """Return a name without its module and its plural. A file's name is more than its suffix."""
    last = word.rpartition(".")[2]
    return squash(last if len(last) > 3 else word).removesuffix("s")


def _without_gloss(found: re.Match[str]) -> str:
    return found[0] if "_" in found[0] else " " * len(found[0])


def _role(word: str, among_chinese: bool) -> str:
    if is_identifier(word):
        return _IDENTIFIER_ROLE
    if unit_named(word):
        return ""  # drift/number converts them
    # In English, a capital alone may only start a sentence.
    return _PRODUCT_ROLE if len(word) > 1 and not (word if among_chinese else word[1:]).islower() else ""


def _arguments(side: Side) -> list[Fact]:
    return [
        Fact(block, run.span, block.text_of(run), _ARGUMENT_ROLE)
        for block, run in side.runs(RunKind.PROSE)
        if run.role == "emphasis" and (text := block.text_of(run)).isascii() and text.isidentifier()
    ]


def _has_translated_emphasis(side: Side) -> bool:
    return any(
        run.role in ("emphasis", "strong") and find_han(block.text_of(run))
        for block, run in side.runs(RunKind.PROSE)
    )
