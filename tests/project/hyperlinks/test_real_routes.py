"""Where links lead, compared with small sites that the real generators build. `.ci/run` installs them."""

import re
import subprocess
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from reviewer.project.hyperlinks.follower import Follower
from reviewer.project.workspace import find_workspace


def build(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr


def text(path, body=""):
    """A page that says which file it was built from."""
    return f"# Title\n\nBuilt from {path} today.\n\n## {'温壶' if 'zh' in path else 'Warming'}\n\n{body}\n"


def links(targets):
    return "\n\n".join(f"[LINK{at}]({target})" for at, target in enumerate(targets))


def followed(folder, site, address, targets):
    """Yield each target of a built page, with the source of the page that it leads to, or None."""

    def built(path):
        file = folder.root / site / unquote(path).lstrip("/")
        file = file / "index.html" if file.is_dir() else file
        return file.read_text("utf-8") if file.is_file() else ""

    html = built(address)
    for at, target in enumerate(targets):
        href = re.search(rf'href="([^"]*)"[^>]*>(?:<span[^>]*>)?LINK{at}<', html)
        url = urlsplit(urljoin(address, href[1] if href else "/nowhere"))
        page = built(url.path)
        source = re.search("Built from (.*?) today", page)
        alive = source and (not url.fragment or f'id="{unquote(url.fragment)}"' in page)
        yield target, source[1] if alive else None


def ours(paths, language, targets, role="link"):
    workspace = find_workspace(["."])
    found = {target: Follower(workspace, paths).resolve(language, target, role) for target in targets}
    return {
        target: workspace.relative(to.file) if to.state == "found" else None for target, to in found.items()
    }


HUGO = {
    "layouts/_default/single.html": "{{ .Content }}",
    "layouts/_default/list.html": "{{ .Content }}",
}
HUGO_TARGETS = [
    *(
        "../tea/",
        "../tea/#温壶",
        "../tea/#warming",
        "tea.md",
        "tea.md#温壶",
        "/guide/",
        "../cups/",
        "../big-pot/",
    ),
    *("/guide/tea/", "/guide/tea/#温壶", "/zh/guide/tea/#温壶", "/zh/guide/tea/#warming", "/zh/guide/cups/"),
    *("#温壶", "#warming", "../gone/", "/zh/gone/", "../only/", "/zh/guide/only/"),
]


@pytest.mark.parametrize("name", ["content/{code}/guide/{stem}.md", "content/guide/{stem}.{code}.md"])
def test_hugo(folder, needs, name):
    folders = "/{code}/" in name
    config = "".join(
        f"[languages.{code}]\nweight = {at}\n" + f"contentDir = 'content/{code}'\n" * folders
        for at, code in enumerate(("en", "zh"), 1)
    )
    stems = ("a", "tea", "_index", "cups/index", "Big-Pot")
    pages = [name.format(code=code, stem=stem) for code in ("en", "zh") for stem in stems]
    pages.append(name.format(code="en", stem="only"))
    paths = {code: name.format(code=code, stem="a") for code in ("en", "zh")}
    folder.write({**HUGO, "hugo.toml": config, **{page: text(page) for page in pages}})
    # Few of its site paths have a prefix, as on a site that leaves the prefix to Hugo.
    targets = HUGO_TARGETS + ["/guide/"] * 16
    folder.write({paths["zh"]: text(paths["zh"], links(targets))})
    build(needs("hugo"))
    assert ours(paths, "zh", targets) == dict(followed(folder, "public", "/zh/guide/a/", targets))


def test_mkdocs(folder, needs):
    targets = [
        *("tea.md", "tea.md#_1", "tea.md#温壶", "../tea/", "../tea.md#warming", "cups/README.md", "../cups/"),
        *("/tea/", "/zh/tea/", "/zh/tea/#warming", "only.md", "../only.md", "#_1", "../gone/"),
    ]
    pages = [f"docs/{code}{stem}.md" for code in ("", "zh/") for stem in ("a", "tea", "cups/README")]
    folder.write({"mkdocs.yml": "site_name: a\n", **{page: text(page) for page in (*pages, "docs/only.md")}})
    folder.write({"docs/zh/a.md": text("docs/zh/a.md", links(targets))})
    build(needs("mkdocs"), "build")
    paths = {"en": "docs/a.md", "zh": "docs/zh/a.md"}
    assert ours(paths, "zh", targets) == dict(followed(folder, "site", "/zh/a/", targets))


@pytest.mark.parametrize(
    ("role", "targets"),
    [
        ("doc", ["tea", "./tea", "../index", "/guide/tea", "/tea", "only", "../tea"]),
        ("ref", ["温壶", "Two Words", "two words", "warming"]),
        ("term", ["茶海", "PITCHER", "tray"]),
        ("link", ["tea.html", "tea.html#two-words", "tea.html#warming", "../index.html", "only.html"]),
    ],
)
def test_sphinx(folder, needs, role, targets):
    form = "`LINK{} <{}>`_" if role == "link" else f":{role}:`LINK{{}} <{{}}>`"
    bodies = {
        "zh/index.rst": "",
        "zh/guide/a.rst": "\n\n".join(form.format(*each) for each in enumerate(targets)),
        "zh/guide/tea.rst": ".. _温壶:\n.. _Two Words:\n\n温壶\n----\n\n"
        ".. glossary::\n\n   茶海\n   pitcher\n      匀茶。",
        "en/guide/a.rst": "",
        "en/guide/only.rst": ".. _warming:\n\nWarming\n-------\n\n.. glossary::\n\n   tray\n      For cups.",
    }
    folder.write(
        {path: f"Title\n=====\n\nBuilt from {path} today.\n\n{body}\n" for path, body in bodies.items()}
    )
    folder.write({"zh/conf.py": "project = 'a'\n"})
    build(needs("sphinx-build"), "zh", "html")
    paths = {"en": "en/guide/a.rst", "zh": "zh/guide/a.rst"}
    assert ours(paths, "zh", targets, role) == dict(followed(folder, "html", "/guide/a.html", targets))


@pytest.mark.parametrize("target", ["pots/tea", "tea.md", "tea#温壶", "tea#warming", "cups", "only", "twice"])
def test_hugo_refs(folder, needs, target):
    config = "".join(f"[languages.{code}]\ncontentDir = 'content/{code}'\n" for code in ("en", "zh"))
    stems = ("guide/a", "pots/tea", "pots/cups/index", "pots/twice", "lids/twice")
    pages = [f"content/{code}/{stem}.md" for code in ("en", "zh") for stem in stems]
    paths = {code: f"content/{code}/guide/a.md" for code in ("en", "zh")}
    folder.write(
        {**HUGO, "hugo.toml": f"refLinksErrorLevel = 'warning'\nrefLinksNotFoundURL = '/no'\n{config}"}
    )
    folder.write({page: text(page) for page in (*pages, "content/en/guide/only.md")})
    folder.write({paths["zh"]: text(paths["zh"], links([f'{{{{< relref "{target}" >}}}}']))})
    build(needs("hugo"))
    assert ours(paths, "zh", [target]) == dict(followed(folder, "public", "/zh/guide/a/", [target]))


@pytest.mark.parametrize("fallback", ["true", "false"])
def test_mkdocs_with_the_i18n_plugin(folder, needs, fallback):
    config = (
        f"site_name: a\nplugins:\n  - i18n:\n      fallback_to_default: {fallback}\n      languages:\n"
        "        - {locale: en, name: en, default: true}\n        - {locale: zh, name: zh}\n"
    )
    targets = ["tea.md", "only.md", "gone.md"]
    pages = [f"docs/{stem}.md" for stem in ("a", "tea", "tea.zh", "only")]
    folder.write({"mkdocs.yml": config, **{page: text(page) for page in pages}})
    folder.write({"docs/a.zh.md": text("docs/a.zh.md", links(targets))})
    build(needs("mkdocs"), "build")
    paths = {"en": "docs/a.md", "zh": "docs/a.zh.md"}
    assert ours(paths, "zh", targets) == dict(followed(folder, "site", "/zh/a/", targets))
