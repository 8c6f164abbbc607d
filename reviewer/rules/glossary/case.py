"""glossary/case: finds a product's name that is written with the wrong capitals."""

import re
from collections.abc import Iterator

from glossary import Glossary, Match
from glossary.rewrite import recase
from reviewer.model import Block, Edit, Link, Pair, Severity, Span, other
from reviewer.model.wording import say, verbatim
from reviewer.rules.glossary.avoid import find_faults, severity_of
from reviewer.rules.glossary.values import Use, use_of_name
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import quote

_REACH = 30
_QUOTES = ("''", '""', "``", "‘’", "“”", "`'", "「」")


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, block, faults in context.memo(find_faults, pair, context.find(Glossary)):
        for match in faults:
            if not match.miscased or _is_set_in_capitals(block.prose, match):
                continue
            if pair.unit.kind == "strings" and match.text == block.text == link.text(other(block.language)):
                continue  # a setting, such as an icon's name
            has_msgid = pair.unit.kind == "catalogue"
            copied = context.memo(_quoted_in_msgid, link, block, match.text) if has_msgid else ()
            if not any(copied) and (use := use_of_name(pair, block, match, context)) is not Use.VALUE:
                yield Problem(
                    say(
                        "write {text}, not {other_text}",
                        text=quote(match.pattern.written),
                        other_text=quote(match.text),
                    ),
                    link,
                    block,
                    Span(match.start, match.end),
                    edits=() if copied else tuple(Edit(*change) for change in recase(match)),
                    safe=use is Use.PROSE,
                    severity=severity_of(match.term),
                    subject=match.term.label,
                    detail=verbatim(match.term.note) if match.term.note else None,
                )


def _quoted_in_msgid(link: Link, block: Block, spelling: str) -> set[bool]:
    """Return whether the msgid's uses of the same spelling are in quotes; nothing, if it has none.

    The spelling may then be what the program expects to be typed.
    """
    pattern = re.compile(rf"(?<![\w./-]){re.escape(spelling)}(?![\w/-]|\.\w)", re.ASCII)
    return {
        msgid.text[max(start - 1, 0) : start] + msgid.text[end : end + 1] in _QUOTES
        for msgid in link.side(other(block.language))
        for start, end in (found.span() for found in pattern.finditer(msgid.text))
    }


def _is_set_in_capitals(prose: str, match: Match) -> bool:
    """Return whether the words around the match are all in capitals, as those of a licence are."""
    around = prose[max(match.start - _REACH, 0) : match.end + _REACH]
    return around.isascii() and around.isupper() and len(around.split()) > len(match.text.split())


RULE = Rule(
    name="glossary/case",
    severity=Severity.ERROR,
    summary="A name with the wrong capitals",
    reason=(
        "A product's name is written one way in both languages. Paths, packages and commands that are "
        "called after it are left alone, even without markup, and so are values and interface labels. "
        "Where it may be either, the fix is unsafe."
    ),
    check=check,
    invalid=(Example(en="The code is on Github.\n"), Example(zh="任务在kubernetes上运行。\n")),
    valid=(
        Example(en="The code is on GitHub, at github.com/example/tool.\n"),
        Example(zh="先执行 pip install kubernetes，再修改 kubernetes.yaml。\n"),
        Example(zh="托管位置，可选 github 或 local，默认值：github。\n"),
        Example(en="Log in as ubuntu, and fetch nvidia/Tiny-1B.\n"),
        Example(en="NOT TESTED ON LINUX.\n"),
    ),
)
