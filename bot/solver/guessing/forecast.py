"""Looks one move ahead: for each candidate and each number that it may show, what follows."""

import math
from typing import NamedTuple

import numpy as np

from ..compiled import FloatRows, Floats, IntRows, Ints, ints, kernel, kernel_loop, kernel_part
from ..constraints import Constraints
from .candidates import Breadth, guesses
from .features import (
    DENSITY,
    FEATURES,
    LOG_COUNT,
    LOOSE,
    MINES,
    UNDECIDED,
    View,
    describe,
    describe_briefly,
)
from .layouts import Layouts, layouts_of
from .outcomes import BESIDE, FAR, OPENED, OUTCOMES, weigh_outcomes
from .scene import Scene
from .traps import trap_table
from .views import Survey, opened_view, survey

RARE = 1e-9  # an outcome that is less likely is left out
CERTAIN = 1 - 1e-9
ANY = np.empty(0, np.int64)


class Forecast(NamedTuple):
    """A row for each outcome of each candidate."""

    places: Ints  # the candidates
    is_flip: bool
    candidate: Ints  # an index into the places
    number: Ints
    chance: Floats  # that the cell is safe and shows the number
    features: FloatRows


def forecast(scene: Scene, breadth: Breadth, only: Ints, is_brief: bool = False) -> Forecast | None:
    """For the cells in `only`, or with ANY for the likeliest. None if the scene is too large."""
    if not (layouts := layouts_of(scene)):
        return None
    (width, height, _), numbers, constraints = scene.board
    traps, log_count = trap_table(width, height), scene.tally.log_count
    return _forecast(
        constraints, numbers, scene.p_mine, log_count, layouts, traps, breadth, only, is_brief
    )


@kernel
def _forecast(
    constraints: Constraints,
    numbers: Ints,
    p_mine: Floats,
    log_count: float,
    layouts: Layouts,
    traps: IntRows,
    breadth: Breadth,
    only: Ints,
    is_brief: bool,
) -> Forecast:
    seen = survey(constraints, numbers, p_mine, layouts.is_loose, traps)
    places, is_flip = only, False
    if not len(only):
        places, is_flip = guesses(constraints, seen, breadth)
    around, nodes, most = seen.now.around, layouts.layers[-1] + 1, OUTCOMES * len(places)
    before, after = np.zeros((nodes, OUTCOMES + 1)), np.zeros((nodes, OUTCOMES + 1))
    candidates, shown, chances = ints(most, 0), ints(most, 0), np.zeros(most)
    features, where, row = np.zeros((most, FEATURES)), ints(len(around), FAR), 0
    for candidate, cell in enumerate(places):
        _mark(where, around, cell, OPENED, BESIDE)
        view, notable = opened_view(seen.now, cell), _notable_after(seen, cell, where)
        known_mines = 0
        for other in around[cell]:
            known_mines += view.p[other] == 1 and other < len(around) - 1
        outcomes, mined = weigh_outcomes(layouts, where, before, after)
        for outcome, chance in enumerate(outcomes):
            if chance > RARE:
                candidates[row], shown[row], chances[row] = candidate, known_mines + outcome, chance
                features[row, LOG_COUNT] = log_count + math.log(chance)
                _take_risks(
                    view, layouts, around[cell], cell, mined, outcome, chance, features[row]
                )
                if is_brief:
                    describe_briefly(view, notable, features[row])
                else:
                    describe(view, notable, features[row])
                row += 1
        _mark(where, around, cell, FAR, FAR)
    return Forecast(places, is_flip, candidates[:row], shown[:row], chances[:row], features[:row])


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
) -> None:
    """Writes the risks that follow an outcome with the chance `of`, and their totals."""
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
        out[LOOSE], out[DENSITY] = far_cells, far
    out[UNDECIDED], out[MINES] = undecided + out[LOOSE], mines + far * out[LOOSE]


@kernel_loop
def _risk(ratio: float) -> float:
    return 1.0 if ratio > CERTAIN else ratio if ratio > RARE else 0.0


@kernel_part
def _notable_after(seen: Survey, opened: int, where: Ints) -> Ints:
    """The opened cell's neighbours have joined the frontier."""
    around = seen.now.around
    cells, count = np.empty(len(seen.notable) + around.shape[1], np.int64), 0
    for cell in seen.notable:
        cells[count] = cell
        count += where[cell] == FAR
    for k in range(around.shape[1]):
        cells[count + k] = around[opened, k]
    return cells[: count + around.shape[1]]
