"""What the API rules share: a page's signature held against the code's, and their examples."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from reviewer.model import Block, Link, Pair, Span, wording
from reviewer.model.api import ApiEntry, Parameter
from reviewer.model.wording import Text
from reviewer.rules.rule import Example, Fact

_LISTED = 4

_SETTINGS = '[[api]]\npages = "*_cn.rst"\nsource = "src"\n'


class SignatureDiff(NamedTuple):
    """The named parameters that only the code has, that only the page has, and that both have."""

    lacking: list[str]
    surplus: list[str]
    shared: list[tuple[Parameter, Parameter]]  # the code's and the page's, in the code's order
    reordered: list[tuple[str, str]]  # the code's name and the page's, wherever they differ


def entries(pair: Pair) -> Iterator[tuple[ApiEntry, Link]]:
    """Yield each object of an API page, with the link that holds its directive."""
    links = {block: link for link in pair.links for block in link.zh} if pair.api else {}
    return ((entry, links[entry.head]) for entry in pair.api)


def compare(entry: ApiEntry) -> SignatureDiff | None:
    """Return how the page's signature differs from the code's, or None if one lists no parameters."""
    code, page = entry.parameters, entry.signature.parameters
    if code is None or page is None:
        return None
    if len(page) == 2 and all(parameter.variadic for parameter in page):
        return None
    real = {parameter.name: parameter for parameter in code if not parameter.variadic}
    written = {parameter.name: parameter for parameter in page if not parameter.variadic}
    if page and page[0].name in ("self", "cls") and page[0].name not in real:
        written.pop(page[0].name, None)
    lacking = [name for name in real if name not in written and not (name[0] == "_" and real[name].default)]
    surplus = [name for name in written if name not in real]
    # `*args` and `**kwargs` take what the page spells out, unless that stands in a named parameter's place.
    if any(parameter.variadic for parameter in code) and not lacking:
        surplus = []
    positional = dict.fromkeys(name for name in real if name in written and real[name].kind != "keyword-only")
    places = zip(positional, [name for name in written if name in positional], strict=True)
    reordered = [(wanted, given) for wanted, given in places if wanted != given]
    return SignatureDiff(lacking, surplus, [(real[n], written[n]) for n in real if n in written], reordered)


def listed(names: list[str]) -> Text:
    shown = names[:_LISTED] if len(names) > _LISTED + 1 else names
    return wording.listed([f'"{name}"' for name in shown], len(names) - len(shown))


def example(code: str, page: str) -> Example:
    return Example(zh=page, files=(("reviewer.toml", _SETTINGS), ("src/shop/__init__.py", code + "\n")))


def facts_in(blocks: Sequence[Block], names: Iterable[str]) -> tuple[Fact, ...]:
    """Return each name at its first place in the blocks. One that they lack is left out."""
    facts: list[Fact] = []
    for name in filter(None, names):
        pattern = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.ASCII)
        places = (Fact(b, Span(*found.span()), name) for b in blocks if (found := pattern.search(b.text)))
        facts += islice(places, 1)
    return tuple(facts)
