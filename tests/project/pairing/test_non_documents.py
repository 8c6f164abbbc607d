import pytest

from reviewer.project.pairing import find_units
from reviewer.project.workspace import find_workspace

EN, ZH = "The code is on Github.\n", "代码在 Github 上。\n"
HUGO, MKDOCS = {"site/hugo.toml": ""}, {"docs/en/mkdocs.yml": "", "docs/zh/docs/a.md": ZH}


def discover(*paths):
    return find_units(find_workspace(paths), paths)


@pytest.mark.parametrize(
    ("page", "reason", "others"),
    [
        ("vendor/README.md", "vendored", {}),
        ("src/Third_Party/lib/docs/a.md", "vendored", {"src/Third_Party/lib/docs/a_zh.md": ZH}),
        ("site/themes/plain/README.md", "vendored", HUGO),
        ("tests/sample/README.md", "test", {}),
        ("tests/locale/zh.po", "test", {}),
        ("docs/plugin/__fixtures__/a.md", "test", {}),
        ("site/layouts/list.md", "template", HUGO),
        ("docs/_templates/class.rst", "template", {}),
        (".github/PULL_REQUEST_TEMPLATE.md", "template", {}),
        ("app/prompts/en/plan.md", "prompt", {"app/prompts/zh/plan.md": ZH}),
        ("docs/AGENTS.md", "prompt", {}),
        ("docs/zh/notes.md", "site_source", MKDOCS),
        ("site/static/robots.md", "site_source", HUGO),
    ],
)
def test_a_file_that_is_no_document_is_left_out_unless_named(folder, page, reason, others):
    folder.write({page: EN, **others})
    found = discover()
    assert found.left_out[page] == reason
    assert not any(page in unit.paths for unit in found.units)
    assert [page in unit.paths for unit in discover(page).units] == [True]


@pytest.mark.parametrize(
    ("page", "others"),
    [
        ("docs/templates/loops.md", {}),
        ("en/tests/running.md", {}),
        ("docs/agents.md", {}),
        ("templates/loops.md", {"zh/templates/loops.md": ZH}),
        ("docs/system-prompt.md", {}),
        ("tests/README.md", {}),
        ("AGENTS.md", {"AGENTS.zh.md": ZH}),
        ("ROADMAP.md", {"mkdocs.yml": "", "docs/a.md": EN}),
        ("site/content/layouts/grid.md", HUGO),
        ("site/layouts/grid.md", {"site/.vitepress/config.js": ""}),
        ("templates/a.md", {"reviewer.toml": 'exclude = ["!templates/"]'}),
        ("tests/a.md", {"b/a.md": ZH, "reviewer.toml": '[[pair]]\nen = "tests/{x}.md"\nzh = "b/{x}.md"'}),
    ],
)
def test_a_document_with_such_a_name_is_checked(folder, page, others):
    folder.write({page: EN, **others})
    found = discover()
    assert found.left_out == {}
    assert any(page in unit.paths for unit in found.units)


def test_the_summary_counts_them_and_no_fix_touches_them(folder):
    folder.write({"vendor/a/x.md": EN, "vendor/b/x.md": EN, "tests/x.md": EN})
    done = folder.run("check", "--fix")
    assert done.returncode == 0
    assert "Left out unless named: 2 vendored files, 1 test file." in done.stdout
    assert folder.read("tests/x.md") == EN
    assert folder.found("vendor/a") == ["glossary/case vendor/a/x.md:1:16"]


def test_the_summary_does_not_depend_on_the_hash_seed(folder):
    folder.write({f"{name}/x.md": EN for name in ("vendor", "tests", "templates", "prompts")})
    runs = (folder.spawn("check", "--format=json", env={"PYTHONHASHSEED": seed}) for seed in "1234")
    assert len({done.stdout for done in runs}) == 1


def test_only_untracked_files_are_ignored(folder):
    folder.commit({"out/deep/kept.md": EN, "out.md": EN, "draft.md": EN})
    folder.write({".gitignore": "out/\ndraft*\n!mine-too.md\n", ".git/info/exclude": "mine*.md\n"})
    folder.write(
        dict.fromkeys(["out/new.md", "out/deep/kept.md.md", "draft2.md", "mine.md", "mine-too.md"], EN)
    )
    assert [unit.en for unit in discover().units] == ["draft.md", "mine-too.md", "out.md", "out/deep/kept.md"]


def test_a_worktree_has_the_exclusions_of_its_repository(folder):
    folder.commit({"a.md": EN}).write({".git/info/exclude": "mine.md\n"})
    folder.git("worktree", "add", "--quiet", "../other")
    folder.write({"../other/mine.md": EN})
    assert [unit.en for unit in discover("../other").units] == ["../other/a.md"]
