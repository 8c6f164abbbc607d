"""Keeps a page's translations with it. After a fix to the page, its catalogues get the new msgids."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from reviewer.fixes import file_fix, splice
from reviewer.formats.po.adding import with_new_msgids
from reviewer.formats.sphinx import message_readings
from reviewer.model import Source
from reviewer.project.decoding import decode_source
from reviewer.project.files import display_path
from reviewer.project.pairing import Pairing, pages_of
from reviewer.project.workspace import Workspace
from reviewer.project.writing import Change


def catalogues_to_follow(workspace: Workspace, page: str) -> list[str]:
    """Return a page's catalogues in every language, since a new wording orphans each of them."""
    found = Pairing.of(workspace).matcher.catalogues.holding(Path(page).absolute(), every_language=True)
    return list(map(display_path, found))


def following(workspace: Workspace, change: Change, latest: Mapping[str, Change]) -> list[Change]:
    """Return the changes to the catalogues that keep a changed page translated.

    `latest` holds the changes that come before these, by real path. Raises `InputError`.
    """
    if not (catalogues := catalogues_to_follow(workspace, display_path(change.path))):
        return []
    files = workspace.with_texts(
        {path: each.new for path, each in latest.items()} | {change.path: change.new}
    )
    site = workspace.site_of(change.path)
    old, new = (
        _msgids(replace(decode_source(change.path, data), site=site)) for data in (change.old, change.new)
    )
    # A repair of the page's structure makes other messages, which `drift/catalogue` then reports.
    renamed = (
        {was: now for was, now in zip(old, new, strict=True) if was != now} if len(old) == len(new) else {}
    )
    changes = []
    for path in catalogues if renamed else ():
        pages = map(files.read, pages_of(workspace, path) or ())
        used = {msgid for page in pages for msgid in _msgids(page)}
        data = files.files.read(path)
        source = decode_source(path, data)
        if fix := file_fix(source, with_new_msgids(source, renamed, used)):
            changes.append(Change(path, data, splice(data, source, [fix])))
    return changes


def _msgids(page: Source) -> list[str]:
    """Return a page's msgids as each version of Sphinx has them."""
    return [block.text for blocks in message_readings(page, "en") for block in blocks]
