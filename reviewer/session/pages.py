"""A checked page as plain values: cheap to send between processes, and shown without reading a file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import force_setattr

from glossary.scripts import Script
from reviewer.catchup.tasks import Task, Wanted
from reviewer.engine.checking import Checking
from reviewer.engine.fingerprint import link_fingerprint
from reviewer.engine.fix import usable_fix
from reviewer.engine.pipeline import Checker, Inspection, UnitResult
from reviewer.engine.reuse import each_result
from reviewer.fixes import place_fix
from reviewer.model import (
    LANGUAGES,
    Block,
    Edit,
    Finding,
    Fix,
    Highlight,
    InputError,
    Kind,
    Language,
    Link,
    Pair,
    Severity,
    Source,
    Unit,
)
from reviewer.model.remarks import Remark
from reviewer.project.files import Inputs, Stamps, stamp
from reviewer.project.records import remarks_of
from reviewer.report.wording import message_of
from reviewer.rules.review.remark import Located, locate
from reviewer.session.changes import RowChange, changed_rows
from reviewer.session.tasks import as_finding, page_tasks
from reviewer.text.messages import tr
from reviewer.text.script import unwrap

Order = tuple[int, str, int, int, str, str]

TASK = "task"
LEVELS = (*Severity, TASK)


class RowBlock(Struct, frozen=True, gc=False):
    """The parts of a block that the screen needs."""

    language: Language
    path: str
    line: int
    end_line: int
    kind: Kind
    name: str
    text: str
    editable: bool

    @classmethod
    def of(cls, block: Block) -> "RowBlock":
        path, lines = block.source.path, (block.line, block.end_line)
        return cls(block.language, path, *lines, block.kind, block.name, block.text, block.editable)

    def find_in(self, pair: Pair) -> Block:
        """Return the same block in a pair that was read again, even if its line has changed."""
        blocks = (block for link in pair.links for block in link.side(self.language))
        same = [block for block in blocks if block.text == self.text and block.source.path == self.path]
        found = [block for block in same if block.line == self.line] or same
        if len(found) != 1:
            message = tr("this text has changed on disk, so nothing was written")
            raise InputError(message, self.path, self.line)
        return found[0]


class Row(Struct, frozen=True, gc=False):
    """A link. `folded` is both its sides as `searchable` gives them, to be searched."""

    en: tuple[RowBlock, ...]
    zh: tuple[RowBlock, ...]
    folded: str
    fingerprint: str  # what an approval is recorded under
    confidence: float = 1.0
    fuzzy: bool = False

    @classmethod
    def of(cls, link: Link) -> "Row":
        return cls(
            tuple(map(RowBlock.of, link.en)),
            tuple(map(RowBlock.of, link.zh)),
            f"{searchable(link.text('en'))}\n{searchable(link.text('zh'))}",
            link_fingerprint(link),
            link.confidence,
            link.fuzzy,
        )

    def side(self, language: Language) -> tuple[RowBlock, ...]:
        return self.en if language == "en" else self.zh

    def text(self, language: Language) -> str:
        return "\n".join(block.text for block in self.side(language))

    def holds(self, path: str, line: int) -> bool:
        return any(block.path == path and block.line <= line <= block.end_line for block in self.en + self.zh)

    def folded_side(self, language: Language) -> str:
        return self.folded.partition("\n")[0 if language == "en" else 2]


def searchable(text: str) -> str:
    """Return the text on one line and in lower case."""
    return unwrap(text).lower()


class Item(Struct, frozen=True, gc=False):
    """An entry of the queue. One about a whole project has no unit, and one about an empty file no row."""

    finding: Finding
    unit: Unit | None = None
    row: int | None = None
    folded: str = ""  # the row's
    lines: str = ""  # those of the file that the fix changes
    awaits_fix: bool = False  # its fix was made for older text, and a new one is on its way
    task: Task | None = None  # with one, `finding` only describes it
    heading: str = ""  # the finding's rule, path and message, to be searched

    def __post_init__(self) -> None:
        found = self.finding
        force_setattr(self, "heading", f"{found.rule} {found.path} {message_of(found)}".lower())

    @property
    def id(self) -> str:
        """Its name for `Project`. It changes with the text that its fixes are for."""
        found = self.finding
        fixes = filter(None, (found.fix, *(choice.fix for choice in found.choices)))
        return " ".join(
            [found.fingerprint, *(fix.digest for fix in fixes), *(self.unit.paths if self.unit else ())]
        )

    @property
    def is_safe(self) -> bool:
        """Whether it has a fix that may be made without a person looking at it."""
        return bool(self.finding.fix and usable_fix(self.finding, unsafe=False))

    def offer(self, right: Language | None = None) -> tuple[str, Fix] | None:
        """Return its fix or, given the `right` side, the one that copies that side's value, with its file."""
        found = self.finding
        if right:
            return next(((each.path, each.fix) for each in found.choices if each.language != right), None)
        return (found.path, found.fix) if found.fix else None

    @property
    def level(self) -> str:
        """One of `LEVELS`."""
        return TASK if self.task else self.finding.severity

    @property
    def order(self) -> Order:
        """The sort key: by level, then by place."""
        found = self.finding
        if self.task:
            return len(Severity), self.task.path, self.row or 0, found.line, found.rule, found.fingerprint
        return found.severity.rank, found.path, found.line, found.column, found.rule, found.fingerprint

    @property
    def mark(self) -> Highlight | None:
        """The words that the finding points at, or None if it is about a whole block."""
        for language, place in zip(LANGUAGES, (self.finding.en, self.finding.zh), strict=True):
            if place and place.marked != (0, 0):
                start, end = place.marked
                return Highlight(language, start, max(end, start + 1))
        return None

    def fixed_lines(self) -> str:
        """Return `lines` as they are after the fix."""
        return _after_fix(self.lines, self.finding.fix) if self.finding.fix else self.lines


