"""The window's end of the worker that reads and solves."""

from collections.abc import Callable
from typing import Any

from .children import Child, Closed
from .messages import Compiling, Failure, Note, Ping, Request

Then = Callable[[Any], None]
DIED = Failure("crash", "The solver ended unexpectedly, perhaps for lack of memory. Try again.")


class Solver:
    """Asks one thing at a time. A request replaces any earlier one of its kind."""

    def __init__(self, on_news: Callable[[Compiling | Note | Failure], None]) -> None:
        self._on_news = on_news
        self._wanted: dict[type, tuple[Request, Then]] = {}
        self._asked: Request | None = None
        self._child: Child | None = None

    def start(self) -> None:
        self._child = self._child or Child("sweepbot.window.workers.solving")

    def ask(self, request: Request, then: Then) -> None:
        self._wanted[type(request)] = request, then
        self.start()
        self._ask_next()

    def when_free(self, then: Then) -> None:
        """Once it is compiled, and has answered what was asked before."""
        self.ask(Ping(), then)

    def forget(self, *kinds: type) -> None:
        for kind in kinds:
            self._wanted.pop(kind, None)

    def poll(self) -> None:
        for message in self._child.received() if self._child else ():
            if isinstance(message, Closed):
                self._lose_child()
            elif isinstance(message, tuple):
                self._deliver(*message)
            else:
                self._on_news(message)
        self._ask_next()

    def end(self) -> None:
        if self._child:
            self._child.end()
        self._child = self._asked = None

    def _ask_next(self) -> None:
        if self._child and self._wanted and not self._asked:
            self._asked = next(iter(self._wanted.values()))[0]
            self._child.send(self._asked)

    def _deliver(self, reply: object) -> None:
        asked, self._asked = self._asked, None
        if (wanted := self._wanted.get(type(asked))) and wanted[0] is asked:
            self._wanted.pop(type(asked))[1](reply)

    def _lose_child(self) -> None:
        """The next request starts another."""
        self.end()
        self._on_news(Compiling(1.0))  # or its progress bar would stay
        wanted, self._wanted = self._wanted, {}
        for _, then in wanted.values():
            then(DIED)
