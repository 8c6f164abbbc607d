"""Finds the terms inside sentences that have two translations. It links every word, so it takes seconds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reviewer.model import Language, Unit
from reviewer.rules.glossary.rivals import Rivals, Usages, Use, Wording
from reviewer.rules.glossary.usage import Passage, label_text

_HABIT = 1.5  # how many times more texts have the project's own translation
_MOST_CHARACTERS = 5_500_000  # which takes about 400 MB


def find_terms(usages: Usages, reported: Sequence[Rivals]) -> Iterator[Rivals]:
    """Yield the terms with several translations, except those whose places `reported` all has."""
    from reviewer.align.term_mining import mine_terms  # it brings NumPy and a dictionary

    places: dict[tuple[str, str], list[tuple[Unit, Passage]]] = defaultdict(list)
    labels: dict[str, set[str]] = defaultdict(set)
    for unit, usage in usages.items():
        for passage in usage.passages:
            places[passage.en, passage.zh].append((unit, passage))
            if passage.role == "interface":
                labels[label_text(passage.en).lower()].add(label_text(passage.zh))
    texts = list(places)
    texts = texts[:: sum(len(en) + len(zh) for en, zh in texts) // _MOST_CHARACTERS + 1]
    known = {use.passage for rivals in reported for wording in rivals.wordings[1:] for use in wording.uses}

    def uses(numbers: list[int], language: Language) -> list[Use]:
        return [Use.of(unit, language, passage) for at in numbers for unit, passage in places[texts[at]]]

    # A string that the interface itself translates in two ways settles nothing.
    settled = {en: next(iter(translations)) for en, translations in labels.items() if len(translations) == 1}
    for term in mine_terms(texts, settled):
        habit, *others = (
            Wording(words, uses(each, term.language), is_likely=words in term.likely)
            for words, each in term.wordings.items()
        )
        if all(use.passage in known for other in others for use in other.uses):
            continue
        usual, *rivals = map(len, term.wordings.values())
        has_habit = term.is_label or usual >= _HABIT * min(rivals)
        yield Rivals("term", term.term, term.language, [habit, *others], has_habit)
