"""Looks one move ahead: for each candidate and each number that it may show, what follows."""

import math
from typing import NamedTuple

import numpy as np

from ..compiled import (
    FloatRows,
    Floats,
    IntRows,
    Ints,
    SingleRows,
    ints,
    kernel,
    kernel_loop,
    kernel_part,
)
from ..constraints import Constraints
from . import features as f
from .candidates import Breadth, guesses
from .features import View, describe
from .layouts import Layouts, layouts_of
from .outcomes import BESIDE, FAR, OPENED, OUTCOMES, weigh_outcomes
from .patches import add_patches, patch_table, start_patches
from .scene import Scene
from .traps import trap_table
from .views import Survey, near_view, survey

RARE = 1e-9  # an outcome that is less likely is left out
CERTAIN = 1 - 1e-9
ANY = np.empty(0, np.int64)
_NO_PATCHES = np.empty((0, 0), np.int64)


class Forecast(NamedTuple):
    """A row for each outcome of each candidate."""

    places: Ints  # the candidates
    is_flip: bool
    candidate: Ints  # an index into the places
    number: Ints
    chance: Floats  # that the cell is safe and shows the number
    features: FloatRows
    patches: SingleRows  # which the rows share
    members: Ints  # row r has the patches members[bounds[r] : bounds[r + 1]]
    bounds: Ints


def forecast(scene: Scene, breadth: Breadth, only: Ints, with_patches: bool) -> Forecast | None:
    """For the cells in `only`. With ANY, for a safe cell that tells something, which is always a
    best move, or else for the likeliest guesses. None if the scene is too large."""
    if not (layouts := layouts_of(scene)):
        return None
    (width, height, _), numbers, constraints = scene.board
    traps = trap_table(width, height)
    nearby = patch_table(width, height) if with_patches else _NO_PATCHES
    p_mine, log_count = scene.p_mine, scene.tally.log_count
    return _forecast(constraints, numbers, p_mine, log_count, layouts, traps, nearby, breadth, only)


class _Scratch(NamedTuple):
    where: Ints  # how each cell lies to the candidate
    before: FloatRows
    after: FloatRows


@kernel
def _forecast(
    constraints: Constraints,
    numbers: Ints,
    p_mine: Floats,
    log_count: float,
    layouts: Layouts,
    traps: IntRows,
    nearby: IntRows,
    breadth: Breadth,
    only: Ints,
) -> Forecast:
    seen = survey(constraints, numbers, p_mine, layouts.is_loose, traps)
    counts = np.zeros((2, layouts.layers[-1] + 1, OUTCOMES + 1))
    scratch = _Scratch(ints(len(numbers), FAR), counts[0], counts[1])
    places, is_flip = only if len(only) else _telling_cell(seen, layouts, scratch), False
    if not len(places):
        places, is_flip = guesses(constraints, seen, breadth)
    return _foresee(seen, layouts, scratch, nearby, log_count, places, is_flip)


@kernel_part
def _telling_cell(seen: Survey, layouts: Layouts, scratch: _Scratch) -> Ints:
    """A safe cell that can show two numbers, or none."""
    view, where = seen.now, scratch.where
    for i, cell in enumerate(seen.notable):
        if view.p[cell] == 0 and f.outlook(view.p, view.is_loose, view.around, cell).undecided:
            _mark(where, view.around, cell, OPENED, BESIDE)
            chances, _ = weigh_outcomes(layouts, where, scratch.before, scratch.after)
            _mark(where, view.around, cell, FAR, FAR)
            for chance in chances:
                if RARE < chance < CERTAIN:
                    return seen.notable[i : i + 1]
    return seen.notable[:0]


