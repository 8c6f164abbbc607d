"""Narrows a check to what a branch introduced."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from reviewer.engine.plan import Plan
from reviewer.model import InputError, Notices, Unit
from reviewer.project.files import NoSuchFileError
from reviewer.project.git import FileChange, GitError, Repository, changes_since, merge_base
from reviewer.project.pairing import Naming, Patterns
from reviewer.project.walk import Tree


@dataclass(frozen=True)
class Since:
    """The documents as they were where the branch began."""

    repository: Repository
    changes: dict[str, FileChange]
    _contents: dict[str, bytes] = field(default_factory=dict, repr=False)

    def as_it_was(self, unit: Unit) -> Unit | None:
        """Return the unit less the files that the branch added, or None if that is all of them."""
        en, zh = (path if path and self._existed(path) else None for path in (unit.en, unit.zh))
        return Unit(unit.kind, en, zh) if en or zh else None

    def old_bytes(self, path: str) -> bytes | None:
        """Return what the file at today's path held, or None if it has not changed."""
        name = self.repository.name_of(path)
        # Old Python source imports a module by the name that it had then.
        change = self.changes.get(name) or self._renamed.get(name)
        if change is None:
            return None
        if change.old is None:
            raise NoSuchFileError("was added by the branch", path)
        if change.old not in self._contents:
            self._contents.update(self.repository.blobs([change.old]))
        return self._contents[change.old]

    @cached_property
    def _renamed(self) -> dict[str, FileChange]:
        return {change.old_name: change for change in self.changes.values()}

    def touches(self, path: str | Path) -> bool:
        return self.repository.name_of(path) in self.changes

    def _existed(self, path: str) -> bool:
        change = self.changes.get(self.repository.name_of(path))
        return change is None or change.old is not None


def narrow(plan: Plan, ref: str) -> Plan:
    """Return the plan for what changed since the branch left `ref`. Git's refusal is an `InputError`."""
    try:
        repository = plan.workspace.repository_of(plan.workspace.root)
        names = {path: repository.name_of(path) for unit in plan.units for path in unit.paths}
        changes = changes_since(repository, merge_base(repository, ref), set(names.values()))
        # Read at once, so that a clone without them fails here and does not make every finding new.
        old = (changes[name].old for name in names.values() if name in changes)
        since = Since(repository, changes, repository.blobs(filter(None, old)))
    except GitError as error:
        raise InputError(f'cannot compare with "{ref}": {error}') from error
    orphaned, code_changed = _lost_their_counterpart(plan, since), _code_changed(plan, since)
    notes = list(_what_is_left_out(plan, since, list(names.values())))
    units = [
        unit
        for unit in plan.units
        if any(names[path] in changes for path in unit.paths)
        or unit in orphaned
        or (unit.kind == "api" and code_changed)
    ]
    if not units:
        notes.append(f'no document has changed since "{ref}"')
    left_out = {path: reason for path, reason in plan.left_out.items() if since.touches(path)}
    return replace(
        plan, units=units, since=since, left_out=left_out, notices=plan.notices + Notices(notes=tuple(notes))
    )


def _lost_their_counterpart(plan: Plan, since: Since) -> set[Unit]:
    gone = {
        since.repository.top / change.old_name
        for change in since.changes.values()
        if change.deleted or change.old_name != change.name
    }
    if not gone:
        return set()
    naming, patterns = Naming(Tree(plan.workspace), plan.workspace.root), Patterns(plan.workspace)
    keys = {naming.of(page).key for page in gone}
    left = {side[1] for page in gone if (side := patterns.side_of(page))}
    lone = {unit: Path(unit.paths[0]).resolve() for unit in plan.units if not (unit.en and unit.zh)}
    return {unit for unit, page in lone.items() if page in left or naming.of(page).key in keys}


def _code_changed(plan: Plan, since: Since) -> bool:
    sources = [plan.workspace.locate(api.source).resolve() for api in plan.workspace.settings.api]
    return any(
        (since.repository.top / name).is_relative_to(source)
        for source in sources
        for change in since.changes.values()
        for name in (change.name, change.old_name)
        if name.endswith((".py", ".pyi"))
    )


def _what_is_left_out(plan: Plan, since: Since, documents: list[str]) -> Iterator[str]:
    workspace = plan.workspace
    for path in dict.fromkeys([workspace.settings_path, *workspace.glossary_files(plan.options.glossaries)]):
        if path and since.touches(path):
            yield (
                f"{workspace.relative(path)} has changed; a check of the whole project shows what that means "
                "for text that has not"
            )
    for change in since.changes.values():
        if change.submodule and any(name.startswith(f"{change.name}/") for name in documents):
            yield f"{change.name} is a submodule; check its changes from inside it"
