"""Says why a position is impossible."""

import numpy as np

from ..errors import ImpossiblePosition
from ..game.position import Position, extended
from .board import Board
from .compiled import Ints
from .constraints import Constraints
from .counting.census import Contradiction, take_census

# Bounds on the search for a small conflict. Past them it is still a conflict, only a larger one.
MOST_TRIALS, TRIAL_BUDGET = 400, 4_000_000
MOST_NAMED = 8


def conflicting_numbers(position: Position) -> ImpossiblePosition:
    whole, (left, top) = extended(position)
    board = Board.of(whole, 0)
    found = map(board.cell_at, _smallest_conflict(board.constraints))
    cells = [(x - left, y - top) for x, y in found]
    named = [f"the {position[cell]} at {cell}" for cell in cells[:MOST_NAMED]]
    if len(cells) == 1:
        return ImpossiblePosition(
            f"This position is impossible: {named[0]} has too few covered neighbours.", cells
        )
    if len(cells) > MOST_NAMED:
        named.append(f"{len(cells) - MOST_NAMED} more")
    listed = f"{', '.join(named[:-1])} and {named[-1]}"
    return ImpossiblePosition(f"This position is impossible: {listed} conflict.", cells)


def conflicting_total(total: int, possible: Ints) -> ImpossiblePosition:
    if total < possible[0]:
        reason = f"need {possible[0]} or more mines"
    elif total > possible[-1]:
        reason = f"leave room for {possible[-1]} at most"
    else:
        reason = f"allow {possible[possible < total][-1]} or {possible[possible > total][0]}"
    return ImpossiblePosition(
        f"This position is impossible: the mine total is {total}, but the numbers {reason}."
    )


def _smallest_conflict(constraints: Constraints) -> Ints:
    """Drops ever smaller runs of constraints for as long as the rest still conflict."""
    kept = np.flatnonzero(constraints.needs | constraints.room)
    run, trials = len(kept), 0
    while run > 1:
        run, at = (run + 1) // 2, 0
        while at < len(kept) and trials < MOST_TRIALS:
            trials += 1
            rest = np.delete(kept, slice(at, at + run))
            try:
                take_census(_only(constraints, rest), TRIAL_BUDGET)
                at += run
            except Contradiction:
                kept = rest
    return kept


def _only(constraints: Constraints, kept: Ints) -> Constraints:
    is_kept = np.zeros(len(constraints.needs), bool)
    is_kept[kept] = True
    needs, room = constraints.needs * is_kept, constraints.room * is_kept
    return constraints.copy()._replace(needs=needs, room=room)
