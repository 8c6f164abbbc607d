"""Reads the pages that a site's navigation lists, in `mkdocs.yml`, a sidebar or `_meta.json`."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from reviewer.formats.builder import read_opaque
from reviewer.formats.strings.format import KeyedFormat
from reviewer.formats.strings.tree import Member, Node
from reviewer.model import Block, Document, Kind, Language, RunKind, Source
from reviewer.text.locales import is_language_code, strip_markers

_NAVIGATION = re.compile(r"(?i)_?(?:mkdocs|meta|nav|navbar|sidebars?|toc|toctree)(?:[._-].+)?\.\w+")
_PAGE_FIELDS = ("name", "id", "link", "href", "local", "file", "path", "slug")
_PAGE_ENDING = r"(?:(?:^|/)(?:index|README))?(?:\.(?:mdx?|rst|html))?/?$"


def is_navigation(file: PurePath) -> bool:
    """Return whether a file has a navigation's name, which may be its folder's: `sidebar/zh.ts`."""
    is_of_a_site = is_language_code(file.stem) and not {".vitepress", ".vuepress"}.isdisjoint(file.parts)
    return bool(_NAVIGATION.fullmatch(file.parent.name + file.suffix if is_of_a_site else file.name))


def page_key(entry: Block) -> str:
    """Return what the entries for one page share, in both languages."""
    return re.sub(_PAGE_ENDING, "", strip_markers(entry.text).removeprefix("./").lstrip("/"), count=1)


def read_navigation(file_format: KeyedFormat, source: Source, language: Language) -> Document:
    """Return an entry for each string that may name a page."""
    top = file_format.parse(source)
    is_mkdocs = "mkdocs" in source.path.rpartition("/")[2]
    lists = [member.value for member in top.members if member.key == "nav"] if top and is_mkdocs else [top]
    if top and top.kind == "map" and "_meta" in source.path:  # Nextra has a label under each page's name
        names = (Node("string", each.key_span, text=each.key) for each in top.members)
        lists = [Node("list", top.span, [Member("", name.span, name) for name in names])]
    blocks = []
    for node in (node for each in lists if each for node in _names(each, is_mkdocs)):
        if node.text and not re.search(r"[\s:#]", node.text):
            inline = read_opaque(node.text, RunKind.LITERAL)
            blocks.append(
                Block(
                    Kind.ENTRY, language, source, node.span, node.text, node.pieces, inline.runs, inline.prose
                )
            )
    return Document(source, language, "plain", tuple(blocks))


def _names(node: Node, any_field: bool) -> Iterator[Node]:
    for member in node.members:
        if member.value.kind != "string":
            yield from _names(member.value, any_field)
        elif any_field or node.kind == "list" or member.key in _PAGE_FIELDS:
            yield member.value
