"""Capture by mss, input by pyautogui, and the rest by asking the X server."""

import time
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext

import cv2
import mss
import numpy as np
from Xlib import X

from ...frame import Box, Frame, Point
from ..interface import Button, Input, Overlay
from .connection import connect
from .keys import Keys
from .overhearing import overhear
from .overlay import X11Overlay, can_overlay
from .windows import X11Windows

_BUTTONS_DOWN = X.Button1Mask | X.Button2Mask | X.Button3Mask
LONGEST_CLICK = 2.0  # seconds; a button that is down for longer is in the person's hand


class X11Desktop(X11Windows):
    def __init__(self, stop_keys: Collection[str]) -> None:
        display, self._gui = connect()
        super().__init__(display)
        self._camera = mss.MSS()
        self.screen, *self._monitors = (
            Box(m["left"], m["top"], m["width"], m["height"]) for m in self._camera.monitors
        )
        self._keys = Keys(display, stop_keys)
        self.stop_keys = self._keys.stop_names
        is_swapped = display.get_pointer_mapping()[0] == 3  # a left-handed mouse
        sides = ("right", "left") if is_swapped else ("left", "right")
        self._buttons = dict(zip(("primary", "secondary"), sides, strict=True))

    def close(self) -> None:
        self._keys.close()
        self._camera.close()
        self._display.close()

    def stop_request(self) -> str | None:
        return self._keys.stop_request()

    def hot_keys(
        self, keys: Collection[str], windows: Collection[int]
    ) -> AbstractContextManager[list[str]]:
        return self._keys.taking(keys, [self._client_of(window) for window in windows])

    def hot_key_presses(self) -> list[str]:
        return self._keys.presses()

    def overlay(self) -> AbstractContextManager[Overlay | None]:
        return closing(X11Overlay(self._display)) if can_overlay(self._display) else nullcontext()

    def capture(self, box: Box) -> Frame:
        box = box.overlap(self.screen)
        if not box.area:
            return Frame(np.zeros((0, 0, 3), np.uint8))
        shot = self._camera.grab((box.left, box.top, box.right, box.bottom))
        return Frame(cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR), (box.left, box.top))

    def pointer(self) -> Point:
        answer = self._root.query_pointer()
        return answer.root_x, answer.root_y

    def is_button_down(self) -> bool:
        return bool(self._root.query_pointer().mask & _BUTTONS_DOWN)

    def is_corner(self, point: Point) -> bool:
        x, y = point
        return any(
            x in (box.left, box.right - 1) and y in (box.top, box.bottom - 1)
            for box in (self.screen, *self._monitors)
        )

    def move(self, point: Point) -> None:
        self._gui.moveTo(*point)

    def click(self, point: Point, button: Button) -> None:
        self._gui.click(*point, button=self._buttons[button])
        # A window manager holds each click back for a moment, and loses it if the pointer moves.
        deadline = self.now() + LONGEST_CLICK
        while self.is_button_down() and self.now() < deadline:
            self.sleep(0.0002)

    def press(self, key: str) -> None:
        with self._keys.passing_esc() if key == "esc" else nullcontext():
            self._gui.hotkey(*key.split("+"))

    @contextmanager
    def overhearing(self, keys: bool = True) -> Iterator[list[Input]]:
        # The person's Esc may be how they close a dialog.
        passing = self._keys.passing_esc() if keys else nullcontext()
        with passing, overhear(self._display, keys) as inputs:
            yield inputs

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)
