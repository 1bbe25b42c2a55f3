"""Looks one move ahead: for each candidate and each number that it may show, what follows."""

import math
from typing import NamedTuple

import numpy as np

from ..compiled import FloatRows, Floats, IntRows, Ints, ints, kernel, kernel_loop, kernel_part
from .features import DENSITY, FEATURES, LOG_COUNT, LOOSE, MINES, UNDECIDED, View, describe
from .layouts import Layouts
from .outcomes import BESIDE, FAR, OPENED, OUTCOMES, weigh_outcomes
from .scene import Scene
from .views import Survey

RARE = 1e-9  # an outcome that is less likely is left out
CERTAIN = 1 - 1e-9


class Forecast(NamedTuple):
    """A row for each outcome of each candidate."""

    candidate: Ints  # an index into the candidates
    number: Ints
    chance: Floats  # that the cell is safe and shows the number
    features: FloatRows


def forecast(scene: Scene, layouts: Layouts, survey: Survey, candidates: Ints) -> Forecast:
    return _forecast(layouts, survey.view, survey.notable, scene.tally.log_count, candidates)


@kernel
def _forecast(
    layouts: Layouts, now: View, notable: Ints, log_count: float, candidates: Ints
) -> Forecast:
    around = now.around
    view = View(now.p.copy(), now.is_open.copy(), now.is_loose.copy(), *now[3:])
    nodes, most = layouts.layers[-1] + 1, OUTCOMES * len(candidates)
    before, after = np.zeros((nodes, OUTCOMES + 1)), np.zeros((nodes, OUTCOMES + 1))
    rows = Forecast(ints(most, 0), ints(most, 0), np.zeros(most), np.zeros((most, FEATURES)))
    where, count = ints(len(around), FAR), 0
    for candidate, cell in enumerate(candidates):
        where[cell], view.is_open[cell], view.is_loose[cell] = OPENED, 1, 0
        known_mines = 0
        for other in around[cell]:
            where[other], view.is_loose[other] = BESIDE, 0
            known_mines += now.p[other] == 1 and other < len(around) - 1
        chances, mined = weigh_outcomes(layouts, where, before, after)
        for outcome, chance in enumerate(chances):
            if chance > RARE:
                rows.candidate[count], rows.number[count] = candidate, known_mines + outcome
                rows.chance[count], out = chance, rows.features[count]
                out[LOG_COUNT] = log_count + math.log(chance)
                _take_risks(view.p, layouts, where, mined, outcome, chance, out)
                describe(view, _notable_after(notable, around, cell, where), out)
                count += 1
        where[cell], view.is_open[cell], view.is_loose[cell] = FAR, 0, now.is_loose[cell]
        for other in around[cell]:
            where[other], view.is_loose[other] = FAR, now.is_loose[other]
    return Forecast(rows[0][:count], rows[1][:count], rows[2][:count], rows[3][:count])


@kernel_loop
def _take_risks(
    p: Floats, layouts: Layouts, where: Ints, mined: FloatRows, outcome: int, of: float, out: Floats
) -> None:
    """Writes the risks that follow an outcome with the chance `of`, and their totals."""
    for i, cell in enumerate(layouts.cells):
        p[cell] = _risk(mined[i, outcome] / of)
        _add_totals(out, p[cell], 1, False)
    far, beside = _risk(mined[-2, outcome] / of), _risk(mined[-1, outcome] / of)
    far_cells = 0
    for cell in layouts.loose:
        if where[cell] == FAR:
            p[cell] = far
            far_cells += 1
        else:
            p[cell] = beside if where[cell] == BESIDE else 0.0
            _add_totals(out, p[cell], 1, False)
    _add_totals(out, far, far_cells, True)


@kernel_loop
def _add_totals(out: Floats, risk: float, cells: int, are_loose: bool) -> None:
    if 0 < risk < 1:
        out[UNDECIDED] += cells
        out[MINES] += cells * risk
        if are_loose and cells:
            out[LOOSE] += cells
            out[DENSITY] = risk


@kernel_loop
def _risk(ratio: float) -> float:
    return 1.0 if ratio > CERTAIN else ratio if ratio > RARE else 0.0


@kernel_part
def _notable_after(notable: Ints, around: IntRows, opened: int, where: Ints) -> Ints:
    """The opened cell's neighbours have joined the frontier."""
    cells, count = np.empty(len(notable) + around.shape[1], np.int64), 0
    for cell in notable:
        cells[count] = cell
        count += where[cell] == FAR
    for k in range(around.shape[1]):
        cells[count + k] = around[opened, k]
    return cells[: count + around.shape[1]]
