"""pyautogui's mouse, without its wait for the server after each event."""

from typing import Any

from ...frame import Point


class _Collector:
    """A connection that collects requests where it is told to wait for the server."""

    def __init__(self, display: Any) -> None:
        self.display = display.display

    def sync(self) -> None:
        pass


class Mouse:
    """Its events go down our own connection, so whatever we ask next is answered after them.

    A press and its release leave in one write: not even SIGKILL can come between them.
    This leans on the inside of pyautogui, whose version is pinned.
    """

    def __init__(self, gui: Any, display: Any) -> None:
        self._inside, self._display = gui.platformModule, display
        self._collector = _Collector(display)

    def move(self, units: Point) -> None:
        self._send(self._inside._moveTo, *units)

    def click(self, units: Point, side: str) -> None:
        self._send(self._inside._click, *units, side)

    def _send(self, action: Any, *arguments: object) -> None:
        own, self._inside._display = self._inside._display, self._collector
        try:
            action(*arguments)
        finally:
            self._inside._display = own
        self._display.flush()
