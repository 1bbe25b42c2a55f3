"""Hears the person's clicks and keys without taking them."""

import struct
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from Xlib import X, error
from Xlib.ext import record

from ...errors import NoDesktop
from ..interface import Button, Input
from .connection import connect
from .layout import Layout

_EVENT = struct.Struct("=BB18xhh4xH2x")  # type, key or button, root x and y, modifiers
_BUTTONS: dict[int, Button] = {1: "primary", 2: "middle", 3: "secondary"}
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
    ear, asker = connect(), connect()  # a recording blocks its connection

    def hear(reply: Any) -> None:
        listening.set()
        data = reply.data if reply.category == record.FromServer else b""
        data = data.encode() if isinstance(data, str) else data
        now = time.perf_counter()
        for kind, detail, x, y, state in _EVENT.iter_unpack(data):
            if kind == X.ButtonPress and (button := _button(asker, detail)):
                inputs.append(Input(None, (x, y), button, now))
            elif kind == X.KeyPress and (key := Layout(asker).chord(detail, state)):
                inputs.append(Input(key, (x, y), time=now))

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
        asker.close()


def _button(display: Any, number: int) -> Button | None:
    """A recording has a button's number from before a left-handed mapping."""
    return _BUTTONS.get(dict(enumerate(display.get_pointer_mapping(), 1)).get(number, number))
