"""A run's end of its link: events out, and questions, orders and requests to stop in."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from ..desktop.interface import Desktop
from ..events import (
    Answer,
    Cancel,
    Command,
    Event,
    Link,
    Notice,
    Order,
    Question,
    Started,
    Stopped,
    WaitCause,
    Waiting,
)
from ..frame import Point

POLL = 0.005  # seconds between looks at the screen
IDLE_POLL = 0.05  # and while nothing is going on


class Stop(Exception):
    """The run cannot, or must not, go on."""

    def __init__(self, event: Stopped) -> None:
        self.event = event


@contextmanager
def running(desktop: Desktop, link: Link) -> Iterator["Channel"]:
    """A Stop ends the block, and becomes the run's last event."""
    channel = Channel(desktop, link)
    channel.home = desktop.focused()
    channel.send(Started(desktop.stop_keys))
    try:
        yield channel
    except Stop as stop:
        channel.send(stop.event)


class Channel:
    def __init__(self, desktop: Desktop, link: Link) -> None:
        self._desktop, self._link = desktop, link
        self._waiting: Waiting | None = None
        self._answers: list[Answer] = []
        self._orders: list[Order] = []
        self.pointer: Point | None = None  # where it was last put, or seen
        self.home: int | None = None  # the window that the run was started from

    @property
    def is_attended(self) -> bool:
        return self._link.is_attended

    def send(self, event: Event) -> None:
        if not isinstance(event, Notice):
            self._waiting = None
        self._link.send(event)

    def wait_for(self, cause: WaitCause, refusal: str = "") -> None:
        """Says what is awaited, unless that is the last thing that was said."""
        if not self._waiting or self._waiting.cause != cause:
            self._waiting = Waiting(cause, refusal)
            self._link.send(self._waiting)

    def ask(self, question: Question) -> bool | int | str | None:
        """None if nobody is there. If the game has taken the focus, it is handed back first."""
        if not self.is_attended:
            return None
        if self.home and self._desktop.focused() != self.home:
            self._desktop.focus(self.home)
        self._answers.clear()
        self.send(question)
        for _ in self.polling(math.inf, every=0.03):
            if self._answers:
                break
        self.has_pointer_moved()
        return self._answers.pop().value

    def take_orders(self) -> list[Order]:
        self._receive()
        orders, self._orders = self._orders, []
        return orders

    def polling(self, seconds: float, every: float = POLL) -> Iterator[None]:
        """Yields at once, then now and again until the time is up. Raises Stop when asked to."""
        desktop = self._desktop
        deadline = desktop.now() + seconds
        while True:
            self.check_stop()
            yield
            if desktop.now() >= deadline:
                return
            desktop.sleep(min(every, max(0, deadline - desktop.now())))

    def check_stop(self) -> Point:
        """Returns where the pointer is. One that began in a corner is no request to stop."""
        self._receive()
        if key := self._desktop.stop_request():
            raise Stop(Stopped("asked", key))
        pointer = self._desktop.pointer()
        self.pointer = self.pointer or pointer
        if pointer != self.pointer and self._desktop.is_corner(pointer):
            raise Stop(Stopped("corner"))
        return pointer

    def has_pointer_moved(self) -> bool:
        """By the person's hand, since it was last put or seen."""
        pointer = self.check_stop()
        before, self.pointer = self.pointer, pointer
        return before != pointer

    def _receive(self) -> None:
        while message := self._link.receive():
            if isinstance(message, Cancel):
                raise Stop(Stopped("asked", message.by))
            if isinstance(message, Answer):
                self._answers.append(message)
            elif message.command is Command.STOP:
                raise Stop(Stopped("asked"))
            else:
                self._orders.append(message)
