"""The keys that are ours: stop keys wherever the focus is, and hot keys in chosen windows."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from Xlib import XK, X, error

_KEYSYMS = {"Esc": "Escape", "Enter": "Return", "Space": "space", "PageUp": "Prior"}
_KEYSYMS |= {"PageDown": "Next"}
_LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)  # Caps Lock and Num Lock


class X11Keys:
    def __init__(
        self,
        display: Any,
        stop_keys: Collection[str],
        client_of: Callable[[int], Any],
        on_event: Callable[[Any], None],
    ) -> None:
        """It reads all of the connection's events, and so passes on those of no key."""
        self._display, self._client_of, self._on_event = display, client_of, on_event
        self._root = display.screen().root
        self._names: dict[int, str] = {}
        self._last_release = 0, 0
        self.stop_names = tuple(key for key in stop_keys if self._grab(key, self._root))

    def heard(self) -> list[str]:
        keys = []
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type not in (X.KeyPress, X.KeyRelease):
                self._on_event(event)
            elif event.type == X.KeyRelease:
                self._last_release = event.detail, event.time
            # A held key repeats as a release and a press at the same instant.
            elif self._last_release != (event.detail, event.time):
                keys.append(self._names.get(event.detail))
        return [key for key in keys if key]

    @contextmanager
    def taking(self, keys: Collection[str], windows: Collection[int]) -> Iterator[list[str]]:
        """A grab on the root would take the focus away at each press, which pauses some games."""
        free = [key for key in keys if self._grab(key, self._root)]
        for key in free:
            self._release(key, self._root)
        clients = list(map(self._client_of, windows))
        held = [(key, client) for key in free for client in clients if self._grab(key, client)]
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
