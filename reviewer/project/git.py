"""Reads a git repository: its commits, blobs and changes. No hook, pager, prompt or fetch is run."""

import os
import re
import shlex
import subprocess
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from reviewer.model import InputError
from reviewer.project.files import Files

_SETTINGS = (
    "-c",
    f"core.hooksPath={os.devnull}",
    "-c",
    "core.fsmonitor=false",
    "-c",
    "i18n.logOutputEncoding=UTF-8",
)
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "",  # stops the fetches of a git that is too old for the next
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
_NOT_INHERITED = (
    # Git sets these for a hook, and they hold only in the hook's own working directory.
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"),
    # These would overrule the arguments.
    *("GIT_DIFF_OPTS", "GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS"),
)

_OLDEST_GIT = (2, 28)  # the first with --no-relative

_IN_ACTIONS = "in GitHub Actions, give actions/checkout `fetch-depth: 0`"
_NOT_FETCHED = re.compile(rb"promisor remote|lazy fetching disabled")
_PARTIAL = "old files were not downloaded; run `git fetch --refetch --no-filter`, or clone without --filter"

RAW_DIFF = ("--raw", "-z", "--no-abbrev", "--no-ext-diff", "--no-textconv", "--no-relative", "--no-color")
_SUBMODULE = "160000"
_RENAMED_FROM = 0.5  # the share of lines in common; git's own bar


class GitError(InputError):
    """Git is missing or refused. The message is its reason."""


class OldGitError(GitError):
    """Git is older than `_OLDEST_GIT`."""


def _refuse_old_git(folder: Path) -> None:
    found = re.search(r"(\d+)\.(\d+)", _run(folder, ["--version"]).decode(errors="replace"))
    if found and (int(found[1]), int(found[2])) < _OLDEST_GIT:
        oldest = ".".join(map(str, _OLDEST_GIT))
        raise OldGitError(f"git {oldest} or newer is needed, and this is git {found[0]}")


def _run(folder: Path, arguments: Sequence[str], given: bytes = b"") -> bytes:
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    command = ["git", "--no-pager", *_SETTINGS, *arguments]
    try:
        done = subprocess.run(
            command, cwd=folder, env=inherited | _ENVIRONMENT, input=given, capture_output=True, check=False
        )
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from error
    if done.returncode:
        if done.stderr and "--version" not in arguments:
            _refuse_old_git(folder)
        if _NOT_FETCHED.search(done.stderr):
            raise GitError(_PARTIAL)
        lines = done.stderr.decode(errors="replace").splitlines()
        reason = next((line for line in lines if line.startswith("fatal: ")), "git failed")
        raise GitError(reason.removeprefix("fatal: "))
    return done.stdout


@dataclass(frozen=True)
class Repository:
    top: Path
    shallow: bool
    _folders: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def holding(cls, folder: Path) -> "Repository":
        try:
            answer = _run(folder, ["rev-parse", "--is-shallow-repository", "--show-toplevel"])
        except GitError as error:
            if str(error).startswith("not a git repository"):
                raise GitError("the documents are not in a git repository") from error
            raise
        shallow, _, top = os.fsdecode(answer).removesuffix("\n").partition("\n")
        return cls(Path(top).resolve(), shallow == "true")

    def git(self, *arguments: str, given: bytes = b"") -> bytes:
        return _run(self.top, arguments, given)

    def name_of(self, path: str | Path) -> str:
        """Return what git calls a file. One outside the repository keeps its absolute path."""
        folder, name = os.path.split(file := os.path.join(os.getcwd(), path))
        if folder not in self._folders:
            self._folders[folder] = os.path.realpath(folder)
        real = os.path.realpath(file) if os.path.islink(file) else os.path.join(self._folders[folder], name)
        return real.removeprefix(os.path.join(self.top, "")).replace(os.sep, "/")

    def tracked(self) -> list[str]:
        """Return the names of the files in the index, sorted."""
        return sorted(os.fsdecode(self.git("ls-files", "-z")).split("\0")[:-1])

    def is_partial(self) -> bool:
        """Return whether this clone may lack the contents of old revisions."""
        with suppress(GitError):  # git fails if no setting matches
            return bool(
                self.git("config", "--get-regexp", r"^(extensions\.partialclone|remote\..*\.promisor)$")
            )
        return False

    def own_file(self, name: str) -> Path:
        """Return the place of one of git's own files, such as `info/exclude`."""
        return self.top / os.fsdecode(self.git("rev-parse", "--git-path", name)).removesuffix("\n")

    def commit_of(self, ref: str) -> str | None:
        """Return the id of the commit that `ref` names, or None."""
        if ref.startswith("-"):  # git would take it for an option
            return None
        try:
            answer = self.git("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")
        except OldGitError:
            raise
        except GitError:
            return None
        commit = answer.decode().strip()
        return commit if commit.isalnum() else None  # "^main" is answered with "^" and an id

    def submodule_commit(self, commit: str, folder: Path) -> str | None:
        """Return the commit that a submodule was pinned to, or None if the folder was none in `commit`."""
        if not folder.is_relative_to(self.top):
            return None
        entry = self.git("ls-tree", commit, "--", f":(literal){self.name_of(folder)}").split()
        return entry[2].decode() if entry[:1] == [_SUBMODULE.encode()] else None

    def blobs(self, ids: Iterable[str]) -> dict[str, bytes]:
        """Return the contents of blobs, through one process."""
        wanted = list(dict.fromkeys(ids))
        if not wanted:
            return {}
        answer = self.git("cat-file", "--batch", "--buffer", given="\n".join([*wanted, ""]).encode())
        contents, at = {}, 0
        for blob in wanted:
            start = answer.index(b"\n", at) + 1
            size = answer[at:start].split()[-1]
            if not size.isdigit():
                raise GitError(_PARTIAL if self.is_partial() else f"this clone lacks the object {blob}")
            contents[blob] = answer[start : start + int(size)]
            at = start + int(size) + 1
        return contents


