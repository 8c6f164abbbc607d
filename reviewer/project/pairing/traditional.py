"""Decides whether a project's Traditional Chinese files are checked beside its Simplified ones."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from reviewer.formats import CATALOGUE, format_found
from reviewer.model import InputError, Unit
from reviewer.project.workspace import Workspace
from reviewer.text.locales import chinese_locale, is_traditional, locale_in_path

_HEADER_BYTES = 16_384
_LANGUAGE_HEADER = re.compile(rb'(?:"|\\n)Language: *([\w-]+)')


def declared_locale(workspace: Workspace, file: str | Path) -> str | None:
    """Return the Chinese locale that a file's path names, or else a catalogue's header."""
    locale = locale_in_path(workspace.relative(file))
    if locale in (None, "zh") and format_found(Path(file).name) is CATALOGUE:
        # The check itself reports a file that cannot be read.
        with suppress(InputError):
            if header := _LANGUAGE_HEADER.search(workspace.files.read(str(file)), 0, _HEADER_BYTES):
                return chinese_locale(header[1].decode())
    return locale


def split_off_traditional(
    workspace: Workspace,
    units: list[Unit],
    is_asked_for: Callable[[str], bool],
    all_documents: Callable[[], Iterable[Path]],
) -> tuple[list[Unit], list[Unit]]:
    """Return the units to check, and the Traditional ones to skip.

    Most projects with both scripts convert one from the other, and would get each finding twice.
    """
    if workspace.settings.traditional:
        return units, []
    locales = {unit: declared_locale(workspace, unit.zh) for unit in units if unit.zh}
    skipped = {unit for unit in locales if is_traditional(locales[unit]) and not is_asked_for(unit.paths[-1])}
    if not (skipped and any(_signs_of_simplified(workspace, locales, all_documents))):
        return units, []
    return [unit for unit in units if unit not in skipped], list(skipped)


def _signs_of_simplified(
    workspace: Workspace, locales: dict[Unit, str | None], all_documents: Callable[[], Iterable[Path]]
) -> Iterator[bool]:
    """Yield for each file whether it is Simplified Chinese: first those at hand, then the whole project's."""
    for unit, locale in locales.items():
        yield not is_traditional(locale) and bool(locale or (unit.kind == "pages" and unit.en))
    for file in all_documents():
        locale = declared_locale(workspace, file)
        yield bool(locale) and not is_traditional(locale)


def skipped_note(paths: list[str]) -> str:
    what = paths[0] if len(paths) == 1 else f"{len(paths):,} files, such as {min(paths)},"
    return f"skipped {what} in Traditional Chinese; to check it, name it or set traditional = true"
