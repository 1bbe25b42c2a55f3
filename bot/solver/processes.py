"""Shares work among the cores that this process may use."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from ..errors import LostWorker

Task = TypeVar("Task")
Answer = TypeVar("Answer")

LARGEST_POOL = 61 if sys.platform == "win32" else 1024  # Windows can wait for no more processes


def usable_cores() -> int:
    """Fewer than the machine has under `taskset`, or in a container that was given some."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, LARGEST_POOL)


@contextmanager
def process_pool(
    size: int | None = None, prepare: Callable[[], object] | None = None
) -> Iterator[Executor]:
    """Processes that end with the block, or with this process however it ends.

    If one is killed, all unfinished work raises `BrokenExecutor`.
    """
    context, size = multiprocessing.get_context("spawn"), size or usable_cores()
    their_end, our_end = context.Pipe(duplex=False)
    with their_end, our_end, safe_import_path():
        pool = ProcessPoolExecutor(size, context, _start, (their_end, prepare))
        try:
            # A task starts a process, which the pool watches only from the next task on.
            with _ctrl_c_held_back():
                for _ in range(size + 1):
                    pool.submit(int)
            yield pool
        except BaseException:
            our_end.close()  # rather than wait for work that nobody wants
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def map_on_cores(
    work: Callable[[Task], Answer],
    tasks: Sequence[Task],
    least_each: int,
    prepare: Callable[[], object] | None = None,
) -> Iterator[Answer]:
    """The answers in order, with few held at a time. A process is worth `least_each` tasks."""
    if (size := min(usable_cores(), len(tasks) // least_each)) < 2:
        yield from map(work, tasks)
        return
    waiting: deque[Future[Answer]] = deque()
    try:
        with process_pool(size, prepare) as pool:
            for task in tasks:
                waiting.append(pool.submit(work, task))
                if len(waiting) > 8 * size:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
    except BrokenExecutor:
        raise LostWorker("A worker process was killed, perhaps for lack of memory.") from None


@contextmanager
def safe_import_path() -> Iterator[None]:
    """Or a new process would run a `random.py` that lies in the current folder."""
    is_ours = "PYTHONSAFEPATH" not in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        if is_ours:
            del os.environ["PYTHONSAFEPATH"]


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """New processes inherit this, and so print no traceback if it comes while they load."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(pipe: Any, prepare: Callable[[], object] | None) -> None:
    def end_when_the_pipe_closes() -> None:
        with suppress(EOFError, OSError):
            pipe.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=end_when_the_pipe_closes, daemon=True).start()
    if prepare:
        prepare()
