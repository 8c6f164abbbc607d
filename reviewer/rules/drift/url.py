"""drift/url: an address or an image that differs between the languages."""

import re
from collections.abc import Iterator
from posixpath import basename

from reviewer.conventions import CONVENTIONS, any_of
from reviewer.model import Kind, Link, Pair, RunKind, Severity, other
from reviewer.model.destination import Resolver, is_external
from reviewer.rules.drift.destinations import destination_of, keeping_working_links
from reviewer.rules.drift.difference import Difference, is_said_nearby, report
from reviewer.rules.drift.targets import OddTargets, links_alike, odd_targets
from reviewer.rules.facts import MOST_COMPARED, Side, without_scheme, words_of
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.locales import marked_language, strip_markers

_REACH = 3  # links
_GENERATED_NAME = re.compile(r"[0-9a-f]{8}|(?:[A-Z]++[a-z0-9_-]{1,3}+){3}[A-Z]|[A-Z]{10}")
_CHINESE_SITE = re.compile(rf"[^/]*{any_of(map(re.escape, CONVENTIONS.chinese_sites))}(?:/|$)")


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    resolver = context.find(Resolver) if pair.unit.kind == "pages" else None
    for link, difference in context.memo(differing_addresses, pair, context).items():
        marked = any(marked_language(fact.text) for fact in (*difference.en, *difference.zh))
        yield keeping_working_links(report(pair, link, difference, fix=not marked), resolver)


def differing_addresses(pair: Pair, context: Context) -> dict[Link, Difference]:
    """Return the addresses that differ, for each link that has any."""
    found = list(odd_targets(pair, context, RunKind.URL))
    own_pictures = _has_own_pictures(pair, found)
    differences = {}
    for odd in found:
        if difference := _compare(pair, _less_replaced_images(odd) if own_pictures else odd):
            facts = (*difference.en, *difference.zh)
            if difference.en and difference.zh and all(_may_be_a_screenshot(context, fact) for fact in facts):
                difference = difference._replace(severity=Severity.HINT)
            differences[odd.link] = difference
    return differences


def _images(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.role == "image"]


def _has_own_pictures(pair: Pair, found: list[OddTargets]) -> bool:
    """Return whether the page has its own pictures in each language, as screenshots with words need."""
    replaced = sum(min(len(_images(odd.odd_en)), len(_images(odd.odd_zh))) for odd in found)
    runs = (run for link in pair.aligned for block in link.en for run in block.runs if replaced > 1)
    return replaced > 1 and 2 * replaced >= sum(
        run.role == "image" and run.kind is RunKind.URL for run in runs
    )


def _less_replaced_images(odd: OddTargets) -> OddTargets:
    if not (_images(odd.odd_en) and _images(odd.odd_zh)):
        return odd
    en, zh = ([fact for fact in facts if fact.role != "image"] for facts in (odd.odd_en, odd.odd_zh))
    return odd._replace(odd_en=en, odd_zh=zh)


def _may_be_a_screenshot(context: Context, fact: Fact) -> bool:
    """Return whether it is a picture that the project keeps, or has uploaded under a generated name."""
    if fact.role != "image":
        return False
    resolver = context.find(Resolver)
    return bool(
        _GENERATED_NAME.search(fact.text.removesuffix("/original").rpartition("/")[2])
        or (resolver and destination_of(resolver, fact).file)
    )


def _address(fact: Fact) -> str:
    return without_scheme(fact.key)


def _site(fact: Fact) -> str:
    return _address(fact).partition("/")[0] if is_external(fact.key) else ""


def _is_localised(english: Fact, chinese: Fact) -> bool:
    """Return whether the Chinese address is the same thing, for Chinese readers."""
    en_page, _, en_anchor = _address(english).partition("#")
    zh_page, _, zh_anchor = _address(chinese).partition("#")
    is_same_picture = english.role == "image" and basename(en_page) == basename(zh_page)
    if (
        is_same_picture
        and _site(english) == _site(chinese)
        and marked_language(english.text) != marked_language(chinese.text)
    ):
        return True
    if en_page == zh_page:
        # An anchor is made from a heading, which is translated along with its page.
        translated = not zh_page or english.text.partition("#")[0] != chinese.text.partition("#")[0]
        return en_anchor != zh_anchor and (translated or not zh_anchor.isascii())
    if "wikipedia.org" in _site(chinese):
        return marked_language(chinese.text) == "zh"
    if (
        marked_language(chinese.text) == "zh"
        and not marked_language(english.text)
        and is_external(chinese.text)
    ):
        # The Chinese edition of a site may have its own host, or a folder such as /lang/zh/.
        home = "/" not in en_page or zh_page.replace("/lang", "", 1) == en_page
        if home and _site(english).partition(".")[0] in _site(chinese):
            return True
    if _site(english) != _site(chinese):
        return bool(_CHINESE_SITE.match(zh_page)) and not _CHINESE_SITE.match(en_page)
    return not zh_page.isascii()


