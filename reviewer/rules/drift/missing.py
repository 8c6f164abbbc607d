"""drift/missing: text that only one language has."""

from bisect import bisect_left
from collections.abc import Iterator

from reviewer.model import Kind, Language, Link, Pair, Severity, Span, other
from reviewer.model.links import CERTAIN, LIKELY
from reviewer.model.wording import LANGUAGE_WORDS, say
from reviewer.rules.drift.gaps import (
    Gap,
    LonePages,
    compares_pages,
    describe,
    far_apart,
    find_gaps,
    surplus_length,
    without_restated,
)
from reviewer.rules.drift.habits import HABITS
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import display_width
from reviewer.text.words import length_in_han, wording_key

_SECTION = 3  # blocks
_HABIT_LENGTH = 200  # characters of each block
_LEAST_JOINED = 0.2  # of the lone paragraph's length
_TINY = 8  # columns
_LEAD_IN, _FRAGMENT = 16, 60  # columns


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    if not compares_pages(pair) or len(pair.aligned) == len(pair.links):
        return
    if context.memo(far_apart, pair):
        yield _far_apart(pair)
        return
    lone_pages = context.find(LonePages)
    chinese = {(gap.before, gap.after): gap for gap in _gaps(pair, "zh", lone_pages)}
    for gap in _gaps(pair, "en", lone_pages):
        instead = chinese.pop((gap.before, gap.after), None)
        yield _replaced(gap, instead, pair.original) if instead else _lacking(gap, pair)
    for gap in chinese.values():
        yield _lacking(gap, pair)


def _gaps(pair: Pair, language: Language, lone_pages: LonePages | None) -> Iterator[Gap]:
    return filter(None, (without_restated(pair, gap) for gap in find_gaps(pair, language, lone_pages)))


def _lacking(gap: Gap, pair: Pair) -> Problem:
    absent = other(gap.language)
    added = pair.original == absent
    what = {"language": LANGUAGE_WORDS[absent], "blocks": describe(gap.blocks)}
    if added:
        message = say("the {language} original does not have {blocks}", **what)
    else:
        message = say("the {language} page lacks {blocks}", **what)
    if line := _comment_in_its_place(gap, pair):
        message = say(
            "{message}; its line {line} is a comment, which readers do not see", message=message, line=line
        )
    link = Link(gap.blocks, ()) if gap.language == "en" else Link((), gap.blocks)
    severity = _severity(gap, added)
    return Problem(
        message, link, gap.blocks[0], severity=severity, confidence=gap.confidence, habit=_habit(gap)
    )


def _habit(gap: Gap) -> str:
    """Return the words of a short passage, such as a translator's notice. A row or a section is no habit."""
    if len(gap.blocks) > _SECTION or any(block.kind in (Kind.ROW, Kind.HEADING) for block in gap.blocks):
        return ""
    return f"{gap.language}: {' '.join(wording_key(block.text)[:_HABIT_LENGTH] for block in gap.blocks)}"


def _severity(gap: Gap, added: bool) -> Severity | None:
    first = gap.blocks[0]
    if gap.confidence < LIKELY:
        return Severity.HINT
    if first.kind is Kind.HEADING and len(gap.blocks) >= _SECTION and gap.confidence >= CERTAIN and not added:
        return Severity.ERROR
    if first.kind is not Kind.PARAGRAPH or len(gap.blocks) > 1:
        return None
    if gap.confidence < CERTAIN and _may_be_joined(gap):
        return Severity.HINT
    # "Run:" before a command, or the end of a sentence after one, is a matter of grammar.
    width = display_width(first.text)
    leads_in = width <= _LEAD_IN and first.text.endswith((":", "："))
    runs_on = width <= _FRAGMENT and first.language == "en" and first.prose[:1].islower()
    return (
        Severity.HINT
        if leads_in or runs_on or (width <= _TINY and len(first.runs) == 1 and first.prose == first.text)
        else None
    )


def _may_be_joined(gap: Gap) -> bool:
    """Return whether the other page has a paragraph beside the gap that is long enough to hold part of it."""
    lost = length_in_han(gap.blocks[0].prose)
    return any(
        link.side(other(gap.language))[0].kind is Kind.PARAGRAPH
        and surplus_length(link, other(gap.language)) >= _LEAST_JOINED * lost
        for link in (gap.before, gap.after)
        if link
    )


def _comment_in_its_place(gap: Gap, pair: Pair) -> int | None:
    """Return the line of a comment where the text is missing. A mistyped `.. note::` makes one."""
    absent = other(gap.language)
    page = pair.side(absent)
    if not page or not gap.before:
        return None
    start = gap.before.side(absent)[-1].span.end
    end = gap.after.side(absent)[0].span.start if gap.after else len(page.source.text)
    at = bisect_left(page.comments, Span(start, start))
    if at < len(page.comments) and page.comments[at].start < end:
        return page.source.line_at(page.comments[at].start)
    return None


def _replaced(english: Gap, chinese: Gap, original: Language | None) -> Problem:
    message = say(
        "English has {blocks} where Chinese has {other_blocks}",
        blocks=describe(english.blocks),
        other_blocks=describe(chinese.blocks),
    )
    translation = english if original == "zh" else chinese
    confidence = min(english.confidence, chinese.confidence)
    return Problem(
        message, Link(english.blocks, chinese.blocks), translation.blocks[0], confidence=confidence
    )


def _far_apart(pair: Pair) -> Problem:
    en, zh = (page.blocks if page else () for page in (pair.en, pair.zh))
    sure = sum(link.confidence >= LIKELY for link in pair.aligned)
    message = say(
        "the pages have drifted far apart: of {count} blocks in English and {other_count} in Chinese, "
        "{sure} match; `reviewer align` shows which",
        count=len(en),
        other_count=len(zh),
        sure=sure,
    )
    return Problem(message, Link(en, zh), (en if pair.original == "zh" else zh)[0])


RULE = Rule(
    name="drift/missing",
    severity=Severity.WARNING,
    summary="A section, paragraph, list item, table row or toctree entry is in only one language",
    reason=(
        "Readers of the other language never learn what it says. Adjacent blocks are one finding, and so are "
        "two pages that have little in common. A whole section is an error, a few linking words are a hint. "
        "Labels, language switches, tables of contents and the entries for untranslated pages may differ. "
        "A short passage that five pages or more lack alike is one finding with a count."
    ),
    check=check,
    bilingual=True,
    gathering=HABITS,
    invalid=(
        Example(
            "Run ``setup`` once.\n\nBack up the database before every upgrade.\n\nThen run ``serve``.",
            "运行一次 ``setup``。\n\n然后运行 ``serve``。",
        ),
        Example(
            "| Flag | Effect |\n|---|---|\n| `-q` | Prints less |",
            "| 选项 | 作用 |\n|---|---|\n| `-q` | 减少输出 |\n| `-v` | 增加输出 |",
            ".md",
        ),
    ),
    valid=(
        Example(
            "Stop the server before you upgrade it. Then back up the whole database.",
            "升级之前请先停止服务器。\n\n然后备份整个数据库。",
        ),
        Example(
            ".. _setup:\n\nSetup\n=====\n\n.. contents::\n\nRun it once.", "安装\n====\n\n运行一次即可。"
        ),
        Example("[简体中文](page_cn.md)\n\n# Setup\n\nRun it once.", "# 安装\n\n运行一次即可。", ".md"),
    ),
)
