"""Decides the next batch of clicks. Nothing here touches the screen."""

from typing import NamedTuple

from ..game.position import COVERED, FLAG
from ..game.rules import Cell
from ..solver.analysis import Analysis
from ..solver.reasons.advice import Action
from ..vision.reading import Reading


class Batch(NamedTuple):
    """Clicks of one button, all decided on one frame."""

    action: Action
    cells: list[Cell]
    is_guess: bool = False


def next_batch(
    reading: Reading, analysis: Analysis, flags: bool, needs_flags: bool
) -> Batch | None:
    """None once there is nothing left to do.

    A right click moves a mark one step along a cycle that differs between clients, so a mark is
    removed, or turned into a flag, one click and one frame at a time.
    """
    position = reading.position
    safe = _in_reading_order(analysis.safe)
    if marked := [cell for cell in safe if position[cell] != COVERED]:
        return Batch("unflag", marked)

    is_cleared = not safe and analysis.guess is None
    wants_flags = needs_flags if is_cleared else flags
    if wants_flags and (unflagged := _flaggable(reading, analysis)):
        return Batch("flag", unflagged)

    if safe:
        # A cell may be open by the time that its turn comes, and in some clients a click on a
        # number opens its neighbours, trusting the flags. Beside an unproved flag, only go first.
        unproved = set(position.cells(FLAG)) - analysis.mines
        later = [c for c in safe[1:] if not unproved.intersection(position.around(c, FLAG))]
        return Batch("open", [safe[0], *later])

    if guess := analysis.guess:
        return Batch("open" if position[guess] == COVERED else "unflag", [guess], is_guess=True)
    return None


def _flaggable(reading: Reading, analysis: Analysis) -> list[Cell]:
    """Some clients refuse more flags than mines, and wrong ones may have used them up."""
    position = reading.position
    cells = _in_reading_order(analysis.mines - set(position.cells(FLAG)))
    if position.total is None:
        return cells
    return cells[: max(0, position.total - position.count(FLAG))]


def _in_reading_order(cells: frozenset[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: cell[::-1])
