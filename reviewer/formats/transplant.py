"""Puts blocks of one page into its counterpart, and takes blocks out of a page.

Which lines of a gap go with a block is found by comparing the gaps of both pages. That is a guess, so each
function yields several patches, the likeliest first, for the caller to try on the parser.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from reviewer.formats.edit import WithheldError, line_indent
from reviewer.formats.page_lines import PageLines, is_blank_line
from reviewer.formats.page_style import HeadingStyle, is_bullet, item_marker, usual_bullet
from reviewer.model import Block, Edit, Kind
from reviewer.text.script import COLONS

_SHAPE = re.compile(r"\W*+\w++|\S?")
_RST_MARKS = "=-^~\"'+*#`:._"
_PADDING = re.compile(r"(?<=\|)  +|(?<=\S)  +(?=\|)")
_TAG = re.compile(r"<(/?)([A-Za-z][\w.-]*+)[^<>]*+(?<!/)>")
_CONTAINER = re.compile(r"\s*(:::|///)[:/]*\s*(\S?)")
_MOST_CUTS = 4
_FRAMED = (Kind.DIRECTIVE, Kind.ROW, Kind.IMAGE, Kind.ENTRY)  # the gaps around these hold lines of theirs

Margins = tuple[str, str]
"""What stands before a line in the original, and what must stand there in the translation."""


class Patch(NamedTuple):
    """Edits to a page, and what its blocks must be afterwards."""

    edits: list[Edit]
    at: int = 0  # the index of the block before which `added` stand
    added: Sequence[tuple[Block, int]] = ()  # blocks of the original, each with its new depth
    removed: Sequence[Block] = ()


def _own_line(block: Block) -> str:
    return block.source.line_text(block.line).lstrip(" \t>")


def _shape(line: str) -> str:
    """Return what a line of a gap shares with its counterpart: its first word, or its first mark."""
    return "".join(_SHAPE.findall(line.strip())[:1])


def _matched(gap: Sequence[str], other: Sequence[str]) -> list[tuple[int, int]]:
    """Return, for each start of `other`, how many lines of `gap` it stands for, and how well."""
    shapes, steps = list(map(_shape, gap)), [(0, 0)]
    for line in other:
        used, score = steps[-1]
        ahead = shapes[used : used + 20]
        if _shape(line) in ahead:
            passed = ahead[: ahead.index(_shape(line))]
            used, score = used + len(passed) + 1, score + 1 + bool(line) - 2 * sum(map(bool, passed))
        steps.append((used, score))
    return steps


def _cuts(before: list[str], after: list[str], other: list[str]) -> list[tuple[int, int, int]]:
    """Return the best places for a run of blocks in the `other` page's gap.

    With each come the numbers of lines `before` and `after` the run that the other page lacks too.
    """
    left, right = _matched(before, other), _matched(after[::-1], other[::-1])[::-1]
    places = sorted(range(len(other) + 1), key=lambda at: -left[at][1] - right[at][1])[:_MOST_CUTS]
    return [(at, len(before) - left[at][0], len(after) - right[at][0]) for at in places]


def _shifted(line: str, margins: Margins) -> str:
    old, new = margins
    if old == new:
        return line
    if line.rstrip() == old.rstrip():
        return new.rstrip()
    return new + line[len(old) :] if line.startswith(old) else line


def _tag_depths(lines: Sequence[str]) -> Counter[str]:
    """Return how much more often each element opens than closes. `:::` and `///` count as elements."""
    depths = Counter[str]()
    for marker in filter(None, map(_CONTAINER.match, lines)):
        depths[marker[1]] += 1 if marker[2] else -1
    for slash, name in _TAG.findall("\n".join(line for line in lines if line.lstrip().startswith("<"))):
        depths[name] += -1 if slash else 1
    return depths


def _without(numbered: Sequence[tuple[int, str]], lines: Collection[int]) -> list[str]:
    return [text for line, text in numbered if line not in lines]


def _parts(run: Sequence[Block], starts_a_part: Callable[[list[Block], Block], bool]) -> list[list[Block]]:
    """Return a run, cut before each outermost block that `starts_a_part`, given the part before it."""
    parts: list[list[Block]] = []
    for block in run:
        if not parts or (not block.depth and starts_a_part(parts[-1], block)):
            parts.append([])
        parts[-1].append(block)
    return parts


def split_for_removal(page: PageLines, run: Sequence[Block], original: PageLines) -> list[list[Block]]:
    """Return a run in parts, so that markup between its blocks stays unless it only frames them."""

    def starts_a_part(before: list[Block], block: Block) -> bool:
        if block.kind is before[-1].kind is Kind.ROW or not (markup := page.markup_before(block)):
            return False
        outer = next((each for each in reversed(before) if not each.depth), before[0])
        is_frame = block.kind in _FRAMED or outer.kind in _FRAMED
        return any(not is_frame or original.line_counts[line] >= page.line_counts[line] for line in markup)

    return _parts(run, starts_a_part)


def removals(
    page: PageLines, run: Sequence[Block], original: PageLines, original_gap: list[str]
) -> Iterator[Patch]:
    """Yield patches that take out adjacent blocks. `original_gap` is what the original has in their place."""
    before, after = page.gap(page.index[run[0]]), page.gap(page.index[run[-1]] + 1)
    ranges = []
    if any(block.kind in _FRAMED for block in run):
        cuts = _cuts(page.text(before), page.text(after), original_gap)
        ranges = [range(before.stop - lead, after.start + tail) for _, lead, tail in cuts]
    lead, tail = (len(list(takewhile(page.is_blank, gap))) for gap in (before[::-1], after))
    start, stop = before.stop, after.start
    if page.is_blank(start - 1) and page.is_blank(stop):
        keeps_lead = not lead or (tail and len(page.lines[stop]) > len(page.lines[start - 1]))
        ranges.append(range(start, stop + tail) if keeps_lead else range(start - lead, stop))
    gaps = (*(page.gap(page.index[block]) for block in run), after)
    shared = {line for gap in gaps for line in page.shared_markup(gap, original)}
    for lines in (*ranges, range(start, stop)):
        kept = _kept(page, lines, range(start, stop), shared)
        # What stays at the end is left out of the edit, where it could overlap the next one.
        while kept and lines.stop > stop and page.lines[lines.stop - 1] == kept[-1]:
            lines, kept = lines[:-1], kept[:-1]
        edit = page.replace(lines, kept)
        yield Patch([edit], removed=run)
        previous = page.blocks[page.index[run[0]] - 1]
        if run[0].kind is Kind.CODE and page.format.announces_code(previous.text):
            yield Patch([_ending(previous, COLONS[previous.language]), edit], removed=run)


def _kept(page: PageLines, lines: range, blocks: range, shared: Collection[int]) -> list[str]:
    """Return what stays of the lines that go with some blocks: comments around them, and `shared` markup."""
    around = [line for line in lines if line not in blocks or line in shared]
    comments = [page.lines[line] for line in around if page.is_comment(line) and line not in shared]
    kept = ["", *comments, ""] if comments else []
    if any(markup := [page.lines[line] for line in around if line in shared]):
        kept = kept or [""] * (not page.is_blank(lines.start - 1))
        kept += markup + [""] * bool(markup[-1].strip() and not page.is_blank(lines.stop))
    return kept


def _ending(block: Block, colons: str) -> Edit:
    start = len(block.text.rstrip(" :："))
    return Edit(*block.locate(start, len(block.text)), colons)


class Transplant:
    """Copies blocks of an `original` into a `translation`, in the style of the translation.

    `counterparts` go from the original's blocks. `joined` are the translation's blocks that continue the
    text of the one before, and `rewritten` those that are about to get a new text.
    """

    def __init__(
        self,
        original: PageLines,
        translation: PageLines,
        counterparts: Mapping[Block, Block],
        joined: Collection[Block],
        rewritten: Collection[Block],
    ) -> None:
        self._original, self._translation, self._counterparts = original, translation, counterparts
        self._joined, self._rewritten = joined, rewritten
        self._known = sorted(original.index[block] for block in counterparts)
        self._taken = set(counterparts.values())
        self._headings = [
            (original.index[block], block.level, style)
            for block, counterpart in counterparts.items()
            if block.kind is Kind.HEADING and (style := HeadingStyle.of(counterpart))
        ]
        self._new_styles: dict[int, HeadingStyle] = {}

    def split(self, run: list[Block]) -> list[list[Block]]:
        """Return a run in parts: rows for a table that is there, and those around markup that is there."""
        count = len(list(takewhile(self._row_like, run)))
        rest = _parts(run[count:], self._has_markup_between)
        return [run[:count], *rest] if count else rest

    def _has_markup_between(self, before: list[Block], block: Block) -> bool:
        """Return whether the translation already has the markup that stands before this new block.

        An example is a closing `</div>`. Copying it with the block would then write it twice.
        """
        page, markup = self._translation, self._original.markup_before(block)
        if not markup or any(page.line_counts[line] < self._original.line_counts[line] for line in markup):
            return False
        gaps = ({line.strip() for line in page.text(page.gap(at))} for at in self._places(before))
        return any(gap.issuperset(markup) for gap in gaps)

    def insertions(self, run: Sequence[Block]) -> Iterator[Patch]:
        """Yield patches that put in blocks which are adjacent in the original."""
        page = self._translation
        if like := self._row_like(run[0]):
            yield self._rows(run, like)
            return
        lines, depths, margins = self._restyled(run)
        added = list(zip(run, depths, strict=True))
        first, last = self._original.index[run[0]], self._original.index[run[-1]]
        before, after = (self._original.gap(at) for at in (first, last + 1))
        own = takewhile(lambda line: not self._describes_next(line), after)
        leading = [_shifted(line, margins[0]) for line in self._original.text(before)]
        trailing = [_shifted(self._original.lines[line], margins[-1]) for line in own]
        above, below = leading[-1:], trailing[:1]
        shared = self._original.shared_markup(before, page) | self._original.shared_markup(after, page)
        # The neighbours that it follows or precedes without a blank line may be missing here.
        if self._is_apart(run[0], first - 1):
            above = above or [""]
        if self._is_apart(run[-1], last + 1):
            below = below or [""]
        for at in self._places(run):
            gap = page.gap(at)
            cuts = _cuts(leading, trailing, page.text(gap))
            if not at and cuts[0][0] == 0 and gap and page.is_blank(gap.start):  # below front matter
                cuts.insert(0, (1, cuts[0][1], len(trailing)))
            choices = []
            for place, lead, tail in (*cuts, *((place, 0, 0) for place, _, _ in cuts)):
                opening = list(zip(before, leading, strict=True))[len(leading) - lead :]
                closing = list(zip(after, trailing, strict=False))[:tail]
                choices.append((place, [*_without(opening, shared), *lines, *_without(closing, shared)]))
            for place, new in sorted(choices, key=lambda choice: self._unmatched_tags(choice[1])):
                line = gap.start + place
                is_closed = place == 0 and gap and not (page.is_blank(line) or page.is_comment(line))
                spaced = self._spaced(run, new, line, above, [] if is_closed and at else below)
                while line >= len(page.lines) - 1 and page.is_blank(line) and is_blank_line(spaced[-1]):
                    spaced = spaced[:-1]  # nothing follows it
                yield Patch(self._announced(run[0], at, line, spaced), at, added)

    def _unmatched_tags(self, lines: Sequence[str]) -> int:
        """Return how many elements the lines only open or only close. The parser does not mind those."""
        return sum(abs(depth) for name, depth in _tag_depths(lines).items() if name in self._paired_tags)

    @cached_property
    def _paired_tags(self) -> set[str]:
        """The elements that the original always closes, unlike `<br>`."""
        return {name for name, depth in _tag_depths(self._original.lines).items() if not depth}

    def _is_apart(self, block: Block, neighbour: int) -> bool:
        """Return whether an item starts or ends a list that the translation does not have yet."""
        blocks = self._original.blocks
        is_missing = 0 <= neighbour < len(blocks) and blocks[neighbour] not in self._counterparts
        return is_missing and block.kind is Kind.ITEM and not block.depth and not self._sibling(block)

    def _describes_next(self, line: int) -> bool:
        return self._original.is_comment(line) and self._original.is_blank(line - 1)

    def _places(self, run: Sequence[Block]) -> list[int]:
        """Return the indexes in the translation at which a run may belong, the likeliest first."""
        page, blocks = self._translation, self._original.blocks
        known = bisect_right(self._known, self._original.index[run[0]])
        after = page.index[self._counterparts[blocks[self._known[known - 1]]]] + 1 if known else 0
        following = self._known[known : known + 1]
        before = page.index[self._counterparts[blocks[following[0]]]] if following else len(page.blocks)
        metadata = page.gap(0).start
        while after < len(page.blocks) and (block := page.blocks[after]) not in self._taken:
            if not (block in self._joined or block.depth > run[0].depth or block.line <= metadata):
                break
            after += 1
        # What a translator added stays in its own section.
        opens_section = run[0].kind in (Kind.HEADING, Kind.TARGET) and known
        only_additions = after <= before and self._taken.isdisjoint(page.blocks[after:before])
        return list(dict.fromkeys((before, after) if opens_section and only_additions else (after, before)))

    def _spaced(
        self, run: Sequence[Block], new: list[str], line: int, above: list[str], below: list[str]
    ) -> list[str]:
        """Return the lines, parted from their neighbours as in the original, or as the list's items are."""
        page = self._translation
        spacing = self._spacing(run[0])
        if spacing is not None:
            items = self._original.lists[run[0]]
            following = self._original.index[run[-1]] + 1
            if run[0] is not items[0]:
                new, above = [*new[len(list(takewhile(is_blank_line, new))) :]], spacing
            if (
                self._original.lists.get(self._original.blocks[following % len(self._original.blocks)])
                is items
            ):
                new, below = new[: len(new) - len(list(takewhile(is_blank_line, new[::-1])))], spacing
        if above and is_blank_line(above[0]) and not (is_blank_line(new[0]) or page.is_blank(line - 1)):
            new = above + new
        if below and is_blank_line(below[0]) and not (is_blank_line(new[-1]) or page.is_blank(line)):
            new = new + below
        return new

    def _announced(self, first: Block, at: int, line: int, new: list[str]) -> list[Edit]:
        """Return the edits that insert the lines, with the "::" that code in rST may need before it."""
        page, original = self._translation, self._original
        lead = original.blocks[original.index[first] - 1] if original.index[first] else None
        previous = page.blocks[at - 1] if at else None
        announced = first.kind is Kind.CODE and lead and original.format.announces_code(lead.text)
        if not (announced and previous) or page.format.announces_code(previous.text):
            return [page.replace(range(line, line), new)]
        if previous in self._rewritten:
            return [_ending(previous, "::"), page.replace(range(line, line), new)]
        blanks = len(list(takewhile(is_blank_line, new)))
        marker = page.format.margin(previous, 0) + "::"
        return [page.replace(range(line, line), [*new[:blanks], marker, "", *new[blanks:]])]

    def _restyled(self, run: Sequence[Block]) -> tuple[list[str], list[int], list[Margins]]:
        """Return a run's lines for the translation, its blocks' depths, and its outer blocks' margins."""
        original = self._original
        start, stop = (
            original.gap(original.index[run[0]]).stop,
            original.gap(original.index[run[-1]] + 1).start,
        )
        if any(original.extent(block).start < start for block in run):
            raise WithheldError("it shares a line with the block before it; add it in an editor")
        lines: dict[int, list[str]] = {line: [original.lines[line]] for line in range(start, stop)}
        for block in run[1:]:
            shared = original.shared_markup(original.gap(original.index[block]), self._translation)
            lines |= {line: [] for line in shared}
        outer: list[Block] = []
        for block in run:
            outer += [block] if not outer or block.depth <= outer[-1].depth else []
            if redrawn := self._redrawn(block):
                lines |= {line: [] for line in original.extent(block)}
                lines[block.line - 1] = [line_indent(block) + line for line in redrawn]
        known: dict[object, tuple[Margins, int]] = {}
        depths, margins = [], []
        for block, following in zip(outer, (*outer[1:], None), strict=True):
            alike = block.depth, self._sibling(block)
            own, deeper = known[alike] = known.get(alike) or self._margins(block)
            margins.append(own)
            held = original.blocks[
                original.index[block] : original.index[following or run[-1]] + (not following)
            ]
            depths += [each.depth + deeper for each in held]
            extent = range(
                original.extent(block).start, original.extent(following).start if following else stop
            )
            self._shift(lines, extent, block, following, own)
        return [line for its in lines.values() for line in its], depths, margins

    def _redrawn(self, block: Block) -> list[str] | None:
        """Return the lines of a heading, a callout's opening or a row, where the translation's differ."""
        if block.kind is Kind.HEADING and (style := self._heading_style(block)):
            return style.lines(block.text)
        if block.kind is Kind.DIRECTIVE and not block.text and _own_line(block) in self._openings:
            return [self._openings[_own_line(block)]]
        if block.name == "pipe" and self._row_beside(block):
            return [_PADDING.sub(" ", _own_line(block))]
        return None

    def _shift(
        self, lines: dict[int, list[str]], extent: range, block: Block, following: Block | None, own: Margins
    ) -> None:
        """Give the lines of a block and its children the translation's margin, bullet and spacing."""
        marker, inner, first = item_marker(block), own, extent.start
        if marker:
            new = _shifted(marker["margin"] + self._marker(block, marker), own)
            under = self._original.format.margin_under
            inner = under(block, marker[0]), under(block, new)
            lines[first] = [new + lines[first][0][len(marker[0]) :]]
        for line in extent[bool(marker) :]:
            lines[line] = [
                _shifted(each, inner if each.startswith(inner[0]) else own) for each in lines[line]
            ]
        same_list = (
            following and marker and self._original.lists.get(following) is self._original.lists[block]
        )
        if same_list and (spacing := self._spacing(block)) is not None:
            lines |= {line: [] for line in takewhile(self._original.is_blank, extent[::-1])}
            lines[extent[-1]] += spacing

    def _margins(self, block: Block) -> tuple[Margins, int]:
        """Return a block's margins, and how much deeper it stands in the translation."""
        original, page = self._original, self._translation
        at = original.index[block]
        earlier, later = (
            takewhile(lambda each: each.depth >= block.depth, map(original.blocks.__getitem__, indexes))
            for indexes in (range(at - 1, -1, -1), range(at + 1, len(original.blocks)))
        )
        beside = (each for side in (earlier, later) for each in side if each.depth == block.depth)
        like = self._sibling(block)
        if not like and block.depth:
            like = next(filter(self._is_alike, beside), None)
        if like:
            counterpart = self._counterparts[like]
            return (original.margin(like), page.margin(counterpart)), counterpart.depth - like.depth
        parents = (each for each in original.blocks[:at][::-1] if each.depth < block.depth)
        parent = next(parents, None) if block.depth else None
        if not (parent and self._is_alike(parent)):
            return ("", ""), 0
        counterpart = self._counterparts[parent]
        if parent.kind is Kind.ITEM:
            margins = original.format.margin(parent, 0), page.format.margin(counterpart, 0)
        else:
            margins = line_indent(parent), line_indent(counterpart)
        return margins, counterpart.depth - parent.depth

    @cached_property
    def _openings(self) -> dict[str, str]:
        """The line with which the translation opens a callout that has no title in the original."""
        return {
            _own_line(block): _own_line(counterpart)
            for block, counterpart in self._counterparts.items()
            if block.kind is counterpart.kind is Kind.DIRECTIVE and not block.text and counterpart.text
            if _own_line(counterpart).startswith(_own_line(block))
        }

    def _is_alike(self, block: Block) -> bool:
        return block in self._counterparts and self._counterparts[block].kind is block.kind

    @cached_property
    def _siblings(self) -> dict[int, Block]:
        """For each list of the original, by its `id`, an item whose counterpart is an item too."""
        lists = self._original.lists
        return {
            id(lists[block]): block
            for block, counterpart in self._counterparts.items()
            if block in lists and counterpart in self._translation.lists
        }

    def _sibling(self, block: Block) -> Block | None:
        return self._siblings.get(id(self._original.lists.get(block)))

    @cached_property
    def _bullet(self) -> str | None:
        return usual_bullet(self._translation.document)

    def _marker(self, item: Block, own: re.Match[str]) -> str:
        """Return the bullet or number for an item, with the space after it. Numbers are set right later."""
        written = own[0][len(own["margin"]) :]
        sibling = self._sibling(item)
        like = item_marker(self._counterparts[sibling]) if sibling else None
        if not like:
            return self._bullet + written[1:] if self._bullet and is_bullet(own) else written
        theirs = like[0][len(like["margin"]) :]
        if like["number"] and own["number"]:
            return theirs.replace(like["number"], own["number"])
        return theirs if is_bullet(like) or is_bullet(own) or "#" in theirs else written

    def _spacing(self, item: Block) -> list[str] | None:
        """Return the blank lines between the items of a list in the translation, if it shows them."""
        sibling, page = self._sibling(item), self._translation
        items = page.lists[self._counterparts[sibling]] if sibling else []
        gaps = [page.text(page.gap(page.index[each])) for each in items[1:20]]
        even = gaps and gaps.count(gaps[0]) == len(gaps) and all(map(is_blank_line, gaps[0]))
        return gaps[0] if even else None

    def _heading_style(self, heading: Block) -> HeadingStyle | None:
        """Return the style of the nearest heading of its level, or else one that the page has room for."""
        own, at = HeadingStyle.of(heading), self._original.index[heading]
        if not own or "\n" in heading.text:
            return None
        if alike := [
            (abs(place - at), style) for place, level, style in self._headings if level == own.level
        ]:
            return min(alike)[1]
        if self._translation.format.markup == "markdown":
            above = [(place, style.level - level) for place, level, style in self._headings if place < at]
            level = min(max(own.level + max(above, default=(0, 0))[1], 1), 6)
            return own if level == own.level else HeadingStyle(level)
        if own.level not in self._new_styles:
            self._new_styles[own.level] = self._unused_style(own)
        return self._new_styles[own.level]

    def _unused_style(self, own: HeadingStyle) -> HeadingStyle:
        """Return an rST style that stands for no other level."""
        taken = {
            style[1:] for style in (*(style for *_, style in self._headings), *self._new_styles.values())
        }
        present = [style for block in self._translation.blocks if (style := HeadingStyle.of(block))]
        spare = [style for style in present if style.level == own.level]
        taken |= {style[1:] for style in present if style not in spare}
        choices = (*spare, own, *(HeadingStyle(own.level, mark) for mark in _RST_MARKS))
        return next((style for style in choices if style[1:] not in taken), own)

    def _row_beside(self, block: Block) -> Block | None:
        """Return the row of the translation beside which a row belongs, if its table is there."""
        blocks, at = self._original.blocks, self._original.index[block]
        known = bisect_right(self._known, at)
        for place in self._known[max(known - 1, 0) : known + 1] if block.kind is Kind.ROW else ():
            row = blocks[place]
            if row.kind is Kind.ROW and self._is_alike(row) and row.level - block.level == place - at:
                return self._counterparts[row]
        return None

    def _row_like(self, block: Block) -> Block | None:
        """Return the row to draw a new one after, unless the original's own lines will do."""
        like = self._row_beside(block)
        return like if like and (like.name != block.name or like.name in ("grid", "simple")) else None

    def _rows(self, run: Sequence[Block], like: Block) -> Patch:
        """Return the patch that adds rows beside `like`. Their cells are filled in afterwards."""
        page = self._translation
        earlier = bisect_right(self._known, self._original.index[run[0]])
        follows = earlier and self._counterparts[self._original.blocks[self._known[earlier - 1]]] is like
        at = page.index[like] + bool(follows)
        row, rule = page.format.blank_row(like) or (page.text(page.extent(like)), [])
        if at < len(page.blocks) and (not follows or page.blocks[at].level == like.level + 1):
            line, lines = page.gap(at).stop, row + rule
        else:
            line, lines = page.gap(at).start, rule + row
        edit = page.replace(range(line, line), lines * len(run))
        return Patch([edit], at, [(block, like.depth) for block in run])
