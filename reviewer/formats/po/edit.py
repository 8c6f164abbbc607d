"""Edits to a catalogue: inside a msgstr, which is escaped and may be wrapped, and to the fuzzy flag."""

import re

from reviewer.model import Block, Edit, Source, Span
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import HAN, display_width

_ESCAPES = str.maketrans(
    {"\\": r"\\", '"': r"\"", "\n": r"\n", "\t": r"\t", "\r": r"\r", "\v": r"\v", "\b": r"\b", "\f": r"\f"}
)
_BREAK = re.compile(r'"[ \t]*+\n\s*+"')
_FLAGS_OR_PREVIOUS = re.compile(r"(?m)^(?P<space>[ \t]*)#(?:,(?P<flags>.*)|\|.*)\n")
_WIDTH = 79
_BROKEN_STRING = re.compile(r'(?<!\\n)(?<!")"\n"')
_LONG_STRING = re.compile(r'(?m)^msgid ".{80}')
_WORD = lazy_pattern(rf"[{HAN}]?[^ {HAN}]*+ *+")


def in_catalogue(block: Block, edit: Edit) -> Edit:
    """Return the file's edit. One across strings keeps a break, unless that would leave an empty string."""
    file, text = block.source.text, edit.text.translate(_ESCAPES)
    if not block.text:
        return Edit(block.span.end - 1, block.span.end - 1, text)
    start, end = block.locate(edit.start, edit.end)
    if found := _BREAK.search(file, start, end):
        opens_line = not file[file.rfind("\n", 0, start) + 1 : start - 1].strip()
        if file[end] != '"' and (text or not opens_line):
            text += found[0]
    return Edit(start, end, text)


def no_longer_fuzzy(source: Source, comments: Span) -> Edit:
    """Return the edit that takes the flag and the previous msgid out of an entry's comments."""
    text = source.text
    # The flags above an obsolete entry are that entry's.
    start, end = max(text.rfind("\n#~", *comments), comments.start), text.index("\n", comments.end - 1) + 1

    def without_flag(comment: re.Match[str]) -> str:
        flags = [
            flag for flag in map(str.strip, (comment["flags"] or "").split(",")) if flag not in ("fuzzy", "")
        ]
        if flags:
            return f"{comment['space']}#, {', '.join(flags)}\n"
        at = start + comment.start()
        return "\n" if at and text[at - 1] != "\n" else ""  # it may follow a string on its line

    return Edit(start, end, _FLAGS_OR_PREVIOUS.sub(without_flag, text[start:end]))


def is_wrapped(source: Source) -> bool:
    """Return whether a catalogue breaks its long strings, as gettext does unless it is told not to."""
    return len(_BROKEN_STRING.findall(source.text)) >= len(_LONG_STRING.findall(source.text))


def whole_string(source: Source, span: Span, text: str, wrap: bool) -> Edit:
    """Return the edit that gives a keyword a new text. `span` runs from the keyword to its last quote."""
    keyword = source.text[span.start : source.text.index('"', span.start)].rstrip()
    return Edit(*span, written_string(keyword, text, wrap))


def written_string(keyword: str, text: str, wrap: bool) -> str:
    """Return a keyword with its quoted text, without a line break at the end."""
    lines = [line.translate(_ESCAPES) for line in re.findall(r"[^\n]*\n|[^\n]+", text)]
    if wrap:
        lines = [part for line in lines for part in _broken(line)]
    fits = len(lines) == 1 and not (wrap and display_width(f'{keyword} "{lines[0]}"') > _WIDTH)
    return f"{keyword} " + "\n".join(f'"{line}"' for line in (lines if fits else ["", *lines]))


def _broken(line: str) -> list[str]:
    parts = [""]
    for word in _WORD.findall(line):
        if parts[-1] and display_width(f'"{parts[-1]}{word}"') > _WIDTH:
            parts.append("")
        parts[-1] += word
    return parts
