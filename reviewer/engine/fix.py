"""Fixes a unit in memory, pass after pass until nothing is left to fix, and then writes the result."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from glossary.saving import is_read_only
from reviewer.engine.decisions import Decided, moved_findings, moved_links
from reviewer.engine.families import rule_named
from reviewer.engine.following import catalogues_to_follow, following
from reviewer.engine.load import apply_corrections, load_pair
from reviewer.engine.pipeline import Checker
from reviewer.engine.same_finding import successors
from reviewer.model import Failure, Finding, Fix, InputError, Pair, Unit
from reviewer.project.decisions import APPROVED, KINDS, LINK, Decisions, Move, unit_path
from reviewer.project.files import Files
from reviewer.project.rewriting import Rewrite, write_rewrites
from reviewer.project.writing import Change, Writer, draft

_MOST_PASSES = 50


def usable_fix(finding: Finding, unsafe: bool) -> Fix | None:
    """Return the finding's fix, if it may be made without a person looking at it."""
    usable = finding.fix and (finding.fix.safe or unsafe) and not rule_named(finding.rule).manual_fixes
    return finding.fix if usable else None


class UnitDraft:
    """A unit's files as they are changed in memory, with their findings and the decisions about them."""

    def __init__(self, checker: Checker, unit: Unit, findings: list[Finding], decisions: Decisions) -> None:
        self.findings = findings
        self.contents: dict[str, bytes] = {}  # of the files that have changed
        self._checker, self._unit = checker.reading(checker.workspace), unit
        paths = map(checker.workspace.relative, unit.paths)
        # What each decision has become since `take_moves`.
        self._became = {each: each for path in paths for kind in KINDS for each in decisions.of(kind, path)}
        # Rules that this run leaves out are run on the side, so that their decisions follow as well.
        found = {name for finding in findings for name in (finding.fingerprint, *finding.aliases)}
        unseen = {each.rule for each in self._became if each.rule and each.fingerprint not in found}
        self._side_checker = self._checker.selecting(unseen, unit) if unseen else None

    def change(self, change: Change, fixed: Collection[str]) -> dict[str, Finding]:
        """Make a change that fixes the `fixed` findings. Return what the others became, by fingerprint."""
        workspace, earlier = self._checker.workspace, self.findings
        decided = Decided(workspace, Decisions())
        decided.decisions.change(add=self._became.values())
        before = self._pair()
        aside = self._findings(self._side_checker, before)
        self.contents[change.path] = change.new
        workspace = workspace.with_texts(self.contents)
        self._checker = self._checker.reading(workspace)
        self._side_checker = self._side_checker and self._side_checker.reading(workspace)
        if before and (after := self._pair()):
            self._move(moved_links(decided, before, after))
        after = self._pair()  # again, now that the corrected links know the new text
        self.findings = self._findings(self._checker, after)
        now = successors(earlier, self.findings, fixed)
        now_aside = successors(aside, self._findings(self._side_checker, after), fixed)
        self._move([*moved_findings(decided, aside, now_aside), *moved_findings(decided, earlier, now)])
        return now

    def _findings(self, checker: Checker | None, pair: Pair | None) -> list[Finding]:
        if not checker:
            return []
        return (checker.check_pair(pair) if pair else checker.check_unit(self._unit)).findings

    def take_moves(self) -> list[Move]:
        """Return the moves that the changes since the last call need."""
        moves = [(old, new) for old, new in self._became.items() if old != new]
        self._became = {new: new for new in self._became.values()}
        return moves

    def _move(self, moves: Iterable[Move]) -> None:
        moved = dict(moves)
        self._became = {first: moved.get(last, last) for first, last in self._became.items()}

    def _pair(self) -> Pair | None:
        """Return the pair as it is now, if there are decisions about its links and it can be read."""
        workspace = self._checker.workspace
        path = unit_path(workspace, self._unit)
        own = [each for each in self._became.values() if each.path == path and each.kind in (APPROVED, LINK)]
        try:
            pair = load_pair(self._unit, workspace) if own else None
        except InputError:
            return None  # the check reports it
        corrections = [decision for decision in own if decision.kind == LINK]
        return pair and replace(pair, links=apply_corrections(pair.links, corrections))


class Step(NamedTuple):
    """One write, and the number of findings that it fixes."""

    rewrite: Rewrite
    fixed: int


@dataclass
class FixResult:
    """What fixing a unit would write, in order. The decisions hold after each of the steps."""

    steps: list[Step] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)


