"""Tells where a word with several senses is surely meant as a pack's term."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct, convert

from glossary.folding import fold
from glossary.match import Match

_FOLDER = Path(__file__).parent / "packs" / "cues"
_REACH = 60
_NOT_WORDING = re.compile(r"\x00| (?=/)|(?<=/) ")


class Cues(Struct, frozen=True, forbid_unknown_fields=True):
    """What shows the sense of one term. In `phrases`, `*` stands for any of its spellings."""

    translations: tuple[str, ...] = ()
    same_translation: tuple[str, ...] = ()  # other words that are translated as the term is
    phrases: tuple[str, ...] = ()

    def in_phrase(self, prose: str, match: Match) -> bool:
        """Return whether the match stands in one of the phrases, whose last word may be a plural."""
        sides = prose[max(match.start - _REACH, 0) : match.start], prose[match.end : match.end + _REACH]
        before, after = (_NOT_WORDING.sub("", fold(side)) for side in sides)
        for phrase in self.phrases:
            lead, found, tail = phrase.lower().replace("*", word := match.text.lower()).partition(word)
            opens = before.endswith(lead) and not (lead and before[: -len(lead)][-1:].isalpha())
            if found and opens and re.match(rf"{re.escape(tail)}s?\b", f"{after} " if tail else "s"):
                return True
        return False

    def surplus_in(self, counterpart: str, prose: str, spellings: Iterable[str]) -> bool:
        """Return whether the counterpart has the translation more often than `prose` has the term."""
        own = sum(map(fold(prose).count, map(fold, (*spellings, *self.same_translation))))
        return sum(map(fold(counterpart).count, self.translations)) > own


def read_cues() -> dict[str, Cues]:
    """Return the cues of all bundled packs, by the `key` of their terms."""
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in sorted(_FOLDER.glob("*.toml")))
    return {key: convert(cues, Cues) for table in tables for key, cues in table.items()}
