"""The work that would bring a project's languages into step."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from msgspec import Struct, structs

from reviewer.catchup.memory import Memory, Segment, named_segments, segments_of
from reviewer.catchup.slots import Translation
from reviewer.catchup.tasks import OtherPlace, Task, Wanted, find_tasks
from reviewer.engine.decisions import not_reviewed
from reviewer.engine.parallel import Progress
from reviewer.engine.pipeline import Checker, Inspection
from reviewer.engine.plan import Plan
from reviewer.engine.run import open_check
from reviewer.model import LANGUAGES, Notices, Unit, other
from reviewer.project.pairing import find_units


class UnitWork(Struct):
    tasks: list[Task]
    segments: list[Segment]


@dataclass(frozen=True)
class TaskFinder:
    """Finds a unit's tasks while its pair is in memory for the check."""

    wanted: Wanted
    remembers: bool = False

    kind = UnitWork

    def __call__(self, checker: Checker, found: Inspection) -> UnitWork:
        pair = found.pair
        findings = not_reviewed(checker.workspace, pair.unit, found.result.new)
        tasks = find_tasks(found.history, findings, checker, self.wanted)
        if tasks and checker.since:
            tasks = _brought_by_the_branch(tasks, pair.unit, checker)
        return UnitWork(tasks, segments_of(pair) if self.remembers else [])


def _brought_by_the_branch(tasks: list[Task], unit: Unit, checker: Checker) -> list[Task]:
    """Return the tasks whose two texts did not stand side by side where the branch began."""
    assert checker.since
    old = checker.since.old_pair(unit)
    known = {
        (language, slot.source and slot.source.text, slot.current and slot.current.text)
        for language in LANGUAGES
        if old and old.side(other(language))
        for slot in Translation(old, language, "").slots
    }
    return [t for t in tasks if (t.language, t.source and t.source.text, t.current) not in known]


def project_units(plan: Plan) -> list[Unit]:
    """Return the units of the whole project, whichever paths were named."""
    return list(dict.fromkeys([*plan.units, *find_units(plan.workspace, [plan.workspace.root]).units]))


def project_memory(plan: Plan, known: dict[Unit, list[Segment]] | None = None) -> Memory:
    """Return the memory of the whole project. The units that are `known` are not read again."""
    known = known or {}
    others = [unit for unit in project_units(plan) if unit.en and unit.zh and unit not in known]
    own = [*known.values(), *plan.cached_pairs(segments_of, list[Segment], others)]
    return Memory([*(segment for segments in own for segment in segments), *named_segments(plan.workspace)])


def with_memory(tasks: Iterable[Task], memory: Memory) -> list[Task]:
    def recalled(task: Task) -> Task:
        if not task.source or task.action == "copy" or task.source.kind == "code":
            return task
        matches = memory.matches(task.source.text, other(task.language), task.current or "", task.script)
        return structs.replace(task, memory=matches)

    return list(map(recalled, tasks))


def once_each(tasks: Iterable[Task]) -> list[Task]:
    """Return one task for each text to translate, with the other places that its answer is written to."""
    groups: dict[object, list[Task]] = defaultdict(list)
    for task in tasks:
        source = task.source if task.action == "translate" and not task.context else None
        groups[(task.language, task.script, source.kind, source.text) if source else task].append(task)
    return [
        structs.replace(
            first,
            also=tuple(OtherPlace(t.id, t.path, t.source.path, t.source.line) for t in others if t.source),
        )
        for first, *others in groups.values()
    ]


def todo(
    plan: Plan,
    wanted: Wanted,
    new_pages: bool = False,
    progress: Progress | None = None,
    changed_since: str | None = None,
    unique: bool = False,
) -> tuple[Sequence[Task], Notices]:
    """Return the plan's tasks by path and in reading order, and what could not be read."""
    wanted, notes = replace(wanted, new_pages=new_pages), list[str]()
    if changed_since is not None:
        from reviewer.engine.since import commit_on, since_of

        wanted = replace(
            wanted, changed_since=since_of(plan, commit_on(plan.workspace, changed_since), notes)
        )
    with open_check(plan, progress, also=TaskFinder(wanted, remembers=True)) as run:
        work: dict[Unit, UnitWork] = run.extras
        tasks = [task for unit in plan.units if unit in work for task in work[unit].tasks]
        if tasks := once_each(tasks) if unique else tasks:
            tasks = with_memory(tasks, project_memory(plan, {unit: w.segments for unit, w in work.items()}))
        return tasks, run.notices + Notices(notes=tuple(notes))
