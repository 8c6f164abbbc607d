"""Finds the units to check: which page goes with which, by its path, its text or the settings."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from reviewer.formats import CATALOGUE, MARKDOWN, format_found, unsupported_suffix
from reviewer.formats.format import PageFormat
from reviewer.formats.markdown.sections import language_sections
from reviewer.model import LANGUAGES, Failure, InputError, Language, Unit, other
from reviewer.project.files import display_path, read_bytes, read_source
from reviewer.project.locale_folders import LocaleFolders
from reviewer.project.non_documents import NonDocuments, Reason
from reviewer.project.traditional import split_off_traditional
from reviewer.project.walk import Matcher, Tree, path_matcher
from reviewer.project.workspace import Workspace
from reviewer.text.locales import CODE, THIRD_CODE, is_traditional, locale_in_path
from reviewer.text.script import THIRD_SCRIPT, count_han
from reviewer.text.words import COMMONEST_ENGLISH

_MARKED_FILE = re.compile(rf"(?i)(?P<rest>.+?)[._-]{CODE}")
_MARKED_FOLDER = re.compile(rf"(?i)(?:(?P<rest>.+?)[._-])??{CODE}")
# After an underscore these are too often words, as in "get_id".
_THIRD_FILE = re.compile(rf"(?i)(?:.+\.|readme[_-]){THIRD_CODE}")
_THIRD_FOLDER = re.compile(rf"(?i){THIRD_CODE}")
_FENCED_OR_COMMENT = re.compile(r"(?s)```.*?(?:```|\Z)|<!--.*?(?:-->|\Z)")

_Sides = dict[Language, Path]
_AUTODOC = re.compile(rb"(?:\.\. +|\{)auto(?:function|class|module|method|exception)\b")

_ANY_PATH = r"(?!\.\./).+"  # never one that leads out of the project
_VARIABLE = re.compile(r"\{(\w+)\}")


class Name(NamedTuple):
    """`key` is the path less its language markers and its suffix: counterparts share it."""

    key: Path
    language: Language | None
    third: bool = False  # marked as neither English nor Chinese


class _Folder(NamedTuple):
    key: Path
    language: Language | None
    counterparts: tuple[Path, ...]
    third: bool = False


def _language(marked: re.Match[str]) -> Language:
    return "en" if marked["en"] else "zh"


def is_language_folder(name: str) -> bool:
    marked = _MARKED_FOLDER.fullmatch(name)
    return bool(marked and not marked["rest"])


class Naming:
    """Reads the language markers in paths."""

    def __init__(self, tree: Tree, root: Path) -> None:
        self._tree = tree
        self._root = root
        self._folders: dict[Path, _Folder] = {}
        self._locale_folders = LocaleFolders(tree)
        self.of = cache(self._name)

    def _name(self, page: Path) -> Name:
        folder = self._folder(page.parent)
        if marked := _MARKED_FILE.fullmatch(page.stem):
            return Name(folder.key / marked["rest"], _language(marked))
        if folder.third or _THIRD_FILE.fullmatch(page.stem):
            return Name(page, None, third=True)
        return Name(folder.key / page.stem, folder.language)

    def counterpart_folders(self, folder: Path) -> tuple[Path, ...]:
        """Return where else the counterpart of a page in this folder may be."""
        return self._folder(folder).counterparts

    def _folder(self, folder: Path) -> _Folder:
        if folder not in self._folders:
            self._folders[folder] = self._study(folder)
        return self._folders[folder]

    def _among_languages(self, folder: Path) -> bool:
        return any(is_language_folder(sibling.name) for sibling in self._tree.folders_in(folder.parent))

    def _study(self, folder: Path) -> _Folder:
        if folder == folder.parent:
            return _Folder(folder, None, ())
        parent, inside = self._folder(folder.parent), folder.parent.is_relative_to(self._root)
        if marked := _MARKED_FOLDER.fullmatch(folder.name):
            twins = [
                sibling
                for sibling in self._tree.folders_in(folder.parent)
                if (also := _MARKED_FOLDER.fullmatch(sibling.name))
                and also["rest"] == marked["rest"]
                and _language(also) != _language(marked)
            ]
            # Without a twin, a folder above the project (a home folder named "zh") marks nothing.
            if twins or (inside and not marked["rest"]):
                key = parent.key / (marked["rest"] or "")
                return _Folder(key, _language(marked), tuple(twins) or (folder.parent,))
        if parent.third or (
            inside and _THIRD_FOLDER.fullmatch(folder.name) and self._among_languages(folder)
        ):
            return _Folder(folder, None, (), third=True)
        counterparts = [twin / folder.name for twin in parent.counterparts]
        if original := self._locale_folders.original_of(folder):
            return _Folder(self._folder(original).key, parent.language, (*counterparts, original))
        counterparts += self._locale_folders.translations_of(folder)
        if folder.is_relative_to(self._root) and parent.language is None:
            # One language may sit at the top, with the other in a folder beside its pages.
            counterparts += [
                child for child in self._tree.folders_in(folder) if is_language_folder(child.name)
            ]
        return _Folder(parent.key / folder.name, parent.language, tuple(counterparts))


def _text_of(page: Path) -> str:
    try:
        return read_source(str(page)).text
    except InputError:
        return ""  # the check itself reports why it cannot be read


def _language_of_text(text: str) -> Language | None:
    """Return the language that a page is written in, or None for a third one."""
    if text.isascii():
        return "en"
    text = _FENCED_OR_COMMENT.sub("", text)
    han, english = count_han(text), len(COMMONEST_ENGLISH.findall(text))
    if len(THIRD_SCRIPT.findall(text)) > max(han // 4, english * 2) and not language_sections(text):
        return None
    # A language switch such as "English | 简体中文" does not make a page Chinese.
    switch = count_han("".join(re.findall("简体中文|中文", text)))
    return "zh" if han - switch > english * 2 else "en"


class Discovery(NamedTuple):
    units: list[Unit]
    failures: list[Failure]
    left_out: dict[str, Reason]  # files that were found, and are not the project's documents


def find_units(workspace: Workspace, paths: Sequence[str | Path], pair_two: bool | None = None) -> Discovery:
    """Return the units that `paths` touch, in order of path.

    Two named pages in different languages are a pair if neither has a counterpart of its own. `pair_two`
    forces that, or forbids it.
    """
    finder = _Finder(workspace)
    named = [Path(os.path.abspath(path)) for path in paths or ["."]]  # noqa: PTH100 - symlinks keep their names
    files = finder.collect(named)
    units = list(filter(finder.keeps, finder.in_wanted_scripts(list(finder.units(files)), named)))
    two_pages = len(named) == 2 and files == set(named) and all(unit.kind == "pages" for unit in units)
    alone = all(len(unit.paths) == 1 for unit in units)
    if two_pages and (pair_two or (pair_two is None and alone)):
        sides = {language: page for page in named if (language := finder.language(page))}
        if len(sides) == 2:
            units = [_pages(sides)]
        elif pair_two:
            units = [_pages({"en": named[0], "zh": named[1]})]
    elif pair_two:
        raise InputError("--pair takes exactly two pages")
    # The counterpart of a document is one too, wherever it is.
    checked = {path for unit in units for path in unit.paths}
    left_out = {path: reason for path, reason in sorted(finder.left_out.items()) if path not in checked}
    return Discovery(sorted(set(units), key=lambda unit: unit.paths), finder.tree.failures, left_out)


def _pages(sides: _Sides) -> Unit:
    en, zh = sides.get("en"), sides.get("zh")
    return Unit("pages", display_path(en) if en else None, display_path(zh) if zh else None)


def _is_page(file: Path) -> bool:
    return isinstance(format_found(file.name), PageFormat)


def _shows_docstrings(page: Path) -> bool:
    try:
        return bool(_AUTODOC.search(read_bytes(display_path(page))))
    except InputError:
        return False  # the check of the pair reports it


class _Finder:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.tree = Tree(workspace)
        self._patterns = Patterns(workspace)
        self._naming = Naming(self.tree, workspace.root)
        self._text = lru_cache(8)(_text_of)
        self._non_documents = NonDocuments(workspace)
        self._unnamed: set[Path] = set()  # files that only a walk has found
        self.left_out: dict[str, Reason] = {}

    def collect(self, named: Sequence[Path]) -> set[Path]:
        """Return the files that are named, and the documents in the folders that are."""
        files: set[Path] = set()
        for path in named:
            if path.is_dir():
                means_all = self._non_documents.reason_for_folder(path)
                (files if means_all else self._unnamed).update(self.tree.walk(path, self._is_document))
            elif not path.is_file():
                self.tree.failures.append(Failure(display_path(path), None, "no such file or folder"))
            elif not self._is_document(path):
                self.tree.failures.append(
                    Failure(display_path(path), None, "not a .rst, .md, .mdx or .po file")
                )
            elif not self.tree.excluded(path):
                files.add(path)
        if self._workspace.root in named:
            for folder in self._workspace.outside_folders():
                self._unnamed.update(self.tree.walk(folder, lambda file: bool(self._patterns.side_of(file))))
        self._unnamed -= files
        return files | {
            file for file in self._unnamed if not self._leave_out(file, self._non_documents.reason_for(file))
        }

    def in_wanted_scripts(self, units: list[Unit], named: Sequence[Path]) -> list[Unit]:
        """Return the units without the Traditional Chinese ones that nobody asked for."""
        chosen = [path for path in named if path.is_file() or self._traditional_locale(path)]

        def is_asked_for(path: str) -> bool:
            file = Path(os.path.abspath(path))  # noqa: PTH100
            listed = (
                self.tree.included(file) or self._patterns.side_of(file) or self._patterns.is_api_page(file)
            )
            return bool(listed) or any(map(file.is_relative_to, chosen))

        workspace = self._workspace
        everything = partial(Tree(workspace).walk, workspace.root, self._is_document)
        units, skipped = split_off_traditional(workspace, units, is_asked_for, everything)
        self.left_out |= dict.fromkeys((unit.paths[-1] for unit in skipped), "traditional")
        # An English page is checked alone only if it has no counterpart in a script that is checked.
        paired = {unit.en for unit in units if unit.zh}
        return [unit for unit in units if unit.zh or unit.en not in paired]

    def _traditional_locale(self, path: Path) -> str | None:
        locale = locale_in_path(self._workspace.relative(path))
        return locale if is_traditional(locale) else None

    def keeps(self, unit: Unit) -> bool:
        """Return False for a page without a counterpart that is no document."""
        if unit.kind != "pages" or (unit.en and unit.zh):
            return True
        page = Path(os.path.abspath(unit.paths[0]))  # noqa: PTH100
        return not (
            page in self._unnamed and self._leave_out(page, self._non_documents.reason_for_lone(page))
        )

    def _leave_out(self, file: Path, reason: Reason | None) -> bool:
        """Record a file as left out and return True, unless there is no reason or the settings ask for it."""
        if not reason or self.tree.included(file) or self._patterns.is_api_page(file):
            return False
        if (side := self._patterns.side_of(file)) and side[1].is_file():
            return False
        self.left_out[display_path(file)] = reason
        return True

    def units(self, files: set[Path]) -> Iterator[Unit]:
        by_name = set()
        for file in files:
            if format_found(file.name) is CATALOGUE:
                yield Unit("catalogue", display_path(file), display_path(file))
            elif side := self._patterns.side_of(file):
                language, counterpart = side
                found = counterpart.is_file() and not self.tree.excluded(counterpart)
                yield self._unit(
                    {language: file, other(language): counterpart} if found else {language: file}
                )
            else:
                by_name.add(file)
        for group in chain.from_iterable(map(self._by_locale, self._with_namesakes(by_name))):
            yield from (
                self._unit(sides) for sides in self._match(group) if not by_name.isdisjoint(sides.values())
            )

    def language(self, page: Path) -> Language | None:
        """Return a page's language. An API page is Chinese even while it is only a signature."""
        name = self._naming.of(page)
        if name.third:
            return None
        return name.language or (
            "zh" if self._patterns.is_api_page(page) else _language_of_text(self._text(page))
        )

    def _unit(self, sides: _Sides) -> Unit:
        """Return the unit of these pages. An API page goes with its docstring if no page says more."""
        en, zh = sides.get("en"), sides.get("zh")
        if zh and self._patterns.is_api_page(zh) and (not en or _shows_docstrings(en)):
            return Unit("api", None, display_path(zh))
        page, *counterpart = sides.values()
        if not counterpart and self._holds_both(page):
            return _pages({"en": page, "zh": page})
        return _pages(sides)

    def _holds_both(self, page: Path) -> bool:
        if self._naming.of(page).language or format_found(page.name) is not MARKDOWN:
            return False
        return bool(language_sections(self._text(page)))

    def _is_document(self, file: Path) -> bool:
        return format_found(file.name) is not None or self._patterns.side_of(file) is not None

    def _with_namesakes(self, pages: set[Path]) -> list[list[Path]]:
        """Return the pages, grouped with every other page whose path differs only in language."""
        groups = defaultdict(list)
        for page in pages:
            groups[self._naming.of(page).key].append(page)
        folders = {page.parent for page in pages}
        for folder in folders.union(*map(self._naming.counterpart_folders, folders)):
            for page in self.tree.files_in(folder):
                if page in pages or not _is_page(page) or (key := self._naming.of(page).key) not in groups:
                    continue
                # An English page that a `[[pair]]` covers is still the original of a Traditional one.
                side = self._patterns.side_of(page)
                is_free = not side or (side[0] == "en" and any(map(self._traditional_locale, groups[key])))
                if is_free and not self.tree.excluded(page):
                    groups[key].append(page)
        return list(groups.values())

    def _by_locale(self, group: list[Path]) -> Iterator[list[Path]]:
        """Yield the group without its Traditional pages, then those of each locale with the English ones."""
        locales = {page: self._traditional_locale(page) for page in group}
        yield [page for page in group if not locales[page]]
        for locale in set(filter(None, locales.values())):
            yield [page for page in group if locales[page] == locale or self.language(page) == "en"]

    def _match(self, group: list[Path]) -> Iterator[_Sides]:
        """Yield pairs, then lone pages. Those with a language marker, and the same suffix, pair first."""
        languages = {page: self.language(page) for page in group}
        marked = {page for page in group if self._naming.of(page).language}
        candidates = sorted(
            (not {en, zh} <= marked, en.suffix != zh.suffix, en, zh)
            for en in group
            for zh in group
            if (languages[en], languages[zh]) == ("en", "zh") and {en, zh} & marked
        )
        for *_, en, zh in candidates:
            if en in languages and zh in languages:
                del languages[en], languages[zh]
                yield {"en": en, "zh": zh}
        yield from ({language: page} for page, language in languages.items() if language)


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


@lru_cache
def _api_matcher(pattern: str) -> Matcher:
    return path_matcher([pattern.replace("\\", "/").removeprefix("./")])


def api_source(workspace: Workspace, page: str) -> Path:
    """Return the source folder of the first `[[api]]` that covers an API page."""
    api = next(api for api in workspace.settings.api if _api_matcher(api.pages)(workspace.relative(page)))
    folder = workspace.locate(api.source.replace("\\", "/"))
    if not folder.is_dir():
        raise workspace.settings_error(
            f'the source of an [[api]] is not a folder: "{api.source}"', api.source
        )
    return folder


class Patterns:
    """The `[[pair]]` and `[[api]]` patterns of the settings."""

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
                message = (
                    f"a [[pair]] joins reStructuredText or Markdown pages; {suffix} files cannot be read"
                )
                raise workspace.settings_error(message, pair.en)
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
