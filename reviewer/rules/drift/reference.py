"""drift/reference: a cross-reference that differs, or that has lost its target in translation."""

from collections.abc import Iterator
from itertools import product

from reviewer.formats.anchors import normal_name
from reviewer.model import Block, Document, Kind, Link, Pair, RunKind, Severity
from reviewer.model.destination import Resolver
from reviewer.model.wording import say
from reviewer.rules.drift.destinations import keeping_working_links
from reviewer.rules.drift.difference import Difference, is_broken, is_said_nearby, report, stand_in
from reviewer.rules.drift.targets import OddTargets, is_label, links_alike, odd_targets, targets
from reviewer.rules.drift.wrong_language import target_language
from reviewer.rules.facts import MOST_COMPARED
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.locales import marked_language, strip_markers
from reviewer.text.script import find_han, quote

# Each page defines these names for itself, often as the title of a section.
_LOCAL_ROLES = ("link", "footnote", "substitution")

# How a name is defined by other means than a title: a target, a citation, a named address, an option.
_DEFINITIONS = ("_{}:", "_`{}`", "[{}]", "`{} <", "`{}<", ":name: {}", ".. contents:: {}")


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    yield from _dangling_links(pair, context)
    for odd in odd_targets(pair, context, RunKind.REFERENCE):
        if difference := _compare(pair, context, _less_translated_terms(pair, context, odd)):
            # The other side's target is only right here if neither names a language.
            marked = any(marked_language(fact.text) for fact in (*difference.en, *difference.zh))
            marked = marked or any(fact.role in context.memo(_marked_roles, pair) for fact in difference.zh)
            problem = report(pair, odd.link, difference, fix=not marked)
            yield keeping_working_links(
                problem, context.find(Resolver) if pair.unit.kind == "pages" else None
            )


def _marked_roles(pair: Pair) -> set[str]:
    """Return the roles whose targets name their language, as `cn_api_load` does, somewhere on either page."""
    return {
        run.role
        for _, block in pair.own_blocks
        for run in block.runs
        if run.kind is RunKind.REFERENCE and target_language(block, run) == block.language
    }


def _less_translated_terms(pair: Pair, context: Context, odd: OddTargets) -> OddTargets:
    """Return the targets without the terms that a catalogue translates: Sphinx knows both names."""
    en, zh = ([fact for fact in facts if fact.role == "term"] for facts in (odd.odd_en, odd.odd_zh))
    if not (pair.unit.kind == "catalogue" and (resolver := context.find(Resolver))):
        return odd
    terms = product(en[:MOST_COMPARED], zh[:MOST_COMPARED])
    same = [
        fact
        for both in terms
        if find_han(both[1].key) and resolver.translates_term(both[0].text, both[1].text)
        for fact in both
    ]
    return odd._replace(
        odd_en=[fact for fact in odd.odd_en if fact not in same],
        odd_zh=[fact for fact in odd.odd_zh if fact not in same],
    )


def _last_name(fact: Fact) -> str:
    return fact.key.replace("::", ".").rpartition(".")[2] or fact.key


def _is_local(pair: Pair, context: Context, fact: Fact) -> bool:
    """Return whether the page defines the name itself, so that it may be translated."""
    if pair.unit.kind == "catalogue":
        return fact.role == "link"
    if fact.role in _LOCAL_ROLES or is_label(fact):
        return True
    document = pair.side(fact.block.language)
    return bool(document and find_han(fact.key) and fact.key in context.memo(_labels, document))


def _compare(pair: Pair, context: Context, odd: OddTargets) -> Difference | None:
    if not (odd.odd_en or odd.odd_zh):
        return None
    en, zh = (
        [fact for fact in facts if not _is_local(pair, context, fact)] for facts in (odd.odd_en, odd.odd_zh)
    )
    if en and zh:
        swapped = all(is_said_nearby(pair, odd.link, fact, fact.text) for fact in (en + zh)[:4])
        listed = en[0].block.kind is Kind.ENTRY
        return Difference(en, zh, Severity.HINT if swapped and listed else _replacement_severity(en, zh))
    if odd.odd_en and odd.odd_zh and all(fact.role in ("ref", "doc") for fact in en + zh):
        return None
    if not (en or zh):
        facts = [*odd.odd_en, *odd.odd_zh]
        quiet = links_alike(odd.en, odd.zh) or any(map(is_label, facts))
        return None if quiet else Difference(odd.odd_en, odd.odd_zh, Severity.HINT)
    ours, opposite = (odd.en, odd.zh) if en else (odd.zh, odd.en)
    instead = stand_in(targets(ours, RunKind.REFERENCE), targets(opposite, RunKind.REFERENCE))
    if instead and instead[0].role == (en + zh)[0].role:
        return Difference(en or instead, zh or instead, Severity.WARNING)
    # A name that is there without its link loses the reader little.
    absent = [fact for fact in en + zh if not opposite.mentions(_last_name(fact).rpartition(" ")[2])]
    absent = [fact for fact in absent if not opposite.mentions(fact.text)]  # with its capitals
    if not absent and not odd.link.message:
        return None
    relinked = all(fact.role in ("ref", "doc") for fact in absent) and links_alike(odd.en, odd.zh)
    mild = relinked or all(
        is_said_nearby(pair, odd.link, fact, _last_name(fact)) for fact in absent[:MOST_COMPARED]
    )
    return Difference(en, zh, Severity.HINT if mild else Severity.WARNING)


