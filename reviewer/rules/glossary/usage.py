"""What one pair says that the rest of the project may say in another way. It is small, plain data."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from glossary.scripts import Script
from reviewer.model import MARKUP, OPAQUE, Block, Kind, Language, Link, Pair
from reviewer.model.blocks import PROSE_KINDS
from reviewer.model.links import CERTAIN
from reviewer.model.source import FILE_BYTES
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import find_han, unwrap

_LONGEST_LABEL = 60  # characters of English
_LONGEST_PASSAGE = 2000
_AROUND_A_LABEL = lazy_pattern(
    r"^(?:#+ )?(?:\d+(?:\.\d+)*[.、]\s*|\d+(?:\.\d+)+\s+)?|(?:\(&?[A-Z]\))?[\s:：.。…?？!！]*$"
)
_NOT_WORDING = re.compile(r"[^\w+#]+|_")

_END_OF_BLOCK = "\x01"
# What follows the capital in "Wi-Fi", "vLLM" and "VS Code". Paths and identifiers are left out.
_REST = r"[a-zA-Z0-9]++(?:(?:-[A-Z0-9]| [A-Z])[a-zA-Z0-9]*+)*+(?![_/\\(=]|[.-]\w)"
_OPENERS = "(?:Th(?:e|is|ese)|I[fnt]|For|To|You|When|A[ns]|See|Use|Please)"  # a third of all the capitals
# Both find the same words. Each starts with the characters that are rare in its language, which is faster.
_CAPITALISED: dict[Language, re.Pattern[str]] = {
    "en": re.compile(rf'[ \n\0("]([a-z]{{0,3}}+(?=[A-Z])(?!{_OPENERS} )[A-Z]{_REST}|\x01)', re.ASCII),
    "zh": re.compile(
        rf"[A-Za-z\x01](?:(?<=\x01)|(?<![\w./\\@$#=<{{-].)(?:(?<=[A-Z])|[a-z]{{0,2}}+[A-Z]){_REST})", re.ASCII
    ),
}

Role = Literal["interface", "label", "text"]
"""A short string of a program; a heading or another short entry of a catalogue; or any other prose."""


class Passage(Struct, frozen=True, array_like=True, gc=False):
    """A block and its translation, each as `Block.prose`, with where it starts in its file.

    Two labels with different `context`s may mean different things.
    """

    en: str
    zh: str
    en_start: int
    zh_start: int
    role: Role
    context: str = ""

    def text(self, language: Language) -> str:
        return self.en if language == "en" else self.zh

    def start(self, language: Language) -> int:
        return self.en_start if language == "en" else self.zh_start


class Capitalised(Struct, frozen=True, array_like=True, gc=False):
    """One side's words with a capital, with a tab between each two, and where each block starts."""

    language: Language
    words: str
    starts: list[int]

    def end_of(self, start: int) -> int:
        """Return where the next block starts, or a place past the end of any file."""
        after = bisect_right(self.starts, start)
        return self.starts[after] if after < len(self.starts) else FILE_BYTES

    def blocks_with(self, spelling: str) -> Iterator[tuple[int, str]]:
        """Yield the start and the words of each block that has a spelling."""
        words, block, counted = self.words, 0, 0
        at = words.find(spelling)
        while at >= 0:
            end = at + len(spelling)
            if words[at - 1 : at] in "\t " and words[end : end + 1] in "\t ":
                block += words.count(_END_OF_BLOCK, counted, at)
                counted = end = words.index(_END_OF_BLOCK, at)
                yield self.starts[block], words[words.rfind(_END_OF_BLOCK, 0, at) + 1 : end]
            at = words.find(spelling, end)


class Usage(Struct, frozen=True, array_like=True, gc=False):
    script: Script
    passages: list[Passage]
    capitalised: list[Capitalised]


def usage_of(pair: Pair, in_full: bool, is_ignored: Callable[[Block], bool] | None = None) -> Usage:
    """Return a pair's labels and names. `in_full` adds all its other translated prose."""
    links: Sequence[Link] = pair.aligned
    if pair.links and pair.links[0].message:
        # Readers never see a fuzzy translation, and a msgid is a copy of text that is kept elsewhere.
        sides = {
            language: [block for link in links for block in link.side(language) if block.kind in PROSE_KINDS]
            for language in _CAPITALISED
            if links and links[0].side(language)[0].editable
        }
    else:
        documents = filter(None, (pair.en, pair.zh))
        sides = {side.language: [b for b in side.blocks if b.kind in PROSE_KINDS] for side in documents}
    if is_ignored:
        links = [link for link in links if not any(map(is_ignored, link.en + link.zh))]
        sides = {side: [block for block in blocks if not is_ignored(block)] for side, blocks in sides.items()}
    return Usage(
        pair.script,
        list(_passages(links, in_full)),
        [_capitalised(language, blocks) for language, blocks in sides.items()],
    )


def capitalised_words(text: str) -> str:
    """Return any text's words as `Capitalised` has them."""
    return "\t".join(_CAPITALISED["zh"].findall(text))


def label_text(prose: str) -> str:
    """Return a label without its markup, its number, its access key and its last punctuation."""
    return _AROUND_A_LABEL.sub("", unwrap(prose.replace(MARKUP, "")))


def label_key(prose: str) -> str:
    """Return what two labels share if they differ only in capitals, spaces and punctuation."""
    return _NOT_WORDING.sub("", label_text(prose)).lower()


def is_interface(link: Link) -> bool:
    """Return whether a link is a program's string, and no part of a document."""
    return bool(link.message) and (link.en[0].name == "plain" or not _is_gettext(link))


def _is_gettext(link: Link) -> bool:
    return link.en[0].source.path.lower().endswith(".po")


def _passages(links: Iterable[Link], in_full: bool) -> Iterator[Passage]:
    for link in links:
        en, zh, message = link.en[0], link.zh[0], link.message
        is_label = (
            (not message.plural if message else en.kind is Kind.HEADING)
            and len(en.text) <= _LONGEST_LABEL
            and OPAQUE not in en.prose
            and OPAQUE not in zh.prose
        )
        if not (is_label or (in_full and len(en.text) + len(zh.text) <= _LONGEST_PASSAGE)):
            continue
        is_sure = link.confidence >= CERTAIN and len(link.en) == len(link.zh) == 1
        # What is left in one language is another rule's finding.
        if is_sure and en.kind in PROSE_KINDS and find_han(zh.prose) and not find_han(en.prose):
            role: Role = "text" if not is_label else "interface" if is_interface(link) else "label"
            yield Passage(en.prose, zh.prose, en.span.start, zh.span.start, role, _context(link))


def _context(link: Link) -> str:
    """Return what tells a string's senses apart.

    Every string has a key of its own, so a key counts only for a single word, such as "Open".
    """
    if not (link.message and link.message.context):
        return ""
    return link.message.context if _is_gettext(link) or " " not in link.en[0].text.strip() else ""


def _capitalised(language: Language, blocks: Sequence[Block]) -> Capitalised:
    prose = "".join([f" {block.prose.replace(_END_OF_BLOCK, ' ')} {_END_OF_BLOCK}" for block in blocks])
    words = "\t".join(_CAPITALISED[language].findall(prose))
    return Capitalised(language, words, [block.span.start for block in blocks])
