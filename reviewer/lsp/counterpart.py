"""Finds the other language's text for the cursor: to show it, to go there, and to offer its terms."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lsprotocol import types

from glossary import Term
from reviewer.formats.sphinx import page_messages
from reviewer.lsp.documents import Documents, OpenFile
from reviewer.model import Block, Language, Link, Pair, Span, other
from reviewer.model.blocks import VERBATIM_KINDS
from reviewer.text.messages import language_name, tr
from reviewer.text.script import unwrap

_LONGEST_TEXT = 5000
_LONGEST_TERM = 60
_LONGEST_KEY = 200
_KEY_WITHOUT_VALUE = re.compile(r"""([\w.-]+)["']?\s*[:=]\s*["'`]?$""")


class Spot(NamedTuple):
    """The link at the cursor. The cursor is in its side in `language`, or where that would be typed."""

    pair: Pair
    link: Link
    language: Language

    @property
    def counterpart(self) -> tuple[Block, ...]:
        return self.link.side(other(self.language))


def spot_at(
    documents: Documents, file: OpenFile, cursor: types.Position, typing: bool = False
) -> Spot | None:
    """Return the cursor's link, if it has a counterpart. With `typing`, a text that awaits one will do."""
    place = cursor.line + 1, documents.buffer(file.path).offset(cursor)
    spots = (spot for pair in file.pairs() for spot in _spots(pair, file.path, *place, typing))
    return next((spot for spot in spots if spot.counterpart), None)


def _spots(pair: Pair, path: str, line: int, offset: int, typing: bool) -> Iterator[Spot]:
    for page in (page for page in pair.pages if page.path == path):  # it is translated by this catalogue
        if (text := _block_at(page_messages(page, "en"), line, offset)) and line <= text.end_line:
            yield from (Spot(pair, link, "en") for link in pair.links if link.text("en") == text.text)
    if pair.unit.kind == "strings":
        yield from _in_empty_string(pair, "en" if path == pair.unit.en else "zh", offset)
    if not (block := _block_at((b for b in pair.links_by_block if b.source.path == path), line, offset)):
        return
    link, language = pair.links_by_block[block], block.language
    if line <= block.end_line:
        yield Spot(pair, link, language)
    elif link.message and not block.editable and not link.side(other(language)):  # in an empty msgstr
        yield Spot(pair, link, other(language))
    if typing and not link.message:
        # The first words of a new paragraph are too few to be aligned with their original.
        at = pair.positions[link]
        near = (*pair.links[at + 1 : at + 2], *pair.links[max(at - 1, 0) : at])
        yield from (Spot(pair, each, language) for each in near if not each.side(language))


def _in_empty_string(pair: Pair, language: Language, offset: int) -> Iterator[Spot]:
    """Yield the link whose key stands just before the cursor. A string that is still empty is no block."""
    page = pair.side(language)
    before = page.source.text[:offset].rpartition("\n")[2][-_LONGEST_KEY:] if page else ""
    if typed := _KEY_WITHOUT_VALUE.search(before):
        for link in (link for link in pair.links if not link.side(language)):
            if link.message and f".{link.message.context}".endswith(f".{typed[1]}"):
                yield Spot(pair, link, language)


def _block_at(blocks: Iterable[Block], line: int, offset: int) -> Block | None:
    """Return the block of a line that the cursor is in or nearest to, or else the last one above it."""
    above = sorted((block for block in blocks if block.line <= line), key=lambda block: block.span.start)
    here = [block for block in above if line <= block.end_line] or above[-1:]
    return next((block for block in reversed(here) if block.span.start <= offset), here[0] if here else None)


def terms_of(file: OpenFile, spot: Spot) -> list[Term]:
    """Return the glossary's terms in the counterpart that can be written in the cursor's language."""
    assert file.project, "only a project has pairs"
    glossary = file.project.checker.glossary.for_script(spot.pair.script)
    found = (glossary.find(block.prose[:_LONGEST_TEXT], block.language) for block in spot.counterpart)
    terms = dict.fromkeys(match.term for matches in found for match in matches)
    return [term for term in terms if term.approved(spot.language)]


def hover(documents: Documents, file: OpenFile, position: types.Position) -> types.Hover | None:
    """Return the counterpart and its terms. It is plain text, so no editor loads an image from it."""
    if not (spot := spot_at(documents, file, position)):
        return None
    first = spot.counterpart[0]
    title = f"{language_name(first.language)}  {first.source.path}:{first.line}"
    texts = (b.text if b.kind in VERBATIM_KINDS else unwrap(b.text) for b in spot.counterpart)
    parts = [f"{title}  ({tr('fuzzy')})" if spot.link.fuzzy else title, "\n".join(texts)[:_LONGEST_TEXT]]
    parts += filter(None, ["\n".join(map(_explained, terms_of(file, spot)))])
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(parts)))


def _explained(term: Term) -> str:
    sides = dict.fromkeys(filter(None, [", ".join(term.approved("en")), "、".join(term.approved("zh"))]))
    return " = ".join(sides) + (f"  ({term.note})" if term.note else "")


def definition(documents: Documents, file: OpenFile, position: types.Position) -> types.Location | None:
    if not (spot := spot_at(documents, file, position)):
        return None
    first = spot.counterpart[0]
    where = documents.buffer(first.source.path).range(first.locate(0, len(first.text)))
    return types.Location(documents.uri_of(first.source.path), where)


def completions(documents: Documents, file: OpenFile, position: types.Position) -> types.CompletionList:
    """Return the translations of the counterpart's terms. The start of either word may have been typed."""
    buffer, items = documents.buffer(file.path), list[types.CompletionItem]()
    cursor, spot = buffer.offset(position), spot_at(documents, file, position, typing=True)
    before = buffer.source.text[max(cursor - _LONGEST_TERM, 0) : cursor]
    for term in terms_of(file, spot) if spot else ():
        assert spot
        original = next(iter(term.approved(other(spot.language))), "")
        for wording in term.approved(spot.language):
            typed, word = max(((_typed(before, w), w) for w in (wording, original)), key=lambda t: t[0])
            edit = types.TextEdit(buffer.range(Span(cursor - typed, cursor)), wording)
            items.append(
                types.CompletionItem(
                    wording,
                    kind=types.CompletionItemKind.Text,
                    detail=_explained(term),
                    sort_text=f"{len(items):04}",
                    filter_text=word,
                    text_edit=edit,
                )
            )
    return types.CompletionList(is_incomplete=True, items=items)  # each key may change what is replaced


def _typed(before: str, word: str) -> int:
    """Return how much of a word's start stands at the end of a text. A Latin word must start there."""
    for count in range(min(len(before), len(word)), 0, -1):
        is_inside = re.fullmatch(r"\w\w", before[-count - 1 : -count] + word[0], re.ASCII)
        if before[-count:].lower() == word[:count].lower() and not is_inside:
            return count
    return 0
