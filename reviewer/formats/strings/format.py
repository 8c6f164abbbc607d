"""What a format of string files must provide, and the edits that all of them share."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache

from reviewer.formats.edit import WithheldError, split_edit
from reviewer.formats.format import Format, Outline
from reviewer.formats.strings.tree import Member, Node, in_ascii, walk
from reviewer.model import Block, Edit, InputError, Markup, Source, Span
from reviewer.model.source import with_edits
from reviewer.text.script import find_han

_ESCAPED_HAN = re.compile(r"\\u([4-9][0-9a-fA-F]{3})")


class KeyedFormat(Format):
    """A format with one language to a file, whose strings are matched with another file's by their keys."""

    comment: str  # a pattern

    @abstractmethod
    def parse(self, source: Source) -> Node | None:
        """Return a file's outermost value, or None if it has no literal one. Raises `InputError`."""

    @abstractmethod
    def escaped(self, text: str, literal: str) -> str:
        """Return a text as it is written inside a literal such as this one."""

    @abstractmethod
    def literal(self, text: str, like: str, indent: str) -> str:
        """Return a whole literal, in the style of `like` if that can hold the text.

        `indent` is that of the line with its key.
        """

    @abstractmethod
    def one_member(self, written: str) -> str:
        """Return the text of a file that holds only this key with its value."""

    def value_in(self, written: str, path: str) -> Member | None:
        """Return the string member that some lines of a file hold, if they hold just one."""
        try:
            tree = self.parse(Source(path, self.one_member(written)))
        except InputError:
            return None
        members = tree.members if tree else ()
        return members[0] if len(members) == 1 and members[0].value.kind == "string" else None

    def markup_of(self, block: Block) -> Markup:
        return "message"

    def outline(self, source: Source) -> Outline:
        tree = self.parse(source)
        nodes = walk(tree) if tree else ()
        return Outline([(node.kind, *(member.key for member in node.members)) for node in nodes], 0)

    def place(self, block: Block, edits: Sequence[Edit], typed: bool) -> list[Edit]:
        """Return the smallest edits after which the literal reads as it should, or else a new literal."""
        source, wanted = block.source, with_edits(block.text, edits)
        member = _members(self, source).get(block.span)
        if not member:
            raise WithheldError("this is no string of the file")
        old = source.text[slice(*member.value.span)]
        small = [
            Edit(*block.locate(start, end), self.as_saved(source, self.escaped(text, old)))
            for edit in edits
            for start, end, text in split_edit(block.text, edit, keep_wrapping=False)
        ]
        at = member.span.start
        own = (Edit(start - at, end - at, text) for start, end, text in small)
        written = with_edits(source.text[slice(*member.span)], own)
        found = self.value_in(indent_at(source, at) + written, source.path)
        return small if found and found.value.text == wanted else [self.replacement(source, member, wanted)]

    def replacement(self, source: Source, member: Member, text: str) -> Edit:
        """Return the edit that gives a member a new literal."""
        old, indent = source.text[slice(*member.value.span)], indent_at(source, member.span.start)
        return Edit(*member.value.span, self.as_saved(source, self.literal(text, old, indent)))

    def as_saved(self, source: Source, written: str) -> str:
        """Return new text with `\\u` escapes, if the file writes all its Chinese so."""
        digits = _escape_digits(source)
        if digits is None:
            return written
        return re.sub(r"[^\x00-\x7f]+", lambda found: _cased(in_ascii(found[0]), digits), written)


def _cased(escapes: str, like: str) -> str:
    return escapes.upper().replace("U", "u") if like.isupper() else escapes


def indent_at(source: Source, offset: int) -> str:
    """Return the white space that a further line needs in order to start under `offset`."""
    return re.sub(r"\S", " ", source.text[source.text.rfind("\n", 0, offset) + 1 : offset])


@lru_cache(maxsize=4)
def _escape_digits(source: Source) -> str | None:
    """Return the digits of a file's escapes for Chinese, or None if it has none or has plain Chinese too."""
    escapes = "" if find_han(source.text) else "".join(_ESCAPED_HAN.findall(source.text)[:20])
    return escapes or None


@lru_cache(maxsize=4)
def _members(file_format: KeyedFormat, source: Source) -> dict[Span, Member]:
    tree = file_format.parse(source)
    return {member.span: member for node in (walk(tree) if tree else ()) for member in node.members}
