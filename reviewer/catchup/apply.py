"""Finds the slots for the answers of a work order, and writes the answers that pass."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import unescape
from pathlib import Path

from reviewer.catchup.orders import Answer
from reviewer.catchup.proposing import FAMILIES_NOT_JUDGED, propose
from reviewer.catchup.slots import Slot, Translation, catalogue_with
from reviewer.engine.fingerprint import letters_and_digits
from reviewer.engine.load import load_pair
from reviewer.engine.parallel import map_units
from reviewer.engine.pipeline import Checker, open_checker
from reviewer.engine.plan import Options, Plan
from reviewer.engine.selection import Selection
from reviewer.formats import CATALOGUE, format_of
from reviewer.model import Failure, InputError, Pair, ThirdLanguageError, Unit, other
from reviewer.project.decisions import Decisions
from reviewer.project.files import Files, display_path
from reviewer.project.pairing import catalogues_of, find_units, place_for
from reviewer.project.records import decisions_of
from reviewer.project.rewriting import Rewrite, write_rewrites
from reviewer.project.workspace import Workspace, find_workspace
from reviewer.project.writing import Change, Writer

_TARGET = re.compile(r"\]\([^()]*\)|<[^<>]*>")
TWICE = "the work order has this task twice"
_STALE = "its texts have changed since the work order was written; run `reviewer todo` again"
_ONE_AT_A_TIME = "its file has just taken answers in the other language; run `reviewer apply` once more"
_ELSEWHERE = (
    "it is about no document of this project; run `reviewer apply` where `reviewer todo` ran, "
    "or name the documents after the work order"
)


@dataclass
class Applied:
    """`refused` gives an answer's reason by its id. `failures` are files that could not be used."""

    rewrites: list[Rewrite] = field(default_factory=list)
    written: list[Answer] = field(default_factory=list)
    unchanged: list[Answer] = field(default_factory=list)
    waiting: list[Answer] = field(default_factory=list)
    unfinished: list[Answer] = field(default_factory=list)  # marked as fuzzy, or as needing work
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
    answers: Mapping[Unit, list[Answer]]
    force: bool
    planned: Mapping[str, str]
    drafts: Mapping[str, bytes] | None = None

    def __call__(self, unit: Unit) -> Applied:
        result = Applied()
        try:
            pair = self._load(unit)
            for language in dict.fromkeys(answer.language for answer in self.answers[unit]):
                answers = [answer for answer in self.answers[unit] if answer.language == language]
                if result.rewrites and len(unit.paths) == 1:
                    result.refused += [(answer, _ONE_AT_A_TIME) for answer in answers]
                else:
                    result.add(
                        self._apply(Translation.of(pair, language, self.checker.workspace, True), answers)
                    )
        except InputError as error:
            return Applied(
                failures=[error.failure],
                refused=[(each, error.failure.message) for each in self.answers[unit]],
            )
        except ThirdLanguageError as reason:
            return Applied(refused=[(answer, str(reason)) for answer in self.answers[unit]])
        return result

    def _load(self, unit: Unit) -> Pair:
        """Return a unit's pair. A catalogue also gets the new pages that are answered, and need not exist."""
        workspace, path = self.checker.workspace, unit.paths[0]
        if unit.kind != "catalogue":
            return load_pair(unit, workspace)
        named = (
            display_path(each.source.path)
            for each in self.answers[unit]
            if each.source and "\0" not in each.source.path
        )
        new = [page for page in dict.fromkeys(named) if self.planned.get(page) == path]
        return (
            catalogue_with(
                path, [workspace.read(page) for page in new], other(self.answers[unit][0].language), workspace
            )
            if new
            else load_pair(unit, workspace)
        )

    def _apply(self, translation: Translation | None, answers: list[Answer]) -> Applied:
        result, found = Applied(), dict[Slot, Answer]()
        translation = translation and replace(translation, planned=self.planned, drafts=self.drafts)
        slots = {slot.id: slot for slot in translation.slots} if translation else {}
        done = _texts_of(translation) if translation else set()
        for answer in answers:
            if not translation or display_path(answer.path) != translation.path:
                result.refused.append((answer, f"`reviewer todo` offers no such task for {answer.path}"))
            elif (slot := slots.get(answer.id)) and slot in found:
                result.refused.append((answer, TWICE))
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
                    result.refused.append((answer, str(refused[slot])))
                elif slot in waiting:
                    result.waiting.append(answer)
                else:
                    (result.written if rewrite else result.unchanged).append(answer)
        return result


def _is_as_before(slot: Slot, answer: Answer) -> bool:
    return bool(
        slot.source and slot.current and slot.current.text == answer.translation and not slot.link.fuzzy
    )


def _without_links(text: str) -> str:
    """Return what writing leaves of an answer as it is. Its links may have been carried over."""
    return letters_and_digits(_TARGET.sub("", unescape(text)))


