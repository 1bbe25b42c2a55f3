"""Finds the cells whose pixels differ between two frames, at a small part of a reading's cost."""

from bisect import bisect

import cv2
import numpy as np

from ..frame import Pixels
from ..game.rules import Cell
from .grid import Grid


def changed_cells(grid: Grid, before: Pixels, after: Pixels, rim: int) -> list[Cell]:
    """Between two pictures of just that grid. The outermost `rim` pixels of a cell do not count."""
    difference = cv2.absdiff(before, after).reshape(len(before), -1)  # three columns to a pixel
    left, top, width, height = cv2.boundingRect(difference)
    if not width:
        return []
    first_x, xs = _edges_around([3 * (x - grid.xs[0]) for x in grid.xs], left, width)
    first_y, ys = _edges_around([y - grid.ys[0] for y in grid.ys], top, height)
    sums = cv2.integral(difference[ys[0] : ys[-1], xs[0] : xs[-1]])
    xs, ys = xs - xs[0], ys - ys[0]
    bands = sums[ys[1:] - rim] - sums[ys[:-1] + rim]
    rows, columns = np.nonzero(bands[:, xs[1:] - 3 * rim] - bands[:, xs[:-1] + 3 * rim])
    return list(zip((columns + first_x).tolist(), (rows + first_y).tolist(), strict=True))


def _edges_around(edges: list[int], start: int, length: int) -> tuple[int, Pixels]:
    """The first cell that a stretch touches, and the edges of all that it does."""
    first = bisect(edges, start) - 1
    return first, np.array(edges[first : bisect(edges, start + length - 1) + 1])
