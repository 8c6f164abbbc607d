"""What a branch leaves to translate, for its author and for the exit status of its check."""

import os
import re
from dataclasses import dataclass
from urllib.parse import quote

from reviewer.catchup.tasks import Task
from reviewer.catchup.todo import UnitWork
from reviewer.engine.families import rule_named
from reviewer.engine.run import Check
from reviewer.formats import format_found
from reviewer.model import Unit, other
from reviewer.project.files import display_path
from reviewer.project.git import GitError
from reviewer.project.workspace import Workspace

# The user's name and password, which a remote may hold, are matched and left out.
_REMOTE = re.compile(
    r"(?:https?://(?:[^/]*@)?|(?:ssh://)?[\w.-]+@)(?P<host>[\w.-]+)[:/](?P<path>[\w.~/-]+?)(?:\.git)?/?"
)


@dataclass(frozen=True)
class Branch:
    """`added` and `removed` are pages. `tasks` has every unit that was checked."""

    tasks: dict[Unit, list[Task]]
    added: list[str]
    removed: list[str]
    workspace: Workspace
    web_address: str  # of the repository's files at this commit; empty if it is not known

    def address(self, path: str, line: int | None = None) -> str:
        """Return the address of a file's line on the web, or its path from the top of the repository."""
        name = self.workspace.repository_of(self.workspace.root).name_of(path) if self.web_address else path
        if os.path.isabs(name):  # noqa: PTH117 - it is in another repository
            return ""
        # GitHub shows the lines of a page only in its plain view.
        anchor = f"{'?plain=1' * bool(self.web_address)}#L{line}" if line else ""
        return self.web_address + quote(os.fsencode(name)) + anchor


def describe_branch(run: Check) -> Branch:
    """Return what a check with `--since` and a `TaskFinder` knows of its branch."""
    plan, work = run.plan, dict[Unit, UnitWork](run.extras)
    assert plan.since, "only a branch has a description"
    pages = [path for unit in plan.units for path in unit.paths]
    existed = {path for unit in plan.units if (old := plan.since.as_it_was(unit)) for path in old.paths}
    named = [os.path.abspath(path) for path in plan.paths or ["."]]
    removed = [
        display_path(top / change.old_name)
        for top, change in plan.since.all_changes()
        if change.deleted and format_found(change.old_name)
        if any(map((top / change.old_name).is_relative_to, map(plan.workspace.files.real_path, named)))
    ]
    tasks = {unit: work[unit].tasks if unit in work else [] for unit in plan.units}
    added = [path for path in pages if path not in existed]
    return Branch(tasks, added, sorted(removed), plan.workspace, _web_address(plan.workspace))


def _web_address(workspace: Workspace) -> str:
    try:
        repository = workspace.repository_of(workspace.root)
        commit = repository.commit_of("HEAD")
        server, name = os.environ.get("GITHUB_SERVER_URL"), os.environ.get("GITHUB_REPOSITORY")
        project = f"{server}/{name}" if server and name else os.environ.get("CI_PROJECT_URL", "")
        if not project:
            remote = _REMOTE.fullmatch(repository.git("config", "remote.origin.url").decode().strip())
            project = f"https://{remote['host']}/{remote['path']}" if remote else ""
    except (GitError, UnicodeError):
        return ""
    return f"{quote(project, safe=':/')}/blob/{commit}/" if project and commit else ""


def left_to_translators(run: Check) -> set[str]:
    """Return the fingerprints of the findings about translations that the branch has not touched."""
    since, original = run.plan.since, run.plan.workspace.settings.original
    return {
        finding.fingerprint
        for unit, result in run.results.items()
        if since and (translation := unit.side(other(original or "en"))) and not since.touches(translation)
        for finding in result.findings
        if finding.path == translation or rule_named(finding.rule).bilingual
    }
