"""Hears the person's clicks and keys without taking them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref
from ctypes.wintypes import DWORD, MSG, POINT

from ..interface import Input
from .api import HookCallback, kernel, user
from .keys import NAMES

WH_KEYBOARD_LL, WH_MOUSE_LL, WM_QUIT = 13, 14, 0x12
BUTTON_PRESSES, KEY_PRESSES = (0x201, 0x204, 0x207), (0x100, 0x104)
MODIFIERS = {0x5B: "win+", 0x12: "alt+", 0x11: "ctrl+", 0x10: "shift+"}


@contextmanager
def overhear(keys: bool) -> Iterator[list[Input]]:
    inputs: list[Input] = []
    listening = threading.Event()

    def hear(code: int, message: int, details: int) -> int:
        # The details of a click start with its place, and those of a key with its code.
        if code >= 0 and message in BUTTON_PRESSES:
            place = POINT.from_address(details)
            inputs.append(Input(None, (place.x, place.y)))
        elif (
            code >= 0
            and message in KEY_PRESSES
            and (key := _key(DWORD.from_address(details).value))
        ):
            user.GetCursorPos(byref(place := POINT()))
            inputs.append(Input(key, (place.x, place.y)))
        return int(user.CallNextHookEx(None, code, message, details))

    def listen() -> None:
        """Hooks are called while their thread waits for a message."""
        callback, module = HookCallback(hear), kernel.GetModuleHandleW(None)
        kinds = [WH_MOUSE_LL, *[WH_KEYBOARD_LL] * keys]
        hooks = [user.SetWindowsHookExW(kind, callback, module, 0) for kind in kinds]
        listening.set()
        while user.GetMessageW(byref(MSG()), None, 0, 0) > 0:
            pass
        for hook in hooks:
            user.UnhookWindowsHookEx(hook)

    (thread := threading.Thread(target=listen, daemon=True)).start()
    listening.wait(2)
    try:
        yield inputs
    finally:
        user.PostThreadMessageW(thread.native_id, WM_QUIT, 0, 0)
        thread.join(2)


def _key(code: int) -> str | None:
    if code not in NAMES:  # a modifier, mostly
        return None
    held = (name for modifier, name in MODIFIERS.items() if user.GetAsyncKeyState(modifier) < 0)
    return "".join(held) + NAMES[code].lower()
