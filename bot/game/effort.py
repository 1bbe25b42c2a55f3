"""3BV: the fewest left clicks that clear a board, by which players measure speed."""

from collections.abc import Set

from .position import NUMBERS, Position
from .rules import Cell, neighbours


def fewest_clicks(start: Position, mines: Set[Cell]) -> list[Cell]:
    """One for each opening, and one for each number that borders on none, from this position on."""
    width, height = start.width, start.height
    left = {(x, y) for x in range(width) for y in range(height)}.difference(
        mines, start.cells(NUMBERS)
    )
    zeros = {cell for cell in left if mines.isdisjoint(neighbours(cell, width, height))}
    openings = []
    for zero in sorted(zeros):
        waiting = [zero]
        openings += [zero] * (zero in left)
        while waiting:
            if (cell := waiting.pop()) in left:
                left.remove(cell)
                waiting += neighbours(cell, width, height) if cell in zeros else []
    return openings + sorted(left)
