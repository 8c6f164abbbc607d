"""Where a project would put a page's missing translation, learnt from the pairs that it has."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from reviewer.conventions import RECORD_PAGE
from reviewer.model import Language, Unit, other
from reviewer.project.files import FOLDERS, display_path
from reviewer.project.pairing.non_documents import is_readme
from reviewer.project.pairing.patterns import Patterns
from reviewer.project.workspace import Workspace
from reviewer.text.locales import CODE, marked_language
from reviewer.text.patterns import lazy_pattern

_ENDING = re.compile(r"[._-][^./_-]+\.[^./]+$|[._-][a-z]{2}[_-][A-Za-z]{2,4}\.[^./]+$")
_MARKED_PART = lazy_pattern(
    rf"(?i)(?<![^/]){CODE}(?=/)|(?<=[._-])(?:{CODE.replace('?P<en>', '?:')})(?=\.[^./]+$)"
)
_RECORDS = re.compile(RECORD_PAGE, re.IGNORECASE)


def is_record(page: str) -> bool:
    """Return whether a page is a licence, a changelog or the like, which few projects translate."""
    return bool(_RECORDS.fullmatch(Path(page).name))


def readings(page: str) -> Iterator[tuple[str, str]]:
    """Yield each pattern that a page fits, with the value of `{path}`."""
    if any(character in page for character in "{}*"):
        return
    ending = _ENDING.search(page)
    ends = [page.rfind("."), *([ending.start()] if ending else [])]
    starts = [0, *(slash.end() for slash in re.finditer("/", page))]
    for start in starts:
        for end in ends:
            if start < end:
                yield f"{page[:start]}{{path}}{page[end:]}", page[start:end]


class Layout:
    def __init__(self, workspace: Workspace, patterns: Patterns, units: Iterable[Unit]) -> None:
        """`units` are those of the whole project."""
        self._workspace, self._patterns = workspace, patterns
        self._votes: dict[tuple[Language, str], Counter[str]] = defaultdict(Counter)
        for unit in units:
            if unit.kind == "pages" and unit.en and unit.zh and unit.en != unit.zh:
                en, zh = workspace.relative(unit.en), workspace.relative(unit.zh)
                chinese = {path: pattern for pattern, path in readings(zh)}
                # A translated README does not mean that every file beside it is to be translated.
                if marked_language(en) or not is_readme(Path(en)):
                    for pattern, path in ((p, path) for p, path in readings(en) if path in chinese):
                        self._votes["zh", pattern][chinese[path]] += 1
                        self._votes["en", chinese[path]][pattern] += 1

    def place(self, page: str, language: Language) -> str | None:
        """Return the free path for a page's translation into `language`, or None if it is to have none."""
        if side := self._patterns.side_of(Path(page).absolute()):
            path: Path | None = side[1]
        elif is_record(page):
            path = None
        else:
            name = self._workspace.relative(page)
            found = self._like_its_neighbours(name, language) or self._by_its_marker(name, language)
            path = self._workspace.locate(found) if found else None
        return display_path(path) if path and not self._workspace.files.exists(path) else None

    def may_be_documentation(self, page: str) -> bool:
        """Return whether a page with no place may still be one to translate, as no pair shows otherwise."""
        return not (self._votes or is_record(page))

    def _like_its_neighbours(self, name: str, language: Language) -> str | None:
        for pattern, path in sorted(readings(name), key=lambda reading: -len(reading[0])):
            if votes := self._votes.get((language, pattern)):
                return votes.most_common(1)[0][0].replace("{path}", path)
        return None

    def _by_its_marker(self, name: str, language: Language) -> str | None:
        """Return the path with the other language's code, or with the name of its folder if it has one."""
        if marked_language(name) != other(language) or not (found := list(_MARKED_PART.finditer(name))):
            return None
        before, after, code = name[: found[-1].start()], name[found[-1].end() :], language
        if after.startswith("/"):
            entries = self._workspace.files.entries(self._workspace.locate(before))
            folders = (each for each, entry in entries.items() if entry in FOLDERS)
            return before + next((n for n in folders if marked_language(n) == language), code) + after
        return before + code + after
