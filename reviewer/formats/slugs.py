"""How each generator makes a heading's anchor from its text, and numbers the repeats."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from unicodedata import category, normalize

from reviewer.model.site import SlugStyle

_VITEPRESS_SEPARATORS = re.compile(r"""[\s~`!@#$%^&*()\-_+=\[\]{}|\\;:"'“”‘’<>,.?/]+""")


def _ascii(text: str) -> str:
    return normalize("NFKD", text).encode("ascii", "ignore").decode()


def _github(title: str) -> str:
    kept = (c for c in title.lower() if c in "- " or category(c).startswith(("L", "M", "Nd", "Nl", "Pc")))
    return "".join(kept).replace(" ", "-")


def _hugo(title: str) -> str:
    kept = (c for c in title.strip().lower() if c in "-_ " or c.isalpha() or c.isdecimal())
    return "".join(kept).replace(" ", "-") or "heading"


def _python_markdown(title: str) -> str:
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", title).strip().lower())


def _pymdownx(title: str) -> str:
    return re.sub(r"[^\w -]", "", " ".join(normalize("NFC", title).split())).replace(" ", "-")


def _vitepress(title: str) -> str:
    """Return the slug. The code of an emoji, such as ":tada:", is no part of it."""
    plain = re.sub(r"[\x00-\x1f\u0300-\u036f]|(?<![!-~]):[a-z0-9_+-]+:(?!\w)", "", normalize("NFKD", title))
    return re.sub(r"^(?=[0-9])", "_", _VITEPRESS_SEPARATORS.sub("-", plain).strip("-")).lower()


def _docutils(title: str) -> str:
    words = re.sub(r"[^a-z0-9]+", "-", _ascii(title.lower()))
    return words.lstrip("-0123456789").rstrip("-")


_STYLES: dict[SlugStyle, Callable[[str], str]] = {
    "github": _github,
    "hugo": _hugo,
    "python-markdown": lambda title: _python_markdown(_ascii(title)),
    "python-markdown-unicode": _python_markdown,
    "pymdownx": lambda title: _pymdownx(title.lower()),
    "pymdownx-cased": _pymdownx,
    "vitepress": _vitepress,
    "docutils": _docutils,
}


def slugify(title: str, style: SlugStyle) -> str:
    """Return the slug of a title's plain text, before repeats are numbered. It may be empty."""
    return _STYLES[style](title)


class Slugger:
    """Gives the headings of one page their anchors, in reading order."""

    def __init__(self, style: SlugStyle, explicit: Iterable[str] = ()) -> None:
        self._style = style
        self._taken = set(() if style == "github" else explicit)  # github-slugger knows only its own
        self._repeats: Counter[str] = Counter()

    def next(self, title: str) -> str:
        first = slug = slugify(title, self._style)
        while slug in self._taken or not (slug or self._style in ("github", "vitepress")):
            slug = self._numbered(first)
        self._taken.add(slug)
        return slug

    def _numbered(self, slug: str) -> str:
        counter = "id" if self._style == "docutils" else slug
        self._repeats[counter] += 1
        count = self._repeats[counter]
        if self._style == "docutils":
            return f"id{count}"
        if self._style in ("github", "hugo", "vitepress"):
            return f"{slug}-{count}"
        stem, mark, number = slug.rpartition("_")
        is_numbered = mark and number.isdecimal() and len(number) < 10
        return f"{stem}_{int(number) + count}" if is_numbered else f"{slug}_{count}"
