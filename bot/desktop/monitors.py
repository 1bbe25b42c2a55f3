"""The monitors as one picture, and the way between its pixels and the pointer's units.

On a Retina screen a unit is two pixels. With monitors of different scales, all are captured at the
largest, so that a point means one thing everywhere.
"""

import math
import time
from fractions import Fraction

import cv2
import mss
import numpy as np

from ..frame import Box, Frame, Point

TRIAL_SIDE = 40  # units; a whole number of pixels at any usual scale
MOST_TRIES = 10


class Monitors:
    def __init__(self) -> None:
        self._camera = mss.MSS()
        self._measure()

    def close(self) -> None:
        self._camera.close()

    def refresh(self) -> None:
        """For a screen that has changed, or is changing still. An mss object knows one layout."""
        for tries_left in reversed(range(MOST_TRIES)):
            self._camera.close()
            self._camera = mss.MSS()
            try:
                self._measure()
                return
            except mss.ScreenShotError:
                if not tries_left:
                    raise
                time.sleep(0.1)

    def _measure(self) -> None:
        """Only a trial capture tells what the camera's pixels are."""
        self._all, *self._each = self._boxes()
        scales = [self._scale_of(monitor) for monitor in self._each or [self._all]]
        largest = max(scales)
        self.scale = int(largest) if largest.denominator == 1 else largest  # fractions are slow
        # A capture that starts on a multiple of this starts on a whole pixel of every monitor.
        self._step = math.lcm(*(scale.denominator for scale in scales))
        self.screen = self.in_pixels(self._all)

    def _boxes(self) -> list[Box]:
        """Of all monitors together, and then of each."""
        return [Box(m["left"], m["top"], m["width"], m["height"]) for m in self._camera.monitors]

    def capture(self, box: Box) -> Frame:
        """The part of a box that is on the screen."""
        try:
            return self._capture(box)
        except mss.ScreenShotError:  # the screen may have shrunk this instant
            self.refresh()
            return self._capture(box)

    def _capture(self, box: Box) -> Frame:
        box = box.overlap(self.screen)
        if not box.area:
            return Frame(np.zeros((0, 0, 3), np.uint8))
        step = self._step * self.scale
        left, top = (self._step * math.floor(edge / step) for edge in (box.left, box.top))
        right, bottom = (self._step * math.ceil(edge / step) for edge in (box.right, box.bottom))
        units = Box(left, top, right - left, bottom - top).overlap(self._all)
        shot = self._camera.grab((units.left, units.top, units.right, units.bottom))
        pixels, taken = cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR), self.in_pixels(units)
        if len(pixels) != taken.height:  # from a monitor of a smaller scale
            more = taken.height / len(pixels)
            pixels = cv2.resize(pixels, None, fx=more, fy=more, interpolation=cv2.INTER_NEAREST)
        return Frame(pixels, taken[:2]).crop(box)

    def to_units(self, point: Point) -> Point:
        return math.floor(point[0] / self.scale), math.floor(point[1] / self.scale)

    def to_pixels(self, point: Point) -> Point:
        return math.ceil(point[0] * self.scale), math.ceil(point[1] * self.scale)

    def in_pixels(self, units: Box) -> Box:
        (left, top), (right, bottom) = map(self.to_pixels, (units[:2], (units.right, units.bottom)))
        return Box(left, top, right - left, bottom - top)

    def is_corner(self, point: Point) -> bool:
        x, y = self.to_units(point)
        return any(
            x in (box.left, box.right - 1) and y in (box.top, box.bottom - 1)
            for box in (self._all, *self._each)
        )

    def _scale_of(self, monitor: Box) -> Fraction:
        shot = self._camera.grab(
            (*monitor[:2], monitor.left + TRIAL_SIDE, monitor.top + TRIAL_SIDE)
        )
        return Fraction(len(np.asarray(shot)), TRIAL_SIDE).limit_denominator(8)
