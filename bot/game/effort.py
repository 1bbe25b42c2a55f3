"""What players measure: 3BV, the fewest left clicks that clear a board, and wasted clicks."""

from collections.abc import Iterable, Set

from .layout import known_mines
from .position import NUMBERS, Position
from .record import GameRecord, TimedClick
from .rules import Cell, neighbours
from .transitions import follows

CHORD_SECONDS = 0.25  # within which the two buttons of a chord go down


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


def wasted_clicks(heard: Iterable[TimedClick], record: GameRecord) -> list[TimedClick]:
    """Of a person's presses during a live game, those that made none of its moves."""
    by_cell: dict[Cell, list[TimedClick]] = {}
    for click in heard:
        earlier = by_cell.setdefault(click.cell, [])
        is_recent = earlier and click.time - earlier[-1].time < CHORD_SECONDS
        if is_recent and {earlier[-1].button, click.button} == {"left", "right"}:
            click = earlier.pop()._replace(time=click.time, button="chord")
        earlier.append(click)
    for move in record.moves:
        if move.actor == "person" and (clicks := by_cell.get(move.cell)):
            clicks.remove(min(clicks, key=lambda click: abs(click.time - move.time)))
    left = (click for clicks in by_cell.values() for click in clicks)
    return sorted(click for click in left if 0 <= click.time <= record.seconds)
