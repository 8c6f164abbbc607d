"""A catalogue's entries: a locator finds where each string stands, and polib reads what it says."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, overload

import polib
from msgspec import Struct

from reviewer.model import Failure, InputError, Message, Piece, Source, Span

_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
_STRINGS = rf"[ \t]*+{_STRING}(?:[ \t]*+\n\s*+{_STRING})*+"
_END = r"[ \t]*+(?:\n|\Z)"
_COMMENTS = r"(?:\s*+#.*+)*+"
_ENTRY = re.compile(
    rf"(?P<comments>{_COMMENTS})\s*+"
    rf"(?P<body>(?:msgctxt{_STRINGS}{_END}\s*+)?(?P<msgid>msgid{_STRINGS}){_END}\s*+"
    rf"(?:(?P<msgstr>msgstr{_STRINGS}){_END}"
    rf"|(?P<plural>msgid_plural{_STRINGS}){_END}(?P<forms>(?:\s*+msgstr\[\d\]{_STRINGS}{_END})++)))"
)
_FORM = re.compile(rf"msgstr\[(\d)\]{_STRINGS}")
_ONLY_COMMENTS = re.compile(rf"{_COMMENTS}\s*+")
_KEYWORD = r"msgctxt|msgid_plural|msgid|msgstr(?:\[\d\])?"
_SOUND_LINE = re.compile(rf"\s*+(?P<keyword>{_KEYWORD})?[ \t]*+{_STRING}\s*+")
_UNCLOSED_LINE = re.compile(rf"\s*+(?:{_KEYWORD})?[ \t]*+{_STRING[:-1]}\\?")
_QUOTED = re.compile(_STRING)
_ESCAPE_OR_TEXT = re.compile(r'\\[\\ntrvbf"]|\\?[^\\]++')

_FLAGS_OR_PREVIOUS = re.compile(r"(?m)^[ \t]*#[,|] .*\n")
_EMPTY_MSGID = re.compile(r'msgid(?:\s*+"")++')
_ORDINARY = Message()


class Located(Struct, frozen=True, gc=False):
    """One live entry. Each string's span starts at its keyword."""

    comments: Span
    body: Span
    msgid: Span
    msgid_plural: Span | None
    msgstrs: tuple[Span, ...]


def locate_entries(source: Source) -> Iterator[Located]:
    """Obsolete entries are comments here. Anything that is neither an entry nor a comment is refused."""
    text, at = source.text, 0
    while found := _ENTRY.match(text, at):
        at = found.end()
        msgstrs: tuple[Span, ...]
        if found.start("msgstr") >= 0:
            plural, msgstrs = None, (Span(*found.span("msgstr")),)
        else:
            plural = Span(*found.span("plural"))
            msgstrs = tuple(_plural_forms(source, *found.span("forms")))
        comments, body, msgid = found.span("comments"), found.span("body"), found.span("msgid")
        yield Located(Span(*comments), Span(*body), Span(*msgid), plural, msgstrs)
    if not _ONLY_COMMENTS.fullmatch(text, at):
        raise _syntax_error(source, at)


def quoted_text(text: str, span: Span) -> str:
    """What a keyword's strings hold, joined and still escaped."""
    inner = text[text.index('"', span.start) + 1 : span.end - 1].replace('"\n"', "")
    if "\n" in inner:  # indented, or with spaces at the end of a line
        return "".join([string[1:-1] for string in _QUOTED.findall(text, *span)])
    return inner


def _plural_forms(source: Source, start: int, end: int) -> Iterator[Span]:
    for number, form in enumerate(_FORM.finditer(source.text, start, end)):
        if form[1] != str(number):
            raise InputError(f"expected msgstr[{number}]", source.path, source.line_at(form.start()))
        yield Span(*form.span())


def _syntax_error(source: Source, offset: int) -> InputError:
    """Why no entry starts at `offset`."""
    keywords: list[str] = []
    first = 0
    for number in range(source.line_at(offset), len(source.line_starts)):
        line = source.line_text(number)
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        first = first or number
        sound = _SOUND_LINE.fullmatch(line)
        if _UNCLOSED_LINE.fullmatch(line):
            return InputError("the string is not closed; is the file cut short?", source.path, number)
        if not sound:
            cause = (
                'a quote inside a string must be written \\"'
                if line.count('"') > 2
                else "not a line of a catalogue"
            )
            return InputError(cause, source.path, number)
        if sound["keyword"] in keywords or not (keywords or sound["keyword"]):
            break
        if sound["keyword"]:
            keywords.append(sound["keyword"])
    expected = "msgid, then msgstr (or msgid_plural, then msgstr[0])"
    return InputError(f"the entry is incomplete: expected {expected}", source.path, first)


