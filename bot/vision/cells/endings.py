"""Tells a win from a loss by the cells alone."""

from dataclasses import replace

import numpy as np

from ...frame import Pixels
from ...game.position import COVERED, FLAG, MINE, NUMBERS, QUESTION, WRONG_FLAG, Position

OTHER_COLOUR = 30  # levels of 255


def is_cleared(position: Position) -> bool:
    """Whether all that is not open is marked or shown as a mine, just where mines must be."""
    mines = FLAG + MINE
    if position.count(COVERED + QUESTION + WRONG_FLAG) or not position.count(NUMBERS):
        return False
    return position.total in (None, position.count(mines)) and all(
        len(position.around(cell, mines)) == int(position[cell]) for cell in position.cells(NUMBERS)
    )


def ending(position: Position, pictures: Pixels, is_known: bool) -> tuple[Position, float]:
    """How a game that shows mines has ended, and the chance of that. `pictures` are its cells.

    Some clients open every cell after a loss, and some show the mines after a win. A loss may
    single one mine out, or draw the cells that the player never opened on other tiles.
    """
    lost = replace(position, result="lost")
    if is_known or not is_cleared(position):
        return lost, 1.0
    board = np.array([list(row) for row in position.rows])
    mines = pictures[board == MINE]
    if _differ(mines, 2 * OTHER_COLOUR, share=0.15):
        return lost, 0.97
    if _differ(pictures[board == "1"], OTHER_COLOUR, share=0.5):
        return lost, 0.9
    blue, green, red = np.median(mines, axis=(0, 1, 2))
    if red - max(blue, green) > 2 * OTHER_COLOUR:
        return lost, 0.7
    won = Position(tuple(row.replace(MINE, FLAG) for row in position.rows))
    return won, 0.85 if FLAG in board else 0.5


def _differ(pictures: Pixels, by: float, share: float) -> bool:
    """Whether that share of the pixels varies so much among some pictures."""
    return len(pictures) > 1 and bool((np.ptp(pictures, axis=0).max(axis=2) > by).mean() > share)
