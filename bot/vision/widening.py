"""Extends a grid over cells that have no walls, where what is drawn in them gives them away."""

from itertools import pairwise

import cv2
import numpy as np

from ..frame import Pixels
from .walls import turned

SIDE = 8  # of the patches that are compared; coarse, so that a pixel's shift does not matter
INSET = 0.15
DRAWN = 12.0  # a patch whose pixels vary by more has something drawn in it
SAME_DRAWING = 0.45  # of that variation
SAME_BLANK = 6.0


def widen(image: Pixels, xs: Pixels, ys: Pixels) -> tuple[Pixels, Pixels]:
    """The lines of the grid, with those of the further columns and rows that repeat its cells."""
    while True:
        size = len(xs), len(ys)
        xs = _more_lines(image, xs, ys)
        ys = _more_lines(turned(image), ys, xs)
        if size == (len(xs), len(ys)):
            return xs, ys


def _more_lines(image: Pixels, lines: Pixels, rows: Pixels) -> Pixels:
    pitch = (lines[-1] - lines[0]) / (len(lines) - 1)
    # Some columns are enough to know the looks by, however large the board is.
    columns = list(pairwise(lines))[:: 1 + len(lines) * len(rows) // 1000]
    known = np.vstack([_patches(image, left, right, rows) for left, right in columns])
    before = _reach(image, rows, known, lines[0], -pitch)
    after = _reach(image, rows, known, lines[-1], pitch)
    return np.concatenate([before[::-1], lines, after])


def _reach(image: Pixels, rows: Pixels, known: Pixels, line: float, step: float) -> Pixels:
    """The lines up to the last column with a known drawing. Blank columns alone prove nothing."""
    passed = proved = 0
    while -2 <= line + (passed + 1) * step <= image.shape[1] + 2:
        left, right = sorted((line + passed * step, line + (passed + 1) * step))
        patches = _patches(image, left, right, rows)
        squares = (patches**2).sum(1)[:, None] + (known**2).sum(1) - 2 * patches @ known.T
        distance = np.sqrt(squares.min(axis=1).clip(0) / patches.shape[1])
        variation = _variation(patches)
        is_known = distance <= np.maximum(SAME_BLANK, SAME_DRAWING * variation)
        if is_known.mean() < 0.6:
            break
        passed += 1
        if (is_known & (variation > DRAWN)).any():
            proved = passed
    return line + step * np.arange(1, proved + 1)


def _patches(image: Pixels, left: float, right: float, rows: Pixels) -> Pixels:
    """The middle of each cell of a column, as one row of numbers each."""

    def middle(start: float, end: float) -> slice:
        inset = INSET * (end - start)
        return slice(max(0, round(start + inset)), round(end - inset))

    column = np.ascontiguousarray(image[:, middle(left, right)])
    small = [
        cv2.resize(column[middle(top, bottom)], (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        for top, bottom in pairwise(rows)
    ]
    return np.array(small, np.float32).reshape(len(small), -1)


def _variation(patches: Pixels) -> Pixels:
    """How much each patch varies both across and down, which a frame's stripes do not."""
    cells = patches.reshape(-1, SIDE, SIDE, 3)
    spreads = [np.sqrt(cells.var(axis=axis).mean(axis=(1, 2))) for axis in (1, 2)]
    lesser: Pixels = np.minimum(*spreads)
    return lesser
