"""What all systems share: capture by mss, input by pyautogui, and the clock."""

import contextlib
import io
import sys
import time
import warnings
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from typing import Any, Protocol

from ..errors import SweepbotError
from ..frame import Box, Frame, Point
from .interface import Button, Input, Survey
from .monitors import Monitors

LONGEST_CLICK = 2.0  # seconds; a button that is down for longer is in the person's hand


class Busy(SweepbotError):
    code = "busy"

    def __init__(self) -> None:
        super().__init__("Another sweepbot is using this screen: stop that one first.")


class Keys(Protocol):
    """The keys that a back end takes from other programs."""

    stop_names: tuple[str, ...]  # those that could be had

    def heard(self) -> list[str]:
        """The stop keys and hot keys since the last call. One that is held counts once."""

    def taking(
        self, keys: Collection[str], windows: Collection[int]
    ) -> AbstractContextManager[list[str]]: ...

    def passing_esc(self) -> AbstractContextManager[None]:
        """Lets an Esc through to the window that it is meant for."""


def load_pyautogui() -> Any:
    # We use neither, and without tkinter the first of them ends the process.
    for helper in ("mouseinfo", "pyscreeze"):
        sys.modules.setdefault(helper, None)  # type: ignore[arg-type]
    # Xlib prints its warnings to standard output, where our JSON goes.
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        import pyautogui
    # We wait for conditions instead of pausing, and watch the corners of every monitor ourselves.
    pyautogui.PAUSE, pyautogui.FAILSAFE = 0, False
    return pyautogui


class BaseDesktop(ABC):
    has_plain_middle_click = False

    def __init__(self, stack: ExitStack, keys: Keys, is_left_handed: bool) -> None:
        """Whatever must be undone goes on the `stack`."""
        self._gui, self._keys = load_pyautogui(), keys
        self._known_layout = self._layout()
        self._monitors = stack.enter_context(closing(self._open_monitors()))
        self._pushed_to: Point | None = None  # where the pointer was once the screen had changed
        self.stop_keys = keys.stop_names
        first, second = ("right", "left") if is_left_handed else ("left", "right")
        self._buttons = {"primary": first, "secondary": second, "middle": "middle"}
        self._request: str | None = None
        self._presses: list[str] = []
        self._aim: Point = (0, 0)
        self._is_clicking = False
        stack.callback(self._finish_click)

    @property
    def screen(self) -> Box:
        return self._monitors.screen

    @abstractmethod
    def window_at(self, point: Point) -> int | None: ...

    @abstractmethod
    def window_box(self, window: int) -> Box | None: ...

    @abstractmethod
    def focused(self) -> int | None: ...

    @abstractmethod
    def _layout(self) -> object:
        """Something that is quick to get, and that changes whenever the monitors do."""

    @abstractmethod
    def _is_any_button_down(self) -> bool: ...

    @abstractmethod
    def _send_keys(self, chord: str) -> None: ...

    @abstractmethod
    def _overhear(self, keys: bool) -> AbstractContextManager[list[Input]]: ...

    @contextmanager
    def overhearing(self, keys: bool = True) -> Iterator[list[Input]]:
        # The person's Esc may be how they close a dialog.
        with self._keys.passing_esc() if keys else nullcontext(), self._overhear(keys) as inputs:
            yield inputs

    def stop_request(self) -> str | None:
        self._listen()
        return self._request

    def hot_keys(
        self, keys: Collection[str], windows: Collection[int]
    ) -> AbstractContextManager[list[str]]:
        return self._keys.taking(keys, windows)

    def hot_key_presses(self) -> list[str]:
        self._listen()
        presses, self._presses = self._presses, []
        return presses

    def capture(self, box: Box) -> Frame:
        return self._monitors.capture(box)

    def pointer(self) -> Point:
        return self._pixel_of(tuple(self._gui.position()))

    def survey(self, window: int) -> Survey:
        box, focused, pointer = self.window_box(window), self.focused(), self.pointer()
        return Survey(pointer, self.window_at(pointer), focused, box)

    def is_button_down(self) -> bool:
        self._finish_click()
        return self._is_any_button_down()

    def is_corner(self, point: Point) -> bool:
        """Not while the pointer rests where a shrinking screen has pushed it."""
        self._listen()
        if point != self._pushed_to:
            self._pushed_to = None
        return self._pushed_to is None and self._monitors.is_corner(point)

    def move(self, point: Point) -> None:
        self._finish_click()
        self._aim = point
        self._send_move(self._monitors.to_units(point))

    def click(self, point: Point, button: Button, hold: float = 0.0) -> None:
        self._finish_click()
        units, side = self._monitors.to_units(point), self._buttons[button]
        self._is_clicking = True
        if not hold:
            self._send_click(units, side)
            return
        try:
            self._send_button(units, side, is_down=True)
            self.sleep(hold)
        finally:
            self._send_button(units, side, is_down=False)

    def press(self, key: str) -> None:
        self._finish_click()
        self._listen()  # for news of another layout
        with self._keys.passing_esc() if key.split("+")[-1] == "esc" else nullcontext():
            self._send_keys(key)

    def now(self) -> float:
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def _finish_click(self) -> None:
        """A window manager holds a click back for a moment, and loses it if the pointer moves."""
        deadline = self.now() + LONGEST_CLICK
        while self._is_clicking and self._is_any_button_down() and self.now() < deadline:
            self.sleep(0.0001)
        self._is_clicking = False

    def _pixel_of(self, units: Point) -> Point:
        """Where a unit is several pixels, the pointer is on the one that it was sent to."""
        is_on_aim = units == self._monitors.to_units(self._aim)
        return self._aim if is_on_aim else self._monitors.to_pixels(units)

    def _send_move(self, units: Point) -> None:
        self._gui.moveTo(*units)

    def _send_click(self, units: Point, side: str) -> None:
        try:
            self._send_button(units, side, is_down=True)
        finally:
            self._send_button(units, side, is_down=False)

    def _send_button(self, units: Point, side: str, is_down: bool) -> None:
        """By the inside of pyautogui, whose public functions move the pointer first."""
        inside = self._gui.platformModule
        (inside._mouseDown if is_down else inside._mouseUp)(*units, side)

    def _open_monitors(self) -> Monitors:
        return Monitors()

    def _listen(self) -> None:
        for key in self._keys.heard():
            if key in self._keys.stop_names:
                self._request = key
            else:
                self._presses.append(key)
        if (layout := self._layout()) != self._known_layout:
            self._known_layout = layout
            self._monitors.refresh()
            self._pushed_to = self.pointer()
