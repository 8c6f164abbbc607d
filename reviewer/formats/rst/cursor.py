"""The state of reading one text's inline markup, and where docutils lets that markup start and end."""

import re
from functools import lru_cache
from unicodedata import category

from reviewer.formats.builder import RunCollector
from reviewer.model import Edit
from reviewer.model.wording import AND, Text, joined, say
from reviewer.text.script import quote

_PAIRS = {
    "''",
    '""',
    "<>",
    "()",
    "[]",
    "{}",
    "（）",
    "“”",
    "‘’",
    "「」",
    "『』",
    "【】",
    "《》",
    "〈〉",
    "«»",
}

_DELIMITERS = {
    "``": re.compile(r"``(?!`)"),
    "`": re.compile(r"`(?<!(?<!\\)\\`)"),
    "**": re.compile(r"\*\*(?<!(?<!\\)\\\*\*)(?!\*)"),
    "*": re.compile(r"\*(?<!(?<!\\)\\\*)(?!\*)"),
    "|": re.compile(r"\|(?<!(?<!\\)\\\|)"),
}
_SUFFIXES = {
    "`": re.compile(r"(?::[A-Za-z][\w.+-]{0,30}(?::[\w.+-]{1,30}){0,2}:(?![`\w]))?_{0,2}", re.ASCII),
    "|": re.compile("_{0,2}"),
}
_ESCAPE = re.compile(r"\\(?:\s|(?=(.)))")


@lru_cache(maxsize=8192)
def may_precede(char: str) -> bool:
    """Return whether markup may start after `char`, which is empty at the start of the text."""
    if char.isspace():
        return True
    return char in "\"'(<[{-/:" if char.isascii() else category(char) in ("Ps", "Pi", "Pf", "Pd", "Po")


@lru_cache(maxsize=8192)
def may_follow(char: str) -> bool:
    """Return whether markup may end before `char`, which is empty at the end of the text."""
    if char.isspace():
        return True
    return char in "\"')>]}-/:\\.,;!?" if char.isascii() else category(char) in ("Pe", "Pi", "Pf", "Pd", "Po")


def is_quoted(before: str, after: str) -> bool:
    """Return whether a delimiter between these characters is only being mentioned, as in "*"."""
    return before + after in _PAIRS


def separator(outside: str, inside: str) -> str:
    """Return what parts markup from its neighbour: a space between Chinese and Latin, else an unseen one."""
    return " " if outside.isalpha() and not outside.isascii() and inside.isascii() else "\\ "


