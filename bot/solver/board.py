"""A position as the solver holds it. A cell is known by its *place*, y * width + x."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..game.position import COVERED, NUMBERS, Position
from ..game.rules import Cell, Level
from .compiled import IntRows, Ints, kernel
from .constraints import NONE, SAFE, UNKNOWN, Constraints, require, settle

_SYMBOLS = np.array([*NUMBERS, COVERED], "S1")


class Board(NamedTuple):
    """The constraint of an open cell has the same index as the cell."""

    level: Level
    numbers: Ints  # NONE under cover
    constraints: Constraints

    @classmethod
    def covered(cls, level: Level) -> "Board":
        around = around_table(level.width, level.height)
        numbers = np.full(len(around), NONE)
        numbers[-1] = 0
        needs, room, stale = np.zeros((3, len(around)), np.int64)
        known = np.where(numbers == NONE, UNKNOWN, SAFE)
        return cls(level, numbers, Constraints(around, around, needs, room, stale, known))

    @classmethod
    def of(cls, position: Position, total: int) -> "Board":
        symbols = np.frombuffer("".join(position.rows).encode(), np.uint8) - np.int64(ord("0"))
        numbers = np.where((symbols >= 0) & (symbols <= 8), symbols, NONE)
        return cls.showing_all(Level(position.width, position.height, total), numbers)

    @classmethod
    def showing_all(cls, level: Level, numbers: Ints) -> "Board":
        board, places = (
            cls.covered(level),
            np.flatnonzero(numbers[: level.width * level.height] >= 0),
        )
        show_all(board.constraints, board.numbers, places, numbers[places])
        return board

    def position(self) -> Position:
        (width, _, total), cells = self.level, _SYMBOLS[self.numbers[:-1]].tobytes().decode()
        return Position(tuple(cells[at : at + width] for at in range(0, len(cells), width)), total)

    def copy(self) -> "Board":
        return Board(self.level, self.numbers.copy(), self.constraints.copy())

    def showing(self, place: int, number: int) -> "Board":
        """The board after one more cell has been opened."""
        board = self.copy()
        show_all(board.constraints, board.numbers, np.array([place]), np.array([number]))
        return board

    def place_of(self, cell: Cell) -> int:
        return cell[1] * self.level.width + cell[0]

    def cell_at(self, place: int) -> Cell:
        y, x = divmod(int(place), self.level.width)
        return x, y


def places_at(offsets: list[Cell], width: int, height: int) -> IntRows:
    """For each cell, the places at these offsets from it; off the board, the padding cell."""
    y, x = np.divmod(np.arange(width * height)[:, None], width)
    x, y = x + [dx for dx, _ in offsets], y + [dy for _, dy in offsets]
    return np.where((x >= 0) & (x < width) & (y >= 0) & (y < height), y * width + x, width * height)


@lru_cache(maxsize=8)
def around_table(width: int, height: int) -> IntRows:
    offsets = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
    return np.vstack([places_at(offsets, width, height), np.full(8, width * height)])


@kernel
def show_all(constraints: Constraints, numbers: Ints, places: Ints, shown: Ints) -> None:
    """Opens these places, which show these numbers."""
    for place in places:
        if constraints.known[place] == UNKNOWN:
            settle(constraints, place, SAFE)
    for i, place in enumerate(places):
        numbers[place] = shown[i]
        require(constraints, place, shown[i])
