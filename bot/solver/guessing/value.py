"""The judge of `best`: a small network that has learned the chance of winning from self-play.

Two layers look at the patch around each notable cell. Half of what they find is summed over the
board, as debts such as 50/50s add up. Of the other half only the largest counts, as only the best
guess does. Two more layers weigh that together with the position's features.
"""

import math
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from ..compiled import FloatRows, Floats, Ints, SingleRows, Singles, ints, kernel, kernel_loop
from .features import CLOSED_TRAPS, FEATURES, SAFE, SAFEST, UNDECIDED
from .forecast import Forecast
from .layers import WIDTH, layer
from .patches import INPUTS
from .scoring import Judge

VERSION = 2
LARGEST_LEARNED = 1000  # undecided cells; it has seen no more
SUMMED = WIDTH // 2


class Network(NamedTuple):
    """Its output is the logarithm of the worth, as a share of the rough one."""

    first: SingleRows
    second: SingleRows
    third: SingleRows  # of the pooled patches, and then log(1 + feature)
    fourth: SingleRows
    last: Singles  # of the fourth layer, and then of the sums; last, the bias

    @property
    def judge(self) -> Judge:
        return Judge(self._worths, sees_patches=True)

    def _worths(self, ahead: Forecast) -> Floats:
        return _judge(ahead.features, ahead.patches, ahead.members, ahead.bounds, self)


@cache
def learned() -> Network:
    with (files(__package__) / "value.npz").open("rb") as file, np.load(file) as arrays:
        return Network(*(arrays[name] for name in Network._fields))


@kernel_loop
def rough_worth(features: Floats) -> float:
    """What needs no learning: a guess must be survived, and each closed trap halves the chance."""
    safety = features[SAFEST] if features[SAFEST] and not features[SAFE] else 1.0
    return float(min(safety, 0.5 ** features[CLOSED_TRAPS]))


@kernel
def _judge(
    features: FloatRows, patches: SingleRows, members: Ints, bounds: Ints, network: Network
) -> Floats:
    found, worths = np.empty((len(patches), WIDTH), np.float32), np.empty(len(features))
    signals, scratch = np.empty((3, WIDTH + FEATURES), np.float32), ints(INPUTS, 0)
    pooled, hidden, top = signals[0], signals[1], signals[2]
    first, second = network.first.copy(), network.second.copy()  # numba aligns them for vectors
    for i in range(len(patches)):
        layer(patches[i], first, found[i], scratch)
    for i in range(len(patches)):  # a layer at a time, so that its weights stay in the cache
        layer(found[i], second, found[i], scratch)
    for row in range(len(features)):
        _pool(found, members[bounds[row] : bounds[row + 1]], pooled)
        for k in range(FEATURES):
            pooled[WIDTH + k] = math.log(1 + features[row, k])
        layer(pooled, network.third, hidden, scratch)
        layer(hidden, network.fourth, top, scratch)
        log_share = network.last[-1]
        for k in range(WIDTH):
            log_share += max(top[k], np.float32(0)) * network.last[k]
        for k in range(SUMMED):
            log_share += pooled[k] * network.last[WIDTH + k]
        worth = rough_worth(features[row]) * math.exp(max(log_share, -30.0))
        worths[row] = min(worth, 1.0) if features[row, UNDECIDED] else 1.0
    return worths


@kernel_loop
def _pool(found: SingleRows, members: Ints, out: Singles) -> None:
    for k in range(WIDTH):
        out[k] = 0
    for patch in members:
        own = found[patch]
        for k in range(len(own) // 2):
            out[k] += own[k] if own[k] > 0 else np.float32(0)
        for k in range(len(own) // 2):
            out[SUMMED + k] = (
                own[SUMMED + k] if own[SUMMED + k] > out[SUMMED + k] else out[SUMMED + k]
            )
