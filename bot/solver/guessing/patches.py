"""What the network sees of one cell: the 5x5 *patch* around it, and the cell's own outlook."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..board import places_at
from ..compiled import FloatRows, IntRows, Ints, SingleRows, Singles, ints, kernel_loop, kernel_part
from ..constraints import NONE
from .features import View, outlook

_OFFSETS = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if x or y]
NEARBY = len(_OFFSETS)
# Where each kind of input starts. A known mine looks like the edge of the board: it has none.
OPEN, SAFE, FRONTIER, LOOSE, RISK, OWN = range(0, 6 * NEARBY, NEARBY)
INPUTS = OWN + 16
SAME_RISK = 0.01  # a patch in which no risk changes by more is taken to be the one that it was


def _turned(x: int, y: int, turn: int) -> tuple[int, int]:
    x, y = -x if turn & 1 else x, -y if turn & 2 else y
    return (y, x) if turn & 4 else (x, y)


_TURNS = np.array([[_OFFSETS.index(_turned(*at, turn)) for at in _OFFSETS] for turn in range(8)])
# Nearer cells count for more in choosing which way to turn a patch.
_PULLS = np.array([(x, y) for x, y in _OFFSETS]) * [[60 // (x * x + y * y)] for x, y in _OFFSETS]


@lru_cache(maxsize=8)
def patch_table(width: int, height: int) -> IntRows:
    return places_at(_OFFSETS, width, height)


class Patches(NamedTuple):
    """Those of the positions that are foreseen from one. They share what has not changed."""

    table: IntRows  # empty if none are wanted
    inputs: SingleRows
    written: Ints  # its one entry: how many of the inputs are
    members: Ints  # position r has the inputs members[bounds[r] : bounds[r + 1]]
    bounds: Ints
    unchanged: Ints  # for each cell, the inputs that it has now, once they are written
    changed_in: Ints  # for each cell, the last position in which its patch is another
    dangers_now: FloatRows  # each cell's chance to be in a trap that closes, and to wall one
    dangers: FloatRows


@kernel_part
def start_patches(now: View, table: IntRows, positions: int, cells: int) -> Patches:
    """With room for so many positions of so many notable cells."""
    room, size = (positions * cells if len(table) else 0), len(now.p)
    inputs, members = np.empty((room, INPUTS), np.float32), np.empty(room, np.int64)
    written, bounds, dangers = ints(1, 0), ints(positions + 1, 0), np.zeros((2, size, 2))
    _weigh_dangers(now, dangers[0])
    unchanged, changed_in = ints(size, NONE), ints(size, NONE)
    return Patches(
        table, inputs, written, members, bounds, unchanged, changed_in, dangers[0], dangers[1]
    )


@kernel_loop
def add_patches(
    patches: Patches,
    row: int,
    now: View,
    view: View,
    notable_now: Ints,
    notable: Ints,
    drift: float,
) -> None:
    """For a foreseen position, in which the risk of the loose cells has changed by `drift`."""
    table, inputs, written, members, bounds, unchanged, changed_in, dangers_now, dangers = patches
    for cells in (notable_now, notable):
        for cell in cells:
            if _has_changed(now, view, cell):
                changed_in[cell] = row
                for k in range(NEARBY):
                    changed_in[table[cell, k]] = row
    _weigh_dangers(view, dangers)
    for i, cell in enumerate(notable):
        patch = written[0]
        if changed_in[cell] == row or abs(drift) > SAME_RISK:
            _write_patch(view, table, dangers, cell, inputs[patch])
        elif unchanged[cell] == NONE:
            _write_patch(now, table, dangers_now, cell, inputs[patch])
            unchanged[cell] = patch
        else:
            patch = unchanged[cell]
        written[0] += patch == written[0]
        members[bounds[row] + i] = patch
    bounds[row + 1] = bounds[row] + len(notable)


@kernel_loop
def _has_changed(now: View, view: View, cell: int) -> bool:
    old, new = now.p[cell], view.p[cell]
    is_settled = (new != old and new * (1 - new) == 0) or view.is_open[cell] != now.is_open[cell]
    return bool(
        is_settled or abs(new - old) > SAME_RISK or view.is_loose[cell] != now.is_loose[cell]
    )


@kernel_loop
def _weigh_dangers(view: View, dangers: FloatRows) -> None:
    dangers.fill(0.0)
    for row in range(len(view.traps)):
        for k in range(8 if view.trap_chances[row] else 0):
            dangers[view.traps[row, k], int(k >= view.traps[row, 8])] += view.trap_chances[row]


@kernel_loop
def _write_patch(view: View, table: IntRows, dangers: FloatRows, cell: int, out: Singles) -> None:
    """Turned so that what is settled lies one way, which makes mirror images look the same."""
    p, is_open, is_loose = view.p, view.is_open, view.is_loose
    across = down = 0
    for k in range(NEARBY):
        other = np.uint64(table[cell, k])
        settled = 7 * is_open[other] + 11 * (p[other] == 1) - 3 * is_loose[other]
        across, down = across + settled * _PULLS[k, 0], down + settled * _PULLS[k, 1]
    turn = (across < 0) + 2 * (down < 0) + 4 * (abs(across) < abs(down))
    for k in range(NEARBY):
        other, at = np.uint64(table[cell, k]), _TURNS[turn, k] & 31
        is_undecided = (p[other] > 0) & (p[other] < 1)
        out[OPEN + at] = is_open[other]
        out[SAFE + at] = (p[other] == 0) - is_open[other]
        out[FRONTIER + at] = is_undecided & (1 - is_loose[other])
        out[LOOSE + at] = is_undecided & is_loose[other]
        out[RISK + at] = 3 * p[other] * is_undecided

    risk, seen = p[cell], outlook(p, is_loose, view.around, cell)
    own = (
        4 * risk,
        max(0.0, 3 - 10 * risk) if risk else 0.0,
        4 * risk * (1 - risk),
        2.0 * (risk == 0),
        float(is_loose[cell]),
        seen.undecided / 3,
        2 / (1 + seen.undecided),
        seen.loose / 2,
        3 * seen.calm,
        3 * seen.lean,
        2 * seen.doubt,
        1.0 * seen.is_whole,
        2.0 * seen.is_dead,
        5 * dangers[cell, 0],
        5 * dangers[cell, 1],
        2 / math.sqrt(view.region_sizes[view.regions[cell]]),
    )
    for k in range(len(own)):
        out[OWN + k] = own[k]
