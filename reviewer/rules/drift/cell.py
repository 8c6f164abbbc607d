"""drift/cell: a type, default or version that differs between two tables."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from reviewer.model import Block, Link, Pair, Severity, Span
from reviewer.model.wording import Text, say
from reviewer.rules.drift.cell_values import Cell, compare_cells
from reviewer.rules.drift.columns import Column, Table, cell_text, paired_columns, tables
from reviewer.rules.drift.difference import Difference, quote_difference, report
from reviewer.rules.drift.gaps import compares_pages
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.script import find_han, quote
from reviewer.text.words import squash

_WHOLE_COLUMN = 4  # rows, and more than half of them


def check(pair: Pair, _context: Context) -> Iterator[Problem]:
    for table in tables(pair.links) if compares_pages(pair) else ():
        columns = [column for column in paired_columns(table.head) if column.role != "description"]
        by_column: dict[Column, list[Problem]] = defaultdict(list)
        for row in table.rows:
            for column, severity in _differences(table, row, columns):
                by_column[column].append(_problem(pair, table, row, column, severity))
        for problems in by_column.values():
            yield from _once_for_a_column(problems, len(table.rows))


def _differences(table: Table, row: Link, columns: list[Column]) -> list[tuple[Column, Severity]]:
    """Return the cells of a row that differ."""
    en, zh = row.en[0], row.zh[0]
    unequal = [column for column in columns if cell_text(en, column.en) != cell_text(zh, column.zh)]
    if not (unequal and _fills(en, table.head.en[0]) and _fills(zh, table.head.zh[0])):
        return []
    found = [
        (column, severity)
        for column in unequal
        if (severity := compare_cells(Cell(en, column.en), Cell(zh, column.zh), column.role))
    ]
    return [] if not found or _name_other_things(en, zh) else found


def _fills(row: Block, head: Block) -> bool:
    """Return whether a row's cells stand under the head's. Only a pipe table has no cells that span."""
    return len(row.cells) == len(head.cells) or row.name == "pipe"


def _name_other_things(en: Block, zh: Block) -> bool:
    """Return whether the first cells show that two rows are about different options."""
    english, chinese = Cell(en, 0).text, Cell(zh, 0).text
    return (
        not find_han(chinese)
        and squash(english) not in squash(chinese)
        and squash(chinese) not in squash(english)
    )


def _fact(row: Block, column: int) -> Fact:
    """Return a cell's place. That of a cell which the row lacks is the row's end."""
    if column >= len(row.cells):
        return Fact(row, Span(len(row.text), len(row.text)), "")
    text = cell_text(row, column)
    start = row.text.index(text, row.cells[column].start)
    return Fact(row, Span(start, start + len(text)), text)


def _problem(pair: Pair, table: Table, row: Link, column: Column, severity: Severity) -> Problem:
    english, chinese = _fact(row.en[0], column.en), _fact(row.zh[0], column.zh)
    en, zh = Cell(row.en[0], column.en), Cell(row.zh[0], column.zh)
    problem = report(pair, row, Difference([english], [chinese], severity))
    title, name = Cell(table.head.en[0], column.en).text, Cell(row.en[0], 0).text
    place = (
        say("{title} of {name}", title=quote(title, 30), name=quote(name, 40))
        if column.en and name
        else quote(title, 30)
    )
    message = say(
        "{place} is {text} in English, but {other_text} in Chinese",
        place=place,
        text=_shown(en, zh),
        other_text=_shown(zh, en),
    )
    copies = tuple(
        copy
        for copy in problem.copies
        if (_can_replace(en, zh) if copy.wrong is chinese else _can_replace(zh, en))
        if copy.wrong.span in copy.wrong.block.cells or copy.wrong.key
    )
    return replace(problem, message=message, subject=f"{column.role}:{english.key}", copies=copies)


def _can_replace(right: Cell, wrong: Cell) -> bool:
    """Return whether a cell can be copied across. Links and words each belong to one language."""
    return not (right.has_target or find_han(right.text)) and (wrong.is_code or not find_han(wrong.text))


def _shown(cell: Cell, against: Cell) -> str | Text:
    return quote_difference(cell.text, against.text) if cell.text else say("empty")


def _once_for_a_column(problems: list[Problem], rows: int) -> list[Problem]:
    """Return the problems of a column, or only the first where one side has the same in most rows."""
    same = any(len({problem.facts[side].key for problem in problems}) == 1 for side in (0, 1))
    if not (same and len(problems) >= max(_WHOLE_COLUMN, rows // 2 + 1)):
        return problems
    first = min(problems, key=lambda problem: (problem.severity or Severity.WARNING).rank)
    facts = tuple(fact for problem in problems for fact in problem.facts)
    message = say(
        "{message}; the column differs so in {count} of {rows} rows",
        message=first.message,
        count=len(problems),
        rows=rows,
    )
    return [replace(first, message=message, facts=facts, copies=())]


def _table(head: str, *rows: str) -> str:
    return "\n".join([head, "|---" * (head.count("|") - 1) + "|", *rows])


_EN, _ZH = "| Name | Type | Default |", "| 名称 | 类型 | 默认值 |"

RULE = Rule(
    name="drift/cell",
    severity=Severity.WARNING,
    summary="A type, default or version in a table differs between the languages",
    reason=(
        "An option's row is corrected in one language and forgotten in the other. Columns are matched by "
        "their titles, and a cell is compared by the names and numbers in it, so spacing, order and markup "
        "are free, as are the words for yes, no, none and the common types. A key or a value in a code span "
        "must not be translated. A column that differs alike in most rows is one finding."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example(_table(_EN, "| wrap | boolean | false |"), _table(_ZH, "| wrap | boolean | - |"), ".md"),
        Example(_table(_EN, "| label | Node | - |"), _table(_ZH, "| label | string | - |"), ".md"),
        Example(_table(_EN, "| align | string | `left` |"), _table(_ZH, "| align | string | `左` |"), ".md"),
    ),
    valid=(
        Example(_table(_EN, "| wrap | bool | - |"), _table(_ZH, "| wrap | 布尔值 | 无 |"), ".md"),
        Example(
            _table(_EN, "| okText | string | `OK` |"), _table(_ZH, "| okText | String | `确定` |"), ".md"
        ),
    ),
)
