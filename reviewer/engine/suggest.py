"""Finds candidates for the glossary in a project's aligned text."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from glossary.edit import as_toml
from reviewer.engine.consistency import find_conflicts
from reviewer.engine.plan import Plan
from reviewer.model import LANGUAGES, Notices
from reviewer.model.findings import Conflict, Variant
from reviewer.rules.glossary.winner import winning_term
from reviewer.text.script import quote


class Suggestions(NamedTuple):
    """`texts` is how many translated blocks were compared."""

    conflicts: list[Conflict]
    texts: int
    notices: Notices


def find_suggestions(plan: Plan) -> Suggestions:
    """Return what the documents write in several ways, except what the glossary or a reviewer has settled."""
    conflicts, texts, notices = find_conflicts(plan, plan.workspace.load_glossary(plan.options.glossaries))
    return Suggestions(conflicts, texts, plan.notices + Notices(notices.failures))


def toml_lines(conflict: Conflict) -> Iterator[str]:
    """Yield a `[[term]]` that approves every variant, with the evidence as comments."""
    term = winning_term(conflict, *(variant.text for variant in conflict.variants))
    if conflict.kind == "term":  # with every translation approved, any other is worth a finding
        term = replace(term, pair=LANGUAGES)
    yield from as_toml([term]).splitlines()
    for variant in conflict.variants:
        yield from (f"# {line}" for line in evidence(variant))


def evidence(variant: Variant) -> Iterator[str]:
    """Yield the lines that give a variant's count, its first place and an example."""
    path, line = variant.places[0]
    yield f"{variant.text} × {variant.count}, as in {path}:{line}"
    if any(variant.example):
        yield f"  {quote(variant.example[0], 90)} = {quote(variant.example[1], 60)}"
