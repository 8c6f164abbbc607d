"""Checks the answers of a work order and writes those that pass. Every front end writes through here."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import unescape
from pathlib import Path
from typing import NamedTuple

from reviewer.catchup.composing import RESHAPES, Composed, compose
from reviewer.catchup.orders import Answer
from reviewer.catchup.slots import Slot, Translation, needs_no_translator
from reviewer.catchup.todo import project_layout
from reviewer.engine.fingerprint import letters_and_digits
from reviewer.engine.fix import UnitDraft
from reviewer.engine.load import load_pair
from reviewer.engine.parallel import map_units
from reviewer.engine.pipeline import Checker, open_checker
from reviewer.engine.plan import Options, Plan
from reviewer.engine.same_finding import introduced
from reviewer.engine.selection import Selection
from reviewer.formats import read_page
from reviewer.formats.transplant import Page
from reviewer.model import Block, Failure, Finding, InputError, Kind, Severity, ThirdLanguageError, Unit
from reviewer.model.source import BLOCKS_PER_PAGE
from reviewer.project.decisions import Decisions, Move, read_decisions
from reviewer.project.files import decode_source, display_path, read_bytes
from reviewer.project.layout import Layout
from reviewer.project.pairing import find_units
from reviewer.project.rewriting import Rewrite, write_rewrites
from reviewer.project.workspace import find_workspace
from reviewer.project.writing import Change, Writer
from reviewer.rules.drift.gaps import switches_language

# These judge a whole page or need more than it, and what they find is no fault of one answer.
_NOT_JUDGED = ("history", "meaning", "grammar", "api", "drift/missing", "drift/order", "drift/structure")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_BLANK_LINE = re.compile(r"\n\s*\n")
_TARGET = re.compile(r"\]\([^()]*\)|<[^<>]*>")
_CONTAINERS = (Kind.ITEM, Kind.TERM, Kind.DIRECTIVE, Kind.FIELD)
_STALE = "its texts have changed since the work order was written; run `reviewer todo` again"
_ONE_AT_A_TIME = "its file has just taken answers in the other language; run `reviewer apply` once more"
_ELSEWHERE = (
    "it is about no document of this project; run `reviewer apply` where `reviewer todo` ran, "
    "or name the documents after the work order"
)


class Proposal(NamedTuple):
    """What answers make of one file. `rewrite` is None if they change nothing."""

    rewrite: Rewrite | None
    refused: dict[Slot, str]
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
    exists = os.path.lexists(translation.path)
    old = read_bytes(translation.path) if exists else b""
    base = old if translation.page else read_bytes(translation.original.source.path)
    _refuse_if_changed(translation, base)
    before = [] if force else checker.check_pair(translation.pair).findings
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
            rewrite = Rewrite(change, _moves(checker, translation, change, decisions))
            return Proposal(rewrite if change.new != change.old else None, refused, waiting)
        refused |= more


def _refuse_if_changed(translation: Translation, data: bytes) -> None:
    source = (translation.page or translation.original).source
    if decode_source(source.path, data).text != source.text:
        raise InputError("changed since it was read, so nothing was written", source.path)


def _unfit(translation: Translation, slot: Slot, text: str) -> str | None:
    """Return why a text cannot be the answer, whatever stands around it."""
    if not slot.source:
        return 'a block that is to be removed takes only the answer ""' if text.strip() else None
    if not text.strip():
        return "the answer is empty; leave it null to skip the task"
    if control := set(_CONTROL.findall(text)).difference(slot.source.text):
        return f"the answer holds the control character U+{ord(min(control)):04X}"
    is_prose = slot.source.kind not in (Kind.CODE, Kind.MATH) and translation.pair.unit.kind == "pages"
    if is_prose and _BLANK_LINE.search(text.strip()) and not _BLANK_LINE.search(slot.source.text):
        return "it would change the page's structure: one block cannot hold a blank line"
    # Trying each such answer on the whole page would cost a parse of it.
    is_running_text = is_prose and slot.source.kind in (Kind.PARAGRAPH, Kind.ITEM) and "\n" in text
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
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if translation.pair.unit.kind == "catalogue":
        # msgfmt refuses a translation that does not start and end with a line break just as its msgid does.
        msgid = slot.block.text
        start, end = len(msgid) - len(msgid.lstrip("\n")), len(msgid.rstrip("\n"))
        return msgid[:start] + text.strip("\n") + msgid[max(start, end) :]
    return text.strip("\n") if slot.block.kind in (Kind.CODE, Kind.MATH, Kind.ROW) else text.strip(" \t\n")


def _held_back(translation: Translation, answers: Mapping[Slot, str]) -> tuple[set[Slot], dict[Slot, str]]:
    """Return the copies that wait for their section or page, and the answers whose container is missing."""
    if translation.pair.unit.kind == "catalogue":
        return set(), {}
    by_source = {slot.source: slot for slot in translation.slots if slot.source}
    worded = {slot for block, slot in by_source.items() if not needs_no_translator(block)}
    if not translation.page:
        typed = (slot for slot in worded & answers.keys() if not switches_language(slot.block))
        return set() if any(typed) or not worded else set(answers), {}
    page, waiting, homeless = Page(translation.original), set(), {}
    unanswered_section, missing_until = False, 0
    for at, block in enumerate(page.blocks):
        slot = by_source[block]
        if slot.current or (slot in answers and slot in worded):
            unanswered_section = False
        if slot in answers and not slot.current:
            if slot not in worded and (unanswered_section or at < missing_until):
                waiting.add(slot)
            elif at < missing_until:
                homeless[slot] = "the list item or directive that holds it is not translated yet"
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
) -> dict[Slot, str]:
    """Return the answers that would add an error or broken markup, each with the finding's message."""
    reading = checker.reading(checker.workspace.with_overlay({translation.path: composed.data}.get))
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
    objections: dict[Slot, str] = {}
    for finding in found:
        slot = own.get(-1 if finding.link_index is None else finding.link_index)
        is_judged = not {finding.family, finding.rule}.intersection(_NOT_JUDGED)
        is_fault = finding.severity is Severity.ERROR or finding.family == "markup"
        if slot and is_judged and is_fault and (finding.path == translation.path or finding.link_fingerprint):
            objections.setdefault(slot, f"{finding.message} ({finding.rule})")
    return objections


