"""A gettext catalogue of terms, in either direction, with Weblate's `forbidden` and `read-only` flags."""

import re
from collections.abc import Iterator

import polib

from glossary.errors import GlossaryError
from glossary.formats.entries import by_language, language_of, named
from glossary.formats.table import clean, split
from glossary.terms import Term

_CLOSED_STRING = re.compile(r'[^"]*"(?:[^"\\]|\\.)*"\s*')


def read(data: bytes, path: str) -> Iterator[Term]:
    for entry in _catalogue(data, path):
        sources = split(clean(entry.msgid))
        if entry.obsolete or entry.fuzzy or not sources:
            continue
        targets = split(clean(entry.msgstr or entry.msgstr_plural.get(0, "")))
        avoided: list[str] = []
        if "forbidden" in entry.flags:
            avoided, sources, targets = (targets, sources, []) if targets else (sources, [], [])
        elif "read-only" in entry.flags:
            targets = targets or sources
        en, zh = (targets, sources) if sources and language_of(sources[0]) == "zh" else (sources, targets)
        note = " ".join(f"{entry.comment} {entry.tcomment}".split())
        line = entry.linenum or 1
        yield named(Term("", tuple(en), tuple(zh), *by_language(avoided), note=note, path=path, line=line))


def _catalogue(data: bytes, path: str) -> polib.POFile:
    try:
        encoding = polib.detect_encoding(path)
        text = data.decode(encoding).removeprefix("\ufeff")
        # polib takes an unclosed string, without its last character.
        for number, line in enumerate(text.split("\n"), 1):
            if line.lstrip().startswith(("msg", '"')) and not _CLOSED_STRING.fullmatch(line):
                raise GlossaryError("a string is not closed", line=number)
        return polib.pofile(path, encoding=encoding)
    except UnicodeDecodeError as error:
        line_number = data.count(b"\n", 0, error.start) + 1
        raise GlossaryError(
            f"not {error.encoding.upper()}; fix the header's charset", line=line_number
        ) from None
    except OSError as error:
        found = re.search(r"\(line (\d+)\)", str(error))
        raise GlossaryError("not a valid PO file", line=int(found[1]) if found else None) from None
