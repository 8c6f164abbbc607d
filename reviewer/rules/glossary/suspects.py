"""Tells what a branch may have written against the project's habit, so that few other pages are parsed."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from reviewer.model import Unit
from reviewer.rules.glossary.names import count_spellings, name_key
from reviewer.rules.glossary.rivals import Rivals
from reviewer.rules.glossary.usage import Usage, capitalised_words, label_text


class Suspects(NamedTuple):
    """The keys of some names, and the English of some labels in small letters."""

    names: frozenset[str]
    labels: frozenset[str]

    def may_be_in(self, text: str) -> bool:
        """Return whether the files of a unit may show how one of them is written."""
        joined = name_key(text)
        longest_words = (name_key(max(label.split(), key=len)) for label in self.labels)
        return any(each in joined for each in (*self.names, *longest_words))

    def has(self, rivals: Rivals) -> bool:
        if rivals.kind == "name":
            return name_key(rivals.wordings[0].text) in self.names
        return rivals.term.lower() in self.labels


def find_suspects(now: Iterable[Usage], before: Iterable[Usage], texts: Mapping[Unit, str]) -> Suspects:
    """Return the labels that a branch added, and its names that the files mostly spell in another way."""
    (spellings, labels), (old_spellings, old_labels) = _counted(now), _counted(before)
    added = spellings - old_spellings
    everywhere = count_spellings(map(capitalised_words, texts.values() if added else ()))
    most: dict[str, int] = {}
    for spelling, count in everywhere.items():
        key = name_key(spelling)
        most[key] = max(count, most.get(key, 0))
    names = (name_key(each) for each in added if everywhere[each] < most.get(name_key(each), 0))
    return Suspects(frozenset(names), frozenset(en for en, _ in labels - old_labels if en))


def _counted(usages: Iterable[Usage]) -> tuple[Counter[str], Counter[tuple[str, str]]]:
    usages = list(usages)
    spellings = count_spellings(side.words for usage in usages for side in usage.capitalised)
    labels = Counter((label_text(each.en).lower(), each.zh) for usage in usages for each in usage.passages)
    return spellings, labels
