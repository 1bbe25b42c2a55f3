"""A desktop within the person's desktop, where X11's capture and input work even under Wayland."""

import contextlib
import os
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager

from Xlib import X

from ...errors import BadFile
from .children import child
from .connection import connect
from .server import nested_display

ON_X11 = {
    "XDG_SESSION_TYPE": "x11",
    "GDK_BACKEND": "x11",
    "QT_QPA_PLATFORM": "xcb",
    "SDL_VIDEODRIVER": "x11",
    "MOZ_ENABLE_WAYLAND": "0",
}
# Importing cv2 sets the last two, which make any other Qt program abort.
UNSET = ("WAYLAND_DISPLAY", "QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR")
WINDOW_MANAGERS = ("openbox", "xfwm4", "metacity", "marco", "icewm", "fluxbox")
TO_START = 20.0  # seconds for a window manager


@contextmanager
def nested_desktop() -> Iterator[None]:
    """Until the block ends, this process and those that it starts are on a nested X server."""
    with ExitStack() as stack:
        inside = stack.enter_context(nested_display())
        stack.callback(os.environ.update, dict(os.environ))
        os.environ.update(inside | ON_X11)
        for name in UNSET:
            os.environ.pop(name, None)
        # Games play without one too, but their windows cannot be moved, nor dialogs focused.
        if manager := next(filter(shutil.which, WINDOW_MANAGERS), None):
            _await_manager(stack.enter_context(running([manager])))
        yield


def _await_manager(manager: "subprocess.Popen[bytes]") -> None:
    """A window that asks to be shown while openbox starts may never be. So one of ours goes
    first, and asks again until the manager shows it."""
    deadline = time.monotonic() + TO_START
    with contextlib.closing(connect()) as display:
        root = display.screen().root
        probe = root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        while manager.poll() is None and time.monotonic() < deadline:
            if root.get_attributes().all_event_masks & X.SubstructureRedirectMask:
                probe.map()
            if probe.get_attributes().map_state == X.IsViewable:
                return
            time.sleep(0.02)


def running(command: Sequence[str]) -> AbstractContextManager["subprocess.Popen[bytes]"]:
    """Runs a program on a session bus of its own. On the person's bus it could hand its window
    over to a copy that is running outside."""
    if not shutil.which(command[0]):
        raise BadFile(f"There is no program {command[0]!r}.")
    bus = ["dbus-run-session", "--"] if shutil.which("dbus-run-session") else []
    environment = {
        k: v for k, v in os.environ.items() if k not in (*UNSET, "DBUS_SESSION_BUS_ADDRESS")
    }
    return child([*bus, *command], environment=environment)
