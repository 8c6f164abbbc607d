"""The command as a process: statuses, streams, signals and consoles."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FAULTY = {"a_en.md": "It runs on kubernetes.\n"}
COMMAND = [sys.executable, "-m", "reviewer"]


def many_pages(count, paragraphs):
    sides = {"en": "Node {} of kubernetes holds the data.\n\n", "zh": "Kubernetes 的节点 {} 保存数据。\n\n"}
    return {
        f"{side}/{page}.rst": "".join(map(text.format, range(paragraphs)))
        for side, text in sides.items()
        for page in range(count)
    }


@pytest.mark.parametrize(
    ("settings", "arguments", "status"),
    [
        ("", [], 1),
        ("", ["--exit-zero"], 0),
        ("", ["--ignore", "glossary"], 0),
        ('severity.glossary = "warning"', [], 0),
        ('severity.glossary = "warning"', ["--fail-on", "warning"], 1),
        ('severity.glossary = "warning"\nfail-on = "warning"', [], 1),
        ('severity.glossary = "hint"\nfail-on = "hint"', [], 1),
        ("", [".", "absent.md", "--exit-zero"], 2),
        ("nonsense = 1", [], 2),
    ],
)
def test_exit_status(folder, settings, arguments, status):
    assert folder.write({**FAULTY, "reviewer.toml": settings}).spawn("check", *arguments).returncode == status


def test_errors_go_to_standard_error_and_findings_are_still_printed(folder):
    done = folder.write(FAULTY).spawn("check", "a_en.md", "absent.md")
    assert done.stdout.startswith("a_en.md:1:12: error: ")
    assert "error: absent.md: no such file or folder\n" in done.stderr
    assert "\x1b" not in done.stdout + done.stderr


def test_an_empty_folder_is_an_error(folder):
    done = folder.spawn("check")
    assert (done.returncode, "nothing to check" in done.stderr) == (2, True)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
def test_a_console_that_is_not_utf8(folder, encoding):
    folder.write({"我的 文档/页_cn.md": "😀 在 kubernetes 上。\n"})
    done = folder.spawn("check", env={"PYTHONIOENCODING": encoding}, encoding=encoding)
    assert (done.returncode, "[glossary/case]" in done.stdout) == (1, True)


def test_the_output_is_the_same_for_any_number_of_jobs(folder):
    folder.write(many_pages(20, 300))
    one, three = (folder.spawn("check", "--format", "json", "--jobs", jobs).stdout for jobs in "13")
    assert one.count("glossary/case") == 6000
    assert one == three


def test_a_closed_pipe_is_no_error(folder):
    folder.write(many_pages(1, 2000))
    with subprocess.Popen([*COMMAND, "check"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 1


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_no_worker_outlives_an_interrupted_check(folder, stop):
    folder.write(many_pages(100, 1000))
    process = subprocess.Popen(
        [*COMMAND, "check", "--jobs", "2"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while len(children.read_text().split()) < 2:
        assert process.poll() is None
        time.sleep(0.05)
    time.sleep(0.2)
    os.kill(process.pid, stop)
    # The workers share the pipes, so these close only when every one of them has ended.
    report, complaints = process.communicate(timeout=60)
    assert (report, b"Traceback" in complaints) == (b"", False)
    assert process.returncode in (130, -signal.SIGTERM)


def test_version_help_and_completion(folder):
    assert folder.spawn("--version").stdout.startswith("reviewer 0.")
    assert "reviewer check --fix" in folder.spawn("--help").stdout
    typed = {"_REVIEWER_COMPLETE": "bash_complete", "COMP_WORDS": "reviewer ch", "COMP_CWORD": "1"}
    assert folder.spawn(env=typed).stdout.split() == ["plain,check"]
    assert "_REVIEWER_COMPLETE=zsh_complete" in folder.spawn("--show-completion", "zsh").stdout


def test_rule_lists_and_explains(folder):
    assert "style/spacing" in folder.spawn("rule").stdout
    assert "Not reported:" in folder.spawn("rule", "drift/number").stdout
    assert folder.spawn("rule", "drift/numbr").returncode == 2


def test_workers_that_are_spawned_as_on_windows_and_macos_find_the_same(folder):
    folder.commit(many_pages(20, 300))
    script = (
        "import threading; from reviewer.cli import main\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start()  # rules out a fork\n"
        "main()"
    )
    arguments = ["check", "--hints", "--format", "json", "--jobs", "2"]
    spawned = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=False
    )
    assert spawned.stdout == folder.spawn(*arguments).stdout != ""


@pytest.mark.parametrize("command", ["check", "init", "status", "align", "baseline", "glossary list"])
def test_a_deleted_working_directory_is_an_error(folder, command):
    done = folder.spawn(*command.split(), preexec_fn=folder.root.rmdir)
    assert (done.returncode, "no longer exists" in done.stderr) == (2, True)


def test_a_baseline_holds_in_every_locale(folder):
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    folder.write({"指南.md": "On kubernetes.\n"}).spawn("baseline", env=ascii_locale)
    assert '"指南.md"' in folder.read("reviewer-decisions.jsonl")
    for env in (ascii_locale, {}):
        done = folder.spawn("check", env=env)
        assert (done.returncode, done.stderr) == (0, "")
