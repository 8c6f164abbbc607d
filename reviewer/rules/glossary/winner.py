"""Settles a conflict: the chosen wording goes into the glossary, with the others to avoid."""

from pathlib import Path

from msgspec.structs import replace

from glossary import Term
from glossary.terms import Scope
from reviewer.model.findings import Conflict


def choose_winner(path: Path, conflict: Conflict, winner: str, *allowed: str) -> bool:
    """Add `winning_term` to a `glossary.toml`. Return False if the file said it all already."""
    from glossary.edit import add_term

    return add_term(path, winning_term(conflict, winner, *allowed))


def winning_term(conflict: Conflict, winner: str, *allowed: str) -> Term:
    """Return the entry with which the glossary's rules report and fix each place of the other variants.

    A loser may be right as the translation of another word, so it is avoided only beside this one.
    """
    kept = winner, *allowed
    losers = tuple(variant.text for variant in conflict.variants if variant.text not in kept)
    if conflict.kind == "name":
        return _name(kept, losers)
    scope: Scope = "label" if conflict.kind == "label" else "translation"
    if conflict.language == "en":
        term = Term(en=kept, zh=(conflict.term,), avoid_en=losers, pair=(), scope=scope)
    else:
        term = Term(en=(conflict.term,), zh=kept, avoid_zh=losers, pair=(), scope=scope)
    if conflict.traditional:
        return replace(term, zh=(), avoid_zh=(), zh_hant=term.zh, avoid_zh_hant=term.avoid_zh)
    return term


def _name(kept: tuple[str, ...], losers: tuple[str, ...]) -> Term:
    """Return a name's entry. "REST" and "Windows" are plain words too, so only their losers are forbidden."""
    winner, *allowed = kept
    if winner.isalpha() and (winner.isupper() or winner.istitle()):
        return Term(en=kept, zh=kept, avoid_en=losers, avoid_zh=losers, pair=(), match_case=bool(losers))
    others = tuple(loser for loser in losers if loser.lower() != winner.lower())
    return Term(name=winner, avoid_en=others, allow=tuple(allowed), match_case=bool(others))