@dataclass(frozen=True)
class Fixer:
    """`findings` are all of each unit's; those with a `kept` fingerprint are decided or old, and stay."""

    checker: Checker
    writer: Writer
    decisions: Decisions
    findings: dict[Unit, list[Finding]]
    kept: dict[Unit, set[str]]
    unsafe: bool
    writes: bool  # false for a patch, which may be applied where the files are not read-only

    def __call__(self, unit: Unit) -> FixResult:
        try:
            return self._fix(unit)
        except InputError as error:
            return FixResult(failures=[error.failure])

    def _fix(self, unit: Unit) -> FixResult:
        state = UnitDraft(self.checker, unit, self.findings[unit], self.decisions)
        kept, steps, refused = self.kept[unit], list[Step](), dict[str, Failure]()
        for _ in range(_MOST_PASSES):
            latest = steps[-1].rewrite.change.path if steps else None
            if not (found := self._pass(state, kept, latest, refused)):
                return FixResult(steps, list(refused.values()))
            change, fixed = found
            now = state.change(change, fixed)
            kept = {now[name].fingerprint for name in kept if name in now}
            step = Step(Rewrite(change, state.take_moves()), len(fixed))
            steps.append(_joined(steps.pop(), step) if change.path == latest else step)
        message = f"not fixed: {_MOST_PASSES} passes did not settle it; do two terms undo each other?"
        raise InputError(message, steps[-1].rewrite.change.path)

    def _pass(
        self, state: UnitDraft, kept: set[str], latest: str | None, refused: dict[str, Failure]
    ) -> tuple[Change, set[str]] | None:
        """Return the next change to one file, by preference the `latest`, and the fingerprints it fixes."""
        by_path: dict[str, dict[Fix, list[str]]] = {}
        for finding in state.findings:
            if (fix := usable_fix(finding, self.unsafe)) and finding.fingerprint not in kept:
                by_path.setdefault(finding.path, {}).setdefault(fix, []).append(finding.fingerprint)
        for path in sorted(by_path, key=lambda path: path != latest):
            if refusal := self._refusal(path):
                refused[path] = refusal
                continue
            change, taken = draft(path, list(by_path[path]), state.contents.get(path))
            if taken:
                return change, {name for fix in taken for name in by_path[path][fix]}
        return None

    def _refusal(self, path: str) -> Failure | None:
        """Return why a file will not be written. Its counterpart is then fixed against the old text."""
        for file in (path, *catalogues_to_follow(self.checker.workspace, path)):
            try:
                self.writer.refuse_outside(file)
            except InputError as error:
                return error.failure
            if self.writes and is_read_only(Path(file)):
                return Failure(file, None, "cannot be written: it is read-only")
        return None


def _joined(first: Step, second: Step) -> Step:
    """Return one step for two that change the same file."""
    (change, moves), later = first.rewrite, dict(second.rewrite.moves)
    moves = [(old, later.pop(new, new)) for old, new in moves]
    whole = Change(change.path, change.old, second.rewrite.change.new)
    return Step(Rewrite(whole, [*moves, *later.items()]), first.fixed + second.fixed)


@dataclass
class Fixed:
    """What a run has fixed. `changes` are under real paths, and `moves` in the rounds that made them."""

    changes: dict[str, Change] = field(default_factory=dict)
    count: int = 0
    moves: list[list[Move]] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    def add(self, files: Files, change: Change) -> None:
        real = files.real_path(change.path)
        self.changes[real] = Change(real, self.changes.get(real, change).old, change.new)


def write_fixes(units: Sequence[FixResult], writer: Writer, write: bool) -> Fixed:
    """Return all that was written, or without `write`, that would be. A refusal ends its unit's steps.

    Each round takes one step of every unit, so the decisions file is written a few times in all.
    """
    done = Fixed(failures=[failure for unit in units for failure in unit.failures])
    going = _each_file_once(writer.workspace.files, units)
    for number in count():
        if not (going := [steps for steps in going if number < len(steps)]):
            break
        refused = write_rewrites(writer, [steps[number].rewrite for steps in going]) if write else {}
        done.failures += [error.failure for error in refused.values()]
        going = [steps for steps in going if steps[number].rewrite.change.path not in refused]
        done.moves.append([move for steps in going for move in steps[number].rewrite.moves])
        for (change, _), fixed in (steps[number] for steps in going):
            done.add(writer.workspace.files, change)
            done.count += fixed
    _follow_into_catalogues(done, writer, write)
    return done


def _follow_into_catalogues(done: Fixed, writer: Writer, write: bool) -> None:
    # Pages may share a catalogue, so this is done last, and for one page at a time.
    workspace = writer.workspace
    for page in list(done.changes.values()):
        try:
            for change in following(workspace, page, done.changes):
                if write:
                    writer.write(change)
                done.add(workspace.files, change)
        except InputError as error:
            done.failures.append(error.failure)


def _each_file_once(files: Files, units: Sequence[FixResult]) -> list[list[Step]]:
    """Return each unit's steps, except those for a file that was reached before under another name."""
    owners: dict[str, tuple[int, str]] = {}

    def owns(number: int, path: str) -> bool:
        return owners.setdefault(files.real_path(path), (number, path)) == (number, path)

    return [
        [step for step in unit.steps if owns(number, step.rewrite.change.path)]
        for number, unit in enumerate(units)
    ]
