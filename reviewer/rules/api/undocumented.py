"""api/undocumented: a name in `__all__` has no Chinese page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reviewer.model import Block, Kind, Pair, Severity, Span
from reviewer.model.wording import say
from reviewer.rules.api.signatures import example
from reviewer.rules.rule import Context, Problem, Rule

_EXPORTS = re.compile(r"(?m)^[ \t]*+__all__")


class Undocumented(NamedTuple):
    """The full names that a module exports and no page describes. The module is the pair's English side."""

    names: tuple[str, ...]


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    if not (pair.en and (undocumented := context.find(Undocumented))):
        return
    text = pair.en.source.text
    start = exports.start() if (exports := _EXPORTS.search(text)) else 0
    for name in undocumented.names:
        listed = re.compile(rf"""["']({name.rpartition(".")[2]})["']""").search(text, start)
        span = Span(*listed.span(1)) if listed else Span(start, start)
        # A block of its own, so that a decision about the name outlasts changes to the rest of its line.
        block = Block(Kind.ENTRY, "en", pair.en.source, span, name, (), (), "", editable=False)
        yield Problem(
            say('"{name}" is public, and no Chinese page describes it', name=name), None, block, subject=name
        )


_CODE = '__all__ = ["pay", "refund"]\ndef pay(): ...\ndef refund(): ...'

RULE = Rule(
    name="api/undocumented",
    severity=Severity.HINT,
    summary="A name in `__all__` has no Chinese page",
    reason=(
        "A new function reaches the English reference by itself, and the Chinese one only if someone writes "
        "its page. An object with several names needs one page. The rule runs only when every API page is "
        "checked."
    ),
    check=check,
    bilingual=True,
    invalid=(example(_CODE, ".. py:function:: shop.pay()"),),
    valid=(example(_CODE, ".. py:function:: shop.pay()\n\n.. py:function:: shop.refund()"),),
)
