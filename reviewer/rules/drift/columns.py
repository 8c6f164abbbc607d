"""Pairs the columns of two tables, and says what each holds."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from reviewer.model import Block, Kind, Link
from reviewer.text.script import simplified

Role = Literal["required", "default", "values", "type", "version", "description", "example", "name", "value"]

# The first that matches a column's title counts: "Default value" is no list of values.
_TITLES: dict[Role, str] = {
    "required": r"^(?:is )?(?:requi\w+|mandatory)\W*$|^(?:是否)?必[选填需须传要]|^要求$",
    "default": r"\bdefault|默认|缺省|预设",
    "values": r"\b(?:valid|allowed|accepted|possible|optional) values?|^(?:valid|values|range)$"
    r"|有效值|可选值|取值|范围",
    "type": r"^(?:data |value |return )?types?$|^(?:数据|值|参数|字段|返回值?)?(?:类型|型别)$",
    "version": r"\bversions?\b|^since$|^added in|版本",
    "description": r"descr|\bnotes?\b|meaning|remark|comment|expla|defin|purpose|summary"
    r"|描述|说明|备注|含义|解释",
    "example": r"example|sample|示例|例子|样例|举例",
    "name": r"^(?:name|propert|prop|param|arg|attr|field|key|option|flag|setting|variable)"
    r"|名[称字]?$|属性|参数|字段|^选项|[配设]置项|^键$",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _TITLES.items()}


class Column(NamedTuple):
    en: int
    zh: int
    role: Role


class Table(NamedTuple):
    head: Link
    rows: list[Link]


def cell_text(row: Block, column: int) -> str:
    """Return a cell as it is written. A row may end before its last cells."""
    return row.text[slice(*row.cells[column])].strip() if column < len(row.cells) else ""


def tables(links: Sequence[Link]) -> Iterator[Table]:
    """Yield the tables whose first rows are aligned, with the aligned rows that are in both."""
    table = None
    for link in links:
        rows = [block for block in link.en + link.zh if block.kind is Kind.ROW]
        if table and (not rows or any(row.level == 1 for row in rows)) and not link.moved:
            yield table
            table = None
        if len(rows) == 2 and link.en and link.zh:
            if rows[0].level == rows[1].level == 1:
                table = Table(link, [])
            elif table:
                table.rows.append(link)
    if table:
        yield table


def _roles(head: Block) -> list[Role]:
    titles = (simplified(cell_text(head, column).strip("*`_ ").lower()) for column in range(len(head.cells)))
    return [
        next((role for role, each in _PATTERNS.items() if each.search(title)), "value") for title in titles
    ]


def paired_columns(head: Link) -> list[Column]:
    """Return the columns that both tables have: by their titles, or else by their places."""
    en, zh = _roles(head.en[0]), _roles(head.zh[0])
    columns = [
        Column(at, zh.index(role), role)
        for at, role in enumerate(en)
        if role != "value" and en.count(role) == zh.count(role) == 1
    ]
    if len(en) == len(zh) and all(column.en == column.zh for column in columns):
        # A table that gives types in the place of the other's defaults has nothing to compare there.
        places = [at for at in range(len(en)) if {en[at], zh[at]} != {"type", "default"}]
        return [Column(at, at, zh[at] if en[at] == "value" else en[at]) for at in places]
    return columns
