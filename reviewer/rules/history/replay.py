"""Replays the edits of a link's two sides, to see whether one is still waiting for the other."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reviewer.model import LANGUAGES, Language, other
from reviewer.model.history import Commit, Texts
from reviewer.rules.history.blame import Step
from reviewer.rules.history.significance import Rewording, is_significant
from reviewer.text.words import same_wording

Steps = Mapping[Language, Sequence[Step]]


class Lag(NamedTuple):
    """`language` said `old` when the two sides last agreed. `commit` is its latest change that matters."""

    language: Language
    old: str
    new: str
    commit: Commit | None


class _Event(NamedTuple):
    commit: Commit
    before: Texts
    after: Texts
    edited: set[Language]  # the sides whose wording changed


def replay(today: Texts, steps: Steps, original: Language) -> Lag | None:
    """`today` gives the text of a side that has no steps."""
    events = _since_both_changed(today, steps)
    last_edits = [
        max((at for at, e in enumerate(events) if side in e.edited), default=-1) for side in LANGUAGES
    ]
    # Most last words leave nothing to follow, and then it does not matter what they answered.
    last_word = events[min(last_edits) + 1 :]
    lag = _play(last_word, original)
    return _play(events, original) if lag and len(last_word) < len(events) else lag


def _play(events: list[_Event], original: Language) -> Lag | None:
    lag: Lag | None = None
    for event in events:
        if lag:
            lag = None if other(lag.language) in event.edited else _carried_on(lag, event, original)
            continue
        for side in LANGUAGES:
            old, new = event.before[side], event.after[side]
            if old != new and _leads(side, old, event.after, original):
                lag = Lag(side, old, new, event.commit)
    return lag


def _since_both_changed(today: Texts, steps: Steps) -> list[_Event]:
    """The oldest first. A commit that adds a side counts as changing both."""
    undone: dict[Commit, Texts] = defaultdict(dict)
    for side in LANGUAGES:
        for step in steps[side]:
            undone[step.commit][side] = step.old
    after = {side: steps[side][0].new if steps[side] else today[side] for side in LANGUAGES}
    events = []
    for commit in sorted(undone):
        before = after | undone[commit]
        if not all(before.values()):
            break
        edited = {side for side in undone[commit] if not same_wording(before[side], after[side])}
        if len(edited) == 2:
            break
        events.append(_Event(commit, before, after, edited))
        after = before
    return events[::-1]


def _leads(side: Language, old: str, texts: Texts, original: Language) -> bool:
    return is_significant(Rewording(side, old, texts[side], texts[other(side)]), side == original)


def _carried_on(lag: Lag, event: _Event, original: Language) -> Lag | None:
    """An edit may add to what is waiting, or take it back."""
    side = lag.language
    if not _leads(side, lag.old, event.after, original):
        return None
    adds = side in event.edited and _leads(side, event.before[side], event.after, original)
    return Lag(side, lag.old, event.after[side], event.commit if adds else lag.commit)
