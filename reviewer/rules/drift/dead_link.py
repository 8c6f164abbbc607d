"""drift/dead-link: a link that works in one language and leads nowhere in the other."""

from collections.abc import Iterator
from posixpath import basename, splitext

from reviewer.model import LANGUAGES, Edit, Link, Pair, RunKind, Severity, other
from reviewer.model.destination import LABEL_ROLES, Destination, Resolver
from reviewer.model.links import CERTAIN, LIKELY
from reviewer.model.wording import LANGUAGE_WORDS, Text, say
from reviewer.rules.drift.anchor import AnchorsChecked, labels_of, lost_anchors
from reviewer.rules.drift.destinations import destination_of, is_same_file, is_same_place, local_paths
from reviewer.rules.drift.difference import is_broken, quote_difference
from reviewer.rules.drift.gaps import compares_pages, switches_language
from reviewer.rules.drift.wrong_language import names_the_other_language
from reviewer.rules.facts import MOST_COMPARED
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.locales import strip_markers


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    """Yield the dead links, except those dead in both languages: the build may make their targets."""
    resolver = context.find(Resolver)
    if not (resolver and compares_pages(pair) and pair.en and pair.zh):
        return
    by_link: dict[Link, list[Fact]] = {}
    for link, fact in (*context.memo(local_paths, pair), *_references_to_lone_labels(pair, context)):
        by_link.setdefault(link, []).append(fact)
    for link, facts in by_link.items():
        for fact in facts:
            if destination_of(resolver, fact).is_dead and not is_broken(fact.block, *fact.span):
                yield from _report(context, resolver, link, fact, facts[: 2 * MOST_COMPARED])


def _references_to_lone_labels(pair: Pair, context: Context) -> Iterator[tuple[Link, Fact]]:
    """Yield each reference to a label that only the counterpart page defines. Others would need a search."""
    for language in LANGUAGES:
        own, opposite = (context.memo(labels_of, pair, side) for side in (language, other(language)))
        lone = opposite.keys() - own.keys()
        yield from (
            (link, Fact(block, run.span, block.text_of(run), run.role))
            for link in (pair.links if lone else ())
            for block in link.side(language)
            for run in block.runs
            if run.kind is RunKind.REFERENCE
            and run.role in LABEL_ROLES
            and block.text_of(run).lower() in lone
        )


def _report(
    context: Context, resolver: Resolver, link: Link, fact: Fact, nearby: list[Fact]
) -> Iterator[Problem]:
    language, opposite = fact.block.language, other(fact.block.language)
    dead = destination_of(resolver, fact)
    # A target that was copied from the counterpart shows best what was meant.
    copied = resolver.resolve(opposite, fact.text, fact.role)
    if copied.state != "found" and any(
        each.key == fact.key and each.block.language == opposite for each in nearby
    ):
        return
    original = _original(resolver, link, fact, nearby)
    if copied.state == "found" and (not dead.file or is_same_file(resolver, dead.file, copied.file)):
        target, meant, sure = fact.text, copied, True
    elif original:
        target, meant = original.text, destination_of(resolver, original)
        sure = is_same_file(resolver, dead.file, meant.file) if dead.file else _name(fact) == _name(original)
        if not (sure or _is_a_file_path(fact)) or (dead.file and "#" not in target):
            return  # the site may serve an address, and its theme an anchor, that no file here shows
    else:
        return
    if (not dead.file and resolver.is_alias(fact.text, meant.file)) or _lost_its_anchor(
        context, resolver, fact, meant
    ):
        return
    # A language switch is meant to lead elsewhere than its counterpart does.
    can_carry = sure and not (switches_language(fact.block) or names_the_other_language(fact.block))
    repaired = resolver.carry(opposite, target, fact.role) if can_carry else None
    if repaired and dead.file and "#" in repaired:  # its own path is right, however it is spelt
        repaired = fact.text.partition("#")[0] + repaired[repaired.index("#") :]
    repaired = None if repaired == fact.text else repaired
    message = _fault(dead, quote_difference(fact.text, repaired or ""), LANGUAGE_WORDS[language])
    theirs = LANGUAGE_WORDS[opposite]
    if target == fact.text:
        message = say("{message}, but it works in {language}", message=message, language=theirs)
    else:
        message = say("{message}, but the {language} link works", message=message, language=theirs)
    yield Problem(
        say("{message}; write {repaired}", message=message, repaired=quote_difference(repaired, fact.text))
        if repaired
        else message,
        link,
        fact.block,
        fact.span,
        (Edit(*fact.span, repaired),) if repaired else (),
        subject=fact.text,
        facts=(fact, original) if original else (fact,),
    )


