"""The window's end of the worker that holds the mouse."""

import math
import time
from collections.abc import Callable
from typing import Any, Protocol

from . import system
from .children import Child, Closed
from .messages import Compiling, Failure, Note, Order, Reply, Start

GRACE_SECONDS = 4.0  # for a run to finish its click, and to take its overlay away
DIED = Failure("crash", "The run ended unexpectedly, perhaps for lack of memory.")


class Follower(Protocol):
    def begin(self) -> None:
        """The run is about to look at the screen."""

    def hear(self, message: Any) -> None: ...

    def finish(self) -> None: ...


class Runner:
    """Each run has a fresh process, which is started ahead so that Play need not wait for it."""

    def __init__(self, on_news: Callable[[Compiling | Note | Failure], None]) -> None:
        self._on_news = on_news
        self._child: Child | None = None
        self._is_child_ready = False
        self._follower: Follower | None = None
        self._unsent: Start | None = None
        self._deadline = math.inf

    @property
    def is_running(self) -> bool:
        return self._follower is not None

    def prepare(self) -> None:
        """Not before the solver is compiled, or both would compile it."""
        self._child = self._child or Child("sweepbot.window.workers.running", GRACE_SECONDS)

    def start(self, request: Start, follower: Follower) -> None:
        self._unsent, self._follower = request, follower

    def send(self, message: Order | Reply) -> None:
        if self._child and self._follower and not self._unsent:
            self._child.send(message)

    def stop(self) -> None:
        if self._unsent:
            self._finish()
        elif self._follower:
            self.send(Order("stop"))
            self._deadline = min(self._deadline, time.monotonic() + GRACE_SECONDS)

    def poll(self) -> None:
        if not (child := self._child):
            return
        for message in child.received():
            if isinstance(message, Closed):
                self._lose(child)
                return
            if isinstance(message, Compiling):
                self._is_child_ready = message.share == 1
                self._on_news(message)
            elif self._follower:
                self._follower.hear(message)
        if self._follower and self._unsent and self._is_child_ready:
            self._follower.begin()
            system.allow_focus_change(child.process.pid or 0)
            child.send(self._unsent)
            self._unsent = None
        if time.monotonic() > self._deadline:
            child.process.kill()

    def end(self) -> None:
        if self._child:
            self._child.end()
        self._child, self._is_child_ready = None, False

    def _lose(self, child: Child) -> None:
        had_run = self._follower is not None and not self._unsent
        self.end()
        if self._follower and child.process.exitcode and self._deadline == math.inf:
            self._follower.hear(DIED)
        self._finish()
        if had_run:  # one that cannot even start is not started over and over
            self.prepare()

    def _finish(self) -> None:
        follower, self._follower, self._unsent = self._follower, None, None
        self._deadline = math.inf
        if follower:
            follower.finish()
