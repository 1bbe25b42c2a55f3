"""Trains the network that says where a picture's cells are."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from sweepbot.frame import Pixels
from sweepbot.vision.grid.lattice import (
    CELL,
    CONTENTS,
    HEXAGONAL,
    HIDDEN,
    OUTSIDE,
    SIDE,
    TRIANGULAR,
    WHOLE,
    Lattice,
    Pyramid,
)

from .fitting import export, fit, layer
from .scenes import Scene, random_scene, scene_without_a_board

STEPS, BATCH = 27_000, 12
WIDTH = 64
SHAPES = {"square": CELL, "hexagonal": HEXAGONAL, "triangular": TRIANGULAR, "none": OUTSIDE}
UNKNOWABLE = -100  # as a target, it is left out of the loss
RECENT_SCENES = 200


class Residual(nn.Module):
    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.change = layer(WIDTH, WIDTH, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.change(features)


def train(seed: int, out: Path) -> None:
    torch.manual_seed(seed)
    network = nn.Sequential(
        *(layer(7, 16, 4, 2), layer(16, 32, 4, 2), layer(32, WIDTH, 5, 3)),
        *(Residual(dilation) for dilation in (1, 1, 2, 4, 1, 1)),
        nn.Conv2d(WIDTH, len(CONTENTS) + 4, 1),
    )
    fit(network, _batches(Random(seed)), _loss, STEPS, rate=5e-3)
    export(network, torch.zeros(1, 7, 8 * SIDE, 8 * SIDE), out, free_axes=(2, 3))


def _loss(output: Tensor, contents: Tensor, offsets: Tensor) -> Tensor:
    scores, guessed = output.split([len(CONTENTS), 4], dim=1)
    misses = (guessed - offsets).square().sum(dim=1) * (contents == CELL)
    return nn.functional.cross_entropy(scores, contents, ignore_index=UNKNOWABLE) + misses.mean()


def _batches(rng: Random) -> Iterator[tuple[Tensor, ...]]:
    """A scene costs more to draw than to learn from, so each is looked at about four times."""
    scenes = [_scene(rng) for _ in range(RECENT_SCENES)]
    while True:
        scenes = scenes[BATCH // 4 :] + [_scene(rng) for _ in range(BATCH // 4)]
        size = np.array(rng.choice(((9, 9), (12, 12), (14, 14), (9, 19), (19, 9))))
        views = [_view(rng, scene, size) for scene in rng.sample(scenes, BATCH)]
        yield tuple(torch.from_numpy(np.array(part)) for part in zip(*views, strict=True))


def _scene(rng: Random) -> Scene:
    return scene_without_a_board(rng) if rng.random() < 0.09 else random_scene(rng)


def _view(rng: Random, scene: Scene, size: Pixels) -> tuple[Pixels, Pixels, Pixels]:
    """The input and targets for a lattice that fits the board, nearly fits it, or is far off."""
    way = rng.choices(("fitting", "near", "far"), (0.55, 0.3, 0.15))[0]
    ratio = np.array([rng.gauss(1, 0.006) for _ in "xy"])
    shift = np.array([rng.gauss(0, 0.06) for _ in "xy"])
    if way != "fitting" or scene.shape != "square":
        ratio = rng.uniform(0.89, 1.12) * np.array([rng.gauss(1, 0.03) for _ in "xy"])
        shift = np.array([rng.random(), rng.random()])
    if way == "far":
        wrong = rng.choice((2, 2, 2, 0.5, 0.5, 3, rng.uniform(1.35, 4), rng.uniform(0.25, 0.72)))
        ratio = ratio**0.2 * wrong ** np.array(rng.choice(((1, 1),) * 3 + ((1, 0), (0, 1))))
    if scene.shape != "square":
        ratio *= rng.choice(((1, 1), (1, 0.87), (0.87, 1), (1, 1.73), (1.73, 1), (1.4, 1.2)))
    start, end = scene.board[:2], scene.board[2:]
    cells = np.rint((end - start) / scene.pitch)
    reach = rng.choice((0, 0, 3, 8))  # a lattice may lie beside the board
    middle = np.array([rng.randint(-reach, int(count) + reach) for count in cells])
    middle = np.rint(middle * 0.7 + cells * 0.15) if not reach else middle
    in_picture = -start / scene.pitch + 1, (scene.pixels.shape[1::-1] - start) / scene.pitch - 1
    middle = np.rint(middle.clip(*in_picture))
    pitch = scene.pitch * ratio
    lattice = Lattice(start + (middle + shift) * scene.pitch - size // 2 * pitch, pitch, size)
    contents, offsets = _targets(scene, lattice)
    if way == "far":
        contents[:] = np.where(contents < HEXAGONAL, OUTSIDE, UNKNOWABLE)
    return Pyramid(scene.pixels).as_input(lattice), contents, offsets


def _targets(scene: Scene, lattice: Lattice) -> tuple[Pixels, Pixels]:
    on_board, shown, covered, is_near, turns = [], [], [], [], []
    for axis, as_grid in enumerate((np.s_[None, :], np.s_[:, None])):
        pitch, (start, end) = scene.pitch[axis], scene.board[axis::2]
        centres = (lattice.lines(axis)[1:] - lattice.pitch[axis] / 2)[as_grid]
        lefts = start + (centres - start) // pitch * pitch
        first, last = scene.shown[axis::2]
        on_board.append((start <= centres) & (centres < end))
        # How much the picture's own edge takes of a cell is measured, and need not be learned.
        extent = scene.pixels.shape[1 - axis]
        is_in_picture = _share_within(lefts, pitch, 0, extent) >= 0.55
        shown.append(_share_within(lefts, pitch, first, last) * is_in_picture)
        first, last = max(first, 0), min(last, extent)
        covered.append(_share_within(lefts, pitch, *scene.window[axis::2]))
        is_near.append((lefts > first - 1.3 * pitch) & (lefts < last + 0.3 * pitch))
        turns.append(np.exp(2j * np.pi * (lefts + pitch / 2 - centres) / pitch))
    is_whole = (np.minimum(*shown) >= WHOLE) & (covered[0] * covered[1] < 1 - WHOLE)
    whole = SHAPES[scene.shape]
    hidden = np.where(is_near[0] & is_near[1] & (whole == CELL), HIDDEN, UNKNOWABLE)
    contents = np.where(on_board[0] & on_board[1], np.where(is_whole, whole, hidden), OUTSIDE)
    offsets = np.array(np.broadcast_arrays(*turns))
    return contents, np.concatenate([offsets.real, offsets.imag]).astype(np.float32)


def _share_within(lefts: Pixels, pitch: float, first: float, last: float) -> Pixels:
    return (np.minimum(lefts + pitch, last) - np.maximum(lefts, first)).clip(0) / pitch
