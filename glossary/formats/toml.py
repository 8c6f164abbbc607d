"""`glossary.toml`, the project's own format."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from glossary.errors import GlossaryError, unknown
from glossary.formats import decode
from glossary.terms import LANGUAGES, LEVELS, SCOPES, Language, Term

VERSION = 1

_TERM_KEYS = frozenset(
    {"name", "en", "zh", "zh-hant", "avoid", "allow", "note", "pair", "match-case", "level", "scope"}
)
_HEADER = re.compile(r"""\s*\[\[\s*["']?term["']?\s*\]\]""")


class _KeyFaultError(Exception):
    """A key and what is wrong with it, before its line is known."""


def read(data: bytes, path: str) -> Iterator[Term]:
    text = decode(data, path)
    lines = text.split("\n")
    line = None
    try:
        tables = _tables(_parse(text, path))
        headers = [number for number, content in enumerate(lines, 1) if _HEADER.match(content)]
        for number, table in enumerate(tables):
            line = headers[number] if len(headers) == len(tables) else None
            yield _term(table, path, line)
    except _KeyFaultError as fault:
        key, message = fault.args
        raise GlossaryError(message, path, _line_of(key, lines, line or 1) or line) from None


def as_table(term: Term) -> dict[str, Any]:
    """Return the keys that say `term`, in the order they are written. Those of `avoid` are dotted."""
    table = {
        "name": term.name,
        "en": term.en[0] if len(term.en) == 1 else list(term.en),
        "zh": term.zh[0] if len(term.zh) == 1 else list(term.zh),
        "zh-hant": term.zh_hant[0] if len(term.zh_hant) == 1 else list(term.zh_hant),
        "avoid.en": list(term.avoid_en),
        "avoid.zh": list(term.avoid_zh),
        "avoid.zh-hant": list(term.avoid_zh_hant),
        "allow": list(term.allow),
        "note": term.note,
        "match-case": term.match_case,
        "level": "" if term.level == "error" else term.level,
        "scope": "" if term.scope == "all" else term.scope,
    }
    given: dict[str, Any] = {key: value for key, value in table.items() if value}
    if term.pair != LANGUAGES:
        given["pair"] = term.pair[0] if term.pair else False
    return given


def _parse(text: str, path: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        raise GlossaryError(f"not valid TOML: {error}", path, line) from None
    except RecursionError:
        raise GlossaryError("not valid TOML: nested too deeply", path) from None


def _tables(document: dict[str, Any]) -> list[dict[str, Any]]:
    version = document.get("version", VERSION)
    if type(version) is not int or version < 1:
        raise _KeyFaultError("version", f'"version" must be {VERSION}')
    if version > VERSION:
        raise _KeyFaultError("version", f"version {version} is newer than this program reads; upgrade it")
    if stray := next((key for key in document if key in _TERM_KEYS), None):
        raise _KeyFaultError(stray, f'"{stray}" needs a [[term]] line above it')
    _check_keys(document, frozenset({"version", "term"}))
    tables = document.get("term", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise _KeyFaultError("term", "each term starts with [[term]], in double brackets")
    return tables


def _term(table: dict[str, Any], path: str, line: int | None) -> Term:
    _check_keys(table, _TERM_KEYS)
    avoid = table.get("avoid", {})
    if not isinstance(avoid, dict):
        raise _KeyFaultError("avoid", '"avoid" needs a language: write avoid.en or avoid.zh')
    _check_keys(avoid, frozenset({*LANGUAGES, "zh-hant"}))
    match_case, level = table.get("match-case", False), table.get("level", "error")
    if not isinstance(match_case, bool):
        raise _KeyFaultError("match-case", '"match-case" must be true or false')
    if level not in LEVELS:
        raise _KeyFaultError("level", '"level" must be "error", "warning" or "hint"')
    if (scope := table.get("scope", "all")) not in SCOPES:
        raise _KeyFaultError("scope", '"scope" must be "all", "translation" or "label"')
    return Term(
        name=" ".join(_string(table, "name").split()),
        en=_strings(table, "en"),
        zh=_strings(table, "zh"),
        avoid_en=_strings(avoid, "en"),
        avoid_zh=_strings(avoid, "zh"),
        zh_hant=_strings(table, "zh-hant"),
        avoid_zh_hant=_strings(avoid, "zh-hant"),
        allow=_strings(table, "allow"),
        note=_string(table, "note"),
        pair=_pair(table.get("pair", True)),
        match_case=match_case,
        level=level,
        scope=scope,
        path=path,
        line=line,
    )


def _check_keys(table: dict[str, Any], known: frozenset[str]) -> None:
    for key in table:
        if key not in known:
            raise _KeyFaultError(key, unknown("key", key, known))


def _string(table: dict[str, Any], key: str) -> str:
    value = table.get(key, "")
    if not isinstance(value, str):
        raise _KeyFaultError(key, f'"{key}" must be a string')
    return value


def _strings(table: dict[str, Any], key: str) -> tuple[str, ...]:
    if key not in table:
        return ()
    values = table[key] if isinstance(table[key], list) else [table[key]]
    if not all(isinstance(value, str) for value in values):
        raise _KeyFaultError(key, f'"{key}" must be a string or a list of strings')
    return tuple(" ".join(value.split()) for value in values)


def _pair(value: object) -> tuple[Language, ...]:
    if not isinstance(value, bool) and value not in LANGUAGES:
        raise _KeyFaultError("pair", '"pair" must be true, false, "en" or "zh"')
    return tuple(language for language in LANGUAGES if value is True or value == language)


def _line_of(key: str, lines: list[str], first: int) -> int | None:
    """Return the line of a key, looking from its term's header on, as tomllib keeps no positions."""
    written = re.compile(rf"""(?:^|^[^#]*[\[.{{,])\s*["']?{re.escape(key)}["']?\s*[=.\]]""")
    return next((at for at, line in enumerate(lines[first - 1 :], first) if written.match(line[:500])), None)
