"""style/spacing: finds Latin words and numbers that touch the Chinese beside them."""

import re
from collections.abc import Iterator

from reviewer.model import Edit, Pair, Severity, Span
from reviewer.model.wording import say
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.rules.style.typos import Typo, report_typos
from reviewer.text.script import find_han, quote

_LATIN = re.compile(r"[A-Za-z0-9]++(?:[ ._/-][A-Za-z0-9]++)*+(?:%|\+\+|#)?")


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, block in pair.own_blocks:
        if block.language == "zh" and not block.prose.isascii():
            yield from report_typos(link, block, _typos(block.prose), context)


def _typos(prose: str) -> Iterator[Typo]:
    for found in _LATIN.finditer(prose):
        start, end = found.span()
        sides = ((start, prose[start - 1 : start]), (end, prose[end : end + 1]))
        if edits := tuple(Edit(at, at, " ") for at, neighbour in sides if find_han(neighbour)):
            message = say("no space between {text} and the Chinese beside it; add one", text=quote(found[0]))
            yield Typo(Span(start, end), found[0], message, edits)


RULE = Rule(
    name="style/spacing",
    severity=Severity.WARNING,
    summary="No space between Chinese and Latin letters or digits",
    reason=(
        "Many Chinese style guides ask for a space on each side of a Latin word or a number, and many "
        "projects do without. So this rule runs only when it is selected."
    ),
    check=check,
    invalid=(Example(zh="需要Linux系统。\n"), Example(zh="至少需要 8 个核心和2块硬盘。\n")),
    valid=(Example(zh="需要 Linux 系统（x86）。\n"), Example(zh="打开 ``data目录`` 。\n")),
    default=False,
)
