"""Every click and key goes through here, and each is checked just before it is sent."""

from collections.abc import Callable, Iterator

from ..desktop.interface import Button, Desktop, Survey
from ..frame import Box, Point
from .outcomes import Disturbed, Stopped

POLL = 0.005  # seconds between looks at the screen
STILLNESS = 2.0  # seconds for which the person must leave the mouse alone


class Hand:
    """Raises Stopped when the person says stop, and Disturbed instead of a doubtful input."""

    def __init__(self, desktop: Desktop, say: Callable[[str], None]) -> None:
        self._desktop, self._say = desktop, say
        self._left_at = desktop.pointer()

    def click(self, window: int, box: Box | None, point: Point, button: Button) -> None:
        """In a window that must still have this box."""
        self.give_way()
        self._desktop.move(point)
        found = self._desktop.survey(window)
        self._left_at = found.pointer
        if found != Survey(point, window, window, box):
            raise Disturbed
        self._desktop.click(point, button)

    def press(self, window: int, key: str) -> None:
        self.give_way()
        if self._desktop.focused() != window:
            raise Disturbed
        self._desktop.press(key)

    def move(self, point: Point) -> None:
        self.give_way()
        self._desktop.move(point)
        self._left_at = self._desktop.pointer()

    def give_way(self) -> None:
        """If the person has moved the mouse, waits until they have let go of it."""
        if not self._person_moved():
            return
        self._say(f"Paused: you moved the mouse. Leave it for {STILLNESS:.0f} s to go on.")
        still_since = self._desktop.now()
        while self._desktop.now() - still_since < STILLNESS:
            self._desktop.sleep(4 * POLL)
            if self._person_moved():
                still_since = self._desktop.now()
        raise Disturbed

    def polling(self, seconds: float, every: float = POLL) -> Iterator[None]:
        """Yields at once, then now and again until the time is up, and stops when asked to."""
        deadline = self._desktop.now() + seconds
        while True:
            self.check_stop()
            yield
            if self._desktop.now() >= deadline:
                return
            self._desktop.sleep(min(every, max(0, deadline - self._desktop.now())))

    def wait(self, seconds: float) -> None:
        for _ in self.polling(seconds):
            self.give_way()

    def take_over(self) -> None:
        """Forgets what the mouse did while the bot was not playing."""
        self._person_moved()

    def check_stop(self) -> Point:
        """Returns where the pointer is. One that began in a corner is no request to stop."""
        if key := self._desktop.stop_request():
            raise Stopped("stop_key", f"Stopped by {key}.")
        pointer = self._desktop.pointer()
        if pointer != self._left_at and self._desktop.is_corner(pointer):
            raise Stopped("corner", "Stopped: the pointer is in a corner of the screen.")
        return pointer

    def _person_moved(self) -> bool:
        before, self._left_at = self._left_at, self.check_stop()
        return before != self._left_at
