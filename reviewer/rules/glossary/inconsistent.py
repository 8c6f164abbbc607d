"""glossary/inconsistent: one thing that the project writes in two ways, or two that it writes in one.

`check` sees one pair. What shows only in the whole project comes from `find_rivals`, after the cache.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from glossary import Glossary, Term
from reviewer.model import OPAQUE, Link, Pair, Severity, other
from reviewer.model.findings import Conflict, Variant
from reviewer.model.wording import COMMA, SEMICOLON, Text, joined, listed, say
from reviewer.rules.glossary.labels import find_labels
from reviewer.rules.glossary.names import find_names
from reviewer.rules.glossary.rivals import Rivals, Usages
from reviewer.rules.glossary.terms import find_terms
from reviewer.rules.glossary.usage import is_interface, label_key, label_text
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.opposites import senses
from reviewer.text.script import find_han, quote
from reviewer.text.words import FILLER_WORDS, base_form

_VARIANTS_NAMED = 4
_PLACES_NAMED = 5
_LONGEST_COMMAND = 60
_ENGLISH_WORD = re.compile("[a-z0-9]+")


def find_rivals(usages: Usages, glossary: Glossary, with_terms: bool) -> Iterator[Rivals]:
    """Yield what the project writes in several ways, except where the glossary has settled it.

    `with_terms` looks inside sentences too, which takes seconds.
    """
    found = [*find_names(usages, only_faults=not with_terms), *find_labels(usages)]
    if with_terms:
        found = [*found, *find_terms(usages, found)]
    terms = defaultdict(list)
    for term in glossary.terms:
        for spelling in dict.fromkeys(map(str.lower, term.spellings + term.avoid_en + term.avoid_zh)):
            terms[spelling].append(term)
    for rivals in found:
        entries = terms.get((rivals.term or rivals.wordings[0].text).lower(), [])
        habit, *others = rivals.wordings
        others = [each for each in others if not _is_settled(rivals, each.text, entries, glossary)]
        if others and not _is_forbidden(rivals, habit.text, entries, glossary):
            yield rivals._replace(wordings=[habit, *others])


def _is_forbidden(rivals: Rivals, text: str, entries: Sequence[Term], glossary: Glossary) -> bool:
    """Return whether another rule of the glossary reports a wording."""
    faults = glossary.faults(text, rivals.language)
    return any(match.term.scope == "all" or match.term in entries for match in faults)


def _is_settled(rivals: Rivals, text: str, entries: Sequence[Term], glossary: Glossary) -> bool:
    """Return whether the glossary approves a wording, or has it reported already."""
    if rivals.language is None:
        is_approved = any(text in term.spellings + term.allow for term in entries)
    else:
        is_approved = any(
            text.lower() in map(str.lower, term.approved(rivals.language) + term.allow)
            or (other(rivals.language) in term.pair and term.zh and not term.bundled)
            for term in entries
        )
    return is_approved or _is_forbidden(rivals, text, entries, glossary)


def describe(conflict: Conflict) -> tuple[Text, Text]:
    """Return a conflict's message, and the detail that gives the places."""
    habit, *others = conflict.variants
    rivals = listed(list(map(_counted, others[:_VARIANTS_NAMED])), max(len(others) - _VARIANTS_NAMED, 0))
    if conflict.kind == "name":
        message = say("one name is spelt {habit}, but also {others}", habit=_counted(habit), others=rivals)
    else:
        term = quote(conflict.term)
        message = say("{term} is {habit}, but also {others}", term=term, habit=_counted(habit), others=rivals)
    places = joined(SEMICOLON, map(_places, (*others, habit)))
    return message, say("{places}. To settle it, run `reviewer glossary suggest`.", places=places)


def _counted(variant: Variant) -> Text:
    return say("{text} ×{count}", text=quote(variant.text), count=f"{variant.count:,}")


def _places(variant: Variant) -> Text:
    named = [f"{path}:{line}" for path, line in variant.places[:_PLACES_NAMED]]
    places = listed(named, more) if (more := variant.count - len(named)) else joined(COMMA, named)
    return say("{text} at {places}", text=quote(variant.text), places=places)


def check(pair: Pair, _context: Context) -> Iterator[Problem]:
    """Yield the strings of one interface that share a translation, and that a user must tell apart."""
    if not (pair.links and pair.links[0].message):
        return
    by_translation = defaultdict(list)
    for link in pair.aligned:
        if len(link.en[0].text) <= _LONGEST_COMMAND:
            by_translation[link.zh[0].text].append(link)
    for translation, links in by_translation.items():
        if len(links) > 1 and find_han(translation):
            yield from _shared([link for link in links if _is_command(link)])


def _is_command(link: Link) -> bool:
    return (
        is_interface(link) and OPAQUE not in link.en[0].prose and not (link.message and link.message.plural)
    )


def _shared(links: Sequence[Link]) -> Iterator[Problem]:
    """Yield one problem if these strings, which have one translation, differ in more than their grammar."""
    different = list({_content_words(link): link for link in reversed(links)}.items())[::-1]
    for words, link in different[1:]:
        first_words, first = different[0]
        if (
            words - first_words
            and first_words - words
            and label_key(first.en[0].text) != label_key(link.en[0].text)
        ):
            yield Problem(
                say(
                    "{first} and {second} are both {translation}",
                    first=quote(first.en[0].text),
                    second=quote(link.en[0].text),
                    translation=quote(link.zh[0].text),
                ),
                link,
                link.zh[0],
                severity=None if _are_opposites(first.en[0].text, link.en[0].text) else Severity.HINT,
                subject=label_key(link.zh[0].prose),
                detail=say("The other is on line {line}.", line=first.zh[0].line),
            )
            return


def _are_opposites(one: str, other: str) -> bool:
    """Return whether two strings differ as "Enable sound" and "Disable sound" do."""
    ours, theirs = set(senses(one)), set(senses(other))
    return any(first.group == second.group for first in ours - theirs for second in theirs - ours)


def _content_words(link: Link) -> frozenset[str]:
    words = _ENGLISH_WORD.findall(label_text(link.en[0].prose).lower().replace("&", "").replace("_", ""))
    return frozenset(base_form(word) for word in words if word not in FILLER_WORDS)


RULE = Rule(
    name="glossary/inconsistent",
    severity=Severity.WARNING,
    summary="One term, name or heading that the project writes in two ways",
    reason=(
        "Readers take two words for two things, and a search for one misses the other. It needs no glossary: "
        "the checked files are compared with each other. A name or a heading against a clear habit is a "
        "warning, and so are two opposite commands with one translation. The rest are hints. There is "
        "one finding for each term, so one dismissal covers all its places."
    ),
    check=check,
    invalid=(
        Example(
            en="Start LanternFish.\n\nLanternFish waits.\n\nStop LanternFish.\n",
            zh="启动 LanternFish。\n\nLanternFish 会等待。\n\n停止 Lanternfish。\n",
        ),
    ),
    valid=(
        Example(
            en="Send a GET request.\n\nGET is safe.\n\nGet the answer.\n",
            zh="发送 GET 请求。\n\nGET 是安全的。\n\n获取响应。\n",
        ),
    ),
)
