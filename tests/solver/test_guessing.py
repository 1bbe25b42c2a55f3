from dataclasses import replace

import numpy as np
import pytest

from sweepbot import Position, analyze
from sweepbot.solver.board import Board
from sweepbot.solver.guessing import features as f
from sweepbot.solver.guessing.scene import Scene
from sweepbot.solver.guessing.scoring import score
from sweepbot.solver.guessing.survival import SURVIVAL
from tests.solver.brute_force import brute_force, real_position, shown, split, wins_after


def test_each_forecast_agrees_with_brute_force():
    checked = 0
    for seed in range(120):
        position = real_position(seed, 12)
        covered, layouts = brute_force(position.rows, position.total)
        scene = Scene.of(Board.of(position, position.total))
        if scene.is_cleared:
            continue
        scores = score(scene, SURVIVAL, scene.undecided)
        for candidate, place in enumerate(scores.ahead.places):
            groups = split(layouts, scene.board.cell_at(place))
            rows = np.flatnonzero(scores.ahead.candidate == candidate)
            assert scores.ahead.number[rows].tolist() == sorted(groups)
            for row in rows:
                group, seen = groups[scores.ahead.number[row]], scores.ahead.features[row]
                risks = np.array([np.mean([c in mines for mines in group]) for c in covered])
                undecided = risks[(risks > 0) & (risks < 1)]
                assert scores.ahead.chance[row] == pytest.approx(len(group) / len(layouts))
                assert seen[f.UNDECIDED] == len(undecided)
                assert seen[f.MINES] == pytest.approx(undecided.sum())
                if seen[f.SAFEST]:
                    assert np.isclose(1 - undecided, seen[f.SAFEST]).any()
                checked += 1
    assert checked > 500


def test_a_coin_flip_is_one_that_no_other_cell_can_settle():
    flips = 0
    for seed in range(400):
        position = real_position(seed)
        if cells := analyze(position).coin_flip:
            flips += 1
            covered, layouts = brute_force(position.rows, position.total)
            # Every layout has a twin, the same outside the flip, in which all others show the same.
            for mines in layouts:
                twin = mines ^ cells
                assert twin in layouts
                others = set(covered) - cells - mines
                assert all(len(split([mines, twin], cell)) == 1 for cell in others)
            assert max(wins_after(covered, layouts, c) for c in covered) <= len(layouts) / 2
    assert flips > 10


def beside_a_field(mines, covered):
    """The left of the board is open except for these cells. The right is far too large to solve."""
    field = {(x, y) for x in range(8, 20) for y in range(8)}
    mines = {*mines, *((8, y) for y in range(8) if y != 3), *((x, x % 8) for x in range(10, 20))}
    rows = shown(20, 8, mines, lambda *cell: cell not in field | mines | covered)
    return Position(rows, len(mines) + 8)


@pytest.mark.parametrize("strategy", ["lookahead", "best"])
def test_a_sealed_pocket_is_played_before_safer_cells(strategy):
    pair = {(0, 0), (1, 0)}
    position = beside_a_field({(0, 0), (2, 0), (2, 1), (8, 3)}, pair)
    analysis = analyze(position, strategy=strategy)
    assert (analysis.guess_basis, analysis.win_chance) == ("pocket", None)
    assert analysis.guess in pair == analysis.coin_flip
    assert analyze(position, strategy="safest").guess not in pair


def test_a_dead_cell_is_not_guessed_though_it_is_the_safest():
    checked = 0
    for seed in range(600):
        position = real_position(seed, 11)
        scene = Scene.of(Board.of(position, position.total))
        if scene.is_cleared or len(scene.safe):
            continue
        _, layouts = brute_force(position.rows, position.total)
        scores = score(scene, SURVIVAL, scene.undecided)
        live = [
            len(split(layouts, scene.board.cell_at(place))) > 1 for place in scores.ahead.places
        ]
        if any(live) and not live[scene.p_mine[scores.ahead.places].argmin()]:
            checked += 1
            assert live[scores.totals.argmax()]
    assert checked


def test_a_doubtful_cell_is_not_the_guess():
    position = Position(("1" + "H" * 29, *["H" * 30] * 15), 99)
    first = analyze(position).guess
    assert analyze(replace(position, doubtful=frozenset([first]))).guess not in (first, None)
