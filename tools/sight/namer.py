"""Trains the network that says what is drawn on a cell."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch import nn

from sweepbot.frame import Box, Pixels
from sweepbot.vision.cells.namer import MARKS, SIDE, as_input, resized

from .drawing import fill, legible, paint, scaled, spoiled
from .fitting import export, fit, layer
from .icons import any_colour
from .scenes import clutter, intruder
from .skins import SMALL, Skin, random_lettering, random_skin

BOARDS, EPOCHS, BATCH = 32_000, 5, 128
COLUMNS, ROWS = 5, 4
SHARES = dict.fromkeys(MARKS, 1.0) | {"blank": 3.5, "flag": 3.0, "mine": 2.2, "1": 1.6, "2": 1.3}
SHARES |= {
    "9": 0.3,
    "dot": 0.5,
    "small": 0.4,
    "hidden": 0.3,
    "flag letter": 0.6,
    "cross": 0.7,
    "picture": 0.9,
    "block": 0.7,
}


def train(seed: int, out: Path) -> None:
    rng = Random(seed)
    torch.manual_seed(seed)
    cells = np.empty((BOARDS, COLUMNS * ROWS, SIDE, SIDE, 3), np.uint8)
    marks = np.empty(cells.shape[:2], np.int64)
    for board in range(BOARDS):
        cells[board], marks[board] = labelled_cells(rng)
    network = nn.Sequential(
        *(layer(3, 32, 4, 2), layer(32, 32), layer(32, 64, 4, 2), layer(64, 64)),
        *(layer(64, 96, 4, 2), layer(96, 96), nn.Flatten()),
        *(nn.Linear(96 * (SIDE // 8) ** 2, 128), nn.ReLU(), nn.Linear(128, len(MARKS))),
    )
    batches = _batches(np.random.default_rng(seed), cells.reshape(-1, SIDE, SIDE, 3), marks.ravel())
    fit(network, batches, nn.functional.cross_entropy, EPOCHS * marks.size // BATCH, rate=3e-3)
    export(network, torch.zeros(1, 3, SIDE, SIDE), out)


def _batches(
    rng: np.random.Generator, cells: Pixels, marks: Pixels
) -> Iterator[tuple[torch.Tensor, ...]]:
    while True:
        for chosen in np.array_split(rng.permutation(len(marks)), len(marks) // BATCH):
            batch = cells[chosen]
            if rng.random() < 0.25:  # in other colours
                batch = batch[..., rng.permutation(3)]
            yield torch.from_numpy(as_input(batch)), torch.from_numpy(marks[chosen])


def labelled_cells(rng: Random) -> tuple[list[Pixels], list[int]]:
    """The cells of a small board of random marks, cut along a grid that is a little off."""
    skin = random_skin(rng, round(rng.choice((rng.uniform(14, 26), rng.uniform(20, 56)))))
    width, height = skin.width, skin.height
    board = np.empty(((ROWS + 2) * height, (COLUMNS + 2) * width, 3), np.uint8)
    fill(board, Box(0, 0, *board.shape[1::-1]), rng.choice((skin.ground, any_colour(rng))))
    places = [(x * width, y * height) for y in range(1, ROWS + 1) for x in range(1, COLUMNS + 1)]
    marks = rng.choices(list(SHARES), list(SHARES.values()), k=len(places))
    for index, (x, y) in enumerate(places):
        board[y : y + height, x : x + width], marks[index] = _cell(rng, skin, marks[index])
    zoom = rng.choice((1, 1, rng.uniform(0.55, 1), rng.uniform(1, 1.5)))
    zoom = max(zoom, min(1, 6 / (skin.lettering.height * height)), 10 / max(width, height))
    how = rng.choice((cv2.INTER_AREA, cv2.INTER_LINEAR, cv2.INTER_CUBIC))
    how = cv2.INTER_NEAREST_EXACT if zoom > 1 and rng.random() < 0.4 else how
    board = spoiled(rng, cv2.resize(board, None, fx=zoom, fy=zoom, interpolation=how))
    cells = []
    for x, y in places:
        off = rng.choice((0.015, 0.04, 0.07))
        left, top = (zoom * (at + n * rng.gauss(0, off)) for at, n in ((x, width), (y, height)))
        right, bottom = left + zoom * width, top + zoom * height
        cells.append(resized(board[round(top) : round(bottom), round(left) : round(right)]))
    return cells, [MARKS.index(mark) for mark in marks]


def _cell(rng: Random, skin: Skin, mark: str) -> tuple[Pixels, str]:
    """A cell, and its mark as far as that can still be seen."""
    if mark == "small" and skin.height < 32:
        mark = "blank"
    if mark == "hidden":
        return _piece_of_a_window(rng, skin)
    tile = skin.opened if rng.random() < (0.85 if mark.isdigit() else 0.4) else skin.covered
    if rng.random() < 0.2:
        tile = replace(tile, colour=any_colour(rng))
    if rng.random() < 0.6:
        lettering = replace(random_lettering(rng, skin.height), height=skin.lettering.height)
        skin = replace(skin, lettering=lettering)
    bare = skin.tile(rng, tile)
    cell = bare.copy()
    if mark == "small":
        lettering = replace(skin.lettering, height=rng.uniform(0.1, SMALL), shadow=None)
        drawn = rng.choice([*"112233456", "flag", "mine", "letter", "question"])
        replace(skin, lettering=lettering).draw(rng, cell, drawn, legible(rng, tile.colour))
    elif mark != "blank":
        skin.draw(rng, cell, mark, legible(rng, tile.colour))
    if rng.random() < (0.72 if mark in ("blank", "1", "2", "3") else 0.86):
        return cell, mark
    ink = cv2.absdiff(cell, bare).max(axis=2).astype(np.float32)
    if mark == "blank":  # where a digit would be
        fill(
            ink, Box(skin.width // 3, skin.height // 4, skin.width // 3, skin.height // 2), (1,) * 3
        )
    thing, cover = intruder(rng, max(skin.width, skin.height)), np.zeros_like(cell)
    x, y = (rng.uniform(0, 1.1) * side for side in (skin.width, skin.height))
    paint(cell, thing, x, y)
    paint(cover, cv2.merge([np.full_like(thing[..., 3], 255)] * 3 + [thing[..., 3]]), x, y)
    is_hidden = (ink * cover[..., 0]).sum() > 0.6 * 255 * ink.sum()
    return cell, "hidden" if is_hidden else mark


def _piece_of_a_window(rng: Random, skin: Skin) -> tuple[Pixels, str]:
    """Small text, or the edge of something. A plain piece cannot be told from a blank tile."""
    side = 3 * max(skin.width, skin.height)
    window, colour = np.empty((side, side, 3), np.uint8), any_colour(rng)
    fill(window, Box(0, 0, side, side), colour)
    clutter(rng, window, Box(0, 0, side, side), colour, side / 10, text=1)
    piece = scaled(window[side // 3 : -side // 3, side // 3 : -side // 3], skin.width, skin.height)
    middle = piece[skin.height // 5 : -skin.height // 5, skin.width // 5 : -skin.width // 5]
    return piece, "hidden" if np.ptp(middle, axis=(0, 1)).max() > 12 else "blank"
