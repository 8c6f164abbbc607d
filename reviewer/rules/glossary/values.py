"""Tells a product's name from a value that is spelt like it: a login, a setting, a constant or a label."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from glossary import Glossary, Match
from reviewer.model import MARKUP, Block, Document, Kind, Pair, Span
from reviewer.rules.quoted import is_interface_text, quotation_at
from reviewer.rules.rule import Context
from reviewer.text.script import simplified

_REACH = 80

# The heads of columns, and the names of fields, under which everything is typed as the program wants it.
_VALUE_HEAD = re.compile(
    r"(?:(?:default|valid|allowed|accepted|possible|supported|optional|example|sample|enum|initial) )?values?"
    r"(?: range)?|defaults?(?: setting)?|examples?|choices|options|enum|command|output|syntax|path"
    r"|user(?: ?name)?|password|(?:默认|预设|缺省|有效|可选|示例|枚举|初始|参数|允许的?|取)?值(?:范围)?"
    r"|默认|预设|示例|样例|可选项|命令|输出|路径|用户名?|密码"
)
_NAMED_BEFORE = re.compile(
    r"(?:\b(?:user ?name|user|login|password|host ?name|named|called|namespace|branch|folder|directory|tag"
    r"|label|value|key|option|parameter|argument|profile|group|type|enter|defaults?(?: value)?"
    r"|(?:log|logged|sign|signed) in as|set(?:ting)?(?: \S+){0,4} (?:to|as))(?: is| to| of(?= \x00))?"
    r"|(?:用户名|账号|帐号|密码|主机名|命名空间|名称|[认设省取]值|默认|预设|参数)\s?均?[为是：:]|用户名|密码"
    r"|[名设置改值]为|[设置]成|输入|填写|填入|\w ?=)[\s\x00:：]*$",
    re.IGNORECASE,
)
# "The default Linux kernel" and "enter GitHub issues" name no value, so the word must end its phrase.
_ENDS_PHRASE = re.compile(r"[\s\x00]*+(?:$|[^A-Za-z]|(?:and|or|to|for|in|on|if|when|with|as|by|at|then)\b)")
_CHOICES_BEFORE = re.compile(
    r"(?:\b(?:values?|options|choices|one of|either)\b|可选|取值|枚举|有效值)(?:[^.。]|\.\S)*$", re.IGNORECASE
)
_ITEM_BEFORE = re.compile(r"(?:^|[,，、|:：(（\[{]|\bor|\band|或者?|和|可选)[\s\x00]*$")
_ITEM_AFTER = re.compile(r"[\s\x00]*+(?:$|[,，、|.。;；)）\]}]|or\b|and\b|或|和)")
_COMMA_BESIDE = re.compile(r"[,，、|]|\bor\b|或")
_BETWEEN_ITEMS = r"[\s\x00]*(?:[,，、|/](?: or| and)?|or|and|或者?|和)[\s\x00]*"
_CONSTANT_BEFORE = re.compile(rf"(?<![A-Za-z])[A-Z][A-Z0-9_]+{_BETWEEN_ITEMS}$")
_CONSTANT_AFTER = re.compile(rf"{_BETWEEN_ITEMS}[A-Z][A-Z0-9_]+(?![a-z])")
_KIND_AFTER = re.compile(
    r"[\s\x00]*+(?:(?:(folder|target|user account|executable)|directory|user|group|command|binary"
    r"|package|module|branch|namespace|option|key|field|tag|label|profile|provider|plugin|extra)\b"
    r"|(文件夹|资料夹)|目录|用户(?!名)|命令|指令|模块|模组|套件|分支|命名空间|选项|参数|字段|标签|插件|包(?![含括]))"
)
_KEY_AFTER = re.compile(r"\x00*+(?:\s*[:：]| +[-–—] |\s*$)")
_SLASHED = re.compile(r"(?:[A-Za-z]+/){0,4}\x01(?:/[A-Za-z]+){0,4}")
# Systems that are often listed with a slash, but whose names are too ordinary for the glossary.
_SYSTEMS = frozenset({"windows", "mac", "unix", "ios", "gnu", "bsd", "wsl"})


class Use(Enum):
    PROSE = auto()
    DOUBTFUL = auto()  # it may be typed so; a fix is unsafe
    VALUE = auto()  # it is no finding


class _Column(NamedTuple):
    holds_values: bool
    holds_identifiers: bool


def is_verbatim(pair: Pair, block: Block, match: Match, context: Context) -> bool:
    """Return whether a match is in an interface's text, or in a column or field of values."""
    if is_interface_text(block, match.start, context):
        return True
    if block.kind is Kind.FIELD:
        return _is_value_head(block.name)
    column = _column_of(pair, block, match, context)
    return bool(column and column.holds_values)


