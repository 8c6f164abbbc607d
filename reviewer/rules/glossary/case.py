"""A name with the wrong capitals."""

import re
from collections.abc import Iterator

from glossary import Glossary, Match
from glossary.rewrite import recase
from reviewer.model import Block, Edit, Link, Pair, Severity, Span, other
from reviewer.rules.glossary.avoid import find_faults
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import quote

_REACH = 30
_QUOTES = ("''", '""', "``", "‘’", "“”", "`'", "「」")
_STATED_DEFAULT = re.compile(
    r"(?:默认值?\s?[为是：:]|[Dd]efaults?(?: value)?(?: is| to|:))\s*([a-z]+)(?![A-Za-z])"
)
_WORD = re.compile(r"[A-Za-z]{2,}")


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, block, faults in context.memo(find_faults, pair, context.find(Glossary)):
        # A parameter's values are typed as the program wants them.
        values = set(_STATED_DEFAULT.findall(block.prose))
        for match in faults:
            if not match.miscased or match.text in values or _is_set_in_capitals(block.prose, match):
                continue
            copied = list(_in_msgid(link, block, match))
            if not any(_is_value(*place) for place in copied):
                yield Problem(
                    f"write {quote(match.pattern.written)}, not {quote(match.text)}",
                    link,
                    block,
                    Span(match.start, match.end),
                    edits=() if copied else tuple(Edit(*change) for change in recase(match)),
                    safe=True,
                    subject=match.term.label,
                    detail=match.term.note,
                )


def _in_msgid(link: Link, block: Block, match: Match) -> Iterator[tuple[Block, Span]]:
    """Where the msgid has the same spelling, which may then be what the program expects to be typed."""
    if link.message:
        spelling = re.compile(rf"(?<![\w./-]){re.escape(match.text)}(?![\w/-]|\.\w)", re.ASCII)
        for msgid in link.side(other(block.language)):
            yield from ((msgid, Span(*found.span())) for found in spelling.finditer(msgid.text))


def _is_value(msgid: Block, span: Span) -> bool:
    around = msgid.text[max(span.start - 1, 0) : span.start] + msgid.text[span.end : span.end + 1]
    return around in _QUOTES


def _is_set_in_capitals(prose: str, match: Match) -> bool:
    """As licences and some headings are."""
    around = prose[max(match.start - _REACH, 0) : match.end + _REACH]
    return around.isascii() and around.isupper() and len(_WORD.findall(around)) > len(match.text.split())


RULE = Rule(
    name="glossary/case",
    severity=Severity.ERROR,
    summary="A name with the wrong capitals",
    reason=(
        "A product's name is written one way in both languages. Paths, packages and commands that are "
        "called after it are left alone, even without markup."
    ),
    check=check,
    invalid=(Example(en="The code is on Github.\n"), Example(zh="任务在kubernetes上运行。\n")),
    valid=(
        Example(en="The code is on GitHub, at github.com/example/tool.\n"),
        Example(zh="先执行 pip install kubernetes，再修改 kubernetes.yaml。\n"),
        Example(zh="托管位置，可选 github 或 local，默认值：github。\n"),
        Example(en="NOT TESTED ON LINUX.\n"),
    ),
)
