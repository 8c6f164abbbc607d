"""Checks one unit. The command, the API and the session all go through here:

load → rules → selection, severities and ignore comments → merge → place → what a branch brought
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from glossary import Glossary
from glossary.scripts import foreign_characters
from reviewer.engine.families import FAMILIES, RULES, Prepared
from reviewer.engine.ignore_comments import IgnoreComments
from reviewer.engine.load import Coverage, load_pair, measure
from reviewer.engine.placing import Placer, with_former_names
from reviewer.engine.plan import Options, Plan
from reviewer.engine.same_finding import introduced
from reviewer.engine.selection import Selection
from reviewer.fixes import breaks_a_link, may_break_a_link
from reviewer.formats.strings.keys import quote_key
from reviewer.history import PairHistory
from reviewer.model import (
    LANGUAGES,
    Block,
    Failure,
    Finding,
    InputError,
    Link,
    Notices,
    Pair,
    Severity,
    ThirdLanguageError,
    Unit,
)
from reviewer.model.wording import say
from reviewer.project.files import recording
from reviewer.project.hyperlinks.linked_names import linked_names
from reviewer.project.workspace import Workspace
from reviewer.rules.merge import Graded, one_per_defect
from reviewer.rules.rule import Context, Problem, Reported, Rule

if TYPE_CHECKING:
    from reviewer.engine.since import Since

Tally = Counter[tuple[str, str]]
"""For a rule that gathers its findings, and each of its subjects: the places where it could be reported."""


@dataclass(frozen=True)
class UnitResult:
    """`findings` are all of the unit's, whatever has been decided about them."""

    unit: Unit
    coverage: Coverage
    findings: list[Finding] = field(default_factory=list)
    notices: Notices = field(default_factory=Notices)
    tally: dict[tuple[str, str], int] = field(default_factory=dict)  # a part of the `Tally`
    old: frozenset[str] = frozenset()  # the fingerprints of those that were there before the branch

    @property
    def new(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.fingerprint not in self.old]


class Inspection(NamedTuple):
    """A unit that could be read, while it is in memory."""

    pair: Pair
    history: PairHistory
    result: UnitResult


