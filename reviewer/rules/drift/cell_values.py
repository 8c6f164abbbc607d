"""Decides whether two table cells state the same type, default, version or answer."""

import html
import re

from reviewer.model import Block, RunKind, Severity
from reviewer.rules.drift.columns import Role
from reviewer.rules.facts import is_variable
from reviewer.text.locales import strip_markers
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import find_han, simplified
from reviewer.text.words import half_width

_NOTHING = frozenset(
    [
        "",
        "n/a",
        "na",
        "none",
        "null",
        "nil",
        "undefined",
        "empty",
        "unset",
        "无",
        "空",
        "不适用",
        "没有",
        "未设置",
    ]
)
_SAME_AS = (
    {
        word: meaning
        for meaning, words in {
            "true": "yes y on enable enabled required mandatory 是 真 开 开启 启用 必填 必选 必须 必需",
            "false": "no n off disable disabled optional 否 假 关 关闭 禁用 可选 选填 可选的",
            "boolean": "bool 布尔 布尔值 布尔型",
            "string": "str 字符串 字串",
            "integer": "int 整数 整型",
            "number": "数字 数值",
            "float": "浮点数 浮点型",
            "array": "list 数组 列表 阵列",
            "object": "对象 物件",
            "function": "func 函数",
        }.items()
        for word in words.split()
    }
    | dict.fromkeys("✅✓✔√", "true")
    | dict.fromkeys("❌✗✘✖×", "false")
)
# They join the values of a cell, and a translation may use a sign for them.
_JOINING = frozenset(
    """
    or and to of at least most min max minimum maximum since from later above newer higher than 或 或者 和
    """.split()  # noqa: SIM905
)
_TOKEN = lazy_pattern(
    r"(?<![\w.])-?\d[\d.]*(?<!\.)|[A-Za-z_][A-Za-z0-9_]*|\d+|\[\]|[^\W\d_a-zA-Z]+|[✅✓✔√❌✗✘✖×]"
)
_PARAMETER = re.compile(r"(?<=[(,])\s*\w+\??\s*:(?=[^{}]*(?:\{[^{}]*\}[^{}]*)*\))")
_NUMBER_MARKS = re.compile(r"\bv(?=\d)|(?<=\d),(?=\d{3}\b)")
_TYPED = re.compile(r"[a-z][a-z0-9]*(?:[-_.][a-z0-9]+)*|\w*(?:_|[a-z][A-Z])\w*", re.ASCII)
_PHRASE = re.compile(r"[A-Za-z']+(?: (?!or )[a-z]+)+")
_OPTION_ROLES = ("type", "default", "version", "required", "values")


class Cell:
    """A cell as a reader sees it: without its markup and the addresses of its links."""

    def __init__(self, row: Block, column: int) -> None:
        start, end = row.cells[column] if column < len(row.cells) else (0, 0)
        runs = [run for run in row.runs if start <= run.start < end]
        shown = [run for run in runs if not (run.role == "link" and run.kind is not RunKind.PROSE)]
        self.has_target = any(run.kind in (RunKind.URL, RunKind.REFERENCE) for run in runs)
        self.is_code = len(runs) == 1 and runs[0].kind is RunKind.LITERAL
        written = html.unescape(" ".join(map(row.text_of, shown))).replace("\\", "")
        self.text = " ".join(half_width(written).split())
        self._folded = simplified(self.text)

    @property
    def is_empty(self) -> bool:
        return self._folded.strip("-–—/* ").lower() in _NOTHING

    def tokens(self, role: Role) -> set[str]:
        """Return the names and numbers in it. A parameter's name is no part of a function's type."""
        text = _PARAMETER.sub("", self._folded) if role == "type" else strip_markers(self._folded)
        found = _TOKEN.findall(_NUMBER_MARKS.sub("", text.lower()).replace("[ ]", "[]"))
        return {_SAME_AS.get(token, token.removesuffix(".0")) for token in found} - _JOINING


def compare_cells(en: Cell, zh: Cell, role: Role) -> Severity | None:
    """Return how severe the difference between two cells is, or None if they agree or cannot be compared."""
    if en.is_empty or zh.is_empty:
        if en.text.isalpha() and find_han(zh.text):
            return None  # "none" has many translations
        return _against_nothing(zh if en.is_empty else en, role)
    if _is_translated_code(en, zh, role):
        return Severity.WARNING
    english, chinese = en.tokens(role), zh.tokens(role)
    if english == chinese:
        return None
    if role != "type" and not en.is_code and _PHRASE.fullmatch(en.text):
        return None
    if find_han(" ".join(english | chinese)):
        return None
    if role == "required":
        return Severity.WARNING if {*english, *chinese} == {"true", "false"} else None
    if find_han(zh.text) and not english <= set(_SAME_AS.values()):
        return None
    if role in _OPTION_ROLES:
        return Severity.WARNING
    # Elsewhere a cell may be a label, or a list that each language keeps for its own readers.
    return Severity.WARNING if role == "value" and _are_plain_values(english, chinese) else None


def _against_nothing(cell: Cell, role: Role) -> Severity | None:
    if cell.is_empty or role not in _OPTION_ROLES:
        return None
    # A list of values often only repeats the type, and an option is optional unless it is said not to be.
    implied = role == "values" or (role == "required" and cell.tokens(role) != {"true"})
    return Severity.HINT if implied else Severity.WARNING


def _is_translated_code(en: Cell, zh: Cell, role: Role) -> bool:
    """Return whether a key or a value that readers type is in Chinese. "OK" on a button is no such value."""
    if role in ("description", "example", "type", "required") or not find_han(zh.text) or en.text in zh.text:
        return False
    if en.is_code and zh.is_code:
        return bool(_TYPED.fullmatch(en.text))
    return role == "name" and not en.has_target and is_variable(en.text)


def _are_plain_values(english: set[str], chinese: set[str]) -> bool:
    """Return whether each cell is one number or one truth value."""
    both = english | chinese
    plain = both == {"true", "false"} or all(token.lstrip("-")[:1].isdigit() for token in both)
    return len(english) == len(chinese) == 1 and plain
