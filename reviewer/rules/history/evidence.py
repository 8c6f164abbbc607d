"""What today's other side shows of an edit: whether it has something left to follow.

Git says that a side changed, but most edits only polish. A warning needs one of three things: a name, number
or link that came and is absent, or went and is still there; a clause that came or went and has no
counterpart; or a word that was turned into its opposite.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from statistics import median
from typing import NamedTuple

from reviewer.align.common_words import COMMON_WORDS
from reviewer.history import PairHistory
from reviewer.model import Kind, Language, Link, Pair, RunKind, Severity, Span, other
from reviewer.model.destination import is_external
from reviewer.model.history import Commit
from reviewer.rules.drift.literal import differing_code
from reviewer.rules.drift.url import differing_addresses
from reviewer.rules.facts import CAPITALISED_NAME, is_never_translated, without_scheme
from reviewer.rules.facts.numbers import is_round, possible_values, written_in_digits
from reviewer.rules.history.versions import Version
from reviewer.rules.rule import Context, Fact
from reviewer.text.diff import differences
from reviewer.text.locales import strip_markers
from reviewer.text.opposites import NEGATIONS, count_negations, may_have_a_sense, senses
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import HAN, find_han, simplified
from reviewer.text.words import (
    FILLER_WORDS,
    STOP_WORDS,
    base_form,
    length_in_han,
    same_wording,
    sentences,
    spell_out,
    squash,
    words,
)

_SURE_LINK = 0.75
_LONGEST = 5000  # characters; far more than a paragraph, so a list or a dump
_NEIGHBOURS = 2  # links

_PAGE_ROLES = ("link", "footnote", "doc", "term")
_LONGEST_REVERSAL = 4  # words or characters, old and new together

_CLAUSE_END = re.compile(r"[。！？，；：（）|]|[.!?,;:](?=\s|$)|(?<!\w)\(|\)")
_LATIN_WORD = re.compile(r"[a-z][a-z0-9_]+")
_TWO_HAN = lazy_pattern(f"(?=([{HAN}]{{2}}))")
# Lengths, in Chinese characters or as much English.
_SHORTEST_SENTENCE, _SHORTEST_CLAUSE, _SHORTEST_REWRITE = 6, 9, 30
_MOST_KEPT = {"en": 0.5, "zh": 0.3}  # the share of a clause's words that a text which lacks it may have
_REST_KEPT = {"en": 0.6, "zh": 0.7}  # the share of the other words that an edit in one piece leaves alone
_ONLY_POLISHED = 0.5  # the share of a text's words that its earlier self had


class OneSidedEdit(NamedTuple):
    """One side of a link, before an edit and today. `counterpart_then` is the other side at that edit."""

    link: Link
    old: Version
    new: Version
    counterpart: Version
    counterpart_then: Version
    may_answer: bool  # the other side had an edit waiting, so it takes more to show that this one leads
    commit: Commit | None = None


def weigh(edit: OneSidedEdit, pair: Pair, context: Context, original: Language) -> Severity | None:
    """Return a warning if the other side plainly lags behind the edit, a hint if it seems to, or None."""
    old, new, link = edit.old, edit.new, edit.link
    if link.en[0].kind is Kind.CODE or link.zh[0].kind is Kind.CODE or not old.text:
        return None  # drift/code compares code, and its comments are free
    if max(len(old.text), len(new.text)) > _LONGEST or bool(find_han(old.text)) != bool(find_han(new.text)):
        return None
    if old.has_bare_address and same_wording(old.unlinked, new.unlinked):
        return None  # an address got a label
    if _changes_a_fact(edit, pair, context):
        found: Severity | None = Severity.WARNING
    else:
        # A Chinese translation that is written anew changes its length freely, and says no more or less.
        cautious = edit._replace(may_answer=edit.may_answer or new.language == "zh" != original)
        found = _reverses(edit) or _changes_a_clause(cautious, pair, context)
    if not found or _catches_up(edit):
        return None
    return found if _belongs_together(link) else Severity.HINT


def _catches_up(edit: OneSidedEdit) -> bool:
    """Return whether the new text has clearly more of the other side's words than the old one had."""
    theirs = edit.counterpart
    words_of_theirs = _content_words(theirs.shown)
    before, after = (_found_in(version, words_of_theirs, theirs.shown)[0] for version in (edit.old, edit.new))
    return after >= max(before + 2, 1.2 * before)


def _belongs_together(link: Link) -> bool:
    """Return whether a link is sure and its sides have one shape.

    A row that gained a column, or a block that was split, is a matter of structure.
    """
    return link.confidence >= _SURE_LINK and len(link.en[0].cells) == len(link.zh[0].cells)


