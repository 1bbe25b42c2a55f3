"""Proofs for the moves of one game, each of which builds on those before it.

A review would be slow and tedious if it proved every mine anew for each move that rests on it.
"""

from dataclasses import replace

from ..game.position import FLAG, NUMBERS, UNOPENED, Position, showing
from ..game.rules import Cell
from ..solver.reasons.advice import Action, Advice, Adviser
from ..solver.reasons.reason import Cells, Clue, Inference, Reason


def recalled_advice(adviser: Adviser, cell: Cell, settled: set[Cell], near: Cell) -> Advice:
    """For a proved cell. The `settled` mines are taken as found, and the number `near` is first."""
    position, analysis = adviser.position, adviser.analysis
    mines = analysis.mines
    found = {mine for mine in mines if mine in settled or position[mine] == FLAG} - {cell}
    if position.is_all_seen and (inference := _plain_proof(position, cell, near, mines, found)):
        action: Action = "flag" if cell in mines else "open"
        return Advice(position, analysis, action, cell, "proof", inference)
    flagged = Adviser(showing(position, found, FLAG), analysis, adviser.rule)
    return replace(flagged.proving(cell).move_at(cell), position=position)


def _plain_proof(
    position: Position, cell: Cell, near: Cell, mines: Cells, found: set[Cell]
) -> Inference | None:
    """By the numbers around the cell, at a cost that does not grow with the board."""
    if cell in mines:
        reason = _needs_all(position, cell, found)
        return Inference(reason, 0, (), None) if reason else None
    numbers = sorted(position.around(cell, NUMBERS), key=lambda number: number != near)
    proofs = (_has_all(position, number, mines, found) for number in numbers)
    return min(filter(None, proofs), key=lambda proof: len(proof.rests_on), default=None)


def _has_all(position: Position, number: Cell, mines: Cells, found: set[Cell]) -> Inference | None:
    cells = frozenset(position.around(number, UNOPENED))
    own, steps = cells & mines, list[Inference]()
    if len(own) < int(position[number]):
        return None
    for mine in sorted(own - found):
        if mine not in found:
            if not (step := _needs_all(position, mine, found)):
                return None
            steps.append(Inference(step, len(steps), (), None))
            found = found | step.mines
    reason = Reason("has_all", (Clue(number, cells - own, 0),), safe=cells - own, known_mines=own)
    return Inference(reason, len(steps), tuple(steps), None)


def _needs_all(position: Position, mine: Cell, found: set[Cell]) -> Reason | None:
    for number in position.around(mine, NUMBERS):
        cells = frozenset(position.around(number, UNOPENED))
        if len(cells) == int(position[number]):
            new = cells - found
            clue = Clue(number, new, len(new))
            return Reason("needs_all", (clue,), mines=new, known_mines=cells - new)
    return None
