"""Notices a board that is partly hidden. Played as a smaller one, its numbers would lie."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..errors import CutOff
from ..frame import Frame, Pixels
from .grid import Grid
from .walls import FAINTEST, REACH, turned, wall_strengths

FADING = 0.2  # of the last row's walls: anything fainter is only JPEG's echo of them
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
    height = float(np.diff(rows).mean())
    near = max(2, REACH * height)
    for edge, outwards in ((rows[0], -1), (rows[-1], 1)):
        last, whole, sliver = (
            np.sort(edge + outwards * np.array(span))
            for span in ((-height, 0), (0, height), (near, near + max(2, 0.08 * height)))
        )
        least = np.maximum(FAINTEST, FADING * np.median(_strengths(image, lines, last)[0]))
        # Where a window hides part of the board, whole cells go on beside it.
        beside = _walled(image, lines, whole, least)
        if sliding_window_view(beside, min(RUNNING_ON, len(beside))).all(axis=1).any():
            return True
        # Where the board ends in the middle of its cells, a sliver of them is left.
        if _walled(image, lines, sliver, least).mean() > 0.7:
            return True
    return False


def _walled(image: Pixels, lines: Pixels, row: Pixels, least: float) -> Pixels:
    if row[0] < 0 or row[1] > len(image):
        return np.zeros(1, bool)
    on, between = _strengths(image, lines, row)
    is_walled: Pixels = (on >= least) & (on > 2 * between)
    return is_walled


def _strengths(image: Pixels, lines: Pixels, row: Pixels) -> tuple[Pixels, Pixels]:
    """Of one row's inner walls, and of the edges halfway between them."""
    pitch, inner = float(np.diff(lines).mean()), lines[1:-1]
    on, between = (wall_strengths(image, row, at, pitch)[0] for at in (inner, inner + pitch / 2))
    return on, between
