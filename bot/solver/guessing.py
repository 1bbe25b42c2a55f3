"""Chooses a cell when none is proved safe."""

import numpy as np

from ..game.rules import Cell, Rule
from .compiled import Floats, kernel

TIE = 1e-9  # equal probabilities reached by different sums differ in their last digits


def first_click(width: int, height: int, rule: Rule) -> Cell:
    if rule is Rule.OPENING:
        # A promised opening spreads further away from the edges.
        return min(3, (width - 1) // 2), min(3, (height - 1) // 2)
    # A corner is likeliest to be a 0. Windows moves a mine under the first click to the top left.
    return width - 1, height - 1


def safest_cell(p_mine: Floats) -> Cell | None:
    """The least likely mine that is not NaN. Ties go to a corner, then to an edge."""
    place = _safest_place(p_mine)
    return None if place < 0 else divmod(place, p_mine.shape[1])[::-1]


@kernel
def _safest_place(p_mine: Floats) -> int:
    height, width = p_mine.shape
    best, lowest = -1, np.inf
    for y in range(height):
        for x in range(width):
            borders = (x == 0 or x == width - 1) + (y == 0 or y == height - 1)
            if p_mine[y, x] < lowest + (borders - 0.5) * TIE:
                best, lowest = y * width + x, p_mine[y, x] - borders * TIE
    return best
