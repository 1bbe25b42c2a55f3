"""What has changed on the board, seen past our own paint and the person's pointer."""

from collections.abc import Collection
from typing import NamedTuple

import cv2
import numpy as np

from ...frame import Box, Frame, Pixels
from ...game.rules import Cell, neighbours
from ...vision.grid import Grid

GLYPH = 48  # levels of 255 by which a new glyph stands out; a hover shifts a whole tile by fewer


class Scene(NamedTuple):
    frame: Frame  # with the earlier pixels in place of paint and of hovered cells
    changed: list[Cell]
    is_redrawn: bool  # a changed cell has gained or lost a glyph
    has_new_rim: bool  # the board may have grown

    def differs_from(self, other: "Scene", board: Box) -> bool:
        """A clock may tick in the rim, so that counts only once it has changed all along."""
        is_same_board = is_same(self.frame.crop(board), other.frame.crop(board))
        return not is_same_board or self.has_new_rim != other.has_new_rim


def is_same(first: Frame, second: Frame) -> bool:
    return first.box == second.box and not cv2.norm(first.pixels, second.pixels, cv2.NORM_INF)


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

    changed, has_new_rim = _changes(clean, scene, grid)
    # Beside another change it may be part of an opening, and then the rules must judge it.
    others = set(changed).difference(hovered)
    for cell in set(changed) - others:
        if others.isdisjoint(neighbours(cell, grid.width, grid.height)) and not has_new_glyph(cell):
            scene.paste(clean.crop(grid.cell_box(cell)))
            changed.remove(cell)
    return Scene(scene, changed, any(map(has_new_glyph, changed[:40])), has_new_rim)


def _changes(clean: Frame, frame: Frame, grid: Grid) -> tuple[list[Cell], bool]:
    """The cells that differ, and whether the rim does all along one side."""
    is_kept = cv2.inRange(cv2.absdiff(frame.pixels, clean.pixels), (0, 0, 0), (0, 0, 0))
    # A sum of all the pixels up to each corner gives each cell's count of changed ones.
    sums = cv2.integral((is_kept == 0).view(np.uint8))
    xs = [0, *np.subtract(grid.xs, frame.origin[0]), frame.box.width]
    ys = [0, *np.subtract(grid.ys, frame.origin[1]), frame.box.height]
    counts = np.diff(np.diff(sums[np.ix_(ys, xs)], axis=0), axis=1)
    shares = counts / np.outer(np.diff(ys), np.diff(xs))
    rims = shares[0, 1:-1], shares[-1, 1:-1], shares[1:-1, 0], shares[1:-1, -1]
    changed = [(x, y) for y, x in np.argwhere(counts[1:-1, 1:-1]).tolist()]
    return changed, any((rim > 0.1).all() for rim in rims)
