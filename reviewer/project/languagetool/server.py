"""A LanguageTool of the command's own, started only when some text is not in the cache."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from filelock import FileLock

from reviewer.model import InputError
from reviewer.project.languagetool import library, watchdog
from reviewer.project.languagetool.client import TIMEOUT_VARIABLE, Address, timeout_seconds
from reviewer.text.script import quote

_HOST = "127.0.0.1"
_STOP_SECONDS = 5

_started: list[psutil.Popen] = []  # held until they can be reaped


@dataclass(frozen=True)
class LocalServer:
    """One server for all of the command's processes, which share its port and a lock in `folder`."""

    folder: Path
    owner: int = field(default_factory=os.getpid)

    def address(self) -> Address:
        """Return the address, after starting the server if it is not running.

        It tries once. The library would start a broken jar again for each of 918 ports.
        """
        record = self.folder / "port"
        with FileLock(self.folder / "lock"):
            if not record.exists():
                port = _free_port()
                self._wait(self._start(port), port)
                record.write_text(str(port))
        return Address(f"http://{_HOST}:{record.read_text()}/")

    def stop(self) -> None:
        """Stop the server, and wait until Java has ended."""
        with suppress(OSError, ValueError, psutil.Error):
            (self.folder / watchdog.STOP).touch()
            process = psutil.Process(int((self.folder / "watchdog").read_text()))
            deadline = time.monotonic() + _STOP_SECONDS
            while watchdog.is_alive(process) and time.monotonic() < deadline:
                time.sleep(watchdog.POLL_SECONDS)
        _started[:] = [process for process in _started if process.poll() is None]

    def _start(self, port: int) -> psutil.Process:
        java = library.server_command(port)
        # -P: nothing may be imported from the folder that is being checked.
        command = [sys.executable, "-P", watchdog.__file__, str(self.owner), str(self.folder), *java]
        with (self.folder / "log").open("wb") as log:
            process = psutil.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log,
                start_new_session=True,
            )
        _started.append(process)
        (self.folder / "watchdog").write_text(str(process.pid))
        return process

    def _wait(self, process: psutil.Process, port: int) -> None:
        seconds = timeout_seconds()
        deadline = time.monotonic() + seconds
        while not _listens(port):
            if not watchdog.is_alive(process):
                said = quote((self.folder / "log").read_text(errors="replace")[:1000], 200)
                raise InputError(
                    f"LanguageTool stopped as it started, saying {said}; check Java and the download, "
                    "or name a running server with --languagetool-url"
                )
            if time.monotonic() > deadline:
                self.stop()
                raise InputError(
                    f"LanguageTool did not start in {seconds:g} s; set {TIMEOUT_VARIABLE} to wait longer"
                )
            time.sleep(watchdog.POLL_SECONDS)


def _free_port() -> int:
    with socket.create_server((_HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def _listens(port: int) -> bool:
    with suppress(OSError), socket.create_connection((_HOST, port), timeout=1):
        return True
    return False
