"""api/described: only the docstring, or only the page, describes a parameter."""

import re
from collections.abc import Iterator, Sequence

from reviewer.model import Block, Edit, Link, Pair, Severity, Span
from reviewer.model.api import ApiEntry, Part, Section
from reviewer.model.wording import joined, say
from reviewer.rules.api.signatures import compare, example, facts_in, listed
from reviewer.rules.rule import Context, Problem, Rule

_Items = dict[str, tuple[Block, ...]]
_MENTION = re.compile(r"\*\*(\w++)\*\*|^[-*` ]*+(\w++)[*` ]*+[(（:：]", re.MULTILINE | re.ASCII)


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for entry in pair.api:
        if entry.en:
            yield from _check_entry(entry)


def _check_entry(entry: ApiEntry) -> Iterator[Problem]:
    real = {parameter.name for parameter in entry.parameters or ()}
    # The signature's finding already sends the writer to these.
    reported = {*found.lacking, *found.surplus} if (found := compare(entry)) else set()
    variadic = {
        p.name for p in (*(entry.parameters or ()), *(entry.signature.parameters or ())) if p.variadic
    }
    english = _only_in(entry.en, entry.zh, reported | variadic)
    chinese = _only_in(entry.zh, entry.en, reported | variadic)
    closed = entry.parameters is not None and not any(parameter.variadic for parameter in entry.parameters)
    lacking = {name: blocks for name, blocks in english.items() if name in real or not closed}
    stale = {name: blocks for name, blocks in chinese.items() if closed and name not in real}
    if stale:
        yield _stale(stale, lacking)
    elif lacking:
        yield _lacking(entry, lacking)
    extra = {name: blocks for name, blocks in chinese.items() if name not in stale}
    wrong = {name: blocks for name, blocks in english.items() if name not in lacking}
    if extra or wrong:
        yield _in_docstring(entry, extra, wrong, real)


def _in_docstring(entry: ApiEntry, extra: _Items, wrong: _Items, real: set[str]) -> Problem:
    """Return the problem for a docstring that is behind its page.

    It has no fix, since source is never edited.
    """
    claims = (
        [say("describes {names}, which the code does not take", names=listed(list(wrong)))] if wrong else []
    )
    claims += [say("lacks {names}, which the page describes", names=listed(list(extra)))] if extra else []
    link = Link(_first_blocks(wrong), _first_blocks(extra) or (entry.head,))
    # A page may be right to go beyond the code's list, and a docstring of one line means to say little.
    sure = extra and real.issuperset(extra) and any(section.names for section in entry.en)
    return Problem(
        say("the docstring {claims}", claims=joined(say(", and "), claims)),
        link,
        link.zh[0],
        _name_in(link.zh[0], next(iter(extra))) if extra else None,
        severity=None if sure else Severity.HINT,
        subject=", ".join([*extra, *wrong]),
        facts=facts_in(link.en, [*extra, *wrong]),
    )


def _only_in(sections: Sequence[Section], opposite: Sequence[Section], passed: set[str]) -> _Items:
    items = {name: section.blocks for section in sections for name in section.names if name not in passed}
    for section in opposite:
        for name in section.names:
            items.pop(name, None)
    text = "\n".join(block.text for section in opposite for block in section.blocks) if items else ""
    # An item that is indented wrongly, or has lost its bullet, is still there to be read.
    mentioned = {found[1] or found[2] for found in _MENTION.finditer(text)}
    return {name: blocks for name, blocks in items.items() if name not in mentioned}


def _lacking(entry: ApiEntry, lacking: _Items) -> Problem:
    items = [section.blocks[0] for section in entry.zh if section.names]
    title = next((s.title for s in entry.zh if s.title and s.part is Part.PARAMETER), None)
    at = title or (items[0] if items else entry.head)
    real = {parameter.name for parameter in entry.parameters or ()}
    return Problem(
        say("the docstring describes {names}, the page does not", names=listed(list(lacking))),
        Link(_first_blocks(lacking), (at,)),
        at,
        severity=Severity.HINT if real.isdisjoint(lacking) else None,
        subject=f"{entry.name}({', '.join(lacking)})",
    )


def _stale(stale: _Items, lacking: _Items) -> Problem:
    message = say("the page describes {names}, which the code does not take", names=listed(list(stale)))
    if lacking:
        message = say(
            "{message}, and not {names}, which the docstring describes",
            message=message,
            names=listed(list(lacking)),
        )
    link = Link(_first_blocks(lacking), _first_blocks(stale))
    span = _name_in(link.zh[0], next(iter(stale)))
    edits = (Edit(*span, next(iter(lacking))),) if span and len(stale) == len(lacking) == 1 else ()
    return Problem(message, link, link.zh[0], span, edits, subject=", ".join(stale))


def _first_blocks(items: _Items) -> tuple[Block, ...]:
    return tuple(dict.fromkeys(blocks[0] for blocks in items.values()))


def _name_in(item: Block, name: str) -> Span | None:
    """Return where an item's text names its parameter.

    A field has the name in its marker, which is not part of its text.
    """
    found = None if item.name else re.search(rf"\b{name}\b", item.text, re.ASCII)
    return Span(*found.span()) if found else None


_CODE = '''def pay(amount, retries):
    """Pay for the order.

    Args:
        amount (int): The price in cents.
        retries (int): How often to try again.
    """'''
_PAGE = """.. py:function:: shop.pay(amount, retries)

支付订单。

参数
::::

- **amount** (int) - 以分计的价格。
"""

RULE = Rule(
    name="api/described",
    severity=Severity.WARNING,
    summary="A parameter is described in only one of the docstring and the API page",
    reason=(
        "Readers of one language never learn what the parameter does, or read about one that is gone. A "
        "parameter that `api/parameters` reports is not reported again. It is a hint where the docstring "
        "describes no parameters at all, or the name is one that `**kwargs` may take."
    ),
    check=check,
    bilingual=True,
    invalid=(example(_CODE, _PAGE),),
    valid=(example(_CODE, _PAGE + "- **retries** (int) - 重试的次数。"),),
)
