"""The desktop of Windows."""

from collections.abc import Collection
from contextlib import AbstractContextManager, ExitStack, closing
from ctypes import byref
from ctypes.wintypes import POINT

import mss
import numpy as np

from ...errors import NoDesktop
from ...frame import Box, Frame, Point
from ..base import BaseDesktop, Busy
from ..interface import Input, Overlay
from .api import is_left_handed, is_locked, kernel, last_error, user
from .keys import Win32Keys
from .overhearing import overhear
from .overlay import Win32Overlay
from .sending import send_click, send_keys
from .windows import Win32Windows

ALREADY_EXISTS, ACCESS_DENIED = 183, 5  # the second if the other runs as administrator
SM_LAYOUT = (0, 1, 76, 77, 78, 79, 80)  # the main monitor's size, the box of all, and how many
BUTTONS = (0x01, 0x02, 0x04)


class Win32Desktop(Win32Windows, BaseDesktop):
    """While the screen is locked it is black, no window is in reach, and the pointer rests."""

    def __init__(self, stack: ExitStack, stop_keys: Collection[str]) -> None:
        # Windows closes a handle however its process ends.
        mutex = kernel.CreateMutexW(None, False, "sweepbot-desktop")
        is_taken = last_error() in (ALREADY_EXISTS, ACCESS_DENIED)
        stack.callback(kernel.CloseHandle, mutex)
        if is_taken:
            raise Busy
        if is_locked():
            raise NoDesktop("The screen is locked, or shows a prompt of Windows: clear it first.")
        _stop_the_pointer_blinking()
        self._place = POINT()
        self._metrics: list[int] = []
        BaseDesktop.__init__(self, stack, Win32Keys(stack, stop_keys), is_left_handed())
        self.pointer()

    def capture(self, box: Box) -> Frame:
        try:
            if not is_locked():
                return super().capture(box)
        except mss.ScreenShotError:
            if not is_locked():
                raise
        box = box.overlap(self.screen)
        return Frame(np.zeros((box.height, box.width, 3), np.uint8), box[:2])

    def pointer(self) -> Point:
        """pyautogui would take a failure for (0, 0), which is a corner."""
        if user.GetCursorPos(byref(place := POINT())):
            self._place = place
        return self._pixel_of((self._place.x, self._place.y))

    def is_corner(self, point: Point) -> bool:
        return super().is_corner(point) and not is_locked()

    def overlay(self) -> AbstractContextManager[Overlay | None]:
        return closing(Win32Overlay())

    def _layout(self) -> object:
        """Monitors that change behind the lock screen cannot be measured until it has gone."""
        if not is_locked():
            self._metrics = [user.GetSystemMetrics(metric) for metric in SM_LAYOUT]
        return self._metrics

    def _is_any_button_down(self) -> bool:
        return any(user.GetAsyncKeyState(button) < 0 for button in BUTTONS)

    def _send_click(self, units: Point, side: str) -> None:
        send_click(side)

    def _send_keys(self, chord: str) -> None:
        send_keys(chord)

    def _overhear(self, keys: bool) -> AbstractContextManager[list[Input]]:
        return overhear(keys)


def _stop_the_pointer_blinking() -> None:
    """This flag hides it for each capture. Since Windows 8, a capture is the same without it."""
    import mss.windows.gdi

    mss.windows.gdi.CAPTUREBLT = 0
