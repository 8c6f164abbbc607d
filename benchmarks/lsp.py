"""Times `reviewer lsp`: python benchmarks/lsp.py TREE

It opens both sides of pairs that are spread over the tree by size, and types into the Chinese. A key's time
runs from sending it to the arrival of that version's findings. Last comes the usual pair, ten times as long.
Nothing is written.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from contextlib import chdir
from itertools import count
from pathlib import Path
from typing import Any

import psutil

from reviewer.engine.plan import Options, make_plan

_KEYS = 7


class Editor:
    def __init__(self, tree: Path) -> None:
        command = [sys.executable, "-m", "reviewer", "lsp"]
        self.process = subprocess.Popen(command, cwd=tree, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._versions = count(1)
        self._send("initialize", {"capabilities": {}, "rootUri": tree.as_uri(), "processId": None}, id=0)
        self._receive()

    def cpu(self) -> float:
        return sum(psutil.Process(self.process.pid).cpu_times()[:4])

    def type(self, path: Path, text: str, opens: bool = False) -> float:
        """Return the seconds until the findings for this text have arrived."""
        document, started = {"uri": path.as_uri(), "version": next(self._versions)}, time.perf_counter()
        if opens:
            self._send("textDocument/didOpen", {"textDocument": {**document, "languageId": "", "text": text}})
        else:
            self._send(
                "textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]}
            )
        while not document.items() <= self._receive().get("params", {}).items():
            pass
        return time.perf_counter() - started

    def close(self, path: Path) -> None:
        self._send("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})

    def _send(self, method: str, params: object, **more: object) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _receive(self) -> Any:
        assert self.process.stdout
        headers = dict(line.split(b": ") for line in iter(self.process.stdout.readline, b"\r\n"))
        return json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))


def session(editor: Editor, pair: list[Path], times: int = 1) -> tuple[float, list[float], float]:
    """Return the time to open a pair, that of each key, and the server's CPU time for all the keys."""
    texts = ["\n".join([path.read_text("utf-8")] * times) for path in pair]
    opening = sum(editor.type(path, text, opens=True) for path, text in zip(pair, texts, strict=True))
    text, before = texts[-1], editor.cpu()
    at = max(text.find("。", len(text) // 2), text.find("。"), 0)
    keys = [editor.type(pair[-1], text[:at] + "9" * typed + text[at:]) for typed in range(1, _KEYS + 1)]
    cpu = editor.cpu() - before
    for path in pair:
        editor.close(path)
    return opening, keys, cpu


def report(name: str, times: list[float], cpu: float | None = None) -> None:
    times = sorted(1000 * each for each in times)
    figures = f"median {statistics.median(times):,.0f} ms, 90% {times[len(times) * 9 // 10]:,.0f} ms"
    used = "" if cpu is None else f", mean CPU {1000 * cpu / len(times):,.0f} ms"
    print(f"{name}: {figures}, slowest {times[-1]:,.0f} ms{used}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=lambda name: Path(name).resolve())
    parser.add_argument("--pairs", type=int, default=15)
    arguments = parser.parse_args()
    with chdir(arguments.tree):
        units = [unit for unit in make_plan([], Options()).units if unit.en and unit.zh]
    pairs = [[arguments.tree / path for path in unit.paths] for unit in units]
    pairs.sort(key=lambda pair: pair[-1].stat().st_size)
    chosen = [pairs[(2 * at + 1) * len(pairs) // (2 * arguments.pairs)] for at in range(arguments.pairs)]
    editor = Editor(arguments.tree)
    openings, keys, cpu = zip(*(session(editor, pair) for pair in chosen), strict=True)
    print(f"the first pair opens in {openings[0]:.1f} s")
    report("opening a pair", list(openings))
    report("a key", [key for own in keys for key in own], sum(cpu))
    usual = chosen[len(chosen) // 2]
    report(f"a key in {usual[-1].stat().st_size:,} bytes", keys[len(chosen) // 2], cpu[len(chosen) // 2])
    if len(usual) == 2:  # a catalogue cannot be repeated
        report("a key in ten times as much", *session(editor, usual, 10)[1:])
    print(f"memory: {psutil.Process(editor.process.pid).memory_info().rss >> 20} MB")
    editor.process.terminate()


if __name__ == "__main__":
    main()
