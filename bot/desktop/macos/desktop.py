"""The desktop of macOS."""

import fcntl
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager

import AppKit
import Quartz
from platformdirs import user_cache_path

from ...frame import Point
from ..base import BaseDesktop, Busy
from ..interface import Input, Overlay
from .overlay import MacOverlay
from .tap import Tap
from .windows import MacWindows

MOST_MONITORS = 32


class MacDesktop(MacWindows, BaseDesktop):
    def __init__(self, stack: ExitStack, stop_keys: Collection[str]) -> None:
        # macOS drops the lock however its process ends.
        file = user_cache_path("sweepbot", ensure_exists=True) / "desktop.lock"
        try:
            fcntl.flock(stack.enter_context(file.open("w")), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Busy from None
        _capture_every_pixel()
        AppKit.NSApplication.sharedApplication()  # connects AppKit to the window server
        self._tap = Tap(stack, stop_keys)
        # A click that a program sends is the primary one, whichever hand the mouse is set for.
        BaseDesktop.__init__(self, stack, self._tap, is_left_handed=False)

    def _layout(self) -> object:
        _, monitors, _ = Quartz.CGGetActiveDisplayList(MOST_MONITORS, None, None)
        return [Quartz.CGDisplayBounds(monitor) for monitor in monitors]

    def _is_any_button_down(self) -> bool:
        return bool(AppKit.NSEvent.pressedMouseButtons())

    def overlay(self) -> AbstractContextManager[Overlay | None]:
        return closing(MacOverlay(self._monitors))

    @contextmanager
    def _overhear(self, keys: bool) -> Iterator[list[Input]]:
        inputs: list[Input] = []

        def hear(key: str | None, place: Point) -> None:
            if keys or key is None:
                inputs.append(Input(key, self._monitors.to_pixels(place)))

        with self._tap.overhearing(hear):
            yield inputs


def _capture_every_pixel() -> None:
    """By default mss takes one pixel for each point, which blurs a Retina screen."""
    import mss.darwin

    mss.darwin.IMAGE_OPTIONS = 0
