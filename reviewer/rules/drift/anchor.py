"""drift/anchor: a heading's explicit id, or a label, that the other language does not share."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from reviewer.formats.anchors import anchors_of, normal_name
from reviewer.model import (
    LANGUAGES,
    Block,
    Edit,
    Kind,
    Language,
    Link,
    Pair,
    RunKind,
    Severity,
    other,
)
from reviewer.model.destination import Resolver
from reviewer.model.links import CERTAIN
from reviewer.model.wording import LANGUAGE_WORDS, say
from reviewer.rules.drift.gaps import compares_pages
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import quote

_HABIT = 3  # so many ids in one language, and none in the other, are the project's choice


class AnchorsChecked:
    """Is among the resources if this rule runs. drift/dead-link then leaves a lost id to it."""


class Difference(NamedTuple):
    """The page in `language` should have the anchor `name` at `block`, as its counterpart does at `model`."""

    link: Link
    language: Language
    block: Block
    model: Block
    name: str


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    resolver = context.find(Resolver)
    if not (resolver and compares_pages(pair)):
        return
    yield from map(_id_problem, _id_differences(pair, resolver))
    for difference, referrer in _lost_labels(pair, resolver):
        if referrer not in pair.unit.paths or not _is_renamed(pair, difference):
            yield _label_problem(difference, referrer)


def lost_anchors(pair: Pair, resolver: Resolver) -> set[tuple[Language, str]]:
    """Return the ids and labels that this rule asks each language to add, in small letters."""
    labels = (each for each, _ in _lost_labels(pair, resolver) if not _is_renamed(pair, each))
    return {(each.language, each.name.lower()) for each in (*_id_differences(pair, resolver), *labels)}


def _id_differences(pair: Pair, resolver: Resolver) -> list[Difference]:
    pages = [page for page in (pair.en, pair.zh) if page]
    if not any(block.explicit_id for page in pages for block in page.blocks):
        return []
    anchors = [anchors_of(page) for page in pages]
    names = {
        each.heading: each.name for page in anchors for each in page if each.kind in ("slug", "explicit")
    }
    has = {language: {each.name for each in page} for language, page in zip(LANGUAGES, anchors, strict=True)}
    headings = [
        link
        for link in pair.aligned
        if len(link.en) == len(link.zh) == 1 and link.en[0] in names and link.zh[0] in names
        if link.en[0].explicit_id or link.zh[0].explicit_id
    ]
    leader = pair.original or "en"
    counts = Counter(
        tuple(bool(link.side(side)[0].explicit_id) for side in (leader, other(leader))) for link in headings
    )
    # Ids that the translation alone has are its own affair, unless the page's ids are mostly shared.
    mostly_shared = counts[True, True] > counts[False, True]
    differences = []
    for link in headings:
        language = other(leader) if link.side(leader)[0].explicit_id else leader
        block, model = link.side(language)[0], link.side(other(language))[0]
        # An anchor that the page has at another heading means that the headings were reordered.
        moved = names[model] in has[language] or names[block] in has[other(language)]
        if link.confidence >= CERTAIN and not moved and (language != leader or mostly_shared):
            differences.append(Difference(link, language, block, model, names[model]))
    return [] if differences and _never_has_ids(pair, resolver, other(leader)) else differences


def _never_has_ids(pair: Pair, resolver: Resolver, language: Language) -> bool:
    """Return whether the project gives ids to the other language only, going by the pages nearby."""
    own, opposite = (
        sum(bool(block.explicit_id) for link in pair.links for block in link.side(side))
        for side in (language, other(language))
    )
    if own or resolver.ids_nearby(language):
        return False
    return opposite >= _HABIT or opposite + resolver.ids_nearby(other(language)) >= _HABIT


def _id_problem(difference: Difference) -> Problem:
    link, language, block, model, name = difference
    ours, theirs = LANGUAGE_WORDS[language], LANGUAGE_WORDS[other(language)]
    original = say("the {theirs} heading has the id {name}", theirs=theirs, name=quote(name))
    if own := block.explicit_id:
        return Problem(
            say("{original}, the {ours} one {text}", original=original, ours=ours, text=quote(own.name)),
            link,
            block,
            own.span,
            (Edit(*own.span, name),),
            subject=name,
        )
    markup = model.text[slice(*model.explicit_id.markup)] if model.explicit_id else ""
    is_tag = "<h" in block.source.line_text(block.line).lower()  # braces in HTML would be shown
    edits = () if is_tag else (Edit(len(block.text), len(block.text), f" {markup}"),)
    return Problem(
        say("{original}, the {ours} one has none", original=original, ours=ours),
        link,
        block,
        edits=edits,
        subject=name,
    )


def labels_of(pair: Pair, language: Language) -> dict[str, Block]:
    """Return the labels that one page of a pair defines, with their blocks."""
    page = pair.side(language)
    return {
        normal_name(block.text_of(block.runs[0])): block
        for block in (page.blocks if page else ())
        if block.kind is Kind.TARGET and len(block.runs) == 1 and block.runs[0].kind is RunKind.REFERENCE
    }


def _lost_labels(pair: Pair, resolver: Resolver) -> Iterator[tuple[Difference, str]]:
    """Yield each label that a language lacks though one of its pages refers to it, and that page."""
    labels = {language: labels_of(pair, language) for language in LANGUAGES}
    for language in LANGUAGES:
        for name, label in labels[other(language)].items():
            if name in labels[language] or not (link := _labelled(pair, label, other(language))):
                continue
            referrer = resolver.referring_page(language, name)
            if referrer and resolver.resolve(language, name, "ref").is_dead:
                written = label.text_of(label.runs[0])
                yield Difference(link, language, link.side(language)[0], label, written), referrer


def _labelled(pair: Pair, label: Block, language: Language) -> Link | None:
    """Return the link of the block that a label stands before, if both languages have that block."""
    for at in range(pair.positions[pair.links_by_block[label]], len(pair.links)):
        link = pair.links[at]
        if any(block.kind is not Kind.TARGET for block in link.side(language)):
            return link if link.side(other(language)) else None
    return None


def _is_renamed(pair: Pair, difference: Difference) -> bool:
    """Return whether the block has a label of its own in the place of the one that it lacks."""
    language = difference.language
    own, opposite = labels_of(pair, language), labels_of(pair, other(language))
    return any(
        _labelled(pair, own[name], language) is difference.link for name in own.keys() - opposite.keys()
    )


def _label_problem(difference: Difference, referrer: str) -> Problem:
    link, language, block, model, name = difference
    message = say(
        "{language} lacks the label {name} here, but {referrer} refers to it",
        language=LANGUAGE_WORDS[language],
        name=quote(name),
        referrer=referrer,
    )
    text = block.source.text
    start = text.rfind("\n", 0, min(span.start for span in (block.span, *block.adornments))) + 1
    if block.kind is not Kind.HEADING or block.depth or link.confidence < CERTAIN:
        return Problem(message, link, block, subject=name)
    label = model.source.line_text(model.line).strip()
    gap = "" if start == 0 or text.endswith("\n\n", 0, start) else "\n"
    edit = Edit(start, start, f"{gap}{label}\n\n")
    return Problem(message, link, language, block.locate(0, len(block.text)), (edit,), subject=name)


RULE = Rule(
    name="drift/anchor",
    severity=Severity.WARNING,
    summary="A heading's explicit id differs between the languages, or one of them lacks it",
    reason=(
        "An id that both languages share keeps links and the language switch at the right heading. A project "
        "that gives ids to one language only is left alone. A Sphinx label is reported only if a page refers "
        "to it. The fix is withheld where a link uses the anchor that it would replace."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example("## Limits {#limits}", "## 限制 {#limit}", ".md"),
        Example("## Limits {#limits}", "## 限制", ".md"),
    ),
    valid=(
        Example("## Limits {#limits}", "## 限制 {#limits}", ".md"),
        Example("## Limits", "## 限制 {#limits}", ".md"),
        Example("## A {#one}\n\n## B {#two}\n\n## C {#three}", "## 甲\n\n## 乙\n\n## 丙", ".md"),
    ),
)
