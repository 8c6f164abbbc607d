"""Narrows a check to what a branch introduced."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, partial
from itertools import chain
from pathlib import Path

from reviewer.engine.load import load_pair
from reviewer.engine.plan import Plan
from reviewer.model import InputError, Notices, Pair, ThirdLanguageError, Unit
from reviewer.project.files import display_path, recording
from reviewer.project.git import FileChange, GitError, Repository, changes_since, merge_base
from reviewer.project.hyperlinks.lost import links_to_any, lost_names
from reviewer.project.pairing import Pairing, pages_of
from reviewer.project.workspace import Workspace


@dataclass(frozen=True)
class _Branch:
    """What a branch has changed in one repository."""

    repository: Repository
    changes: dict[str, FileChange]
    contents: dict[str, bytes] = field(repr=False)  # of old blobs

    def old_files(self) -> Iterator[tuple[str, Callable[[], bytes] | None]]:
        """Yield each changed file's real path, with what reads its old bytes. A renamed one has two."""
        changes = [change for change in self.changes.values() if not change.submodule]
        # Old pages link to a file, and old Python source imports it, by the name that it had then.
        for name, blob in [*((c.old_name, c.old) for c in changes), *((c.name, c.old) for c in changes)]:
            yield str(self.repository.top / name), partial(self._blob, blob) if blob else None

    def _blob(self, blob: str) -> bytes:
        if blob not in self.contents:
            self.contents.update(self.repository.blobs([blob]))
        return self.contents[blob]


@dataclass(frozen=True)
class Since:
    """The documents as they were where the branch began."""

    branches: tuple[_Branch, ...]  # a repository comes before any that holds it
    workspace: Workspace

    @cached_property
    def then(self) -> Workspace:
        """The project with the files that it had then. Its settings are today's."""
        return self.workspace.with_overlay(dict(chain.from_iterable(b.old_files() for b in self.branches)))

    def as_it_was(self, unit: Unit) -> Unit | None:
        """Return the unit without the files that the branch added, or None if that is all of them."""
        en, zh = (path if path and self._existed(path) else None for path in (unit.en, unit.zh))
        return Unit(unit.kind, en, zh) if en or zh else None

    def old_pair(self, unit: Unit) -> Pair | None:
        """Return the unit as it was, read and aligned, or None if it is new or could not be read then."""
        try:
            old = self.as_it_was(unit)
            with recording():  # what a past revision holds cannot change
                return load_pair(old, self.then) if old else None
        except (InputError, ThirdLanguageError):
            return None

    def touches(self, path: str | Path) -> bool:
        branch, name = self._find(path)
        return name in branch.changes

    def all_changes(self) -> Iterator[tuple[Path, FileChange]]:
        """Yield each change with the top of its repository."""
        for branch in self.branches:
            yield from ((branch.repository.top, change) for change in branch.changes.values())

    def _existed(self, path: str) -> bool:
        branch, name = self._find(path)
        return name not in branch.changes or branch.changes[name].old is not None

    def _find(self, path: str | Path) -> tuple[_Branch, str]:
        """Return a file's repository and its name there. Outside them all, the name matches no change."""
        named = [(branch, branch.repository.name_of(path)) for branch in self.branches]
        return next((each for each in named if not os.path.isabs(each[1])), named[0])  # noqa: PTH117


def narrow(plan: Plan, ref: str) -> Plan:
    """Return the plan for what changed since the branch left `ref`. Git's refusal is an `InputError`."""
    notes: list[str] = []
    since = since_of(plan, ref, notes)
    affected = _lost_their_counterpart(plan, since) | _may_have_lost_a_target(plan, since)
    affected |= {
        unit
        for unit in plan.units
        if unit.kind == "catalogue" and any(map(since.touches, pages_of(plan.workspace, unit.paths[0]) or ()))
    }
    code_changed = _code_changed(plan, since)
    notes += _changed_settings(plan, since)
    units = [
        unit
        for unit in plan.units
        if any(map(since.touches, unit.paths)) or unit in affected or (unit.kind == "api" and code_changed)
    ]
    if not units:
        notes.append(f'no document has changed since "{ref}"')
    left_out = {path: reason for path, reason in plan.left_out.items() if since.touches(path)}
    notices = plan.notices + Notices(notes=tuple(notes))
    return replace(plan, units=units, since=since, left_out=left_out, notices=notices)


def since_of(plan: Plan, ref: str, notes: list[str]) -> Since:
    """Return the documents as they were where the branch left `ref`. Git's refusal is an `InputError`."""
    try:
        documents = _by_repository(plan, notes)
        bases = _bases(list(documents), ref, notes)
        inner_first = sorted(documents, key=lambda repository: -len(repository.top.parts))
        return Since(
            tuple(_read_branch(each, bases[each], documents[each]) for each in inner_first), plan.workspace
        )
    except GitError as error:
        raise InputError(f'cannot compare with "{ref}": {error}') from error


