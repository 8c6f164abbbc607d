"""One side of a link as it once stood, read like today's, so that markup is never taken for wording."""

import re
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from reviewer.formats import read_inline
from reviewer.formats.builder import read_opaque
from reviewer.model import MARKUP, Block, Kind, RunKind
from reviewer.rules.facts import without_scheme
from reviewer.text.locales import strip_markers
from reviewer.text.words import same_wording

_HEADING_ID = re.compile(r"\{(?:/\*)?[ :]*#[^{}]*\}")
_ROW_NUMBER = re.compile(r"\A[|\s]*\d+")
_KEY = re.compile(r"(?m)^(?:[\w.-]+ *[:=](?: |$)|#)")


class Version:
    """`text` is as it was written. `like` are today's blocks, which give it its kind and its markup."""

    def __init__(self, like: Sequence[Block], text: str) -> None:
        self._like = like[0]
        self.language = like[0].language
        self.text = _own_text(like[0], text)

    @cached_property
    def block(self) -> Block:
        """It has no place in any file."""
        is_code = self._like.kind is Kind.CODE
        inline = read_opaque(self.text) if is_code else read_inline(self._like, self.text)
        return replace(self._like, text=self.text, runs=inline.runs, prose=inline.prose, flaws=(), cells=())

    @cached_property
    def shown(self) -> str:
        """The words that a reader sees: the text without its markup and its addresses."""
        block, shown = self.block, list(self.block.prose)
        for run in block.runs:
            hidden = run.kind is RunKind.URL or (run.role == "link" and block.text_of(run) in self._labels)
            shown[run.start : run.end] = MARKUP * (run.end - run.start) if hidden else block.text_of(run)
        return re.sub(f"{MARKUP}+", " ", "".join(shown))

    @property
    def unlinked(self) -> str:
        """The words outside its links."""
        runs = (run for run in self.block.runs if run.kind is not RunKind.URL and run.role != "link")
        return " ".join(map(self.block.text_of, runs))

    @property
    def has_bare_address(self) -> bool:
        return any(run.kind is RunKind.URL and not run.role for run in self.block.runs)

    @cached_property
    def _addresses(self) -> list[str]:
        return sorted(self.block.text_of(run) for run in self.block.runs if run.kind is RunKind.URL)

    @cached_property
    def _labels(self) -> set[str]:
        """The labels that would only repeat an address."""
        return {*self._addresses, *map(without_scheme, self._addresses)}

    @cached_property
    def wording(self) -> str:
        """What a reader sees, and then where the links lead, in whichever language."""
        return " ".join([self.shown, *map(strip_markers, self._addresses)])

    def says_the_same(self, other: "Version") -> bool:
        return same_wording(self.text, other.text) or same_wording(self.wording, other.wording)


def _own_text(like: Block, text: str) -> str:
    """Return the text without a heading's id, a row's number or, in front matter, any key."""
    if like.kind is Kind.HEADING:
        return _HEADING_ID.sub("", text).rstrip()
    if like.row_number:
        return _ROW_NUMBER.sub("", text, 1)
    if like.kind is Kind.FIELD and like.depth == 0 and _KEY.search(text):
        own = re.search(rf"(?m)^{re.escape(like.name)} *[:=] *(?:[>|][+-]?\n)?", text)
        following = own and _KEY.search(text, text.find("\n", own.end()) % (len(text) + 1))
        return text[own.end() : following.start() if following else None].strip().strip("'\"") if own else ""
    return text
