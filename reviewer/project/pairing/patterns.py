"""The `[[pair]]` and `[[api]]` patterns of the settings."""

import os
import re
from pathlib import Path

from reviewer.formats import unsupported_suffix
from reviewer.formats.strings import string_format
from reviewer.model import LANGUAGES, Language
from reviewer.project.walk import Matcher, path_matcher
from reviewer.project.workspace import Workspace

_ANY_PATH = r"(?!\.\./).+"  # never one that leads out of the project
_VARIABLE = re.compile(r"\{(\w+)\}")


def _compile(pattern: str) -> re.Pattern[str]:
    """Return a `[[pair]]` side as a regular expression. Only `{path}` may span folders."""
    parts, seen = [], set()
    for index, part in enumerate(_VARIABLE.split(pattern)):
        if index % 2 == 0:
            parts.append(re.escape(part))
        else:
            parts.append(
                f"(?P=_{part})"
                if part in seen
                else f"(?P<_{part}>{_ANY_PATH if part == 'path' else '[^/]+'})"
            )
            seen.add(part)
    return re.compile("".join(parts))


def _api_matcher(pattern: str) -> Matcher:
    return path_matcher((pattern.replace("\\", "/").removeprefix("./"),))


def api_source(workspace: Workspace, page: str) -> Path:
    """Return the source folder of the first `[[api]]` that covers an API page."""
    api = next(api for api in workspace.settings.api if _api_matcher(api.pages)(workspace.relative(page)))
    folder = workspace.locate(api.source.replace("\\", "/"))
    if not workspace.files.is_folder(folder):
        raise workspace.settings_error(
            f'the source of an [[api]] is not a folder: "{api.source}"', api.source
        )
    return folder


class Patterns:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._sides: list[tuple[re.Pattern[str], Language, str]] = []
        for pair in workspace.settings.pair:
            en, zh = (side.replace("\\", "/").removeprefix("./") for side in (pair.en, pair.zh))
            if set(_VARIABLE.findall(en)) != set(_VARIABLE.findall(zh)) or en == zh or "*" in en + zh:
                message = (
                    "the sides of a [[pair]] must differ and use the same variables, such as {path}, not *"
                )
                raise workspace.settings_error(message, pair.en)
            if suffix := unsupported_suffix(en) or unsupported_suffix(zh):
                message = f"a [[pair]] joins pages or string files; {suffix} files cannot be read"
                raise workspace.settings_error(message, pair.en)
            if bool(string_format(en)) != bool(string_format(zh)):
                raise workspace.settings_error("a [[pair]] cannot join a page with a string file", pair.en)
            for language, own, counterpart in zip(LANGUAGES, (en, zh), (zh, en), strict=True):
                self._sides.append((_compile(own), language, counterpart))
        # "docs/zh/{path}.md" must be tried before "docs/{path}.md", which matches the same files.
        self._sides.sort(key=lambda side: -len(side[0].pattern.replace(_ANY_PATH, ".+")))

    def side_of(self, page: Path) -> tuple[Language, Path] | None:
        """Return the page's language and the place of its counterpart, if a `[[pair]]` covers it."""
        for pattern, language, counterpart in self._sides:
            if found := pattern.fullmatch(self._workspace.relative(page)):
                for name, value in found.groupdict().items():
                    counterpart = counterpart.replace(f"{{{name[1:]}}}", value)
                return language, Path(os.path.normpath(self._workspace.locate(counterpart)))
        return None

    def is_api_page(self, page: Path) -> bool:
        return any(
            _api_matcher(api.pages)(self._workspace.relative(page)) for api in self._workspace.settings.api
        )
