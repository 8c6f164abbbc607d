"""Answers a task, with the same code and the same checks as `reviewer apply`."""

import threading

from reviewer.catchup.slots import Translation
from reviewer.catchup.tasks import Task, task_for
from reviewer.engine.load import load_pair
from reviewer.formats.page_lines import PageLines
from reviewer.model import InputError, Unit, other
from reviewer.project.pairing import place_for
from reviewer.session.cursor import Spot
from reviewer.session.editor import side_to_change
from reviewer.session.pages import Item
from reviewer.session.project import Revision
from reviewer.session.questions import Pending
from reviewer.session.session import Session, gone
from reviewer.text.messages import tr


def needs_translating(session: Session) -> bool:
    """Return whether the text to change is a task, or is not there yet."""
    unit, row, item = session.unit, session.row, session.item
    if not (unit and row) or unit.kind == "api":
        return False
    if item and item.task:
        return True
    if not (unit.en and unit.zh):
        return not item and bool(place_for(session.plan.workspace, unit.paths[0], "zh" if unit.en else "en"))
    return row.fuzzy or not row.side(side_to_change(session))


def current_task(session: Session) -> Task | None:
    """Return the task that `e` answers. A gap that the queue does not list can be filled too."""
    if not needs_translating(session):
        return None
    session.live.list_tasks(session.require_row()[0])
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
    before = session.store.open[spot.unit]
    if not (revision := _answer(session, spot.unit, task, text, force)):
        if spot.unit in session.project.new_pages:  # its text is right as it was copied
            session.live.drop_task(spot.unit, task)
        return tr("Nothing was changed")
    action = session.begin(tr("translate in {path}", path=task.path))
    action.spot = spot
    unit = session.undo_log.write(action, revision)
    session.live.drop_task(unit, task)
    page = session.live.recheck(unit)
    action.fixed, action.done = gone(before, session.store.open[unit]), 1
    if unit != spot.unit:  # in a new pair, every other task has a new place too
        action.fixed = [item for item in action.fixed if item.row == spot.row]
    source, side = task.source, other(task.language)
    rows = (
        number
        for number, row in enumerate(page.rows)
        if source and any(block.text == source.text for block in row.side(side))
    )
    row = min(rows, key=lambda number: abs(number - spot.row), default=spot.row)
    return session.after_save(action, Spot(unit, row))


def _answer(session: Session, unit: Unit, task: Task, text: str, force: bool) -> Revision | None:
    """Return the revision for an answer. A block that is removed takes those that it holds with it."""
    held = held_tasks(session, unit, task)
    return session.project.answer(unit, {task: text} | dict.fromkeys(held, ""), force)


def held_tasks(session: Session, unit: Unit, task: Task) -> list[Task]:
    """Return the removals of the blocks inside one that is to be removed, such as a nested list."""
    if task.source:
        return []
    translation, (slot,) = session.project.slots(unit, [task])
    if not translation.page:
        return []
    page = PageLines(translation.page, translation.shares_its_file)
    at = page.index[slot.block]
    inside = set(page.blocks[at + 1 : page.end_of_children(at)])
    ids = {each.id for each in translation.slots if each.current in inside and not each.source}
    return [item.task for item in session.store.open[unit] if item.task and item.task.id in ids]


def go_to_next_task(session: Session, after: Task) -> Task | None:
    """Move to the next task that the filter shows, first on the page. Return None if there is no other."""
    spot, queue = session.spot, session.queue
    if not spot:
        return None

    def is_other(item: Item) -> bool:
        return bool(item.task and item.task.id != after.id)

    here = (item for item in session.store.open[spot.unit] if is_other(item) and item in queue)
    below = [item for item in here if (item.row or 0) >= spot.row]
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
    translation, _ = session.project.slots(unit, [task])

    def ask() -> None:
        try:
            answer.value = translate_one(server, translation, task)
        except InputError as error:
            answer.failure = error.failure

    threading.Thread(target=ask, daemon=True).start()  # quitting does not wait for a slow server
    return answer
