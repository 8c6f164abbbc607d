"""What is known of the site that a page is published on. `conventions.py` has one row for each generator."""

from typing import Literal

from msgspec import Struct

Names = tuple[str, ...]

Renderer = Literal["commonmark", "mdx", "python-markdown", "kramdown"]
"""A family of Markdown parsers. Those of one family agree on what is broken."""

SlugStyle = Literal[
    "github",
    "hugo",
    "python-markdown",
    "python-markdown-unicode",
    "pymdownx",
    "pymdownx-cased",
    "vitepress",
    "docutils",
]


class Routes(Struct, frozen=True):
    """How a generator gives files their addresses. Folders count from `Site.folder`, and are its defaults."""

    page_folders: Names = ("",)  # where the pages are; a path that starts with "/" counts from one of them
    static_folders: Names = ()  # copied to the top of the site as they are
    index_names: Names = ("index",)  # a page of this name has the address of its folder
    folder_addresses: bool = False  # `a.md` is served as `a/`, so `../b/` in it leads to `b.md` beside it
    lowercase: bool = False  # addresses are the paths in small letters
    number_prefixes: bool = False  # `01-start.md` is served as `start`
    address_keys: Names = ()  # front matter that gives a page another address, or a further one
    # Whether the generator or the writer puts the language code before a site path. None where sites differ.
    locale_prefix: Literal["added", "written"] | None = None
    # What one language borrows from the other, if it lacks it.
    fallback: Literal["pages", "files", "all"] | None = None
    mounts_folders: bool = False  # unless a setting names the languages' folders, they may borrow everything
    strict_dot_paths: bool = False  # `./b.md` and `../b.md` borrow nothing
    finds_by_name: bool = False  # a path may also count from the top, or be a name that only one page has


class Site(Struct, frozen=True):
    """The default stands for a page whose generator is not known."""

    generator: str = ""
    renderer: Renderer | None = None
    slugs: SlugStyle | None = None  # None with a generator means that the site makes them in its own way
    routes: Routes = Routes()
    folder: str | None = None  # absolute; the one that holds the generator's configuration
    # What a project's settings add to the tables of the same names in `Conventions`.
    admonitions: Names = ()
    callout_tags: Names = ()
    code_shortcodes: Names = ()
    paired_shortcodes: Names = ()


UNKNOWN_SITE = Site()
