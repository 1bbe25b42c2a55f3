"""What the network sees of one cell: the 5x5 *patch* around it, and the cell's own outlook."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ...board import places_at
from ...compiled import (
    Bytes,
    IntRows,
    Ints,
    SingleRows,
    Singles,
    at,
    fill,
    kernel_loop,
    kernel_step,
)
from ..outlook import WHOLE, View, outlook, overlap
from ..traps import KIND

_OFFSETS = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if x or y]
NEARBY, OWN_INPUTS = len(_OFFSETS), 25
# The kinds of cell. A known mine is a wall, like the edge of the board.
OPEN, SAFE, FRONTIER, LOOSE, WALL = range(5)
# The inputs: where in the patch each kind but the wall lies, then the risks, then the cell's own.
RISKS = WALL * NEARBY
OWN = RISKS + NEARBY
INPUTS, MOST_USED = OWN + OWN_INPUTS, 2 * NEARBY + OWN_INPUTS + 1


def _turned(x: int, y: int, turn: int) -> tuple[int, int]:
    x, y = -x if turn & 1 else x, -y if turn & 2 else y
    return (y, x) if turn & 4 else (x, y)


_TURNS = np.array([[_OFFSETS.index(_turned(*at, turn)) for at in _OFFSETS] for turn in range(8)])
# A patch is turned by what its cells weigh, by their kind, and by how near they are.
_WEIGHTS = np.array([7, 0, 0, -3, 11])
_LEVERS = np.array(_OFFSETS) * [[60 // (x * x + y * y)] for x, y in _OFFSETS]
# For each cell of a patch, a bit for each that it touches: of the middle's neighbours, then itself.
_INNER = [*(near for near in _OFFSETS if max(map(abs, near)) == 1), (0, 0)]
_TOUCHED = np.array(
    [sum(1 << k for k, near in enumerate(_INNER) if math.dist(near, far) < 2) for far in _OFFSETS]
)


@lru_cache(maxsize=8)
def patch_table(width: int, height: int) -> IntRows:
    return places_at(_OFFSETS, width, height)


class Marks(NamedTuple):
    """Of each cell in a view."""

    kinds: Bytes
    sums: SingleRows  # a row for each of the following


IN_TRAP, WALLS_TRAP = 0, 1  # its chance to be in a trap that closes, and to wall one
NEEDS, ROOM = 2, 3  # the mines and the cells of the frontier that it touches
GROUP = 4  # a hash of the numbers that it touches
SUMS = 5


@kernel_loop
def mark(marks: Marks, view: View, notable: Ints) -> None:
    (kinds, sums), p, traps = marks, view.p, view.traps
    for cell in range(len(p)):
        covered, settled = FRONTIER + view.is_loose[cell], SAFE - view.is_open[cell]
        kind = covered if p[cell] else settled
        kinds[cell] = WALL if p[cell] == 1 else kind
    for k in range(len(sums)):
        fill(sums[k], 0.0)
    for cell in notable:
        for k in range(8 if kinds[cell] == FRONTIER else 0):
            other = view.around[at(cell), k]
            sums[NEEDS, at(other)] += p[at(cell)]
            sums[ROOM, at(other)] += 1
            sums[GROUP, at(cell)] += view.is_open[at(other)] * (other % 251 + 1) ** 2
    for row in range(len(traps)):
        for k in range(8 if view.trap_chances[row] else 0):
            role = WALLS_TRAP if k >= traps[row, KIND] else IN_TRAP
            sums[at(role), at(traps[row, k])] += view.trap_chances[row]


@kernel_step
def write_patch(
    view: View, marks: Marks, table: IntRows, cell: int, inputs: Bytes, strengths: Singles
) -> int:
    """Writes the inputs that are not 0, and returns how many there are.

    It is turned so that what is settled lies one way, which makes mirror images look the same.
    """
    kinds, end, across, down = marks.kinds, 0, 0, 0
    for k in range(NEARBY):
        weight = _WEIGHTS[kinds[at(table[at(cell), k])]]
        across, down = across + weight * _LEVERS[k, 0], down + weight * _LEVERS[k, 1]
    turn = at((across < 0) + 2 * (down < 0) + 4 * (abs(across) < abs(down)))
    for k in range(NEARBY):
        other = at(table[at(cell), k])
        kind, place = kinds[other], _TURNS[turn, k]
        inputs[at(end)], strengths[at(end)] = NEARBY * kind + place, 1
        end += kind != WALL
        inputs[at(end)], strengths[at(end)] = RISKS + place, 3 * view.p[other]
        end += (kind == FRONTIER) | (kind == LOOSE)
    own = _own_inputs(view, marks, cell) + _ties(view, marks, table[at(cell)], cell)
    for k, strength in enumerate(own):
        inputs[at(end)], strengths[at(end)] = OWN + k, strength
        end += strength > 0
    return end


@kernel_step
def _own_inputs(view: View, marks: Marks, cell: int) -> tuple[float, ...]:
    """Each is scaled to be about 1."""
    risk, seen = view.p[cell], outlook(view, cell)
    return (
        4 * risk,
        3 - 10 * risk if risk else 0.0,
        4 * risk * (1 - risk),
        2.0 * (risk == 0),
        float(view.is_loose[cell]),
        seen.undecided / 3,
        2 / (1 + seen.undecided),
        seen.loose / 2,
        3 * seen.calm,
        3 * seen.lean,
        2 * seen.doubt,
        1.0 * seen.is_whole,
        2.0 * seen.is_dead,
        5 * marks.sums[IN_TRAP, cell],
        5 * marks.sums[WALLS_TRAP, cell],
    )


@kernel_step
def _ties(view: View, marks: Marks, nearby: Ints, cell: int) -> tuple[float, ...]:
    """How the numbers of the patch tie it to other cells, which risks alone do not show."""
    (kinds, sums), risk, numbers, twins, opposites = marks, view.p[cell], 0, 0, 0
    for k in range(NEARBY):
        other = at(nearby[k])
        numbers |= ((kinds[other] == OPEN) & (sums[ROOM, other] > 0)) << k
        is_twin = (abs(view.p[other] - risk) < WHOLE) & (sums[GROUP, other] != sums[GROUP, cell])
        twins += is_twin & (kinds[other] == FRONTIER)
        opposites += (abs(view.p[other] + risk - 1) < WHOLE) & (kinds[other] == FRONTIER)
    own = gain = theirs = either = total = holds = inside = tight = 0.0
    while numbers:
        k = trailing_zeros(numbers)
        numbers &= numbers - 1
        needs, room = float(sums[NEEDS, nearby[k]]), int(sums[ROOM, nearby[k]])
        both = overlap(view, cell, _TOUCHED[k], needs, room)
        chance = both.own_safe + both.theirs_safe
        own, gain = max(own, both.own_safe), max(gain, both.own_safe * both.own)
        theirs, either, total = max(theirs, both.theirs_safe), max(either, chance), total + chance
        holds, inside = holds + (both.theirs == 0), max(inside, both.theirs_safe * both.theirs)
        tight = max(tight, (_TOUCHED[k] >> 8) * needs / room)
    linked, opposed = min(twins, 2) / 1.0, min(opposites, 2) / 1.0
    return 3 * own, gain, 3 * theirs, inside, 3 * either, total, holds, 2 * tight, linked, opposed
