"""Notices a board that is partly hidden. Played as a smaller one, its numbers would lie."""

import numpy as np

from ..errors import CutOff
from ..frame import Frame, Pixels
from .grid import Grid
from .walls import REACH, turned, walls

RUNNING_ON = 3  # this many walls in a row that run on past the last cells are no accident


def check_whole(frame: Frame, grid: Grid) -> None:
    grid = grid.moved((-frame.origin[0], -frame.origin[1]))
    xs, ys = np.array(grid.xs), np.array(grid.ys)
    if _runs_on(frame.pixels, xs, ys) or _runs_on(turned(frame.pixels), ys, xs):
        raise CutOff(
            "Part of the board is cut off or covered: uncover it, enlarge the window or zoom out."
        )


def _runs_on(image: Pixels, lines: Pixels, rows: Pixels) -> bool:
    """Whether the vertical walls go on above the first row, or below the last."""
    pitch, height = float(np.diff(lines).mean()), float(np.diff(rows).mean())
    for edge, outwards in ((rows[0], -1), (rows[-1], 1)):
        whole = np.sort(edge + outwards * height * np.array([0, 1]))
        if whole[0] >= 0 and whole[1] <= len(image):
            found = walls(image, whole, lines[1:-1], pitch)[0]
            between = walls(image, whole, (lines[1:-1] + lines[2:]) / 2, pitch / 2)[0]
            if "1" * RUNNING_ON in "".join(map(str, (found & ~between).astype(int))):
                return True
        # A sliver of a row is left where the board ends in the middle of its cells.
        near = max(2, REACH * height)
        sliver = np.sort(edge + outwards * np.array([near, near + max(2, 0.08 * height)]))
        if sliver[0] >= 0 and sliver[1] <= len(image):
            found = walls(image, sliver, lines[1:-1], pitch)[0]
            between = walls(image, sliver, (lines[1:-1] + lines[2:]) / 2, pitch / 2)[0]
            if found.mean() > 0.85 and between.mean() < 0.6:
                return True
    return False
