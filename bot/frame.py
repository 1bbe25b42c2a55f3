"""Pictures of the screen, and rectangles on it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Point = tuple[int, int]
Pixels = NDArray[Any]  # rows x columns x (blue, green, red), as OpenCV has them


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width // 2, self.top + self.height // 2

    @property
    def area(self) -> int:
        return self.width * self.height

    def contains(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def grown(self, margin: int) -> "Box":
        return Box(
            self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def moved(self, by: Point) -> "Box":
        return Box(self.left + by[0], self.top + by[1], self.width, self.height)

    def overlap(self, other: "Box") -> "Box":
        """The part in both boxes, which has no area if they do not meet."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, max(0, right - left), max(0, bottom - top))


@dataclass(frozen=True, eq=False)
class Frame:
    """A picture, and where its top left pixel lies on the screen."""

    pixels: Pixels
    origin: Point = (0, 0)

    @property
    def box(self) -> Box:
        return Box(*self.origin, self.pixels.shape[1], self.pixels.shape[0])

    def moved(self, by: Point) -> "Frame":
        return Frame(self.pixels, self.box.moved(by)[:2])

    def paste(self, other: "Frame") -> None:
        """Overwrites the part that the two have in common."""
        self.crop(other.box).pixels[:] = other.crop(self.box).pixels

    def padded(self, box: Box) -> "Frame":
        """Exactly that box, with black for what this frame lacks."""
        if self.box == box:
            return self
        whole = Frame(np.zeros((box.height, box.width, 3), np.uint8), box[:2])
        whole.paste(self)
        return whole

    def crop(self, box: Box) -> "Frame":
        """The part of this frame inside a box on the screen."""
        box = box.overlap(self.box)
        x, y = box.left - self.origin[0], box.top - self.origin[1]
        return Frame(self.pixels[y : y + box.height, x : x + box.width], (box.left, box.top))
