"""The titles that programs give their windows, however briefly those are shown."""

import contextlib
import os
import struct
import threading
from unittest.mock import patch

from Xlib import Xatom, error
from Xlib.ext import record

from sweepbot.desktop.x11.connection import connect

CHANGE_PROPERTY = 18
REQUESTS = {
    **dict.fromkeys(("core_replies", "delivered_events", "device_events", "errors"), (0, 0)),
    **dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0)),
    **dict.fromkeys(("client_started", "client_died"), False),
    "core_requests": (CHANGE_PROPERTY, CHANGE_PROPERTY),
}


class Titles(dict):
    """By window."""

    def count(self, words):
        return sum(words.encode() in title for title in list(self.values()))


@contextlib.contextmanager
def titles_given(display):
    titles, listening = Titles(), threading.Event()
    with patch.dict(os.environ, DISPLAY=display):
        ear, control = connect(), connect()

    def hear(reply):
        listening.set()
        data = reply.data if reply.category == record.FromClient else b""
        data = data.encode() if isinstance(data, str) else data
        while len(data) >= 24:
            words, window, name = struct.unpack_from("=2xHII", data)
            if name == Xatom.WM_NAME:
                titles[window] = data[24 : 4 * words]
            data = data[4 * words :] if words else b""

    def listen():
        with contextlib.suppress(error.ConnectionClosedError):
            ear.record_enable_context(context, hear)

    context = ear.record_create_context(0, [record.AllClients], [REQUESTS])
    (thread := threading.Thread(target=listen, daemon=True)).start()
    listening.wait(5)
    try:
        yield titles
    finally:
        control.record_disable_context(context)
        control.sync()
        thread.join(5)
        ear.close()
        control.close()
