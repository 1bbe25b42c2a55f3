"""What can be known about a position, and the move to make when nothing can."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..game.position import Position
from ..game.rules import Cell, Rule, assumed_total
from . import conflicts, guessing
from .compiled import Ints
from .constraints import constraints_of
from .counting import BUDGET, Contradiction, WrongTotal, take_census, tally
from .deduction import MINE, SAFE, UNKNOWN

TotalSource = Literal["given", "counter", "assumed"]

NEAREST_TO_PROOF = 1e-12  # 0 and 1 are kept for proved cells


@dataclass(frozen=True)
class Analysis:
    safe: frozenset[Cell]
    mines: frozenset[Cell]
    p_mine: tuple[tuple[float | None, ...], ...]  # rows, with None for open cells
    guess: Cell | None  # None while a safe cell exists
    total_source: TotalSource
    exact: bool
    arrangements: str | None
    win_chance: float | None = None


def analyze(position: Position, *, rule: Rule | str = Rule.CLASSIC) -> Analysis:
    """Every proved cell and every probability. Flags count as covered cells.

    Raises ImpossiblePosition if no arrangement of mines fits.
    """
    return analyze_position(position, Rule(rule))


def analyze_position(
    position: Position,
    rule: Rule,
    source: TotalSource = "given",
    avoid: Collection[Cell] = (),
    budget: int = BUDGET,
) -> Analysis:
    """`analyze`, for a total that came from `source` and with cells that must not be the move."""
    width, height, total = position.width, position.height, position.total
    if total is None:
        total, source = assumed_total(width, height), "assumed"
    constraints, covered, numbers = constraints_of(position)
    try:
        known, chances, count = tally(take_census(constraints, budget), total, source != "assumed")
    except Contradiction:
        raise conflicts.conflicting_numbers(position, constraints, numbers) from None
    except WrongTotal as wrong:
        raise conflicts.conflicting_total(total, wrong.possible) from None

    unproved = known == UNKNOWN
    risks = np.full((height, width), np.nan)
    risks.flat[covered[unproved]] = chances[unproved].clip(NEAREST_TO_PROOF, 1 - NEAREST_TO_PROOF)
    p_mine = np.full((height, width), None)
    p_mine.flat[covered] = np.where(unproved, risks.flat[covered], known)

    safe, mines = (_cells(covered[known == verdict], width) for verdict in (SAFE, MINE))
    start = guessing.first_click(width, height, rule)
    if safe.difference(avoid):
        guess = None
    elif position.state == "fresh" and start not in mines and start not in avoid:
        guess = start
    else:
        for x, y in avoid:
            risks[y, x] = np.nan
        guess = guessing.safest_cell(risks)
    rows = tuple(map(tuple, p_mine.tolist()))
    return Analysis(safe, mines, rows, guess, source, count is not None, count)


def _cells(places: Ints, width: int) -> frozenset[Cell]:
    return frozenset(zip((places % width).tolist(), (places // width).tolist(), strict=True))


def warm_up() -> None:
    """Loads or compiles the kernels, so that no move in a game has to wait for them."""
    analyze(Position(("1HHH1", "HHHHH"), 3))
