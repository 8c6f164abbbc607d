"""A catalogue's entries, by the grammar that `msgfmt` reads. polib reads less, and gives no positions."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from reviewer.formats.po.quoting import STRING, unquoted
from reviewer.model import Flaw, InputError, Message, Source, Span
from reviewer.model.wording import say
from reviewer.text.patterns import lazy_pattern

_GAP = r"\s*+(?:\\\n\s*+)*+"  # a backslash joins two lines
_STRINGS = rf"(?:{_GAP}{STRING})++"
_FORM = re.compile(rf"msgstr{_GAP}\[{_GAP}0*(\d{{1,4}}){_GAP}\]{_STRINGS}")
_COMMENTS = rf"(?:{_GAP}(?:#.*+|domain{_GAP}{STRING}))*+"
_ENTRY = lazy_pattern(
    rf"(?P<comments>{_COMMENTS}){_GAP}"
    rf"(?P<body>(?:(?P<context>msgctxt{_STRINGS}){_GAP})?(?P<msgid>msgid{_STRINGS}){_GAP}"
    rf"(?:(?P<msgstr>msgstr{_STRINGS})"
    rf"|(?P<plural>msgid_plural{_STRINGS})(?P<forms>(?:{_GAP}{_FORM.pattern})++))(?:[ \t]*+\n)?)"
)
_ONLY_COMMENTS = re.compile(rf"{_COMMENTS}{_GAP}")
_TOKEN = re.compile(
    rf"{_GAP}(?:(?P<comment>#.*+)|(?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?: *\[ *\d+ *\])?)"
    rf"|(?P<string>{STRING})|(?P<stray>\S))"
)
_FLAGS = re.compile(r"(?m)^[^\S\n]*#[,!](.*)")
_PREVIOUS_LINE = re.compile(r"(?m)^[^\S\n]*#\|(.*)")
_PREVIOUS = lazy_pattern(
    rf"\s*+(?:msgctxt{_STRINGS}\s*+)?(?P<msgid>msgid{_STRINGS})?\s*+(?P<plural>msgid_plural{_STRINGS})?\s*+"
)
_ORDINARY = Message()
# Twice as quick as `Span(*pair)`, and each entry needs four.
_span: Callable[[tuple[int, int]], Span] = partial(tuple.__new__, Span)


class Located(Struct, frozen=True, gc=False):
    """One live entry. Each string's span starts at its keyword."""

    comments: Span
    body: Span
    msgid: Span
    msgid_plural: Span | None
    msgstrs: tuple[Span, ...]


class Entry(Struct, frozen=True, gc=False):
    place: Located
    msgid: str
    msgstrs: tuple[str, ...]
    msgid_plural: str = ""
    message: Message = _ORDINARY


class Entries(NamedTuple):
    header: dict[str, str]
    entries: list[Entry]


def read_entries(source: Source) -> Entries:
    """Return the header and the live entries. Obsolete entries are comments here."""
    text, at = source.text, 0
    if not text.strip():
        raise InputError("the catalogue is empty; is the file cut short?", source.path, 1)
    headers: list[Entry] = []
    entries: list[Entry] = []
    while found := _ENTRY.match(text, at):
        at = found.end()
        entry = _entry(source, found)
        (entries if entry.msgid else headers).append(entry)
    if not _ONLY_COMMENTS.fullmatch(text, at):
        raise _syntax_error(source, at)
    header = next((entry.msgstrs[0] for entry in headers if entry.message.context is None), "")
    fields = (line.partition(":") for line in header.split("\n"))
    return Entries({name.strip(): value.strip() for name, colon, value in fields if colon}, entries)


def _entry(source: Source, found: re.Match[str]) -> Entry:
    comments, body, msgid = (
        _span(found.span("comments")),
        _span(found.span("body")),
        _span(found.span("msgid")),
    )
    if found.start("msgstr") >= 0:
        msgstr = _span(found.span("msgstr"))
        place = Located(comments, body, msgid, None, (msgstr,))
        return Entry(place, unquoted(source, msgid), (unquoted(source, msgstr),), "", _message(source, found))
    plural, forms = _span(found.span("plural")), tuple(_plural_forms(source, *found.span("forms")))
    msgstrs = tuple(unquoted(source, form) for form in forms)
    place = Located(comments, body, msgid, plural, forms)
    return Entry(place, unquoted(source, msgid), msgstrs, unquoted(source, plural), _message(source, found))


def _plural_forms(source: Source, start: int, end: int) -> Iterator[Span]:
    for number, form in enumerate(_FORM.finditer(source.text, start, end)):
        if form[1] != str(number):
            raise InputError(f"expected msgstr[{number}]", source.path, source.line_at(form.start()))
        yield Span(*form.span())


def _message(source: Source, found: re.Match[str]) -> Message:
    """Return an entry's context, flags and previous msgid."""
    comments, context, plural = found.group("comments", "context", "plural")
    if not (context or plural or "#," in comments or "#|" in comments or "#!" in comments):
        return _ORDINARY
    if "#~" in comments:  # the flags above an obsolete entry are that entry's
        comments = comments.rpartition("#~")[2].partition("\n")[2]
    flags = tuple(" ".join(_FLAGS.findall(comments)).replace(",", " ").split())
    lines = "\n".join(_PREVIOUS_LINE.findall(comments))
    if not (previous := _PREVIOUS.fullmatch(lines)):
        line = source.line_at(found.start("body"))
        raise InputError("the `#|` comments of this entry are malformed", source.path, line)
    which = "plural" if plural and previous["plural"] else "msgid"
    return Message(
        context and unquoted(source, _span(found.span("context"))),
        flags,
        previous[which]
        and unquoted(Source(source.path, lines, source.encoding), Span(*previous.span(which))),
        bool(plural),
    )


def _syntax_error(source: Source, offset: int) -> InputError:
    """Return why no entry starts at `offset`."""
    keywords: list[str] = []
    first = None
    for token in _TOKEN.finditer(source.text, offset):
        line = source.line_at(token.start(token.lastgroup or 0))
        if token["stray"]:
            return InputError(_stray_cause(token["stray"], source.line_text(line)), source.path, line)
        if token["comment"]:
            continue
        first = first or line
        if token["keyword"] in keywords or not (keywords or token["keyword"]):
            break
        if token["keyword"]:
            keywords.append(token["keyword"])
    expected = "msgid, then msgstr (or msgid_plural, then msgstr[0])"
    return InputError(f"the entry is incomplete: expected {expected}", source.path, first)


def _stray_cause(character: str, line: str) -> str:
    if len(re.findall(r'(?<!\\)"', line)) > 2:
        return 'a quote inside a string must be written \\"'
    return (
        "the string is not closed; is the file cut short?"
        if character == '"'
        else "not a line of a catalogue"
    )


def duplicates(source: Source, entries: list[Entry]) -> Iterator[Flaw]:
    """Yield a flaw for each entry whose msgid and context an earlier one has."""
    seen: dict[tuple[str | None, str], Entry] = {}
    for entry in entries:
        if (first := seen.setdefault((entry.message.context, entry.msgid), entry)) is not entry:
            line = source.line_at(first.place.msgid.start)
            message = say("this msgid is already on line {line}; keep one of the two", line=line)
            yield Flaw("duplicate", entry.place.msgid, message)
