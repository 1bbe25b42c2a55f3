"""Where games are played: in this process, on all cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.synchronize import Barrier
from typing import NamedTuple

from ..errors import SweepbotError
from ..solver.warming import warm_up

CONNECT_SECONDS = 10


class NoCluster(SweepbotError):
    code = "no_cluster"


class Workers(NamedTuple):
    executor: Executor | None  # None for this process
    size: int


@contextmanager
def local_workers(jobs: int | None) -> Iterator[Workers]:
    if (jobs := jobs or os.cpu_count() or 1) == 1:
        yield Workers(None, 1)
        return
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (context.Barrier(jobs),))
    try:
        list(pool.map(int, range(jobs)))  # so that starting up does not count as playing
        yield Workers(pool, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(all_ready: Barrier) -> None:
    """Ctrl+C is the parent's to handle, and a worker must not outlive it."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    warm_up()
    all_ready.wait()


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """The scheduler hands the games of a worker that dies to another."""
    try:
        from distributed import Client
    except ImportError:
        raise NoCluster(
            "--scheduler needs Dask: install sweepbot with its `cluster` extra."
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise NoCluster(f"No Dask scheduler answers at {address}.") from None
    with client:
        yield Workers(client.get_executor(pure=False), max(sum(client.nthreads().values()), 1))
