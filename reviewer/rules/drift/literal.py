"""drift/literal: a code span, a name or a truth value that differs."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from reviewer.model import Link, Pair, RunKind, Severity
from reviewer.model.wording import say
from reviewer.rules.drift.difference import (
    Difference,
    is_broken,
    look_alike,
    only_spells_out,
    report,
    respelt,
    stand_in,
)
from reviewer.rules.drift.names import compare_names
from reviewer.rules.drift.paraphrase import (
    are_said_nearby,
    is_code,
    is_lost,
    is_put_into_words,
    is_reworded,
    literals,
    plainly_written,
    replacement_severity,
)
from reviewer.rules.drift.prefilter import suspects
from reviewer.rules.drift.translated_code import translated_code
from reviewer.rules.drift.truth import compare_booleans, compare_marks, swapped_booleans
from reviewer.rules.facts import MOST_COMPARED, Side, words_of
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.script import find_han, quote

_AMOUNT = re.compile(r"(\d+(?:\.\d+)?)(?: [A-Za-z]+)+")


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
            yield replace(
                problem, message=say("true and false have changed places: {message}", message=problem.message)
            )
    for link in context.memo(suspects, pair).rows:
        yield from (report(pair, link, difference) for difference in compare_marks(link))


def differing_code(pair: Pair, link: Link) -> Difference | None:
    """Return the code spans or names that differ in one link."""
    return _compare(pair, link, Side(link.en), Side(link.zh))


def _unmatched(facts: list[Fact], others: list[Fact], opposite: Side) -> list[Fact]:
    keys = {fact.key for fact in others}
    odd = [f for f in facts if f.key not in keys and not opposite.mentions(_bare_name(f))]
    written = set(map(plainly_written, others)) if odd else set()
    odd = [fact for fact in odd if plainly_written(fact) not in written]
    if any(block.flaws for block in opposite.blocks):
        odd = [fact for fact in odd if fact.text not in opposite.text]
    odd = [fact for fact in odd if not _is_amount_in_words(fact, others, opposite)]
    return [fact for fact in odd if not is_broken(fact.block, *fact.span)]


def _bare_name(fact: Fact) -> str:
    """Return a literal without the marks that only say what it is, as in `run()` or `<Tag />`."""
    is_tag = fact.text.startswith("<") and fact.text.endswith("/>")
    return fact.text[1:-2].strip() if is_tag else fact.text.removesuffix("()")


def _is_amount_in_words(fact: Fact, others: list[Fact], opposite: Side) -> bool:
    """Return whether it is prose such as `3 tabs`, whose number the opposite side has outside code."""
    found = _AMOUNT.fullmatch(fact.text)
    if not found or any(other.text.startswith(found[1]) for other in others[:MOST_COMPARED]):
        return False
    return opposite.mentions(found[1])


def _less_translations(en: list[Fact], zh: list[Fact]) -> tuple[list[Fact], list[Fact]]:
    """Return both lists without each Chinese literal and an English one that has all its Latin words."""
    en, unexplained = list(en), []
    for fact in [fact for fact in zh if find_han(fact.key)][:MOST_COMPARED]:
        kept = set(words_of(fact.text.lower()))
        originals = [other for other in en[:MOST_COMPARED] if all(word in other.key.lower() for word in kept)]
        if originals:
            en.remove(min(originals, key=is_code))
        elif kept:
            unexplained.append(fact)
    untranslated = [fact for fact in zh if not find_han(fact.key)]
    # It may be a phrase that was translated freely, so it is only quoted against something.
    return en, untranslated or [fact for fact in unexplained if any(map(is_code, en))]


def _may_replace(spare: Fact, lost: Fact) -> bool:
    return not find_han(spare.key) and ((is_code(spare) and is_code(lost)) or look_alike(spare, lost))


def _compare(pair: Pair, link: Link, en: Side, zh: Side) -> Difference | None:
    english, chinese = literals(en), literals(zh)
    odd_en, odd_zh = _less_translations(_unmatched(english, chinese, zh), _unmatched(chinese, english, en))
    if odd_en and odd_zh:
        return Difference(odd_en, odd_zh, replacement_severity(pair, link, odd_en, odd_zh))
    if difference := compare_booleans(en, zh):
        return difference
    instead = stand_in(english, chinese) if odd_en else stand_in(chinese, english) if odd_zh else []
    if instead and _may_replace(instead[0], (odd_en + odd_zh)[0]):
        odd_en, odd_zh = odd_en or instead, odd_zh or instead
        reworded = is_reworded(odd_en[0], odd_zh, zh) or is_reworded(odd_zh[0], odd_en, en)
        return Difference(odd_en, odd_zh, Severity.HINT if reworded else Severity.WARNING)
    lost = [fact for fact in odd_en if is_lost(fact, zh)] + [fact for fact in odd_zh if is_lost(fact, en)]
    if not are_said_nearby(pair, link, lost):
        mild = is_put_into_words(pair, link, odd_en) if odd_en else only_spells_out(link, odd_zh)
        return Difference(odd_en, odd_zh, Severity.HINT if mild else Severity.WARNING)
    if difference := compare_names(en, zh, odd_en, odd_zh):
        return difference
    odd_en, odd_zh = respelt(*([f for f in facts if f.role != RunKind.MATH] for facts in (english, chinese)))
    return Difference(odd_en, odd_zh, Severity.HINT) if odd_en and not odd_zh[0].block.flaws else None


def _lost_markup(link: Link, msgid: Side, msgstr: Side) -> Problem | None:
    """Return a hint if several names lost their markup: the msgstr may be for an older msgid."""
    keys = [fact.key for fact in literals(msgstr)]
    kept, translated = " ".join(keys), sum(1 for key in keys if find_han(key))
    bare = {fact.key: fact for fact in literals(msgid)[:MOST_COMPARED] if fact.key not in kept}
    if len(bare) - translated < 2 or any(block.flaws for block in link.en + link.zh):
        return None
    first = next(iter(bare.values()))
    message = say(
        "{text} and {count} more are marked as code only in the msgid",
        text=quote(first.text),
        count=len(bare) - 1,
    )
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
        "in the place of another is an error, and a name that the other side puts into words is a hint."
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
