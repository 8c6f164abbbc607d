"""Tells code that was lost or mistyped from code that a translation says in another way."""

import re
from itertools import product

from reviewer.model import Block, Link, Pair, Run, RunKind, Severity
from reviewer.rules.drift.difference import is_said_nearby
from reviewer.rules.facts import MOST_COMPARED, Side, words_of
from reviewer.rules.rule import Fact
from reviewer.text.diff import is_alike
from reviewer.text.locales import strip_markers
from reviewer.text.script import find_han
from reviewer.text.words import compact, length_in_han, squash

# A word, a phrase or a mark may have been translated and lost its markup, or been marked up for emphasis.
_NOT_CODE = re.compile(
    r"[A-Z]+|[A-Za-z][a-z]*(?:[\s-][A-Za-z][a-z]*)*|\W*\d?|(?s:.*)(?:\s[A-Za-z]+){3}(?s:.*)"
)
_WORDS = re.compile(r"(?:\d+ )?[A-Za-z][a-z]+|[A-Za-z]+(?:[ -][A-Za-z]+)+")
_DECORATION = re.compile(r"""^\./|(?<=\w)/$|["']|^>=(?=\d)|<(?=\w[\w-]*>)|(?<=\w)>$""")
_SPEAKING = re.compile(r"[A-Za-z][a-z]+(?:[A-Z][a-z]+)*")
_LOCALE = re.compile(r"(?<![A-Za-z])[a-z]{2}[-_]?[A-Z]{2}(?![A-Za-z])")
_ONE_NAME = re.compile(r"(?P<dashes>-{0,2})[A-Za-z][\w-]*", re.ASCII)
_SLIP, _CLOSE = 0.6, 0.8  # how alike a value is to the one that it replaced
_FULL_LENGTH = 0.8


def _key(block: Block, run: Run) -> str:
    """Return what a literal is compared by. Fingerprints hold it, so it must not change."""
    text = compact(block.text_of(run)).removesuffix("()")
    text = text.removesuffix(".") if text[-2:-1].isalnum() else text  # a full stop that slipped inside
    return strip_markers(text) if "/" in text or run.role == "argument" else text


def plainly_written(fact: Fact) -> str:
    """Return a literal without the thin spaces of maths, and with English marks for a list or a range."""
    if fact.role == RunKind.MATH:
        return compact(fact.text.replace("\\,", ""))
    return compact(fact.text.replace("～", "-").replace("、", ","))


def literals(side: Side) -> list[Fact]:
    return [
        Fact(block, run.span, _key(block, run), run.kind)
        for block in side.blocks
        for run in block.runs
        if run.kind is RunKind.LITERAL or run.kind is RunKind.MATH
    ]


def is_code(fact: Fact) -> bool:
    return fact.role == RunKind.LITERAL and not _NOT_CODE.fullmatch(fact.text)


def _is_restyled(first: Fact, second: Fact) -> bool:
    """Return whether they name one thing: more or less is marked up, or it is a plural or a locale's."""
    shorter, longer = sorted((_DECORATION.sub("", fact.text) for fact in (first, second)), key=len)
    if longer.endswith((f"/{shorter}", f".{shorter}", f"\\{shorter}")) or longer in (shorter, f"({shorter})"):
        return True
    if longer.startswith(f"{shorter} "):
        return longer[len(shorter) + 1 :].isalpha()
    if _LOCALE.sub("", shorter) == _LOCALE.sub("", longer):
        return True
    english, chinese = (fact.text.lower() for fact in sorted((first, second), key=lambda f: f.block.language))
    is_plural = english == f"{chinese}s" and longer == f"{shorter}s" and shorter.isalpha()
    return is_plural or (bool(_WORDS.fullmatch(shorter)) and english in (chinese, f"{chinese}s"))


