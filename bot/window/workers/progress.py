"""How far long work has got, and whether it is still wanted."""

import time
from collections.abc import Callable

from ..review_messages import Progress, Step

SECONDS_BETWEEN_REPORTS = 0.1


class Superseded(BaseException):
    """The window no longer wants this work."""


class Reporter:
    """Tells the window how far a request has got, and ends the work if another has come."""

    def __init__(self, send: Callable[[Progress], None], is_wanted: Callable[[], bool]) -> None:
        self._send, self._is_wanted = send, is_wanted
        self._steps: list[Step] = []
        self._done = self.total = 0
        self._next_time = 0.0

    def advance(self, by: int, *steps: Step) -> None:
        if not self._is_wanted():
            raise Superseded
        self._done += by
        self._steps += steps
        if time.monotonic() >= self._next_time:
            self.flush()

    def flush(self) -> None:
        self._send(Progress(self._done, self.total, tuple(self._steps)))
        self._steps, self._next_time = [], time.monotonic() + SECONDS_BETWEEN_REPORTS
