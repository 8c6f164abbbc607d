"""A check from start to end: the findings of every unit, without the decisions, and then their fixes."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from reviewer.engine.checking import Also, Checking
from reviewer.engine.consistency import WithUsage, find_inconsistencies
from reviewer.engine.decisions import Decided, decision_on, renamed_findings, stale_decisions
from reviewer.engine.families.review import lapsed_remarks
from reviewer.engine.fix import Fixed, Fixer, FixResult, usable_fix, write_fixes
from reviewer.engine.grouping import gather
from reviewer.engine.load import Coverage
from reviewer.engine.parallel import Progress, map_units
from reviewer.engine.pipeline import Checker, Tally, UnitResult, open_checker, reading_order
from reviewer.engine.plan import Plan
from reviewer.engine.reuse import results_of
from reviewer.model import Failure, Finding, Notices, Unit
from reviewer.project.decisions import BASELINE, Decision, draft_moves, editing_decisions
from reviewer.project.records import decisions_of
from reviewer.project.remarks import update_remarks
from reviewer.project.writing import Change, Writer


@dataclass
class Outcome:
    """`notes` are things to say once that are no failure. `counts` are further figures for the summary."""

    findings: list[Finding]
    failures: list[Failure]
    notes: list[str]
    coverage: dict[Unit, Coverage]
    counts: dict[str, int] = field(default_factory=dict)

    @property
    def summary(self) -> dict[str, int]:
        checked = {unit: c for unit, c in self.coverage.items() if c.state not in ("skipped", "unreadable")}
        catalogues = [coverage for unit, coverage in checked.items() if unit.kind == "catalogue"]
        states = Counter(coverage.state for coverage in self.coverage.values())
        severities = Counter(finding.severity.value for finding in self.findings)
        return {
            "files": sum(len(unit.paths) for unit in checked),
            "links": sum(coverage.links for coverage in checked.values()),
            "pairs": sum(c.state == "translated" for unit, c in checked.items() if unit.kind != "catalogue"),
            "catalogues": len(catalogues),
            "unpaired_pages": states["alone"],
            "stub_pages": states["stub"],
            "untranslated_entries": sum(coverage.untranslated for coverage in catalogues),
            "fuzzy_entries": sum(coverage.fuzzy for coverage in catalogues),
            "skipped_files": states["skipped"],
            "errors": severities["error"],
            "warnings": severities["warning"],
            "hints": severities["hint"],
            "fixable": sum(1 for finding in self.findings if finding.fix and finding.fix.safe),
            "fixable_unsafe": sum(
                1 for each in self.findings if (fix := usable_fix(each, True)) and not fix.safe
            ),
            **self.counts,
        }


class Recorded(NamedTuple):
    added: int
    removed: int
    total: int  # in the whole baseline
    stale: int  # reviewers' decisions that no longer apply, and were kept


def notices_of(results: Iterable[UnitResult]) -> Notices:
    """Return what the results have to say. Several skipped catalogues share one note."""
    results = list(results)
    skipped = [result.unit.paths[0] for result in results if result.coverage.state == "skipped"]
    if len(skipped) < 2:
        return Notices.of(result.notices for result in results)
    note = f"skipped {len(skipped):,} catalogues that are not English and Chinese, such as {min(skipped)}"
    others = (result.notices for result in results if result.coverage.state != "skipped")
    return Notices.of([*others, Notices(notes=(note,))])


def add_up(results: Iterable[UnitResult], findings: Iterable[Finding], notices: Notices) -> Outcome:
    """Return the outcome of these results, of which only `findings` are shown."""
    results = list(results)
    tally: Tally = Counter()
    for result in results:
        tally.update(result.tally)
    # Several API pages may show one docstring.
    distinct = {reading_order(finding): finding for finding in findings}
    shown = gather((distinct[place] for place in sorted(distinct)), tally)
    notices = notices + notices_of(results)
    coverage = {result.unit: result.coverage for result in results}
    return Outcome(sorted(shown, key=reading_order), list(notices.failures), list(notices.notes), coverage)


class Check:
    """A plan whose units have been checked. `results` hold every finding, shown or not."""

    def __init__(
        self,
        plan: Plan,
        checker: Checker,
        decided: Decided,
        progress: Progress | None,
        also: Also[Any] | None,
    ) -> None:
        self.plan, self._checker, self._decided = plan, checker, decided
        self._fixed = Fixed()
        job = Checking(checker, WithUsage(also))
        done = results_of(job, plan.units, plan.options.jobs, progress)
        self.results = {unit: result for unit, (result, _) in done.items()}
        self._usages = {unit: more[0] for unit, (_, more) in done.items() if more}
        self.extras = {unit: more[1] for unit, (_, more) in done.items() if more and more[1] is not None}
        """What `also` gave, for each unit that could be read."""

    @property
    def notices(self) -> Notices:
        own = notices_of(self.results.values())
        return self.plan.notices + self._checker.notices + own + Notices(tuple(self._fixed.failures))

    @cached_property
    def _inconsistencies(self) -> list[Finding]:
        return find_inconsistencies(self.plan, self._checker.glossary, self._usages)

    def outcome(self) -> Outcome:
        found = self._new_findings()
        shown = [finding for finding, unit in found if not self._decided.verdict(finding, unit)]
        outcome = add_up(self.results.values(), shown, self.notices)
        outcome.counts.update(decided=len(found) - len(shown), fixed=self._fixed.count)
        outcome.counts.update(Counter(f"{reason}_files" for reason in self.plan.left_out.values()))
        if stale := self._stale():
            what = (
                "1 decision no longer applies"
                if len(stale) == 1
                else f"{len(stale):,} decisions no longer apply"
            )
            outcome.notes.append(
                f"{what}, the first in {min(d.path for d in stale)}; run `reviewer baseline --prune`"
            )
        return outcome

    def fix(self, unsafe: bool, write: bool = True, subjects: Container[str] | None = None) -> list[Change]:
        """Return the changes, each under the real path of its file. A refusal is a failure of the outcome.

        With `subjects`, only the findings about these are fixed.
        """
        workspace = self.plan.workspace
        writer = Writer(workspace, self.plan.paths)
        fixed = self._fix_in_memory(writer, unsafe, write, subjects)
        done = self._fixed = write_fixes(list(fixed.values()), writer, write)
        changes = list(done.changes.values())
        if write:
            self._decided = Decided(workspace, decisions_of(workspace), self._decided.baseline)
            again = results_of(Checking(self._checker, WithUsage(None)), list(fixed), self.plan.options.jobs)
            self.results.update((unit, result) for unit, (result, _) in again.items())
            self._usages.update((unit, more[0]) for unit, (_, more) in again.items() if more)
            vars(self).pop("_inconsistencies", None)
        elif any(done.moves):
            changes.append(draft_moves(workspace, done.moves))
        return changes

    def record_baseline(self) -> Recorded:
        """Record each open finding, even those that a report gathers, so that any folder is quiet."""
        workspace, stale = self.plan.workspace, self._stale()
        found = (
            finding for finding, unit in self._new_findings() if not self._decided.verdict(finding, unit)
        )
        add = [decision_on(workspace, finding, BASELINE) for finding in found]
        remove = [decision for decision in stale if decision.kind == BASELINE]
        total = sum(decision.kind == BASELINE for decision in self._update(add, remove))
        return Recorded(len(add), len(remove), total, len(stale) - len(remove))

    def prune(self) -> int:
        """Remove the decisions and the remarks that no longer apply, and return how many."""
        stale, lapsed = self._stale(), lapsed_remarks(self.plan)
        update_remarks(self.plan.workspace, remove=lapsed)
        if self._decided.decisions:
            self._update((), stale)
        return len(stale) + len(lapsed)

    def _update(self, add: Iterable[Decision], remove: Iterable[Decision]) -> list[Decision]:
        """Change the file and return its decisions. Those of renamed files move for good."""
        findings = (finding for result in self.results.values() for finding in result.findings)
        with editing_decisions(self.plan.workspace) as decisions:
            decisions.change(add, remove)
            decisions.move(renamed_findings(self._decided, findings))
        return list(decisions)

    def _stale(self) -> list[Decision]:
        stale = stale_decisions(self.plan, self._checker, self._decided, list(self.results.values()))
        used = {decision for finding in self._inconsistencies for decision in self._decided.about(finding)}
        return [decision for decision in stale if decision not in used]

    def _new_findings(self) -> list[tuple[Finding, Unit | None]]:
        of_units = ((finding, unit) for unit, result in self.results.items() for finding in result.new)
        loose = [*self._checker.loose_findings, *self._inconsistencies]
        return [*of_units, *((finding, None) for finding in loose)]

    def _fix_in_memory(
        self, writer: Writer, unsafe: bool, write: bool, subjects: Container[str] | None
    ) -> dict[Unit, FixResult]:
        kept: dict[Unit, set[str]] = {}
        for unit, result in self.results.items():
            shown = [finding for finding in result.new if not self._decided.verdict(finding, unit)]
            shown = [finding for finding in shown if subjects is None or finding.subject in subjects]
            if any(usable_fix(finding, unsafe) for finding in shown):
                kept[unit] = {f.fingerprint for f in result.findings} - {f.fingerprint for f in shown}
        findings = {unit: self.results[unit].findings for unit in kept}
        self._checker.read_ahead(list(kept))
        fixer = Fixer(self._checker, writer, self._decided.decisions, findings, kept, unsafe, write)
        return map_units(fixer, list(kept), self.plan.options.jobs)


@contextmanager
def open_check(
    plan: Plan,
    progress: Progress | None = None,
    baseline: bool = True,
    fixing: bool = False,
    also: Also[Any] | None = None,
) -> Iterator[Check]:
    """Yield a check of the plan. Without `baseline`, the findings recorded there count as any other.

    `fixing` also withholds the fixes that would break a link from another page.
    """
    decided = Decided(plan.workspace, decisions_of(plan.workspace), baseline)
    with open_checker(plan, fixing) as checker:
        yield Check(plan, checker, decided, progress, also)


def check(plan: Plan, progress: Progress | None = None, baseline: bool = True) -> Outcome:
    with open_check(plan, progress, baseline) as run:
        return run.outcome()
