"""drift/literal: a code span, a name or a truth value that differs."""

import re
from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from reviewer.model import Block, Link, Pair, Run, RunKind, Severity, Span
from reviewer.rules.drift.facts import (
    MOST_COMPARED,
    Difference,
    Side,
    is_broken,
    is_said_nearby,
    look_alike,
    only_spells_out,
    report,
    respelt,
    stand_in,
    words_of,
)
from reviewer.rules.drift.names import compare_names
from reviewer.rules.drift.prefilter import suspects
from reviewer.rules.drift.translated_code import translated_code
from reviewer.rules.drift.truth import compare_booleans, compare_marks, swapped_booleans
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.diff import is_alike
from reviewer.text.locales import strip_markers
from reviewer.text.script import find_han, quote
from reviewer.text.words import compact, length_in_han

# A word, a phrase or a mark may have been translated and lost its markup, or been marked up for emphasis.
_NOT_CODE = re.compile(
    r"[A-Z]+|[A-Za-z][a-z]*(?:[\s-][A-Za-z][a-z]*)*|\W*\d?|(?s:.*)(?:\s[A-Za-z]+){3}(?s:.*)"
)
_WORDS = re.compile(r"(?:\d+ )?[A-Za-z][a-z]+|[A-Za-z]+(?:[ -][A-Za-z]+)+")
_AMOUNT = re.compile(r"(\d+(?:\.\d+)?)(?: [A-Za-z]+)+")
_COMMAND = re.compile(r"([a-z]{3,})(?: [a-z]+){1,2}")
_DECORATION = re.compile(r"""^\./|(?<=\w)/$|^["'](?=\w+["']$)|(?<=\w)["']$""")
_LOCALE = re.compile(r"(?<![A-Za-z])[a-z]{2}[-_]?[A-Z]{2}(?![A-Za-z])")
_SLIP, _CLOSE = 0.6, 0.8  # how alike a value is to the one that it replaced
_FULL_LENGTH = 0.8
_MOST_SEARCHED = 500  # blocks


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, en, zh in context.memo(suspects, pair).names:
        if difference := _compare(pair, link, en, zh) or translated_code(pair, context, link, en, zh):
            yield report(pair, link, difference)
        elif link.message and (
            problem := _lost_markup(link, *((en, zh) if pair.original == "en" else (zh, en)))
        ):
            yield problem
    for link in context.memo(suspects, pair).truths:
        if difference := swapped_booleans(link):
            problem = report(pair, link, difference, fix=False)
            yield replace(problem, message=f"true and false have changed places: {problem.message}")
    for link in context.memo(suspects, pair).rows:
        yield from (report(pair, link, difference) for difference in compare_marks(link))


def _key(block: Block, run: Run) -> str:
    text = compact(block.text_of(run)).removesuffix("()")
    text = text.removesuffix(".") if text[-2:-1].isalnum() else text  # a full stop that slipped inside
    return strip_markers(text) if "/" in text or run.role == "argument" else text


def _literals(side: Side) -> list[Fact]:
    return [
        Fact(block, Span(run.start, run.end), _key(block, run), run.kind)
        for block in side.blocks
        for run in block.runs
        if run.kind is RunKind.LITERAL or run.kind is RunKind.MATH
    ]


def _unmatched(facts: list[Fact], others: list[Fact], opposite: Side) -> list[Fact]:
    keys = {fact.key for fact in others}
    odd = [f for f in facts if f.key not in keys and not opposite.mentions(f.text.removesuffix("()"))]
    if any(block.flaws for block in opposite.blocks):
        odd = [fact for fact in odd if fact.text not in opposite.text]
    odd = [fact for fact in odd if not _is_amount_in_words(fact, others, opposite)]
    return [fact for fact in odd if not is_broken(fact.block, *fact.span)]


def _is_amount_in_words(fact: Fact, others: list[Fact], opposite: Side) -> bool:
    """Return whether it is prose such as `3 tabs`, whose number the opposite side has outside code."""
    found = _AMOUNT.fullmatch(fact.text)
    if not found or any(other.text.startswith(found[1]) for other in others[:MOST_COMPARED]):
        return False
    return opposite.mentions(found[1])


def _less_translations(en: list[Fact], zh: list[Fact]) -> tuple[list[Fact], list[Fact]]:
    """Return both lists less each Chinese literal and an English one that has all its Latin words."""
    en, unexplained = list(en), []
    for fact in [fact for fact in zh if find_han(fact.key)][:MOST_COMPARED]:
        kept = set(words_of(fact.text.lower()))
        originals = [other for other in en[:MOST_COMPARED] if all(word in other.key.lower() for word in kept)]
        if originals:
            en.remove(min(originals, key=_is_code))
        elif kept:
            unexplained.append(fact)
    untranslated = [fact for fact in zh if not find_han(fact.key)]
    # It may be a phrase that was translated freely, so it is only quoted against something.
    return en, untranslated or [fact for fact in unexplained if any(map(_is_code, en))]


