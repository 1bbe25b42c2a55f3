"""Every click and key goes through here, and each is checked just before it is sent."""

from ...desktop.interface import Button, Desktop, Survey
from ...events import Stopped
from ...frame import Box, Point
from ..channel import POLL, Channel, Stop

STILLNESS = 2.0  # seconds for which the person must leave the mouse alone
STUCK_AFTER, STUCK_FOR_GOOD = 1.0, 15.0  # seconds for which the pointer has not obeyed


class Inputs:
    """A method that sends something returns whether it did."""

    def __init__(self, desktop: Desktop, channel: Channel, gives_way: bool = True) -> None:
        """Unless it `gives_way`, the person's moving the mouse is no reason not to click."""
        self._desktop, self._channel, self._gives_way = desktop, channel, gives_way
        self._is_taken = False  # the mouse, by the person
        self._stuck_since: float | None = None

    def click(
        self, window: int, box: Box | None, point: Point, button: Button, hold: float = 0.0
    ) -> bool:
        """In a window that must still have this box."""
        self._is_taken |= self._channel.has_pointer_moved() and self._gives_way
        if self._is_taken:
            return False
        desktop, before = self._desktop, self._channel.pointer
        desktop.move(point)
        if hold:
            desktop.sleep(hold)  # a game that needs that must also see the pointer arrive
        found = desktop.survey(window)
        self._channel.pointer = found.pointer
        self._note_obedience(found.pointer == point or found.pointer != before)
        if found != Survey(point, window, window, box):
            return False
        desktop.click(point, button, hold)
        return True

    def press(self, window: int, key: str) -> bool:
        self._channel.check_stop()
        if self._desktop.focused() != window:
            return False
        self._desktop.press(key)
        return True

    def move(self, point: Point) -> None:
        self._is_taken |= self._channel.has_pointer_moved() and self._gives_way
        if not self._is_taken:
            self._desktop.move(point)
            self._channel.pointer = self._desktop.pointer()

    def give_way(self) -> bool:
        """If the person has moved the mouse, waits until they have let go, and returns True."""
        channel, desktop = self._channel, self._desktop
        if not (channel.has_pointer_moved() or self._is_taken):
            return False
        self._is_taken = False
        channel.wait_for("mouse")
        still_since = desktop.now()
        while desktop.now() - still_since < STILLNESS:
            desktop.sleep(4 * POLL)
            if channel.has_pointer_moved():
                still_since = desktop.now()
        return True

    def _note_obedience(self, has_moved: bool) -> None:
        """Windows ignores our input while a program that runs as administrator has the focus."""
        if has_moved:
            self._stuck_since = None
        elif self._stuck_since is None:
            self._stuck_since = self._desktop.now()
        elif (seconds := self._desktop.now() - self._stuck_since) > STUCK_FOR_GOOD:
            raise Stop(Stopped("pointer_stuck"))
        elif seconds > STUCK_AFTER:
            self._channel.wait_for("pointer")
