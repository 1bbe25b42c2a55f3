"""The rules of the game, as a judge of namings. A board here is an array of symbols."""

import cv2
import numpy as np

from ..frame import Pixels
from ..game.position import COVERED, FLAG, NUMBERS, QUESTION, Position
from ..game.position import MINE as MINE_SHOWN
from ..solver.board import Board
from ..solver.constraints import MINE
from ..solver.counting.census import Contradiction, take_census

MOST_PICTURES = 0.6
BUDGET = 2_000_000  # a wrong naming shows in a few cells, not in a long count


def count_around(cells: Pixels) -> Pixels:
    """For each cell, how many of its neighbours are among these."""
    ones = cells.astype(np.uint8)
    block = cv2.boxFilter(ones, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    around: Pixels = block - ones
    return around


def numbers_of(board: Pixels) -> Pixels:
    """Each cell's number, and -1 where there is none."""
    codes = board.view(np.int32) - ord(NUMBERS[0])
    return np.where((codes >= 0) & (codes < len(NUMBERS)), codes, -1)


def as_position(board: Pixels) -> Position:
    return Position(tuple(map("".join, board.tolist())))


def oddity(position: Position) -> str | None:
    """What makes a possible position too unlikely to believe, in a skin that we do not know."""
    pictures, numbers = position.count(FLAG + QUESTION + MINE_SHOWN), position.count(NUMBERS)
    if pictures and not numbers:
        return "pictures but no numbers"
    if pictures > MOST_PICTURES * position.width * position.height:
        return "more pictures than a board has mines"
    zeros = list(position.cells("0"))
    # A real 0 opens all its neighbours, except the odd one under a wrong flag.
    if any(position.around(zero, COVERED + MINE_SHOWN) for zero in zeros):
        return "0s beside covered cells"
    beside = {cell for zero in zeros for cell in position.around(zero, FLAG)}
    return "0s beside many flags" if len(beside) > max(3, position.count(FLAG) / 3) else None


def faults(board: Pixels) -> int:
    """0 for a possible position; otherwise 1, plus the numbers that lack covered neighbours."""
    numbers = numbers_of(board)
    if starved := int(np.count_nonzero(numbers > count_around(numbers < 0))):
        return 1 + starved
    try:
        take_census(Board.of(as_position(board), 0).constraints, BUDGET)
    except Contradiction:
        return 1
    return 0


def are_mostly_mines(board: Pixels, cells: Pixels) -> bool:
    """Whether the numbers prove half of these cells to be mines, as they do for real flags."""
    constraints = Board.of(as_position(board), 0).constraints
    try:
        take_census(constraints, BUDGET)
    except Contradiction:
        return False
    return bool(2 * np.count_nonzero(cells.ravel()[constraints.known[:-1] == MINE]) >= cells.sum())
