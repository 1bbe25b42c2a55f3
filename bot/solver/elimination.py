"""Proofs by Gaussian elimination over the constraints' equations, in whole numbers."""

import math

import numpy as np

from .compiled import Ints
from .constraints import MINE, SAFE, UNKNOWN, Constraints

Equation = dict[int, int]  # a factor for each cell, and under SUM what they add up to
SUM = -1


def eliminate(constraints: Constraints) -> Ints:
    """A verdict for each cell of an equation whose sum is the most, or the least, it could be."""
    members, _, needs, room, _, known = constraints
    solved_for: dict[int, Equation] = {}
    for c in np.flatnonzero(room):
        equation = {int(cell): 1 for cell in members[c] if known[cell] == UNKNOWN}
        equation[SUM] = int(needs[c])
        for pivot in equation.keys() & solved_for.keys():
            equation = _without(pivot, equation, solved_for[pivot])
        if cells := equation.keys() - {SUM}:
            pivot = min(cells)
            for cell, other in solved_for.items():
                if pivot in other:
                    solved_for[cell] = _without(pivot, other, equation)
            solved_for[pivot] = equation

    verdicts = known.copy()
    for equation in solved_for.values():
        total = equation.pop(SUM, 0)
        for sign in (1, -1):
            if total == sum(factor for factor in equation.values() if sign * factor > 0):
                for cell, factor in equation.items():
                    verdicts[cell] = MINE if sign * factor > 0 else SAFE
    return verdicts


def _without(cell: int, equation: Equation, other: Equation) -> Equation:
    mixed = {
        key: equation.get(key, 0) * other[cell] - other.get(key, 0) * equation[cell]
        for key in equation.keys() | other.keys()
    }
    divisor = math.gcd(*mixed.values())
    return {key: factor // divisor for key, factor in mixed.items() if factor}
