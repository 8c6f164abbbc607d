"""A page's past, as git and the approvals give it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from reviewer.model import Language, Unit

Texts = dict[Language, str]


class Commit(NamedTuple):
    age: int  # how many commits have come after it
    id: str
    date: str


UNCOMMITTED = Commit(-1, "", "")


class Revision(NamedTuple):
    """`patch` holds unified hunks without context. It is None for the commit that added the page."""

    commit: Commit
    patch: bytes | None


class PageHistory(NamedTuple):
    """A page as it was last committed, and the revisions that led there, the newest first."""

    content: bytes
    revisions: tuple[Revision, ...]


@dataclass(frozen=True)
class History:
    pages: dict[str, PageHistory] = field(default_factory=dict)
    approvals: dict[Unit, list[Texts]] = field(default_factory=dict)