def _texts_of(translation: Translation) -> set[str]:
    page = translation.page
    texts = (
        text
        for block in (page.blocks if page else ())
        for text in (block.text, block.text[: block.explicit_id.markup.start] if block.explicit_id else "")
    )
    return set(map(_without_links, filter(None, texts)))


def _is_done(answer: Answer, texts: set[str]) -> bool:
    """Return whether the translation has the answer already, as after an earlier run."""
    if answer.translation:
        return _without_links(answer.translation) in texts
    return answer.action == "remove" and _without_links(answer.current or "") not in texts


def _inside(path: str, folders: Sequence[Path]) -> bool:
    return "\0" not in path and any(map(Path(os.path.abspath(path)).is_relative_to, folders))


def plan_for(answers: Sequence[Answer], paths: Sequence[Path], options: Options) -> Plan:
    """Return a plan with the units that the answers are about, among the project's and the named `paths`."""
    folders = [find_workspace([]).root, *(Path(os.path.abspath(path)) for path in paths)]
    named = {path for answer in answers if _inside(answer.path, folders) for path in _paths_of(answer)}
    files = sorted(path for path in named if Files().is_file(path))
    workspace = find_workspace(paths or [path for path in files if _inside(path, folders)])
    units = list(find_units(workspace, paths, options.pair_two).units) if paths else []
    if files and not paths:
        units = find_units(workspace, files, pair_two=False).units
    return Plan(workspace, options, Selection(workspace, ignore=FAMILIES_NOT_JUDGED), units, paths)


def _paths_of(answer: Answer) -> list[str]:
    return [answer.path, *([answer.source.path] if answer.source else [])]


def apply_answers(plan: Plan, answers: Sequence[Answer], force: bool = False, write: bool = True) -> Applied:
    """Return what became of the answers that have a `translation`. A file is written whole or not at all."""
    workspace, result = plan.workspace, Applied(unfinished=[each for each in answers if each.unfinished])
    owners: dict[str, list[Unit]] = defaultdict(list)
    for unit in plan.units:
        for path in unit.paths:
            owners[path].append(unit)
    by_unit: dict[Unit, list[Answer]] = defaultdict(list)
    new_to_a_catalogue: dict[str, list[Answer]] = {}  # by page
    for answer in answers:
        if answer.translation is not None and answer.action != "review":
            paths = (display_path(path) for path in _paths_of(answer) if path and "\0" not in path)
            catalogue = _new_catalogue(workspace, answer, owners)
            if catalogue and answer.source and answer.action != "copy":
                new_to_a_catalogue[display_path(answer.source.path)] = [answer]
            if owner := catalogue or next((owners[path][0] for path in paths if path in owners), None):
                by_unit[owner].append(answer)
            else:
                result.refused.append((answer, _ELSEWHERE))
    lone = {unit.paths[0]: its for unit, its in by_unit.items() if not (unit.en and unit.zh)}
    lone |= new_to_a_catalogue
    planned = {
        page: place
        for page, its in lone.items()
        if any(answer.action != "copy" for answer in its)
        if (place := place_for(workspace, page, its[0].language))
    }
    with open_checker(plan) as checker:
        applier = _UnitApplier(checker, decisions_of(workspace), by_unit, force, planned)
        done = map_units(applier, list(by_unit), plan.options.jobs)
        # A link to a heading of another new page can be carried over only once that page has its text.
        linking = [
            unit for unit, its in by_unit.items() if any("#" in (each.translation or "") for each in its)
        ]
        new = [each.change for applied in done.values() for each in applied.rewrites if each.change.creates]
        if new and len(done) > 1:
            again = replace(applier, drafts={change.path: change.new for change in new})
            done |= map_units(again, linking, plan.options.jobs)
        for applied in done.values():
            result.add(applied)
    if write and result.rewrites:
        _write(Writer(workspace, plan.paths), result)
    return result


def _new_catalogue(workspace: Workspace, answer: Answer, owners: Mapping[str, list[Unit]]) -> Unit | None:
    """Return the catalogue that is to get the text of an answer's page, if it has none of that so far."""
    page = display_path(answer.source.path) if answer.source and "\0" not in answer.source.path else ""
    is_new = page in owners and owners[page][0].kind == "pages" and format_of(answer.path) is CATALOGUE
    place = (
        place_for(workspace, page, answer.language) if is_new and not catalogues_of(workspace, page) else None
    )
    return Unit("catalogue", place, place) if place and format_of(place) is CATALOGUE else None


def _write(writer: Writer, result: Applied) -> None:
    errors = write_rewrites(writer, result.rewrites)
    result.failures += [error.failure for error in errors.values()]
    result.rewrites = [each for each in result.rewrites if each.change.path not in errors]
    result.refused += [
        (each, error.failure.message)
        for each in result.written
        if (error := errors.get(display_path(each.path)))
    ]
    result.written = [answer for answer in result.written if display_path(answer.path) not in errors]
