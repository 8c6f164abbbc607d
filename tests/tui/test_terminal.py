"""The installed command, in a real terminal."""

import shlex
import subprocess
import sysconfig
import time
from pathlib import Path

import pytest

from reviewer.project.settings import DECISIONS_FILE, REMARKS_FILE
from tests.llm.conftest import serving

COMMAND = shlex.quote(str(Path(sysconfig.get_path("scripts"), "reviewer")))


@pytest.fixture
def tmux(needs, tmp_path_factory):
    server = [needs("tmux"), "-u", "-f", "/dev/null", "-S", str(tmp_path_factory.mktemp("tmux") / "s")]

    def run(*arguments):
        return subprocess.run([*server, *arguments], check=True, capture_output=True, encoding="utf-8").stdout

    yield run
    subprocess.run([*server, "kill-server"], check=False, capture_output=True)


@pytest.fixture
def wait_for(tmux):
    def wait(words):
        for _ in range(600):
            if words in (screen := tmux("capture-pane", "-p")):
                return
            time.sleep(0.05)
        pytest.fail(f"no {words!r} on the screen:\n{screen}")

    return wait


def test_chinese_typed_and_pasted_in_tmux_arrives_whole(folder, tmux, wait_for):
    folder.catalogue(
        ("It needs 16 GB.", "需要 8 GB。"), ("Wait 30 seconds.", "等待 3 秒。"), ("On GitHub", "在 Github 上")
    )
    folder.write({"editor.sh": 'echo "# opened at $1" >> "$2"\n'})
    shell = f"PYTHONUTF8=1 VISUAL='sh editor.sh' {COMMAND} tui --ignore meaning; echo status $?; read line"
    tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", str(folder.root), shell)
    wait_for("English says 16")
    tmux("send-keys", "e", "BSpace", "16", "End", "请先检查内存，再启动。")
    tmux("set-buffer", "粘贴的“文字”𠮷。")
    tmux("paste-buffer", "-p")
    wait_for("𠮷")
    tmux("send-keys", "C-s")
    wait_for("no finding left")
    assert 'msgstr "需要 16 GB。请先检查内存，再启动。粘贴的“文字”𠮷。"' in folder.read("zh_CN.po")
    tmux("send-keys", "jDadd 原文有误", "Enter")  # in one burst: no letter of the reason may act as a command
    wait_for("2 done, 1 left")
    assert '"reason": "add 原文有误"' in folder.read(DECISIONS_FILE)
    tmux("send-keys", "E")
    wait_for("Reloaded")
    assert folder.read("zh_CN.po").endswith("# opened at +14\n")
    tmux("send-keys", "q")
    wait_for("status 0")


def test_text_typed_ahead_of_a_saving_key_is_all_saved(folder, tmux, wait_for):
    folder.catalogue(("Open the door.", ""), ("Close the door.", ""))
    tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", str(folder.root), f"PYTHONUTF8=1 {COMMAND} tui")
    wait_for("Task 1 of 2")
    tmux("send-keys", "e", "请把门打开。", "C-n", "请把门关上。", "C-s")
    wait_for("2 done")
    assert '"Open the door."\nmsgstr "请把门打开。"' in folder.read("zh_CN.po")
    assert '"Close the door."\nmsgstr "请把门关上。"' in folder.read("zh_CN.po")
    tmux("send-keys", "m", "太客气" * 30, "Tab", "C-u", "关门。", "BTab", "了", "C-s")
    wait_for("Saved the remark")
    assert f'"remark": "{"太客气" * 30}了", "suggestion": "关门。"' in folder.read(REMARKS_FILE)


def test_a_models_wording_is_accepted_with_one_key(folder, tmux, wait_for, tmp_path):
    pytest.importorskip("openai")
    folder.catalogue(("Drain the node first.", "先排水节点。"))
    with serving() as model:
        model.faults["先排水节点。"] = [
            {"quote": "排水", "reason": "No water is meant.", "suggestion": "腾空"}
        ]
        variables = f"PYTHONUTF8=1 OPENAI_API_KEY= XDG_CACHE_HOME={shlex.quote(str(tmp_path))}"
        shell = f"{variables} {COMMAND} tui {shlex.join(model.options)} --model-refresh"
        tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", str(folder.root), shell)
        wait_for("No water is meant.")
        tmux("send-keys", "a")
        wait_for("1 done")
    assert 'msgstr "先腾空节点。"' in folder.read("zh_CN.po")
    assert len(model.requests) == 1


def test_without_a_terminal_it_says_to_use_check(folder):
    done = folder.write({"a_en.md": "Hello.\n"}).run("tui")
    assert (done.returncode, done.stdout) == (2, "")
    assert "reviewer check" in done.stderr
