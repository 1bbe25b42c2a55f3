"""Tells a win from a loss by the cells alone."""

from collections.abc import Sequence

import numpy as np

from ..game.position import COVERED, FLAG, MINE, NUMBERS, QUESTION, WRONG_FLAG, Position
from .anatomy import Anatomy
from .glyphs import OTHER_COLOUR


def is_cleared(position: Position) -> bool:
    """Whether all that is not open is marked or shown as a mine, just where mines must be."""
    mines = FLAG + MINE
    if position.count(COVERED + QUESTION + WRONG_FLAG) or not position.count(NUMBERS):
        return False
    return position.total in (None, position.count(mines)) and all(
        len(position.around(cell, mines)) == int(position[cell]) for cell in position.cells(NUMBERS)
    )


def has_exploded(mines: Sequence[Anatomy]) -> bool:
    """Some clients show the mines after a win too, but only a loss is red or singles one out."""
    colours = np.array([[*m.ground, *(m.glyph.colour if m.glyph else m.ground)] for m in mines])
    blue, green, red = colours[:, :3].T
    is_red = red - np.maximum(blue, green) > OTHER_COLOUR
    return bool(is_red.any() or np.ptp(colours, axis=0).max() > OTHER_COLOUR)
