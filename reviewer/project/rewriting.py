"""Writes documents together with the decisions that must follow their new text.

Two files cannot be replaced in one step. So the moves are first recorded as pending, then the documents are
written, and then the moves are made. Whoever reads a pending move looks at its document to see if it counts,
so a run may be killed at any moment.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from reviewer.model import InputError
from reviewer.project.decisions import Move, read_decisions, save_decisions
from reviewer.project.writing import Change, Writer, locked


class Rewrite(NamedTuple):
    """A change to one document, and what it makes of the decisions about its text."""

    change: Change
    moves: Sequence[Move] = ()

    def undone(self) -> "Rewrite":
        return Rewrite(self.change.undone(), [(new, old) for old, new in self.moves])


def write_rewrites(writer: Writer, rewrites: Sequence[Rewrite]) -> dict[str, InputError]:
    """Write each document with its moves, and return the refusals by path. No path may come twice."""
    refused: dict[str, InputError] = {}
    with locked(writer.workspace), ExitStack() as stack:
        if moving := [rewrite for rewrite in rewrites if rewrite.moves]:
            try:
                stack.enter_context(_pending(writer, moving))
            except InputError as error:
                reason = f"not written, as its decisions could not follow: {error}"
                refused = {change.path: InputError(reason, change.path) for change, _ in moving}
        for change, _ in rewrites:
            try:
                if change.path not in refused:
                    writer.write_under_lock(change)
            except InputError as error:
                refused[change.path] = error
    return refused


@contextmanager
def _pending(writer: Writer, rewrites: Sequence[Rewrite]) -> Iterator[None]:
    workspace = writer.workspace
    decisions = read_decisions(workspace)
    for change, moves in rewrites:
        decisions.announce(workspace.relative(change.path), change, moves)
    save_decisions(workspace, decisions)
    try:
        yield
    finally:
        save_decisions(workspace, read_decisions(workspace))
