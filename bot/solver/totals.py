"""Shares the mine total among independent areas.

A *spread* lists the logarithm of an area's arrangements for each number of mines, from its fewest
up. Logarithms keep 10^19000 in range, and -inf means exactly none.
"""

import math
from typing import NamedTuple

import numpy as np

from .compiled import Floats, kernel

WEIGHT_FLOOR = 1e-300  # a weight that underflowed to 0 would pass for a proof
NEGLIGIBLE = -40.0  # a term e^40 times smaller than another cannot change their sum


class Area(NamedTuple):
    """A spread, and the two areas that it joins, if any."""

    spread: Floats
    halves: tuple["Area", ...] = ()


def join(spreads: list[Floats]) -> Area:
    """All the areas as one. Joining by halves keeps thousands of them in little memory."""
    if len(spreads) == 1:
        return Area(spreads[0])
    middle = len(spreads) // 2
    first, second = join(spreads[:middle]), join(spreads[middle:])
    length = len(first.spread) + len(second.spread) - 1
    return Area(_convolve(first.spread, second.spread, 0, length), (first, second))


def share(area: Area, weights: Floats) -> list[Floats]:
    """From a log weight for each number of mines in the whole, the same for each single area."""
    if not area.halves:
        return [weights]
    shares = []
    for half, other in (area.halves, area.halves[::-1]):
        mirrored = other.spread[::-1].copy()
        shares += share(half, _convolve(weights, mirrored, len(mirrored) - 1, len(half.spread)))
    return shares


@kernel
def _convolve(a: Floats, b: Floats, first: int, count: int) -> Floats:
    """Terms `first` onwards of the convolution of e^a and e^b, as logarithms."""
    result = np.full(count, -np.inf)
    for k in range(first, first + count):
        low, high = max(0, k - len(b) + 1), min(k + 1, len(a))
        largest, scaled = -np.inf, 0.0
        for i in range(low, high):
            largest = max(largest, a[i] + b[k - i])
        if largest > -np.inf:
            for i in range(low, high):
                if a[i] + b[k - i] - largest > NEGLIGIBLE:
                    scaled += math.exp(a[i] + b[k - i] - largest)
            result[k - first] = largest + math.log(scaled)
    return result


@kernel
def scatter_weights(cells: int, mines: int, count: int) -> Floats:
    """The log of the ways to scatter mines, mines - 1, ... over cells that no number touches."""
    weights = np.full(count, -np.inf)
    for taken in range(max(0, mines - cells), min(count, mines + 1)):
        rest = mines - taken
        weights[taken] = (
            math.lgamma(cells + 1) - math.lgamma(rest + 1) - math.lgamma(cells - rest + 1)
        )
    return weights


@kernel
def unlog(log_weights: Floats, trusted: bool) -> Floats:
    """Plain weights, which are 0 only where a trusted total rules a number of mines out."""
    weights = np.zeros(len(log_weights))
    for i, log_weight in enumerate(log_weights):
        if log_weight > -np.inf or not trusted:
            # Only a number of mines that no path has can weigh more than 1.
            weights[i] = max(math.exp(min(log_weight, 0.0)), WEIGHT_FLOOR)
    return weights


@kernel
def weigh_loose(log_chances: Floats, cells: int, mines: int, trusted: bool) -> tuple[float, float]:
    """The weight of an untouched cell being safe, and of its being a mine."""
    safe = mine = 0.0 if trusted else WEIGHT_FLOOR
    for taken, chance in enumerate(unlog(log_chances, True)):
        safe += chance * (cells - mines + taken)
        mine += chance * (mines - taken)
    return safe, mine
