"""Checks the answers for one translation, and works out its new bytes. Every front end goes through here."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from reviewer.catchup.composing import RESHAPES, compose
from reviewer.catchup.slots import Composed, Slot, Translation, needs_no_translator
from reviewer.engine.families import RULES
from reviewer.engine.fix import UnitDraft
from reviewer.engine.pipeline import Checker
from reviewer.engine.same_finding import introduced
from reviewer.formats import read_page
from reviewer.formats.page_lines import PageLines
from reviewer.model import Block, Finding, InputError, Kind, Severity, Unit
from reviewer.model.blocks import VERBATIM_KINDS
from reviewer.model.source import BLOCKS_PER_PAGE, with_line_feeds
from reviewer.model.wording import Text, say
from reviewer.project.decisions import Decisions, Move
from reviewer.project.decoding import decode_source
from reviewer.project.rewriting import Rewrite
from reviewer.project.writing import Change
from reviewer.rules.drift.catalogue import becomes_a_list
from reviewer.rules.drift.gaps import switches_language

# These judge a whole page or need more than it, and what they find is no fault of one answer.
FAMILIES_NOT_JUDGED = ("history", "meaning", "grammar", "api")
_NOT_JUDGED = (*FAMILIES_NOT_JUDGED, "drift/missing", "drift/order", "drift/structure")
_GIVE_ERRORS = frozenset(rule.name for rule in RULES if rule.severity is Severity.ERROR)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_MERGE_MARK = "#-#-#-#-#"
_BLANK_LINE = re.compile(r"\n\s*\n")
_CONTAINERS = (Kind.ITEM, Kind.TERM, Kind.DIRECTIVE, Kind.FIELD)


class Proposal(NamedTuple):
    """What answers make of one file. `rewrite` is None if they change nothing."""

    rewrite: Rewrite | None
    refused: dict[Slot, Text]
    waiting: set[Slot]  # copies that are of no use before the text around them is translated


def propose(
    checker: Checker,
    translation: Translation,
    answers: Mapping[Slot, str],
    decisions: Decisions,
    force: bool = False,
) -> Proposal:
    """Return the change that the answers make, without those that are refused. Nothing is written.

    `force` skips the rules. Raises `InputError` if the file cannot be read.
    """
    refused = {slot: reason for slot, text in answers.items() if (reason := _unfit(translation, slot, text))}
    texts = {slot: tidied(translation, slot, text) for slot, text in answers.items()}
    files = checker.workspace.files
    exists = files.exists(translation.path)
    old = files.read(translation.path) if exists else b""
    if translation.page:
        base = old if exists else translation.page.source.text.encode()  # a new catalogue's header
    else:
        base = files.read(translation.original.source.path)
    _refuse_if_changed(translation, base)
    has_decisions = bool(decisions and translation.page)
    before = checker.check_pair(translation.pair).findings if has_decisions or not force else []
    while True:
        left = {slot: text for slot, text in texts.items() if slot not in refused}
        waiting, homeless = _held_back(translation, left)
        left = {slot: text for slot, text in left.items() if slot not in waiting}
        if not left:
            return Proposal(None, refused, waiting)
        composed = None if homeless else compose(translation, left, base, checker.workspace)
        more = composed.refused if composed else homeless
        if composed and not more and not force:
            more = _objections(checker, translation, composed, before, left)
        if composed and not more:
            change = Change(translation.path, old, composed.data, creates=not exists)
            moves = _moves(checker, translation.pair.unit, before, change, decisions) if has_decisions else []
            return Proposal(Rewrite(change, moves) if change.new != change.old else None, refused, waiting)
        refused |= more


def _refuse_if_changed(translation: Translation, data: bytes) -> None:
    source = (translation.page or translation.original).source
    if decode_source(source.path, data).text != source.text:
        raise InputError("changed since it was read, so nothing was written", source.path)


def _unfit(translation: Translation, slot: Slot, text: str) -> Text | None:
    """Return why a text cannot be the answer, whatever stands around it."""
    if not slot.source:
        return say('a block that is to be removed takes only the answer ""') if text.strip() else None
    if not text.strip():
        return say("the answer is empty; leave it null to skip the task")
    if _MERGE_MARK in text and _MERGE_MARK not in slot.source.text:
        return say("the answer holds msgcat's conflict markers; keep one of its translations")
    if control := set(_CONTROL.findall(text)).difference(slot.source.text):
        return say("the answer holds the control character {code}", code=f"U+{ord(min(control)):04X}")
    pair = translation.pair
    is_prose = slot.source.kind not in VERBATIM_KINDS and (pair.unit.kind == "pages" or pair.pages)
    if is_prose and _BLANK_LINE.search(text.strip()) and not _BLANK_LINE.search(slot.source.text):
        return say("it would change the page's structure: one block cannot hold a blank line")
    if becomes_a_list(pair, slot.source.text, text):
        return RESHAPES
    # Trying each such answer on the whole page would cost a parse of it.
    is_running_text = not pair.is_keyed and slot.source.kind in (Kind.PARAGRAPH, Kind.ITEM) and "\n" in text
    if is_running_text and _blocks_in(text, slot.source) > max(_blocks_in(slot.source.text, slot.source), 1):
        return RESHAPES
    return None


def _blocks_in(text: str, like: Block) -> int:
    """Return how many blocks a text makes by itself, in a block's format."""
    lines = "\n".join(line.strip() for line in text.split("\n"))
    try:
        return len(read_page(replace(like.source, text=lines), like.language).blocks)
    except InputError:
        return BLOCKS_PER_PAGE


