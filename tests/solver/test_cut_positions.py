"""Positions with cut sides and doubtful cells."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sweepbot import ImpossiblePosition, Position, analyze
from sweepbot.game.game import Game
from sweepbot.game.position import covering
from sweepbot.game.rules import Level, Rule
from sweepbot.render.advice.cards import move_card
from sweepbot.render.advice.pictures import draw_card
from sweepbot.solver.reasons.advice import Adviser


@settings(max_examples=60)
@given(st.integers(0, 10**6))
def test_all_that_is_proved_of_a_part_is_true_explained_and_in_view(seed):
    rng, game = random.Random(seed), Game(Level(12, 12, 24), Rule.OPENING, seed)
    game.open((6, 6))
    for cell in rng.sample(sorted(set(game.position.cells("H")) - game.mines), 3):
        game.open(cell)
    left, top, right, bottom = (rng.randint(*span) for span in ((0, 4), (0, 4), (8, 12), (8, 12)))
    sides = {"left": left, "top": top, "right": 12 - right, "bottom": 12 - bottom}
    part = Position(tuple(row[left:right] for row in game.position.rows[top:bottom]))
    doubtful = frozenset({(rng.randrange(4), rng.randrange(4))})
    cut = frozenset(side for side, lost in sides.items() if lost)
    part = replace(covering(part, doubtful), cut=cut, doubtful=doubtful)

    analysis = analyze(part, strategy="safest")
    mines = {(x - left, y - top) for x, y in game.mines}
    assert analysis.mines <= mines
    assert not analysis.safe & mines
    moves = Adviser(part, analysis).all_moves()
    assert {move.cell for move in moves if not move.is_guess} == analysis.safe | analysis.mines
    assert all(move.cell in part and move.cell not in doubtful for move in moves)
    for move in moves[:2]:
        draw_card(move_card(move))


def test_a_cut_side_takes_away_the_proofs_that_rest_on_a_wall_or_the_total():
    text = "3x2x1\n1H1\nHHH"
    assert analyze(Position.parse(text)).safe
    part = analyze(position := Position.parse(f"{text}\n#  Cut: Left, top"))
    assert (part.safe, part.total_source, part.guess in position) == (set(), "assumed", True)
    assert str(position) == f"{text}\n# cut left top"


def test_a_conflict_is_named_by_the_cells_in_view():
    with pytest.raises(ImpossiblePosition, match=r"the 1 at \(1, 1\)"):
        analyze(Position.parse("2x2\n41\n11\n# cut left"))


def test_the_assumed_total_makes_no_risk_in_a_crowded_crop_look_certain():
    crowded = "4x3\nH4HH\nHHH4\n3HHH\n# cut top"
    analysis = analyze(position := Position.parse(crowded))
    unproved = set(position.cells("H")) - analysis.safe - analysis.mines
    assert all(0.005 < analysis.p_mine[y][x] < 0.995 for x, y in unproved)
