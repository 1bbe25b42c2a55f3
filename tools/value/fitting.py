"""The network in PyTorch, and what it is fitted to.

Nearly all the work is in the two layers that see patches, which are computed in bfloat16.
"""

from typing import Any

import numba
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import relu

from sweepbot.solver.compiled import IntRows, Ints, SingleRows
from sweepbot.solver.guessing import features as f
from sweepbot.solver.guessing.network.layers import WIDTH
from sweepbot.solver.guessing.network.patch import INPUTS
from sweepbot.solver.guessing.network.regions import ROUGH_WORTH
from sweepbot.solver.guessing.network.value import FIGURES, SEEN, SUMMED, Network
from tools.value.lessons import ALONE, Lessons

Halves = NDArray[np.uint16]  # the bits of bfloat16, which numpy lacks

SUM_SCALE, DEBT_SCALE, OUTPUT_SCALE = 0.15, 0.05, 0.3  # so that all weights learn at one rate
# Endgames are judged with errors several times as large, which would drown the rest.
ENDGAME, ENDGAME_WEIGHT = np.log(3000), 0.5
ROUND_SIZE = 256  # PyTorch prepares its products anew for each number of patches


class Model(nn.Module):
    def __init__(self, sample: Lessons) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(INPUTS, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.third, self.fourth = nn.Linear(WIDTH + FIGURES, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.last = nn.Linear(WIDTH + SUMMED, 1)
        nn.init.zeros_(self.last.weight)
        nn.init.constant_(self.last.bias, -0.3 / OUTPUT_SCALE)
        figures = _figures(sample)
        self.mean, self.spread = figures.mean(0), figures.std(0) + 0.02

    def forward(self, lessons: Lessons) -> Tensor:
        patches = torch.from_numpy(_spelled_out(lessons)).view(torch.bfloat16)
        with torch.autocast("cpu"):
            found = self.second(self.first(patches).relu_())
        summed, largest = _Pooling.apply(found, lessons).split(SUMMED, 1)
        scaled = (_figures(lessons) - self.mean) / self.spread
        pooled = torch.cat([SUM_SCALE * summed, largest, scaled], 1)
        top = relu(self.fourth(relu(self.third(pooled))))
        log_share = OUTPUT_SCALE * self.last(torch.cat([top, DEBT_SCALE * summed], 1))[:, 0]
        logs = log_share.clamp(max=1.5) + torch.from_numpy(lessons.traits[:, ROUGH_WORTH]).log()
        rows = torch.repeat_interleave(torch.from_numpy(lessons.region_counts))
        return torch.zeros(len(lessons.worths)).index_add(0, rows, logs).clamp(max=1).exp()

    def errors(self, lessons: Lessons) -> Tensor:
        """Mean squares: of the returns, of the siblings, and of the differences between guesses."""
        worths, chances, guesses, positions = map(torch.from_numpy, lessons[-4:])
        is_endgame = torch.from_numpy(lessons.features[:, f.LOG_COUNT] < ENDGAME)
        error = (self(lessons) - worths) * torch.where(is_endgame, ENDGAME_WEIGHT, 1.0)
        is_sibling = guesses != ALONE
        weighed = (chances * error)[is_sibling]
        of_guess = torch.zeros(len(positions)).index_add(0, guesses[is_sibling], weighed)
        counts = torch.bincount(positions)
        shared = torch.zeros(len(counts)).index_add(0, positions, of_guess) / counts
        squares = (
            error[~is_sibling].square(),
            weighed * error[is_sibling],
            (of_guess - shared[positions]).square(),
        )
        return torch.stack([square.sum() for square in squares]) / len(worths)

    def network(self) -> Network:
        """The weights take over all scaling."""
        first, second, third, fourth, last = (
            torch.vstack([layer.weight.T, layer.bias]).detach() for layer in self.children()
        )
        third[:SUMMED] *= SUM_SCALE
        third[WIDTH:-1] /= self.spread[:, None]
        third[-1] -= self.mean @ third[WIDTH:-1]
        last[WIDTH:-1] *= DEBT_SCALE
        layers = first, second, third, fourth, OUTPUT_SCALE * last[:, 0]
        return Network(*(layer.contiguous().numpy() for layer in layers))

    def adopt(self, network: Network) -> None:
        """The reverse of `network`."""
        first, second, third, fourth, last = map(torch.tensor, network)
        third[-1] += self.mean @ third[WIDTH:-1]
        third[WIDTH:-1] *= self.spread[:, None]
        third[:SUMMED] /= SUM_SCALE
        last[WIDTH:-1] /= DEBT_SCALE
        layers = first, second, third, fourth, last[:, None] / OUTPUT_SCALE
        for layer, rows in zip(self.children(), layers, strict=True):
            layer.load_state_dict({"weight": rows[:-1].T, "bias": rows[-1]})


def _figures(lessons: Lessons) -> Tensor:
    """A row for each region."""
    features = lessons.features[:, :SEEN].repeat(lessons.region_counts, axis=0)
    return torch.from_numpy(np.hstack([features, lessons.traits])).log1p()


class _Pooling(torch.autograd.Function):
    """The rectifier and the pooling in one pass, several times as fast as PyTorch's own."""

    @staticmethod
    def forward(context: Any, found: Tensor, lessons: Lessons) -> Tensor:
        bits = found.detach().view(torch.int16).numpy()
        pooled, largest = _pool(bits, lessons.members, lessons.member_counts)
        context.kept = bits, largest, lessons.members, lessons.member_counts
        return torch.from_numpy(pooled)

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, None]:
        return torch.from_numpy(_unpool(slopes.numpy(), *context.kept)).bfloat16(), None


@numba.njit
def _spelled_out(lessons: Lessons) -> Halves:
    count, at = len(lessons.input_counts), 0
    patches = np.zeros((count + -count % ROUND_SIZE, INPUTS), np.uint16)
    for patch in range(count):
        for i in range(np.uint64(at), np.uint64(at + lessons.input_counts[patch])):
            patches[patch, lessons.inputs[i]] = lessons.strengths[i]
        at += lessons.input_counts[patch]
    return patches


@numba.njit
def _pool(found: Halves, members: Ints, counts: Ints) -> tuple[SingleRows, IntRows]:
    """Also, for each maximum, its bits and the member that it is from. Positive floats are in the
    same order as their bits."""
    pooled, largest = (
        np.zeros((len(counts), WIDTH), np.float32),
        np.zeros((len(counts), SUMMED), np.int32),
    )
    bits, at = np.empty(WIDTH, np.int32), 0
    values = bits.view(np.float32)
    for row in range(len(counts)):
        sums, tops = pooled[row], largest[row]
        for i in range(counts[row]):
            own = found[members[at + i]]
            for k in range(len(own)):
                bits[k] = max(np.int32(own[k]), np.int32(0)) << np.int32(16)
            for k in range(len(tops)):
                sums[k] += values[k]
                tops[k] = max(tops[k], np.int32(bits[SUMMED + k] | i))
        sums[SUMMED:] = (tops & np.int32(-0x10000)).view(np.float32)
        at += counts[row]
    return pooled, largest


@numba.njit
def _unpool(
    slopes: SingleRows, found: Halves, largest: IntRows, members: Ints, counts: Ints
) -> SingleRows:
    out, at = np.zeros(found.shape, np.float32), 0
    for row in range(len(counts)):
        slope = slopes[row]
        for patch in members[at : at + counts[row]]:
            own, to = found[patch], out[patch]
            for k in range(len(own) // 2):
                to[k] += slope[k] * np.float32(own[k] > 0)
        for k in range(SUMMED):
            if largest[row, k] >> 16:
                out[members[at + (largest[row, k] & 0xFFFF)], SUMMED + k] += slope[SUMMED + k]
        at += counts[row]
    return out
