"""Reads a gettext catalogue as a pair. Its entries come aligned, so it gives links as well as blocks."""

import re
from collections.abc import Iterator, Sequence

from reviewer.formats.builder import read_opaque, read_plain
from reviewer.formats.po.entries import Entry, duplicates, read_entries
from reviewer.formats.po.format_strings import format_languages
from reviewer.formats.po.icu import is_icu, read_icu
from reviewer.formats.po.quoting import QuotedPieces
from reviewer.formats.po.strings import is_code, named_markup, read_string, usual_markup
from reviewer.model import (
    Block,
    Document,
    Inline,
    Kind,
    Language,
    Link,
    Markup,
    Pair,
    Source,
    Span,
    ThirdLanguageError,
    Unit,
    other,
)
from reviewer.text.locales import chinese_locale, is_checked_language, locale_in_path, locale_of
from reviewer.text.script import THIRD_SCRIPT, find_han

WORK_ORDER_FIELD = "X-Reviewer-Work-Order"

_String = tuple[str, Span]

_LOCALE_IN_PATH = re.compile(r"([^/]+)/LC_MESSAGES/|(?:^|[/.])(zh[-_]\w+|zh|en|en[-_][A-Z]{2})(?:/|\.po$)")


def read_catalogue(source: Source) -> Pair:
    """Return a catalogue's pair. Raises `ThirdLanguageError` unless it is between English and Chinese."""
    header, entries = read_entries(source)
    if WORK_ORDER_FIELD in header:
        raise ThirdLanguageError("it is a work order, for `reviewer apply`")
    original = source_language(source.path, header, [(entry.msgid, entry.msgstrs[0]) for entry in entries])
    comments = [entry.place.comments for entry in entries]
    named = [named_markup(source.text[start:end]) for start, end in comments]
    usual = named[0] if named and named[0] and all(named) else usual_markup(entries)
    links: list[Link] = []
    for entry, markup in zip(entries, named, strict=True):
        links += _links(source, original, entry, markup or usual)
    flaws = {original: tuple(duplicates(source, entries)), other(original): ()}
    english = tuple([b for link in links for b in link.en])
    en = Document(source, "en", usual, english, flaws["en"], tuple(comments))
    chinese = tuple([b for link in links for b in link.zh])
    declared = locale_in_path(source.path)
    # A path is surer than a header, which is often copied from another catalogue.
    if declared in (None, "zh"):
        declared = chinese_locale(header.get("Language", ""))
    locale = locale_of(declared, "".join([block.text for block in chinese]))
    zh = Document(source, "zh", usual, chinese, flaws["zh"], tuple(comments), locale=locale)
    unit = Unit("catalogue", source.path, source.path)
    return Pair(unit, en, zh, tuple(links), original)


def _forms(entry: Entry) -> list[tuple[_String, _String]]:
    """Return each msgstr with the string that it translates. A lone plural form is the plural."""
    place = entry.place
    singular = (entry.msgid, place.msgid)
    if place.msgid_plural is None:
        return [(singular, (entry.msgstrs[0], place.msgstrs[0]))]
    plural = (entry.msgid_plural, place.msgid_plural)
    msgstrs = list(zip(entry.msgstrs, place.msgstrs, strict=True))
    return list(zip([singular, plural] if len(msgstrs) > 1 else [plural], msgstrs, strict=False))


def _links(source: Source, original: Language, entry: Entry, markup: Markup) -> Iterator[Link]:
    flags = entry.message.flags
    for msgid, msgstr in _forms(entry):
        text, translation = msgid[0], msgstr[0]
        if (
            "{" in text
            and markup != "rst"
            and "`" not in text
            and not format_languages(flags)
            and is_icu(text)
        ):
            kind, name, first, second = Kind.PARAGRAPH, "icu", read_icu(text), read_icu(translation)
        elif markup != "plain" and is_code(text, translation, markup):
            kind, name, first, second = Kind.CODE, "", read_opaque(text), read_opaque(translation)
        else:
            kind, name = Kind.PARAGRAPH, markup
            # No rule looks into a msgid that has no translation, but a task must know if it is only code.
            is_read = translation or (text[0] in "`:" and "`" in text[-2:])
            first = read_string(text, markup, flags) if is_read else read_plain(text)
            second = read_string(translation, markup, flags) if translation and translation != text else first
        leads = (_block(source, kind, name, original, msgid, first, False),)
        follows = (_block(source, kind, name, other(original), msgstr, second, True),) if translation else ()
        en, zh = (leads, follows) if original == "en" else (follows, leads)
        yield Link(en, zh, message=entry.message)


def _block(
    source: Source, kind: Kind, name: str, language: Language, string: _String, inline: Inline, editable: bool
) -> Block:
    text, span = string
    pieces = QuotedPieces(source, span)
    return Block(
        kind,
        language,
        source,
        span,
        text,
        pieces,
        inline.runs,
        inline.prose,
        inline.flaws,
        name,
        editable=editable,
    )


def source_language(path: str, header: dict[str, str], strings: Sequence[tuple[str, str]]) -> Language:
    """Return the language of the msgids. Headers are often left as in the template, so the text decides."""
    in_path = _LOCALE_IN_PATH.search(path)
    named = (in_path and (in_path[1] or in_path[2])) or ""
    declared = header.get("Language") or named
    if declared and not is_checked_language(declared):
        raise ThirdLanguageError(f"its language is {declared}, not English or Chinese")
    chinese_msgids = sum(1 for msgid, _ in strings if find_han(msgid))
    source: Language = "zh" if chinese_msgids * 3 > len(strings) else "en"
    translations = [msgstr for msgid, msgstr in strings if msgstr and msgstr != msgid]
    has_chinese = any(map(find_han, translations))
    # An English catalogue of a Chinese site may hold mostly English docstrings. No Chinese belongs into it.
    is_english = named.lower().startswith("en") and not has_chinese
    source = "zh" if is_english and chinese_msgids else source
    if (is_english and strings) or (translations and not declared.lower().startswith("zh")):
        foreign = sum(1 for msgstr in translations if THIRD_SCRIPT.search(msgstr)) * 5 > len(translations)
        if foreign or (source == "en" and not has_chinese):
            raise ThirdLanguageError("it does not translate between English and Chinese")
    return source
