"""An alignment side by side, or as JSON, a catalogue or a translation memory."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from xml.etree import ElementTree

from glossary.scripts import script_of
from reviewer import __version__
from reviewer.catchup.xml_files import for_xml
from reviewer.engine.alignment import AlignedBlock, AlignedLink, AlignedPair
from reviewer.model import Failure, Kind
from reviewer.report.json import FORMAT_VERSION, to_json
from reviewer.report.terminal import clip, paint, printable, wrapped
from reviewer.text.script import display_width, unwrap

_DOUBTFUL = 0.6
_NOT_FOR_TRANSLATORS = (Kind.CODE, Kind.MATH, Kind.IMAGE, Kind.ENTRY, Kind.DIRECTIVE, Kind.TARGET)


def render_side_by_side(pairs: Sequence[AlignedPair], width: int, colour: bool) -> Iterator[str]:
    column = max((width - 6) // 2, 20)

    def row(left: str, middle: str, right: str) -> str:
        return f"{left}{' ' * (column - display_width(left))} {middle} {right}".rstrip()

    for pair in pairs:
        en, zh = (
            printable(f"[{side}] {path or '(no page)'}") for side, path in (("en", pair.en), ("zh", pair.zh))
        )
        yield paint(row(clip(en, column), "    ", clip(zh, column)), "bold", colour)
        for link in pair.links:
            lines = zip_longest(_column(link.en, column), _column(link.zh, column), fillvalue="")
            for number, (left, right) in enumerate(lines):
                yield row(left, "    " if number else _mark(link, colour), right)
        yield ""


def _mark(link: AlignedLink, colour: bool) -> str:
    if not (link.en and link.zh):
        return paint(" <  " if link.en else "  > ", "error", colour)
    style = "warning" if link.moved or link.confidence < _DOUBTFUL else "dim"
    return paint("move" if link.moved else f"{link.confidence:.2f}", style, colour)


def _column(blocks: Sequence[AlignedBlock], width: int) -> Iterator[str]:
    for block in blocks:
        texts = (
            block.text.split("\n") if block.kind == Kind.CODE else [unwrap(block.text) or f"({block.kind})"]
        )
        lines = (line for text in texts for line in wrapped(printable(text), width - 6))
        yield from (f"{'' if number else block.line:>5} {line}" for number, line in enumerate(lines))


def render_alignment_json(pairs: Sequence[AlignedPair], failures: Sequence[Failure]) -> str:
    listed = [{"en": pair.en, "zh": pair.zh, "links": pair.links} for pair in pairs]
    return to_json({"version": FORMAT_VERSION, "pairs": listed, "errors": failures})


def _translations(pairs: Sequence[AlignedPair]) -> Iterator[tuple[AlignedPair, AlignedLink, str, str]]:
    for pair in pairs:
        for link in pair.links:
            if link.en and link.zh and link.en[0].kind not in _NOT_FOR_TRANSLATORS:
                en, zh = (unwrap("\n".join(block.text for block in side)) for side in (link.en, link.zh))
                if en and zh:
                    yield pair, link, en, zh


def render_po(pairs: Sequence[AlignedPair]) -> str:
    """Return a catalogue from English to Chinese.

    A string with a second translation gets its place as a context.
    """
    import polib

    catalogue = polib.POFile()
    catalogue.metadata = {
        "Project-Id-Version": "aligned documents",
        "Language": "zh_CN",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    entries: dict[tuple[str, str], polib.POEntry] = {}
    msgids = set()
    for pair, link, en, zh in _translations(pairs):
        place = (printable(link.en[0].path or pair.en or ""), str(link.en[0].line))
        en, zh = for_xml(en), for_xml(zh)
        if (en, zh) not in entries:
            flags = ["fuzzy"] if link.fuzzy or link.confidence < _DOUBTFUL else []
            context = ":".join(place) if en in msgids else None
            entries[en, zh] = polib.POEntry(msgid=en, msgstr=zh, msgctxt=context, flags=flags)
            catalogue.append(entries[en, zh])
            msgids.add(en)
        entries[en, zh].occurrences.append(place)
    catalogue.metadata["Language"] = _chinese_tag("".join(zh for _, zh in entries)).replace("-", "_")
    return str(catalogue).rstrip("\n")


def _chinese_tag(text: str) -> str:
    return "zh-Hant" if script_of(text) == "traditional" else "zh-CN"


def render_tmx(pairs: Sequence[AlignedPair]) -> str:
    tmx = ElementTree.Element("tmx", version="1.4")
    header = {"creationtool": "reviewer", "creationtoolversion": __version__, "segtype": "paragraph"}
    header |= {"o-tmf": "reviewer", "adminlang": "en", "srclang": "*all*", "datatype": "plaintext"}
    ElementTree.SubElement(tmx, "header", header)
    body = ElementTree.SubElement(tmx, "body")
    for _, link, en, zh in _translations(pairs):
        if link.fuzzy:
            continue
        unit = ElementTree.SubElement(body, "tu")
        ElementTree.SubElement(unit, "prop", type="x-confidence").text = str(link.confidence)
        for language, text in (("en", en), (_chinese_tag(zh), zh)):
            variant = ElementTree.SubElement(unit, "tuv", {"xml:lang": language})
            ElementTree.SubElement(variant, "seg").text = for_xml(text)
    ElementTree.indent(tmx)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(tmx, encoding="unicode")
