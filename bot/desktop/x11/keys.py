"""The keys that are ours: stop keys wherever the focus is, and hot keys in chosen windows."""

import signal
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from Xlib import XK, X, error

_KEYSYMS = {"Esc": "Escape", "Enter": "Return", "Space": "space", "PageUp": "Prior"}
_KEYSYMS |= {"PageDown": "Next"}
_LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)  # Caps Lock and Num Lock


class Keys:
    """Signals only leave a request too, so that none can strike while a button is down."""

    def __init__(self, display: Any, stop_keys: Collection[str]) -> None:
        self._display = display
        self._root = display.screen().root
        self._names: dict[int, str] = {}
        self._request: str | None = None
        self._presses: list[str] = []
        self._last_release = 0, 0
        self.stop_names = (*(key for key in stop_keys if self._grab(key, self._root)), "Ctrl+C")
        self._handlers = {
            n: signal.signal(n, self._on_signal) for n in (signal.SIGINT, signal.SIGTERM)
        }

    def close(self) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def stop_request(self) -> str | None:
        self._listen()
        return self._request

    def presses(self) -> list[str]:
        self._listen()
        presses, self._presses = self._presses, []
        return presses

    @contextmanager
    def taking(self, keys: Collection[str], windows: Collection[Any]) -> Iterator[list[str]]:
        """A grab on the root would take the focus away at each press, which pauses some games."""
        free = [key for key in keys if self._grab(key, self._root)]
        for key in free:
            self._release(key, self._root)
        held = [(key, window) for key in free for window in windows if self._grab(key, window)]
        try:
            yield [key for key in keys if any(key == name for name, _ in held)]
        finally:
            for key, window in held:
                self._release(key, window)

    @contextmanager
    def passing_esc(self) -> Iterator[None]:
        """Lets an Esc through to the window that it is meant for."""
        self._release("Esc", self._root)
        try:
            yield
        finally:
            if "Esc" in self.stop_names:
                self._grab("Esc", self._root)

    def _listen(self) -> None:
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.KeyRelease:
                self._last_release = event.detail, event.time
            # A held key repeats as a release and a press at the same instant.
            elif event.type == X.KeyPress and self._last_release != (event.detail, event.time):
                if (name := self._names.get(event.detail)) in self.stop_names:
                    self._request = name
                elif name:
                    self._presses.append(name)

    def _code(self, key: str) -> int:
        keysym = XK.string_to_keysym(key.lower() if len(key) == 1 else _KEYSYMS.get(key, key))
        return int(self._display.keysym_to_keycode(keysym))

    def _grab(self, key: str, window: Any) -> bool:
        """False if there is no such key, another program holds it, or the window is gone."""
        if not (code := self._code(key)):
            return False
        self._names[code], failure = key, error.CatchError()
        for locks in _LOCKS:
            window.grab_key(code, locks, False, X.GrabModeAsync, X.GrabModeAsync, onerror=failure)
        self._display.sync()
        return failure.get_error() is None

    def _release(self, key: str, window: Any) -> None:
        window.ungrab_key(self._code(key), X.AnyModifier, onerror=error.CatchError())
        self._display.sync()

    def _on_signal(self, number: int, _: object) -> None:
        self._request = "Ctrl+C" if number == signal.SIGINT else "SIGTERM"
