"""Monitors, mss and pyautogui made of arrays, as their documentation describes them."""

from fractions import Fraction

import cv2
import numpy as np
from mss import ScreenShotError

from sweepbot.frame import Box


class Camera:
    """A grab comes at the largest scale among the monitors that it touches, as on macOS."""

    def __init__(self, *monitors):
        self.scales = {Box(*box): Fraction(scale) for box, scale in monitors}
        left, top = (min(box[axis] for box in self.scales) for axis in (0, 1))
        right, bottom = max(b.right for b in self.scales), max(b.bottom for b in self.scales)
        boxes = Box(left, top, right - left, bottom - top), *self.scales
        self.monitors = [box._asdict() for box in boxes]
        rng = np.random.default_rng(0)
        self.pictures = {
            box: rng.integers(0, 255, (int(box.height * scale), int(box.width * scale), 4), "u1")
            for box, scale in self.scales.items()
        }

    def close(self):
        pass

    def grab(self, edges):
        assert all(isinstance(edge, int) for edge in edges)
        box = Box(edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1])
        if box.overlap(Box(**self.monitors[0])) != box:
            raise ScreenShotError("off the screen")
        touched = [monitor for monitor in self.scales if monitor.overlap(box).area]
        scale = max((self.scales[monitor] for monitor in touched), default=1)
        shot = np.zeros((round(box.height * scale), round(box.width * scale), 4), np.uint8)
        for monitor in touched:
            part = monitor.overlap(box)
            target = shot[_slices(part, box, scale)]
            pixels = self.pictures[monitor][_slices(part, monitor, self.scales[monitor])]
            target[:] = cv2.resize(pixels, target.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        return shot


def _slices(part, whole, scale):
    rows, columns = (part.top, part.bottom), (part.left, part.right)
    return tuple(
        slice(*(round((edge - start) * scale) for edge in edges))
        for edges, start in ((rows, whole.top), (columns, whole.left))
    )


class Gui:
    def __init__(self):
        self.at, self.events, self.platformModule = (50, 50), [], self

    def position(self):
        return self.at

    def moveTo(self, x, y):
        self.at = x, y
        self.events.append(("move", self.at))

    def _mouseDown(self, x, y, button):
        self.events.append(("down", (x, y), button))

    def _mouseUp(self, x, y, button):
        self.events.append(("up", (x, y), button))
