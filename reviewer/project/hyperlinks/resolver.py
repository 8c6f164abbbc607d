"""Answers what the rules ask about the links of one pair."""

import os
import re
from contextlib import suppress
from itertools import islice

from reviewer.formats import front_matter_of
from reviewer.formats.anchors import normal_name
from reviewer.model import LANGUAGES, InputError, Language, Pair, other
from reviewer.model.destination import Resolver
from reviewer.project.files import display_path
from reviewer.project.hyperlinks.carry import rewritten
from reviewer.project.hyperlinks.folders import is_page, stem_of
from reviewer.project.hyperlinks.follower import Follower
from reviewer.project.hyperlinks.names import pages_referring_to, translations_of
from reviewer.project.hyperlinks.spelling import split_target
from reviewer.project.workspace import Workspace
from reviewer.text.script import find_han

_NEIGHBOURS = 10
_HEADING_ID = re.compile(rb"(?m)^#.*(?:\{(?::|/\*)?|<!--) *#")


class HyperlinkResolver(Follower, Resolver):
    def __init__(self, workspace: Workspace, pair: Pair) -> None:
        sides = ((language, pair.side(language)) for language in LANGUAGES)
        super().__init__(workspace, {language: page.source.path for language, page in sides if page}, pair)
        self._others: dict[Pair, HyperlinkResolver] = {}

    def carry(self, language: Language, target: str, role: str) -> str | None:
        return rewritten(self, language, other(language), target, role)

    def localize(self, language: Language, target: str, role: str) -> str | None:
        return rewritten(self, language, language, target, role)

    def moved_to(self, pair: Pair) -> "HyperlinkResolver":
        if pair is not self.pair and pair not in self._others:
            self._others[pair] = HyperlinkResolver(self.workspace, pair)
        return self._others.get(pair, self)

    def has_chinese(self, file: str) -> bool:
        page = self.page(file)
        return not page or bool(find_han(page.document.source.text))

    def is_alias(self, target: str, file: str) -> bool:
        def last_name(path: str) -> str:
            return stem_of(path.rstrip("/").rpartition("/")[2])

        parts, keys = split_target(target), next(iter(self.routers.values())).routes.address_keys
        pages = filter(None, map(self.page, self.editions(file).values() or [file])) if keys else ()
        settings = (setting for page in pages for setting in front_matter_of(page.document))
        names = {last_name(each.value) for each in settings if each.path[0] in keys}
        return bool(parts and not is_page(parts.path) and last_name(parts.path) in names)

    def referring_page(self, language: Language, label: str) -> str | None:
        files = pages_referring_to(self.workspace, self.names_folder(language), normal_name(label))
        own = (file for file in files if self.pairing.side_of(file) != other(language))
        return next(map(display_path, own), None)

    def ids_nearby(self, language: Language) -> int:
        folder, count = os.path.dirname(self.paths[language]), 0
        files = (os.path.join(folder, name) for name in sorted(self.folders.listing(folder).is_folder))
        for sides in islice(filter(None, map(self.editions, files)), _NEIGHBOURS):
            if self.workspace.files.is_file(sides[language]) and sides != self.paths:
                with suppress(InputError):  # the page's own check reports it
                    count += len(_HEADING_ID.findall(self.workspace.files.read(sides[language])))
        return count

    def translates_term(self, original: str, translation: str) -> bool:
        known = translations_of(self.workspace, self.names_folder("zh"), normal_name(original))
        return normal_name(translation) in known
