"""The network that looks at a picture through a trial lattice, and says where its cells are."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from ...frame import Pixels
from ..networks import run_network, softmax

WEIGHTS = Path(__file__).with_name("lattice.onnx")
SIDE = 12  # pixels of a square, as the network sees it
WHOLE = 0.84  # a cell of which this share shows each way can be read
# What lies at a square's centre. A hidden cell is cut by an edge or has a window over it.
OUTSIDE, CELL, HIDDEN, HEXAGONAL, TRIANGULAR = CONTENTS = range(5)


class Lattice(NamedTuple):
    """Squares laid over a picture. Each field is a pair: across and down."""

    corner: Pixels
    pitch: Pixels
    size: Pixels

    def part(self, first: Pixels, size: Pixels) -> "Lattice":
        """It may also reach beyond this one."""
        return Lattice(self.corner + first * self.pitch, self.pitch, size)

    def lines(self, axis: int) -> Pixels:
        lines: Pixels = self.corner[axis] + self.pitch[axis] * np.arange(self.size[axis] + 1)
        return lines


class Squares(NamedTuple):
    """What the network sees in a lattice. Each field ends in rows and columns."""

    chances: Pixels  # of each of the CONTENTS; squares of a wrong size are all outside
    # Across and down. The angle is how far the nearest cell lies from the square, with a whole
    # turn for one cell, and the length is how sure that is.
    offsets: Pixels


class Pyramid:
    """A picture, and its halvings as they are needed."""

    def __init__(self, pixels: Pixels) -> None:
        self.picture, self.size = pixels, np.array(pixels.shape[1::-1])
        self._levels = [pixels]

    def squares(self, lattice: Lattice) -> Squares:
        output = run_network(WEIGHTS, self.as_input(lattice)[None])[0]
        scores, offsets = np.split(output, [len(CONTENTS)])
        return Squares(softmax(scores, axis=0), offsets[:2] + 1j * offsets[2:])

    def tiles(self, lattice: Lattice) -> Pixels:
        """Each square's pixels, a colour at a time, and then the rows and columns."""
        columns, rows = lattice.size
        pixels = self._straightened(lattice).reshape(rows, SIDE, columns, SIDE, 3)
        return pixels.transpose(4, 1, 3, 0, 2).reshape(-1, rows, columns).astype(np.float32)

    def as_input(self, lattice: Lattice) -> Pixels:
        """The colours, their fine detail with the faint made plain, and where the picture is."""
        colours = self._straightened(lattice).astype(np.float32)
        detail = colours - cv2.blur(colours, (5, 5))
        detail /= np.abs(detail) + 5
        across, down = (self._share_in_view(lattice, axis) for axis in (0, 1))
        in_view = down[:, None] * across
        planes = np.array([*cv2.split(colours / 128 - 1), *cv2.split(2 * detail), in_view])
        planes[:-1] *= in_view
        return planes

    def _straightened(self, lattice: Lattice) -> Pixels:
        """Sampled at twice the size and then averaged, so that no thin line is skipped."""
        level = max(0, int(np.ceil(np.log2(lattice.pitch.max() / (2 * SIDE)))))
        while len(self._levels) <= level:
            self._levels.append(_halved(self._levels[-1]))
        step = lattice.pitch / (2 * SIDE) / 2**level
        source = np.c_[np.diag(step), lattice.corner / 2**level + step / 2 - 0.5]
        flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (2 * SIDE * lattice.size).tolist()
        return _halved(
            cv2.warpAffine(self._levels[level], source, size, None, flags, cv2.BORDER_REPLICATE)
        )

    def _share_in_view(self, lattice: Lattice, axis: int) -> Pixels:
        step = lattice.pitch[axis] / SIDE
        edges = lattice.corner[axis] + step * np.arange(SIDE * lattice.size[axis] + 1)
        shares: Pixels = np.diff(edges.clip(0, self.size[axis])) / step
        return shares.astype(np.float32)


def _halved(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    if height % 2 or width % 2:
        pixels = cv2.copyMakeBorder(pixels, 0, height % 2, 0, width % 2, cv2.BORDER_REPLICATE)
    return cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
