"""Applies what reviewers have decided: which findings it quiets, how it follows a fix, when it lapses."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from reviewer.engine.families import FAMILIES, Prepared, own_name
from reviewer.engine.fingerprint import (
    TwoTexts,
    block_digest,
    digest,
    link_fingerprint,
    subject_fingerprint,
    without_spaces,
)
from reviewer.engine.pipeline import Checker, UnitResult
from reviewer.engine.plan import Plan
from reviewer.model import LANGUAGES, Block, Finding, Link, Notices, Pair, Unit
from reviewer.project.decisions import (
    APPROVED,
    BASELINE,
    DISMISSED,
    LINK,
    Decision,
    Decisions,
    Move,
    unit_path,
)
from reviewer.project.records import decided_about
from reviewer.project.workspace import Workspace
from reviewer.rules.drift.habits import is_lead_in

EVERYWHERE = "."
"""The path of a decision about a subject, not a place."""


def decision_on(workspace: Workspace, finding: Finding, kind: str, reason: str = "") -> Decision:
    """Return a decision about a finding. `kind` is `BASELINE` or `DISMISSED`."""
    gathered = finding.fingerprint == subject_fingerprint(finding)
    path = EVERYWHERE if gathered else workspace.relative(finding.path)
    return Decision(path, kind, finding.fingerprint, finding.rule, finding.severity, finding.message, reason)


def approval(workspace: Workspace, unit: Unit, link: TwoTexts, reason: str = "") -> Decision:
    path = unit_path(workspace, unit)
    return Decision(
        path, APPROVED, link_fingerprint(link), reason=reason, en=link.text("en"), zh=link.text("zh")
    )


def correction(workspace: Workspace, unit: Unit, en: Sequence[str], zh: Sequence[str]) -> Decision:
    """Return the decision that the blocks with these digests (see `block_digest`) belong together."""
    fingerprint = digest(*en, "", *zh)
    return Decision(unit_path(workspace, unit), LINK, fingerprint, en_blocks=tuple(en), zh_blocks=tuple(zh))


class Decided:
    def __init__(self, workspace: Workspace, decisions: Decisions, baseline: bool = True) -> None:
        """Without `baseline`, only what a reviewer decided quiets a finding."""
        self.baseline = baseline
        self.workspace = workspace
        self.decisions = decisions
        self._relative = lru_cache(workspace.relative)

    def __reduce__(self) -> tuple[type["Decided"], tuple[Workspace, Decisions, bool]]:
        return Decided, (self.workspace, self.decisions, self.baseline)  # without the cache

    def about(self, finding: Finding, unit: Unit | None = None) -> list[Decision]:
        """Return the decisions that quiet a finding. Approvals count only if its `unit` is given."""
        if not self.decisions:
            return []
        path = self._relative(finding.path)
        names = (finding.fingerprint, *finding.aliases)
        keys = [(kind, path, name) for kind in (BASELINE, DISMISSED) for name in names]
        keys += [(kind, EVERYWHERE, subject_fingerprint(finding)) for kind in (BASELINE, DISMISSED)]
        if is_lead_in(finding):
            keys.append((DISMISSED, EVERYWHERE, subject_fingerprint(replace(finding, habit=""))))
        if unit and finding.link_fingerprint:
            keys.append((APPROVED, self._relative(unit.paths[-1]), finding.link_fingerprint))
        return [decision for key in keys if (decision := self.decisions.get(*key))]

    def verdict(self, finding: Finding, unit: Unit | None = None) -> Decision | None:
        """Return the decision that quiets a finding, a reviewer's before the baseline's, or None."""
        counted = [each for each in self.about(finding, unit) if self.baseline or each.kind != BASELINE]
        return min(counted, key=lambda decision: decision.kind == BASELINE, default=None)


def not_reviewed(workspace: Workspace, unit: Unit, findings: Sequence[Finding]) -> list[Finding]:
    """Return the findings that nobody has dismissed or approved. The baseline only keeps CI green."""
    if not findings:
        return []
    decided = Decided(workspace, Decisions())
    decided.decisions.change(decided_about(workspace, unit.paths[-1], APPROVED))
    for path in {str(workspace.root), *(finding.path for finding in findings)}:
        decided.decisions.change(decided_about(workspace, path, DISMISSED))
    return [finding for finding in findings if not decided.verdict(finding, unit)]


def moved_findings(decided: Decided, before: Sequence[Finding], now: dict[str, Finding]) -> Iterator[Move]:
    """Yield the moves of baselined and dismissed findings. `now` is as `successors` returns it."""
    for finding in before:
        if (successor := now.get(finding.fingerprint)) and successor.fingerprint != finding.fingerprint:
            for decision in decided.about(finding):
                if decision.fingerprint in (finding.fingerprint, *finding.aliases):
                    yield decision, replace(decision, fingerprint=successor.fingerprint, moved_from="")


def renamed_findings(decided: Decided, findings: Iterable[Finding]) -> Iterator[Move]:
    """Yield the moves that give the decisions of renamed files the fingerprints of today's paths."""
    for finding in findings:
        for decision in decided.about(finding):
            if decision.moved_from:
                own = decided.decisions.get(decision.kind, decision.path, finding.fingerprint)
                yield decision, replace(own or decision, fingerprint=finding.fingerprint, moved_from="")