def _moves(checker: Checker, translation: Translation, change: Change, decisions: Decisions) -> list[Move]:
    """Return what the decisions about a file's findings and links must become with its new text."""
    unit = translation.pair.unit
    if not (decisions and translation.page):
        return []
    draft = UnitDraft(checker, unit, checker.check_pair(translation.pair).findings, decisions)
    draft.change(change, fixed=())
    return draft.take_moves()


@dataclass
class Applied:
    """`refused` gives an answer's reason by its id. `failures` are files that could not be used."""

    rewrites: list[Rewrite] = field(default_factory=list)
    written: list[Answer] = field(default_factory=list)
    unchanged: list[Answer] = field(default_factory=list)
    waiting: list[Answer] = field(default_factory=list)
    refused: list[tuple[Answer, str]] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    stored: list[Answer] = field(default_factory=list)  # answers to review tasks, which became remarks
    records: list[Change] = field(default_factory=list)  # what they make of the remarks file

    def add(self, later: "Applied") -> None:
        for name, values in vars(later).items():
            getattr(self, name).extend(values)


@dataclass(frozen=True)
class _UnitApplier:
    checker: Checker
    decisions: Decisions
    layout: Layout | None
    answers: Mapping[Unit, list[Answer]]
    force: bool
    planned: Mapping[str, str]

    def __call__(self, unit: Unit) -> Applied:
        result = Applied()
        try:
            pair = load_pair(unit, self.checker.workspace)
            for language in dict.fromkeys(answer.language for answer in self.answers[unit]):
                answers = [answer for answer in self.answers[unit] if answer.language == language]
                if result.rewrites and len(unit.paths) == 1:
                    result.refused += [(answer, _ONE_AT_A_TIME) for answer in answers]
                else:
                    result.add(self._apply(Translation.of(pair, language, self.layout), answers))
        except InputError as error:
            return Applied(failures=[error.failure])
        except ThirdLanguageError as reason:
            return Applied(refused=[(answer, str(reason)) for answer in self.answers[unit]])
        return result

    def _apply(self, translation: Translation | None, answers: list[Answer]) -> Applied:
        result, found = Applied(), dict[Slot, Answer]()
        translation = translation and replace(translation, planned=self.planned)
        slots = {slot.id: slot for slot in translation.slots} if translation else {}
        done = _texts_of(translation) if translation else set()
        for answer in answers:
            if not translation or display_path(answer.path) != translation.path:
                result.refused.append((answer, f"`reviewer todo` offers no such task for {answer.path}"))
            elif (slot := slots.get(answer.id)) and slot in found:
                result.refused.append((answer, "the work order has this task twice"))
            elif slot and not _is_as_before(slot, answer):
                found[slot] = answer
            elif slot or _is_done(answer, done):
                result.unchanged.append(answer)
            else:
                result.refused.append((answer, _STALE))
        if translation and found:
            texts = {slot: answer.translation or "" for slot, answer in found.items()}
            rewrite, refused, waiting = propose(self.checker, translation, texts, self.decisions, self.force)
            result.rewrites += [rewrite] if rewrite else []
            for slot, answer in found.items():
                if slot in refused:
                    result.refused.append((answer, refused[slot]))
                else:
                    (
                        result.waiting if slot in waiting else result.written if rewrite else result.unchanged
                    ).append(answer)
        return result


