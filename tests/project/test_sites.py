"""Which generator a page is taken to be built by."""

import pytest

from reviewer.model import InputError
from reviewer.project.workspace import find_workspace


def site(folder, page, files):
    folder.write({page: "Text.\n", **files})
    return find_workspace(["."]).read(page).site


@pytest.mark.parametrize(
    ("page", "files", "generator"),
    [
        ("docs/zh/a.md", {}, ""),
        ("docs/zh/a.md", {"mkdocs.yml": ""}, "mkdocs"),
        ("docs/zh/a.md", {"mkdocs.yml": "", "docs/.vitepress/config.ts": ""}, "vitepress"),
        ("content/zh/a.md", {"config/_default/params.yaml": ""}, "hugo"),
        ("content/zh/a.md", {"config.toml": 'baseURL = "/"\n'}, "hugo"),
        ("content/zh/a.md", {"config.toml": "port = 80\n"}, ""),
        ("a/b/zh/site/docs/a.md", {"a/b/en/site/mkdocs.yml": "", "hugo.toml": ""}, "mkdocs"),
        ("docs/a.md", {"website/docusaurus.config.ts": ""}, "docusaurus"),
        ("docs/a.md", {"website/docusaurus.config.ts": "", "blog/hugo.toml": ""}, ""),
        ("docs/a.md", {"examples/blog/hugo.toml": ""}, ""),
        ("docs/zh/a.md", {"rspress.config.ts": ""}, "rspress"),
        ("docs/a.md", {"astro.config.mjs": "import s from '@astrojs/starlight'"}, "starlight"),
        ("docs/a.md", {"astro.config.mjs": ""}, ""),
        ("docs/a.md", {".umirc.ts": "import { defineConfig } from 'dumi'"}, "dumi"),
        ("README_zh.md", {"mkdocs.yml": ""}, "github"),
        ("docs/README.md", {"mkdocs.yml": ""}, "mkdocs"),
        ("docs/a.md", {"mkdocs.yml": "", "reviewer.toml": '[site]\ngenerator = "hugo"\n'}, "hugo"),
    ],
)
def test_the_generator_of_a_page(folder, page, files, generator):
    assert site(folder, page, files).generator == generator


def test_the_search_ends_at_the_top_of_the_repository(folder):
    folder.commit({"../mkdocs.yml": ""})
    assert site(folder, "docs/a.md", {}).generator == ""


def test_a_configuration_can_change_the_slugs(folder):
    config = "markdown_extensions:\n  - toc:\n      slugify: !!python/name:pymdownx.slugs.uslugify\n"
    found = site(folder, "docs/a.md", {"mkdocs.yml": config})
    assert (found.slugs, found.folder) == ("pymdownx", str(folder.root))


def test_an_unknown_generator_is_refused_with_its_line(folder):
    with pytest.raises(
        InputError, match=r'reviewer.toml:2: unknown generator "mkdoc"; did you mean "mkdocs"'
    ):
        site(folder, "a.md", {"reviewer.toml": '[site]\ngenerator = "mkdoc"\n'})


def test_inherited_settings_count_and_a_loop_of_them_ends(folder):
    base = "INHERIT: mkdocs.yml\nslugify: !!python/name:markdown.extensions.toc.slugify_unicode\n"
    found = site(folder, "docs/a.md", {"mkdocs.yml": "INHERIT: base.yml\n", "base.yml": base})
    assert found.slugs == "python-markdown-unicode"