def _neighbours(pair: Pair, link: Link) -> list[Link]:
    """Return the links beside this one. The entries of a catalogue each stand alone."""
    at = pair.positions[link]
    nearby = pair.links[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]
    return [] if link.message else [each for each in nearby if each is not link]


# Names, numbers and links


def _changes_a_fact(edit: OneSidedEdit, pair: Pair, context: Context) -> bool:
    """Return whether only this side replaced a value, or added or removed a significant one."""
    link, old, new, theirs, then, may_answer, _ = edit
    before, after = _facts(old), _facts(new)
    both = {fact.key for fact in before} & {fact.key for fact in after}
    gone = [fact for fact in before if fact.key not in both]
    came = [f for f in after if f.key not in both and not (_states(old, f) or _states(theirs, f))]
    went = [
        fact for fact in gone if _repeats(theirs, fact) and _repeats(then, fact) and not _states(new, fact)
    ]
    if not (came or went):
        return False
    drifted = _drifted(pair, context, link)
    came, went = ([f for f in facts if f.role != "link" or f.key in drifted] for facts in (came, went))
    if not {fact.role for fact in came}.isdisjoint(fact.role for fact in went):
        return True
    if may_answer:
        return False
    # What takes the place of something that the other side never had is this side's own affair.
    replaced = {fact.role for fact in gone if fact not in went}
    came = [fact for fact in came if fact.role not in replaced]
    # A name that its page still has, or is called after, was only left implied here.
    source = link.side(new.language)[0].source
    went = [
        f for f in went if f.role != "code" or f.key in drifted or f.text not in source.path + source.text
    ]
    # Translators turn a name into "it" and back, so one that the blocks around have is not lost.
    return any(
        _is_significant(fact) and not any(fact.text in text for text in _around(edit, lacking, pair, context))
        for facts, lacking in ((came, other(new.language)), (went, new.language))
        for fact in facts
    )


def _around(edit: OneSidedEdit, side: Language, pair: Pair, context: Context) -> Iterator[str]:
    """Yield the neighbours' texts as they were at an edit. To translate one of them later answers nothing."""
    history = context.find(PairHistory)
    for link in _neighbours(pair, edit.link):
        steps = history.steps.get(link, {}).get(side, ()) if history else ()
        later = [step for step in steps if edit.commit and step.commit.age < edit.commit.age]
        yield later[-1].old if later and side != edit.new.language else link.text(side)


def _drifted(pair: Pair, context: Context, link: Link) -> set[str]:
    """Return the keys of the addresses and code that the drift rules do not accept in today's link."""
    addresses = context.memo(differing_addresses, pair, context).get(link)
    code = context.memo(differing_code, pair, link)
    return {
        key(fact.text)
        for difference, key in ((addresses, _address_key), (code, _code_key))
        if difference and difference.severity is not Severity.HINT
        for fact in (*difference.en, *difference.zh)
    }


def _address_key(address: str) -> str:
    return without_scheme(strip_markers(address.partition("#")[0])).rstrip("/")


def _code_key(code: str) -> str:
    """Return what the spellings of a name share. A file may be named with or without its folder."""
    name = code.rstrip("/").rpartition("/")[2]
    return squash(strip_markers(name)) if name.isascii() else ""


@lru_cache(maxsize=8)  # today's version is held against each earlier one
def _facts(version: Version) -> list[Fact]:
    return list(_find_facts(version))


def _find_facts(version: Version) -> Iterator[Fact]:
    """Yield a version's facts. Each one's role is its kind: number, link, code or name."""
    block = version.block
    yield from (fact._replace(role="number") for fact in written_in_digits(block))
    yield from _addresses(version)
    for run in block.runs:
        is_code = run.kind is RunKind.LITERAL or (
            run.kind is RunKind.REFERENCE and run.role not in _PAGE_ROLES
        )
        if is_code and (key := _code_key(block.text_of(run))):
            yield Fact(block, run.span, key, "code")
    for found in CAPITALISED_NAME.finditer(block.prose):
        yield Fact(block, Span(*found.span()), squash(found[0]).removesuffix("s"), "name")


def _addresses(version: Version) -> list[Fact]:
    """Return the addresses of other sites. Where a relative path leads depends on the page."""
    block = version.block
    return [
        Fact(block, run.span, _address_key(text), "link")
        for run in block.runs
        if run.kind is RunKind.URL and run.role != "image" and is_external(text := block.text_of(run))
    ]


