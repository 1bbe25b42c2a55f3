"""Rough mine probabilities for frontiers that are too tangled to count."""

import numpy as np

from .compiled import Floats, Ints, kernel
from .constraints import NONE
from .deduction import UNKNOWN

ROUNDS = 30
LEAST = 0.01  # an estimate must never pass for a proof


@kernel
def estimate(members: Ints, needs: Ints, known: Ints, density: float) -> Floats:
    """Starts from the density, and scales each constraint's odds in turn towards its need."""
    p_mine = np.full(len(known), min(max(density, LEAST), 1 - LEAST))
    for _ in range(ROUNDS):
        for c in range(len(members)):
            expected, cells = 0.0, 0
            for cell in members[c]:
                if cell != NONE and known[cell] == UNKNOWN:
                    expected += p_mine[cell]
                    cells += 1
            for cell in members[c]:
                if cell != NONE and known[cell] == UNKNOWN:
                    mine = p_mine[cell] * needs[c] / expected
                    safe = (1 - p_mine[cell]) * (cells - needs[c]) / (cells - expected)
                    p_mine[cell] = min(max(mine / (mine + safe), LEAST), 1 - LEAST)
    return p_mine
