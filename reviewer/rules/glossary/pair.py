"""glossary/pair: a term on one side, and none of its approved translations on the other."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from glossary import Glossary, Match, Term
from glossary.folding import fold
from glossary.match import mentions
from reviewer.model import LANGUAGES, MARKUP, Finding, Language, Link, Pair, Severity, other
from reviewer.model.links import CERTAIN
from reviewer.model.wording import LANGUAGE_WORDS, OR, Text, joined, say, verbatim
from reviewer.rules.glossary.avoid import UnchosenPacks, cues_needed
from reviewer.rules.rule import Context, Example, Gathering, Problem, Rule, also_at
from reviewer.text.script import find_han, quote
from reviewer.text.words import squash

_JOINED_NAME = re.compile(r"\b[A-Z][a-z]+[A-Z][A-Za-z]+\b", re.ASCII)
_GLOSSARY = (("glossary.toml", '[[term]]\nen = "thread"\nzh = "线程"\navoid.zh = ["执行绪"]\n'),)


class TermUse(NamedTuple):
    """A term in one side of a link. `senses` has a match for each term that is spelt so."""

    link: Link
    language: Language
    senses: list[Match]
    translated: bool


def find_uses(pair: Pair, glossary: Glossary | None) -> list[TermUse]:
    """Return each term once a link, since a translation may well say "it" the second time."""
    uses: list[TermUse] = []
    if glossary is None:
        return uses
    # A translator is free to use a term where the original has other words.
    languages = [
        language
        for language in ((pair.original,) if pair.original else LANGUAGES)
        if (side := pair.side(language))
        and glossary.may_need_translating(MARKUP.join([block.prose for block in side.blocks]), language)
    ]
    for link in pair.aligned if languages else ():
        if link.confidence < CERTAIN:
            continue
        for language in languages:
            blocks = link.side(language)
            prose = blocks[0].prose if len(blocks) == 1 else MARKUP.join(block.prose for block in blocks)
            matches = glossary.to_translate(prose, language)
            if matches and _is_translated(link):
                uses += _uses(link, language, matches)
    return uses


def _is_translated(link: Link) -> bool:
    """Return whether each side is in its own language. One that is not is another rule's finding."""
    return any(find_han(block.prose) for block in link.zh) and not any(
        find_han(block.prose) for block in link.en
    )


def _uses(link: Link, language: Language, matches: list[Match]) -> Iterator[TermUse]:
    # "ModelScope" does not translate "model", but "DataLoader" does translate "data loaders".
    found = {name for block in link.en + link.zh for name in _JOINED_NAME.findall(block.prose)}
    terms = {squash(text) for match in matches for text in (match.text, *match.term.spellings)}
    names = {name for name in found if terms.isdisjoint((squash(name), squash(name).removesuffix("s")))}
    counterpart = fold(
        _JOINED_NAME.sub(lambda name: " " if name[0] in names else name[0], link.text(other(language)))
    )
    seen = set()
    for _, group in groupby(matches, attrgetter("start")):
        senses = list(group)
        if senses[0].term not in seen:
            seen.add(senses[0].term)
            yield TermUse(link, language, senses, any(mentions(counterpart, match.term) for match in senses))


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, language, senses, translated in context.memo(find_uses, pair, context.find(Glossary)):
        if not translated:
            target, term = other(language), senses[0].term
            wanted = dict.fromkeys(text for match in senses for text in match.term.approved(target))
            yield Problem(
                say(
                    "{language} says {text}, but {other} does not say {other_text}",
                    language=LANGUAGE_WORDS[language],
                    text=quote(senses[0].text),
                    other=LANGUAGE_WORDS[target],
                    other_text=joined(OR, map(quote, wanted)),
                ),
                link,
                link.side(target)[0],
                severity=_severity(link, language, term, context),
                subject=term.label,
                detail=verbatim(term.note) if term.note else None,
                confidence=link.confidence,
            )


def _severity(link: Link, language: Language, term: Term, context: Context) -> Severity | None:
    """Return None for the rule's own. A translation fails a check only by terms that the user chose."""
    if not term.bundled or context.find(UnchosenPacks) is None:
        return None
    return Severity.WARNING if _is_sure(link, language, term, context) else Severity.HINT


def _is_sure(link: Link, language: Language, term: Term, context: Context) -> bool:
    """Return whether a side surely uses the word in the term's sense."""
    cues, glossary = cues_needed(term, context), context.find(Glossary)
    if not (cues and glossary):
        return True
    prose = MARKUP.join(block.prose for block in link.side(language))
    matches = glossary.to_translate(prose, language)
    return any(cues.in_phrase(prose, match) for match in matches if match.term == term)


def _tally(pair: Pair, context: Context) -> Counter[str]:
    """Return how many links use each term."""
    uses = context.memo(find_uses, pair, context.find(Glossary))
    return Counter(label for _, label in {(use.link, use.senses[0].term.label) for use in uses})


def _describe_ignored(misses: Sequence[Finding], uses: int) -> tuple[Text, Text] | None:
    """Return one message and detail for a term that the documents mostly ignore, or None if they keep it.

    The cause is then more likely the glossary's entry than each of the places.
    """
    if not _is_ignored(len(misses), uses):
        return None
    first, *others = misses
    return (
        say(
            "{message}; the documents ignore this term in {count} of {uses} places",
            message=first.text,
            count=f"{len(misses):,}",
            uses=f"{uses:,}",
        ),
        say("{places} If they are right, add their wording or set pair = false.", places=also_at(others)),
    )


def _is_ignored(misses: int, uses: int) -> bool:
    """Return whether a term is missed in most places, or in so many that the word has another sense."""
    return misses <= uses and ((misses >= 3 and misses > uses / 2) or (misses >= 20 and misses > uses / 5))


RULE = Rule(
    name="glossary/pair",
    severity=Severity.ERROR,
    summary="A term whose approved translation is missing on the other side",
    reason=(
        "A term that is translated in several ways reads like several things. One mention in a block is "
        "enough, and a term that is kept in English or given as code counts as translated. A term of a "
        "pack that the settings do not name gives a warning at most."
    ),
    check=check,
    bilingual=True,
    gathering=Gathering(_tally, _describe_ignored),
    invalid=(Example(en="Start two threads.\n", zh="启动两个进程。\n", files=_GLOSSARY),),
    valid=(
        Example(en="Start a thread, then stop the thread.\n", zh="启动线程，再停止它。\n", files=_GLOSSARY),
        Example(en="Start a thread.\n", zh="启动一个 ``Thread``。\n", files=_GLOSSARY),
        Example(en="Start a thread.\n", zh="启动一个执行绪。\n", files=_GLOSSARY),
    ),
)
