"""drift/order: text that both languages have, in different places."""

import re
from collections.abc import Iterator

from reviewer.model import LANGUAGES, Block, Kind, Language, Link, Pair, Severity, other
from reviewer.model.links import LIKELY
from reviewer.model.wording import LANGUAGE_WORDS, Text, joined, say
from reviewer.rules.drift.gaps import compares_pages, describe, far_apart
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import quote

_Previous = dict[Link, Link | None]
_BULLET = re.compile(r"[\s>]*[-*+•]\s")


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    if (
        not compares_pages(pair)
        or not any(link.moved for link in pair.links)
        or context.memo(far_apart, pair)
    ):
        return
    links = [link for link in pair.aligned if link.en[0].kind is not Kind.TARGET]
    previous: dict[Language, _Previous] = {
        "en": _previous(links),
        "zh": _previous(sorted(links, key=lambda link: link.zh[0].span.start)),
    }
    here = other(pair.original or "en")
    for stretch in _moved_stretches(links, previous["zh"]):
        if all(link.confidence < LIKELY for link in stretch):
            continue
        en, zh = (tuple(block for link in stretch for block in link.side(side)) for side in LANGUAGES)
        whole = Link(en, zh, moved=True)
        places = [
            _place(previous[side][stretch[0]], here, LANGUAGE_WORDS[side]) for side in (here, other(here))
        ]
        message = say(
            "the order differs for {blocks}: {places}",
            blocks=describe(whole.side(here)),
            places=joined(say(", but "), places),
        )
        # Two samples of code that are only alike may each be in its place.
        only_alike = all(block.kind is Kind.CODE for block in en) and whole.text("en") != whole.text("zh")
        severity = Severity.HINT if only_alike or all(map(_has_no_fixed_place, en)) else None
        yield Problem(message, whole, whole.side(here)[0], severity=severity)


def _has_no_fixed_place(block: Block) -> bool:
    """Return whether a block is a table's row or a bullet, which each language may sort its own way."""
    if block.kind is Kind.ITEM:
        return bool(_BULLET.match(block.source.line_text(block.line)))
    return block.kind is Kind.ROW and block.level > 1


def _previous(links: list[Link]) -> _Previous:
    return dict(zip(links, [None, *links], strict=False))


def _moved_stretches(links: list[Link], previous_in_chinese: _Previous) -> list[list[Link]]:
    stretches: list[list[Link]] = []
    for link, previous in _previous(links).items():
        if link.moved and previous and previous.moved and previous is previous_in_chinese[link]:
            stretches[-1].append(link)
        elif link.moved:
            stretches.append([link])
    return stretches


def _place(previous: Link | None, side: Language, language: Text) -> Text:
    if not previous:
        return say("first in {language}", language=language)
    text = quote(previous.text(side) or previous.en[0].name, 30)
    return say("after {text} in {language}", text=text, language=language)


RULE = Rule(
    name="drift/order",
    severity=Severity.WARNING,
    summary="A section or a block stands in a different place in the other language",
    reason=(
        "One page was probably rearranged and the other was not. Steps in the wrong order mislead, and pages "
        "in different orders are harder to keep in step. A stretch that moved as a whole is one finding. "
        "Table rows and bullets in another order are a hint."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example(
            "1. Save the data with `backup`.\n2. Stop the server with `halt`.\n3. Run `upgrade` twice.",
            "1. 用 `halt` 停止服务器。\n2. 运行两次 `upgrade`。\n3. 用 `backup` 保存数据。",
            ".md",
        ),
    ),
    valid=(Example("Run ``serve`` after ``setup``.", "在 ``setup`` 之后运行 ``serve``。"),),
)
