"""The screen, in the pixels of a capture and in the units that place a window."""

import contextlib
from functools import cache

from ...desktop import screenshot
from ...desktop.systems import SYSTEM
from ...frame import Box
from ...vision.images import to_pillow
from ..messages import Screen


def capture_screen() -> Screen:
    frame, scale = screenshot.capture_screen()
    return Screen(to_pillow(frame.pixels), frame.box, _scaled(frame.box, scale))


def in_units(box: Box) -> Box:
    """Only macOS has units that are not pixels."""
    return _scaled(box, _pixels_per_point()) if SYSTEM == "darwin" else box


def _scaled(box: Box, scale: float) -> Box:
    return Box(*(round(value / scale) for value in box))


@cache
def _pixels_per_point() -> float:
    with contextlib.closing(screenshot.open_monitors()) as monitors:
        return float(monitors.scale)
