"""history/outdated: one side of a link changed, and the other has not followed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from glossary import Glossary
from reviewer.history import PairHistory, Steps
from reviewer.model import LANGUAGE_NAMES, LANGUAGES, Language, Link, Pair, Severity, WordDiff, other
from reviewer.model.history import UNCOMMITTED, Commit, Texts
from reviewer.model.wording import LANGUAGE_WORDS, Text, say
from reviewer.rules.history.evidence import weigh
from reviewer.rules.history.replay import (
    Event,
    Lag,
    event,
    events_since_both_changed,
    shown_lags,
    unanswered_rewording,
)
from reviewer.rules.history.rewording import Rewording, only_fixes_terms
from reviewer.rules.history.versions import Version
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.diff import word_diff
from reviewer.text.words import likeness, same_wording, wording_key

EARLIER = {side: f"{name}, one commit earlier" for side, name in LANGUAGE_NAMES.items()}

_SAME_BLOCK_FROM = 0.25


def _check(pair: Pair, context: Context) -> Iterator[Problem]:
    history = context.find(PairHistory) or PairHistory(pair)
    for link, events, when in _past(pair, history):
        lag = _lag(pair, context, link, events, history.original)
        if lag and not _only_fixes_terms(lag, link, context):
            side, follower = lag.new.language, other(lag.new.language)
            when = when or _when(lag.commit)
            yield Problem(
                say(
                    "{language} changed {when}; {other} has not followed",
                    language=LANGUAGE_WORDS[side],
                    when=when,
                    other=LANGUAGE_WORDS[follower],
                ),
                link,
                link.side(follower)[0],
                severity=lag.severity,
                change=WordDiff(word_diff(lag.old.text, lag.new.text).parts, side),
            )


def _lag(pair: Pair, context: Context, link: Link, events: list[Event], original: Language) -> Lag | None:
    """Return the edit that the other side most plainly lags behind, or else a rewording of the original."""
    shown = shown_lags(link, events, lambda edit: weigh(edit, pair, context, original))
    lags = [lag for lag in shown if pair.original in (None, lag.new.language)]
    reworded = unanswered_rewording(events, original)
    lag = min(lags, key=lambda lag: (lag.severity.rank, lag.new.language != original), default=reworded)
    if lag and reworded and reworded.new.language == lag.new.language and reworded.commit == lag.commit:
        # It shows all that has gathered since the translation.
        return reworded._replace(severity=lag.severity)
    return lag


def _only_fixes_terms(lag: Lag, link: Link, context: Context) -> bool:
    side = lag.new.language
    edit = Rewording(side, lag.old.wording, lag.new.wording, link.text(other(side)))
    return only_fixes_terms(edit, context.find(Glossary))


def _when(commit: Commit | None) -> Text:
    if commit is None:
        return say("since the pair was approved")
    if commit == UNCOMMITTED:
        return say("in an uncommitted edit")
    return say("in {commit} on {date}", commit=commit.id[:8], date=commit.date)


def _past(pair: Pair, history: PairHistory) -> Iterator[tuple[Link, list[Event], Text | None]]:
    """Yield each link that has changed, with its events, and when that was if git does not say."""
    if pair.unit.kind == "catalogue":
        for link in pair.links:
            if (message := link.message) and message.previous and message.fuzzy and link.en and link.zh:
                change = _since({history.original: message.previous}, link, None)
                yield link, [change], say("since this fuzzy entry was translated")
    elif pair.translated:
        steps, approved = history.steps, approved_texts(history.worded_links, history.approvals)
        for link in history.worded_links:
            if link in approved:
                events = _since_approval(approved[link], link, steps.get(link, {}))
            else:
                events = events_since_both_changed(link, steps[link]) if link in steps else []
            if events:
                yield link, events, None


def _since(earlier: Texts, link: Link, commit: Commit | None) -> Event:
    """Return the one event that leads from these texts to today's."""
    today = {side: Version(link.side(side), link.text(side)) for side in LANGUAGES}
    return event(commit, today | {side: Version(link.side(side), earlier[side]) for side in earlier}, today)


def _since_approval(approved: Texts, link: Link, steps: Steps) -> list[Event]:
    change = _since(approved, link, None)
    edits = (step for side in change.edited for step in steps.get(side, ()))
    commit = next((step.commit for step in edits if not same_wording(step.old, step.new)), None)
    return [change._replace(commit=commit)] if change.edited else []


def approved_texts(links: Iterable[Link], approvals: Sequence[Texts]) -> dict[Link, Texts]:
    """Return the approval of each link that still has one of its two texts."""
    if not approvals:
        return {}
    holders: dict[tuple[Language, str], list[Link]] = defaultdict(list)
    for link in links:
        for side in LANGUAGES:
            holders[side, wording_key(link.text(side))].append(link)
    best: dict[Link, tuple[float, Texts]] = {}
    for texts in approvals:
        scores = [
            (_score(texts[other(side)], link.text(other(side))), link)
            for side in LANGUAGES
            for link in holders.get((side, wording_key(texts[side])), ())
        ]
        # A page may use one heading many times; the approval is of the link that is most like it.
        highest = max([_SAME_BLOCK_FROM, *(score for score, _ in scores)])
        for score, link in scores:
            if score == highest and (link not in best or score > best[link][0]):
                best[link] = score, texts
    return {link: texts for link, (_, texts) in best.items()}


def _score(approved: str, today: str) -> float:
    """Return how well an approved text fits today's.

    Of several approvals that today's text has grown from, the longest is the latest.
    """
    shorter, longer = sorted((len(wording_key(approved)), len(wording_key(today))))
    if wording_key(approved) == wording_key(today):
        return 2
    return likeness(approved, today) * (1 + shorter / longer) / 2


RULE = Rule(
    name="history/outdated",
    severity=Severity.WARNING,
    summary="One language changed, and the other has not followed",
    reason=(
        "Most drift leaves every name and number intact: a sentence is added in one language only. Git knows "
        "which side of a paragraph changed, and the other side shows whether it still lacks the change. A "
        "rewording with no such sign is a hint. Edit the other side, or approve the pair. In a catalogue, "
        "the change is that from a fuzzy entry's previous msgid."
    ),
    check=_check,
    bilingual=True,
    invalid=(
        Example(
            en="Restart the board. Unsaved settings are lost.",
            zh="重启开发板。",
            files=((EARLIER["en"], "Restart the board."),),
        ),
        Example(
            en="Restart the board.",
            zh="重启开发板。未保存的设置将会丢失。",
            files=((EARLIER["zh"], "重启开发板。"),),
        ),
    ),
    valid=(
        Example(en="Restart the board.", zh="重启开发板。", files=((EARLIER["en"], "Restart teh board."),)),
        Example(
            en="Restart the board.", zh="重新启动开发板。", files=((EARLIER["zh"], "把开发板重启一下。"),)
        ),
    ),
)
