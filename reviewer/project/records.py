"""A project's decisions and remarks. Each of the two files is read once, until it changes."""

from collections.abc import Sequence

from reviewer.model import InputError, Unit
from reviewer.model.remarks import Remark
from reviewer.project.decisions import BASELINE, DISMISSED, LINK, Decision, Decisions, read_decisions
from reviewer.project.files import Files
from reviewer.project.record_files import read_if_there
from reviewer.project.remarks import ByPath, read_remarks
from reviewer.project.workspace import Workspace, question


def _decisions(_files: Files, _path: str, workspace: Workspace) -> Decisions | InputError:
    try:
        return read_decisions(workspace)
    except InputError as error:
        return error


def decisions_of(workspace: Workspace) -> Decisions:
    """Return the project's decisions, which must not be changed. Raises `InputError` for a damaged file."""
    found = workspace.files.on_disk.parsed(workspace.decisions_path, _decisions, workspace.on_disk)
    if isinstance(found, InputError):
        raise found
    return found


def _remarks(_files: Files, _path: str, workspace: Workspace) -> ByPath:
    return read_remarks(workspace).by_path()


def all_remarks(workspace: Workspace) -> ByPath:
    """Return the project's remarks. Raises `InputError` for a damaged file."""
    return workspace.files.on_disk.parsed(workspace.remarks_path, _remarks, workspace.on_disk)


@question
def decided_about(workspace: Workspace, path: str, kind: str) -> list[Decision]:
    """Return the decisions of one kind that are kept under a path."""
    try:
        return decisions_of(workspace).of(kind, workspace.relative(path))
    except InputError:
        if f'"{LINK}"'.encode() in read_if_there(workspace.files.on_disk, workspace.decisions_path):
            raise
        return []  # it corrects no link, so `align` can do without it


@question
def former_paths(workspace: Workspace, path: str) -> list[str]:
    """Return the paths that the decided fingerprints of a file were made with, if it has moved since."""
    decisions = (each for kind in (BASELINE, DISMISSED) for each in decided_about(workspace, path, kind))
    return sorted({decision.moved_from for decision in decisions if decision.moved_from})


@question
def remarks_about(workspace: Workspace, path: str) -> list[Remark]:
    return all_remarks(workspace).get(workspace.relative(path), [])


def remarks_of(workspace: Workspace, unit: Unit) -> Sequence[Remark]:
    return remarks_about(workspace, unit.paths[-1])
