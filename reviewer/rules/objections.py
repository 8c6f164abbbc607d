"""meaning/model: what the user's language model objects to. The model was asked before the rules run."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from reviewer.model import Block, Edit, Link, Pair, Severity, Span
from reviewer.model.wording import Text, say, verbatim
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import quote, unwrap
from reviewer.text.words import wording_key

NAME = "meaning/model"

_LONGEST_REASON = 300
_MOST_FOR_ONE_TEXT = 5


class Objection(Struct, frozen=True):
    """`suggestion` is meant for the place of `quote`. All of it is the model's word, and may be wrong."""

    quote: str
    reason: str
    suggestion: str | None = None


class Objections(NamedTuple):
    """What the model said, by `texts_key`."""

    by_texts: Mapping[tuple[str, str], Sequence[Objection]]


class Located(NamedTuple):
    """An objection at its words. It has no `edit` if its suggestion is of no use there."""

    block: Block
    span: Span
    reason: str
    suggestion: str
    edit: Edit | None

    @property
    def words(self) -> str:
        return self.block.text[slice(*self.span)]

    @property
    def message(self) -> Text:
        return verbatim(f"{quote(self.words)}: {self.reason}")


def texts_key(en: str, zh: str) -> tuple[str, str]:
    """Return what two texts are known by. Fixing their spaces or punctuation does not change it."""
    return wording_key(en), wording_key(zh)


def locate(objections: Iterable[Objection], blocks: Sequence[Block]) -> list[Located]:
    """Return the objections whose words are in the blocks, except those that overlap an earlier one."""
    found: list[Located] = []
    for objection in objections:
        each = next(filter(None, (_locate(objection, block) for block in blocks)), None)
        if each and not any(_overlap(each, earlier) for earlier in found):
            found.append(each)
        if len(found) == _MOST_FOR_ONE_TEXT:
            break
    return found


def _overlap(one: Located, other: Located) -> bool:
    return one.block is other.block and one.span.start < other.span.end and other.span.start < one.span.end


def _locate(objection: Objection, block: Block) -> Located | None:
    characters = "".join(objection.quote.split())
    reason, suggestion = _one_line(objection.reason), _one_line(objection.suggestion or "")
    has_words = wording_key(reason) and wording_key(characters)
    if not has_words or len(characters) > len(block.text) or suggestion == unwrap(objection.quote):
        return None
    # A model quotes without the line breaks, and "able" is no quotation from "disable".
    pattern = r"\s*".join(map(re.escape, characters))
    edges = r"(?:(?<![A-Za-z0-9])|(?![A-Za-z0-9]))"
    if not (places := list(re.finditer(edges + pattern + edges, block.text))):
        return None
    span = Span(*places[0].span())
    fits = len(places) == 1 and suggestion and _fits(block, span, suggestion)
    reason = reason if len(reason) <= _LONGEST_REASON else reason[: _LONGEST_REASON - 1] + "…"
    return Located(block, span, reason, suggestion, Edit(*span, suggestion) if fits else None)


def _fits(block: Block, span: Span, suggestion: str) -> bool:
    """Return whether a suggestion changes only wording, and does not repeat the words around its place."""
    before, words, after = block.text[: span.start], block.text[slice(*span)], block.text[span.end :]
    marks = [re.findall(r"[`*<>\[\]{}|\\$%]|://", text) for text in (words, suggestion)]
    new, around = wording_key(suggestion), (wording_key(before)[-4:], wording_key(after)[:4])
    repeats = any(len(each) > 1 and each in new and each not in wording_key(words) for each in around)
    return marks[0] == marks[1] and not repeats


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, unwrap(text)))


def _check(pair: Pair, context: Context) -> Iterator[Problem]:
    said = context.find(Objections)
    if not said:
        return
    for link in pair.aligned:
        objections = said.by_texts.get(texts_key(link.text("en"), link.text("zh")), ())
        blocks = link.en + link.zh if pair.original == "zh" else link.zh + link.en
        yield from (_problem(pair, link, each) for each in locate(objections, blocks))


def _problem(pair: Pair, link: Link, found: Located) -> Problem:
    detail = say("suggested: {text}", text=found.suggestion[:1000]) if found.suggestion else None
    if not found.block.editable:  # a msgid or a docstring: the translation is what can be fixed
        translation = (link.zh if found.block.language == "en" else link.en)[0]
        return Problem(found.message, link, translation, subject=found.words, detail=detail)
    edits = (found.edit,) if found.edit and found.block.language != pair.original else ()
    return Problem(found.message, link, found.block, found.span, edits, subject=found.words, detail=detail)


RULE = Rule(
    NAME,
    Severity.WARNING,
    "Your language model objects to these words.",
    "Most mistranslations keep every name and number, so only a reader finds them. With `--model NAME`, a "
    "model that you choose reads each pair of texts, and names the words at fault, the reason and a better "
    "wording. An objection to words that are not in the text is dropped. How often it is right depends on "
    "the model, so its wording is a fix that only a person accepts.",
    _check,
    invalid=(Example("The server trusts the proxy.", "代理信任服务器。"),),
    valid=(Example("The server trusts the proxy.", "服务器信任代理。"),),
    default=False,
    bilingual=True,
    manual_fixes=True,
    own_family=True,
)
