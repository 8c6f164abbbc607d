"""`reviewer.toml`, or `[tool.reviewer]` in `pyproject.toml`: what it may hold, and where it is found."""

import re
import tomllib
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from reviewer.conventions import GENERATORS
from reviewer.model import InputError, Language, Severity
from reviewer.model.site import Renderer, SlugStyle
from reviewer.project.decoding import decode_source
from reviewer.project.files import Files, display_path

FORMAT_VERSION = 1
SETTINGS_FILE = "reviewer.toml"
GLOSSARY_FILE = "glossary.toml"
DECISIONS_FILE = "reviewer-decisions.jsonl"
REMARKS_FILE = "reviewer-remarks.jsonl"


class _Table(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    pass


class PairPattern(_Table, frozen=True):
    en: str
    zh: str

    def fixed_parts(self) -> list[str]:
        """Return each side's folder before its first variable, or its file if it has none."""
        sides = (side.replace("\\", "/") for side in (self.en, self.zh))
        return [side.partition("{")[0].rpartition("/")[0] if "{" in side else side for side in sides]


class ApiSettings(_Table, frozen=True):
    pages: str
    source: str


class GrammarSettings(_Table, frozen=True):
    url: str | None = None
    chinese: bool = False
    enable: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()


class SiteSettings(_Table, frozen=True):
    generator: str | None = None
    renderer: Renderer | None = None
    slugs: SlugStyle | None = None
    admonitions: tuple[str, ...] = ()
    callout_tags: tuple[str, ...] = ()
    code_shortcodes: tuple[str, ...] = ()
    paired_shortcodes: tuple[str, ...] = ()


class Settings(_Table, frozen=True):
    version: int = FORMAT_VERSION
    source: Literal["en", "zh", "both"] = "both"
    traditional: bool = False  # check Traditional Chinese even where there is Simplified
    packs: tuple[str, ...] | None = None  # None where the project has not chosen
    glossaries: tuple[str, ...] = ()
    memories: tuple[str, ...] = ()
    sync_markers: tuple[str, ...] = ()
    translate_later: bool = False
    exclude: tuple[str, ...] = ()
    select: tuple[str, ...] = ()
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    fail_on: Severity = Severity.ERROR
    severity: dict[str, Severity] = {}
    per_path_ignores: dict[str, tuple[str, ...]] = {}
    pair: tuple[PairPattern, ...] = ()
    api: tuple[ApiSettings, ...] = ()
    grammar: GrammarSettings = GrammarSettings()
    site: SiteSettings = SiteSettings()

    @property
    def original(self) -> Language | None:
        return None if self.source == "both" else self.source


def _parse(text: str, path: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise InputError(f"not valid TOML: {error}", path, int(line[1]) if line else None) from error


def _convert(table: dict[str, Any], text: str, path: str) -> Settings:
    version = table.get("version", FORMAT_VERSION)
    if type(version) is not int or version < 1:
        message = f'the setting "version" must be the number {FORMAT_VERSION}, without quotes'
        raise InputError(message, path, line_of(text, "version"))
    if version > FORMAT_VERSION:
        message = f"settings version {version} is not known to this release; upgrade reviewer"
        raise InputError(message, path, line_of(text, "version"))
    try:
        settings = msgspec.convert(table, Settings)
    except msgspec.ValidationError as error:
        cause, _, where = str(error).partition(" - at ")
        key = (re.findall(r"[\w-]{2,}", where) or [""])[-1]
        if unknown := re.search(r"unknown field `(.*)`", cause):
            tables = (Settings, PairPattern, ApiSettings, GrammarSettings, SiteSettings)
            known = [field.encode_name for kind in tables for field in msgspec.structs.fields(kind)]
            key = unknown[1]
            message = f'unknown setting "{key}"{did_you_mean(key, [name for name in known if name != key])}'
        else:
            message = f'the setting "{key}" is wrong: {cause}'
        raise InputError(message, path, line_of(text, key)) from error
    if (generator := settings.site.generator) is not None and generator not in GENERATORS:
        advice = did_you_mean(generator, list(GENERATORS)) or f"; choose from {', '.join(GENERATORS)}"
        raise InputError(f'unknown generator "{generator}"{advice}', path, line_of(text, "generator"))
    return settings


def did_you_mean(word: str, choices: Sequence[str]) -> str:
    nearest = get_close_matches(word.lower(), choices, n=1)
    return f'; did you mean "{nearest[0]}"?' if nearest else ""


def line_of(text: str, word: str) -> int | None:
    section = text.rfind("\n", 0, max(text.find("[tool.reviewer"), 0)) + 1
    found = re.compile(rf"(?m)^[^#\n]*?(?<![\w-]){re.escape(word)}(?![\w-])").search(text, section)
    return text.count("\n", 0, found.end()) + 1 if found else None


def settings_in(files: Files, folder: Path) -> tuple[Settings, str] | None:
    """Return the settings that a folder holds, with the path of their file."""
    for name in (SETTINGS_FILE, "pyproject.toml"):
        if not files.is_file(folder / name):
            continue
        path = display_path(folder / name)
        text = decode_source(path, files.read(path)).text
        if name == SETTINGS_FILE:
            return _convert(_parse(text, path), text, path), path
        table = _parse(text, path).get("tool", {}).get("reviewer") if "tool.reviewer" in text else None
        if table is not None:
            return _convert(table, text, path), path
    return None
