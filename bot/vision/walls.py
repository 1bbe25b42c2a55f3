"""Walls: the straight edges between cells, be they lines, bevels, gaps or a change of shade.

Everything here looks for vertical walls. For horizontal ones, pass the picture turned over.
"""

import cv2
import numpy as np

from ..frame import Pixels

FAINTEST = 2.5  # levels of 255
BLURRED = 0.45  # how much a step counts that is spread over three pixels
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
    starts = np.rint(cuts[:, :-1]).astype(int).clip(0, len(image) - 1)
    ends = np.rint(cuts[:, 1:]).astype(int).clip(starts + 1, len(image))
    top, columns = starts.min(), np.arange(left - 2, right + 1).clip(0, image.shape[1] - 1)
    totals = cv2.integral(_in_rows(image[top : ends.max(), columns[0] : columns[-1] + 1]))
    # Averaging before subtracting cancels noise and joins up dotted lines.
    sums = np.diff(totals[ends - top] - totals[starts - top], axis=2)
    means = sums[:, :, columns - columns[0]].astype(np.float32)
    means /= (ends - starts)[..., None, None]
    sharp = np.abs(means[:, :, 2:-1] - means[:, :, 1:-2])
    blurred = np.abs(means[:, :, 3:] - means[:, :, :-3]) * BLURRED
    colours = np.maximum(sharp, blurred)
    steps = np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2])
    in_every_piece: Pixels = steps.min(axis=1)
    return in_every_piece


def _in_rows(strip: Pixels) -> Pixels:
    """OpenCV turns a strip back many times faster than numpy would copy it."""
    return cv2.transpose(turned(strip)) if strip.strides[0] < strip.strides[1] else strip


def wall_strengths(image: Pixels, rows: Pixels, lines: Pixels, pitch: float) -> Pixels:
    """For each row of cells and each line, the strongest straight edge within reach of it."""
    reach = max(2, round(REACH * pitch))
    at = np.rint(lines).astype(int)
    steps = straight_edges(image, rows, at[0] - reach, at[-1] + reach + 1)
    strongest: Pixels = steps[:, (at - at[0])[:, None] + np.arange(2 * reach + 1)].max(axis=2)
    return strongest


def walls(image: Pixels, rows: Pixels, lines: Pixels, pitch: float) -> Pixels:
    """For each row of cells and each line, whether there is a wall. The picture's edge is one."""
    at_an_edge = np.minimum(lines, image.shape[1] - lines) <= max(2, REACH * pitch) + 0.5
    found: Pixels = (wall_strengths(image, rows, lines, pitch) >= FAINTEST) | at_an_edge
    return found


def clarity(image: Pixels, rows: Pixels, lines: Pixels, pitch: float) -> float:
    """From 0 to 1, how far the walls stand out from what lies between them.

    In noise any line has walls, and at a wrong pitch some lines fall on walls by chance.
    """
    on = np.quantile(wall_strengths(image, rows, lines[1:-1], pitch), 0.25, axis=0)
    between = wall_strengths(image, rows, lines[1:-1] + pitch / 2, pitch)
    above_noise = np.mean(on > 1.5 * np.quantile(between, 0.15) + 1)
    above_digits = np.mean(on > np.quantile(between, 0.25, axis=0))
    return float(above_noise * (1 + above_digits) / 2) if above_noise >= 0.7 else 0.0


def wall_centre(image: Pixels, rows: Pixels, line: float, pitch: float) -> float:
    """The middle of the walls along a line: between the two sides of a gap, or of a bevel."""
    reach = max(2, round(pitch / 4))
    left = round(line) - reach
    steps = straight_edges(image, rows, left, left + 2 * reach + 1)
    weights = (steps / (steps + 4)).mean(axis=0) ** 4
    if weights.sum() < 1e-3:
        return line
    return float(left + weights @ np.arange(len(weights)) / weights.sum())
