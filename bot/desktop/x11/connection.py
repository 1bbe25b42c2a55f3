"""Connects python3-xlib and pyautogui to the X server, around their known faults."""

import contextlib
import io
import sys
import warnings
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


def connect() -> tuple[Any, Any]:
    """An Xlib display, and the pyautogui module, which connects as it is imported."""
    xauth.Xauthority = _LenientAuthority
    # We use neither, and without tkinter the first of them ends the process.
    for helper in ("mouseinfo", "pyscreeze"):
        sys.modules.setdefault(helper, None)  # type: ignore[arg-type]
    try:
        # Xlib prints its warnings to standard output, where our JSON goes.
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            import pyautogui

            connection = display.Display()
    except error.DisplayError as cause:
        raise NoDesktop(f"The X server cannot be used: {cause}.") from None
    # We wait for conditions instead of pausing, and watch the corners of every monitor ourselves.
    pyautogui.PAUSE, pyautogui.FAILSAFE = 0, False
    return connection, pyautogui
