"""The desktop of Windows."""

from collections.abc import Collection
from contextlib import AbstractContextManager, ExitStack, closing

from ..base import BaseDesktop, Busy
from ..interface import Input, Overlay
from .api import kernel, last_error, user
from .keys import Win32Keys
from .overhearing import overhear
from .overlay import Win32Overlay
from .windows import Win32Windows

ALREADY_EXISTS, SM_SWAPBUTTON = 183, 23
SM_LAYOUT = (0, 1, 76, 77, 78, 79, 80)  # the main monitor's size, the box of all, and how many
BUTTONS = (0x01, 0x02, 0x04)


class Win32Desktop(Win32Windows, BaseDesktop):
    def __init__(self, stack: ExitStack, stop_keys: Collection[str]) -> None:
        # Windows closes a handle however its process ends.
        mutex = kernel.CreateMutexW(None, False, "sweepbot-desktop")
        is_taken = last_error() == ALREADY_EXISTS
        stack.callback(kernel.CloseHandle, mutex)
        if is_taken:
            raise Busy
        is_left_handed = bool(user.GetSystemMetrics(SM_SWAPBUTTON))
        BaseDesktop.__init__(self, stack, Win32Keys(stack, stop_keys), is_left_handed)

    def _layout(self) -> object:
        return [user.GetSystemMetrics(metric) for metric in SM_LAYOUT]

    def _is_any_button_down(self) -> bool:
        return any(user.GetAsyncKeyState(button) < 0 for button in BUTTONS)

    def overlay(self) -> AbstractContextManager[Overlay | None]:
        return closing(Win32Overlay())

    def _overhear(self, keys: bool) -> AbstractContextManager[list[Input]]:
        return overhear(keys)
