"""api/parameters: a page's signature has other parameters than the code's."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from reviewer.model import Edit, Kind, Pair, Severity
from reviewer.model.api import ApiEntry, write_parameters
from reviewer.model.wording import Text, say, verbatim
from reviewer.rules.api.default import differs
from reviewer.rules.api.signatures import SignatureDiff, compare, entries, example, facts_in, listed
from reviewer.rules.rule import Context, Problem, Rule

_STAR = re.compile(r"(?<!\\)\*")  # would start emphasis in a heading


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for entry, link in entries(pair):
        found, inside = compare(entry), entry.signature.inside
        if found and inside and (found.lacking or found.surplus or found.reordered):
            corrected = _corrected(entry, found)
            in_prose = entry.head.kind is Kind.HEADING
            yield Problem(
                _message(found),
                link,
                entry.head,
                edits=(Edit(*inside, _STAR.sub(r"\\*", corrected) if in_prose else corrected),),
                subject=entry.name,
                facts=facts_in(link.en, found.lacking) + facts_in(link.zh, found.surplus),
                detail=verbatim(f"{entry.signature.name}({corrected})"),
            )


def _message(found: SignatureDiff) -> Text:
    if found.lacking and found.surplus:
        return say(
            "the code has {names} where this signature has {other_names}",
            names=listed(found.lacking),
            other_names=listed(found.surplus),
        )
    if found.lacking:
        return say("this signature lacks {names}, which the code has", names=listed(found.lacking))
    if found.surplus:
        return say("this signature has {names}, which the code does not", names=listed(found.surplus))
    first, instead = found.reordered[0]
    return say(
        'the parameters are in another order: the code has "{first}" before "{instead}"',
        first=first,
        instead=instead,
    )


def _corrected(entry: ApiEntry, found: SignatureDiff) -> str:
    """Return the page's signature with the code's parameters. What is right keeps the page's spelling."""
    kept = {code.name: page.text for code, page in found.shared if not differs(code, page)}
    return write_parameters(tuple(replace(p, text=kept.get(p.name, p.text)) for p in entry.parameters or ()))


RULE = Rule(
    name="api/parameters",
    severity=Severity.ERROR,
    summary="The parameters in an API page's signature differ from the code's in name or order",
    reason=(
        "A call that follows the page fails, or passes its arguments to the wrong parameters. A page may "
        "leave out `self`, `*args`, `**kwargs` and private options, and may spell out what `**kwargs` takes. "
        "The fix, which is unsafe, writes the code's signature."
    ),
    check=check,
    bilingual=True,
    invalid=(
        example("def pay(amount, currency): ...", ".. py:function:: shop.pay(price, currency)"),
        example("def pay(amount, currency): ...", ".. py:function:: shop.pay(currency, amount)"),
    ),
    valid=(
        example("class Cart:\n    def __init__(self, owner): ...", ".. py:class:: shop.Cart(owner)"),
        example("def pay(amount, **options): ...", ".. py:function:: shop.pay(amount, retries=3)"),
    ),
)
