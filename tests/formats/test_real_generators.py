"""Slugs and flaws, compared with what the real generators make of small sites. `.ci/run` installs them."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from reviewer.formats import read_page
from reviewer.formats.anchors import anchors_of
from reviewer.formats.slugs import Slugger, slugify
from reviewer.project.workspace import find_workspace

TITLES = [
    *(
        "Setup",
        "Setup",
        "Setup-1",
        "Setup",
        "安装",
        "安装",
        "安装 Node.js（可选）",
        "1. 第一步：配置",
        "2.0 notes",
    ),
    *(
        "C++ / C#",
        "What's new?",
        "snake_case - a  b",
        "Café Ünï",
        "ＡＢＣ ① Ⅱ",
        "🚀 Launch",
        "？！",
        "a_1",
        "a_1",
    ),
]
MARKED_UP = ["Use `a.b()` *now*", "A [link](https://a.example/) B", "Q &amp; A", "Own {#own-id}"]
PAGE = "".join(f"## {title}\n\n" for title in (*TITLES, *MARKED_UP))
HUGO = {
    "hugo.toml": 'disableKinds = ["taxonomy", "term", "home", "section", "rss", "sitemap"]\n',
    "layouts/_default/single.html": "{{ .Content }}",
    "layouts/shortcodes/note.html": "<aside>{{ .Inner }}</aside>",
    "layouts/shortcodes/year.html": "2020",
}
EMPHASIS = [
    "**说明：**先备份。",
    "叫做**“缓存”**的",
    "的__粗体__的",
    "**说明**：先备份。",
    "先 ** 备份 ** 吧",
]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


def our_anchors(path):
    return [anchor.name for anchor in anchors_of(read_page(find_workspace(["."]).read(path), "zh"))]


def heading_ids(html):
    return re.findall(r'<h2 id="([^"]*)"', html)


@pytest.fixture
def node(needs):
    """Runs a module that has `input` and prints JSON, beside the packages that `.ci/run` installs."""
    packages = Path(needs("acorn")).parents[2]  # a command that comes with the MDX compiler

    def evaluate(script, value):
        source = f"const input = {json.dumps(value)}; {script}"
        done = run(needs("node"), "--input-type=module", input=source, cwd=packages)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return evaluate


def test_github_slugs(node):
    script = "import S from 'github-slugger'; const s = new S();"
    script += "console.log(JSON.stringify(input.map(t => s.slug(t))))"
    assert list(map(Slugger("github").next, TITLES)) == node(script, TITLES)


def test_vuepress_slugs(node):
    script = "import {slugify} from '@mdit-vue/shared'; console.log(JSON.stringify(input.map(slugify)))"
    assert [slugify(title, "vitepress") for title in TITLES] == node(script, TITLES)


def test_hugo_slugs(folder, needs):
    folder.write({**HUGO, "content/A.md": PAGE})
    run(needs("hugo"))
    assert our_anchors("content/A.md") == heading_ids(folder.read("public/a/index.html"))


@pytest.mark.parametrize(
    "toc",
    [
        "{}",
        "{slugify: !!python/name:markdown.extensions.toc.slugify_unicode ''}",
        "{slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}}",
        "{slugify: !!python/object/apply:pymdownx.slugs.slugify {}}",
    ],
)
def test_mkdocs_slugs(folder, needs, toc):
    config = f"site_name: a\nmarkdown_extensions:\n  - attr_list\n  - toc: {toc}\n"
    folder.write({"mkdocs.yml": config, "docs/a.md": PAGE})
    run(needs("mkdocs"), "build")
    assert our_anchors("docs/a.md") == heading_ids(folder.read("site/a/index.html"))


def test_sphinx_slugs(folder, needs):
    titles = (*TITLES, "Use ``a.b()`` *now*")
    page = "".join(f"{title}\n{'=' * 40}\n\nText.\n\n" for title in titles) + ".. _My_Label:\n\nEnd\n===\n"
    folder.write({"conf.py": "", "index.rst": page})
    run(needs("sphinx-build"), ".", "html")
    built = re.findall(r'<(?:section|span) id="([^"]*)"', folder.read("html/index.html"))
    assert sorted(our_anchors("index.rst")) == sorted([*built, "My_Label"])


def flagged(folder, path):
    return [finding.line for finding in folder.check(path, select=["markup"]).findings]


@pytest.mark.parametrize("generator", ["hugo", "mkdocs"])
def test_emphasis_is_reported_where_it_is_not_rendered(folder, needs, generator):
    files, path, built = {
        "hugo": (HUGO, "content/a.md", "public/a/index.html"),
        "mkdocs": ({"mkdocs.yml": "site_name: a\n"}, "docs/a.md", "site/a/index.html"),
    }[generator]
    folder.write({**files, path: "\n\n".join(EMPHASIS) + "\n"})
    run(needs(generator), "build")
    paragraphs = [text for text in re.findall(r"<p>(.*?)</p>", folder.read(built)) if not text.isascii()]
    assert len(paragraphs) == len(EMPHASIS)
    assert flagged(folder, path) == [
        2 * at + 1 for at, text in enumerate(paragraphs) if "<strong>" not in text
    ]


@pytest.mark.parametrize(
    "page",
    [
        "{{< note >}}a{{< /note >}} {{< year >}} {{< note />}} {{</* note */>}}",
        "{{% note %}}a{{< /note >}}",
        "{{< note >}}\na\n",
        "{{< note >}}a{{< note >}}",
        "a{{< /note >}}",
        "{{< 注意 >}}a{{< /注意 >}}",
    ],
)
def test_shortcodes_are_reported_where_hugo_fails(folder, needs, page):
    folder.write({**HUGO, "content/a.md": f"# A\n\n{page}\n"})
    assert len(flagged(folder, "content/a.md")) == (run(needs("hugo")).returncode != 0)


def test_tags_are_reported_where_mdx_fails(folder, node):
    pages = [
        "<A.B c={{d: 1}}>e</A.B> <Icon /> `<Key>` \\<Key> {/* <Key> */}",
        "<Tabs\n  a={[1, 2]}\n>\n  <Tab>\n\n    b\n\n  </Tab>\n</Tabs>",
        "<Tab>\n```html\n<div>\n\n```\n</Tab>",
        "export const a = <Icon>\n</Icon>;\n\nb",
        "<Badge>a<Badge>",
        "<Tab>\n\na",
        "a</Tab>",
        "a <span>b",
        "Returns a List<String>.",
        "Paste <TOKEN> here.",
        "It weighs <2kg.",
        "Keep a <= b.",
        "Keep a < b, `<2`, \\<3 and &lt;4.",
    ]
    script = (
        "import {compile} from '@mdx-js/mdx';"
        "console.log(JSON.stringify(await Promise.all(input.map(t => compile(t).then(() => 0, () => 1)))))"
    )
    ours = [len(flagged(folder.write({"a.mdx": f"{page}\n"}), "a.mdx")) for page in pages]
    assert ours == node(script, pages)
