"""Follows each link's lines back through a page's revisions.

Old revisions are never parsed or aligned. Each line carries the link that it belongs to; a patch is undone on
the lines, and only those that it brings back have to be given to a link. So the cost goes by what changed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache, cached_property
from itertools import compress, repeat, takewhile
from typing import NamedTuple

from reviewer.formats.raw_lines import has_text, plainly_edited, runs_on, text_of
from reviewer.formats.strings import string_format
from reviewer.history.keyed import KeyedLines
from reviewer.model import Block, Document, Kind, Link
from reviewer.model.history import UNCOMMITTED, Commit, PageHistory
from reviewer.text.diff import differences
from reviewer.text.words import find_alike, overlap, word_pairs, wording_key

_HEADER = re.compile(r"(?m)^@@ -\S+ \+(\d+)(?:,(\d+))? @@.*\n((?:-.*\n)*)")

_LIKE_IN_PLACE = 0.25
_LIKE_ELSEWHERE = 0.6
_MOST_COMPARISONS = 40_000


class Hunk(NamedTuple):
    """`old` stood where the newer text has the lines from `start` up to `end`, counted from 0."""

    start: int
    end: int
    old: list[str]


def read_hunks(patch: bytes) -> list[Hunk]:
    hunks = []
    for first, length, removed in _HEADER.findall(patch.decode(errors="replace") + "\n"):
        added = int(length or 1)
        start = int(first) - bool(added)  # an empty range is named by the line before it
        hunks.append(Hunk(start, start + added, [line[1:] for line in removed.split("\n")[:-1]]))
    return hunks


def find_hunks(old: list[str], new: list[str]) -> list[Hunk]:
    return [Hunk(start, end, old[first:last]) for first, last, start, end in differences(old, new)]


class Chunk(NamedTuple):
    """Old lines that look like one block. `in_place` are the links that now stand where they stood."""

    lines: slice
    text: str
    in_place: Sequence[Link]


def match_chunks(
    chunks: list[Chunk], texts: Mapping[Link, str], without_past: Set[Link]
) -> Iterator[tuple[slice, Link]]:
    """Yield the old lines of each link.

    `texts` are the newer texts of the links that changed. `without_past` have kept none of their lines.
    """
    waiting = {link: text for link, text in texts.items() if link in without_past}
    left = dict(enumerate(chunks))
    lone_edit = len(chunks) == len(texts) == len(waiting) == len(chunks[0].in_place) == 1
    for find in [_rewritten] if lone_edit else [_unchanged, _alike, _rewritten]:
        if left:
            for number, link in list(find(left, texts, waiting)):
                yield left.pop(number).lines, link


def _unchanged(
    chunks: dict[int, Chunk], _: Mapping[Link, str], waiting: dict[Link, str]
) -> Iterator[tuple[int, Link]]:
    twins = defaultdict(list)
    for link, text in reversed(waiting.items()):
        twins[wording_key(text)].append(link)
    for number, chunk in chunks.items():
        if links := twins.get(wording_key(chunk.text)):
            del waiting[links[-1]]
            yield number, links.pop()


def _alike(
    chunks: dict[int, Chunk], texts: Mapping[Link, str], waiting: dict[Link, str]
) -> Iterator[tuple[int, Link]]:
    """Yield each link's most alike chunk, and then any other that is still a part of it."""
    elsewhere = list(waiting) if len(waiting) * len(chunks) <= _MOST_COMPARISONS else []
    old, new = [chunk.text for chunk in chunks.values()], [texts[link] for link in elsewhere]
    moved = find_alike(old, new, _LIKE_ELSEWHERE) if elsewhere else repeat([])
    order = {link: at for at, link in enumerate(elsewhere)}
    read = cache(lambda link: (word_pairs(texts[link]), wording_key(texts[link])))
    matches = []
    for (number, chunk), found in zip(chunks.items(), moved, strict=False):
        in_place = chunk.in_place if len(chunk.in_place) * len(chunks) <= _MOST_COMPARISONS else ()
        own, key = word_pairs(chunk.text), wording_key(chunk.text)
        places = {elsewhere[at]: False for at in found} | dict.fromkeys(in_place, True)
        alike = []
        for link, here in places.items():
            pairs, whole = read(link)
            score, part = overlap(own, pairs), here and key in whole
            if part or score >= (_LIKE_IN_PLACE if here else _LIKE_ELSEWHERE):
                alike.append((score, here, part, number, link))
        matches += sorted(alike, key=lambda match: order.get(match[4], len(order)))
    taken = set()
    for score, here, part, number, link in sorted(matches, key=lambda match: match[:2], reverse=True):
        if number not in taken and (link in waiting or part or (here and score >= _LIKE_ELSEWHERE)):
            taken.add(number)
            waiting.pop(link, None)
            yield number, link


