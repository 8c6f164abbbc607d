"""Gives each string of a file its whole key, and matches the strings of two files by those keys."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import structs

from reviewer.formats.po.icu import PLURAL_CATEGORIES, is_icu
from reviewer.formats.strings.format import KeyedFormat
from reviewer.formats.strings.messages import read_message
from reviewer.formats.strings.tree import Member, Node
from reviewer.model import Block, Document, Flaw, Kind, Language, Link, Message, Source, Span
from reviewer.model.wording import say
from reviewer.text.locales import is_language_code, locale_in_path, locale_of
from reviewer.text.script import find_han, quote

# Docusaurus, Chrome and FormatJS keep a text beside a note for its translator.
_TEXT_FIELDS = ("message", "defaultMessage", "translation")
_NOTE_FIELDS = ("description", "placeholders", "id")
_NOTHING = ("null", "~")
UNEVEN = "in an uneven list"
_PLURAL = re.compile(rf"(?P<base>.+)(?P<joint>[._])(?P<form>{'|'.join(PLURAL_CATEGORIES)}|plural|0)")


def quote_key(key: str) -> str:
    """Return a key for a message. Keys often differ only at their ends, so few are shortened."""
    return quote(key, 60 if " " in key else 200)


@dataclass(eq=False)
class StringFile:
    """One side's values, by their whole keys. `{"a": {"b": ...}}` and `{"a.b": ...}` both give "a.b"."""

    format: KeyedFormat
    source: Source
    language: Language
    top: Node
    trails: dict[str, list[Member]] = field(default_factory=dict)  # the members that lead to each value
    flaws: list[Flaw] = field(default_factory=list)

    @classmethod
    def read(cls, file_format: KeyedFormat, source: Source, language: Language) -> "StringFile | None":
        """Return None for a file that holds no map of strings. Raises `InputError` for a broken one."""
        top = file_format.parse(source)
        if top and len(top.members) == 1 and is_language_code(top.members[0].key):  # as Rails has it
            top = top.members[0].value
        if not (top and (top.kind == "map" or (top.members and all(map(id_of, top.members))))):
            return None
        file = cls(file_format, source, language, top)
        file._collect(top, "", [])
        return file

    def _collect(self, node: Node, prefix: str, trail: list[Member]) -> None:
        seen: dict[str, Member] = {}
        for member in node.members:
            name = id_of(member) if node is self.top and node.kind == "list" else member.key
            if (first := seen.setdefault(name, member)) is not member:
                self._repeated(prefix + name, first, member)
            if name.startswith("@") and not prefix:  # ARB's notes
                continue
            text = _text_field(member.value) if self.has_notes else None
            self.trails[prefix + name] = [*trail, member, *filter(None, [text])]
            if not text:
                self._collect(member.value, f"{prefix}{name}.", [*trail, member])

    def _repeated(self, key: str, first: Member, member: Member) -> None:
        line = self.source.line_at(first.span.start)
        message = say(
            "the key {key} is already on line {line}; keep one of the two", key=quote_key(key), line=line
        )
        self.flaws.append(Flaw("duplicate", member.key_span, message))
        # As in a program, the later value counts.
        for hidden in (
            [each for each, trail in self.trails.items() if first in trail] if first.value.members else ()
        ):
            del self.trails[hidden]

    @cached_property
    def has_notes(self) -> bool:
        """Whether each text has a map of its own. Elsewhere, "message" is a key like any other."""
        return all(_text_field(member.value) for member in self.top.members)

    def owner(self, key: str) -> Member:
        """Return the member that a key names. It holds the text, and any note about it."""
        return self.trails[key][0 if self.has_notes else -1]

    def value(self, key: str) -> Node | None:
        return self.trails[key][-1].value if key in self.trails else None

    @cached_property
    def blocks(self) -> dict[str, Block]:
        """The strings that are not empty, in the order of the file."""
        members = sorted(
            ((trail[-1], key) for key, trail in self.trails.items()), key=lambda each: each[0].span
        )
        strings = ((each, key) for each, key in members if each.value.kind == "string")
        return {key: self._block(each) for each, key in strings if each.value.text or self._is_text(each.key)}

    def _is_text(self, key: str) -> bool:
        """Return whether a key is itself the English, which a program shows in place of an empty string."""
        return self.language == "en" and (" " in key or key.istitle()) and not find_han(key)

    def _block(self, member: Member) -> Block:
        text, pieces = member.value.text or member.key, member.value.pieces if member.value.text else ()
        inline, name = read_message(text), "icu" if is_icu(text) else "message"
        return Block(
            Kind.PARAGRAPH,
            self.language,
            self.source,
            member.span,
            text,
            pieces,
            inline.runs,
            inline.prose,
            name=name,
            editable=bool(member.value.text),
        )

    @cached_property
    def document(self) -> Document:
        source, own = self.source, tuple(self.blocks.values())
        comments = re.finditer(self.format.comment, source.text) if "reviewer" in source.text else ()
        text = "".join(block.text for block in own)
        locale = locale_of(locale_in_path(source.path), text) if self.language == "zh" else ""
        spans = tuple(Span(*comment.span()) for comment in comments)
        return Document(source, self.language, "plain", own, tuple(self.flaws), spans, locale=locale)

    def may_have(self, key: str, theirs: "StringFile") -> bool:
        """Return whether a key that has no string here may get a value that cannot be seen or matched."""
        around = self.top
        for end in [*(dot.start() for dot in re.finditer(r"\.", key)), len(key)]:
            if own := self.value(key[:end]):
                other = theirs.value(key[:end])
                # The items of two lists are matched only if there are as many.
                is_uneven = other and other.kind == "list" and len(other.members) != len(own.members)
                if is_uneven or (own.kind == "other" and self.source.text[slice(*own.span)] not in _NOTHING):
                    return True
                around = own if own.kind == "map" else around
        return around.is_open and key not in self.trails


