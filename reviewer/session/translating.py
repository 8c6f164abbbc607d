"""Answers a task, with the same code and the same checks as `reviewer apply`."""

import threading

from reviewer.catchup.proposing import propose
from reviewer.catchup.slots import Slot, Translation
from reviewer.catchup.tasks import Task, task_for
from reviewer.engine.load import load_pair
from reviewer.model import InputError, Unit, other
from reviewer.project.records import decisions_of
from reviewer.session.cursor import Spot
from reviewer.session.editor import side_to_change
from reviewer.session.pages import Item
from reviewer.session.questions import Pending
from reviewer.session.session import Session, gone
from reviewer.text.messages import tr, translated


class ObjectionError(InputError):
    """A rule objects to an answer, which the translator may save all the same."""


def needs_translating(session: Session) -> bool:
    """Return whether the text to change is a task, or is not there yet."""
    unit, row, item = session.unit, session.row, session.item
    if not (unit and row and unit.en and unit.zh) or unit.kind == "api":
        return False
    return row.fuzzy or bool(item and item.task) or not row.side(side_to_change(session))


def current_task(session: Session) -> Task | None:
    """Return the task that `e` answers. A gap that the queue does not list can be filled too."""
    if not needs_translating(session):
        return None
    if task := next((item.task for item in (session.item, *session.row_items()) if item and item.task), None):
        return task
    (unit, row), side = session.require_row(), side_to_change(session)
    pair = load_pair(unit, session.plan.workspace)
    if unit.kind == "catalogue" and pair.original:  # a finding may point at the msgid
        side = other(pair.original)
    if not (translation := Translation.of(pair, side, session.plan.workspace)):
        return None
    source = row.side(other(side))[0].find_in(pair)
    slot = next(slot for slot in translation.slots if slot.source is source)
    return task_for(translation, slot, session.live.glossary)


def save_translation(session: Session, spot: Spot, task: Task, text: str, force: bool = False) -> str:
    """Write the answer to the task in a row. `force` skips the rules, but never the checks of structure."""
    if task.source and not text.strip():
        raise InputError(tr("the translation is empty"))
    unit, checker = spot.unit, session.live.checker
    translation, slot = _find_slot(session, unit, task)
    session.plan.workspace.files.refresh()
    decisions = decisions_of(session.plan.workspace)
    rewrite, refused, waiting = propose(checker, translation, {slot: text}, decisions, force)
    if refused:
        only_rules = not force and not propose(checker, translation, {slot: text}, decisions, True).refused
        raise (ObjectionError if only_rules else InputError)(translated(refused[slot]))
    if waiting:
        raise InputError(tr("translate the heading or the text that introduces this first"))
    if not rewrite:
        return tr("Nothing was changed")
    action, before = session.begin(tr("translate in {path}", path=task.path)), session.store.open[unit]
    action.spot = spot
    session.undo_log.rewrite(action, unit, rewrite)
    page = session.live.recheck(unit)
    action.fixed = gone(before, session.store.open[unit])
    source, side = task.source, other(task.language)
    rows = (
        number
        for number, row in enumerate(page.rows)
        if source and any(block.text == source.text for block in row.side(side))
    )
    row = min(rows, key=lambda number: abs(number - spot.row), default=spot.row)
    return session.after_save(action, Spot(unit, row))


def go_to_next_task(session: Session, after: Task) -> Task | None:
    """Move to the next task on the page, or else in the queue. Return None if there is no other."""
    spot, queue = session.spot, session.queue
    if not spot:
        return None

    def is_other(item: Item) -> bool:
        return bool(item.task and item.task.id != after.id)

    below = [item for item in session.store.open[spot.unit] if is_other(item) and (item.row or 0) >= spot.row]
    others = sorted(filter(is_other, queue), key=lambda item: item.order[1] <= after.path)
    item = next(iter(below or others), None)
    if not (item and item.unit and item.row is not None):
        return None
    if session.reading:
        session.reading = Spot(item.unit, item.row)
    elif queue.current and queue.current.task and item in queue:
        session.saved = None
        queue.go_to(item)
    else:  # the place among the findings is kept
        session.saved = Spot(item.unit, item.row)
    return item.task


def ask_model(session: Session, unit: Unit, task: Task) -> Pending[str]:
    """Return the place where the model's translation will be. Keys are answered meanwhile."""
    from reviewer.catchup.translating import translate_one

    server, answer = session.plan.options.model, Pending[str]()
    if not server:
        raise InputError(tr("start with --model to ask a language model"))
    translation, _ = _find_slot(session, unit, task)

    def ask() -> None:
        try:
            answer.value = translate_one(server, translation, task)
        except InputError as error:
            answer.failure = error.failure

    threading.Thread(target=ask, daemon=True).start()  # quitting does not wait for a slow server
    return answer


def _find_slot(session: Session, unit: Unit, task: Task) -> tuple[Translation, Slot]:
    translation = Translation.of(
        load_pair(unit, session.plan.workspace), task.language, session.plan.workspace
    )
    slot = (
        next((slot for slot in translation.slots if slot.id == task.slot_id), None) if translation else None
    )
    if not (translation and slot):
        raise InputError(tr("this text has changed on disk, so nothing was written"), task.path)
    return translation, slot
