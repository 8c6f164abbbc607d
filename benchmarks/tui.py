"""Times `reviewer tui` in a pseudo-terminal: python benchmarks/tui.py [TREE]

Without a tree it makes one with 20,000 findings and 200 tasks. A tree is copied first, since some keys write.
A key's time runs from sending it to the arrival of the words that it brings to the screen.
"""

import argparse
import os
import pty
import re
import select
import shutil
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterable
from pathlib import Path

import psutil

_ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[A-Za-z]")
_PATIENCE = 300


class Terminal:
    def __init__(self, tree: Path) -> None:
        self._screen, inner = pty.openpty()
        termios.tcsetwinsize(inner, (50, 200))
        command = [sys.executable, "-m", "reviewer", "tui"]
        self.started = time.perf_counter()
        variables = {**os.environ, "REVIEWER_LANGUAGE": "en", "XDG_STATE_HOME": str(tree.parent / "state")}
        self.process = subprocess.Popen(
            command, cwd=tree, env=variables, stdin=inner, stdout=inner, stderr=inner
        )
        os.close(inner)

    def cpu(self) -> float:
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def measure(self, name: str, keys: Iterable[str], words: str) -> None:
        before = self.cpu()
        report(name, [self.press(key, words) for key in keys], self.cpu() - before)

    def wait_for(self, words: str) -> float:
        """Return the moment at which the words arrive."""
        seen = b""
        while not re.search(words.encode(), _ESCAPES.sub(b"", seen)):
            if not select.select([self._screen], [], [], _PATIENCE)[0]:
                sys.exit(f"never saw {words!r}")
            seen = seen[-100_000:] + os.read(self._screen, 1 << 16)
        return time.perf_counter()

    def press(self, key: str, words: str) -> float:
        due = time.perf_counter() + 0.1  # a quick reviewer's pace
        while (left := due - time.perf_counter()) > 0:
            if select.select([self._screen], [], [], left)[0]:
                os.read(self._screen, 1 << 16)
        sent = time.perf_counter()
        os.write(self._screen, key.encode())
        return self.wait_for(words) - sent


def make_tree(tree: Path) -> None:
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
    for page in range(200):
        entries = (
            f'msgid "Job {n} of group {page} runs on Kubernetes."\n'
            f'msgstr "第 {page} 组的作业 {n} 在 kubernetes 上运行。"\n\n'
            for n in range(100)
        )
        untranslated = f'msgid "Group {page} has ended."\nmsgstr ""\n'
        (tree / f"{page:03}").mkdir(parents=True)
        (tree / f"{page:03}" / "zh_CN.po").write_text(header + "".join(entries) + untranslated, "utf-8")


def report(name: str, seconds: list[float], cpu: float) -> None:
    """`cpu` is that of the UI's process for all of them, and says more on a busy machine."""
    times = sorted(1000 * each for each in seconds)
    middle, high, each = statistics.median(times), times[len(times) * 95 // 100], 1000 * cpu / len(times)
    print(f"{name:<22} median {middle:4.0f} ms, p95 {high:4.0f} ms, CPU {each:4.0f} ms ({len(times)} times)")


def first_screen(tree: Path) -> tuple[float, float]:
    terminal = Terminal(tree)
    seconds = terminal.wait_for("Finding 1 of|Overview") - terminal.started, terminal.cpu()
    terminal.press("q", r"left\.")
    terminal.process.wait()
    return seconds


def time_keys(tree: Path) -> None:
    terminal = Terminal(tree)
    terminal.wait_for("Overview")  # the tree must have more than 50 findings
    terminal.press("o", "Finding 1 of")
    terminal.measure("j k while checking", "jk" * 15, "Finding [0-9]")
    terminal.press("t", f"{tree.name}  ")  # redraws all; the project's name is shown when checking is over
    terminal.measure("j", "j" * 60, "Finding [0-9]")
    terminal.measure("o opens the overview", "o", "Everything")
    terminal.measure("j k in the overview", "jk" * 5, ">")
    terminal.press("o", "Finding [0-9]")
    terminal.measure("d", "d" * 20, "Dismissed")
    terminal.measure("u", "u" * 20, "Undid")
    terminal.press("r", "row [0-9]")
    terminal.measure("j while reading", "j" * 30, "row [0-9]")
    terminal.measure("V", "V" * 10, "Approved|other end")
    terminal.measure("Space", " " * 20, "row [0-9]")
    terminal.measure("m opens", "m", "Remark on")
    terminal.measure("a letter of a remark", "123456789", "1")
    terminal.measure("Ctrl+S saves it", "\x13", "Saved the remark")
    terminal.press("r", "Finding [0-9]")
    terminal.measure("/ opens", "/", "Filter: ")
    terminal.measure("a letter of a filter", "fixable", "filtered")
    terminal.press("\r", "quit")
    terminal.measure("a", "a" * 20, "Fixed|nothing was written|no fix|either side")
    terminal.press("/", "Filter: ")
    terminal.press("task\r", "Task [0-9]")
    terminal.measure("j among tasks", "j" * 10, "Task [0-9]")
    terminal.measure("e opens", "e", "copy source")
    terminal.measure("a letter of a text", "123456789", "1")
    terminal.press("\x1b", "Not saved")
    terminal.press("\x1b", "quit")
    terminal.press("q", r"left\.")
    terminal.process.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, nargs="?")
    given = parser.parse_args().tree
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder, "benchmarked")
        if given:
            shutil.copytree(given, tree, copy_function=shutil.copyfile)
        else:
            make_tree(tree)
        starts = [first_screen(tree) for _ in range(5)]
        report("first finding shown", [wall for wall, _ in starts], sum(cpu for _, cpu in starts))
        time_keys(tree)


if __name__ == "__main__":
    main()
