"""Child processes that the window talks to without ever waiting, and that end when it does."""

import atexit
import contextlib
import importlib
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from ..errors import SweepbotError
from ..files import user_folder
from ..render.options import without_options
from ..solver.processes import safe_import_path
from .messages import Failure


class Closed:
    """The last thing to come out of a channel: the other end has closed it, or has died."""


class Channel:
    """Threads do the reading and the writing, so that a full pipe holds up neither end."""

    def __init__(self, incoming: Any, outgoing: Any) -> None:
        self.inbox: SimpleQueue[Any] = SimpleQueue()
        self.has_closed = threading.Event()
        self._outbox: SimpleQueue[Any] = SimpleQueue()
        self._writer = threading.Thread(target=self._write, args=[outgoing], daemon=True)
        self._writer.start()
        threading.Thread(target=self._read, args=[incoming], daemon=True).start()

    def send(self, message: object) -> None:
        self._outbox.put(message)

    def received(self) -> list[Any]:
        return [self.inbox.get() for _ in range(self.inbox.qsize())]

    def close(self, wait_seconds: float = 0.0) -> None:
        """After what has been sent so far."""
        self._outbox.put(Closed())
        self._writer.join(wait_seconds)

    def _write(self, pipe: Any) -> None:
        with contextlib.suppress(OSError), pipe:
            while not isinstance(message := self._outbox.get(), Closed):
                pipe.send(message)

    def _read(self, pipe: Any) -> None:
        with contextlib.suppress(EOFError, OSError), pipe:
            while True:
                self.inbox.put(pipe.recv())
        self.inbox.put(Closed())
        self.has_closed.set()


class Child(Channel):
    """Runs `serve(channel)` of a module, which only the child imports.

    Once the channel is closed, or this process dies, it has `grace_seconds` to end by itself.
    """

    def __init__(self, module: str, grace_seconds: float = 0.0) -> None:
        context = multiprocessing.get_context("spawn")
        (their_in, our_out), (our_in, their_out) = context.Pipe(False), context.Pipe(False)
        # No daemon, since those may not start the processes that compile.
        self.process = context.Process(
            target=_serve, args=(module, their_in, their_out, grace_seconds)
        )
        self._grace_seconds = grace_seconds
        with their_in, their_out, safe_import_path():
            self.process.start()
        super().__init__(our_in, our_out)
        atexit.register(self.end)  # or multiprocessing would wait for it for ever

    def end(self) -> None:
        """Waits until it has."""
        atexit.unregister(self.end)
        self.close()
        self.process.join(self._grace_seconds + 1)
        self.process.kill()
        self.process.join()


def _serve(module: str, incoming: Any, outgoing: Any, grace_seconds: float) -> None:
    def end_with_the_window() -> None:
        channel.has_closed.wait()
        time.sleep(grace_seconds)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's to handle
    channel = Channel(incoming, outgoing)
    threading.Thread(target=end_with_the_window, daemon=True).start()
    try:
        serve: Callable[[Channel], None] = importlib.import_module(module).serve
        serve(channel)
    except Exception as error:
        channel.send(failure_of(error))
    channel.close(wait_seconds=5)
    os._exit(0)  # the window waits for this, and unloading numba is slow


def failure_of(error: BaseException) -> Failure:
    """There may be no console, so the traceback of a fault of ours goes to a file."""
    if isinstance(error, SweepbotError):
        return Failure(error.code, without_options(str(error)))
    sentence = f"sweepbot ran into a fault of its own ({type(error).__name__}: {error})."
    with contextlib.suppress(OSError):
        user_folder().mkdir(parents=True, exist_ok=True)
        file = user_folder() / "window-error.txt"
        file.write_text("".join(traceback.format_exception(error)), "utf-8", "backslashreplace")
        sentence += f" The details are in {file}."
    return Failure("crash", sentence)
