"""The places in a page that a link can lead to. Only the rules about links ask for them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from html import unescape

from reviewer.conventions import CONVENTIONS, any_of
from reviewer.formats.slugs import Slugger
from reviewer.model import Block, Document, Kind, Run, RunKind, Span
from reviewer.model.blocks import Anchor, AnchorKind
from reviewer.model.site import SlugStyle
from reviewer.text.patterns import lazy_pattern

_ENTITY = re.compile(r"&#?\w{1,32};")
_HTML_ID = lazy_pattern(
    r"""(?:<a\s[^<>]{0,500}?(?<![\w-])name|<[a-z][^<>]{0,500}?\sid)\s*+=\s*+["']?([^\s"'<>]++)""",
    re.IGNORECASE,
)
_ATTRIBUTE_ID = re.compile(r"\{:? *+(?:\.[\w-]++ ++)*+#([^\s{}]++)[^{}\n]*+\}")
_LINK_SHORTCODE = re.compile(any_of(CONVENTIONS.link_shortcode_patterns))
_NAME_OPTION = re.compile(r"^[ \t]*+:(?:name|label): ++(\S.*)", re.MULTILINE)


def anchors_of(page: Document, style: SlugStyle | None = None) -> list[Anchor]:
    """Return a page's anchors in reading order.

    Slugs are in `style`, or else in the site's own, or else in GitHub's. Those of rST are always docutils'.
    """
    style = "docutils" if page.markup == "rst" else style or page.source.site.slugs or "github"
    written = list(_written_anchors(page))
    explicit = [block.explicit_id.name for block in page.blocks if block.explicit_id]
    slugger = Slugger(style, [*explicit, *(anchor.name for anchor in written if anchor.kind == "explicit")])
    return sorted([*written, *_block_anchors(page, slugger)], key=lambda anchor: anchor.offset)


def path_span(target: str) -> Span:
    """Return where the path stands in a link's target: all of it, unless a shortcode holds the path.

    Where an anchor follows the shortcode, the span goes on to its end.
    """
    found = _LINK_SHORTCODE.match(target) if target.startswith("{") else None
    rest = target[found.end() :] if found else ""
    if not found or rest[:1] not in ("", "#"):
        return Span(0, len(target))
    start, end = found.span(found.lastindex or 0)
    return Span(start, len(target) if rest else end)


def normal_name(name: str) -> str:
    """Return a label or a term as Sphinx compares it."""
    return " ".join(name.lower().split())


def glossary_terms(page: Document) -> Iterator[tuple[str, Block]]:
    """Yield each term that a page's glossaries define, with its block."""
    depth = None
    for block in page.blocks:
        if block.kind is Kind.DIRECTIVE and block.name == "glossary":
            depth = block.depth + 1
        elif depth is None or block.depth < depth:
            depth = None
        elif block.depth == depth:
            yield from ((normal_name(line.partition(" : ")[0]), block) for line in block.text.split("\n"))


def plain_title(heading: Block) -> str:
    """Return the text that a heading shows, which is what a slug is made from."""
    parts: list[str] = []
    at = 0
    for before, run in zip((None, *heading.runs), heading.runs, strict=False):
        parts += map(unescape, _ENTITY.findall(heading.text, at, run.start))
        parts.append(heading.text_of(run) if _is_shown(heading, run, before) else "")
        at = run.end
    title = "".join([*parts, *map(unescape, _ENTITY.findall(heading.text, at))])
    return title.strip() if heading.explicit_id else title


def _is_shown(heading: Block, run: Run, before: Run | None) -> bool:
    if run.role in ("image", "footnote"):
        return False
    if run.kind is RunKind.URL:
        return run.role != "link"
    if run.kind is RunKind.REFERENCE:  # it is shown unless it has a label
        return not (before and heading.text[before.end : run.start].strip("*_` ") in ("<", "]["))
    return True


def _block_anchors(page: Document, slugger: Slugger) -> Iterator[Anchor]:
    labels: list[Block] = []  # those that wait for what they stand before
    for block in (*page.blocks, None):
        if block and block.kind is Kind.TARGET:
            labels += [block] if len(block.runs) == 1 and block.runs[0].kind is RunKind.REFERENCE else []
            continue
        heading = block if block and block.kind is Kind.HEADING else None
        for label in labels:
            name = label.text_of(label.runs[0])
            yield Anchor(name, "label", label.span.start, heading)
            if page.markup == "rst":
                yield Anchor(slugger.next(name), "html", label.span.start, heading)
        labels = []
        if heading and heading.explicit_id:
            yield Anchor(heading.explicit_id.name, "explicit", heading.span.start, heading)
        elif heading:
            yield Anchor(slugger.next(plain_title(heading)), "slug", heading.span.start, heading)


def _written_anchors(page: Document) -> Iterator[Anchor]:
    """Yield the ids of tags, attribute lists and directives. Most of them stand in no block."""
    blocks, comments = page.blocks, sorted(page.comments)
    searches: list[tuple[AnchorKind, re.Pattern[str]]] = [("html", _HTML_ID), ("label", _NAME_OPTION)]
    searches += [("explicit", _ATTRIBUTE_ID)] if page.markup == "markdown" else []
    for kind, pattern in searches:
        for found in pattern.finditer(page.source.text):
            offset = found.start(1)
            at = bisect_right(blocks, offset, key=lambda block: block.span.start)
            block = blocks[at - 1] if at and offset < blocks[at - 1].span.end else None
            comment = bisect_right(comments, offset, key=lambda span: span.start)
            if (comment and offset < comments[comment - 1].end) or (block and _is_taken(block, offset)):
                continue
            heading = block if block and block.kind is Kind.HEADING else None
            yield Anchor(found[1].strip(), kind, offset, heading)


def _is_taken(block: Block, offset: int) -> bool:
    """Return whether this place of the file is in a block's code, or is its heading's own id."""
    if block.explicit_id and block.locate(*block.explicit_id.span).start == offset:
        return True
    at = bisect_right(block.runs, offset, key=lambda run: block.locate(run.start, run.end).start)
    if not at or block.name == "raw" or block.runs[at - 1].kind is not RunKind.LITERAL:
        return False
    return offset < block.locate(block.runs[at - 1].start, block.runs[at - 1].end).end
