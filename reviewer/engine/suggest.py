"""Finds candidates for the glossary in a project's aligned text."""

from collections.abc import Iterator
from typing import NamedTuple

from glossary import Term
from glossary.edit import as_toml
from reviewer.align.term_mining import Suggestion, suggest
from reviewer.engine.families.meaning import even_sample
from reviewer.engine.plan import Plan
from reviewer.model import Notices, Pair
from reviewer.rules.meaning.clauses import Segment, segments
from reviewer.text.script import quote

_MOST_CHARACTERS = 3_000_000


class Suggestions(NamedTuple):
    """`places` gives the file and line of each text that was learnt from."""

    terms: list[Suggestion]
    places: list[str]
    notices: Notices


def find_suggestions(plan: Plan) -> Suggestions:
    """Return the terms that the documents suggest.

    Those that the project's own glossary has settled are left out.
    """
    glossary = plan.workspace.load_glossary(plan.options.glossaries)
    settled = {spelling.lower() for term in glossary.terms if not term.bundled for spelling in term.spellings}
    read, notices = plan.map_pairs(_places)
    places = {segment: place for page in read for segment, place in page.items()}
    sample = even_sample(list(places), _MOST_CHARACTERS)
    terms = [
        term for term in suggest([segment.texts for segment in sample]) if term.en.lower() not in settled
    ]
    return Suggestions(
        terms, [places[segment] for segment in sample], plan.notices + Notices(notices.failures)
    )


def _places(pair: Pair) -> dict[Segment, str]:
    return {segment: f"{link.zh[0].source.path}:{link.zh[0].line}" for link, segment in segments(pair)}


def toml_lines(suggestion: Suggestion, places: list[str]) -> Iterator[str]:
    """Yield a `[[term]]` that approves every rendering, with the evidence as comments."""
    yield from as_toml(
        [Term(en=(suggestion.en,), zh=tuple(r.zh for r in suggestion.renderings))]
    ).splitlines()
    for zh, texts, (english, chinese), source in suggestion.renderings:
        yield f"# {zh} × {texts}, as in {places[source]}"
        yield f"#   {quote(english, 90)} = {quote(chinese, 60)}"
