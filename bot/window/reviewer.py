"""The window's end of the worker that lists, reviews and adds up games."""

from collections.abc import Callable
from typing import Any

from .children import Child, Closed
from .messages import Failure
from .review_messages import Progress, Request

Hear = Callable[[Any], None]
DIED = Failure("crash", "The work ended unexpectedly, perhaps for lack of memory. Try again.")


class Reviewer:
    """A request ends the one before it, of which no more is heard. The first starts the worker."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._hear: Hear | None = None
        self._number = 0

    def ask(self, request: Request, hear: Hear) -> None:
        self._child = self._child or Child("sweepbot.window.workers.reviewing")
        self._number, self._hear = self._number + 1, hear
        self._child.send((self._number, request))

    def cancel(self) -> None:
        if self._child and self._hear:
            self._child.send((self._number, None))
        self._hear = None

    def poll(self) -> None:
        for message in self._child.received() if self._child else ():
            if isinstance(message, tuple):
                if message[0] == self._number:
                    self._deliver(message[1])
            elif isinstance(message, Closed):
                self.end()
                self._deliver(DIED)
            else:  # the worker could not start
                self._deliver(message)

    def end(self) -> None:
        if self._child:
            self._child.end()
        self._child = None

    def _deliver(self, reply: object) -> None:
        if hear := self._hear:
            self._hear = hear if isinstance(reply, Progress) else None
            hear(reply)
