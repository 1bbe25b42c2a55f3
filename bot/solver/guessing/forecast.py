"""Looks one move ahead: for each candidate and each number that it may show, what follows."""

import math
from typing import NamedTuple

import numpy as np

from ..compiled import FloatRows, Floats, IntRows, Ints, at, ints, kernel, kernel_loop, kernel_step
from ..constraints import Constraints
from . import features as f
from .candidates import Breadth, guesses
from .features import describe
from .layouts import Layouts, layouts_of
from .network.patch import mark, patch_table
from .network.patches import Patches, Writer, add_position, new_writer, written_patches
from .outcomes import OUTCOMES, Weighing, new_weighing, weigh_outcomes
from .outlook import View
from .scene import Scene
from .traps import trap_table
from .views import Survey, add_nooks, list_notable, most_notable, opened_view, spare_view, survey

RARE = 1e-9  # an outcome that is less likely is left out
SLIGHT = 0.004  # in choosing, one that is less likely is counted with the number below it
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
    patches: Patches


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
    seen = survey(constraints.members, numbers, p_mine, layouts.is_loose, traps)
    weighing = new_weighing(layouts)
    places, is_flip = only, False
    if not len(places):
        places = seen.notable[_first_telling(seen, layouts, weighing) :][:1]
    if not len(places):
        places, is_flip = guesses(constraints, seen, breadth)

    most, slight = OUTCOMES * len(places), 0.0 if len(only) else SLIGHT
    notable = ints(most_notable(seen, layouts), 0)
    writer = new_writer(nearby, seen.now, most, len(notable))
    candidates, shown, chances = ints(most, 0), ints(most, 0), np.zeros(most)
    features = np.zeros((most, f.FEATURES))
    ahead = Forecast(places, is_flip, candidates, shown, chances, features, writer.patches)
    rows = _foresee(
        seen, layouts, log_count, spare_view(seen.now), notable, weighing, writer, slight, ahead
    )
    patches = written_patches(writer)
    return Forecast(
        places, is_flip, candidates[:rows], shown[:rows], chances[:rows], features[:rows], patches
    )


@kernel_loop
def _first_telling(seen: Survey, layouts: Layouts, weighing: Weighing) -> int:
    """Which of the notable cells is safe and can show two numbers; past the last, if none."""
    for i, cell in enumerate(seen.notable):
        if seen.now.p[cell] == 0:
            weigh_outcomes(layouts, seen.now.around, cell, weighing)
            for chance in weighing.chances:
                if RARE < chance < CERTAIN:
                    return i
    return len(seen.notable)


@kernel_loop
def _foresee(
    seen: Survey,
    layouts: Layouts,
    log_count: float,
    spare: View,
    notable: Ints,
    weighing: Weighing,
    writer: Writer,
    slight: float,
    ahead: Forecast,
) -> int:
    """Fills in `ahead`, and returns how many rows it has."""
    now, row, with_patches = seen.now, 0, len(writer.table) > 0
    if with_patches:
        mark(writer.now, now, seen.notable)
    for candidate, cell in enumerate(ahead.places):
        view, far_traps, edges = opened_view(now, cell, spare)
        known_mines, first_row = 0, row
        for other in now.around[cell]:
            known_mines += now.p[other] == 1 and other < len(now.p) - 1
        weigh_outcomes(layouts, now.around, cell, weighing)
        for outcome, chance in enumerate(weighing.chances):
            if chance <= RARE:
                continue
            if chance < slight and row > first_row + 1:  # a live cell must not seem dead
                ahead.chance[row - 1] += chance
                continue
            ahead.candidate[row], ahead.number[row] = candidate, known_mines + outcome
            ahead.chance[row], out = chance, ahead.features[row]
            far = _take_risks(view, layouts, cell, weighing.mined, outcome, chance, out)
            out[f.LOG_COUNT] = max(log_count + math.log(chance), 0.0)
            if out[f.LOOSE]:
                out[f.EDGES], out[f.FAR_TRAPS] = edges, far_traps
            count = list_notable(seen, layouts, view, cell, far, notable)
            if with_patches and far:
                count = add_nooks(seen.now, layouts, view, cell, notable, count)
            describe(view, notable[:count], out)
            if with_patches:
                add_position(writer, row, now, view, cell, notable[:count], far)
            row += 1
    return row


@kernel_step
def _take_risks(
    view: View,
    layouts: Layouts,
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
    for cell in view.around[opened]:
        if layouts.is_loose[cell]:
            p[cell] = near
    undecided, mines = 0, 0.0
    for i, cell in enumerate(layouts.cells):
        p[at(cell)] = risk = _risk(mined[i, at(outcome)] / of)
        undecided, mines = undecided + ((risk > 0) & (risk < 1)), mines + risk * (risk < 1)
    if 0 < near < 1:
        near_cells = len(layouts.loose) - far_cells - layouts.is_loose[opened]
        undecided, mines = undecided + near_cells, mines + near * near_cells
    if 0 < far < 1 and far_cells:
        out[f.LOOSE], out[f.DENSITY] = far_cells, far
    out[f.UNDECIDED], out[f.MINES] = undecided + out[f.LOOSE], mines + far * out[f.LOOSE]
    return far


@kernel_step
def _risk(ratio: float) -> float:
    return 1.0 if ratio > CERTAIN else ratio if ratio > RARE else 0.0
