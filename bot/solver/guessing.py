"""Chooses a cell when none is proved safe."""

import numpy as np

from ..game.rules import Cell, Rule
from .compiled import Floats

TIE = 1e-9  # equal probabilities reached by different sums differ in their last digits


def first_click(width: int, height: int, rule: Rule) -> Cell:
    if rule is Rule.OPENING:
        # A promised opening spreads further away from the edges.
        return min(3, (width - 1) // 2), min(3, (height - 1) // 2)
    # A corner is likeliest to be a 0. Windows moves a mine under the first click to the top left.
    return width - 1, height - 1


def safest_cell(p_mine: Floats) -> Cell | None:
    """The least likely mine that is not NaN. Ties go to a corner, then to an edge."""
    if np.isnan(p_mine).all():
        return None
    ys, xs = np.nonzero(p_mine <= np.nanmin(p_mine) + TIE)
    height, width = p_mine.shape
    borders = ((xs == 0) | (xs == width - 1)).astype(int) + ((ys == 0) | (ys == height - 1))
    best = borders.argmax()
    return int(xs[best]), int(ys[best])
