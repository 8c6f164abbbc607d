"""drift/structure: the same text, laid out differently."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from reviewer.conventions import ALIKE_CALLOUTS, CONVENTIONS, any_of, callout_named_by
from reviewer.model import LANGUAGES, Block, Kind, Link, Pair, Severity, other
from reviewer.model.wording import COMMA, LANGUAGE_WORDS, Text, joined, say
from reviewer.rules.drift.gaps import compares_pages, far_apart, noun
from reviewer.rules.drift.habits import HABITS
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import quote
from reviewer.text.words import wording_key

_SURE = 0.8
_LEAD = re.compile(r"\W{0,4}(\w{2,9})\**[:：]")
_CRAMPED_MARKER = re.compile(r"\d{1,2}\.[^\d\s]|-[^-\s]").match

_SHORTCODES = ("{{%", "{{<")

_ENCLOSING_DIRECTIVES = frozenset({"only", *CONVENTIONS.admonitions})
_TERM = re.compile(r"(?:\bnot\s+)?[\w.-]+")
_NAMES_A_FLAG = re.compile(any_of(CONVENTIONS.condition_field_patterns)).search
_LONG_CONDITION = 60

_Enclosures = dict[str, Block]
"""Each directive or conditional field around a block, by what it means."""


class _Difference(NamedTuple):
    link: Link
    message: Text
    severity: Severity | None = None
    habit: str = ""


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    if not compares_pages(pair) or not pair.en or not pair.zh or context.memo(far_apart, pair):
        return
    links = [link for link in pair.aligned if link.confidence >= _SURE]
    differences = [*_levels(links), *_kinds(links), *_columns(links)]
    if pair.en.markup == pair.zh.markup:
        differences += _enclosure_differences(links, pair.en.blocks, pair.zh.blocks)
    for link, message, severity, habit in differences:
        block = link.side(other(pair.original or "en"))[0]
        yield Problem(message, link, block, severity=severity, habit=habit)


def _of_kind(links: Sequence[Link], kind: Kind) -> list[Link]:
    return [link for link in links if link.en[0].kind is kind is link.zh[0].kind]


def _levels(links: Sequence[Link]) -> Iterator[_Difference]:
    """Yield each offset in the headings' levels once: a heading takes those under it along."""
    reported = {0}
    for link in _of_kind(links, Kind.HEADING):
        en, zh = link.en[0], link.zh[0]
        if en.level - zh.level not in reported:
            reported.add(en.level - zh.level)
            message = say(
                "{text} is a level {level} heading, but {other_text} is level {other_level}",
                text=quote(en.text),
                level=en.level,
                other_text=quote(zh.text),
                other_level=zh.level,
            )
            yield _Difference(link, message)


def _kinds(links: Sequence[Link]) -> Iterator[_Difference]:
    """Yield each two kinds of block once, since a writer's habit shows all over a page."""
    unlike = defaultdict(list)
    for at, link in enumerate(links):
        if link.en[0].kind is not link.zh[0].kind:
            unlike[link.en[0].kind, link.zh[0].kind].append(at)
    for kinds, places in unlike.items():
        link = links[places[0]]
        en, zh = link.en[0], link.zh[0]
        message = say(
            "English has the {kind} {text}, Chinese the {other_kind} {other_text}",
            kind=noun(en),
            text=quote(en.text, 40),
            other_kind=noun(zh),
            other_text=quote(zh.text, 40),
        )
        if len(places) > 1:
            message = say("{message} ({count} times on this page)", message=message, count=len(places))
        whole_list = any(second == first + 1 for first, second in pairwise(places))
        mere_bullet = set(kinds) == {Kind.ITEM, Kind.PARAGRAPH} and not whole_list
        # Markup that shows the same thing, or a bullet that is a matter of taste.
        mild = mere_bullet or set(kinds) == {Kind.IMAGE, Kind.PARAGRAPH} or zh.text.startswith(_SHORTCODES)
        yield _Difference(link, message, Severity.HINT if mild and not _is_broken_item(en, zh) else None)


def _is_broken_item(*blocks: Block) -> bool:
    return any(block.kind is Kind.PARAGRAPH and _CRAMPED_MARKER(block.text) for block in blocks)


def _columns(links: Sequence[Link]) -> Iterator[_Difference]:
    """Yield the tables whose widest rows differ. Cells that span rows or columns make others narrower."""
    tables: list[list[Link]] = []
    for link in _of_kind(links, Kind.ROW):
        if not tables or link.en[0].level <= tables[-1][-1].en[0].level:
            tables.append([])
        tables[-1].append(link)
    for rows in tables:
        en, zh = max(len(row.en[0].cells) for row in rows), max(len(row.zh[0].cells) for row in rows)
        if en != zh:
            first = next(row for row in rows if len(row.en[0].cells) != len(row.zh[0].cells))
            message = say("the table's columns differ: {en} in English, {zh} in Chinese", en=en, zh=zh)
            heads = [rows[0].text(language) for language in LANGUAGES] if rows[0].en[0].level == 1 else []
            yield _Difference(first, message, habit=" ".join(map(wording_key, heads)))