def moved_links(decided: Decided, before: Pair, after: Pair) -> Iterator[Move]:
    """Yield the moves of approvals and corrected links. Blocks are matched by their order."""
    old, new = _blocks(before), _blocks(after)
    if len(old) != len(new):
        return
    workspace, unit, now = decided.workspace, before.unit, dict(zip(old, new, strict=True))
    path = unit_path(workspace, unit)
    for link in before.links:
        if approved := decided.decisions.get(APPROVED, path, link_fingerprint(link)):
            edited = Link(tuple(now[block] for block in link.en), tuple(now[block] for block in link.zh))
            if link_fingerprint(edited) != approved.fingerprint:
                yield approved, approval(workspace, unit, edited, approved.reason)
    digests = {(block.language, block_digest(block)): block_digest(now[block]) for block in old}
    for corrected in decided.decisions.of(LINK, path):
        en = [digests.get(("en", name), name) for name in corrected.en_blocks]
        zh = [digests.get(("zh", name), name) for name in corrected.zh_blocks]
        if (moved := correction(workspace, unit, en, zh)).key != corrected.key:
            yield corrected, moved


def _blocks(pair: Pair) -> list[Block]:
    return [block for side in (pair.en, pair.zh) if side for block in side.blocks]


def stale_decisions(
    plan: Plan, checker: Checker, decided: Decided, results: Sequence[UnitResult]
) -> list[Decision]:
    """Return the decisions that no longer apply, among those that this run can judge."""
    if not decided.decisions:
        return []
    workspace = plan.workspace
    sound = [result for result in results if result.notices == Notices()]
    checked = {workspace.relative(path): result.unit for result in sound for path in result.unit.paths}
    findings = [*checker.loose_findings, *(finding for result in results for finding in result.findings)]
    used = {decision.key for finding in findings for decision in decided.about(finding)}
    folders = [Path(os.path.abspath(path)) for path in plan.paths or ["."]]
    everything = workspace.root in folders and len(sound) == len(results) and not plan.since

    def is_stale(decision: Decision) -> bool:
        if unit := checked.get(decision.path):
            return _would_have_shown(plan, checker, decision, unit.paths, everything)
        if decision.path == EVERYWHERE:
            return _would_have_shown(plan, checker, decision, (), everything)
        file = workspace.locate(decision.path)
        return any(map(file.is_relative_to, folders)) and not workspace.files.exists(file)

    stale = [decision for decision in decided.decisions if decision.key not in used and is_stale(decision)]
    return stale + _lost_links(plan, decided, [result.unit for result in sound])


def _would_have_shown(
    plan: Plan, checker: Checker, decision: Decision, paths: Sequence[str], everything: bool
) -> bool:
    """Return whether the decision's rule ran with all that it needs: a server, history or the whole text."""
    rule = next((rule for rule in plan.selection.rules if rule.name == own_name(decision.rule)), None)
    if not rule or plan.notices.failures or not checker.prepared.get(rule.family, Prepared()).complete:
        return False
    needs_all = FAMILIES[rule.family].learns_from_all or decision.path == EVERYWHERE
    return (everything or not needs_all) and plan.selection.shows(
        rule, decision.rule, decision.severity, paths
    )


def _lost_links(plan: Plan, decided: Decided, units: list[Unit]) -> list[Decision]:
    """Return the approvals and corrected links whose texts are gone.

    An approval with one side unchanged is still of use: it shows what changed on the other.
    """
    about = {
        unit: found
        for unit in units
        for path in [unit_path(plan.workspace, unit)]
        if (found := decided.decisions.of(APPROVED, path) + decided.decisions.of(LINK, path))
    }
    return [
        decision
        for unit, texts, blocks in plan.map_pairs(_contents, list(about))[0]
        for decision in about[unit]
        if not blocks.issuperset(decision.en_blocks + decision.zh_blocks)
        or (
            decision.kind == APPROVED
            and texts.isdisjoint({without_spaces(decision.en), without_spaces(decision.zh)})
        )
    ]


def _contents(pair: Pair) -> tuple[Unit, set[str], set[str]]:
    texts = {without_spaces(link.text(side)) for link in pair.links for side in LANGUAGES if link.side(side)}
    return pair.unit, texts, {block_digest(block) for link in pair.links for block in link.en + link.zh}