def _replacement_severity(en: list[Fact], zh: list[Fact]) -> Severity:
    english, chinese = ({fact.key.replace("\\", "") for fact in facts} for facts in (en, zh))
    # Another Chinese page may define a translated label, and does where the label is a title.
    relabelled = all(fact.role == "ref" and find_han(fact.key) for fact in zh)
    if english == chinese or (relabelled and all(" " in fact.key for fact in en)):
        return Severity.HINT
    # Sphinx may find a name without its module.
    shortened = english == set(map(_last_name, zh)) or chinese == set(map(_last_name, en))
    return Severity.WARNING if shortened or relabelled else Severity.ERROR


def _labels(document: Document) -> set[str]:
    return {
        strip_markers(block.text_of(block.runs[0]).lower())
        for block in document.blocks
        if block.kind is Kind.TARGET and block.runs
    }


def _titles(document: Document) -> set[str]:
    headings = (block for block in document.blocks if block.kind is Kind.HEADING)
    return {normal_name("".join(map(block.text_of, block.runs))) for block in headings}


def _normal_source(document: Document) -> str:
    return normal_name(document.source.text.replace("\\", ""))


def _defines(context: Context, document: Document, name: str) -> bool:
    return name in context.memo(_titles, document) or any(
        form.format(name) in context.memo(_normal_source, document) for form in _DEFINITIONS
    )


def _dangling_links(pair: Pair, context: Context) -> Iterator[Problem]:
    """Yield links to a name that only the English page defines. Sphinx's settings may define any other."""
    if pair.unit.kind != "pages" or not (pair.en and pair.zh) or pair.zh.markup != "rst":
        return
    for link in pair.aligned:
        for block in link.zh:
            if "_" in block.text:
                yield from _dangling(context, link, block, pair.zh, pair.en)


def _dangling(
    context: Context, link: Link, block: Block, own: Document, opposite: Document
) -> Iterator[Problem]:
    for run in block.runs:
        if run.role != "link" or run.kind is not RunKind.REFERENCE:
            continue
        text = block.text_of(run)
        name = normal_name(text.replace("\\", ""))
        if (
            _defines(context, own, name)
            or not _defines(context, opposite, name)
            or is_broken(block, run.start, run.end)
        ):
            continue
        if ".. include::" not in own.source.text:
            message = say("only the English page has a title or a target named {text}", text=quote(text))
            yield Problem(message, link, block, run.span, subject=name)


RULE = Rule(
    name="drift/reference",
    severity=Severity.ERROR,
    summary="A cross-reference differs between the languages",
    reason=(
        "A reference whose target was renamed, mistyped or translated leads nowhere, or to the wrong "
        "thing. Only targets are compared, without their language markers: labels and order are free."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example("It writes to :data:`sys.stdout`.", "它写入 :data:`sys.stderr`。"),
        Example("Each job has a :term:`queue`.", "每个任务都有一个 :term:`队列`。"),
        Example("See `Setup`_.\n\nSetup\n-----", "参见 `Setup`_。\n\n安装\n----"),
    ),
    valid=(
        Example(
            "Use a :term:`queue`.\n\n.. glossary::\n\n   queue\n      Waiting jobs.",
            "使用 :term:`队列`。\n\n.. glossary::\n\n   队列\n      等待中的任务。",
        ),
        Example("Call :func:`drain` on a :term:`queue`.", "对 :term:`队列 <queue>` 调用 :func:`drain`。"),
        Example("See :ref:`api_load`.", "参见 :ref:`cn_api_load`。"),
    ),
)
