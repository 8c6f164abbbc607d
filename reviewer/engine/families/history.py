"""Gathers the past of a job's pages from git and from the approvals."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import PurePath

from reviewer.engine.families import Prepared
from reviewer.engine.parallel import usable_cores
from reviewer.engine.plan import Plan
from reviewer.model import Remarks, Unit
from reviewer.model.history import History, PageHistory, Texts
from reviewer.project.decisions import APPROVED, read_decisions, unit_path
from reviewer.project.git import GitError, Repository
from reviewer.project.git_log import committed, revisions

_RULE = "history/outdated"


def prepare(plan: Plan, _: ExitStack) -> Prepared:
    """Whatever git cannot give is a note, and the rule does what it can without."""
    pairs = [unit for unit in plan.units if unit.kind == "pages" and unit.en and unit.zh]
    pages: dict[str, PageHistory] = {}
    notes: list[str] = []
    by_repository: dict[Repository, list[str]] = defaultdict(list)
    try:
        for unit in pairs:
            english, chinese = map(plan.workspace.repository_of, unit.paths)
            if english == chinese:  # the commits of two repositories cannot be put in one order
                by_repository[english] += unit.paths
        for repository, paths in by_repository.items():
            pages |= _read_pages(repository, paths, plan.options.jobs or usable_cores(), notes.append)
    except GitError as reason:
        notes.append(f"{_RULE} has no history to go by: {reason}")
    return Prepared(History(pages, _read_approvals(plan, pairs)), Remarks(notes=tuple(notes)))


def _read_pages(
    repository: Repository, paths: list[str], jobs: int, note: Callable[[str], None]
) -> dict[str, PageHistory]:
    if (head := repository.commit_of("HEAD")) is None:
        return {}
    names = {path: repository.name_of(path) for path in paths}
    inside = {name for name in names.values() if not PurePath(name).is_absolute() and "\n" not in name}
    at_head = committed(repository, head, inside)
    contents = repository.blobs(blob for _, blob in at_head.values())
    try:
        past = revisions(repository, head, {name for name, _ in at_head.values()}, jobs)
    except GitError as reason:
        note(
            f"{_RULE} sees only uncommitted edits: git cannot read the older revisions, "
            f"as happens in a partial clone ({reason})"
        )
        past = {}
    if repository.shallow:
        note(f"{_RULE} sees only as far back as this shallow clone; run `git fetch --unshallow`")
    return {
        path: PageHistory(contents[found[1]], tuple(past.get(found[0], ())))
        for path, name in names.items()
        if (found := at_head.get(name))
    }


def _read_approvals(plan: Plan, pairs: list[Unit]) -> dict[Unit, list[Texts]]:
    if not (pairs and (decisions := read_decisions(plan.workspace))):
        return {}
    return {
        unit: [{"en": approval.en, "zh": approval.zh} for approval in approvals]
        for unit in pairs
        if (approvals := decisions.of(APPROVED, unit_path(plan.workspace, unit)))
    }
