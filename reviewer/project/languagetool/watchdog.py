"""Runs Java for as long as the command needs it: `watchdog.py OWNER_PID FOLDER COMMAND...`.

It is a process of its own because a command that is killed can clean up nothing.
"""

import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

POLL_SECONDS = 0.05
STOP = "stop"  # the file that asks for the end; a signal could not be caught on Windows


def _kill_with_children(process: psutil.Process) -> None:
    """Kill the process and its children, since `java` may be only a launcher."""
    with suppress(psutil.NoSuchProcess):
        for member in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                member.kill()


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _supervise(owner: psutil.Process, folder: Path, command: list[str]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    java = psutil.Popen(command, stdin=subprocess.DEVNULL)
    try:
        while is_alive(java) and is_alive(owner) and folder.exists() and not (folder / STOP).exists():
            time.sleep(POLL_SECONDS)
    finally:
        _kill_with_children(java)
        java.wait()
    if not is_alive(owner):
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _supervise(psutil.Process(int(sys.argv[1])), Path(sys.argv[2]), sys.argv[3:])
