"""pyautogui's mouse, without its wait for the server after each event or its moves in a click."""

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

    def set_button(self, units: Point, side: str, is_down: bool) -> None:
        self._send(self._inside._mouseDown if is_down else self._inside._mouseUp, *units, side)

    def _send(self, action: Any, *arguments: object) -> None:
        inside = self._inside
        own = inside._display, inside._moveTo
        inside._display, inside._moveTo = self._collector, lambda x, y: None
        try:
            action(*arguments)
        finally:
            inside._display, inside._moveTo = own
        self._display.flush()