def is_reworded(fact: Fact, others: list[Fact], opposite: Side) -> bool:
    """Return whether the opposite side says it in another way, as in "set `wait` to 0" for `wait=0`."""
    if any(_is_restyled(fact, other) for other in others[:MOST_COMPARED]):
        return True
    name, _, value = fact.key.partition("=")
    if value and any(other.key.lower() == name.lower() for other in others[:MOST_COMPARED]):
        return opposite.mentions(value.strip("\"'"))
    parts = words_of(fact.text)
    for other in others[:MOST_COMPARED]:
        least = _SLIP if len(words_of(other.text)) == len(parts) else _CLOSE
        if other.text not in parts and is_alike(other.key, fact.key, least):
            return False  # the same code with another value or mark
    return len(parts) > 1 and all(map(opposite.mentions, parts))


def _takes_its_place(english: list[Fact], chinese: list[Fact]) -> bool:
    """Return whether both sides have the same code in the same order, but for one name of the same kind."""
    differing = [(a, b) for a, b in zip(english, chinese, strict=False) if a.key != b.key]
    if len(english) != len(chinese) or len(differing) != 1:
        return False
    en, zh = (_ONE_NAME.fullmatch(fact.text) for fact in differing[0])
    return bool(en and zh and en["dashes"] == zh["dashes"] and en[0].islower() == zh[0].islower())


def replacement_severity(pair: Pair, link: Link, en: list[Fact], zh: list[Fact]) -> Severity:
    """Return how severe it is that each side has code that the other lacks. A typo is an error."""
    english, chinese = Side(link.en), Side(link.zh)
    odd_en = [fact for fact in en[:MOST_COMPARED] if not is_reworded(fact, zh, chinese)]
    odd_zh = [fact for fact in zh[:MOST_COMPARED] if not is_reworded(fact, en, english)]
    typos = [(a, b) for a, b in product(odd_en, odd_zh) if is_alike(a.key.lower(), b.key.lower(), _SLIP)]
    if typos or (link.message and odd_en and odd_zh):
        recased = typos and all(a.key.lower() == b.key.lower() for a, b in typos)
        doubtful = recased or any(fact.role == RunKind.MATH or find_han(fact.key) for fact in en + zh)
        # With other code on one side only, the sentence was written another way.
        rewritten = not link.message and len(odd_en) != len(odd_zh)
        return Severity.WARNING if doubtful or rewritten else Severity.ERROR
    if len(odd_en) != len(en) or len(odd_zh) != len(zh):
        odd_en = [fact for fact in odd_en if is_lost(fact, chinese)]
        odd_zh = [fact for fact in odd_zh if is_lost(fact, english)]
    if not (odd_en or odd_zh):
        return Severity.HINT
    if _takes_its_place(literals(english), literals(chinese)):
        return Severity.ERROR
    as_many = len(literals(english)) == len(literals(chinese))
    one_for_one = as_many and len(odd_en) == len(odd_zh) and is_code(odd_en[0]) == is_code(odd_zh[0])
    return (
        Severity.WARNING if one_for_one or not are_said_nearby(pair, link, odd_en + odd_zh) else Severity.HINT
    )


def are_said_nearby(pair: Pair, link: Link, facts: list[Fact]) -> bool:
    return all(is_said_nearby(pair, link, f, f.text.removesuffix("()")) for f in facts[:MOST_COMPARED])


def is_put_into_words(pair: Pair, link: Link, lost: list[Fact]) -> bool:
    """Return whether a translation of full length may describe the names that it lacks.

    It may if its page gives the one name elsewhere, or if it keeps few names and these are ordinary words.
    """
    if link.message or not pair.zh:
        return False
    en, zh = Side(link.en), Side(link.zh)
    if all(
        squash(fact.key) in squash(link.en[0].source.path) and _SPEAKING.fullmatch(fact.key) for fact in lost
    ):
        return True  # the page is about them
    if length_in_han(zh.prose) < _FULL_LENGTH * length_in_han(en.prose):
        return False
    if len(lost) == 1 and lost[0].text.removesuffix("()") in pair.zh.source.text:
        return True
    return 2 * len(lost) >= len(literals(en)) and all(_SPEAKING.fullmatch(fact.key) for fact in lost)


def is_lost(fact: Fact, opposite: Side) -> bool:
    """Return whether it is code of which the opposite side has not even the main word."""
    return is_code(fact) and not opposite.mentions(max(reversed(words_of(fact.text)), key=len, default=""))
