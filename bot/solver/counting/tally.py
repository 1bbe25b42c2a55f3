"""Weighs a census by the mine total, which gives every proof and every probability."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..compiled import Bools, Floats, Ints, kernel, kernel_loop, kernel_part
from ..constraints import MINE, SAFE, UNKNOWN, Constraints
from .census import Census
from .estimate import estimate
from .paths import weigh_cells
from .totals import WEIGHT_FLOOR, log_total, share_total, unlog

EXACT_DIGITS_BELOW = 10**15


class WrongTotal(Exception):
    """The constraints can hold, but only with other totals."""

    def __init__(self, possible: Ints) -> None:
        self.possible = possible


class Tally(NamedTuple):
    census: Census
    known: Ints
    p_mine: Floats
    is_loose: Bools  # unknown to the census, and in none of its frontiers
    loose: int
    spare: int  # mines beyond the known ones and the frontiers' fewest
    total: int
    log_count: float


def tally(constraints: Constraints, census: Census, total: int, trusted: bool = True) -> Tally:
    """Raises WrongTotal, but only if the total is trusted.

    An untrusted total shapes the probabilities and proves nothing. Uncounted frontiers are taken
    as cells that no number touches: that only adds arrangements, so every proof stands.
    """
    known, p_mine, is_loose, loose, spare, log_count, spread = _weigh(
        census, constraints.known, total, trusted
    )
    if log_count == -np.inf:
        feasible = np.convolve(np.isfinite(spread), np.ones(loose + 1))
        possible = np.flatnonzero(feasible) + total - spare
        if trusted:
            raise WrongTotal(possible)
        return tally(constraints, census, int(possible[abs(possible - total).argmin()]), trusted)
    if not census.is_whole:
        cells = np.flatnonzero(is_loose & (known == UNKNOWN))
        p_mine[cells] = estimate(constraints, cells, float(p_mine[cells].sum()))
    return Tally(census, known, p_mine, is_loose, loose, spare, total, log_count)


@kernel_part
def _loose_cells(known: Ints, counted: Ints) -> tuple[Bools, int, int]:
    """Which cells are loose, how many, and how many mines are known."""
    is_loose = np.empty(len(known), np.bool_)
    unknown = mines = 0
    for cell in range(len(known)):
        is_loose[cell] = known[cell] == UNKNOWN
        unknown += known[cell] == UNKNOWN
        mines += known[cell] == MINE
    for cell in counted:
        is_loose[cell] = False
    return is_loose, unknown - len(counted), mines


@kernel
def _weigh(
    census: Census, known: Ints, total: int, trusted: bool
) -> tuple[Ints, Floats, Bools, int, int, float, Floats]:
    """The fields of a tally, and the spread of all frontiers together."""
    cells, bounds, exits, layers, counts, count_bounds, fewest, _ = census
    is_loose, loose, found = _loose_cells(known, cells)
    spare = total - found - fewest
    spread, weights, shares = share_total(counts, count_bounds, loose, spare)
    log_count = log_total(spread, weights)
    # A row holds the weight of a cell being safe, and of its being a mine; 0 is a proof.
    odds = np.zeros((len(known), 2))
    for i in range(len(shares)):
        shares[i] = unlog(shares[i] - log_count, trusted)
    for f in range(len(bounds) - 1):
        own = layers[bounds[f] : bounds[f + 1] + 1]
        share = shares[count_bounds[f] : count_bounds[f + 1]]
        weigh_cells(exits[own[0] : own[-1]], own, share, cells[bounds[f] : bounds[f + 1]], odds)
    loose_odds = _weigh_loose(spread, weights, log_count, loose, spare, trusted)

    known, p_mine = known.copy(), np.empty(len(known))
    for cell in range(len(known)):
        p_mine[cell] = known[cell]
        if known[cell] == UNKNOWN:
            safe, mine = loose_odds if is_loose[cell] else (odds[cell, 0], odds[cell, 1])
            p_mine[cell] = mine / (safe + mine)
            known[cell] = SAFE if mine == 0 else MINE if safe == 0 else UNKNOWN
    return known, p_mine, is_loose, loose, spare, log_count, spread


@kernel_loop
def _weigh_loose(
    spread: Floats, weights: Floats, log_count: float, cells: int, mines: int, trusted: bool
) -> tuple[float, float]:
    safe = mine = 0.0 if trusted else WEIGHT_FLOOR
    for taken in range(len(spread)):
        chance = unlog(spread[taken] + weights[taken] - log_count, True)
        safe += chance * (cells - mines + taken)
        mine += chance * (mines - taken)
    return safe, mine


def write_count(tally: Tally) -> str:
    """All the digits of a small count, which takes whole numbers, or four of a large one."""
    if tally.log_count < math.log(2 * EXACT_DIGITS_BELOW):
        spread = np.ones(1, object)
        for start, end in pairwise(tally.census.count_bounds):
            spread = np.convolve(spread, np.array([*map(int, tally.census.counts[start:end])], "O"))
        count = sum(
            ways * math.comb(tally.loose, tally.spare - taken)
            for taken, ways in enumerate(spread[: tally.spare + 1])
            if ways
        )
        if count < EXACT_DIGITS_BELOW:
            return str(count)
    exponent, fraction = divmod(tally.log_count / math.log(10), 1)
    digits, carry = f"{10**fraction:.3e}".split("e")
    return f"{digits}e{int(exponent) + int(carry)}"
