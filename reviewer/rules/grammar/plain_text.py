"""The prose of a block as LanguageTool is given it, and the way back to the block's positions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from reviewer.model import MARKUP, OPAQUE, Block, Kind, Language, Link, Pair, RunKind, Span
from reviewer.text.script import HAN, count_han

# A name that no dictionary holds has no number or part of speech, so nothing can disagree with it.
STAND_INS: dict[Language, str] = {"en": "X1", "zh": "某物"}

_PROSE_KINDS = (Kind.HEADING, Kind.PARAGRAPH, Kind.ITEM, Kind.TERM, Kind.FIELD, Kind.ROW)
_NAMES_SOMETHING = ("guilabel", "menuselection", "title-reference", "title", "t", "sub", "sup")


@dataclass(frozen=True)
class PlainText:
    """A text for LanguageTool. `origins` has each character's index in the block, or None if it is added."""

    link: Link
    block: Block
    text: str
    origins: Sequence[int | None]

    def span(self, start: int, end: int) -> Span | None:
        """Return where `text[start:end]` stands in the block, or None if some of it was added."""
        origins = [origin for origin in self.origins[start:end] if origin is not None]
        return Span(origins[0], origins[-1] + 1) if 0 < len(origins) == end - start else None


def plain_texts(pair: Pair, language: Language) -> Iterator[PlainText]:
    """Yield the pair's prose in one language: one text for each block, or for each cell of a row."""
    if language == "zh" and pair.script == "traditional":
        return  # LanguageTool knows only Simplified Chinese
    for link, block in pair.own_blocks:
        is_shown = not link.fuzzy
        if block.language == language and block.kind in _PROSE_KINDS and block.editable and is_shown:
            prose = _masked_prose(block)
            for start, end in block.cells or [(0, len(prose))]:
                if _is_written_in(language, prose[start:end]):
                    yield PlainText(link, block, *_flatten(prose, start, end, language))


def _is_written_in(language: Language, prose: str) -> bool:
    han, words = count_han(prose), len(re.findall("[A-Za-z]{2,}", prose))
    return words > han if language == "en" else han > 1


def _masked_prose(block: Block) -> str:
    """Return `Block.prose` with hidden text masked as markup, and visible text that is no prose as opaque."""
    prose, text = list(block.prose), block.text
    for previous, run in zip((None, *block.runs), block.runs, strict=False):
        labelled = previous and previous.kind is RunKind.PROSE and run.role and previous.role == run.role
        is_target = labelled and run.kind in (RunKind.REFERENCE, RunKind.URL)
        if run.role == "footnote" or (is_target and run.role not in ("strong", "emphasis")):
            prose[run.start : run.end] = MARKUP * (run.end - run.start)
        elif run.role == "image" or run.role in _NAMES_SOMETHING:
            prose[run.start : run.end] = OPAQUE * (run.end - run.start)
    for found in re.finditer(r"(?i)(<(?:br|/?p|/?li|/?div)\b[^<>]{0,200}>|&nbsp;)|&#?\w{1,12};", text):
        if prose[found.start()] == MARKUP:
            prose[found.start()] = "\t" if found[1] else OPAQUE
    return "".join(prose)


@cache
def _patterns(language: Language) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return a pattern for tokens, and one for what makes a token no word: code, a path, an emoji.

    LanguageTool counts in UTF-16. With no character past U+FFFF in its text, its offsets are code points.
    """
    foreign = rf"{OPAQUE}\x01-\x08\x0e-\x1f\x7f\ud800-\udfff\U00010000-\U0010ffff"
    if language == "zh":
        return re.compile(rf"[{foreign}]+|[!-~]+"), re.compile(rf"[{foreign}A-Za-z]")
    return re.compile(r"\S+"), re.compile(
        rf"[{foreign}{HAN}\u0370-\u06ff\u2190-\u2bff\u3001-\u30ff\uff00-\uffef_/\\=<>{{}}|*$@#%~^`+\[\]]"
        r"|[a-z][A-Z]|[A-Za-z0-9][.:(]+[A-Za-z0-9](?!\.)|\(\)|^[(\"']?[-.]+[A-Za-z]"
    )


def _flatten(prose: str, start: int, end: int, language: Language) -> tuple[str, list[int | None]]:
    """Return the text on one line with stand-ins for what is no word, and each character's origin."""
    kept: list[int | None] = [index for index in range(start, end) if prose[index] != MARKUP]
    visible = prose[start:end].replace(MARKUP, "")
    stretch, is_no_word = _patterns(language)
    changes = [
        (*_without_punctuation(found), STAND_INS[language])
        for found in stretch.finditer(visible)
        if is_no_word.search(found[0])
    ]
    for gap in re.finditer(r"\s{2,}|[^\S ]|^ | $", visible):
        inside = gap.start() > 0 and gap.end() < len(visible)
        changes.append((*gap.span(), " " if inside and language == "en" else ""))
    parts, origins, at = [], [], 0
    for opens, closes, text in sorted(changes):
        parts += [visible[at:opens], text]
        origins += kept[at:opens] + (kept[opens : opens + 1] if text == " " else [None] * len(text))
        at = closes
    return "".join(parts) + visible[at:], origins + kept[at:]


def _without_punctuation(stretch: re.Match[str]) -> tuple[int, int]:
    """Return a token's span without the punctuation around it, which LanguageTool needs to see."""
    word = stretch[0]
    opened, closed = word.count("("), word.count(")")
    core = word.lstrip("\"'“‘(" if opened > closed or word[0] + word.rstrip(".,;:")[-1:] == "()" else "\"'“‘")
    start = stretch.end() - len(core)
    core = core.rstrip("\"'”’.,;:!?" + (")" if core.count(")") > core.count("(") else ""))
    return (start, start + len(core)) if core else stretch.span()
