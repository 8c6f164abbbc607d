"""Adds keys to a string file and takes keys out of it. Every other character stays."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import attrgetter

from reviewer.formats.edit import WithheldError
from reviewer.formats.strings.format import indent_at
from reviewer.formats.strings.keys import StringFile, id_of
from reviewer.formats.strings.tree import Member, Node, walk
from reviewer.model import Edit, Source, Span
from reviewer.model.source import with_edits

_COMMA = re.compile(r"\s*+,")


def _is_bracketed(source: Source, node: Node) -> bool:
    return source.text.startswith(("{", "["), node.span.start) and source.text[node.span.end - 1] in "}]"


def _line_start(source: Source, offset: int) -> int:
    return source.text.rfind("\n", 0, offset) + 1


def _line_end(source: Source, offset: int) -> int:
    return source.text.find("\n", offset) % (len(source.text) + 1)


def _starts_its_line(source: Source, member: Member) -> bool:
    return not source.text[_line_start(source, member.span.start) : member.span.start].strip()


def _without(source: Source, node: Node, going: Collection[Member]) -> Iterator[Edit]:
    """Yield the edits that take members out of a map, each with its comma and its line."""
    text, members = source.text, node.members
    for member in (each for each in members if each in going):
        start, end = member.span
        end = comma.end() if _is_bracketed(source, node) and (comma := _COMMA.match(text, end)) else end
        rest = text[end : _line_end(source, end)]
        if _starts_its_line(source, member) and not rest.strip():
            yield Edit(_line_start(source, start), min(end + len(rest) + 1, len(text)), "")
        elif _is_bracketed(source, node) or _starts_its_line(source, member):
            yield Edit(start, end + len(rest) - len(rest.lstrip()), "")
        else:
            raise WithheldError("it shares its line with a list's dash; change it in an editor")
    kept = [member for member in members if member not in going]
    ends_bare = members[-1] in going and not _COMMA.match(text, members[-1].span.end)
    if kept and ends_bare and not node.is_open and (comma := _COMMA.match(text, kept[-1].span.end)):
        yield Edit(comma.end() - 1, comma.end(), "")


def _holds_only(member: Member, leaves: Collection[Member]) -> bool:
    """Return whether nothing would be left of a member without these leaves."""
    node = member.value
    is_emptied = node.kind == "map" and node.members and not node.is_open
    return member in leaves or bool(is_emptied and all(_holds_only(each, leaves) for each in node.members))


def removals(file: StringFile, keys: Collection[str]) -> list[Edit]:
    """Return the edits that take keys out, with the maps that hold nothing else."""
    leaves = {file.owner(key) for key in keys}
    going: dict[Node, set[Member]] = defaultdict(set)
    for key in keys:
        node = file.top
        for member in file.trails[key]:
            if _holds_only(member, leaves):
                if node.kind == "list":
                    raise WithheldError("it is an item of a list; remove it in an editor")
                going[node].add(member)
                break
            node = member.value
    return [edit for node, members in going.items() for edit in _without(file.source, node, members)]


def only_with(original: StringFile, like: StringFile, node: Node, texts: Mapping[Member, str]) -> list[Edit]:
    """Return the edits that leave only these members below a node of the original, with their new texts."""
    edits, going, source = [], set(), original.source
    for member in node.members:
        if member in texts:
            start, end, written = original.format.replacement(source, member, texts[member])
            edits.append(Edit(start, end, like.format.as_saved(like.source, written)))
        elif any(member.span.start <= each.span.start < member.span.end for each in texts):
            edits += only_with(original, like, member.value, texts)
        elif node.kind == "list":
            if any(each.text and each.kind == "string" for each in walk(member.value)):
                raise WithheldError("the other items of its list need an answer too")
        elif not (original.has_notes and node is not original.top):
            going.add(member)
    return sorted([*edits, *(_without(source, node, going) if going else ())])


def _step(file: StringFile) -> str:
    """Return one level of indentation, in a file with brackets. Elsewhere it has a meaning, and is kept."""
    first, source = next(iter(file.top.members), None), file.source
    is_shown = first and _is_bracketed(source, file.top) and _starts_its_line(source, first)
    return indent_at(source, first.span.start) if first and is_shown else ""


class Additions:
    """Copies keys from the original, each after the one that it follows there, with its new text."""

    def __init__(self, original: StringFile, file: StringFile) -> None:
        self._original, self._file = original, file
        self._keys = {original.owner(key): key for key in original.trails}

    def edits(self, texts: Mapping[str, str]) -> list[Edit]:
        original, file = self._original, self._file
        new: dict[tuple[Node, Member | None], dict[Member, None]] = defaultdict(dict)
        leaves: dict[Member, dict[Member, str]] = defaultdict(dict)
        for key in sorted(texts, key=lambda key: original.trails[key][-1].span):
            theirs, ours = original.top, file.top
            for member in original.trails[key]:
                if not (found := file.value(self._keys[member])):
                    break
                theirs, ours = member.value, found
            if found or ours.kind != theirs.kind or not (ours.kind == "map" or ours is file.top):
                raise WithheldError("the two files differ in what holds this key; add it in an editor")
            if member not in leaves:
                new[ours, self._before(member, theirs, ours)][member] = None
            leaves[member][original.trails[key][-1]] = texts[key]
        return [
            edit
            for (node, after), members in new.items()
            for edit in self._inserted(node, after, [(each, leaves[each]) for each in members])
        ]

    def _before(self, member: Member, theirs: Node, ours: Node) -> Member | None:
        """Return the member of `ours` that a new one is to follow."""
        name = id_of if ours.kind == "list" else attrgetter("key")
        own = {name(each): each for each in ours.members}
        earlier = map(name, reversed(theirs.members[: theirs.members.index(member)]))
        found = next((own[each] for each in earlier if each in own), None)
        # ARB's note about a key follows that key.
        return own.get(f"@{found.key}", found) if found else None

    def _written(self, member: Member, texts: Mapping[Member, str], indent: str) -> str:
        """Return a member of the original with only these strings, at another indentation."""
        source = self._original.source
        around = Node("map", Span(0, 0), [member])
        start, end = member.span
        edits = only_with(self._original, self._file, around, texts)
        # The line break after its last line is not a part of it.
        whole = with_edits(source.text, edits)
        written = whole[start : len(whole) - len(source.text) + max(end, edits[-1].end)].rstrip("\n")
        margin, (old, new) = indent_at(source, start), map(_step, (self._original, self._file))
        first, *rest = written.split("\n")
        for line in rest:
            inner = line.removeprefix(margin)
            depth = (len(inner) - len(inner.lstrip())) // len(old) if old and new else 0
            first += "\n" + (indent + new * depth + inner[len(old) * depth :] if line else "")
        return first

    def _inserted(
        self, node: Node, after: Member | None, new: Sequence[tuple[Member, Mapping[Member, str]]]
    ) -> Iterator[Edit]:
        source = self._file.source
        like, comma = after or next(iter(node.members), None), "," * _is_bracketed(source, node)
        indent = indent_at(source, like.span.start) if like else self._first_indent(node, new[0][0])
        by_line = not (like and comma) or _starts_its_line(source, like)
        # In a list without brackets, each item's line starts with a dash.
        margin = f"{indent[:-2]}- " if node.kind == "list" and not comma else indent
        gap = f"\n{margin}" if by_line else " "
        written = (comma + gap).join(self._written(member, texts, indent) for member, texts in new)
        if not like:
            yield self._into_empty(node, gap + written)
        elif not after:
            at = _line_start(source, like.span.start) + len(indent) if by_line else like.span.start
            yield Edit(at, at, written + comma + gap)
        else:
            found = _COMMA.match(source.text, after.span.end) if comma else None
            end = found.end() if found else after.span.end
            rest = source.text[end : _line_end(source, end)]
            # A comment at the end of a line stays with that line.
            at = end + len(rest) if not comma or re.fullmatch(r"\s*(?://.*|#.*|/\*.*\*/\s*)?", rest) else end
            yield Edit(
                end, at, ("" if found else comma) + source.text[end:at] + gap + written + comma * bool(found)
            )

    def _first_indent(self, node: Node, member: Member) -> str:
        """Return the indentation of the first member of an empty map: the original's, if that shows one."""
        if _starts_its_line(self._original.source, member):
            return indent_at(self._original.source, member.span.start)
        line = self._file.source.line_text(self._file.source.line_at(node.span.start))
        return line[: len(line) - len(line.lstrip())] + "  "

    def _into_empty(self, node: Node, written: str) -> Edit:
        source = self._file.source
        if not _is_bracketed(source, node):
            end = len(source.text[: _line_end(source, node.span.end)].rstrip("\n"))
            return Edit(end, end, written if end else written.lstrip("\n") + "\n")
        line = source.text[_line_start(source, node.span.start) : node.span.start]
        closing = "," if node.is_open else "\n" + line[: len(line) - len(line.lstrip())]
        return Edit(
            node.span.start + 1,
            node.span.start + 1,
            written + closing * ("\n" not in source.text[slice(*node.span)] or node.is_open),
        )