def tidied(translation: Translation, slot: Slot, text: str) -> str:
    """Return an answer with the line breaks and spaces at its ends that its slot needs."""
    text = with_line_feeds(text)
    if translation.pair.is_keyed and slot.source:
        # msgfmt refuses a translation that does not start and end with a line break just as its msgid does.
        msgid = slot.block.text
        start, end = len(msgid) - len(msgid.lstrip("\n")), len(msgid.rstrip("\n"))
        return msgid[:start] + text.strip("\n") + msgid[max(start, end) :]
    return text.strip("\n") if slot.block.kind in (Kind.CODE, Kind.MATH, Kind.ROW) else text.strip(" \t\n")


def _held_back(translation: Translation, answers: Mapping[Slot, str]) -> tuple[set[Slot], dict[Slot, Text]]:
    """Return the copies that wait for their section or page, and the answers whose container is missing."""
    if translation.pair.is_keyed:
        return set(), {}
    by_source = {slot.source: slot for slot in translation.slots if slot.source}
    worded = {slot for block, slot in by_source.items() if not needs_no_translator(block)}
    if not translation.page:
        typed = (slot for slot in worded & answers.keys() if not switches_language(slot.block))
        return set() if any(typed) or not worded else set(answers), {}
    page, waiting, homeless = PageLines(translation.original), set(), {}
    unanswered_section, missing_until = False, 0
    for at, block in enumerate(page.blocks):
        slot = by_source[block]
        if slot.current or (slot in answers and slot in worded):
            unanswered_section = False
        if slot in answers and not slot.current:
            if slot not in worded and (unanswered_section or at < missing_until):
                waiting.add(slot)
            elif at < missing_until:
                homeless[slot] = say("the list item or directive that holds it is not translated yet")
        is_missing = not slot.link.side(translation.language) and (slot not in answers or slot in waiting)
        unanswered_section |= is_missing and block.kind is Kind.HEADING
        if is_missing and page.format.announces_code(block.text):
            missing_until = max(missing_until, at + 2)
        if is_missing and block.text and block.kind in _CONTAINERS:
            inside = page.blocks[at + 1 : page.end_of_children(at)]
            if not any(by_source[child].current for child in inside):
                missing_until = max(missing_until, at + 1 + len(inside))
    return waiting, homeless


def _objections(
    checker: Checker,
    translation: Translation,
    composed: Composed,
    before: list[Finding],
    answers: Mapping[Slot, str],
) -> dict[Slot, Text]:
    """Return the answers that would add an error or broken markup, each with the finding's message."""
    reading = checker.reading(checker.workspace.with_texts({translation.path: composed.data}))
    found = introduced(reading.check_pair(composed.pair).findings, before)
    indexes = {
        block: at for at, link in enumerate(composed.pair.links) for block in link.side(translation.language)
    }
    # A copy is as sound as its original, whose faults are reported there.
    own = {
        indexes[block]: slot
        for slot, block in composed.written.items()
        if not (needs_no_translator(slot.block) and answers[slot] == slot.block.text)
    }
    objections: dict[Slot, Text] = {}
    for finding in found:
        slot = own.get(-1 if finding.link_index is None else finding.link_index)
        is_judged = not {finding.family, finding.rule}.intersection(_NOT_JUDGED)
        is_fault = finding.severity is Severity.ERROR or finding.family == "markup"
        if translation.pair.unit.kind == "strings":  # there, errors are shown as warnings
            is_fault |= finding.severity is Severity.WARNING and finding.rule in _GIVE_ERRORS
        if slot and is_judged and is_fault and (finding.path == translation.path or finding.link_fingerprint):
            objections.setdefault(slot, say("{message} ({rule})", message=finding.text, rule=finding.rule))
    return objections


def _moves(
    checker: Checker, unit: Unit, findings: list[Finding], change: Change, decisions: Decisions
) -> list[Move]:
    """Return what the decisions about a file's findings and links must become with its new text."""
    draft = UnitDraft(checker, unit, findings, decisions)
    draft.change(change, fixed=())
    return draft.take_moves()
