"""X servers of our own: one with no monitor, and one in a window on the person's desktop."""

import os
import secrets
import shutil
import socket
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...errors import NoDesktop
from .children import child

_FAMILY_LOCAL = 256


@contextmanager
def private_display(width: int = 1280, height: int = 900) -> Iterator[str]:
    """Runs Xvfb on a free display number, and yields a value for DISPLAY."""
    if not shutil.which("Xvfb"):
        raise NoDesktop("There is no screen to play on, and no Xvfb to stand in for one.")
    with _serving("Xvfb", "-screen", "0", f"{width}x{height}x24") as display:
        yield display


@contextmanager
def nested_display(width: int = 1280, height: int = 900) -> Iterator[dict[str, str]]:
    """Runs an X server in a window, and yields the variables that lead a program to it."""
    if shutil.which("Xephyr") and os.environ.get("DISPLAY"):
        command = ["Xephyr", "-screen", f"{width}x{height}", "-title", "sweepbot", "-no-host-grab"]
    elif shutil.which("Xwayland") and os.environ.get("WAYLAND_DISPLAY"):
        command = ["Xwayland"]
    elif os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        raise NoDesktop("Nesting needs Xephyr (xserver-xephyr on Debian), or Xwayland on Wayland.")
    else:
        raise NoDesktop(
            "There is no screen to nest in: neither DISPLAY nor WAYLAND_DISPLAY is set."
        )
    with tempfile.TemporaryDirectory(prefix="sweepbot-") as folder:
        # Without a cookie, any user of this machine could watch the game and type into it.
        (authority := Path(folder) / "authority").write_bytes(_new_cookie())
        with _serving(*command, "-auth", str(authority)) as display:
            yield {"DISPLAY": display, "XAUTHORITY": str(authority)}


def _new_cookie() -> bytes:
    """An Xauthority entry for any display of this host."""
    fields = socket.gethostname().encode(), b"", b"MIT-MAGIC-COOKIE-1", secrets.token_bytes(16)
    return struct.pack(">H", _FAMILY_LOCAL) + b"".join(
        struct.pack(">H", len(f)) + f for f in fields
    )


@contextmanager
def _serving(program: str, *options: str) -> Iterator[str]:
    # -noreset: by default the server restarts, refusing connections, when its last client leaves.
    command = [program, *options, "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with child(command, stdout=subprocess.PIPE) as server:
        if not (number := server.stdout.readline().strip() if server.stdout else b""):
            raise NoDesktop(f"{program} did not start.")
        yield f":{os.fsdecode(number)}"
