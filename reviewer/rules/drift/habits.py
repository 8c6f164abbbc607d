"""Makes one finding of a difference that a project repeats on page after page."""

from collections import Counter
from collections.abc import Sequence

from reviewer.model import Finding, Pair
from reviewer.rules.rule import Context, Gathering

_LEAST_PAGES = 5
_PLACES_SHOWN = 5


def _no_tally(_pair: Pair, _context: Context) -> Counter[str]:
    return Counter()


def _describe(findings: Sequence[Finding], _places: int) -> tuple[str, str] | None:
    """Return one message and detail for the findings of a habit, or None if they are too few."""
    first, *others = findings
    pages = len({finding.path for finding in findings})
    if not first.subject or pages < _LEAST_PAGES or any(each.severity != first.severity for each in others):
        return None
    places = ", ".join(f"{finding.path}:{finding.line}" for finding in others[:_PLACES_SHOWN])
    more = f" and {len(others) - _PLACES_SHOWN:,} more" if len(others) > _PLACES_SHOWN else ""
    return (
        f"{first.message}; it is the same in {len(findings):,} places on {pages:,} pages",
        f"Also at {places}{more}. If it is meant, dismiss this finding, and that covers them all.",
    )


HABITS = Gathering(_no_tally, _describe)
"""For a rule whose problems name their `habit`."""
