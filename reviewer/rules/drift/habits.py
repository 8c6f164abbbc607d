"""Makes one finding of a difference that a project repeats on page after page."""

from collections import Counter
from collections.abc import Sequence

from reviewer.model import Finding, Kind, Language, Link, Pair
from reviewer.model.wording import Text, say
from reviewer.rules.rule import Context, Gathering, also_at

_LEAST_PAGES = 5
_LEAST_PAGES_WITH_LEAD_INS = 12  # their words differ, so a few of them are only so many omissions
_LEAD_INS: dict[Language, str] = {"en": "English lead-in", "zh": "Chinese lead-in"}


def lead_in(pair: Pair, link: Link, index: int) -> str:
    """Return the subject that all lead-ins of one language share, or "" if a link is no lead-in.

    That is a paragraph between a heading and code or a table, where the other language has nothing.
    """
    blocks = link.en + link.zh
    if len(blocks) != 1 or blocks[0].kind is not Kind.PARAGRAPH or not 0 < index < len(pair.links) - 1:
        return ""
    before, after = pair.links[index - 1], pair.links[index + 1]
    if not (before.en and before.zh and after.en and after.zh):
        return ""
    leads_in = before.en[-1].kind is Kind.HEADING and after.en[0].kind in (Kind.CODE, Kind.ROW)
    return _LEAD_INS[blocks[0].language] if leads_in else ""


def is_lead_in(finding: Finding) -> bool:
    return finding.rule == "drift/missing" and finding.subject in _LEAD_INS.values()


def is_habit(findings: Sequence[Finding]) -> bool:
    """Return whether findings of one `habit`, or lead-ins, are on enough pages to be the project's way."""
    first, pages = findings[0], {finding.path for finding in findings}
    is_alike = all(finding.severity == first.severity for finding in findings)
    least = _LEAST_PAGES_WITH_LEAD_INS if are_lead_ins(findings) else _LEAST_PAGES
    return bool(first.habit) and len(pages) >= least and is_alike


def are_lead_ins(findings: Sequence[Finding]) -> bool:
    """Return whether the findings are lead-ins that do not all have the same words."""
    return all(map(is_lead_in, findings)) and len({finding.habit for finding in findings}) > 1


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
