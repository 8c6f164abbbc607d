"""One action on many findings or tasks. Each is shown before it is made, and one undo takes it back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from glossary import Term
from reviewer.catchup.tasks import Task
from reviewer.engine.families import rule_named
from reviewer.engine.grouping import Group, group_findings, problem_key
from reviewer.model import Failure, InputError, Language, Unit
from reviewer.session.pages import Item
from reviewer.session.project import Revision
from reviewer.session.session import Session
from reviewer.session.undo import Action
from reviewer.text.messages import tr, tr_count
from reviewer.text.script import unwrap

Steps = Iterator[tuple[int, Failure | None]]
"""After each file: how many are done so far, and any refusal."""


@dataclass(frozen=True)
class Batch:
    """`right` is the side whose values are kept, and `text` the translation that every task gets."""

    kind: Literal["fix", "safe fixes", "choose", "dismiss", "answer"]
    items: Sequence[Item]
    right: Language | None = None
    text: str | None = None

    def answer_to(self, task: Task) -> str:
        return self.text or task.translation or ""


def alike_fixes(session: Session) -> Batch:
    """Return the findings that pass the filter and have the same fix as the current one."""
    item = session.require_fix()
    rule, wanted = item.finding.rule, _kind_of_fix(item)
    found = [
        i for i in session.queue if i.finding.rule == rule and i.finding.fix and _kind_of_fix(i) == wanted
    ]
    return Batch("fix", found if item in found else [item, *found])


def _kind_of_fix(item: Item) -> object:
    """Return a key that equal fixes share: the subject for a safe fix, and for others the words too."""
    if not item.is_safe:
        return item.finding.subject, item.finding.claim
    return None if rule_named(item.finding.rule).fixes_alike else item.finding.subject


def fixes_for(session: Session, term: Term) -> Batch | None:
    """Return the fixes that a term of the glossary gives, on any page of the session."""
    found = (item for item in session.queue.everything() if item.finding.family == "glossary")
    items = [item for item in found if item.finding.fix and item.finding.subject.lower() == term.key]
    return Batch("fix", items) if items else None


def safe_fixes(items: Iterable[Item]) -> Batch:
    return _some(
        Batch("safe fixes", [item for item in items if item.is_safe]), tr("none of these has a safe fix")
    )


def choices(right: Language, items: Iterable[Item]) -> Batch:
    offering = [item for item in items if item.offer(right)]
    return _some(Batch("choose", offering, right), tr("none of these has such a choice"))


def dismissals(items: Iterable[Item]) -> Batch:
    findings = [item for item in items if not item.task]
    return _some(Batch("dismiss", findings), tr("there is no finding here"))


def copies(items: Iterable[Item]) -> Batch:
    """Return the tasks that need no translator, such as an entry that is only code."""
    tasks = [item for item in items if _can_be_filled(item) and item.task and item.task.action == "copy"]
    return _some(Batch("answer", tasks), tr("none of these is only to be copied"))


def equals(session: Session, task: Task, text: str) -> Batch | None:
    """Return the empty places, on any page of the session, that have the same original as a task."""
    wanted = _what_is_asked(task)
    items = (item for items in session.store.open.values() for item in items if _can_be_filled(item))
    same = [i for i in items if i.task and i.task.current != text and _what_is_asked(i.task) == wanted]
    return Batch("answer", sorted(same, key=lambda item: item.order), text=text) if same else None


def _what_is_asked(task: Task) -> object:
    return task.source and unwrap(task.source.text), task.language, task.script


def _can_be_filled(item: Item) -> bool:
    """Return whether a task would replace no text, and would not start a page of its own."""
    task, unit = item.task, item.unit
    return bool(task and task.source and not translation_so_far(task) and unit and unit.en and unit.zh)


def translation_so_far(task: Task) -> str:
    """Return the text that a task would replace. A copy of the original only holds its place."""
    is_copy = task.source and task.current == task.source.text
    return "" if is_copy else task.current or ""


def _some(batch: Batch, refusal: str) -> Batch:
    if not batch.items:
        raise InputError(refusal)
    return batch


def same_problem(session: Session) -> list[Item]:
    """Return what the filter shows or, where there is none, the findings with the current one's problem."""
    if session.queue.is_filtered:
        return list(session.queue)
    current = session.require_item().finding
    groups = group_findings((item.finding for item in session.queue), problem_key)
    same = {
        id(each) for group in groups if group.holds(problem_key(current), current) for each in group.findings
    }
    return [item for item in session.queue if id(item.finding) in same]


def habits_among(session: Session, items: Sequence[Item]) -> list[Group]:
    """Return the habits all of whose open places are among the items."""
    chosen = {id(item.finding) for item in items}
    groups = group_findings((item.finding for item in session.queue.everything()), problem_key)
    return [group for group in groups if group.is_habit and chosen.issuperset(map(id, group.findings))]


def run(session: Session, batch: Batch) -> Steps:
    """Do a batch as one action, a file at a time."""
    count, project = len(batch.items), session.project
    if batch.kind == "dismiss":
        return _dismiss(session, batch.items)
    if batch.kind == "answer":
        action = session.begin(tr_count("fill {count} place", "fill {count} places", count))
        return _by_file(session, action, batch, partial(_answers, session, batch))
    action = session.begin(tr_count("fix {count} finding", "fix {count} findings", count))
    make = project.fix_safely if batch.kind == "safe fixes" else partial(project.fix, right=batch.right)
    return _by_file(session, action, batch, make)


def _answers(session: Session, batch: Batch, ids: Sequence[str]) -> Revision | None:
    found = list(map(session.project.item, ids))
    answers = {item.task: batch.answer_to(item.task) for _, item in found if item.task}
    revision = session.project.answer(found[0][0], answers)
    return revision and revision._replace(done=[item for _, item in found])


def _by_file(
    session: Session, action: Action, batch: Batch, make: Callable[[Sequence[str]], Revision | None]
) -> Steps:
    by_file: dict[tuple[Unit | None, str], list[Item]] = {}
    # Catalogues come first: a fix to a page renames msgids, and with them the findings there.
    for item in sorted(batch.items, key=lambda item: not (item.unit and item.unit.kind == "catalogue")):
        path = item.task.path if item.task else (item.offer(batch.right) or [item.finding.path])[0]
        by_file.setdefault((item.unit, path), []).append(item)
    for items in by_file.values():
        failure = None
        try:
            session.revise(action, items[0].unit, partial(make, [item.id for item in items]))
        except InputError as error:
            failure = error.failure
        yield action.done, failure


def _dismiss(session: Session, items: Sequence[Item]) -> Steps:
    habits, project = habits_among(session, items), session.project
    covered = {id(finding) for habit in habits for finding in habit.findings}
    decisions = [project.dismissal(habit.as_one()) for habit in habits]
    decisions += [project.dismissal(item.finding) for item in items if id(item.finding) not in covered]
    action = session.begin(tr_count("dismiss {count} finding", "dismiss {count} findings", len(items)))
    try:
        session.undo_log.decide(action, decisions)
    except InputError as error:
        yield 0, error.failure
    else:
        yield len(items), None
