"""A long report with one entry for each decision. The most serious come last, where a terminal stops."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from reviewer.engine.fix import usable_fix
from reviewer.engine.grouping import FOLD_ABOVE, Group, GroupKey, group_findings, grouper
from reviewer.engine.plan import Plan
from reviewer.engine.run import Outcome
from reviewer.model import Finding, Severity
from reviewer.report.terminal import leading_path, paint, printable
from reviewer.report.text import finding_lines, headline, note_line, summary_lines
from reviewer.report.wording import group_size, group_title
from reviewer.text.messages import severity_name, tr
from reviewer.text.script import display_width

_PLACES_SHOWN = 3


def render_folded(outcome: Outcome, plan: Plan, width: int = 100, colour: bool = False) -> Iterator[str]:
    groups = group_findings(outcome.findings, grouper(plan))
    in_bulk = [group for group in groups if group.key.kind != "same" or group.is_of_lead_ins]
    problems = [group for group in groups if group.key.kind == "same" and not group.is_of_lead_ins]
    if not plan.options.select:
        problems, floods = _without_floods(problems)
        in_bulk += floods
    for severity in reversed(Severity):
        own = [group for group in problems if group.severity is severity]
        # Only as many get their excerpts as a person will read.
        in_full = sum(group.severity.rank <= severity.rank for group in problems) <= FOLD_ABOVE
        for group in own:
            yield from _problem(group, in_full, width, colour)
        yield from [""] if own and not in_full else []
        # What needs no reading stands before the errors.
        for group in sorted(in_bulk, key=_is_fixable) if severity is Severity.WARNING else ():
            yield from _bulk(group, colour)
    yield from _overview(outcome.findings, colour)
    yield from summary_lines(outcome.summary)
    yield from _next_commands(groups, plan, colour)


def _without_floods(problems: Sequence[Group]) -> tuple[list[Group], list[Group]]:
    """Return the problems to list, and one group for each rule with more warnings than anyone would read."""
    by_rule: dict[tuple[str, Severity], list[Group]] = defaultdict(list)
    for group in problems:
        if group.severity is not Severity.ERROR and not group.is_habit:
            by_rule[group.key.rule, group.severity].append(group)
    floods = [groups for groups in by_rule.values() if len(groups) > FOLD_ABOVE]
    folded = {group.key for groups in floods for group in groups}
    return [group for group in problems if group.key not in folded], [
        Group(GroupKey("many", groups[0].key.rule), [each for group in groups for each in group.findings])
        for groups in floods
    ]


def _is_fixable(group: Group) -> bool:
    return group.key.kind == "fixable"


def _problem(group: Group, in_full: bool, width: int, colour: bool) -> Iterator[str]:
    first, *others = group.findings
    yield from finding_lines(first, width, colour) if in_full else [headline(first, colour)]
    if others:
        words = tr("the same in {size}; also at {places}", size=group_size(group), places=_places(others))
        yield note_line(words, colour)
    yield from _habit_note(group, colour)
    yield from [""] if in_full else []


def _habit_note(group: Group, colour: bool) -> Iterator[str]:
    if group.is_habit:
        yield note_line(tr("if this habit is meant, one dismissal in `reviewer tui` covers it"), colour)


def _bulk(group: Group, colour: bool) -> Iterator[str]:
    severity = paint(f"{severity_name(group.severity)}:", group.severity, colour)
    rule = paint(f" [{group.key.rule}]", "dim", colour) if group.key.rule else ""
    yield f"{severity} {group_title(group)}: {group_size(group)}{rule}"
    if group.key.rule:  # the commonest are the ones to look at
        alike = sorted(_by_message(group.findings), key=len, reverse=True)
        for findings in alike[:_PLACES_SHOWN]:
            count = f" (×{len(findings):,})" if findings[1:] else ""
            yield f"    {headline(findings[0], colour)}{count}"
    else:
        files = Counter(finding.path for finding in group.findings).most_common(_PLACES_SHOWN)
        yield from (f"    {leading_path(path)} (×{count:,})" for path, count in files)
    yield from _habit_note(group, colour)
    if group.key.kind == "many":
        yield note_line(tr("`--select {rule}` lists them", rule=group.key.rule), colour)
    yield ""


def _by_message(findings: Sequence[Finding]) -> list[list[Finding]]:
    alike = defaultdict(list)
    for finding in findings:
        alike[finding.message].append(finding)
    return list(alike.values())


def _places(findings: Sequence[Finding]) -> str:
    places = list(dict.fromkeys(f"{finding.path}:{finding.line}" for finding in findings))
    return ", ".join(places[:_PLACES_SHOWN]) + (", …" if places[_PLACES_SHOWN:] else "")


def _overview(findings: Sequence[Finding], colour: bool) -> Iterator[str]:
    """Yield a table of the findings by rule. The rules with errors come first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for finding in findings:
        counts[finding.rule].update([finding.severity, *(["--fix"] if usable_fix(finding, False) else [])])
    columns = [name for name in (*Severity, "--fix") if any(own[name] for own in counts.values())]
    titles = [severity_name(name) if isinstance(name, Severity) else name for name in columns]
    widest = max(map(len, counts)) + 2

    def row(name: str, cells: Sequence[str]) -> str:
        figures = "".join(" " * (9 - display_width(cell)) + cell for cell in cells)
        return f"{name}{' ' * (widest - display_width(name))}{figures}".rstrip()

    yield paint(row(tr("rule"), titles), "bold", colour)
    for rule in sorted(counts, key=lambda rule: [-counts[rule][severity] for severity in Severity]):
        yield row(
            printable(rule), [f"{counts[rule][name]:,}" if counts[rule][name] else "" for name in columns]
        )
    yield ""


def _next_commands(groups: Sequence[Group], plan: Plan, colour: bool) -> Iterator[str]:
    scope = printable("".join(f" {shlex.quote(word)}" for word in _scope(plan)))
    yield tr("Findings are folded; `reviewer check --all{scope}` shows each.", scope=scope)
    if any(map(_is_fixable, groups)):
        step = tr("Next: `reviewer check --fix{scope}` makes the safe fixes.", scope=scope)
    else:
        step = tr("Next: `reviewer tui{scope}` goes through them by group.", scope=scope)
    yield paint(step, "bold", colour)


def _scope(plan: Plan) -> Iterator[str]:
    """Yield the arguments that make another command find the same. Without them, `--fix` would do more."""
    options = plan.options
    yield from (f"--select={names}" for names in options.select)
    yield from (f"--ignore={names}" for names in options.ignore)
    yield from (f"--glossary={file}" for file in options.glossaries)
    yield from [f"--since={options.since}"] if options.since else []
    yield from map(str, plan.paths)
