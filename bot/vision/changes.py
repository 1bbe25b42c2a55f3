"""Finds the cells whose pixels differ between two frames, at a small part of a reading's cost."""

from bisect import bisect

import cv2
import numpy as np

from ..frame import Frame, Pixels
from ..game.rules import Cell
from .board import BoardReader
from .grid import Grid
from .looks import board_pixels


def changed_cells(grid: Grid, before: Frame, after: Frame, rim: int = 0) -> list[Cell]:
    """The outermost `rim` pixels of each cell do not count."""
    difference = cv2.absdiff(board_pixels(before, grid), board_pixels(after, grid))
    channels = difference.reshape(len(difference), -1)
    left, top, width, height = cv2.boundingRect(channels)
    if not width:
        return []
    first_x, xs = _edges_around([3 * (x - grid.xs[0]) for x in grid.xs], left, width)
    first_y, ys = _edges_around([y - grid.ys[0] for y in grid.ys], top, height)
    sums = cv2.integral(cv2.min(channels[ys[0] : ys[-1], xs[0] : xs[-1]], np.ones(1)))
    xs, ys = xs - xs[0], ys - ys[0]
    bands = sums[ys[1:] - rim] - sums[ys[:-1] + rim]
    rows, columns = np.nonzero(bands[:, xs[1:] - 3 * rim] - bands[:, xs[:-1] + 3 * rim])
    return list(zip((columns + first_x).tolist(), (rows + first_y).tolist(), strict=True))


def _edges_around(edges: list[int], start: int, length: int) -> tuple[int, Pixels]:
    """The first cell that a stretch touches, and the edges of all that it does."""
    first = bisect(edges, start) - 1
    return first, np.array(edges[first : bisect(edges, start + length - 1) + 1])


class ChangeReader:
    """Follows a board in a known skin from frame to frame."""

    def __init__(self, reader: BoardReader, frame: Frame) -> None:
        self._reader, self._last = reader, frame

    def read(self, frame: Frame) -> dict[Cell, str]:
        """What each changed cell shows now, or "" where no template is sure of it."""
        grid, before, self._last = self._reader.grid, self._last, frame
        board = Frame(board_pixels(frame, grid), grid.box[:2])
        return {
            cell: self._reader.sure_symbol(board.crop(grid.cell_box(cell)).pixels)
            for cell in changed_cells(grid, before, frame)
        }
