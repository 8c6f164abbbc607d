"""Where several rules report one defect, keeps one problem.

It sees only the problems that will be shown, with the user's severities. So one that is ignored hides no
other, and a merged problem is never milder than its most severe part.
"""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from reviewer.model import LANGUAGES, Block, Kind, Link, RunKind, Severity, Span, WordDiff
from reviewer.model.wording import SEMICOLON, joined
from reviewer.rules import objections
from reviewer.rules.drift import COMPARE_CONTENT, COMPARE_FACTS
from reviewer.rules.facts.numbers import possible_values
from reviewer.rules.rule import Copy, Fact, Problem, Reported, Rule
from reviewer.text.script import unwrap
from reviewer.text.words import STOP_WORDS, wording_key, words

_MOST_REWORDED = 2  # words beside a value that is copied across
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
    """Return the problems without those that another covers. Drift says most exactly what is wrong."""
    found = _one_per_rewrite(_one_per_cell(_one_per_target(_without_restated_defaults(found))))
    return _without_explained_hints(_without_repeated_objections(_without_repeated_changes(found)))


def _without_restated_defaults(found: list[Graded]) -> list[Graded]:
    """Return the problems without the drift that a wrong default on an API page also causes."""
    stated = {each.problem.link for each in found if each.rule.name == "api/default"}
    return [each for each in found if not (each.problem.link in stated and each.rule.name in COMPARE_CONTENT)]


def _one_per_cell(found: list[Graded]) -> list[Graded]:
    """Return one problem for each cell that differs: the cell's own, unless another is more severe."""
    kept = dict(enumerate(found))
    cells: dict[Block, list[tuple[Span, int]]] = defaultdict(list)
    for index, each in kept.items():
        for fact in each.problem.facts if each.rule.name == "drift/cell" else ():
            cells[fact.block].append((fact.span, index))
    for index, each in enumerate(found if cells else ()):
        if each.rule.name not in COMPARE_FACTS or not each.problem.facts:
            continue
        holders = [
            [
                at
                for cell, at in cells.get(fact.block, ())
                if at in kept and cell.start <= fact.span.start < cell.end
            ]
            for fact in each.problem.facts
        ]
        same = sorted({at for own in holders for at in own})
        milder = [at for at in same if kept[at].severity.rank > each.severity.rank]
        if milder:
            kept[index] = _absorbing(each, [kept.pop(at) for at in milder])
        elif all(holders):
            del kept[index]
            # What was decided about the name or the number holds for its cell.
            former = () if each.severity is Severity.HINT else (each.fingerprint,)
            kept[same[0]] = kept[same[0]]._replace(aliases=(*kept[same[0]].aliases, *former))
    return list(kept.values())


def _one_per_target(found: list[Graded]) -> list[Graded]:
    """Return one problem for each link: its wrong language, else that it is dead, else that it differs."""
    dead = [each for each in found if each.rule.name == "drift/dead-link"]
    if not dead:
        return found
    misdirected = {
        (each.problem.at, each.problem.span)
        for each in found
        if each.rule.name == "drift/wrong-language" and each.severity is not Severity.HINT
    }
    leaders = {(fact.block, fact.span): each for each in dead for fact in each.problem.facts}
    absorbed: dict[str, list[Graded]] = defaultdict(list)
    kept = []
    for each in found:
        covering = [leaders.get((fact.block, fact.span)) for fact in each.problem.facts]
        if each.rule.name in ("drift/url", "drift/reference") and covering and all(covering) and covering[0]:
            absorbed[covering[0].fingerprint].append(each)
        elif each.rule.name != "drift/dead-link" or (each.problem.at, each.problem.span) not in misdirected:
            kept.append(each)
    return [_standing_for(each, absorbed[each.fingerprint]) for each in kept]


def _standing_for(leader: Graded, absorbed: list[Graded]) -> Graded:
    """Return the leader with the highest severity of all, and with the others' fingerprints as aliases."""
    severity = min((each.severity for each in (leader, *absorbed)), key=lambda each: each.rank)
    return leader._replace(
        severity=severity, aliases=(*leader.aliases, *(each.fingerprint for each in absorbed))
    )


