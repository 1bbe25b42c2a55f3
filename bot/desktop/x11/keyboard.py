"""Presses keys in any layout. pyautogui knows only the layout that it was imported under."""

import time
from contextlib import suppress
from typing import Any

from Xlib import XK, X, error
from Xlib.ext import xtest

from ...errors import NoDesktop
from .layout import Layout, Stroke, keysym_of

LONGEST_FREEZE = 2.0  # seconds for which another program may hold keys back


class Keyboard:
    def __init__(self, display: Any) -> None:
        self._display = display
        self._borrowed: dict[int, int] = {}  # a keysym, and the spare key that was given it

    def close(self) -> None:
        """Not sooner: a program looks a key up when it gets round to the event."""
        with suppress(error.ConnectionClosedError):
            layout = Layout(self._display)
            for keysym, code in self._borrowed.items():
                if layout.keysyms[code][0] == keysym:
                    self._display.change_keyboard_mapping(code, [(X.NoSymbol, X.NoSymbol)])
            self._display.sync()

    def press(self, chord: str) -> None:
        """Returns once the server has chosen who gets it."""
        layout, state = Layout(self._display), self._display.screen().root.query_pointer().mask
        codes = []
        for name in chord.split("+"):
            stroke = self._stroke(name, layout, state)
            if stroke.needs_shift and (shift := layout.stroke_for(XK.XK_Shift_L, state)):
                codes.append(shift.code)
            codes.append(stroke.code)
        codes = list(dict.fromkeys(codes))
        # While the person holds a key of ours, every other key would come to us as well.
        self._display.ungrab_keyboard(X.CurrentTime)
        try:
            for code in codes:
                xtest.fake_input(self._display, X.KeyPress, code)
            deadline = time.monotonic() + LONGEST_FREEZE
            while not self._is_down(codes[-1]) and time.monotonic() < deadline:
                time.sleep(0.001)
        finally:
            for code in reversed(codes):
                xtest.fake_input(self._display, X.KeyRelease, code)
            self._display.sync()

    def _is_down(self, code: int) -> bool:
        return bool(self._display.query_keymap()[code // 8] >> code % 8 & 1)

    def _stroke(self, name: str, layout: Layout, state: int) -> Stroke:
        """A letter that the layout lacks is put on a spare key."""
        if not (keysym := keysym_of(name)):
            raise ValueError(f"There is no key {name!r}.")
        if stroke := layout.stroke_for(keysym, state):
            return stroke
        if (code := self._borrowed.get(keysym)) and layout.keysyms[code][0] == keysym:
            return Stroke(code)
        if not (code := layout.spare_code()):
            raise NoDesktop(f"This keyboard layout has no {name!r}: switch to a Latin one.")
        shifted = ord(name.upper()) if len(name) == 1 else keysym
        self._display.change_keyboard_mapping(code, [(keysym, shifted)])
        self._borrowed[keysym], layout.keysyms[code] = code, (keysym, shifted, 0, 0)
        return Stroke(code)