def _is_code(fact: Fact) -> bool:
    return fact.role == RunKind.LITERAL and not _NOT_CODE.fullmatch(fact.text)


def _is_restyled(first: Fact, second: Fact) -> bool:
    """Return whether they name one thing: more or less is marked up, or it is a plural or a locale's."""
    shorter, longer = sorted((_DECORATION.sub("", fact.text) for fact in (first, second)), key=len)
    if longer.endswith((f"/{shorter}", f".{shorter}", f"\\{shorter}")) or longer in (shorter, f"({shorter})"):
        return True
    if longer.startswith(f"{shorter} "):
        return longer[len(shorter) + 1 :].isalpha()
    if _LOCALE.sub("", shorter) == _LOCALE.sub("", longer):
        return True
    english, chinese = (fact.text.lower() for fact in sorted((first, second), key=lambda f: f.block.language))
    return bool(_WORDS.fullmatch(shorter)) and english in (chinese, f"{chinese}s")


def _is_reworded(fact: Fact, others: list[Fact], opposite: Side) -> bool:
    """Return whether the opposite side says it in another way, as in "set `wait` to 0" for `wait=0`."""
    if any(_is_restyled(fact, other) for other in others[:MOST_COMPARED]):
        return True
    parts = words_of(fact.text)
    for other in others[:MOST_COMPARED]:
        least = _SLIP if len(words_of(other.text)) == len(parts) else _CLOSE
        if other.text not in parts and is_alike(other.key, fact.key, least):
            return False  # the same code with another value or mark
    return len(parts) > 1 and all(map(opposite.mentions, parts))


def _replacement_severity(pair: Pair, link: Link, en: list[Fact], zh: list[Fact]) -> Severity:
    """Return how grave it is that each side has code that the other lacks. A slip is an error."""
    english, chinese = Side(link.en), Side(link.zh)
    odd_en = [fact for fact in en[:MOST_COMPARED] if not _is_reworded(fact, zh, chinese)]
    odd_zh = [fact for fact in zh[:MOST_COMPARED] if not _is_reworded(fact, en, english)]
    slips = [(a, b) for a, b in product(odd_en, odd_zh) if is_alike(a.key.lower(), b.key.lower(), _SLIP)]
    if slips or (link.message and odd_en and odd_zh):
        recased = slips and all(a.key.lower() == b.key.lower() for a, b in slips)
        doubtful = recased or any(fact.role == RunKind.MATH or find_han(fact.key) for fact in en + zh)
        return Severity.WARNING if doubtful else Severity.ERROR
    if len(odd_en) != len(en) or len(odd_zh) != len(zh):
        odd_en = [fact for fact in odd_en if _is_lost(fact, chinese)]
        odd_zh = [fact for fact in odd_zh if _is_lost(fact, english)]
    if not (odd_en or odd_zh):
        return Severity.HINT
    as_many = len(_literals(english)) == len(_literals(chinese))
    one_for_one = as_many and len(odd_en) == len(odd_zh) and _is_code(odd_en[0]) == _is_code(odd_zh[0])
    return (
        Severity.WARNING
        if one_for_one or not _are_said_nearby(pair, link, odd_en + odd_zh)
        else Severity.HINT
    )


def _are_said_nearby(pair: Pair, link: Link, facts: list[Fact]) -> bool:
    return all(is_said_nearby(pair, link, f, f.text.removesuffix("()")) for f in facts[:MOST_COMPARED])


def _is_put_into_words(pair: Pair, link: Link, lost: list[Fact]) -> bool:
    """Return whether a translation of full length describes the one name, which its page gives elsewhere."""
    if (
        link.message
        or len(lost) != 1
        or not pair.zh
        or lost[0].text.removesuffix("()") not in pair.zh.source.text
    ):
        return False
    en, zh = (length_in_han(Side(blocks).prose) for blocks in (link.en, link.zh))
    return zh >= _FULL_LENGTH * en


def _is_command(pair: Pair, fact: Fact, opposite: Side) -> bool:
    """Return whether a few lost words open with a program's name, which the Chinese page keeps as it is."""
    found = _COMMAND.fullmatch(fact.text)
    if not (found and pair.zh and fact.block.language == "en") or opposite.mentions(found[1]):
        return False
    kept = re.compile(rf"(?i)(?<![a-z]){found[1]}(?![a-z])").search
    return any(kept(block.prose) and find_han(block.prose) for block in pair.zh.blocks[:_MOST_SEARCHED])


