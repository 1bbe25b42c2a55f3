"""Groups cells by look. A board has hundreds of cells, and about a dozen looks."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

import cv2
import numpy as np

from ...frame import Frame, Pixels
from ..grid import Grid

SIDE = 20  # of a thumbnail
ALIKE = 7  # cells whose thumbnails differ by no more at any pixel have one look
AS_BRIGHT = 2.5  # on average, since a covered tile may be only a little darker than an open one
MOST_REMEMBERED = 50_000_000  # bytes of cells; an animated client never repeats itself


def board_pixels(frame: Frame, grid: Grid) -> Pixels:
    """A grid may overhang its frame by a few pixels."""
    box, seen = grid.box, frame.crop(grid.box)
    pixels, inner = seen.pixels, seen.box
    if inner != box:
        rows = inner.top - box.top, box.bottom - inner.bottom
        columns = inner.left - box.left, box.right - inner.right
        pixels = cv2.copyMakeBorder(pixels, *rows, *columns, cv2.BORDER_REPLICATE)
    return pixels


def cut_cells(frame: Frame, grid: Grid) -> Iterator[Pixels]:
    """Each cell's pixels, row by row."""
    pixels, grid = board_pixels(frame, grid), grid.moved((-grid.xs[0], -grid.ys[0]))
    for top, bottom in pairwise(grid.ys):
        for left, right in pairwise(grid.xs):
            yield pixels[top:bottom, left:right]


def thumbnail(cell: Pixels, side: int = SIDE) -> Pixels:
    """A cell at a standard size, soft enough that scale and anti-aliasing matter little."""
    how = cv2.INTER_AREA if len(cell) > side else cv2.INTER_LINEAR
    return cv2.GaussianBlur(cv2.resize(cell, (side, side), interpolation=how), (3, 3), 0.8)


class Looks:
    """The looks seen so far, numbered from 0. A cell seen before costs one dictionary look-up."""

    def __init__(self) -> None:
        self.samples: list[Pixels] = []
        self.thumbnails: list[Pixels] = []
        self._brightness: list[float] = []
        self._by_pixels: dict[tuple[int, bytes], int] = {}
        self._bytes = 0

    @property
    def is_full(self) -> bool:
        return self._bytes > MOST_REMEMBERED

    def layout(self, frame: Frame, grid: Grid) -> Pixels:
        """The look of each cell, as rows."""
        looks = [self.look_of(cell) for cell in cut_cells(frame, grid)]
        return np.array(looks).reshape(grid.height, grid.width)

    def look_of(self, cell: Pixels) -> int:
        key = len(cell), cell.tobytes()
        if key not in self._by_pixels:
            self._by_pixels[key] = self._nearest_or_new(cell)
            self._bytes += cell.size
        return self._by_pixels[key]

    def among(self, looks: Collection[int], cell: Pixels) -> int | None:
        """Which of these looks a cell has. A frame of an animation is not remembered."""
        if (look := self._by_pixels.get((len(cell), cell.tobytes()))) is not None:
            return look if look in looks else None
        small = thumbnail(cell)
        return self._first_alike(looks, small, float(small.mean()))

    def _first_alike(self, looks: Iterable[int], small: Pixels, brightness: float) -> int | None:
        for look in looks:
            if (
                abs(self._brightness[look] - brightness) <= AS_BRIGHT
                and cv2.norm(small, self.thumbnails[look], cv2.NORM_INF) <= ALIKE
            ):
                return look
        return None

    def _nearest_or_new(self, cell: Pixels) -> int:
        small = thumbnail(cell)
        brightness = float(small.mean())
        nearest = np.argsort(np.abs(np.subtract(self._brightness, brightness)), kind="stable")
        if (look := self._first_alike(nearest[:30].tolist(), small, brightness)) is not None:
            return look
        self.samples.append(cell.copy())
        self.thumbnails.append(small)
        self._brightness.append(brightness)
        return len(self.samples) - 1
