"""Notices a board that is partly hidden. Played as a smaller one, its numbers would lie."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..errors import CutOff
from ..frame import Frame, Pixels
from ..game.position import Position
from ..game.rules import LEVELS
from .grid import Grid
from .walls import FAINTEST, turned, wall_strengths

FADING = 0.3  # of the last row's walls: anything fainter is only JPEG's echo of them
RUNNING_ON = 3  # this many walls in a row that run on past the last cells are no accident


def cut_off(cause: str) -> CutOff:
    return CutOff(f"{cause}: enlarge the window or zoom out, or give its true size with --size.")


def check_whole(frame: Frame, grid: Grid) -> None:
    grid = grid.moved((-frame.origin[0], -frame.origin[1]))
    xs, ys = np.array(grid.xs), np.array(grid.ys)
    if _is_cut(frame.pixels, xs, ys) or _is_cut(turned(frame.pixels), ys, xs):
        raise cut_off("Part of the board is cut off or covered")


def check_room(position: Position) -> None:
    """A cut that falls between two rows leaves no trace, but for a counter that is too high."""
    short, long = sorted((position.width, position.height))
    for level in (LEVELS["intermediate"], LEVELS["expert"]):
        is_part = (
            short <= level.height and long <= level.width and short * long < level[0] * level[1]
        )
        if position.total == level.mines and is_part:
            raise cut_off(f"The {position.size} board seems to be part of a {level} one")


def _is_cut(image: Pixels, lines: Pixels, rows: Pixels) -> bool:
    """Whether the vertical walls fail to end just where the first and last rows do."""
    height = float(np.diff(rows).mean())
    near = max(2, 0.07 * height)
    for edge, outwards in ((rows[0], -1), (rows[-1], 1)):
        spans = (-height, 0), (0, height), (near, 2 * near), (-2 * near, -near)
        last, whole, sliver, tip = (np.sort(edge + outwards * np.array(span)) for span in spans)
        least = max(FAINTEST, FADING * float(np.median(_strengths(image, lines, last)[0])))
        # Where a window hides part of the board, whole cells go on beside it.
        beside = _walled(image, lines, whole, least)
        if sliding_window_view(beside, min(RUNNING_ON, len(beside))).all(axis=1).any():
            return True
        # A cut through the cells leaves a sliver of one more row, or takes the tips off the last.
        if _walled(image, lines, sliver, least).mean() > 0.7:
            return True
        ours, inner = (_strengths(image, lines, row)[0] for row in (tip, tip - outwards * height))
        if np.mean(ours < 1) > 0.9 and np.mean(inner >= least) > 0.9:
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
