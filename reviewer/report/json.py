"""Findings as JSON. Keys may be added within a version, but none is removed or changes its meaning."""

import json
from typing import Any

import msgspec

from reviewer.engine.run import Outcome
from reviewer.model import Finding, Place

FORMAT_VERSION = 1


def to_json(value: object) -> str:
    """Return JSON in ASCII only, so that it survives any console's encoding."""
    return json.dumps(msgspec.to_builtins(value))


def render_json(outcome: Outcome) -> str:
    return to_json(
        {
            "version": FORMAT_VERSION,
            "findings": [_finding(finding) for finding in outcome.findings],
            "errors": outcome.failures,
            "notes": outcome.notes,
            "summary": outcome.summary,
        }
    )


def _place(place: Place | None) -> dict[str, Any] | None:
    return {"path": place.path, "line": place.line, "end_line": place.end_line} if place else None


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message,
        "path": finding.path,
        "line": finding.line,
        "column": finding.column,
        "end_line": finding.end_line,
        "end_column": finding.end_column,
        "en": _place(finding.en),
        "zh": _place(finding.zh),
        "fix": {"safe": finding.fix.safe, "edits": finding.fix.edits} if finding.fix else None,
        "choices": [{"path": choice.path, "edits": choice.fix.edits} for choice in finding.choices],
        "fingerprint": finding.fingerprint,
        "confidence": round(finding.confidence, 3),
        "detail": finding.detail or None,
        **({"variants": finding.conflict.variants} if finding.conflict else {}),
    }
