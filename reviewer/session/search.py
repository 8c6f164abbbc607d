"""Finds words in rows: those that a finding is about, and a phrase's uses throughout the project."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from reviewer.model import LANGUAGES, Highlight, Language, Unit, other
from reviewer.session.cursor import Cursor, Spot
from reviewer.session.pages import Row, searchable
from reviewer.text.script import HAN, unwrap

MOST_USES = 1000
_LONGEST_PHRASE = 60


class Occurrence(NamedTuple):
    spot: Spot
    row: Row


def current_marks(cursor: Cursor) -> list[Highlight]:
    """Return the words to mark in the row: the finding's own, and their match on the other side."""
    item, row = cursor.item, cursor.row
    if not (item and row):
        return []
    term, change = cursor.current_term(), item.finding.change
    words = [*term.spellings, *term.avoid_en, *term.avoid_zh] if term else change.added if change else []
    if conflict := item.finding.conflict:
        words = [conflict.term, *(variant.text for variant in conflict.variants)]
    sides = [other(item.mark.language)] if item.mark else list(LANGUAGES)
    facts = [each for each in item.finding.highlights if each.language in sides]
    return [*filter(None, [item.mark]), *facts, *find_marks(row, words, sides)]


def current_phrase(cursor: Cursor) -> str:
    """Return the words that the finding points at, if they are few enough to look for."""
    item, row = cursor.item, cursor.row
    if not (item and item.mark and row):
        return term.label if (term := cursor.current_term()) else ""
    words = unwrap(row.text(item.mark.language)[item.mark.start : item.mark.end])
    return words if len(words) <= _LONGEST_PHRASE else ""


def phrase_with_neighbour(cursor: Cursor) -> str:
    """Return a guess at a phrase to allow: the finding's words, with the word before or after them."""
    item, row = cursor.item, cursor.row
    if not (item and item.mark and row and (words := current_phrase(cursor))):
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


def search_marks(row: Row, words: str) -> Iterator[Highlight]:
    """Yield the places that a search of the page has found, even inside a word."""
    for side in LANGUAGES if words.strip() else ():
        for found in re.finditer(_pattern(words, whole_words=False), row.text(side), re.IGNORECASE):
            yield Highlight(side, *found.span())


def uses_of(cursor: Cursor, phrase: str) -> list[Occurrence]:
    """Return the phrase's first uses in the pages that the session has checked so far."""
    pages = filter(None, map(cursor.store.pages.get, cursor.plan.units))
    return uses_in(((page.unit, page.rows) for page in pages), phrase, MOST_USES)


def uses_in(pages: Iterable[tuple[Unit, Sequence[Row]]], phrase: str, most: int) -> list[Occurrence]:
    """Return the first translated rows that hold the phrase on either side."""
    if not (wanted := searchable(phrase)):
        return []
    whole = re.compile(_pattern(wanted)).search
    uses = (
        Occurrence(Spot(unit, number), row)
        for unit, rows in pages
        for number, row in enumerate(rows)
        if wanted in row.folded and row.en and row.zh and not row.fuzzy and whole(row.folded)
    )
    return list(islice(uses, most))


def _pattern(phrase: str, whole_words: bool = True) -> str:
    """Return a pattern that allows a line break anywhere in Chinese, and any ending of an English word."""
    phrase = phrase.strip()[:200]
    parts = (r"\s+" if c == " " else re.escape(c) if c.isascii() else f"{c}\n?" for c in unwrap(phrase))
    if not whole_words:
        return "".join(parts)
    opens = "(?<![A-Za-z0-9])" if phrase[0].isascii() and phrase[0].isalnum() else ""
    return opens + "".join(parts) + (r"(?!\d)" if phrase[-1].isdigit() else "")