def _states(version: Version, fact: Fact) -> bool:
    if fact.role == "number":
        return fact.key in possible_values(version.wording)
    if fact.role == "link":
        return any(fact.key == address.key for address in _addresses(version))
    return fact.key in squash(version.text)


def _repeats(version: Version, fact: Fact) -> bool:
    """Return whether it states the fact in the same spelling, and not just in like words."""
    if fact.text.startswith("--"):  # an option's word is often in the prose too
        return fact.text in version.text
    spelt = words(fact.text.rpartition("/")[2].lower()) if fact.role in ("code", "name") else []
    return _states(version, fact) and set(spelt).issubset(words(version.text.lower()))


def _is_significant(fact: Fact) -> bool:
    """Return whether a translation would keep it as it is. An acronym may be put into Chinese."""
    if fact.role == "number":
        return not is_round(fact.key)
    return fact.role == "link" or is_never_translated(fact.text)


# Reversed words


def _reverses(edit: OneSidedEdit) -> Severity | None:
    """Return a warning if the whole edit is an opposite or a negation, and the other side has the old sense.

    It is a hint where the other side has neither sense.
    """
    old, new, theirs = edit.old.shown, edit.new.shown, edit.counterpart.shown
    if abs(len(old) - len(new)) > 8 * _LONGEST_REVERSAL:
        return None
    before, after = (
        [word for word in words(spell_out(simplified(text.lower()))) if word not in FILLER_WORDS]
        for text in (old, new)
    )
    changed = [
        before[first:last] + after[start:end] for first, last, start, end in differences(before, after)
    ]
    if not 0 < len(changed) <= 2 or any(len(some) > _LONGEST_REVERSAL for some in changed):
        return None
    if len(changed) == 1 and NEGATIONS.issuperset(changed[0]):
        lags = count_negations(old) == count_negations(theirs) != count_negations(new)
        return Severity.WARNING if lags else None
    if not any(may_have_a_sense(word) for some in changed for word in some):
        return None
    if not (now := Counter(senses(new))) or (was := Counter(senses(old))) == now:
        return None
    kept = Counter(senses(theirs))
    for gone, come in product(was - now, now - was):
        if gone.group == come.group and kept[come] < now[come]:
            return Severity.WARNING if kept[gone] >= was[gone] else Severity.HINT
    return None


# Clauses


def _usual_ratio(pair: Pair) -> float:
    """Return how long this page's Chinese is beside its English. With few paragraphs, it is about 1."""
    lengths = ((length_in_han(link.en[0].prose), link) for link in pair.aligned[:200])
    long = [(en, link) for en, link in lengths if en > 20 and len(link.en) == len(link.zh) == 1]
    return median([1, 1, 1, *(length_in_han(link.zh[0].prose) / en for en, link in long)])


def _changes_a_clause(edit: OneSidedEdit, pair: Pair, context: Context) -> Severity | None:
    """Return how plainly clauses came that the other side lacks, or went that it still has."""
    link, old, new, theirs, then, may_answer, _ = edit
    if abs(length_in_han(new.shown) - length_in_han(old.shown)) < _SHORTEST_SENTENCE:
        return None
    ratio = context.memo(_usual_ratio, pair)

    def size(text: str, language: Language = new.language) -> float:
        return length_in_han(text) * (ratio if language == "en" else 1)

    growth = size(new.shown) - size(old.shown)
    longer, shorter = (new, old) if growth > 0 else (old, new)
    piece, in_exchange = _clauses_only_in(longer, shorter), _clauses_only_in(shorter, longer)
    was, now, their_count = (len(sentences(version.shown)) for version in (old, new, theirs))
    a_sentence = (now - was) * growth > 0
    if min(abs(growth), size(piece)) < (_SHORTEST_SENTENCE if a_sentence else _SHORTEST_CLAUSE):
        return None

    # The other side must fit the old text better than the new, and must not have moved the same way.
    their_size = size(theirs.shown, theirs.language)
    unmatched = (size(new.shown) - their_size) / growth  # 1 where it is just as long as the old text
    followed = (their_size - size(then.shown, theirs.language)) / growth
    kept = _share_kept(shorter, longer)
    in_one_piece = kept >= _REST_KEPT[new.language] and 4 * size(in_exchange) <= size(piece) <= 1.5 * abs(
        growth
    )
    sentences_agree = in_one_piece and a_sentence and their_count == was
    # Short texts say little by their length, but their clauses can be counted.
    off_before, off_now = (abs(_count_clauses(each) - _count_clauses(theirs)) for each in (old, new))
    least = 0.55 if not sentences_agree or kept <= 0.9 else 0.3 if off_before else 0
    if unmatched < least or followed > 0.4:
        return None
    if not _only_polished(then, theirs) or _has_moved(piece, growth > 0, pair, link, new.language):
        return None

    found, known = _found_in(theirs, _content_words(piece) - _content_words(shorter.shown), piece)
    against = found if growth > 0 else known - found  # words that speak against a lag
    if known >= 2 and against > known * (0.5 if growth > 0 else 0.67):
        return None
    words_agree = against <= known * (0.25 if growth > 0 else 0.4)
    if may_answer:
        plain = in_one_piece and kept > 0.9 and (sentences_agree or (words_agree and known >= 2))
    elif in_one_piece:
        confirmed = words_agree if known >= 2 else kept > 0.9 and off_now > off_before
        plain = sentences_agree or (confirmed and unmatched >= 0.7)
    else:
        plain = words_agree and unmatched >= 0.7 and known >= 5 and size(piece) >= _SHORTEST_REWRITE
    plain = plain and _is_own_content(piece, shorter, longer, went=growth < 0)
    return Severity.WARNING if plain and link.en[0].kind is not Kind.HEADING else Severity.HINT


