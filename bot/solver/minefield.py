"""A game without a screen. It holds the mines, and shows the solver nothing but its board."""

import numpy as np

from ..errors import SweepbotError
from ..game.rules import Level
from .board import Board
from .compiled import IntRows, Ints, ints, kernel, kernel_loop, kernel_step
from .constraints import MINE, NONE, SAFE, UNKNOWN, Constraints, require, settle
from .deduction import deduce_all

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

    def guess(self, place: int, in_pairs: bool = False, rounds: int = 0) -> bool:
        """Opens one cell, proved or not, and then so many rounds of what deduction proves.
        Whether it was safe."""
        if is_safe := self._hidden.item(place) != HIDDEN_MINE:
            self._open(place, self.board.constraints.known, in_pairs, rounds)
        return is_safe

    def open_proved(self, verdicts: Ints, in_pairs: bool, rounds: int = MANY) -> bool:
        """Opens the safe cells among these verdicts, and then whatever deduction proves safe, round
        after round. Whether there were any. Raises FalseProof."""
        return self._open(NONE, verdicts, in_pairs, rounds) > 0

    def _open(self, first: int, verdicts: Ints, in_pairs: bool, rounds: int) -> int:
        _, numbers, constraints = self.board
        opened, clicks = _clear(
            constraints, numbers, self._hidden, first, verdicts, in_pairs, rounds
        )
        if opened == NONE:
            raise FalseProof("A proof was wrong.")
        self.left -= opened
        self.logical_moves += clicks
        return opened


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
    first: int,
    verdicts: Ints,
    in_pairs: bool,
    rounds: int,
) -> tuple[int, int]:
    waiting = np.empty(len(numbers), np.int64)
    return _open_rounds(constraints, numbers, hidden, first, verdicts, in_pairs, rounds, waiting)


@kernel_loop
def _open_rounds(
    constraints: Constraints,
    numbers: Ints,
    hidden: Ints,
    first: int,
    verdicts: Ints,
    in_pairs: bool,
    rounds: int,
    waiting: Ints,
) -> tuple[int, int]:
    all_opened = all_clicks = 0
    if first != NONE:
        all_opened = _open_cell(constraints, numbers, hidden, first, waiting)
    idle = 0  # rounds in a row that opened nothing
    while rounds and idle < 2:
        opened, clicks = _open_safe(constraints, numbers, hidden, verdicts, waiting)
        if opened == NONE:
            return NONE, 0
        all_opened, all_clicks, rounds = all_opened + opened, all_clicks + clicks, rounds - 1
        idle = 0 if opened else idle + 1
        if idle < 2:  # single numbers are cheaper, and mostly enough
            deduce_all(constraints, in_pairs and idle > 0)
        verdicts = constraints.known
    return all_opened, all_clicks


@kernel_loop
def _open_safe(
    constraints: Constraints, numbers: Ints, hidden: Ints, verdicts: Ints, waiting: Ints
) -> tuple[int, int]:
    """The cells opened, or NONE if a verdict is wrong, and the clicks that it took."""
    opened = clicks = 0
    for cell in range(len(numbers)):
        if (numbers[cell] != NONE) | (verdicts[cell] == UNKNOWN):
            continue
        if (verdicts[cell] == MINE) != (hidden[cell] == HIDDEN_MINE):
            return NONE, 0
        if verdicts[cell] == SAFE:
            opened += _open_cell(constraints, numbers, hidden, cell, waiting)
            clicks += 1
    return opened, clicks


@kernel_step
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
