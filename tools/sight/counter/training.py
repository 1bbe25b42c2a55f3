"""A network that names each column of a strip."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from sweepbot.vision.counter.words import CLASSES, STRIP_PX, normalised

from ..fitting import export, fit
from ..fonts import check_installed
from .strips import WIDTH, draw_strip

STRIPS, STEPS, BATCH = 144_000, 50_000, 16


def train(seed: int, out: Path) -> None:
    """Draws the strips, trains on them, and writes the network to the file `out`."""
    check_installed()
    rng = Random(seed)
    torch.manual_seed(seed)
    strips = np.empty((STRIPS, STRIP_PX, WIDTH, 3), np.uint8)
    labels = np.empty((STRIPS, WIDTH), np.uint8)
    for at in range(STRIPS):
        strips[at], labels[at] = draw_strip(rng)
    network = _network()
    fit(network, _batches(strips, labels, seed), _loss, STEPS, rate=5e-3)
    export(network, torch.zeros(1, 3, STRIP_PX, WIDTH), out, free_axes=(3,))


def _network() -> nn.Module:
    """It folds the strip's rows into one, and answers for two columns at each step along it."""

    def layer(before: int, after: int, size: tuple[int, int], **options: object) -> nn.Module:
        convolution = nn.Conv2d(before, after, size, bias=False, **options)
        return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))

    return nn.Sequential(
        layer(3, 32, (4, 4), stride=2, padding=1),
        layer(32, 32, (3, 3), stride=(2, 1), padding=1),
        layer(32, 64, (3, 3), stride=(2, 1), padding=1),
        layer(64, 96, (3, 3), padding=(0, 1)),
        _Shortcut(layer(96, 96, (1, 3), dilation=(1, 2), padding=(0, 2))),
        _Shortcut(layer(96, 96, (1, 3), dilation=(1, 4), padding=(0, 4))),
        _Shortcut(layer(96, 96, (1, 3), padding=(0, 1))),
        nn.Conv2d(96, 2 * len(CLASSES), 1),
    )


class _Shortcut(nn.Sequential):
    def forward(self, given: Tensor) -> Tensor:
        return given + super().forward(given)


def _batches(strips: np.ndarray, labels: np.ndarray, seed: int) -> Iterator[tuple[Tensor, Tensor]]:
    """Each time a strip is seen, it may be shifted, inverted or in other colours."""
    rng = np.random.default_rng(seed)
    while True:
        for chosen in rng.permutation(len(strips)).reshape(-1, BATCH):
            shift = rng.integers(2)
            columns = slice(shift, WIDTH - 2 + shift)
            given = normalised(strips[chosen, :, columns])
            given[:5] = given[:5, rng.permutation(3)]
            given[3:7] *= -1
            given *= rng.uniform(0.6, 1.8, (BATCH, 1, 1, 1)).astype(np.float32)
            yield torch.from_numpy(given), torch.from_numpy(labels[chosen, columns]).long()


def _loss(scores: Tensor, labels: Tensor) -> Tensor:
    by_column = scores.permute(0, 2, 3, 1).reshape(-1, len(CLASSES))
    return nn.functional.cross_entropy(by_column, labels.flatten())