def _is_as_before(slot: Slot, answer: Answer) -> bool:
    is_fuzzy = slot.link.message and slot.link.message.fuzzy
    return bool(slot.source and slot.current and slot.current.text == answer.translation and not is_fuzzy)


def _wording(text: str) -> str:
    """Return what writing leaves of an answer as it is. Its links may have been carried over."""
    return letters_and_digits(_TARGET.sub("", unescape(text)))


def _texts_of(translation: Translation) -> set[str]:
    page = translation.page
    texts = (
        text
        for block in (page.blocks if page else ())
        for text in (block.text, block.text[: block.explicit_id.markup.start] if block.explicit_id else "")
    )
    return set(map(_wording, filter(None, texts)))


def _is_done(answer: Answer, texts: set[str]) -> bool:
    """Return whether the translation has the answer already, as after an earlier run."""
    if answer.translation:
        return _wording(answer.translation) in texts
    return answer.action == "remove" and _wording(answer.current or "") not in texts


def _inside(path: str, folders: Sequence[Path]) -> bool:
    return "\0" not in path and any(map(Path(os.path.abspath(path)).is_relative_to, folders))  # noqa: PTH100


def plan_for(answers: Sequence[Answer], paths: Sequence[Path], options: Options) -> Plan:
    """Return a plan with the units that the answers are about, among the project's and the named `paths`."""
    folders = [find_workspace([]).root, *(Path(os.path.abspath(path)) for path in paths)]  # noqa: PTH100
    named = {path for answer in answers if _inside(answer.path, folders) for path in _paths_of(answer)}
    files = sorted(path for path in named if os.path.isfile(path))  # noqa: PTH113 - never raises
    workspace = find_workspace(paths or [path for path in files if _inside(path, folders)])
    units = list(find_units(workspace, paths, options.pair_two).units) if paths else []
    if files and not paths:
        units = find_units(workspace, files, pair_two=False).units
    return Plan(workspace, options, Selection(workspace, ignore=_NOT_JUDGED[:4]), units, paths)


def _paths_of(answer: Answer) -> list[str]:
    return [answer.path, *([answer.source.path] if answer.source else [])]


def apply_answers(plan: Plan, answers: Sequence[Answer], force: bool = False, write: bool = True) -> Applied:
    """Return what became of the answers that have a `translation`. A file is written whole or not at all."""
    workspace, result = plan.workspace, Applied()
    owners: dict[str, list[Unit]] = defaultdict(list)
    for unit in plan.units:
        for path in unit.paths:
            owners[path].append(unit)
    by_unit: dict[Unit, list[Answer]] = defaultdict(list)
    for answer in answers:
        if answer.translation is not None and answer.action != "review":
            paths = (display_path(path) for path in _paths_of(answer) if path and "\0" not in path)
            if owner := next((owners[path][0] for path in paths if path in owners), None):
                by_unit[owner].append(answer)
            else:
                result.refused.append((answer, _ELSEWHERE))
    lone = {unit.paths[0]: its for unit, its in by_unit.items() if not (unit.en and unit.zh)}
    layout = project_layout(plan) if lone else None
    planned = {
        page: place
        for page, its in lone.items()
        if layout and any(answer.action != "copy" for answer in its)
        if (place := layout.place(page, its[0].language))
    }
    with open_checker(plan) as checker:
        applier = _UnitApplier(checker, read_decisions(workspace), layout, by_unit, force, planned)
        done = dict(map_units(applier, list(by_unit), plan.options.jobs))
    for unit in by_unit:
        result.add(done[unit])
    _write(Writer(workspace, plan.paths), result, write)
    return result


def _write(writer: Writer, result: Applied, write: bool) -> None:
    errors = write_rewrites(writer, result.rewrites) if write and result.rewrites else {}
    result.failures += [error.failure for error in errors.values()]
    result.rewrites = [each for each in result.rewrites if each.change.path not in errors]
    result.written = [answer for answer in result.written if display_path(answer.path) not in errors]