class Cursor:
    """Everything before `done` has been cut into runs, and no construct starts before `resume`."""

    __slots__ = ("_closers", "_escaped", "done", "resume", "runs", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.runs = RunCollector(text)
        self.done = 0
        self.resume = 0
        self._escaped = "\\" in text
        self._closers: dict[str, int] = {}

    def take(self, start: int, end: int) -> None:
        """Claim `start:end` for a construct. What lay before it is prose."""
        if self._escaped:
            self.prose(self.done, start)
        elif self.done < start:
            self.runs.prose(self.done, start)
        self.done = self.resume = end

    def prose(self, start: int, end: int, role: str = "") -> None:
        if self._escaped:
            at = start
            while escape := _ESCAPE.search(self.text, at, end):
                self.runs.prose(start, escape.start(), role)
                start = escape.end()
                at = start + len(escape[1] or "")
        self.runs.prose(start, end, role)

    def before(self, index: int) -> str:
        """Return the character before `index`. docutils starts afresh after each construct."""
        return self.text[index - 1] if index > self.done else ""

    def opens(self, start: int, body: int) -> bool:
        """Return whether docutils takes `start:body` for a start-string."""
        before, after = self.before(start), self.text[body : body + 1]
        return may_precede(before) and bool(after.strip()) and not is_quoted(before, after)

    def end_of(self, mark: str, closer: int) -> int:
        """Return where a construct ends, with the underscores or the role after its closing delimiter."""
        end = closer + len(mark)
        suffix = _SUFFIXES[mark].match(self.text, end) if mark in _SUFFIXES else None
        return suffix.end() if suffix else end

    def closes(self, mark: str, closer: int) -> bool:
        """Return whether docutils takes the delimiter at `closer` for an end-string."""
        text, end = self.text, self.end_of(mark, closer)
        spaced = text[closer - 1].isspace() and not (mark == "`" and text[closer - 2] == "\\")
        return not spaced and may_follow(text[end : end + 1])

    def next_delimiter(self, mark: str, start: int) -> int:
        found = _DELIMITERS[mark].search(self.text, start)
        return found.start() if found else -1

    def next_closer(self, mark: str, start: int) -> int:
        """Return where docutils would end the construct, or -1. It is remembered, to keep the work linear."""
        closer = self._closers.get(mark, 0)
        if 0 <= closer < start:
            closer = self.next_delimiter(mark, start)
            while closer >= 0 and not self.closes(mark, closer):
                closer = self.next_delimiter(mark, closer + 1)
            self._closers[mark] = closer
        return closer

    def meant_closer(self, mark: str, body: int) -> int:
        """Return where the writer ended the construct whose text starts at `body`, or -1."""
        text, first = self.text, self.next_delimiter(mark, body + 1)
        if first < 0 or self.closes(mark, first):
            return first
        accepted = self.next_closer(mark, first)
        if accepted < 0 or accepted != self.next_delimiter(mark, first + len(mark)):
            return first
        # Three delimiters: the middle one is either part of the text or opens the next construct.
        before, after = text[first - 1], text[first + len(mark)]
        if before.isspace() and after.isspace():
            return accepted
        if before.isspace() or (may_precede(before) and not before.isascii()):
            return accepted if mark[0] != "`" and text[body:first].isascii() else -1
        return accepted if after.isascii() else first

    def report(self, start: int, end: int, fault: Text, *repair: Edit) -> None:
        self.runs.flaw(
            start, end, say("{text} {fault}", text=quote(self.text[start:end], 50), fault=fault), *repair
        )

    def settle(
        self, start: int, body: int, closer: int, end: int, fault: Text | None = None, *repair: Edit
    ) -> None:
        """Claim a construct, and report in one flaw its `fault`, spaces inside it and what it touches."""
        text = self.text
        before, after = self.before(start), text[end : end + 1]
        self.take(start, end)
        padded = text[body].isspace() or (text[closer - 1].isspace() and text[closer - 2] != "\\")
        if not fault and not padded and may_precede(before) and may_follow(after):
            return
        first, last = self.trim(body, closer)
        edits = [*repair, *(Edit(a, b, "") for a, b in ((body, first), (last, closer)) if padded and a < b)]
        touched = []
        if not may_precede(before):
            touched.append(before)
            edits.append(Edit(start, start, separator(before, text[first])))
        if not may_follow(after):
            touched.append(after)
            edits.append(Edit(end, end, separator(after, text[last - 1])))
        # Spaces inside and too few outside: more likely the end of one construct and the start of the next.
        inside_out = len(touched) >= (1 if text[start] == "`" else 2) and body < first and last < closer
        inside_out |= body < first and text[first] == "\\" == text[last - 1]
        certain = (repair or not fault) and "`" not in touched and not inside_out
        if padded and not fault:
            fault = say("is not read as markup: remove the space inside its delimiters")
        neighbours = joined(AND, (f'"{char}"' for char in touched))
        fault = fault or say(
            'is not read as markup because it touches {neighbours}: add a space or "\\ "',
            neighbours=neighbours,
        )
        self.report(start, end, fault, *(_merged(edits) if certain else ()))

    def trim(self, start: int, end: int) -> tuple[int, int]:
        """Return the stretch without the white space at its ends, unless that is all it has."""
        content = self.text[start:end]
        if content.isspace():
            return start, end
        return end - len(content.lstrip()), start + len(content.rstrip())


def _merged(edits: list[Edit]) -> list[Edit]:
    """Return the edits in order, with neighbours joined so that no two start at one place."""
    merged: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        if merged and merged[-1].end == edit.start:
            merged[-1] = Edit(merged[-1].start, edit.end, merged[-1].text + edit.text)
        else:
            merged.append(edit)
    return merged
