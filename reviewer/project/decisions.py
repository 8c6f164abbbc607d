"""The decisions file: a version, then one JSON object a line, sorted so that git merges it well."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from reviewer.model import Severity, Unit
from reviewer.project.record_files import RecordFile, new_paths, read_if_there, save_if_changed
from reviewer.project.settings import DECISIONS_FILE
from reviewer.project.workspace import Workspace
from reviewer.project.writing import Change, locked

FORMAT_VERSION = 1
BASELINE, DISMISSED, APPROVED, LINK = KINDS = ("baseline", "dismissed", "approved", "link")
_PENDING = "pending"

Key = tuple[str, str, str]


class Decision(Struct, frozen=True, omit_defaults=True, gc=False):
    """`path` counts from the project's root: a finding's file, or for an approval or a link, `unit_path`."""

    path: str
    kind: str
    fingerprint: str
    rule: str = ""
    severity: Severity = Severity.ERROR
    message: str = ""  # for whoever reads the file; never compared
    reason: str = ""
    en: str = ""  # the approved texts
    zh: str = ""
    en_blocks: tuple[str, ...] = ()  # the digests of the blocks that a link joins
    zh_blocks: tuple[str, ...] = ()
    moved_from: str = ""  # the path that `fingerprint` was made with, where the file has moved since

    @property
    def key(self) -> Key:
        return self.path, self.kind, self.fingerprint


Move = tuple[Decision, Decision]
"""A decision to remove, and the one to add in its place."""


class _Pending(Struct):
    """Moves that count once a document is written. `fingerprint` and `before` are digests of its bytes."""

    path: str
    kind: str
    fingerprint: str
    before: str
    moves: Sequence[Move]


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def unit_path(workspace: Workspace, unit: Unit) -> str:
    """Return the path that a unit's approvals and links are kept under: its Chinese file, if it has one."""
    return workspace.relative(unit.paths[-1])


class Decisions:
    """What a file holds. Kinds and fields that a later release added are kept, and otherwise ignored."""

    def __init__(self, data: bytes = b"", path: str = DECISIONS_FILE) -> None:
        self._records: dict[Key, dict[str, Any]] = {}
        self._groups: defaultdict[tuple[str, str], dict[str, Decision]] = defaultdict(dict)
        self._pending: list[_Pending] = []
        self._file = RecordFile(FORMAT_VERSION, "decision", "kind")
        self._file.decode(data, path, self._take)

    def __iter__(self) -> Iterator[Decision]:
        return (
            found for (_, kind), group in self._groups.items() if kind in KINDS for found in group.values()
        )

    def __len__(self) -> int:
        return len(self._records)

    @property
    def paths(self) -> set[str]:
        return {path for (path, kind), group in self._groups.items() if group and kind in KINDS}

    def of(self, kind: str, path: str) -> list[Decision]:
        return list(self._groups.get((path, kind), {}).values())

    def get(self, kind: str, path: str, fingerprint: str) -> Decision | None:
        return self._groups.get((path, kind), {}).get(fingerprint)

    def change(self, add: Iterable[Decision] = (), remove: Iterable[Decision] = ()) -> None:
        """Add and remove decisions, in memory. One that is both removed and added stays."""
        for decision in remove:
            self._records.pop(decision.key, None)
            self._groups[decision.path, decision.kind].pop(decision.fingerprint, None)
        for decision in add:
            old = self._records.get(decision.key, {})
            unknown = {name: value for name, value in old.items() if name not in Decision.__struct_fields__}
            self._keep(decision, msgspec.to_builtins(decision) | unknown)

    def move(self, moves: Iterable[Move]) -> None:
        """Put decisions in the place of others, in memory. They keep the fields that are unknown here."""
        kept = [(old, new, self._records[old.key]) for old, new in moves if old.key in self._records]
        self.change(remove=(old for old, _, _ in kept))
        self._records.update((new.key, record) for _, new, record in kept)
        self.change(add=(new for _, new, _ in kept))

    def announce(self, path: str, change: Change, moves: Sequence[Move]) -> None:
        """Record moves that are to count once the document at `path` has been changed."""
        self._pending.append(_Pending(path, _PENDING, _digest(change.new), _digest(change.old), moves))

    def settle(self, workspace: Workspace) -> None:
        """Make the announced moves whose documents were written, and forget the others."""
        for pending in self._pending:
            disk, file = workspace.files.on_disk, str(workspace.locate(pending.path))
            now = _digest(disk.read(file)) if disk.is_file(file) else None
            if now == pending.fingerprint:
                self.move(pending.moves)
            elif now != pending.before:  # it was edited since, so either decision may be the one in use
                self.change(add=[new for _, new in pending.moves if new.key not in self._records])
        self._pending = []

    def rename(self, paths: Mapping[str, str]) -> None:
        """Put the decisions of files that have moved under their new paths."""
        for old in [decision for decision in self if decision.path in paths] if paths else ():
            made_with = (old.moved_from or old.path) if old.kind in (BASELINE, DISMISSED) else ""
            new = replace(old, path=paths[old.path], moved_from=made_with)
            if new.key in self._records:  # decided again under the new name
                self.change(remove=[old])
            else:
                self.move([(old, new)])

    def encode(self) -> bytes:
        records = [self._records[key] for key in sorted(self._records)]
        return self._file.encode([*records, *msgspec.to_builtins(self._pending)])

    def _keep(self, decision: Decision, record: dict[str, Any]) -> None:
        self._records[decision.key] = record
        self._groups[decision.path, decision.kind][decision.fingerprint] = decision

    def _take(self, record: Any) -> None:
        if isinstance(record, dict) and record.get("kind") == _PENDING:
            self._pending.append(msgspec.convert(record, _Pending))
        else:
            self._keep(msgspec.convert(record, Decision), record)


def read_decisions(workspace: Workspace) -> Decisions:
    """Return the decisions as they apply today: pending moves are settled, and renamed files followed.

    It is empty where there is no file. Raises `InputError` for one that cannot be understood.
    Only a writer calls this, to get a copy that it may change. Others use `records.decisions_of`.
    """
    path = workspace.decisions_path
    decisions = Decisions(read_if_there(workspace.files.on_disk, path), path)
    decisions.settle(workspace)
    decisions.rename(new_paths(workspace, decisions.paths))
    return decisions


def save_decisions(workspace: Workspace, decisions: Decisions) -> None:
    """Write the file, if it differs. The caller holds the lock, and has held it since reading."""
    save_if_changed(workspace, workspace.decisions_path, decisions.encode())


@contextmanager
def editing_decisions(workspace: Workspace) -> Iterator[Decisions]:
    """Yield the decisions, and save them on leaving. No other session can change the file in between."""
    with locked(workspace):
        decisions = read_decisions(workspace)
        yield decisions
        save_decisions(workspace, decisions)


def update_decisions(
    workspace: Workspace, add: Iterable[Decision] = (), remove: Iterable[Decision] = ()
) -> Decisions:
    """Change the file, and return all that it then holds, with what other sessions have decided."""
    with editing_decisions(workspace) as decisions:
        decisions.change(add, remove)
    return decisions


def draft_moves(workspace: Workspace, rounds: Iterable[Iterable[Move]]) -> Change:
    """Return what the file would hold after each round of moves in turn. Writes nothing."""
    decisions = read_decisions(workspace)
    for moves in rounds:
        decisions.move(moves)
    path = workspace.decisions_path
    return Change(path, read_if_there(workspace.files, path), decisions.encode())