def _absorbing(leader: Graded, absorbed: list[Graded]) -> Graded:
    """Return the leader with further aliases, if the user's severities made it the leader.

    The aliases are the fingerprints of the problems that lead by default, so that their decisions still hold.
    """
    former = [each.fingerprint for each in absorbed if each.built_in_rank <= leader.built_in_rank]
    regraded = any(each.severity.rank != each.built_in_rank for each in (leader, *absorbed))
    return leader._replace(aliases=(*leader.aliases, *former)) if regraded else leader


def _one_per_rewrite(found: list[Graded]) -> list[Graded]:
    """Return one problem for a sentence that was added or rewritten with its names, links and numbers.

    A value that was replaced keeps its own problem. What is only on one side joins the link's most severe.
    """
    kept: list[Graded] = []
    by_link: dict[Link, list[Graded]] = defaultdict(list)
    for each in found:
        link = each.problem.link
        (by_link[link] if link and each.rule.name in COMPARE_FACTS else kept).append(each)
    for group in by_link.values():
        worst, *others = sorted(group, key=lambda each: each.severity.rank)
        absorbed = [each for each in others if not _stands_alone(each)]
        parts = [worst.problem, *(each.problem for each in absorbed if each.severity is not Severity.HINT)]
        message = joined(SEMICOLON, (part.message for part in parts))
        facts = tuple(fact for part in parts for fact in part.facts)
        cause = next((part for part in parts if part.change), worst.problem)
        problem = replace(
            worst.problem, message=message, facts=facts, detail=cause.detail, change=cause.change
        )
        leader = worst._replace(problem=problem)
        kept += [_absorbing(leader, absorbed), *filter(_stands_alone, others)]
    return kept


def _stands_alone(found: Graded) -> bool:
    return bool(found.problem.edits or found.problem.own_copy) or found.built_in_rank == Severity.ERROR.rank


def with_changes(reported: list[Reported]) -> list[Reported]:
    """Return the problems, with each drift that comes from an edit in history knowing that edit.

    It is done before the user hides any, so that a drift finding and its fix are the same either way.
    """
    outdated: dict[Link | None, list[Problem]] = defaultdict(list)
    for _, problem in reported:
        if problem.change:
            outdated[problem.link].append(problem)
            outdated[None].append(problem)
    if not outdated:
        return reported
    return [
        (rule, _with_change(problem, cause) if cause else problem)
        for rule, problem in reported
        for nearby in [outdated[_reach(rule, problem)] if rule.family == "drift" else ()]
        for cause in [next((each for each in nearby if _same_change(rule, problem, each)), None)]
    ]


def _reach(rule: Rule, problem: Problem) -> Link | None:
    """Return the link whose edits may have caused a drift, or None where that may be any."""
    return None if rule.name in _REACH_BEYOND_THEIR_LINK else problem.link


def _without_repeated_changes(found: list[Graded]) -> list[Graded]:
    """Return one problem where drift and history report the same edit: the drift, unless it is milder."""
    kept = dict(enumerate(found))
    drift: dict[Link | None, list[int]] = defaultdict(list)
    for index, each in kept.items():
        if each.rule.family == "drift" and each.problem.change:
            drift[_reach(each.rule, each.problem)].append(index)
    for index, outdated in enumerate(found if drift else ()):
        if outdated.rule.family != "history":
            continue
        nearby = (at for at in drift[outdated.problem.link] + drift[None] if at in kept)
        same = [at for at in nearby if _same_change(found[at].rule, found[at].problem, outdated.problem)]
        if all(outdated.severity.rank < kept[at].severity.rank for at in same):
            kept[index] = _absorbing(outdated, [kept.pop(at) for at in same])
        else:
            del kept[index]
    return list(kept.values())


def _with_change(drift: Problem, outdated: Problem) -> Problem:
    copy = drift.own_copy
    if drift.language != outdated.language:  # a fix to the side that changed would take the change back
        drift = replace(drift, edits=())
    elif copy and outdated.change and _was_replaced(copy, outdated.change):
        drift = replace(drift, edits=(copy.edit,), copies=())
    return replace(drift, detail=outdated.message, change=outdated.change)