def successor(item: Item, before: Iterable[Item], after: Iterable[Item]) -> Item | None:
    """Return the same finding after a new check, if it is still there.

    Equal faults are numbered, so when one is fixed, the next takes over its fingerprint. That one is not it.
    """
    found = next((new for new in after if new.finding.fingerprint == item.finding.fingerprint), None)
    if not found or found.row == item.row:
        return found
    place = found.finding.rule, found.finding.subject, found.row, found.folded
    is_another = any((old.finding.rule, old.finding.subject, old.row, old.folded) == place for old in before)
    return None if is_another else found


def _lines_to_fix(source: Source, fix: Fix) -> str:
    return "\n".join(map(source.line_text, range(fix.edits[0].line, fix.edits[-1].end_line + 1)))


def _after_fix(text: str, fix: Fix) -> str:
    lines, top = text.split("\n"), fix.edits[0].line
    for edit in reversed(fix.edits):
        first, last = edit.line - top, edit.end_line - top
        before, after = lines[first][: edit.column - 1], lines[last][edit.end_column - 1 :]
        lines[first : last + 1] = [before + edit.text + after]
    return "\n".join(lines)


class RowRemark(Struct, frozen=True, gc=False):
    """A remark whose text is still there. `suggested` replaces the file's lines from `line` to `end_line`."""

    remark: Remark
    row: int
    block: RowBlock
    line: int
    end_line: int
    suggested: str | None = None

    @classmethod
    def of(cls, found: Located, row: int) -> "RowRemark":
        remark, _, block = found
        edits = [Edit(0, len(block.text), remark.suggestion)] if remark.suggestion else []
        if not (fix := place_fix(block.source, block, edits, safe=False)):
            return cls(remark, row, RowBlock.of(block), block.line, block.end_line)
        suggested = _after_fix(_lines_to_fix(block.source, fix), fix)
        return cls(remark, row, RowBlock.of(block), fix.edits[0].line, fix.edits[-1].end_line, suggested)


