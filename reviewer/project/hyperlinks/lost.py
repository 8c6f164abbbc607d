"""Finds the pages whose hyperlinks a change to another file may have broken, without parsing them."""

import os
import re
from urllib.parse import unquote

from reviewer.formats.anchors import normal_name
from reviewer.model import InputError
from reviewer.project.hyperlinks.folders import bare_name
from reviewer.project.hyperlinks.linked_names import ROLE_TARGET
from reviewer.project.hyperlinks.pages import load_page
from reviewer.project.hyperlinks.routes import ANY_ROUTES
from reviewer.project.workspace import Workspace

# What follows the start of a target in Markdown, HTML or rST. One too many only has a page checked.
_TARGET = re.compile(
    r"""(?:\]\(<?|\]: +|=\s*["']|<(?=[^<>]{1,300}>`)|:: +|doc[:}]`|ref ["'])([^\n)>"'`]{1,300})"""
)


def lost_names(then: Workspace, today: Workspace, file: str) -> set[str]:
    """Return the names by which hyperlinks could reach a file, or a place in it, then but not today."""
    return _names(then, file) - _names(today, file)


def _names(workspace: Workspace, file: str) -> set[str]:
    if not workspace.files.is_file(file):
        return set()
    folder, name = os.path.split(file)
    is_index = name.partition(".")[0] in ANY_ROUTES.index_names
    names = {bare_name(name), bare_name(os.path.basename(folder) if is_index else name)}
    if page := load_page(workspace, file, folder):
        anchors = (f"#{anchor.lower()}" for style in page.styles for anchor in page.anchors(style))
        names.update(anchors, page.labels, page.terms)
    return names


def links_to_any(workspace: Workspace, page: str, names: set[str]) -> bool:
    """Return whether a page seems to have a hyperlink that uses one of the `lost_names`."""
    try:
        text = workspace.files.read(page).decode(errors="replace")
    except InputError:
        return False  # it was as unreadable before
    if not names.isdisjoint(map(normal_name, ROLE_TARGET.findall(text))):
        return True
    for target in map(unquote, _TARGET.findall(text)):
        path, _, fragment = target.strip().partition("#")
        last = os.path.basename(path.partition("?")[0].partition(' "')[0].rstrip("/ "))
        if "://" not in path and (
            bare_name(last) in names or f"#{fragment.partition(' ')[0].lower()}" in names
        ):
            return True
    return False
