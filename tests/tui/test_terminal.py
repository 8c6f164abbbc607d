"""The installed command, in a real terminal."""

import shlex
import subprocess
import sysconfig
import time
from pathlib import Path

import pytest

from reviewer.project.settings import DECISIONS_FILE


@pytest.fixture
def tmux(needs, tmp_path_factory):
    server = [needs("tmux"), "-u", "-f", "/dev/null", "-S", str(tmp_path_factory.mktemp("tmux") / "s")]

    def run(*arguments):
        return subprocess.run([*server, *arguments], check=True, capture_output=True, encoding="utf-8").stdout

    yield run
    subprocess.run([*server, "kill-server"], check=False, capture_output=True)


def test_chinese_typed_and_pasted_in_tmux_arrives_whole(folder, tmux):
    def wait_for(words):
        for _ in range(600):
            if words in (screen := tmux("capture-pane", "-p")):
                return
            time.sleep(0.05)
        pytest.fail(f"no {words!r} on the screen:\n{screen}")

    folder.catalogue(
        ("It needs 16 GB.", "需要 8 GB。"), ("Wait 30 seconds.", "等待 3 秒。"), ("On GitHub", "在 Github 上")
    )
    folder.write({"editor.sh": 'echo "# opened at $1" >> "$2"\n'})
    command = shlex.quote(str(Path(sysconfig.get_path("scripts"), "reviewer")))
    shell = f"PYTHONUTF8=1 VISUAL='sh editor.sh' {command} tui; echo status $?; read line"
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


def test_without_a_terminal_it_says_to_use_check(folder):
    done = folder.write({"a_en.md": "Hello.\n"}).run("tui")
    assert (done.returncode, done.stdout) == (2, "")
    assert "reviewer check" in done.stderr
