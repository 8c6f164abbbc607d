"""api/default: a page's signature or text gives another default than the code's."""

import ast
import warnings
from collections.abc import Iterator

from reviewer.model import Edit, Link, Pair, Severity, Span
from reviewer.model.api import ApiEntry, Parameter
from reviewer.model.wording import Text, say
from reviewer.rules.api.signatures import compare, entries, example, facts_in
from reviewer.rules.rule import Context, Problem, Rule
from reviewer.text.patterns import lazy_pattern

_COMPUTED = object()
_STATED = lazy_pattern(
    r"""(?:默[认認]|缺省|預設)值?[ ]?[为為是：:][：: ]*+(?::math:)?`{0,2}"""
    r"""(True|False|-?\d++(?:\.\d++)?(?:[eE]-?\d++)?|'\w++'|"\w++")"""
    r"""`{0,2}(?=\s*(?:[。，；）]|[.,;)](?!\d)|$))"""
)


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    for entry, link in entries(pair):
        found = compare(entry)
        wrong = {code.name for code, page in found.shared if differs(code, page)} if found else set()
        yield from _in_descriptions(pair, entry, wrong)
        if not found:
            continue
        gives_none = all(page.default is None for _, page in found.shared)
        for code, page in found.shared:
            if page.span and code.name in wrong:
                yield Problem(
                    _message(code, page.default),
                    link,
                    entry.head,
                    page.span,
                    (Edit(*page.span, _corrected(code, page)),),
                    severity=_severity(page, gives_none),
                    subject=f"{entry.name}({code.name})",
                    facts=facts_in(link.en, [code.text]),
                )


def _in_descriptions(pair: Pair, entry: ApiEntry, reported: set[str]) -> Iterator[Problem]:
    """Yield the wrong defaults in parameters' descriptions.

    Where the code has None, a description rightly says what is used in its place.
    """
    defaults = {p.name: p for p in entry.parameters or () if p.default not in (None, "None")}
    for section in entry.zh:
        code = defaults.get(section.names[0]) if len(section.names) == 1 else None
        if not code or code.name in reported:
            continue
        item = section.blocks[0]
        stated = list(_STATED.finditer(item.text))
        if len(stated) == 1 and _contradicts(code.default or "", stated[0][1]):
            span = Span(*stated[0].span(1))
            yield Problem(
                _message(code, stated[0][1]),
                next((link for link in pair.links if item in link.zh), Link((), (item,))),
                item,
                span,
                (Edit(*span, code.default or ""),),
                subject=f"{entry.name}({code.name})",
            )


def _contradicts(default: str, stated: str) -> bool:
    """Return whether a stated default differs from the code's.

    A description may give one number for a pair of them, or a number for the name of a constant.
    """
    real, written = _value(default), _value(stated)
    if isinstance(real, str) and isinstance(written, str):
        return real.lower() != written.lower()
    return isinstance(real, int | float) and isinstance(written, int | float) and real != written


def _message(code: Parameter, written: str | None) -> Text:
    if code.default is None:
        return say(
            '"{name}" has no default in the code, but {written} here', name=code.name, written=str(written)
        )
    if written:
        values = {"name": code.name, "default": code.default, "value": written}
        return say('"{name}" defaults to {default} in the code, but to {value} here', **values)
    return say(
        '"{name}" defaults to {default} in the code, but is required here',
        name=code.name,
        default=code.default,
    )


def _severity(page: Parameter, gives_none: bool) -> Severity | None:
    """Return a lower severity for a default that is only left out.

    It misleads nobody, and a page that gives none at all may mean not to.
    """
    return Severity.HINT if gives_none else Severity.WARNING if page.default is None else None


def differs(code: Parameter, page: Parameter) -> bool:
    if code.default is None or page.default is None:
        return code.default != page.default
    real, written = _value(code.default), _value(page.default)
    if real is _COMPUTED:
        return False
    if written is _COMPUTED:
        # A constant or an expression may well have the code's value, and a string may have lost its quotes.
        word = page.default.strip("'\"‘’“”")
        return word != real and word.isidentifier() and not word.isupper()
    return real != written


def _value(text: str) -> object:
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return _COMPUTED
    return _COMPUTED if value is ... else list(value) if isinstance(value, tuple) else value


def _corrected(code: Parameter, page: Parameter) -> str:
    if code.default is None:
        return page.text.partition("=")[0].rstrip()
    if page.default is None:
        return f"{page.text}{' = ' if ':' in page.text else '='}{code.default}"
    return page.text.removesuffix(page.default) + code.default


RULE = Rule(
    name="api/default",
    severity=Severity.ERROR,
    summary="A default on an API page differs from the code's",
    reason=(
        "Readers leave the argument out and get another behaviour than they were promised. Defaults are "
        "compared by value, so `1e-3` and `0.001` agree; one that the code computes is not compared. A "
        "default that the page leaves out is a warning, or a hint if it gives none. The fix is unsafe."
    ),
    check=check,
    bilingual=True,
    invalid=(
        example("def pay(retries=5): ...", ".. py:function:: shop.pay(retries=3)"),
        example(
            "def pay(retries=5): ...",
            ".. py:function:: shop.pay(retries=5)\n\n   :param retries: 重试的次数，默认值为 3。",
        ),
    ),
    valid=(
        example("def pay(fee=1e-3, unit='yuan'): ...", '.. py:function:: shop.pay(fee=0.001, unit="yuan")'),
        example("RETRIES = 3\ndef pay(retries=RETRIES): ...", ".. py:function:: shop.pay(retries=3)"),
    ),
)
