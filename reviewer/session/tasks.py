"""Chooses the tasks of `reviewer todo` that the queue offers, and describes each like a finding."""

from collections.abc import Iterator

from reviewer.catchup.tasks import Task, Wanted, find_tasks
from reviewer.engine.decisions import not_reviewed
from reviewer.engine.pipeline import Checker, Inspection
from reviewer.model import Finding, Severity, other
from reviewer.text.script import unwrap

_ABOUT_MISSING_TEXT = ("drift/missing", "drift/untranslated")
_LONGEST_MESSAGE = 300


def gives_tasks(finding: Finding) -> bool:
    """Return whether text is missing or outdated. A task for other drift would only repeat its finding."""
    return finding.severity is not Severity.HINT and bool(
        finding.change or finding.rule in _ABOUT_MISSING_TEXT
    )


def page_tasks(checker: Checker, found: Inspection, wanted: Wanted) -> Iterator[tuple[Task, int]]:
    """Yield a pair's tasks, each with its row."""
    pair, causes = found.pair, list(filter(gives_tasks, found.result.new))
    causes = not_reviewed(checker.workspace, pair.unit, causes)
    has_gaps = any(link.message and (link.fuzzy or not (link.en and link.zh)) for link in pair.links)
    if not (causes or has_gaps or wanted.new_pages):
        return
    rows = {
        (b.language, b.line, b.text): row for row, link in enumerate(pair.links) for b in link.en + link.zh
    }
    for task in find_tasks(found.history, causes, checker, wanted):
        if source := task.source:
            yield task, rows[other(task.language), source.line, source.text]
        else:
            yield task, rows[task.language, task.line or 0, task.current or ""]


def as_finding(task: Task) -> Finding:
    """Return a task as the queue lists it: at its translation if it has one, and else at its original."""
    source = task.source
    path, line = (source.path, source.line) if source and not task.line else (task.path, task.line or 1)
    text = unwrap(task.text[:_LONGEST_MESSAGE])
    return Finding(
        f"todo/{task.action}", Severity.HINT, text, path, line, 1, line, 1, None, None, None, task.id
    )