def _enclosure_differences(
    links: Sequence[Link], en: Sequence[Block], zh: Sequence[Block]
) -> Iterator[_Difference]:
    """Yield one for each frame that differs, however many blocks it holds."""
    framed = _enclosures(en) | _enclosures(zh)
    reported: set[Block | None] = set()
    for link in links if framed else ():
        if link.en[0].kind in (Kind.DIRECTIVE, Kind.TARGET):
            continue
        english, chinese = framed.get(link.en[0], {}), framed.get(link.zh[0], {})
        if english.keys() == chinese.keys():
            continue
        only_en, only_zh = _first_not_in(english, chinese), _first_not_in(chinese, english)
        differing = {only_en, only_zh} - {None}
        if differing and reported.isdisjoint(differing):
            reported |= differing
            if only_en and only_zh:
                yield _replaced_frame(only_en, only_zh)
            elif frame := only_en or only_zh:
                inside, outside = LANGUAGE_WORDS[frame.language], LANGUAGE_WORDS[other(frame.language)]
                message = say(
                    "this text is inside {text} in {inside}, but not in {outside}",
                    text=quote(_label(frame)),
                    inside=inside,
                    outside=outside,
                )
                bare = link.side(other(frame.language))[0]
                mild = frame.name in CONVENTIONS.admonitions and _stands_out(bare)
                yield _Difference(link, message, Severity.HINT if mild else None)


def _replaced_frame(en: Block, zh: Block) -> _Difference:
    """Return the difference of two frames. A note for a tip, or a caution for a warning, is only a hint."""
    link, message = Link((en,), (zh,)), _contrast(en, zh)
    if not {en.name, zh.name}.issubset(CONVENTIONS.admonitions):
        return _Difference(link, message)
    alike = any({en.name, zh.name}.issubset(group) for group in ALIKE_CALLOUTS)
    return _Difference(link, message, Severity.HINT if alike else None, str(message))


def _stands_out(block: Block) -> bool:
    """Return whether a block is a callout by other means: a quotation, a shortcode or a "Note:" before it."""
    if block.source.line_text(block.line).lstrip().startswith(">") or block.text.startswith(_SHORTCODES):
        return True
    lead = _LEAD.match(block.text)
    return bool(lead and callout_named_by(lead[1]))


def _enclosures(blocks: Sequence[Block]) -> dict[Block, _Enclosures]:
    framed: dict[Block, _Enclosures] = {}
    around: list[tuple[int, _Enclosures]] = []
    for block in blocks:
        while around and around[-1][0] >= block.depth:
            around.pop()
        if block.name and _encloses(block):
            around.append((block.depth, (around[-1][1] if around else {}) | {_meaning(block): block}))
        if around:
            framed[block] = around[-1][1]
    return framed


def _encloses(block: Block) -> bool:
    """Return whether it frames other blocks. A field such as `:HAS_USB:` is a condition."""
    if block.kind is Kind.FIELD:
        return bool(block.depth and block.name.isascii() and _NAMES_A_FLAG(block.name))
    return block.kind is Kind.DIRECTIVE and block.name in _ENCLOSING_DIRECTIVES


def _label(frame: Block) -> str:
    if frame.kind is Kind.FIELD:
        return f":{frame.name}:"
    return f"only:: {frame.text}" if frame.name == "only" else frame.name


def _meaning(frame: Block) -> str:
    """Return a frame's terms in sorted order, so that "a or b" is "b or a"."""
    return " ".join(sorted(_TERM.findall(_label(frame))))


def _first_not_in(frames: _Enclosures, others: _Enclosures) -> Block | None:
    return next((frame for meaning, frame in frames.items() if meaning not in others), None)


def _contrast(en: Block, zh: Block) -> Text:
    english, chinese = _label(en), _label(zh)
    if en.name == zh.name and max(len(english), len(chinese)) > _LONG_CONDITION:
        terms = set(_TERM.findall(english)), set(_TERM.findall(chinese))
        both = terms[0] & terms[1] | {"and", "or"}
        extra = [
            say("only {language} has {text}", language=language, text=quote(", ".join(sorted(own - both))))
            for language, own in zip(LANGUAGE_WORDS.values(), terms, strict=True)
            if own - both
        ]
        if extra:
            return say("the conditions differ: {message}", message=joined(COMMA, extra))
    return say("English has {english}, Chinese has {chinese}", english=quote(english), chinese=quote(chinese))


RULE = Rule(
    name="drift/structure",
    severity=Severity.WARNING,
    summary="The same text has another heading level, admonition, condition or number of columns",
    reason=(
        "Layout carries meaning: a heading's level decides the table of contents, a warning is more than a "
        "note, and an `only` condition decides who sees the text. A wrong indent is the usual cause. "
        "A callout or a table's head that differs alike on five pages or more is one finding with a count."
    ),
    check=check,
    bilingual=True,
    gathering=HABITS,
    invalid=(
        Example("# Guide\n\n## Setup\n\n## Usage", "# 指南\n\n## 安装\n\n### 用法", ".md"),
        Example(".. warning::\n\n   ``reset`` erases the disk.", ".. note::\n\n   ``reset`` 会清空磁盘。"),
        Example(".. only:: linux\n\n   Run ``setup``.", ".. only:: windows\n\n   运行 ``setup``。"),
    ),
    valid=(Example("Guide\n=====\n\n* Run ``setup``.", "指南\n####\n\n- 运行 ``setup``。"),),
)
