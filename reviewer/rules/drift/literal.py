"""drift/literal: a code span, a name or a truth value that differs."""

import re
from collections.abc import Iterator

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
    surplus,
    words_of,
)
from reviewer.rules.drift.numbers import unit_named
from reviewer.rules.drift.prefilter import suspects
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.locales import strip_markers
from reviewer.text.script import find_han, quote
from reviewer.text.words import compact, squash

# A word, a phrase or a mark may have been translated and lost its markup, or been marked up for emphasis.
_NOT_CODE = re.compile(
    r"[A-Z]+|[A-Za-z][a-z]*(?:[\s-][A-Za-z][a-z]*)*|\W*\d?|(?s:.*)(?:\s[A-Za-z]+){3}(?s:.*)"
)
_WORDS = re.compile(r"[A-Za-z]+(?:[ -][A-Za-z]+)+")

_IDENTIFIER_ROLE, _ARGUMENT_ROLE, _PRODUCT_ROLE = "identifier", "argument", "product"

_ORDINARY_WORD = r"[a-z]++(?![A-Z0-9_]|\.[A-Za-z_])"
_WORD = re.compile(
    rf"(?<![A-Za-z0-9_])(?!{_ORDINARY_WORD})_{{0,2}}[A-Za-z][A-Za-z0-9_]*+(?:\.[A-Za-z_][A-Za-z0-9_]*+)*+"
)
_IDENTIFIER = re.compile(r"[A-Za-z0-9]_[A-Za-z0-9]|^__\w|^[a-z]{2,}[A-Z][a-z]|[a-z]{2}\.[a-z]{2}")
_ARGUMENT = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_GLOSS = re.compile(r"[(（][^()（）]{1,80}[)）]")

_CONSTANT = re.compile(r"(?<![A-Za-z0-9_.])(?:True|False|None(?! of\b))(?![A-Za-z0-9_])")
_SAID = {"True": ("true", "真"), "False": ("false", "假"), "None": ("none", "null", "空")}
_DEFAULT = re.compile(r"(?i)(?:default|默认|缺省)[^,.;，。；]{0,16}\Z")
_MARKS = dict.fromkeys(
    ["✅", "✓", "✔", "√", "☑", "yes", "y", "supported", "是", "支持", "已支持", "有"], "yes"
)
_MARKS |= dict.fromkeys(
    (
        *["❌", "✗", "✘", "✖", "×", "no", "n", "unsupported", "否", "不支持", "暂不支持", "无"],
        "not supported",
    ),
    "no",
)


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, en, zh in context.memo(suspects, pair).names:
        if difference := _compare(pair, link, en, zh):
            yield report(pair, link, difference)
        elif link.message and (
            problem := _lost_markup(link, *((en, zh) if pair.original == "en" else (zh, en)))
        ):
            yield problem
    for link in context.memo(suspects, pair).rows:
        yield from (report(pair, link, difference) for difference in _compare_marks(link))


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
    return [fact for fact in odd if not is_broken(fact.block, *fact.span)]


def _less_translations(en: list[Fact], zh: list[Fact]) -> tuple[list[Fact], list[Fact]]:
    """A Chinese literal translates an English one that has all of its Latin words and numbers."""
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
    """Whether they differ only in how much is marked up, or in the capitals of ordinary words."""
    shorter, longer = sorted((first.text, second.text), key=len)
    if longer.endswith((f"/{shorter}", f".{shorter}", f"\\{shorter}")) or longer == f"({shorter})":
        return True
    if longer.startswith(f"{shorter} "):
        return longer[len(shorter) + 1 :].isalpha()
    return shorter.lower() == longer.lower() and bool(_WORDS.fullmatch(shorter))


def _replaced(en: list[Fact], zh: list[Fact], *, certain: bool = True) -> Difference:
    if len(en) == len(zh) and all(map(_is_restyled, en, zh)):
        return Difference(en, zh, Severity.HINT)
    recased = " " in en[0].text and en[0].key.lower() == zh[0].key.lower()
    doubtful = recased or any(fact.role == RunKind.MATH or find_han(fact.key) for fact in en + zh)
    return Difference(en, zh, Severity.ERROR if certain and not doubtful else Severity.WARNING)


def _is_lost(fact: Fact, opposite: Side) -> bool:
    """Whether it is code of which the opposite side has not even the main word."""
    return _is_code(fact) and not opposite.mentions(max(reversed(words_of(fact.text)), key=len, default=""))