def _is_lost(fact: Fact, opposite: Side) -> bool:
    """Return whether it is code of which the opposite side has not even the main word."""
    return _is_code(fact) and not opposite.mentions(max(reversed(words_of(fact.text)), key=len, default=""))


def _may_replace(spare: Fact, lost: Fact) -> bool:
    return not find_han(spare.key) and ((_is_code(spare) and _is_code(lost)) or look_alike(spare, lost))


def _compare(pair: Pair, link: Link, en: Side, zh: Side) -> Difference | None:
    english, chinese = _literals(en), _literals(zh)
    odd_en, odd_zh = _less_translations(_unmatched(english, chinese, zh), _unmatched(chinese, english, en))
    if odd_en and odd_zh:
        return Difference(odd_en, odd_zh, _replacement_severity(pair, link, odd_en, odd_zh))
    if difference := compare_booleans(en, zh):
        return difference
    instead = stand_in(english, chinese) if odd_en else stand_in(chinese, english) if odd_zh else []
    if instead and _may_replace(instead[0], (odd_en + odd_zh)[0]):
        odd_en, odd_zh = odd_en or instead, odd_zh or instead
        reworded = _is_reworded(odd_en[0], odd_zh, zh) or _is_reworded(odd_zh[0], odd_en, en)
        return Difference(odd_en, odd_zh, Severity.HINT if reworded else Severity.WARNING)
    lost = [fact for fact in odd_en if _is_lost(fact, zh)] + [fact for fact in odd_zh if _is_lost(fact, en)]
    lost += [fact for fact in odd_en[:MOST_COMPARED] if _is_command(pair, fact, zh)]
    if not _are_said_nearby(pair, link, lost):
        mild = _is_put_into_words(pair, link, odd_en) if odd_en else only_spells_out(link, odd_zh)
        return Difference(odd_en, odd_zh, Severity.HINT if mild else Severity.WARNING)
    if difference := compare_names(en, zh, odd_en, odd_zh):
        return difference
    odd_en, odd_zh = respelt(*([f for f in facts if f.role != RunKind.MATH] for facts in (english, chinese)))
    return Difference(odd_en, odd_zh, Severity.HINT) if odd_en and not odd_zh[0].block.flaws else None


def _lost_markup(link: Link, msgid: Side, msgstr: Side) -> Problem | None:
    """Return a hint if several names lost their markup: the msgstr may be for an older msgid."""
    keys = [fact.key for fact in _literals(msgstr)]
    kept, translated = " ".join(keys), sum(1 for key in keys if find_han(key))
    bare = {fact.key: fact for fact in _literals(msgid)[:MOST_COMPARED] if fact.key not in kept}
    if len(bare) - translated < 2 or any(block.flaws for block in link.en + link.zh):
        return None
    first = next(iter(bare.values()))
    message = f"{quote(first.text)} and {len(bare) - 1} more are marked as code only in the msgid"
    return Problem(message, link, msgstr.blocks[0], severity=Severity.HINT, subject=first.key, facts=(first,))


RULE = Rule(
    name="drift/literal",
    severity=Severity.ERROR,
    summary="A code span or a name differs between the languages",
    reason=(
        "Readers type what a code span says, so an old or mistyped name fails for them. Identifiers, "
        "*argument* names and product names in plain prose are compared too. A name may be marked as code "
        "on one side only, and words inside a code span may be translated, "
        "but not a key or an option. True, False and None are "
        "compared wherever they stand, and so are the marks for yes and no in a table's cells. A name "
        "in the place of a like one is an error, and a name that the other side puts into words is a hint."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example("Set ``max_size`` first.", "先设置 ``max_len``。"),
        Example("Pass *paths* to the loader.", "把 *files* 传给加载器。"),
        Example("Call open_stream to begin.", "调用 open_socket 开始。"),
        Example("The default is True.", "默认值为 False。"),
        Example("It is True on success, and False on failure.", "成功时为 False，失败时为 True。"),
        Example("Raise ``max_size`` first.", "先调高 ``最大尺寸``。"),
    ),
    valid=(
        Example("Set ``max_size`` first.", "先设置 max_size。"),
        Example("Run ``git push origin :branch``.", "运行 ``git push origin :分支名``。"),
        Example("PaddlePaddle is *fast*.", "飞桨 *很快*。"),
    ),
)
