"""Notices a board that is partly hidden. Played as a smaller one, its numbers would lie."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..errors import CutOff
from ..frame import Frame, Pixels
from ..game.position import Position
from ..game.rules import LEVELS
from .grid import Grid
from .walls import FAINTEST, turned, wall_strengths

RUNNING_ON = 3  # this many walls in a row that run on past the last cells are no accident


def cut_off(cause: str) -> CutOff:
    return CutOff(f"{cause}: enlarge the window or zoom out, or give its true size with --size.")


def check_whole(frame: Frame, grid: Grid) -> None:
    near = frame.crop(grid.box.grown(round(2 * grid.pitch)))
    image = cv2.blur(near.pixels, (2, 2))  # in a sliver, a dither would be walls everywhere
    grid = grid.moved((-near.origin[0], -near.origin[1]))
    xs, ys = np.array(grid.xs), np.array(grid.ys)
    if _is_cut(image, xs, ys) or _is_cut(turned(image), ys, xs):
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
        spans = (-height, 0), (0, height), (near, 2 * near), (-2 * near - 1, -near - 1)
        last, whole, sliver, tip = (np.sort(edge + outwards * np.array(span)) for span in spans)
        walls = _strengths(image, lines, last)[0]
        faint, bold = (
            max(FAINTEST, f * np.quantile(walls, q)) for f, q in ((0.3, 0.2), (0.6, 0.5))
        )
        # Where a window hides part of the board, whole cells go on beside it.
        beside = _walled(image, lines, whole, faint) & (0 <= whole[0] < whole[1] <= len(image))
        if sliding_window_view(beside, min(RUNNING_ON, len(beside))).all(axis=1).any():
            return True
        # A cut through the cells leaves a sliver of one more row. JPEG leaves a faint, patchy echo.
        shares = (_walled(image, lines, sliver, least).mean() for least in (faint, bold))
        if next(shares) > 0.8 or next(shares) > 0.4:
            return True
        # Or it takes the tips off the last row's walls.
        inner = [_strengths(image, lines, tip - outwards * height + dy)[0] for dy in (-3, 0, 3)]
        is_tipless = np.mean(_strengths(image, lines, tip)[0] < 1) > 0.9
        if is_tipless and np.mean(np.min(inner, axis=0) >= faint) > 0.9:
            return True
    return False


def _walled(image: Pixels, lines: Pixels, row: Pixels, least: float) -> Pixels:
    on, between = _strengths(image, lines, row)
    is_walled: Pixels = (on >= least) & (on > 1.5 * between) & (row[1] > 0 and row[0] < len(image))
    return is_walled


def _strengths(image: Pixels, lines: Pixels, row: Pixels) -> tuple[Pixels, Pixels]:
    """Of one row's inner walls, and of the edges halfway between them."""
    pitch, inner = float(np.diff(lines).mean()), lines[1:-1]
    on, between = (wall_strengths(image, row, at, pitch)[0] for at in (inner, inner + pitch / 2))
    return on, between
