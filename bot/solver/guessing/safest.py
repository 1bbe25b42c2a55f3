"""The least likely mine."""

import numpy as np

from ..compiled import Floats, kernel
from ..constraints import NONE

TIE = 1e-9  # equal probabilities reached by different sums differ in their last digits


@kernel
def safest_place(p_mine: Floats, width: int, height: int) -> int:
    """Among the cells that are not NaN, or NONE. Ties go to a corner, then to an edge."""
    best, lowest = NONE, np.inf
    for y in range(height):
        for x in range(width):
            borders = (x == 0 or x == width - 1) + (y == 0 or y == height - 1)
            if p_mine[y * width + x] < lowest + (borders - 0.5) * TIE:
                best, lowest = y * width + x, p_mine[y * width + x] - borders * TIE
    return best
