"""What makes a program fail to format a translated message. Part of drift/placeholder."""

from typing import NamedTuple

from reviewer.formats.po import icu
from reviewer.formats.po.format_strings import FormatError, read_arguments
from reviewer.model import Span
from reviewer.model.wording import Text, say, verbatim
from reviewer.text.script import find_han, quote


class Fault(NamedTuple):
    message: Text
    span: Span | None  # in the msgstr
    subject: str


class UnknownFormatError(Exception):
    """The format is not known here, or the msgid does not keep to it."""


def format_fault(language: str, msgid: str, msgstr: str, *, complete: bool = True) -> Fault | None:
    """Return the first fault of a msgstr. Unless it must be `complete`, it may leave out arguments."""
    try:
        expected = read_arguments(language, msgid)
    except FormatError as error:
        raise UnknownFormatError from error
    if expected is None:
        raise UnknownFormatError
    try:
        found = read_arguments(language, msgstr) or {}
    except FormatError as error:
        written = msgstr[slice(*error.span)]
        return Fault(
            say(
                "{text} {fault}, in {format}",
                text=quote(written),
                fault=error.reason,
                format=f"{language}-format",
            ),
            error.span,
            written,
        )
    for key, argument in found.items():
        written = msgstr[slice(*argument.span)]
        if key not in expected:
            return Fault(
                say("the msgid has no argument for {written}", written=quote(written)), argument.span, written
            )
        if argument.type != expected[key].type:
            original = msgid[slice(*expected[key].span)]
            return Fault(
                say(
                    "{written} takes another type than the msgid's {original}",
                    written=quote(written),
                    original=quote(original),
                ),
                argument.span,
                written,
            )
    for key, argument in expected.items():
        # Python's % needs a place for each item of its tuple.
        if key not in found and (complete or (language == "python" and isinstance(key, int))):
            original = msgid[slice(*argument.span)]
            return Fault(say("the msgstr does not use {original}", original=quote(original)), None, original)
    return None


def icu_fault(msgid: str, msgstr: str) -> Fault | None:
    """Return the first fault of an ICU message. A language has only the plural branches that it needs."""
    expected, (tokens, error) = icu.parse(msgid).tokens, icu.parse(msgstr)
    known = {(token.kind, token.argument, token.text) for token in expected}
    for token in tokens:
        if (token.kind, token.argument, token.text) not in known and (reason := _why_wrong(token)):
            return Fault(say("{text} {fault}", text=quote(token.text), fault=reason), token.span, token.text)
    if error:
        start = min(tokens[-1].span.end if tokens else 0, len(msgstr) - 1)
        reason = (
            say('it needs a branch named "other"')
            if "sub-message other" in error
            else verbatim(error[:1].lower() + error[1:])
        )
        return Fault(
            say("this is not a sound ICU message: {reason}", reason=reason), Span(start, start + 1), "syntax"
        )
    shown = {token.argument for token in icu.shown_arguments(tokens)}
    for token in icu.shown_arguments(expected):
        if not token.unused and token.argument not in shown:
            return Fault(
                say("the translation does not show {text}", text=quote(token.argument)), None, token.argument
            )
    return None


def _why_wrong(token: icu.Token) -> Text | None:
    """Return what is wrong with a token that the msgid does not have, if anything is."""
    keyword = say("is in the place of an ICU keyword, which is not translated")
    if token.kind == "name":
        return say("is no argument of the original")
    if token.kind == "type":
        return None if token.text in (*icu.PLURAL_TYPES, "number", "date", "time") else keyword
    if token.kind == "selector" and token.type in icu.PLURAL_TYPES:
        return None if token.text in icu.PLURAL_CATEGORIES or token.text.startswith("=") else keyword
    if token.kind == "selector":
        return say("is a value that the original does not select")
    # A pattern for a date may hold Chinese, but then it has letters too.
    is_word = token.kind == "style" and all(map(find_han, token.text))
    return keyword if is_word else None