def _may_replace(spare: Fact, lost: Fact) -> bool:
    return not find_han(spare.key) and ((_is_code(spare) and _is_code(lost)) or look_alike(spare, lost))


def _compare(pair: Pair, link: Link, en: Side, zh: Side) -> Difference | None:
    english, chinese = _literals(en), _literals(zh)
    odd_en, odd_zh = _less_translations(_unmatched(english, chinese, zh), _unmatched(chinese, english, en))
    if odd_en and odd_zh:
        return _replaced(odd_en, odd_zh)
    if difference := _compare_booleans(en, zh):
        return difference
    instead = stand_in(english, chinese) if odd_en else stand_in(chinese, english) if odd_zh else []
    if instead and _may_replace(instead[0], (odd_en + odd_zh)[0]):
        return _replaced(odd_en or instead, odd_zh or instead, certain=False)
    lost = [fact for fact in odd_en if _is_lost(fact, zh)] + [fact for fact in odd_zh if _is_lost(fact, en)]
    if not all(
        is_said_nearby(pair, link, fact, fact.text.removesuffix("()")) for fact in lost[:MOST_COMPARED]
    ):
        mild = not odd_en and only_spells_out(link, odd_zh)
        return Difference(odd_en, odd_zh, Severity.HINT if mild else Severity.WARNING)
    if difference := compare_names(en, zh, odd_en, odd_zh):
        return difference
    odd_en, odd_zh = respelt(*([f for f in facts if f.role != RunKind.MATH] for facts in (english, chinese)))
    return Difference(odd_en, odd_zh, Severity.HINT) if odd_en and not odd_zh[0].block.flaws else None


def _lost_markup(link: Link, msgid: Side, msgstr: Side) -> Problem | None:
    """One name without its markup is a slip, but several suggest that the msgstr is for an older msgid."""
    keys = [fact.key for fact in _literals(msgstr)]
    kept, translated = " ".join(keys), sum(1 for key in keys if find_han(key))
    bare = {fact.key: fact for fact in _literals(msgid)[:MOST_COMPARED] if fact.key not in kept}
    if len(bare) - translated < 2 or any(block.flaws for block in link.en + link.zh):
        return None
    first = next(iter(bare.values()))
    message = f"{quote(first.text)} and {len(bare) - 1} more are marked as code only in the msgid"
    return Problem(message, link, msgstr.blocks[0], severity=Severity.HINT, subject=first.key, facts=(first,))


def compare_names(en: Side, zh: Side, literals_en: list[Fact], literals_zh: list[Fact]) -> Difference | None:
    """The literals are those on one side only: the other side may have a plain name in their place."""
    names_en, names_zh = list(_unmatched_names(en, zh)), list(_unmatched_names(zh, en))
    if names_en and _has_translated_emphasis(zh):
        names_en = [fact for fact in names_en if fact.role != _ARGUMENT_ROLE or "_" in fact.key]
    odd_en = literals_en + [fact for fact in names_en if fact.role != _PRODUCT_ROLE]
    odd_zh = literals_zh + [fact for fact in names_zh if fact.role != _PRODUCT_ROLE]
    if odd_en and odd_zh:
        replaced = odd_en[0].role == odd_zh[0].role or look_alike(odd_en[0], odd_zh[0])
        return Difference(odd_en, odd_zh, Severity.WARNING if replaced else Severity.HINT)
    if odd_en or odd_zh:
        ours, theirs = map(_arguments, (en, zh) if odd_en else (zh, en))
        spelt = [fact for fact in surplus(theirs, ours) if look_alike(fact, (odd_en + odd_zh)[0])][:1]
        return Difference(odd_en or spelt, odd_zh or spelt, Severity.WARNING if spelt else Severity.HINT)
    return Difference(names_en, names_zh, Severity.HINT) if names_en and names_zh else None


def _unmatched_names(side: Side, opposite: Side) -> Iterator[Fact]:
    emphasised = _arguments(side)
    for fact in emphasised:
        if not opposite.mentions(fact.key):
            yield fact
    taken = {fact.key for fact in emphasised}
    for block in side.blocks:
        prose = block.prose
        if block.language == "zh":
            prose = _GLOSS.sub(_without_gloss, prose)
        for found in _WORD.finditer(prose):
            word = found[0]
            if word in taken:
                continue
            role = _role(word, block.language == "zh")
            if role and _stem(word) not in opposite.squashed:
                yield Fact(block, Span(*found.span()), word, role)


