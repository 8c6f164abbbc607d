"""Finds words in rows: those that a finding is about, and a phrase's uses throughout the project."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from reviewer.model import LANGUAGES, Highlight, Language, other
from reviewer.session.pages import Row, searchable
from reviewer.session.session import Session, Spot
from reviewer.text.script import HAN, unwrap

MOST_USES = 1000
_LONGEST_PHRASE = 60


class Occurrence(NamedTuple):
    spot: Spot
    row: Row


def current_marks(session: Session) -> list[Highlight]:
    """Return the words to mark in the row: the finding's own, and their match on the other side."""
    item, row = session.item, session.row
    if not (item and row):
        return []
    term, change = session.current_term(), item.finding.change
    words = [*term.spellings, *term.avoid_en, *term.avoid_zh] if term else change.added if change else []
    sides = [other(item.mark.language)] if item.mark else list(LANGUAGES)
    facts = [each for each in item.finding.highlights if each.language in sides]
    return [*filter(None, [item.mark]), *facts, *find_marks(row, words, sides)]


def current_phrase(session: Session) -> str:
    """Return the words that the finding points at, if they are few enough to look for."""
    item, row = session.item, session.row
    if not (item and item.mark and row):
        return term.label if (term := session.current_term()) else ""
    words = unwrap(row.text(item.mark.language)[item.mark.start : item.mark.end])
    return words if len(words) <= _LONGEST_PHRASE else ""


def phrase_with_neighbour(session: Session) -> str:
    """Return a guess at a phrase to allow: the finding's words, with the word before or after them."""
    item, row = session.item, session.row
    if not (item and item.mark and row and (words := current_phrase(session))):
        return ""
    text, start, end = row.text(item.mark.language), item.mark.start, item.mark.end
    if before := re.search(rf"(?:[A-Za-z0-9]+[\s-]|[{HAN}]{{1,2}})\Z", text[max(start - 40, 0) : start]):
        return unwrap(before[0] + words)
    after = re.match(rf"[\s-][A-Za-z0-9]+|[{HAN}]{{1,2}}", text[end:])
    return unwrap(words + after[0]) if after else words


def find_marks(
    row: Row, phrases: Iterable[str], sides: Iterable[Language] = LANGUAGES
) -> Iterator[Highlight]:
    patterns = [_pattern(phrase) for phrase in sorted(set(phrases), key=len, reverse=True) if phrase.strip()]
    for side in sides if patterns else ():
        for found in re.finditer("|".join(patterns), row.text(side), re.IGNORECASE):
            yield Highlight(side, *found.span())


def uses_of(session: Session, phrase: str) -> list[Occurrence]:
    """Return the first translated rows that hold the phrase on either side, in the pages checked so far."""
    if not (wanted := searchable(phrase)):
        return []
    whole = re.compile(_pattern(wanted)).search
    pages = filter(None, map(session.store.pages.get, session.plan.units))
    uses = (
        Occurrence(Spot(page.unit, number), row)
        for page in pages
        for number, row in enumerate(page.rows)
        if wanted in row.folded and row.en and row.zh and not row.fuzzy and whole(row.folded)
    )
    return list(islice(uses, MOST_USES))


def _pattern(phrase: str) -> str:
    """Return a pattern that allows a line break anywhere in Chinese, and any ending of an English word."""
    phrase = phrase.strip()[:200]
    parts = (r"\s+" if c == " " else re.escape(c) if c.isascii() else f"{c}\n?" for c in unwrap(phrase))
    opens = "(?<![A-Za-z0-9])" if phrase[0].isascii() and phrase[0].isalnum() else ""
    return opens + "".join(parts) + (r"(?!\d)" if phrase[-1].isdigit() else "")
