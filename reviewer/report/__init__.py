"""Findings and alignments as text for people and for other programs."""

from enum import StrEnum
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reviewer.engine.run import Outcome


class ReportFormat(StrEnum):
    TEXT = "text"
    CONCISE = "concise"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"
    GITLAB = "gitlab"
    RDJSON = "rdjson"
    MARKDOWN = "markdown"


def render(outcome: "Outcome", output: ReportFormat) -> str:
    """Return the report in any format but text and concise, which depend on the terminal."""
    module = output if output in (ReportFormat.JSON, ReportFormat.MARKDOWN) else "ci"
    document: str = getattr(import_module(f"reviewer.report.{module}"), f"render_{output}")(outcome)
    return document
