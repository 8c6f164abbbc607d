"""Reading history from the repositories that users really have."""

import shutil

import pytest

from reviewer.project import git_log

PAGES = {"en/a.md": "Restart the board.\n", "zh/a.md": "重启开发板。\n"}
LONGER = "Restart the board. Unsaved settings are lost.\n"
OUTDATED = ["history/outdated zh/a.md:1:1"]


def clone(folder, monkeypatch, *options):
    folder.git("config", "uploadpack.allowFilter", "true")
    folder.git("clone", "--quiet", *options, folder.root.as_uri(), "../clone")
    folder.root = folder.root.parent / "clone"
    monkeypatch.chdir(folder.root)


def assert_one_note(folder, words):
    outcome = folder.check(select=["history"])
    assert (outcome.findings, outcome.failures) == ([], [])
    assert [words in note for note in outcome.notes] == [True]


def test_no_repository(folder):
    assert_one_note(folder.write(PAGES), "not in a git repository")


def test_no_git(folder, monkeypatch):
    folder.commit(PAGES)
    monkeypatch.setenv("PATH", "")
    assert_one_note(folder, "git cannot be run")


def test_no_commit_yet(folder):
    folder.write(PAGES).git("init", "--quiet")
    assert folder.found(select=["history"]) == []


@pytest.mark.parametrize(
    ("option", "words"), [("--depth=1", "--unshallow"), ("--filter=blob:none", "partial")]
)
def test_an_incomplete_clone_fetches_nothing_and_still_sees_uncommitted_edits(
    folder, monkeypatch, option, words
):
    folder.commit(PAGES).commit({"en/a.md": "Restart this board.\n"})
    clone(folder, monkeypatch, option)
    objects = folder.git("count-objects", "-v")
    assert_one_note(folder, words)
    assert folder.write({"en/a.md": LONGER}).found(select=["history"]) == OUTDATED
    assert folder.git("count-objects", "-v") == objects


@pytest.mark.parametrize("left_out", ["blob:none", "tree:0"])
def test_since_in_a_partial_clone_gives_a_command_that_helps(folder, monkeypatch, left_out):
    folder.commit(PAGES).commit({"en/a.md": LONGER})
    clone(folder, monkeypatch, f"--filter={left_out}")
    done = folder.run("check", "--since", "HEAD~")
    assert (done.returncode, "clone without --filter" in done.stderr) == (2, True)
    folder.git(*done.stderr.split("`")[1].split()[1:])
    assert "history/outdated" in folder.run("check", "--since", "HEAD~").stdout


def test_git_runs_no_program_that_the_repository_names(folder):
    folder.commit({**PAGES, ".gitattributes": "*.md diff=pages\n"}).commit({"en/a.md": LONGER})
    for setting in (
        "diff.external",
        "diff.pages.textconv",
        "diff.pages.command",
        "core.fsmonitor",
        "core.pager",
    ):
        folder.git("config", setting, "echo > ran; cat")
    folder.write({"zh/a.md": "重启开发板！\n"})
    assert "history/outdated" in folder.run("check", "--since", "HEAD~").stdout
    assert not (folder.root / "ran").exists()


def test_the_users_git_settings_change_nothing(folder, monkeypatch):
    folder.commit({**PAGES, ".gitattributes": "*.md -diff\n"}).commit({"en/a.md": LONGER})
    for setting in (
        "color.ui=always",
        "i18n.logOutputEncoding=UTF-16",
        "i18n.commitEncoding=UTF-16",
        "diff.noprefix=true",
        "diff.interHunkContext=9",
        "diff.renames=copies",
    ):
        folder.git("config", *setting.split("="))
    for name, value in (("GIT_DIFF_OPTS", "-u3"), ("GIT_DIR", "nowhere"), ("GIT_LITERAL_PATHSPECS", "1")):
        monkeypatch.setenv(name, value)
    assert folder.found(select=["history"]) == OUTDATED


def test_an_old_revision_in_another_encoding_is_passed_through(folder):
    folder.commit({**PAGES, "zh/a.md": PAGES["zh/a.md"].encode("utf-16")}).commit(PAGES)
    assert folder.commit({"en/a.md": LONGER}).found(select=["history"]) == OUTDATED


@pytest.mark.parametrize("jobs", [1, 3])
def test_many_pages_take_no_more_processes_than_a_few(folder, monkeypatch, jobs):
    def many(root, files):
        return {
            f"{root}/{name[:2]}/{n}.md": f"# {n}\n\n{text}" for n in range(40) for name, text in files.items()
        }

    folder.commit(many("old", PAGES)).commit(many("old", {"en/a.md": LONGER}))
    shutil.move("old", "[new]")
    folder.commit()
    monkeypatch.setattr(git_log, "_COMMITS_PER_PROCESS", 1)
    monkeypatch.setenv("GIT_TRACE", str(trace := folder.root.parent / "trace"))
    assert len(folder.found(select=["history"], jobs=jobs)) == 40
    assert trace.read_text().count("built-in: git") <= 12
