"""TermBase eXchange: the 2008 layout (`martif`), and for reading also the 2019 one (`tbx`)."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from glossary import limits
from glossary.errors import GlossaryError
from glossary.formats.entries import named
from glossary.terms import LANGUAGES, Term

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_ENTRIES = ("termEntry", "conceptEntry")
_FORBIDDING = re.compile(r"forbidden|deprecated|superseded|not ?recommended|obsolete|rejected", re.IGNORECASE)
_STATUS = re.compile(r"status|normativeAuthorization|flags", re.IGNORECASE)
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")  # not even as a reference
_TAGS = ("en", "zh-CN", "zh-Hant")


class _Builder(TreeBuilder):
    """Drops namespaces, and notes each entry's line."""

    def __init__(self) -> None:
        super().__init__()
        self.parser = DefusedXMLParser(target=self)
        self.entries: list[tuple[int, Element]] = []
        self._depth = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self._depth += 1
        if self._depth > limits.XML_DEPTH:
            line = self.parser.parser.CurrentLineNumber
            raise GlossaryError(f"nested more than {limits.XML_DEPTH} levels deep", line=line)
        element = super().start(tag.rpartition("}")[2], attributes)
        if element.tag in _ENTRIES:
            self.entries.append((self.parser.parser.CurrentLineNumber, element))
        return element

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag.rpartition("}")[2])


def read(data: bytes, path: str) -> list[Term]:
    entries = _entries(data)
    terms = [named(term) for line, entry in entries if (term := _term(entry, path, line))]
    if entries and not terms:
        raise GlossaryError("no entry has a term in English or Chinese")
    return terms


def _entries(data: bytes) -> list[tuple[int, Element]]:
    if data.count(b"<") > limits.XML_TAGS:
        raise GlossaryError(f"holds more than {limits.XML_TAGS:,} XML tags")
    builder = _Builder()
    try:
        builder.parser.feed(data)
        root = builder.parser.close()
    except ParseError as error:
        raise GlossaryError(f"not valid XML: {error}", line=error.position[0]) from None
    except DefusedXmlException:
        raise GlossaryError("declares XML entities, which can expand without end; remove them") from None
    except (ValueError, LookupError) as error:
        raise GlossaryError(f"{error}; save it as UTF-8", line=1) from None
    if root.tag not in ("martif", "tbx"):
        raise GlossaryError(f"not TBX: it starts with <{root.tag}>, not <martif> or <tbx>")
    return builder.entries


def _term(entry: Element, path: str, line: int) -> Term | None:
    approved: dict[str, list[str]] = {tag: [] for tag in _TAGS}
    avoided: dict[str, list[str]] = {tag: [] for tag in _TAGS}
    for section in entry:
        if language := _language(section.get(XML_LANG) or section.get("lang", "")):
            spellings = sorted(
                _spellings(section), key=lambda spelling: "preferred" not in spelling[1].lower()
            )
            for text, status in spellings:
                (avoided if _FORBIDDING.search(status) else approved)[language].append(text)
    if not any([*approved.values(), *avoided.values()]):
        return None
    notes = [*entry.findall("note"), *entry.findall(".//descrip[@type='definition']")]
    pair = entry.findtext("descrip[@type='x-pair']")
    return Term(
        en=tuple(approved["en"]),
        zh=tuple(approved["zh-CN"]),
        avoid_en=tuple(avoided["en"]),
        avoid_zh=tuple(avoided["zh-CN"]),
        zh_hant=tuple(dict.fromkeys(approved["zh-Hant"])),
        avoid_zh_hant=tuple(text for text in avoided["zh-Hant"] if text not in approved["zh-Hant"]),
        allow=tuple(map(_text, entry.findall("descrip[@type='x-allow']"))),
        note=" ".join(map(_text, notes)),
        pair=tuple(language for language in LANGUAGES if pair is None or language == pair),
        path=path,
        line=line,
    )


def _language(tag: str) -> str | None:
    """Return the one of `_TAGS` that a language tag falls under."""
    primary, *rest = re.split("[-_]", tag.lower())
    if primary == "zh":
        return "zh-Hant" if {"tw", "hk", "mo", "hant"}.intersection(rest) else "zh-CN"
    return "en" if primary == "en" else None


def _spellings(section: Element) -> Iterator[tuple[str, str]]:
    """Yield each term of a language with its status, which is a `termNote` or an element of its own."""
    for group in section:
        term = group.find(".//term")
        if term is not None and (text := _text(term)):
            marks = [_text(part) for part in group.iter() if _STATUS.search(part.get("type", part.tag))]
            yield text, " ".join(marks)


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def write(terms: Iterable[Term]) -> str:
    root = Element("martif", {"type": "TBX", XML_LANG: "en"})
    source = SubElement(SubElement(SubElement(root, "martifHeader"), "fileDesc"), "sourceDesc")
    SubElement(source, "p").text = "Glossary"
    body = SubElement(SubElement(root, "text"), "body")
    for number, term in enumerate(terms, 1):
        _write_entry(SubElement(body, "termEntry", id=f"t{number}"), term)
    indent(root)
    text = NOT_IN_XML.sub(" ", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _write_entry(entry: Element, term: Term) -> None:
    if term.note:
        SubElement(entry, "note").text = term.note
    for phrase in term.allow:
        SubElement(entry, "descrip", type="x-allow").text = phrase
    if term.pair != LANGUAGES:
        SubElement(entry, "descrip", type="x-pair").text = term.pair[0] if term.pair else "no"
    sides = [(term.approved(language), term.avoided(language)) for language in LANGUAGES]
    for tag, (spellings, avoided) in zip(_TAGS, [*sides, (term.zh_hant, term.avoid_zh_hant)], strict=True):
        approved = sorted(spellings, key=lambda text: text != term.name)
        statuses = [(text, "admitted" if number else "preferred") for number, text in enumerate(approved)]
        statuses += [(text, "deprecated") for text in avoided]
        if statuses:
            section = SubElement(entry, "langSet", {XML_LANG: tag})
            for text, status in statuses:
                group = SubElement(section, "tig")
                SubElement(group, "term").text = text
                SubElement(group, "termNote", type="administrativeStatus").text = f"{status}Term-admn-sts"
