import os
import signal
import stat
import subprocess
import sys

import pytest

from reviewer.model import InputError
from reviewer.project.workspace import Workspace
from reviewer.project.writing import Writer, draft

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions, links or limits")


def fixes(folder, name):
    return [finding.fix for finding in folder.check(name, select=["glossary/case"]).findings]


def test_every_other_byte_stays_and_undo_brings_back_the_rest(folder):
    before = "\ufeffgithub 一  \r\n\r\n二\u2028 github\n\n三\rgithub".encode()
    folder.write({"a_cn.md": before})
    writer = Writer(Workspace(folder.root))
    change, taken = writer.apply("a_cn.md", fixes(folder, "a_cn.md"))
    assert len(taken) == 3
    assert (folder.root / "a_cn.md").read_bytes() == before.replace(b"github", b"GitHub")
    writer.write(change.undone())
    assert (folder.root / "a_cn.md").read_bytes() == before
    assert [path.name for path in folder.root.iterdir()] == ["a_cn.md"]


def test_a_draft_writes_nothing_and_leaves_out_an_overlap(folder):
    folder.write({"a_en.md": "On github.\n"})
    change, taken = draft("a_en.md", fixes(folder, "a_en.md") * 2)
    assert len(taken) == 1
    assert change.diff() == b"--- a/a_en.md\n+++ b/a_en.md\n@@ -1 +1 @@\n-On github.\n+On GitHub.\n"
    assert folder.read("a_en.md") == "On github.\n"


def test_a_file_that_changed_is_not_overwritten(folder):
    found = fixes(folder.write({"a_en.md": "On github.\n"}), "a_en.md")
    change, _ = draft("a_en.md", found)
    folder.write({"a_en.md": "On github, today.\n"})
    writer = Writer(Workspace(folder.root))
    with pytest.raises(InputError, match="changed since it was read"):
        writer.apply("a_en.md", found)
    with pytest.raises(InputError, match="changed since it was read"):
        writer.write(change)
    assert folder.read("a_en.md") == "On github, today.\n"


@posix
def test_permissions_and_links_stay(folder):
    folder.write({"real_en.md": "On github.\n"})
    (folder.root / "real_en.md").chmod(0o640)
    (folder.root / "link_en.md").symlink_to("real_en.md")
    assert folder.run("check", "--fix").returncode == 0
    assert (folder.root / "link_en.md").is_symlink()
    assert stat.S_IMODE((folder.root / "real_en.md").stat().st_mode) == 0o640
    assert folder.read("real_en.md") == "On GitHub.\n"


@posix
def test_a_read_only_file_is_refused_and_the_others_are_fixed(folder):
    folder.write({"a_en.md": "On github.\n", "b_en.md": "On github.\n"})
    (folder.root / "a_en.md").chmod(0o444)
    done = folder.run("check", "--fix")
    assert (done.returncode, "a_en.md: cannot be written: it is read-only" in done.stderr) == (2, True)
    assert (folder.read("a_en.md"), folder.read("b_en.md")) == ("On github.\n", "On GitHub.\n")


@posix
@pytest.mark.parametrize("target", ["../outside.md", ".git/notes.md"])
def test_a_link_out_of_the_documents_is_not_followed(folder, target):
    folder.write({target: "On github.\n"})
    (folder.root / "a_en.md").symlink_to(target)
    with pytest.raises(InputError, match="outside the project"):
        Writer(Workspace(folder.root), ["a_en.md"]).apply("a_en.md", fixes(folder, "a_en.md"))
    assert folder.read(target) == "On github.\n"


def test_a_counterpart_outside_the_named_folder_is_fixed(folder):
    folder.write({"en/a.md": "On GitHub.\n", "zh/a.md": "在 github 上。\n"})
    assert folder.run("check", "--fix", cwd=folder.root / "en").returncode == 0
    assert folder.read("zh/a.md") == "在 GitHub 上。\n"


@posix
@pytest.mark.parametrize(
    ("handling", "status"), [("SIG_IGN", 2), ("SIG_DFL", -getattr(signal, "SIGXFSZ", 0))]
)
def test_a_full_disk_or_a_kill_in_mid_write_leaves_the_old_file(folder, handling, status):
    before = "On github.\n" + "\nMore words.\n" * 1000
    folder.write({"a_en.md": before})
    # Past the size limit a write fails, or with the signal's default handling, the process dies.
    program = (
        f"import resource, signal; signal.signal(signal.SIGXFSZ, signal.{handling});"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096));"
        "from reviewer.cli import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-Bc", program, "check", "--fix"], capture_output=True, check=False
    )
    assert done.returncode == status
    assert folder.read("a_en.md") == before
