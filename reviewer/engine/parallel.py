"""Spreads units over the cores."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from reviewer.model import InputError, Unit
from reviewer.project.files import size_of

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Told how many units are done, and of how many."""

# Starting workers costs about as much as checking this much text.
_POOL_PAYS_FROM_BYTES = 400_000
_BATCH_BYTES = 150_000
_MOST_WORKERS_ON_WINDOWS = 61  # `ProcessPoolExecutor` refuses more

_work: Callable[[Unit], Any]


def map_units(
    work: Callable[[Unit], T], units: Sequence[Unit], jobs: int | None, progress: Progress | None = None
) -> dict[Unit, T]:
    """Return each unit's result, in the order of `units`, whichever worker ends first."""
    return in_order(as_finished(work, units, jobs), units, progress)


def in_order(
    results: Iterable[tuple[Unit, T]], units: Sequence[Unit], progress: Progress | None
) -> dict[Unit, T]:
    done: dict[Unit, T] = {}
    for unit, result in results:
        done[unit] = result
        if progress:
            progress(len(done), len(units))
    return {unit: done[unit] for unit in units}


def as_finished(
    work: Callable[[Unit], T], units: Sequence[Unit], jobs: int | None
) -> Iterator[tuple[Unit, T]]:
    """Yield each unit with its result, as they finish. `work` is sent to each worker once."""
    sizes = {unit: sum(map(size_of, unit.paths)) for unit in units}
    batches = _batches(sizes)
    workers = min(jobs or usable_cores(), len(batches))
    if sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    if sum(sizes.values()) < _POOL_PAYS_FROM_BYTES:
        yield from ((unit, work(unit)) for unit in units)
    elif workers < 2:
        yield from ((unit, work(unit)) for batch in batches for unit in batch)
    else:
        yield from _in_pool(work, batches, workers)


def can_fork() -> bool:
    """Return whether forking is safe: only on Linux, and without threads. It saves a worker the imports."""
    return sys.platform == "linux" and threading.active_count() == 1


def _in_pool(work: Callable[[Unit], T], batches: list[list[Unit]], workers: int) -> Iterator[tuple[Unit, T]]:
    import multiprocessing
    from concurrent.futures import as_completed
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    method = "fork" if can_fork() else "spawn"
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context(method), _start_worker, (work,))
    try:
        futures = {pool.submit(_run_batch, batch): batch for batch in batches}
        for future in as_completed(futures):
            yield from zip(futures.pop(future), future.result(), strict=True)
    except BrokenProcessPool as error:
        raise InputError("a worker process died, perhaps for lack of memory; try --jobs 1") from error
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Unit], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends the workers
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.freeze()
    gc.disable()  # blocks form no cycles, so a collection in the middle of a pair finds nothing


def _end_with_parent() -> None:
    """End this worker when its parent is killed, or it would wait for work for ever."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_batch(batch: list[Unit]) -> list[Any]:
    results = [_work(unit) for unit in batch]
    gc.collect(0)
    return results


def _batches(sizes: dict[Unit, int]) -> list[list[Unit]]:
    """Return the units in batches, the largest first.

    No worker then starts a long one as the others finish, and equal pages follow each other.
    """
    batches: list[list[Unit]] = []
    filled = _BATCH_BYTES
    for unit in sorted(sizes, key=sizes.__getitem__, reverse=True):
        if filled >= _BATCH_BYTES:
            batches.append([])
            filled = 0
        batches[-1].append(unit)
        filled += sizes[unit]
    return batches


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
