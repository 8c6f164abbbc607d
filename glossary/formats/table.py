"""Term tables, whichever kind of file they came from: their headers, rows and cells."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple
from unicodedata import normalize

from glossary import limits
from glossary.errors import GlossaryError
from glossary.folding import HAN
from glossary.formats.entries import by_language, with_names
from glossary.scripts import simplified
from glossary.terms import LANGUAGES, Term

_SEPARATOR = re.compile(r"[;；,，、|\n]|\s[/／]\s")
_SLASH = re.compile(rf"(?<=[{HAN}])[/／]|[/／](?=[{HAN}])|(?<=[a-z]{{3}})/(?=[a-z]{{3}})")
_REMARK = re.compile(r"(?: \(|（|(?<=[^\x00-\x7f])\()([^()（）]*)[)）]")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))
_NOTHING = re.compile(r"\W*|n/a|无", re.IGNORECASE)
_FORMULA = ("=", "+", "-", "@")

Column = Literal[
    "name",
    "en",
    "zh",
    "zh-hant",
    "avoid-zh-hant",
    "term",
    "variant",
    "avoid",
    "allow",
    "note",
    "pair",
    "status",
]

_LONGEST_HEADER = 40
_FILLER = (
    r"(?:terms?|names?|words?|text|translation|preferred|approved"
    r"|术语|名称|名词|词汇|词条|全称|原文|译文|翻译|译名|译法|推荐|标准|名|词)"
)
_ENGLISH = r"(?:english|eng?|us|gb|uk|source|target|英文|英语|英)"
_CHINESE = r"(?:chinese|simplified|zho?|cn|hans|source|target|简体|中文|汉语|简中|中|释义)"
# The first that fits counts: "Forbidden (Chinese)" is no column of Chinese terms.
_HEADERS: tuple[tuple[Column, str], ...] = (
    ("status", r"status|flags?|状态"),
    (
        "avoid",
        r".*(?:avoid|forbid|deprecated|banned|prohibited|wrong|incorrect|do(?:no|n)tuse|notrecommended"
        r"|禁用|禁止|避免|不推荐|不建议|不要|勿用|弃用|废弃|错误|误译|误用).*",
    ),
    ("allow", r"allow(?:ed)?(?:phrases)?|exceptions?|允许|例外"),
    ("name", r"name|productname|brand|专有名词|产品名称?"),
    ("pair", r"pair"),
    ("term", rf"(?:{_FILLER}|source|target|use|correct|正确|写法|用法|源语言|目标语言)+"),
    ("en", rf"{_FILLER}*{_ENGLISH}(?:{_ENGLISH}|{_FILLER})*"),
    ("zh", rf"{_FILLER}*(?!释义){_CHINESE}(?:{_CHINESE}|{_FILLER})*"),
    ("variant", r".*(?:abbr|acronym|synonym|variant|alias|alternative|缩写|缩略|简称|别名|同义).*"),
    ("note", r".*(?:note|comment|remark|description|definition|explanation|备注|说明|注释|定义|释义|解释).*"),
)
_TRADITIONAL = re.compile("繁体?|正体|traditional|hant|(?<=zh)(?:tw|hk)")
_TRADITIONAL_COLUMNS: dict[Column | None, Column] = {
    "zh": "zh-hant",
    "term": "zh-hant",
    "avoid": "avoid-zh-hant",
}
_SPELLINGS = ("en", "zh", "zh-hant", "term", "name")

Row = tuple[int, Sequence[str]]
"""A line number and the cells on it."""

HEADER = ("name", "en", "zh", "avoid", "allow", "note", "pair")

_ROWS_ABOVE_HEADER = 50
_FORBIDDING = ("forbid", "deprecated", "禁用", "禁止", "弃用", "废弃")


def clean(cell: str) -> str:
    text = cell.translate(_INVISIBLE).strip()
    return text[1:] if text.startswith("'") and text.lstrip("'").startswith(_FORMULA) else text


def as_text(cell: str) -> str:
    """Return the text with the apostrophe that keeps a spreadsheet from running it as a formula."""
    return f"'{cell}" if cell.lstrip("' \t\r\n").startswith(_FORMULA) else cell


def split(cell: str, *, at_slashes: bool = True) -> list[str]:
    """Return the spellings in a cell. One that ends in a semicolon is cut at semicolons only."""
    if cell.endswith(";"):
        return [text for part in cell.split(";") if (text := " ".join(part.split()))]
    abbreviations = [text for text in _REMARK.findall(cell) if _is_abbreviation(text)]
    bare = _REMARK.sub("", cell)
    parts = _SEPARATOR.split(_SLASH.sub(";", bare) if at_slashes else bare) + abbreviations
    return [text for part in parts if not _NOTHING.fullmatch(text := " ".join(part.split()))]


def join(spellings: Sequence[str]) -> str:
    """Return the cell that `split` takes apart again."""
    cell = "; ".join(spellings)
    return cell if split(cell) == list(spellings) else f"{cell};"


def _is_abbreviation(text: str) -> bool:
    return text.isascii() and " " not in text and sum(map(str.isupper, text)) > 1


def read_header(cells: Sequence[str]) -> dict[int, Column]:
    """Return the meaning of each column that has one; empty if the row is no header."""
    columns = {number: column for number, cell in enumerate(cells) if (column := _meaning(cell))}
    kinds = list(columns.values())
    has_spellings = any(kind in _SPELLINGS for kind in kinds)
    return columns if has_spellings and (len(kinds) > 1 or kinds == ["name"]) else {}


def _meaning(header: str) -> Column | None:
    if len(header) > _LONGEST_HEADER:
        return None
    text = simplified(normalize("NFKC", header).lower())
    # A header may repeat itself in the other language, or add a remark: "英文 English", "中文 (必填)".
    for part in (text, *re.split(r"[(/\n]", text)[:1], *re.findall(r"[^\x00-\x7f]+", text)[:1]):
        letters = re.sub(r"[\W_]+", "", part)
        if _TRADITIONAL.search(letters):
            return _TRADITIONAL_COLUMNS.get(_column_named(_TRADITIONAL.sub("", letters) or "zh"))
        if column := _column_named(letters):
            return column
    return None


def _column_named(letters: str) -> Column | None:
    return next((column for column, pattern in _HEADERS if re.fullmatch(pattern, letters)), None)


class Table(NamedTuple):
    columns: dict[int, Column]
    rows: Iterator[Row]


def find_table(rows: Iterable[Row]) -> Table | None:
    """Return the rows below the first one that is a header. Titles and empty rows may stand above it."""
    filled = ((line, row[: limits.COLUMNS]) for line, row in rows if any(map(str.strip, row)))
    for _, (_, row) in zip(range(_ROWS_ABOVE_HEADER), filled, strict=False):
        if columns := read_header([clean(cell) for cell in row]):
            return Table(columns, (other for other in filled if other[1] != row))
    return None


def read_tables(candidates: Iterable[Table | None], path: str) -> list[Term]:
    """Return the terms of several tables. Those that name both languages come first."""
    tables = [table for table in candidates if table]
    if not tables:
        raise GlossaryError('no header row; name the columns, such as "English", "Chinese" and "Avoid"', path)
    bilingual = [table for table in tables if {"en", "zh"} <= set(table.columns.values())]
    terms = (_term(columns, row, path, line) for columns, rows in bilingual or tables for line, row in rows)
    return with_names([term for term in terms if term])


def as_rows(terms: Iterable[Term]) -> list[tuple[str, ...]]:
    """Return a header and a row for each term. Traditional Chinese gets columns only if a term has it."""
    terms = list(terms)
    rows = [(*HEADER, "zh-hant", "avoid-zh-hant"), *map(_as_row, terms)]
    return rows if any(term.traditional for term in terms) else [row[: len(HEADER)] for row in rows]


def _as_row(term: Term) -> tuple[str, ...]:
    lists = (term.en, term.zh, term.avoid_en + term.avoid_zh, term.allow)
    pair = "" if term.pair == LANGUAGES else term.pair[0] if term.pair else "no"
    return (term.name, *map(join, lists), term.note, pair, join(term.zh_hant), join(term.avoid_zh_hant))


def _term(columns: dict[int, Column], row: Sequence[str], path: str, line: int) -> Term | None:
    given: dict[Column, list[str]] = defaultdict(list)
    for number, column in columns.items():
        if number < len(row) and (cell := clean(row[number])):
            given[column].append(cell)
    # "I/O" beside "输入/输出" is one term with a slash in it.
    at_slashes = sum("/" in cell for cell in given["en"] + given["zh"] + given["term"]) < 2

    def spellings(*kinds: Column) -> list[str]:
        return [text for kind in kinds for cell in given[kind] for text in split(cell, at_slashes=at_slashes)]

    en, zh = spellings("en"), spellings("zh")
    if len(given["term"]) == 2 and given["term"][0] == given["term"][1]:
        zh += spellings("term")
    more_en, more_zh = by_language(spellings("term", "variant"))
    approved_en, approved_zh = tuple(dict.fromkeys([*en, *more_en])), tuple(dict.fromkeys([*zh, *more_zh]))
    avoided = spellings("avoid")
    if any(word in cell.lower() for cell in given["status"] for word in _FORBIDDING):
        avoided, approved_zh = [*avoided, *approved_zh], ()
        given["avoid-zh-hant"] += given.pop("zh-hant", [])
    name = " ".join("".join(given["name"][:1]).split())
    zh_hant, avoided_hant = spellings("zh-hant"), spellings("avoid-zh-hant")
    if not (name or approved_en or approved_zh or avoided or zh_hant or avoided_hant):
        return None
    pair = "".join(given["pair"]).lower()
    return Term(
        name,
        approved_en,
        approved_zh,
        *by_language(avoided),
        allow=tuple(spellings("allow")),
        note=" ".join(" ".join(given["note"]).split()),
        pair=tuple(side for side in LANGUAGES if pair == side or pair not in ("no", "false", *LANGUAGES)),
        path=path,
        line=line,
        zh_hant=tuple(zh_hant),
        avoid_zh_hant=tuple(avoided_hant),
    )
