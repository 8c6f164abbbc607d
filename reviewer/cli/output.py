"""Reports go to standard output; progress, notes and errors to standard error."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from reviewer.model import Failure, InputError, Notices
from reviewer.report.terminal import paint, printable
from reviewer.text.messages import tr

if TYPE_CHECKING:
    from reviewer.engine.plan import Plan
    from reviewer.project.workspace import Workspace
    from reviewer.project.writing import Change

_PROGRESS_AFTER_SECONDS = 0.3


def wants_colour(errors: bool = False) -> bool:
    stream = sys.stderr if errors else sys.stdout
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def terminal_width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else 120


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Without this, Python's own flush at exit would fail again, with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise InputError(f"cannot write the report: {error.strerror}") from error


def refuse_to_replace(
    file: Path, workspace: "Workspace", glossaries: Sequence[Path], is_document: bool
) -> None:
    """Raise if writing `file` would destroy a document, a glossary in use or the project's own files."""
    if not file.is_file():
        return
    real = file.resolve()
    own_files = workspace.settings_path, workspace.decisions_path, workspace.remarks_path
    if any(real == each.resolve() for each in workspace.glossary_files(glossaries)):
        kind = "a glossary in use"
    elif any(path and real == Path(path).resolve() for path in own_files):
        kind = "one of the project's own files"
    elif is_document:
        kind = "one of the documents"
    else:
        return
    raise InputError(f"not replaced: it is {kind}; name another file", file.as_posix())


def _is_document(file: Path, plan: "Plan") -> bool:
    """Return whether a file is in this run, or is one side of a translation that the run leaves out."""
    from reviewer.project.pairing import find_units

    paths = (Path(path) for unit in plan.units for path in unit.paths)
    return any(path.exists() and file.samefile(path) for path in paths) or any(
        unit.en and unit.zh for unit in find_units(plan.workspace, [file]).units
    )


@contextmanager
def written_to(file: Path | None, plan: "Plan", is_earlier_output: bool) -> Iterator[None]:
    """Put what the block prints into a file, if one is given. It must not be one of the project's."""
    if file is None or str(file) == "-":
        yield
        return
    is_document = file.is_file() and not is_earlier_output and _is_document(file, plan)
    refuse_to_replace(file, plan.workspace, plan.options.glossaries, is_document)
    data = BytesIO()
    with TextIOWrapper(data, "utf-8", "backslashreplace", "\n") as stream, redirect_stdout(stream):
        yield
        stream.flush()
        try:
            file.write_bytes(data.getvalue())
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}", str(file)) from error


def show(lines: Iterable[str]) -> None:
    """Print text for people, in the console's encoding."""
    with _writing():
        sys.stdout.writelines(f"{line}\n" for line in lines)


def emit(document: str | bytes) -> None:
    """Print a document for another program: UTF-8 whatever the console, or bytes exactly as given."""
    with _writing():
        sys.stdout.flush()
        sys.stdout.buffer.write(
            f"{document}\n".encode(errors="replace") if isinstance(document, str) else document
        )


def print_patch(changes: Sequence["Change"], root: Path) -> str:
    """Print the changes as a patch, and return the advice on where to apply it, if it needs any.

    git refuses a path that climbs, so the paths count from a folder that holds them all.
    """
    files, here = [Path(change.path).resolve() for change in changes], Path.cwd().resolve()
    root = root.resolve()
    base = next(each for each in (here, root, *root.parents) if all(f.is_relative_to(each) for f in files))
    patch = b"".join(
        change.diff(file.relative_to(base).as_posix()) for change, file in zip(changes, files, strict=True)
    )
    if sys.stdout.isatty():
        show(printable(line) for line in patch.decode(errors="replace").replace("\r\n", "\n").splitlines())
    else:
        emit(patch)
    return "" if base == here else f"; apply it in {base}"


def exit_with(notices: Notices) -> NoReturn:
    """Print the notices, and end the command with status 2 if any is a failure."""
    complain(notices.failures, notices.notes)
    sys.exit(2 if notices.failures else 0)


def complain(failures: Iterable[Failure], notes: Iterable[str] = ()) -> None:
    colour = wants_colour(errors=True)
    for note in notes:
        print(paint(f"{tr('note')}:", "hint", colour), printable(note), file=sys.stderr)
    for failure in failures:
        print(paint(f"{tr('error')}:", "error", colour), printable(str(failure)), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """Yield a function that draws the bar, on a terminal.

    A thread for it would keep the workers from being forked.
    """
    if not sys.stderr.isatty():
        yield None
        return
    due = time.monotonic() + _PROGRESS_AFTER_SECONDS

    def draw(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + 0.1
            print(
                f"\r[{'#' * (30 * done // total):<30}] {done:,}/{total:,}",
                end="",
                file=sys.stderr,
                flush=True,
            )

    try:
        yield draw
    finally:
        print(f"\r{'':50}\r", end="", file=sys.stderr, flush=True)
