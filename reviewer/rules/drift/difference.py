"""What the rules that compare facts share: the difference between a link's sides, and its report."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from glossary.folding import shared_start
from reviewer.conventions import CONVENTIONS
from reviewer.model import (
    Block,
    Kind,
    Language,
    Link,
    Pair,
    Severity,
    other,
)
from reviewer.model.links import LIKELY
from reviewer.model.wording import (
    LANGUAGE_WORDS,
    SEMICOLON,
    Text,
    joined,
    listed,
    say,
)
from reviewer.rules.facts import Side
from reviewer.rules.rule import Copy, Fact, Problem
from reviewer.text.diff import is_alike
from reviewer.text.script import count_han, find_han, quote, unwrap
from reviewer.text.words import MOST_HAN_PER_WORD, compact

_LOOK_ALIKE = "\u00ad\u200b\u200c\u200d\u2010\u2011\u2060\ufeff"

_LISTED = 3
_SURE_ALIGNMENT = 0.75
_ONE_LOWER = {Severity.ERROR: Severity.WARNING, Severity.WARNING: Severity.HINT, Severity.HINT: Severity.HINT}

_REACH = 3  # links


def surplus(facts: list[Fact], opposite: list[Fact]) -> list[Fact]:
    """Return the facts that are left when each has been paired with an equal one."""
    unused, left = Counter(fact.key for fact in opposite), []
    for fact in facts:
        unused[fact.key] -= 1
        if unused[fact.key] < 0:
            left.append(fact)
    return left


def stand_in(facts: list[Fact], opposite: list[Fact]) -> list[Fact]:
    """Return the fact that took a lost one's place, if the other side has exactly one fact too many.

    In "1 to 2" against "1 to 1", the lost fact is 2, and the second 1 is returned.
    """
    spare = surplus(opposite, facts)
    return spare if len(spare) == len(surplus(facts, opposite)) == 1 else []


def look_alike(first: Fact, second: Fact) -> bool:
    """Return whether one may be a typo for the other."""
    return is_alike(first.key.lower(), second.key.lower())


def respelt(en: list[Fact], zh: list[Fact]) -> tuple[list[Fact], list[Fact]]:
    """Return the first fact that both sides have, but with other spacing, escapes or full-width marks."""
    written = {unwrap(fact.text) for fact in en}
    english = {compact(fact.text): fact for fact in en}
    for fact in zh:
        if unwrap(fact.text) not in written and (original := english.get(compact(fact.text))):
            return [original], [fact]
    return [], []


def is_broken(block: Block, start: int, end: int) -> bool:
    """Return whether a markup rule already reports this stretch."""
    return any(flaw.span.start < end and start < flaw.span.end for flaw in block.flaws[:100])


class Difference(NamedTuple):
    """What each side states and the other does not. One of the two may be empty."""

    en: Sequence[Fact]
    zh: Sequence[Fact]
    severity: Severity

    def side(self, language: Language) -> Sequence[Fact]:
        return self.en if language == "en" else self.zh


def _distinct(facts: Sequence[Fact]) -> list[Fact]:
    first: dict[str, Fact] = {}
    for fact in facts:
        first.setdefault(fact.key, fact)
    return list(first.values())


def _severity_on_link(difference: Difference, link: Link) -> Severity:
    """Return the severity, lowered where the blocks may not belong together."""
    if link.confidence < LIKELY:
        return Severity.HINT
    doubtful = link.confidence < _SURE_ALIGNMENT or link.en[0].kind is Kind.ENTRY
    return _ONE_LOWER[difference.severity] if doubtful else difference.severity


def only_spells_out(link: Link, added: Sequence[Fact]) -> bool:
    """Return whether a translation names what the English leaves implied, in no more words than usual."""
    han = sum(count_han(block.prose) for block in link.zh)
    words = sum(len(block.prose.split()) for block in link.en)
    return link.zh[0].editable and len(added) == 1 and han <= MOST_HAN_PER_WORD * words


def report(
    pair: Pair, link: Link, difference: Difference, *, quoted: bool = True, fix: bool = True
) -> Problem:
    en, zh = _distinct(difference.en), _distinct(difference.zh)
    language: Language = other(pair.original) if pair.original else "zh" if zh or pair.is_keyed else "en"
    ours, theirs = (en, zh) if language == "en" else (zh, en)
    severity = _severity_on_link(difference, link)
    directions = ((difference.en, zh), (difference.zh, en)) if fix and severity is not Severity.HINT else ()
    copies = (Copy(wrong[0], right[0]) for wrong, right in directions if len(wrong) == len(right) == 1)
    return Problem(
        joined(
            SEMICOLON, [contrast(_listed(en, zh, quoted), _listed(zh, en, quoted)), *_hard_to_see(en, zh)]
        ),
        link,
        ours[0].block if ours else link.side(language)[0],
        ours[0].span if ours else None,
        severity=severity,
        subject=(theirs or ours)[0].key,
        confidence=link.confidence,
        facts=(*en, *zh),
        copies=tuple(filter(_is_possible, copies)),
    )


def _hard_to_see(en: Sequence[Fact], zh: Sequence[Fact]) -> list[Text]:
    """Return a remark on a character that makes two values differ while they look the same."""
    for ours, theirs in ((en, zh), (zh, en)) if en and zh else ():
        if found := [char for char in ours[0].text if char in _LOOK_ALIKE and char not in theirs[0].text]:
            language = LANGUAGE_WORDS[ours[0].block.language]
            name, code = unicodedata.name(found[0]).lower(), f"U+{ord(found[0]):04X}"
            return [say("the {language} has a {name} ({code})", language=language, name=name, code=code)]
    return []


def _is_possible(copy: Copy) -> bool:
    """Return whether one value can stand in the other's place. Chinese words cannot, in English."""
    wrong, right = copy
    in_chinese = wrong.block.language == "en" and find_han(right.text) and not find_han(wrong.text)
    return wrong.role == right.role and wrong.block.editable and not in_chinese


