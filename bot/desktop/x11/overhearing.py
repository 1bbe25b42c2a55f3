"""Hears the person's clicks and keys without taking them."""

import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from Xlib import XK, X, error
from Xlib.ext import record

from ...errors import NoDesktop
from ..interface import Input
from .connection import connect

_EVENT = struct.Struct("=BB18xhh4xH2x")  # type, key or button, root x and y, modifiers
_NAMES: dict[int, str] = {
    value: name[3:].lower() for name, value in vars(XK).items() if name.startswith("XK_")
}
_NAMES |= {XK.XK_Return: "enter", XK.XK_Escape: "esc"}
_MODIFIERS = {
    X.Mod4Mask: "super+",
    X.Mod1Mask: "alt+",
    X.ControlMask: "ctrl+",
    X.ShiftMask: "shift+",
}
_NOTHING = dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0))
_PRESSES = _NOTHING | {
    "ext_requests": (0, 0, 0, 0),
    "ext_replies": (0, 0, 0, 0),
    "client_started": False,
    "client_died": False,
}


@contextmanager
def overhear(display: Any, keys: bool) -> Iterator[list[Input]]:
    if not display.has_extension("RECORD"):
        raise NoDesktop("This X server has no RECORD extension, so it cannot show us a click.")
    inputs: list[Input] = []
    listening = threading.Event()
    ear = connect()  # a recording blocks its connection

    def hear(reply: Any) -> None:
        listening.set()
        data = reply.data if reply.category == record.FromServer else b""
        data = data.encode() if isinstance(data, str) else data
        for kind, detail, x, y, state in _EVENT.iter_unpack(data):
            if kind == X.ButtonPress and detail <= 3:
                inputs.append(Input(None, (x, y)))
            elif kind == X.KeyPress and (key := _key(ear.keycode_to_keysym(detail, 0), state)):
                inputs.append(Input(key, (x, y)))

    events = {"device_events": (X.KeyPress if keys else X.ButtonPress, X.ButtonPress)}
    context = ear.record_create_context(0, [record.AllClients], [_PRESSES | events])

    def listen() -> None:
        with suppress(error.ConnectionClosedError):  # the main thread will say so
            ear.record_enable_context(context, hear)

    thread = threading.Thread(target=listen, daemon=True)
    thread.start()
    listening.wait(2)
    try:
        yield inputs
    finally:
        display.record_disable_context(context)
        display.sync()
        thread.join(2)
        ear.close()


def _key(keysym: int, state: int) -> str | None:
    if XK.XK_Shift_L <= keysym <= XK.XK_Hyper_R:
        return None
    held = "".join(name for mask, name in _MODIFIERS.items() if state & mask)
    return held + _NAMES.get(keysym, "unknown")
