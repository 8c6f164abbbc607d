"""The arguments that a format string takes, as `msgfmt --check` reads C, Python, Java and shell formats."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from reviewer.model import Span
from reviewer.model.wording import Text, say
from reviewer.text.patterns import lazy_pattern


class Argument(NamedTuple):
    """One use of an argument. `key` is its name, or its position from 1."""

    key: str | int
    type: str  # empty if it takes anything
    span: Span


class FormatError(ValueError):
    """A string that its language refuses to format."""

    def __init__(self, reason: Text, span: Span) -> None:
        super().__init__(reason)
        self.reason, self.span = reason, span


def _types(**letters: str) -> dict[str, str]:
    return {letter: name for name, own in letters.items() for letter in own}


_NO_DIRECTIVE = say("is no placeholder")
_MIXED = say("mixes placeholders with and without a number or a name")

_C = lazy_pattern(
    r"%(?:(?P<number>[0-9]{1,9})\$)?[-+ #0'I]*+(?:[0-9]+|(?P<width>\*(?:[0-9]{1,9}\$)?))?"
    r"(?:\.(?:[0-9]+|(?P<precision>\*(?:[0-9]{1,9}\$)?))?)?"
    r"(?:<PRI(?P<macro>[diouxX])(?P<bits>(?:LEAST|FAST)?(?:8|16|32|64)|MAX|PTR)>|(?P<size>[hlLqjzZt]*+)(?P<letter>.?))",
    re.DOTALL,
)
_C_TYPES = _types(
    int="di", unsigned="ouxX", double="eEfFgGaA", char="cC", string="sS", pointer="p", count="n", object="@"
)


def _c_type(found: re.Match[str]) -> str | None:
    if found["macro"]:
        return f"{_C_TYPES[found['macro']]} {found['bits'].replace('MAX', 'j')}"
    kind, size = (
        _C_TYPES.get(found["letter"]),
        found["size"].replace("q", "L").replace("Z", "z").replace("L", "ll"),
    )
    size = size[-2:] if size[-2:] in ("hh", "ll") else size[-1:]
    if kind in ("char", "string"):
        size = "l" if size.startswith("l") or found["letter"].isupper() else ""
    elif kind == "pointer" or (kind == "double" and size != "ll"):
        size = ""
    return kind and f"{kind} {size}"


def _c_arguments(text: str, *, objects: bool = False) -> Iterator[Argument]:
    positions, numbered, spans = count(1), set(), {}
    for found in _C.finditer(text):
        span = Span(*found.span())
        uses = [(star[1:-1], "int ") for star in found.group("width", "precision") if star]
        if (kind := _c_type(found)) and (objects or found["letter"] != "@"):
            uses.append((found["number"], kind))
        elif found["letter"] not in ("%", "m") or (found["number"] and not int(found["number"])):
            raise FormatError(_NO_DIRECTIVE, span)
        for number, its_type in uses:
            numbered.add(bool(number))
            if len(numbered) > 1:
                raise FormatError(_MIXED, span)
            key = int(number) if number else next(positions)
            spans[key] = span
            yield Argument(key, its_type, span)
    for expected, key in enumerate(sorted(spans), 1):
        if key != expected:
            raise FormatError(say("leaves out argument {expected}", expected=expected), spans[key])


_PYTHON = re.compile(
    r"%(?:\((?P<name>(?:[^()]|\([^()]*+\))*+)\))?[-+ #0]*+(?P<width>\*|[0-9]*)(?P<precision>\.(?:\*|[0-9]*))?"
    r"[hlL]?(?P<letter>.?)",
    re.DOTALL,
)
_PYTHON_TYPES = _types(
    int="diouxX", float="eEfgG", char="c", string="sr", ascii="a", capitals="F", percent="%"
)


def _python_arguments(text: str) -> Iterator[Argument]:
    positions = count(1)
    named: set[bool] = set()
    for found in _PYTHON.finditer(text):
        span, name = Span(*found.span()), found["name"]
        if not (kind := _PYTHON_TYPES.get(found["letter"])):
            raise FormatError(_NO_DIRECTIVE, span)
        if kind == "string" and re.fullmatch(r"\.0+", found["precision"] or ""):
            kind = "hidden"
        uses = [
            Argument(next(positions), "int", span)
            for part in found.group("width", "precision")
            if "*" in (part or "")
        ]
        if name is not None or kind != "percent":
            uses.append(Argument(next(positions) if name is None else name, kind, span))
        named.update(isinstance(use.key, str) for use in uses)
        if len(named) > 1:
            raise FormatError(_MIXED, span)
        yield from uses


_BRACES = re.compile(r"\{\{|\}\}|\{(?P<field>[^{}]*+(?:\{[^{}]*+\}[^{}]*+)*+)\}|[{}]")


def _brace_arguments(text: str) -> Iterator[Argument]:
    """Yield each field whole, with its attributes and its format, as msgfmt compares them."""
    positions = count(1)
    for found in _BRACES.finditer(text):
        span, field = Span(*found.span()), found["field"]
        if len(found[0]) == 1:
            raise FormatError(say("has no partner; write it twice to show a brace"), span)
        if field is not None:
            yield Argument(field if field[:1] not in ("", ":", "!") else next(positions), "", span)


_JAVA_MARK = re.compile(r"''|['{}]")
_JAVA_ELEMENT = re.compile(r"([0-9]{1,9})(?:,(time|date|number|choice)(?:,(.*))?)?", re.DOTALL)
_JAVA_NUMBER = re.compile(r"currency|percent|integer|.*[0#].*", re.DOTALL)
_JAVA_TYPES = {None: "", "time": "date", "date": "date", "number": "number", "choice": "number"}
_DEEPEST = 8


def _java_arguments(text: str, start: int = 0, end: int | None = None, level: int = 0) -> Iterator[Argument]:
    """Yield the arguments of a `MessageFormat`, in which an apostrophe quotes what follows it."""
    quoting, depth, opened = False, 0, 0
    for mark in _JAVA_MARK.finditer(text, start, len(text) if end is None else end):
        if mark[0][0] == "'" or quoting:
            quoting ^= mark[0] == "'" and not depth
            continue
        opened = opened if depth else mark.start()
        depth += 1 if mark[0] == "{" else -1
        if depth < 0:
            raise FormatError(say("has no partner"), Span(*mark.span()))
        if not depth:
            yield from _java_element(text, Span(opened, mark.end()), level)
    if depth:
        raise FormatError(say("is never closed"), Span(opened, opened + 1))


def _java_element(text: str, span: Span, level: int) -> Iterator[Argument]:
    found = _JAVA_ELEMENT.fullmatch(text, span.start + 1, span.end - 1)
    if not found or level > _DEEPEST:
        raise FormatError(_NO_DIRECTIVE, span)
    number, kind, style = found.groups()
    if style is not None and (
        (kind == "number" and not _JAVA_NUMBER.fullmatch(style))
        or (kind == "choice" and not all(re.match("[^#<≤]+[#<≤]", each) for each in style.split("|")[:-1]))
    ):
        raise FormatError(say("has a style that Java does not know"), span)
    yield Argument(int(number) + 1, _JAVA_TYPES[kind], span)
    if kind == "choice" and style:
        yield from _java_arguments(text, *found.span(3), level + 1)


_JAVA_PRINTF = re.compile(
    r"%(?:(?P<number>[0-9]{1,9})\$|(?P<again><))?(?P<flags>[-#+ 0,(]*+)(?P<width>[0-9]*)"
    r"(?P<precision>\.[0-9]+)?(?:(?P<time>[tT])[HIklMSLNpzZsQBbhAaCYyjmdeRTrDFc]|(?P<letter>.?))",
    re.DOTALL,
)
# Each conversion's type and flags. "." stands for a precision.
_JAVA_CONVERSIONS = {
    letter: (kind, flags)
    for letters, kind, flags in (
        ("bBhHsS", "any", "-#."),
        ("cC", "char", "-"),
        ("d", "int", "-+ 0,("),
        ("oxX", "int", "-#+ 0("),
        ("eEfgG", "float", "-#+ 0,(."),
        ("aA", "float", "-#+ 0."),
        ("%", "", "-"),
        ("n", "", ""),
    )
    for letter in letters
}


def _java_printf_arguments(text: str) -> Iterator[Argument]:
    positions, last = count(1), 0
    for found in _JAVA_PRINTF.finditer(text):
        span = Span(*found.span())
        conversion = ("date", "-") if found["time"] else _JAVA_CONVERSIONS.get(found["letter"])
        flags = found["flags"] + (found["precision"] or "")[:1]
        if not conversion or flags.strip(conversion[1]) or (found["letter"] == "n" and found["width"]):
            raise FormatError(_NO_DIRECTIVE, span)
        if conversion[0]:
            last = last if found["again"] else int(found["number"] or next(positions))
            if not last:
                raise FormatError(say("refers to no argument"), span)
            yield Argument(last, conversion[0], span)


SHELL_VARIABLE = re.compile(r"\$(?:\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*))", re.ASCII)
_DOLLAR = re.compile(rf"{SHELL_VARIABLE.pattern}|\$(?:\{{[^{{}}]*+\}}|\S?)", re.ASCII)


def _shell_arguments(text: str) -> Iterator[Argument]:
    for found in _DOLLAR.finditer(text):
        if not found.lastindex:
            raise FormatError(say("is no variable"), Span(*found.span()))
        yield Argument(found[found.lastindex], "", Span(*found.span()))


_READERS: dict[str, Callable[[str], Iterator[Argument]]] = {
    "c": _c_arguments,
    "objc": partial(_c_arguments, objects=True),
    "python": _python_arguments,
    "python-brace": _brace_arguments,
    "java": _java_arguments,
    "java-printf": _java_printf_arguments,
    "sh": _shell_arguments,
}


def format_languages(flags: Sequence[str]) -> list[str]:
    """Return the formats that an entry's flags name, such as "c" for `c-format`."""
    formats = (
        flag for flag in flags if flag.endswith("-format") and not flag.startswith(("no-", "impossible-"))
    )
    return [flag.removesuffix("-format").removeprefix("possible-") for flag in formats]


def read_arguments(language: str, text: str) -> dict[str | int, Argument] | None:
    """Return a string's arguments, or None if its format is not known here. Raises `FormatError`."""
    if language not in _READERS:
        return None
    arguments: dict[str | int, Argument] = {}
    for use in _READERS[language](text):
        first = arguments.setdefault(use.key, use)
        if not first.type:
            arguments[use.key] = use if use.type else first
        elif use.type and use.type != first.type:
            raise FormatError(say("uses an argument as two types"), use.span)
    return arguments
