"""Counts every arrangement of mines that agrees with the constraints and the total."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from . import diagram, paths, totals
from .compiled import Floats, Ints
from .constraints import Constraints, watchers_of
from .deduction import MINE, SAFE, UNKNOWN, deduce
from .estimate import estimate
from .frontiers import order_frontiers

BUDGET = 120_000_000  # about as many bytes at the peak, and a fraction of a second
ENTRY_COST = 16  # a count forwards and a weight backwards
MOST_PATHS = 1e250  # times the floor on weights, still nothing
EXACT_DIGITS_BELOW = 10**15


class Contradiction(Exception):
    """The constraints cannot all hold."""


class WrongTotal(Exception):
    """The constraints can hold, but only with other totals."""

    def __init__(self, possible: Ints) -> None:
        self.possible = possible


class Frontier(NamedTuple):
    cells: Ints
    exits: Ints
    layers: Ints
    fewest: Ints
    starts: Ints
    ways: Floats

    @property
    def arrangements(self) -> Floats:
        """For each number of mines, from the fewest up."""
        return self.ways[self.starts[-2] :]


class Census(NamedTuple):
    """All that the constraints say, whatever the total."""

    constraints: Constraints  # with the needs that deduction left
    known: Ints
    frontiers: list[Frontier]
    uncounted: list[Ints]  # the cells of each frontier that passed the budget


class Tally(NamedTuple):
    known: Ints
    p_mine: Floats
    arrangements: str | None  # None unless everything is exact


def take_census(constraints: Constraints, budget: int = BUDGET) -> Census:
    """Deduces what is cheap, then counts each frontier. Raises Contradiction."""
    members = constraints.members
    watchers = watchers_of(members, constraints.cell_count)
    possible, known, needs, room = deduce(members, constraints.needs, watchers)
    if not possible:
        raise Contradiction
    order, bounds = order_frontiers(members, watchers, known, room)
    census = Census(constraints._replace(needs=needs), known, [], [])
    left, slots = room.copy(), np.zeros_like(room)
    # Shortest first, so that a hopeless frontier does not use up the budget of the easy ones.
    for cells in sorted((order[a:b] for a, b in pairwise(bounds)), key=len):
        outcome, work, exits, layers = diagram.build_diagram(
            cells, watchers, needs, room, left, slots, budget // 2
        )
        if outcome == diagram.IMPOSSIBLE:
            raise Contradiction
        budget -= work
        frontier = _count_paths(cells, exits, layers, budget) if outcome == diagram.BUILT else None
        if frontier:
            budget -= ENTRY_COST * len(frontier.ways)
            census.frontiers.append(frontier)
        else:
            census.uncounted.append(cells)
    return census


def _count_paths(cells: Ints, exits: Ints, layers: Ints, budget: int) -> Frontier | None:
    fewest, starts = paths.lay_out(exits)
    if ENTRY_COST * starts[-1] > budget:
        return None
    ways = paths.count_forwards(exits, fewest, starts)
    return Frontier(cells, exits, layers, fewest, starts, ways) if ways.max() < MOST_PATHS else None


def tally(census: Census, total: int, trusted: bool) -> Tally:
    """Weighs a census by the mine total. Raises WrongTotal, but only if the total is trusted.

    An untrusted total shapes the probabilities and proves nothing. Uncounted frontiers are taken
    as cells that no number touches: that only adds arrangements, so every proof stands.
    """
    known, frontiers = census.known.copy(), census.frontiers
    is_loose = known == UNKNOWN
    for frontier in frontiers:
        is_loose[frontier.cells] = False
    loose = int(np.count_nonzero(is_loose))
    fewest = int(np.count_nonzero(known == MINE)) + sum(int(f.fewest[-1]) for f in frontiers)
    with np.errstate(divide="ignore"):
        whole = totals.join([np.log(f.arrangements) for f in frontiers] or [np.zeros(1)])

    spare = total - fewest
    weights = totals.scatter_weights(loose, spare, len(whole.spread))
    if (whole.spread + weights).max() == -np.inf:
        feasible = np.convolve(np.isfinite(whole.spread), np.ones(loose + 1))
        possible = np.flatnonzero(feasible) + fewest
        if trusted:
            raise WrongTotal(possible)
        return tally(census, int(possible[np.abs(possible - total).argmin()]), trusted)
    log_count = float(np.logaddexp.reduce(whole.spread + weights))

    # Row i holds the weight of cell i being safe, and of its being a mine; 0 is a proof.
    odds = np.zeros((len(known), 2))
    odds[:, 0], odds[:, 1] = known == SAFE, known == MINE
    for frontier, shared in zip(frontiers, totals.share(whole, weights - log_count), strict=False):
        odds[frontier.cells] = paths.weigh_backwards(*frontier[1:], totals.unlog(shared, trusted))
    odds[is_loose] = totals.weigh_loose(whole.spread + weights - log_count, loose, spare, trusted)

    known[odds[:, 1] == 0], known[odds[:, 0] == 0] = SAFE, MINE
    p_mine = odds[:, 1] / (odds[:, 0] + odds[:, 1])
    if census.uncounted:
        cells = np.concatenate(census.uncounted)
        cells = cells[known[cells] == UNKNOWN]
        members, needs, _ = census.constraints
        density = float(p_mine[is_loose][0])
        p_mine[cells] = estimate(members, needs, census.known, density)[cells]
    exact = trusted and not census.uncounted
    return Tally(known, p_mine, _write_count(log_count, frontiers, loose, spare) if exact else None)


def _write_count(log_count: float, frontiers: list[Frontier], loose: int, spare: int) -> str:
    """All the digits of a small count, which takes whole numbers, or four of a large one."""
    if log_count < math.log(2 * EXACT_DIGITS_BELOW):
        spread = np.ones(1, object)
        for frontier in frontiers:
            spread = np.convolve(spread, np.array([*map(int, frontier.arrangements)], object))
        count = sum(
            ways * math.comb(loose, spare - taken)
            for taken, ways in enumerate(spread[: spare + 1])
            if ways
        )
        if count < EXACT_DIGITS_BELOW:
            return str(count)
    exponent, fraction = divmod(log_count / math.log(10), 1)
    digits, carry = f"{10**fraction:.3e}".split("e")
    return f"{digits}e{int(exponent) + int(carry)}"
