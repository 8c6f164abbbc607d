"""A page's past, as git and the approvals give it."""

from typing import NamedTuple

from reviewer.model import Language

Texts = dict[Language, str]


class Commit(NamedTuple):
    age: int  # 0 for the newest; of two commits, the older has the greater
    id: str
    date: str
    time: int = 0  # when it was committed, in seconds


UNCOMMITTED = Commit(-1, "", "")


class Revision(NamedTuple):
    """`patch` holds unified hunks without context. It is None for the commit that added the page."""

    commit: Commit
    patch: bytes | None


class PageHistory(NamedTuple):
    """A page as it was last committed, and the revisions that led there, the newest first."""

    content: bytes
    revisions: tuple[Revision, ...]

    @property
    def age(self) -> int:
        """That of the commit that added the page."""
        return self.revisions[-1].commit.age if self.revisions else 0
