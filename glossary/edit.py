"""Adds to a `glossary.toml`, and leaves its comments, layout and line ends as they are.

Each function raises `GlossaryError`, and writes nothing, if the result would not load.
"""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import tomlkit

from glossary.errors import GlossaryError
from glossary.formats import decode, read_bytes, toml
from glossary.saving import save
from glossary.terms import Term, checked


def add_term(path: Path, term: Term) -> bool:
    """Add a term, or its new spellings to the entry that it has. False if the file said it all already."""
    return bool(add_terms(path, [term]))


def allow_phrase(path: Path, term: Term, phrase: str) -> bool:
    """Leave `term` alone inside `phrase`. A term from a pack or another file keeps all else that it has."""
    allow = (" ".join(phrase.split()),)
    if term.name:
        return add_term(path, Term(name=term.name, allow=allow))
    if term.spellings:
        return add_term(path, Term(en=term.en[:1], zh=() if term.en else term.zh[:1], allow=allow))
    return add_term(path, Term(avoid_en=term.avoid_en, avoid_zh=term.avoid_zh, allow=allow))


def add_terms(path: Path, terms: Iterable[Term]) -> list[Term]:
    """Add terms, creating the file if need be. Returns the entries that are new or changed."""
    name = path.as_posix()
    if path.suffix.lower() != ".toml":
        raise GlossaryError("terms can be added only to a .toml glossary", name)
    data = read_bytes(path) if path.exists() else f"version = {toml.VERSION}\n".encode()
    entries = list(toml.read(data, name))
    before = {term.key: term for term in checked(entries)}
    changed = [term for term in checked([*entries, *terms]) if term != before.get(term.key)]
    if not changed:
        return []
    text = decode(data, name)
    newline = "\r\n" if "\r\n" in text else "\n"
    if any(entry.line is None for entry in entries):
        raise GlossaryError("cannot be edited unless each term starts with a [[term]] line", name)
    if text and not text.endswith("\n"):
        text += newline
    text = _amended(text, entries, {term.key: term for term in changed}, newline)
    text += as_toml(term for term in changed if term.key not in before).replace("\n", newline)
    result = (codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b"") + text.encode()
    checked(toml.read(result, name))
    save(path, result)
    return changed


def as_toml(terms: Iterable[Term]) -> str:
    """Return the terms as `[[term]]` tables, each after an empty line."""
    lines = []
    for term in terms:
        lines += ["", "[[term]]"]
        lines += [f"{key} = {tomlkit.item(value).as_string()}" for key, value in toml.as_table(term).items()]
    return "".join(f"{line}\n" for line in lines)


def _amended(text: str, entries: list[Term], terms: dict[str, Term], newline: str) -> str:
    """Return the text with its entries changed. Each is parsed alone, or tomlkit would misplace a new key."""
    lines = text.split("\n")
    end = len(lines)
    first_entries = {entry.key: entry for entry in reversed(entries)}
    for entry in reversed(entries):
        start = (entry.line or 1) - 1
        if entry.key in terms and first_entries[entry.key] is entry:
            while lines[end - 1].strip()[:1] in ("", "#"):
                end -= 1
            table = _with_keys("\n".join(lines[start:end]) + "\n", entry, terms[entry.key])
            lines[start:end] = re.sub(r"\r?\n", newline, table).split("\n")[:-1]
        end = start
    return "\n".join(lines)


def _with_keys(text: str, entry: Term, term: Term) -> str:
    document: Any = tomlkit.parse(text)
    old = toml.as_table(entry)
    for key, value in toml.as_table(term).items():
        if value != old.get(key):
            _put(document["term"][0], key, value)
    return str(document.as_string())


def _put(table: Any, dotted: str, value: Any) -> None:
    parent, _, key = dotted.rpartition(".")
    if parent and parent not in table:
        table.append(tomlkit.key([parent, key]), value)
        return
    holder = table[parent] if parent else table
    if isinstance(holder.get(key), list) and isinstance(value, list):
        # Item by item, which keeps the comments inside the list.
        holder[key].extend([item for item in value if item not in holder[key]])
    else:
        holder[key] = value
