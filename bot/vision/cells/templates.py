"""Names a cell by matching it against the templates of a known skin."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from ...errors import BadProfile, SweepbotError
from ...frame import Pixels
from ...game.position import NUMBERS
from ...profiles.profile import TEMPLATE_NAMES, Skin
from ..colours import with_blurred_hues
from ..images import load_image
from .looks import SIDE, thumbnail

RIM = 0.065  # of a cell: its outermost pixels may be its neighbours'
SLACK = 2  # thumbnail pixels by which a found grid may be off
FARTHEST = 24.0  # levels of 255, root mean square: any further and it is some other picture
OWN_DRAWING = 16  # at most, from a cell to its own skin's template, even when rescaled
CLOSE = 5.0  # any further, and it may be the template as a lossy file has it
LEAST_CONFIDENCE = 0.3
LEAST_AMONG_FEW = 0.7  # in a skin with no template for 8, an 8 is nearest to the 3
MOST_MATCHES = 500  # that are remembered
# Mistaking one for its twin changes no deduction, and a click shows which it was.
_TWINS = {"F": "F?", "?": "F?", "*": "*X", "X": "*X"}


class Match(NamedTuple):
    symbol: str
    distance: float
    confidence: float  # 1 for the template itself, 0 where another name fits as well
    is_sure: bool


class Templates:
    """One skin's templates, stacked so that a single `matchTemplate` tries them all."""

    def __init__(self, skin: Skin, cells: Sequence[tuple[str, Pixels]]) -> None:
        self._ignore = np.maximum(skin.ignore, RIM)
        self._symbols = np.array([symbol for symbol, _ in cells])
        self._plain = self._stack([cell for _, cell in cells])
        self._lossy = self._stack([with_blurred_hues(cell) for _, cell in cells])
        self._matches: dict[tuple[int, bytes], Match] = {}

    def has(self, symbol: str) -> bool:
        return symbol in self._symbols

    def match(self, cell: Pixels) -> Match:
        """Cells that differ only in what is ignored are matched once."""
        inner = self._inner(cell)
        if (key := (len(inner), inner.tobytes())) not in self._matches:
            if len(self._matches) >= MOST_MATCHES:
                self._matches.clear()
            found = self._match(self._plain, cell)
            if found.distance > CLOSE:
                lossy = self._match(self._lossy, cell)
                found = max(found, lossy, key=lambda match: (match.is_sure, -match.distance))
            self._matches[key] = found
        return self._matches[key]

    def _stack(self, cells: list[Pixels]) -> Pixels:
        room = (SLACK, SLACK), (SLACK, SLACK), (0, 0)
        return np.vstack([np.pad(self._prepare(cell), room, "edge") for cell in cells])

    def _match(self, stack: Pixels, cell: Pixels) -> Match:
        squares = cv2.matchTemplate(stack, self._prepare(cell), cv2.TM_SQDIFF)
        starts = np.arange(len(self._symbols)) * (SIDE + 2 * SLACK)
        nearest = squares[starts[:, None] + np.arange(2 * SLACK + 1)].min(axis=(1, 2))
        distances = np.sqrt(nearest.clip(0) / (3 * SIDE**2))
        symbol, distance = str(self._symbols[distances.argmin()]), float(distances.min())
        rivals = distances[~np.isin(self._symbols, list(_TWINS.get(symbol, symbol)))]
        confidence = float(1 - (distance + 1e-3) / (rivals.min(initial=255) + 1e-3))
        is_complete = set(NUMBERS) <= set(self._symbols)
        least = LEAST_CONFIDENCE if is_complete or symbol not in NUMBERS[1:] else LEAST_AMONG_FEW
        return Match(symbol, distance, confidence, distance <= FARTHEST and confidence >= least)

    def distance_when_tiled(self, cell: Pixels) -> float:
        """For a cell among its like, as on a fresh board, wherever the grid was found to cut it."""
        for axis in (0, 1):
            shifted = [np.roll(cell, shift, axis) for shift in range(-2, 3)]
            cell = min(shifted, key=lambda moved: self.match(moved).distance)
        return self.match(cell).distance

    def _inner(self, cell: Pixels) -> Pixels:
        height, width = cell.shape[:2]
        left, top, right, bottom = np.rint(np.multiply(self._ignore, [width, height] * 2))
        return cell[int(top) : height - int(bottom), int(left) : width - int(right)]

    def _prepare(self, cell: Pixels) -> Pixels:
        small = thumbnail(self._inner(cell))
        return cv2.GaussianBlur(small, (3, 3), 0.8)  # shifts are tried by whole pixels only


def load_cells(skin: Skin) -> list[tuple[str, Pixels]]:
    """Each template of a skin, with its symbol."""
    cells = []
    for name, symbol in TEMPLATE_NAMES.items():
        for file in skin.pictures(name):
            try:
                cells.append((symbol, load_image(file)))
            except SweepbotError as cause:
                raise BadProfile(f"The template {file} cannot be used. {cause}") from None
    return cells


@lru_cache(maxsize=256)
def templates_of(skin: Skin) -> Templates | None:
    cells = load_cells(skin)
    return Templates(skin, cells) if cells else None