def _rewritten(
    chunks: dict[int, Chunk], _: Mapping[Link, str], waiting: dict[Link, str]
) -> Iterator[tuple[int, Link]]:
    """Yield what is left over in one place, paired in order, however unlike."""
    places: dict[int, Iterator[Link]] = {}
    for number, chunk in chunks.items():
        if len(chunk.in_place) * len(chunks) > _MOST_COMPARISONS:
            continue  # it was never compared, so it is not known to be unlike
        candidates = places.setdefault(id(chunk.in_place), iter(chunk.in_place))
        if link := next((link for link in candidates if link in waiting and link.en and link.zh), None):
            del waiting[link]
            yield number, link


class Step(NamedTuple):
    """A commit changed one side of a link. `old` is empty where it added that side."""

    commit: Commit
    old: str
    new: str


class _Gap(NamedTuple):
    """Where a hunk's old lines now stand, and the links whose lines they replace."""

    start: int
    end: int
    links: list[Link]


class Blame:
    """The steps of each link's side in one page. It can be taken further back later."""

    def __init__(self, document: Document, links: Sequence[Link], history: PageHistory) -> None:
        self._document, self._links = document, links
        self._changes = _changes(document, history)
        self._steps: dict[Link, list[Step]] = {}
        self._next: tuple[Commit, list[Hunk]] | None = None

    @cached_property
    def _page(self) -> "_OwnedLines | KeyedLines":
        if keyed := string_format(self._document.source.path):
            return KeyedLines(keyed, self._document, self._links)
        return _OwnedLines(self._document, self._links)

    def back_to(self, oldest: float) -> Mapping[Link, Sequence[Step]]:
        """Return the steps, the newest first, back to the age `oldest` at least."""
        while (change := self._next or next(self._changes, None)) and change[0].age <= oldest:
            self._next = None
            for link, old, new in self._page.undo(change[1]):
                self._steps.setdefault(link, []).append(Step(change[0], old, new))
        self._next = change
        return self._steps


def text_after(document: Document, history: PageHistory, age: int) -> str:
    """Return a page's text as the commit of this age left it."""
    lines = document.source.text.split("\n")
    for _, hunks in takewhile(lambda change: change[0].age < age, _changes(document, history)):
        for start, end, old in reversed(hunks):
            lines[start:end] = old
    return "\n".join(lines)


def _changes(document: Document, history: PageHistory) -> Iterator[tuple[Commit, list[Hunk]]]:
    committed = history.content.replace(b"\r\n", b"\n").decode("utf-8-sig", "replace")
    if committed != document.source.text:
        yield UNCOMMITTED, find_hunks(committed.split("\n"), document.source.text.split("\n"))
    yield from ((commit, read_hunks(patch)) for commit, patch in history.revisions if patch)


def _is_one_line(block: Block) -> bool:
    """Return whether a block is one line.

    Such blocks may follow each other with nothing to show where one ends.
    """
    if block.kind is Kind.ROW:
        return block.line == block.end_line
    return block.kind in (Kind.HEADING, Kind.ENTRY, Kind.TERM)


