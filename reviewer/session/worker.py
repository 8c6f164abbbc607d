"""The background process: the quick rules first, then the slower ones, then what the session asks for."""

import _thread
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection
from queue import Empty, SimpleQueue
from typing import NamedTuple

from reviewer.engine.families import FAMILIES, Prepared
from reviewer.engine.parallel import can_fork, map_units
from reviewer.engine.pipeline import Checker, prepare_families
from reviewer.engine.plan import Plan
from reviewer.model import Failure, InputError, Notices, Unit
from reviewer.session.pages import CheckedPage, check_page

_IN_ORDER_SECONDS = 0.6
_SECONDS_TO_END = 0.5

_SECONDS_TO_JOIN = 1


class Request(NamedTuple):
    revision: int
    units: Sequence[Unit]
    glossary_changed: bool = False


class Activity(NamedTuple):
    """What the process is doing. With no `label` it is idle, and has served the requests up to `revision`."""

    label: str = ""
    done: int = 0
    total: int = 0
    revision: int = 0


Report = CheckedPage | Activity | Prepared


def _run(plan: Plan, requests: Connection, reports: Connection, *unused: Connection) -> None:
    """Work until the other end of `requests` is closed, which also happens if the session is killed."""
    for connection in unused:
        connection.close()
    with open(os.devnull, "r+") as nowhere:  # noqa: PTH123 - the terminal belongs to the session
        for stream in (0, 1, 2):
            os.dup2(nowhere.fileno(), stream)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C in an editor is not meant for this process
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    worker = _Worker(plan, reports)
    threading.Thread(target=_listen, args=(requests, worker.waiting), daemon=True).start()
    try:
        worker.work()
    except Exception as error:
        cause = f"checking stopped: {traceback.format_exception_only(error)[-1].strip()}"
        failure = error.failure if isinstance(error, InputError) else Failure(None, None, cause)
        with suppress(OSError):
            reports.send(Prepared(notices=Notices((failure,))))


def _listen(requests: Connection, waiting: SimpleQueue[Request]) -> None:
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


class _Worker:
    def __init__(self, plan: Plan, reports: Connection) -> None:
        self.waiting: SimpleQueue[Request] = SimpleQueue()
        self._plan, self._send = plan, reports.send
        self._revision = 0
        glossary = plan.workspace.load_glossary(plan.options.glossaries)
        self._checker = Checker(plan.workspace, plan.selection, glossary, {}, plan.since)

    def work(self) -> None:
        plan = self._plan
        families = [family for family in FAMILIES.values() if plan.selection.has(family.name)]
        with ExitStack() as stack:
            self._prepare(stack, 0)
            rest = list(self._begin_in_order())
            if hasattr(os, "nice"):
                os.nice(3)  # keys come first
            self._check(rest, "checking", len(plan.units) - len(rest))
            for stage in sorted({family.stage for family in families} - {0}):
                names = ", ".join(sorted(family.name for family in families if family.stage == stage))
                self._send(Activity(f"preparing {names}"))
                self._prepare(stack, stage)
                self._check(plan.units, f"checking {names}")
            while True:
                self._send(Activity(revision=self._revision))
                self._serve(self.waiting.get())

    def _prepare(self, stack: ExitStack, stage: int) -> None:
        """Add a stage's families to the checker. The earlier ones stay, since their findings may merge."""
        prepared = prepare_families(self._plan, stack, stage)
        for each in prepared.values():
            self._send(replace(each, resource=None))
        selection = self._plan.selection.up_to(stage)
        self._checker = replace(
            self._checker, selection=selection, prepared={**self._checker.prepared, **prepared}
        )

    def _begin_in_order(self) -> Iterator[Unit]:
        """Check the head of the queue on one core, leaving the UI one to start on. Return the other units."""
        units, due = iter(self._plan.units), time.monotonic() + _IN_ORDER_SECONDS
        for unit in units:
            self._send(check_page(self._checker, unit))
            if time.monotonic() > due:
                break
        return units

    def _check(self, units: Sequence[Unit], label: str, before: int = 0) -> None:
        revision = self._revision
        pages = map_units(partial(check_page, self._checker), units, self._plan.options.jobs)
        try:
            for done, (_, page) in enumerate(pages, before + 1):
                page.revision = revision
                self._send(page)
                if len(units) > 1:
                    self._send(Activity(label, done, before + len(units)))
                    while not self.waiting.empty():
                        self._serve(self.waiting.get())
        finally:
            del pages  # ends its workers now, and not when a traceback lets go of it

    def _serve(self, request: Request) -> None:
        self._revision = request.revision
        if request.glossary_changed:
            with suppress(InputError):  # the session reads it too, and says what is wrong
                glossary = self._plan.workspace.load_glossary(self._plan.options.glossaries)
                self._checker = replace(self._checker, glossary=glossary)
        self._check(request.units, "checking again")


class Background:
    """Start it before the UI, which replaces the `sys.stderr` that `multiprocessing` needs."""

    def __init__(self, plan: Plan) -> None:
        forks = can_fork()
        context = multiprocessing.get_context("fork") if forks else multiprocessing.get_context("spawn")
        requests, self._requests = context.Pipe(duplex=False)
        self._reports, reports = context.Pipe(duplex=False)
        # A forked process holds our ends too, and would never see them close.
        ours = (self._requests, self._reports) if forks else ()
        self._process = context.Process(target=_run, args=(plan, requests, reports, *ours))
        self._process.start()
        requests.close()
        reports.close()
        self._arrived: SimpleQueue[bytes] = SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def ask(self, request: Request) -> None:
        with suppress(OSError):  # that the process has died is reported once, by `_read`
            self._requests.send(request)

    def take(self, wait: float = 0) -> Report | None:
        try:
            report: Report = pickle.loads(self._arrived.get(timeout=wait))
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
        failure = Failure(None, None, "checking in the background has ended; findings may be missing")
        for report in (Prepared(notices=Notices((failure,))), Activity(revision=sys.maxsize)):
            self._arrived.put(pickle.dumps(report))
