"""What a check reports. Findings hold no blocks, so they cross between processes cheaply."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from reviewer.model.source import Language
from reviewer.model.wording import Text, verbatim


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    HINT = "hint"

    @property
    def rank(self) -> int:
        """0 for the worst."""
        return ("error", "warning", "hint").index(self)


class Place(Struct, frozen=True, gc=False):
    """The lines of one side of a link, and what they say."""

    path: str
    line: int
    end_line: int
    text: str
    marked: tuple[int, int] = (0, 0)  # where the finding's words stand in `text`


class Highlight(Struct, frozen=True, gc=False):
    """Words to point at. They count in `Link.text(language)`."""

    language: Language
    start: int
    end: int


class WordDiff(Struct, frozen=True, gc=False):
    """A change to a text, in stretches that were kept, removed or added."""

    parts: tuple[tuple[Literal["kept", "removed", "added"], str], ...]
    language: Language | None = None  # of the side that changed, where it is one side's past

    def __str__(self) -> str:
        """Return it in the notation of `git diff --word-diff`."""
        forms = {"kept": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
        return "".join(forms[kind].format(text) for kind, text in self.parts).strip()

    @property
    def changed(self) -> str:
        """All the words that were removed or added."""
        return " ".join(text for kind, text in self.parts if kind != "kept")

    @property
    def added(self) -> list[str]:
        return [text for kind, text in self.parts if kind == "added"]


class Replacement(Struct, frozen=True, gc=False):
    """One edit of a fix, in the lines and columns of the finding's file."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str


class Fix(Struct, frozen=True, gc=False):
    """`safe` means that no wording changes. `digest` identifies the text that the edits were made for."""

    edits: tuple[Replacement, ...]
    safe: bool
    digest: str
    reshapes: bool = False  # it repairs a page's structure, which every other fix must keep


class Choice(Struct, frozen=True, gc=False):
    """One way to settle a difference: write `new` in the place of `old`. Only a person makes it."""

    language: Language
    path: str
    old: str
    new: str
    fix: Fix


class Variant(Struct, frozen=True, gc=False):
    """One way to write something, how many blocks use it, and their paths and lines.

    Of the commonest way, only the first places are listed.
    """

    text: str
    count: int
    places: tuple[tuple[str, int], ...]
    example: tuple[str, str] = ("", "")  # the English and the Chinese around it in the first place


class Conflict(Struct, frozen=True, gc=False):
    """The ways in which a project writes one thing. The first is its habit.

    `variants` are in `language`, and all translate `term`. A name has neither a term nor a language.
    A label is a whole heading or string.
    """

    kind: Literal["name", "label", "term"]
    term: str
    language: Language | None
    variants: tuple[Variant, ...]
    traditional: bool = False  # the Chinese is in that script


class Finding(Struct, frozen=True, gc=False):
    """Lines and columns start at 1, columns count code points, and `end_column` is exclusive."""

    rule: str
    severity: Severity
    message: str
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    en: Place | None
    zh: Place | None
    fix: Fix | None
    fingerprint: str
    link_fingerprint: str = ""  # of the two aligned texts alone: what an approval is recorded under
    excerpt: str = ""  # the whole of `line`
    subject: str = ""  # what it is about, such as a term; findings with one subject can be handled together
    detail: str = ""  # more than fits in the message; it ends with `change`, where there is one
    confidence: float = 1.0
    change: WordDiff | None = None  # the edit that the other side has not followed
    claim: str = ""  # a digest of what the message asserts, whatever its wording
    link_index: int | None = None  # of the pair's link that it stands in, or after
    highlights: tuple[Highlight, ...] = ()  # its facts, on both sides of that link
    choices: tuple[Choice, ...] = ()  # where nothing shows which side is right
    aliases: tuple[str, ...] = ()  # fingerprints under which the same defect may have been decided
    wording: Text | None = None  # of `message`, where that can be translated
    detail_wording: Text | None = None  # of `detail`, without `change`
    habit: str = ""  # equal wherever a project differs in the same way; no part of the fingerprint
    conflict: Conflict | None = None  # where a person can choose the way that the project keeps

    @property
    def text(self) -> Text:
        return self.wording or verbatim(self.message)

    @property
    def family(self) -> str:
        return self.rule.partition("/")[0]
