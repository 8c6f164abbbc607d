"""A page that links lead to: its anchors, labels and terms. Each is parsed once, until its file changes."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import get_args

from reviewer.align import align
from reviewer.formats import read_page
from reviewer.formats.anchors import anchors_of, glossary_terms, normal_name
from reviewer.model import Block, Document, InputError, Kind, Pair, Unit
from reviewer.model.blocks import Anchor
from reviewer.model.site import Site, SlugStyle
from reviewer.project.decoding import decode_source
from reviewer.project.files import Files, display_path
from reviewer.project.hyperlinks.folders import is_inside, is_page
from reviewer.project.workspace import Workspace
from reviewer.text.words import wording_key

# Browsers know the first two. Docutils also numbers references, so its count cannot be repeated here.
_UNWRITTEN = re.compile(r"top|:~:.*|id\d+|L\d+(?:-L\d+)?")


class Page:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._anchors: dict[SlugStyle | None, dict[str, Block | None]] = {}
        self._pairs: dict[Page, Pair] = {}

    @property
    def styles(self) -> tuple[SlugStyle | None, ...]:
        """The ways in which its slugs may be made. Sphinx gives a Markdown heading two."""
        site = self.document.source.site
        if self.document.markup == "rst" or (site.slugs and site.generator != "sphinx"):
            return (None,)
        return (None, "docutils") if site.slugs else (None, *get_args(SlugStyle)[1:])

    def anchors(self, style: SlugStyle | None) -> dict[str, Block | None]:
        """Return each anchor's name, with the block that it stands at."""
        if style not in self._anchors:
            found = anchors_of(self.document, style)
            self._anchors[style] = {anchor.name: self._block_at(anchor) for anchor in reversed(found)}
        return self._anchors[style]

    def find(self, fragment: str) -> tuple[SlugStyle | None, Block | None] | None:
        """Return the style in which a fragment is an anchor of the page, and its block."""
        names = [fragment]
        if self.document.source.site.generator in ("", "github"):  # GitHub's own script forgives these
            names.append(fragment.lower().removeprefix("user-content-"))
        hits = ((style, name) for name in names for style in self.styles if name in self.anchors(style))
        return next(((style, self.anchors(style)[name]) for style, name in hits), None)

    @cached_property
    def included(self) -> set[str]:
        """The names of the files that it includes, without their folders."""
        directives = (block for block in self.document.blocks if block.kind is Kind.DIRECTIVE)
        return {block.text.strip().rpartition("/")[2] for block in directives if block.name == "include"}

    def may_have(self, fragment: str) -> bool:
        """Return whether the built page may have an anchor that its own text does not show."""
        if _UNWRITTEN.fullmatch(fragment) or self.included:
            return True
        # A slug that is made in an unknown way still has the letters of its heading.
        titles = self.anchors("github") if len(self.styles) > 2 else ()
        return wording_key(fragment) in map(wording_key, titles)

    @property
    def has_own_slugs(self) -> bool:
        """Whether its site makes slugs with a function of its own, so that none can be worked out."""
        site = self.document.source.site
        return self.document.markup != "rst" and bool(site.generator) and not site.slugs

    def is_unsteady(self, anchor: str) -> bool:
        """Return whether an anchor is only a heading's number, which changes with any heading before it."""
        return bool(re.fullmatch(r"(?:id|_|-)\d+", anchor))

    @cached_property
    def labels(self) -> dict[str, Block | None]:
        found = (anchor for anchor in anchors_of(self.document) if anchor.kind == "label")
        return {normal_name(anchor.name): self._block_at(anchor) for anchor in found}

    @cached_property
    def terms(self) -> dict[str, Block | None]:
        return dict(glossary_terms(self.document))

    def paired_with(self, chinese: "Page") -> Pair:
        """Return this English page aligned with its counterpart."""
        if chinese not in self._pairs:
            en, zh = self.document, chinese.document
            unit = Unit("pages", en.source.path, zh.source.path)
            self._pairs = {chinese: Pair(unit, en, zh, align(en.blocks, zh.blocks))}
        return self._pairs[chinese]

    def _block_at(self, anchor: Anchor) -> Block | None:
        if anchor.heading:
            return anchor.heading
        blocks = self.document.blocks
        first = bisect_right(blocks, anchor.offset, key=lambda block: block.span.end)
        later: Iterator[Block] = (blocks[at] for at in range(first, len(blocks)))
        return next((block for block in later if block.kind is not Kind.TARGET), None)


def _read(files: Files, file: str, site: Site) -> Page | None:
    """Return a page as an English one. Anchors are the same in either language."""
    path = display_path(file)
    try:
        return Page(read_page(replace(decode_source(path, files.read(path)), site=site), "en"))
    except InputError:
        return None  # the page's own check reports it


def load_page(workspace: Workspace, file: str, top: str) -> Page | None:
    """Return the page at a path, or None if it cannot be read or its real file is outside `top`."""
    files = workspace.files
    if is_page(file) and files.is_file(file) and is_inside(files.real_path(file), files.real_path(top)):
        return files.parsed(file, _read, workspace.site_of(file))
    return None
