"""Matches a page's shortcodes and tags with their closers, to find callouts and what is never closed."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from reviewer.conventions import CONVENTIONS
from reviewer.formats.markdown.callouts import is_callout_tag, read_callout_tag, translated_name
from reviewer.formats.markdown.marks import TAG
from reviewer.formats.markdown.page import MarkdownPage
from reviewer.model import Flaw, Kind, RunKind, Span
from reviewer.model.wording import Text, say
from reviewer.text.script import find_han

_SHORTCODE = re.compile(
    r"\{\{(?P<style>[<%])\s*+(?P<closing>/?)\s*+(?P<name>\w(?:[\w.-]|/(?=\w))*+)"
    r"""(?:"[^"\n]*+"|`[^`]{0,2000}+`|(?![>%]\}\})[^{]){0,2000}+[>%]\}\}"""
)
_ANY_TAG = re.compile(r"<(/?)([A-Za-z][\w.-]*+)")
# Left open, these take in the rest of the page. Browsers close the others, such as `<p>` and `<td>`.
_LASTING_ELEMENTS = frozenset({"a", "b", "code", "details", "div", "em", "kbd", "strong", "summary"})
_VOID_ELEMENTS = frozenset({"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source"})


class _Tag(NamedTuple):
    name: str
    span: Span
    name_span: Span
    closes: bool
    is_shortcode: bool
    arguments: str

    @property
    def key(self) -> str:
        """The same for a tag and its closer. A shortcode may be closed in the other style."""
        return f"{{{{{self.name}" if self.is_shortcode else f"<{self.name}"