def use_of_name(pair: Pair, block: Block, match: Match, context: Context) -> Use:
    """Return how a name with the wrong capitals is used."""
    if is_verbatim(pair, block, match, context):
        return Use.VALUE
    cell = _cell_of(block, match)
    before = simplified(block.prose[max(match.start - _REACH, cell.start) : match.start])
    after = simplified(block.prose[match.end : min(match.end + _REACH, cell.end)])
    quotation = quotation_at(block, match.start, context)
    uses = [_beside_slash(before, match.text, after, context.find(Glossary))]
    if quotation:
        uses.append(Use.VALUE if quotation == (match.start - 1, match.end + 1) else Use.DOUBTFUL)
    if match.text.islower() or match.text.isupper():  # as values are written
        uses.append(_in_sentence(before, match.text, after))
        if block.kind is not Kind.HEADING and not before.strip(f"{MARKUP} ") and _KEY_AFTER.match(after):
            column = _column_of(pair, block, match, context)
            uses.append(Use.VALUE if column and column.holds_identifiers else Use.DOUBTFUL)
    return max(uses, key=lambda use: use.value)


def _in_sentence(before: str, word: str, after: str) -> Use:
    if _NAMED_BEFORE.search(before) and _ENDS_PHRASE.match(after):
        return Use.VALUE
    opens, closes = _ITEM_BEFORE.search(before), _ITEM_AFTER.match(after)
    is_listed = bool(opens and closes and _COMMA_BESIDE.search(f"{opens[0]} {closes[0]}"))
    if _CHOICES_BEFORE.search(before) and (is_listed or (closes and _COMMA_BESIDE.search(closes[0]))):
        return Use.VALUE
    if word.isupper():
        return Use.VALUE if _CONSTANT_BEFORE.search(before) or _CONSTANT_AFTER.match(after) else Use.DOUBTFUL
    if kind := _KIND_AFTER.match(after):
        return Use.VALUE if kind.lastindex else Use.DOUBTFUL
    return Use.DOUBTFUL if is_listed or (before[-1:] + after[:1]) in ("<>", "{}", "[]") else Use.PROSE


def _beside_slash(before: str, word: str, after: str, glossary: Glossary | None) -> Use:
    """Return whether a slash parts products, as in "linux/macOS", or may part an owner from a repository."""
    if not (before.endswith("/") or after.startswith("/")):
        return Use.PROSE
    found = _SLASHED.search(f"{before}\x01{after}")
    others = {part.lower() for part in found[0].split("/")} - {"\x01"} if found else set()
    is_owner = word.islower() and not before.endswith("/")
    if all(part in _SYSTEMS or (glossary and part in glossary.words) for part in others):
        return Use.DOUBTFUL if is_owner and others - _SYSTEMS - {"macos", "linux"} else Use.PROSE
    return Use.VALUE if is_owner else Use.DOUBTFUL


def _cell_number(block: Block, match: Match) -> int:
    return max(bisect_right(block.cells, match.start, key=lambda cell: cell.start) - 1, 0)


def _cell_of(block: Block, match: Match) -> Span:
    return block.cells[_cell_number(block, match)] if block.cells else Span(0, len(block.text))


def _column_of(pair: Pair, block: Block, match: Match, context: Context) -> _Column | None:
    if not (block.cells and (page := pair.side(block.language))):
        return None
    number = _cell_number(block, match)
    if len(block.cells) == 2 and number == 1 and _is_value_head(_cell_texts(block)[0]):
        return _Column(holds_values=True, holds_identifiers=False)  # the heads are down the side
    columns = context.memo(_columns, page).get(block, ())
    return columns[number] if number < len(columns) else None


def _columns(page: Document) -> dict[Block, Sequence[_Column]]:
    """Return, for each row below a table's first, what the table's columns hold."""
    tables: list[list[Block]] = []
    for block in page.blocks:
        if block.kind is Kind.ROW:
            if block.level == 1 or not tables:
                tables.append([])
            tables[-1].append(block)
    found: dict[Block, Sequence[_Column]] = {}
    for head, *rows in tables:
        body = [_cell_texts(row) for row in rows]
        columns = [
            _Column(_is_value_head(name), _are_identifiers([row[at] for row in body if at < len(row)]))
            for at, name in enumerate(_cell_texts(head))
        ]
        found |= dict.fromkeys(rows, columns)
    return found


def _cell_texts(row: Block) -> list[str]:
    return [row.text[start:end].strip("*`_ \n") for start, end in row.cells]


def _is_value_head(text: str) -> bool:
    return bool(_VALUE_HEAD.fullmatch(re.split(r"[(（:：]", simplified(text.lower()))[0].strip()))


def _are_identifiers(cells: list[str]) -> bool:
    """Return whether most cells are single words that are all in one case."""
    words = [
        cell for cell in cells if cell.isascii() and " " not in cell and (cell.islower() or cell.isupper())
    ]
    return len(words) > max(len(cells) / 2, 1)
