"""grammar: what LanguageTool finds in the prose, without its remarks on code, terms and jargon."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from msgspec.structs import replace

from glossary import Glossary
from reviewer.model import MARKUP, Block, Edit, Kind, Pair, RunKind, Severity, Span
from reviewer.model.wording import verbatim
from reviewer.rules.grammar.plain_text import STAND_INS, PlainText, plain_texts
from reviewer.rules.grammar.proofreader import Proofreader, Remark
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import quote

_WORD = re.compile(r"[A-Z]?[a-z]+")
_CHECKED = re.compile(r"[a-z]{5,}|[A-Z][a-z]{7,}")  # shorter ones are mostly abbreviations and names
_DELIBERATE_FROM = 3  # uses on one page
_ALIKE_FROM = 0.8
# Programmers' words that LanguageTool lacks, and that look like a typo for one that it has.
_JARGON = frozenset(
    """
    backprop callee checkpointed checkpointing demangled deserialized embedder flashable huffman inlined
    inlining iterable judgement logit malloc memoize memoized multicast mutexes nullable param picklable
    recurse recursed recursing resnet sharded sharding stdio struct subclassed substring syscall transpile
    unicast uninitialized unmapped unpickle vectorize
    """.split()  # noqa: SIM905 - a list would take a line for each word
)

_ABOUT_ONE_WORD = ("TYPOS", "CASING", "PROPER_NOUNS", "COMPOUNDING", "MULTITOKEN_SPELLING")


def is_about_spelling(remark: Remark) -> bool:
    return remark.rule.startswith(("MORFOLOGIK_RULE", "HUNSPELL"))


@dataclass(frozen=True)
class Vocabulary:
    """The words that are no typos in a pair. Other files do not count, so findings do not depend on them."""

    pair: Pair
    glossary: Glossary

    def has_term_at(self, block: Block, span: Span) -> bool:
        """Return whether a glossary term covers the span. If it is misspelt, the glossary rules report it."""
        matches = self.glossary.find(block.prose, block.language)
        return any(match.start <= span.start and span.end <= match.end for match in matches)

    def as_typo(self, plain: PlainText, remark: Remark) -> Remark | None:
        """Return the remark with only its likely corrections, or None if the word seems intended."""
        word = plain.text[remark.start : remark.end]
        is_british = "British English" in remark.message or word.replace("is", "iz") in remark.replacements
        if is_british or not _CHECKED.fullmatch(word) or self._is_intended(word.lower()):
            return None
        likely = _closest_corrections(word, remark.replacements)
        message = f"{quote(word)} may be misspelt. Did you mean {' or '.join(map(quote, likely))}?"
        return replace(remark, message=message, replacements=likely) if likely else None

    def _is_intended(self, word: str) -> bool:
        forms = (word, word.removesuffix("s"), f"{word}s")
        return any(
            form in _JARGON or form in self.glossary.words or self._uses[form] >= _DELIBERATE_FROM
            for form in forms
        )

    @cached_property
    def _uses(self) -> Counter[str]:
        """Return how often the pair uses each word. One use in code or in Chinese text marks a name."""
        uses: Counter[str] = Counter()
        for link in self.pair.links:
            for block in link.en + link.zh:
                is_chinese = block.language == "zh" and not block.text.isascii()
                for run in block.runs:
                    if run.kind is not RunKind.PROSE or is_chinese:
                        weight = _DELIBERATE_FROM
                    else:
                        weight = int(block.language == "en")
                    for word in _WORD.findall(block.text_of(run)):
                        uses[word.lower()] += weight
        return uses


def _closest_corrections(word: str, corrections: Sequence[str]) -> tuple[str, ...]:
    likeness = {
        each: SequenceMatcher(None, word, each).ratio()
        for each in corrections
        if each.isalpha()
        and each[1:].islower()
        and _first_and_last_letter(each) == _first_and_last_letter(word)
    }
    enough = max([_ALIKE_FROM, *likeness.values()])
    return tuple(each for each in likeness if likeness[each] >= enough)


def _first_and_last_letter(word: str) -> tuple[str, str]:
    """Return the letters that a typo mostly keeps. Jargon, such as `dtype`, differs from a word there."""
    return word[0], word.rstrip("s")[-1:]


def relevant_remarks(
    plain: PlainText, remarks: Iterable[Remark], vocabulary: Vocabulary
) -> list[tuple[Remark, Span]]:
    """Return the remarks worth reporting, each with its place in the block's text."""
    kept: list[tuple[Remark, Span]] = []
    for remark in sorted(remarks, key=lambda remark: remark.start):
        span = plain.span(remark.start, remark.end)
        if span is None or _does_not_apply(plain, remark):
            continue
        if remark.category in _ABOUT_ONE_WORD and vocabulary.has_term_at(plain.block, span):
            continue
        reworded = vocabulary.as_typo(plain, remark) if is_about_spelling(remark) else remark
        if reworded:
            if kept and _is_same_mistake(kept[-1][0], remark):
                kept.pop()
            kept.append((reworded, span))
    return kept


