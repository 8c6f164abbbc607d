"""Shows findings in the editor, on both sides of a pair."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from lsprotocol import types

from reviewer.engine.families import rule_named
from reviewer.engine.grouping import gather
from reviewer.lsp.documents import Documents, OpenFile
from reviewer.lsp.positions import Buffer
from reviewer.model import LANGUAGES, Failure, Finding, Language, Pair, Severity, Span, Unit
from reviewer.report.wording import detail_of, message_of
from reviewer.session.pages import Item
from reviewer.session.project import Project
from reviewer.text.messages import language_name
from reviewer.text.script import unwrap

SOURCE = "reviewer"
_LONGEST_QUOTATION = 200
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.HINT: types.DiagnosticSeverity.Hint,
}


class Mark(NamedTuple):
    """A finding at one place. `item` is the one that its fixes belong to."""

    path: str
    diagnostic: types.Diagnostic
    finding: Finding
    item: Item


class Marker:
    """Places the findings of the open files. It holds for one state of their texts."""

    def __init__(self, documents: Documents) -> None:
        self._documents, self._buffer = documents, cache(documents.buffer)

    def diagnostics(self) -> dict[str, list[types.Diagnostic]]:
        """Return what to show, by path. Every open file is among them, also a clean one."""
        files = self._documents.files.values()
        found = defaultdict(list, {file.path: list[types.Diagnostic]() for file in files})
        units = {unit: file.project for file in files for unit in file.units if file.project}
        failures = [file.failure for file in files if file.failure]
        for unit, project in units.items():
            failures += project.page(unit).result.notices.failures
            for mark in self._marks(project, unit):
                found[mark.path].append(mark.diagnostic)
        for failure in dict.fromkeys(failures):
            if failure.path:
                found[failure.path].append(self._of_failure(failure.path, failure))
        return found

    def marks_in(self, file: OpenFile) -> list[Mark]:
        marks = (mark for unit in file.units if file.project for mark in self._marks(file.project, unit))
        return [mark for mark in marks if mark.path == file.path]

    def _marks(self, project: Project, unit: Unit) -> Iterator[Mark]:
        """Yield the findings as `check` gives them for this unit. Drift is in each side that is open."""
        items = project.items(unit)
        at = {_start(item.finding): item for item in reversed(items)}
        own = {id(item.finding): item for item in items}
        pair = cache(partial(project.pair, unit))
        for finding in gather((item.finding for item in items), project.page(unit).result.tally):
            item = own.get(id(finding)) or at[_start(finding)]
            for path, where in self._places(finding, pair):
                yield Mark(path, self._of_finding(finding, path, where), finding, item)

    def _places(self, finding: Finding, pair: Callable[[], Pair]) -> Iterator[tuple[str, types.Range]]:
        buffer = self._buffer(finding.path)
        start, end = (finding.line, finding.column), (finding.end_line, finding.end_column)
        yield finding.path, types.Range(buffer.position(*start), buffer.position(*end))
        if not rule_named(finding.rule).bilingual:
            return
        for language, place in zip(LANGUAGES, (finding.en, finding.zh), strict=True):
            if place and place.path != finding.path and place.path in self._documents.files:
                buffer, span = self._buffer(place.path), _fact_on(language, finding, pair)
                yield place.path, buffer.range(span) if span else _lines(buffer, place.line, place.end_line)

    def _of_finding(self, finding: Finding, path: str, where: types.Range) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(
                types.Location(
                    self._documents.uri_of(place.path),
                    _lines(self._buffer(place.path), place.line, place.end_line),
                ),
                f"{language_name(language)}: {unwrap(place.text[:_LONGEST_QUOTATION])}",
            )
            for language, place in zip(LANGUAGES, (finding.en, finding.zh), strict=True)
            if place and not (place.path == path and place.line <= where.start.line + 1 <= place.end_line)
        ]
        return types.Diagnostic(
            where,
            "\n".join([message_of(finding), *detail_of(finding)]),
            severity=_SEVERITIES[finding.severity],
            code=finding.rule,
            source=SOURCE,
            related_information=related or None,
        )

    def _of_failure(self, path: str, failure: Failure) -> types.Diagnostic:
        where = self._buffer(path).whole_line(failure.line or 1)
        return types.Diagnostic(where, failure.message, types.DiagnosticSeverity.Error, source=SOURCE)


def _start(finding: Finding) -> object:
    return finding.rule, finding.path, finding.line, finding.column


def _lines(buffer: Buffer, first: int, last: int) -> types.Range:
    return types.Range(buffer.whole_line(first).start, buffer.whole_line(last).end)


def _fact_on(language: Language, finding: Finding, pair: Callable[[], Pair]) -> Span | None:
    """Return where the words that a finding is about stand in one side's file, if it names any."""
    fact = next((each for each in finding.highlights if each.language == language), None)
    if not fact or finding.link_index is None:
        return None
    start, links = 0, pair().links[finding.link_index :][:1]
    for block in (block for link in links for block in link.side(language)):
        if fact.end <= start + len(block.text):
            return block.locate(max(fact.start - start, 0), fact.end - start)
        start += len(block.text) + 1
    return None
