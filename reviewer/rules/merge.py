"""Where several rules report one defect, keeps one problem.

It sees only the problems that will be shown, with the user's severities. So one that is ignored hides no
other, and a merged problem is never milder than its gravest part.
"""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from reviewer.model import LANGUAGES, Kind, Link, Severity, WordDiff
from reviewer.rules.drift import COMPARE_CONTENT, COMPARE_FACTS
from reviewer.rules.rule import Copy, Problem, Rule
from reviewer.text.script import unwrap
from reviewer.text.words import wording_key, words

_REACH_BEYOND_THEIR_LINK = ("drift/missing", "drift/structure")
_SAY_IT_IS_NO_TRANSLATION = ("drift/untranslated", "drift/code")


class Graded(NamedTuple):
    """A problem with the severity that the user gives it, and the names that decisions know it by."""

    rule: Rule
    problem: Problem
    severity: Severity
    fingerprint: str
    aliases: tuple[str, ...] = ()

    @property
    def built_in_rank(self) -> int:
        return (self.problem.severity or self.rule.severity).rank


def one_per_defect(found: list[Graded]) -> list[Graded]:
    """Return the problems less those that another covers. Drift says most exactly what is wrong."""
    found = _one_per_rewrite(_without_restated_defaults(found))
    if any(each.problem.change for each in found):
        found = _with_history_merged(found)
    return _without_explained_hints(found)


def _without_restated_defaults(found: list[Graded]) -> list[Graded]:
    """A wrong default on an API page also differs from the docstring's."""
    stated = {each.problem.link for each in found if each.rule.name == "api/default"}
    return [each for each in found if not (each.problem.link in stated and each.rule.name in COMPARE_CONTENT)]


def _absorbing(leader: Graded, absorbed: list[Graded]) -> Graded:
    """Return the leader, also known by the parts that would lead but for the user's severities."""
    former = [each.fingerprint for each in absorbed if each.built_in_rank <= leader.built_in_rank]
    regraded = any(each.severity.rank != each.built_in_rank for each in (leader, *absorbed))
    return leader._replace(aliases=(*leader.aliases, *former)) if regraded else leader


def _one_per_rewrite(found: list[Graded]) -> list[Graded]:
    """A sentence that was added or rewritten takes its names, links and numbers with it: that is one defect.

    A value that was replaced keeps its own problem. What is only on one side joins the link's gravest.
    """
    kept: list[Graded] = []
    by_link: dict[Link, list[Graded]] = defaultdict(list)
    for each in found:
        link = each.problem.link
        (by_link[link] if link and each.rule.name in COMPARE_FACTS else kept).append(each)
    for group in by_link.values():
        gravest, *others = sorted(group, key=lambda each: each.severity.rank)
        absorbed = [each for each in others if not _stands_alone(each)]
        parts = [gravest.problem, *(each.problem for each in absorbed if each.severity is not Severity.HINT)]
        message = "; ".join(part.message for part in parts)
        facts = tuple(fact for part in parts for fact in part.facts)
        joined = gravest._replace(problem=replace(gravest.problem, message=message, facts=facts))
        kept += [_absorbing(joined, absorbed), *filter(_stands_alone, others)]
    return kept


def _stands_alone(found: Graded) -> bool:
    return bool(found.problem.edits or found.problem.own_copy) or found.built_in_rank == Severity.ERROR.rank


def _with_history_merged(found: list[Graded]) -> list[Graded]:
    """Drift about an edit that was not followed takes in that edit, unless the edit is the graver."""
    kept = dict(enumerate(found))
    drift: dict[Link | None, list[int]] = defaultdict(list)
    for index, each in kept.items():
        if each.rule.family == "drift":
            drift[None if each.rule.name in _REACH_BEYOND_THEIR_LINK else each.problem.link].append(index)
    for index, outdated in enumerate(found):
        if not outdated.problem.change:
            continue
        nearby = drift[outdated.problem.link] + drift[None]
        same = [at for at in nearby if at in kept and _same_change(found[at], outdated.problem)]
        if all(outdated.severity.rank < kept[at].severity.rank for at in same):
            kept[index] = _absorbing(outdated, [kept.pop(at) for at in same])
        else:
            del kept[index]
            kept |= {at: _with_change(kept[at], outdated.problem) for at in same}
    return list(kept.values())


def _with_change(drift: Graded, outdated: Problem) -> Graded:
    problem = drift.problem
    if problem.language != outdated.language:  # a fix to the side that changed would take the change back
        problem = replace(problem, edits=())
    elif (copy := problem.own_copy) and outdated.change and _was_replaced(copy, outdated.change):
        problem = replace(problem, edits=(copy.edit,), copies=())
    if not problem.change:
        problem = replace(problem, detail=outdated.message, change=outdated.change)
    return drift._replace(problem=problem)


def _was_replaced(copy: Copy, change: WordDiff) -> bool:
    """Return whether the change put this very value in the place of the one that the other side still has."""
    old, new = (set(words(unwrap(fact.text))) for fact in copy)
    removed, added = (
        set(words(" ".join(t for k, t in change.parts if k == kind))) for kind in ("removed", "added")
    )
    return old != new and old - new <= removed and new - old <= added


def _same_change(drift: Graded, outdated: Problem) -> bool:
    link = drift.problem.link
    if not (link and outdated.link and outdated.change):
        return False
    if drift.rule.name == "drift/structure":  # a new column is one finding, not one more for each row
        return _columns_differ(link) and _columns_differ(outdated.link)
    changed = outdated.change.changed
    if drift.rule.name == "drift/missing":  # a paragraph was split or joined
        return any(wording_key(changed) == wording_key(link.text(side)) != "" for side in LANGUAGES)
    named = " ".join([*_named(drift.problem), drift.problem.subject])
    return drift.rule.name == "drift/code" or not set(words(named.lower())).isdisjoint(words(changed.lower()))


def _named(problem: Problem) -> list[str]:
    return [*(fact.text for fact in problem.facts), problem.words]


def _columns_differ(link: Link) -> bool:
    rows = [blocks[0] for blocks in (link.en, link.zh) if blocks and blocks[0].kind is Kind.ROW]
    return len({len(row.cells) for row in rows}) == 2


def _without_explained_hints(found: list[Graded]) -> list[Graded]:
    """A hint about meaning gives way to an error or a warning about the same change."""
    by_link: dict[Link | None, list[Graded]] = defaultdict(list)
    for each in found:
        if each.severity is not Severity.HINT:
            by_link[each.problem.link].append(each)
    return [
        each
        for each in found
        if not (each.rule.family == "meaning" and each.severity is Severity.HINT)
        or not any(_explains(other, each) for other in by_link[each.problem.link])
    ]


def _explains(other: Graded, hint: Graded) -> bool:
    """A dropped sentence takes its names and numbers with it; a wrong translation, all of them."""
    if other.problem.change:
        return True
    if other.rule.family != "drift" or other.rule.name in _REACH_BEYOND_THEIR_LINK:
        return False
    if hint.rule.name == "meaning/mismatch" or other.rule.name in _SAY_IT_IS_NO_TRANSLATION:
        return True
    if hint.rule.name != "meaning/omission":
        return False
    sentence = wording_key(hint.problem.words)
    return not sentence or any(fact and fact in sentence for fact in map(wording_key, _named(other.problem)))
