"""Findings in words: as a compiler prints them, and for formats that show them on their own."""

from collections.abc import Iterator

from reviewer.engine.families import rule_named
from reviewer.engine.run import Outcome
from reviewer.model import LANGUAGE_NAMES, LANGUAGES, Finding, Language, Place, other
from reviewer.report.terminal import clip, counted, fitting, leading_path, paint, printable
from reviewer.text.script import display_width, quote, unwrap


def render_text(outcome: Outcome, width: int = 100, colour: bool = False) -> Iterator[str]:
    for finding in outcome.findings:
        yield headline(finding, colour)
        yield from _excerpt(finding, width, colour)
        yield from _counterpart(finding, width, colour)
        for line in (*finding.detail.splitlines(), *_choices(finding)):
            yield f"{paint('      =', 'dim', colour)} {printable(line)}"
        yield ""
    yield from summary_lines(outcome.summary)


def render_concise(outcome: Outcome, colour: bool = False) -> Iterator[str]:
    yield from (headline(finding, colour) for finding in outcome.findings)
    yield from summary_lines(outcome.summary)


def headline(finding: Finding, colour: bool = False) -> str:
    place = paint(f"{leading_path(finding.path)}:{finding.line}:{finding.column}:", "bold", colour)
    severity = paint(f"{finding.severity}:", finding.severity, colour)
    return f"{place} {severity} {printable(finding.message)} {paint(f'[{finding.rule}]', 'dim', colour)}"


def _choices(finding: Finding) -> Iterator[str]:
    """Yield what to write if one side is right, and what if the other is."""
    for choice in sorted(finding.choices, key=lambda choice: choice.language == "en"):
        place = f"{choice.path}:{choice.fix.edits[0].line}"
        right = LANGUAGE_NAMES[other(choice.language)]
        yield f"if the {right} is right, write {quote(choice.new)} for {quote(choice.old)} in {place}"


def _excerpt(finding: Finding, width: int, colour: bool) -> Iterator[str]:
    """Yield the line, cut to a window around the finding, and a caret under it."""
    room, start = max(width - 9, 20), finding.column - 1
    end = finding.end_column - 1 if finding.end_line == finding.line else len(finding.excerpt)
    before = printable(finding.excerpt[max(start - room, 0) : start]).lstrip()
    after = printable(finding.excerpt[start : start + room + 1])
    lead = max(room // 3, room - display_width(after))
    if (kept := fitting(before[::-1], lead)) < len(before):
        before = "…" + before[len(before) - kept + 1 :]
    after = clip(after, room - display_width(before))
    carets = "^" * max(display_width(after[: end - start]), 1)
    yield f"{paint(f'{finding.line:>5} |', 'dim', colour)} {before}{after}"
    margin = paint(f"{'':>{max(len(str(finding.line)), 5)}} |", "dim", colour)
    yield f"{margin} {' ' * display_width(before)}{paint(carets, finding.severity, colour)}"


def _counterpart(finding: Finding, width: int, colour: bool) -> Iterator[str]:
    for language, side in counterparts(finding):
        words = clip(printable(unwrap(side.text)), max(width - 9, 20))
        yield paint(f"   {language} > {printable(side.path)}:{side.line}", "dim", colour)
        yield f"{paint('      |', 'dim', colour)} {words}"


def summary_lines(summary: dict[str, int]) -> Iterator[str]:
    def listed(*parts: tuple[str, str, str]) -> str:
        return ", ".join(counted(summary[key], one, many) for key, one, many in parts if summary.get(key))

    found = (
        listed(("errors", "error", ""), ("warnings", "warning", ""), ("hints", "hint", "")) or "No findings"
    )
    yield f"{found} in {counted(summary['files'], 'file')} ({counted(summary['links'], 'aligned block')})."
    if gaps := listed(
        ("unpaired_pages", "page without a counterpart", "pages without a counterpart"),
        ("stub_pages", "stub page", ""),
        ("untranslated_entries", "untranslated entry", "untranslated entries"),
        ("fuzzy_entries", "fuzzy entry", "fuzzy entries"),
    ):
        yield f"Not translated: {gaps}."
    if left_out := listed(
        ("vendored_files", "vendored file", ""),
        ("test_files", "test file", ""),
        ("template_files", "template", ""),
        ("prompt_files", "prompt", ""),
        ("site_source_files", "file beside a site's pages", "files beside a site's pages"),
    ):
        yield f"Left out unless named: {left_out}."
    if decided := summary.get("decided"):
        yield f"{counted(decided, 'finding')} not shown: in the baseline, dismissed or approved."
    if fixed := summary.get("fixed"):
        yield f"Fixed {counted(fixed, 'finding')}."
    offers = [f"{summary['fixable']:,} with --fix"] if summary["fixable"] else []
    offers += (
        [f"{summary['fixable_unsafe']:,} with --fix --unsafe-fixes"] if summary["fixable_unsafe"] else []
    )
    if offers:
        yield f"Can be fixed: {', '.join(offers)}."


def counterparts(finding: Finding) -> list[tuple[Language, Place]]:
    """Return the sides that a reader must see beside the finding's own line."""
    if not rule_named(finding.rule).bilingual:
        return []
    return [
        (language, side)
        for language, side in zip(LANGUAGES, (finding.en, finding.zh), strict=True)
        if side and not (side.path == finding.path and side.line <= finding.line <= side.end_line)
    ]


def full_message(finding: Finding) -> list[str]:
    """Return the message, what the counterpart says, and the detail, a line each."""
    sides = [
        f"{LANGUAGE_NAMES[language]}, {side.path}:{side.line}: {quote(side.text, 200)}"
        for language, side in counterparts(finding)
    ]
    return [finding.message, *sides, *finding.detail.splitlines()]