class TagMatcher:
    """`read` adds callouts to the page and fills `flaws`, and `closers` with the keys of closing tags."""

    def __init__(self, page: MarkdownPage, *, is_mdx: bool) -> None:
        self.flaws: list[Flaw] = []
        self.closers: set[str] = set()
        self._page = page
        self._text = page.source.text
        self._site = page.source.site
        self._is_mdx = is_mdx

    def read(self) -> None:
        tags = [*self._shortcodes(), *self._elements()]
        self.closers = {tag.key for tag in tags if tag.closes}
        pairs, unmatched = _matched(tags)
        shown = self._outside_code(tag.span.start for tag in (*unmatched, *(pair[0] for pair in pairs)))
        for opener, closer in pairs:
            if opener.span.start in shown:
                self._add_callout(opener, closer)
        unmatched = self._without_hidden_partners([tag for tag in unmatched if tag.span.start in shown])
        named = (*(opener for opener, _ in pairs if opener.span.start in shown), *unmatched)
        # A translated name also leaves its partner unmatched, which is the same defect.
        if translated := [tag for tag in named if find_han(tag.name)]:
            self.flaws += [translated_name(self._text, tag.name_span, say("shortcode")) for tag in translated]
            unmatched = [tag for tag in unmatched if not tag.is_shortcode]
        self._report(self._without_misnamed(unmatched))

    def _shortcodes(self) -> Iterator[_Tag]:
        """Yield all shortcodes. Hugo reads them before the Markdown, so also in code and comments."""
        for found in _SHORTCODE.finditer(self._text) if "{{" in self._text else ():
            if not (arguments := self._text[found.end("name") : found.end() - 3].strip()).endswith("/"):
                spans = Span(*found.span()), Span(*found.span("name"))
                yield _Tag(found["name"], *spans, bool(found["closing"]), True, arguments)

    def _elements(self) -> Iterator[_Tag]:
        for start, written in sorted(self._page.tags.items()):
            found = TAG.match(written.text)
            if not found or written.text.endswith("/>"):
                continue
            name, arguments = found["name"], written.text[found.end("name") : -1].strip()
            if (
                _is_component(name)
                or name in _LASTING_ELEMENTS
                or (self._is_mdx and name not in _VOID_ELEMENTS)
            ):
                name_span = Span(start + found.start("name"), start + found.end("name"))
                yield _Tag(
                    name, Span(start, written.end), name_span, bool(found["closing"]), False, arguments
                )

    def _outside_code(self, offsets: Iterable[int]) -> set[int]:
        """Return those offsets that are in no code and no comment."""
        blocks, comments = self._page.blocks, sorted(self._page.comments)
        shown = set()
        code: dict[int, list[Span]] = {}
        for offset in offsets:
            at = bisect_right(blocks, offset, key=lambda block: block.span.start) - 1
            if at >= 0 and at not in code:
                block = blocks[at]
                literals = (
                    run for run in block.runs if run.kind is RunKind.LITERAL or block.kind is Kind.MATH
                )
                code[at] = [block.locate(run.start, run.end) for run in literals]
            if not (_covers(code.get(at, []), offset) or _covers(comments, offset)):
                shown.add(offset)
        return shown

    def _without_hidden_partners(self, unmatched: list[_Tag]) -> list[_Tag]:
        """Return the tags without those whose partner may stand where the reader does not look for tags."""
        if all(tag.is_shortcode for tag in unmatched):
            return unmatched
        written = Counter(_ANY_TAG.findall(self._text))
        return [
            tag for tag in unmatched if tag.is_shortcode or written["", tag.name] != written["/", tag.name]
        ]

    def _add_callout(self, opener: _Tag, closer: _Tag | None) -> None:
        if (opener.is_shortcode or _is_component(opener.name)) and is_callout_tag(opener.name, self._site):
            arguments = Span(opener.name_span.end, opener.span.end - (3 if opener.is_shortcode else 1))
            name, title = read_callout_tag(self._text, opener.name, arguments, self._site)
            self._page.add_callout(name, title, opener.span, closer.span.start if closer else None)

    def _without_misnamed(self, unmatched: list[_Tag]) -> list[_Tag]:
        """Report each closer that has another name than its opener, and return the other tags."""
        done: set[_Tag] = set()
        for opener, closer in pairwise(unmatched):
            alike = opener.is_shortcode == closer.is_shortcode and self._is_strict(closer)
            if alike and closer.closes and not opener.closes and self._needs_closer(opener):
                done |= {opener, closer}
                line = self._page.source.line_at(opener.span.start)
                self._flaw(
                    opener,
                    closer,
                    say(
                        'this does not close the "{name}" on line {line}; write', name=opener.name, line=line
                    ),
                )
        return [tag for tag in unmatched if tag not in done]

    def _is_strict(self, tag: _Tag) -> bool:
        """Return whether a closer too many is a fault. A browser passes over one in plain HTML."""
        return tag.is_shortcode or self._is_mdx or _is_component(tag.name)

    def _report(self, unmatched: list[_Tag]) -> None:
        by_key = defaultdict(list)
        for tag in unmatched:
            by_key[tag.key].append(tag)
        for tags in by_key.values():
            done: set[_Tag] = set()
            for first, second in pairwise(tags):
                if first not in done and not (first.closes or second.closes or second.arguments):
                    done |= {first, second}
                    self._lost_slash(first, second)
            for tag in (tag for tag in tags if tag not in done):
                if tag.closes:
                    self._stray_closer(tag)
                elif tag.name != "a" or "href" in tag.arguments or self._is_mdx:
                    self._flaw(tag, tag, say('"{text}" is never closed; end it with', text=self._short(tag)))

    def _lost_slash(self, opener: _Tag, closer: _Tag) -> None:
        line = self._page.source.line_at(opener.span.start)
        self._flaw(
            opener,
            closer,
            say(
                'the "{name}" on line {line} is opened again; to close it, write', name=opener.name, line=line
            ),
        )

    def _stray_closer(self, tag: _Tag) -> None:
        if self._is_strict(tag):
            message = say(
                '"{text}" closes nothing; remove it, or add the tag that opens it', text=self._short(tag)
            )
            self.flaws.append(Flaw("unclosed", tag.span, message))

    def _flaw(self, opener: _Tag, at: _Tag, message: Text) -> None:
        message = say('{message} "{tag}"', message=message, tag=self._short(opener._replace(closes=True)))
        closer = "" if self._needs_closer(opener) else opener.key
        self.flaws.append(Flaw("unclosed", at.span, message, if_closed=closer))
        if not closer:  # or the callout would also be reported as missing
            self._add_callout(opener, None if at is opener else at)

    def _needs_closer(self, tag: _Tag) -> bool:
        """Return whether the page itself shows that. Many shortcodes have none, and `<T>` may be no tag."""
        if tag.key in self.closers:
            return True
        if not tag.is_shortcode:
            return self._is_mdx or tag.name in ("details", "div")
        site = self._site
        paired = (*CONVENTIONS.paired_shortcodes, *CONVENTIONS.code_shortcodes, *site.code_shortcodes)
        known = tag.name in paired or is_callout_tag(tag.name, site)
        holds_its_text = any(f"{name}=" in tag.arguments for name in ("text", "content", "message"))
        return tag.name in site.paired_shortcodes or (known and not holds_its_text)

    def _short(self, tag: _Tag) -> str:
        """Return a tag as it is written without its arguments."""
        name = "/" * tag.closes + tag.name
        if not tag.is_shortcode:
            return f"<{name}>"
        return f"{{{{< {name} >}}}}" if self._text[tag.span.start + 2] == "<" else f"{{{{% {name} %}}}}"


def _is_component(name: str) -> bool:
    """Return whether a name is a component's, and not HTML or a placeholder in capitals."""
    return name[0].isupper() and not name.isupper()


def _covers(spans: list[Span], offset: int) -> bool:
    at = bisect_right(spans, offset, key=lambda span: span.start)
    return at > 0 and offset < spans[at - 1].end


def _matched(tags: list[_Tag]) -> tuple[list[tuple[_Tag, _Tag]], list[_Tag]]:
    """Return each opener with its closer, and the tags that are left over in the order of the page."""
    opened: dict[str, list[_Tag]] = defaultdict(list)
    pairs, unmatched = [], []
    for tag in tags:
        if not tag.closes:
            opened[tag.key].append(tag)
        elif opened[tag.key]:
            pairs.append((opened[tag.key].pop(), tag))
        else:
            unmatched.append(tag)
    unmatched += [tag for waiting in opened.values() for tag in waiting]
    return pairs, sorted(unmatched, key=lambda tag: tag.span)
