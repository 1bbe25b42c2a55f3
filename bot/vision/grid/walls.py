"""Puts a grid's lines, to the pixel, on the walls between its cells: lines, bevels or gaps.

Everything here looks for vertical walls. For horizontal ones, pass the picture turned over.
"""

import cv2
import numpy as np

from ...frame import Pixels

FAINTEST = 2.0  # levels of 255, as a mean over a cell's width
BLURRED = 0.45  # how much a step counts that is spread over three pixels
# A wall shows in every piece of a cell's side. The strokes of a digit miss the end pieces.
_PIECES = np.array([0.05, 0.22, 0.5, 0.78, 0.95])


def turned(image: Pixels) -> Pixels:
    return image.swapaxes(0, 1)


def on_walls(image: Pixels, rows: Pixels, lines: Pixels) -> Pixels:
    """Evenly spaced lines, moved onto the walls that lie near them, if those are regular too.

    Pitches are even, or else the first cells have each taken one of the spare pixels.
    """
    pitch, index = float(lines[1] - lines[0]), np.arange(len(lines))
    if len(lines) < 5:
        return lines
    measured = _wall_centres(image, rows, lines[1:-1], pitch)
    steps = np.vstack([np.minimum(index, index[:-1, None]), -np.minimum(index, index[1:-1, None])])
    rest, half = measured - steps[:, 1:-1], len(measured) // 2
    # Medians, so that a few lines that are far off do not pull at the others.
    slopes = np.median(rest[:, half:] - rest[:, :-half], axis=1, keepdims=True) / half
    starts = np.median(rest - slopes * index[1:-1], axis=1, keepdims=True)
    models = starts + slopes * index + steps
    errors = np.abs(models[:, 1:-1] - measured).clip(max=2).mean(axis=1)
    errors[1:] += 0.25  # the first model is the even one
    best: Pixels = models[errors.argmin()]
    is_near = np.abs(best - lines).max() <= max(2, pitch / 4)
    return best if is_near and errors.min() <= max(1.2, 0.04 * pitch) else lines


def has_sliver(image: Pixels, lines: Pixels, rows: Pixels) -> bool:
    """Whether a row of pixels just below the last cells shows the walls of one more row.

    The network cannot see so thin a sliver. For the top, pass the rows in reverse.
    """
    step = rows[1] - rows[0]
    depth = np.sign(step) * max(2.5, abs(step) / 12)
    ys = np.floor(rows[-8:] + depth).astype(int)
    if len(lines) < 6 or not 0 <= ys[-1] < len(image):
        return False
    pitch = lines[1] - lines[0]
    xs = np.add.outer(lines[1:-2], np.arange(round(pitch))).astype(int).clip(0, image.shape[1] - 1)
    cells = image[ys.clip(0, len(image) - 1)[:, None, None], xs]
    # What most cells of a row have in common at that depth. Each loses its own colour first, or
    # on a gradient the median would be the middle cell alone.
    medians = np.median(cells - cells.mean(axis=2, keepdims=True), axis=1)
    *inner, beyond = cv2.blur(medians, (4, 1))  # a dither repeats too
    walls, seen = (a - a.mean(axis=-2, keepdims=True) for a in (np.array(inner), beyond))
    strengths, misses = (np.abs(a).mean(axis=(1, 2)) for a in (walls, walls - seen))
    return bool(np.any((strengths > FAINTEST) & (misses < strengths / 3)))


def _wall_centres(image: Pixels, rows: Pixels, lines: Pixels, pitch: float) -> Pixels:
    """The middle of the walls along each line: between the two sides of a gap, or of a bevel."""
    reach = max(2, round(pitch / 4))
    near = np.rint(lines).astype(int)[:, None] + np.arange(-reach, reach + 1)
    steps = _straight_edges(image, rows, near[0, 0], near[-1, -1] + 1)[:, near - near[0, 0]]
    weights = (steps / (steps + 4)).mean(axis=0) ** 4
    total = weights.sum(axis=1)
    return np.where(total < 1e-3, lines, (weights * near).sum(axis=1) / total.clip(1e-3))


def _straight_edges(image: Pixels, rows: Pixels, left: int, right: int) -> Pixels:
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
