"""A private X server with no monitor."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from ...errors import NoDesktop


@contextmanager
def private_display(width: int = 1280, height: int = 900) -> Iterator[str]:
    """Runs Xvfb on a free display number, and yields a value for DISPLAY."""
    if not shutil.which("Xvfb"):
        raise NoDesktop("There is no screen to play on, and no Xvfb to stand in for one.")
    # -noreset: by default the server restarts, refusing connections, when its last client leaves.
    options = f"-displayfd 1 -screen 0 {width}x{height}x24 -nolisten tcp -noreset".split()
    # In a session of its own, so that Ctrl+C stops us before it takes our screen away.
    with subprocess.Popen(
        ["Xvfb", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as server:
        try:
            if not (number := server.stdout.readline().strip() if server.stdout else b""):
                raise NoDesktop("Xvfb did not start.")
            yield f":{os.fsdecode(number)}"
        finally:
            server.terminate()
