"""Whether this display can be captured. Only a trial tells: under Wayland there is an X server
too, whose captures fail or are black, and a nested one that works goes by the same name."""

import os
import time
from contextlib import closing

import mss
import numpy as np

from ...errors import NoDesktop, NoScreen, OnWayland
from ...frame import Frame
from .connection import connect, watching_server
from .overlay import X11Overlay, can_overlay

PROBE_SIDE, PROBE_SECONDS = 4, 0.5


def check_capture() -> None:
    if not os.environ.get("DISPLAY"):
        if os.environ.get("WAYLAND_DISPLAY"):
            raise OnWayland
        raise NoScreen("There is no screen to play on: DISPLAY is not set.")
    try:
        camera = mss.MSS()
    except mss.ScreenShotError as cause:
        raise _refusal(cause) from None
    with watching_server():
        try:
            with camera:
                if not _sees_anything(camera, camera.monitors[0]) and not _sees_a_probe(camera):
                    raise OnWayland
        except mss.ScreenShotError:
            raise OnWayland from None


def _refusal(cause: mss.ScreenShotError) -> NoDesktop:
    try:
        with closing(connect()) as display:
            depth = display.screen().root_depth
    except NoDesktop:
        return NoScreen(f"No X server lets us in at DISPLAY {os.environ['DISPLAY']}.")
    if depth in (24, 32):
        return NoDesktop(f"This screen cannot be captured. {cause}.")
    return NoDesktop(f"This screen has a colour depth of {depth} bits: set it to 24.")


def _sees_anything(camera: mss.MSS, box: dict[str, int]) -> bool:
    return bool(np.asarray(camera.grab(box))[..., :3].any())


def _sees_a_probe(camera: mss.MSS) -> bool:
    """An empty screen is black too, but would show a window of ours."""
    with closing(connect()) as display:
        if not can_overlay(display):
            return True  # Xwayland can
        with closing(X11Overlay(display)) as probe:
            probe.show(Frame(np.full((PROBE_SIDE, PROBE_SIDE, 4), 255, np.uint8)))
            box = {"left": 0, "top": 0, "width": PROBE_SIDE, "height": PROBE_SIDE}
            deadline = time.monotonic() + PROBE_SECONDS
            while not (is_seen := _sees_anything(camera, box)) and time.monotonic() < deadline:
                time.sleep(0.01)
            return is_seen
