"""Documents' words as lines for the screen. They are always `Text`, so nothing in them is read as markup."""

import re
from collections import Counter
from collections.abc import Iterable

from rich.cells import cell_len
from rich.text import Text

from glossary.folding import shared_start
from reviewer.model import WordDiff
from reviewer.report.terminal import fitting, printable, wrapped
from reviewer.text.diff import differences
from reviewer.text.messages import tr

_LEAST_REWRITTEN = 16  # columns of the old text, and of the new
_CLOSING_MARKS = tuple("，。、；：？！）》」")


def plain(text: str, style: str = "") -> Text:
    """Return safe text. Its style is a span, so it stays when the text is joined to another."""
    return Text.assemble((printable(text), style))


def marked_lines(text: str, spans: Iterable[tuple[int, int]], flows: bool) -> list[Text]:
    """Return the text's lines with the spans marked. Text that `flows` is joined into one line."""
    whole = Text("\n".join(map(printable, text.split("\n"))))
    for start, end in spans:
        whole.stylize("mark", start, end)
    lines = list(whole.split(allow_blank=True))
    if not flows or len(lines) == 1:
        return lines
    joined = Text()
    for line in lines:
        spaced = joined and line and (joined.plain[-1].isascii() or line.plain[0].isascii())
        joined.append(" " if spaced else "").append_text(line)
    return [joined]


def wrap(line: Text, width: int) -> list[Text]:
    """Return the line wrapped to a width. A Chinese closing mark never starts a line."""
    if line.cell_len <= width:
        return [line]
    text, at = line.plain, 0
    starts: list[int] = []
    for part in wrapped(text, max(width - 2, 4)):
        at = text.index(part, at)
        starts.append(at + bool(starts and part.startswith(_CLOSING_MARKS)))
        at += len(part)
    return list(line.divide([start for start in starts[1:] if start < len(text)]))


def fit(line: Text, width: int) -> Text:
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return line


def spread(left: Text, right: Text, width: int) -> Text:
    return Text.assemble(fit(left, width - right.cell_len - 1), " ", right)


def tail(text: str, width: int) -> str:
    """Return the end of a path, as much as fits."""
    if cell_len(text) <= width:
        return text
    return "…" + text[len(text) - fitting(text[::-1], max(width - 1, 0)) :]


def coloured_diff(diff: WordDiff) -> Text:
    styles = {"kept": "", "removed": "struck", "added": "new"}
    line, last = Text(), ""
    for kind, text in diff.parts:
        # Without a space, 5 replaced by 9 would read as 59.
        would_join = (last, kind) == ("removed", "added") and _in_word(line.plain[-1:]) and _in_word(text[:1])
        line.append(" " * would_join).append(printable(text), styles[kind])
        last = kind
    return line


def change_lines(diff: WordDiff, label: str = "") -> list[Text]:
    """Return a word diff or, for a passage that was rewritten, the old text and then the new."""
    lead = [Text.assemble((f"{label} ", "accent"))] if label else []
    sizes = Counter[str]()
    for kind, text in diff.parts:
        sizes[kind] += cell_len(text)
    replaced = min(sizes["removed"], sizes["added"])
    if replaced < _LEAST_REWRITTEN or 2 * replaced < sizes["kept"]:
        return [Text.assemble(*lead, coloured_diff(diff))]
    return [
        *lead,
        Text.assemble((f"{tr('old:')} ", "error"), _one_side(diff, "removed", "gone")),
        Text.assemble((f"{tr('new:')} ", "good"), _one_side(diff, "added", "new")),
    ]


def _one_side(diff: WordDiff, own: str, style: str) -> Text:
    line = Text()
    for kind, text in (part for part in diff.parts if part[0] in ("kept", own)):
        words = printable(text.removeprefix(" ") if line.plain[-1:] in ("", " ") else text)
        line.append(words, style if kind == own else "")
    return line


def diff_lines(old: str, new: str, width: int) -> list[Text]:
    """Return the lines that differ, each cut to the width around its change."""
    before, after = old.split("\n"), new.split("\n")
    if len(before) == len(after):
        pairs = [(printable(a), printable(b)) for a, b in zip(before, after, strict=True) if a != b]
        return [line for was, now in pairs for line in _changed(was, now, width)]
    lines, shown = [], 0
    for first, last, start, end in differences(before, after):
        lines += [plain(f"  {line}") for line in after[shown:start][:1]]
        lines += [
            Text.assemble(("- ", "error"), plain(line or " " * 8, "gone")) for line in before[first:last]
        ]
        lines += [Text.assemble(("+ ", "good"), plain(line or " " * 8, "new")) for line in after[start:end]]
        shown = end
    lines += [plain(f"  {line}") for line in after[shown:][:1]]
    return [fit(line, width) for line in lines]


def _changed(old: str, new: str, width: int) -> Iterable[Text]:
    start = shared_start(old, new)
    same_end = shared_start(old[start:][::-1], new[start:][::-1])
    while (
        start and _in_word(old[start - 1]) and any(_in_word(text[start : start + 1]) for text in (old, new))
    ):
        start -= 1
    while (
        same_end
        and _in_word(old[-same_end])
        and any(_in_word(t[-same_end - 1 : -same_end]) for t in (old, new))
    ):
        same_end -= 1
    longest = max(cell_len(text[start:].rstrip()) for text in (old, new))
    room = max(width - 2 - longest, width // 3)
    lead = tail(re.sub("   +", "  ", old[:start].lstrip()), room)
    for sign, text, colour, style in (("-", old, "error", "gone"), ("+", new, "good", "new")):
        end = len(text) - same_end
        yield fit(Text.assemble((f"{sign} ", colour), lead, (text[start:end], style), text[end:]), width)


def _in_word(char: str) -> bool:
    return char.isascii() and char.isalnum()
