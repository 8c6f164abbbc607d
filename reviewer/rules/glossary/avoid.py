"""glossary/avoid: a word that the glossary forbids."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from glossary import Glossary, Match, Term
from glossary.cues import Cues
from glossary.rewrite import preferred, reword
from reviewer.model import MARKUP, Block, Edit, Language, Link, Pair, Severity, Span, other
from reviewer.model.wording import OR, joined, say, verbatim
from reviewer.rules.glossary.usage import label_key
from reviewer.rules.glossary.values import is_verbatim
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import quote

_GLOSSARY = (("glossary.toml", '[[term]]\nen = "array"\nzh = "数组"\navoid.zh = ["阵列"]\n'),)


@dataclass(frozen=True)
class UnchosenPacks:
    """Given to the rules where the settings name no packs. `cues` are by the `key` of their terms."""

    cues: dict[str, Cues]


def cues_needed(term: Term, context: Context) -> Cues | None:
    """Return the cues without which a term's findings are only hints, or None if it is always enforced."""
    packs = context.find(UnchosenPacks)
    return packs.cues.get(term.key) if packs and term.bundled else None


def severity_of(term: Term) -> Severity | None:
    """Return the severity of a term's faults, or None if it is the rule's."""
    return None if term.level == "error" else Severity(term.level)


def find_faults(pair: Pair, glossary: Glossary | None) -> list[tuple[Link, Block, list[Match]]]:
    """Return each block's avoided and miscased matches."""
    if glossary is None:
        return []
    return [
        (link, block, matches)
        for link, block in pair.own_blocks
        if (matches := glossary.faults(block.prose, block.language))
    ]


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, block, faults in context.memo(find_faults, pair, context.find(Glossary)):
        avoided = (match for match in faults if match.avoided and _is_in_scope(match, link, block, context))
        for _, group in groupby(avoided, attrgetter("start")):
            match, *rivals = group
            if is_verbatim(pair, block, match, context):
                continue
            cues = cues_needed(match.term, context)
            is_sure = (
                not cues
                or cues.in_phrase(block.prose, match)
                or context.memo(_is_translated_as_term, link, block, match.term, cues)
            )
            wanted = [preferred(each, block.language) for each in (match, *rivals)]
            choices = [quote(text) for text in wanted if text]
            changes = [] if rivals or not is_sure else reword(block.prose, match, block.language)
            if changes == [(match.start, match.end, match.text)]:
                continue  # only its capital is avoided, and here it opens a sentence
            yield Problem(
                say("use {choices} instead of {text}", choices=joined(OR, choices), text=quote(match.text))
                if choices
                else say("avoid {text}", text=quote(match.text)),
                link,
                block,
                Span(match.start, match.end),
                edits=tuple(Edit(*change) for change in changes),
                severity=severity_of(match.term) if is_sure else Severity.HINT,
                subject=match.term.label,
                detail=verbatim(match.term.note) if match.term.note else None,
            )


def _is_in_scope(match: Match, link: Link, block: Block, context: Context) -> bool:
    """Return whether an avoided word stands where its term forbids it."""
    term, glossary = match.term, context.find(Glossary)
    if term.scope == "all" or not glossary:
        return True
    counterpart = other(block.language)
    if term.scope == "label":
        labels = {label_key(each.prose) for each in link.side(counterpart)}
        is_whole = label_key(block.prose) == label_key(match.text)
        return is_whole and not labels.isdisjoint(map(label_key, term.approved(counterpart)))
    # Where each mention has its right translation, the avoided word stands for something else.
    theirs, ours = (
        context.memo(_right_uses, link, language, glossary)[term]
        for language in (counterpart, block.language)
    )
    return theirs > ours


def _right_uses(link: Link, language: Language, glossary: Glossary) -> Counter[Term]:
    """Return how often one side has each term in an approved spelling, also inside a longer term."""
    prose = MARKUP.join(block.prose for block in link.side(language))
    return Counter(match.term for match in glossary.spellings_in(prose, language))


def _is_translated_as_term(link: Link, block: Block, term: Term, cues: Cues) -> bool:
    """Return whether the other side has a translation of the term that no right spelling accounts for."""
    own, counterpart = link.text(block.language), link.text(other(block.language))
    return cues.surplus_in(counterpart, own, term.approved(block.language))


RULE = Rule(
    name="glossary/avoid",
    severity=Severity.ERROR,
    summary="A word that the glossary forbids",
    reason=(
        "Readers take two words for two things, and a search for one misses the other. The fix changes "
        "wording, so it is unsafe. Where the word is right in another sense, add the phrase to the term's "
        "`allow` list. Unless the settings name the `machine-learning` pack, its words are errors only where "
        "they surely mean running a model, and otherwise hints."
    ),
    check=check,
    invalid=(
        Example(en="Start a prediction server.\n"),
        Example(zh="函数返回一个阵列。\n", files=_GLOSSARY),
    ),
    valid=(
        Example(en="Branch prediction hides the delay.\n"),
        Example(en="Run ``prediction``, then open out/prediction.log.\n"),
        Example(zh="这是矩阵列向量。\n", files=_GLOSSARY),
    ),
)
