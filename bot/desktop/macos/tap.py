"""An event tap, which takes our keys from other programs and overhears clicks."""

import os
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import Quartz

from ...frame import Point
from ..interface import Button
from .keyboard import MODIFIERS, NAMES, name_of
from .pool import pooled

Ear = Callable[[str | None, Point, Button | None], None]  # a key or a button, and a place in points

CLICKS = (
    Quartz.kCGEventLeftMouseDown,
    Quartz.kCGEventRightMouseDown,
    Quartz.kCGEventOtherMouseDown,
)
BUTTONS: dict[int, Button] = {0: "primary", 1: "secondary", 2: "middle"}


class Tap:
    def __init__(self, stack: ExitStack, stop_keys: Collection[str]) -> None:
        self._taken: set[str] = set()
        self._heard: deque[str] = deque()
        self._ears: list[Ear] = []
        self._is_esc_passing = False
        mask = sum(1 << kind for kind in (Quartz.kCGEventKeyDown, *CLICKS))
        where = Quartz.kCGSessionEventTap, Quartz.kCGHeadInsertEventTap
        self._port = Quartz.CGEventTapCreate(
            *where, Quartz.kCGEventTapOptionDefault, mask, self._on_event, None
        )
        if self._port:
            threading.Thread(target=self._serve, daemon=True).start()
            stack.callback(Quartz.CFMachPortInvalidate, self._port)  # which ends the run loop
        self.stop_names = tuple(stack.enter_context(self.taking(stop_keys, ())))

    def heard(self) -> list[str]:
        return [self._heard.popleft() for _ in range(len(self._heard))]

    @contextmanager
    def taking(self, keys: Collection[str], windows: Collection[int]) -> Iterator[list[str]]:
        taken = [key for key in keys if self._port and key in {*NAMES.values()} - self._taken]
        self._taken.update(taken)
        try:
            yield taken
        finally:
            self._taken.difference_update(taken)

    @contextmanager
    def passing_esc(self) -> Iterator[None]:
        before, self._is_esc_passing = self._is_esc_passing, True
        try:
            yield
        finally:
            self._is_esc_passing = before

    @contextmanager
    def overhearing(self, ear: Ear) -> Iterator[None]:
        self._ears.append(ear)
        try:
            yield
        finally:
            self._ears.pop()

    def _serve(self) -> None:
        source = Quartz.CFMachPortCreateRunLoopSource(None, self._port, 0)
        loop = Quartz.CFRunLoopGetCurrent()
        Quartz.CFRunLoopAddSource(loop, source, Quartz.kCFRunLoopDefaultMode)
        Quartz.CFRunLoopRun()

    @pooled()
    def _on_event(self, _: Any, kind: int, event: Any, __: Any) -> Any:
        """Returns the event to pass it on, and None to take it."""
        if kind == Quartz.kCGEventKeyDown:
            return self._on_key(event)
        if kind in CLICKS:
            number = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGMouseEventButtonNumber)
            if button := BUTTONS.get(number):
                is_ctrl_click = Quartz.CGEventGetFlags(event) & Quartz.kCGEventFlagMaskControl
                self._tell(None, event, "secondary" if is_ctrl_click and not number else button)
        else:  # macOS has switched the tap off, as it does with a slow one
            Quartz.CGEventTapEnable(self._port, True)
        return event

    def _on_key(self, event: Any) -> Any:
        field, flags = Quartz.CGEventGetIntegerValueField, Quartz.CGEventGetFlags(event)
        name = name_of(field(event, Quartz.kCGKeyboardEventKeycode))
        # Our own Esc arrives some time after it was sent, so it is known by its sender.
        is_ours = field(event, Quartz.kCGEventSourceUnixProcessID) == os.getpid()
        if not name or (is_ours and name == "Esc"):
            return event
        held = "".join(f"{modifier}+" for modifier, (_, flag) in MODIFIERS.items() if flags & flag)
        # Esc stops with any modifier but Command, whose chords are the system's.
        is_passing = ("command" in held or self._is_esc_passing) if name == "Esc" else held
        if is_passing or name not in self._taken:
            self._tell(held + name.lower(), event)
            return event
        if not field(event, Quartz.kCGKeyboardEventAutorepeat):
            self._heard.append(name)
        return None

    def _tell(self, key: str | None, event: Any, button: Button | None = None) -> None:
        place = Quartz.CGEventGetLocation(event)
        for ear in self._ears:
            ear(key, (int(place.x), int(place.y)), button)
