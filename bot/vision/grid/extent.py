"""Which squares of a lattice make up the board."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...frame import Pixels
from .lattice import CELL, HIDDEN, OUTSIDE, SIDE, Lattice, Pyramid, Squares

BARE = 5  # levels of 255 that a square with no wall varies by


class Block(NamedTuple):
    """A rectangle of squares, from `first` up to `end`."""

    first: Pixels
    end: Pixels

    def of(self, squares: Pixels) -> Pixels:
        return squares[..., self.first[1] : self.end[1], self.first[0] : self.end[0]]


def gains_of(squares: Squares) -> Pixels:
    """What each square adds to a board. Hidden cells belong to it only among others."""
    chances = squares.chances
    gains: Pixels = 2 * chances[CELL] + 0.75 * chances[HIDDEN] - 1
    return gains


def best_block(gains: Pixels) -> Block:
    """The rectangle with the greatest sum."""
    sums = np.pad(gains.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    best, corners = -np.inf, (0, 0, 1, 1)
    for top in range(len(gains)):
        bands = sums[top + 1 :] - sums[top]
        rises = bands - np.minimum.accumulate(bands, axis=1)
        depth, right = divmod(int(rises.argmax()), rises.shape[1])
        if right and rises[depth, right] > best:
            left = int(bands[depth, :right].argmin())
            best, corners = rises[depth, right], (left, top, right, top + depth + 1)
    return Block(np.array(corners[:2]), np.array(corners[2:]))


def with_repeated_lines(
    pyramid: Pyramid, lattice: Lattice, squares: Squares, block: Block
) -> Block:
    """Takes in each line beyond the block that repeats the drawings inside it.

    Where a terminal's board has no frame, the network takes its last line for headings.
    """
    maybe = [beyond[CELL].mean() > 0.05 for _, beyond in edges_of(squares, block)]
    if not any(maybe):
        return block
    tiles = pyramid.tiles(lattice)
    for side in np.flatnonzero(maybe).tolist():
        corners, axis = np.array(block), side % 2
        at = corners[0, axis] - 1 if side < 2 else corners[1, axis]
        corners[:, axis] = at, at + 1
        if not 0 <= at < lattice.size[axis]:
            continue
        line = Block(*corners)
        outer, inner = (b.of(tiles).reshape(len(tiles), -1).T for b in (line, block))
        gaps = np.array([np.square(inner - tile).mean(axis=1).min() for tile in outer])
        if np.mean(gaps < outer.reshape(len(outer), 3, -1).var(axis=2).mean(axis=1) / 5 - 1) > 0.75:
            line.of(squares.chances)[:] = np.eye(len(squares.chances))[CELL, :, None, None]
            block = Block(np.minimum(block.first, line.first), np.maximum(block.end, line.end))
    return block


def without_bare_lines(pyramid: Pyramid, lattice: Lattice, squares: Squares, block: Block) -> Block:
    """Leaves out the page beside a board whose every cell, open or not, has walls."""
    if block.of(squares.chances[CELL]).min() > 0.99:
        return block
    tiles = block.of(pyramid.tiles(lattice))
    tiles = tiles.reshape(3, SIDE, SIDE, *tiles.shape[1:])
    rims = np.concatenate([tiles[:, :2], tiles[:, -2:]], axis=1)  # above and below any drawing
    is_bare = np.ptp(rims, axis=(1, 2)).max(axis=0) < BARE
    columns, rows = (np.flatnonzero(is_bare.mean(axis=axis) < 0.4) for axis in (0, 1))
    if min(len(columns), len(rows)) < 4:
        return block
    inner = Block(np.array([columns[0], rows[0]]), np.array([columns[-1], rows[-1]]) + 1)
    if inner.of(is_bare).any():
        return block
    walled = Block(block.first + inner.first, block.first + inner.end)
    kept = walled.of(squares.chances).copy()
    block.of(squares.chances)[:] = np.eye(len(squares.chances))[OUTSIDE, :, None, None]
    walled.of(squares.chances)[:] = kept
    return walled


def edges_of(squares: Squares, block: Block) -> Iterator[tuple[Pixels, Pixels]]:
    """For each side, the chances along the block's last line and along the line beyond that."""
    chances = np.pad(squares.chances, ((0, 0), (1, 1), (1, 1)), "edge")
    (left, top), (right, bottom) = block.first + 1, block.end + 1
    columns, rows = chances[:, top:bottom].swapaxes(1, 2), chances[..., left:right]
    yield from ((columns[:, left], columns[:, left - 1]), (rows[:, top], rows[:, top - 1]))
    yield from ((columns[:, right - 1], columns[:, right]), (rows[:, bottom - 1], rows[:, bottom]))
