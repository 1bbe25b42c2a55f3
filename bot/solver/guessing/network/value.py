"""The judge of `best`: a small network that has learned the chance of winning from self-play.

Two layers look at the patch around each notable cell. Half of what they find is summed over its
region, as debts such as 50/50s add up. Of the other half only the largest counts, as only the best
guess does. Two more layers weigh that together with the region's traits and the position's
features. A position is worth the product of its regions.
"""

import math
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from ...compiled import (
    FloatRows,
    Floats,
    Ints,
    SingleRows,
    Singles,
    at,
    fill,
    kernel,
    kernel_loop,
    kernel_step,
)
from ..features import FAR_TRAPS
from ..forecast import Forecast
from ..scoring import Judge
from .layers import WIDTH, layer, sparse_layer
from .patches import Patches
from .regions import ROUGH_WORTH, TRAITS

VERSION = 2
LARGEST_LEARNED = 1000  # undecided cells; it has seen no more
SUMMED = WIDTH // 2
SEEN = FAR_TRAPS  # the features before this one, which is too rough to learn from
FIGURES = SEEN + TRAITS
PADDED = WIDTH * math.ceil((WIDTH + FIGURES) / WIDTH)  # the third layer's signal, as `layer` needs
CACHE_LINE = 64


class Network(NamedTuple):
    """A layer has a row of weights for each input, and a last row of biases. The output is the
    logarithm of a region's worth, as a share of the rough one."""

    first: SingleRows
    second: SingleRows
    third: SingleRows  # of the pooled patches, and then log(1 + x) of the features and traits
    fourth: SingleRows
    last: Singles  # of the fourth layer, and then of the sums; last, the bias

    def judge(self) -> Judge:
        layers = Network(*map(_aligned, self))

        def worths(ahead: Forecast) -> Floats:
            return _worths(ahead.features, ahead.patches, layers)

        return Judge(worths, sees_patches=True)


def learned_network() -> Network:
    with (files(__package__) / "value.npz").open("rb") as file, np.load(file) as arrays:
        return Network(*(arrays[name] for name in Network._fields))


@cache
def learned() -> Judge:
    return learned_network().judge()


def _aligned(weights: Singles) -> Singles:
    """A vector that straddles two cache lines takes twice as long to load."""
    space = np.empty(weights.size + CACHE_LINE, np.float32)
    skipped = -space.ctypes.data % CACHE_LINE // space.itemsize
    space[skipped:][: weights.size] = weights.ravel()
    return space[skipped:][: weights.size].reshape(weights.shape)


@kernel
def _worths(features: FloatRows, patches: Patches, network: Network) -> Floats:
    found, worths = np.empty((len(patches.starts) - 1, WIDTH), np.float32), np.empty(len(features))
    pooled, top = np.zeros(PADDED, np.float32), np.empty(WIDTH, np.float32)
    _look_at(patches, network, found)
    _weigh_up(features, patches, network, found, pooled, top, worths)
    return worths


@kernel_loop
def _look_at(patches: Patches, network: Network, found: SingleRows) -> None:
    """A layer at a time, so that its weights stay in the cache."""
    inputs, strengths, starts = patches[:3]
    for i in range(len(found)):
        low, high = starts[i], starts[i + 1]
        sparse_layer(inputs[low:high], strengths[low:high], network.first, found[i])
    for i in range(len(found)):
        layer(found[i], network.second, found[i])


@kernel_loop
def _weigh_up(
    features: FloatRows,
    patches: Patches,
    network: Network,
    found: SingleRows,
    pooled: Singles,
    top: Singles,
    worths: Floats,
) -> None:
    members, bounds, traits, firsts = patches[3:]
    for row in range(len(features)):
        for k in range(SEEN):
            pooled[WIDTH + k] = math.log(1 + features[row, k])
        worth = 1.0
        for region in range(firsts[row], firsts[row + 1]):
            _pool(found, members[bounds[region] : bounds[region + 1]], pooled)
            for k in range(TRAITS):
                pooled[WIDTH + SEEN + k] = math.log(1 + traits[region, k])
            layer(pooled, network.third, top)
            layer(top, network.fourth, top)
            log_share = network.last[-1]
            for k in range(WIDTH):
                log_share += top[k] * network.last[k]
            for k in range(SUMMED):
                log_share += pooled[k] * network.last[WIDTH + k]
            worth *= traits[region, ROUGH_WORTH] * math.exp(min(max(log_share, -30.0), 1.5))
        worths[row] = min(worth, 1.0)


@kernel_step
def _pool(found: SingleRows, members: Ints, out: Singles) -> None:
    fill(out[:WIDTH], 0.0)
    for patch in members:
        own = found[patch]
        # With a constant length these would be unrolled instead of vectorised.
        for k in range(len(own) // 2):
            out[k] += own[k]
        for k in range(at(SUMMED), at(len(own))):
            out[k] = own[k] if own[k] > out[k] else out[k]
