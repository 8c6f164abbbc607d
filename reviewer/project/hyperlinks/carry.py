"""Carries a link over to a page's counterpart."""

import os
from collections.abc import Mapping
from urllib.parse import quote, unquote

from reviewer.formats.anchors import normal_name, path_span
from reviewer.model import Block, Language, other
from reviewer.model.destination import NAME_ROLES, Destination
from reviewer.model.links import LIKELY
from reviewer.project.hyperlinks.folders import is_page
from reviewer.project.hyperlinks.follower import Follower
from reviewer.project.hyperlinks.routes import Found
from reviewer.project.hyperlinks.spelling import Target, rebased, spellings, split_target
from reviewer.project.workspace import Workspace
from reviewer.text.locales import marked_language


def carry_link(
    workspace: Workspace,
    target: str,
    page: str,
    counterpart: str,
    language: Language,
    role: str = "link",
    planned: Mapping[str, str] | None = None,
) -> str:
    """Return a link's target, as `page` writes it, in the form that its `counterpart` should write.

    `language` is that of `page`. `role` is that of the target's run: `link`, `image`, `doc`, `ref` or `term`.

    - A path to a shared file counts from the counterpart's folder.
    - A path to a page leads to its translation if there is one, with the locale prefix that the site needs.
    - An anchor, a label or a term becomes that of the aligned heading or entry.
    - Another site's address, and whatever has no better form, comes back as it is.

    The counterpart need not exist. Its own anchors are known once its text is on disk or in the workspace's
    overlay. `planned` maps further pages to the counterparts that are about to be written.
    """
    start, end = path_span(target)
    if end - start < len(target):
        inner = carry_link(workspace, target[start:end], page, counterpart, language, role, planned)
        return target[:start] + inner + target[end:]
    paths = {language: page, other(language): counterpart}
    follower = Follower(workspace, paths, planned={**(planned or {}), page: counterpart})
    if carried := rewritten(follower, language, other(language), target, role):
        return carried
    parts, roots = split_target(target), follower.pairing.roots
    if role in NAME_ROLES or not (parts and parts.path):
        return target
    if path := rewritten(follower, language, other(language), parts.written, role):
        return path + parts.query + parts.hash
    if not roots or parts.path.startswith("/"):
        return target
    # The file may be made by the build, or be left out of this checkout.
    return rebased(parts, follower.paths[language], follower.paths[other(language)], roots[language])


def rewritten(follower: Follower, source: Language, language: Language, target: str, role: str) -> str | None:
    """Return how the page in `language` leads to the place that the `source` page's target does."""
    destination = follower.resolve(source, target, role)
    if destination.is_dead or not destination.file:
        return None
    file = follower.in_language(destination.file, language)
    if role in NAME_ROLES:
        return _name_in(follower, file, destination, target, role)
    parts = split_target(target)
    found = parts and follower.find(source, parts.path, role)
    if not (parts and found):
        return None
    path = _path_to(follower, file, source, language, parts, found, role)
    fragment = _fragment_in(follower, file, destination, parts) if parts.fragment else parts.hash
    return None if path is None or fragment is None else path + parts.query + fragment


def _path_to(
    follower: Follower,
    file: str,
    source: Language,
    language: Language,
    parts: Target,
    found: Found,
    role: str,
) -> str | None:
    built_apart = role == "doc" or (is_page(file) and follower.routers[language].routes.fallback == "files")
    sides = follower.pairing.side_of(file), marked_language(os.path.basename(file))
    if built_apart and other(language) in sides:
        return None  # no path leads from one language's pages to the other's
    if is_page(file) and not follower.routers[language].is_in_site(file):
        return None
    page, prefix = follower.paths[language], follower.prefix(language) if parts.path.startswith("/") else ""
    for path in spellings(parts, found, file, page, prefix):
        reached = follower.find(language, unquote(path), role)
        # Each language may keep its own copy of a picture under the same path.
        is_copy = source != language and path == parts.written and not is_page(file)
        if reached and (reached.file == file or is_copy):
            return path
    return None


def _counterpart_block(follower: Follower, destination: Destination) -> Block | None:
    pair, block = follower.pair_of(destination.file), destination.block
    link = pair.links_by_block.get(block) if pair and block else None
    if not (link and link.en and link.zh and link.confidence >= LIKELY):
        return None
    return (link.zh if block in link.en else link.en)[0]


def _name_in(follower: Follower, file: str, destination: Destination, target: str, role: str) -> str | None:
    if file == destination.file:
        return target
    page = follower.page(file)
    names = (page.terms if role == "term" else page.labels) if page else {}
    if normal_name(target) in names:
        return target
    block = _counterpart_block(follower, destination)
    return next((name for name, at in names.items() if block and at is block), None)


def _fragment_in(follower: Follower, file: str, destination: Destination, parts: Target) -> str | None:
    original, page = follower.page(destination.file), follower.page(file)
    anchor = original.find(parts.fragment) if original else None
    if file == destination.file or not (page and anchor):
        return parts.hash
    block, same = _counterpart_block(follower, destination), page.find(parts.fragment)
    if same and (not block or same[1] is block or not _is_numbered(parts.fragment)):
        return parts.hash
    names = [name for name, at in page.anchors(anchor[0]).items() if block and at is block and name]
    names = [] if page.has_own_slugs else names
    name = block.explicit_id.name if block and block.explicit_id else next(iter(names), None)
    if not name or "#" in name or page.is_unsteady(name):
        return None
    return "#" + (quote(name) if "%" in parts.hash or " " in name else name)


def _is_numbered(fragment: str) -> bool:
    """Return whether a slug's number depends on the headings before it."""
    return fragment.rstrip("0123456789").endswith(("-", "_")) and fragment[-1].isdigit()
