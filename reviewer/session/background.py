"""A process that works for the session, so that keys are answered meanwhile. It ends with the session."""

import _thread
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from multiprocessing.connection import Connection
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

from reviewer.engine.parallel import can_fork
from reviewer.model import Failure, InputError
from reviewer.text.messages import tr

Request = TypeVar("Request")
Report = TypeVar("Report")

Work = Callable[[SimpleQueue[Request], Callable[[Report], None]], None]
"""Takes requests from the queue and sends reports through the function, for ever. It must pickle."""

_SECONDS_TO_END = 0.5
_SECONDS_TO_JOIN = 1


class Background(Generic[Request, Report]):
    def __init__(self, work: Work[Request, Report]) -> None:
        forks = can_fork()
        context = multiprocessing.get_context("fork") if forks else multiprocessing.get_context("spawn")
        requests, self._requests = context.Pipe(duplex=False)
        self._reports, reports = context.Pipe(duplex=False)
        # A forked process holds our ends too, and would never see them close.
        ours = (self._requests, self._reports) if forks else ()
        self._process = context.Process(target=_run, args=(work, requests, reports, *ours))
        with redirect_stderr(sys.__stderr__):  # `multiprocessing` needs a real file, which the UI's is not
            self._process.start()
        requests.close()
        reports.close()
        self._arrived: SimpleQueue[bytes] = SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def ask(self, request: Request) -> None:
        with suppress(OSError):  # that the process has died is reported once, by `_read`
            self._requests.send(request)

    def take(self, wait: float = 0) -> Report | Failure | None:
        """Return the next report, if there is one. A `Failure` means that the process has ended."""
        try:
            report: Report | Failure = pickle.loads(self._arrived.get(timeout=wait))
        except Empty:
            return None
        return report

    def close(self) -> None:
        self._requests.close()
        self._process.join(_SECONDS_TO_JOIN)
        self._process.kill()
        self._reader.join(_SECONDS_TO_JOIN)

    def _read(self) -> None:
        """Queue the reports as bytes. Unpickling here would hold up the thread that answers keys."""
        with suppress(EOFError, OSError), self._reports:
            while True:
                self._arrived.put(self._reports.recv_bytes())
        failure = Failure(None, None, tr("the work in the background has ended; results may be missing"))
        self._arrived.put(pickle.dumps(failure))


def _run(work: Work[Any, Any], requests: Connection, reports: Connection, *unused: Connection) -> None:
    """Work until the other end of `requests` is closed, which also happens if the session is killed."""
    for connection in unused:
        connection.close()
    with open(os.devnull, "r+") as nowhere:  # noqa: PTH123 - the terminal belongs to the session
        for stream in (0, 1, 2):
            os.dup2(nowhere.fileno(), stream)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C in an editor is not meant for this process
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    waiting: SimpleQueue[object] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, waiting), daemon=True).start()
    try:
        work(waiting, reports.send)
    except Exception as error:
        cause = f"stopped by {traceback.format_exception_only(error)[-1].strip()}"
        with suppress(OSError):
            reports.send(error.failure if isinstance(error, InputError) else Failure(None, None, cause))


def _listen(requests: Connection, waiting: SimpleQueue[object]) -> None:
    with suppress(EOFError, OSError):
        while True:
            waiting.put(requests.recv())
    # Unwinding the main thread ends the workers and LanguageTool. Failing that, they end with this process.
    if sys.platform == "win32":
        _thread.interrupt_main(signal.SIGTERM)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
    time.sleep(_SECONDS_TO_END)
    os._exit(1)