@dataclass
class CheckedPage:
    """`result` holds every finding; `items` only those that are new, where a branch is reviewed."""

    result: UnitResult
    stamps: Stamps
    rows: tuple[Row, ...] = ()
    items: list[Item] = field(default_factory=list)
    remarks: list[RowRemark] = field(default_factory=list)
    changes: dict[int, RowChange] = field(default_factory=dict)  # by row, in order
    tasks: list[Item] = field(default_factory=list)
    script: Script = "simplified"
    revision: int = 0  # how many changes the session had made when this check began

    @property
    def unit(self) -> Unit:
        return self.result.unit


class _Shown(Struct):
    """What the screen needs of a pair. `lines` are those that each new finding's fix changes."""

    paths: list[str]
    rows: tuple[Row, ...]
    lines: list[str]
    remarks: list[RowRemark]
    changes: dict[int, RowChange]
    tasks: list[tuple[Task, int]]
    script: Script


@dataclass(frozen=True)
class _Showing:
    wanted: Wanted | None

    kind = _Shown

    def __call__(self, checker: Checker, found: Inspection) -> _Shown:
        pair = found.pair
        sources = {side.source.path: side.source for side in (pair.en, pair.zh) if side}
        sources |= {block.source.path: block.source for block in (pair.en.blocks if pair.en else ())}
        lines = [_lines_to_fix(sources[each.path], each.fix) if each.fix else "" for each in found.result.new]
        changes = changed_rows(pair, checker.since) if checker.since else {}
        offered = page_tasks(checker, found, self.wanted) if self.wanted else ()
        tasks = [(task, row) for task, row in offered if row in changes or not checker.since]
        rows = tuple(map(Row.of, pair.links))
        return _Shown(list(sources), rows, lines, _remarks(checker, pair), changes, tasks, pair.script)


def check_page(checker: Checker, unit: Unit, wanted: Wanted | None) -> CheckedPage:
    """Return a unit's findings, with the rows to show them on, and the `wanted` tasks."""
    stamps = stamp(unit.paths)  # before reading, so that a write in between is noticed
    return _page(*Checking(checker, _Showing(wanted))(unit), stamps)


def check_pages(
    checker: Checker, units: Sequence[Unit], jobs: int | None
) -> Iterator[tuple[CheckedPage, Inputs]]:
    """Yield what `check_page` gives for each unit, and what that has read, through the cache."""
    stamps = {unit: stamp(unit.paths) for unit in units}
    checker.workspace.files.refresh()
    for unit, (result, shown), inputs in each_result(Checking(checker, _Showing(Wanted())), units, jobs):
        yield _page(result, shown, stamps[unit]), inputs


def _page(result: UnitResult, shown: _Shown | None, stamps: Stamps) -> CheckedPage:
    unit = result.unit
    if not shown:
        return CheckedPage(result, stamps, items=[Item(finding, unit) for finding in result.new])
    rows = shown.rows
    items = [
        Item(finding, unit, row, "" if row is None else rows[row].folded, lines)
        for finding, lines in zip(result.new, shown.lines, strict=True)
        for row in [finding.link_index]
    ]
    tasks = [Item(as_finding(task), unit, row, rows[row].folded, task=task) for task, row in shown.tasks]
    stamps = stamp(shown.paths) | stamps
    return CheckedPage(result, stamps, rows, items, shown.remarks, shown.changes, tasks, shown.script)


def _remarks(checker: Checker, pair: Pair) -> list[RowRemark]:
    """Return a pair's remarks in reading order, whether or not their rule is selected."""
    try:
        found = locate(pair, remarks_of(checker.workspace, pair.unit))
    except InputError:
        return []  # the check reports it
    return sorted((RowRemark.of(each, pair.positions[each.link]) for each in found), key=lambda r: r.row)
