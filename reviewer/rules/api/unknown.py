"""api/unknown: a page describes something that the code does not have."""

from collections.abc import Iterator

from reviewer.model import Pair, Severity
from reviewer.model.wording import say
from reviewer.rules.api.signatures import entries, example
from reviewer.rules.rule import Context, Problem, Rule


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for entry, link in entries(pair):
        if entry.missing:
            message = say('the code has no "{name}"', name=entry.name)
            if entry.nearest:
                message = say('{message}; the nearest name is "{name}"', message=message, name=entry.nearest)
            yield Problem(message, link, entry.head, entry.signature.span, subject=entry.name)


RULE = Rule(
    name="api/unknown",
    severity=Severity.ERROR,
    summary="An API page describes an object that the code does not have",
    reason=(
        "The object was renamed, moved or removed, and readers who follow the page get an error. The rule "
        "is quiet wherever only running the code could tell: compiled modules, `__getattr__`, names that "
        "are computed or patched in, and classes whose bases are in another project."
    ),
    check=check,
    bilingual=True,
    invalid=(example("def add_item(name): ...", ".. py:function:: shop.add_items(name)"),),
    valid=(
        example("def add_item(name): ...", ".. py:function:: shop.add_item(name)"),
        example("from ._native import *", ".. py:function:: shop.add_item(name)"),
    ),
)
