"""Sync markers, approvals, the ranking of `status` and the comment on a pull request."""

import json

import pytest

EN = "# Cache\n\nThe cache is kept on disk.{}\n"
ZH = "# 缓存\n\n缓存保存在磁盘上。\n"
MORE = " Delete it after every upgrade of the server."
KEYS = ["default_lang_commit: {}", "translation:\n  source_commit: '{}'", "based_on: {} # kept"]


def head(folder):
    return folder.git("rev-parse", "HEAD").strip()


def marked(key, commit):
    return f"---\n{key.format(commit)}\n---\n\n{ZH}"


def outdated(folder):
    return folder.found(select=["history"])


@pytest.mark.parametrize("key", KEYS)
def test_history_starts_at_the_marker_even_before_the_translation_was_committed(folder, key):
    old = head(folder.commit({"en/a.md": EN.format(""), "reviewer.toml": 'sync-markers = ["based_on"]\n'}))
    folder.commit({"en/a.md": EN.format(MORE)})
    new = head(folder)
    folder.commit({"zh/a.md": marked(key, old[:12])})
    assert len(outdated(folder)) == 1
    done = folder.run("approve", "zh/a.md")
    assert done.stdout == "Approved 2 texts.\nRenewed the sync marker of zh/a.md.\n"
    assert folder.read("zh/a.md") in (marked(key, new[:12]), marked(key, new))
    (folder.root / "reviewer-decisions.jsonl").unlink()
    assert outdated(folder) == []


@pytest.mark.parametrize("value", ["0123456789abcdef", "--output=x", "HEAD"])
def test_a_marker_that_does_not_resolve_is_passed_over(folder, value):
    folder.commit({"en/a.md": EN.format(""), "zh/a.md": marked(KEYS[0], value)})
    folder.commit({"en/a.md": EN.format(MORE)})
    assert (len(outdated(folder)), folder.check().notes) == (1, [])


def test_approving_a_line_quiets_it_until_it_changes_and_leaves_the_marker(folder):
    page = marked(KEYS[0], head(folder.commit({"en/a.md": EN.format("")})))
    folder.commit({"zh/a.md": page}).commit({"en/a.md": EN.format(MORE)})
    assert folder.run("approve", "zh/a.md:7:1").stdout == "Approved 1 text.\n"
    assert (outdated(folder), folder.read("zh/a.md")) == ([], page)
    folder.write({"en/a.md": EN.format(MORE + " Then restart the server with `serve`.")})
    assert len(outdated(folder)) == 1


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ("en/a.md:2", "no text on this line"),
        ("en/a.md:5", "no counterpart"),
        ("en/b.md", "no translation"),
        ("c.md", "no such file"),
        pytest.param("c" * 300, "error: ", id="a name too long for a file"),
    ],
)
def test_what_cannot_be_approved_records_nothing(folder, place, message):
    folder.write({"en/a.md": EN.format("\n\n```\nrun\n```"), "zh/a.md": ZH, "en/b.md": EN.format("")})
    done = folder.run("approve", "zh/a.md:1", place)
    assert (done.returncode, message in done.stderr) == (2, True)
    assert not (folder.root / "reviewer-decisions.jsonl").exists()


def test_status_ranks_pages_by_words_and_counts_no_changelog(folder):
    folder.commit({"docs/en/a.md": EN.format(""), "docs/zh/a.md": ZH, "CHANGELOG.md": EN.format(MORE * 9)})
    folder.commit(
        {"docs/en/a.md": EN.format(MORE), "docs/en/b.md": EN.format(MORE * 2), "tools/README.md": EN}
    )
    status = json.loads(folder.run("status", "--format", "json").stdout)
    ranking = [
        (page["name"], page["words_to_translate"], page["words_to_update"]) for page in status["ranking"]
    ]
    assert ranking == [("docs/en/b.md", 23, 0), ("docs/zh/a.md", 0, 14)]
    assert status["lacking"] == {"zh": ["docs/en/b.md"], "en": []}
    text = folder.run("status", "--html", "s.html").stdout
    assert ["docs/en/b.md", "23", "0"] in [line.split() for line in text.splitlines()]
    assert folder.read("s.html").index("<td>23</td>") < folder.read("s.html").index("<h2>Coverage")


def test_a_files_name_never_starts_a_line_with_a_ci_command(folder):
    folder.write({"::error::a_en.md": EN.format("")})
    lines = folder.run("status", "--pages").stdout.splitlines()
    assert sum("::error::a_en.md" in line for line in lines) == 3
    assert not any(line.lstrip().startswith("::") for line in lines)


@pytest.fixture
def branch(folder):
    folder.commit(
        {"en/a.md": EN.format(" Use `cache_v1`."), "zh/a.md": ZH.replace("。", "。请用 `cache_v1`。")}
    )
    folder.commit({"en/old.md": "Gone soon.\n", "zh/old.md": "即将删除。\n"})
    folder.git("remote", "add", "origin", "https://user:secret@example.org/team/docs.git")
    folder.git("switch", "--quiet", "--create", "topic")
    (folder.root / "en/old.md").unlink()
    return folder.commit(
        {"en/a.md": EN.format(" Use `cache_v2`."), "en/new page.md": "# A wholly new thing\n"}
    )


def test_the_comment_names_pages_links_lines_and_lists_what_is_left(branch):
    unset = dict.fromkeys(["GITHUB_SERVER_URL", "CI_PROJECT_URL"], "")
    comment = branch.run("check", "--since", "main", "--format", "markdown", env=unset).stdout
    web = f"https://example.org/team/docs/blob/{head(branch)}"
    assert (
        f"**Pages added**\n\n- [`en/new page.md`]({web}/en/new%20page.md), with no Chinese yet\n" in comment
    )
    assert "**Pages removed**\n\n- `en/old.md`\n" in comment
    assert f"### [`en/a.md`]({web}/en/a.md) and [`zh/a.md`]({web}/zh/a.md)\n" in comment
    assert (
        f"Left to do in Chinese (1 block, 8 words):\n\n- update [`zh/a.md:3`]({web}/zh/a.md?plain=1#L3)"
        in comment
    )
    assert "secret" not in comment


def test_translate_later_spares_only_an_author_who_left_the_translation_alone(branch):
    assert branch.run("check", "--since", "main").returncode == 1
    branch.write({"reviewer.toml": "translate-later = true\n"})
    done = branch.run("check", "--since", "main")
    assert (done.returncode, "drift/literal" in done.stdout, "left to translators" in done.stderr) == (
        0,
        True,
        True,
    )
    assert branch.write({"en/b.md": "It is on Github.\n"}).run("check", "--since", "main").returncode == 1
    (branch.root / "en/b.md").unlink()
    branch.write({"zh/a.md": ZH.replace("。", "。请用 `cache_v3`。")})
    assert branch.run("check", "--since", "main").returncode == 1
