"""The judge of `best`: a small network that has learned the chance of winning from self-play."""

import math
from functools import cache
from importlib.resources import files
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiled import FloatRows, Floats, kernel, kernel_loop
from .features import CLOSED_TRAPS, SAFE, SAFEST, UNDECIDED

Singles = NDArray[np.float32]
Rows = Annotated[Singles, "float32", 2]
VERSION = 1
LARGEST_LEARNED = 1000  # undecided cells; it has seen no more


class Network(NamedTuple):
    """Each layer has a row of weights for each input, and a last row of biases.

    Its inputs are log(1 + feature), and its output is the logit of a share of the ceiling.
    """

    first: Rows
    second: Rows
    last: Rows

    def judge(self, features: FloatRows) -> Floats:
        return _judge(np.log1p(features.astype(np.float32)), ceilings(features), *self)


@cache
def learned() -> Network:
    with (files(__package__) / "value.npz").open("rb") as file, np.load(file) as arrays:
        return Network(*(arrays[name] for name in Network._fields))


@kernel
def ceilings(features: FloatRows) -> Floats:
    """What needs no learning: a guess must be survived, and each closed trap halves the chance.
    0 stands for a cleared board."""
    result = np.zeros(len(features))
    for i, row in enumerate(features):
        if row[UNDECIDED]:
            safety = row[SAFEST] if row[SAFEST] and not row[SAFE] else 1.0
            result[i] = min(safety, 0.5 ** row[CLOSED_TRAPS])
    return result


@kernel
def _judge(inputs: Rows, tops: Floats, first: Rows, second: Rows, last: Rows) -> Floats:
    """Not matrix products, whose library would start threads and round differently by batch."""
    signals = np.empty((3, first.shape[1]), np.float32)
    for i in range(len(tops)):
        _layer(inputs[i], first, signals[0])
        _layer(signals[0], second, signals[1])
        _layer(signals[1], last, signals[2])
        tops[i] = tops[i] / (1 + math.exp(-min(max(signals[2, 0], -30), 30))) if tops[i] else 1.0
    return tops


@kernel_loop
def _layer(signal: Singles, weights: Rows, out: Singles) -> None:
    """Skipping what is not positive is the rectifier."""
    for k in range(weights.shape[1]):
        out[k] = weights[-1, k]
    for j in range(len(weights) - 1):
        strength = signal[j]
        if strength > 0:
            for k in range(weights.shape[1]):
                out[k] += strength * weights[j, k]
