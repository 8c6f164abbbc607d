"""Follows each string of a string file back through the file's revisions, by its key."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial

from reviewer.formats.strings.format import KeyedFormat, indent_at
from reviewer.model import Document, Link

_MOST_LINES = 12  # of one string with its key


class KeyedLines:
    """A file's lines, each with its link. An old line belongs to the link of its hunk that has its key."""

    def __init__(self, file_format: KeyedFormat, document: Document, links: Sequence[Link]) -> None:
        source = document.source
        self._lines = source.text.split("\n")
        self._owners: list[Link | None] = [None] * len(self._lines)
        self._read = cache(partial(file_format.value_in, path=source.path))
        self._written: dict[Link, str] = {}
        self._texts: dict[Link, str] = {}
        for link in links:
            for block in link.side(document.language):
                self._owners[block.line - 1 : block.end_line] = [link] * (block.end_line - block.line + 1)
                self._written[link] = indent_at(source, block.span.start) + source.text[slice(*block.span)]
                self._texts[link] = block.text

    def undo(self, hunks: Sequence[tuple[int, int, list[str]]]) -> list[tuple[Link, str, str]]:
        """Go back by one revision, and give the links that it changed, with their old and new text."""
        changed = {link: None for start, end, _ in hunks for link in self._owners[start:end] if link}
        by_key: dict[str, list[Link]] = defaultdict(list)
        for link in changed:
            if member := self._read(self._written[link]):
                by_key[member.key].append(link)
        old: dict[Link, str] = {}
        for start, end, lines in reversed(hunks):
            near = {link for link in self._owners[max(start - 1, 0) : end + 1] if link}
            self._lines[start:end], self._owners[start:end] = lines, [None] * len(lines)
            # The key of a string that was wrapped may stand above the hunk.
            while start and self._owners[start - 1] in changed and self._owners[start - 1] not in old:
                start, lines = start - 1, [self._lines[start - 1], *lines]
            for at in range(start, start + len(lines) + 1) if changed else ():
                self._claim(at, by_key, near, old)
        for link in changed.keys() - old.keys():
            old[link] = ""
        if lost := {link for link, text in old.items() if not text}:
            self._owners = [None if link in lost else link for link in self._owners]
        steps = [(link, old[link], self._texts[link]) for link in changed if old[link] != self._texts[link]]
        self._texts |= old
        return steps

    def _claim(self, at: int, by_key: dict[str, list[Link]], near: set[Link], old: dict[Link, str]) -> None:
        """Give the string that starts on a line to its link, if one is waiting for that key."""
        line = self._lines[at] if at < len(self._lines) else ""
        key = (
            line.replace("=", ":")
            .partition('":' if line.lstrip().startswith('"') else ":")[0]
            .strip(" \t'\"")
        )
        waiting = [link for link in by_key.get(key, ()) if link not in old]
        # A key such as "title" is in many groups, so one from elsewhere must be the only one.
        link = next(
            (each for each in waiting if each in near),
            waiting[0] if len(by_key.get(key, ())) == 1 and waiting else None,
        )
        if not link:
            return
        end, depth = at + 1, len(line) - len(line.lstrip())
        while end < min(at + _MOST_LINES, len(self._lines)) and self._continues(end, depth):
            end += 1
        member = self._read("\n".join(self._lines[at:end]))
        if member and (link in near or member.value.text == self._texts[link]):
            old[link] = member.value.text
            self._owners[at:end] = [link] * (end - at)

    def _continues(self, at: int, depth: int) -> bool:
        line = self._lines[at]
        return (
            not line.strip() or len(line) - len(line.lstrip()) > depth or self._lines[at - 1].endswith("\\")
        )
