"""Walls: the straight edges between cells, be they lines, bevels, gaps or a change of shade.

Everything here looks for vertical walls. For horizontal ones, pass the picture turned over.
"""

import numpy as np

from ..frame import Pixels

FAINTEST = 2.5  # levels of 255
REACH = 0.17  # of a pitch: how far from a grid line the edge of a gap or a bevel may lie
# A wall shows in every piece of a cell's side. The strokes of a digit miss the end pieces.
_PIECES = np.array([0.05, 0.22, 0.5, 0.78, 0.95])


def turned(image: Pixels) -> Pixels:
    return image.swapaxes(0, 1)


def straight_edges(image: Pixels, rows: Pixels, left: int, right: int) -> Pixels:
    """For each row of cells and each x, the step in colour that runs down that whole row.

    `rows` are the rows' edges. The step at x is between pixels x - 1 and x.
    """
    cuts = rows[:-1, None] + np.diff(rows)[:, None] * _PIECES
    cuts = np.rint(cuts).astype(int).clip(0, len(image))
    top = cuts.min()
    columns = np.arange(left - 1, right).clip(0, image.shape[1] - 1)
    strip = image[top : cuts.max()][:, columns]
    sums = np.zeros((len(strip) + 1, *strip.shape[1:]), np.int32)
    np.cumsum(strip, axis=0, out=sums[1:])
    # Averaging before subtracting cancels noise and joins up dotted lines.
    means = np.diff(sums[cuts - top], axis=1) / np.diff(cuts).clip(1)[..., None, None]
    steps: Pixels = np.abs(np.diff(means, axis=2)).max(axis=3).min(axis=1)
    return steps


def walls(image: Pixels, rows: Pixels, lines: Pixels, pitch: float) -> Pixels:
    """For each row of cells and each line, whether there is a wall. The picture's edge is one."""
    reach = max(2, round(REACH * pitch))
    at = np.rint(lines).astype(int)
    steps = straight_edges(image, rows, at[0] - reach, at[-1] + reach + 1)
    strongest = steps[:, (at - at[0])[:, None] + np.arange(2 * reach + 1)].max(axis=2)
    found: Pixels = (strongest >= FAINTEST) | (at <= reach) | (at >= image.shape[1] - reach)
    return found


def wall_centre(image: Pixels, rows: Pixels, line: float, pitch: float) -> float:
    """The middle of the walls along a line: between the two sides of a gap, or of a bevel."""
    reach = max(2, round(pitch / 4))
    left = round(line) - reach
    steps = straight_edges(image, rows, left, left + 2 * reach + 1)
    weights = (steps / (steps + 4)).mean(axis=0) ** 4
    if weights.sum() < 1e-3:
        return line
    return float(left + weights @ np.arange(len(weights)) / weights.sum())
