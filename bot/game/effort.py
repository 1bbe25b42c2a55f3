"""3BV: the fewest left clicks that clear a board, by which players measure speed."""

from collections.abc import Set

from .layout import known_mines
from .position import NUMBERS, Position
from .record import GameRecord
from .rules import Cell, neighbours
from .transitions import follows


def three_bv(record: GameRecord) -> int | None:
    """Of the board as it stood at the first move. None unless all the mines are known."""
    if not record.moves or (mines := known_mines(record)) is None:
        return None
    start = record.positions[record.moves[0].frame]
    return len(fewest_clicks(start, mines)) if follows(start, record.positions[-1]) else None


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
