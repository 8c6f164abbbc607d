"""Stores the answers to review tasks as remarks. They change no document."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from reviewer.catchup.apply import TWICE, Applied, apply_answers
from reviewer.catchup.orders import Answer
from reviewer.catchup.proposing import propose, tidied
from reviewer.catchup.slots import Slot, Translation
from reviewer.catchup.tasks import Wanted, find_tasks
from reviewer.engine.families.review import remark_on
from reviewer.engine.pipeline import Checker, open_checker
from reviewer.engine.plan import Plan
from reviewer.history import PairHistory
from reviewer.model import LANGUAGES, InputError, Pair, Unit
from reviewer.model.remarks import Remark
from reviewer.project.files import display_path
from reviewer.project.record_files import read_if_there
from reviewer.project.records import decisions_of
from reviewer.project.remarks import RemarksFile, update_remarks
from reviewer.project.workspace import Workspace
from reviewer.project.writing import Change
from reviewer.text.script import unwrap

_NOT_OFFERED = "`reviewer todo --review` offers no such task here; its texts may have changed since it ran"

_Outcome = tuple[Answer, Remark | str | None]  # its remark, why it is refused, or None if it is in the text


def apply_with_remarks(plan: Plan, answers: Sequence[Answer], force: bool, write: bool) -> Applied:
    """Return what became of all of a work order's answers."""
    result = store_remarks(plan, answers, force, write)  # first, while their texts are still there
    result.add(apply_answers(plan, answers, force, write))
    return result


def store_remarks(plan: Plan, answers: Sequence[Answer], force: bool, write: bool) -> Applied:
    """Return what became of the answers to review tasks. `force` skips the rules for their suggestions."""
    result, owners = Applied(), {path: unit for unit in plan.units for path in unit.paths}
    by_unit: dict[Unit, list[Answer]] = defaultdict(list)
    for answer in filter(_says_something, answers):
        if unit := answer.path and "\0" not in answer.path and owners.get(display_path(answer.path)):
            by_unit[unit].append(answer)
        else:
            result.refused.append((answer, _NOT_OFFERED))
    if not by_unit:
        return result
    with open_checker(plan) as checker:
        pages, notices = plan.map_pairs(partial(_outcomes, checker, by_unit, force), list(by_unit))
    result.failures += notices.failures
    outcomes = [outcome for page in pages for outcome in page]
    result.refused += [(answer, reason) for answer, reason in outcomes if isinstance(reason, str)]
    try:
        new = _store(
            plan.workspace, [each for _, each in outcomes if isinstance(each, Remark)], result, write
        )
    except InputError as error:
        result.failures.append(error.failure)
        return result
    for answer, outcome in outcomes:
        if not isinstance(outcome, str):
            (result.stored if outcome in new else result.unchanged).append(answer)
    return result


def _says_something(answer: Answer) -> bool:
    return answer.action == "review" and bool(
        (answer.remark or "").strip() or _suggestion(answer, answer.current)
    )


def _suggestion(answer: Answer, current: str | None) -> str:
    """Return the wording that an answer suggests, which is empty if it only repeats the text."""
    text = answer.translation or ""
    return "" if unwrap(text) in ("", unwrap(current or "")) else text


def _store(workspace: Workspace, remarks: list[Remark], result: Applied, write: bool) -> set[Remark]:
    """Return the remarks that are new. Where nothing is written, the result gets the file's change."""
    if write:
        return set(update_remarks(workspace, remarks))
    old = read_if_there(workspace.files, workspace.remarks_path)
    file = RemarksFile(workspace, old)
    if new := {remark for remark in remarks if remark not in file}:
        file.change(new, ())
        result.records.append(Change(workspace.remarks_path, old, file.encode(), creates=not old))
    return new


def _outcomes(checker: Checker, answers: dict[Unit, list[Answer]], force: bool, pair: Pair) -> list[_Outcome]:
    outcomes: list[_Outcome] = []
    for language in LANGUAGES:
        if not (own := [answer for answer in answers[pair.unit] if answer.language == language]):
            continue
        translation = Translation.of(pair, language, checker.workspace)
        slots = {slot.id: slot for slot in translation.slots} if translation else {}
        tasks = find_tasks(PairHistory(pair), (), checker, Wanted(language, review=True))
        offered = {(task.id, task.path): slots[task.slot_id] for task in tasks}
        texts = {unwrap(task.current or "") for task in tasks}
        found: dict[Slot, Answer] = {}
        for answer in own:
            if not (slot := offered.get((answer.id, display_path(answer.path)))):
                was_accepted = (
                    answer.translation != answer.current and unwrap(answer.translation or "") in texts
                )
                outcomes.append((answer, None if was_accepted else _NOT_OFFERED))
            elif slot in found:
                outcomes.append((answer, TWICE))
            else:
                found[slot] = answer
        outcomes += _remarks(checker, translation, found, force) if translation else []
    return outcomes


def _remarks(
    checker: Checker, translation: Translation, answers: dict[Slot, Answer], force: bool
) -> list[_Outcome]:
    blocks = {slot: slot.current for slot in answers if slot.current}
    suggested = {
        slot: tidied(translation, slot, text)
        for slot, block in blocks.items()
        if (text := _suggestion(answers[slot], block.text))
    }
    # Accepting a suggestion takes one key or one click, so this is the only time that the rules can see it.
    decisions = decisions_of(checker.workspace)
    refused = propose(checker, translation, suggested, decisions, force).refused if suggested else {}
    outcomes: list[_Outcome] = []
    for slot, block in blocks.items():
        answer, outcome = answers[slot], str(refused.get(slot, ""))
        try:
            words = (answer.remark or "").replace("\r\n", "\n"), suggested.get(slot, "")
            outcomes.append(
                (answer, outcome or remark_on(checker.workspace, translation.pair, block, *words))
            )
        except InputError as error:
            outcomes.append((answer, error.failure.message))
    return outcomes
