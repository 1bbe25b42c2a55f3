"""A game without a screen. It holds the mines, and shows the solver nothing but its board."""

import numpy as np

from ..errors import SweepbotError
from ..game.rules import Level
from .board import Board
from .compiled import IntRows, Ints, ints, kernel, kernel_part
from .constraints import MINE, NONE, SAFE, UNKNOWN, Constraints, require, settle
from .deduction import deduce

HIDDEN_MINE = -2
MANY = 2**31


class FalseProof(SweepbotError):
    """The solver called a mine safe, or a safe cell a mine."""

    code = "false_proof"


class Minefield:
    def __init__(self, level: Level, mines: list[int]) -> None:
        self.board = Board.covered(level)
        self._hidden = _numbers_of(np.array(mines, np.int64), self.board.constraints.members)
        self.left = level.width * level.height - level.mines  # to open
        self.logical_moves = 0
        self._waiting = np.empty(len(self._hidden), np.int64)

    def guess(self, place: int) -> bool:
        """Opens one cell, proved or not. Whether it was safe."""
        if self._hidden[place] == HIDDEN_MINE:
            return False
        _, numbers, constraints = self.board
        self.left -= _open_cell(constraints, numbers, self._hidden, place, self._waiting)
        return True

    def open_proved(self, verdicts: Ints, in_pairs: bool, rounds: int = MANY) -> bool:
        """Opens the safe cells among these verdicts, and then whatever deduction proves safe, round
        after round. Whether there were any. Raises FalseProof."""
        _, numbers, constraints = self.board
        opened, clicks = _clear(constraints, numbers, self._hidden, verdicts, in_pairs, rounds)
        if opened == NONE:
            raise FalseProof("A proof was wrong.")
        self.left -= opened
        self.logical_moves += clicks
        return opened > 0


@kernel
def _numbers_of(mines: Ints, around: IntRows) -> Ints:
    hidden = ints(len(around), 0)
    for mine in mines:
        for k in range(around.shape[1]):
            hidden[around[mine, k]] += 1
    for mine in mines:
        hidden[mine] = HIDDEN_MINE
    return hidden


@kernel
def _clear(
    constraints: Constraints,
    numbers: Ints,
    hidden: Ints,
    verdicts: Ints,
    in_pairs: bool,
    rounds: int,
) -> tuple[int, int]:
    all_opened = all_clicks = 0
    idle = 0  # rounds in a row that opened nothing
    while rounds and idle < 2:
        opened, clicks = _open_safe(constraints, numbers, hidden, verdicts)
        if opened == NONE:
            return NONE, 0
        all_opened, all_clicks, rounds = all_opened + opened, all_clicks + clicks, rounds - 1
        idle = 0 if opened else idle + 1
        deduce(constraints, in_pairs and idle > 0)  # single numbers are cheaper, and mostly enough
        verdicts = constraints.known
    return all_opened, all_clicks


@kernel_part
def _open_safe(
    constraints: Constraints, numbers: Ints, hidden: Ints, verdicts: Ints
) -> tuple[int, int]:
    """The cells opened, or NONE if a verdict is wrong, and the clicks that it took."""
    waiting = np.empty(len(numbers), np.int64)
    opened = clicks = 0
    for cell in range(len(numbers)):
        if verdicts[cell] == (SAFE if hidden[cell] == HIDDEN_MINE else MINE):
            return NONE, 0
        if (numbers[cell] == NONE) & (verdicts[cell] == SAFE):
            opened += _open_cell(constraints, numbers, hidden, cell, waiting)
            clicks += 1
    return opened, clicks


@kernel
def _open_cell(
    constraints: Constraints, numbers: Ints, hidden: Ints, first: int, waiting: Ints
) -> int:
    """Returns how many cells it opened. `waiting` is scratch space."""
    around, known = constraints.members, constraints.known
    waiting[0], numbers[first], length, opened = first, hidden[first], 1, 0
    while length:
        length -= 1
        cell = waiting[length]
        opened += 1
        if known[cell] == UNKNOWN:
            settle(constraints, cell, SAFE)
        require(constraints, cell, numbers[cell])
        for k in range(around.shape[1] if numbers[cell] == 0 else 0):
            other = around[cell, k]
            if numbers[other] == NONE:
                waiting[length], numbers[other] = other, hidden[other]
                length += 1
    return opened
