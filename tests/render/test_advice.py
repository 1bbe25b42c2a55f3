from typing import get_args

import numpy as np
import pytest

from sweepbot.frame import Box
from sweepbot.render.advice.cards import Mark, Shape
from sweepbot.render.advice.groups import GROUPS
from sweepbot.render.advice.pictures import paint_marks
from sweepbot.render.advice.sprites import risk_label
from sweepbot.render.advice.words import chance
from sweepbot.vision.grid import Grid


def painted(mark, side):
    """One cell, with room around it."""
    box = Box(side, side, side, side)
    return np.asarray(paint_marks({(0, 0): mark}, Grid.even(box, 1, 1), box.grown(side)))


@pytest.mark.parametrize("p_mine", [1e-12, 0.0004, 0.004, 0.0099, 0.996, 1 - 1e-12])
def test_a_risk_is_never_written_as_a_certainty(p_mine):
    for text in (risk_label(p_mine, 16), risk_label(p_mine, 40), chance(p_mine)):
        assert text.rstrip("%") not in ("0", "0.0", "100", "100.0")


@pytest.mark.parametrize("side", [12, 16, 24, 50])
def test_marks_leave_some_of_a_cells_middle_bare_and_are_never_half_clear(side):
    for shape in get_args(Shape):
        p_mine = 0.5 if shape in ("risk", "guess", "played", "unproved_flag") else None
        alpha = painted(Mark(shape, "A", p_mine, is_move=True), side)[..., 3]
        inset = side + side // 5
        assert (alpha[inset:-inset, inset:-inset] == 0).sum() >= 4, shape
        assert set(np.unique(alpha)) == {0, 255}


def test_marks_differ_without_their_colours():
    marks = [Mark(shape) for shape in ("safe", "mine", "wrong_flag", "unproved_flag")]
    marks.append(Mark("group", group=0))
    outlines = [painted(mark, 16)[..., 3] for mark in [*marks, Mark("risk", p_mine=0.004)]]
    for i, first in enumerate(outlines):
        assert all(np.count_nonzero(first != second) > 20 for second in outlines[:i])


def test_groups_differ_without_their_colours():
    outlines = [painted(Mark("group", group=n), 16)[..., 3] for n in range(len(GROUPS))]
    for i, first in enumerate(outlines):
        assert all(np.count_nonzero(first != second) > 5 for second in outlines[:i])
