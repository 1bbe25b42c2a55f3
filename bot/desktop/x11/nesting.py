"""A desktop within the person's desktop, where X11's capture and input work even under Wayland."""

import contextlib
import os
import shutil
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from ...errors import BadFile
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
TO_END = 2.0  # seconds for a program to save its scores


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
            stack.enter_context(running([manager]))
        yield


@contextmanager
def running(command: Sequence[str]) -> Iterator["subprocess.Popen[bytes]"]:
    """Runs a program on a session bus of its own. On the person's bus it could hand its window
    over to a copy that is running outside."""
    if not shutil.which(command[0]):
        raise BadFile(f"There is no program {command[0]!r}.")
    bus = ["dbus-run-session", "--"] if shutil.which("dbus-run-session") else []
    quiet = subprocess.DEVNULL
    environment = {
        k: v for k, v in os.environ.items() if k not in (*UNSET, "DBUS_SESSION_BUS_ADDRESS")
    }
    process = subprocess.Popen(
        [*bus, *command],
        env=environment,
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        start_new_session=True,
    )
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(TO_END)
