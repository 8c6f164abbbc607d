"""Edits to a catalogue: inside a msgstr, which is escaped and may be wrapped, and to the fuzzy flag."""

import re

from reviewer.formats.edit import text_digest
from reviewer.model import Block, Edit, Fix, Pair, Replacement

_ESCAPES = str.maketrans(
    {"\\": r"\\", '"': r"\"", "\n": r"\n", "\t": r"\t", "\r": r"\r", "\v": r"\v", "\b": r"\b", "\f": r"\f"}
)
_BREAK = re.compile(r'"[ \t]*+\n\s*+"')


def in_catalogue(block: Block, edit: Edit) -> Edit:
    """An edit across strings keeps one break between them, unless that would leave an empty string."""
    file, text = block.source.text, edit.text.translate(_ESCAPES)
    if not block.text:
        return Edit(block.span.end - 1, block.span.end - 1, text)
    start, end = block.locate(edit.start, edit.end)
    if found := _BREAK.search(file, start, end):
        opens_line = not file[file.rfind("\n", 0, start) + 1 : start - 1].strip()
        if file[end] != '"' and (text or not opens_line):
            text += found[0]
    return Edit(start, end, text)


def unfuzzy(pair: Pair, block: Block) -> Fix | None:
    """Takes off the flag and the previous msgid. Not from a plural entry, whose other forms are unseen."""
    link = next(link for link in pair.links if block in link.side(block.language))
    document, source = pair.side(block.language), block.source
    if not (document and link.message and link.message.fuzzy) or link.message.plural:
        return None
    comments = max(span for span in document.comments if span.end <= block.span.start)
    first, last = source.line_at(comments.start), source.line_at(comments.end - 1)
    lines = [source.line_text(number) for number in range(first, last + 1)]
    kept = "".join(f"{line}\n" for line in map(_without_flag, lines) if line is not None)
    return Fix((Replacement(first, 1, last + 1, 1, kept),), safe=False, digest=text_digest(source.text))


def _without_flag(line: str) -> str | None:
    if not line.startswith("#,"):
        return None if line.startswith("#|") else line
    flags = [flag for flag in map(str.strip, line[2:].split(",")) if flag not in ("fuzzy", "")]
    return f"#, {', '.join(flags)}" if flags else None
