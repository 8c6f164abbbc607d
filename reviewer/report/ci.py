"""Findings for CI services: GitHub's annotations, GitLab's Code Quality report, reviewdog and SARIF."""

import codecs
import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any
from urllib.parse import quote

from reviewer import __version__
from reviewer.engine.families import rule_named
from reviewer.engine.run import Outcome
from reviewer.model import LANGUAGE_NAMES, Failure, Finding, Fix, InputError, Replacement, Severity, Source
from reviewer.project.decoding import decode_source
from reviewer.project.files import Files
from reviewer.report.json import to_json
from reviewer.report.markdown import escape
from reviewer.report.terminal import printable
from reviewer.report.text import counterparts, full_message, summary_lines

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "notice"}

_GITLAB_SEVERITIES = {Severity.ERROR: "major", Severity.WARNING: "minor", Severity.HINT: "info"}

_RDJSON_SEVERITIES = {Severity.ERROR: "ERROR", Severity.WARNING: "WARNING", Severity.HINT: "INFO"}

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "note"}


def render_github(outcome: Outcome) -> str:
    """Return the annotations. The worst come first, because GitHub shows only the first few of a step."""
    lines = [
        _command("error", [failure.message], file=failure.path, line=failure.line, title="reviewer")
        for failure in outcome.failures
    ]
    lines += map(_annotation, sorted(outcome.findings, key=lambda finding: finding.severity.rank))
    return "\n".join([*lines, *summary_lines(outcome.summary)])


def _annotation(finding: Finding) -> str:
    one_line = finding.line == finding.end_line  # GitHub takes columns only then
    first, *rest = full_message(finding)
    return _command(
        _COMMANDS[finding.severity],
        # The log shows nothing but the message, so it repeats the place.
        [f"{finding.path}:{finding.line}:{finding.column}: {first}", *rest],
        file=finding.path,
        line=finding.line,
        endLine=finding.end_line,
        col=finding.column if one_line else None,
        endColumn=finding.end_column if one_line else None,
        title=finding.rule,
    )


def _command(name: str, message: list[str], **properties: str | int | None) -> str:
    listed = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
        if value is not None
    )
    return f"::{name} {listed}::{'%0A'.join(map(_escaped, message))}"


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25")


def render_gitlab(outcome: Outcome) -> str:
    return to_json(
        [
            {
                "description": finding.message,
                "check_name": finding.rule,
                "fingerprint": finding.fingerprint,
                "severity": _GITLAB_SEVERITIES[finding.severity],
                "location": {"path": finding.path, "lines": {"begin": finding.line, "end": finding.end_line}},
            }
            for finding in outcome.findings
        ]
    )


class _File:
    """Gives places as reviewdog counts them: columns are bytes of UTF-8, a BOM included."""

    def __init__(self, path: str) -> None:
        try:
            data = Files().read(path)
            self.source = decode_source(path, data)
        except InputError:  # a finding about a term points into the glossary, which may be a spreadsheet
            data, self.source = b"", Source(path, "")
        self._bom = len(codecs.BOM_UTF8) * data.startswith(codecs.BOM_UTF8)
        self.takes_suggestions = codecs.lookup(self.source.encoding).name == "utf-8"

    def range(self, line: int, column: int, end_line: int, end_column: int) -> dict[str, Any]:
        return {"start": self._position(line, column), "end": self._position(end_line, end_column)}

    def suggestion(self, fix: Fix) -> dict[str, Any]:
        """Return one suggestion for all the edits, as reviewdog would offer several as alternatives."""
        edits = sorted(fix.edits, key=lambda edit: (edit.line, edit.column))
        starts, parts = self.source.line_starts, [edits[0].text]
        for before, edit in pairwise(edits):
            gap = slice(
                starts[before.end_line - 1] + before.end_column - 1, starts[edit.line - 1] + edit.column - 1
            )
            parts += [self.source.text[gap], edit.text]
        whole = self.range(edits[0].line, edits[0].column, edits[-1].end_line, edits[-1].end_column)
        return {"range": whole, "text": "".join(parts)}

    def _position(self, line: int, column: int) -> dict[str, int]:
        if not self.source.text or line >= len(self.source.line_starts):
            return {"line": line}
        before = self.source.line_text(line)[: column - 1]
        return {"line": line, "column": len(before.encode()) + 1 + self._bom * (line == 1)}


