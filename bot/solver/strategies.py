"""What each strategy proves, and how it guesses. `analyze` and `bench` both come through here."""

import zlib
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ..game.rules import Cell
from .board import Board
from .compiled import Ints
from .constraints import SAFE, UNKNOWN, settle_all
from .counting.census import BUDGET, take_census
from .counting.tally import Tally, WrongTotal, tally
from .deduction import deduce
from .elimination import eliminate
from .guessing.choice import Choice
from .guessing.choosing import by_learned_value, by_survival, perfect, safest
from .guessing.endgame import chance_after
from .guessing.network.value import LARGEST_LEARNED
from .guessing.scene import Scene
from .ladder import Effort, Logic, Strategy


class Proofs(NamedTuple):
    known: Ints
    tally: Tally | None = None


def prove(board: Board, strategy: Strategy, trusted: bool = True, budget: int = BUDGET) -> Proofs:
    """A verdict for each cell. `trusted` says whether the mine total may prove anything."""
    constraints = board.constraints
    if strategy.counts:
        counted = tally(constraints, take_census(constraints, budget), board.level.mines, trusted)
        return Proofs(counted.known, counted)
    deduce(constraints, strategy.compares_numbers)
    if strategy.logic is Logic.ELIMINATION:
        constraints = constraints.copy()
        while settle_all(constraints, eliminate(constraints)):
            deduce(constraints, True)
    return Proofs(constraints.known)


def guess(board: Board, proofs: Proofs, strategy: Strategy) -> Choice:
    """For a board with undecided cells and no safe one, by a trusted total."""
    if not proofs.tally:
        undecided = np.flatnonzero(proofs.known == UNKNOWN)
        # Drawn from the position itself, so that the same position always gets the same move.
        return Choice(int(undecided[zlib.crc32(board.numbers.data) % len(undecided)]), "random")
    if not strategy.looks_ahead or not proofs.tally.census.is_whole:
        return safest(Scene(board, proofs.tally))
    scene = Scene.of(board, proofs.tally)
    if choice := perfect(scene, strategy.effort):
        return choice
    if not strategy.trust or scene.undecided_count > LARGEST_LEARNED:
        return by_survival(scene) or safest(scene)
    return by_learned_value(scene, strategy.depth, strategy.trust) or safest(scene)


def win_chance(
    board: Board, strategy: Strategy, promised: Collection[Cell] = (), first: int | None = None
) -> float | None:
    """With perfect play, if the strategy can work that out. The rule may have `promised` that some
    cells are safe, and the `first` move may be settled."""
    if not strategy.effort.arrangements:
        return None
    verdicts = np.full(len(board.numbers), UNKNOWN)
    verdicts[[board.place_of(cell) for cell in promised]] = SAFE
    settle_all(board.constraints, verdicts)
    try:
        scene = Scene.of(board)
    except WrongTotal:  # the promise cannot be kept
        return None
    if first is not None:
        # The first move parts the arrangements, so there may be more of them; no move waits.
        arrangements, work = strategy.effort
        return chance_after(scene, first, Effort(2 * arrangements, 10 * work))
    choice = perfect(scene, strategy.effort)
    return choice.win_chance if choice else None
