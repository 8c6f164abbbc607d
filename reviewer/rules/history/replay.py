"""Replays the edits of a link's two sides, to find one that the other side has not followed."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from reviewer.history import Steps
from reviewer.model import LANGUAGES, Language, Link, Severity, other
from reviewer.model.history import Commit, Texts
from reviewer.rules.history.evidence import OneSidedEdit
from reviewer.rules.history.rewording import Rewording, rewords
from reviewer.rules.history.versions import Version
from reviewer.text.words import likeness, same_wording

Weigh = Callable[[OneSidedEdit], Severity | None]
_Versions = dict[Language, Version]

_MOST_EVENTS = 30
_TOUCHED_UP = 8  # characters that a text may gain or lose
_STILL_ITSELF = 0.85


class Lag(NamedTuple):
    """One side went from `old` to `new`. `commit` made the latest part of that, unless git has none."""

    old: Version
    new: Version
    commit: Commit | None
    severity: Severity


class Event(NamedTuple):
    """What a commit did to a link. `edited` are the sides whose wording changed."""

    commit: Commit | None
    before: _Versions
    after: _Versions
    edited: frozenset[Language]


def events_since_both_changed(link: Link, steps: Steps) -> list[Event]:
    """Return the link's events, the oldest first, since a commit wrote one side or reworded both."""
    undone: dict[Commit, Texts] = defaultdict(dict)
    for side in LANGUAGES:
        for step in steps[side]:
            undone[step.commit][side] = step.old
    if not undone or not all(undone[min(undone)].values()):
        return []  # as for most links, nothing has happened since it was written
    texts = {side: steps[side][0].new if steps[side] else link.text(side) for side in LANGUAGES}
    after = {side: Version(link.side(side), texts[side]) for side in LANGUAGES}
    events = []
    for commit in sorted(undone)[:_MOST_EVENTS]:
        before = after | {side: Version(link.side(side), text) for side, text in undone[commit].items()}
        if not all(version.text for version in before.values()) or _rewords_both(before, after):
            break
        events.append(event(commit, before, after))
        after = before
    return events[::-1]


def event(commit: Commit | None, before: _Versions, after: _Versions) -> Event:
    edited = frozenset(side for side in LANGUAGES if not before[side].says_the_same(after[side]))
    return Event(commit, before, after, edited)


def _rewords_both(before: _Versions, after: _Versions) -> bool:
    """Return whether a commit reworded both sides.

    A sweep that touches up a word on each side brings nothing into step.
    """
    texts = [(before[side].text, after[side].text) for side in LANGUAGES]
    if any(same_wording(old, new) for old, new in texts):
        return False
    return any(
        abs(len(old) - len(new)) > _TOUCHED_UP or likeness(old, new) < _STILL_ITSELF for old, new in texts
    )


def shown_lags(link: Link, events: Sequence[Event], weigh: Weigh) -> Iterator[Lag]:
    """Yield, for each side, the newest edit of which today's other side shows that it has not followed it."""
    today, answers = events[-1].after, _answers(events)
    for side in LANGUAGES:
        lags = []
        for at, (commit, before, _, edited) in reversed(list(enumerate(events))):
            if edited == {side} and not before[side].says_the_same(today[side]):
                theirs = today[other(side)], before[other(side)]
                edit = OneSidedEdit(link, before[side], today[side], *theirs, at in answers, commit)
                if severity := weigh(edit):
                    lags.append(Lag(before[side], today[side], commit, severity))
        if lags:
            yield min(lags, key=lambda lag: lag.severity.rank)


def _answers(events: Sequence[Event]) -> set[int]:
    """Return the indexes of the edits that came while one of the other side was waiting for them."""
    answers: set[int] = set()
    waiting: Language | None = None
    for at, each in enumerate(events):
        if len(each.edited) == 1:
            (side,) = each.edited
            if waiting == other(side):
                answers.add(at)
            waiting = None if at in answers else side
    return answers


def unanswered_rewording(events: Sequence[Event], original: Language) -> Lag | None:
    """Return the original's new wording since the translation was last edited, as a hint."""
    answered = max((at for at, each in enumerate(events) if other(original) in each.edited), default=-1)
    waiting = [each for each in events[answered + 1 :] if original in each.edited]
    if not waiting:
        return None
    old, today = waiting[0].before[original], events[-1].after
    if not _rewords(old, today):
        return None
    latest = next(
        (each for each in reversed(waiting) if _rewords(each.before[original], each.after)), waiting[-1]
    )
    return Lag(old, today[original], latest.commit, Severity.HINT)


def _rewords(old: Version, after: _Versions) -> bool:
    side = old.language
    return rewords(Rewording(side, old.wording, after[side].wording, after[other(side)].wording))
