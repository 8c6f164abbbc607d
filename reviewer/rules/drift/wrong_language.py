"""drift/wrong-language: a link that leads a reader into the other language."""

import re
from collections.abc import Iterator
from posixpath import basename, splitext

from reviewer.formats.stubs import says_it_is_a_stub
from reviewer.model import (
    Block,
    Edit,
    Kind,
    Language,
    Link,
    Pair,
    Run,
    RunKind,
    Severity,
    other,
)
from reviewer.model.destination import Resolver, is_external
from reviewer.model.wording import LANGUAGE_WORDS, say
from reviewer.rules.drift.destinations import is_path, local_paths
from reviewer.rules.drift.difference import quote_difference
from reviewer.rules.facts import MOST_COMPARED
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.locales import find_markers, marked_language, strip_markers
from reviewer.text.script import quote, simplified

# In the name of a function or a setting, "_en" is short for "enable".
_PAGE_ROLES = frozenset(("", "doc", "ref", "any", "numref", "download", "link", "image", "label"))

_SAYS_SO = {
    "en": re.compile(r"(?i)chinese|中文|[简繁正]体|汉语|\b(?:zh|cn)\b"),
    "zh": re.compile(r"(?i)english|英文|英语|原文|\ben\b"),
}


def names_a_page(run: Run) -> bool:
    return run.kind is RunKind.URL or (run.kind is RunKind.REFERENCE and run.role in _PAGE_ROLES)


def target_language(block: Block, run: Run) -> Language | None:
    if not names_a_page(run):
        return None
    target = block.text_of(run)
    if not (language := marked_language(target)) or (
        target.isupper() and target.isidentifier() and block.kind is not Kind.ENTRY
    ):
        return None  # the second is the name of a setting
    is_name = is_external(target) and all(_is_part_of_a_name(block, each) for each in find_markers(target))
    return None if is_name else language


def _is_part_of_a_name(block: Block, marker: re.Match[str]) -> bool:
    """Return whether a marker in an address belongs to the name of an account, a model or a data set."""
    head, rest = marker.string[: marker.end()], marker.string[marker.end() :]
    if not marker[0].startswith(("_", "-")) or rest.startswith("."):
        return marker[0].endswith(("_", "-"))
    return bool(rest.startswith("/") and rest[1:]) or basename(head) in block.prose


def names_the_other_language(block: Block) -> bool:
    """Return whether a block names the other language, so its links may be meant to lead there."""
    return bool(_SAYS_SO[block.language].search(simplified(block.prose)))


def check(pair: Pair, context: Context) -> list[Problem]:
    return context.memo(misdirected, pair, context)


def misdirected(pair: Pair, context: Context) -> list[Problem]:
    """Return this rule's problems. The rules for references and addresses leave their targets alone."""
    resolver = context.find(Resolver) if pair.unit.kind == "pages" else None
    marked = [
        problem
        for link, block in pair.own_blocks
        if block.prose != block.text  # or it is all prose, and has no target
        and ("en" in block.text or "cn" in block.text or "zh" in block.text or block.kind is Kind.ENTRY)
        for problem in _check_block(pair, link, block, resolver)
    ]
    return [*marked, *_unmarked(pair, context, resolver)] if resolver and pair.zh else marked


def _check_block(pair: Pair, link: Link, block: Block, resolver: Resolver | None) -> Iterator[Problem]:
    foreign, prose = other(block.language), RunKind.PROSE
    runs = [run for run in block.runs if run.kind is not prose and target_language(block, run) == foreign]
    if not runs or names_the_other_language(block):
        return
    # A block that links to both editions offers a choice.
    own = {strip_markers(block.text_of(run)) for run in set(filter(names_a_page, block.runs)) - set(runs)}
    for run in runs[:MOST_COMPARED]:
        target = block.text_of(run)
        is_meant = strip_markers(target) in own or _is_language_switch(block, target)
        # In a site that catalogues translate, a page has one name for both languages.
        is_shared = (pair.pages or pair.in_catalogue) and not is_external(target)
        if is_meant or is_shared or not (severity := _severity(pair, block, run)):
            continue
        edits = _edits(block, run) if pair.script == "simplified" else ()
        if resolver and is_path(run) and (file := resolver.resolve(block.language, target, run.role).file):
            if marked_language(basename(file)) == "zh" and not resolver.has_chinese(file):
                continue  # "-zh" is part of a product's name
            has_edition = _has_own_edition(resolver, file, block.language)
            if not has_edition:  # there is nothing better to link to
                milder = Severity.WARNING if block.language == "en" else Severity.HINT
                severity = max(severity, milder, key=lambda each: each.rank)
            fact = Fact(block, run.span, target, run.role)
            edits = _localized(resolver, fact) if has_edition else ()
        what = say("label") if block.kind is Kind.TARGET and run.kind is RunKind.REFERENCE else say("target")
        ours, theirs = LANGUAGE_WORDS[block.language], LANGUAGE_WORDS[foreign]
        message = say(
            "the {language} text has the {other} {kind} {text}",
            language=ours,
            other=theirs,
            kind=what,
            text=_quoted(target),
        )
        yield Problem(message, link, block, run.span, edits, severity=severity, subject=target)


