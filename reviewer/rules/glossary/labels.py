"""Finds the headings and short strings that have two translations."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from reviewer.rules.glossary.rivals import Rivals, Usages, Use, Wording
from reviewer.rules.glossary.usage import label_key, label_text

_CLEAR_HABIT = 3  # how many times more often the project's own translation is written than all the others
_FEWEST_USES = 5


def find_labels(usages: Usages) -> Iterator[Rivals]:
    """Yield the labels with several translations. Where the interface has one, that is the habit."""
    uses: dict[tuple[str, str], list[Use]] = defaultdict(list)
    english = cache(lambda prose: label_text(prose).lower())
    for unit, usage in usages.items():
        for passage in usage.passages:
            if passage.role != "text":
                uses[english(passage.en), passage.context].append(Use.of(unit, "zh", passage))
    for (label, context), found in uses.items():
        if label and len(found) > 1 and len({_chinese(use) for use in found}) > 1:
            habit, *others = _by_translation(found)
            if others := [other for other in others if _is_rival(habit, other)]:
                is_clear = _places(habit) >= max(_CLEAR_HABIT * sum(map(_places, others)), _FEWEST_USES)
                rivals = [each._replace(is_fault=_is_fault(label, habit, each, is_clear)) for each in others]
                written = Counter(label_text(use.passage.en) for use in found if use.passage)
                yield Rivals("label", written.most_common(1)[0][0], "zh", [habit, *rivals], context=context)


def _chinese(use: Use) -> str:
    return use.passage.zh if use.passage else ""


def _by_translation(uses: list[Use]) -> list[Wording]:
    """Return the translations, the interface's first, and then the commonest."""
    groups, key = defaultdict(list), cache(label_key)
    for use in uses:
        groups[key(_chinese(use))].append(use)
    wordings = (Wording(label_text(_chinese(group[0])), group) for group in groups.values())
    return sorted(wordings, key=lambda wording: (-_in_interface(wording), -len(wording.uses)))


def _in_interface(wording: Wording) -> int:
    return sum(bool(use.passage and use.passage.role == "interface") for use in wording.uses)


def _is_rival(habit: Wording, other: Wording) -> bool:
    """Return False where one only says more than the other, as 电源管理配置 does beside 配置."""
    first, second = label_key(habit.text), label_key(other.text)
    return first not in second and second not in first


def _places(wording: Wording) -> int:
    """Return in how many pages and strings of the interface a translation is written."""
    pages = {use.unit for use in wording.uses if use.passage and use.passage.role == "label"}
    return len(pages) + _in_interface(wording)


def _is_fault(label: str, habit: Wording, other: Wording, is_clear: bool) -> bool:
    """Return whether a rival translation is a mistake eight times in ten."""
    from rapidfuzz.distance import LCSseq

    ours, theirs = label_key(habit.text), label_key(other.text)
    shared = LCSseq.similarity(ours, theirs)
    if shared == min(len(ours), len(theirs)):
        return False  # it only adds words: 自定义菜单内容 for 自定义内容
    if " " in label:
        return is_clear or (_in_interface(habit) > 0 and not _in_interface(other))
    # One word may have several senses, so only a near synonym counts: 概览 for 概述.
    return is_clear and shared > 0 and len(ours) == len(theirs)
