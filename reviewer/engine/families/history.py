"""Gathers the past of a plan's pages from git and from the approvals."""

from collections.abc import Callable
from contextlib import ExitStack
from heapq import merge
from pathlib import PurePath

from reviewer.engine.families import Prepared
from reviewer.engine.parallel import usable_cores
from reviewer.engine.plan import Plan
from reviewer.model import Notices, Unit
from reviewer.model.history import History, PageHistory, Revision, Texts
from reviewer.project.decisions import APPROVED, read_decisions, unit_path
from reviewer.project.git import GitError, OldGitError, Repository
from reviewer.project.git_log import committed, revisions
from reviewer.project.sync_markers import from_their_markers

_RULE = "history/outdated"


def prepare(plan: Plan, _: ExitStack) -> Prepared:
    """Return the past of each pair of pages. What git cannot give is a note, and the rule does without."""
    pairs = [unit for unit in plan.units if unit.kind == "pages" and unit.en and unit.zh]
    pages: dict[str, PageHistory] = {}
    notes: list[str] = []
    repositories: dict[str, Repository] = {}
    try:
        for path in (path for unit in pairs for path in unit.paths):
            repositories[path] = plan.workspace.repository_of(path)
        for repository in dict.fromkeys(repositories.values()):
            paths = [path for path, its in repositories.items() if its == repository]
            pages |= _read_pages(repository, paths, plan.options.jobs or usable_cores(), notes.append)
        pages |= from_their_markers(plan.workspace, pairs, pages, repositories)
    except GitError as reason:
        notes.append(f"{_RULE} has no history to go by: {reason}")
    for unit in pairs:
        if (
            all(path in pages for path in unit.paths)
            and len({repositories[path] for path in unit.paths}) == 2
        ):
            pages |= _in_one_order({path: pages[path] for path in unit.paths})
    return Prepared(History(pages, _read_approvals(plan, pairs)), Notices(notes=tuple(notes)))


def _in_one_order(pages: dict[str, PageHistory]) -> dict[str, PageHistory]:
    """Return pages of two repositories with their commits aged by the clock. Each keeps its own order."""
    timelines = ([(path, revision) for revision in page.revisions] for path, page in pages.items())
    revisions: dict[str, list[Revision]] = {path: [] for path in pages}
    for age, (path, revision) in enumerate(merge(*timelines, key=lambda each: -each[1].commit.time)):
        revisions[path].append(revision._replace(commit=revision.commit._replace(age=age)))
    return {path: page._replace(revisions=tuple(revisions[path])) for path, page in pages.items()}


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
    except OldGitError:
        raise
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
