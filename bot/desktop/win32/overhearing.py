"""Hears the person's clicks and keys without taking them.

By Raw Input. A hook would make every move of the mouse wait for Python, and be removed if slow.
"""

import struct
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_uint32, create_string_buffer
from ctypes.wintypes import MSG

from ..interface import Button, Input
from .api import is_left_handed, user
from .keys import NAMES

WM_INPUT, WM_QUIT, HWND_MESSAGE, RID_INPUT = 0xFF, 0x12, -3, 0x10000003
DESKTOP_PAGE, MOUSE, KEYBOARD, IN_BACKGROUND, REMOVE = 1, 2, 6, 0x100, 1
FROM_MOUSE, FROM_KEYBOARD, KEY_UP = 0, 1, 1
DEVICE, HEADER = struct.Struct("HHIP"), struct.Struct("IIPP")
BUTTON_FLAGS, KEY_FLAGS_AND_CODE = struct.Struct("4xH"), struct.Struct("2xH2xH")
LEFT_DOWN, RIGHT_DOWN, MIDDLE_DOWN = 0x1, 0x4, 0x10
MODIFIERS = {"win+": {0x5B, 0x5C}, "alt+": {0x12, 0xA4, 0xA5}}
MODIFIERS |= {"ctrl+": {0x11, 0xA2, 0xA3}, "shift+": {0x10, 0xA0, 0xA1}}


@contextmanager
def overhear(keys: bool) -> Iterator[list[Input]]:
    inputs: list[Input] = []
    listening = threading.Event()
    devices = (MOUSE, KEYBOARD) if keys else (MOUSE,)

    def listen() -> None:
        window = user.CreateWindowExW(0, "STATIC", "", 0, 0, 0, 0, 0, HWND_MESSAGE, *[None] * 3)
        _register(devices, IN_BACKGROUND, window)
        listening.set()
        message, down = MSG(), set[int]()
        while user.GetMessageW(byref(message), None, 0, 0) > 0:
            if message.message == WM_INPUT:
                inputs.extend(_inputs_in(message, down))
            user.DispatchMessageW(byref(message))
        _register(devices, REMOVE, 0)
        user.DestroyWindow(window)

    (thread := threading.Thread(target=listen, daemon=True)).start()
    listening.wait(2)
    try:
        yield inputs
    finally:
        user.PostThreadMessageW(thread.native_id, WM_QUIT, 0, 0)
        thread.join(2)


def _register(devices: tuple[int, ...], flags: int, window: int) -> None:
    entries = b"".join(DEVICE.pack(DESKTOP_PAGE, device, flags, window) for device in devices)
    user.RegisterRawInputDevices(entries, len(devices), DEVICE.size)


def _inputs_in(message: MSG, down: set[int]) -> Iterator[Input]:
    """Keeps the keys that are `down`: by the time that we could ask, Ctrl may be up again."""
    data = create_string_buffer(64)
    size = c_uint32(len(data))
    if user.GetRawInputData(message.lParam, RID_INPUT, data, byref(size), HEADER.size) <= 0:
        return
    source = HEADER.unpack_from(data)[0]
    point, now = (message.pt.x, message.pt.y), time.perf_counter()
    if source == FROM_MOUSE:
        (flags,) = BUTTON_FLAGS.unpack_from(data, HEADER.size)
        yield from (Input(None, point, button, now) for button in _buttons(flags))
    elif source == FROM_KEYBOARD:
        flags, code = KEY_FLAGS_AND_CODE.unpack_from(data, HEADER.size)
        if flags & KEY_UP:
            down.discard(code)
            return
        down.add(code)
        if code in NAMES:
            held = "".join(name for name, codes in MODIFIERS.items() if codes & down)
            yield Input(held + NAMES[code].lower(), point, time=now)


def _buttons(flags: int) -> list[Button]:
    first, second = (RIGHT_DOWN, LEFT_DOWN) if is_left_handed() else (LEFT_DOWN, RIGHT_DOWN)
    buttons: dict[int, Button] = {first: "primary", second: "secondary", MIDDLE_DOWN: "middle"}
    return [button for flag, button in buttons.items() if flags & flag]