class _OwnedLines:
    def __init__(self, document: Document, links: Sequence[Link]) -> None:
        self._language = document.language
        self._lines = self._today = document.source.text.split("\n")
        self._owners: list[Link | None] = [None] * len(self._lines)
        self._texts: dict[Link, str] = {}
        line_at = document.source.line_at
        for link in links:
            for block in link.side(document.language):
                first, last = line_at(block.span.start) - 1, line_at(block.span.end - 1)
                self._owners[first:last] = [link] * (last - first)
        self._owners_today = self._owners

    def undo(self, hunks: list[Hunk]) -> list[tuple[Link, str, str]]:
        """Go back by one revision, and give the links that it changed, with their old and new text."""
        new = {
            link: self._text(link) for hunk in hunks for link in self._owners[hunk.start : hunk.end] if link
        }
        loose = []
        gaps = self._splice(hunks)
        for gap in gaps:
            for lines in self._chunks(gap):
                if owner := self._continued(gap, lines):
                    new[owner] = self._text(owner)
                    self._give(lines, owner)
                else:
                    loose.append(Chunk(lines, text_of(self._lines[lines]), gap.links))
        if loose:
            texts = {link: new[link] for gap in gaps for link in gap.links}
            for lines, link in match_chunks(loose, texts, texts.keys() - set(self._owners)):
                self._give(lines, link)
        own: dict[Link | None, list[str]] = defaultdict(list)
        for at in compress(range(len(self._lines)), map(new.__contains__, self._owners)):
            own[self._owners[at]].append(self._lines[at])
        self._texts.update({link: text_of(own[link]) if link in own else "" for link in new})
        return [(link, self._texts[link], text) for link, text in new.items() if self._texts[link] != text]

    def _text(self, link: Link) -> str:
        if link not in self._texts:
            spans = [range(block.line - 1, block.end_line) for block in link.side(self._language)]
            own = sorted({at for span in spans for at in span if self._owners_today[at] is link})
            self._texts[link] = text_of(self._today[at] for at in own)
        return self._texts[link]

    def _splice(self, hunks: list[Hunk]) -> list[_Gap]:
        """Put the old lines back. Those of the gaps are left without a link."""
        lines: list[str] = []
        owners: list[Link | None] = []
        gaps: list[_Gap] = []
        at = 0
        for start, end, old in hunks:
            lines += self._lines[at:start] + old
            if len(old) == end - start and all(map(plainly_edited, old, self._lines[start:end])):
                owners += self._owners[at:end]
            else:
                owners += self._owners[at:start] + [None] * len(old)
                gap = _Gap(
                    len(lines) - len(old), len(lines), [*dict.fromkeys(filter(None, self._owners[start:end]))]
                )
                # To git all blank lines are alike, so it cuts one rewritten passage into many hunks.
                if gaps and not any(map(str.strip, lines[gaps[-1].end : gap.start])):
                    last = gaps.pop()
                    gap = _Gap(last.start, gap.end, last.links + gap.links)
                gaps.append(gap)
            at = end
        self._lines, self._owners = lines + self._lines[at:], owners + self._owners[at:]
        return gaps

    def _chunks(self, gap: _Gap) -> Iterator[slice]:
        """Yield the gap's lines, cut where one block seems to end and the next to begin."""
        by_line = bool(gap.links) and not any(map(self._wraps, gap.links))
        start = None
        for at in range(gap.start, gap.end):
            if start is not None and (by_line or not runs_on(self._lines, at)):
                yield slice(start, at)
                start = None
            if start is None and has_text(self._lines[at]):
                start = at
        if start is not None:
            yield slice(start, gap.end)

    def _continued(self, gap: _Gap, lines: slice) -> Link | None:
        """Return the link whose untouched lines enclose these, or run on into them or from them."""
        before = self._owners[gap.start - 1] if 0 < gap.start <= len(self._owners) else None
        after = self._owners[gap.end] if gap.end < len(self._owners) else None
        if before and before is after:
            return before
        for link, edge, own_edge in ((before, gap.start, lines.start), (after, gap.end, lines.stop)):
            # Where the newer text has another block in the gap, the edge is known to end one.
            same_block = link and (link in gap.links or not gap.links) and self._wraps(link)
            if same_block and edge == own_edge and runs_on(self._lines, edge):
                return link
        return None

    def _wraps(self, link: Link) -> bool:
        return not all(map(_is_one_line, link.side(self._language)))

    def _give(self, lines: slice, link: Link) -> None:
        self._owners[lines] = [link] * (lines.stop - lines.start)