def _was_replaced(copy: Copy, change: WordDiff) -> bool:
    """Return whether the change put this very value in the place of the one that the other side still has.

    If the words around it changed too, the new value may not fit the other side's old sentence.
    """
    old, new = (set(words(unwrap(fact.text))) for fact in copy)
    removed, added = (
        set(words(" ".join(t for k, t in change.parts if k == kind))) for kind in ("removed", "added")
    )
    if old == new or not (old - new <= removed and new - old <= added):
        return False
    reworded = {word.lower() for word in (removed ^ added) - old - new if word.isalpha()} - STOP_WORDS
    # A link's label may name what its old address did.
    named = {word.lower() for word in old - new if word.isalpha()} & set(words(_label_of(copy.wrong).lower()))
    return len(reworded) <= _MOST_REWORDED and not named


def _label_of(fact: Fact) -> str:
    """Return the words of the link that a fact is the address of, or nothing."""
    before = [run for run in fact.block.runs if run.end <= fact.span.start][-1:]
    return "".join(
        fact.block.text_of(run) for run in before if run.kind is RunKind.PROSE and run.role == "link"
    )


def _same_change(rule: Rule, drift: Problem, outdated: Problem) -> bool:
    link = drift.link
    if not (link and outdated.link and outdated.change):
        return False
    if rule.name == "drift/structure":  # a new column is one finding, not one more for each row
        return _columns_differ(link) and _columns_differ(outdated.link)
    changed = outdated.change.changed
    if rule.name == "drift/missing":  # a paragraph was split or joined
        return any(wording_key(changed) == wording_key(link.text(side)) != "" for side in LANGUAGES)
    if rule.name == "drift/number" and not possible_values(changed, implied=False).isdisjoint(
        fact.key for fact in drift.facts
    ):
        return True  # it may be a part of a word, as in "v1.2" or "30s"
    named = " ".join([*_named(drift), drift.subject])
    return rule.name == "drift/code" or not set(words(named.lower())).isdisjoint(words(changed.lower()))


def _named(problem: Problem) -> list[str]:
    return [*(fact.text for fact in problem.facts), problem.words]


def _columns_differ(link: Link) -> bool:
    rows = [blocks[0] for blocks in (link.en, link.zh) if blocks and blocks[0].kind is Kind.ROW]
    return len({len(row.cells) for row in rows}) == 2


def _without_repeated_objections(found: list[Graded]) -> list[Graded]:
    """Return the problems, without each objection whose words a rule that is as severe points at."""

    def is_repeated(objection: Graded) -> bool:
        own = objection.problem
        return any(
            block is own.at and span and own.span and span.start < own.span.end and own.span.start < span.end
            for other in found
            if other.rule.family in ("drift", "meaning") and other.severity.rank <= objection.severity.rank
            for block, span in ((other.problem.at, other.problem.span), *(f[:2] for f in other.problem.facts))
        )

    return [each for each in found if not (each.rule.name == objections.NAME and is_repeated(each))]


def _without_explained_hints(found: list[Graded]) -> list[Graded]:
    """Return the problems without the meaning and history hints that another problem explains."""
    by_link: dict[Link | None, list[Graded]] = defaultdict(list)
    for each in found:
        by_link[each.problem.link].append(each)

    def is_explained(hint: Graded) -> bool:
        others = by_link[hint.problem.link]
        if hint.rule.family == "meaning":
            return any(other.severity is not Severity.HINT and _explains(other, hint) for other in others)
        meaning = (other for other in others if other.rule.family == "meaning")
        return hint.rule.family == "history" and not all(map(is_explained, meaning))

    return [each for each in found if not (each.severity is Severity.HINT and is_explained(each))]


def _explains(other: Graded, hint: Graded) -> bool:
    """Return whether a problem explains a hint, as a lost name does the lost sentence that held it."""
    if other.problem.change or other.rule.name == objections.NAME:
        return True
    if other.rule.family != "drift" or other.rule.name in _REACH_BEYOND_THEIR_LINK:
        return False
    if hint.rule.name == "meaning/mismatch" or other.rule.name in _SAY_IT_IS_NO_TRANSLATION:
        return True
    if hint.rule.name not in ("meaning/omission", "meaning/reversal"):
        return False
    sentence = wording_key(hint.problem.words)
    return not sentence or any(fact and fact in sentence for fact in map(wording_key, _named(other.problem)))
