"""What a text takes along from its original, and how the other language must write it: links and ids."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from reviewer.catchup.slots import Slot, Translation
from reviewer.conventions import CONVENTIONS
from reviewer.formats import format_of, front_matter_of, read_inline
from reviewer.formats.anchors import anchors_of
from reviewer.formats.format import PageFormat
from reviewer.formats.page_style import HeadingStyle, Wrapping
from reviewer.model import Block, Document, Edit, Kind, Language, Run, RunKind, other
from reviewer.model.destination import NAME_ROLES
from reviewer.project.files import display_path
from reviewer.project.hyperlinks.carry import carry_link, rewritten
from reviewer.project.hyperlinks.follower import Follower
from reviewer.project.hyperlinks.spelling import as_target
from reviewer.project.workspace import Workspace
from reviewer.rules.drift.destinations import is_path
from reviewer.rules.drift.gaps import switches_language
from reviewer.text.locales import find_markers, marked_language
from reviewer.text.script import COLONS, display_width

_NAMES: dict[Language, str] = {"en": "English", "zh": "中文"}
_NAME = {"en": re.compile(r"\bEnglish\b|英文"), "zh": re.compile(r"(?:[简繁][体體])?中文|\bChinese\b")}
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]+)\]\(([^()\s]+)\)")
_ID_AT_THE_END = re.compile(r"(?:\{[^{}]*#[^{}]*\}|<!-- *#\S+ *-->)\s*$")
_LANGUAGE_KEYS = (("lang",), ("language",), ("locale",))
_LONG_CODES: dict[Language, str] = {"en": "en-US", "zh": "zh-CN"}


def _code(path: str) -> str | None:
    """Return a language's code as a path writes it."""
    return next((marker[0].strip("/._-") for marker in find_markers(path)), None)


def _is_target(run: Run) -> bool:
    return is_path(run) or (run.kind is RunKind.REFERENCE and run.role in NAME_ROLES)


def _targets(block: Block) -> set[str]:
    return {block.text_of(run) for run in block.runs if _is_target(run)}


class Carrier:
    def __init__(self, translation: Translation, workspace: Workspace) -> None:
        self._translation, self._workspace = translation, workspace

    def copy(self, source: Block) -> str | None:
        """Return a block that needs no translator as the translation should have it, if that is known."""
        return self._switch(source) if switches_language(source) else self.with_links(source, source)

    def with_links(self, source: Block, block: Block, kept: Block | None = None) -> str:
        """Return a block's text with the links that it took from `source` as the translation must write them.

        Those that the `kept` block has were the translator's choice.
        """
        translation, text = self._translation, block.text
        taken = _targets(source) - (_targets(kept) if kept else set())
        for run in reversed(block.runs if translation.pair.unit.kind == "pages" else ()):
            if (target := block.text_of(run)) in taken and _is_target(run):
                places = source.source.path, translation.path, source.language, run.role or "link"
                carried = carry_link(self._workspace, target, *places, translation.planned)
                text = text[: run.start] + carried + text[run.end :]
        return text

    def pages_lacking_targets(self, source: Block) -> Iterator[str]:
        """Yield the other translated pages that lack a heading or a label which a source block links to."""
        translation = self._translation
        paths = {source.language: source.source.path, translation.language: translation.path}
        follower = Follower(self._workspace, paths)
        for run in filter(_is_target, source.runs if translation.pair.unit.kind == "pages" else ()):
            target, role = source.text_of(run), run.role or "link"
            found = follower.resolve(source.language, target, role)
            page = follower.editions(found.file).get(translation.language) if found.block else None
            is_other = page and page not in follower.paths.values()
            if (
                page
                and is_other
                and not rewritten(follower, source.language, translation.language, target, role)
            ):
                yield display_path(page)

    def language_settings(self, page: Document) -> Iterator[Edit]:
        """Yield the edits to a new page's front matter that make it name its own language."""
        language = self._translation.language
        for setting in front_matter_of(page):
            if setting.path in _LANGUAGE_KEYS and marked_language(setting.value) == other(language):
                is_long = setting.value.lower() not in ("en", "zh")
                code = _code(self._translation.path) or language
                yield Edit(
                    *setting.value_span, _LONG_CODES[language] if is_long and code == language else code
                )

    def _switch(self, source: Block) -> str | None:
        """Return a link to the translation as a link back to the original."""
        language, back = self._translation.language, other(self._translation.language)
        for role in CONVENTIONS.language_switch_roles:
            if re.fullmatch(rf":{role}:`[^`]*`", source.text):
                return f":{role}:`{_code(source.source.path) or back}:[{_NAMES[back]}]`"
        links = [link for link in _MARKDOWN_LINK.finditer(source.text) if _NAME[language].search(link[1])]
        if len(links) != 1 or "://" in links[0][2]:
            return None
        link, original = links[0], self._translation.original.source.path
        path = as_target(posixpath.relpath(original, posixpath.dirname(self._translation.path) or "."))
        around = source.text[: link.start()], source.text[link.end() :]
        if not any(map(_NAME[back].search, around)):
            return f"[{_NAMES[back]}]({path})".join(around)
        if _MARKDOWN_LINK.search("".join(around)):  # every language is a link already
            return source.text
        return link[1].join(_NAME[back].sub(lambda name: f"[{name[0]}]({path})", part) for part in around)

    def fitted(self, slot: Slot, text: str, place: Block) -> str:
        """Return an answer as it is written in the `place` of a block: with its id, wrapping and "::"."""
        if place.kind is Kind.HEADING and not _ID_AT_THE_END.search(text):
            return text + self._heading_id(slot, place)
        page_format = format_of(place.source.path)
        if place.kind not in (Kind.PARAGRAPH, Kind.ITEM) or not isinstance(page_format, PageFormat):
            return text
        if (announces := page_format.announces_code(place.text)) != page_format.announces_code(text):
            text = text.rstrip(" :：") + ("::" if announces else COLONS[place.language])
        if self._wrapping and "\n" not in text:
            margin = display_width(page_format.margin(place, 0))
            return self._wrapping.wrapped(text, read_inline(place, text), margin)
        return text

    def _heading_id(self, slot: Slot, place: Block) -> str:
        """Return the id that links know a heading by, with the space before it."""
        for block in (slot.current, slot.source):
            if block and block.explicit_id:
                return " " + block.text[slice(*block.explicit_id.markup)]
        like, slug = self._added_id, self._slugs.get(slot.block)
        # A heading in HTML has no style, and would show the id as text.
        if not (like and like.explicit_id and slug and HeadingStyle.of(place)) or slot.current:
            return ""
        markup = like.text[slice(*like.explicit_id.markup)]
        return " " + markup.replace(like.explicit_id.name, slug)

    @cached_property
    def _added_id(self) -> Block | None:
        """A heading with an id that its original lacks, if the page gives most of its headings one."""
        slots = [
            s for s in self._translation.slots if s.source and s.current and s.current.kind is Kind.HEADING
        ]
        added = [s.current for s in slots if s.current and s.current.explicit_id and not s.block.explicit_id]
        return added[0] if 2 * len(added) > len(slots) else None

    @cached_property
    def _slugs(self) -> dict[Block, str]:
        anchors = anchors_of(self._translation.original)
        return {anchor.heading: anchor.name for anchor in anchors if anchor.heading and anchor.kind == "slug"}

    @cached_property
    def _wrapping(self) -> Wrapping | None:
        page = self._translation.page
        return Wrapping.of(page) if page else None
