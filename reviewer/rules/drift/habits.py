"""Makes one finding of a difference that a project repeats on page after page."""

from collections import Counter
from collections.abc import Sequence

from reviewer.model import Finding, Pair
from reviewer.model.wording import Text, say
from reviewer.rules.rule import Context, Gathering, also_at

_LEAST_PAGES = 5


def _no_tally(_pair: Pair, _context: Context) -> Counter[str]:
    return Counter()


def _describe(findings: Sequence[Finding], _places: int) -> tuple[Text, Text] | None:
    """Return one message and detail for the findings of a habit, or None if they are too few."""
    first, *others = findings
    pages = len({finding.path for finding in findings})
    if not first.subject or pages < _LEAST_PAGES or any(each.severity != first.severity for each in others):
        return None
    return (
        say(
            "{message}; it is the same in {count} places on {pages} pages",
            message=first.text,
            count=f"{len(findings):,}",
            pages=f"{pages:,}",
        ),
        say(
            "{places} If it is meant, dismiss this finding, and that covers them all.", places=also_at(others)
        ),
    )


HABITS = Gathering(_no_tally, _describe)
"""For a rule whose problems name their `habit`."""
