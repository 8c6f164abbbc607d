"""Turns markdown-it's block tokens into blocks that know where they stand."""

import re
from typing import NamedTuple

from markdown_it.token import Token
from msgspec.structs import replace

from reviewer.conventions import CONVENTIONS, callout_named_by
from reviewer.formats.builder import excerpt, read_opaque
from reviewer.formats.markdown import is_mdx
from reviewer.formats.markdown.callouts import is_callout
from reviewer.formats.markdown.front_matter import front_matter_end, read_front_matter
from reviewer.formats.markdown.html import HtmlReader
from reviewer.formats.markdown.hyperlinks import page_labels
from reviewer.formats.markdown.marks import Mark, Marks, trimmed
from reviewer.formats.markdown.page import MarkdownPage
from reviewer.formats.markdown.parser import parse
from reviewer.formats.markdown.tags import TagMatcher
from reviewer.model import Document, Edit, Flaw, Kind, Language, RunKind, Source, Span
from reviewer.model.wording import say
from reviewer.text.script import quote

_CONTAINERS = frozenset({"list_item", "blockquote", "body"})
_DEFINITION = re.compile(r"\[(?P<label>(?:\\.|[^\\\]])++)\]:\s*+<?(?P<address>[^\s>]*+)", re.DOTALL)
_ENTRY = re.compile(r"(?:(?P<label>[^<>]++)<)?(?P<target>[^<>]++)>?")
_ONLY_SHORTCODES = re.compile(r"(?:\s*+\{\{[<%](?!/\*)[^{}\n]*+\}\})++\s*+")
_LANGUAGE = re.compile(r"[\s{.]*+([\w+#-]*)")

# After these markers any name may have a title. One word of ASCII after colons is more often a path or a key.
_FREE_TITLE = re.compile(r"[!?/]|:::++ *+[\w-]++(?:\[| ++(?:\S++ ++\S|[ -~]*+[^ -~]))")
_MARKER = re.compile(r"[\[【][!！](?P<name>\w{1,20})[\]】](?![(\[])[+-]?")


def read_markdown(source: Source, language: Language) -> Document:
    front_matter = front_matter_end(source.text)
    tokens, flaws = parse(source, source.line_at(front_matter) if front_matter else 0, is_mdx=is_mdx(source))
    labels = page_labels(source.text, [token.meta["label"] for token in tokens if token.type == "definition"])
    page = MarkdownPage(source, language, labels)
    read_front_matter(page, front_matter)
    _TokenReader(page, flaws).read(tokens)
    tags = TagMatcher(page, is_mdx=source.path.lower().endswith(".mdx"))
    tags.read()
    return Document(
        source,
        language,
        "markdown",
        page.finish(),
        (*flaws, *tags.flaws),
        tuple(page.comments),
        frozenset(tags.closers),
    )


class Alert(NamedTuple):
    name: str
    title: Span
    flaws: tuple[Flaw, ...]