class QuotedPieces(Sequence[Piece]):
    """Where the characters of a wrapped, escaped string stand. Worked out only if a finding asks."""

    def __init__(self, source: Source, span: Span) -> None:
        self._source = source
        self._span = span

    @cached_property
    def _pieces(self) -> list[Piece]:
        text, pieces, index = self._source.text, [], 0
        for string in _QUOTED.finditer(text, *self._span):
            for part in _ESCAPE_OR_TEXT.finditer(text, string.start() + 1, string.end() - 1):
                pieces.append((index, *part.span()))
                index += 1 if part[0][0] == "\\" and part[0][1] in '\\ntrvbf"' else len(part[0])
        return pieces

    def __len__(self) -> int:
        return len(self._pieces)

    @overload
    def __getitem__(self, index: int) -> Piece: ...
    @overload
    def __getitem__(self, index: slice) -> list[Piece]: ...
    def __getitem__(self, index: int | slice) -> Piece | list[Piece]:
        return self._pieces[index]


class Entry(Struct, frozen=True, gc=False):
    place: Located
    msgid: str
    msgstrs: tuple[str, ...]
    msgid_plural: str = ""
    message: Message = _ORDINARY


class Entries(NamedTuple):
    header: dict[str, str]
    entries: list[Entry]


class _Content(str):
    """polib calls `splitlines`, which would also break a string at U+2028 or a form feed."""

    def splitlines(self, keepends: bool = False) -> list[str]:
        return self.split("\n")


def read_entries(source: Source) -> Entries:
    """The live entries. An empty msgid is the header, or nothing."""
    text = source.text
    headers: list[Located] = []
    places: list[Located] = []
    for place in locate_entries(source):
        (headers if _EMPTY_MSGID.fullmatch(text, *place.msgid) else places).append(place)
    if not (headers or places or text.strip()):
        raise InputError("the catalogue is empty; is the file cut short?", source.path, 1)
    # polib's parser would be a quarter of a check's time, and two bare strings need only unescaping.
    involved = [place for place in places if not _is_bare(text, place)]
    catalogue = _parse(source, headers[:1] + involved)
    parsed = {place.body: _parsed(entry, place) for entry, place in zip(catalogue, involved, strict=True)}
    return Entries(catalogue.metadata, [parsed.get(place.body) or _bare(text, place) for place in places])


def duplicates(source: Source, entries: list[Entry]) -> Iterator[Failure]:
    """msgfmt refuses these."""
    seen: dict[tuple[str | None, str], Entry] = {}
    for entry in entries:
        if (first := seen.setdefault((entry.message.context, entry.msgid), entry)) is not entry:
            earlier, line = (source.line_at(each.place.msgid.start) for each in (first, entry))
            yield Failure(source.path, line, f"this msgid is already on line {earlier}; keep one of the two")


def _is_bare(text: str, place: Located) -> bool:
    """Whether it has no context, plural, flag or previous msgid."""
    comments = text[place.comments.start : place.body.start]
    plain = place.msgid_plural is None and place.msgid.start == place.body.start
    return plain and "#," not in comments and "#|" not in comments


def _bare(text: str, place: Located) -> Entry:
    msgid, msgstr = quoted_text(text, place.msgid), quoted_text(text, place.msgstrs[0])
    if "\\" in msgid or "\\" in msgstr:
        msgid, msgstr = polib.unescape(msgid), polib.unescape(msgstr)
    return Entry(place, msgid, (msgstr,))


def _parsed(entry: polib.POEntry, place: Located) -> Entry:
    plural = place.msgid_plural is not None
    previous = (entry.previous_msgid_plural if plural else None) or entry.previous_msgid
    msgstrs = tuple(entry.msgstr_plural.values()) if plural else (entry.msgstr,)
    message = Message(entry.msgctxt, tuple(entry.flags), previous, plural)
    return Entry(place, entry.msgid, msgstrs, entry.msgid_plural, message)


def _parse(source: Source, places: list[Located]) -> polib.POFile:
    texts = [_condensed(source.text, place) for place in places]
    try:
        return polib.pofile(_Content("\n".join(texts)), encoding="utf-8")
    except OSError as error:
        # The locator has passed all else, and polib's line number counts in the condensed text.
        line = int(re.findall(r"\(line (\d+)\)", str(error))[-1])
        place = places[bisect_left(list(accumulate(text.count("\n") + 1 for text in texts)), line)]
        message = "the `#|` comments of this entry are malformed"
        raise InputError(message, source.path, source.line_at(place.body.start)) from error


def _condensed(text: str, place: Located) -> str:
    """The entry unwrapped and without the comments that say nothing here: polib's time goes by the line."""
    # The flags above an obsolete entry are that entry's.
    comments = text[place.comments.start : place.body.start].rpartition("#~")[2]
    return "".join(_FLAGS_OR_PREVIOUS.findall(comments)) + text[slice(*place.body)].replace('"\n"', "")
