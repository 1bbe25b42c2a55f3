"""What Tk leaves to each system: sharpness, the title bar, the monitors and the shortcut key."""

import contextlib
import ctypes
import re
import socket
import sys
from typing import TYPE_CHECKING, Any

import mss

from ..errors import NoDesktop
from ..frame import Box

if TYPE_CHECKING:
    import tkinter as tk

SYSTEM: str = sys.platform  # as a plain string, so that the type checker looks at every branch
WINDOW_CLASS = "sweepbot"
# A Mac types accents with Alt, and has its shortcuts on Command.
ALT, CTRL = ("Command", "Command") if SYSTEM == "darwin" else ("Alt", "Control")
USUAL_DPI = 96
_DARK_TITLE_BAR = 20  # DWMWA_USE_IMMERSIVE_DARK_MODE
_ctypes: Any = ctypes  # its parts for Windows are missing from the stubs of other systems


def shortcut_label(modifier: str, key: str) -> str:
    return {"Command": "⌘", "Control": "Ctrl+", "Alt": "Alt+"}[modifier] + key.upper()


def letter_of(event: "tk.Event[tk.Misc]") -> str:
    """On Windows, by the key's code, so that shortcuts also work under a Cyrillic layout."""
    if SYSTEM == "win32" and ord("A") <= event.keycode <= ord("Z"):
        return chr(event.keycode).lower()
    return event.keysym.lower()


def prepare_process() -> None:
    """Must come before the first window."""
    if SYSTEM == "win32":
        from ..desktop.win32.api import use_real_pixels

        use_real_pixels()
        # Or the taskbar would show Python's icon.
        _ctypes.WinDLL("shell32").SetCurrentProcessExplicitAppUserModelID(WINDOW_CLASS)


def name_process(root: "tk.Tk") -> None:
    """Tk on X11 gives a window its _NET_WM_PID only along with the name of its machine."""
    root.wm_client(socket.gethostname())


def scale_of(root: "tk.Tk") -> float:
    """Tk's units for each pixel of a design that was made for 100%."""
    if SYSTEM == "darwin":  # it works in points, and scales them itself
        return 1.0
    dpi = None if SYSTEM == "win32" else _font_dpi()
    return max(1.0, round(4 * (dpi or root.winfo_fpixels("1i")) / USUAL_DPI) / 4)


def _font_dpi() -> float | None:
    """X11 desktops announce their scale as Xft.dpi, and Tk applies it to fonts alone."""
    from Xlib import Xatom

    from ..desktop.x11.connection import connect

    with contextlib.suppress(NoDesktop), contextlib.closing(connect()) as server:
        found = server.screen().root.get_full_property(Xatom.RESOURCE_MANAGER, Xatom.STRING)
        if found and (dpi := re.search(r"Xft\.dpi:(?:\s|\\t)*(\d+)", str(found.value))):
            return float(dpi[1])
    return None


def colour_title_bar(root: "tk.Tk", is_dark: bool) -> None:
    if SYSTEM == "win32":
        root.update_idletasks()  # which makes the frame
        frame, value = ctypes.c_void_p(int(root.wm_frame(), 16)), ctypes.c_int(is_dark)
        _ctypes.WinDLL("dwmapi").DwmSetWindowAttribute(
            frame, _DARK_TITLE_BAR, ctypes.byref(value), ctypes.sizeof(value)
        )


def allow_focus_change(pid: int) -> None:
    """Windows lets another process hand the focus to the game only if we say that it may."""
    if SYSTEM == "win32":
        _ctypes.WinDLL("user32").AllowSetForegroundWindow(pid)


def monitors(root: "tk.Tk") -> list[Box]:
    """In Tk's units."""
    with contextlib.suppress(mss.ScreenShotError), mss.MSS() as screen:
        if each := screen.monitors[1:]:
            return [Box(m["left"], m["top"], m["width"], m["height"]) for m in each]
    return [Box(0, 0, root.winfo_screenwidth(), root.winfo_screenheight())]
