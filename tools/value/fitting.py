"""The network in PyTorch, and what it is fitted to."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, relu

from sweepbot.solver.guessing import features as f
from sweepbot.solver.guessing.layers import WIDTH
from sweepbot.solver.guessing.patches import INPUTS
from sweepbot.solver.guessing.value import SUMMED, Network
from tools.value.self_play import ALONE, Batch

SUM_SCALE, DEBT_SCALE, OUTPUT_SCALE = 0.15, 0.05, 0.3  # so that all weights learn at one rate
# Endgames are judged with errors several times as large, which would drown the rest.
ENDGAME, ENDGAME_WEIGHT = np.log(3000), 0.5


class Model(nn.Module):
    def __init__(self, sample: Batch) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(INPUTS, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.third, self.fourth = nn.Linear(WIDTH + f.FEATURES, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.last = nn.Linear(WIDTH + SUMMED, 1)
        nn.init.zeros_(self.last.weight)
        nn.init.constant_(self.last.bias, -0.5 / OUTPUT_SCALE)
        features = np.log1p(sample.features)
        self.mean, self.spread = map(torch.tensor, (features.mean(0), features.std(0) + 0.02))

    def forward(self, batch: Batch) -> Tensor:
        features, patches, members, bounds = map(torch.from_numpy, batch[:4])
        hidden = self.first(patches.float()).relu_()
        summed, largest = (
            embedding_bag(members, torch.addmm(b, hidden, w.T).relu_(), bounds[:-1], mode=mode)
            for w, b, mode in zip(
                self.second.weight.split(SUMMED),
                self.second.bias.split(SUMMED),
                ("sum", "max"),
                strict=True,
            )
        )
        scaled = (features.log1p() - self.mean) / self.spread
        top = relu(
            self.fourth(relu(self.third(torch.cat([SUM_SCALE * summed, largest, scaled], 1))))
        )
        log_share = OUTPUT_SCALE * self.last(torch.cat([top, DEBT_SCALE * summed], 1))[:, 0]
        is_stuck = (features[:, f.SAFEST] > 0) & (features[:, f.SAFE] == 0)
        safety = torch.where(is_stuck, features[:, f.SAFEST], 1.0)
        return (
            torch.minimum(safety, 0.5 ** features[:, f.CLOSED_TRAPS]) * log_share.clamp(max=1).exp()
        )

    def errors(self, batch: Batch) -> Tensor:
        """Mean squares: of the returns, of the siblings, and of the differences between guesses."""
        worths, chances, guesses, positions = map(torch.from_numpy, batch[4:])
        is_endgame = torch.from_numpy(batch.features[:, f.LOG_COUNT] < ENDGAME)
        error = (self(batch) - worths) * torch.where(is_endgame, ENDGAME_WEIGHT, 1.0)
        is_sibling = guesses != ALONE
        weighed = (chances * error)[is_sibling]
        of_guess = torch.zeros(len(positions)).index_add(0, guesses[is_sibling], weighed)
        counts = torch.bincount(positions)
        shared = torch.zeros(len(counts)).index_add(0, positions, of_guess) / counts
        return torch.stack(
            [
                error[~is_sibling].square().sum() / len(worths),
                (weighed * error[is_sibling]).sum() / len(worths),
                (of_guess - shared[positions]).square().sum() / len(worths),
            ]
        )

    def network(self) -> Network:
        """The weights take over all scaling."""
        first, second, third, fourth, last = (
            torch.vstack([layer.weight.T, layer.bias]).detach().numpy().copy()
            for layer in self.children()
        )
        third[:SUMMED] *= SUM_SCALE
        third[WIDTH:-1] /= self.spread.numpy()[:, None]
        third[-1] -= self.mean.numpy() @ third[WIDTH:-1]
        last[WIDTH:-1] *= DEBT_SCALE
        return Network(first, second, third, fourth, OUTPUT_SCALE * last[:, 0])
