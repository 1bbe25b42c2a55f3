"""Names a patch of ink by its shape alone, against the shapes in `templates/shapes/`."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from ..frame import Pixels
from ..profiles.library import shipped
from .images import load_image

TILE = 24  # a shape is stretched to fill a square this large, less a margin
MARGIN = 2
NARROW = 0.5  # width over height; a narrower shape is not stretched all the way
DIRECTIONS, POOLED = 8, 6

# The name of each sheet in `templates/shapes/`, and the character that stands for it.
SHEETS = {
    **{digit: digit for digit in "0123456789"},
    "slash": "/",
    "letter": "a",
    "question": "?",
    "flag": "F",
    "mine": "*",
    "cross": "X",
}


def squared(ink: Pixels) -> Pixels:
    """A tile from ink (0 to 255) that is cropped to its own bounds."""
    side = TILE - 2 * MARGIN
    width = max(2, 2 * round(side / 2 * min(1, ink.shape[1] / ink.shape[0] / NARROW)))
    how = cv2.INTER_AREA if len(ink) > side else cv2.INTER_LINEAR
    tile = np.zeros((TILE, TILE), np.uint8)
    left = (TILE - width) // 2
    tile[MARGIN:-MARGIN, left : left + width] = cv2.resize(ink, (width, side), interpolation=how)
    return tile


def likeness(inks: Sequence[Pixels], characters: str) -> Pixels:
    """For each ink and each of the characters, the correlation with its most alike shape.

    All tiles have one size, so matching every template is a single product of matrices.
    """
    shapes, starts = _library()
    correlations = _outlines(np.vstack([squared(ink) for ink in inks])) @ shapes.T
    best: Pixels = np.maximum.reduceat(correlations, starts, axis=1)
    return best[:, [list(SHEETS.values()).index(character) for character in characters]]


def _outlines(column: Pixels) -> Pixels:
    """For each tile in a column of them, where its outline faces which way.

    That changes far less with a font's weight than the ink does.
    """
    soft = cv2.GaussianBlur(column.astype(np.float32), (3, 3), 0.8)
    dx, dy = cv2.Sobel(soft, cv2.CV_32F, 1, 0), cv2.Sobel(soft, cv2.CV_32F, 0, 1)
    strength, angle = cv2.cartToPolar(dx, dy)
    tiles = len(column) // TILE
    centres = (np.arange(POOLED) + 0.5) * (TILE - 2) / POOLED + 0.5
    pool = np.exp(-(((np.arange(TILE) - centres[:, None]) / 2.8) ** 2)).astype(np.float32)
    planes = []
    for direction in range(DIRECTIONS):
        away = np.abs(angle * np.float32(DIRECTIONS / (2 * np.pi)) - direction)
        share = (1 - np.minimum(away, DIRECTIONS - away)).clip(0)
        planes.append(pool @ (strength * share).reshape(tiles, TILE, TILE) @ pool.T)
    features = np.sqrt(np.stack(planes, axis=1).reshape(tiles, -1))
    features -= features.mean(axis=1, keepdims=True)
    unit: Pixels = features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-6)
    return unit


@cache
def _library() -> tuple[Pixels, Pixels]:
    """Every shape's outline, and the row at which each character's start."""
    sheets = [load_image(shipped("templates") / "shapes" / f"{n}.png")[..., 0] for n in SHEETS]
    counts = [len(sheet) // TILE for sheet in sheets]
    return _outlines(np.vstack(sheets)), np.cumsum([0, *counts[:-1]])
