"""The Python API. These names keep working from release to release; everything else is internal."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from glossary import Glossary
from reviewer.engine.alignment import AlignedBlock, AlignedLink, AlignedPair, align_units
from reviewer.engine.plan import Options, make_plan
from reviewer.engine.run import check as run_check
from reviewer.model import Failure, Finding, InputError, Severity
from reviewer.project.workspace import find_workspace

__all__ = [
    "AlignedBlock",
    "AlignedLink",
    "AlignedPair",
    "Alignment",
    "Failure",
    "Finding",
    "InputError",
    "Report",
    "Severity",
    "align",
    "check",
    "load_glossary",
]


@dataclass(frozen=True)
class Report:
    """`failures` are the files that could not be checked; `summary` is as in the JSON output."""

    findings: list[Finding]
    failures: list[Failure]
    summary: dict[str, int]


@dataclass(frozen=True)
class Alignment:
    pairs: list[AlignedPair]
    failures: list[Failure]


def check(
    *paths: str | Path,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    hints: bool = False,
    glossaries: Sequence[str | Path] = (),
    jobs: int = 1,
) -> Report:
    """Return what `reviewer check` finds.

    Raises `InputError` for bad settings, a bad glossary or an unknown rule.
    """
    outcome = run_check(make_plan(paths, Options(select, ignore, hints, [*map(Path, glossaries)], jobs)))
    return Report(outcome.findings, outcome.failures, outcome.summary)


def align(*paths: str | Path, jobs: int = 1) -> Alignment:
    """Return the links that `reviewer align` shows."""
    pairs, notices = align_units(make_plan(paths, Options(jobs=jobs)))
    return Alignment(pairs, list(notices.failures))


def load_glossary(path: str | Path = ".", *, glossaries: Sequence[str | Path] = ()) -> Glossary:
    """Return the glossary that a check of `path` would use, with `glossaries` laid over it."""
    return find_workspace([path]).load_glossary([*map(Path, glossaries)])
