"""history/outdated: one side of a link changed, and the other has not followed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from glossary import Glossary
from reviewer.model import LANGUAGE_NAMES, LANGUAGES, Kind, Language, Link, Pair, Severity, other
from reviewer.model.history import UNCOMMITTED, History, PageHistory, Texts
from reviewer.model.links import LIKELY
from reviewer.rules.history.blame import Step, blame
from reviewer.rules.history.replay import Lag, Steps, replay
from reviewer.rules.history.significance import Rewording, is_significant, only_mends_terms
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.diff import word_diff
from reviewer.text.script import find_han
from reviewer.text.words import likeness, same_wording, wording_key

# These hold no wording; the drift rules compare them.
_NOT_TRANSLATED = (Kind.TARGET, Kind.DIRECTIVE, Kind.IMAGE, Kind.MATH, Kind.ENTRY)
_ALIGNS_WELL = 0.6  # the share of sure links
EARLIER = {side: f"{name}, one commit earlier" for side, name in LANGUAGE_NAMES.items()}

_SAME_BLOCK_FROM = 0.25


def _check(pair: Pair, context: Context) -> Iterator[Problem]:
    if pair.unit.kind == "catalogue":
        yield from _fuzzy_entries(pair)
    elif pair.translated and (history := context.find(History)):
        for link, lag in _lags(pair, history):
            edit = Rewording(lag.language, lag.old, lag.new, link.text(other(lag.language)))
            if pair.original in (None, lag.language) and not only_mends_terms(edit, context.find(Glossary)):
                yield _problem(link, lag, _when(lag))


def _fuzzy_entries(pair: Pair) -> Iterator[Problem]:
    side = pair.original or "en"
    for link in pair.links:
        if (message := link.message) and message.previous and message.fuzzy and link.en and link.zh:
            edit = Rewording(side, message.previous, link.text(side), link.text(other(side)))
            if is_significant(edit, in_original=True):
                yield _problem(
                    link, Lag(side, edit.old, edit.new, None), "since this fuzzy entry was translated"
                )


def _lags(pair: Pair, history: History) -> Iterator[tuple[Link, Lag]]:
    links = _worth_following(pair)
    steps: dict[Link, Steps] = {}
    original = pair.original
    pages = {side: page for side in LANGUAGES if (page := history.pages.get(getattr(pair.unit, side)))}
    # A page that was never committed is newer than all that happened to its counterpart.
    if pair.en and pair.zh and len(pages) == 2:
        en, zh = blame(pair.en, pair.links, pages["en"]), blame(pair.zh, pair.links, pages["zh"])
        steps = {link: {"en": en.get(link, ()), "zh": zh.get(link, ())} for link in links}
        original = original or written_first(pages, steps.values())
        # A translation is made from the text of its day, so earlier edits are in it already.
        born = min(page.revisions[-1].commit.age if page.revisions else 0 for page in pages.values())
        steps = {
            link: {side: [step for step in own[side] if step.commit.age < born] for side in LANGUAGES}
            for link, own in steps.items()
        }
    approved = approved_texts(links, history.approvals.get(pair.unit, ()))
    for link in links:
        own, lag = steps.get(link, {}), None
        if link in approved:
            lag = _since_approval(approved[link], _texts(link), own, original or "en")
        elif any(own.values()):
            lag = replay(_texts(link), own, original or "en")
        if lag:
            yield link, lag


def _texts(link: Link) -> Texts:
    return {side: link.text(side) for side in LANGUAGES}


def _worth_following(pair: Pair) -> list[Link]:
    """In a page that aligns well, a doubtful link is often one that was rewritten on one side."""
    sure = [link for link in pair.aligned if link.confidence >= LIKELY]
    links = pair.aligned if len(sure) >= _ALIGNS_WELL * len(pair.links) else sure
    return [link for link in links if any(block.kind not in _NOT_TRANSLATED for block in link.en)]


def _since_approval(approved: Texts, today: Texts, steps: Steps, original: Language) -> Lag | None:
    for side in LANGUAGES:
        if is_significant(Rewording(side, approved[side], today[side], today[other(side)]), side == original):
            edits = (step.commit for step in steps.get(side, ()) if not same_wording(step.old, step.new))
            return Lag(side, approved[side], today[side], next(edits, None))
    return None


def _when(lag: Lag) -> str:
    if lag.commit is None:
        return "since the pair was approved"
    if lag.commit == UNCOMMITTED:
        return "in an uncommitted edit"
    return f"in {lag.commit.id[:8]} on {lag.commit.date}"


def _problem(link: Link, lag: Lag, when: str) -> Problem:
    follower = other(lag.language)
    message = f"{LANGUAGE_NAMES[lag.language]} changed {when}; {LANGUAGE_NAMES[follower]} has not followed"
    return Problem(message, link, link.side(follower)[0], change=word_diff(lag.old, lag.new))


def approved_texts(links: Iterable[Link], approvals: Sequence[Texts]) -> dict[Link, Texts]:
    """The approval of each link that still has one of its two texts."""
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
    """Of several approvals that today's text has grown from, the longest is the latest."""
    shorter, longer = sorted((len(wording_key(approved)), len(wording_key(today))))
    if wording_key(approved) == wording_key(today):
        return 2
    return likeness(approved, today) * (1 + shorter / longer) / 2


def written_first(pages: Mapping[Language, PageHistory], links: Iterable[Steps]) -> Language:
    """The language that most links had first. English, unless history shows otherwise."""
    lead = 0
    for steps in links:
        en, zh = (_age(side, steps[side], pages[side]) for side in LANGUAGES)
        lead += (zh > en) - (zh < en)
    return "zh" if lead > 0 else "en"


def _age(side: Language, steps: Sequence[Step], page: PageHistory) -> int:
    """A page may begin as a copy of its counterpart, so a text is no older than its translation."""
    for step in steps:
        if not step.old or bool(find_han(step.old)) != bool(find_han(step.new)) == (side == "zh"):
            return step.commit.age
    return page.revisions[-1].commit.age if page.revisions else 0


RULE = Rule(
    name="history/outdated",
    severity=Severity.WARNING,
    summary="One language changed after the other last did",
    reason=(
        "Most drift leaves every name and number intact: a sentence is added in one language only. Git knows "
        "which side of a paragraph changed last, so the finding shows the words that are yet to be followed. "
        "Edit the other side, or approve the pair. In a catalogue, the change is that from a fuzzy entry's "
        "previous msgid."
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
