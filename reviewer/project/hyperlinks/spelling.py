"""Takes a link's target apart, and writes a path to another file in the same manner."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

from reviewer.project.hyperlinks.folders import is_inside, is_page, stem_of
from reviewer.project.hyperlinks.routes import Found, split_prefix
from reviewer.text.locales import find_markers

# A scheme, another host, an alias of a bundler, a template, a glob or a route that a script reads.
_NOT_A_PATH = re.compile(r"\A(?:[A-Za-z][\w+.-]*:|//|www\.|[@~]|#[/!])|[{}$*<>|\x00-\x1f]")
_PARTS = re.compile(r'([^?#"]*)([^#]*)(.*)')
_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")
_LONGEST = 1000


class Target(NamedTuple):
    """The three parts join to give the target as it was written."""

    written: str  # the path
    query: str  # or the end of the shortcode that holds the path
    hash: str  # with its "#"

    @property
    def path(self) -> str:
        return unquote(_ESCAPE.sub("", self.written))

    @property
    def fragment(self) -> str:
        return unquote(_ESCAPE.sub("", self.hash[1:]))


def split_target(target: str) -> Target | None:
    """Return the parts of a target, or None if it is no path or anchor in the project."""
    found = _PARTS.fullmatch(target) if 0 < len(target) < _LONGEST else None
    if not found:
        return None
    in_shortcode = found[2].startswith('"') and found[2].endswith("}}")
    return (
        None
        if _NOT_A_PATH.search(unquote(found[1] + found[3] if in_shortcode else target))
        else Target(*found.groups())
    )


def as_target(path: str) -> str:
    """Return a path with the characters escaped that would end a link's address."""
    return re.sub(r"[ ()#?%]", lambda mark: quote(mark[0]), path)


def spellings(target: Target, found: Found, file: str, page: str, prefix: str) -> Iterator[str]:
    """Yield paths by which `page` may reach `file`, the closest to the target first.

    The target led to `found`. `prefix` is the language code that the page's site paths need.
    """
    written = target.written
    renamed = _renamed(written, found.file, file)
    if not written.startswith("/"):
        yield from (written, renamed, _relative(target, found, file, page))
        return
    plain = split_prefix(written)[1]
    if file != found.file:
        yield from (f"/{prefix}{plain}", plain) if prefix else (plain,)
    yield from (written, renamed, plain)
    spelt = found.file.replace(os.sep, "/")
    if spelt.endswith(written):  # a file's path from the repository's top
        yield file.replace(os.sep, "/").removeprefix(spelt.removesuffix(written))
    codes = (marker[0].strip("/") for marker in find_markers(file.replace(os.sep, "/")))
    yield from (f"/{code}{plain}" for code in codes)


def rebased(target: Target, source: str, page: str, root: str) -> str:
    """Return a relative target of `source` for `page`. It changes only if it leads out of `root`."""
    file = os.path.normpath(os.path.join(os.path.dirname(source), target.path))
    if is_inside(file, root):
        return "".join(target)
    return _relative(target, Found(file), file, page) + target.query + target.hash


def _renamed(written: str, old: str, new: str) -> str:
    """Return a path with the folders and the name changed in which two files differ."""
    parts = (stem_of(file).split(os.sep)[::-1] for file in (old, new))
    names = {before: after for before, after in zip(*parts, strict=False) if before != after}
    *folders, last = written.split("/")
    suffix = (
        new.removeprefix(stem_of(new)) if last == os.path.basename(old) else last.removeprefix(stem_of(last))
    )
    return "/".join(
        [*(names.get(name, name) for name in folders), names.get(stem_of(last), stem_of(last)) + suffix]
    )


def _relative(target: Target, found: Found, file: str, page: str) -> str:
    last = os.path.basename(target.path.rstrip("/"))
    if last != os.path.basename(found.file) and is_page(found.file):  # an address, with ".html" or no suffix
        names_folder = last in ("", ".", "..") or last == os.path.basename(os.path.dirname(found.file))
        is_index = names_folder and last != stem_of(os.path.basename(found.file))
        file = os.path.dirname(file) if is_index else stem_of(file) + last.removeprefix(stem_of(last))
    base = stem_of(page) if found.from_address else os.path.dirname(page)
    path = os.path.relpath(file, base).replace(os.sep, "/") + "/" * target.written.endswith("/")
    path = quote(path) if "%" in target.written else as_target(path)
    return f"./{path}" if target.written.startswith("./") and not path.startswith(".") else path
