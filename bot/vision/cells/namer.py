"""The network that says what is drawn on a cell, in any skin."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from ...frame import Pixels
from ..networks import run_network, softmax

WEIGHTS = Path(__file__).with_name("namer.onnx")
SIDE = 32
# What it tells apart. A flag letter is F, P or !, and a hidden cell has something in front of it.
MARKS = (
    *"0123456789",
    *("blank", "flag", "question", "mine", "cross"),
    *("flag letter", "letter", "picture", "block", "dot", "hidden", "small"),
)
DIGITS = slice(10)
SURE = 0.97
BATCH = 64
TEMPERATURE = 1.25  # real cells surprise it more often than generated ones


def resized(cell: Pixels) -> Pixels:
    how = cv2.INTER_AREA if max(cell.shape[:2]) > SIDE else cv2.INTER_LINEAR
    return cv2.resize(cell, (SIDE, SIDE), interpolation=how)


def as_input(cells: Pixels) -> Pixels:
    """Resized cells, relative to their own middles, so that a faint mark is as plain as any."""
    planes = cells.transpose(0, 3, 1, 2).astype(np.float32)
    middles = planes[..., 6:-6, 6:-6]
    planes -= middles.mean(axis=(2, 3), keepdims=True)
    planes /= np.sqrt(np.square(middles).mean(axis=(1, 2, 3), keepdims=True)) + 8
    return planes.clip(-6, 6)


def mark_chances(cells: Sequence[Pixels]) -> Pixels:
    """For each cell, the probability of each of the MARKS."""
    chances = _chances(cells)
    # A small mark on a large cell is looked at again, from nearer.
    if len(small := np.flatnonzero(chances[:, -1] > 0.01)):
        nearer = _chances([_middle(cells[index], 4) for index in small.tolist()])
        nearer[:, MARKS.index("dot")] += nearer[:, -1]
        # Where both views can name it, the nearer is the sharper.
        weights = (4 * chances[small, -1:]).clip(max=1)
        chances[small] = (1 - weights) * chances[small] + weights * nearer
    chances[:, -1] = 0
    chances /= chances.sum(axis=1, keepdims=True)
    # So is a digit that may be another, as a small 5 may be a 6. Both views have a say.
    digits = chances[:, DIGITS]
    if len(unsure := np.flatnonzero((digits.sum(axis=1) > SURE) & (digits.max(axis=1) < SURE))):
        nearer = _chances([_middle(cells[index], 8) for index in unsure.tolist()])
        both = np.sqrt(digits[unsure] * (nearer[:, DIGITS] + 1e-4))
        digits[unsure] = both * (digits[unsure].sum(axis=1) / both.sum(axis=1))[:, None]
    return chances


def _middle(cell: Pixels, parts: int) -> Pixels:
    """Without one of so many parts on each side."""
    height, width = cell.shape[:2]
    return cell[height // parts : height - height // parts, width // parts : width - width // parts]


def _chances(cells: Sequence[Pixels]) -> Pixels:
    inputs = as_input(np.array([resized(cell) for cell in cells]))
    batches = (inputs[start : start + BATCH] for start in range(0, len(inputs), BATCH))
    return softmax(np.vstack([run_network(WEIGHTS, batch) for batch in batches]) / TEMPERATURE)
