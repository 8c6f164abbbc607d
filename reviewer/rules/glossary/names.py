"""Finds the names that a project spells in two ways, such as "Wi-Fi" and "WiFi"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from reviewer.model import LANGUAGES
from reviewer.rules.glossary.rivals import Rivals, Usages, Use, Wording

_SHORTEST = 3  # letters; "Tx" and "TX" are both usual
_FEWEST_USES = 4
_HABIT = 2  # how many times more often the project's own spelling is written
_CLEAR_HABIT = 4
_FIXED_HABIT, _FEWEST_FIXED = 10, 20  # where the other spelling may be meant
_PLAIN_WORDS = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_TWO_CAPITALS = re.compile(r"[A-Z]{2}[a-z]{2,}")
_HUMP = re.compile(r"[a-z][A-Z]")
_INNER_CAPITAL = re.compile(r"[a-zA-Z0-9][A-Z]")


def find_names(usages: Usages, only_faults: bool) -> Iterator[Rivals]:
    """Yield the names with several spellings. A name is a word with capitals that the Chinese keeps."""
    sides = [side for usage in usages.values() for side in usage.capitalised]
    counts, in_chinese = (count_spellings(s.words for s in sides if s.language == each) for each in LANGUAGES)
    counts.update(in_chinese)
    alike = defaultdict(list)
    for spelling in counts:
        alike[name_key(spelling)].append(spelling)
    for key, spellings in alike.items():
        if len(spellings) < 2 or len(key) < _SHORTEST:
            continue
        habit, *others = sorted(spellings, key=lambda spelling: (-counts[spelling], spelling))
        others = [other for other in others if _is_rival(habit, other, other in in_chinese)]
        if not (others and in_chinese[habit] >= 2 and counts[habit] >= _FEWEST_USES):
            continue
        faults = [other for other in others if _is_misspelt(habit, other, counts)]
        if faults or not only_faults:
            wordings = [Wording(each, _uses(usages, each), each in faults) for each in (habit, *others)]
            yield Rivals("name", "", None, wordings, counts[habit] >= _HABIT * counts[others[-1]])


def name_key(spelling: str) -> str:
    return spelling.replace(" ", "").replace("-", "").lower()


def count_spellings(texts: Iterable[str]) -> Counter[str]:
    """Return how often `Capitalised.words` have each word, and each two in a run such as "Open VS Code"."""
    runs = Counter("\t".join(texts).split("\t"))
    counts: dict[str, int] = defaultdict(int)
    for run, count in runs.items():
        if " " not in run:
            counts[run] += count
            continue
        words = run.split(" ")
        for spelling in (*words, *map(" ".join, pairwise(words))):
            counts[spelling] += count
    return Counter(counts)


def _is_rival(habit: str, other: str, is_in_chinese: bool) -> bool:
    """Return whether a spelling stands for the same name as the habit, and is no value or plain word."""
    if " " in habit and list(map(name_key, habit.split())) == list(map(name_key, other.split())):
        return False  # one of its words is spelt in two ways, and is found alone
    if other.isupper() and not habit.isupper():
        return False  # a constant, or a title in capitals
    if other.endswith("s") and other[:-1].isupper():
        return False  # "CAs" is no "CAS"
    if habit.isupper() and _PLAIN_WORDS.fullmatch(other):
        return is_in_chinese  # "Json" stays there, and "Get" is translated
    return bool(_INNER_CAPITAL.search(f"{habit} {other}"))


def _is_misspelt(habit: str, other: str, counts: Counter[str]) -> bool:
    """Return whether a rival is a mistake eight times in ten."""
    is_fixed = counts[habit] >= max(_FIXED_HABIT * counts[other], _FEWEST_FIXED)
    if counts[habit] < _CLEAR_HABIT * counts[other] or habit[1:] == other[1:]:
        return False  # a sentence may start with "EFuse"
    if " " in other:
        return is_fixed and "-" in habit  # "Resource Quota" are the words of the type "ResourceQuota"
    if " " in habit:
        # "Admin-API keys" is grammar, and "SPIRAM", "PluginConfig" and "OpenTelemetrySdk" are identifiers.
        is_identifier = other.isupper() or _PLAIN_WORDS.fullmatch(habit) or _HUMP.search(habit)
        return is_fixed and not ("-" in other or is_identifier)
    if _PLAIN_WORDS.fullmatch(habit):
        return bool(_TWO_CAPITALS.fullmatch(other))
    if (habit.isupper() and not other.isupper()) or habit[0].islower():
        return is_fixed  # "NONE" and "setUp" are code, and "None" and "Setup" are words
    return not habit.istitle() or is_fixed


def _uses(usages: Usages, spelling: str) -> list[Use]:
    return [
        Use(unit, side.language, start, side.end_of(start))
        for unit, usage in usages.items()
        for side in usage.capitalised
        if spelling in side.words
        for start, _ in side.blocks_with(spelling)
    ]
