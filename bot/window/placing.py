"""Where the window goes: on its monitor, and clear of the game."""

import math
from collections.abc import Sequence

from ..frame import Box

TASKBAR = 52  # at 100%


def usable(monitor: Box, bar: int) -> Box:
    """Without the room that a taskbar or a dock may take below, and a menu bar above."""
    return Box(monitor.left, monitor.top + bar // 2, monitor.width, monitor.height - bar - bar // 2)


def nearest(window: Box, areas: Sequence[Box]) -> Box:
    return max(areas, key=lambda a: (a.overlap(window).area, -math.dist(a.centre, window.centre)))


def inside(window: Box, area: Box) -> Box:
    """The window moved, and if need be shrunk, into an area."""
    width, height = min(window.width, area.width), min(window.height, area.height)
    left = min(max(window.left, area.left), area.right - width)
    return Box(left, min(max(window.top, area.top), area.bottom - height), width, height)


def clear_of(game: Box, window: Box, areas: Sequence[Box], least: tuple[int, int]) -> Box | None:
    """The place beside the game that shrinks the window least, and then moves it least.

    None if it would have to be smaller than `least`.
    """
    places = [
        inside(window, free)
        for area in areas
        for free in (
            area.overlap(Box(area.left, area.top, game.left - area.left, area.height)),
            area.overlap(Box(game.right, area.top, area.right - game.right, area.height)),
            area.overlap(Box(area.left, area.top, area.width, game.top - area.top)),
            area.overlap(Box(area.left, game.bottom, area.width, area.bottom - game.bottom)),
        )
        if free.width >= least[0] and free.height >= least[1]
    ]
    return max(places, key=lambda p: (p.area, -math.dist(p[:2], window[:2])), default=None)


def around(boxes: Sequence[Box]) -> Box:
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    return Box(left, top, max(b.right for b in boxes) - left, max(b.bottom for b in boxes) - top)