def _fault(dead: Destination, link: str, language: Text) -> Text:
    if dead.state == "no-file":
        return say("{link} leads to no file in {language}", link=link, language=language)
    if dead.file:
        return say("{link} leads to no anchor in {language}", link=link, language=language)
    return say("{link} is no label in {language}", link=link, language=language)


def _name(fact: Fact) -> str:
    return splitext(basename(strip_markers(fact.text.partition("#")[0]).rstrip("/")))[0].lower()


def _is_a_file_path(fact: Fact) -> bool:
    suffix = splitext(fact.text.partition("#")[0])[1]
    return fact.role == "doc" or (suffix not in ("", ".html") and not fact.text.startswith("/"))


def _original(resolver: Resolver, link: Link, fact: Fact, nearby: list[Fact]) -> Fact | None:
    """Return the working link on the other side that a dead one translates, if only one can be it."""
    own = [each for each in nearby if each.block.language == fact.block.language and each.role == fact.role]
    opposite = [
        each for each in nearby if each.block.language != fact.block.language and each.role == fact.role
    ]
    working = [each for each in own if not destination_of(resolver, each).is_dead]
    left = [each for each in opposite if not any(is_same_place(resolver, each, mine) for mine in working)]
    dead = [each for each in own if each not in working]
    choices = [[each for each in opposite if strip_markers(each.text) == strip_markers(fact.text)][:1]]
    if link.confidence >= LIKELY and sum(_name(each) == _name(fact) for each in dead) == 1:
        choices.append([each for each in left if _name(each) == _name(fact)])
    if link.confidence >= CERTAIN and len(dead) == 1:
        choices.append(left)
    original = next((found[0] for found in choices if len(found) == 1), None)
    return original if original and destination_of(resolver, original).state == "found" else None


def _lost_its_anchor(context: Context, resolver: Resolver, fact: Fact, meant: Destination) -> bool:
    """Return whether drift/anchor reports the cause, which is at the heading and not at each link to it."""
    pair = resolver.pair_of(meant.file) if meant.block and context.find(AnchorsChecked) else None
    if not pair:
        return False
    name = fact.text.rpartition("#")[2].lower()
    return (fact.block.language, name) in context.memo(lost_anchors, pair, resolver.moved_to(pair))


_CARE = (
    ("care_en.md", "# Care\n\n## Oiling the chain\n\nOil it weekly.\n"),
    ("care_cn.md", "# 保养\n\n## 给链条上油\n\n每周上油。\n"),
)

RULE = Rule(
    name="drift/dead-link",
    severity=Severity.WARNING,
    summary="A path or an anchor works in one language and leads nowhere in the other",
    reason=(
        "Translating a heading changes its anchor, and a translation often lies in another folder than its "
        "original, so a link that was copied over breaks. The fix leads to the aligned heading or the right "
        "file. A link that is dead in both languages is not reported, and nothing is fetched."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example("See [Limits](#limits).\n\n## Limits", "参见[限制](#limits)。\n\n## 限制", ".md"),
        Example(
            "See [oil](care_en.md#oiling-the-chain).",
            "参见[上油](care_cn.md#oiling-the-chain)。",
            ".md",
            _CARE,
        ),
        Example("See :doc:`care_en`.", "参见 :doc:`guide/care_cn`。", files=_CARE),
    ),
    valid=(
        Example("See [Limits](#limits).\n\n## Limits", "参见[限制](#限制)。\n\n## 限制", ".md"),
        Example("See [Limits](#limits).\n\n## Limits", "参见[限制](#limits)。\n\n## 限制 {#limits}", ".md"),
        Example("See the [index](api/index.html).", "参见[索引](api/index.html)。", ".md"),
    ),
)
