"""What the network sees of one cell: the 5x5 *patch* around it, and the cell's own outlook."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ..board import places_at
from ..compiled import (
    Bytes,
    FloatRows,
    IntRows,
    Ints,
    SingleRows,
    Singles,
    at,
    fill,
    ints,
    kernel_loop,
    kernel_part,
    kernel_step,
)
from ..constraints import NONE
from .outlook import WHOLE, View, outlook, overlap
from .regions import TRAITS, Finder, find_regions, new_finder, region_of
from .traps import KIND

_OFFSETS = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if x or y]
NEARBY, OWN_INPUTS = len(_OFFSETS), 25
# The kinds of cell. A known mine is a wall, like the edge of the board.
OPEN, SAFE, FRONTIER, LOOSE, WALL = range(5)
# The inputs: where in the patch each kind but the wall lies, then the risks, then the cell's own.
RISKS = WALL * NEARBY
OWN = RISKS + NEARBY
INPUTS, MOST_USED = OWN + OWN_INPUTS, 2 * NEARBY + OWN_INPUTS + 1
SAME_RISK = 0.01  # a patch in which no risk changes by more is taken to be the one that it was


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


class Patches(NamedTuple):
    """Those of several positions, which share the ones that they have in common."""

    inputs: Bytes  # that are not 0: patch i has inputs[starts[i] : starts[i + 1]]
    strengths: Singles  # of each of those
    starts: Ints
    members: Ints  # region j has the patches members[bounds[j] : bounds[j + 1]]
    bounds: Ints
    traits: FloatRows  # of each region
    firsts: Ints  # position r has the regions from firsts[r] to firsts[r + 1]


class Marks(NamedTuple):
    """Of each cell in a view."""

    kinds: Bytes
    sums: SingleRows


# Its chance to be in a trap that closes, and to wall one. The mines and the cells of the frontier
# that it touches. A figure that two cells share only if they touch the same numbers.
IN_TRAP, WALLS_TRAP, NEEDS, ROOM, GROUP = range(5)


class Writer(NamedTuple):
    patches: Patches
    table: IntRows  # empty if none are wanted
    finder: Finder
    written: Ints  # its one entry: how many patches
    now: Marks
    then: Marks
    has_changed: Bytes
    unchanged: Ints  # each cell's patch as it is now, once that is written


@kernel_part
def new_writer(table: IntRows, now: View, positions: int, cells: int) -> Writer:
    """With room for so many positions of so many notable cells."""
    size = len(now.p) if len(table) else 0
    finder = new_finder(now, size)
    room = positions * (cells + len(finder.blocks)) if size else 0
    lists = np.empty((3, room + 1), np.int64)
    lists[0, 0] = lists[2, 0] = 0
    inputs, strengths = np.empty(room * MOST_USED, np.uint8), np.empty(room * MOST_USED, np.float32)
    traits, firsts = np.empty((room, TRAITS)), ints(positions + 1, 0)
    patches = Patches(inputs, strengths, lists[0], lists[1], lists[2], traits, firsts)
    flags, sums = np.empty((3, size), np.uint8), np.empty((2, GROUP + 1, size), np.float32)
    old, new = Marks(flags[0], sums[0]), Marks(flags[1], sums[1])
    return Writer(patches, table, finder, ints(1, 0), old, new, flags[2], ints(size, NONE))


@kernel_part
def written_patches(writer: Writer) -> Patches:
    inputs, strengths, starts, members, bounds, traits, firsts = writer.patches
    return Patches(
        inputs, strengths, starts[: writer.written[0] + 1], members, bounds, traits, firsts
    )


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


@kernel_loop
def add_position(
    writer: Writer, row: int, now: View, then: View, opened: int, notable: Ints, density: float
) -> None:
    """Writes the regions and patches of one that is foreseen from now."""
    patches, table, finder, written, old, new, has_changed, unchanged = writer
    _, _, _, members, bounds, traits, firsts = patches
    mark(new, then, notable)
    for cell in range(len(has_changed)):
        is_other_risk = abs(then.p[cell] - now.p[cell]) > SAME_RISK
        has_changed[cell] = is_other_risk | (new.kinds[cell] != old.kinds[cell])
    first = firsts[row]
    firsts[row + 1] = first + find_regions(finder, then, opened, notable, density, traits[first:])
    for region in range(first, firsts[row + 1]):
        end = bounds[region]
        for cell in notable:
            if region_of(finder, then, cell) != region - first:
                continue
            is_new, patch = has_changed[at(cell)], written[0]
            for k in range(NEARBY):
                is_new |= has_changed[at(table[at(cell), k])]
            if is_new or unchanged[cell] == NONE:
                view, marks = (then, new) if is_new else (now, old)
                _write(patches, patch, table, view, marks, cell)
                written[0] += 1
                unchanged[cell] = unchanged[cell] if is_new else patch
            members[end], end = patch if is_new else unchanged[cell], end + 1
        bounds[region + 1] = end


@kernel_step
def _write(
    patches: Patches, patch: int, table: IntRows, view: View, marks: Marks, cell: int
) -> None:
    """Turned so that what is settled lies one way, which makes mirror images look the same."""
    inputs, strengths, starts = patches[:3]
    kinds, end, across, down = marks.kinds, starts[patch], 0, 0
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
    starts[patch + 1] = end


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
