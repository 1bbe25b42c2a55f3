"""The desktop of an X server."""

import math
from collections.abc import Collection
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext, suppress
from typing import Any

from Xlib import X, error
from Xlib.protocol import request

from ...frame import Box, Point
from ..base import BaseDesktop, Busy
from ..interface import Input, Overlay, Survey
from .connection import connect, watching_server
from .keyboard import Keyboard
from .keys import X11Keys
from .mouse import Mouse
from .overhearing import overhear
from .overlay import X11Overlay, can_overlay
from .windows import X11Windows

TO_APPEAR = 0.25  # seconds from the making of a window to its showing
_BUTTONS_DOWN = X.Button1Mask | X.Button2Mask | X.Button3Mask


class X11Desktop(X11Windows, BaseDesktop):
    has_plain_middle_click = True

    def __init__(self, stack: ExitStack, stop_keys: Collection[str]) -> None:
        stack.enter_context(watching_server())
        X11Windows.__init__(self, display := stack.enter_context(closing(connect())))
        self._claim_display()
        is_left_handed = display.get_pointer_mapping()[0] == 3
        keys = X11Keys(display, stop_keys, self._client_of, self._note_event)
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask | X.StructureNotifyMask)
        self._new_window_at, self._rearrangements = -math.inf, 0
        display.sync()
        BaseDesktop.__init__(self, stack, keys, is_left_handed)
        self._mouse = Mouse(self._gui, display)
        self._keyboard = stack.enter_context(closing(Keyboard(display)))

    def overlay(self) -> AbstractContextManager[Overlay | None]:
        return closing(X11Overlay(self._display)) if can_overlay(self._display) else nullcontext()

    def pointer(self) -> Point:
        state = self._root.query_pointer()
        self._is_clicking &= bool(state.mask & _BUTTONS_DOWN)  # which saves asking again
        return self._pixel_of((state.root_x, state.root_y))

    def survey(self, window: int) -> Survey:
        """The three questions travel together."""
        ask = {"display": self._display.display, "defer": True}
        focus = request.GetInputFocus(**ask)
        place = request.GetGeometry(drawable=window, **ask)
        state = request.QueryPointer(window=self._root, **ask)
        box = None
        with suppress(error.XError):
            place.reply()
            box = Box(place.x, place.y, place.width, place.height)
        focus.reply()
        state.reply()
        pointer, under = self._pixel_of((state.root_x, state.root_y)), state.child
        focused = self._top_in_focus(focus.focus, likely=window if box else None)
        self._listen()
        is_window_coming = self.now() - self._new_window_at < TO_APPEAR
        return Survey(pointer, under.id if under else None, focused, box, is_window_coming)

    def _layout(self) -> object:
        return self._rearrangements

    def _note_event(self, event: Any) -> None:
        if event.type == X.CreateNotify:
            self._note_new_window(event.window.id)
        elif event.type == X.ConfigureNotify and event.window == self._root:
            self._rearrangements += 1

    def _note_new_window(self, window: int) -> None:
        """A window manager that is busy with a new window would hand it a click that it holds.

        A desktop that makes windows all the time must not halt us for good.
        """
        if not self._is_our_own(window) and self.now() - self._new_window_at > 4 * TO_APPEAR:
            self._new_window_at = self.now()

    def _send_move(self, units: Point) -> None:
        self._mouse.move(units)

    def _send_click(self, units: Point, side: str) -> None:
        self._mouse.click(units, side)

    def _send_button(self, units: Point, side: str, is_down: bool) -> None:
        self._mouse.set_button(units, side, is_down)

    def _send_keys(self, chord: str) -> None:
        self._keyboard.press(chord)

    def _is_any_button_down(self) -> bool:
        return bool(self._root.query_pointer().mask & _BUTTONS_DOWN)

    def _overhear(self, keys: bool) -> AbstractContextManager[list[Input]]:
        return overhear(self._display, keys)

    def _claim_display(self) -> None:
        """By a selection, which the server frees however its owner ends."""
        display = self._display
        name, holder = display.get_atom("_SWEEPBOT"), self._root.create_window(0, 0, 1, 1, 0, 0)
        display.grab_server()  # so that two bots cannot both find it free
        if is_free := not display.get_selection_owner(name):
            holder.set_selection_owner(name, X.CurrentTime)
        display.ungrab_server()
        display.sync()
        if not is_free:
            raise Busy
