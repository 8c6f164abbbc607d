"""drift/code: a block of code that differs."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reviewer.model import Block, Kind, Link, Pair, Severity, Span
from reviewer.rules.drift.code_diff import (
    Departure,
    Renamed,
    Token,
    differ_only_in_remarks,
    first_departure,
    is_renaming,
    without_comments,
)
from reviewer.rules.drift.difference import Difference, contrast, quote_difference, report
from reviewer.rules.drift.prefilter import suspects
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule

# Pictures are laid out afresh around their translated labels.
_DIAGRAM = re.compile(r"\w+diag|\w*graph(?:viz)?|dot|\w*uml|mermaid|wavedrom|tikz|raw")
_DRAWING = re.compile(r"[─━]{4}|\+-{4}|-{4}[+>]|-{20}|\|  +\|")
# What a program printed is a sample, which nobody runs.
_MESSAGE = re.compile(
    r"[A-Z][a-z]+(?: \"?[A-Za-z]+\"?){2}[.,:]? |[^#/\"']*(?:\bthe [a-z]+ [a-z]|\d\.\d{3}[1-9]\d*[1-9])"
)
_OUTPUT = re.compile(r"(?:\.\.\.\s*)?(?:< )?HTTP/[\d.]+ \d{3}\b|total \d|[-d][-rwx]{9}")
# It differs from run to run, or between the editions on purpose, or is left out for brevity.
_FREE_TO_DIFFER = re.compile(
    r"\d\d:\d\d:\d\d|\b[0-9a-f]{16,}\b|\b[0-9a-f]{8}-[0-9a-f]{4}-|\bzh[-_]?(?:CN|cn|Hans)\b"
    r"|…|(?:^|[^\w(\[{,] ?)\.\.\.(?![\w/])"
)
_MOST_RENAMED = 5


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    renamed: Renamed = set()
    for link in context.memo(suspects, pair).code:
        if not (found := _departure(link, renamed)):
            continue
        departure, harmless = found
        en, zh = _fact(link.en, departure.en), _fact(link.zh, departure.zh)
        mild = harmless or _is_picture(link) or _is_sample(link, _line(en), _line(zh))
        yield _problem(pair, link, Difference(en, zh, Severity.HINT if mild else Severity.WARNING))


def _is_sample(link: Link, english: str, chinese: str) -> bool:
    """Return whether two lines that differ only show what something may look like."""
    if _MESSAGE.match(english or chinese):
        return True
    first_lines = {block.text.lstrip().partition("\n")[0] for block in (link.en[0], link.zh[0])}
    if len(first_lines) == 1 and _OUTPUT.match(first_lines.pop()):
        return True
    return any(_FREE_TO_DIFFER.search(line) for line in (english, chinese))


def _is_picture(link: Link) -> bool:
    block = link.en[0]
    return block.kind is Kind.MATH or bool(_DIAGRAM.fullmatch(block.name) or _DRAWING.search(block.text))


def _departure(link: Link, renamed: Renamed) -> tuple[Departure, bool] | None:
    """Return the first difference, and whether it only renames a variable. That is noted for the page."""
    english, chinese = link.text("en"), link.text("zh")
    if differ_only_in_remarks(english, chinese) or not first_departure(english, chinese, renamed):
        return None
    if not _is_picture(link):
        language = link.en[0].name or link.zh[0].name
        english, chinese = without_comments(english, language), without_comments(chinese, language)
    first = departure = first_departure(english, chinese, renamed)
    for _ in range(_MOST_RENAMED):
        en, zh = departure or (None, None)
        if not (en and zh and is_renaming(en, english, zh, chinese)):
            break
        renamed.add((en.text, zh.text))
        departure = first_departure(english, chinese, renamed)
    return (departure or first, departure is None) if first else None


def _fact(blocks: tuple[Block, ...], token: Token | None) -> list[Fact]:
    start = token.start if token else 0
    for block in blocks:
        if token and start < len(block.text):
            return [Fact(block, Span(start, min(start + len(token.text), len(block.text))), token.text)]
        start -= len(block.text) + 1
    return []


def _line(facts: Sequence[Fact]) -> str:
    if not facts:
        return ""
    text, start = facts[0].block.text, facts[0].span.start
    return text[text.rfind("\n", 0, start) + 1 :].partition("\n")[0].strip()


def _problem(pair: Pair, link: Link, difference: Difference) -> Problem:
    english, chinese = _line(difference.en), _line(difference.zh)
    message = contrast(
        english and quote_difference(english, chinese), chinese and quote_difference(chinese, english)
    )
    return replace(report(pair, link, difference, fix=False), message=message)


RULE = Rule(
    name="drift/code",
    severity=Severity.WARNING,
    summary="A block of code differs between the languages",
    reason=(
        "Readers copy examples, and an example is often fixed in one language only. Comments, translated "
        "strings and layout are free to differ. A block is reported once, at its first real difference."
    ),
    check=check,
    bilingual=True,
    invalid=(Example("```python\nconnect(retries=3)\n```", "```python\nconnect(retry=3)\n```", ".md"),),
    valid=(
        Example(
            '```python\n# say hello\nprint("Hello", end="")\n```',
            '```python\n# 打招呼\n\nprint(\n    "你好", end=""\n)\n```',
            ".md",
        ),
        Example("```sql\nSELECT 1; -- a probe\n```", "```sql\n-- ping\nSELECT 1;\n```", ".md"),
    ),
)
