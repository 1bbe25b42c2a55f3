"""Where games are played: in this process, or on all cores."""

import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing.synchronize import Barrier
from typing import NamedTuple

from ..errors import LostWorker
from ..solver.compiled import CACHE
from ..solver.processes import LARGEST_POOL, process_pool, safe_import_path, usable_cores
from ..solver.warming import warm_up

HOW_TO_RESUME = "Give the same command again to go on from the games that were finished."

_all_ready: Barrier  # in a worker


class Workers(NamedTuple):
    executor: Executor | None  # None for this process
    size: int
    check: Callable[[], None] = lambda: None  # raises if waiting for them is in vain


@contextmanager
def local_workers(jobs: int | None) -> Iterator[Workers]:
    if (jobs := min(jobs or usable_cores(), LARGEST_POOL)) == 1:
        yield Workers(None, 1)
        return
    try:
        with ExitStack() as stack:
            try:
                with safe_import_path():  # a barrier starts the process that tracks resources
                    barrier = multiprocessing.get_context("spawn").Barrier(jobs)
                pool = stack.enter_context(process_pool(jobs, partial(_keep_barrier, barrier)))
            except OSError as cause:
                message = f"{jobs} processes cannot be started ({cause.strerror}): try --jobs 1."
                raise LostWorker(message) from None
            # Starting up must not count as playing.
            for future in [pool.submit(_get_ready, CACHE.unsaved) for _ in range(jobs)]:
                future.result()
            yield Workers(pool, jobs)
    except BrokenExecutor:
        message = f"A worker process was killed, perhaps for lack of memory. {HOW_TO_RESUME}"
        raise LostWorker(message) from None


def _keep_barrier(barrier: Barrier) -> None:
    global _all_ready
    _all_ready = barrier


def _get_ready(unsaved_code: dict[str, bytes]) -> None:
    """The barrier lets no worker take two of these tasks."""
    CACHE.unsaved |= unsaved_code
    warm_up()
    _all_ready.wait()
