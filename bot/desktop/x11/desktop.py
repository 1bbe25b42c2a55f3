"""The desktop of an X server."""

from collections.abc import Collection
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext

from Xlib import X

from ..base import BaseDesktop, Busy
from ..interface import Input, Overlay
from .connection import connect
from .keys import X11Keys
from .overhearing import overhear
from .overlay import X11Overlay, can_overlay
from .windows import X11Windows

_BUTTONS_DOWN = X.Button1Mask | X.Button2Mask | X.Button3Mask


class X11Desktop(BaseDesktop, X11Windows):
    def __init__(self, stack: ExitStack, stop_keys: Collection[str]) -> None:
        X11Windows.__init__(self, display := stack.enter_context(closing(connect())))
        self._claim_display()
        is_left_handed = display.get_pointer_mapping()[0] == 3
        super().__init__(stack, X11Keys(display, stop_keys, self._client_of), is_left_handed)

    def overlay(self) -> AbstractContextManager[Overlay | None]:
        return closing(X11Overlay(self._display)) if can_overlay(self._display) else nullcontext()

    def is_button_down(self) -> bool:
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
