"""The keys that stop the bot, wherever the focus is."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from Xlib import XK, X, error

_KEYS = {"F9": XK.XK_F9, "Esc": XK.XK_Escape}
_LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)  # Caps Lock and Num Lock


class StopKeys:
    """Signals only leave a request too, so that none can strike while a button is down."""

    def __init__(self, display: Any) -> None:
        self._display = display
        self._root = display.screen().root
        self._codes = {name: display.keysym_to_keycode(key) for name, key in _KEYS.items()}
        self._request: str | None = None
        self.names = (*filter(self._grab, _KEYS), "Ctrl+C")
        self._handlers = {
            n: signal.signal(n, self._on_signal) for n in (signal.SIGINT, signal.SIGTERM)
        }

    def close(self) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def request(self) -> str | None:
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.KeyPress:
                self._request = "F9" if event.detail == self._codes["F9"] else "Esc"
        return self._request

    @contextmanager
    def passing_esc(self) -> Iterator[None]:
        """Lets an Esc of our own through to the window that it is meant for."""
        self._root.ungrab_key(self._codes["Esc"], X.AnyModifier)
        self._display.sync()
        try:
            yield
        finally:
            self._grab("Esc")

    def _grab(self, name: str) -> bool:
        """False if another program holds the key."""
        taken = error.CatchError(error.BadAccess)
        for locks in _LOCKS:
            self._root.grab_key(
                self._codes[name], locks, False, X.GrabModeAsync, X.GrabModeAsync, onerror=taken
            )
        self._display.sync()
        return taken.get_error() is None

    def _on_signal(self, number: int, _: object) -> None:
        self._request = "Ctrl+C" if number == signal.SIGINT else "SIGTERM"
