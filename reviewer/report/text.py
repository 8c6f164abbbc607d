"""Findings in words: as a compiler prints them, and for formats that show them on their own."""

from collections import Counter
from collections.abc import Iterator

from reviewer.engine.families import rule_named
from reviewer.engine.run import Outcome
from reviewer.model import LANGUAGE_NAMES, LANGUAGES, Finding, Language, Place, other
from reviewer.report.terminal import clip, fitting, leading_path, paint, printable
from reviewer.report.wording import detail_of, message_of
from reviewer.text.messages import language_name, severity_name, tr, tr_count
from reviewer.text.script import display_width, quote, unwrap


def render_text(outcome: Outcome, width: int = 100, colour: bool = False) -> Iterator[str]:
    for finding in outcome.findings:
        yield from finding_lines(finding, width, colour)
        yield ""
    yield from summary_lines(outcome.summary)


def finding_lines(finding: Finding, width: int, colour: bool) -> Iterator[str]:
    yield headline(finding, colour)
    yield from _excerpt(finding, width, colour)
    yield from _counterpart(finding, width, colour)
    yield from (note_line(line, colour) for line in (*detail_of(finding), *_choices(finding)))


def note_line(words: str, colour: bool) -> str:
    return f"{paint('      =', 'dim', colour)} {printable(words)}"


def render_concise(outcome: Outcome, colour: bool = False) -> Iterator[str]:
    yield from (headline(finding, colour) for finding in outcome.findings)
    yield from summary_lines(outcome.summary)


def headline(finding: Finding, colour: bool = False) -> str:
    place = paint(f"{leading_path(finding.path)}:{finding.line}:{finding.column}:", "bold", colour)
    severity = paint(f"{severity_name(finding.severity)}:", finding.severity, colour)
    return f"{place} {severity} {printable(message_of(finding))} {paint(f'[{finding.rule}]', 'dim', colour)}"


def _choices(finding: Finding) -> Iterator[str]:
    """Yield what to write if one side is right, and what if the other is."""
    for choice in sorted(finding.choices, key=lambda choice: choice.language == "en"):
        place = f"{choice.path}:{choice.fix.edits[0].line}"
        yield tr(
            "if the {language} is right, write {new} for {old} in {place}",
            language=language_name(other(choice.language)),
            new=quote(choice.new),
            old=quote(choice.old),
            place=place,
        )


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
    count = Counter(summary)

    def listed(**parts: str) -> str:
        return tr(", ").join(words for key, words in parts.items() if count[key])

    found = listed(
        errors=tr_count("{count} error", "{count} errors", count["errors"]),
        warnings=tr_count("{count} warning", "{count} warnings", count["warnings"]),
        hints=tr_count("{count} hint", "{count} hints", count["hints"]),
    )
    yield tr(
        "{findings} in {files} ({blocks}).",
        findings=found or tr("No findings"),
        files=tr_count("{count} file", "{count} files", count["files"]),
        blocks=tr_count("{count} aligned block", "{count} aligned blocks", count["links"]),
    )
    if gaps := listed(
        unpaired_pages=tr_count(
            "{count} page without a counterpart",
            "{count} pages without a counterpart",
            count["unpaired_pages"],
        ),
        stub_pages=tr_count("{count} stub page", "{count} stub pages", count["stub_pages"]),
        untranslated_entries=tr_count(
            "{count} untranslated entry", "{count} untranslated entries", count["untranslated_entries"]
        ),
        fuzzy_entries=tr_count("{count} fuzzy entry", "{count} fuzzy entries", count["fuzzy_entries"]),
    ):
        yield tr("Not translated: {things}.", things=gaps)
    if left_out := listed(
        vendored_files=tr_count("{count} vendored file", "{count} vendored files", count["vendored_files"]),
        test_files=tr_count("{count} test file", "{count} test files", count["test_files"]),
        template_files=tr_count("{count} template", "{count} templates", count["template_files"]),
        prompt_files=tr_count("{count} prompt", "{count} prompts", count["prompt_files"]),
        site_source_files=tr_count(
            "{count} file beside a site's pages",
            "{count} files beside a site's pages",
            count["site_source_files"],
        ),
    ):
        yield tr("Left out unless named: {things}.", things=left_out)
    if lone := count["not_compared_files"]:
        yield tr_count(
            "Not compared: {count} file that seems to be translated, in an unknown layout or format.",
            "Not compared: {count} files that seem to be translated, in an unknown layout or format.",
            lone,
        )
    if skipped := count["skipped_files"]:
        yield tr_count(
            "Skipped: {count} catalogue that is not English and Chinese.",
            "Skipped: {count} catalogues that are not English and Chinese.",
            skipped,
        )
    if decided := count["decided"]:
        yield tr("{findings} not shown: in the baseline, dismissed or approved.", findings=_findings(decided))
    if fixed := count["fixed"]:
        yield tr("Fixed {findings}.", findings=_findings(fixed))
    if offers := listed(
        fixable=tr("{count} with --fix", count=f"{count['fixable']:,}"),
        fixable_unsafe=tr("{count} with --fix --unsafe-fixes", count=f"{count['fixable_unsafe']:,}"),
    ):
        yield tr("Can be fixed: {things}.", things=offers)


def _findings(count: int) -> str:
    return tr_count("{count} finding", "{count} findings", count)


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
