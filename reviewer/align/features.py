"""What can be compared about two blocks without understanding them: shape, length and shared words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from operator import add
from string import ascii_letters, digits

from msgspec import Struct

from reviewer.align.common_words import COMMON_WORDS
from reviewer.model import MARKUP, Block, Kind, RunKind
from reviewer.text.locales import strip_markers
from reviewer.text.script import HAN_RUN, simplified
from reviewer.text.words import LETTERS_PER_HAN, STEM_SUFFIX

_WORD_BYTES = (ascii_letters + digits + "_").encode()
_FOLD = bytes(byte if byte in _WORD_BYTES else 32 for byte in range(256)).lower()
_ENDINGS = {**dict.fromkeys(".。!！;；", "."), **dict.fromkeys(":：", ":"), **dict.fromkeys("?？", "?")}
_TARGETS = (RunKind.REFERENCE, RunKind.URL)
_TYPED_MARKER = re.compile(r"[(（]?\d{1,2}[.、)）](?!\d)|[-+•](?!-)").match
_TITLE_LENGTH = 80
# Looking a member up on its enum is slow before Python 3.12, and every block needs several.
_FIELD, _HEADING, _PARAGRAPH, _ROW = Kind.FIELD, Kind.HEADING, Kind.PARAGRAPH, Kind.ROW
_NAMED = (Kind.DIRECTIVE, Kind.PARAGRAPH)

TRANSLATED = b"="
"""Starts each stem, so that it is not taken for an English word that the Chinese keeps as it is."""


class Profile(Struct, gc=False):
    """Of one block, or of neighbours that together may translate one."""

    text: str
    prose: str
    kind: Kind
    apparent_kind: Kind  # what it looks like: a paragraph may be a bold title, or an item numbered by hand
    depth: int
    form: str  # what tells blocks of one kind apart: a directive's name, a heading's level
    size: float  # in English letters
    ending: str
    sentences: int
    words: set[bytes]  # its Latin words and numbers; after `profile_pages`, those that both pages have


def profile_pages(en: Sequence[Block], zh: Sequence[Block]) -> tuple[list[Profile], list[Profile]]:
    english, chinese = [_profile(block) for block in en], [_profile(block) for block in zh]
    kept = set().union(*(profile.words for profile in chinese))
    # A Chinese text keeps "GPIO" for "GPIOs".
    forms = {word + b"s": word for word in kept} | {word: word for word in kept}
    known = set(forms)
    for profile in english:
        profile.words = set(map(forms.__getitem__, profile.words & known))
    both = set().union(*(profile.words for profile in english))
    for profile in chinese:
        profile.words &= both
    return english, chinese


def merged(first: Profile, second: Profile) -> Profile:
    """Return the profile of two blocks together. Texts are left out: nothing reads those of a group."""
    return Profile(
        "",
        "",
        first.kind,
        first.apparent_kind,
        first.depth,
        first.form,
        first.size + second.size,
        second.ending,
        first.sentences + second.sentences,
        first.words | second.words,
    )


def latin_words(text: str) -> list[bytes]:
    return text.encode("ascii", "replace").translate(_FOLD).split()


def ending_of(prose: str) -> str:
    return _ENDINGS.get(prose.rstrip(MARKUP)[-1:], "")


def _profile(block: Block) -> Profile:
    text, prose = block.text, block.prose
    words = set(latin_words(text))
    if block.kind is _FIELD:
        words.update(latin_words(block.name))
    elif block.kind is _ROW and block.cells:
        if number := block.row_number:
            words.discard(number.encode())
        elif name := _row_name(block):
            words.add(name)
    for run in block.runs:
        if run.kind in _TARGETS and (plain := strip_markers(target := block.text_of(run))) != target:
            words.difference_update(latin_words(target))
            words.update(latin_words(plain))
    narrow = len(text.encode("ascii", "ignore"))
    inner = prose.rstrip(MARKUP)[:-1]
    return Profile(
        text,
        prose,
        block.kind,
        _apparent_kind(block) if block.kind is _PARAGRAPH else block.kind,
        block.depth,
        _form(block),
        max(narrow - prose.count(MARKUP), 0) + (len(text) - narrow) * LETTERS_PER_HAN,
        ending_of(prose),
        1 + inner.count("。") + inner.count(". ") + inner.count(".\n"),
        words,
    )


def _row_name(row: Block) -> bytes:
    """Return a row's first cell as one word, if it is a name: other rows may mention it, but not there."""
    cell = row.text[slice(*row.cells[0])]
    return b"|".join([b"", *latin_words(cell)]) if cell.isascii() and " " not in cell.strip() else b""


def _apparent_kind(paragraph: Block) -> Kind:
    runs = paragraph.runs
    if len(runs) == 1 and runs[0].kind is RunKind.LITERAL:
        return Kind.CODE
    if "**" in paragraph.text and len(paragraph.text) <= _TITLE_LENGTH:
        plain = "".join(paragraph.text_of(run) for run in runs if run.role != "strong")
        if not any(map(str.isalpha, plain)):
            return Kind.HEADING
    return Kind.ITEM if _TYPED_MARKER(paragraph.text) else _PARAGRAPH


def _form(block: Block) -> str:
    if block.kind is _HEADING:
        return str(block.level)
    if block.kind is _ROW:
        return f"{len(block.cells)} {block.level == 1}"
    if block.kind is _FIELD and "_" in block.name:  # an identifier, so not translated
        return block.name
    return block.name if block.kind in _NAMED else ""


def add_translated_words(en: Sequence[Profile], zh: Sequence[Profile]) -> None:
    """Give each block the stems that it holds or translates, of those that both pages have."""
    english = [set(map(_stem, latin_words(profile.prose))) for profile in en]
    chinese = [_translated_stems(profile.prose) for profile in zh]
    both = set().union(*english) & set().union(*chinese)
    for profile, stems in zip(chain(en, zh), english + chinese, strict=True):
        profile.words |= stems & both


def comparable_words(prose: str) -> set[bytes]:
    """Return the stems of a text's Latin words, and of the common English words that it translates."""
    return set(map(_stem, latin_words(prose))) | _translated_stems(prose)


@lru_cache(maxsize=50_000)
def _stem(word: bytes) -> bytes:
    return TRANSLATED + STEM_SUFFIX.sub(b"", word)


def _translated_stems(prose: str) -> set[bytes]:
    """Return the English stems of the common words in a Chinese text.

    Chinese has no spaces, so each character and each two neighbours may be a word.
    """
    han, meanings = simplified("".join(HAN_RUN.findall(prose))), _meanings()
    return set(chain.from_iterable(filter(None, map(meanings.get, chain(han, map(add, han, han[1:]))))))


@cache
def _meanings() -> dict[str, list[bytes]]:
    meanings = defaultdict(list)
    for entry in COMMON_WORDS.split():
        english, _, chinese = entry.partition(":")
        for word in chinese.split(","):
            meanings[word].append(_stem(english.encode()))
    return meanings
