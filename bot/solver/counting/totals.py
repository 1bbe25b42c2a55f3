"""Shares the mine total among independent areas.

A *spread* lists the logarithm of an area's arrangements for each number of mines, from its fewest
up. Logarithms keep 10^19000 in range, and -inf means exactly none.
"""

import math

import numpy as np

from ..compiled import Floats, Ints, kernel_loop, kernel_part

WEIGHT_FLOOR = 1e-300  # a weight that underflowed to 0 would pass for a proof
NEGLIGIBLE = -40.0  # a term e^40 times smaller than another cannot change their sum


@kernel_part
def share_total(
    counts: Floats, bounds: Ints, loose: int, mines: int
) -> tuple[Floats, Floats, Floats]:
    """For frontiers with these counts, `loose` cells beside them and `mines` above their fewest:
    the spread of all frontiers together, the log of the ways to complete each of its entries, and
    the same for each entry of `counts`."""
    spreads = [np.zeros(1)]
    for f in range(len(bounds) - 1):
        spread = np.empty(bounds[f + 1] - bounds[f])
        for i in range(len(spread)):
            spread[i] = np.log(counts[bounds[f] + i])
        spreads.append(spread)
    # Joining in pairs, as in a knockout, keeps thousands of areas in little time and memory.
    joins = len(spreads) - 1
    for j in range(joins):
        spreads.append(_convolve(spreads[2 * j], spreads[2 * j + 1], 1))
    weights = [scatter_weights(loose, mines, len(spreads[-1]))] * len(spreads)
    for j in range(joins - 1, -1, -1):
        weights[2 * j] = _convolve(weights[joins + 1 + j], spreads[2 * j + 1], -1)
        weights[2 * j + 1] = _convolve(weights[joins + 1 + j], spreads[2 * j], -1)
    shares = np.empty(len(counts))
    for f in range(joins):
        for i, weight in enumerate(weights[f + 1]):
            shares[bounds[f] + i] = weight
    return spreads[-1], weights[-1], shares


@kernel_part
def _convolve(a: Floats, b: Floats, sign: int) -> Floats:
    """Term k is the log of the sum over i of e^(a[k - sign * i] + b[i])."""
    result = np.empty(len(a) + sign * (len(b) - 1))
    for k in range(len(result)):
        low, high = (max(0, k - len(a) + 1), min(k + 1, len(b))) if sign > 0 else (0, len(b))
        largest, scaled = -np.inf, 0.0
        for i in range(low, high):
            largest = max(largest, a[k - sign * i] + b[i])
        if largest > -np.inf and high - low > 1:
            for i in range(low, high):
                if a[k - sign * i] + b[i] - largest > NEGLIGIBLE:
                    scaled += math.exp(a[k - sign * i] + b[i] - largest)
            largest += math.log(scaled)
        result[k] = largest
    return result


@kernel_part
def scatter_weights(cells: int, mines: int, count: int) -> Floats:
    """The log of the ways to scatter mines, mines - 1, ... over cells that no number touches."""
    weights = np.empty(count)
    for taken in range(count):
        rest = mines - taken
        weights[taken] = -np.inf
        if 0 <= rest <= cells:
            orders = math.lgamma(rest + 1) + math.lgamma(cells - rest + 1)
            weights[taken] = math.lgamma(cells + 1) - orders
    return weights


@kernel_part
def log_total(spread: Floats, weights: Floats) -> float:
    return float(_convolve(weights, spread, -1)[0])


@kernel_loop
def unlog(log_weight: float, trusted: bool) -> float:
    """A plain weight, which is 0 only where a trusted total rules a number of mines out."""
    if log_weight == -np.inf and trusted:
        return 0.0
    # Only a number of mines that no path has can weigh more than 1.
    return max(math.exp(min(log_weight, 0.0)), WEIGHT_FLOOR)