def _does_not_apply(plain: PlainText, remark: Remark) -> bool:
    if remark.rule == "EN_A_VS_AN":  # how a stand-in sounds says nothing of the code in its place
        following = (at for at in range(remark.end, len(plain.text)) if plain.text[at].isalnum())
        return next((plain.origins[at] for at in following), None) is None
    needs_no_stop = plain.block.kind in (Kind.HEADING, Kind.ROW, Kind.TERM, Kind.ITEM)
    return needs_no_stop and remark.rule.startswith("PUNCTUATION_PARAGRAPH_END")


def _is_same_mistake(first: Remark, second: Remark) -> bool:
    """Return whether two remarks are about one mistake. Fixing both turns "This are" into "These is"."""
    gap = second.start - first.end
    return gap <= 0 or (gap == 1 and first.category == second.category == "GRAMMAR")


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    if not (proofreader := context.find(Proofreader)):
        return
    vocabulary = Vocabulary(pair, context.find(Glossary) or Glossary())
    for language in proofreader.languages:
        found = list(plain_texts(pair, language))
        answers = proofreader.read([plain.text for plain in found], language)
        for plain in found:
            remarks = answers[plain.text] or ()
            wanted = (each for each in remarks if proofreader.disabled.isdisjoint((each.rule, each.category)))
            for remark, span in relevant_remarks(plain, wanted, vocabulary):
                yield _problem(plain, remark, span)


def _problem(plain: PlainText, remark: Remark, span: Span) -> Problem:
    stand_in = STAND_INS[plain.block.language]
    holds_markup = MARKUP in plain.block.prose[span.start : span.end]  # which a replacement would lose
    best = [text for text in remark.replacements[:1] if not (holds_markup or stand_in in text)]
    return Problem(
        verbatim(remark.message.replace(stand_in, "…")),
        plain.link,
        plain.block,
        span,
        edits=tuple(Edit(*span, text) for text in best),
        subject=plain.text[remark.start : remark.end],
        name=f"grammar/{remark.rule}",
    )


RULE = Rule(
    name="grammar",
    severity=Severity.WARNING,
    summary="A typo of grammar or spelling, found by LanguageTool",
    reason=(
        "English written by translators draws review comments about articles, agreement and wording, and "
        "this makes them first. It runs only with --grammar, and reports under LanguageTool's own ids, "
        "such as grammar/EN_A_VS_AN. Code, identifiers and glossary terms are left alone."
    ),
    check=check,
    invalid=(
        Example(en="This are a example of ``load``.\n"),
        Example(en="The loader can reads the whole dataset.\n", suffix=".md"),
        Example(en="Each worker will recieve one shard.\n"),
    ),
    valid=(
        Example(en="This is an example of ``teh teh``, which needs an ``int``.\n"),
        Example(en="Call load_state_dict before the job starts on Kubernetes.\n"),
        Example(en="| option | meaning |\n|---|---|\n| `n` | the number of workers |\n", suffix=".md"),
    ),
    default=False,
)