def _is_laid_out_apart(english: Fact, chinese: Fact) -> bool:
    """Return whether two editions of a site keep a page of the same version in different folders."""
    editions = (marked_language(english.text), marked_language(chinese.text)) == ("en", "zh")
    same_version = re.findall(r"\d+", english.key) == re.findall(r"\d+", chinese.key)
    rearranged = english.key.rpartition("/")[0] != chinese.key.rpartition("/")[0]
    return editions and is_external(chinese.key) and same_version and rearranged


def _changed_places(pair: Pair, link: Link, facts: list[Fact]) -> bool:
    """Return whether the other side has each address close by, as in a list that is sorted another way."""
    at = pair.positions[link]
    nearby = pair.links[max(at - _REACH, 0) : at + _REACH + 1]
    listed = link.en[0].kind in (Kind.ITEM, Kind.ROW)
    return listed and all(
        any(
            _address(fact) in strip_markers(each.text(other(fact.block.language)))
            for each in nearby
            if each is not link
        )
        for fact in facts[:MOST_COMPARED]
    )


def _absent(pair: Pair, link: Link, facts: list[Fact], opposite: Side) -> list[Fact]:
    """Return the facts that the other side has in no form: not as text or code, nor as an image close by."""
    return [
        fact
        for fact in facts[:MOST_COMPARED]
        if fact.key not in opposite.text
        and not (fact.role == "image" and is_said_nearby(pair, link, fact, fact.text))
    ]


def _is_optional(fact: Fact, odd: OddTargets) -> bool:
    """Return whether it is a link within the page, or one that Chinese adds to a source or a name."""
    is_for_chinese = not fact.key.isascii() or _CHINESE_SITE.match(_address(fact))
    if fact.key.startswith("#") or (fact.block.language == "zh" and is_for_chinese):
        return True
    labels = [run for run in fact.block.runs[:200] if run.role == "link" and run.end < fact.span.start]
    if fact.block.language == "en" or not labels:
        return False
    label = fact.block.text_of(labels[-1])
    names = words_of(label)
    return bool(names) and (odd.en.mentions(names[-1]) or (label.isascii() and "." in label))


def _compare(pair: Pair, odd: OddTargets) -> Difference | None:
    en, zh = list(odd.odd_en), []
    for chinese in odd.odd_zh[:MOST_COMPARED]:
        if original := next((fact for fact in en[:MOST_COMPARED] if _is_localised(fact, chinese)), None):
            en.remove(original)
        else:
            zh.append(chinese)
    if en and zh:
        only_the_scheme = set(map(_address, en)) == set(map(_address, zh))
        mild = (
            only_the_scheme
            or all(map(_is_laid_out_apart, en, zh))
            or _changed_places(pair, odd.link, en + zh)
        )
        return Difference(en, zh, Severity.HINT if mild else Severity.WARNING)
    en, zh = _absent(pair, odd.link, en, odd.zh), _absent(pair, odd.link, zh, odd.en)
    if not (en or zh):
        return None
    mild = links_alike(odd.en, odd.zh) or all(_is_optional(fact, odd) for fact in en + zh)
    return Difference(en, zh, Severity.HINT if mild and not (odd.link.message and en) else Severity.WARNING)


RULE = Rule(
    name="drift/url",
    severity=Severity.WARNING,
    summary="A link's address or an image differs between the languages",
    reason=(
        "When a page moves, its address is often fixed in one language only. Language markers, translated "
        "anchors and a Chinese edition of the same source are not differences."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example("See https://example.org/v2/setup now.", "参见 https://example.org/v1/setup 。"),
        Example("Read the [guide](guide.md).", "请阅读指南。", ".md"),
    ),
    valid=(
        Example("See https://example.org/en/setup now.", "参见 https://example.org/zh_CN/setup 。"),
        Example(
            "A [heap](https://en.wikipedia.org/wiki/Heap).", "[堆](https://zh.wikipedia.org/wiki/堆)。", ".md"
        ),
        Example("See [usage](guide_en.md#usage).", "参见[用法](guide_cn.md#用法)。", ".md"),
    ),
)
