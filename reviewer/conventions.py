"""The habits of site generators and of projects, as tables, so that no reader or rule names one.

`CONVENTIONS` applies to every project. Where generators disagree, a page's `Source.site` has its own row of
`GENERATORS`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import NamedTuple

from msgspec.structs import replace

from glossary.scripts import simplified
from reviewer.model.site import Names, Renderer, Routes, Site, SlugStyle


@dataclass(frozen=True)
class Conventions:
    """A field that ends in `_patterns` holds regular expressions; the others hold names."""

    code_directive_patterns: Names = ()  # directives whose body is code
    directive_containers: Names = ()  # those that look like one of them, but hold other directives
    setting_directives: Names = ()  # those that show the reader nothing, so a page may lack them
    admonitions: Names = ()
    further_callouts: Names = ()  # those that only Markdown sites have
    titled_directives: Names = ()  # directives and containers, other than callouts, whose argument is prose
    callout_tags: Names = ()  # shortcodes and components, in small letters, whose arguments say which callout
    paired_shortcodes: Names = ()  # those that always need a closer
    include_patterns: Names = ()  # lines of Markdown that stand for a file, which the only group names
    link_shortcode_patterns: Names = ()  # targets that stand for a page, which the only group names
    icon_patterns: Names = ()
    code_shortcodes: Names = ()  # shortcodes whose body is code
    tab_shortcodes: Names = ()  # those whose body is code if they name a language
    term_attributes: Names = ()  # a shortcode's arguments that name a glossary term
    numbered_roles: Names = ()  # roles whose target is a number, with or without leading zeros
    labelled_roles: Names = ()  # roles that a message names beside their target: "PEP 8"
    language_switch_roles: Names = ()
    variable_patterns: Names = ()  # template variables that are replaced before a page is parsed
    condition_field_patterns: Names = ()  # in the name of a field that makes a list item conditional
    example_includes: Names = ()  # lines that stand for the example of a docstring
    api_label_patterns: Names = ()  # before the dotted name, in the label of an API page
    translators_note_patterns: Names = ()
    site_settings: Names = ()  # keys of the front matter whose values a generator acts on
    free_setting_patterns: Names = ()  # those that each language sets for itself
    chinese_sites: Names = ()  # ends of host names that serve Chinese readers


SPHINX = Conventions(
    code_directive_patterns=(
        r"(?:^|[-_])(?:code(?:block|cell)?|exec(?:ute)?|run(?:block|code)|shell|bash|prompt|console|terminal"
        r"|repl|script|snippet|doctest|jupyter|i?python\d?|pycon|sql|plot|nb(?:in|out)put)(?:$|[-_])",
        r"^(?:command|program)-output$",
    ),
    directive_containers=("tab-set-code", "code-tabs"),
    setting_directives=(
        *("contents", "highlight", "currentmodule", "module", "index", "meta", "role", "default-role", "raw"),
        *(
            "sectnum",
            "tabularcolumns",
            "rst-class",
            "cssclass",
            "sectionauthor",
            "moduleauthor",
            "codeauthor",
        ),
    ),
    admonitions=("attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning"),
    numbered_roles=("pep", "rfc"),
    labelled_roles=("pep", "rfc", "cve", "cwe"),
)
MYST = Conventions(
    titled_directives=(
        *("admonition", "card", "dropdown", "grid-item-card", "list-table", "rubric", "seealso", "sidebar"),
        *("tab-item", "table", "topic"),
    )
)
HUGO_AND_JEKYLL = Conventions(
    code_shortcodes=("highlight", "mermaid"),
    tab_shortcodes=("tab",),
    link_shortcode_patterns=(r'\{\{[<%] *+(?:rel)?ref ++"([^"]++)" *+[>%]\}\}',),
    callout_tags=("alert", "admonition", "callout", "notice", "pageinfo"),
    paired_shortcodes=("details", "tab", "tabpane", "tabs"),
    include_patterns=(r"""\{%-? *+include[\w-]* ++["']?([^"'\s!]++).*""",),
)
MKDOCS = Conventions(
    further_callouts=(
        "abstract",
        "bug",
        "check",
        "example",
        "failure",
        "info",
        "question",
        "quote",
        "success",
    ),
    titled_directives=("details", "tab"),
    include_patterns=(r"""(?:-+8<-+ ++|\{! *+)["']?([^"'\s!]++).*""", r"\{\* ++(\S.*?) \*\}\s*+"),
    icon_patterns=(r":(?:material|fontawesome|octicons|simple|lucide)-[a-z0-9-]++:",),
)
MDX_AND_VUE = Conventions(callout_tags=("aside",), include_patterns=(r"<<< ++([@./]\S*+).*",))
KUBERNETES = Conventions(term_attributes=("term_id",))
CPYTHON = Conventions(numbered_roles=("issue", "gh"), labelled_roles=("issue", "gh"))
ESP_DOCS = Conventions(
    language_switch_roles=("link_to_translation",),
    variable_patterns=(r"\{[A-Z][A-Z0-9_]{2,}(?::[^{}]{0,2000})?\}",),
    condition_field_patterns=(r"[A-Za-z][_\d]",),
)
PADDLE = Conventions(example_includes=("COPY-FROM:",), api_label_patterns=(r"(?:\w{0,20}?_)?api_",))
CHINESE_TRANSLATIONS = Conventions(
    translators_note_patterns=("[译譯]者?[注註按][:：][^)）]*", "[译譯]者[:：][^)）]*"),
    chinese_sites=(
        *(".cn", "baidu.com", "zhihu.com", "csdn.net", "gitee.com", "bilibili.com"),
        *("aliyun.com", "qq.com", "cnblogs.com", "jianshu.com"),
    ),
)
FRONT_MATTER = Conventions(
    site_settings=(
        *("id", "slug", "layout", "template", "type", "weight", "order", "nav_order", "sidebar_position"),
        *("draft", "unlisted", "hidden", "toc_hide", "sidebar", "displayed_sidebar", "content_type"),
    ),
    free_setting_patterns=(
        r".*(?:title|label|description|summary|name)|tags?|keywords?|categor(?:y|ies)|authors?",
        r".*(?:date|time|updated|modified)(?:_?at)?|lastmod|last_update|aliases|redirect.*|cspell.*",
        r"lang(?:uage)?|locale",
        # The markers that record what a translation follows.
        r".*(?:commit|hash|sha|revision)|.*(?:translat|drift|outdated|i18n|l10n|sync).*",
    ),
)


def _combined(*tables: Conventions) -> Conventions:
    names = (field.name for field in fields(Conventions))
    return Conventions(*(sum((getattr(table, name) for table in tables), ()) for name in names))


CONVENTIONS = _combined(
    SPHINX,
    MYST,
    HUGO_AND_JEKYLL,
    MKDOCS,
    MDX_AND_VUE,
    KUBERNETES,
    CPYTHON,
    ESP_DOCS,
    PADDLE,
    CHINESE_TRANSLATIONS,
    FRONT_MATTER,
)


CALLOUT_TITLES = {
    **dict.fromkeys(("注意", "备注", "说明", "注释", "笔记"), "note"),
    **dict.fromkeys(("提示", "技巧"), "tip"),
    **dict.fromkeys(("小心", "谨慎"), "caution"),
    "警告": "warning",
    "重要": "important",
    "危险": "danger",
    **dict.fromkeys(("信息", "资讯"), "info"),
}
ALIKE_CALLOUTS = (
    ("note", "tip", "hint"),
    ("note", "important", "attention"),
    ("warning", "caution", "important", "attention"),
    ("warning", "danger", "error"),
)
"""Those that ask for about as much care, and that sites draw alike."""
CALLOUT_COLOURS = {"warning": "warning", "danger": "danger", "success": "tip"}

MDX_IMPORT = r"""(?m)^import .* from ["']@(?:theme|site|docusaurus)/"""
"""Shows that a `.md` page is compiled as MDX."""
RENDERER_SIGNS: dict[Renderer, str] = {
    "python-markdown": r'(?m)^ *(?:!!! \w|\?\?\?\+? \w|=== "|/{3,} \w+(?: \||$)|-+8<-+ |::: \w+\.\w)',
    "commonmark": r"(?m)^ *(?::::+ ?\{?\w|```\{\w|> \[![A-Z]+\]|\([\w-]+\)=$)|\{\{[<%]",
}
"""Syntax that shows which renderer a page is written for, where its site is not known. The first counts."""

_INDEX_OR_README = ("index", "README")
CODE_HOST = Site("github", "commonmark", "github", Routes(index_names=("README",)))
"""Shows the pages at the top of a repository whose names match `REPOSITORY_PAGE`."""
SYNC_MARKERS = ("default_lang_commit", "translation.source_commit")
"""Front matter that names the commit that a page was translated from."""
RECORD_PAGE = r"(?:change_?log|changes|licen[cs]e|notice|authors)(?:[._-].*)?"
"""Files that every repository has and few translate."""
REPOSITORY_PAGE = r"(?:readme|contributing|changelog|security|code[-_]of[-_]conduct)(?![a-z])"

_SITES = (
    CODE_HOST,
    Site(
        "docusaurus",
        "mdx",
        "github",
        Routes(
            page_folders=("", "src/pages"),
            static_folders=("static",),
            index_names=_INDEX_OR_README,
            number_prefixes=True,
            address_keys=("slug", "id"),
            locale_prefix="added",
            fallback="pages",
            strict_dot_paths=True,
        ),
    ),
    Site(
        "hugo",
        "commonmark",
        "hugo",
        Routes(
            page_folders=("content",),
            static_folders=("static",),
            index_names=("_index", "index"),
            folder_addresses=True,
            lowercase=True,
            address_keys=("slug", "url", "aliases"),
            fallback="files",
            finds_by_name=True,
            mounts_folders=True,
        ),
    ),
    Site(
        "mkdocs",
        "python-markdown",
        "python-markdown",
        Routes(
            page_folders=("docs",),
            index_names=_INDEX_OR_README,
            folder_addresses=True,
            locale_prefix="written",
        ),
    ),
    Site("vitepress", "commonmark", "vitepress", Routes(static_folders=("public",), locale_prefix="written")),
    Site(
        "vuepress",
        "commonmark",
        "vitepress",
        Routes(
            static_folders=(".vuepress/public",),
            index_names=_INDEX_OR_README,
            address_keys=("permalink",),
            locale_prefix="written",
        ),
    ),
    Site(
        "dumi",
        "commonmark",
        "github",
        Routes(page_folders=("docs",), static_folders=("public",), index_names=_INDEX_OR_README),
    ),
    Site(
        "rspress",
        "mdx",
        "github",
        Routes(page_folders=("docs", ""), static_folders=("docs/public",), locale_prefix="added"),
    ),
    Site(
        "starlight",
        "commonmark",
        "github",
        Routes(
            page_folders=("src/content/docs",),
            static_folders=("public",),
            folder_addresses=True,
            lowercase=True,
            address_keys=("slug",),
            locale_prefix="written",
            fallback="pages",
        ),
    ),
    Site("mdbook", "commonmark", "github", Routes(page_folders=("src",), index_names=_INDEX_OR_README)),
    Site("docsify", "commonmark", None, Routes(index_names=("README",), finds_by_name=True)),
    Site("jekyll", "kramdown", "github", Routes(address_keys=("permalink", "redirect_from"))),
    Site("sphinx", "commonmark", "github"),  # its Markdown is MyST; rST always has the slugs of docutils
)
GENERATORS = {site.generator: site for site in _SITES}


class ConfigFile(NamedTuple):
    """Any of `paths` shows that a folder is a site, if the file's text matches the pattern `sign`."""

    site: Site
    paths: Names
    sign: str = ""


def _with_suffixes(stem: str, suffixes: str) -> Names:
    return tuple(f"{stem}.{suffix}" for suffix in suffixes.split())


_SCRIPT, _DATA = "js ts mjs mts cjs", "toml yaml yml json"
_MKDOCS_FILES = ("mkdocs.yml", "mkdocs.yaml", "zensical.toml")
_A_LINE_HAS = r"(?=(?s:.*?)^[^#\n]*{})"
_MKDOCS_SLUGS: dict[SlugStyle | None, str] = {
    "python-markdown-unicode": _A_LINE_HAS.format("slugify_unicode"),
    "pymdownx": _A_LINE_HAS.format(
        r"pymdownx\.slugs\.(?:uslugify\b|slugify(?s:.{0,99}?)case\W+(?:lower|fold))"
    ),
    "pymdownx-cased": _A_LINE_HAS.format(r"pymdownx\.slugs\.(?:slugify|uslugify_cased)"),
    None: _A_LINE_HAS.format(r"slugify: *(?!.*extensions\.toc\.)"),
    "python-markdown": "",
}
_MKDOCS_ROUTES = {
    replace(GENERATORS["mkdocs"].routes, locale_prefix=None, fallback="files"): _A_LINE_HAS.format(
        "fallback_to_default: *[Ff]alse"
    ),
    replace(GENERATORS["mkdocs"].routes, locale_prefix=None, fallback="all"): _A_LINE_HAS.format(
        r"(?:- i18n:|INHERIT: *\.\./en/)"
    ),
    GENERATORS["mkdocs"].routes: "",
}
_HUGO_FILES = (
    *(path for name in ("hugo", "config") for path in _with_suffixes(name, _DATA)),
    *(
        path
        for name in ("hugo", "config", "module", "languages")
        for path in _with_suffixes(f"config/_default/{name}", _DATA)
    ),
)
_HUGO_ROUTES = {
    # A site may mount one language's pages under another, which then shows them for missing ones.
    replace(GENERATORS["hugo"].routes, fallback="all"): r"\bmounts\b(?s:.*?)source\W+content",
    replace(GENERATORS["hugo"].routes, mounts_folders=False): r"(?i)\bcontentDir\b",
}
_VITEPRESS_FILES = tuple(
    path
    for name in ("config", "config/index", "config/shared")
    for path in _with_suffixes(f".vitepress/{name}", _SCRIPT)
)
INHERITED_CONFIG = r"""(?m)^INHERIT: *["']?([^\s"']+)"""
"""Names the file that a configuration is laid over."""
# The first row that matches counts.
CONFIG_FILES = (
    ConfigFile(GENERATORS["docusaurus"], _with_suffixes("docusaurus.config", _SCRIPT)),
    *(
        ConfigFile(replace(GENERATORS["hugo"], routes=routes), _HUGO_FILES, sign)
        for routes, sign in _HUGO_ROUTES.items()
    ),
    ConfigFile(GENERATORS["hugo"], (*_with_suffixes("hugo", _DATA), "config/_default")),
    ConfigFile(GENERATORS["hugo"], _with_suffixes("config", _DATA), r"(?m)^\W{0,5}baseURL\b"),
    *(
        ConfigFile(
            replace(GENERATORS["mkdocs"], slugs=slugs, routes=routes),
            _MKDOCS_FILES,
            rf"(?m)\A{slug_sign}{route_sign}",
        )
        for slugs, slug_sign in _MKDOCS_SLUGS.items()
        for routes, route_sign in _MKDOCS_ROUTES.items()
    ),
    ConfigFile(replace(GENERATORS["vitepress"], slugs=None), _VITEPRESS_FILES, r"\bslugify\b"),
    ConfigFile(GENERATORS["vitepress"], (".vitepress",)),
    ConfigFile(
        replace(GENERATORS["vuepress"], slugs=None),
        _with_suffixes(".vuepress/config", _SCRIPT),
        r"\bslugify\b",
    ),
    ConfigFile(GENERATORS["rspress"], _with_suffixes("rspress.config", _SCRIPT)),
    ConfigFile(GENERATORS["starlight"], _with_suffixes("astro.config", _SCRIPT), "@astrojs/starlight"),
    ConfigFile(GENERATORS["vuepress"], (".vuepress",)),
    ConfigFile(GENERATORS["dumi"], _with_suffixes(".dumirc", _SCRIPT)),
    ConfigFile(GENERATORS["dumi"], (*_with_suffixes(".umirc", _SCRIPT), "config/config.ts"), r"\bdumi\b"),
    ConfigFile(GENERATORS["mdbook"], ("book.toml",)),
    ConfigFile(GENERATORS["docsify"], ("index.html",), r"\$docsify\b"),
    ConfigFile(GENERATORS["jekyll"], ("_config.yml",), r"jekyll|kramdown"),
    ConfigFile(GENERATORS["sphinx"], ("conf.py",), r"(?i)sphinx|html_|extensions|project *=|_docs\b"),
)


LOCALES_HOME = "i18n"
LOCALES_GENERATOR = "docusaurus"  # such folders show it, even where its configuration is not checked out
_PLUGIN = "docusaurus-plugin-content"
LOCALE_FOLDERS = (
    (rf"{_PLUGIN}-docs/current", "docs"),
    (rf"{_PLUGIN}-docs/current", "../docs"),
    (rf"{_PLUGIN}-docs/(version-.+)", r"versioned_docs/\1"),
    (rf"{_PLUGIN}-docs-([^/]+)/current", r"\1"),
    (rf"{_PLUGIN}-docs-([^/]+)/(version-.+)", r"\1_versioned_docs/\2"),
    (rf"{_PLUGIN}-blog", "blog"),
    (rf"{_PLUGIN}-blog", "../blog"),
    (rf"{_PLUGIN}-blog-([^/]+)", r"\1"),
    (rf"{_PLUGIN}-pages", "src/pages"),
)
"""A pattern for a folder in `i18n/LOCALE/`, and the site's folder that it translates if that exists."""


def callout_named_by(title: str) -> str | None:
    """Return the callout that a title such as "Warning" or "专业提示" names."""
    title = simplified(title.lower())
    english = (word for word in re.findall("[a-z]+", title) if word in CONVENTIONS.admonitions)
    return next(english, None) or CALLOUT_TITLES.get(title[:2]) or CALLOUT_TITLES.get(title[-2:])


def any_of(patterns: Iterable[str]) -> str:
    """Return a regular expression that matches what any of the patterns does."""
    return f"(?:{'|'.join(patterns)})"


_CODE_DIRECTIVE = re.compile(any_of(CONVENTIONS.code_directive_patterns))


def names_code(directive: str) -> bool:
    """Return whether an extension's directive holds code, going by its name. rST and MyST share this."""
    return directive not in CONVENTIONS.directive_containers and bool(_CODE_DIRECTIVE.search(directive))
