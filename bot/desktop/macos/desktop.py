"""The desktop of macOS."""

import fcntl
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager

import AppKit
from platformdirs import user_cache_path

from ...frame import Point
from ..base import BaseDesktop, Busy
from ..interface import Button, Input, Overlay
from .keyboard import send_keys
from .monitors import MacMonitors, displays
from .overlay import MacOverlay
from .pool import pooled
from .tap import Tap
from .windows import MacWindows

LONGEST_MOVE = 0.05  # seconds for the pointer to arrive


class MacDesktop(MacWindows, BaseDesktop):
    _monitors: MacMonitors

    def __init__(self, stack: ExitStack, stop_keys: Collection[str]) -> None:
        # macOS drops the lock however its process ends.
        file = user_cache_path("sweepbot", ensure_exists=True) / "desktop.lock"
        try:
            fcntl.flock(stack.enter_context(file.open("w")), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Busy from None
        AppKit.NSApplication.sharedApplication()  # connects AppKit to the window server
        self._tap = Tap(stack, stop_keys)
        # A click that a program sends is the primary one, whichever hand the mouse is set for.
        BaseDesktop.__init__(self, stack, self._tap, is_left_handed=False)
        self._gui.DARWIN_CATCH_UP_TIME = 0

    @pooled()
    def pointer(self) -> Point:
        return super().pointer()

    def _open_monitors(self) -> MacMonitors:
        return MacMonitors()

    def _layout(self) -> object:
        return displays()

    @pooled()
    def _send_move(self, units: Point) -> None:
        """It takes a moment, for which pyautogui would sleep 10 ms each time."""
        super()._send_move(units)
        deadline = self.now() + LONGEST_MOVE
        while tuple(self._gui.position()) != units and self.now() < deadline:
            self.sleep(0.0005)

    @pooled()
    def _send_keys(self, chord: str) -> None:
        send_keys(chord)

    def _is_any_button_down(self) -> bool:
        return bool(AppKit.NSEvent.pressedMouseButtons())

    def overlay(self) -> AbstractContextManager[Overlay | None]:
        return closing(MacOverlay(self._monitors))

    @contextmanager
    def _overhear(self, keys: bool) -> Iterator[list[Input]]:
        inputs: list[Input] = []

        def hear(key: str | None, place: Point, button: Button | None) -> None:
            if keys or key is None:
                inputs.append(Input(key, self._monitors.to_pixels(place), button, self.now()))

        with self._tap.overhearing(hear):
            yield inputs
