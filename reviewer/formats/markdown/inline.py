"""Cuts Markdown text into runs. markdown-it cannot: its inline tokens have no positions."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from html.entities import html5
from typing import NamedTuple

from reviewer.conventions import CONVENTIONS, any_of
from reviewer.formats.builder import read_plain
from reviewer.formats.markdown.emphasis import Delimiter, pair_delimiters
from reviewer.formats.markdown.hyperlinks import NO_LABELS, Labels, find_target
from reviewer.formats.markdown.marks import TAG, Mark, Marks, attribute_runs, trimmed
from reviewer.formats.rst.spans import role_kind
from reviewer.model import Edit, Inline, RunKind, Span
from reviewer.model.wording import say
from reviewer.text.script import find_han

_MAY_HAVE_MARKUP = re.compile(r"[\\`*_~\[【<&${]|:[a-z]+-|\+\+[a-z]").search
# Each group is named after the method that reads it.
_TOKEN = re.compile(
    r"(?=[\\`*_~!\[\]【】<&${:+])(?:"
    r"(?P<backticks>`++)"
    r"|(?P<delimiter>\*++|_++|(?<!~)~~(?!~))"
    r"|(?P<footnote>\[\^[^\s\[\]]++\])"
    r"|(?P<alert>\A\[![A-Za-z]++\])"
    r"""|(?P<wiki_link>(?<![A-Za-z0-9_])!?\[\[(?=[^\[\]\n]*?[^\W\d])[^\[\]\n"',`]{1,200}+\]\](?![(\[]))"""
    r"|(?P<left_bracket>!?\[|【)"
    r"|(?P<right_bracket>[\]】])"
    r"|(?P<comment><!--|\{/\*)"
    r"|(?P<autolink><(?:[A-Za-z][A-Za-z0-9+.-]{1,31}:(?!:)[^\s<>]*+|[\w.+-]++@[\w.-]++)>)"
    r"|(?P<tag><(?=/?[A-Za-z]))"
    r"|(?P<entity>&#?\w{1,32};)"
    r"|(?P<display_math>\$\$(?:[^$]|\$(?!\$))++\$\$|\\\((?=[^()]{0,200}[\\^_=][^)])(?:[^\\]|\\[^()])++\\\))"
    r"|(?P<math>\$(?:`[^`$]++`|(?:\\.|[^$`\\]){1,999}+)\$(?![A-Za-z0-9{(]))"
    r"|(?P<escaped_id>\\\{#[^\s{}]++\}\Z)"
    rf"|(?P<icon>{any_of(CONVENTIONS.icon_patterns)})"
    r"|(?P<keys>(?<![\w+])\+\+[a-z][a-z0-9-]*+(?:\+[a-z0-9-]++)*+\+\+)"
    r"|(?P<escape>\\[!-/:-@\[-`{-~\n])"
    r"|(?P<shortcode>\{\{[<%]|\{%)"
    r"|(?P<attributes>\{(?::\s*+|\s*+(?=[#.][^\s.]|(?:width|height|target|id)=))[^{}\n]++\}"
    r"|(?<=[)\]`])\{ *+[a-z][a-z-]*+=[^{}\n]++\})"
    r"|(?P<bare>\{\{[^{}\n]{1,80}\}\}|://(?a:[\w./%#?=&~+:@-]*[A-Za-z0-9/]))"
    r")"
)
_SHORTCODE_ENDS = {"{{<": ">}}", "{{%": "%}}", "{%": "%}"}
_CODE_TAGS = frozenset({"code", "kbd", "pre", "samp", "tt"})
_SOURCE = re.compile(r"\ssrc=")
_FORMULA = re.compile(r"[\\^_=]|\A ?[A-Za-z] ?\Z")

_TICKS = re.compile(r"`+")
_ROLE = re.compile(
    r"(?:(?<![${])\{(?P<myst>[a-z][\w:+-]*)\}"
    r"|(?<![A-Za-z0-9:]):(?P<rst>(?:py:|c:|cpp:)?(?:ref|doc|term|math|code|class|func|meth|mod|attr)):)\Z",
    re.ASCII,
)
_LONGEST_ROLE = 40
_LABELLED = re.compile(r"([^<>]++)<([^<>]++)>")
_RST_LINK = re.compile(r"(?P<label>[^<>\[\]`]++)<(?P<address>(?:https?://|\.{0,2}/)[^<>()`\s]++)>`__?")
_WORD = re.compile(r"[!-_a-~]*[A-Za-z0-9_)\]]")


def read_inline(text: str) -> Inline:
    return InlineScanner(text).read()


class Backticks:
    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self._text = marks.text
        self._starts: defaultdict[int, list[int]] = defaultdict(list)
        for found in _TICKS.finditer(marks.text):
            self._starts[len(found[0])].append(found.start())

    def read(self, floor: int, start: int, end: int) -> int:
        """Read what the backticks at `start:end` open, and say where it ends. A role may begin at `floor`."""
        width = end - start
        starts = self._starts[width]
        index = bisect_left(starts, end)
        if index == len(starts):
            return self._unclosed(start, end)
        close = starts[index]
        if width == 1 and (len(starts) - index) % 2 == 0 and self._opens_another(end, close):
            return self._stray(start, end)
        text = self._text
        if start and text[start - 1] in "}:":
            role = _ROLE.search(text, max(floor, start - _LONGEST_ROLE), start)
            if role:
                return self._role(role, end, close, close + width)
        if width == 1 and text.startswith(">`_", close - 1) and (link := _RST_LINK.match(text, end)):
            return self._rst_link(start, link)
        first, last = trimmed(text, end, close)
        self._marks.hide(start, close + width, Mark(first, last, RunKind.LITERAL))
        return close + width

    def _opens_another(self, end: int, close: int) -> bool:
        """Return whether, of an odd number of backticks, it is the first that lacks a partner."""
        before, after = self._text[close - 1], self._text[close + 1]
        return (
            not self._text[end].isspace()
            and (before.isspace() or not before.isascii())
            and (after.isascii() and after.isalnum())
        )

    def _unclosed(self, start: int, end: int) -> int:
        text = self._text
        other = _TICKS.search(text, end)
        if other and _WORD.fullmatch(text, end, other.start()):
            ticks = text[start:end]
            message = say(
                "this code opens with {ticks} and closes with {text}; use the same on both sides",
                ticks=ticks,
                text=other[0],
            )
            self._marks.flaw(start, other.end(), message, Edit(*other.span(), ticks))
            self._marks.hide(start, other.end(), Mark(end, other.start(), RunKind.LITERAL))
            return other.end()
        return self._stray(start, end)

    def _stray(self, start: int, end: int) -> int:
        text = self._text
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        word = _WORD.match(text, end)
        is_named = before + after in ("''", '""', "()", "“”", "‘’", "（）") or (before + after).isspace()
        is_quotation = word and "'" in text[end : word.end() + 1]  # `like this'
        is_template = before == "{" or after == "}"  # of MDX
        if (is_named and end - start < 3) or is_quotation or is_template:
            return end
        self._marks.flaw(
            start,
            end,
            say("{text} has no partner, so it is shown as it is; close the code", text=text[start:end]),
        )
        last = word.end() if word else end
        self._marks.hide(start, last, Mark(end, last, RunKind.LITERAL))
        return last

    def _role(self, found: re.Match[str], start: int, end: int, closes: int) -> int:
        name = found["myst"] or found["rst"]
        if found["rst"]:
            message = say(":{name}: is reStructuredText, which Markdown shows as it is", name=name)
            self._marks.flaw(
                found.start(),
                closes,
                say("{message}; write Markdown, or {{{name}}} in MyST", message=message, name=name),
            )
        kind = role_kind(name)
        runs = [Mark(start, end, kind, name)]
        if kind is RunKind.REFERENCE and (parts := _LABELLED.fullmatch(self._text, start, end)):
            label = Mark(*trimmed(self._text, *parts.span(1)), RunKind.PROSE, name)
            runs = [label, Mark(*parts.span(2), kind, name)]
        self._marks.hide(found.start(), closes, *runs)
        return closes

    def _rst_link(self, start: int, link: re.Match[str]) -> int:
        first, last = trimmed(self._text, *link.span("label"))
        self._marks.flaw(
            start,
            link.end(),
            say("this link is reStructuredText, which Markdown shows as code; write [text](address)"),
            Edit(start, first, "["),
            Edit(last, link.start("address"), "]("),
            Edit(link.end("address"), link.end(), ")"),
        )
        label = Mark(first, last, RunKind.PROSE, "link")
        self._marks.hide(start, link.end(), label, Mark(*link.span("address"), RunKind.URL, "link"))
        return link.end()


class _Bracket(NamedTuple):
    start: int
    end: int
    delimiters: int  # how many stood before it


class InlineScanner:
    """Reads one text. `read` also fills `comments` and `tags`."""

    def __init__(self, text: str, labels: Labels = NO_LABELS) -> None:
        self.comments: list[Span] = []
        self.tags: list[Span] = []
        self._text = text
        self._labels = labels
        self._marks = Marks(text)
        self._delimiters: list[Delimiter] = []
        self._brackets: list[_Bracket] = []
        self._absent: set[str] = set()
        self._anchor: int | None = None  # where the label of an open `<a href>` starts
        self._at = 0

    def read(self) -> Inline:
        if not _MAY_HAVE_MARKUP(self._text):
            return read_plain(self._text)
        while found := _TOKEN.search(self._text, self._at):
            self._at = getattr(self, f"_read_{found.lastgroup}")(*found.span()) or found.end()
        pair_delimiters(self._marks, self._delimiters)
        return self._marks.finish()

    # A reader returns where to go on, if that is not the end of its token.

    @cached_property
    def _backticks(self) -> Backticks:
        return Backticks(self._marks)

    def _read_backticks(self, start: int, end: int) -> int:
        return self._backticks.read(self._at, start, end)

    def _read_delimiter(self, start: int, end: int) -> None:
        self._delimiters.append(Delimiter(self._text, start, end))

    def _read_footnote(self, start: int, end: int) -> None:
        self._marks.hide(start, end, Mark(start + 2, end - 1, RunKind.REFERENCE, "footnote"))

    def _read_left_bracket(self, start: int, end: int) -> None:
        self._brackets.append(_Bracket(start, end, len(self._delimiters)))

    def _read_right_bracket(self, start: int, end: int) -> int:
        if not self._brackets:
            return end
        left = self._brackets.pop()
        target = find_target(self._text, left.end - 1, start, self._labels)
        # A label that is its own target must be plain text: nothing in it may have been read already.
        if not target or (target.start < start and self._at > left.end):
            return end
        if target.fault:
            self._marks.flaw(
                left.start, target.closes, target.fault, *target.repair, sound_in=target.sound_in
            )
        role = "image" if self._text[left.start] == "!" else "link"
        run = Mark(target.start, target.end, target.kind, role)
        if target.start < start:  # the label is its own target
            self._marks.hide(left.start, target.closes, run)
            return target.closes
        pair_delimiters(self._marks, self._delimiters[left.delimiters :])
        del self._delimiters[left.delimiters :]
        self._marks.hide(left.start, left.end)
        self._marks.enclose(left.end, start, role)
        self._marks.hide(start, target.closes, run)
        return target.closes

    def _read_comment(self, start: int, end: int) -> int:
        if closes := self._end_of("-->" if self._text[start] == "<" else "*/}", start + 2):
            self.comments.append(Span(start, closes))
            self._marks.hide(start, closes)
        return closes or end

    def _read_autolink(self, start: int, end: int) -> None:
        self._marks.hide(start, end, Mark(start + 1, end - 1, RunKind.URL))

    def _read_tag(self, start: int, end: int) -> int:
        tag = TAG.match(self._text, start)
        if not tag:
            return end
        name, end = tag["name"].lower(), tag.end()
        closer = f"</{tag['name']}>"
        # `<code src>` shows a demo, and holds its label.
        holds_code = name in _CODE_TAGS and not tag["closing"] and not _SOURCE.search(tag[0])
        if holds_code and (closes := self._end_of(closer, end)):
            self._marks.hide(start, closes, *self._between_tags(end, closes - len(closer)))
            return closes
        self.tags.append(Span(start, end))
        self._marks.hide(start, end, *attribute_runs(self._text, start, end))
        if name == "a":
            if tag["closing"] and self._anchor:
                self._marks.enclose(self._anchor, start, "link")
            self._anchor = end if "href" in tag[0].lower() else None
        return end

    def _between_tags(self, start: int, end: int) -> list[Mark]:
        edges = [start, *(edge for tag in TAG.finditer(self._text, start, end) for edge in tag.span()), end]
        stretches = zip(edges[::2], edges[1::2], strict=True)
        return [Mark(*trimmed(self._text, *stretch), RunKind.LITERAL) for stretch in stretches]

    def _read_entity(self, start: int, end: int) -> None:
        if self._text[start + 1] == "#" or self._text[start + 1 : end] in html5:
            self._marks.hide(start, end)

    def _read_display_math(self, start: int, end: int) -> None:
        self._marks.hide(start, end, Mark(*trimmed(self._text, start + 2, end - 2), RunKind.MATH))

    def _read_math(self, start: int, end: int) -> int:
        content = self._text[start + 1 : end - 1]
        is_padded = content != content.strip()
        if (is_padded and not _FORMULA.search(content)) or (find_han(content) and "\\" not in content):
            return start + 1  # prices, or shell variables
        width = 2 if content[0] == "`" else 1
        self._marks.hide(start, end, Mark(*trimmed(self._text, start + width, end - width), RunKind.MATH))
        return end

    def _read_escape(self, start: int, end: int) -> None:
        self._marks.hide(start, end - 1)

    def _read_shortcode(self, start: int, end: int) -> int:
        opener = self._text[start:end]
        closer = _SHORTCODE_ENDS[opener]
        if closes := self._end_of(closer, end):
            runs = attribute_runs(self._text, end, closes - len(closer), arguments=opener != "{%")
            self._marks.hide(start, closes, *runs)
        return closes or end

    def _read_attributes(self, start: int, end: int) -> None:
        self._marks.hide(start, end)

    _read_alert = _read_escaped_id = _read_icon = _read_attributes

    def _read_keys(self, start: int, end: int) -> None:
        self._marks.hide(start, end, Mark(start + 2, end - 2, RunKind.LITERAL))

    def _read_wiki_link(self, start: int, end: int) -> None:
        """Read the label as prose. The target is a page's name, which a translation may change."""
        label = self._text.find("|", start, end) + 1 if self._text[start] != "!" else 0
        self._marks.hide(start, end, Mark(label or end - 2, end - 2, RunKind.PROSE, "link"))

    def _read_bare(self, start: int, end: int) -> None:
        """Pass over an address or a variable, where `_` is no emphasis. It gets its run with the prose."""

    def _end_of(self, closer: str, start: int) -> int:
        """Return the end of the next `closer`, or 0. A failure is remembered, to keep the work linear."""
        if closer not in self._absent:
            if (found := self._text.find(closer, start)) >= 0:
                return found + len(closer)
            self._absent.add(closer)
        return 0
