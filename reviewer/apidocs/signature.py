"""Reads a Python signature as people write one on a page, which is often not valid Python."""

import re
from collections.abc import Iterator
from typing import Literal

from reviewer.model import Span
from reviewer.model.api import Parameter, Signature

_LONGEST_NAME = 300
_NAME = re.compile(
    r"\s*(?:(?:class|def|async)\s+)*@?(?P<name>[A-Za-z_][\w\\]*+(?:\.[\w\\]++)*+)\s*", re.ASCII
)
_TOKEN = re.compile(r"""'[^'\n]*+'|"[^"\n]*+"|[][(){}（）,，=:]""")
_PARAMETER = re.compile(
    r"(?P<stars>(?:\\?\*){0,2})\s*(?P<name>[^\s:=]*)\s*(?::[^=]*)?(?:=(?P<default>.*))?", re.S
)


def read_signature(text: str) -> Signature | None:
    """Return the signature in a text, or None if it does not start with a dotted name."""
    found = _NAME.match(text)
    if not found or len(found["name"]) > _LONGEST_NAME:
        return None
    name, span = found["name"].replace("\\", ""), Span(*found.span("name"))
    if not text.startswith(("(", "（"), found.end()):
        return Signature(name, span)
    cuts = list(_cuts(text, found.end() + 1))
    if not cuts or text[cuts[-1]] not in ")）":
        return Signature(name, span)
    inside = Span(found.end() + 1, cuts[-1])
    if f"{found['name']}(" in text[inside.end :]:  # one of several forms
        return Signature(name, span, inside)
    spans = [Span(start + 1, end) for start, end in zip([found.end(), *cuts], cuts, strict=False)]
    return Signature(name, span, inside, _parameters(text, spans))


def _cuts(text: str, start: int) -> Iterator[int]:
    """Yield the offsets of the commas, of the brackets around optional parameters, and of the end."""
    depth, in_value = 0, False
    for token in _TOKEN.finditer(text, start):
        mark = token[0]
        optional = mark == "]" or (mark == "[" and (not in_value or text.startswith(",", token.end())))
        if depth == 0 and (optional or mark in ",，)）"):
            yield token.start()
            in_value = False
            if mark in ")）":
                return
        elif mark in "([{（":
            depth += 1
        elif mark in ")]}）":
            depth -= 1
        elif mark in "=:":
            in_value = True


def _parameters(text: str, spans: list[Span]) -> tuple[Parameter, ...] | None:
    parameters = []
    for start, end in spans:
        written = text[start:end].strip()
        found = _PARAMETER.fullmatch(written)
        if not found or written in ("...", "…"):
            return None
        if found["name"] in ("", "/"):
            continue
        stars = found["stars"].count("*")
        kind: Literal["plain", "*", "**"] = "**" if stars == 2 else "*" if stars else "plain"
        default = None if found["default"] is None else found["default"].strip()
        start = text.index(written, start)
        name = found["name"].replace("\\", "")
        parameters.append(Parameter(name, written, default, kind, Span(start, start + len(written))))
    return tuple(parameters)