def contrast(en: str | Text, zh: str | Text) -> Text:
    if en and zh:
        return say("English says {en}, Chinese says {zh}", en=en, zh=zh)
    language: Language = "en" if en else "zh"
    return say(
        "{language} says {text}, {other} does not",
        language=LANGUAGE_WORDS[language],
        text=en or zh,
        other=LANGUAGE_WORDS[other(language)],
    )


def _listed(facts: Sequence[Fact], opposite: Sequence[Fact], quoted: bool) -> str | Text:
    against = opposite[0].text if len(facts) == len(opposite) == 1 else ""
    shown = [_shown(fact, against) if quoted else unwrap(fact.text) for fact in facts[:_LISTED]]
    shown = list(filter(None, shown))
    return listed(shown, max(len(facts) - _LISTED, 0)) if shown else ""


def _shown(fact: Fact, against: str) -> str:
    if fact.role in CONVENTIONS.labelled_roles:
        return quote(f"{fact.role.upper()} {fact.text}")
    return quote_difference(fact.text, against)


def quote_difference(text: str, against: str, limit: int = 70) -> str:
    """Return a text in quotes, cut so that the place where it departs from the other still shows."""
    text, against = unwrap(text), unwrap(against)
    same = shared_start(text, against)
    if len(text) > limit and same > limit // 2:
        text = "…" + text[min(same - limit // 3, len(text) - limit + 1) :]
    return quote(text, limit)


def is_said_nearby(pair: Pair, link: Link, fact: Fact, name: str) -> bool:
    """Return whether the other page has a name close by. The entries of a catalogue each stand alone."""
    if link.message:
        return False
    english = pair.en.source.text if pair.en and pair.en.source is not fact.block.source else ""
    if fact.block.language == "zh" and pair.original != "zh" and english and name in english:
        return True  # translators fetch a name from anywhere on the page
    at, language = pair.positions[link], other(fact.block.language)
    neighbours = pair.links[max(at - _REACH, 0) : at] + pair.links[at + 1 : at + 2]
    blocks = (block for neighbour in neighbours for block in neighbour.side(language))
    return Side(tuple(block for block in blocks if name in block.text)).mentions(name)
