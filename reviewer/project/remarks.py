"""The remarks file: a version, then one remark a line, sorted so that git merges it well."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from reviewer.model.remarks import Remark
from reviewer.project.record_files import (
    Record,
    RecordFile,
    new_paths,
    read_if_there,
    save_if_changed,
)
from reviewer.project.workspace import Workspace
from reviewer.project.writing import locked

FORMAT_VERSION = 1

ByPath = dict[str, list[Remark]]


class RemarksFile:
    """What a file holds, with renamed pages followed. Fields that a later release added are kept."""

    def __init__(self, workspace: Workspace, data: bytes) -> None:
        self._file = RecordFile(FORMAT_VERSION, "remark", "path")
        self._records: dict[Remark, Record] = {}
        self._file.decode(data, workspace.remarks_path, self._take)
        moved = new_paths(workspace, {remark.path for remark in self._records})
        for old in [remark for remark in self._records if remark.path in moved]:
            path = moved[old.path]
            self._records[replace(old, path=path)] = self._records.pop(old) | {"path": path}

    def __contains__(self, remark: Remark) -> bool:
        return remark in self._records

    def by_path(self) -> ByPath:
        found: ByPath = {}
        for remark in sorted(self._records):
            found.setdefault(remark.path, []).append(remark)
        return found

    def change(self, add: Iterable[Remark], remove: Iterable[Remark]) -> None:
        """Add and remove remarks, in memory. One that is both removed and added stays."""
        for remark in remove:
            self._records.pop(remark, None)
        for remark in add:
            self._records.setdefault(remark, msgspec.to_builtins(remark))

    def encode(self) -> bytes:
        return self._file.encode(self._records[remark] for remark in sorted(self._records))

    def _take(self, record: Any) -> None:
        self._records[msgspec.convert(record, Remark)] = record


def read_remarks(workspace: Workspace) -> RemarksFile:
    """Return the remarks, also those whose text has changed. Raises `InputError` for a damaged file."""
    return RemarksFile(workspace, read_if_there(workspace.files.on_disk, workspace.remarks_path))


def update_remarks(
    workspace: Workspace, add: Sequence[Remark] = (), remove: Sequence[Remark] = ()
) -> list[Remark]:
    """Change the file in one step, and return those of `add` that it did not hold yet."""
    with locked(workspace):
        remarks = read_remarks(workspace)
        new = [remark for remark in dict.fromkeys(add) if remark not in remarks]
        if new or any(remark in remarks for remark in remove):
            remarks.change(add, remove)
            save_if_changed(workspace, workspace.remarks_path, remarks.encode())
    return new
