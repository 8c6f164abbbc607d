"""Settles a `glossary/inconsistent` finding: one wording wins, and the places of the others get fixes."""

from collections.abc import Iterator

from glossary import Term
from reviewer.model import InputError, Unit
from reviewer.model.findings import Conflict
from reviewer.rules.glossary.winner import winning_term
from reviewer.session.pages import searchable
from reviewer.session.session import Session
from reviewer.text.messages import tr

MOST_VARIANTS = 9  # each has a digit


def choose_winner(session: Session, number: int) -> tuple[Term, list[Unit], str]:
    """Write the variant with this index to the glossary.

    Return its term, the pages that must be checked again to get its fixes, and what to tell the reviewer.
    """
    finding = session.require_item().finding
    if not (finding.conflict and number < len(finding.conflict.variants)):
        raise InputError(tr("there is no such choice here; e edits the text"))
    winner = finding.conflict.variants[number].text
    said = session.add_term(term := winning_term(finding.conflict, winner))
    session.store.put_conflicts([each for each in session.store.conflicts if each is not finding])
    return term, list(_pages_with_losers(session, finding.conflict, winner)), said


def _pages_with_losers(session: Session, conflict: Conflict, winner: str) -> Iterator[Unit]:
    """Yield the pages that may have another variant. A conflict lists only the first places of each."""
    losers = [variant for variant in conflict.variants if variant.text != winner]
    paths = {path for variant in losers for path, _ in variant.places}
    unlisted = [searchable(variant.text) for variant in losers if variant.count > len(variant.places)]
    term = searchable(conflict.term)
    for unit, page in list(session.store.pages.items()):
        texts = (row.folded for row in (page.rows if unlisted else ()) if term in row.folded)
        if paths.intersection(unit.paths) or any(loser in text for text in texts for loser in unlisted):
            yield unit
