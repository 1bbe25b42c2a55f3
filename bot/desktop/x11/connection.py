"""Connects python3-xlib, which pyautogui uses too, to the X server, around its known faults."""

import contextlib
import io
from typing import Any

from Xlib import display, error, xauth

from ...errors import NoDesktop

_Authority: Any = xauth.Xauthority


class _LenientAuthority(_Authority):  # type: ignore[misc]
    """Copes with no Xauthority file, and with cookies for any display, as GNOME writes them."""

    entries: list[tuple[Any, ...]]

    def __init__(self, filename: str | None = None) -> None:
        self.entries = []
        with contextlib.suppress(error.XauthError):
            super().__init__(filename)

    def get_best_auth(self, family: int, address: Any, number: int, *types: Any) -> Any:
        ours = str(number).encode()
        self.entries = [(*entry[:2], entry[2] or ours, *entry[3:]) for entry in self.entries]
        return super().get_best_auth(family, address, number, *types)


def connect() -> Any:
    xauth.Xauthority = _LenientAuthority
    try:
        # Xlib prints its warnings to standard output, where our JSON goes.
        with contextlib.redirect_stdout(io.StringIO()):
            return display.Display()
    except error.DisplayError as cause:
        raise NoDesktop(f"The X server cannot be used: {cause}.") from None
