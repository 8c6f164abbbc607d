"""The Python API. These names keep working from release to release; everything else is internal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from glossary import Glossary
from reviewer.catchup.apply import plan_for
from reviewer.catchup.effort import EffortFinder
from reviewer.catchup.orders import read_order, write_json
from reviewer.catchup.reviews import apply_with_remarks
from reviewer.catchup.status import Status, summarise
from reviewer.catchup.tasks import Task, Wanted
from reviewer.catchup.todo import todo as find_work
from reviewer.catchup.xml_files import read_exchanged
from reviewer.engine.alignment import AlignedBlock, AlignedLink, AlignedPair, align_units
from reviewer.engine.plan import Options, make_plan
from reviewer.engine.run import check as run_check
from reviewer.engine.run import open_check
from reviewer.model import LANGUAGES, Failure, Finding, InputError, Language, Severity
from reviewer.project.workspace import find_workspace
from reviewer.report.todo import applied_json

__all__ = [
    "AlignedBlock",
    "AlignedLink",
    "AlignedPair",
    "Alignment",
    "Answered",
    "Applied",
    "Failure",
    "Finding",
    "InputError",
    "Report",
    "Severity",
    "Status",
    "Task",
    "Work",
    "align",
    "apply",
    "check",
    "load_glossary",
    "status",
    "todo",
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


@dataclass(frozen=True)
class Work:
    tasks: list[Task]
    failures: list[Failure]


@dataclass(frozen=True)
class Answered:
    """What became of the answer to the task with this `id`. A refusal has a `reason`."""

    id: str
    path: str
    outcome: Literal["written", "stored", "unchanged", "waiting", "unfinished", "refused"]
    reason: str | None


@dataclass(frozen=True)
class Applied:
    """`files` are the documents that were changed."""

    answers: list[Answered]
    files: list[str]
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


def todo(
    *paths: str | Path,
    to: Language | None = None,
    new_pages: bool = False,
    unique: bool = False,
    since: str | None = None,
    changed_since: str | None = None,
    glossaries: Sequence[str | Path] = (),
    jobs: int = 1,
) -> Work:
    """Return the tasks that `reviewer todo` lists."""
    if to not in (None, *LANGUAGES):
        raise InputError(f'`to` must be "en" or "zh", not {to!r}')
    plan = make_plan(paths, Options(glossaries=[*map(Path, glossaries)], jobs=jobs, since=since))
    tasks, notices = find_work(plan, Wanted(to), new_pages, changed_since=changed_since, unique=unique)
    return Work(list(tasks), list(notices.failures))


def apply(
    answers: Mapping[Task, str] | str | Path,
    *paths: str | Path,
    force: bool = False,
    write: bool = True,
    glossaries: Sequence[str | Path] = (),
    jobs: int = 1,
) -> Applied:
    """Return what became of the answers, which are checked and written as `reviewer apply` does it.

    They are the new text of each task, or the path of a work order.
    """
    if isinstance(answers, Mapping):
        order = write_json(
            [msgspec.structs.replace(task, translation=text) for task, text in answers.items()]
        )
        read = read_order("the answers", order.encode(errors="surrogatepass"))
    else:
        read = read_order(str(answers), read_exchanged(str(answers)))
    plan = plan_for(read, [*map(Path, paths)], Options(glossaries=[*map(Path, glossaries)], jobs=jobs))
    applied = apply_with_remarks(plan, read, force, write)
    told = msgspec.json.decode(applied_json(applied))
    return Applied(msgspec.convert(told["answers"], list[Answered]), told["files"], applied.failures)


def status(*paths: str | Path, depth: int = 1, jobs: int = 1) -> Status:
    """Return the figures of `reviewer status`. Raises `InputError` for a file that cannot be read."""
    with open_check(make_plan(paths, Options(jobs=jobs)), baseline=False, also=EffortFinder()) as run:
        outcome = run.outcome()
    for failure in outcome.failures:  # figures that leave a file out must not pass for the whole
        raise InputError(failure.message, failure.path, failure.line)
    return summarise(outcome, run.extras, depth)


def load_glossary(path: str | Path = ".", *, glossaries: Sequence[str | Path] = ()) -> Glossary:
    """Return the glossary that a check of `path` would use, with `glossaries` laid over it."""
    return find_workspace([path]).load_glossary([*map(Path, glossaries)])
