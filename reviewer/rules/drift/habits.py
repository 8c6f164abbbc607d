"""Makes one finding of a difference that a project repeats on page after page."""

from collections import Counter
from collections.abc import Sequence

from reviewer.model import Finding, Pair
from reviewer.model.wording import Text, say
from reviewer.rules.rule import Context, Gathering, also_at

_LEAST_PAGES = 5


def is_habit(findings: Sequence[Finding]) -> bool:
    """Return whether findings that have the same `habit` are on enough pages to be the project's way."""
    first, pages = findings[0], {finding.path for finding in findings}
    is_alike = all(finding.severity == first.severity for finding in findings)
    return bool(first.habit) and len(pages) >= _LEAST_PAGES and is_alike


def _no_tally(_pair: Pair, _context: Context) -> Counter[str]:
    return Counter()


def _describe(findings: Sequence[Finding], _places: int) -> tuple[Text, Text] | None:
    """Return one message and detail for the findings of a habit, or None if they are too few."""
    if not is_habit(findings):
        return None
    first, *others = findings
    pages = len({finding.path for finding in findings})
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
