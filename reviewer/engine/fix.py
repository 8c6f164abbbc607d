"""Fixes a unit in memory, pass after pass, until there is nothing left to fix."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from reviewer.engine.decisions import Decided, Move, moved_findings, moved_links
from reviewer.engine.load import load_pair
from reviewer.engine.pipeline import Checker
from reviewer.engine.same_finding import successors
from reviewer.model import Failure, Finding, Fix, InputError, Unit
from reviewer.project.decisions import APPROVED, LINK, Decisions, unit_path
from reviewer.project.writing import Change, Writer, draft

_MOST_PASSES = 50


@dataclass
class FixResult:
    """What fixing a unit would write. `fixed` counts the findings of each path."""

    changes: dict[str, Change] = field(default_factory=dict)
    fixed: dict[str, int] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    def new_bytes(self, path: str) -> bytes | None:
        return self.changes[path].new if path in self.changes else None


def usable_fix(finding: Finding, unsafe: bool) -> Fix | None:
    return finding.fix if finding.fix and (finding.fix.safe or unsafe) else None


@dataclass(frozen=True)
class Fixer:
    """`findings` are all of each unit's; those with a `kept` fingerprint are decided or old, and stay."""

    checker: Checker
    decisions: Decisions
    findings: dict[Unit, list[Finding]]
    kept: dict[Unit, set[str]]
    unsafe: bool

    def __call__(self, unit: Unit) -> FixResult:
        result = FixResult()
        try:
            self._fix(unit, result)
        except InputError as error:
            return FixResult(failures=[error.failure])
        return result

    def _fix(self, unit: Unit, result: FixResult) -> None:
        findings = self.findings[unit]
        checker = self.checker.reading(self.checker.workspace.with_overlay(result.new_bytes))
        now = {finding.fingerprint: finding for finding in findings}
        for _ in range(_MOST_PASSES):
            kept = {now[name].fingerprint for name in self.kept[unit] if name in now}
            fixed = self._pass([finding for finding in findings if finding.fingerprint not in kept], result)
            if not fixed:
                break
            before, findings = findings, checker.check_unit(unit).findings
            became = successors(before, findings, fixed)
            now = {name: became[was.fingerprint] for name, was in now.items() if was.fingerprint in became}
        else:
            message = f"not fixed: {_MOST_PASSES} passes did not settle it; do two terms undo each other?"
            raise InputError(message, next(iter(result.changes)))
        workspace = self.checker.workspace
        decided, path = Decided(workspace, self.decisions), unit_path(workspace, unit)
        result.moves += moved_findings(decided, self.findings[unit], now)
        if self.decisions.of(APPROVED, path) or self.decisions.of(LINK, path):
            result.moves += moved_links(
                decided, load_pair(unit, workspace), load_pair(unit, checker.workspace)
            )

    def _pass(self, findings: list[Finding], result: FixResult) -> set[str]:
        """Gives the fingerprints of what it fixed."""
        by_path: dict[str, dict[Fix, list[str]]] = {}
        for finding in findings:
            if fix := usable_fix(finding, self.unsafe):
                by_path.setdefault(finding.path, {}).setdefault(fix, []).append(finding.fingerprint)
        fixed: set[str] = set()
        for path, fixes in by_path.items():
            earlier = result.changes.get(path)
            change, taken = draft(path, list(fixes), earlier.new if earlier else None)
            if names := [name for fix in taken for name in fixes[fix]]:
                result.changes[path] = Change(path, (earlier or change).old, change.new)
                result.fixed[path] = result.fixed.get(path, 0) + len(names)
                fixed.update(names)
        return fixed


def write_fixes(units: Iterable[FixResult], writer: Writer, write: bool) -> FixResult:
    """Writes each file, or only asks whether it may. Gives all that was not refused, under real paths."""
    done = FixResult()
    for result in units:
        failures = list(result.failures)
        for path, change in result.changes.items():
            if (real := os.path.realpath(path)) in done.changes:
                continue  # reached a second time, through a symbolic link
            try:
                if write:
                    writer.write(change)
                else:
                    writer.refuse_outside(path)
                done.changes[real], done.fixed[real] = change, result.fixed[path]
            except InputError as error:
                failures.append(error.failure)
        done.failures += failures
        done.moves += [] if failures else result.moves
    return done