def _is_own_content(piece: str, shorter: Version, longer: Version, *, went: bool) -> bool:
    """Return whether the piece has words of its own, and few others came as it went.

    A copy-edit changes the length too, but it uses the same words again, or finds new ones for them.
    """
    if not went and shorter.shown.strip() in longer.shown:
        return True  # nothing was reworded
    own, rest = _content_words(piece), _content_words(shorter.shown)
    in_exchange = len(rest - _content_words(longer.shown)) if went else 0
    return len(own - rest) >= max(0.75 * len(own), 4 * in_exchange)


def _only_polished(then: Version, today: Version) -> bool:
    """Return whether a text is much as it was. One that was written anew has probably followed."""
    return then is today or _share_kept(today, then) >= _ONLY_POLISHED


@lru_cache(maxsize=64)
def _content_words(text: str) -> set[str]:
    """Return the words that carry meaning.

    Chinese has no spaces, so each two neighbouring characters count as a word.
    """
    latin = (word for word in _LATIN_WORD.findall(text.lower()) if word not in STOP_WORDS)
    return {*map(base_form, latin), *_TWO_HAN.findall(text)}


def _count_clauses(version: Version) -> int:
    return sum(1 for clause in _CLAUSE_END.split(version.shown) if words(clause))


def _share_kept(version: Version, later: Version) -> float:
    own = _content_words(version.shown)
    return len(own & _content_words(later.shown)) / len(own) if own else 1


def _clauses_only_in(version: Version, rest: Version) -> str:
    """Return the clauses of one version that the other has nothing like, wherever they stand."""
    known = _content_words(rest.shown)
    clauses = ((clause, _content_words(clause)) for clause in _CLAUSE_END.split(version.shown))
    most = _MOST_KEPT[version.language]
    return ", ".join(clause for clause, own in clauses if own and len(own & known) <= most * len(own))


def _has_moved(piece: str, came: bool, pair: Pair, link: Link, language: Language) -> bool:
    """Return whether paragraphs were split or joined: the piece is next door, or its translation may be."""
    own = _content_words(piece)
    for neighbour in _neighbours(pair, link):
        if (
            came
            and not neighbour.side(language)
            and abs(pair.positions[neighbour] - pair.positions[link]) == 1
        ):
            return True
        if not came and len(own & _content_words(neighbour.text(language))) >= 0.8 * len(own):
            return True
    return False


@cache
def _translations() -> dict[str, set[str]]:
    """Return the common words of manuals, from each language to the other."""
    translations = defaultdict(set)
    for english, _, chinese in (entry.partition(":") for entry in COMMON_WORDS.split()):
        for word in chinese.split(","):
            translations[base_form(english)].add(word)
            translations[word].add(base_form(english))
    return translations


def _found_in(version: Version, wanted: set[str], text: str) -> tuple[int, int]:
    """Return how many of the words of `text` a version in the other language has, of those that can be told.

    Those are the common words of manuals, and names, which both languages write alike.
    """
    translations, present = _translations(), _content_words(version.shown) | set(version.shown)
    names = _content_words(" ".join(CAPITALISED_NAME.findall(text)))
    known = [
        w for w in wanted if w in translations or w in names or (w.isascii() and version.language == "en")
    ]
    return sum(not present.isdisjoint({word, *translations.get(word, ())}) for word in known), len(known)