def merge_base(repository: Repository, ref: str) -> str:
    """Return the commit at which the current branch left `ref`."""
    commit = repository.commit_of(ref)
    if commit is None:
        raise InputError(_unknown(repository, ref))
    # While a merge waits to be committed, what it brings in is no more the branch's than it will be after.
    heads = [head for name in ("HEAD", "MERGE_HEAD") if (head := repository.commit_of(name))]
    with suppress(GitError):
        return repository.git("merge-base", commit, *heads).decode().strip()
    if repository.shallow:
        raise InputError(
            f'this shallow clone does not reach back to where the branch left "{ref}"; '
            f"run `git fetch --unshallow`, or {_IN_ACTIONS}"
        )
    raise InputError(f'"{ref}" and the current branch have no commit in common')


def _unknown(repository: Repository, ref: str) -> str:
    remotes = repository.git("remote").decode(errors="replace").split()
    if tracked := next((name for name in remotes if repository.commit_of(f"{name}/{ref}")), None):
        return f'git knows no "{ref}" here; did you mean "{tracked}/{ref}"?'
    if not remotes:
        return f'git knows no branch, tag or commit "{ref}"'
    fetch = "git fetch --unshallow" if repository.shallow else "git fetch"
    remote = next((name for name in remotes if ref.startswith(f"{name}/")), None)
    branch = ref.removeprefix(f"{remote}/") if remote else ref
    # An id, or a name such as HEAD~3, is no branch that could be fetched.
    if set(branch).isdisjoint("~^:@ ") and branch.strip("0123456789abcdef") and branch[0] != "-":
        target = f"refs/remotes/{ref}" if remote else branch
        remote = remote or ("origin" if "origin" in remotes else remotes[0])
        fetch += " " + shlex.join([remote, f"{branch}:{target}"])
    if repository.shallow:
        return f'this shallow clone does not have "{ref}"; run `{fetch}`, or {_IN_ACTIONS}'
    return f'git knows no branch, tag or commit "{ref}"; if it is on the remote, run `{fetch}`'


class FileChange(NamedTuple):
    """`old` and `new` are blob ids, or None where there was, or is, no such file."""

    name: str
    old_name: str
    old: str | None
    new: str | None
    deleted: bool = False
    submodule: bool = False


def read_change(header: str, fields: Iterator[str]) -> FileChange:
    """Return one record of `RAW_DIFF`'s output, whose names come next in `fields`."""
    old_mode, new_mode, old, new, status = header.lstrip("\n:").split()
    old_name = next(fields)
    name = next(fields) if status[0] in "RC" else old_name
    ids = [blob if blob.strip("0") else None for blob in (old, new)]
    return FileChange(name, old_name, ids[0], ids[1], status == "D", _SUBMODULE in (old_mode, new_mode))


def changes_since(repository: Repository, commit: str, documents: Collection[str]) -> dict[str, FileChange]:
    """Return committed, staged, unstaged and untracked changes, by today's name.

    Git pairs only the renames that it was told of, so those of untracked `documents` are found here.
    """
    # `git diff` would rewrite the index.
    output = repository.git(
        "diff-index", *RAW_DIFF, "--find-renames", "--ignore-submodules=dirty", commit, "--"
    )
    fields = iter(os.fsdecode(output).split("\0")[:-1])
    changes = {change.name: change for change in (read_change(header, fields) for header in fields)}
    for name in _only_touched(repository, changes.values()):
        del changes[name]
    listed = os.fsdecode(repository.git("ls-files", "-z", "--others", "--exclude-standard"))
    untracked = [name for name in listed.split("\0")[:-1] if name not in changes]
    changes |= {name: FileChange(name, name, None, None) for name in untracked}
    deleted = [change for change in changes.values() if change.deleted and not change.submodule]
    return changes | _renames(repository, deleted, [name for name in untracked if name in documents])


def _only_touched(repository: Repository, changes: Iterable[FileChange]) -> list[str]:
    """Return the files that are listed as changed, but hold what they held. Git went by their times."""
    unsure = {
        change.name: change.old
        for change in changes
        if change.old and not change.new and change.name == change.old_name
        if os.access(file := repository.top / change.name, os.R_OK)
        and file.is_file()
        and not file.is_symlink()
    }
    if not unsure:
        return []
    quoted = (
        re.sub(rb'["\\\x00-\x1f]', lambda char: b"\\%03o" % ord(char[0]), os.fsencode(name))
        for name in unsure
    )
    today = repository.git(
        "hash-object", "--stdin-paths", given=b"".join(b'"%s"\n' % name for name in quoted)
    )
    return [name for name, blob in zip(unsure, today.decode().split(), strict=True) if blob == unsure[name]]


def _renames(repository: Repository, deleted: list[FileChange], added: list[str]) -> dict[str, FileChange]:
    suffixes = tuple({name[name.rfind(".") :] for name in added})
    gone = [(change, change.old) for change in deleted if change.old and change.name.endswith(suffixes)]
    if not gone:
        return {}
    contents = repository.blobs(blob for _, blob in gone)
    old_lines = {change: set(contents[blob].splitlines()) for change, blob in gone}
    renames = {}
    for name in added:
        try:
            lines = set(Files().read(str(repository.top / name)).splitlines())
        except InputError:
            continue  # the check itself reports it
        shares = {
            change: len(lines & old) / max(len(lines), len(old), 1) for change, old in old_lines.items()
        }
        if shares[best := max(shares, key=shares.__getitem__)] >= _RENAMED_FROM:
            renames[name] = FileChange(name, best.name, best.old, None)
    return renames
