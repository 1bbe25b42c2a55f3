from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from sweepbot.frame import Box
from sweepbot.game.minefile import SYMBOLS
from sweepbot.game.position import Position
from sweepbot.vision.grid import Grid
from sweepbot.window.drawing import Scene, draw_board, mark_sprite, tile
from sweepbot.window.messages import Mark
from sweepbot.window.palettes import DARK, LIGHT

MARGIN, SIDE = 20, 30


def cell_picture(scene, cell, view=None):
    view = view or Box(0, 0, scene.position.width, scene.position.height)
    x, y = (MARGIN + SIDE * (cell[n] - view[n]) for n in (0, 1))
    return np.array(draw_board(scene, view, SIDE, MARGIN, LIGHT))[y : y + SIDE, x : x + SIDE]


@pytest.mark.parametrize("palette", [LIGHT, DARK])
@pytest.mark.parametrize("side", [6, 18, 104])
def test_every_symbol_has_its_own_tile(palette, side):
    assert len({tile(symbol, side, palette).tobytes() for symbol in SYMBOLS}) == len(SYMBOLS)


def test_marks_differ_without_their_colours():
    shapes = "safe", "mine", "known_safe", "known_mine", "dot", "wrong_flag", "doubt"
    greys = [np.array(mark_sprite(Mark(shape), 24).convert("LA"), int) for shape in shapes]
    for one, other in combinations(greys, 2):
        assert (np.abs(one - other) > 60).sum() >= 15


def test_a_risk_is_never_drawn_as_a_certainty():
    def drawn(p_mine):
        return cell_picture(Scene(Position(("H",)), {(0, 0): Mark("risk", p_mine=p_mine)}), (0, 0))

    assert np.array_equal(drawn(0.9999), drawn(0.99))
    assert not np.array_equal(drawn(0.0001), drawn(0.01))


def test_a_corrected_cell_covers_the_screenshot_and_the_others_show_it():
    screenshot = Image.new("RGB", (50, 30), (1, 2, 3)), Grid.even(Box(5, 5, 40, 20), 2, 1)
    scene = Scene(Position(("1H",)), {}, screenshot, corrected=frozenset({(0, 0)}))
    assert (cell_picture(scene, (1, 0)) == (1, 2, 3)).all()
    assert not (cell_picture(scene, (0, 0)) == (1, 2, 3)).all(axis=2).any()


def test_a_scrolled_board_shows_the_cells_in_view():
    rows = ("H" * 255,) * 254 + ("H" * 254 + "3",)
    corner = cell_picture(Scene(Position(rows)), (254, 254), Box(245, 245, 10, 10))
    assert np.array_equal(corner, np.array(tile("3", SIDE, LIGHT)))