@kernel_part
def _foresee(
    seen: Survey,
    layouts: Layouts,
    scratch: _Scratch,
    nearby: IntRows,
    log_count: float,
    places: Ints,
    is_flip: bool,
) -> Forecast:
    now, where, most = seen.now, scratch.where, OUTCOMES * len(places)
    around, density = now.around, now.p[layouts.loose[0]] if len(layouts.loose) else 0.0
    candidates, shown, chances = ints(most, 0), ints(most, 0), np.zeros(most)
    features, row = np.zeros((most, f.FEATURES)), 0
    may_run_out = layouts.left[-1] < OUTCOMES  # of mines for the loose cells
    cells = ints(len(seen.notable) + around.shape[1] + may_run_out * len(layouts.loose), 0)
    patches = start_patches(near_view(now, len(where) - 1)[0], nearby, most, len(cells))
    for candidate, cell in enumerate(places):
        view, far_traps, edges = near_view(now, cell)
        known_mines = 0
        for other in around[cell]:
            known_mines += now.p[other] == 1 and other < len(where) - 1
        _mark(where, around, cell, OPENED, BESIDE)
        outcomes, mined = weigh_outcomes(layouts, where, scratch.before, scratch.after)
        for outcome, chance in enumerate(outcomes):
            if chance > RARE:
                candidates[row], shown[row], chances[row] = candidate, known_mines + outcome, chance
                out = features[row]
                far = _take_risks(view, layouts, around[cell], cell, mined, outcome, chance, out)
                out[f.LOG_COUNT] = max(log_count + math.log(chance), 0.0)
                if out[f.LOOSE]:
                    out[f.EDGES], out[f.TRAPS] = edges, far_traps
                count = _list_notable(seen, view, where, cell, may_run_out and far == 0, cells)
                describe(view, cells[:count], out)
                if len(nearby):
                    drift = far - density if far or may_run_out else 0.0
                    add_patches(patches, row, now, view, seen.notable, cells[:count], drift)
                row += 1
        _mark(where, around, cell, FAR, FAR)
    return Forecast(
        places,
        is_flip,
        candidates[:row],
        shown[:row],
        chances[:row],
        features[:row],
        patches.inputs[: patches.written[0]],
        patches.members[: patches.bounds[row]],
        patches.bounds[: row + 1],
    )


@kernel_loop
def _mark(marks: Ints, around: IntRows, cell: int, own: int, beside: int) -> None:
    marks[cell] = own
    for k in range(around.shape[1]):
        marks[around[cell, k]] = beside


@kernel_loop
def _take_risks(
    view: View,
    layouts: Layouts,
    beside: Ints,
    opened: int,
    mined: FloatRows,
    outcome: int,
    of: float,
    out: Floats,
) -> float:
    """Writes the risks that follow an outcome with the chance `of`, and their totals. Returns the
    risk of a cell that is still loose."""
    p, is_loose, far_cells = view.p, view.is_loose, 0
    far, near = _risk(mined[-2, outcome] / of), _risk(mined[-1, outcome] / of)
    for cell in range(len(p)):
        p[cell] = far if is_loose[cell] else p[cell]
        far_cells += is_loose[cell]
    p[opened] = 0.0
    for cell in beside:
        if layouts.is_loose[cell]:
            p[cell] = near
    undecided, mines = 0, 0.0
    for i, cell in enumerate(layouts.cells):
        p[cell] = risk = _risk(mined[i, outcome] / of)
        undecided, mines = undecided + (0 < risk < 1), mines + risk * (risk < 1)
    if 0 < near < 1:
        near_cells = len(layouts.loose) - far_cells - layouts.is_loose[opened]
        undecided, mines = undecided + near_cells, mines + near * near_cells
    if 0 < far < 1 and far_cells:
        out[f.LOOSE], out[f.DENSITY] = far_cells, far
    out[f.UNDECIDED], out[f.MINES] = undecided + out[f.LOOSE], mines + far * out[f.LOOSE]
    return far


@kernel_loop
def _risk(ratio: float) -> float:
    return 1.0 if ratio > CERTAIN else ratio if ratio > RARE else 0.0


@kernel_loop
def _list_notable(
    seen: Survey, view: View, where: Ints, opened: int, are_loose_safe: bool, out: Ints
) -> int:
    """The opened cell's neighbours have joined the frontier. Returns how many it has listed."""
    p, is_loose, count = view.p, view.is_loose, 0
    for cell in seen.notable:
        if where[cell] == FAR and p[cell] < 1 and not (are_loose_safe and is_loose[cell]):
            out[count], count = cell, count + 1
    for cell in view.around[opened]:
        if p[cell] < 1 and not view.is_open[cell]:
            out[count], count = cell, count + 1
    for cell in range(len(p) if are_loose_safe else 0):
        if is_loose[cell]:
            out[count], count = cell, count + 1
    return count