def _stem(word: str) -> str:
    """A name may lose its module or its plural, but a file's name is more than its suffix."""
    last = word.rpartition(".")[2]
    return squash(last if len(last) > 3 else word).removesuffix("s")


def _without_gloss(found: re.Match[str]) -> str:
    return found[0] if "_" in found[0] else " " * len(found[0])


def _role(word: str, among_chinese: bool) -> str:
    if _IDENTIFIER.search(word):
        return _IDENTIFIER_ROLE
    if unit_named(word):
        return ""  # drift/number converts them
    # In English, a capital alone may only start a sentence.
    return _PRODUCT_ROLE if len(word) > 1 and not (word if among_chinese else word[1:]).islower() else ""


def _arguments(side: Side) -> list[Fact]:
    return [
        Fact(block, Span(run.start, run.end), block.text_of(run), _ARGUMENT_ROLE)
        for block, run in side.runs(RunKind.PROSE)
        if run.role == "emphasis" and _ARGUMENT.fullmatch(block.text_of(run))
    ]


def _has_translated_emphasis(side: Side) -> bool:
    return any(
        run.role in ("emphasis", "strong") and find_han(block.text_of(run))
        for block, run in side.runs(RunKind.PROSE)
    )


def _compare_booleans(en: Side, zh: Side) -> Difference | None:
    """A sentence may be turned round along with its condition, so only a default is certainly wrong."""
    odd_en = _unsaid(en, zh)
    odd_zh = odd_en and _unsaid(zh, en)
    if not odd_zh:
        return None
    defaults = all(_DEFAULT.search(f.block.text[: f.span.start][-30:]) for f in (odd_en[0], odd_zh[0]))
    return Difference(odd_en, odd_zh, Severity.ERROR if defaults else Severity.WARNING)


def _unsaid(side: Side, opposite: Side) -> list[Fact]:
    facts = [
        Fact(block, Span(*found.span()), found[0])
        for block in side.blocks
        for found in _CONSTANT.finditer(block.text)
    ]
    text = opposite.text.lower() if facts else ""
    unsaid = {name for name, words in _SAID.items() if not any(word in text for word in words)}
    return [fact for fact in facts if fact.key in unsaid]


def _compare_marks(link: Link) -> Iterator[Difference]:
    """Of two rows, each cell that says yes in one language and no in the other."""
    en, zh = link.en[0], link.zh[0]
    if len(en.cells) != len(zh.cells):
        return
    for english, chinese in zip(en.cells, zh.cells, strict=True):
        ours = _mark(zh, chinese)
        if ours and (theirs := _mark(en, english)) and ours.key != theirs.key:
            yield Difference([theirs], [ours], Severity.ERROR)


def _mark(row: Block, cell: Span) -> Fact | None:
    """A word has its language for a role, as only a sign can be copied."""
    text = row.text[cell.start : cell.end]
    word = text.strip(" *\ufe0f")
    if not (answer := _MARKS.get(word.lower())):
        return None
    start = cell.start + text.index(word)
    return Fact(row, Span(start, start + len(word)), answer, row.language if word.isalpha() else "")


RULE = Rule(
    name="drift/literal",
    severity=Severity.ERROR,
    summary="A code span or a name differs between the languages",
    reason=(
        "Readers type what a code span says, so an old or mistyped name fails for them. Identifiers, "
        "*argument* names and product names in plain prose are compared too. A name may be marked as code "
        "on one side only, and words inside a code span may be translated. True, False and None are "
        "compared wherever they stand, and so are the marks for yes and no in a table's cells."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example("Set ``max_size`` first.", "先设置 ``max_len``。"),
        Example("Pass *paths* to the loader.", "把 *files* 传给加载器。"),
        Example("Call open_stream to begin.", "调用 open_socket 开始。"),
        Example("The default is True.", "默认值为 False。"),
    ),
    valid=(
        Example("Set ``max_size`` first.", "先设置 max_size。"),
        Example("Run ``git push origin :branch``.", "运行 ``git push origin :分支名``。"),
        Example("PaddlePaddle is *fast*.", "飞桨 *很快*。"),
    ),
)