def render_rdjson(outcome: Outcome) -> str:
    diagnostics = []
    for path, findings in groupby(outcome.findings, key=lambda finding: finding.path):
        file = _File(path)
        diagnostics += [_diagnostic(finding, file) for finding in findings]
    return to_json({"source": {"name": "reviewer"}, "diagnostics": diagnostics})


def _diagnostic(finding: Finding, file: _File) -> dict[str, Any]:
    place = file.range(finding.line, finding.column, finding.end_line, finding.end_column)
    return {
        "message": "\n".join(map(escape, full_message(finding))),  # it is posted as Markdown
        "location": {"path": finding.path, "range": place},
        "severity": _RDJSON_SEVERITIES[finding.severity],
        "code": {"value": finding.rule},
        "suggestions": [file.suggestion(finding.fix)] if finding.fix and file.takes_suggestions else [],
    }


def render_sarif(outcome: Outcome) -> str:
    rules = [_rule(name) for name in sorted({finding.rule for finding in outcome.findings})]
    invocation = {
        "executionSuccessful": not outcome.failures,
        "toolExecutionNotifications": [_notification(failure) for failure in outcome.failures],
    }
    run = {
        "tool": {"driver": {"name": "reviewer", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [invocation],
        "results": [_result(finding) for finding in outcome.findings],
    }
    return to_json(
        {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    )


def _message(text: str, links: Sequence[str] = ()) -> dict[str, str]:
    """Return a SARIF message that ends with links to the related locations, which count from 1.

    Braces would be taken for placeholders, and brackets for a link.
    """
    if links or "](" in text:
        text = re.sub(r"[\\\[\]]", r"\\\g<0>", text)
    text += "".join(f"\nSee [{label}]({number})." for number, label in enumerate(links, 1))
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _rule(name: str) -> dict[str, Any]:
    rule = rule_named(name)
    return {
        "id": name,
        "shortDescription": _message(rule.summary),
        "fullDescription": _message(rule.reason),
        "help": _message(f"{rule.reason}\n\nFor examples, run: reviewer rule {rule.name}"),
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _artifact(path: str) -> dict[str, str]:
    return {"uri": quote(path, errors="surrogateescape")}


def _location(path: str, region: dict[str, int]) -> dict[str, Any]:
    return {"physicalLocation": {"artifactLocation": _artifact(path), "region": region}}


def _region(place: Finding | Replacement) -> dict[str, int]:
    return {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }


def _result(finding: Finding) -> dict[str, Any]:
    sides = counterparts(finding)
    # GitHub shows a related location only if the message links to it.
    links = [f"the {LANGUAGE_NAMES[language]} side" for language, _ in sides]
    result = {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.severity],
        "message": _message("\n".join(filter(None, (finding.message, finding.detail))), links),
        "locations": [_location(finding.path, _region(finding))],
        "relatedLocations": [
            _location(side.path, {"startLine": side.line, "endLine": side.end_line})
            | {"id": number, "message": _message(f"The {LANGUAGE_NAMES[language]} side")}
            for number, (language, side) in enumerate(sides, 1)
        ],
        # GitHub reads only the second.
        "partialFingerprints": dict.fromkeys(("reviewer/v1", "primaryLocationLineHash"), finding.fingerprint),
    }
    if finding.fix:
        replacements = [
            {"deletedRegion": _region(edit), "insertedContent": {"text": edit.text}}
            for edit in finding.fix.edits
        ]
        change = {"artifactLocation": _artifact(finding.path), "replacements": replacements}
        description = "Safe fix" if finding.fix.safe else "Changes the wording; read it first"
        result["fixes"] = [{"description": _message(description), "artifactChanges": [change]}]
    return result


def _notification(failure: Failure) -> dict[str, Any]:
    locations = [_location(failure.path, {"startLine": failure.line or 1})] if failure.path else []
    return {"level": "error", "message": _message(failure.message), "locations": locations}