def _has_own_edition(resolver: Resolver, file: str, language: Language) -> bool:
    """Return whether a page has a counterpart in a language, which is more than a notice."""
    page = (pair := resolver.pair_of(file)) and pair.side(language)
    return bool(resolver.editions(file)) and not (page and says_it_is_a_stub(page))


def _unmarked(pair: Pair, context: Context, resolver: Resolver) -> Iterator[Problem]:
    """Yield the links that name no language, and lead to the original of a page that has been translated."""
    for link, fact in context.memo(local_paths, pair):
        language, target = fact.block.language, fact.key
        # Where a lone page's neighbours have their counterparts is not known without a search.
        if fact.role != "link" or target.startswith("#") or not (pair.translated or target.startswith("/")):
            continue
        file = resolver.resolve(language, target.partition("#")[0], fact.role).file
        if not file or marked_language(target) or resolver.editions(file).get(other(language)) != file:
            continue
        is_switch = resolver.resolve(other(language), "#", "link").file == file
        if not (is_switch or names_the_other_language(fact.block)) and _has_own_edition(
            resolver, file, language
        ):
            ours, theirs = LANGUAGE_WORDS[language], LANGUAGE_WORDS[other(language)]
            message = say(
                "{target} leads to the {theirs} page, though there is one in {ours}",
                target=quote(target),
                theirs=theirs,
                ours=ours,
            )
            edits = _localized(resolver, fact)
            yield Problem(
                message, link, fact.block, fact.span, edits, severity=Severity.WARNING, subject=target
            )


def _localized(resolver: Resolver, fact: Fact) -> tuple[Edit, ...]:
    """Return the edit that leads a link to the same place in its own language, if there is one."""
    target = resolver.localize(fact.block.language, fact.text, fact.role)
    return (Edit(*fact.span, target),) if target and target != fact.text else ()


def _quoted(target: str) -> str:
    return quote_difference(target, target[: find_markers(target)[-1].start()])


def _is_language_switch(block: Block, target: str) -> bool:
    """Return whether it is a link to the page's own counterpart."""
    own, linked = (splitext(basename(strip_markers(path)))[0] for path in (block.source.path, target))
    short = "/" not in target.removeprefix("./") or own.lower() not in ("index", "readme")
    return block.kind not in (Kind.ENTRY, Kind.TARGET) and own == linked and short and "#" not in target


def _has_chinese_edition(pair: Pair, address: str) -> bool:
    """Return whether the page also links to the same site in Chinese."""
    site = address[: find_markers(address)[0].start()]
    if not pair.zh or pair.unit.kind == "catalogue" or not site.endswith("/") or site.endswith("//"):
        return False
    return any(site + code in pair.zh.source.text for code in ("zh", "cn/"))


def _severity(pair: Pair, block: Block, run: Run) -> Severity | None:
    target = block.text_of(run)
    if run.role == "image":
        return Severity.HINT if block.language == "en" else None  # it may hold no words
    if block.language == "en":
        return Severity.WARNING if is_external(target) else Severity.ERROR
    # Much exists only in English, and Chinese readers expect that.
    if is_external(target):
        return Severity.WARNING if _has_chinese_edition(pair, target) else None
    return Severity.ERROR if block.kind is Kind.ENTRY else Severity.WARNING


def _edits(block: Block, run: Run) -> tuple[Edit, ...]:
    """Return the edits for a target that leads to no known file. Only `_en` and `_cn` plainly correspond."""
    target = block.text_of(run)
    markers = find_markers(target)
    # Nothing shows that another site has the page under the other name.
    if is_external(target) or not all(marker[0] in ("_en", "_cn") for marker in markers):
        return ()
    own = "_en" if block.language == "en" else "_cn"
    return tuple(Edit(run.start + marker.start(), run.start + marker.end(), own) for marker in markers)


RULE = Rule(
    name="drift/wrong-language",
    severity=Severity.ERROR,
    summary="A link or a toctree entry leads to the other language",
    reason=(
        "A page that was copied from its counterpart keeps the counterpart's links, and sends its readers "
        "to pages that they cannot read. So does a site path that lacks its locale prefix. "
        "A language switch is left alone, as is a link whose text names "
        "the language, and a Chinese page's link to a site that may exist only in English."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example(en=".. toctree::\n\n   install/index_cn.rst\n"),
        Example(en="See :ref:`cn_api_load`."),
        Example(zh="参见[安装](install_en.md)。", suffix=".md"),
    ),
    valid=(
        Example(en="English | [简体中文](page_cn.md)", suffix=".md"),
        Example(en="See the [design notes](design_cn.md) (in Chinese).", suffix=".md"),
        Example(zh="参见 https://example.org/en/latest/ 。"),
    ),
)
