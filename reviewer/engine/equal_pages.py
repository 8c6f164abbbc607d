"""Parses and aligns equal pages once, as in the frozen versions of a site.

Units are checked in order of size, so equal pages follow each other, and only the last few are kept.
"""

import os
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from msgspec.structs import replace

from reviewer.align import align
from reviewer.formats import read_page
from reviewer.model import Document, Language, Link, Source
from reviewer.text.locales import locale_in_path

T = TypeVar("T")

_MOST_KEPT = 12
_recent: dict[Hashable, Any] = {}


def _kept(key: Hashable, make: Callable[[], T]) -> T:
    found: T = _recent.pop(key, None) or make()
    _recent[key] = found
    for old in list(_recent)[:-_MOST_KEPT]:
        _recent.pop(old, None)
    return found


def _key(source: Source, language: Language) -> Hashable:
    """Return all that a page's blocks depend on."""
    return source.text, source.site, os.path.splitext(source.path)[1], locale_in_path(source.path), language


def read_once(source: Source, language: Language) -> Document:
    """Return what `read_page` does."""
    page = _kept(_key(source, language), lambda: read_page(source, language))
    if page.source is source:
        return page
    return replace(page, source=source, blocks=tuple(replace(block, source=source) for block in page.blocks))


def align_once(en: Document, zh: Document) -> tuple[Link, ...]:
    """Return the links between two pages."""
    key = _key(en.source, "en"), _key(zh.source, "zh"), en.source is zh.source
    blocks = en.blocks + zh.blocks
    first, links = _kept(key, lambda: (blocks, align(en.blocks, zh.blocks)))
    if first is blocks:
        return links
    now = dict(zip(first, blocks, strict=True)).__getitem__
    return tuple(replace(link, en=tuple(map(now, link.en)), zh=tuple(map(now, link.zh))) for link in links)
