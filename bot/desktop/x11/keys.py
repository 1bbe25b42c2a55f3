"""The keys that are ours: stop keys wherever the focus is, and hot keys in chosen windows."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from Xlib import X, error

from .layout import Layout, Stroke

_LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)  # Caps Lock and Num Lock
_HELD = X.ShiftMask | X.ControlMask | X.Mod1Mask | X.Mod4Mask | X.Mod5Mask  # Alt, Super, AltGr
_CHORDS = [mask for mask in range(1, _HELD + 1) if not mask & ~_HELD]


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
        self._layout = Layout(display)
        self._held: dict[tuple[str, Any], list[Stroke]] = {}  # by key and window
        self._names: dict[int, str] = {}
        self._last_release = 0, 0
        self._esc_chords: list[int] = []
        self.stop_names = tuple(key for key in stop_keys if self._grab(key, self._root))
        if strokes := self._held.get(("Esc", self._root)):
            # Those that are refused are the window manager's, and are never asked for again.
            self._esc_chords = self._grab_chords(strokes, self._root, _CHORDS)

    def heard(self) -> list[str]:
        keys = []
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.MappingNotify and event.request == X.MappingKeyboard:
                self._follow_layout()
            elif event.type not in (X.KeyPress, X.KeyRelease):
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
        free = [key for key in keys if key not in self.stop_names and self._grab(key, self._root)]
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
        was_ours = ("Esc", self._root) in self._held
        self._release("Esc", self._root)
        try:
            yield
        finally:
            if was_ours:
                self._grab("Esc", self._root)

    def _follow_layout(self) -> None:
        """A grab is of a key's place, which another layout may give another name."""
        self._layout = Layout(self._display)
        moved = [at for at, strokes in self._held.items() if strokes != self._layout.strokes(at[0])]
        for key, window in moved:
            self._release(key, window)
        for key, window in moved:
            if not self._grab(key, window):
                self._held[key, window] = []  # to be tried again in the next layout

    def _grab(self, key: str, window: Any) -> bool:
        """False if there is no such key, another program holds it, or the window is gone."""
        strokes = self._held[key, window] = self._layout.strokes(key)
        chords = [0, *self._esc_chords] if key == "Esc" else [0]
        if not strokes or 0 not in self._grab_chords(strokes, window, chords):
            self._release(key, window)
            return False
        self._names |= {stroke.code: key for stroke in strokes}
        return True

    def _grab_chords(self, strokes: list[Stroke], window: Any, chords: Iterable[int]) -> list[int]:
        """Returns the sets of modifiers that could be had."""
        failures = {chord: error.CatchError() for chord in chords}
        for chord, failure in failures.items():
            for code, needs_shift in strokes:
                for locks in _LOCKS:
                    held = chord | locks | (X.ShiftMask if needs_shift else 0)
                    window.grab_key(code, held, False, X.GrabModeAsync, X.GrabModeAsync, failure)
        self._display.sync()
        return [chord for chord, failure in failures.items() if not failure.get_error()]

    def _release(self, key: str, window: Any) -> None:
        for stroke in self._held.pop((key, window), ()):
            window.ungrab_key(stroke.code, X.AnyModifier, onerror=error.CatchError())
        self._display.sync()
