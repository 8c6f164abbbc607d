"""Brings the catalogue up to date with the code: python -m reviewer.locale.update

xgettext and Babel miss the calls inside an f-string, so the code is read with `ast`.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

import polib
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from reviewer.text.messages import CATALOGUE

_PACKAGE = Path(__file__).parents[1]
_FORMS = {"say": 1, "tr": 1, "tr_later": 1, "tr_count": 2}  # how many of a function's arguments are messages


def _in_python(code: str) -> Iterator[list[str]]:
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in _FORMS:
            yield [
                str(arg.value) for arg in call.args[: _FORMS[call.func.id]] if isinstance(arg, ast.Constant)
            ]


def _in_template(code: str) -> Iterator[list[str]]:
    for _, name, texts in extract_from_ast(Environment().parse(code), list(_FORMS), babel_style=False):
        yield list(filter(None, texts or ()))[: _FORMS[name]]


def messages_in_code() -> polib.POFile:
    """Return a template with every message that is passed to `tr` and its kin."""
    entries: dict[str, polib.POEntry] = {}
    for path in sorted([*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.html")]):
        read = _in_python if path.suffix == ".py" else _in_template
        place = path.relative_to(_PACKAGE.parent).as_posix(), ""
        for singular, *plural in filter(None, read(path.read_text("utf-8"))):
            flags = ["python-brace-format"] if "{" in singular else []
            entry = entries.setdefault(singular, polib.POEntry(msgid=singular, flags=flags))
            if plural:
                entry.msgid_plural, entry.msgstr_plural = plural[0], {0: ""}
            if place not in entry.occurrences:
                entry.occurrences.append(place)
    template = polib.POFile()
    template.extend(entries.values())
    return template


def update() -> None:
    """Write the catalogue with the code's messages in their order, and the translations that it had."""
    old, new = polib.pofile(str(CATALOGUE), encoding="utf-8"), messages_in_code()
    new.header, new.metadata, new.wrapwidth = old.header, old.metadata, 110
    known = {entry.msgid: entry for entry in old.translated_entries()}
    for entry in new:
        if (earlier := known.get(entry.msgid)) and earlier.msgid_plural == entry.msgid_plural:
            entry.msgstr, entry.msgstr_plural = earlier.msgstr, earlier.msgstr_plural
    new.save(str(CATALOGUE), newline="\n")


if __name__ == "__main__":
    update()
