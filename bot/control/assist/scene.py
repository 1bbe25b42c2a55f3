"""What has changed on the board, seen past our own paint and the person's pointer."""

from collections.abc import Collection
from typing import NamedTuple

import cv2
import numpy as np

from ...frame import Frame, Pixels
from ...game.rules import Cell
from ...vision.grid import Grid

GLYPH = 48  # levels of 255 by which a new glyph stands out; a hover shifts a whole tile by fewer


class Scene(NamedTuple):
    frame: Frame  # with the earlier pixels in place of paint and of hovered cells
    changed: list[Cell]
    is_redrawn: bool  # a changed cell has gained or lost a glyph
    has_new_rim: bool  # the board may have grown


def compare(
    clean: Frame, frame: Frame, is_paint: Pixels, grid: Grid, hovered: Collection[Cell]
) -> Scene:
    """`clean` is the same box as `frame`, as it was when the board was last read."""
    scene = Frame(frame.pixels.copy(), frame.origin)
    cv2.copyTo(clean.pixels, is_paint.view(np.uint8), scene.pixels)

    def has_new_glyph(cell: Cell) -> bool:
        box = grid.cell_box(cell)
        middle = box.grown(-min(box.width, box.height) // 5)
        gaps = scene.crop(middle).pixels.astype(np.int16) - clean.crop(middle).pixels
        bare = gaps[~Frame(is_paint, frame.origin).crop(middle).pixels]
        return bool(bare.size) and bool(np.ptp(bare, axis=0).max() > GLYPH)

    for box in (grid.cell_box(cell) for cell in hovered if not has_new_glyph(cell)):
        scene.crop(box).pixels[:] = clean.crop(box).pixels

    is_same = cv2.inRange(cv2.absdiff(scene.pixels, clean.pixels), (0, 0, 0), (0, 0, 0))
    # A sum of all the pixels up to each corner gives each cell's count of changed ones.
    sums = cv2.integral((is_same == 0).view(np.uint8))
    xs = [0, *np.subtract(grid.xs, frame.origin[0]), frame.box.width]
    ys = [0, *np.subtract(grid.ys, frame.origin[1]), frame.box.height]
    counts = np.diff(np.diff(sums[np.ix_(ys, xs)], axis=0), axis=1)
    shares = counts / np.outer(np.diff(ys), np.diff(xs))
    rims = shares[0, 1:-1], shares[-1, 1:-1], shares[1:-1, 0], shares[1:-1, -1]
    changed = [(x, y) for y, x in np.argwhere(counts[1:-1, 1:-1]).tolist()]
    has_new_rim = any((rim > 0.1).all() for rim in rims)
    return Scene(scene, changed, any(map(has_new_glyph, changed[:40])), has_new_rim)
