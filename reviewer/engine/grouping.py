"""Puts together the findings that need one decision. The report and the session both group them here.

It comes after the cache, since a habit shows only in the whole project.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from reviewer.engine.families import rule_named
from reviewer.engine.fingerprint import subject_fingerprint
from reviewer.engine.fix import usable_fix
from reviewer.engine.plan import Plan
from reviewer.model import Finding, Severity
from reviewer.project.files import display_path
from reviewer.project.pages_kind import PageKind, kind_of_page
from reviewer.rules.drift.habits import are_lead_ins, is_habit, is_lead_in

FOLD_ABOVE = 50
"""A project with more findings than this is shown by group."""


class GroupKey(NamedTuple):
    """What a group's findings share: a kind of page, a rule's safe fixes, one problem, or only a rule."""

    kind: PageKind | Literal["fixable", "same", "many"]
    rule: str = ""
    problem: Hashable = None


@dataclass(frozen=True)
class Group:
    key: GroupKey
    findings: Sequence[Finding]

    @property
    def severity(self) -> Severity:
        return min((finding.severity for finding in self.findings), key=lambda severity: severity.rank)

    @property
    def files(self) -> int:
        return len({finding.path for finding in self.findings})

    @property
    def is_habit(self) -> bool:
        """Whether the project does this throughout. One dismissal then covers later places too."""
        return self.key.kind == "same" and is_habit(self.findings)

    @property
    def is_of_lead_ins(self) -> bool:
        return self.key.kind == "same" and are_lead_ins(self.findings)

    def as_one(self) -> Finding:
        """Return the finding whose dismissal covers this habit."""
        first = self.findings[0]
        return for_all_places(replace(first, habit="") if self.is_of_lead_ins else first)

    def holds(self, key: GroupKey, finding: Finding) -> bool:
        """Return whether a finding with this key belongs here. It may have been found after the others."""
        return key == self.key or (key.kind == "same" and _wording_key(finding) == self.key)


def grouper(plan: Plan) -> Callable[[Finding], GroupKey]:
    """Return the function that gives the key of a finding's group."""
    workspace, named = plan.workspace, set(map(display_path, plan.paths))
    frozen = [Path(path) for path in named if kind_of_page(workspace, f"{path}/page") == "frozen"]

    @cache
    def set_aside(*paths: str) -> PageKind | None:
        """Return the kind of these pages, if nobody is expected to edit them and none was asked for."""
        is_named = any(path in named or any(map(Path(path).is_relative_to, frozen)) for path in paths)
        if is_named or (plan.since and any(map(plan.since.touches, paths))):
            return None
        return next(filter(None, (kind_of_page(workspace, path) for path in paths)), None)

    def key(finding: Finding) -> GroupKey:
        if kind := set_aside(*(place.path for place in (finding, finding.en, finding.zh) if place)):
            return GroupKey(kind)
        if usable_fix(finding, unsafe=False):
            return GroupKey("fixable", finding.rule)
        return problem_key(finding)

    return key


def problem_key(finding: Finding) -> GroupKey:
    """Return the key that a finding shares with the same problem in other places."""
    if is_lead_in(finding):
        return GroupKey("same", finding.rule, (finding.severity, finding.subject))
    return _wording_key(finding)


def _wording_key(finding: Finding) -> GroupKey:
    problem = finding.severity, finding.habit or finding.message, finding.change
    return GroupKey("same", finding.rule, problem)


def group_findings(findings: Iterable[Finding], key: Callable[[Finding], GroupKey]) -> list[Group]:
    """Return the groups, in the order of their first findings. Each finding is in one."""
    members: dict[GroupKey, list[Finding]] = defaultdict(list)
    for finding in findings:
        members[key(finding)].append(finding)
    groups = []
    for group in (Group(*each) for each in members.items()):
        is_chance = group.is_of_lead_ins and not group.is_habit
        groups += group_findings(group.findings, _wording_key) if is_chance else [group]
    return groups


def gathering_key(finding: Finding) -> tuple[str, str] | None:
    """Return the rule and habit under which a finding may become one with others, if its rule does so."""
    return (finding.rule, finding.habit) if rule_named(finding.rule).gathering else None


def gather(findings: Iterable[Finding], tally: Mapping[tuple[str, str], int]) -> Iterator[Finding]:
    """Yield the findings, with one in the place of all those that their rule gathers."""
    groups: dict[tuple[str, str] | None, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[gathering_key(finding)].append(finding)
    for key, group in groups.items():
        yield from [one] if key and (one := gathered(group, tally)) else group


def gathered(group: Sequence[Finding], tally: Mapping[tuple[str, str], int]) -> Finding | None:
    """Return one finding for all those of one `gathering_key`, or None if each should be shown."""
    first = group[0]
    gathering = rule_named(first.rule).gathering
    if not (gathering and (texts := gathering.describe(group, tally.get((first.rule, first.habit), 0)))):
        return None
    message, detail = texts
    worded = replace(first, message=str(message), wording=message, detail=str(detail), detail_wording=detail)
    return for_all_places(worded)


def for_all_places(finding: Finding) -> Finding:
    """Return a finding under the name of its habit, so that a decision about it holds in every file."""
    return replace(finding, fingerprint=subject_fingerprint(finding), link_fingerprint="")
