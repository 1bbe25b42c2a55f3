"""Workers on a Dask cluster. Dask itself waits for ever, so we ask it what is wrong."""

import asyncio
import logging
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any

from ..errors import LostWorker, SweepbotError
from .games import OtherSolver
from .trial import solver_id
from .workers import HOW_TO_RESUME, Workers

SECONDS_TO_ANSWER = 10
SECONDS_WITHOUT_WORKERS = 10  # they may be starting
POLL_SECONDS = 0.2


class NoCluster(SweepbotError):
    code = "no_cluster"


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """The scheduler hands the games of a worker that dies to another."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise NoCluster(
            "--scheduler needs Dask: install sweepbot with its `cluster` extra."
        ) from None
    with _silent_dask():
        try:
            asyncio.run(asyncio.wait_for(_greet(address), SECONDS_TO_ANSWER))
            client = Client(address, timeout=SECONDS_TO_ANSWER, set_as_default=False)
        except (OSError, ValueError):
            raise NoCluster(f"No Dask scheduler answers at {address}.") from None
        except Exception as error:  # what answered speaks another protocol, and anything may fail
            raise NoCluster(
                f"{address} is not a scheduler of Dask {version('distributed')}: {_gist(error)}."
            ) from None
        cluster = _Cluster(client, address)
        try:
            cluster.check_scheduler()
            cluster.wait_for_workers()
            yield Workers(client.get_executor(pure=False), cluster.threads, cluster.check)
        except SweepbotError:
            raise
        except KilledWorker:
            message = f"Dask workers keep dying; their logs may say why. {HOW_TO_RESUME}"
            raise LostWorker(message) from None
        except CancelledError:
            raise cluster.lost_scheduler() from None
        except Exception:
            cluster.check()  # which may know the cause
            raise
        finally:
            with suppress(OSError):
                client.close(timeout=1)


async def _greet(address: str) -> None:
    """A `Client` would wait for ever on a port that is open but silent, as the dashboard's is."""
    from distributed import Security, connect

    connection = await connect(address, **Security().get_connection_args("client"))
    await connection.close()


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._known_workers: set[str] = set()
        self._last_had_workers = time.monotonic()
        self.threads = 0

    def check_scheduler(self) -> None:
        """It unpacks each task, for which any version of sweepbot will do."""
        name = f"The Dask scheduler at {self._address}"
        _check_dask(name, self._ask_scheduler(version, "distributed"))
        _check_import(name, self._ask_scheduler(solver_id))

    def wait_for_workers(self) -> None:
        """They are checked before they get games, which would kill one that lacks sweepbot."""
        task = self._client.submit(int, pure=False)  # an adaptive cluster starts none unasked
        self.check()
        while not self.threads:
            time.sleep(POLL_SECONDS)
            self.check()
        task.release()

    def check(self) -> None:
        if self._client.status != "running":
            raise self.lost_scheduler()
        try:
            threads = self._client.nthreads(callback_timeout=SECONDS_TO_ANSWER)
        except OSError:
            raise self.lost_scheduler() from None
        self.threads = sum(threads.values())
        if new := [*threads.keys() - self._known_workers]:
            self._known_workers.update(new)
            self._check_workers(new)
        if threads:
            self._last_had_workers = time.monotonic()
        elif time.monotonic() >= self._last_had_workers + SECONDS_WITHOUT_WORKERS:
            lack = f"The Dask scheduler at {self._address} has no workers"
            if self._known_workers:
                raise NoCluster(f"{lack} left; their logs may say why. {HOW_TO_RESUME}")
            raise NoCluster(f"{lack}: start some with `dask worker`.")

    def lost_scheduler(self) -> NoCluster:
        return NoCluster(
            f"The Dask scheduler at {self._address} no longer answers. {HOW_TO_RESUME}"
        )

    def _check_workers(self, workers: list[str]) -> None:
        for worker, answer in self._ask_workers(workers, version, "distributed").items():
            _check_dask(f"The Dask worker at {worker}", answer)
        for worker, answer in self._ask_workers(workers, solver_id).items():
            _check_import(name := f"The Dask worker at {worker}", answer)
            if answer != solver_id():
                raise OtherSolver(f"{name} has another version of sweepbot than this one.")

    def _ask_scheduler(self, *call: Any) -> object:
        """The result of the call there, or its exception."""
        try:
            return self._client.run_on_scheduler(*call, callback_timeout=SECONDS_TO_ANSWER)
        except OSError:
            raise self.lost_scheduler() from None
        except Exception as error:
            return error

    def _ask_workers(self, workers: list[str], *call: Any) -> dict[str, object]:
        """Likewise. A worker that does not answer is the scheduler's to replace."""
        try:
            answers = self._client.run(
                *call, workers=workers, on_error="return", callback_timeout=SECONDS_TO_ANSWER
            )
        except OSError:
            return {}
        return {worker: one for worker, one in answers.items() if not isinstance(one, OSError)}


def _check_dask(name: str, answer: object) -> None:
    if answer != (ours := version("distributed")):
        theirs = f"Dask {answer}" if isinstance(answer, str) else "another Dask"
        raise NoCluster(f"{name} has {theirs}, and this is {ours}: install the same on both.")


def _check_import(name: str, answer: object) -> None:
    if isinstance(answer, Exception):
        raise NoCluster(f"{name} cannot load sweepbot ({_gist(answer)}): install it there.")


def _gist(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__


@contextmanager
def _silent_dask() -> Iterator[None]:
    """It logs tracebacks and tables for the failures that we put in a sentence."""
    from distributed.versions import VersionMismatchWarning

    before = logging.root.manager.disable
    logging.disable()
    try:
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            yield
    finally:
        logging.disable(before)