@dataclass(frozen=True)
class Checker:
    """Holds no state of any pair, and pickles, so every worker process can have one."""

    workspace: Workspace
    selection: Selection
    glossary: Glossary
    prepared: Mapping[str, Prepared]  # by family
    since: "Since | None" = None
    fixing: bool = (
        False  # fixes will be made, so those that would break a link from another page are withheld
    )

    @property
    def loose_findings(self) -> list[Finding]:
        """Those that belong to no unit."""
        return [finding for each in self.prepared.values() for finding in each.findings]

    @property
    def notices(self) -> Notices:
        return Notices(notes=self.glossary.notes) + Notices.of(
            each.notices for each in self.prepared.values()
        )

    def check_unit(self, unit: Unit) -> UnitResult:
        found = self.inspect(unit)
        return found.result if isinstance(found, Inspection) else found

    def inspect(self, unit: Unit) -> Inspection | UnitResult:
        """Return the unit's pair, past and result, or only its result if it cannot be read."""
        try:
            pair = load_pair(unit, self.workspace)
        except ThirdLanguageError as reason:
            return UnitResult(unit, Coverage("skipped"), notices=reason.notices(unit.paths[0]))
        except InputError as error:
            return self._with_old(self._check_what_is_readable(unit, error.failure))
        context = Context(self._resources(pair))
        history = context.find(PairHistory) or PairHistory(pair)
        return Inspection(pair, history, self._with_old(self._check(pair, context)))

    @property
    def configuration(self) -> object:
        """All that its results depend on beside the project and `keys`, or None if that is not known."""
        families = {name: each.key for name, each in self.prepared.items()}
        if self.since or None in families.values():
            return None
        return self.selection.key, self.glossary.terms, families, self.fixing

    def keys(self, units: Sequence[Unit]) -> dict[Unit, str]:
        """Return what the families' resources are for each unit. A unit is left out if one cannot tell."""
        known = [each.keys(units) for each in self.prepared.values()]
        return {u: "".join(keys[u] for keys in known) for u in units if all(u in keys for keys in known)}

    def read_ahead(self, units: Sequence[Unit]) -> None:
        for each in self.prepared.values():
            each.read_ahead(units)

    def reading(self, workspace: Workspace) -> "Checker":
        """Return a checker for other texts of the same files. To it, every finding is new."""
        return replace(self, workspace=workspace, since=None)

    def selecting(self, names: Collection[str], unit: Unit) -> "Checker | None":
        """Return a checker for the named rules on one unit, with hints, or None if none of them can run.

        A family that was not prepared is prepared now, unless it needs a server or the whole project.
        """
        local = {name for name, each in FAMILIES.items() if not (each.external or each.learns_from_all)}
        select = [r.name for r in RULES if r.name in names and r.family in {*local, *self.prepared}]
        if not select:
            return None
        missing = Selection(self.workspace, select, ignore=list(self.prepared), hints=True)
        with ExitStack() as stack:
            more = prepare_families(Plan(self.workspace, Options(jobs=1), missing, [unit]), stack)
        selection = Selection(self.workspace, select, hints=True)
        return replace(self, selection=selection, prepared={**self.prepared, **more})

    def check_pair(self, pair: Pair) -> UnitResult:
        return self._check(pair, Context(self._resources(pair)))

    def _check(self, pair: Pair, context: Context) -> UnitResult:
        comments = IgnoreComments(pair)
        reported, failures = self._run_rules(pair, context)
        placer = Placer(pair, self.workspace.relative)
        named = placer.named(reported)
        shown = one_per_defect(list(self._select(pair, named, placer, comments)))
        shown = with_former_names(shown, named, pair, self.workspace)
        shown = [_keeping_script(found, pair) for found in shown]
        findings = sorted(map(placer.finding, map(self._keeping_links, shown)), key=reading_order)
        tally: Tally = Counter()
        for rule in self.selection.rules:
            counts = rule.gathering.tally(pair, context) if rule.gathering else {}
            tally.update({(rule.name, subject): count for subject, count in counts.items()})
        notices = Notices((*pair.failures, *comments.failures, *failures), pair.notes)
        return UnitResult(pair.unit, measure(pair, self.workspace), findings, notices, dict(tally))

    def _resources(self, pair: Pair) -> Iterator[object]:
        yield self.glossary.for_script(pair.script)
        for each in self.prepared.values():
            yield from each.resources(self.workspace, pair)

    def _keeping_links(self, found: Graded) -> Graded:
        """Return the problem, without its fix if that would break a link from another page."""
        block, edits = found.problem.at, found.problem.edits
        if not (self.fixing and edits and isinstance(block, Block) and may_break_a_link(block, edits)):
            return found
        breaks = breaks_a_link(block, edits, linked_names(self.workspace.on_disk, str(self.workspace.root)))
        return found._replace(problem=structs.replace(found.problem, edits=())) if breaks else found

    def _run_rules(self, pair: Pair, context: Context) -> tuple[list[Reported], list[Failure]]:
        reported: list[Reported] = []
        failures = []
        for rule in self.selection.rules:
            try:
                reported += [(rule, problem) for problem in rule.check(pair, context)]
            except InputError as error:
                failures.append(error.failure)
        if (family := FAMILIES.get(pair.unit.kind)) and family.regrade:
            reported = list(family.regrade(pair, reported, self.selection.rules, context))
        return reported, failures

    def _select(
        self, pair: Pair, found: list[Graded], placer: Placer, comments: IgnoreComments
    ) -> Iterator[Graded]:
        """Return the problems that the user wants to see, with the user's severities."""
        for each in found:
            rule, problem = each.rule, each.problem
            name = problem.name or rule.name
            found_as = each.severity
            if pair.unit.kind == "strings":
                each = each._replace(problem=_naming_its_key(rule, problem))
            if found_as is Severity.ERROR and (
                pair.unit.kind == "strings" or _is_never_shown(rule, problem.link)
            ):
                found_as = Severity.WARNING
            severity = self.selection.severity(name, found_as)
            paths = placer.source_of(problem).path, *(pair.unit.paths if rule.bilingual else ())
            if not self.selection.shows(rule, name, severity, paths):
                continue
            if not (comments and comments.quiet(name, placer.lines(rule, problem))):
                yield each._replace(severity=severity)

    def _check_what_is_readable(self, unit: Unit, failure: Failure) -> UnitResult:
        """Return what the one-language rules find in the page of a pair that can be read."""
        findings, notices = [], Notices((failure,))
        is_pair = unit.kind == "pages" and len(unit.paths) == 2
        for language, path in zip(LANGUAGES, unit.paths, strict=True) if is_pair else ():
            if path != failure.path:
                lone = Unit("pages", path, None) if language == "en" else Unit("pages", None, path)
                alone = self.reading(self.workspace).check_unit(lone)
                findings += alone.findings
                notices += alone.notices
        return UnitResult(unit, Coverage("unreadable"), findings, notices)

    def _with_old(self, result: UnitResult) -> UnitResult:
        """Return the result, with the findings marked that today's rules give for the unit's old text too."""
        if not (self.since and result.findings and (unit := self.since.as_it_was(result.unit))):
            return result
        older = {name: each.before_branch() for name, each in self.prepared.items()}
        with recording():  # what a past revision holds cannot change
            before = replace(self.reading(self.since.then), prepared=older).check_unit(unit)
        new = {finding.fingerprint for finding in introduced(result.findings, before.findings)}
        return replace(result, old=frozenset(finding.fingerprint for finding in result.findings) - new)