def commit_on(workspace: Workspace, when: str) -> str:
    """Return a git ref as it is. For a date, return the last commit before that day, or else the first."""
    try:
        day = date.fromisoformat(when) if "-" in when else None
    except ValueError:
        day = None
    if not day:
        return when
    repository = workspace.repository_of(workspace.root)
    commits = repository.git("rev-list", "-1", "--first-parent", f"--before={day} 00:00:00", "HEAD", "--")
    commits = commits or repository.git("rev-list", "--max-parents=0", "--first-parent", "HEAD", "--")
    return commits.decode().strip()


def _by_repository(plan: Plan, notes: list[str]) -> dict[Repository, list[str]]:
    """Return the documents of each repository. The project's own comes first, even if it has none."""
    workspace, outside_git = plan.workspace, []
    documents: dict[Repository, list[str]] = defaultdict(list)
    for folder in (workspace.root, *workspace.paired_folders()):
        with suppress(GitError):  # the settings may stand above two checkouts
            documents[workspace.repository_of(folder)] = []
    if not documents:
        documents[workspace.repository_of(workspace.root)] = []  # raises git's reason
    for path in (path for unit in plan.units for path in unit.paths):
        try:
            repository = workspace.repository_of(path)
            documents[repository].append(path)
            is_inside = not os.path.isabs(repository.name_of(path))  # noqa: PTH117
        except GitError:
            is_inside = False
        if not is_inside:
            outside_git.append(path)
    if outside_git:
        notes.append(f"pages outside git count as unchanged, such as {outside_git[0]}")
    return documents


def _bases(repositories: list[Repository], ref: str, notes: list[str]) -> dict[Repository, str]:
    """Return the commit that each repository is compared with. At least one must know `ref`."""
    own, *others = repositories
    knowing = [each for each in repositories if not others or each.commit_of(ref)] or [own]
    # In a shallow clone the ref has probably not been fetched, and `merge_base` says how to.
    bases = {own: merge_base(own, ref)} if own in knowing or own.shallow else {}
    for repository in (each for each in repositories if each not in bases):
        if own in bases and (pinned := own.submodule_commit(bases[own], repository.top)):
            bases[repository] = pinned
        elif repository in knowing:
            bases[repository] = merge_base(repository, ref)
        else:
            bases[repository] = merge_base(repository, "HEAD")
            where = display_path(repository.top)
            notes.append(
                f'the repository at {where} has no "{ref}", so only its uncommitted edits count as new'
            )
    return bases


def _read_branch(repository: Repository, base: str, paths: list[str]) -> _Branch:
    names = set(map(repository.name_of, paths))
    changes = changes_since(repository, base, names)
    # Read at once, so that a clone without them fails here and does not make every finding new.
    old = (changes[name].old for name in names if name in changes)
    return _Branch(repository, changes, repository.blobs(filter(None, old)))


def _lost_their_counterpart(plan: Plan, since: Since) -> set[Unit]:
    gone = {
        top / change.old_name
        for top, change in since.all_changes()
        if change.deleted or change.old_name != change.name
    }
    if not gone:
        return set()
    matcher, real_path = Pairing.of(plan.workspace).matcher, plan.workspace.files.real_path
    naming, patterns = matcher.naming, matcher.patterns
    keys = {naming.of(page).key for page in gone}
    left = {side[1] for page in gone if (side := patterns.side_of(page))}
    lone = {unit: Path(real_path(unit.paths[0])) for unit in plan.units if not (unit.en and unit.zh)}
    return {unit for unit, page in lone.items() if page in left or naming.of(page).key in keys}


def _may_have_lost_a_target(plan: Plan, since: Since) -> set[Unit]:
    """Return the units that mention a file, an anchor, a label or a term that the branch took away."""
    lost = set()
    for top, change in since.all_changes():
        if change.old and not change.submodule:
            lost |= lost_names(since.then, plan.workspace, str(top / change.old_name))
    if not lost:
        return set()
    untouched = (unit for unit in plan.units if not any(map(since.touches, unit.paths)))
    return {
        unit for unit in untouched if any(links_to_any(plan.workspace, path, lost) for path in unit.paths)
    }


def _code_changed(plan: Plan, since: Since) -> bool:
    workspace = plan.workspace
    sources = [workspace.files.real_path(workspace.locate(api.source)) for api in workspace.settings.api]
    return any(
        (top / name).is_relative_to(source)
        for source in sources
        for top, change in since.all_changes()
        for name in (change.name, change.old_name)
        if name.endswith((".py", ".pyi"))
    )


def _changed_settings(plan: Plan, since: Since) -> Iterator[str]:
    workspace = plan.workspace
    for path in dict.fromkeys([workspace.settings_path, *workspace.glossary_files(plan.options.glossaries)]):
        if path and since.touches(path):
            yield (
                f"{workspace.relative(path)} has changed; a check of the whole project shows what that means "
                "for text that has not"
            )
