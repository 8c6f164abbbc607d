"""Pairs `*`, `_` and `~~` as CommonMark does, and finds the pairs that were meant but do not render."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from unicodedata import category

from reviewer.formats.markdown.marks import LENIENT, Marks, trimmed
from reviewer.model import Edit
from reviewer.model.wording import AND, SEMICOLON, joined, say
from reviewer.text.script import find_han

_STOPS = "：，。；！？、:"
_STARRED_ARGUMENT = re.compile(r"(?:kw)?args\b(?!\*)|/", re.ASCII)
_POWER = re.compile(r"(?<=[\w)\]])(?:\*\*| \*\* )(?:[-(\d]|[A-Za-z]\b)", re.ASCII)


def _is_punctuation(char: str) -> bool:
    return category(char)[0] in "PS"


def _flanks(inner: str, outer: str) -> bool:
    return not inner.isspace() and (not _is_punctuation(inner) or outer.isspace() or _is_punctuation(outer))


class Delimiter:
    """A run of one marker. `start` and `end` close in on each other as it is used up."""

    __slots__ = ("after", "before", "closes", "end", "marker", "opens", "start")

    def __init__(self, text: str, start: int, end: int) -> None:
        self.start, self.end, self.marker = start, end, text[start:end]
        self.before = text[start - 1] if start else " "
        self.after = text[end : end + 1] or " "
        left, right = _flanks(self.after, self.before), _flanks(self.before, self.after)
        splits_words = text[start] != "_"
        self.opens = left and (splits_words or not right or _is_punctuation(self.before))
        self.closes = right and (splits_words or not left or _is_punctuation(self.after))

    @property
    def unused(self) -> int:
        return self.end - self.start


def pair_delimiters(marks: Marks, delimiters: list[Delimiter]) -> None:
    if len(delimiters) < 2:
        return
    if not marks.text.isascii():
        for opener, closer in _in_turn(marks.text, delimiters):
            if _is_blocked_by_chinese(marks.text, opener, closer):
                _report_blocked(marks, opener, closer)
                _join(marks, opener, closer, opener.unused)
    _pair_as_commonmark(marks, delimiters)
    for opener, closer in pairwise([run for run in delimiters if run.marker == "**" and run.unused == 2]):
        if opener.unused and _is_padded(marks.text, opener, closer):
            _report_padded(marks, opener, closer)
            _join(marks, opener, closer, 2)


def _join(marks: Marks, opener: Delimiter, closer: Delimiter, width: int) -> None:
    if opener.marker[0] != "~":
        marks.enclose(opener.end, closer.start, "emphasis" if width == 1 else "strong")
    marks.hide(opener.end - width, opener.end)
    marks.hide(closer.start, closer.start + width)
    opener.end -= width
    closer.start += width


def _pair_as_commonmark(marks: Marks, delimiters: list[Delimiter]) -> None:
    openers: list[Delimiter] = []
    # Where a search for each kind of closer has failed before, which keeps the whole linear.
    floors: dict[tuple[str, bool, int], int] = {}
    for run in delimiters:
        kind = (run.marker[0], run.opens, len(run.marker) % 3)
        index = len(openers) - 1
        while run.closes and run.unused and index >= 0 and openers[index].start >= floors.get(kind, 0):
            opener = openers[index]
            if _can_pair(opener, run):
                _join(marks, opener, run, min(opener.unused, run.unused, 2))
                del openers[index + bool(opener.unused) :]
                index = len(openers)
            index -= 1
        if run.closes and run.unused:
            floors[kind] = run.start
        if run.opens and run.unused:
            openers.append(run)


def _can_pair(opener: Delimiter, closer: Delimiter) -> bool:
    first, second = len(opener.marker), len(closer.marker)
    breaks_rule_of_three = (opener.closes or closer.opens) and (first + second) % 3 == 0 and first % 3 != 0
    return opener.marker[0] == closer.marker[0] and not breaks_rule_of_three


def _in_turn(text: str, delimiters: list[Delimiter]) -> Iterator[tuple[Delimiter, Delimiter]]:
    """Yield the pairs as a writer counts them: each marker opens and closes by turns."""
    by_marker = defaultdict(list)
    for run in delimiters:
        if len(run.marker) <= 3:
            by_marker[run.marker].append(run)
    for every in by_marker.values():
        runs = [run for run in every if not _STARRED_ARGUMENT.match(text, run.end)]
        # `**/` may be a glob or open a bold path. If both readings pair up, the turns are not known.
        if len(runs) % 2 == 0 and (len(runs) == len(every) or len(every) % 2):
            yield from zip(runs[::2], runs[1::2], strict=True)


def _is_blocked_by_chinese(text: str, opener: Delimiter, closer: Delimiter) -> bool:
    if (opener.opens and closer.closes) or opener.after.isspace() or closer.before.isspace():
        return False
    if opener.marker[0] == "_":  # `__init__方法` and `名称_日期_序号` are names
        return len(opener.marker) > 1 and bool(find_han(opener.after))
    if opener.marker == "*":  # `长*（宽+1）*高` is a product
        return opener.opens and not opener.before.isalnum() and closer.before in _STOPS
    sides = ((opener, opener.opens), (closer, closer.closes))
    return all(works or not (run.before + run.after).isascii() for run, works in sides)


def _report_blocked(marks: Marks, opener: Delimiter, closer: Delimiter) -> None:
    marker, repair, advice = opener.marker, [], []
    if not opener.opens:
        repair.append(Edit(opener.start, opener.start, " "))
        advice.append(say("put a space before it"))
    if not closer.closes and closer.before in _STOPS and marks.text[closer.start - 2].isalnum():
        repair.append(Edit(closer.start - 1, closer.end, marker + closer.before))
        advice.append(say('move "{before}" outside it', before=closer.before))
    elif not closer.closes:
        repair.append(Edit(closer.end, closer.end, " "))
        advice.append(say("put a space after it"))
    sound_in = () if marker[0] == "_" else LENIENT
    run = closer if opener.opens else opener
    places = {"marker": marker, "before": run.before, "after": run.after}
    if opener.opens:
        fault = say('"{marker}" cannot close emphasis between "{before}" and "{after}"', **places)
    else:
        fault = say('"{marker}" cannot open emphasis between "{before}" and "{after}"', **places)
    message = joined(SEMICOLON, [fault, joined(AND, advice)])
    marks.flaw(opener.start, closer.end, message, *repair, sound_in=sound_in)


def _is_padded(text: str, opener: Delimiter, closer: Delimiter) -> bool:
    """Return whether this is `** bold **`, and not `x ** 2 + y ** 2` or `**kwargs and **options`."""
    if not (opener.after.isspace() or closer.before.isspace()):
        return False
    if any(
        _POWER.match(text, run.start - (run.before == " " and run.start > 0))
        or _STARRED_ARGUMENT.match(text, run.end)
        for run in (opener, closer)
    ):
        return False
    content = text[opener.end : closer.start]
    are_names = opener.after.islower() and closer.after.islower()
    return not are_names and "\n" not in content and any(map(str.isalpha, content))


def _report_padded(marks: Marks, opener: Delimiter, closer: Delimiter) -> None:
    text = marks.text
    start, end = trimmed(text, opener.end, closer.start)
    # The space moves outside where it parts two words, or where the marker would not work without it.
    lead = not _flanks(text[start], opener.before) or (start > opener.end and _is_latin(opener.before))
    trail = not _flanks(text[end - 1], closer.after) or (end < closer.start and _is_latin(closer.after))
    stands_alone = any((run.before + run.after).isspace() for run in (opener, closer))
    marks.flaw(
        opener.start,
        closer.end,
        say('a space just inside "**" keeps the text from being bold; remove it'),
        Edit(opener.start, start, " " * lead + "**"),
        Edit(end, closer.end, "**" + " " * trail),
        sound_in=() if stands_alone else ("python-markdown",),  # in its older releases
    )


def _is_latin(char: str) -> bool:
    return char.isascii() and char.isalnum()