def _is_never_shown(rule: Rule, link: Link | None) -> bool:
    """Return whether a problem is in an entry whose text is gone, or in the markup of a fuzzy one."""
    if not link or rule.name == "markup/duplicate":  # that one makes gettext refuse the whole file
        return False
    return link.gone or (link.fuzzy and rule.family == "markup")


def _naming_its_key(rule: Rule, problem: Problem) -> Problem:
    """Return a problem of a string file, with its key in the message if it is about both strings."""
    link = problem.link
    key = link.message.context if link and link.message and link.en and link.zh else None
    if not (link and key and rule.bilingual) or key == link.text("en"):
        return problem
    message = say("{message}, in {key}", message=problem.message, key=quote_key(key))
    return structs.replace(problem, message=message)


def _keeping_script(found: Graded, pair: Pair) -> Graded:
    """Return the problem, without its fix if that would write Simplified Chinese into a Traditional page."""
    problem = found.problem
    if pair.script == "simplified" or problem.language == "en":
        return found
    if foreign_characters("".join(edit.text for edit in problem.edits), pair.script):
        return found._replace(problem=structs.replace(problem, edits=()))
    return found


def prepare_families(plan: Plan, stack: ExitStack, stage: int | None = None) -> dict[str, Prepared]:
    """Return what the selected families need, or those of one stage. A failure stops no other."""
    prepared = {}
    for name, family in FAMILIES.items():
        if family.prepare and plan.selection.has(name) and stage in (None, family.stage):
            try:
                prepared[name] = plan.prepared.get(name) or family.prepare(plan, stack)
            except InputError as error:
                prepared[name] = Prepared(notices=Notices((error.failure,)))
    return prepared


@contextmanager
def open_checker(plan: Plan, fixing: bool = False) -> Iterator[Checker]:
    glossary = plan.workspace.load_glossary(plan.options.glossaries)
    with ExitStack() as stack:
        yield Checker(
            plan.workspace, plan.selection, glossary, prepare_families(plan, stack), plan.since, fixing
        )


def reading_order(finding: Finding) -> tuple[str, int, int, str, str]:
    return finding.path, finding.line, finding.column, finding.rule, finding.fingerprint
