"""The screen, in the pixels of a capture and in the units that place a window."""

import contextlib
from functools import cache

import mss

from ...desktop.monitors import Monitors
from ...desktop.systems import SYSTEM, check_display
from ...errors import NoDesktop
from ...frame import Box
from ...vision.images import to_pillow
from ..messages import Screen


def capture_screen() -> Screen:
    check_display()
    try:
        with contextlib.closing(_open_monitors()) as monitors:
            box = monitors.screen
            picture = to_pillow(monitors.capture(box).pixels)
            return Screen(picture, box, _scaled(box, float(monitors.scale)))
    except mss.ScreenShotError as cause:
        raise NoDesktop(f"The screen cannot be captured: {cause}.") from None


def in_units(box: Box) -> Box:
    """Only macOS has units that are not pixels."""
    return _scaled(box, _pixels_per_point()) if SYSTEM == "darwin" else box


def _scaled(box: Box, scale: float) -> Box:
    return Box(*(round(value / scale) for value in box))


@cache
def _pixels_per_point() -> float:
    with contextlib.closing(_open_monitors()) as monitors:
        return float(monitors.scale)


def _open_monitors() -> Monitors:
    if SYSTEM == "darwin":
        from ...desktop.macos.monitors import MacMonitors

        return MacMonitors()
    return Monitors()
