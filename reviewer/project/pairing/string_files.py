"""Finds the twin of a string file or a navigation file, by the locale names in their paths."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from reviewer.formats import unsupported_suffix
from reviewer.formats.strings import string_format
from reviewer.formats.strings.navigation import is_navigation
from reviewer.model import Language, Unit
from reviewer.project.decoding import text_of
from reviewer.project.files import display_path
from reviewer.project.pairing.naming import Name, Naming
from reviewer.project.walk import Tree
from reviewer.text.locales import CODE, is_language_code
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import HAN

_MARKED = re.compile(rf"(?i)(?:(?P<rest>.+?)[._-])??(?:{CODE}|(?P<us>enUS)|zhCN)")
_LOCALES_FOLDER = re.compile(
    r"(?i)(?:^|[/._-])(?:i18n|l10n|nls|intl|locales?|lang\w*|translations?)(?:$|[/._-])"
)
_CHINESE = lazy_pattern(rf"(?m)^[ \t]*+(?![#!]|//|/?\*)[^\n]*?(?:[{HAN}]|\\u[4-9])")
_NEVER = ("package", "package-lock", "composer", "tsconfig", "manifest")
_TESTS = (".d", ".test", ".spec", ".min")
_DATA = (".csv", ".tsv", ".jsonl", ".svg", ".py", ".pyi", ".pdf", ".mo", ".pot", ".xlsx", ".docx")


def is_in_locales(name: str) -> bool:
    """Return whether a path from the project's root says that its file holds an interface's strings."""
    return bool(_LOCALES_FOLDER.search(name))


def unit_of_strings(en: Path | None, zh: Path | None) -> Unit:
    paths = [display_path(each) if each else None for each in (en, zh)]
    file = en or zh
    assert file, "a unit has a side"
    # In a folder of locales, "sidebar.json" holds the labels of an application's sidebar.
    is_list = is_navigation(file) and not any(map(is_in_locales, file.parts[-3:-1]))
    return Unit("navigation" if is_list else "strings", *paths)


class StringFiles:
    def __init__(self, tree: Tree, naming: Naming, root: Path) -> None:
        self._tree, self._naming, self._root = tree, naming, root
        self._by_key = cache(self._list)

    def may_be_one(self, file: Path) -> bool:
        """Return whether a walk should look at a file: it is no page, and its name gives it a language."""
        name = file.name
        is_text = string_format(name) or (unsupported_suffix(name) and not name.endswith(_DATA))
        return bool(is_text and self._name(file).language)

    def units(self, file: Path) -> Iterator[Unit]:
        """Yield a unit for each Chinese twin. A file without one counts only among files that have one."""
        name, (english, chinese) = self._name(file), self._twins(file)
        for zh in chinese if english else ():
            if file in (english, zh) and self._holds_strings(zh):
                yield unit_of_strings(english, zh)
        if not (english and chinese) and self._is_among_twins(file) and not is_navigation(file):
            yield unit_of_strings(*((file, None) if name.language == "en" else (None, file)))

    def _holds_strings(self, zh: Path) -> bool:
        """Return False for a script or a configuration that only happens to have a twin."""
        is_named = is_navigation(zh) or is_language_code(zh.stem) or zh.suffix in (".arb", ".properties")
        if is_named or self._is_in_locales(zh):
            return True
        text = text_of(self._tree.files, zh)
        return 4 * len(_CHINESE.findall(text)) > sum(len(line.strip()) > 3 for line in text.split("\n"))

    def _is_among_twins(self, file: Path) -> bool:
        """Return whether a file is in a folder such as `locales/en`, beside files that have twins."""
        if _MARKED.fullmatch(file.stem) or not (self._name(file).language and self._is_in_locales(file)):
            return False
        beside = (each for each in self._tree.files_in(file.parent) if each.suffix == file.suffix)
        return any(all(self._twins(each)) for each in beside)

    def _twins(self, file: Path) -> tuple[Path | None, list[Path]]:
        """Return the English file and the Chinese ones that differ from this one only in language."""
        key = self._name(file).key, file.suffix
        folders = dict.fromkeys((file.parent, *self._naming.counterpart_folders(file.parent)))
        found: dict[Language | None, list[Path]] = defaultdict(list)
        for each in (each for folder in folders for each in self._by_key(folder).get(key, ())):
            found[self._name(each).language].append(each)
        english = sorted(found["en"], key=lambda each: "gb" in str(each).lower()[len(str(self._root)) :])
        for base in found[None]:
            marked = [each.stem for each in (*found["en"], *found["zh"])]
            is_default = base.suffix == ".properties" and any(
                each.startswith(f"{base.stem}_") for each in marked
            )
            if is_default and _CHINESE.search(text := text_of(self._tree.files, base)):
                found["zh"] = found["zh"] or [base]
            elif is_default and english:  # a bundle's English file may hold only what differs from it
                english.insert(2 * len(text_of(self._tree.files, english[0])) >= len(text), base)
            # Elsewhere, `values.yaml` and `values-cn.yaml` are two configurations.
            elif is_default or is_navigation(base) or self._is_in_locales(base):
                english.append(base)
        return next(iter(english), None), sorted(found["zh"])

    def _is_in_locales(self, file: Path) -> bool:
        return file.is_relative_to(self._root) and is_in_locales(file.relative_to(self._root).as_posix())

    def _list(self, folder: Path) -> dict[tuple[Path, str], list[Path]]:
        files = defaultdict(list)
        for file in sorted(self._tree.files_in(folder)):
            is_read = string_format(file.name) or unsupported_suffix(file.name)
            is_other = file.stem in _NEVER or file.stem.endswith(_TESTS)
            if is_read and not (is_other or self._tree.excluded(file)):
                files[self._name(file).key, file.suffix].append(file)
        return files

    def _name(self, file: Path) -> Name:
        if not (marked := _MARKED.fullmatch(file.stem)):
            return self._naming.of(file)
        key = self._naming.of(file.with_name("_")).key.with_name(marked["rest"] or "_")
        return Name(key, "en" if marked["en"] or marked["us"] else "zh")
