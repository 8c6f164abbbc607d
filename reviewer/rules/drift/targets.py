"""The references and addresses of a link that have no equal on its other side."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from reviewer.conventions import CONVENTIONS
from reviewer.formats.anchors import normal_name
from reviewer.model import Block, Kind, Language, Link, Pair, Run, RunKind, Span
from reviewer.model.destination import Resolver, is_external
from reviewer.rules.drift.destinations import can_be_followed, is_same_place
from reviewer.rules.drift.difference import is_broken
from reviewer.rules.drift.prefilter import suspects
from reviewer.rules.drift.wrong_language import misdirected, names_a_page
from reviewer.rules.facts import MOST_COMPARED, Side
from reviewer.rules.rule import Context, Fact
from reviewer.text.locales import strip_markers

_PAGE_SUFFIX = re.compile(r"(?:\.(?:rst|md|html?))?/?(?=#|$)")
_NAMED_LINK = re.compile(r"\]\[[^\]]+\]")
_CODE_AS_NAME = re.compile(r"\[(`[^\[\]]+)\](?!\()")  # it is read as code, and so is no reference


class OddTargets(NamedTuple):
    link: Link
    en: Side
    zh: Side
    odd_en: list[Fact]
    odd_zh: list[Fact]


def _key(block: Block, run: Run) -> str:
    target = block.text_of(run)
    if run.kind is RunKind.URL or run.role == "doc":
        path = strip_markers(unquote("".join(target.split()).replace("\\", "")))
        return _PAGE_SUFFIX.sub("", path.rstrip("#/?") or path).removeprefix("./")
    target = " ".join(target.split())
    if names_a_page(run) or run.role in ("term", "substitution"):
        return strip_markers(target.lower())
    if run.role in CONVENTIONS.numbered_roles:
        return f"{run.role} {target.lstrip('!0')}"
    if "/" in target:
        return strip_markers(target)
    return target.lstrip("!~.").removesuffix("()")


def targets(side: Side, kind: RunKind) -> list[Fact]:
    return [
        Fact(block, run.span, _key(block, run), run.role)
        for block, run in side.runs(kind)
        if run.role not in CONVENTIONS.language_switch_roles
    ]


def odd_targets(pair: Pair, context: Context, kind: RunKind) -> Iterator[OddTargets]:
    for link, en, zh in context.memo(suspects, pair).marked:
        english, chinese = targets(en, kind), targets(zh, kind)
        only_one_side = {fact.key for fact in english} ^ {fact.key for fact in chinese}
        if not only_one_side:
            continue
        odd_en = [fact for fact in english if fact.key in only_one_side]
        odd_zh = [fact for fact in chinese if fact.key in only_one_side]
        reported = context.memo(_misdirected_places, pair, context)
        if any((fact.block, fact.span) in reported for fact in odd_en + odd_zh):
            continue
        odd_en, odd_zh = _less_same_pages(odd_en, odd_zh), _less_same_pages(odd_zh, odd_en)
        odd_en, odd_zh = (
            _less_spelt_out(pair, context, odd_en, zh),
            _less_spelt_out(pair, context, odd_zh, en),
        )
        if pair.unit.kind == "pages" and (resolver := context.find(Resolver)):
            odd_en, odd_zh = (
                _less_same_places(resolver, odd_en, odd_zh),
                _less_same_places(resolver, odd_zh, odd_en),
            )
        if any(block.flaws for block in link.en + link.zh):
            odd_en, odd_zh = _despite_flaws(odd_en, zh), _despite_flaws(odd_zh, en)
        if odd_en or odd_zh:
            yield OddTargets(link, en, zh, odd_en, odd_zh)


def _less_same_places(resolver: Resolver, facts: list[Fact], opposite: list[Fact]) -> list[Fact]:
    """Return the facts without those that lead where an opposite one does, however they are spelt."""
    rivals = list(filter(can_be_followed, opposite[:MOST_COMPARED]))
    followed = filter(can_be_followed, facts[:MOST_COMPARED])
    same = [fact for fact in followed if any(is_same_place(resolver, fact, rival) for rival in rivals)]
    return [fact for fact in facts if fact not in same]


def _less_spelt_out(pair: Pair, context: Context, facts: list[Fact], opposite: Side) -> list[Fact]:
    """Return the facts, except hyperlinks that one side writes in place and the other by a name."""
    if not facts or pair.unit.kind not in ("pages", "catalogue"):
        return facts
    if pair.unit.kind == "catalogue":  # the name is defined in the page, where a translation cannot use it
        names = _NAMED_LINK.findall(opposite.text) if facts[0].block.editable else []
        return [] if len(facts) <= len(names) and opposite.blocks[0].name == "markdown" else facts
    defined = context.memo(_definitions, pair)

    def address(block: Block, name: str) -> str | None:
        return defined.get((block.language, normal_name(name).replace("`", "")))

    names = [(fact.block, fact.text) for fact in targets(opposite, RunKind.REFERENCE) if fact.role == "link"]
    names += [(block, name) for block in opposite.blocks for name in _CODE_AS_NAME.findall(block.text)]
    addresses = {address(*each) for each in names} | {fact.key for fact in targets(opposite, RunKind.URL)}
    return [fact for fact in facts if (address(fact.block, fact.text) or fact.key) not in addresses]


def _definitions(pair: Pair) -> dict[tuple[Language, str], str]:
    """Return the key of the address that each page defines for a name."""
    return {
        (block.language, normal_name(block.text_of(block.runs[0])).replace("`", "")): _key(
            block, block.runs[-1]
        )
        for _, block in pair.own_blocks
        if block.kind is Kind.TARGET and len(block.runs) > 1 and block.runs[-1].kind is RunKind.URL
    }


def _less_same_pages(facts: list[Fact], opposite: list[Fact]) -> list[Fact]:
    """Return the facts without the pages that one side names by a relative path, and the other in full."""
    pages = [
        fact.key
        for fact in opposite[:MOST_COMPARED]
        if fact.role in ("doc", "link", "image") or is_external(fact.key)
    ]
    return [f for f in facts if not any(_leads_to(f.key, page) or _leads_to(page, f.key) for page in pages)]


def _leads_to(relative: str, absolute: str) -> bool:
    if not relative:  # "/" is the top of the page's own site, whose host is not known here
        return absolute.startswith("http") and absolute.count("/") == 2
    return absolute.startswith(("/", "http")) and absolute.lower().endswith(
        "/" + relative.lower().lstrip("./")
    )


def links_alike(en: Side, zh: Side) -> bool:
    """Return whether each side has as many links, be they addresses, labels or titles of sections."""
    english, chinese = (
        sum(names_a_page(run) for block in side.blocks for run in block.runs) for side in (en, zh)
    )
    return english == chinese > 0


def _misdirected_places(pair: Pair, context: Context) -> set[tuple[object, Span | None]]:
    return {(problem.at, problem.span) for problem in context.memo(misdirected, pair, context)}


def _despite_flaws(facts: list[Fact], opposite: Side) -> list[Fact]:
    return [f for f in facts if f.text.lstrip("!~") not in opposite.text and not is_broken(f.block, *f.span)]


def is_label(fact: Fact) -> bool:
    """Return whether it defines a name rather than refers to one."""
    return fact.block.kind is Kind.TARGET and fact.span.start <= 2
