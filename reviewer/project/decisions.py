"""The decisions file: a version, then one JSON object a line, sorted so that git merges it well."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from reviewer.model import InputError, Severity, Unit
from reviewer.project.settings import DECISIONS_FILE
from reviewer.project.workspace import Workspace
from reviewer.project.writing import Change, Writer, locked, save

FORMAT_VERSION = 1
BASELINE, DISMISSED, APPROVED, LINK = KINDS = ("baseline", "dismissed", "approved", "link")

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

    @property
    def key(self) -> Key:
        return self.path, self.kind, self.fingerprint


def unit_path(workspace: Workspace, unit: Unit) -> str:
    """The path that a unit's approvals and links are kept under: its Chinese file, where it has one."""
    return workspace.relative(unit.paths[-1])


class Decisions:
    """What a file holds. Kinds and fields that a later release added are kept, and otherwise ignored."""

    def __init__(self, data: bytes = b"", path: str = DECISIONS_FILE) -> None:
        self._records: dict[Key, dict[str, Any]] = {}
        self._groups: defaultdict[tuple[str, str], dict[str, Decision]] = defaultdict(dict)
        self._header: dict[str, Any] = {"version": FORMAT_VERSION}
        self._newline = "\r\n" if b"\r\n" in data else "\n"
        for number, line in enumerate(data.removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
            if line.strip():
                self._read_line(line, path, number)

    def __iter__(self) -> Iterator[Decision]:
        return (
            found for (_, kind), group in self._groups.items() if kind in KINDS for found in group.values()
        )

    def __len__(self) -> int:
        return len(self._records)

    def of(self, kind: str, path: str) -> list[Decision]:
        return list(self._groups.get((path, kind), {}).values())

    def get(self, kind: str, path: str, fingerprint: str) -> Decision | None:
        return self._groups.get((path, kind), {}).get(fingerprint)

    def change(self, add: Iterable[Decision] = (), remove: Iterable[Decision] = ()) -> None:
        """In memory only. What is both removed and added stays."""
        for decision in remove:
            self._records.pop(decision.key, None)
            self._groups[decision.path, decision.kind].pop(decision.fingerprint, None)
        for decision in add:
            old = self._records.get(decision.key, {})
            unknown = {name: value for name, value in old.items() if name not in Decision.__struct_fields__}
            self._keep(decision, msgspec.to_builtins(decision) | unknown)

    def encode(self) -> bytes:
        records = [self._header, *(self._records[key] for key in sorted(self._records))]
        lines = (json.dumps(record, ensure_ascii=False) + self._newline for record in records)
        return "".join(lines).encode(errors="backslashreplace")

    def _keep(self, decision: Decision, record: dict[str, Any]) -> None:
        self._records[decision.key] = record
        self._groups[decision.path, decision.kind][decision.fingerprint] = decision

    def _read_line(self, line: bytes, path: str, number: int) -> None:
        if line.startswith((b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")):
            message = "merge conflict markers; delete them and keep the lines of both sides"
            raise InputError(message, path, number)
        try:
            record = json.loads(line.decode())
            if not isinstance(record, dict) or "kind" in record or "version" not in record:
                self._keep(msgspec.convert(record, Decision), record)
            elif record["version"] == FORMAT_VERSION:
                self._header = record
            else:
                message = f"version {record['version']!r} is not known to this release; upgrade reviewer"
                raise InputError(message, path, number)
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            raise InputError(f"not a decision: {getattr(error, 'msg', error)}", path, number) from error


def read_decisions(workspace: Workspace) -> Decisions:
    """Empty where there is no file. Raises `InputError` for one that cannot be understood."""
    path = workspace.decisions_path
    return Decisions(_read(path), path)


@contextmanager
def editing_decisions(workspace: Workspace) -> Iterator[Decisions]:
    """The file as it is now, saved on leaving. No other session can change it in between."""
    path = workspace.decisions_path
    Writer(workspace).refuse_outside(path)
    with locked(workspace):
        data = _read(path)
        decisions = Decisions(data, path)
        yield decisions
        if (new := decisions.encode()) != data:
            save(path, new)


def update_decisions(
    workspace: Workspace, add: Iterable[Decision] = (), remove: Iterable[Decision] = ()
) -> Decisions:
    """Gives all that the file then holds, with what other sessions have decided."""
    with editing_decisions(workspace) as decisions:
        decisions.change(add, remove)
    return decisions


def draft_decisions(workspace: Workspace, add: Iterable[Decision], remove: Iterable[Decision]) -> Change:
    """What `update_decisions` would write."""
    path = workspace.decisions_path
    decisions = Decisions(data := _read(path), path)
    decisions.change(add, remove)
    return Change(path, data, decisions.encode())


def _read(path: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from error


def corrections_of(workspace: Workspace, unit: Unit) -> list[Decision]:
    """Return the links that reviewers have corrected in a unit."""
    decisions = workspace.parsed(workspace.decisions_path, _read_corrections)
    return decisions.of(LINK, unit_path(workspace, unit)) if decisions else []


def _read_corrections(path: str) -> Decisions:
    data = _read(path)
    # A baseline of thousands of lines is not parsed in every worker for nothing.
    return Decisions(data if f'"{LINK}"'.encode() in data else b"", path)