def id_of(member: Member) -> str:
    """Return the name of an item in a list of `id` and `translation`, as go-i18n writes it."""
    fields = {each.key: each.value.text for each in member.value.members}
    return fields.get("id", "") if "translation" in fields else ""


def _text_field(node: Node) -> Member | None:
    texts = [member for member in node.members if member.key not in _NOTE_FIELDS]
    return texts[0] if len(texts) == 1 and texts[0].key in _TEXT_FIELDS else None


def link_by_key(en: StringFile, zh: StringFile) -> list[Link]:
    """Return a link for each string, in English order. One that needs no counterpart is marked as `gone`."""
    partners = dict(_partners(en, zh))
    taken = set(partners.values())
    lone = [(key, block) for key, block in zh.blocks.items() if key not in taken]
    links = []
    for key, block in en.blocks.items():
        message = Message(key, plural=_is_plural(key, en))
        if key in partners:
            links.append(Link((block,), (zh.blocks[partners[key]],), message=message))
        else:
            is_spare = _is_spare_form(key, en) or zh.may_have(key, en) or not block.text.strip()
            message = structs.replace(message, gone=is_spare, flags=_uneven(key, en, zh))
            links.append(Link((block,), (), message=message))
    for key, block in lone:
        is_spare = _is_plural(key, en) or en.may_have(key, zh) or key in en.trails
        links.append(Link((), (block,), message=Message(key, _uneven(key, zh, en), gone=is_spare)))
    return links


def _partners(en: StringFile, zh: StringFile) -> Iterator[tuple[str, str]]:
    """Yield each English key that has a Chinese string, with the key of that."""
    for key in en.blocks:
        names = [key, f"{key}_0"]  # the one form of Chinese, for i18next before version 21
        if (plural := _PLURAL.fullmatch(key)) and plural["form"] == "other":
            names.append(plural["base"])
        found = (name for name in names if name in zh.blocks and (name == key or name not in en.blocks))
        if (name := next(found, None)) and not (_is_in_list(key, en) and zh.may_have(key, en)):
            yield key, name


def _uneven(key: str, own: StringFile, theirs: StringFile) -> tuple[str, ...]:
    """Return `UNEVEN`, a list's key and both its lengths, if that list holds the key and they differ."""
    for dot in re.finditer(r"\.", key):
        lists = [
            each for file in (own, theirs) if (each := file.value(key[: dot.start()])) and each.kind == "list"
        ]
        if len(lengths := [str(len(each.members)) for each in lists]) == len(set(lengths)) == 2:
            return UNEVEN, key[: dot.start()], *lengths
    return ()


def _is_in_list(key: str, file: StringFile) -> bool:
    return any(member.value.kind == "list" for member in file.trails[key])


def _is_plural(key: str, en: StringFile) -> bool:
    """Return whether a key is one of the forms of a text that has several in English."""
    plural = _PLURAL.fullmatch(key)
    base = plural["base"] if plural else key
    return any(base + ending in en.blocks for ending in ("_other", ".other", "_plural")) and (
        base in en.blocks or any(f"{base}{joint}one" in en.blocks for joint in "._")
    )


def _is_spare_form(key: str, en: StringFile) -> bool:
    """Return whether Chinese never chooses this plural form."""
    plural = _PLURAL.fullmatch(key)
    return bool(plural and plural["form"] != "other" and _is_plural(key, en))