class _TokenReader:
    """Has a `_read_` method for each type of token that holds text."""

    def __init__(self, page: MarkdownPage, flaws: list[Flaw]) -> None:
        self._page = page
        self._flaws = flaws
        self._source = page.source
        self._depth = 0
        self._unclosed: list[int] = []  # the blocks that follow a container with no end
        self._opening: Token | None = None  # the token before this one
        self._opens_quote = False  # whether that token is the first in a quotation
        self._item_start: int | None = None  # the block count when an item opened, until it closes or nests

    def read(self, tokens: list[Token]) -> None:
        for token in tokens:
            if token.type.rpartition("_")[0] in _CONTAINERS:
                self._depth += token.nesting
                self._item_start = len(self._page.blocks) if token.type == "list_item_open" else None
                if token.map:
                    self._page.check_depth(self._depth, self._source.line_starts[token.map[0]])
            elif read := getattr(self, f"_read_{token.type}", None):
                read(token)
            self._opens_quote = self._opening is not None and self._opening.type == "blockquote_open"
            self._opening = token
        blocks = self._page.blocks
        for at in self._unclosed:
            if at < len(blocks) and blocks[at].kind is not Kind.DIRECTIVE:
                blocks[at] = replace(blocks[at], depth=blocks[at].depth + 1)

    def _line(self, number: int) -> Span:
        """Return the place of a line, counted from 0 as in markdown-it."""
        starts = self._source.line_starts
        return Span(starts[number], starts[number + 1] - 1)

    def _extent(self, token: Token) -> Span:
        first, stop = token.map or (0, 1)
        start, end = self._line(first).start, self._line(stop - 1).end
        return Span(trimmed(self._source.text, start, end)[0], end)

    def _lines(self, token: Token, skip: int = 0) -> list[Span]:
        """Return where a token's content stands. Each line of it is the end of a line of the file."""
        spans, text = [], self._source.text
        first = (token.map or [0])[0] + skip
        for number, part in enumerate(token.content.removesuffix("\n").split("\n"), first):
            start, end = self._line(min(number, len(self._source.line_starts) - 2))
            found = text.rfind(part, start, end)
            if found < 0:  # a tab that straddles the indentation comes back as spaces
                part = part.lstrip(" ")
                found = text.rfind(part, start, end)
            spans.append(Span(found, found + len(part)))
        return spans

    def _read_inline(self, token: Token) -> None:
        if self._opening and self._opening.type == "heading_open":
            self._heading(self._opening, token)
        elif self._opens_quote and (alert := find_alert(self._source.text, self._lines(token)[0])):
            self._alert(alert, self._lines(token))
        elif self._item_start == len(self._page.blocks):
            self._page.add_text(Kind.ITEM, self._lines(token), self._depth - 1)
        else:
            self._page.add_text(Kind.PARAGRAPH, self._lines(token), self._depth)

    def _alert(self, alert: Alert, lines: list[Span]) -> None:
        self._flaws += alert.flaws
        content, inline = self._page.read([alert.title])
        self._page.add(Kind.DIRECTIVE, content, inline, span=lines[0], name=alert.name, depth=self._depth - 1)
        if lines[1:]:
            self._page.add_text(Kind.PARAGRAPH, lines[1:], self._depth)

    def _heading(self, opening: Token, token: Token) -> None:
        level, text = int(opening.tag[1]), self._source.text
        first, stop = opening.map or (0, 1)
        if opening.markup[0] == "#":
            marker = text.index("#", self._line(first).start)
            start = text.index(token.content, marker + level)
            title, span = Span(start, start + len(token.content)), Span(marker, self._extent(opening).end)
            self._page.add_text(Kind.HEADING, [title], self._depth, level=level, span=span)
        else:
            start, end = trimmed(text, *self._line(stop - 1))
            underline = Span(text.index(opening.markup, start), end)
            lines = self._lines(token)
            self._page.add_text(Kind.HEADING, lines, self._depth, level=level, adornments=(underline,))

    def _read_unspaced_heading(self, token: Token) -> None:
        meta = token.meta
        self._page.add_text(
            Kind.HEADING, [meta["title"]], self._depth, level=meta["level"], span=meta["span"]
        )

    def _read_fence(self, token: Token) -> None:
        language = "".join(_LANGUAGE.findall(token.info)[:1])
        kind, name = (Kind.MATH, "") if language == "math" else (Kind.CODE, language)
        self._page.add_opaque(kind, self._lines(token, skip=1), self._extent(token), self._depth, name)

    def _read_code_block(self, token: Token) -> None:
        if _ONLY_SHORTCODES.fullmatch(token.content):  # they are expanded before the Markdown is read
            self._page.add_text(Kind.PARAGRAPH, self._lines(token), self._depth)
        else:
            self._page.add_opaque(Kind.CODE, self._lines(token), None, self._depth)

    def _read_code(self, token: Token) -> None:
        self._page.add_opaque(
            Kind.CODE, token.meta["lines"], token.meta["span"], self._depth, token.meta["name"]
        )

    def _read_math(self, token: Token) -> None:
        lines = [trimmed(self._source.text, *line) for line in token.meta["lines"]]
        self._page.add_opaque(Kind.MATH, lines, token.meta["span"], self._depth)

    def _read_html_block(self, token: Token) -> None:
        HtmlReader(self._page, token.meta["lines"], self._depth).read()

    def _read_row(self, token: Token) -> None:
        cells = [self._page.read([cell]) for cell in token.meta["cells"]]
        if cells:
            self._page.add_row(cells, token.meta["span"], "pipe", token.meta["number"], self._depth)

    def _read_comment(self, token: Token) -> None:
        self._page.comments.append(token.meta["span"])

    def _read_label(self, token: Token) -> None:
        content = excerpt(self._source, [token.meta["name"]])
        inline = read_opaque(content.text, RunKind.REFERENCE, "label")
        self._page.add(Kind.TARGET, content, inline, span=token.meta["span"], depth=self._depth)

    def _read_definition(self, token: Token) -> None:
        found = _DEFINITION.search(self._source.text, *self._extent(token))
        if not found:
            return
        if found["address"] in ("#", ""):  # the idiom `[//]: # (a comment)`
            self._page.comments.append(self._extent(token))
            return
        start, marks = found.start(), Marks(found[0])
        label, address = ([edge - start for edge in found.span(group)] for group in ("label", "address"))
        runs = (
            Mark(label[0], label[1], RunKind.REFERENCE, "link"),
            Mark(address[0], address[1], RunKind.URL, "link"),
        )
        marks.hide(0, len(found[0]), *runs)
        self._page.add(Kind.TARGET, excerpt(self._source, [found.span()]), marks.finish(), depth=self._depth)

    def _read_directive(self, token: Token) -> None:
        name, argument = token.meta["name"], token.meta["argument"]
        kind, content = Kind.DIRECTIVE, excerpt(self._source, [argument])
        if name in ("image", "figure"):
            kind, inline = Kind.IMAGE, read_opaque(content.text, RunKind.URL, "image")
        elif self._has_title(name, token.meta["span"]):
            content, inline = self._page.read([argument])
        else:
            inline = read_opaque(content.text)
        self._page.add(kind, content, inline, span=token.meta["span"], name=name, depth=self._depth)
        if token.meta.get("holds_next"):
            self._unclosed.append(len(self._page.blocks))

    def _has_title(self, name: str, head: Span) -> bool:
        """Return whether a directive's argument is words for the reader."""
        if is_callout(name, self._source.site) or name in CONVENTIONS.titled_directives:
            return True
        return name not in ("include", "autodoc") and bool(_FREE_TITLE.match(self._source.text, *head))

    def _read_entries(self, token: Token) -> None:
        for line in token.meta["lines"]:
            content = excerpt(self._source, [trimmed(self._source.text, *line)])
            if found := _ENTRY.fullmatch(content.text):
                marks = Marks(content.text)
                label = Mark(*trimmed(content.text, 0, max(found.end("label"), 0)), RunKind.PROSE, "doc")
                kind = RunKind.URL if "://" in found["target"] else RunKind.REFERENCE
                marks.hide(0, len(content.text), label, Mark(*found.span("target"), kind, "doc"))
                self._page.add(Kind.ENTRY, content, marks.finish(), depth=self._depth)


def find_alert(text: str, line: Span) -> Alert | None:
    found = _MARKER.match(text, *line)
    if not found:
        return None
    name, title, marker = (
        found["name"],
        Span(found.end(), line.end),
        Span(found.start(), found.end("name") + 1),
    )
    if found[0].isascii():
        return Alert(name.lower(), title, ())
    if name.isascii():
        advice, repair = say('write "[!{name}]"', name=name), [Edit(*marker, f"[!{name}]")]
    else:
        advice, repair = say("keep the English NOTE, TIP, IMPORTANT, WARNING or CAUTION"), []
        name = callout_named_by(name) or "note"
    message = say("{text} is not read as an alert: {advice}", text=quote(text[slice(*marker)]), advice=advice)
    return Alert(name.lower(), title, (Flaw("inline", marker, message, tuple(repair)),))
